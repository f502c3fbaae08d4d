"""Choices that later text refers to, and the cards that a permanent has exiled."""

from manatable.cards.mana import BASIC_LAND_TYPES
from manatable.oracle import tree as t
from manatable.oracle.grammar.changes import change, permanents, predicate
from manatable.oracle.grammar.filters import described, detail, feature
from manatable.oracle.grammar.passages import Sequel, sequel
from manatable.oracle.parser import choices
from manatable.oracle.parser.combinators import Rule, flag, several, table
from manatable.oracle.parser.symbols import (
    Effects,
    Mention,
    action,
    amount,
    clause,
    color,
    condition,
    duration,
    here,
    number,
    player,
)
from manatable.oracle.parser.vocabulary import CARD_TYPES

CHOSEN_PLAYER = t.Players("chosen")

action.let("choose a basic land type", t.ChooseValue("basic land type"))
action.let("choose a card type", t.ChooseValue("card type"))
action.let("choose a permanent type", t.ChooseValue("permanent type"))
action.let("choose (a|any) card name", t.ChooseValue("card name"))
action.add("choose (a|an) _ card name", described, lambda kind: t.ChooseValue("card name", filter=kind.filter))
action.add("choose _", several(color, "or"), lambda letters: t.ChooseValue("color", letters))
action.add(
    "choose a color other than _",
    color,
    lambda but: t.ChooseValue("color", tuple(letter for letter in "WUBRG" if letter != but)),
)
action.add(
    "choose _",
    several(table({name.lower(): name for name in CARD_TYPES}), "or"),
    lambda names: t.ChooseValue("card type", names),
)
action.add(
    "choose _",
    several(table({name.lower(): name for name in BASIC_LAND_TYPES}), "or"),
    lambda names: t.ChooseValue("basic land type", names),
)


def _choose_player(foe: bool, random: bool, at: int) -> Effects:
    choice = t.ChooseValue("opponent" if foe else "player", random=random)
    return choice, t.Remember(Mention(at=at, ref=CHOSEN_PLAYER, sort="player"))


clause.add("choose _ _ _", table({"an opponent": True, "a player": False}), flag("at random"), here, _choose_player)
player.add("the chosen (player|opponent) _", here, lambda at: Mention(at=at, ref=CHOSEN_PLAYER, sort="player"))

detail.let("with the chosen name", t.Filter(states=("chosen name",)))
detail.let("of the chosen (creature|card|land) type", t.Filter(states=("chosen type",)))
feature.let("the chosen name", t.Filter(states=("chosen name",)))
detail.let("of the creature type of your choice", t.Filter(named=choices.TYPE_TO_CHOOSE))
detail.let("of the color of your choice", t.Filter(named=choices.COLOR_TO_CHOOSE))
detail.let("of that type", t.Filter(named=choices.THAT_TYPE))
detail.let("of that color", t.Filter(named=choices.THAT_COLOR))

TYPE = "the chosen [creature] type"
change.let(f"(is|are) {TYPE} in addition to (its|their) other [creature] types", (t.Become(chosen="type"),))
change.let(f"(is|are|becomes?) {TYPE}", (t.Become(chosen="type", replace_subtypes=True),))
change.let("(is|are|becomes?) the chosen color", (t.Become(chosen="color"),))
predicate.add(
    "becomes? the creature type of your choice _ _",
    flag("in addition to its other types"),
    duration,
    lambda keeps, time: (
        lambda what: (
            t.ChooseValue("creature type"),
            t.Modify(what, (t.Become(chosen="type", replace_subtypes=not keeps),), time),
        )
    ),
)

_EXILED = t.Context("exiled")
detail.let("exiled with (~|it)", t.Filter(zone="exile", among=_EXILED))
condition.let("a card is exiled with (~|it)", t.Compare(t.Count(_EXILED), ">=", 1))


def _after_choosing(sort: str, *effects: t.Effect) -> Sequel:
    """Return a sequel for a sentence with "that color" or "that type", which must follow the choice of one."""
    return lambda before: (
        (*before, *effects) if isinstance(last := before[-1], t.ChooseValue) and last.sort == sort else None
    )


of_that_color: Rule[t.Amount] = Rule()
of_that_color.add("an amount of mana of that color equal to _", amount, lambda size: size)
of_that_color.add("_ mana of that color", number, lambda size: size)
sequel.add("add _", of_that_color, lambda size: _after_choosing("color", t.AddMana((), size)))
sequel.add(
    "_ becomes? that type _",
    permanents,
    duration,
    lambda what, time: _after_choosing(
        "creature type", t.Modify(what, (t.Become(chosen="type", replace_subtypes=True),), time)
    ),
)
