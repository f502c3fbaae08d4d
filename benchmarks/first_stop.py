"""How long an expedition's first stop takes to open: from the request to set out until the seat's view of it arrives.

    python -m benchmarks.first_stop [--warm 3] [GAME...]

Each row has a real server of its own. Cold is the first thing that it is asked, and warm is the slowest of the next
few seeds. Real cards come from the library in $MANATABLE_DATA, and the deck from ../shared/data/decks. CPU time is
the server's, and needs Linux.
"""

import argparse
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.expeditions import BLOCKS, commander_decks
from benchmarks.process import cpu_seconds
from manatable.engine.model.errors import Refused
from manatable.games import GAMES
from manatable.generator.heroes import drawn_from, of_deck
from manatable.paths import data_folder
from manatable.starter.adventures import starter_adventure
from tests.support.server import Server

PARTY = {"nor": 1, "sparks": 3}
"""As the page suggests."""


def commander_deck(folder):
    """The first Commander deck there that has a hero for SPARKS in it too, as the page would send it."""
    for deck in commander_decks(folder):
        with suppress(Refused):
            drawn_from(of_deck(deck, "Commander"))
            cards = [{"card": it.card.key, "count": it.count} for it in (*deck.commander, *deck.main)]
            return {"name": "Commander", "cards": cards, "commanders": [it.card.key for it in deck.commander]}
    raise SystemExit(f"There is no Commander deck in {folder}.")


def cases(game, deck):
    """Each row's world, and the rest of its request."""
    ready_made = {"hero": starter_adventure(game).heroes[0].name}
    return {
        "The starter set": ({}, ready_made),
        "The Innistrad block": ({"sets": BLOCKS["Innistrad"]}, ready_made),
        "The theme t:zombie": ({"theme": "t:zombie"}, ready_made),
        "A Commander deck, on home ground": ({}, {"deck": deck, "suited": True}),
    }


def set_out(server, recipe, hero):
    """Returns the seconds that it took, by the clock and of the server's CPU."""
    began, used = time.perf_counter(), cpu_seconds(server.process.pid)
    key = server.post("/api/expeditions", server.host_key, recipe=recipe, **hero)["key"]
    story = server.connect(key).view["story"]
    took = time.perf_counter() - began, cpu_seconds(server.process.pid) - used
    assert story["expedition"]["route"]["taken"] == [0], "The first stop did not open."
    return took


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--warm", type=int, default=3)
    parser.add_argument("--decks", type=Path, default=Path(__file__).parents[2] / "shared/data/decks")
    arguments = parser.parse_args()
    deck = commander_deck(arguments.decks)
    print("| Game | World | Cold | Warm |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        (data := Path(folder) / "data").mkdir()
        shutil.copy(data_folder() / "cards.sqlite", data)
        for game in arguments.games:
            for name, (world, hero) in cases(game, deck).items():
                recipes = (
                    {"game": game, "seed": it, "party": PARTY[game], **world} for it in range(arguments.warm + 1)
                )
                with Server(data) as server:
                    cold, *warm = [set_out(server, recipe, hero) for recipe in recipes]
                told = (f"{clock:.1f} s ({cpu:.1f} s of CPU)" for clock, cpu in (cold, max(warm)))
                print(f"| {game} | {name} | {' | '.join(told)} |", flush=True)


if __name__ == "__main__":
    main()
