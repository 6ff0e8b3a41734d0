import unicodedata
from collections import Counter
from typing import Any

from django.db import migrations, models


def fold(name: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def fold_names(apps: Any, schema_editor: Any) -> None:
    """Accounts whose names differ only in case all keep them, and each signs in by its own spelling."""
    players, seen = apps.get_model("accounts", "Player").objects, Counter[str]()
    accounts = list(players.filter(guest_key=None).order_by("pk").only("username", "email"))
    for account in accounts:
        account.folded_username, account.folded_email = fold(account.username), fold(account.email) or None
        account.twin = seen[account.folded_username]
        seen[account.folded_username] += 1
    players.bulk_update(accounts, ["folded_username", "folded_email", "twin"], batch_size=100)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_shared_games")]

    operations = [
        migrations.AlterModelManagers("player", []),
        migrations.AddField("player", "folded_username", models.TextField(editable=False, null=True)),
        migrations.AddField("player", "folded_email", models.TextField(editable=False, null=True)),
        migrations.AddField("player", "twin", models.PositiveIntegerField(default=0, editable=False)),
        migrations.AddConstraint(
            "player", models.UniqueConstraint(fields=("folded_username", "twin"), name="one_account_per_name")
        ),
        migrations.RunPython(fold_names, migrations.RunPython.noop),
    ]
