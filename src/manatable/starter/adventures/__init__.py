"""Our own adventures, one for each game, read from the files beside this module.

It imports `games` and below.
"""

from functools import cache
from importlib.resources import files

from manatable.cards.model import Card
from manatable.errors import ManatableError
from manatable.games import RULESETS
from manatable.starter.loader import starter_cards
from manatable.story.model import Adventure
from manatable.story.script import read_script

_FILES = {"sparks": "the-king-of-all-chimneys.toml", "nor": "the-bell-under-the-weir.toml"}
GAMES_WITH_ADVENTURES = tuple(_FILES)


@cache
def starter_adventure(game: str) -> Adventure:
    if game not in _FILES:
        raise ManatableError(f"There is no adventure for “{game[:40]}”.")
    text = files(__name__).joinpath(_FILES[game]).read_text(encoding="utf-8")
    by_name: dict[str, Card] = {card.name: card for card in starter_cards()}
    return read_script(text, RULESETS[game], by_name.get)
