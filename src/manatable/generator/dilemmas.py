"""Stops that are a choice, with its checks: the start, events, rests, traders and treasures."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import asdict, replace

from manatable.games.nor.story import preparation as nor
from manatable.games.sparks.story import preparation as sparks
from manatable.generator.cast import dealt, noun
from manatable.generator.drawing import Drawing, Run, coins, purse
from manatable.generator.templates import Course, Dilemma, Effect, Upshot
from manatable.story.model import AnyPart, Choice, Outcome, StopKind, Way

SECRET = "knows the secret"
"""The mark of a party that has learnt what undoes the villain's trick."""
_AGAINST = {"average": 9, "hard": 12, "extreme": 15}
_HANDS = {"start": 1, "event": 5, "rest": 2, "trader": 2, "treasure": 2}
"""How many of each a route has."""
_FEWEST_OF_A_KIND = 2
_ENOUGH_LOCAL = 5
_RUNS_APART = 5
"""So many seeds in a row should share no event."""


@dataclass(frozen=True)
class Consequence:
    """What a result leaves to come about later."""

    mark: str
    effect: Effect
    name: str
    title: str
    text: str
    """With its blanks unfilled, since who stands beside the boss may not be known yet."""


def deck_for(drawing: Drawing, kind: StopKind) -> list[Dilemma]:
    """Return the templates that suit a stop's country, the next to take first. If none does, return all."""
    deck = _whole_deck(drawing.run, kind)
    return list(filter(drawing.suits, deck)) or deck


def _whole_deck(run: Run, kind: StopKind) -> list[Dilemma]:
    """Return the templates in the order in which this run takes them. One event is about the world's own creatures."""
    words, seed = run.words, run.recipe.seed
    written: tuple[Dilemma, ...] = words.opening if kind == "start" else getattr(words, kind)
    local, general = [it for it in written if _kind_for(run, it)], [it for it in written if not it.needs]
    if len(local) < _ENOUGH_LOCAL or kind != "event":
        return _with_spares([*general, *local], seed, _HANDS[kind])
    first, *others = dealt(local, seed)
    return [first, *_with_spares(general, seed, _HANDS[kind] - 1), *others]


def _with_spares(written: list[Dilemma], seed: int, hand: int) -> list[Dilemma]:
    """Return this seed's hand, and then the rest. The first spares are those that no seed near it takes."""
    deck = enumerate(dealt(written, seed, hand))
    return [it for _, it in sorted(deck, key=lambda card: card[0] // hand % _RUNS_APART)]


def _kind_for(run: Run, dilemma: Dilemma) -> str:
    needed = dilemma.needs.replace(",", " ").title().split()
    return next((it for it in needed if run.world.kinds[it] >= _FEWEST_OF_A_KIND), "")


class DilemmaStop:
    def __init__(self, drawing: Drawing, dilemma: Dilemma) -> None:
        if kind := _kind_for(drawing.run, dilemma):
            drawing.blanks |= noun("kind", kind)
        self._drawing, self._dilemma, self._title = drawing, dilemma, drawing.say(dilemma.title)
        self._is_nor = drawing.run.recipe.game == "nor"
        self.consequences: list[Consequence] = []

    def parts(self) -> Iterator[AnyPart]:
        say, options = self._drawing.say, self._dilemma.ways
        ways = [self._way(option) for option in options]
        yield Choice(title=self._title, text=say(self._dilemma.text), ways=tuple(ways))
        yield from (self._check(option, way.mark) for option, way in zip(options, ways, strict=True) if option.check)

    def market(self) -> Iterator[AnyPart]:
        """Yield a trader's parts: the party can buy two different things."""
        options, left = self._dilemma.ways, self._mark("left")
        ways = [self._way(option) for option in options]
        ways = [replace(it, mark=it.mark or (self._mark(it.label) if it.price else left)) for it in ways]
        yield Choice(title=self._title, text=self._drawing.say(self._dilemma.text), ways=tuple(ways))
        again = (replace(it, when=f"not {it.mark}") if it.price else Way(label=it.label) for it in ways)
        yield Choice(title="Anything else?", when=f"not {left}", ways=tuple(again))

    def _mark(self, what: str) -> str:
        return f"{self._drawing.place.name[:60]}: {what[:120]}".lower()

    def _way(self, option: Course) -> Way:
        label = self._drawing.say(option.label)
        outcome = self._outcome(option, label)
        stakes = ", ".join(self._stakes(option))
        price = coins(option.price) if option.price else None
        way = Way(**asdict(outcome), label=f"{label} ({stakes})" if stakes else label, price=price)
        return replace(way, mark=self._mark(label)) if option.check else way

    def _stakes(self, option: Course) -> Iterator[str]:
        """Yield what a player is told before choosing: all that is sure to follow at once."""
        if option.price:
            yield f"pay {option.price} coin{'s' * (option.price > 1)}"
        if option.check:
            yield f"{option.check} against {_AGAINST[option.level]}" if self._is_nor else f"{option.level} check"
        if option.life:
            yield f"{'gain' if option.life > 0 else 'lose'} {abs(option.life)} {'life' if self._is_nor else 'Health'}"
        if option.heal:
            yield f"heal {option.heal}%"
        if option.coins:
            yield f"gain {option.coins} coin{'s' * (option.coins > 1)}"
        if option.card:
            yield "pick a rarer card" if option.card == "rare" else "pick a card"
        if option.xp and not self._is_nor:
            yield f"{option.xp} XP"

    def _check(self, option: Course, mark: str) -> AnyPart:
        title = self._drawing.say(option.label)
        title += " (check)" * (title == self._title)
        success = self._outcome(replace(option.passed, xp=option.passed.xp or 1), f"{title}, passed")
        failure = self._outcome(option.failed, f"{title}, failed")
        part: nor.PreparedCheck | sparks.PreparedCheck
        if self._is_nor and option.check:
            part = nor.PreparedCheck(title=title, stat=option.check, against=_AGAINST[option.level])
        else:
            part = sparks.PreparedCheck(title=title, difficulty=option.level, motivations=option.motivations())
        return replace(part, when=mark, success=success, failure=failure)

    def _outcome(self, result: Upshot, name: str) -> Outcome:
        drawing = self._drawing
        mark = SECRET if result.later == "secret" else self._mark(name) if result.later else ""
        if result.then:
            title = f"{drawing.place.name[:60]}: {name.removesuffix(', passed')[:120]}"
            self.consequences.append(Consequence(mark, result.later, self._title, title, result.then))
        loot = (*purse(result.coins), *([drawing.reward(rare=result.card == "rare")] if result.card else []))
        xp, deed = 0 if self._is_nor else result.xp, drawing.say(result.deed)[:200]
        return Outcome(drawing.say(result.text), result.life, result.heal, xp, mark, loot=loot, deed=deed)
