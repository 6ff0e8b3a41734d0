"""A job's page: its progress, and then what came of it."""

import time
from datetime import timedelta

from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from catalog.formats.bad_input import BadInputError
from catalog.jobs.models import Job, JobQuerySet
from catalog.jobs.running import stand_in_if_need_be
from catalog.jobs.starting import FULL_FOR, QueueFullError
from catalog.jobs.upkeep import rescue_abandoned
from catalog.jobs.work import Work, work_of
from catalog.views.visitors import HtmxRequest

QUICK = 0.6  # Seconds. A job that is done by then needs no page of progress.
_STALLED = timedelta(minutes=1)
_RECENT = 5


@require_safe
def job(request: HtmxRequest, job_id: str) -> HttpResponseBase:
    found = get_object_or_404(Job, pk=job_id)
    if not found.is_open_to(request.visitor.player_id):
        raise Http404
    if "download" in request.GET and found.state == Job.State.DONE:
        return work_of(found).kept_file() or redirect(found)
    if found.finished_at:
        response = HttpResponseClientRefresh() if request.htmx else _outcome(request, found)
    else:
        response = _progress(request, found)
    patch_vary_headers(response, ["HX-Request"])
    return response


def follow(request: HtmxRequest, started: Job) -> HttpResponse:
    """The answer to the form that started it."""
    deadline = time.monotonic() + QUICK
    while not started.finished_at and time.monotonic() < deadline:
        time.sleep(0.1)
        started = get_object_or_404(Job, pk=started.pk)
    if started.finished_at:
        return _outcome(request, started)
    stand_in_if_need_be()
    return redirect(started)


def refused(page: HttpResponse, error: BadInputError) -> HttpResponse:
    """The page that shows why a job was not started. A full queue is "busy", and not the form's fault."""
    if isinstance(error, QueueFullError):
        page.status_code, page["Retry-After"], page["Busy"] = 503, FULL_FOR, "1"
        vars(page)["_has_been_logged"] = True  # Or Django logs it as an error.
    return page


def recent_jobs(request: HtmxRequest, *kinds: type[Work]) -> JobQuerySet:
    """The visitor's own, for jobs/recent.html."""
    own = Job.objects.owned_by(request.visitor.player_id).defer("arguments", "result")
    return own.filter(kind__in=[kind.path() for kind in kinds])[:_RECENT]


def _outcome(request: HtmxRequest, found: Job) -> HttpResponse:
    work = work_of(found)
    return work.done_page(request) if found.state == Job.State.DONE else work.failed_page(request)


def _progress(request: HtmxRequest, found: Job) -> HttpResponse:
    rescue_abandoned()  # There may be no worker left to do so.
    stand_in_if_need_be()
    context = {
        "job": found,
        "is_stalled": Job.objects.are_untaken_for(_STALLED),
        "listed_at": work_of(found).listed_at,
    }
    return render(request, "jobs/progress.html" if request.htmx else "jobs/job.html", context)
