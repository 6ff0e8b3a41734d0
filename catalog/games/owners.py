"""Makes one owner's requests take turns."""

from django.contrib.auth import get_user_model


def lock_owner(owner_id: int | None) -> None:
    """Until the transaction ends. Without it, on PostgreSQL, both halves of a double click find room."""
    get_user_model().objects.select_for_update(no_key=True).filter(pk__in=[owner_id]).exists()
