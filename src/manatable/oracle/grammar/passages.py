"""How sentences join into instructions, where one can change the last: "if you do", "otherwise", "instead"."""

from collections.abc import Callable

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.actions import AS_BEFORE
from manatable.oracle.grammar.changes import STILL, keeping_types
from manatable.oracle.grammar.costs import as_costs
from manatable.oracle.grammar.filters import a_noun
from manatable.oracle.grammar.sentences import chain, has_target, is_open_ended, real, sentence, statement
from manatable.oracle.grammar.tokens import with_abilities
from manatable.oracle.parser.combinators import Rule, series, table
from manatable.oracle.parser.rewriting import rewritten
from manatable.oracle.parser.symbols import (
    Abilities,
    Effects,
    Mention,
    condition,
    granted,
    instructions,
    integer,
    noun,
    plain,
)
from manatable.oracle.parser.vocabulary import ABILITY_WORDS

Sequel = Callable[[Effects], Effects | None]
"""A sentence that changes the meaning of the one before it."""


def on_last(change: Callable[[t.Effect], t.Effect | None]) -> Sequel:
    """Changes the last thing that the previous sentence did, looking inside a plain "if"."""

    def apply(effects: Effects) -> Effects | None:
        index = max((i for i, effect in enumerate(effects) if not isinstance(effect, t.Remember)), default=0)
        effect = effects[index]
        changed = change(effect)
        if changed is None and isinstance(effect, t.If | t.May) and not effect.otherwise:
            if effect.then:
                inner = apply(effect.then)
                changed = replace(effect, then=inner) if inner else None
            elif isinstance(effect, t.May):
                inner = apply(effect.do)
                changed = replace(effect, do=inner) if inner else None
        return (*effects[:index], changed, *effects[index + 1 :]) if changed else None

    return apply


def _outcome(then: Effects, otherwise: Effects) -> Sequel:
    """Return a sequel that adds "if you do" or "if you don't" effects to the previous sentence."""

    def on_offer(effect: t.Effect) -> t.Effect | None:
        if not isinstance(effect, t.May) or (then and effect.then) or (otherwise and effect.otherwise):
            return None
        return replace(effect, then=effect.then + then, otherwise=effect.otherwise + otherwise)

    def apply(effects: Effects) -> Effects | None:
        if len(real(effects)) == 1 and as_costs(effects) is not None:
            return (t.May(effects, then, otherwise, forced=True),)
        return on_last(on_offer)(effects)

    return apply


def _yours(sequel: Sequel, yours: bool) -> Sequel:
    """Limit a sequel to the right player: "if you do" follows your choice, and "if they do" another player's."""

    def apply(effects: Effects) -> Effects | None:
        offers = [node for node in t.walk(effects) if isinstance(node, t.May)]
        is_yours = not offers or plain(offers[-1].player) == t.YOU
        return sequel(effects) if is_yours == yours else None

    return apply


def _otherwise(effects: Effects) -> Sequel:
    def apply(before: Effects) -> Effects | None:
        branch = before[-1]
        if isinstance(branch, t.If | t.May) and branch.then and not branch.otherwise:
            return (*before[:-1], replace(branch, otherwise=effects))
        if isinstance(branch, t.Gamble) and branch.win and not branch.lose:
            return (*before[:-1], replace(branch, lose=effects))
        return None

    return apply


def _gambled(won: bool, effects: Effects) -> Sequel:
    def change(effect: t.Effect) -> t.Effect | None:
        if not isinstance(effect, t.Gamble):
            return None
        return replace(effect, win=effects) if won else replace(effect, lose=effects)

    return on_last(change)


def replaces_only_part(old: t.Effect, new: Effects) -> bool:
    """Whether "instead" restates some changes of a `Modify` and not others, which may be meant to stay."""
    kinds = {type(change) for it in new if isinstance(it, t.Modify) for change in it.changes}
    return isinstance(old, t.Modify) and bool(kinds) and kinds < {type(change) for change in old.changes}


def _instead(test: t.Condition, effects: Effects) -> Sequel:
    """Return the sequel for "if ..., do this instead".

    It applies only if the new sentence has the same kinds of effect as the old, so that it plainly replaces it all.
    """

    def apply(before: Effects) -> Effects | None:
        old, new = real(before), real(effects)
        if not old or [type(effect) for effect in old] != [type(effect) for effect in new]:
            return None
        if has_target(new) and not (isinstance(test, t.Compare) and isinstance(test.left, t.TimesPaid)):
            return None
        first = old[0]
        if any(replaces_only_part(effect, new) for effect in old):
            return None
        if isinstance(first, t.Damage) and len(old) == 1:
            if first.divided:
                return None
            (again,) = new
            if isinstance(again, t.Damage) and again.to == AS_BEFORE:
                return (t.If(test, (replace(again, to=first.to, source=first.source),), before),)
        return (t.If(test, effects, before),)

    return apply


def _still_a_land(effect: t.Effect) -> t.Effect | None:
    if not isinstance(effect, t.Modify) or not any(isinstance(change, t.Become) for change in effect.changes):
        return None
    return rewritten(effect, keeping_types)


def _tokens_have(abilities: Abilities) -> Sequel:
    def change(effect: t.Effect) -> t.Effect | None:
        if not isinstance(effect, t.CreateToken):
            return None
        token = with_abilities(effect.token, abilities)
        return replace(effect, token=token) if token else None

    return on_last(change)


