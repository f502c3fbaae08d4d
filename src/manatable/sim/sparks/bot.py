"""The SPARKS bot."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from msgspec.structs import replace

from manatable.engine.table.questions import Pick
from manatable.games.sparks.actions.defence import BLOCK, EVADE
from manatable.games.sparks.actions.rage import Rage
from manatable.sim.bots.bot import WORTH_A_CARD, Bot
from manatable.sim.bots.plans import Plan, picking, plans
from manatable.sim.bots.sight import SeenPermanent
from manatable.sim.sparks.judge import SparksJudge
from manatable.sim.sparks.sight import SparksSight

_IMPATIENCE = 0.35
"""How much an attack's worth grows each round, so that two careful sides do not wait for ever."""


class SparksBot(Bot):
    judge: SparksJudge

    def __init__(self, sight: SparksSight, chance: Random) -> None:
        super().__init__(SparksJudge(sight), chance)
        self.sight = sight

    def turn(self) -> Iterator[Plan]:
        cards = list(plans(self.judge))
        actions = self.best_first([*self._attacks(), *(plan for plan in cards if not plan.quick)], 0)
        # What takes no action comes first, unless it would spend the mana of something better.
        main = actions[0] if actions else None
        for plan in self.best_first((plan for plan in cards if plan.quick), WORTH_A_CARD):
            if main is None or plan.worth > main.worth or plan.mana + main.mana <= self.sight.mana:
                yield plan
        yield from actions
        yield from self._bide()

    def _attacks(self) -> Iterator[Plan]:
        for offer in self.sight.attack_offers():
            attacker = self.sight.pieces[offer.subject]
            groups: dict[str, list[SeenPermanent]] = {}
            for target in self.sight.within_reach(attacker):
                groups.setdefault(self.sight.group(target), []).append(target)
            for group, members in groups.items():
                worth = self._attack_worth(attacker, members, at_range=group != self.sight.group(attacker))
                if attacker.stats.under("must attack"):
                    worth = max(worth, 0.1)
                yield Plan(offer.command, {"target": picking(self.chance.choice(members).id)}, worth)

    def _attack_worth(self, attacker: SeenPermanent, defenders: list[SeenPermanent], *, at_range: bool) -> float:
        judge, sight = self.judge, self.sight
        unblocked = judge.clash(attacker, None)
        if unblocked <= 0:
            return 0
        at_range = at_range and sight.is_ranged(attacker)
        able = [it for it in defenders if sight.can_block(it, attacker)]
        blocks = [judge.clash(attacker, blocker, at_range=at_range) for blocker in able]
        tempting = [worth for worth in blocks if worth < unblocked]
        if not tempting or ("menace" in attacker.keywords and len(able) < 2):
            return unblocked
        # Each creature blocks once a round, so a crowd of attackers shares the risk.
        crowd = sum(it.is_body and it.side == sight.side and not it.out for it in sight.pieces.values())
        risk = min(0.9, 0.15 + len(tempting) / max(1, crowd))
        return (1 - risk) * min(unblocked, 15) + risk * min(tempting) + _IMPATIENCE * sight.round()

    def _bide(self) -> Iterator[Plan]:
        """With nothing better to do: close in if that takes the action, give mana away, or pass."""
        offers = {offer.kind: offer.command for offer in self.sight.other_offers()}
        pieces = self.sight.pieces
        if self.sight.has_action():
            body = pieces[self.sight.body]
            others = (it for it in pieces.values() if it.is_body and self.sight.group(it) != self.sight.group(body))
            foes = [it for it in others if it.side != self.sight.side and self.sight.move_costs_action()]
            if "move" in offers and foes and not self.sight.within_reach(body):
                yield Plan(offers["move"], {"target": picking(foes[0].controller)})
            takers = [id for id in self.sight.allies() if self.sight.hand_size(id) > len(self.sight.hand())]
            if "give" in offers and takers:
                yield Plan(offers["give"], {"target": picking(max(takers, key=self.sight.hand_size))})
        if "pass" in offers:
            yield Plan(offers["pass"])
        yield from (Plan(offer.command) for offer in self.sight.attack_offers())

    def responses(self) -> Iterator[Plan]:
        # If anyone could have blocked, the table has already asked about Rage.
        if self.sight.attacks_unopposed() and self.judge.blow:
            for card in self._rage(self.sight.rage_cards()):
                yield Plan(Rage(self.sight.me, card))
        yield from super().responses()

    def pick(self, key: str, question: Pick) -> Sequence[str] | None:
        legal = [option.id for option in question.options if not option.why_not]
        if question.topic == BLOCK:
            return self._block(question, legal)
        if question.topic == EVADE and key == "evade":
            return self._evade(legal)
        if question.topic == "sparks.rage":
            return self._rage(legal)
        return super().pick(key, question)

    def _block(self, question: Pick, legal: list[str]) -> Sequence[str] | None:
        pieces = self.sight.pieces
        if not pieces.keys() >= {question.subject, *legal}:
            # Someone has left since the question was put. The table asks again if it still matters.
            return None
        attacker = pieces[question.subject]
        worths = {id: self.whim(self.judge.exchange(attacker, pieces[id])) for id in legal}
        chosen = sorted(legal, key=lambda id: -worths[id])[: question.most]
        better = len(chosen) == question.most and worths[chosen[0]] > self.judge.exchange(attacker, None)
        return chosen if better else chosen[: question.least]

    def _evade(self, cards: list[str]) -> Sequence[str]:
        attack, pieces = self.sight.attack, self.sight.pieces
        spare = min(self._spare(cards), key=self._price, default=None)
        if attack is None or spare is None or attack.target not in pieces:
            return ()
        attacker, group = pieces[attack.attacker], self.sight.group(pieces[attack.target])
        near = (it for it in pieces.values() if it.side == self.sight.side and self.sight.group(it) == group)
        blockers = [it for it in near if self.sight.can_block(it, attacker)]
        loss = -max(self.judge.exchange(attacker, blocker) for blocker in (None, *blockers))
        return (spare,) if self.whim(loss) > self._price(spare) else ()

    def _rage(self, cards: Iterable[str]) -> Sequence[str]:
        attack, pieces = self.sight.attack, self.sight.pieces
        if attack is None:
            return ()
        attacker, blocker = pieces[attack.attacker], next((pieces[id] for id in attack.blockers if id in pieces), None)
        calm = self.judge.exchange(attacker, blocker)
        gains = {}
        for card in self._spare(cards):
            raging = replace(attacker, power=attacker.power + self.sight.rage_for(card))
            gains[card] = self.whim(self.judge.exchange(raging, blocker) - calm) - self._price(card)
        return [card for card in sorted(gains, key=lambda card: -gains[card])[:1] if gains[card] > 0]

    def _spare(self, cards: Iterable[str]) -> list[str]:
        return [card for card in cards if card in self.sight.hand() and self.sight.can_play(card)]

    def _price(self, card: str) -> float:
        """The worth lost by discarding a card. It is low from a full hand, which a fight is too short to cast.

        It is high for a Rare, which is gone for two scenes.
        """
        stats = self.sight.card(card)
        instant = stats is not None and "Instant" in stats.types
        return WORTH_A_CARD + 2 / len(self.sight.hand()) + 0.6 * instant + 2 * self.sight.is_rare(card)
