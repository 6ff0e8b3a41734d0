"""An army as the database keeps it. Unlike a list file, it has each pick's uid and last known name."""

from typing import Any

from pydantic import TypeAdapter

from catalog.rules.army import Army

_ARMY = TypeAdapter(Army)


def army_to_data(army: Army) -> Any:
    return _ARMY.dump_python(army, mode="json", exclude_defaults=True)


def army_from_data(data: Any) -> Army:
    return _ARMY.validate_python(data)
