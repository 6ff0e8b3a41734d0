"""The reference data that tests read in place, and which tests run where."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
CORPUS = Path(os.environ.get("ARMYBUILDER_CORPUS") or SHARED / "battlescribe")
CURRENT = Path(os.environ.get("ARMYBUILDER_CURRENT") or SHARED / "current")
RELEASED = Path(os.environ.get("ARMYBUILDER_RELEASED") or SHARED / "released")
BOOK_PAGES = Path(os.environ.get("ARMYBUILDER_BOOK_PAGES") or SHARED / "book-pages")
LISTS = ROOT / "tests" / "examples"
IN_CI = os.environ.get("CI") == "true"


def require(is_there, reason):
    """Skips where something is missing, except in CI, where nothing may be."""
    if not is_there:
        (pytest.fail if IN_CI else pytest.skip)(reason)


def slow_but(cases, quick):
    """A test's cases, of which `make test` runs only the one."""
    assert quick in cases
    return [pytest.param(case, marks=() if case == quick else pytest.mark.slow) for case in cases]


def corpus(*parts):
    require(CORPUS.is_dir(), f"no BattleScribe data at {CORPUS}; set ARMYBUILDER_CORPUS")
    return CORPUS.joinpath(*parts)


def current(*parts):
    require(CURRENT.is_dir(), f"no data of today's editions at {CURRENT}; set ARMYBUILDER_CURRENT")
    return CURRENT.joinpath(*parts)


def released(*parts):
    require(RELEASED.is_dir(), f"no lists of released names at {RELEASED}; set ARMYBUILDER_RELEASED")
    return RELEASED.joinpath(*parts)


def book_pages(name):
    require(BOOK_PAGES.is_dir(), f"no sample book pages at {BOOK_PAGES}; set ARMYBUILDER_BOOK_PAGES")
    return (BOOK_PAGES / name).read_text(encoding="utf-8")
