"""What objects are worth to a bot. Every worth is from its own side's point of view, and 1 is about a point of life."""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from manatable.engine.model.stats import Stats
from manatable.oracle import tree
from manatable.sim.bots.sight import SeenPermanent, Sight

VICTORY = 100.0

_STRONG_KEYWORDS = frozenset({"deathtouch", "double strike", "first strike", "flying", "indestructible", "lifelink"})
_WARDS = frozenset({"hexproof", "shroud", "indestructible", "protection"})


def keyword_worth(keywords: frozenset[str]) -> float:
    if not keywords:
        return 0
    return 0.3 * len(keywords) + 0.7 * len(keywords & _STRONG_KEYWORDS) - 1.3 * ("defender" in keywords)


class Judge:
    """Scores moves. Each game's subclass values creatures, damage and life, and the other scores build on those."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self._standings: dict[str, float] = {}

    # What each game decides

    def creature(self, piece: SeenPermanent) -> float:
        """The worth of a creature to its own side, while it is still in the fight."""
        raise NotImplementedError

    def hurt(self, piece: SeenPermanent, amount: int, *, deathtouch: bool = False) -> float:
        """The worth of dealing so much damage to a creature."""
        raise NotImplementedError

    def life(self, id: str, change: int) -> float:
        """The worth of a player, or a creature that stands in for one, gaining or losing life."""
        raise NotImplementedError

    def cards(self, id: str, change: int) -> float:
        """The worth of a player, or a creature that stands in for one, drawing or discarding."""
        raise NotImplementedError

    def find_blow(self) -> tuple[SeenPermanent, SeenPermanent | None] | None:
        """The attack that waits on the stack: the attacker, and the creature that will take it."""
        raise NotImplementedError

    def exchange(self, attacker: SeenPermanent, defender: SeenPermanent | None) -> float:
        """The worth of `attacker` hitting `defender`, or of its going unblocked if `defender` is None."""
        raise NotImplementedError

    def aftermath(self, before: SeenPermanent, after: SeenPermanent) -> float:
        """The worth of what a change of toughness does at once, such as killing or reviving."""
        raise NotImplementedError

    def can_remove(self, piece: SeenPermanent) -> bool:
        return not piece.is_body

    def mana(self, amount: int) -> float:
        return 0.3 * amount

    # What follows from those

    @cached_property
    def blow(self) -> tuple[SeenPermanent, SeenPermanent | None] | None:
        return self.find_blow()

    def standing(self, id: str) -> float:
        """Return `having` for a permanent, and 1 or -1 for anything else that is friendly or hostile.

        It is cached by id, so it ignores the changes that a bot only tries out on a `Piece`.
        """
        if id not in self._standings:
            piece = self.sight.pieces.get(id)
            self._standings[id] = self.having(piece) if piece else self.sign(id)
        return self._standings[id]

    def sign(self, id: str) -> int:
        side = self.sight.side_of(id)
        return 0 if side is None else 1 if side == self.sight.side else -1

    def having(self, piece: SeenPermanent) -> float:
        """The worth of having this permanent on the battlefield. It is negative if the other side controls it."""
        if piece.stats.is_creature:
            worth = self.creature(piece) * (0.2 if piece.out else 1)
        else:
            worth = 1 + 0.6 * piece.stats.mana_value
        return worth if piece.side == self.sight.side else -worth

    def newcomer(self, stats: Stats) -> float:
        """The worth of a creature that joins the player's side."""
        sight, toughness = self.sight, max(1, stats.toughness)
        numbers = (stats.power, toughness, stats.keywords, False, toughness)
        return self.creature(SeenPermanent("", sight.me, sight.side, stats, *numbers, False, False, ""))

    def damage(self, id: str, amount: int) -> float:
        piece = self.sight.pieces.get(id)
        if piece is None:
            return self.life(id, -amount) if self.sight.is_player(id) else 0
        return self.hurt(piece, amount) if piece.stats.is_creature else -0.5 * amount * self.sign(id)

    def removal(self, piece: SeenPermanent) -> float:
        return -self.standing(piece.id) if self.can_remove(piece) else 0

    def tapping(self, piece: SeenPermanent) -> float:
        idle = piece.tapped or piece.out or not piece.stats.is_creature
        return 0 if idle else -0.3 * self.standing(piece.id)

    def change(
        self, piece: SeenPermanent, power: int, toughness: int, gained: Iterable[str], *, lasting: bool
    ) -> float:
        """The worth of a boost or a penalty. One that ends with the turn counts only for what it does right now."""
        if not piece.stats.is_creature:
            return 0
        after = self._changed(piece, power, toughness, piece.keywords.union(gained))
        if at_once := self.aftermath(piece, after):
            return at_once
        worth = self.having(after) - self.standing(piece.id) if lasting else 0
        if blow := self.blow:
            attacker, defender = blow
            if piece.id == attacker.id:
                worth += self.exchange(after, defender) - self.exchange(attacker, defender)
            elif defender and piece.id == defender.id:
                worth += self.exchange(attacker, after) - self.exchange(attacker, defender)
        elif incoming := self._incoming.get(piece.id):
            worth += self.hurt(after, incoming) - self.hurt(piece, incoming)
        if piece.id in self._incoming and not _WARDS.isdisjoint(after.keywords - piece.keywords):
            worth = max(worth, 0.7 * self.having(piece))
        return worth

    def _changed(self, piece: SeenPermanent, power: int, toughness: int, keywords: frozenset[str]) -> SeenPermanent:
        return replace(piece, power=piece.power + power, toughness=piece.toughness + toughness, keywords=keywords)

    def shielding(self, id: str | None) -> float:
        """The worth of preventing the damage about to be dealt to `id`, or to anything if `id` is None."""
        if blow := self.blow:
            attacker, defender = blow
            victims = (attacker.id, defender.id) if defender else (self.sight.me,)
            exposed = id is None or (id in victims and self.sign(id) > 0)
            return max(0, -self.exchange(attacker, defender)) if exposed else 0
        return -sum(self.damage(it, amount) for it, amount in self._incoming.items() if id in (None, it))

    def countering(self, id: str) -> float:
        card = self.sight.card(id)
        return -self.sign(id) * (2 + (card.mana_value if card else 2))

    @cached_property
    def _incoming(self) -> dict[str, int]:
        """The targets of the opposing spell on top of the stack, each with the damage that it would take."""
        top = self.sight.announced
        if top is None or top.play is None or top.side == self.sight.side:
            return {}
        effects = (effect for mode in top.play.modes for effect in mode.effects)
        hits = (self.sight.amount(top.play, it.amount) for it in effects if isinstance(it, tree.Damage))
        return dict.fromkeys(top.targets, max(hits, default=0))
