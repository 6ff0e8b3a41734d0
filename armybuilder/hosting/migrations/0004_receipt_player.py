from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("hosting", "0003_answers_are_whole")]

    operations = [migrations.AddField("receipt", "player_id", models.BigIntegerField(null=True))]
