"""A NoR player who knows the game: they make the most of their mana and AP, and think each combat through."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations

from msgspec.structs import replace

from manatable.cards.mana import parse_cost
from manatable.engine.casting.casting import Cast
from manatable.engine.model.stats import Stats
from manatable.engine.table.questions import Pick
from manatable.games.nor.actions.action_points import SpendAP
from manatable.oracle import tree
from manatable.oracle.tree.walk import walk
from manatable.sim.bots.judge import VICTORY
from manatable.sim.bots.plans import Plan, plans
from manatable.sim.bots.sight import SeenPermanent
from manatable.sim.nor.bot import NorBot
from manatable.sim.nor.judge import NorJudge
from manatable.sim.nor.skirmish import Skirmish

_AP_MANA = 2
_AP_KEPT = 1
"""The Action Points that are saved for life and rerolls."""
_LOW_LIFE = 6
_FEW_LANDS = 4
_WORTH_CASTING = 0.6
_WORTH_AIMING = 2.4
"""A spell that is spent on a target is kept until it is worth this much: a better target will come."""
_FULL_HAND = 7
_PLENTY_OF_LIFE = 16
_PATIENT_TURNS = 12
_IMPATIENCE = 0.25


class SharpJudge(NorJudge):
    """It knows that fights are won by keeping creatures standing, and spends spare life to that end."""

    def creature(self, piece: SeenPermanent) -> float:
        """Every blow and Recoil takes at least 1 Health, so each counts. A Token lasts while it is tough enough."""
        return super().creature(piece) * (0.55 + 0.17 * min(piece.toughness + 2 if piece.is_body else piece.health, 6))

    def having(self, piece: SeenPermanent) -> float:
        """An unconscious creature is seldom woken, so nothing is spent on it or against it."""
        return super().having(piece) * (0.2 if piece.out and not piece.is_body else 1)

    def wound(self, piece: SeenPermanent, lost: int) -> float:
        left = self.having(replace(piece, health=piece.health - lost)) if lost < piece.health else 0
        return left - self.having(piece)

    def life(self, id: str, change: int) -> float:
        worth, piece = super().life(id, change), self.sight.pieces.get(id)
        player = piece.controller if piece else id
        if (piece and not piece.is_body) or not self.sight.is_player(player) or self.sight.is_roster(player):
            return worth
        return worth * max(0.5, min(1.2, 1.2 - 0.7 * (self.sight.life(player) + change - 4) / _PLENTY_OF_LIFE))


class SharpPlayer(NorBot):
    misjudges = 0.03
    plays_main_two = True

    # Cards

    def cards(self) -> Iterator[Plan]:
        sight = self.sight
        threat = max(_LOW_LIFE, sum(max(0, foe.power) for foe in self.foes()))
        if sight.action_points() and sight.life(sight.me) <= threat:
            yield Plan(SpendAP(sight.me, "life"))
        yield from self.land_drops()
        has_ap_to_spare = sight.action_points() > _AP_KEPT and sight.scene().phase == "main1"
        if has_ap_to_spare and self._wants_more_mana():
            yield Plan(SpendAP(sight.me, "mana"))
        burnt = (replace(plan, worth=plan.worth - self.burn(plan.mana)) for plan in plans(self.judge))
        found = self.best_first(filter(self._is_worth_its_card, burnt), _WORTH_CASTING)
        yield from sorted(found, key=lambda plan: -self._with_the_rest(plan, found))
        if has_ap_to_spare and self._wants_a_card():
            yield Plan(SpendAP(sight.me, "draw"))

    def responses(self) -> Iterator[Plan]:
        burnt = (replace(plan, worth=plan.worth - self.burn(plan.mana)) for plan in super().responses())
        yield from (plan for plan in burnt if plan.worth > _WORTH_CASTING and self._is_worth_its_card(plan))
        if self._is_about_to_fall() and self.sight.action_points():
            yield Plan(SpendAP(self.sight.me, "life"))

    def _is_worth_its_card(self, plan: Plan) -> bool:
        sight = self.sight
        card = sight.card(plan.command.obj) if isinstance(plan.command, Cast) else None
        is_aimed = any(key.startswith("target") for key in plan.answers)
        if card is None or card.is_creature or not is_aimed or len(sight.hand()) > _FULL_HAND:
            return True
        return plan.worth > (_WORTH_AIMING / 2 if card.is_a("Aura") else _WORTH_AIMING)

    def _spells(self) -> list[Stats]:
        cards = (self.sight.card(id) for id in self.sight.hand() if self.sight.can_play(id))
        return [card for card in cards if card and "Land" not in card.types]

    def would_keep(self, lands: int, *, free: bool) -> bool:
        """The first creatures out tend to rule the fight, so the free mulligan goes on any hand without early ones."""
        sight = self.sight
        given = sight.starting_lands()
        if not free:
            return lands + given >= 2 and lands < len(sight.hand()) - 1
        colors = sight.mana_colors(sight.hand())
        covered = (it for it in self._spells() if given or all(color in colors for color in parse_cost(it.cost).colors))
        costs = sorted(it.mana_value for it in covered if it.is_creature and it.mana_value <= lands + given + 1)
        return (
            lands + given >= 2 and len(costs) >= (1 if lands + given >= 3 and costs[:1] <= [2] else 2) and costs[0] <= 3
        )

    def land_worth(self, id: str) -> float:
        """A land that enters tapped is best played on a turn when its mana would not be used."""
        card = self.sight.card(id)
        entering = (it.effects for it in (card.abilities if card else ()) if isinstance(it, tree.AsEnters))
        if not any(isinstance(node, tree.Tap) for effects in entering for node in walk(effects)):
            return self.keeping(id)
        is_needed = any(it.is_creature and it.mana_value == self.sight.mana + 1 for it in self._spells())
        return self.keeping(id) + (-1.5 if is_needed else 0.5)

    def _with_the_rest(self, first: Plan, found: list[Plan]) -> float:
        """The worth of this plan, and of the best others that the mana left over would pay for."""
        sight = self.sight
        worth, spent, used = first.worth, first.mana, {getattr(first.command, "obj", "")}
        for plan in found:
            card = getattr(plan.command, "obj", "")
            if card not in used and spent + plan.mana <= sight.mana and not sight.burn(spent + plan.mana):
                worth, spent = worth + 0.9 * plan.worth, spent + plan.mana
                used.add(card)
        return worth

    # Action Points

    def _wants_more_mana(self) -> bool:
        """Whether an Action Point would put its whole worth of mana into creatures this turn."""
        sight = self.sight
        costs = [parse_cost(it.cost) for it in self._spells() if it.is_creature]
        costs += [one.plus(other) for one, other in combinations(costs, 2)]

        def most(extra: int) -> int:
            near = (it for it in costs if it.value <= sight.mana + extra and not sight.burn(it.value))
            return max((it.value for it in near if sight.could_pay(it, extra)), default=0)

        return most(_AP_MANA) >= most(0) + _AP_MANA

    def _wants_a_card(self) -> bool:
        sight = self.sight
        if sight.has_a_land_to_play() and len(sight.lands) < _FEW_LANDS and sight.hand():
            return True
        return sight.mana >= _FEW_LANDS and not any(it.is_creature for it in self._spells())

    def _is_about_to_fall(self) -> bool:
        sight, top = self.sight, self.sight.announced
        attacker = sight.pieces.get(top.source) if top and top.kind == "attack" and top.side != sight.side else None
        return bool(top and attacker and sight.body in top.targets and sight.life(sight.me) <= attacker.power)

    # Figures

    def would_wear(self, id: str) -> bool:
        """An Aspect that no enemy can dismiss never wears down, which is worth the loss of a much smaller one."""
        sight = self.sight
        card, worn, token = sight.card(id), sight.aspect(sight.me), sight.pieces.get(sight.body)
        if card is None or token is None or card.power <= 0 or "defender" in card.keywords:
            return False
        toughness = card.toughness + token.toughness - (worn.toughness if worn else 0)
        blows = sorted(foe.power for foe in self.foes())
        if worn:
            return 2 * sight.bulk_worn() <= card.power + card.toughness and toughness > max(blows, default=0)
        return not blows or toughness > blows[len(blows) // 2]

    @cached_property
    def _skirmish(self) -> Skirmish:
        return Skirmish(self.judge)

    @cached_property
    def _gains(self) -> dict[tuple[str, str], float]:
        return self._skirmish.attacks([it for it in self.figures() if it.power > 0 and self.sight.can_attack(it)])

    def attack_worth(self, attacker: SeenPermanent, target: str) -> float:
        impatience = _IMPATIENCE * max(0, self.sight.scene().turn - _PATIENT_TURNS)
        if not self._skirmish.has(target):
            return self.blow_worth(attacker, target) + impatience
        return self._gains.get((attacker.id, target), -VICTORY) + impatience

    def intercept(self, question: Pick) -> Sequence[str] | None:
        sight, skirmish, attacker = self.sight, self._skirmish, question.subject
        target = sight.attack_target(attacker) if skirmish.has(attacker) else ""
        able = [it.id for it in question.options if skirmish.has(it.id)]
        if not (able and skirmish.has(target)):
            return super().intercept(question)
        others = [it.id for it in self.foes() if it.id != attacker and it.power > 0 and sight.can_attack(it)]
        best = max(able if question.least else (target, *able), key=lambda id: skirmish.taking(attacker, id, others))
        return () if best == target else (best,)

    def lure(self, figure: SeenPermanent, foe: SeenPermanent) -> float:
        return 0.5 * self.blow_worth(figure, foe.id)
