"""Where a query looks, and what an effect reaches."""

from enum import StrEnum
from typing import NamedTuple


class Named(StrEnum):
    """A place that is found from the pick that carries the rule."""

    SELF = "self"
    PARENT = "parent"
    ANCESTOR = "ancestor"
    FORCE = "force"
    ROSTER = "roster"
    FACTION = "primary-catalogue"
    PRIMARY_CATEGORY = "primary-category"
    # The pick directly in the force.
    ROOT_ENTRY = "root-entry"
    # The nearest pick of a kind, above this one.
    UNIT = "unit"
    MODEL = "model"
    UPGRADE = "upgrade"
    MODEL_OR_UNIT = "model-or-unit"
    NON_UPGRADE = "non-upgrade-entry"
    # The same, but it may be this pick, and it counts among its own contents.
    ROOT_ENTRY_SELF = "root-entry-self"
    UNIT_SELF = "unit-self"
    MODEL_SELF = "model-self"
    UPGRADE_SELF = "upgrade-self"
    MODEL_OR_UNIT_SELF = "model-or-unit-self"
    NON_UPGRADE_SELF = "non-upgrade-entry-self"


class Within(str):
    """The entry, group, force type or category that has this id."""

    __slots__ = ()


Scope = Named | Within

WITH_SELF = frozenset(each for each in Named if each.endswith("-self"))


class Reached(StrEnum):
    PICKS = "picks"
    PROFILES = "profiles"
    RULES = "rules"


class Reach(NamedTuple):
    """What an effect changes in place of its carrier. It starts from the node that `scope` finds."""

    scope: Scope = Named.SELF
    itself: bool = True
    picks: bool = False  # Those inside it.
    forces: bool = False
    deep: bool = False
    joined: bool = False  # It also starts from the units that are joined to that node.
    attached: bool = False  # It starts from what is attached to that node, and not from the node.
    only: str = ""  # What a pick must answer to.
    what: Reached = Reached.PICKS
    table: str = ""  # The kind of profile, in lower case. Empty for every kind.
