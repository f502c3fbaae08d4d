"""Challenges: a d20 and a stat against a number, with +1 or +2 for an invoked card (N44, N45)."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from manatable.engine.actions import library
from manatable.engine.model.errors import Refused
from manatable.engine.table.command import Command, Ids, Step
from manatable.engine.table.questions import Answer, Option, Pick
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Task
from manatable.games.nor.actions import action_points
from manatable.games.nor.actions.action_points import RollReading
from manatable.games.nor.model.entities import OPPOSITION, character
from manatable.games.nor.model.formula import signed
from manatable.games.nor.model.layout import Stat
from manatable.games.nor.table import piles
from manatable.story import telling

RULE = "challenges"
Figure = Annotated[int, Meta(ge=-99, le=99)]


class CallChallenge(Command, frozen=True, tag="nor.challenge"):
    players: Ids
    stat: Stat
    against: Figure = 15
    opposed: bool = False
    """The GM rolls a d20, and `against` is added to it."""
    about: Annotated[str, Meta(max_length=200)] = ""
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        players = [character(table, table.player(id).id).player for id in dict.fromkeys(self.players)]
        if not players:
            raise Refused("Choose who faces the Challenge.", RULE)
        about = self.about.strip()
        called = f"Challenge of {self.stat}{f': {about}' if about else ''}"
        target = self.against
        if self.opposed:
            die = table.roll(20, "opposed", OPPOSITION, why="to oppose")
            target += die.value
            sums = [f"The GM rolls {die.value} + {signed(self.against)} = {signed(target)}"]
            table.say(called, sums=sums, die=die, rule=RULE, house=True)
        else:
            table.say(called, sums=[f"Against {signed(target)}"], rule=RULE, house=True)
        for player in players:
            table.start(Challenge(player, self.stat, target, about))


def is_making(table: Table, player: str, about: str) -> bool:
    steps = (step for task in table.all(Task) for step in task.steps if isinstance(step, Challenge))
    return any((step.player, step.about) == (player, about.strip()) for step in steps)


def _needs(roll: int) -> str:
    if roll > 20:
        return f"even a 20 is {roll - 20} short"
    return "any roll will do" if roll <= 1 else f"you need {roll}{' or more' * (roll < 20)}"


class Challenge(Step, frozen=True, tag="nor.facing-challenge"):
    player: str
    stat: Stat
    against: int
    about: str

    def run(self, table: Table) -> None:
        player, score = table.player(self.player), piles.scores(table, self.player)[self.stat]
        invoked = self._invoked(table, score)
        bonus = self._granted(table, invoked) if invoked else 0

        def worked(roll: int) -> str:
            terms = f"{roll} + {score} {self.stat}{f' + {bonus} for {invoked}' if invoked else ''}"
            return f"{terms} = {roll + score + bonus}, against {signed(self.against)}"

        def read(roll: int) -> RollReading:
            short = self.against - (roll + score + bonus)
            verdict = f"Short by {short}" if short > 0 else "A success"
            return RollReading(verdict, short > 0, (*filter(None, [self.about]), worked(roll)))

        die = action_points.roll(table, player.id, f"for {self.stat}", read)
        total = die.value + score + bonus
        outcome = "succeeds" if total >= self.against else "fails"
        text = f" {outcome}: {self.about}" if self.about else f" {outcome} at {self.stat}."
        table.say(player, text, sums=[worked(die.value)], die=die, rule=RULE)
        telling.check_decided(table, player.id, self.about, passed=total >= self.against)

    def _invoked(self, table: Table, score: int) -> str:
        """Ask the player to roll, optionally invoking a card. Return that card's name, or ""."""
        if piles.has_piles(table, self.player):
            offered = library.options(table, (card.id for card in piles.piles_of(table, self.player)[self.stat]))
        elif table.player(self.player).paper:
            offered = (Option("paper", "A card from the pile"),) if score else ()
        else:
            names = character(table, self.player).last_piles.get(self.stat, ())
            offered = tuple(Option(name, name) for name in dict.fromkeys(names))
        picked = Pick(
            offered,
            0,
            min(1, len(offered)),
            player=self.player,
            title=self.about or f"A Challenge of {self.stat}",
            text=(f"d20 + {score} {self.stat}, against {signed(self.against)}: {_needs(self.against - score)}",),
            topic=f"nor.challenge:{self.stat}",
            rule=RULE,
            default=Answer(),
        ).one(table, "invoke")
        return next((option.label for option in offered if option.id == picked), "")

    def _granted(self, table: Table, card: str) -> int:
        question = Pick(
            (Option("0", "No bonus"), Option("1", "+1"), Option("2", "+2")),
            player="",
            title=f"{table.name(self.player)} invokes {card}. What is it worth?",
            text=(self.about,) if self.about else (),
            topic="nor.bonus",
            rule=RULE,
            default=Answer(picks=("1",)),
        )
        return int(question.one(table, "bonus"))
