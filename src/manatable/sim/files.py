"""The fight that a file describes: a simulation file's, or one of an adventure's."""

import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path

from manatable.cards.library import CardLibrary
from manatable.engine.model.state import State
from manatable.errors import ManatableError
from manatable.games import GAMES, RULESETS
from manatable.sim import adventures, scenes
from manatable.sim.fight import FightSetup
from manatable.sim.parties import PartyWanted, with_party
from manatable.sim.simulation_file import AnAdventure, read_file, read_simulation
from manatable.store.adventures import SIZE_LIMIT, read_unpacked, unpacked
from manatable.story.model import KeptPicture


def read_fight(
    path: Path,
    library: CardLibrary,
    scene: int | None,
    marks: Sequence[str],
    fight: str,
    with_tuning: Callable[[State, scenes.SceneFight], State],
) -> tuple[FightSetup, str]:
    """Return the file's fight, and its title if it has one. Raises ManatableError, naming the cause, for a bad file."""
    if scene is None:
        try:
            setup = read_simulation(path, library)
        except AnAdventure:
            where = read_whole(path, library).where()
            raise ManatableError(f"{path.name} is an adventure, so give a scene: --scene N. {where}") from None
        if marks or fight:
            raise ManatableError(f"{path.name} is a simulation file. Only an adventure has marks and named fights.")
        return setup, ""
    adventure = read_whole(path, library)
    # A generated adventure has spare heroes, and its fights are written for fewer.
    party = PartyWanted(recipe.party if (recipe := adventure.written.recipe) else 0)
    wanted, state = adventure.fight(scene, marks, fight), with_party(adventure.state, party)
    return scenes.set_up(with_tuning(state, wanted), wanted), scenes.part_of(state, wanted).title


def read_whole(path: Path, library: CardLibrary) -> adventures.LoadedAdventure:
    data = read_file(path, SIZE_LIMIT)
    try:
        text, files = unpacked(data)
        del data
        adventure, pictures = read_unpacked(text, files, RULESETS[_game_of(text)], library.find)
        return adventures.load(adventure, {name: KeptPicture(name, it.pixels) for name, it in pictures.items()})
    except ManatableError as error:
        raise ManatableError(f"{path.name}: {error}") from None


def _game_of(script: str) -> str:
    """Return the game that an adventure is for, since there is no campaign to say."""
    try:
        heading = tomllib.loads(script)
    except (ValueError, RecursionError) as error:
        raise ManatableError(f"This is not valid TOML: {str(error)[:200]}") from None
    if "scenes" not in heading:
        raise ManatableError("This is not an adventure: it has no [[scenes]].")
    game = str(heading.get("game", "")).strip().casefold()
    if game not in GAMES:
        found = f"is for “{game[:40]}”" if game else "names no game"
        lines = " or ".join(f'game = "{it}"' for it in GAMES)
        raise ManatableError(f"This adventure {found}. It needs the line {lines}.")
    return game
