"""How clauses join into sentences, and sentences into an ability's instructions."""

from collections.abc import Callable

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.actions import AS_BEFORE
from manatable.oracle.grammar.amounts import counted, scaled
from manatable.oracle.grammar.changes import Predicate, keeping_types, permanents, predicate, predicated
from manatable.oracle.grammar.costs import as_costs
from manatable.oracle.grammar.deeds import NEXT, done_by, in_a_row, payment
from manatable.oracle.grammar.parsing import Rule, series, table
from manatable.oracle.grammar.references import single
from manatable.oracle.grammar.rewriting import rewritten
from manatable.oracle.grammar.symbols import (
    Abilities,
    Deed,
    Effects,
    LeadingIf,
    Mention,
    action,
    amount,
    clause,
    condition,
    deed,
    deeds,
    duration,
    events,
    granted,
    instructions,
    integer,
    noun,
    plain,
    player,
)
from manatable.oracle.grammar.tokens import with_abilities
from manatable.oracle.grammar.vocabulary import ABILITY_WORDS

Sentences = tuple[Effects, ...]
Sequel = Callable[[Effects], Effects | None]
"""A sentence that changes the meaning of the one before it."""


def real(effects: Effects) -> Effects:
    return tuple(effect for effect in effects if not isinstance(effect, t.Remember))


def _has_target(effects: Effects) -> bool:
    return any(isinstance(node, Mention) and node.target for node in t.walk(effects))


def _is_open_ended(effect: t.Effect) -> bool:
    return isinstance(effect, t.Modify) and effect.duration == "forever"


def _followed(first: Effects, rest: Effects) -> Effects | None:
    """A later duration, or an offer, could reach over the "and" or not; such a sentence is left to people."""
    timed = any(isinstance(effect, t.Modify) and not _is_open_ended(effect) for effect in rest)
    if (timed and _is_open_ended(first[-1])) or (isinstance(first[-1], t.ForEach | t.May) and _offers(first)):
        return None
    return first + rest


def _offers(effects: Effects) -> bool:
    last = effects[-1]
    return _offers(last.effects) if isinstance(last, t.ForEach) else isinstance(last, t.May) and not last.otherwise


def _unless(effects: Effects, who: Mention, price: Deed) -> Effects | None:
    paid = as_costs(price(who))
    return None if paid is None or who.plural else (t.May(paid, otherwise=effects, player=who),)


def _may_have(what: Mention, predicates: tuple[Predicate, ...]) -> Effects | None:
    effects = predicated(what, predicates)
    return effects and (t.May(effects),)


def _may_pay(pay: Deed) -> Effects | None:
    """Here a lone {X} is the player's to choose."""
    effects = pay(t.YOU)
    return (t.May((t.PayMana("{X}"),) if effects == (t.PayMana("{1}", t.X()),) else effects),) if effects else None


def _later(step: t.Event, effects: Effects) -> Effects:
    return (t.Delay(step, t.Mode(effects)),)


clause.add("_", action, lambda effect: (effect,))

price: Rule[Deed] = Rule()
price.include(deed, deeds)
price.add("pays? _", payment, lambda pay: pay)
price.add("_", action, lambda effect: lambda _: (effect,))
next_step = table(
    {
        "at the beginning of the next end step": t.Event("step", step="end"),
        "at the beginning of your next end step": t.Event("step", player=t.YOU, step="end"),
        "at the beginning of (the next turn 's upkeep|the next upkeep)": t.Event("step", step="upkeep"),
        "at the beginning of your next upkeep": t.Event("step", player=t.YOU, step="upkeep"),
        "at end of combat": t.Event("step", step="end of combat"),
    }
)

chain: Rule[Effects] = Rule()
last: Rule[Effects] = Rule()
"""Clauses whose reach would be unclear if another followed."""
last.add("you may _", chain, lambda effects: (t.May(effects),))
last.add("you may have _ _", permanents, series(predicate, "and"), _may_have)
last.add("you may have _ _", player, in_a_row, lambda who, do: (effects := done_by(who, do)) and (t.May(effects),))
last.add("you may pay _", payment, _may_pay)
last.add("_ _", clause, next_step, lambda effects, step: _later(step, effects))
chain.include(clause, last)
chain.add(f"_ ({NEXT}) _", clause, chain, _followed)

whole: Rule[Effects] = Rule()
whole.include(chain)
whole.add("_ if _", clause, condition, lambda effects, test: (t.If(test, effects),))
whole.add("_ unless _", clause, condition, lambda effects, test: (t.If(t.Not(test), effects),))
whole.add("_ unless _ _", clause, player, price, _unless)
whole.add("_ , _", next_step, chain, lambda step, effects: None if _has_target(effects) else _later(step, effects))
whole.add("_ , then if _ , _", clause, condition, chain, lambda first, test, then: (*first, t.If(test, then)))


def _lasting(time: t.Duration, effects: Effects) -> Effects | None:
    if not all(_is_open_ended(effect) for effect in effects):
        return None
    return tuple(replace(effect, duration=time) for effect in effects if isinstance(effect, t.Modify))


whole.add("_ , _", duration, chain, _lasting)


def _is_pronoun(node: t.Node) -> bool:
    return isinstance(node, Mention) and node.pronoun in ("it", "that")


def with_x(effects: Effects, size: t.Amount) -> Effects | None:
    """The definition comes last, but its pronouns cannot mean what the sentence goes on to make."""
    made = [node.at for node in t.walk(effects) if isinstance(node, Mention) and node.ref == t.Context("result")]
    if made:
        size = rewritten(size, lambda node: replace(node, at=made[0] - 0.25) if _is_pronoun(node) else None)
    defined = rewritten(effects, lambda node: size if isinstance(node, t.X) else None)
    return None if defined == effects else defined


