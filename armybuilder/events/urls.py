"""An event's id opens nothing to anyone but its organisers. Players come by the invitation's token."""

from django.urls import path

from armybuilder.events.views import downloads, editing, lists, organisers, overview, revealed

app_name = "events"

_EVENT = "events/<uuid:event_id>/"
_INVITED = "events/join/<slug:token>/"

urlpatterns = [
    path("events/", overview.mine, name="mine"),
    path("events/new/", editing.choose_game, name="choose-game"),
    path("events/new/<str:handle>/", editing.new, name="new"),
    path("events/new/<str:handle>/find/", editing.find, name="find-for-new"),
    path("events/organise/<slug:organiser_token>/", organisers.accept, name="accept"),
    path(_EVENT, overview.event, name="event"),
    path(f"{_EVENT}edit/", editing.edit, name="edit"),
    path(f"{_EVENT}edit/<uuid:job_id>/", editing.trial, name="trial"),
    path(f"{_EVENT}find/", editing.find, name="find"),
    path(f"{_EVENT}copy/", editing.copy, name="copy"),
    path(f"{_EVENT}judge/", overview.judge, name="judge"),
    path(f"{_EVENT}reveal/", overview.reveal, name="reveal"),
    path(f"{_EVENT}delete/", overview.delete, name="delete"),
    path(f"{_EVENT}invite/", organisers.invite, name="invite"),
    path(f"{_EVENT}organisers/", organisers.organisers, name="organisers"),
    path(f"{_EVENT}download/", downloads.start_download, name="download"),
    path(f"{_EVENT}table.csv", downloads.table, name="csv"),
    path(f"{_EVENT}lists/new/", lists.enter, name="enter"),
    path(f"{_EVENT}lists/<uuid:entry_id>/", lists.review, name="review"),
    path(f"{_EVENT}lists/<uuid:entry_id>/replace/", lists.enter, name="replace"),
    path(f"{_INVITED}rules.yaml", downloads.rules_file, name="rules-file"),
    path(f"{_INVITED}lists/", revealed.all_lists, name="revealed"),
    path(f"{_INVITED}lists/<uuid:entry_id>/", revealed.one_list, name="list"),
    path(f"{_INVITED}lists/<uuid:entry_id>/list.yaml", downloads.list_file, name="list-file"),
    path(f"{_INVITED}lists/<uuid:entry_id>/copy/", revealed.copy, name="list-copy"),
    path(f"{_INVITED}lists/<uuid:entry_id>/play/", revealed.against, name="against"),
]
