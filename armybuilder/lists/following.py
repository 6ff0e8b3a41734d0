"""What a list does about its event, apart from the player's edits."""

from armybuilder.lists.models import ArmyList
from armybuilder.lists.writer import Change, LatestList, apply


def catch_up(army_list: ArmyList) -> None:
    """Saves the list under its event's present rules, if it is behind them. Undo steps over this."""

    def follow(latest: LatestList) -> Change:
        if not latest.army_list.is_behind:
            return Change(latest.army, "")
        return Change(
            latest.army,
            "Followed a change to its event",
            steps_to=latest.version,
            redo_to=latest.version.redo_to,
        )

    if army_list.is_behind:
        apply(army_list, follow)


def accept_new_rules(army_list: ArmyList) -> None:
    catch_up(army_list)
    read = ArmyList.objects.filter(pk=army_list.pk, rules_version=army_list.rules_version_now)
    read.update(version_before_new_rules=None)


def leave_event(army_list: ArmyList) -> None:
    def leave(latest: LatestList) -> Change:
        if not (event := latest.army_list.event):
            return Change(latest.army, "")
        return Change(
            latest.army, f"Took the list out of {event}", steps_to=latest.version, leaves_event=True
        )

    apply(army_list, leave)
