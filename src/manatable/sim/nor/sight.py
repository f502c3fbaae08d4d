"""What a NoR player, or the GM's side, sees of the fight."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from manatable.cards.mana import ManaCost
from manatable.engine.actions import combat, payment
from manatable.engine.commands.autoplay import bot_settings, moved_by_bot, played_by_bot
from manatable.engine.model import marks
from manatable.engine.model.entities import GameObject, Mana
from manatable.engine.model.stats import Stats
from manatable.engine.table.command import AnyCommand, Offer
from manatable.engine.table.table import Table
from manatable.games.nor.actions import action_points
from manatable.games.nor.commands import opposition
from manatable.games.nor.map import api as board
from manatable.games.nor.map import features, order
from manatable.games.nor.map.board import current
from manatable.games.nor.map.scenery import get_feature
from manatable.games.nor.model.entities import (
    OPPOSITION,
    STARTING_LEVEL,
    SceneState,
    find_character,
    is_roster,
    scene,
    turn_of,
)
from manatable.games.nor.table import aspects, figures, timing
from manatable.games.nor.table.mana_burn import total_burn
from manatable.games.nor.turns import active, attack, shifts, starting_lands
from manatable.games.nor.views import offers
from manatable.sim.bots.sight import SeenPermanent, Sight

_PLENTY = 99


class NorSight(Sight):
    @staticmethod
    def condition(table: Table, obj: GameObject, stats: Stats) -> tuple[int, bool]:
        health = figures.health(table, obj)
        return health, health <= 0 or (figures.is_token(table, obj) and figures.unconscious(table, obj))

    def scene(self) -> SceneState:
        return scene(self._table)

    def plays_the_side(self) -> bool:
        """Whether a bot plays this player in full. False if the GM has handed over only some of the roster."""
        return played_by_bot(self._table, self._player)

    def may_use(self, id: str) -> bool:
        if self.me != OPPOSITION:
            return True
        obj = self._table.obj(id)
        return moved_by_bot(self._table, figures.in_play(self._table, opposition.caster_of(obj)) or obj)

    def conducts(self) -> bool:
        return bot_settings(self._table).conduct

    def is_helpless(self) -> bool:
        return timing.why_helpless(self._table, self.me) is not None

    def is_roster(self, id: str) -> bool:
        return is_roster(self._table, id)

    def is_hidden(self, piece: SeenPermanent) -> bool:
        return self._table.obj(piece.id).hidden

    def in_the_fog(self, piece: SeenPermanent) -> bool:
        return board.conceals(self._table, self._table.obj(piece.id))

    def wears_aspect(self, player: str) -> bool:
        return aspects.worn(self._table, player) is not None

    def aspect(self, player: str) -> Stats | None:
        """The card that a player wears, as it is printed."""
        card = aspects.worn(self._table, player)
        return self._table.stats(card) if card and not card.face_down else None

    def bulk_worn(self) -> int:
        """The printed power and toughness of the player's Aspect, together."""
        card = self.aspect(self.me)
        return card.power + card.toughness if card else 0

    def has_a_hand_free(self) -> bool:
        """Whether the player can carry one more object into a fight, with a place kept free for an Aspect."""
        return len(shifts.carriable(self._table, self.me)) + (not self.wears_aspect(self.me)) < shifts.CARRIED

    def attack_target(self, attacker: str) -> str:
        return next(iter(marks.ATTACKS.on(self._table.obj(attacker))), "")

    # Mana

    @cached_property
    def mana(self) -> int:
        return _PLENTY if self.is_roster(self.me) else payment.available(self._table, self.me)

    def most_x(self, beside: int) -> int:
        if self.is_roster(self.me):
            return STARTING_LEVEL
        return next((x for x in range(super().most_x(beside), 0, -1) if not self.burn(beside + x)), 0)

    def burn(self, mana: int) -> int:
        """Return the life that mana burn would cost the player for spending `mana` more this turn."""
        sheet, spent = find_character(self._table, self.me), turn_of(self._table, self.me).spent
        if sheet is None or self.scene().side != "party":
            return 0
        return total_burn(spent + mana, sheet.level) - total_burn(spent, sheet.level)

    @cached_property
    def lands(self) -> list[Stats]:
        """The player's own, in play."""
        return [stats for _, stats in self.permanents() if "Land" in stats.types]

    def mana_colors(self, ids: Iterable[str]) -> str:
        """The kinds of mana that the lands among these cards can add. The player must be able to read them."""
        lands = (id for id in ids if (card := self.card(id, asked_about=True)) and "Land" in card.types)
        return "".join(payment.could_produce(self._table, id, at_will=True) for id in lands)

    def could_pay(self, cost: ManaCost, extra: int) -> bool:
        """Whether the player could pay this cost if they had `extra` more colourless mana."""
        bought = payment.Source("", (Mana("C"),) * extra, 0, "pool")
        return not payment.solve(cost, (*payment.sources(self._table, self.me), bought)).short

    # Offers

    def offers(self) -> list[Offer]:
        found = [*offers.for_player(self._table, self._player), *board.offers(self._table)]
        return [offer for offer in found if offer.player == self.me and not offer.why_not]

    def action_points(self) -> int:
        sheet = find_character(self._table, self.me)
        return sheet.ap if sheet and not action_points.why_not_spend(self._table, self.me) else 0

    def starting_lands(self) -> int:
        """The lands that each player is given after the mulligans."""
        return starting_lands.count(self._table)

    def has_a_land_to_play(self) -> bool:
        return not turn_of(self._table, self.me).lands

    def endings(self) -> dict[str, AnyCommand]:
        """Return the commands that end the phase ("done") or the turn ("end-turn"), by kind, if they are legal now."""
        return {it.kind: it.command for it in active.offers(self._table, self._player) if not it.why_not}

    def can_attack(self, piece: SeenPermanent) -> bool:
        return attack.why_not_attack(self._table, self._table.obj(piece.id)) is None

    def could_ever_attack(self, piece: SeenPermanent) -> bool:
        return not combat.why_not_attack(self._table, self._table.obj(piece.id))

    # The map

    def has_map(self) -> bool:
        return current(self._table) is not None

    def may_attack(self, attacker: SeenPermanent, target: str) -> bool:
        return not combat.why_not_attack_on(self._table, self._table.obj(attacker.id), target)

    def could_block(self, blocker: SeenPermanent, attacker: SeenPermanent) -> bool:
        """Whether one could intercept the other, if it stood untapped in the right place."""
        table = self._table
        if table.option("blocking") == "none" or "menace" in attacker.keywords:
            return False
        return not combat.why_not_block(table, table.obj(blocker.id), table.obj(attacker.id))

    def adjacent(self, first: SeenPermanent, second: SeenPermanent) -> bool:
        return board.adjacent(self._table, first.id, second.id)

    def in_sight(self, first: SeenPermanent, second: SeenPermanent) -> bool:
        return board.in_sight(self._table, first.id, second.id)

    def distance(self, first: SeenPermanent, second: SeenPermanent) -> float:
        return board.distance(self._table, first.id, second.id)

    def to_move_now(self) -> list[str]:
        """The player's figures that the order of movement waits for."""
        go = order.whose_go(self._table)
        return go.choices.get(order.GM if self.me == OPPOSITION else self.me, []) if go else []

    def yet_to_move(self) -> list[str]:
        return [obj.id for _, obj in order.yet_to_go(self._table) if obj.controller == self.me]

    def moves_in_order(self) -> bool:
        return order.is_ordered(self._table)

    def step_towards(self, piece: SeenPermanent, target: SeenPermanent) -> AnyCommand | None:
        return board.step_towards(self._table, piece.id, target.id)

    def doors_to_open(self, piece: SeenPermanent) -> Iterator[AnyCommand]:
        for offer in features.offers(self._table):
            command = offer.command
            if isinstance(command, features.UseDoor) and command.figure == piece.id and not offer.why_not:
                door = get_feature(self._table, command.door)
                if command.open and not (door.locked or door.hidden):
                    yield command
