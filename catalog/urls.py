from django.urls import path

from catalog.views import browse, reference, uploads

app_name = "catalog"
urlpatterns = [
    path("import/", uploads.upload, name="import"),
    path("search/", browse.search, name="search"),
    path("games/<str:handle>/", browse.game, name="game"),
    path("games/<str:handle>/units/<path:key>/", browse.unit, name="unit"),
    path("games/<str:handle>/compare/", browse.compare, name="compare"),
    path("games/<str:handle>/glossary/", reference.glossary, name="glossary"),
    path("games/<str:handle>/scenarios/", reference.scenarios, name="scenarios"),
    path("games/<str:handle>/orders/", reference.orders, name="orders"),
    path("games/<str:handle>/about/", reference.about, name="about"),
]
