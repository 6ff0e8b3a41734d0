"""Opens the lists that `check` and `fix` are given, under an event's rules if there are any."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from armybuilder.commands.files import read_bytes, read_data
from armybuilder.events.opening import other_game
from armybuilder.lists.opening import LARGEST_UPLOAD, OpenedList, open_list
from catalog.formats.bad_input import BadInputError
from catalog.formats.event_rules import LARGEST_RULES_FILE, RulesFile, open_event_rules
from catalog.games.rulebooks import find_revision, rulebook_of
from catalog.rules import (
    SHORTEST_REVISION,
    Army,
    Code,
    Codex,
    Evaluation,
    EventRules,
    Faction,
    Finding,
    Level,
    Menu,
    Rulebook,
    evaluate_army,
    is_for,
    natural_order,
)

_CLUTTER = ("thumbs.db", "desktop.ini")


class Judge:
    def __init__(self, options: Namespace) -> None:
        self.given = read_data(options.data)
        self._not_lists = [Path(each).resolve() for each in (options.rules, options.data) if each]
        self.event: tuple[EventRules, Rulebook] | None = None
        if options.rules is not None:
            opened = open_event_rules(read_bytes(options.rules, LARGEST_RULES_FILE), options.rules)
            rulebook = _rulebook_for(opened, self.given)
            self.event = opened.for_game(rulebook), rulebook

    def files(self, paths: Sequence[str]) -> Iterator[str]:
        """A folder stands for the files directly in it. An empty one stays, to be refused in its turn."""
        for path in paths:
            try:
                inside = [str(each) for each in Path(path).iterdir() if self._may_be_a_list(each)]
            except OSError:
                inside = []
            yield from sorted(inside, key=natural_order) or [path]

    def _may_be_a_list(self, path: Path) -> bool:
        is_clutter = path.name.startswith((".", "~$")) or path.name.lower() in _CLUTTER
        return path.is_file() and not is_clutter and path.resolve() not in self._not_lists

    def evaluate(self, path: str) -> tuple[Evaluation, Sequence[Finding]]:
        """Also gives, by themselves, its notes on how the file was read."""
        if Path(path).is_dir():
            raise BadInputError("there is no list to read in this folder", path)
        data = read_bytes(path, LARGEST_UPLOAD)
        if self.event is None:
            opened = open_list(data, path, given=self.given)
            return opened.evaluate(), opened.notes
        rules, rulebook = self.event
        try:
            opened = self._open_for(rules, rulebook, data, path)
        except BadInputError:
            if game := other_game(data, rulebook):
                return _not_installed(game, rules), ()
            raise
        return replace(opened, army=replace(opened.army, rules=rules)).evaluate(), opened.notes

    def _open_for(self, rules: EventRules, rulebook: Rulebook, data: bytes, path: str) -> OpenedList:
        if not rules.revision:
            opened = open_list(data, path, given=self.given)
            # A roster or a text may fit several installed games, of which the event's is the one.
            if is_for(rules, opened.rulebook):
                return opened
        opened = open_list(data, path, given=[rulebook, *self.given])
        if not (rules.revision and is_for(rules, opened.rulebook)):
            return opened
        if opened.rulebook is not rulebook:
            # A text that names no game may have been read on the newest data.
            opened = replace(opened, rulebook=rulebook)
        used = rulebook.revision[:SHORTEST_REVISION]
        message = f"This list was built on other data. It is judged on the event's, revision {used}."
        moved = Finding(Level.NOTE, Code.OTHER_REVISION, message, source=rules.source)
        of_data = (Code.OTHER_REVISION, Code.OLDER_REVISION)
        return replace(opened, notes=tuple(moved if each.code in of_data else each for each in opened.notes))


def _rulebook_for(opened: RulesFile, given: Sequence[Rulebook]) -> Rulebook:
    rules = opened.rules
    found = [each for each in given if is_for(rules, each)]
    if not any(each.revision.startswith(rules.revision) for each in found):
        try:
            found.append(rulebook_of(find_revision(rules.game, rules.revision, None)))
        except BadInputError as error:
            if not found:
                raise opened.refusal(error.cause, "game") from None
    for rulebook in found:
        if rulebook.revision.startswith(rules.revision):
            return rulebook
    cause = (
        f"revision {rules.revision[:SHORTEST_REVISION]} of {found[0].name} is not installed, and the one "
        f"in use is {found[0].revision[:SHORTEST_REVISION]}; import that data, or give it with --data"
    )
    raise opened.refusal(cause, "revision")


def _not_installed(game: str, rules: EventRules) -> Evaluation:
    """A list of another game is not eligible, even where there is no data to say more of it."""
    stand_in = Rulebook(game, game[:80], (), Faction("", "", "", lambda: Codex(Menu(()), (), {})))
    evaluation = evaluate_army(stand_in, Army(game, rules=rules))
    return replace(evaluation, findings=tuple(each for each in evaluation.findings if each.source))
