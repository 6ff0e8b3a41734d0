"""An army as the database keeps it. Unlike a list file, it has each pick's uid and last known name."""

import json
from typing import Any

from django.db import models
from pydantic import TypeAdapter

from catalog.rules import Army

_ARMY = TypeAdapter(Army)


class OrderedJSONField(models.JSONField):
    """Kept as text, because PostgreSQL's own type sorts keys, such as a written-in unit's stats."""

    def db_type(self, connection: Any) -> str:
        return "text"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return json.dumps(value)


def army_to_data(army: Army) -> Any:
    return _ARMY.dump_python(army, mode="json", exclude_defaults=True)


def army_from_data(data: Any) -> Army:
    return _ARMY.validate_python(data)
