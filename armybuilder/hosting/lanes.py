"""Sorts requests into lanes, by route. Pages and edits are in none, and have the server's own threads."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache


@dataclass(frozen=True)
class Lane:
    name: str
    threads: int
    # Routes by name, as in `rates.py`: those that are heavy to POST to, and those that always are.
    posts: tuple[str, ...] = ()
    routes: tuple[str, ...] = ()
    # Python runs one thread at a time, so work that only computes goes to a process beside the server.
    is_aside: bool = False
    # Pages that lead to its routes. They start its process, so that the first player does not wait for that.
    near: tuple[str, ...] = ()
    most_own: int = 8  # Requests of one browser that may wait.


# The first that fits.
LANES = (
    Lane("pdfs", 2, routes=("*:*pdf",), is_aside=True, near=("*:sheet",)),
    Lane(
        "lists",
        2,
        routes=("lists:advice", "lists:fix", "lists:review", "lists:compare", "lists:*rosz"),
        posts=("lists:edit/fix", "lists:edit/make-legal", "lists:import", "play:opponent"),
        is_aside=True,
        near=("lists:builder",),
    ),
    # The form reads a whole game for what can be banned, and a list may be pasted.
    Lane(
        "events",
        2,
        routes=("events:new", "events:copy", "events:edit", "events:trial", "events:find*"),
        posts=("enter:choose", "events:choose-game", "events:enter", "events:replace", "events:delete"),
        is_aside=True,
        near=("events:mine",),
    ),
    # These only take a file, and look for a moment whether its job is done.
    Lane(
        "uploads",
        2,
        posts=("catalog:import", "catalog:install", "lists:install", "editor:read-book", "accounts:restore"),
    ),
    Lane(
        "files",
        2,
        routes=("editor:export*", "editor:sheet", "collection:export", "accounts:download"),
        posts=(
            "editor:import",
            "editor:spreadsheet",
            "editor:copy",
            "editor:delete-game",
            "lists:keep",
            "collection:spreadsheet",
            "accounts:delete",
        ),
        is_aside=True,
    ),
    # Many of its pages read a whole draft.
    Lane("editor", 2, routes=("editor:*",), is_aside=True, near=("editor:mine",)),
    # A hash takes its time on purpose, and so may a mail server.
    Lane("accounts", 2, posts=("accounts:*", "admin:login")),
)
# Every other POST but an edit. A form that is sent twice thus waits here for its first answer.
FORMS = Lane("forms", 4, most_own=24)
# Nothing else is in it, so nothing can be ahead of a probe.
HEALTH = Lane("health", 1, most_own=64)


@lru_cache(maxsize=1024)
def lane_for(method: str, route: str) -> Lane | None:
    if route == "health":
        return HEALTH
    for lane in LANES:
        if _is_among(route, (*lane.routes, *lane.posts) if method == "POST" else lane.routes):
            return None if route in lane.near else lane
    return FORMS if method == "POST" and not route.startswith("lists:edit/") else None


@lru_cache(maxsize=1024)
def lanes_near(route: str) -> tuple[Lane, ...]:
    """A form's own page leads to it too."""
    return tuple(lane for lane in LANES if lane.is_aside and _is_among(route, (*lane.near, *lane.posts)))


def _is_among(route: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(route, pattern) for pattern in patterns)
