"""The five uses of an Action Point (N19, N43)."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Literal

from msgspec import Struct

from manatable.engine.actions import verbs
from manatable.engine.commands.manual.cards import CardVerb
from manatable.engine.model.entities import Mana, Player
from manatable.engine.model.errors import Reason
from manatable.engine.table.command import Command, Offer
from manatable.engine.table.questions import Answer, Confirm, Number
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Rolled
from manatable.games.nor.map import api as board
from manatable.games.nor.model.entities import character, find_character, habits_of
from manatable.games.nor.table import timing

Use = Literal["life", "mana", "draw", "travel"]

RULE = "action-points"
LIFE_GAINED = 4
USES: dict[Use, str] = {
    "life": f"Gain {LIFE_GAINED} life",
    "mana": "Add two colourless mana",
    "draw": "Draw a card",
    "travel": "Fly, teleport, planeswalk or hover",
}


class RollReading(Struct, frozen=True):
    """What a roll means if it is not rerolled."""

    verdict: str
    fails: bool = False
    working: tuple[str, ...] = ()


def why_not_spend(table: Table, player: str) -> Reason | None:
    if character(table, player).ap < 1:
        return Reason("No AP left until the next game session.", RULE)
    return timing.why_helpless(table, player)


def _spend(table: Table, player: str, to: str, die: Rolled | None = None) -> None:
    sheet = character(table, player)
    left = table.update(sheet, ap=max(0, sheet.ap - 1)).ap
    table.say(table.player(player), f" spends 1 AP to {to}.", sums=[f"AP {sheet.ap} → {left}"], rule=RULE, die=die)


def roll(
    table: Table,
    player: str,
    why: str,
    read: Callable[[int], RollReading],
    *,
    sides: int = 20,
    assume: int | None = None,
    real: bool = False,
) -> Rolled:
    """Roll a die, offering its player a reroll for 1 AP. Call it only from a step.

    With `real`, the player rolls a real die and is asked for the result.
    """
    key = table.next_key("die")
    if real and not table.typed and f"{key}:0" not in table.rolled:
        asked = Number(1, sides, player=player, title=f"Roll a d{sides} {why}", topic="roll")
        table.typed.append(asked.ask(table, f"{key}:real"))
    for attempt in count():
        die = table.roll(sides, f"{key}:{attempt}", player, why=why, assume=assume)
        reading = read(die.value)
        wanted = reading.fails or habits_of(table, player).every_roll
        if table.previewing or not wanted or not find_character(table, player) or why_not_spend(table, player):
            break
        question = Confirm(
            "Reroll for 1 AP",
            f"Keep the {die.value}",
            player=player,
            title=reading.verdict,
            text=(*reading.working, f"AP left: {character(table, player).ap}"),
            topic="nor.reroll" if sides == 20 else "nor.reroll-other",
            rule=RULE,
            die=die.value,
            default=Answer(yes=reading.fails),
        )
        if not question.ask(table, f"{key}:{attempt}:again"):
            break
        _spend(table, player, f"reroll a {die.value}", die)
    return die


class SpendAP(Command, frozen=True, tag="nor.spend-ap"):
    player: str
    use: Use

    def run(self, table: Table) -> None:
        player = table.own_player(self.player)
        table.obey(why_not_spend(table, player.id))
        _spend(table, player.id, USES[self.use].lower())
        if self.use == "life":
            verbs.gain_life(table, player.id, LIFE_GAINED, player.id)
        elif self.use == "mana":
            verbs.add_mana(table, player.id, (Mana("C"), Mana("C")))
        elif self.use == "draw":
            table.then(CardVerb("draw", player.id, 1, player.id))
        else:
            board.teleport(table, player.body)


def offers(table: Table, player: Player) -> Iterator[Offer]:
    why_not = why_not_spend(table, player.id)
    for use, label in USES.items():
        yield Offer(label, "ap", SpendAP(player.id, use), player.id, note="1 AP", why_not=why_not)
