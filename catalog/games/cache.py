"""Keeps compiled games in memory, and of community data only the factions that are in use."""

import gc
import threading
from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from catalog.formats.battlescribe.dataset import Dataset
from catalog.rules import Rulebook

MOST_RULEBOOKS = 32
# Of source data. Parsed, it takes about ten times as much memory.
MOST_BYTES = 56 * 2**20

_WHOLE_GAME = None


@dataclass
class _Held:
    rulebook: Rulebook
    size: int  # With no faction compiled.
    dataset: Dataset | None

    @property
    def weight(self) -> int:
        return self.size + (self.dataset.parsed_size if self.dataset else 0)

    def compiled(self) -> list[str]:
        return [each.id for each in self.rulebook.factions if each.is_compiled] if self.dataset else []

    def drop(self, faction_id: str) -> None:
        """Requests that have the rulebook go on with it, so the next ones get another."""
        assert self.dataset is not None
        factions = (replace(each) if each.id == faction_id else each for each in self.rulebook.factions)
        self.rulebook = replace(self.rulebook, factions=tuple(factions))
        self.dataset.keep_only_for(self.compiled())


class RulebookCache:
    """Drops the least recently used factions and games once there are too many, or they are too big."""

    def __init__(self, most: int = MOST_RULEBOOKS, most_bytes: int = MOST_BYTES) -> None:
        self.most, self.most_bytes = most, most_bytes
        self._held: dict[str, _Held] = {}
        # Oldest first. A game comes after its factions, so it goes only when they have.
        self._used: OrderedDict[tuple[str, str | None], None] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: str, factions: Iterable[str] = ()) -> Rulebook | None:
        """`factions` are those that it is wanted for."""
        with self._lock:
            held = self._held.get(key)
            if held is None:
                return None
            wanted = (held.rulebook.faction(each) for each in factions) if held.dataset else ()
            unseen = [each for each in held.compiled() if (key, each) not in self._used]
            has_dropped = self._use(key, [*unseen, *(each.id for each in wanted if each)])
        _free_memory_if(has_dropped)
        return held.rulebook

    def put(self, key: str, rulebook: Rulebook, size: int, dataset: Dataset | None = None) -> None:
        """With the `dataset` that it is compiled from, its factions are weighed and dropped one by one."""
        with self._lock:
            self._held[key] = _Held(rulebook, size, dataset)
            has_dropped = self._use(key, [])
        _free_memory_if(has_dropped)

    def _use(self, key: str, faction_ids: list[str]) -> bool:
        """Makes these the newest, and drops others to make room. Whether any parsed data went."""
        newest = dict.fromkeys((key, each) for each in (*faction_ids, _WHOLE_GAME))
        for each in newest:
            self._used[each] = None
            self._used.move_to_end(each)
        has_dropped = False
        while len(self._used) > len(newest) and self._is_full():
            (oldest, faction_id), _ = self._used.popitem(last=False)
            has_dropped |= self._held[oldest].dataset is not None
            if faction_id is _WHOLE_GAME:
                del self._held[oldest]
            elif self._held[oldest].dataset:
                self._held[oldest].drop(faction_id)
        return has_dropped

    def _is_full(self) -> bool:
        weight = sum(held.weight for held in self._held.values())
        return len(self._held) > self.most or weight > self.most_bytes


def _free_memory_if(has_dropped: bool) -> None:
    # Entries refer to each other, and the collector cannot see how big the XML trees behind them are.
    if has_dropped:
        gc.collect()
