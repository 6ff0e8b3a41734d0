"""The files that a case names: the real data that it runs on, and the roster that it expects."""

import re
from decimal import Decimal

from lxml import etree

from catalog.formats.battlescribe import markup
from catalog.formats.battlescribe.archives import File, read_folder
from catalog.formats.battlescribe.loading import load_datasets
from tests.corpus.conformance.state import MismatchError
from tests.shared import CORPUS, CURRENT

_TEMPLATE = re.compile(r"(\$\{\{.*?\}\})")
_PATTERN = re.compile(r"\$\{\{\s*match\(['\"](.*)['\"]\)\s*\}\}")


def data_source(source, folder):
    """`local:PATH` is from the case's folder. Nothing is downloaded: `github:` needs a copy at hand."""
    if source.startswith("local:"):
        paths = [folder / source.removeprefix("local:")]
    elif found := re.fullmatch(r"github:[\w.-]+/([\w.-]+)(?:@([\w.-]+))?", source):
        # As GitHub names its downloads, which drop the v of a version.
        repository, ref = found[1], found[2] or "HEAD"
        names = [f"{repository}-{ref}", f"{repository}-{ref.removeprefix('v')}"]
        names += [repository] if ref in ("HEAD", "main", "master") else []
        mirrors = [folder.parent / "data", CORPUS / "games", CURRENT / "games", CURRENT / "data"]
        paths = [mirror / f"{name}{end}" for mirror in mirrors for name in names for end in (".zip", "")]
    else:
        raise MismatchError(f"cannot set up {source}")
    path = next((path for path in paths if path.exists()), None)
    if path is None:
        raise MismatchError(f"there is no copy of {source}; put one at {paths[0]}")
    files = read_folder(path) if path.is_dir() else [File(path.name, path.read_bytes())]
    return load_datasets(files, source)[0][0]


def check_file(step, exported, case_path, resolved):
    """A snapshot is one engine's bytes, so ours must say the same, however it spaces and spells it.

    The base snapshot passes, and so does BattleScribe's own. `resolved` gives a `${{ steps… }}` its value.
    """
    expected = step["expectedFile"]
    if (kind := expected.get("fileType", "ros")) not in ("ros", "roster"):
        raise MismatchError(f"cannot export a {kind} file")
    answers = (expected.get("engines", {}).get("battlescribe", {}), expected)
    paths = (case_path.with_suffix(f".{step['id']}{engine}.ros") for engine in (".battlescribe", ""))
    snapshots = [each["content"].encode() for each in answers if "content" in each] or [
        path.read_bytes() for path in paths if path.exists()
    ]
    if not snapshots:
        raise MismatchError(f"there is no snapshot for {step['id']}")
    mismatches = []
    for snapshot in snapshots:
        try:
            return _compare(_tree(snapshot), _tree(exported), "roster", resolved)
        except MismatchError as mismatch:
            mismatches.append(mismatch)
    raise mismatches[0]


def _tree(data):
    """Engines differ in the order of costs, and in whether they write those of 0."""
    root = markup.parse(markup.tidy(data, "snapshot"), "snapshot")
    for costs in list(root.iter("costs")):
        priced = (cost for cost in costs if markup.number(cost.get("value")) != 0)
        costs[:] = sorted(priced, key=lambda cost: cost.get("typeId", ""))
    for empty in root.xpath(".//*[not(@* or node())]"):
        empty.getparent().remove(empty)
    return root


def _compare(expected, actual, path, resolved):
    wanted, found = ({**each.attrib, "text": (each.text or "").strip()} for each in (expected, actual))
    for name in {**wanted, **found}:
        if name not in wanted or name not in found or not _same(name, wanted[name], found[name], resolved):
            raise MismatchError(f"{path}, {name}: expected {wanted.get(name)!r}, got {found.get(name)!r}")
    wanted, found = ([etree.QName(child).localname for child in each] for each in (expected, actual))
    if wanted != found:
        raise MismatchError(f"{path}: expected {wanted}, got {found}")
    for place, (one, other) in enumerate(zip(expected, actual, strict=True)):
        _compare(one, other, f"{path}/{one.tag}[{place}]", resolved)


def _same(name, expected, actual, resolved):
    if name == "value" and markup.number(expected) is not None:
        return Decimal(expected) == Decimal(actual)
    parts = (
        f"(?:{found[1]})" if (found := _PATTERN.fullmatch(part)) else re.escape(resolved(part))
        for part in _TEMPLATE.split(expected)
    )
    return re.fullmatch("".join(parts), actual) is not None
