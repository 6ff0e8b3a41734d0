import json
from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def hold_back_unpublished_titles(apps: Any, schema_editor: Any) -> None:
    """A game's name and summary were its draft's. They become what is published."""
    contents = apps.get_model("catalog", "RevisionContent").objects
    for game in apps.get_model("catalog", "Game").objects.filter(origin="player", current__format="pack"):
        published = json.loads(bytes(contents.get(revision=game.current_id).data))
        for field in ("name", "summary"):
            if getattr(game, field) != published.get(field, ""):
                setattr(game, f"draft_{field}", getattr(game, field))
                setattr(game, field, published.get(field, ""))
                game.save(update_fields=[field, f"draft_{field}"])


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0002_what_books_say"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="draft_name",
            field=models.CharField(editable=False, max_length=120, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="draft_size",
            field=models.PositiveIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="draft_summary",
            field=models.TextField(editable=False, null=True),
        ),
        migrations.CreateModel(
            name="DraftStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("description", models.CharField(max_length=200)),
                ("batch", models.CharField(blank=True, max_length=200)),
                ("continues", models.BooleanField(default=False)),
                ("patch", models.BinaryField()),
                ("is_undone", models.BooleanField(default=False)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="catalog.game"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.RunPython(hold_back_unpublished_titles, migrations.RunPython.noop),
    ]
