"""What reading any one element needs to know of its whole game."""

from functools import cache

from catalog.formats.battlescribe.dataset import Dataset
from catalog.formats.battlescribe.logic import Context
from catalog.formats.battlescribe.markup import Element


def context_of(dataset: Dataset) -> Context:
    def name_of(near: Element, key: str) -> str:
        for root in (near.getroottree().getroot(), dataset.system.root):
            names = root.xpath("//*[@id = $key]/@name", key=key)
            if isinstance(names, list) and names:
                return str(names[0])
        return ""

    costs = (each for file in dataset.files if file.has_cost_types for each in file.listed("costTypes"))
    cost_ids = frozenset(each.get("id", "") for each in costs)
    return Context(
        dataset.is_new_recruit,
        cache(lambda key: key in cost_ids or dataset.defines(key)),
        cost_ids,
        name_of,
        frozenset(each.get("id", "") for each in dataset.system.root.iter("forceEntry")),
    )
