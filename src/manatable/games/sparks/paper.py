"""Real cards at a real table: creatures typed as a line, and cards named only when they are played."""

import re
from typing import Literal

from msgspec.structs import replace

from manatable.cards.mana import parse_cost
from manatable.cards.model import Card, Face
from manatable.engine import zones
from manatable.engine.commands import Command
from manatable.engine.effects.permanents import token_card
from manatable.engine.entities import CampaignCard
from manatable.engine.errors import Refused
from manatable.engine.stat_line import read_stat_line
from manatable.engine.table import Table
from manatable.errors import ManatableError
from manatable.games.sparks.entities import Label
from manatable.games.sparks.manual import Rule

_COST = re.compile(r"(\{[^{}\s]{1,5}\})+|X?\d{0,2}[WUBRG]{0,9}", re.IGNORECASE)


def read_cost(typed: str) -> str:
    """ "{2}{R}" for "2r" or "{2}{R}"."""
    cost = typed.upper().replace(" ", "")
    if not _COST.fullmatch(cost):
        raise Refused(f"“{typed}” is not a mana cost. Write it like 2R or 1WU.", Rule.PAPER)
    return cost if cost.startswith("{") else "".join(f"{{{symbol}}}" for symbol in re.findall(r"\d+|\D", cost))


def read_creature(line: str) -> Card:
    """A creature from a line such as "Ogre 3/3 trample 2R". The cost comes last, and may be left out."""
    rest, _, last = line.strip().rpartition(" ")
    cost = read_cost(last) if "/" in rest and _COST.fullmatch(last) else ""
    try:
        typed = read_stat_line(rest if cost else line)
    except ManatableError as error:
        raise Refused(str(error), Rule.PAPER) from None
    if typed is None:
        raise Refused(f"“{line}” has no power and toughness. Write it like: Ogre 3/3 trample 2R", Rule.PAPER)
    face = typed[0].front
    return replace(token_card(replace(face, cost=cost, colors=parse_cost(cost).colors or face.colors)), token=False)


class NameCard(Command, frozen=True, tag="sparks.name-card"):
    """Tell the table of a real card in a hand, so that it can be cast: by its key, or by its name, cost and type."""

    player: str
    card: str = ""
    name: Label = ""
    cost: Label = ""
    kind: Literal["Instant", "Sorcery", "Enchantment", "Artifact", "Creature"] = "Sorcery"
    """A creature's `name` is a line such as "Wolf 2/2"."""

    def cards(self) -> tuple[str, ...]:
        return (self.card,) if self.card else ()

    def run(self, table: Table) -> None:
        player = table.own_player(self.player)
        table.require(player.paper, f"{player.name} does not play with real cards.", Rule.PAPER)
        card = table.get(CampaignCard, self.card).card if self.card else self._typed()
        table.say(player, " shows the table ", zones.create(table, card, player.id, "hand"), ".", rule=Rule.PAPER)

    def _typed(self) -> Card:
        cost = read_cost(self.cost)
        if self.kind == "Creature":
            return read_creature(f"{self.name} {cost}")
        text = "Carry out the real card, on any target that it names."
        face = Face(self.name.strip() or "A spell", cost, types=(self.kind,), text=text, colors=parse_cost(cost).colors)
        return replace(token_card(face), token=False)
