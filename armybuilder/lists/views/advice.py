"""Advice, which loads apart from an edit so that it never slows one."""

import secrets
from urllib.parse import quote
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.collection.spares import Spares, spares_of
from armybuilder.lists import writer
from armybuilder.lists.access import editable_list_or_404
from armybuilder.lists.differences import compare
from catalog.display.amounts import cost_text
from catalog.rules import Evaluation, Fit, Node, advise, make_legal, points_left, told_apart, what_fits
from catalog.views.visitors import HtmxRequest


@require_safe
def advice(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    """The builder asks for the fixes or what fits, as each comes into view. Without scripts, a page."""
    army_list = editable_list_or_404(request, list_id)
    saved = writer.load(army_list.newest())
    evaluation = saved.evaluation
    fixes = {} if request.htmx and "fits" in request.GET else advise(evaluation)
    fits = None
    if "fits" in request.GET:
        spares = spares_of(army_list.owner_id, saved.version.revision, evaluation.roster)
        fits = _fits(evaluation, request.GET["fits"], spares, bool(request.GET.get("owned")))
    context = {
        "army_list": army_list,
        "edit": f"{army_list.get_absolute_url()}edit/",
        "token": secrets.token_hex(8),
        "narrowing": "holder" if request.htmx else "fits",
        "problems": [
            (
                problem,
                [(fix, cost_text(evaluation.rulebook, fix.price, change=True)) for fix in fixes[problem.id]],
            )
            for problem in evaluation.problems
            if problem.id in fixes
        ],
        "fits": fits,
    }
    response = render(request, "lists/advice.html#parts" if request.htmx else "lists/advice.html", context)
    response["List-Version"] = saved.version.number
    return response


def _fits(evaluation: Evaluation, only: str, spares: Spares | None, only_owned: bool) -> dict[str, object]:
    fits = what_fits(evaluation, evaluation.nodes.get(only))
    has_many_forces = sum(1 for _ in evaluation.roster.all_forces()) > 1
    groups: dict[str, tuple[str, list[tuple[Fit, str, str, str]]]] = {}
    for fit in (*fits.units, *fits.upgrades):
        if spares and only_owned and not spares.allow(fit):
            continue
        holder: Node = fit.holder
        place: Node
        if holder is holder.force:
            place, title = holder, f"Units for {told_apart(holder)}" if has_many_forces else "Units"
            category = holder.force.faction.codex.categories.get(fit.slot.entry.primary)
            inner = category.name if category else ""
        else:
            place = holder.unit
            title = f"For {told_apart(place)}"
            within = [] if holder is place else [told_apart(holder)]
            inner = " · ".join([*within, *(group.entry.name for group in fit.slot.groups[-1:])])
        query = f"holder={holder.uid}&entry={quote(fit.slot.key)}"
        owned = spares.text(Node(fit.slot, holder)) if spares and holder is holder.force else ""
        groups.setdefault(place.uid, (title, []))[1].append((fit, inner, query, owned))
    return {
        "left": points_left(evaluation),
        "has_collection": spares is not None,
        "only_owned": spares is not None and only_owned,
        "groups": groups.values(),
        "unfinished": [(node.uid, told_apart(node)) for node in fits.unfinished],
        "only": evaluation.nodes.get(only),
    }


@require_safe
def preview(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    army_list = editable_list_or_404(request, list_id)
    evaluation = writer.load(army_list.newest()).evaluation
    mended = make_legal(evaluation)
    comparison = compare(evaluation, mended.result) if mended else None
    context = {"army_list": army_list, "evaluation": evaluation, "mended": mended, "comparison": comparison}
    return render(request, "lists/fix.html", {**context, "token": secrets.token_hex(8)})
