from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("lists", "0001_initial")]

    operations = [migrations.RenameField("listversion", "deed", "original_summary")]
