"""How far a game plays cards by itself, for choosing among cards that are not at the table yet."""

from typing import Annotated

from msgspec import Meta, Struct

from manatable.cards.model import Card
from manatable.decks.limits import MAX_CARDS
from manatable.decks.stand_in import stand_in_for_key
from manatable.engine.effects.support import Status, status
from manatable.engine.model.caution import Caution
from manatable.errors import ManatableError
from manatable.games import GAMES, RULESETS
from manatable.server.http.api import Call, route


class CardsInGame(Struct, forbid_unknown_fields=True):
    game: str
    keys: Annotated[list[str], Meta(max_length=MAX_CARDS)]


def _cards(call: Call, args: CardsInGame) -> list[Card]:
    if args.game not in GAMES:
        raise ManatableError(f"There is no game called “{args.game[:40]}”.")
    library = call.library
    return [card for key in set(args.keys) if (card := stand_in_for_key(key) or library.get(key))]


@route("POST", "/api/cards/statuses", who="member")
def card_statuses(call: Call, args: CardsInGame) -> dict[str, Status]:
    """Return each card's status in the game, by key. A key that names no card is left out."""
    return {card.key: status(card, RULESETS[args.game]) for card in _cards(call, args)}


@route("POST", "/api/cards/cautions", who="member")
def card_cautions(call: Call, args: CardsInGame) -> dict[str, tuple[Caution, ...]]:
    """Return, by key, why the game's rules make each card blank or nearly so. A card that works is left out."""
    return {card.key: found for card in _cards(call, args) if (found := RULESETS[args.game].cautions(card))}
