"""The moves that might mend an attachment."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from catalog.rules.advice.moves import Mover, path_of
from catalog.rules.advice.plans import Move
from catalog.rules.building.arrival import completed
from catalog.rules.building.defaults import as_pick
from catalog.rules.evaluation.attachments import candidates, links_from
from catalog.rules.evaluation.costs import main_cost
from catalog.rules.evaluation.effects import is_hidden, name_of
from catalog.rules.evaluation.evaluate import Evaluation
from catalog.rules.evaluation.limits import imagine
from catalog.rules.evaluation.nodes import Node
from catalog.rules.evaluation.queries import holds
from catalog.rules.evaluation.wording import told_apart, with_article
from catalog.rules.findings import Code, Finding
from catalog.rules.game.primitives import Association
from catalog.rules.lists import changes
from catalog.rules.lists.army import Army, Pick

_MOST_CHOICES = 3


def for_attachment(mover: Mover, problem: Finding, evaluation: Evaluation) -> Iterator[Move]:
    assert problem.breach is not None
    node = evaluation.nodes.get(problem.breach.holder)
    if node is None or node is node.force:
        return
    if problem.code is Code.TOO_FEW:
        for association in (each for each in node.entry.associations if each.id == problem.breach.rule):
            yield from _attachments(node, association)
            yield from _new_partners(node, association)
        yield mover.give_up(node)
        return
    for link in reversed(node.links):
        if link.is_chosen:
            label = f"Detach {told_apart(link.source)} from {told_apart(link.target)}"
            detach = partial(changes.detach, uid=link.source.uid, other=link.target.uid)
            yield Move(label, 1.25, detach, at=path_of(link.source), on_pick=partial(_freed, link.target))
        else:
            yield mover.remove(link.source)


def _freed(target: Node, pick: Pick) -> Pick:
    ref = target.pick.ref if target.pick else ""
    return replace(pick, attachments=tuple(each for each in pick.attachments if each.to != ref))


def _attachments(node: Node, association: Association) -> Iterator[Move]:
    taken = [link.target for link in links_from(node)]
    free = sorted((each for each in candidates(node, association) if each not in taken), key=_company)
    for other in free[:_MOST_CHOICES]:
        attach = partial(changes.attach, uid=node.uid, other=other.uid, association=association.id)
        yield Move(f"Attach {told_apart(node)} to {told_apart(other)}", 1, attach)


def _company(node: Node) -> int:
    return len(node.links)


def _new_partners(node: Node, association: Association) -> Iterator[Move]:
    holder, query = node.parent, association.query
    assert holder is not None
    every = (imagine(slot, holder) for slot in holder.menu.slots.values())
    able = (
        each
        for each in every
        if each.answers_to(query.target) and (query.where is None or holds(each, query.where, node))
    )
    starters = (completed(each.slot, holder) for each in able if not is_hidden(each))
    for new in sorted(islice(starters, 20), key=main_cost)[:_MOST_CHOICES]:
        pick = as_pick(new)

        def make(army: Army, pick: Pick = pick) -> Army:
            return changes.attach(
                changes.add_pick(army, holder.uid, pick), node.uid, pick.uid, association.id
            )

        yield Move(f"Add {with_article(name_of(new))}, and attach {told_apart(node)} to it", 2, make)
