from typing import Any

from django.core.management.base import BaseCommand

from catalog.games.publishing import load_bundled_games


class Command(BaseCommand):
    help = "Loads the bundled games. A pack that is already loaded is left alone."

    def handle(self, *args: Any, **options: Any) -> None:
        for game in load_bundled_games():
            self.stdout.write(f"Loaded {game} at revision {game.current}.")
