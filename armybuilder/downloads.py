"""Files for the browser to save, under names that any system accepts."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def file_name(name: str, extension: str) -> str:
    return f"{slugify(name, allow_unicode=True)[:60].strip('-') or 'list'}.{extension}"


def download(
    content: str | bytes, content_type: str, name: str, extension: str, inline: bool = False
) -> HttpResponse:
    response = HttpResponse(content, content_type)
    response["Content-Disposition"] = content_disposition_header(not inline, file_name(name, extension)) or ""
    return response
