import sys
from argparse import Namespace
from collections import Counter
from pathlib import Path

from armybuilder.cli import UNUSABLE_INPUT
from armybuilder.commands.files import write_result
from armybuilder.commands.judging import Judge
from catalog.display.amounts import total_text
from catalog.formats.bad_input import BadInputError
from catalog.formats.list_files import write_list_file
from catalog.rules import make_legal


def run(options: Namespace) -> int:
    """Standard output is for the list file alone, so what changed goes to standard error."""
    judge = Judge(options)
    paths, output = list(dict.fromkeys(judge.files(options.lists))), options.output
    if paths == options.lists[:1] and not (output and (Path(output).is_dir() or output.endswith("/"))):
        return _mend(judge, paths[0], output)
    if output is None:
        if len(paths) == 1:
            return _mend(judge, paths[0], None)
        raise BadInputError(f"these are {len(paths)} lists; name a folder for the mended ones with -o FOLDER")
    status = 0
    for path, target in _targets(paths, Path(output)).items():
        _say(f"{path}:")
        try:
            status = max(status, _mend(judge, path, str(target), indent="  "))
        except BadInputError as error:
            # One bad file does not hold up the rest of an event's lists.
            _say(str(error), indent="  ")
            status = UNUSABLE_INPUT
    return status


def _targets(paths: list[str], folder: Path) -> dict[str, Path]:
    """Each has its list's name, and a number where two would be one."""
    targets, taken = {}, Counter[str]()
    for path in paths:
        name = stem = Path(path).stem
        while taken[name.casefold()]:
            taken[stem.casefold()] += 1
            name = f"{stem}-{taken[stem.casefold()]}"
        taken[name.casefold()] += 1
        targets[path] = folder / f"{name}.yaml"
    if not {Path(path).resolve() for path in paths}.isdisjoint(each.resolve() for each in targets.values()):
        raise BadInputError("the mended lists would replace those given; name another folder", str(folder))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(f"cannot be made a folder: {error.strerror}", str(folder)) from None
    return targets


def _mend(judge: Judge, path: str, output: str | None, indent: str = "") -> int:
    evaluation, notes = judge.evaluate(path)
    _say(*(f"note: {note.message}" for note in notes), indent=indent)
    mended = make_legal(evaluation)
    if mended is None:
        _say(f"{path}: no change to the picks was found that makes this list legal.", indent=indent)
        _say(*(f"  problem: {problem.message}" for problem in evaluation.problems), indent=indent)
        return 1
    # With the event's year and limits, so that it is legal without the rules too.
    write_result(write_list_file(mended.result.roster.ruled, evaluation.rulebook.revision), output)
    result = " · ".join(filter(None, (total_text(mended.result), mended.result.verdict_text)))
    _say(*mended.steps or ["Nothing needed changing."], result, indent=indent)
    return 0


def _say(*lines: str, indent: str = "") -> None:
    for line in lines:
        print(indent + line, file=sys.stderr)
