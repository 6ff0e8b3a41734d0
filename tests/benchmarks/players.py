"""Six players on six factions of four big games, each alone and then all at once, in one process."""

import random
import resource
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from armybuilder.startup import prepare
from tests.benchmarks.timing import megabytes, ms, p95
from tests.shared import CORPUS, CURRENT

# The game's file, the start of its id, and the end of the name of each faction that is played.
GAMES = [
    (CURRENT / "games" / "wh40k-10e.zip", "warhammer-40-000-10", ["Space Marines", "Necrons"]),
    (CURRENT / "games" / "age-of-sigmar-4.zip", "age-of-sigmar", ["Stormcast Eternals", "Skaven"]),
    (CURRENT / "games" / "wh40k-11e-leaders.zip", "warhammer-40-000-11", ["Death Guard"]),
    (CORPUS / "games" / "boltaction.zip", "bolt-action", ["Germany"]),
]
UNITS = 15
EDITS = 25
PAUSE = 2  # The longest, in seconds, between one player's clicks. Nobody builds a list faster.


def run():
    for path, _, _ in GAMES:
        subprocess.run([sys.executable, "-m", "armybuilder", "import", path], check=True, capture_output=True)
    program = f"import {__spec__.name} as bench; bench.measure()"
    subprocess.run([sys.executable, "-c", program], check=True)


def measure():
    prepare()  # As the server does, which also sets the collector's pace.
    from tests.benchmarks.edits import timed_edits

    def play(player, pause):
        rest = random.Random(player[1].name).uniform
        for taken, _ in timed_edits(*player, EDITS):
            time.sleep(rest(0, pause))
            yield taken

    players, alone = [], []
    for _, game_id, factions in GAMES:
        for faction in factions:
            players.append(new_player(game_id, faction))
            list(play(players[-1], 0))  # Options are compiled when first shown, which neither run should pay.
            alone += play(players[-1], PAUSE / len(GAMES))
    with ThreadPoolExecutor(len(players)) as pool:
        together = [each for times in pool.map(lambda one: list(play(one, PAUSE)), players) for each in times]
    peak = megabytes(resource.getrusage(resource.RUSAGE_SELF))
    print(
        f"{len(players)} players: edit p95 {ms(p95(together))}, {p95(together) / p95(alone):.1f} times "
        f"one player's {ms(p95(alone))}; the slowest {ms(max(together))}; peak {peak:.0f} MB"
    )


def new_player(game_id, faction_name):
    """A browser, and its list of seeded units."""
    from armybuilder.lists import writer
    from armybuilder.lists.models import ArmyList
    from catalog.games.rulebooks import rulebook_of
    from catalog.models import Game
    from catalog.rules import flattened, offers_for
    from tests.benchmarks.site import browser
    from tests.corpus.current import first_force_type

    client, game = browser(), Game.objects.get(slug__startswith=game_id)
    rulebook = rulebook_of(game.current)
    faction = next(each for each in rulebook.playable_factions if each.name.endswith(faction_name))
    sent = {
        "name": faction.name,
        "faction": faction.key,
        "type": first_force_type(rulebook, faction).type.key,
    }
    assert client.post(f"/lists/new/{game.handle}/", sent).status_code == 302
    choose = random.Random(1).choice
    for _ in range(UNITS):
        army_list = ArmyList.objects.get(name=faction.name)
        forces = writer.load(army_list.newest()).evaluation.roster.all_forces()
        offer = choose([offer for force in forces for offer in flattened(offers_for(force))])
        sent = {"holder": offer.holder.uid, "entry": offer.slot.key}
        assert client.post(f"{army_list.get_absolute_url()}edit/add", sent).status_code == 302
    return client, army_list
