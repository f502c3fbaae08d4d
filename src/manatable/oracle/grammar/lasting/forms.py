"""Changes of type, colour and base size: "becomes a 3/3 Bear creature", "isn't a creature"."""

from typing import Literal

from manatable.cards.mana import BASIC_LAND_TYPES
from manatable.oracle import tree as t
from manatable.oracle.grammar.changes import (
    OTHER_ABILITIES,
    OTHER_CARD_TYPES,
    OTHER_CREATURE_TYPES,
    Predicate,
    change,
    colors,
    gift,
    in_order,
    permanents,
    predicate,
    type_words,
)
from manatable.oracle.grammar.filters import Run, described, quality, run
from manatable.oracle.grammar.references import target
from manatable.oracle.grammar.sentences import last
from manatable.oracle.parser.combinators import Rule, joined, listing, maybe, several, table
from manatable.oracle.parser.symbols import (
    Changes,
    Effects,
    Mention,
    action,
    amount,
    card_name,
    changes,
    clause,
    duration,
    here,
    its,
    number,
    plain_keyword,
    size_pair,
    things,
)
from manatable.oracle.tree.verbs import PhaseOut

Keeping = Literal["", "types", "colors and types"]
_OTHER = "in addition to (its|their|his|her) other"
_ANY_COLOR = "?"
_EVERY_TYPE = t.Grant((t.Keyword("changeling", text="Changeling"),))

keeping: Rule[Keeping] = table(
    {
        "": "",
        f"{_OTHER} [creature|land] types": "types",
        "(that 's still (a|an) (land|planeswalker|artifact|enchantment)|that are still lands)": "types",
        f"{_OTHER} colors and [creature] types": "colors and types",
    }
)
supertype: Rule[tuple[str, ...]] = table({"legendary": ("Legendary",), "snow": ("Snow",)})

base_size: Rule[t.SetStats] = Rule()
base_size.add("base power and [base] toughness each equal to _", amount, lambda size: t.SetStats(size, size))
base_size.add("base power _", number, lambda size: t.SetStats(size, None))
base_size.add("base toughness _", number, lambda size: t.SetStats(None, size))
base_size.add("base power equal to _", amount, lambda size: t.SetStats(size, None))
base_size.add("base toughness equal to _", amount, lambda size: t.SetStats(None, size))
change.add("(has|have) _", base_size, lambda size: (size,))


def _with(parts: tuple[Changes, ...]) -> Changes:
    made = joined(parts)
    grants = [it for it in made if isinstance(it, t.Grant) and it != _EVERY_TYPE]
    gained = joined(tuple(it.abilities for it in grants))
    return (*(it for it in made if it not in grants), *([t.Grant(gained)] if gained else []))


extra: Rule[Changes] = Rule()
extra.add("_", gift, lambda abilities: (t.Grant(abilities),))
extra.add("_", base_size, lambda size: (size,))
extra.add("base power and toughness _", size_pair, lambda pair: (t.SetStats(*pair),))
extra.add("power and toughness each equal to _", amount, lambda size: (t.SetStats(size, size),))
extra.let("all creature types", (_EVERY_TYPE,))
extras: Rule[Changes] = Rule()
extras.let("", ())
extras.add("with _", listing(extra, "and"), _with)

lead: Rule[tuple[tuple[str, ...], Changes]] = Rule()
"""The words before the colours: "legendary 4/4"."""
lead.let("", ((), ()))
lead.add("_", supertype, lambda names: (names, ()))
lead.add("_ _", maybe(supertype, ()), size_pair, lambda names, pair: (names, (t.SetStats(*pair),)))


def _become(
    first: tuple[tuple[str, ...], Changes], letters: str, words: Run, more: Changes, kept: Keeping
) -> Changes | None:
    supertypes, size = first
    kinds = type_words(words)
    if kinds and "Aura" in kinds[1]:
        # It would have to be given something to enchant.
        return None
    # With no size, "a black Zombie in addition to its other types" leaves open whether it keeps its colours.
    if kinds is None or (kept == "types" and letters != _ANY_COLOR and not (size or more)):
        return None
    types, subtypes = kinds
    became = t.Become(
        (*supertypes, *types),
        subtypes,
        None if letters == _ANY_COLOR else letters,
        replace_types=bool(types) and not kept and not {"Artifact", "Creature"} <= set(types),
        replace_subtypes=bool(subtypes) and not kept,
        add_colors=kept == "colors and types",
    )
    return (became, *size, *more)


def _subtypes(words: Run, adding: bool) -> Changes | None:
    kinds = type_words(words)
    return (t.Become(subtypes=kinds[1], replace_subtypes=not adding),) if kinds and not kinds[0] else None


form: Rule[Changes] = Rule()
"""What follows "is" or "becomes"."""
form.add("[a|an] _ _ _ _ _", lead, maybe(colors, _ANY_COLOR), run, extras, keeping, _become)
form.add("_", colors, lambda letters: (t.Become(colors=letters),))
form.add(f"_ {_OTHER} colors", colors, lambda letters: (t.Become(colors=letters, add_colors=True),))
form.add("_", size_pair, lambda pair: (t.SetStats(*pair),))
form.add(f"_ [{_OTHER} types]", supertype, lambda names: (t.Become(names),))
form.add("also (a|an) _", listing(quality, "and"), lambda words: _subtypes(words, adding=True))
form.add("(a|an) _ _", several(quality, "and"), keeping, lambda words, kept: _subtypes(words, bool(kept)))
form.let(f"every basic land type {_OTHER} types", (t.Become(subtypes=tuple(BASIC_LAND_TYPES)),))
change.add("(is|are|'s|becomes?) _", form, lambda made: made)
action.add(
    "they're _ _", here, form, lambda at, made: t.Modify(Mention(at=at, pronoun="them", plural=True), made, "forever")
)

