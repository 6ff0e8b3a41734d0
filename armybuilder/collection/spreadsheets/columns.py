"""Tells which column of a sheet says what."""

import re
from dataclasses import dataclass, field

from armybuilder.collection.spreadsheets.counts import count_in
from armybuilder.collection.units import plain_name
from catalog.formats.bad_input import BadInputError
from catalog.formats.spreadsheets.grid import Row

# For each field, its heads, the likeliest first.
_HEADS = {
    "name": "unit unitname name datasheet model modelname miniature mini squad units models item kit",
    "owned": "owned own modelsowned ownedmodels totalowned numberowned totalmodels modelcount numberofmodels "
    "noofmodels models miniatures minis figures quantity qty count have amount number total howmany "
    "unitsowned units squads",
    "size": "modelsperunit modelspersquad modelseach",
    "painted": "painted modelspainted paintedmodels numberpainted totalpainted qtypainted fullypainted "
    "finished done complete completed",
    "unpainted": "unpainted topaint notpainted",
    "status": "status paintstatus paintingstatus state stage progress",
    "faction": "faction army nation",
    "measure": "countedin",
}
KNOWN_HEADS = {head for heads in _HEADS.values() for head in heads.split()}
# A sheet may count each model under the stage that it has reached, and have no total.
_FIRST_STAGES = {"onsprue", "sprue", "unbuilt", "unassembled", "boxed", "inbox", "newinbox", "nib"}
_LATER_STAGES = {"built", "assembled", "primed", "undercoated", "wip", "inprogress"}


@dataclass
class Columns:
    fields: dict[str, int] = field(default_factory=dict)
    stages: list[int] = field(default_factory=list)  # Those that add up to what is owned.


def head_of(cell: str) -> str:
    text = re.sub(r"\(.*\)", "", cell[:100]).strip()
    return "number" if text == "#" else plain_name(text)


def columns_under(heads: Row, rows: list[Row]) -> Columns:
    """Empty unless it is a row of heads. “Models” heads names or counts, as what is under it shows."""
    places = {head_of(cell): index for index, cell in reversed(list(enumerate(heads.cells))) if cell}
    fields: dict[str, int] = {}
    for key, known in _HEADS.items():
        for head in known.split():
            index = places.get(head)
            if index is None or index in fields.values():
                continue
            if not (key == "name" and head in _HEADS["owned"].split() and _has_counts(rows, index)):
                fields.setdefault(key, index)
    others = [index for index in range(len(heads.cells)) if index not in fields.values()]
    if "name" not in fields and "owned" in fields:
        texts = (i for i in others if any(row.cell(i) for row in rows) and not _has_counts(rows, i))
        if (index := next(texts, None)) is not None:
            fields = {"name": index, **fields}
    if "name" not in fields or any(count_in(cell) is not None for cell in heads.cells):
        return Columns()
    if "owned" in fields:
        if re.search("model|mini|figure", head_of(heads.cell(fields["owned"]))):
            fields.pop("size", None)
        return Columns(fields)
    if stages := _stages(places, fields, rows):
        return Columns(fields, stages)
    # Under heads that we do not know, the first column of figures is the likeliest.
    unpriced = (i for i in others if not re.search("p(oin)?ts|cost|price|year|^id$", head_of(heads.cell(i))))
    index = next((i for i in unpriced if _has_counts(rows, i)), None)
    return Columns(fields if index is None else fields | {"owned": index})


def _stages(places: dict[str, int], fields: dict[str, int], rows: list[Row]) -> list[int]:
    """“Built” and “Painted” alone may count the same models twice, so they are not added up."""
    if "painted" not in fields:
        return []
    if "unpainted" in fields:
        stages = [fields["unpainted"]]
    elif _FIRST_STAGES & places.keys():
        stages = [places[head] for head in places.keys() & (_FIRST_STAGES | _LATER_STAGES)]
    else:
        return []
    return sorted([*stages, fields["painted"]]) if any(_has_counts(rows, i) for i in stages) else []


def columns_with_no_heads(rows: list[Row]) -> Columns:
    """The first column of text has the names, and then come how many, and how many painted."""
    filled = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    counts = [index for index in filled if _has_counts(rows, index)]
    name = next((index for index in filled if index not in counts), None)
    if name is None:
        raise BadInputError("no column has units’ names; give the columns the heads Unit, Owned and Painted")
    return Columns({"name": name, **dict(zip(("owned", "painted"), counts, strict=False))})


def _has_counts(rows: list[Row], index: int) -> bool:
    cells = [cell for row in rows if (cell := row.cell(index))]
    return 2 * sum(count_in(cell) is not None for cell in cells) > len(cells)
