"""Times as an organiser types them: on the clock of their own time zone."""

from calendar import monthrange
from datetime import UTC, date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError

_AREAS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
EARLIEST_YEAR, LATEST_YEAR = 2000, 2200


@cache
def zone_choices() -> list[tuple[str, str]]:
    """By city, so that typing a letter in the menu finds it."""
    paths = (name.split("/") for name in available_timezones())
    named = (
        ("/".join(path), f"{path[-1]} ({', '.join(path[-2::-1])})".replace("_", " "))
        for path in paths
        if path[0] in _AREAS and len(path) > 1
    )
    return [("UTC", "UTC"), *sorted(named, key=lambda each: each[1])]


def moment_of(clock: datetime, zone: ZoneInfo) -> datetime:
    """Refuses a time that daylight saving skips or repeats, since a deadline must be one moment."""
    if not EARLIEST_YEAR <= clock.year <= LATEST_YEAR:
        raise ValidationError(f"Choose a year from {EARLIEST_YEAR} to {LATEST_YEAR}.")
    if clock.tzinfo:
        return clock.astimezone(UTC)
    first, second = (clock.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if first > second:
        raise ValidationError(f"The clocks go forward then, and skip {clock:%H:%M}. Choose another time.")
    if first < second:
        raise ValidationError(f"The clocks go back then, so {clock:%H:%M} comes twice. Choose another time.")
    return first


def clock_of(moment: datetime | None, zone: ZoneInfo) -> datetime | None:
    return moment.astimezone(zone).replace(tzinfo=None) if moment else None


def days_to_next_month(day: date, today: date) -> timedelta:
    """Clubs meet on, say, the first Friday. This leads to such a day in a later month, after today."""
    week = (day.day - 1) // 7
    months = max(day.year * 12 + day.month, today.year * 12 + today.month - 1)
    while True:
        year, month = months // 12, months % 12 + 1
        first_weekday, length = monthrange(year, month)
        days = range((day.weekday() - first_weekday) % 7 + 1, length + 1, 7)
        if (found := date(year, month, days[min(week, len(days) - 1)])) > today:
            return found - day
        months += 1
