from django.contrib import admin
from django.urls import include, path

from armybuilder.front import views as front
from armybuilder.hosting.health import health

handler500 = "armybuilder.hosting.unavailable.server_error"

urlpatterns = [
    path("", front.home, name="home"),
    path("examples/<str:handle>/", front.example, name="example"),
    path("shared-games/<str:handle>/forget/", front.forget_game, name="forget-game"),
    path("healthz", health, name="health"),
    path("", include("armybuilder.hosting.urls")),
    path("", include("armybuilder.accounts.urls")),
    path("", include("catalog.editor.urls")),
    path("", include("catalog.urls")),
    path("", include("armybuilder.lists.urls")),
    path("", include("armybuilder.events.entering.urls")),
    path("", include("armybuilder.play.urls")),
    path("", include("armybuilder.events.urls")),
    path("", include("armybuilder.collection.urls")),
    path("lists/<uuid:list_id>/", include("armybuilder.sheets.urls", "sheets")),
    path("shared/<slug:token>/", include("armybuilder.sheets.urls", "shared")),
    path("", include("armybuilder.sheets.app_urls")),
    path("admin/", admin.site.urls),
]