_NOT = "(isn't|aren't|is not|'s not|is no longer|'s no longer)"
change.add(f"{_NOT} _", supertype, lambda names: (t.Become(drop=names),))
change.add(f"{_NOT} (a|an) _", quality, lambda word: (t.Become(drop=word.filter.types),) if word.is_noun else None)
change.let("loses? all creature types", (t.Become(drop=("creature types",)),))
change.let("loses? all land types and abilities", (t.Become(drop=("land types",)), t.LoseAbilities()))
change.let("(has|have) no abilities", (t.LoseAbilities(),))
lost: Rule[t.Change] = table(
    {"abilities": OTHER_ABILITIES, "card types": OTHER_CARD_TYPES, "creature types": OTHER_CREATURE_TYPES}
)
change.add("[it] loses? all other _", listing(lost, "and"), lambda markers: markers)
change.add("(has|have|gains?) all activated abilities of _", things, lambda lenders: (t.BorrowAbilities(lenders),))


def _either(options: tuple[Changes, ...], time: t.Duration) -> Predicate:
    return lambda what: (t.OneOf(tuple((t.Modify(what, made, time),) for made in options)),)


predicate.add("becomes? [your choice of] _ _", several(form, "or"), maybe(duration, "forever"), _either)
predicate.add(
    "loses? your choice of _ _",
    several(plain_keyword, "or"),
    duration,
    lambda names, time: _either(tuple((t.LoseAbilities((name,)),) for name in names), time),
)
predicate.add(
    f"becomes? the basic land type of your choice {_OTHER} types _",
    duration,
    lambda time: _either(tuple((t.Become(subtypes=(land,)),) for land in BASIC_LAND_TYPES), time),
)
predicate.let(
    "becomes? the color of your choice", _either(tuple((t.Become(colors=letter),) for letter in "WUBRG"), "forever")
)
change.let("becomes? the color or colors of your choice", (t.Become(any_colors=True),))
change.let("becomes? saddled", (t.Grant((t.Keyword("saddled", shorthand=True, text="Saddled"),)),))
change.add("(is|are|becomes?) _ named _", form, card_name, lambda made, name: (*made, t.Become(name=name)))
changes.add(
    "_ and _ , and it loses all other _",
    change,
    change,
    listing(lost, "and"),
    lambda first, second, markers: in_order((first, second, markers)),
)
predicate.add(
    "gains? protection from _ or from the color of your choice _",
    described,
    duration,
    lambda kind, time: _either(
        tuple(
            (t.Grant((t.Keyword("protection", filter=it),)),)
            for it in (kind.filter, *(t.Filter(colors=letter) for letter in "WUBRG"))
        ),
        time,
    ),
)
predicate.let("phases? out", lambda what: (PhaseOut(what),))
last.add("you may have _ become _", permanents, form, lambda what, made: (t.May((t.Modify(what, made, "forever"),)),))

recolored: Rule[tuple[Changes, ...]] = Rule()
recolored.add("_", colors, lambda letters: ((t.Become(colors=letters),),))
recolored.let("the color of your choice", tuple((t.Become(colors=letter),) for letter in "WUBRG"))


def _recolored_spell(what: Mention, options: tuple[Changes, ...], time: t.Duration) -> Effects | None:
    if (
        what.noun is None
        or what.noun.zone == "battlefield"
        or "stack" not in (it.zone for it in (what.noun, *what.noun.or_else))
    ):
        return None
    return _either(options, time)(what) if len(options) > 1 else (t.Modify(what, options[0], time),)


clause.add("_ becomes _ _", target, recolored, maybe(duration, "forever"), _recolored_spell)

# "Change ~'s base power to ...", "have its base power and toughness become ...".

Sizes = tuple[t.Amount, t.Amount]
both_sizes: Rule[Sizes] = Rule()
both_sizes.include(size_pair)
both_sizes.add("_ power and toughness", its, lambda model: (t.StatOf(model, "power"), t.StatOf(model, "toughness")))
one_size: Rule[t.Amount] = Rule()
one_size.include(amount, number)
sized: Rule[Mention] = Rule()
sized.add("_ base power and toughness", its, lambda what: what)
sized.add("the base power and toughness of _", permanents, lambda what: what)
_TO = "(to|become|become equal to|becomes|becomes equal to)"
resized: Rule[t.Effect] = Rule()
resized.add(
    f"_ {_TO} _ _",
    sized,
    both_sizes,
    maybe(duration, "forever"),
    lambda what, pair, time: t.Modify(what, (t.SetStats(*pair),), time),
)
resized.add(
    f"_ base power {_TO} _ _",
    its,
    one_size,
    maybe(duration, "forever"),
    lambda what, size, time: t.Modify(what, (t.SetStats(size, None),), time),
)
action.add("(change|have) _", resized, lambda effect: effect)
action.add(
    "switch the power and toughness of _ _",
    permanents,
    duration,
    lambda what, time: t.Modify(what, (t.SwitchStats(),), time),
)
