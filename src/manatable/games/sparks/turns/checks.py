"""Skill checks: the GM calls one, the player gives a motivation and puts up cards, and the GM confirms (S12-S14)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from manatable.cards.model import Card
from manatable.engine.actions import verbs
from manatable.engine.model.entities import Player
from manatable.engine.model.errors import Refused
from manatable.engine.table.command import Command, Ids, Name, Offer
from manatable.engine.table.table import Table
from manatable.games.sparks.model import wheel
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Check, Sheet
from manatable.games.sparks.table import discards, figures
from manatable.story import telling

MAX_OPEN_CHECKS = 100


def payable(table: Table, player: str) -> dict[str, Card]:
    """Return the cards that a player can pay a check with, by id: their hand, and a pet in play."""
    slots = table.get(Sheet, player).slots
    pets = (id for id in table.zone(player, "battlefield") if slots.get(id) == "pet")
    return {id: table.card(id) for id in (*table.zone(player, "hand"), *pets)}


def cost_of(table: Table, check: Check, motivation: str) -> wheel.CheckCost:
    return wheel.check_cost(figures.identity(table, table.player(check.player)), motivation, check.difficulty)


def open_motivations(check: Check) -> tuple[str, ...]:
    """Return the motivations that the player may still give for this check."""
    if check.ruled:
        return (check.motivation,)
    return check.agreed if check.agreed_only else tuple(wheel.MOTIVATIONS)


def is_making(table: Table, player: str, title: str) -> bool:
    return any((check.player, check.title) == (player, title) for check in table.all(Check))


def _motivation(typed: str) -> str:
    if typed not in wheel.MOTIVATIONS:
        raise Refused(f"“{typed[:60]}” is not a motivation.", Anchor.CHECK_COST)
    return typed


class CallCheck(Command, frozen=True, tag="sparks.call-check"):
    """Each of these characters makes the check alone."""

    players: Ids
    title: Name
    difficulty: wheel.Difficulty
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        players = [table.player(table.get(Sheet, id).id) for id in dict.fromkeys(self.players)]
        if not players:
            raise Refused("Choose who makes the check.")
        if len(table.all(Check)) + len(players) > MAX_OPEN_CHECKS:
            raise Refused(f"At most {MAX_OPEN_CHECKS} checks can be open at once.")
        for player in players:
            table.add(Check(player.id, self.title, self.difficulty))
        told = f"{self.title}: {'a' if self.difficulty == 'hard' else 'an'} {self.difficulty} check for "
        table.say(told, *verbs.listed(players), ".", rule=Anchor.CHECK_COST)


class AttemptCheck(Command, frozen=True, tag="sparks.attempt-check"):
    """Propose a motivation and a payment. Nothing is discarded until the GM agrees with the motivation."""

    check: str
    motivation: str
    objects: Ids = ()
    on_paper: Annotated[int, Meta(ge=0, le=100)] = 0
    """What the real cards that they put down are worth."""

    def run(self, table: Table) -> None:
        check = table.get(Check, self.check)
        player, motivation = table.own_player(check.player), _motivation(self.motivation)
        if check.agreed_only and motivation not in check.agreed:
            raise Refused(f"Here the reason must be one of: {', '.join(check.agreed)}.", Anchor.CHECK_COST)
        if check.ruled:
            ruled = f"The GM has ruled that the motivation is {check.motivation}."
            table.require(motivation == check.motivation, ruled, Anchor.CHECK_COST)
        table.require(player.paper or not self.on_paper, f"{player.name} does not play with real cards.", Anchor.PAPER)
        objects = tuple(dict.fromkeys(self.objects))
        check = table.update(check, motivation=motivation, payment=objects, on_paper=self.on_paper)
        if check.ruled or table.is_gm or motivation in check.agreed:
            _succeed(table, player, check)
        else:
            _paid(table, player, check)
            table.say(player, f" acts out of {motivation}, if the GM agrees.", rule=Anchor.CHECK_COST)


def _paid(table: Table, player: Player, check: Check) -> str:
    """Return the working of a check's payment for the log, or refuse a payment that falls short."""
    cards = payable(table, player.id)
    if not cards.keys() >= set(check.payment or ()):
        raise Refused(f"{player.name} does not hold all of those cards.", Anchor.CHECK_PAYMENT)
    paying = [cards[id] for id in check.payment or ()]
    total = sum(wheel.payment(card, check.motivation) for card in paying) + check.on_paper
    cost = cost_of(table, check, check.motivation).cost
    table.require(total >= cost, f"That pays {total}, and the check costs {cost}.", Anchor.CHECK_PAYMENT)
    terms = [wheel.payment_sum(card, check.motivation) for card in paying]
    terms += [f"{check.on_paper} in real cards"] * bool(check.on_paper)
    if not terms:
        return "Nothing to pay"
    return f"Paid {' + '.join(terms)} = {total}" if paying else f"Paid {terms[0]}"


def _succeed(table: Table, player: Player, check: Check) -> None:
    cost, paid = cost_of(table, check, check.motivation), _paid(table, player, check)
    table.remove(check)
    told = f" succeeds out of {check.motivation}: {check.title}."
    table.say(player, told, sums=[f"{cost.sum}. {cost.why}", paid], rule=Anchor.CHECK_PAYMENT, house=cost.house)
    for id in check.payment or ():
        card = table.obj(discards.discard(table, table.obj(id)).id)
        table.say(player, " discards ", card, ".", sums=[discards.timer(table, card)], rule=Anchor.SCENES)
    telling.check_decided(table, player.id, check.title, passed=True)


class JudgeCheck(Command, frozen=True, tag="sparks.judge-check"):
    """Agree with the motivation that was given, or rule that it is another, for which the player pays afresh."""

    check: str
    motivation: str
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        check, motivation = table.get(Check, self.check), _motivation(self.motivation)
        player = table.player(check.player)
        if check.payment is not None and motivation == check.motivation:
            _succeed(table, player, check)
        else:
            table.update(check, motivation=motivation, ruled=True, payment=None, on_paper=0)
            table.say("The GM rules that ", player, f" acts out of {motivation}.", rule=Anchor.CHECK_COST)


class FailCheck(Command, frozen=True, tag="sparks.fail-check"):
    check: str

    def run(self, table: Table) -> None:
        check = table.get(Check, self.check)
        table.say(
            table.own_player(check.player), f" does not pay, and fails: {check.title}.", rule=Anchor.CHECK_PAYMENT
        )
        table.remove(check)
        telling.check_decided(table, check.player, check.title, passed=False)


class WithdrawCheck(Command, frozen=True, tag="sparks.withdraw-check"):
    check: str
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        check = table.get(Check, self.check)
        table.say(table.player(check.player), f" need not make the check: {check.title}.")
        table.remove(check)


def offers(table: Table) -> Iterator[Offer]:
    """Yield the buttons for open checks, including the cheapest payment for each motivation that can be paid."""
    for check in table.all(Check):
        if not table.controls(table.player(check.player)):
            continue
        if check.payment is None:
            cards = payable(table, check.player)
            for motivation in open_motivations(check):
                cost = cost_of(table, check, motivation)
                if (objects := wheel.cheapest_payment(cards, motivation, cost.cost)) is not None:
                    yield Offer(
                        motivation, "check", AttemptCheck(check.id, motivation, objects), check.player, note=cost.sum
                    )
        elif table.is_gm:
            yield Offer(f"Agree: {check.motivation}", "judge-check", JudgeCheck(check.id, check.motivation))
        yield Offer("Let it fail", "fail-check", FailCheck(check.id), check.player)
