"""Real cards at a real table: creatures typed as a line, and cards named only when they are played."""

import re
from typing import Literal

from msgspec.structs import replace

from manatable.cards.mana import parse_cost
from manatable.cards.model import Card, Face
from manatable.engine.actions import zones
from manatable.engine.commands.stat_line import read_stat_line
from manatable.engine.effects.permanents import token_card
from manatable.engine.model.entities import CampaignCard, Player
from manatable.engine.model.errors import Refused
from manatable.engine.table.command import Command
from manatable.engine.table.table import Table
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Enemy, Label

NAMELESS_ENEMY = "Foe"

_COST = re.compile(r"(\{[^{}\s]{1,5}\})+|X?\d{0,2}[WUBRG]{0,9}", re.IGNORECASE)


def read_cost(typed: str) -> str:
    """Normalise a typed mana cost: "2r" gives "{2}{R}"."""
    cost = typed.upper().replace(" ", "")
    if not _COST.fullmatch(cost):
        raise Refused(f"“{typed}” is not a mana cost. Write it like 2R or 1WU.", Anchor.PAPER)
    return cost if cost.startswith("{") else "".join(f"{{{symbol}}}" for symbol in re.findall(r"\d+|\D", cost))


def read_creature(line: str, name: str = "") -> Card:
    """Make a creature from a line such as "Ogre 3/3 trample 2R". The cost is optional; `name` is the default name."""
    rest, _, last = line.strip().rpartition(" ")
    cost = read_cost(last) if "/" in rest and _COST.fullmatch(last) else ""
    typed = read_stat_line(rest if cost else line)
    if typed is None:
        raise Refused(f"“{line}” has no power and toughness. Write it like: Ogre 3/3 trample 2R", Anchor.PAPER)
    face = typed[0].front
    if name and not face.subtypes:
        face = replace(face, name=name)
    return replace(token_card(replace(face, cost=cost, colors=parse_cost(cost).colors or face.colors)), token=False)


def creature(table: Table, key: str, line: str, name: str = "") -> Card:
    """Return the creature card with this key or, if `key` is empty, the one that `line` describes."""
    card = table.get(CampaignCard, key).card if key else read_creature(line, name)
    if "Creature" not in card.front.types:
        raise Refused(f"{card.name} is not a creature.", Anchor.PAPER)
    return card


def enemy(table: Table, line: Enemy) -> Card:
    return creature(table, line.card, line.line, NAMELESS_ENEMY)


def need_real_cards(table: Table, player: Player) -> None:
    table.require(player.paper, f"{player.name} does not play with real cards.", Anchor.PAPER)


class NameCard(Command, frozen=True, tag="sparks.name-card"):
    """Tell the table of a real card in a hand, so that it can be cast: by its key, or by its name, cost and type.

    The GM can do so for any enemy.
    """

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
        if player.side == "party":
            need_real_cards(table, player)
        card = table.get(CampaignCard, self.card).card if self.card else self._typed()
        table.say(player, " holds ", zones.create(table, card, player.id, "hand"), ".", only=[player.id])

    def _typed(self) -> Card:
        cost = read_cost(self.cost)
        if self.kind == "Creature":
            return read_creature(f"{self.name} {cost}")
        text = "Carry out the real card, on any target that it names."
        face = Face(self.name.strip() or "A spell", cost, types=(self.kind,), text=text, colors=parse_cost(cost).colors)
        return replace(token_card(face), token=False)
