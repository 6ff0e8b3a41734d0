"""Files in and out. An upload rides in its preview's form, so nothing is stored until it is accepted."""

import base64

from django.core import signing
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from catalog.formats.bad_input import BadInputError
from catalog.formats.text_files import one_line
from catalog.views.visitors import HtmxRequest

_SALT = "catalog.editor.upload"


def received(request: HtmxRequest, largest: int) -> tuple[bytes, str]:
    """The file that was chosen, pasted or previewed, and its name. Its reader checks its size."""
    if upload := request.FILES.get("file"):
        return upload.read(largest + 1), one_line(upload.name or "")[:120]
    if (text := request.POST.get("text", "")).strip():
        return text.encode(errors="replace"), "The pasted text"
    try:
        data, name = signing.loads(request.POST.get("previewed", ""), salt=_SALT)
    except signing.BadSignature:
        raise BadInputError("Choose a file, or paste its contents.") from None
    return base64.b64decode(data), name


def carried(data: bytes, name: str) -> str:
    return signing.dumps([base64.b64encode(data).decode(), name], salt=_SALT, compress=True)


def download(content: str | bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
