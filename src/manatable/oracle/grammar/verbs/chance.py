"""Dice and coins. What they show is X for the rest of the ability."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.abilities import Modes, body
from manatable.oracle.grammar.passages import on_last, sequel
from manatable.oracle.grammar.sentences import statement
from manatable.oracle.parser.combinators import Rule, Word, series, table
from manatable.oracle.parser.symbols import (
    Effects,
    action,
    amount,
    clause,
    condition,
    count,
    here,
    instructions,
    integer,
    loose,
    number,
    per,
)
from manatable.oracle.tree import verbs as v

_SIDES = {"four": 4, "six": 6, "eight": 8, "ten": 10, "twelve": 12, "twenty": 20}
die = table({f"(d{sides}|{name}-sided (die|dice))": sides for name, sides in _SIDES.items()} | {"d100": 100})
roll: Rule[v.RollDice] = Rule()
roll.add("_ _", count, die, lambda size, sides: v.RollDice(sides, size))
action.add("roll _", roll, lambda it: it if it.count == 1 else None)
action.add("roll _ and add _", roll, amount, lambda it, plus: replace(it, plus=plus) if it.count == 1 else None)
action.add(
    "roll _ and subtract _",
    roll,
    amount,
    lambda it, less: replace(it, plus=t.Product(-1, less)) if it.count == 1 else None,
)
action.add("roll _ and ignore (the lower roll|all but the highest roll)", roll, lambda it: replace(it, keep="highest"))
action.add("flip _ coins", number, lambda size: v.RollDice(2, size))
action.let("flip a coin until you lose a flip", v.RollDice(2, keep="until lost"))
amount.let("the result", v.ROLLED)
per.let("(flip you (win|won)|coin that comes up heads)", v.ROLLED)
condition.add("(the result is|you roll|you rolled) [a] _", integer, lambda size: t.Compare(v.ROLLED, "==", size))
condition.add(
    "(the result is|you roll|you rolled) [a] _ or _",
    integer,
    table({"(more|higher|greater)": True, "(less|lower)": False}),
    lambda size, more: t.Compare(v.ROLLED, ">=" if more else "<=", size),
)
sequel.add(
    "if (it|the coin) comes up _ , _",
    table({"heads": True, "tails": False}),
    statement,
    lambda heads, effects: on_last(
        lambda it: (
            (replace(it, win=effects) if heads else replace(it, lose=effects))
            if isinstance(it, t.Gamble) and it.game == "coin"
            else None
        )
    ),
)

span: Rule[t.Condition] = Rule()
span.add("_", integer, lambda only: t.Compare(v.ROLLED, "==", only))
span.add("_ +", integer, lambda least: t.Compare(v.ROLLED, ">=", least))
span.add("_ or less", integer, lambda most: t.Compare(v.ROLLED, "<=", most))
span.add(
    "_ — _",
    integer,
    integer,
    lambda least, most: t.AllOf((t.Compare(v.ROLLED, ">=", least), t.Compare(v.ROLLED, "<=", most))),
)
row: Rule[t.Effect] = Rule()
row.add("_ _ _", span, Word(lambda token: token == "|" or None), instructions, lambda test, _, steps: t.If(test, steps))


def _with_table(effects: Effects, rows: Effects) -> Modes | None:
    rolls = isinstance(effects[-1], v.RollDice) and not any(isinstance(node, v.RollDice) for node in t.walk(rows))
    return ((t.Mode((*effects, *rows)),), (1, 1)) if rolls else None


body.add("_ _", instructions, series(row, ""), _with_table)
clause.add("you flip a coin _", here, lambda at: (loose(at), t.Gamble("coin")))
clause.add("flip a coin _", here, lambda at: (loose(at), t.Gamble("coin")))
