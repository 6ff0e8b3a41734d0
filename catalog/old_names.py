"""Keeps released names working, wherever their modules, classes and functions are now."""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType

# A package's line holds for all that is in it. The longest match counts.
MOVED = {
    "armybuilder.lists.builder": "armybuilder.lists.page.builder",
    "armybuilder.lists.cards": "armybuilder.lists.page.cards",
    "armybuilder.lists.cards.category_of": "catalog.display.unit_cards.category_of",
    "armybuilder.lists.cards.problems_by_uid": "catalog.display.unit_cards.problems_by_uid",
    "armybuilder.lists.cards.tags_of": "catalog.display.unit_cards.tags_of",
    "armybuilder.lists.cards.unit_cost": "catalog.display.unit_cards.unit_cost",
    "armybuilder.lists.options": "armybuilder.lists.page.options",
    "armybuilder.lists.options.Shelf": "armybuilder.lists.page.add_panel.AddSection",
    "armybuilder.lists.options.shelves": "armybuilder.lists.page.add_panel.add_sections",
    "armybuilder.lists.views.keeping": "armybuilder.lists.views.save_write_in",
    "armybuilder.lists.views.shelf": "armybuilder.lists.views.my_lists",
    "armybuilder.lists.forms.ListFilters": "armybuilder.lists.filters.ListFilters",
    "armybuilder.lists.writer.Present": "armybuilder.lists.writer.LatestList",
    "armybuilder.pages": "armybuilder.hosting.health",
    "armybuilder.pages.home": "armybuilder.front.views.home",
    "armybuilder.sheets.remembering": "armybuilder.sheets.preferences",
    "armybuilder.sheets.sheet.Models": "armybuilder.sheets.blocks.Models",
    "armybuilder.sheets.views.table": "armybuilder.play.views.table",
    "catalog.amounts": "catalog.display.amounts",
    "catalog.bad_input": "catalog.formats.bad_input",
    "catalog.battlescribe": "catalog.formats.battlescribe",
    "catalog.documents": "catalog.formats.documents",
    "catalog.drafts": "catalog.games.drafts",
    "catalog.importing": "catalog.games.importing",
    "catalog.indexing": "catalog.games.indexing",
    "catalog.indexing.fold": "catalog.formats.names.fold",
    "catalog.list_files": "catalog.formats.list_files",
    "catalog.own_games": "catalog.games.own_games",
    "catalog.owners": "catalog.games.owners",
    "catalog.packs": "catalog.formats.packs",
    "catalog.publishing": "catalog.games.publishing",
    "catalog.rulebooks": "catalog.games.rulebooks",
    "catalog.rules.army": "catalog.rules.lists.army",
    "catalog.rules.bounds": "catalog.rules.lists.bounds",
    "catalog.rules.changes": "catalog.rules.lists.changes",
    "catalog.rules.checks": "catalog.rules.evaluation.checks",
    "catalog.rules.choices": "catalog.rules.building.choices",
    "catalog.rules.costs": "catalog.rules.evaluation.costs",
    "catalog.rules.defaults": "catalog.rules.building.defaults",
    "catalog.rules.details": "catalog.rules.describing.details",
    "catalog.rules.details.details": "catalog.rules.details_of",
    "catalog.rules.effects": "catalog.rules.evaluation.effects",
    "catalog.rules.entries": "catalog.rules.game.entries",
    "catalog.rules.evaluate": "catalog.rules.evaluation.evaluate",
    "catalog.rules.evaluate.evaluate": "catalog.rules.evaluate_army",
    "catalog.rules.gates": "catalog.rules.evaluation.gates",
    "catalog.rules.info": "catalog.rules.game.info",
    "catalog.rules.itemise": "catalog.rules.describing.itemise",
    "catalog.rules.itemise.itemise": "catalog.rules.parts_of",
    "catalog.rules.limits": "catalog.rules.evaluation.limits",
    "catalog.rules.limits.Standing": "catalog.rules.evaluation.limits.LimitStatus",
    "catalog.rules.limits.standing": "catalog.rules.evaluation.limits.limit_status",
    "catalog.rules.nodes": "catalog.rules.evaluation.nodes",
    "catalog.rules.offers": "catalog.rules.building.offers",
    "catalog.rules.offers.offers": "catalog.rules.offers_for",
    "catalog.rules.prices": "catalog.rules.building.prices",
    "catalog.rules.primitives": "catalog.rules.game.primitives",
    "catalog.rules.queries": "catalog.rules.evaluation.queries",
    "catalog.rules.rulebook": "catalog.rules.game.rulebook",
    "catalog.rules.samples": "catalog.rules.building.samples",
    "catalog.rules.spelling": "catalog.rules.building.spelling",
    "catalog.rules.traits": "catalog.rules.game.traits",
    "catalog.rules.tree": "catalog.rules.evaluation.tree",
    "catalog.rules.wording": "catalog.rules.evaluation.wording",
    "catalog.rules.write_ins": "catalog.rules.game.write_ins",
    "catalog.rules.years": "catalog.rules.game.years",
    "catalog.rules.effects.active": "catalog.rules.evaluation.queries.active",
    "catalog.rules.effects.changed_number": "catalog.rules.evaluation.queries.changed_number",
    "catalog.rules.effects.apply_to_text": "catalog.rules.game.arithmetic.apply_to_text",
    "catalog.rules.queries.scope_of": "catalog.rules.evaluation.scopes.scope_of",
    "catalog.rules.costs.own_cost": "catalog.rules.evaluation.queries.own_cost",
    "catalog.rules.checks.HOUSE_LIMIT": "catalog.rules.evaluation.list_limits.HOUSE_SOURCE",
    "catalog.editor.forms.units.OptionForm": "catalog.editor.forms.options.OptionForm",
    "catalog.search": "catalog.games.search",
    "catalog.spreadsheets": "catalog.formats.spreadsheets",
    "catalog.spreadsheets.importing": "catalog.games.spreadsheets",
    "catalog.tables": "catalog.display.tables",
    "catalog.templatetags.manual": "catalog.templatetags.components",
    "catalog.text_files": "catalog.formats.text_files",
    "catalog.unit_pages": "catalog.display.unit_pages",
    "catalog.visitors": "catalog.views.visitors",
}


def new_name(name: str) -> str | None:
    """None for a name that has not moved."""
    old = name
    while old and old not in MOVED:
        old = old.rpartition(".")[0]
    return MOVED[old] + name.removeprefix(old) if old else None


def finder_for(module: str) -> Callable[[str], object]:
    """The `__getattr__` for a module whose names have moved."""

    def find(name: str) -> object:
        home, _, attribute = (new_name(f"{module}.{name}") or "").rpartition(".")
        if not home or (name.startswith("__") and name != "__all__"):
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        found = import_module(home)
        if name == "__all__":  # For `import *`.
            renamed = [old.rpartition(".")[2] for old in MOVED if old.rpartition(".")[0] == module]
            return [each for each in (*vars(found), *renamed) if not each.startswith("_")]
        return getattr(found, attribute)

    return find


class _OldModules(MetaPathFinder, Loader):
    """Python asks this last, so it only stands in for modules that have no file."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        name = new_name(fullname)
        try:
            moved = find_spec(name) if name else None
        except ModuleNotFoundError:  # The line is for a function or a class.
            return None
        return moved and ModuleSpec(fullname, self, is_package=bool(moved.submodule_search_locations))

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = finder_for(module.__name__)


def install() -> None:
    sys.meta_path.append(_OldModules())
