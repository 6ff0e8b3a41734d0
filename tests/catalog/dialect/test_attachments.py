"""Leaders and other associations. No real roster has an attached leader, so all of this is our reading."""

from dataclasses import replace

from catalog.rules import Attachment, candidates, changes, evaluate_army, flattened, offers_for
from tests.battlescribe_xml import at_most, entry, modifier, named, when
from tests.catalog.battlescribe.games import codes, pick, played
from tests.catalog.dialect.games import game, is_a, messages, nodes, profile, stats

ONE_RELIC = at_most(
    1, scope="root-entry", field="pts", childId="any", traverseAssociationGroup=True, message="One relic."
) | {"id": "one-relic"}


def army_book(**leading):
    joins = {"scope": "force", "childId": "unit", "min": 0, "max": 1, "action": "group", **leading}
    may_lead = [{"type": "or", "conditions": [is_a("guards"), is_a("jets", queryFromSelf=True)]}]
    is_attached = when("atLeast", 1, "any", "self", field="associations")
    inspires = modifier("increment", "hits", 1, is_attached, affects="self.entries.group.recursive.profiles")

    def unit(key, **fields):
        kit = [entry("relic", 1), entry("gun", profiles=[profile("gun", hits=1)])]
        return entry(key, type="unit", selectionEntries=kit, **fields)

    leads = [named("leading", conditionGroups=may_lead, **joins)]
    one_leader = at_most(1, field="associations", scope="self", childId="leader")
    return game(
        unit("captain", category="leader", associations=leads, modifiers=[inspires]),
        unit("pilot", category="jets", associationLinks=[named("to-leading", targetId="shared-leading")]),
        unit("guards", constraints=[one_leader, ONE_RELIC]),
        unit("scouts"),
        categoryEntries=[named("leader"), named("jets")],
        sharedAssociations=[named("shared-leading", conditionGroups=may_lead, **joins)],
    )


def attached(evaluation, *pairs):
    """`pairs` are places in the force."""
    army, units = evaluation.army, evaluation.army.forces[0].picks
    for one, other in pairs:
        army = changes.attach(army, units[one].uid, units[other].uid)
    return evaluate_army(evaluation.rulebook, army)


def armed(*keys):
    return played(army_book(), *(pick(key, "gun") for key in keys))


def test_candidates_are_the_other_picks_that_pass_the_conditions():
    evaluation = armed("captain", "pilot", "guards", "scouts")
    found = [
        [each.entry.id for each in candidates(node, node.entry.associations[0])]
        for node in evaluation.roster.forces[0].children[:2]
    ]
    assert found == [["guards"], ["captain", "guards", "scouts"]]


def test_a_leader_changes_the_whole_attached_unit_and_only_while_attached():
    apart = armed("captain", "guards", "guards", "pilot")
    together = attached(apart, (0, 1), (3, 1))

    assert (stats(apart, "hits"), stats(together, "hits")) == (["1"] * 4, ["2", "2", "1", "2"])
    assert codes(together) == []
    assert [node.entry.id for node in nodes(together, "pilot")[0].joined()] == ["captain", "guards", "pilot"]
    freed = changes.detach(together.army, together.army.forces[0].picks[0].uid)
    assert stats(evaluate_army(apart.rulebook, freed), "hits") == ["1"] * 4


def test_each_broken_rule_of_attachment_is_said():
    assert messages(attached(armed("captain", "scouts"), (0, 1))) == ["Captain cannot be attached to Scouts."]
    assert messages(attached(armed("scouts", "guards"), (0, 1))) == ["Scouts cannot be attached to Guards."]
    assert messages(attached(armed("captain", "guards", "guards"), (0, 1), (0, 2))) == [
        "Captain is attached to 2 units, and the most allowed is 1."
    ]
    assert messages(attached(armed("captain", "captain", "guards"), (0, 2), (1, 2))) == [
        "Guards has 2 attached to it (Leader), and the most allowed is 1."
    ]


def test_a_limit_over_the_attached_unit_counts_all_its_members_and_blocks_an_offer():
    apart = played(army_book(), pick("captain", "relic"), pick("guards", "relic"))
    assert (messages(apart), messages(attached(apart, (0, 1)))) == ([], ["One relic."])
    one = attached(played(army_book(), "captain", pick("guards", "relic")), (0, 1))
    assert [offer.reason for offer in flattened(offers_for(nodes(one, "captain")[0]))] == ["One relic.", ""]


def test_a_required_attachment_fills_itself_unless_the_data_leaves_it_to_the_player():
    assert codes(played(army_book(min=1), "captain", "captain", "guards", "guards")) == []
    for evaluation in (
        played(army_book(min=1), "captain"),
        played(army_book(min=1, defaultSelectionEntryId="none"), "captain", "guards"),
    ):
        assert messages(evaluation) == ["Captain must be attached to a unit."]


def test_an_icon_changes_the_model_that_carries_it():
    carried = named("bearer", scope="parent", childId="model", min=1, max=1)
    icon = entry(
        "icon",
        associations=[carried],
        modifiers=[modifier("set", "hits", 5, affects="associations.profiles")],
    )
    trooper = entry("trooper", type="model", profiles=[profile("trooper", hits=1)])
    book = game(entry("squad", selectionEntries=[icon, trooper]))
    chosen = replace(pick("icon"), attachments=(Attachment("b"),))

    assert stats(played(book, pick("squad", "icon", "trooper", "trooper")), "hits") == ["5", "1"]
    second = replace(pick("trooper"), ref="b")
    assert stats(played(book, pick("squad", chosen, "trooper", second)), "hits") == ["1", "5"]


def test_removing_and_copying_leave_no_attachment_astray():
    army = attached(armed("captain", "guards"), (0, 1)).army
    captain, guards = army.forces[0].picks

    assert changes.remove(army, guards.uid).forces[0].picks[0].attachments == ()
    assert changes.duplicate(army, captain.uid).forces[0].picks[1].attachments == ()
    assert changes.duplicate(army, guards.uid).forces[0].picks[2].ref != guards.ref
    new_captain, new_guards = changes.duplicate(army, army.forces[0].uid).forces[1].picks
    assert new_captain.attachments == (Attachment(new_guards.ref),) != captain.attachments


def test_a_limit_on_attachments_with_no_child_id_counts_them_all():
    leads = named("leading", scope="force", childId="guards", action="group")
    only_one = at_most(1, field="associations", scope="self")
    book = game(entry("captain", associations=[leads]), entry("guards", constraints=[only_one]))
    apart = played(book, "captain", "captain", "guards")
    assert [codes(attached(apart, *pairs)) for pairs in ([(0, 2)], [(0, 2), (1, 2)])] == [[], ["too-many"]]


def test_an_attachment_that_cannot_be_followed_is_unchecked_and_no_problem():
    evaluation = attached(played(army_book(range=6), "captain", "guards"), (0, 1))
    assert (evaluation.verdict, codes(evaluation)) == ("provisional", ["unsupported"])
