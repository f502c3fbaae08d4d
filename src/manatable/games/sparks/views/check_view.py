"""An open skill check, as a seat sees it."""

from typing import Literal

from manatable.cards.model import Card
from manatable.engine.model.data import Data
from manatable.engine.table.table import Table
from manatable.games.sparks.model import wheel
from manatable.games.sparks.model.entities import Check
from manatable.games.sparks.model.wheel import Difficulty
from manatable.games.sparks.turns import checks


class MotivationView(Data, frozen=True):
    colors: str
    cost: int
    modifier: int
    sum: str
    why: str
    house: bool
    pays: dict[str, int]
    """What each card that could be discarded is worth."""
    aligned: tuple[str, ...]
    cheapest: tuple[str, ...] | None


class CheckView(Data, frozen=True):
    id: str
    player: str
    title: str
    difficulty: Difficulty
    motivation: str
    state: Literal["open", "proposed", "ruled"]
    payment: tuple[str, ...]
    on_paper: int
    allowed: tuple[str, ...]
    wheel: dict[str, MotivationView]
    """Everyone sees the costs. Only the seats that can pay see the cards."""


def check_view(table: Table, check: Check) -> CheckView:
    own = table.controls(table.player(check.player))
    cards = checks.payable(table, check.player) if own else {}
    return CheckView(
        check.id,
        check.player,
        check.title,
        check.difficulty,
        check.motivation,
        "proposed" if check.payment is not None else "ruled" if check.ruled else "open",
        (check.payment or ()) if own else (),
        check.on_paper,
        checks.open_motivations(check),
        {name: _motivation(table, check, name, cards) for name in wheel.MOTIVATIONS},
    )


def _motivation(table: Table, check: Check, name: str, cards: dict[str, Card]) -> MotivationView:
    cost = checks.cost_of(table, check, name)
    return MotivationView(
        wheel.MOTIVATIONS[name],
        *cost,
        {id: wheel.payment(card, name) for id, card in cards.items()},
        tuple(id for id, card in cards.items() if wheel.is_aligned(card, name)),
        wheel.cheapest_payment(cards, name, cost.cost),
    )
