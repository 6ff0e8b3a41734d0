"""The page that takes an archive back. It needs no account, so that a cleared browser can use it."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.accounts.archive.layout import LARGEST_ARCHIVE
from armybuilder.accounts.archive.opening import NOT_A_ZIP
from armybuilder.accounts.archive.restoring import Restore
from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.archives import is_zip
from catalog.formats.text_files import one_line, size_text
from catalog.jobs.models import Job
from catalog.jobs.starting import start
from catalog.views.jobs import follow, recent_jobs, refused
from catalog.views.visitors import HtmxRequest


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def restore(request: HtmxRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request)
    upload = request.FILES.get("file")
    if upload is None:
        return _form(request, "Choose the zip that you downloaded.")
    if (upload.size or 0) > LARGEST_ARCHIVE:
        return _form(request, f"An archive may be at most {size_text(LARGEST_ARCHIVE)}.")
    if not is_zip(upload.read(4)):
        return _form(request, NOT_A_ZIP)
    owner_id = request.visitor.claim()
    # Two at once would each find a list missing, and each add it.
    if Job.objects.owned_by(owner_id).unfinished().filter(kind=Restore.path()).exists():
        return _form(request, "Another of your archives is being restored. Try again when that is done.")
    title = f"Restoring {one_line(upload.name or '')[:150]}"
    try:
        job = start(Restore, title, owner_id=owner_id, subject=f"restore:{owner_id}", files=[upload])
    except BadInputError as error:
        return refused(_form(request, str(error)), error)
    return follow(request, job)


def _form(request: HtmxRequest, error: str = "") -> HttpResponse:
    context = {"error": error, "largest": size_text(LARGEST_ARCHIVE), "jobs": recent_jobs(request, Restore)}
    return render(request, "accounts/restore.html", context, status=400 if error else 200)
