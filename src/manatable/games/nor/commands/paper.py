"""Playing cards that the table does not hold: a paper player's, or an effect made up on the spot."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from manatable.cards.mana import parse_cost
from manatable.cards.model import Card, Face
from manatable.engine.actions import zones
from manatable.engine.casting import announcing, casting
from manatable.engine.effects.base import DONE
from manatable.engine.effects.permanents import token_card
from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import Refused
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.command import Command, Count
from manatable.engine.table.table import Table
from manatable.games.nor.commands import opposition
from manatable.games.nor.model.entities import character
from manatable.games.nor.table import mana_burn
from manatable.oracle import tree
from manatable.oracle.tree.verbs import Discover, Find, RevealUntil

Verb = Literal[
    "damage", "life", "drain", "draw", "discard", "mill", "search", "exile", "hand", "grow", "shrink", "destroy"
]
Spent = Annotated[int, Meta(ge=0, le=99)]

RULE = "paper-mode"
_IMPROVISED = "improvised:"
_TARGET = tree.Target(0)
_CREATURE = tree.TargetSpec(tree.Filter(types=("Creature",)))
_PLAYER = tree.TargetSpec(players="all")
_ANY = tree.TargetSpec(tree.Filter(any_of=(tree.Filter(("Creature",)), tree.Filter(("Planeswalker",)))), "all")


def _improvised(verb: Verb, n: int) -> tuple[str, tree.Effect, tree.TargetSpec]:
    anything = tree.Filter(zone="library")
    ways: dict[Verb, tuple[str, tree.Effect, tree.TargetSpec]] = {
        "damage": (f"{n} damage", tree.Damage(_TARGET, n), _ANY),
        "life": (f"Gain {n} life", tree.GainLife(n, _TARGET), _PLAYER),
        "drain": (f"Lose {n} life", tree.LoseLife(n, _TARGET), _PLAYER),
        "draw": (f"Draw {n}", tree.Draw(n, _TARGET), _ANY),
        "discard": (f"Discard {n}", tree.Discard(n, _TARGET), _PLAYER),
        "mill": (f"Mill {n}", tree.Mill(n, _TARGET), _PLAYER),
        "search": (f"Search out {n}", tree.Search(anything, "graveyard", n, library=_TARGET), _CREATURE),
        "exile": (f"Search and exile {n}", tree.Search(anything, "exile", n, library=_TARGET), _CREATURE),
        "hand": ("Discard the hand", tree.Discard(None, _TARGET), _PLAYER),
        "grow": (f"+{n}/+{n}", tree.Modify(_TARGET, (tree.Boost(n, n),)), _CREATURE),
        "shrink": (f"−{n}/−{n}", tree.Modify(_TARGET, (tree.Boost(-n, -n),)), _CREATURE),
        "destroy": ("Destroy", tree.Destroy(_TARGET), tree.TargetSpec(tree.Filter())),
    }
    return ways[verb]


class Improvise(Command, frozen=True, tag="nor.improvise"):
    """Cast a spell that is only a verb and an amount. It is aimed, paid for and rolled for like any other."""

    player: str
    verb: Verb
    amount: Count = 1
    mana: Spent = 0
    sorcery: bool = False

    def run(self, table: Table) -> None:
        player = table.own_player(self.player)
        name, effect, spec = _improvised(self.verb, self.amount)
        card = token_card(Face(name, f"{{{self.mana}}}", types=("Sorcery" if self.sorcery else "Instant",)))
        obj = zones.create(table, replace(card, key=_IMPROVISED + card.key), player.id, "hand")
        play = replace(casting.draft(table, player.id, obj), modes=(tree.Mode((effect,), (spec,)),))
        table.obey(casting.why_not_cast(table, play))
        announcing.announce(table, casting.choose(table, play))


def forget_improvised(table: Table, player: Player) -> None:
    """Delete improvised spells from the player's graveyard, since they are not cards."""
    for obj in table.objects(player.id, "graveyard"):
        if obj.card.startswith(_IMPROVISED):
            zones.delete(table, obj)


class PlayPaper(Command, frozen=True, tag="nor.play-paper"):
    """A paper player casts a real card, found by name or typed as a line such as "3/3 flying"."""

    player: str
    card: str = ""
    line: Annotated[str, Meta(max_length=200)] = ""
    mana: Spent = 0
    """What a typed creature costs."""

    def cards(self) -> tuple[str, ...]:
        return (self.card,) if self.card else ()

    def run(self, table: Table) -> None:
        player = table.own_player(self.player)
        if not player.paper:
            raise Refused(f"The table holds {player.name}'s cards, so play one from the hand.", RULE)
        card: Card = opposition.chosen_card(table, self.card, self.line)[0]
        if not self.card:
            card = token_card(replace(card.front, cost=f"{{{self.mana}}}"))
        casting.Cast(player.id, zones.create(table, card, player.id, "hand").id).run(table)


class SpendMana(Command, frozen=True, tag="nor.spend-mana"):
    """Count mana that a paper player spent on something the table did not see."""

    player: str
    amount: Count

    def run(self, table: Table) -> None:
        player = table.own_player(character(table, self.player).player)
        table.say(player, f" spends {self.amount} mana.", rule=RULE)
        _count(table, player, self.amount)


def _count(table: Table, player: Player, amount: int) -> None:
    table.update(player, pool=player.pool[amount:])
    mana_burn.spend(table, player.id, amount)


def _mana_needed(play: Play, x: int) -> int:
    costs = [parse_cost(cost.cost) for cost in play.costs if isinstance(cost, tree.PayMana)]
    return sum(cost.value + cost.xs * x for cost in costs)


def suggested_x(table: Table, play: Play) -> int:
    """Return a paper player's default X: what their pool can pay, and at least 1, as their lands are unknown."""
    fixed = _mana_needed(play, 0)
    each = _mana_needed(play, 1) - fixed
    return max(1, (len(table.player(play.player).pool) - fixed) // each) if each else 1


def count_mana(table: Table, play: Play) -> None:
    _count(table, table.player(play.player), _mana_needed(play, play.x))


def with_real_cards(table: Table, play: Play, effect: tree.Effect) -> EffectResult | None:
    """Tell a paper player to carry out an effect on their library with their real deck. Return None for the rest."""
    what = getattr(effect, "what", None)
    if isinstance(what, tree.Top):
        whose = what.player
    elif isinstance(effect, tree.Search | tree.Shuffle | Find | RevealUntil):
        whose = effect.player
    elif isinstance(effect, tree.Scry | tree.Dig | tree.Cascade | Discover):
        whose = tree.YOU
    else:
        return None
    players = [table.player(id) for id in selectors.players(table, play, whose)]
    if not players or not all(player.paper for player in players):
        return None
    source = table.find(GameObject, play.source) or play.label
    table.say(players[0], " carries out ", source, " with their real deck.", rule=RULE, kind="reminder")
    return DONE
