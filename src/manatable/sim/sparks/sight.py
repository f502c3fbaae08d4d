"""What a SPARKS character sees of the fight."""

from functools import cached_property

from manatable.engine.casting import activating, casting
from manatable.engine.model.entities import GameObject
from manatable.engine.model.stats import Stats
from manatable.engine.table.command import Offer
from manatable.engine.table.table import Table
from manatable.games.sparks.actions import attacks, defence, rage
from manatable.games.sparks.commands import actions
from manatable.games.sparks.model import options
from manatable.games.sparks.model.bonus import rage_bonus
from manatable.games.sparks.model.entities import Attack, Fight, Sheet, Turn
from manatable.games.sparks.model.world import RARE, grade
from manatable.games.sparks.table import figures, positions
from manatable.sim.bots.sight import SeenPermanent, Sight


class SparksSight(Sight):
    @staticmethod
    def condition(table: Table, obj: GameObject, stats: Stats) -> tuple[int, bool]:
        return stats.toughness - obj.damage, figures.is_downed(table, obj)

    def round(self) -> int:
        return self._table.get(Fight).round

    def has_action(self) -> bool:
        return self._table.get(Turn, self.me).actions > 0

    def group(self, piece: SeenPermanent) -> str:
        return positions.group_of(self._table, piece.controller)

    def move_costs_action(self) -> bool:
        return options.move_costs_action(self._table)

    def in_melee(self) -> bool:
        return positions.in_melee(self._table, self._player)

    def is_ranged(self, piece: SeenPermanent) -> bool:
        return figures.has_ranged_weapon(self._table, self._table.obj(piece.id))

    def can_block(self, blocker: SeenPermanent, attacker: SeenPermanent) -> bool:
        return not defence.why_not_block(self._table, self._table.obj(blocker.id), self._table.obj(attacker.id))

    @cached_property
    def attack(self) -> Attack | None:
        attack = defence.live_attack(self._table)
        return attack if attack and attack.attacker in self.pieces else None

    def attacks_unopposed(self) -> bool:
        attack = self._table.find(Attack)
        return attack is not None and attack.attacker == self.body and not attack.contested

    def waiting_rage(self, piece: SeenPermanent) -> int:
        sheet = self._table.find(Sheet, piece.controller)
        return sheet.rage if sheet and piece.is_body else 0

    def rage_for(self, card: str) -> int:
        return rage_bonus(self._table.card(card).mana_value, self._table.get(Sheet, self.me).level)

    def is_rare(self, card: str) -> bool:
        return grade(self._table.card(card)) == RARE

    def attack_offers(self) -> list[Offer]:
        return [offer for offer in actions.attack_offers(self._table, self._player) if not offer.why_not]

    def other_offers(self) -> list[Offer]:
        """Moving, giving mana and passing."""
        return [offer for offer in actions.other_offers(self._table, self._player) if not offer.why_not]

    def rage_cards(self) -> list[str]:
        """Return the cards that the player may discard for Rage now."""
        commands = (offer.command for offer in rage.offers(self._table, self._player))
        return [command.obj for command in commands if isinstance(command, rage.Rage)]

    def offers(self) -> list[Offer]:
        modules = (casting, activating, actions, rage)
        return [offer for module in modules for offer in module.offers(self._table, self._player) if not offer.why_not]

    def within_reach(self, attacker: SeenPermanent) -> list[SeenPermanent]:
        """Return the permanents that this creature may attack."""
        options = attacks.targets(self._table, self._table.obj(attacker.id))
        return [self.pieces[option.id] for option in options if not option.why_not]
