"""For a WSGI server other than the one that `armybuilder serve` runs."""

import os

from django.db import connection

from armybuilder.hosting.handler import Site
from armybuilder.startup import prepare

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
prepare()
connection.close()  # The server may fork now, and its workers must not share a connection.
application = Site()
