"""A SPARKS enemy. Whatever its temperament, it strikes when it has a foe in reach and nothing better to cast."""

from functools import cached_property

from manatable.engine.model.enemy_line import Temperament
from manatable.sim.bots.sight import SeenPermanent
from manatable.sim.sparks.bot import DECISIVE, SparksBot

_PATIENCE = 8
"""After so many rounds an enemy blocks no more, or two who cannot down each other would block for ever."""


class Monster(SparksBot):
    @cached_property
    def temperament(self) -> Temperament:
        return self.sight.temperament(self.sight.body)

    def is_alert(self) -> bool:
        """It answers spells, and blows that it deals or takes. A cunning enemy also meddles in its fellows' duels."""
        top = self.sight.announced if self.sight.may_hold_a_response() else None
        if top is None or top.kind != "attack":
            return top is not None and top.side != self.sight.side
        if self.sight.body in (top.source, *top.targets):
            return True
        attack = self.sight.attack
        return attack is not None and bool(attack.blockers) and self.temperament == "cunning"

    def prey(self, attacker: SeenPermanent) -> list[SeenPermanent]:
        foes, sight = super().prey(attacker), self.sight
        if self.temperament == "guarding" and not all(foe.out for foe in foes):
            return [foe for foe in foes if sight.is_ranged(attacker) or sight.group(foe) == sight.group(attacker)]
        if self.temperament == "cunning" and len(groups := {sight.group(foe) for foe in foes}) > 1:
            worths = {it: self._worst_case(attacker, [foe for foe in foes if sight.group(foe) == it]) for it in groups}
            return sorted(foes, key=lambda foe: -worths[sight.group(foe)])
        return foes

    def _worst_case(self, attacker: SeenPermanent, group: list[SeenPermanent]) -> float:
        blockers = (it for it in group if self.sight.can_block(it, attacker))
        return min(self.judge.clash(attacker, blocker) for blocker in (None, *blockers))

    def would_block(self, attacker: SeenPermanent, blocker: SeenPermanent, gain: float) -> bool:
        """A reckless enemy has no thought for defence, and steps in only to bring its attacker down."""
        if self.sight.round() > _PATIENCE:
            return False
        if self.temperament == "reckless":
            return gain > DECISIVE or (gain > 0 and self.judge.hurt(attacker, blocker.power) > 0)
        return gain > 0
