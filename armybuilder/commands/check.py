import json
import sys
from argparse import Namespace
from typing import Any

from armybuilder.cli import UNUSABLE_INPUT
from armybuilder.commands.judging import Judge
from catalog.display.amounts import total_text
from catalog.formats.bad_input import BadInputError
from catalog.rules import Evaluation, for_json


def run(options: Namespace) -> int:
    judge, status = Judge(options), 0
    for path in judge.files(options.lists):
        try:
            evaluation, _ = judge.evaluate(path)
        except BadInputError as error:
            # One bad file does not hold up the rest of an event's lists.
            print(error, file=sys.stderr)
            status = UNUSABLE_INPUT
            continue
        print(json.dumps(report(path, evaluation)) if options.json else _summary(path, evaluation))
        status = max(status, int(bool(evaluation.problems)))
    return status


def report(path: str, evaluation: Evaluation) -> dict[str, Any]:
    return {
        "file": path,
        "verdict": evaluation.verdict,
        "costs": {name: for_json(cost) for name, cost in evaluation.costs_by_name.items()},
        "total_is_uncertain": evaluation.total_is_unsure,
        "findings": [
            {name: getattr(finding, name) for name in ("level", "code", "entry", "message", "source")}
            for finding in evaluation.findings
        ],
        "game": evaluation.rulebook.id,
        "revision": evaluation.rulebook.revision,
    }


def _summary(path: str, evaluation: Evaluation) -> str:
    head = " · ".join(filter(None, (total_text(evaluation), evaluation.verdict_text)))
    return "\n".join(
        [f"{path}: {head}", *(f"  {each.level}: {each.message}" for each in evaluation.findings)]
    )