def _repeated(factor: t.Amount, effects: Effects) -> Effects | None:
    """ "For each Elf, draw a card", where doing it so often is the same as doing so much at once."""
    first = effects[0]
    if len(real(effects)) > 1 or any(_is_pronoun(node) for node in t.walk(effects)):
        return None
    if isinstance(first, t.CreateToken | t.Draw):
        return (replace(first, count=scaled(first.count, factor)), *effects[1:])
    return (replace(first, amount=scaled(first.amount, factor)),) if isinstance(first, t.GainLife) else None


statement: Rule[Effects] = Rule()
statement.include(whole)
statement.add("_ , where x is _", whole, amount, with_x)
sentence: Rule[Effects] = Rule()
sentence.include(statement)
sentence.add("if _ , _", condition, statement, lambda test, effects: (LeadingIf(test, effects),))
sentence.let("flip a coin", (t.Gamble("coin"),))
sentence.let("clash with an opponent", (t.Gamble("clash"),))
sentence.add("_ , then clash with an opponent", chain, lambda effects: (*effects, t.Gamble("clash")))
sentence.add(
    "_ this turn , _",
    events,
    statement,
    lambda awaited, effects: (
        (t.Delay(awaited[0], t.Mode(effects), this_turn=True, repeats=True),) if len(awaited) == 1 else None
    ),
)


sentence.add(
    "when _ dies this turn , _",
    single,
    statement,
    lambda what, effects: (t.Delay(t.Event("dies", what), t.Mode(effects), this_turn=True),) if what.pronoun else None,
)
sentence.add("for each _ , _", counted, clause, _repeated)


def _on_last(change: Callable[[t.Effect], t.Effect | None]) -> Sequel:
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
    """ "If you do" and "if you don't"."""

    def on_offer(effect: t.Effect) -> t.Effect | None:
        if not isinstance(effect, t.May) or (then and effect.then) or (otherwise and effect.otherwise):
            return None
        return replace(effect, then=effect.then + then, otherwise=effect.otherwise + otherwise)

    def apply(effects: Effects) -> Effects | None:
        if len(real(effects)) == 1 and as_costs(effects) is not None:
            return (t.May(effects, then, otherwise, forced=True),)
        return _on_last(on_offer)(effects)

    return apply


def _yours(sequel: Sequel, yours: bool) -> Sequel:
    """Holds "you" and "they" to the player who was given the choice."""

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

    return _on_last(change)


def _instead(test: t.Condition, effects: Effects) -> Sequel:
    """Only where the new sentence does the same kinds of thing as the old, so that it plainly replaces all of it."""

    def apply(before: Effects) -> Effects | None:
        old, new = real(before), real(effects)
        if [type(effect) for effect in old] != [type(effect) for effect in new]:
            return None
        if _has_target(new) and not (isinstance(test, t.Compare) and isinstance(test.left, t.TimesPaid)):
            return None
        first = old[0]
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

    return _on_last(change)


def _spent_on(kind: t.Filter) -> Sequel:
    return _on_last(lambda effect: replace(effect, only_for=kind) if isinstance(effect, t.AddMana) else None)


def _exiled_if_it_dies(effects: Effects) -> Effects | None:
    """ "A creature dealt damage this way", where the sentence before hit one group."""
    hit = effects[0]
    if len(effects) != 1 or not isinstance(hit, t.Damage):
        return None
    creatures = t.Each(t.Filter(("Creature",), among=hit.to, states=("damaged this turn",)))
    return hit, t.Modify(creatures, (t.Rule("exiled if it dies"),))


def _more_tokens(test: t.Condition, size: int) -> Sequel:
    def change(effect: t.Effect) -> t.Effect | None:
        return t.If(test, (replace(effect, count=size),), (effect,)) if isinstance(effect, t.CreateToken) else None

    return lambda effects: _on_last(change)(real(effects)) if len(real(effects)) == 1 else None


def _drained(effects: Effects) -> Effects | None:
    loss = effects[-1]
    if not isinstance(loss, t.LoseLife):
        return None
    return (*effects, t.GainLife(scaled(loss.amount, t.Count(loss.player))))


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
sequel.add("otherwise , _", statement, _otherwise)
sequel.add("if you _ [the flip] , _", table({"win": True, "lose": False}), statement, _gambled)
sequel.add("if _ , (_ instead|instead _)", condition, statement, _instead)
sequel.add("_ instead if _", chain, condition, lambda effects, test: _instead(test, effects))
sequel.let(
    "(it|they|(that|the) creature|those creatures|(a creature|creatures) destroyed this way) can't be regenerated",
    _on_last(lambda effect: replace(effect, no_regeneration=True) if isinstance(effect, t.Destroy) else None),
)
sequel.let("(it 's still a land|they're still lands)", _on_last(_still_a_land))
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
    """A bare "it can't be regenerated" is about the destruction before it."""
    first = effects[0]
    return isinstance(first, t.Modify) and _is_open_ended(first) and first.changes == (t.Rule("can't be regenerated"),)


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
    """What follows "when you do" is part of that trigger, and what a new token "has" is read as a sequel."""
    last, following = first[-1], rest[0]
    if isinstance(last, t.May) and last.then and isinstance(reflex := last.then[0], t.Delay) and not reflex.event:
        return (*first[:-1], replace(last, then=(t.Delay(None, t.Mode(reflex.mode.effects + rest)),)))
    if isinstance(following, t.Modify) and _is_open_ended(following) and _tokens_have(())(first):
        return None
    return first + rest


instructions.include(passage)
instructions.add("_ _", passage, instructions, _continued)
instructions.add(f"({ABILITY_WORDS}) — _", instructions, lambda effects: effects)
