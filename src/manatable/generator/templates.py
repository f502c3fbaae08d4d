"""The words of expeditions: ours, in `words/`, and those that a GM adds in the data folder's `expeditions/`."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from manatable.errors import ManatableError
from manatable.games.nor.model.layout import Stat
from manatable.games.sparks.model.wheel import Difficulty, motivation_named
from manatable.store.adventures import typed_text
from manatable.story import twists
from manatable.story.model import Twist
from manatable.story.script import joined

FOLDER = "expeditions"
MOST_LATER = 3

Nature = Literal["person", "beast", "dead"]
Effect = Literal[
    "", "weakness", "shaken", "blessing", "ward", "secret",
    "fury", "rally", "reinforcement", "aid", "gift", "purse", "harm"
]  # fmt: skip
Title = Annotated[str, Meta(min_length=1, max_length=80)]
Line = Annotated[str, Meta(max_length=140)]
Prose = Annotated[str, Meta(max_length=2000)]
Color = Literal["W", "U", "B", "R", "G", "C"]
CountryKind = Literal["plains", "water", "swamp", "mountain", "forest", "desert", "town", "temple", "cave", "camp"]

_NOUNS = ("foe", "beast", "folk", "kind")
BLANKS = (
    *(form.format(noun) for noun in _NOUNS for form in ("{}", "a_{}", "{}s")),
    *("villain", "a_villain", "followers", "name", "home", "lair", "place", "prize", "secret"),
)
_BLANK = re.compile(r"\{([^{}]*)\}")
_PLACE = re.compile(r"`\$\.(\w+)\[(\d+)\]")


class _Template(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Upshot(_Template, frozen=True, kw_only=True):
    text: Prose = ""
    life: Annotated[int, Meta(ge=-20, le=20)] = 0
    heal: Annotated[int, Meta(ge=0, le=100)] = 0
    coins: Annotated[int, Meta(ge=0, le=99)] = 0
    card: Literal["", "common", "rare"] = ""
    xp: Annotated[int, Meta(ge=0, le=9)] = 0
    deed: Line = ""
    later: Effect = ""
    then: Prose = ""
    """What is read when `later` comes about."""


class Course(Upshot, frozen=True, kw_only=True):
    label: Title
    price: Annotated[int, Meta(ge=0, le=99)] = 0
    check: Stat | None = None
    why: str = ""
    """The motivations that SPARKS allows for the check."""
    level: Difficulty = "hard"
    passed: Upshot = Upshot()
    failed: Upshot = Upshot()

    def motivations(self) -> tuple[str, ...]:
        return tuple(map(motivation_named, self.why.replace(",", " ").split()))


class Happening(_Template, frozen=True, kw_only=True):
    """What a stop can hold."""

    title: Title
    text: Prose
    country: Line = ""
    """The kinds of country that it can happen in or, after "not", those that it cannot."""

    def named_countries(self) -> list[str]:
        return self.country.lower().replace(",", " ").split()

    def can_happen_in(self, kinds: Collection[str]) -> bool:
        """Anything can happen at a place that is of no kind."""
        named = self.named_countries()
        return not (named and kinds) or any(kind in named for kind in kinds) != (named[0] == "not")


class Dilemma(Happening, frozen=True, kw_only=True):
    ways: Annotated[tuple[Course, ...], Meta(min_length=1, max_length=7)]
    needs: str = ""
    """Creature types, of which the world must have one."""

    def results(self) -> list[Upshot]:
        return [result for way in self.ways for result in (way, way.passed, way.failed)]

    def tells_the_secret(self) -> bool:
        return any(it.later == "secret" for it in self.results())


class Clash(Happening, frozen=True, kw_only=True):
    won: Prose
    who: tuple[Nature, ...] = ("person", "beast", "dead")
    wild: bool = False
    """Whether these enemies live here, and have nothing to do with the villain."""
    twist: Twist | None = None


class Delve(_Template, frozen=True, kw_only=True):
    title: Title
    text: Prose
    fight: Prose
    won: Prose
    vault: Prose


class Scheme(_Template, frozen=True, kw_only=True):
    title: Title
    trouble: Prose
    goal: Line
    omens: Annotated[tuple[Prose, ...], Meta(min_length=1, max_length=3)]
    trick: Twist
    secret: Prose
    """What undoes the trick, as a sentence."""
    undone: Prose
    lair: Prose
    won: Prose
    lost: Prose
    who: tuple[Nature, ...] = ("person", "beast", "dead")


class Country(_Template, frozen=True, kw_only=True):
    kind: CountryKind | None = None
    color: Color | None = None
    named: Prose = ""
    """Words, such as “crag”, that make a place this kind of country whatever its colours."""
    places: tuple[Title, ...] = ()
    scenery: tuple[Prose, ...] = ()


class Words(_Template, frozen=True, kw_only=True):
    names: tuple[Title, ...] = ()
    villain_names: tuple[Title, ...] = ()
    beast_names: tuple[Title, ...] = ()
    homes: tuple[Title, ...] = ()
    forks: tuple[Prose, ...] = ()
    victories: tuple[Prose, ...] = ()
    homecomings: tuple[Prose, ...] = ()
    retreats: tuple[Prose, ...] = ()
    country: tuple[Country, ...] = ()
    plot: tuple[Scheme, ...] = ()
    opening: tuple[Dilemma, ...] = ()
    event: tuple[Dilemma, ...] = ()
    rest: tuple[Dilemma, ...] = ()
    trader: tuple[Dilemma, ...] = ()
    treasure: tuple[Dilemma, ...] = ()
    fight: tuple[Clash, ...] = ()
    elite: tuple[Clash, ...] = ()
    dungeon: tuple[Delve, ...] = ()

    def __add__(self, other: "Words") -> "Words":
        return Words(**{field: getattr(self, field) + getattr(other, field) for field in self.__struct_fields__})


def filled(text: str, words: Mapping[str, str]) -> str:
    """Fill in a template's blanks. One that is written with a capital, such as {A_foe}, gets one."""

    def word(blank: re.Match[str]) -> str:
        found = words[blank[1].lower()]
        return found[:1].upper() + found[1:] if blank[1][0].isupper() else found

    return _BLANK.sub(word, text)


