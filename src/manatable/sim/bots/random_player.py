"""A player who picks among the legal moves at random. It is the bots' baseline, and reaches rare situations."""

from collections.abc import Iterator
from random import Random

from manatable.engine.table.command import Offer
from manatable.engine.table.questions import Answer, Confirm, Number, Pick, Question
from manatable.sim.bots.bot import plain_answer
from manatable.sim.bots.plans import Plan, picking
from manatable.sim.bots.sight import Sight

_NOT_MOVES = frozenset({"take-back", "go-first", "by-hand", "mana", "interact"})
_RESPONSE_CHANCE = 0.1


class RandomPlayer:
    def __init__(self, sight: Sight, chance: Random) -> None:
        self.sight = sight
        self.chance = chance

    def turn(self) -> Iterator[Plan]:
        offers = [offer for offer in self.sight.offers() if self.is_move(offer)]
        self.chance.shuffle(offers)
        return (Plan(offer.command) for offer in offers)

    def responses(self) -> Iterator[Plan]:
        if self.chance.random() < _RESPONSE_CHANCE:
            offers = [it for it in self.sight.offers() if it.kind in ("cast", "activate") and self.is_move(it)]
            if offers:
                yield Plan(self.chance.choice(offers).command)

    def is_move(self, offer: Offer) -> bool:
        """Whether an offer is a move to choose among. Like a bot, this player skips cards that are played by hand."""
        return offer.kind not in _NOT_MOVES and (offer.kind != "cast" or self.sight.can_play(offer.subject))

    def answer(self, key: str, question: Question) -> Answer:
        match question:
            case Pick():
                legal = [option.id for option in question.options if not option.why_not]
                most = min(question.most, len(legal))
                return picking(*self.chance.sample(legal, self.chance.randint(min(question.least, most), most)))
            case Confirm():
                return Answer(yes=self.chance.random() < 0.5)
            case Number():
                return Answer(number=self.chance.randint(question.least, min(question.most, question.least + 20)))
        return question.default or plain_answer(question)
