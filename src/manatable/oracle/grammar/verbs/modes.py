"""Ways of choosing modes beyond a plain number."""

from manatable.oracle import tree as t
from manatable.oracle.grammar.abilities import Modes, body, choice
from manatable.oracle.parser.combinators import Rule, series, table
from manatable.oracle.parser.symbols import Effects, condition, instructions

_ALL = 99
choice.let("any number", (0, _ALL))
choice.let("up to three", (0, 3))
picking: Rule[t.Picking] = Rule()
picking.let(". you may choose the same mode more than once .", t.Picking(repeats=True))
picking.let("at random (—|.)", t.Picking(random=True))
picking.let("that hasn't been chosen —", t.Picking(once="ever"))
picking.let("that hasn't been chosen this turn —", t.Picking(once="turn"))
wider = table(
    {
        "you may choose (both|two)": (1, 2),
        "choose (both|two)": (2, 2),
        "choose one or more": (1, _ALL),
        "choose any number": (0, _ALL),
    }
)
picking.add(
    ". if _ [as you cast ~] , _ [instead] .", condition, wider, lambda test, size: t.Picking(wider_if=test, wider=size)
)


def _modal(size: tuple[int, int], how: t.Picking, options: tuple[Effects, ...]) -> Modes:
    most = size[1] if how.repeats else min(size[1], len(options))
    return tuple(t.Mode(effects, picking=how) for effects in options), (size[0], most)


body.add("choose _ _ • _", choice, picking, series(instructions, "•"), _modal)
