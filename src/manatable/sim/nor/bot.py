"""What the NoR bots share: in Main 1 play a land, cast and move; in Combat attack; then end the turn."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import ClassVar

from msgspec.structs import replace

from manatable.cards.mana import parse_cost
from manatable.engine.casting.activating import Activate
from manatable.engine.casting.casting import Cast
from manatable.engine.table.questions import Answer, Pick, Question
from manatable.games.nor.map.moving import HoldPoints, Pass
from manatable.games.nor.model.entities import OPPOSITION
from manatable.games.nor.turns.attack import Attack
from manatable.sim.bots.bot import WORTH_A_CARD, Bot
from manatable.sim.bots.plans import Plan, picking, plans
from manatable.sim.bots.sight import SeenPermanent
from manatable.sim.nor.judge import NorJudge
from manatable.sim.nor.sight import NorSight

_IMPATIENCE = 0.25
"""How much an attack's worth grows each turn, so that two careful sides do not wait for ever."""
_CLEARING = 0.1
"""The worth of finishing an unconscious foe that is in the way."""
_CARDS_WEIGHED = 3
_ENOUGH_LANDS = 6


class NorBot(Bot):
    judge: NorJudge
    always_strikes: ClassVar[bool] = False
    """Whether the worth of a blow decides only whom to attack, and never whether."""
    plays_main_two: ClassVar[bool] = False

    def __init__(self, judge: NorJudge, chance: Random) -> None:
        super().__init__(judge, chance)
        self.sight: NorSight = judge.sight

    def turn(self) -> Iterator[Plan]:
        now = self.sight.scene()
        if now.mode == "passive":
            yield from self._get_ready()
            return
        if (now.side == "party") != (self.sight.side == "party"):
            yield from self._hold_back()
            return
        if now.phase == "combat":
            yield from self.best_first(self.attacks(), 0)
        else:
            yield from self.cards()
            yield from self._moves()
            if self._has_ground_to_cover():
                # Faster figures move first, and the table comes back to this player afterwards.
                return
        if self.sight.plays_the_side():
            endings = self.sight.endings()
            to_combat = now.phase == "main1" and any(plan.worth > 0 for plan in self.attacks())
            goes_on = to_combat or (now.phase == "combat" and self.plays_main_two)
            if ending := endings.get("done" if goes_on else "end-turn"):
                yield Plan(ending)

    def _hold_back(self) -> Iterator[Plan]:
        """Yield the enemies' move in the party's turn: save their movement, to close in and strike in one turn."""
        if mine := [id for id in self.sight.to_move_now() if self.sight.may_use(id)]:
            yield Plan(HoldPoints() if self.sight.plays_the_side() else Pass(tuple(mine)))

    def _get_ready(self) -> Iterator[Plan]:
        """Yield the plans for a Passive turn: a land, then an Aspect, then gear.

        The Player Token carries only its Aspect and gear into a fight, and the lands pay for dearer ones.
        """
        sight = self.sight
        yield from self.land_drops()
        worn = sight.bulk_worn()
        aspects, gear = [], []
        for plan in plans(self.judge):
            card = sight.card(plan.command.obj) if isinstance(plan.command, Cast | Activate) else None
            if card is None or sight.burn(plan.mana):
                continue
            if isinstance(plan.command, Cast) and card.is_creature:
                aspects.append(replace(plan, worth=card.power + card.toughness - worn))
            elif card.is_a("Equipment") or card.is_a("Aura"):
                gear += [plan] if isinstance(plan.command, Activate) or sight.has_a_hand_free() else []
        yield from self.best_first(aspects, 0)
        yield from self.best_first(gear, 0)

    # Cards

    def cards(self) -> Iterator[Plan]:
        """Play a land, and then the first card that looks worth its Mana Burn."""
        yield from self.land_drops()
        yield from (it for it in self.at_a_glance(_CARDS_WEIGHED) if it.worth - self.burn(it.mana) > WORTH_A_CARD)

    def land_drops(self) -> Iterator[Plan]:
        sight = self.sight
        if sight.has_a_land_to_play():
            by_name = {card.name: id for id in self._lands() if (card := sight.card(id))}
            for land in sorted(by_name.values(), key=lambda id: -self.land_worth(id)):
                yield from (Plan(cast) for cast, play in sight.casts(land) if sight.is_land(play))

    def land_worth(self, id: str) -> float:
        return self.keeping(id)

    def _lands(self) -> list[str]:
        cards = ((id, self.sight.card(id)) for id in self.sight.hand())
        return [id for id, card in cards if card and "Land" in card.types and self.sight.can_play(id)]

    def burn(self, mana: int) -> float:
        burn = self.sight.burn(mana)
        return -self.judge.life(self.sight.me, -burn) if burn else 0

    def keeping(self, id: str) -> float:
        card = self.sight.card(id, asked_about=True)
        if card is None or "Land" not in card.types:
            return super().keeping(id)
        have = self.sight.mana_colors(id for id, _ in self.sight.permanents())
        hand = filter(None, map(self.sight.card, self.sight.hand()))
        wanted = {color for held in hand for color in parse_cost(held.cost).colors if color not in have}
        short = len(self.sight.lands) + len(self._lands()) < _ENOUGH_LANDS
        return 2.4 * short + 0.1 + len(wanted.intersection(self.sight.mana_colors([id])))

    # Figures

    def figures(self, ids: Sequence[str] | None = None) -> list[SeenPermanent]:
        """Return the bot's creatures that can act: all of them, or only those in `ids`."""
        pieces = self.sight.pieces
        found = pieces.values() if ids is None else (pieces[id] for id in ids)
        own = (it for it in found if it.controller == self.sight.me and it.stats.is_creature and not it.out)
        return [piece for piece in own if self.sight.may_use(piece.id)]

    def foes(self, *, unconscious_too: bool = False) -> list[SeenPermanent]:
        others = (it for it in self.sight.pieces.values() if it.side != self.sight.side)
        foes = (it for it in others if unconscious_too or not it.out)
        return [it for it in foes if it.stats.is_creature or "Planeswalker" in it.stats.types]

    def attack_worth(self, attacker: SeenPermanent, target: str) -> float:
        """The worth of attacking a creature, or the life of a GM who plays a deck. Only what is above 0 is done."""
        return self.blow_worth(attacker, target) + _IMPATIENCE * self.sight.scene().turn

    def blow_worth(self, attacker: SeenPermanent, target: str) -> float:
        foe = self.sight.pieces.get(target)
        return self.judge.exchange(attacker, foe) if foe else self.judge.life(target, -max(0, attacker.power))

    def attacks(self) -> Iterator[Plan]:
        sight, foes = self.sight, self.foes()
        for attacker in self.figures():
            # Attacking would reveal it before the referee springs the ambush.
            if sight.is_hidden(attacker) and sight.conducts() and sight.plays_the_side():
                continue
            must = attacker.stats.under("must attack")
            if (attacker.stats.combat_damage <= 0 and not must) or attacker.tapped or not sight.can_attack(attacker):
                continue
            among = self.foes(unconscious_too=True) if must else foes
            worths = {foe.id: self.attack_worth(attacker, foe.id) for foe in among if sight.adjacent(attacker, foe)}
            if sight.side == "party" and not sight.is_roster(OPPOSITION):
                worths[OPPOSITION] = self.attack_worth(attacker, OPPOSITION)
            worths = worths or {it.id: _CLEARING for it in self._fallen_in_the_way(attacker)}
            worths = {id: worth for id, worth in worths.items() if sight.may_attack(attacker, id)}
            if worths:
                target = max(worths, key=lambda id: self.whim(worths[id]))
                worth = max(worths[target], 0.1) if must or self.always_strikes else worths[target]
                yield Plan(Attack(attacker.id), {"target": picking(target)}, worth)

    def _fallen_in_the_way(self, figure: SeenPermanent) -> list[SeenPermanent]:
        """Return the unconscious foes in reach that lie between a figure and its quarry. A blow clears their place."""
        sight = self.sight
        fallen = [
            it for it in self.foes(unconscious_too=True) if it.out and not it.is_body and sight.adjacent(figure, it)
        ]
        quarry = self.quarry(figure)[:1] if fallen else ()
        return [it for foe in quarry for it in fallen if sight.distance(it, foe) < sight.distance(figure, foe)]

    def quarry(self, figure: SeenPermanent) -> list[SeenPermanent]:
        """Return the foes that this figure would walk towards, the likeliest first. None if it should stay put."""
        sight = self.sight
        if figure.stats.combat_damage <= 0 or figure.tapped or sight.is_hidden(figure):
            return []
        foes = self.foes()
        if any(sight.adjacent(figure, foe) for foe in foes) or not sight.could_ever_attack(figure):
            return []
        return sorted(foes, key=lambda foe: sight.distance(figure, foe) - self.lure(figure, foe))

    def lure(self, figure: SeenPermanent, foe: SeenPermanent) -> float:
        """How many units further this figure would walk to reach this foe."""
        return 0

    def _moves(self) -> Iterator[Plan]:
        sight = self.sight
        if not sight.has_map():
            return
        due = sight.to_move_now()
        movers = self.figures(due) if sight.moves_in_order() else self.figures()
        for figure in movers:
            quarry = self.quarry(figure)
            # The way to the first may be crowded or barred.
            if step := next(filter(None, (sight.step_towards(figure, foe) for foe in quarry)), None):
                yield Plan(step)
            elif quarry and not sight.in_sight(figure, quarry[0]):
                yield from map(Plan, sight.doors_to_open(figure))
        # Pass only these figures: ending the phase would also pass the slower ones, which have yet to move.
        if due and (self._has_ground_to_cover() or "done" not in sight.endings() or sight.is_helpless()):
            yield Plan(Pass(tuple(due)))

    def _has_ground_to_cover(self) -> bool:
        return any(map(self.quarry, self.figures(self.sight.yet_to_move())))

    # Questions

    def answer(self, key: str, question: Question) -> Answer:
        if question.topic == "nor.mulligan":
            terms = " ".join(question.text)
            taken = 0 if "free" in terms else 2 if "Keep it" in terms else 1
            return Answer(yes=taken > 1 or self.would_keep(len(self._lands()), free=not taken))
        return super().answer(key, question)

    def would_keep(self, lands: int, *, free: bool) -> bool:
        """Whether to keep an opening hand. No bot takes more than two mulligans."""
        return not free or 2 <= lands + self.sight.starting_lands() <= 5 + self.sight.starting_lands()

    def pick(self, key: str, question: Pick) -> Sequence[str] | None:
        if question.topic == "nor.form":
            return ("wear" if self.sight.scene().mode == "passive" or self.would_wear(question.subject) else "play",)
        if question.topic == "nor.intercept":
            return self.intercept(question)
        return super().pick(key, question)

    def would_wear(self, id: str) -> bool:
        """Whether to cast a creature as an Aspect: yes if none is worn and it is tougher than the median foe's power.

        An Aspect guards the Player Token and can attack at once, but one blow that reaches its toughness dismisses it.
        """
        card = self.sight.card(id)
        if card is None or self.sight.wears_aspect(self.sight.me):
            return False
        blows = sorted(foe.power for foe in self.foes())
        return not blows or card.toughness > blows[len(blows) // 2]

    def intercept(self, question: Pick) -> Sequence[str] | None:
        pieces = self.sight.pieces
        attacker = pieces.get(question.subject)
        target = pieces.get(self.sight.attack_target(attacker.id)) if attacker else None
        if attacker is None:
            return None
        if target:
            unblocked = self.judge.exchange(attacker, target)
        else:
            unblocked = self.judge.life(self.sight.me, -max(0, attacker.power))
        able = [pieces[it.id] for it in question.options if question.least or self.would_intercept(pieces[it.id])]
        worths = {it.id: self.whim(self.judge.exchange(attacker, it)) for it in able}
        best = max(worths, key=lambda id: worths[id], default=None)
        return (best,) if best and (question.least or worths[best] > unblocked) else ()

    def would_intercept(self, figure: SeenPermanent) -> bool:
        """Whether this figure thinks of stepping in at all."""
        return True
