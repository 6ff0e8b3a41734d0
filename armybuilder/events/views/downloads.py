"""An event's files. Those that hold every list are made by a job."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from armybuilder.downloads import download
from armybuilder.events import exports
from armybuilder.events.access import invited_or_404, organised_or_404, readable_or_404
from armybuilder.events.jobs import Download
from armybuilder.sheets.preferences import choices_of
from catalog.formats.event_rules import write_event_rules
from catalog.jobs.running import stand_in_if_need_be
from catalog.jobs.starting import start
from catalog.views.visitors import HtmxRequest

_TITLES = {"pdf": "The sheets of {}", "txt": "The lists of {}, as text", "zip": "The list files of {}"}
_YAML = "application/yaml; charset=utf-8"


@require_POST
def start_download(request: HtmxRequest, event_id: UUID) -> HttpResponse:
    event, kind = organised_or_404(request, event_id), request.POST.get("kind", "")
    if kind not in _TITLES or not event.entries.exists():
        messages.error(request, "There is nothing to download yet.")
        return redirect(event)
    choices = choices_of(request)
    printer = {"paper": choices.paper, "ink_saving": choices.ink_saving}
    arguments = {"event": str(event.pk), "kind": kind, "printer": printer, "back": event.get_absolute_url()}
    player_id = request.visitor.claim()
    job = start(Download, _TITLES[kind].format(event), arguments, player_id, f"{kind} {event.pk} {player_id}")
    stand_in_if_need_be()
    return redirect(job)


@require_safe
def table(request: HtmxRequest, event_id: UUID) -> HttpResponse:
    event = organised_or_404(request, event_id)
    found = list(event.entries.defer("choices", "units"))
    if any(entry.rules_version != event.rules_version for entry in found):
        messages.error(request, "Some lists are not yet judged by the new rules. Download it when they are.")
        return redirect(event)
    return download(exports.table_of(event, found), "text/csv; charset=utf-8", event.name, "csv")


@require_safe
def rules_file(request: HtmxRequest, token: str) -> HttpResponse:
    event = invited_or_404(token)
    return download(write_event_rules(event.rules), _YAML, f"{event.name[:50]} rules", "yaml")


@require_safe
def list_file(request: HtmxRequest, token: str, entry_id: UUID) -> HttpResponse:
    entry = readable_or_404(request, token, entry_id)
    return download(exports.file_of(entry, entry.event), _YAML, str(entry), "yaml")
