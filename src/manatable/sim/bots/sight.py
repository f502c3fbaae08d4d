"""A bot's seat: what one player may see and do. A bot's decisions read nothing else.

A whole `View` costs more than most moves do, so this one is built a piece at a time, as the bot asks. Like a `View`, it
is built up from what the player may know. It is narrower than the GM's: an enemy does not see the party's hands.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from msgspec import Struct

from manatable.engine.actions import payment, stack, targets
from manatable.engine.casting import activating, casting, costs, permissions
from manatable.engine.commands.temperaments import temperament_of
from manatable.engine.effects import support
from manatable.engine.effects.resolving import Resolving
from manatable.engine.model import marks
from manatable.engine.model.board_cache import STATS, reads_only
from manatable.engine.model.enemy_line import Temperament
from manatable.engine.model.entities import CampaignCard, GameObject, Player, Side, Zone
from manatable.engine.model.events import PastEvents
from manatable.engine.model.modifiers import Permission, Shield, TurnHistory
from manatable.engine.model.play import Play
from manatable.engine.model.stats import Stats
from manatable.engine.table import secrecy, selectors
from manatable.engine.table.command import Offer
from manatable.engine.table.hooks.ruleset import Ruleset
from manatable.engine.table.stats import printed_stats
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.tree.verbs import PhaseOut, RemoveFromCombat
from manatable.oracle.tree.walk import walk

_TRICKS = (
    tree.Modify,
    tree.Prevent,
    tree.Replace,
    tree.Regenerate,
    tree.CounterSpell,
    tree.PutCounters,
    PhaseOut,
    RemoveFromCombat,
)
MOST_SPELLS_A_TURN = 40
"""And as many abilities. One that costs nothing, or nothing that can run out, would otherwise be used for ever."""

_GUESS = 2
"""Stands for an amount that depends on something the player cannot see, or that has not happened yet."""


class SeenPermanent(Struct, frozen=True):
    """A permanent, with the numbers that a bot tries out changes on."""

    id: str
    controller: str
    side: Side
    stats: Stats
    power: int
    toughness: int
    keywords: frozenset[str]
    is_body: bool
    health: int
    """How much more it can lose before it is out of the fight."""
    out: bool
    """Downed or unconscious."""
    tapped: bool
    attached_to: str

    @property
    def strikes_first(self) -> bool:
        return "first strike" in self.keywords or "double strike" in self.keywords


class Announced(Struct, frozen=True):
    """The top of the stack."""

    kind: str
    side: Side
    source: str
    targets: tuple[str, ...]
    play: Play | None


def is_playable(kept: CampaignCard, rules: Ruleset) -> bool:
    """Whether bots play this card: an automatic one, or an assisted creature, land or Equipment.

    Those are of use even without the text that is played by hand.
    """
    status = support.explain(kept.card, rules, kept.manual).status
    if status != "assisted":
        return status == "automatic"
    face = kept.card.front
    return "Creature" in face.types or "Land" in face.types or "Equipment" in face.subtypes


def _is_known_to(table: Table, side: Side, obj: GameObject) -> bool:
    return (side == "enemy" and table.player(obj.controller).side == side) or not secrecy.concealed(table, obj)


def seen_permanents(
    table: Table, side: Side, condition: Callable[[Table, GameObject, Stats], tuple[int, bool]]
) -> dict[str, SeenPermanent]:
    pieces = {}
    for player in table.all(Player):
        for obj in table.objects(player.id, "battlefield"):
            stats = table.stats(obj.id)
            is_creature = "Creature" in stats.types
            if ("Land" in stats.types and not is_creature) or not _is_known_to(table, side, obj):
                continue
            if obj.face_down:
                stats = stats.with_abilities(tuple(it for it in stats.abilities if isinstance(it, tree.Keyword)))
            health, out = condition(table, obj, stats) if is_creature else (0, False)
            numbers = (stats.power, stats.toughness, stats.keywords, player.body == obj.id, health, out)
            pieces[obj.id] = SeenPermanent(obj.id, player.id, player.side, stats, *numbers, obj.tapped, obj.attached_to)
    return pieces


@lru_cache(maxsize=4096)
def is_trick(ability: tree.Ability) -> bool:
    """Whether a spell or ability could answer a blow or another spell."""
    return isinstance(ability, tree.Spell | tree.Activated) and any(
        isinstance(it, _TRICKS) for it in walk(ability.modes)
    )


@reads_only(STATS, Zone)
def _may_hold_a_response(table: Table, player: str) -> bool:
    zones = (table.zone(player, "hand"), table.zone(player, "graveyard"), table.zone(player, "battlefield"))
    return table.derive(_is_a_response_among, *zones)


@reads_only(STATS)
def _is_a_response_among(table: Table, hand: tuple[str, ...], spent: tuple[str, ...], own: tuple[str, ...]) -> bool:
    held = (printed_stats(table, table.obj(id)) for id in hand)
    if any("Instant" in card.types and any(map(is_trick, card.abilities)) for card in held):
        return True
    later = (printed_stats(table, table.obj(id)) for id in spent)
    if any(isinstance(it, tree.AlternativeCost) for card in later for it in card.abilities):
        return True
    return any(is_trick(it) for id in own for it in table.stats(id).abilities)


def _announced(table: Table, side: Side) -> Announced | None:
    def is_known(id: str) -> bool:
        obj, player = table.find(GameObject, id), table.find(Player, id)
        if obj:
            return obj.zone not in ("hand", "library") and _is_known_to(table, side, obj)
        return player is not None and (side == "enemy" or not player.hidden)

    item = stack.top(table.state)
    if item is None or not is_known(item.player):
        return None
    source = item.source if is_known(item.source) else ""
    readable = source and not table.obj(source).face_down
    play = next((step.play for step in item.steps if isinstance(step, Resolving)), None) if readable else None
    return Announced(item.kind, table.player(item.player).side, source, tuple(filter(is_known, item.targets)), play)


class Sight:
    """What one player knows and may do. It caches, so make a new one for each decision."""

    def __init__(self, table: Table, player: Player) -> None:
        self._table = table
        self._player = player
        self.me = player.id
        self.side = player.side
        self.body = player.body

    # Objects and players

    def knows(self, id: str) -> bool:
        """Whether the player may know of this object or player. Doors and walls count as unknown."""
        table = self._table
        if obj := table.find(GameObject, id):
            if obj.zone in ("hand", "library"):
                own = obj.zone == "hand" and obj.controller == self.me
                return own or obj.revealed or self.me in obj.shown_to
            return _is_known_to(table, self.side, obj)
        return self.is_player(id)

    @cached_property
    def pieces(self) -> dict[str, SeenPermanent]:
        """The permanents that the player's side knows of, by id, except lands that are not creatures."""
        return self._table.derive(seen_permanents, self.side, self.condition)

    def permanents(self) -> Iterator[tuple[str, Stats]]:
        """Yield the id and stats of each permanent that the player controls."""
        return ((id, self._table.stats(id)) for id in self._table.zone(self.me, "battlefield"))

    @staticmethod
    def condition(table: Table, obj: GameObject, stats: Stats) -> tuple[int, bool]:
        """Return a creature's `Piece.health` and `Piece.out`, by this game's rules."""
        raise NotImplementedError

    def side_of(self, id: str) -> Side | None:
        """Return the side of a player or an object, or None if this player does not know of it."""
        if found := self.pieces.get(id) or self._known_player(id):
            return found.side
        return self._table.player(self._table.obj(id).controller).side if self.knows(id) else None

    def is_player(self, id: str) -> bool:
        return self._known_player(id) is not None

    def _known_player(self, id: str) -> Player | None:
        player = self._table.find(Player, id)
        return player if player and (self.side == "enemy" or not player.hidden) else None

    def allies(self) -> list[str]:
        return [it.id for it in self._table.players() if it.side == self.side and it.id != self.me]

    def life(self, player: str) -> int:
        return self._table.rules.life(self._table, player)

    @cached_property
    def mana(self) -> int:
        return payment.available(self._table, self.me)

    def most_x(self, beside: int) -> int:
        """Return the most mana that can go into X, when the rest of the cost is `beside` mana."""
        return max(0, self.mana - beside)

    def hand(self) -> tuple[str, ...]:
        return self._table.zone(self.me, "hand")

    def graveyard(self, player: str) -> tuple[str, ...]:
        return self._table.zone(player, "graveyard")

    def hand_size(self, player: str) -> int:
        return len(self._table.zone(player, "hand"))

    def card(self, id: str, *, asked_about: bool = False) -> Stats | None:
        """Return a card's stats, or None if the player cannot read it.

        Pass `asked_about` for an option of a question, which shows it even if it is in a hand or library.
        """
        obj = self._table.find(GameObject, id)
        if obj is None or (obj.face_down and obj.controller != self.me):
            return None
        shown = asked_about and obj.zone in ("hand", "library")
        return self._table.stats(obj) if shown or self.knows(id) else None

    def cards_to_cast(self) -> Iterator[tuple[str, Stats]]:
        """Yield the id and printed stats of each card that the player may have a way to play, wherever it lies."""
        table = self._table
        history = table.find(TurnHistory, f"deeds:{self.me}")
        if history and history.counts.get("spells cast", 0) >= MOST_SPELLS_A_TURN:
            return
        permitted = [it.target for it in table.all(Permission) if it.player == self.me]
        permitted += permissions.cards_in_reach(table, self.me)
        own = (id for zone in ("hand", "command", "graveyard", "exile") for id in table.zone(self.me, zone))
        for obj in table.state.find_each(GameObject, dict.fromkeys((*own, *permitted))):
            stats = printed_stats(table, obj)
            at_hand = obj.controller == self.me and obj.zone in ("hand", "command")
            if at_hand or ((obj.id in permitted or self._has_other_ways(obj, stats)) and self._may_look_at(obj)):
                yield obj.id, stats

    def _may_look_at(self, obj: GameObject) -> bool:
        """Whether a card lies where it could be played from, and the player may read it."""
        turned_up = not obj.face_down or self.me in obj.shown_to or (marks.FORETOLD.on(obj) and obj.owner == self.me)
        return obj.zone not in ("battlefield", "stack", "aside") and turned_up and self.knows(obj.id)

    def costs_as_printed(self, id: str, card: Stats) -> bool:
        """Whether the card's mana value is what it costs, as far as the card itself and its place tell."""
        obj = self._table.obj(id)
        if obj.zone != "hand" or "/" in card.cost or self._has_other_ways(obj, card):
            return False
        cheaper = any(isinstance(it, tree.CostChange) for it in card.abilities)
        return not cheaper and card.keywords.isdisjoint(("convoke", "delve", "improvise"))

    def _has_other_ways(self, obj: GameObject, card: Stats) -> bool:
        return len(self._table.card(obj).faces) > 1 or any(
            isinstance(it, tree.AlternativeCost) for it in card.abilities
        )

    def abilities(self) -> Iterator[tuple[str, int, tree.Activated]]:
        """Yield each ability, other than for mana, that the player's cards have where they lie, with its index."""
        table = self._table
        if self._has_activated_enough():
            return
        for zone in ("battlefield", "hand", "graveyard"):
            for obj in table.objects(self.me, zone):
                stats = table.stats(obj) if zone == "battlefield" else printed_stats(table, obj)
                for index, it in enumerate(stats.abilities):
                    if (
                        isinstance(it, tree.Activated)
                        and it.zone == zone
                        and not it.is_mana
                        and it.users != "opponents"
                    ):
                        yield obj.id, index, it

    def _has_activated_enough(self) -> bool:
        lots = self._table.all(PastEvents)
        events = (it for lot in lots for it in lot.events) if len(lots) >= MOST_SPELLS_A_TURN else ()
        return sum(it.player == self.me and "activates" in it.kinds for it in events) >= MOST_SPELLS_A_TURN

    def will_regenerate(self, id: str) -> bool:
        return marks.REGENERATION_SHIELDS.on(self._table.obj(id))

    def may_hold_a_response(self) -> bool:
        """A quick look, which spares the full one: whether the player has any trick within reach."""
        return self._table.derive(_may_hold_a_response, self.me)

    def controller_of(self, id: str) -> str:
        return self._table.obj(id).controller

    def temperament(self, id: str) -> Temperament:
        return temperament_of(self._table, self._table.obj(id))

    def can_play(self, id: str) -> bool:
        return is_playable(self._table.get(CampaignCard, self._table.obj(id).card), self._table.rules)

    @cached_property
    def shielded(self) -> set[str]:
        """The permanents to which a spell or ability has been seen to prevent damage."""
        return {it.target for it in self._table.all(Shield) if it.target in self.pieces and not it.prevent.combat}

    # The stack

    @cached_property
    def announced(self) -> Announced | None:
        return self._table.derive(_announced, self.side)

    # What the engine offers

    def offers(self) -> list[Offer]:
        """All that the player may do now."""
        raise NotImplementedError

    def may_use(self, id: str) -> bool:
        """Whether the bot may use this object of its player's. A NoR GM can hand over only some of the enemies."""
        return True

    def casts(self, card: str) -> Iterator[tuple[casting.Cast, Play]]:
        """The ways to cast or play one card now, each with the spell that it would make."""
        return casting.possible_casts(self._table, self.me, self._table.obj(card))

    def activation(self, id: str, index: int, ability: tree.Activated) -> Play | None:
        """Return the `Play` for activating an ability of the player's permanent, or None if that is not legal now."""
        play = activating.draft(self._table, self._table.obj(id), index, ability)
        return None if activating.why_not_activate(self._table, play, ability) else play

    def can_pay(self, play: Play) -> bool:
        return costs.why_not(self._table, play) is None

    def spell(self, play: Play) -> Stats:
        return casting.face_stats(self._table, self._table.obj(play.source), play.face)

    def is_land(self, play: Play) -> bool:
        return casting.is_land(self._table, play)

    def targets(self, play: Play, spec: tree.TargetSpec) -> list[str]:
        """Return the ids of the legal targets that the player knows of."""
        return [it.id for it in targets.options(self._table, play, spec) if not it.why_not and self.knows(it.id)]

    # Reading card text against what is known

    def matching(self, play: Play, filter: tree.Filter) -> list[str]:
        found = selectors.every(self._table, play, filter)
        if filter.zone == "battlefield":
            found = self._table.rules.within_reach(self._table, play, found)
        return [id for id in found if self.knows(id)]

    def players(self, play: Play, who: tree.Players) -> list[str]:
        return [id for id in selectors.refs(self._table, play, who) if self.knows(id)]

    def amount(self, play: Play, amount: tree.Amount) -> int:
        match amount:
            case int():
                return amount
            case tree.X():
                return play.x
            case tree.Count(of=tree.Each(filter)):
                counted = self._table.rules.count(self._table, play, amount.of)
                return len(self.matching(play, filter)) if counted is None else counted
            case tree.StatOf(of=tree.This(), stat="power") if play.source in self.pieces:
                return self.pieces[play.source].power
            case tree.Sum(terms):
                return sum(self.amount(play, term) for term in terms)
            case tree.Product(left, right):
                return self.amount(play, left) * self.amount(play, right)
        return _GUESS
