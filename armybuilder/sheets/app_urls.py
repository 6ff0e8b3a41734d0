"""The installable app. At the site's root, because a service worker rules only below its address."""

from django.urls import path

from armybuilder.sheets import app

app_name = "app"
urlpatterns = [
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("worker.js", app.worker, name="worker"),
    path("offline/", app.offline, name="offline"),
    path("this-device/", app.device, name="device"),
]
