"""How clauses join into sentences."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.amounts import counted, scaled
from manatable.oracle.grammar.changes import Predicate, permanents, predicate, predicated
from manatable.oracle.grammar.costs import as_costs
from manatable.oracle.grammar.player_actions import NEXT, done_by, in_a_row, payment
from manatable.oracle.parser.combinators import Rule, series, table
from manatable.oracle.parser.rewriting import defining_x, rewritten
from manatable.oracle.parser.symbols import (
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
    player,
)


def real(effects: Effects) -> Effects:
    return tuple(effect for effect in effects if not isinstance(effect, t.Remember))


def has_target(effects: Effects) -> bool:
    return any(isinstance(node, Mention) and node.target for node in t.walk(effects))


def is_open_ended(effect: t.Effect) -> bool:
    return isinstance(effect, t.Modify | t.BecomeCopy) and effect.duration == "forever"


def _followed(first: Effects, rest: Effects) -> Effects | None:
    """Join clauses at "and" or "then". Refuses them if it is unclear whether a duration or a "may" covers both."""
    timed = any(isinstance(effect, t.Modify) and not is_open_ended(effect) for effect in rest)
    if (timed and is_open_ended(first[-1])) or (isinstance(first[-1], t.ForEach | t.May) and _offers(first)):
        return None
    return first + rest


def _offers(effects: Effects) -> bool:
    last = effects[-1]
    return _offers(last.effects) if isinstance(last, t.ForEach) else isinstance(last, t.May) and not last.otherwise


def _unless(effects: Effects, who: Mention, price: Deed) -> Effects | None:
    paid = as_costs(price(who))
    return None if paid is None or who.plural else (t.May(paid, otherwise=effects, player=who),)


def _may(effects: Effects) -> Effects:
    """Build "you may ...". A second "you may" with a target of its own stands even if the first is declined."""
    *first, second = effects
    if first and isinstance(second, t.May) and second.player == t.YOU and has_target(second.do):
        return t.May(tuple(first)), second
    return (t.May(effects),)


def _may_have(what: Mention, predicates: tuple[Predicate, ...]) -> Effects | None:
    effects = predicated(what, predicates)
    return effects and (t.May(effects),)


def _may_pay(pay: Deed) -> Effects | None:
    """Build "you may pay ...". Here {X} stays {X}, because the player chooses it while paying."""
    effects = pay(t.YOU)
    return (t.May((t.PayMana("{X}"),) if effects == (t.PayMana("{1}", t.X()),) else effects),) if effects else None


def _only_if(effects: Effects, test: t.Condition) -> Effects | None:
    """Refuse "you may play it this turn if ...", whose condition is tested when the card is played, and not now."""
    return None if any(isinstance(effect, t.AllowPlay) for effect in effects) else (t.If(test, effects),)


def _later(step: t.EventPattern, effects: Effects) -> Effects:
    return (t.Delay(step, t.Mode(effects)),)


clause.add("_", action, lambda effect: (effect,))

price: Rule[Deed] = Rule()
price.include(deed, deeds)
price.add("pays? _", payment, lambda pay: pay)
price.add("_", action, lambda effect: lambda _: (effect,))
next_step = table(
    {
        "at the beginning of the next end step": t.EventPattern("step", step="end"),
        "at the beginning of your next end step": t.EventPattern("step", player=t.YOU, step="end"),
        "at the beginning of (the next turn 's upkeep|the next upkeep)": t.EventPattern("step", step="upkeep"),
        "at the beginning of your next upkeep": t.EventPattern("step", player=t.YOU, step="upkeep"),
        "at end of combat": t.EventPattern("step", step="end of combat"),
    }
)

chain: Rule[Effects] = Rule()
last: Rule[Effects] = Rule()
"""Clauses whose reach would be unclear if another followed."""
last.add("you may _", chain, _may)
last.add("you may have _ _", permanents, series(predicate, "and"), _may_have)
last.add("you may have _ _", player, in_a_row, lambda who, do: (effects := done_by(who, do)) and (t.May(effects),))
last.add("you may pay _", payment, _may_pay)
last.add("_ _", clause, next_step, lambda effects, step: _later(step, effects))
chain.include(clause, last)
chain.add(f"_ ({NEXT}) _", clause, chain, _followed)

whole: Rule[Effects] = Rule()
whole.include(chain)
whole.add("_ if _", clause, condition, _only_if)
whole.add("_ unless _", clause, condition, lambda effects, test: _only_if(effects, t.Not(test)))
whole.add("_ unless _ _", clause, player, price, _unless)
whole.add("_ , _", next_step, chain, lambda step, effects: None if has_target(effects) else _later(step, effects))
whole.add("_ , then if _ , _", clause, condition, chain, lambda first, test, then: (*first, t.If(test, then)))


def _lasting(time: t.Duration, effects: Effects) -> Effects | None:
    if not all(is_open_ended(effect) for effect in effects):
        return None
    return tuple(replace(effect, duration=time) for effect in effects if isinstance(effect, t.Modify | t.BecomeCopy))


whole.add("_ , _", duration, chain, _lasting)


def _is_pronoun(node: t.Node) -> bool:
    return isinstance(node, Mention) and node.pronoun in ("it", "that")


def with_x(effects: Effects, size: t.Amount) -> Effects | None:
    """Apply "where X is ...". Its pronouns are moved earlier, so that they cannot mean what the sentence creates."""
    made = [node.at for node in t.walk(effects) if isinstance(node, Mention) and node.ref == t.Context("result")]
    # Nor can they mean what X itself picks out, as in "the top X cards".
    made += [node.at for node in t.walk(effects) if isinstance(node, Mention) and t.X() in t.walk((node.ref,))]
    if made:
        size = rewritten(size, lambda node: replace(node, at=min(made) - 0.25) if _is_pronoun(node) else None)
    return defining_x(effects, size)


def _repeated(factor: t.Amount, effects: Effects) -> Effects | None:
    """Read "for each Elf, draw a card" as one effect with a multiplied amount, where that means the same."""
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


sentence.add("for each _ , _", counted, clause, _repeated)
