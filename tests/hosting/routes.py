"""Who may use each of the site's routes. A new route needs a line here, or `test_routes` fails."""

from django.urls import URLResolver, get_resolver

ANYONE = "anyone, who sees only what is public or their own"
LIST_OWNER = "the list's owner"
GAME_OWNER = "the game's owner, while the game is private"
GAME_EDITOR = "the game's owner, even when the game is shared"
COLLECTOR = "the collection's owner"
JOB_OWNER = "the job's owner, if it has one"
LINK_HOLDER = "anyone who has the link, but never for secret notes"
ORGANISER = "the event's organisers"
INVITED = "anyone who has the invitation, but before the reveal never for another's list"
ENTRANT = "the list's player and the organisers, and after the reveal anyone who has the invitation"
NEXT_ORGANISER = "the first to use the link, who becomes an organiser: see tests/events"
STAFF = "staff"  # Every route of the admin that is not named below.

ROUTES = {
    "home": ANYONE,
    "example": ANYONE,
    "forget-game": ANYONE,
    "health": ANYONE,
    "hosting:robots": ANYONE,
    "app:manifest": ANYONE,
    "app:worker": ANYONE,
    "app:offline": ANYONE,
    "admin:login": ANYONE,
    "admin:logout": ANYONE,
    "accounts:account": ANYONE,
    "accounts:sign-up": ANYONE,
    "accounts:sign-in": ANYONE,
    "accounts:sign-out": ANYONE,
    "accounts:admin-sign-out": ANYONE,
    "accounts:password": ANYONE,
    "accounts:email": ANYONE,
    "accounts:reset": ANYONE,
    "accounts:new-password": ANYONE,
    "accounts:download": ANYONE,
    "accounts:delete": ANYONE,
    "catalog:search": ANYONE,
    "catalog:import": ANYONE,
    "catalog:directory": ANYONE,
    "catalog:bring": ANYONE,
    "catalog:install": ANYONE,
    "catalog:job": JOB_OWNER,
    "catalog:game": GAME_OWNER,
    "catalog:unit": GAME_OWNER,
    "catalog:compare": GAME_OWNER,
    "catalog:glossary": GAME_OWNER,
    "catalog:scenarios": GAME_OWNER,
    "catalog:orders": GAME_OWNER,
    "catalog:about": GAME_OWNER,
    "editor:mine": ANYONE,
    "editor:new": ANYONE,
    "editor:import": ANYONE,
    "editor:read-book": ANYONE,
    "editor:schema": ANYONE,
    "editor:copy": GAME_OWNER,
    "editor:export": GAME_OWNER,
    "editor:game": GAME_EDITOR,
    "editor:sharing": GAME_EDITOR,
    "editor:delete-game": GAME_EDITOR,
    "editor:about": GAME_EDITOR,
    "editor:gaps": GAME_EDITOR,
    "editor:try": GAME_EDITOR,
    "editor:publish": GAME_EDITOR,
    "editor:history": GAME_EDITOR,
    "editor:undo": GAME_EDITOR,
    "editor:redo": GAME_EDITOR,
    "editor:discard": GAME_EDITOR,
    "editor:eligibility": GAME_EDITOR,
    "editor:export-draft": GAME_EDITOR,
    "editor:spreadsheet": GAME_EDITOR,
    "editor:book": GAME_EDITOR,
    "editor:sheet": GAME_EDITOR,
    "editor:limit-preview": GAME_EDITOR,
    "editor:part": GAME_EDITOR,
    "editor:add": GAME_EDITOR,
    "editor:edit": GAME_EDITOR,
    "editor:delete": GAME_EDITOR,
    "editor:move": GAME_EDITOR,
    "editor:duplicate": GAME_EDITOR,
    "lists:mine": ANYONE,
    "lists:bin": ANYONE,
    "lists:compare": ANYONE,
    "lists:import": ANYONE,
    "lists:review": ANYONE,
    "lists:install": ANYONE,
    "lists:choose-game": ANYONE,
    "lists:new": GAME_OWNER,
    "lists:add-to": GAME_OWNER,
    "lists:builder": LIST_OWNER,
    "lists:edit": LIST_OWNER,
    "lists:add-panel": LIST_OWNER,
    "lists:advice": LIST_OWNER,
    "lists:fix": LIST_OWNER,
    "lists:rename": LIST_OWNER,
    "lists:delete": LIST_OWNER,
    "lists:undelete": LIST_OWNER,
    "lists:destroy": LIST_OWNER,
    "lists:history": LIST_OWNER,
    "lists:version": LIST_OWNER,
    "lists:update": LIST_OWNER,
    "lists:keep": LIST_OWNER,
    "lists:short-text": LIST_OWNER,
    "lists:long-text": LIST_OWNER,
    "lists:share": LIST_OWNER,
    "lists:revoke": LIST_OWNER,
    "lists:copy": LIST_OWNER,
    "lists:yaml": LIST_OWNER,
    "lists:json": LIST_OWNER,
    "lists:rosz": LIST_OWNER,
    "lists:shared-copy": LINK_HOLDER,
    "lists:shared-yaml": LINK_HOLDER,
    "lists:shared-json": LINK_HOLDER,
    "lists:shared-rosz": LINK_HOLDER,
    "sheets:sheet": LIST_OWNER,
    "sheets:preview-pdf": LIST_OWNER,
    "sheets:pdf": LIST_OWNER,
    "sheets:text": LIST_OWNER,
    "sheets:markdown": LIST_OWNER,
    "sheets:table": LIST_OWNER,
    "shared:sheet": LINK_HOLDER,
    "shared:preview-pdf": LINK_HOLDER,
    "shared:pdf": LINK_HOLDER,
    "shared:text": LINK_HOLDER,
    "shared:markdown": LINK_HOLDER,
    "shared:table": LINK_HOLDER,
    "events:mine": ANYONE,
    "events:choose-game": ANYONE,
    "events:new": GAME_OWNER,
    "events:find-for-new": GAME_OWNER,
    "events:find": ORGANISER,
    "events:event": ORGANISER,
    "events:edit": ORGANISER,
    "events:trial": ORGANISER,
    "events:copy": ORGANISER,
    "events:judge": ORGANISER,
    "events:reveal": ORGANISER,
    "events:delete": ORGANISER,
    "events:invite": ORGANISER,
    "events:organisers": ORGANISER,
    "events:download": ORGANISER,
    "events:csv": ORGANISER,
    "events:enter": ORGANISER,
    "events:review": ORGANISER,
    "events:replace": ORGANISER,
    "events:accept": NEXT_ORGANISER,
    "events:rules-file": INVITED,
    "events:revealed": INVITED,
    "events:list": ENTRANT,
    "events:list-file": ENTRANT,
    "events:against": ENTRANT,
    "play:opponent": ANYONE,
    "play:code": LIST_OWNER,
    "play:record": LIST_OWNER,
    "play:add-result": LIST_OWNER,
    "play:remove-result": LIST_OWNER,
    "play:against": LINK_HOLDER,
    "collection:home": ANYONE,
    "collection:choose-game": ANYONE,
    "collection:game": GAME_OWNER,
    "collection:count": GAME_OWNER,
    "collection:change": GAME_OWNER,
    "collection:spreadsheet": GAME_OWNER,
    "collection:choose-list": GAME_OWNER,
    "collection:kept": COLLECTOR,
    "collection:move": COLLECTOR,
    "collection:delete": COLLECTOR,
    "collection:export": COLLECTOR,
    "collection:shopping": LIST_OWNER,
    "collection:own-all": LIST_OWNER,
}

# The parts of an address, other than the list, link or game, that make it a real page for the owner.
PARTS = {
    "action": "settings",
    "number": 1,
    "key": "combat-engineers",
    "part": "units",
    "kind": "units",
    "extension": "csv",
    "within": "combat-engineers",
    "uid": "a-pick",
    "uidb64": "MQ",
}
# Where a route needs other parts than those.
OWN_PARTS = {("editor:add", "within"): {"part": "options"}}


def every_route(patterns=None, namespace="", parts=()):
    """The name of each route, and the names of the parts of its address."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        own = (*parts, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from every_route(pattern.url_patterns, inner, own)
        elif pattern.name or namespace != "admin:":  # The admin has unnamed redirects.
            yield f"{namespace}{pattern.name or pattern.lookup_str}", own


def audience(name):
    return ROUTES.get(name, STAFF if name.startswith("admin:") else None)
