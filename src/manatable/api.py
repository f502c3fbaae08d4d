"""Manatable's Python API. These names are kept stable; every other module is internal."""

from collections.abc import Sequence
from contextlib import closing, nullcontext
from os import PathLike
from pathlib import Path

from msgspec.structs import replace

from manatable.cards.model import Card
from manatable.decks import reader
from manatable.decks.model import Deck
from manatable.engine.effects import support
from manatable.engine.effects.support import Support
from manatable.errors import ManatableError
from manatable.games import GAMES, RULESETS
from manatable.generator.ahead import with_tuning
from manatable.sim import simulator
from manatable.sim.files import read_fight
from manatable.sim.report import Report
from manatable.sim.stopping import most_fights
from manatable.store.library import open_library

__all__ = ["Card", "Deck", "Library", "ManatableError", "Report", "Support", "explain", "simulate"]


class Library:
    """The cards in a data folder: the starter set, whatever was imported, and custom cards.

    With no folder it opens the one that `manatable` uses. It can be shared between threads.
    """

    def __init__(self, folder: str | PathLike[str] | None = None) -> None:
        self._cards = open_library(None if folder is None else Path(folder))

    def find(self, name: str) -> Card | None:
        """The card with this name, or with a face of this name, whatever the case and the accents."""
        return self._cards.find(name)

    def search(self, query: str, limit: int = 0) -> list[Card]:
        """The cards that a search finds; a limit of 0 is none. Raises `ManatableError` for a bad query."""
        if limit < 0:
            raise ManatableError(f"A search's limit is 0 or more, not {limit}.")
        return self._cards.search(query, limit)[1]

    def read_deck(self, decklist: str | bytes) -> Deck:
        """Read a list in any format. Lines that name no card are in `problems`.

        Raises `ManatableError` if it is no decklist at all, or is past a limit.
        """
        return reader.read_deck(decklist, self._cards)

    def close(self) -> None:
        self._cards.close()


def explain(card: Card, game: str) -> Support:
    """What a game ("nor" or "sparks") does with each of a card's abilities. Raises `ManatableError` for any other."""
    if game not in GAMES:
        raise ManatableError(f"There is no game called {game!r}. Choose {' or '.join(GAMES)}.")
    return support.explain(card, RULESETS[game])


def simulate(
    file: str | PathLike[str],
    library: Library,
    *,
    scene: int | None = None,
    marks: Sequence[str] = (),
    fight: str = "",
    party: str = "casual",
    fights: int | None = None,
    within: float | None = None,
    seed: int = 0,
    workers: int = 1,
) -> Report:
    """Let bots play the fight of a simulation file, or of an adventure's scene, as `manatable simulate` does.

    Raises `ManatableError` for a bad file, scene, mark or number.
    """
    if party not in ("casual", "sharp"):
        raise ManatableError(f"There is no party called {party!r}. Choose casual or sharp.")
    if workers < 1:
        raise ManatableError(f"“workers” is 1 or more, not {workers}.")
    most = most_fights(fights, within)
    listed = [marks] if isinstance(marks, str) else marks
    setup, _ = read_fight(Path(file), library._cards, scene, listed, fight, with_tuning)
    with nullcontext() if workers == 1 else closing(simulator.WorkerProcesses(workers)) as pool:
        return simulator.simulate(replace(setup, party=party), most, seed, pool, within)