def _spent_on(kind: t.Filter) -> Sequel:
    return on_last(lambda effect: replace(effect, only_for=kind) if isinstance(effect, t.AddMana) else None)


def _exiled_if_it_dies(effects: Effects) -> Effects | None:
    """Add "if a creature dealt damage this way would die this turn, exile it instead" to a single `Damage`."""
    hit = effects[0]
    if len(effects) != 1 or not isinstance(hit, t.Damage):
        return None
    creatures = t.Each(t.Filter(("Creature",), among=hit.to, states=("damaged this turn",)))
    return hit, t.Modify(creatures, (t.Rule("exiled if it dies"),))


def _more_tokens(test: t.Condition, size: int) -> Sequel:
    def change(effect: t.Effect) -> t.Effect | None:
        return t.If(test, (replace(effect, count=size),), (effect,)) if isinstance(effect, t.CreateToken) else None

    return lambda effects: on_last(change)(real(effects)) if len(real(effects)) == 1 else None


def _drained(effects: Effects) -> Effects | None:
    loss = effects[-1]
    if not isinstance(loss, t.LoseLife):
        return None
    return (*effects, t.GainLife(t.AmountThisWay("life lost")))


def _if_revealed(kind: t.Filter, effects: Effects) -> Sequel:
    def change(offer: t.Effect) -> t.Effect | None:
        match offer:
            case t.May(do=(t.Reveal(what=Mention(pronoun="that" | "it") as card),), then=()):
                return replace(offer, then=(t.If(t.Matches(card, kind), effects),))
        return None

    return on_last(change)


THEY = "(they|that player|the player)"
sequel: Rule[Sequel] = Rule()
sequel.add("if you do , _", statement, lambda effects: _yours(_outcome(effects, ()), True))
sequel.add("if you (don't|can't) , _", statement, lambda effects: _yours(_outcome((), effects), True))
sequel.add(f"if {THEY} (do|does) , _", statement, lambda effects: _yours(_outcome(effects, ()), False))
sequel.add(f"if {THEY} (don't|doesn't) , _", statement, lambda effects: _yours(_outcome((), effects), False))
sequel.add("when you do , _", statement, lambda effects: _yours(_outcome((t.Delay(None, t.Mode(effects)),), ()), True))
sequel.add(f"({ABILITY_WORDS}) — _", sequel, lambda change: change)
sequel.add("if _ , create _ of those tokens instead", condition, integer, _more_tokens)
sequel.let("you gain (life equal to the life lost this way|that much life)", _drained)
sequel.add("if _ is revealed this way , _", a_noun, statement, _if_revealed)
sequel.add("otherwise , _", statement, _otherwise)
sequel.add("if you _ [the flip] , _", table({"win": True, "lose": False}), statement, _gambled)
sequel.add("if _ , (_ instead|instead _)", condition, statement, _instead)
sequel.add("_ instead if _", chain, condition, lambda effects, test: _instead(test, effects))
sequel.let(
    "(it|they|(that|the) creature|those creatures|(a creature|creatures) destroyed this way) can't be regenerated",
    on_last(lambda effect: replace(effect, no_regeneration=True) if isinstance(effect, t.Destroy) else None),
)
sequel.let(STILL, on_last(_still_a_land))
sequel.add("(it has|they have|the token has|it gains|they gain|that token gains) _", granted, _tokens_have)
sequel.add(
    "spend this mana only to cast [a|an] _",
    noun,
    lambda kind: _spent_on(kind.filter) if kind.filter.zone == "stack" else None,
)
sequel.let(
    "if that spell is countered this way , exile it instead of putting it into its owner 's graveyard",
    lambda effects: (
        rewritten(effects, lambda node: replace(node, to="exile") if isinstance(node, t.CounterSpell) else None)
        if any(isinstance(node, t.CounterSpell) for node in t.walk(effects))
        else None
    ),
)
sequel.let("if a creature dealt damage this way would die this turn , exile it instead", _exiled_if_it_dies)


def _is_only_a_sequel(effects: Effects) -> bool:
    """Whether a sentence only makes sense as a sequel: "it can't be regenerated" belongs to the `Destroy` before it."""
    first = effects[0]
    return isinstance(first, t.Modify) and is_open_ended(first) and first.changes == (t.Rule("can't be regenerated"),)


def _with_sequels(effects: Effects, sequels: tuple[Sequel, ...]) -> Effects | None:
    changed: Effects | None = effects
    for change in sequels:
        changed = changed and change(changed)
    return changed


passage: Rule[Effects] = Rule()
"""A sentence and its sequels."""
passage.add("[then] _ .", sentence, lambda effects: None if _is_only_a_sequel(effects) else effects)
passage.add("[then] _ . _ .", sentence, series(sequel, "."), _with_sequels)


def _continued(first: Effects, rest: Effects) -> Effects | None:
    """Join two passages. After "when you do", the second belongs inside that trigger.

    Refuses "it has ..." after a token is made, since a sequel reads that as part of the token.
    """
    last, following = first[-1], rest[0]
    if isinstance(last, t.May) and last.then and isinstance(reflex := last.then[0], t.Delay) and not reflex.event:
        return (*first[:-1], replace(last, then=(t.Delay(None, t.Mode(reflex.mode.effects + rest)),)))
    if isinstance(following, t.Modify) and is_open_ended(following) and _tokens_have(())(first):
        return None
    return first + rest


instructions.include(passage)
instructions.add("_ _", passage, instructions, _continued)
instructions.add(f"({ABILITY_WORDS}) — _", instructions, lambda effects: effects)
