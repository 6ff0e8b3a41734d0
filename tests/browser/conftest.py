import os
import shutil

import pytest
from playwright.sync_api import expect

from catalog.games.publishing import load_bundled_games
from tests.shared import require

CHROMIUM = os.environ.get("ARMYBUILDER_CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1440, "height": 900}
PATIENCE = 30_000  # In ms. Only a failing test waits so long, however busy the machine is.


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    require(CHROMIUM, "no Chromium on PATH; install it, or set ARMYBUILDER_CHROMIUM")
    return {**browser_type_launch_args, "executable_path": CHROMIUM}


@pytest.fixture
def browser_context_args(browser_context_args, live_server):
    return {
        **browser_context_args,
        "base_url": live_server.url,
        "viewport": DESKTOP,
        "reduced_motion": "reduce",
    }


@pytest.fixture
def page(page, transactional_db):
    """A page on a live site. A script error, or a blocked script or style, fails the test."""
    load_bundled_games()
    errors = []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on(
        "console", lambda message: "Content Security Policy" in message.text and errors.append(message.text)
    )
    page.set_default_timeout(PATIENCE)
    expect.set_options(timeout=PATIENCE)
    yield page
    assert errors == []


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
def sized_page(page, request):
    page.set_viewport_size(request.param)
    return page
