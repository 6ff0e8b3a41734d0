from django.apps import apps


def row_counts():
    return {model._meta.db_table: model._base_manager.count() for model in apps.get_models(True)}
