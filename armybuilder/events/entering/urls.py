from django.urls import path

from armybuilder.events.entering import handing_in, invitation, starting

app_name = "enter"

urlpatterns = [
    path("events/join/<slug:token>/", invitation.invitation, name="invitation"),
    path("events/join/<slug:token>/withdraw/", invitation.withdraw, name="withdraw"),
    path("events/join/<slug:token>/new/", starting.new_list, name="new"),
    path("events/join/<slug:token>/use/", starting.choose_list, name="choose"),
    path("events/join/<slug:token>/use/<uuid:list_id>/", starting.use_list, name="use"),
    path("lists/<uuid:list_id>/event/", handing_in.hand_in, name="hand-in"),
    path("lists/<uuid:list_id>/event/changes/", handing_in.new_rules, name="new-rules"),
    path("lists/<uuid:list_id>/event/leave/", handing_in.leave, name="leave"),
]
