import sys
from argparse import Namespace

from armybuilder.commands.files import read_data, read_list, write_result
from catalog.display.amounts import total_text
from catalog.formats.list_files import write_list_file
from catalog.rules import make_legal


def run(options: Namespace) -> int:
    """Standard output is for the list file alone, so what changed goes to standard error."""
    opened = read_list(options.list, read_data(options.data))
    for note in opened.notes:
        _say(f"note: {note.message}")
    evaluation = opened.evaluate()
    mended = make_legal(evaluation)
    if mended is None:
        _say(f"{options.list}: no change to the picks was found that makes this list legal.")
        _say(*(f"  problem: {problem.message}" for problem in evaluation.problems))
        return 1
    write_result(write_list_file(mended.result.army, evaluation.rulebook.revision), options.output)
    result = " · ".join(filter(None, (total_text(mended.result), mended.result.verdict_text)))
    _say(*mended.steps or ["Nothing needed changing."], result)
    return 0


def _say(*lines: str) -> None:
    print(*lines, sep="\n", file=sys.stderr)
