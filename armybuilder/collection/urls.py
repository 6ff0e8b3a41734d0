from django.urls import path

from armybuilder.collection.views import counts, files, pages, shopping

app_name = "collection"
urlpatterns = [
    path("collection/", pages.home, name="home"),
    path("collection/games/", pages.choose_game, name="choose-game"),
    path("collection/games/<str:handle>/", pages.game, name="game"),
    path("collection/games/<str:handle>/count/", counts.count, name="count"),
    path("collection/games/<str:handle>/change/", counts.change, name="change"),
    path("collection/games/<str:handle>/spreadsheet/", files.spreadsheet, name="spreadsheet"),
    path("collection/games/<str:handle>/lists/", shopping.choose_list, name="choose-list"),
    path("collection/<uuid:collection_id>/", pages.kept, name="kept"),
    path("collection/<uuid:collection_id>/move/", pages.move, name="move"),
    path("collection/<uuid:collection_id>/delete/", pages.delete, name="delete"),
    path("collection/<uuid:collection_id>/collection.<str:extension>", files.export, name="export"),
    path("lists/<uuid:list_id>/shopping/", shopping.shopping_list, name="shopping"),
    path("lists/<uuid:list_id>/shopping/own/", shopping.own_all, name="own-all"),
]
