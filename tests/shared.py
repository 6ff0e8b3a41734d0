"""The reference data that tests read in place."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
CORPUS = Path(os.environ.get("ARMYBUILDER_CORPUS") or ROOT.parent / "shared" / "battlescribe")
LISTS = ROOT / "tests" / "examples"
IN_CI = os.environ.get("CI") == "true"


def require(is_there, reason):
    """Skips where something is missing, except in CI, where nothing may be."""
    if not is_there:
        (pytest.fail if IN_CI else pytest.skip)(reason)


def corpus(*parts):
    require(CORPUS.is_dir(), f"no BattleScribe data at {CORPUS}; set ARMYBUILDER_CORPUS")
    return CORPUS.joinpath(*parts)
