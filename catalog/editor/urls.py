from django.urls import include, path

from catalog.editor.views import (
    book_reading,
    books,
    eligibility,
    games,
    history,
    items,
    packs,
    publishing,
    spreadsheets,
)
from catalog.editor.views.access import gone_if_deleted

app_name = "editor"

_one_game = [
    path("", games.overview, name="game"),
    path("copy/", games.copy, name="copy"),
    path("sharing/", games.sharing, name="sharing"),
    path("delete/", games.delete, name="delete-game"),
    path("about/", items.about, name="about"),
    path("gaps/", publishing.gaps, name="gaps"),
    path("try/", publishing.try_draft, name="try"),
    path("publish/", publishing.publish, name="publish"),
    path("history/", history.steps, name="history"),
    path("undo/", history.turn, {"undo": True}, name="undo"),
    path("redo/", history.turn, {"undo": False}, name="redo"),
    path("discard/", history.discard, name="discard"),
    path("eligibility/", eligibility.grid, name="eligibility"),
    path("pack.yaml", packs.export_published, name="export"),
    path("draft.yaml", packs.export_draft, name="export-draft"),
    path("spreadsheets/", spreadsheets.page, name="spreadsheet"),
    path("spreadsheets/<slug:kind>.<slug:extension>", spreadsheets.export, name="sheet"),
    path("books/<int:number>/", books.review, name="book"),
    path("limit-preview/", items.limit_preview, name="limit-preview"),
    path("all/<slug:part>/", items.part_page, name="part"),
    path("add/<slug:part>/", items.add, name="add"),
    path("add/<slug:part>/<str:within>/", items.add, name="add"),
    path("edit/<slug:part>/<str:key>/", items.edit, name="edit"),
    path("delete/<slug:part>/<str:key>/", items.delete, name="delete"),
    path("move/<slug:part>/<str:key>/", items.move, name="move"),
    path("duplicate/units/<str:key>/", items.duplicate, name="duplicate"),
]
for _route in _one_game:
    _route.callback = gone_if_deleted(_route.callback)

urlpatterns = [
    path("editor/", games.my_games, name="mine"),
    path("editor/new/", games.start, name="new"),
    path("editor/import/", packs.import_page, name="import"),
    path("editor/book/", book_reading.read, name="read-book"),
    path("editor/pack.schema.json", packs.json_schema, name="schema"),
    path("editor/games/<str:handle>/", include(_one_game)),
]
