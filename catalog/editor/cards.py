"""A draft's unit as players would see it, for beside its form."""

from dataclasses import dataclass, field

from catalog.display.unit_pages import UnitPage, unit_page
from catalog.formats.packs import schema as s
from catalog.formats.packs.compile import compile_pack
from catalog.formats.packs.mistakes import find_mistakes

# They are about lists, and a mistake in one should not hide the card.
_NOT_ON_A_CARD = ("hero_types", "special_orders", "scenarios", "limits", "alliances", "gaps")


@dataclass
class Card:
    unit: UnitPage | None = None
    factions: list[str] = field(default_factory=list)
    has_costs: bool = False
    mistakes: list[str] = field(default_factory=list)


def card_of(pack: s.Pack, unit_id: str) -> Card:
    unit = next(each for each in pack.units if each.id == unit_id)
    used = {each.option_set for each in unit.option_sets}
    alone = pack.model_copy(
        update={
            **{part: [] for part in _NOT_ON_A_CARD},
            "units": [unit],
            "option_sets": [each for each in pack.option_sets if each.id in used],
            "factions": pack.factions or [s.Faction(id="any", name="Any")],
            "detachment_types": [s.DetachmentType(id="any", name="Any")],
        }
    )
    if mistakes := find_mistakes(alone):
        return Card(mistakes=[each.message for each in mistakes])
    rulebook = compile_pack(alone)
    factions = [each for each in rulebook.factions if not unit.factions or each.key in unit.factions]
    slot = factions[0].codex.menu.find(unit.id)
    assert slot is not None
    names = [each.name for each in factions if unit.factions]
    return Card(unit_page(rulebook, factions[0], slot), names, bool(pack.costs))