@cache
def own_words() -> Words:
    found = sorted(files("manatable.generator").joinpath("words").iterdir(), key=lambda it: it.name)
    return sum((parse(it.read_text("utf-8")) for it in found), Words())


def read_words(data_folder: Path) -> Words:
    """Return our words with the GM's. A file that cannot be used is refused by name."""
    words = own_words()
    for path in sorted((data_folder / FOLDER).glob("*")):
        if (
            ".toml" in map(str.lower, path.suffixes[-2:])
            and path.suffix.lower() in (".toml", ".txt")
            and path.name[0] != "."
        ):
            try:
                words += parse(typed_text(path.read_bytes(), "a template file"))
            except (ManatableError, OSError) as error:
                raise ManatableError(f"{FOLDER}/{path.name}: {error}") from None
    return words


def parse(text: str) -> Words:
    try:
        data = _joined(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        raise ManatableError(f"It is not valid TOML: {str(error)[:200]}") from None
    try:
        words = msgspec.convert(data, Words, strict=False)
    except msgspec.ValidationError as error:
        raise ManatableError(_located(str(error)[:300], data)) from None
    for field in words.__struct_fields__:
        for it in getattr(words, field):
            try:
                _check(field, it)
            except ManatableError as error:
                raise ManatableError(
                    f"In “{it[:40] if isinstance(it, str) else getattr(it, 'title', field)}”: {error}"
                ) from None
    return words


def _joined(data: Any) -> Any:
    if isinstance(data, dict):
        return {field: _joined(value) for field, value in data.items()}
    return list(map(_joined, data)) if isinstance(data, list) else joined(data) if isinstance(data, str) else data


def _located(error: str, data: dict[str, Any]) -> str:
    with suppress(LookupError, TypeError):
        if place := _PLACE.search(error):
            return f"{error}, in “{data[place[1]][int(place[2])]['title']!s:.80}”."
    return f"{error}."


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, Struct | tuple):
        for item in msgspec.structs.astuple(data) if isinstance(data, Struct) else data:
            yield from _strings(item)


def _check(field: str, template: object) -> None:
    for blank in (blank for text in _strings(template) for blank in _BLANK.findall(text)):
        if blank.lower() not in BLANKS:
            close = get_close_matches(blank.lower()[:40], BLANKS, 1)
            hint = f"Did you mean {{{close[0]}}}?" if close else f"The blanks are {', '.join(BLANKS)}."
            raise ManatableError(f"{{{blank[:40]}}} is not a blank. {hint}")
    if isinstance(template, Happening):
        _check_country(template.named_countries())
    if isinstance(template, Scheme):
        twists.changes(template.trick)
    elif isinstance(template, Clash) and template.twist:
        twists.changes(template.twist)
    elif field == "elite":
        raise ManatableError("An elite fight needs a twist.")
    elif isinstance(template, Dilemma):
        _check_ways(template, sells=field == "trader")


def _check_country(named: list[str]) -> None:
    kinds = get_args(CountryKind)
    for word in named[1:] if named[1:] and named[0] == "not" else named:
        if word not in kinds:
            raise ManatableError(f"“{word[:40]}” is not a kind of country. The kinds are {', '.join(kinds)}.")


def _check_ways(dilemma: Dilemma, *, sells: bool) -> None:
    if max(Counter(way.label.casefold() for way in dilemma.ways).values()) > 1:
        raise ManatableError("Two ways have the same label.")
    if all(way.price for way in dilemma.ways):
        raise ManatableError("One way must have no price, for a party with no coins.")
    results = dilemma.results()
    if sum(bool(it.later) for it in results) > MOST_LATER:
        raise ManatableError(f"At most {MOST_LATER} results can have a `later`.")
    if any(bool(it.then) != (it.later not in ("", "secret")) for it in results):
        raise ManatableError("`later` and `then` go together, except that a secret has no `then`.")
    for way in dilemma.ways:
        way.motivations()
        if bool(way.check) != bool(way.passed.text and way.failed.text):
            raise ManatableError(f"“{way.label}” needs all or none of `check`, `passed.text` and `failed.text`.")
        if way.check and (way.later or sells):
            raise ManatableError(f"“{way.label}” has a check, so it cannot be a trader's or have its own `later`.")
