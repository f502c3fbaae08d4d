"""Effects that last "for as long as" something is true of what they change."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.filters import state
from manatable.oracle.grammar.sentences import chain, is_open_ended, whole
from manatable.oracle.parser.combinators import Rule
from manatable.oracle.parser.symbols import Effects, action, clause, counter_kind

_EACH = t.Context("each")
_IT = "(it|that creature|that land|that permanent)"

lasting: Rule[t.Condition] = Rule()
lasting.add(
    f"for as long as {_IT} has (a|an) _ counter on it",
    counter_kind,
    lambda kind: t.Matches(_EACH, t.Filter(counter=kind)),
)
lasting.add(f"for as long as {_IT} (remains|is|'s) _", state, lambda kind: t.Matches(_EACH, kind))
lasting.let("for as long as ~ remains attached to it", t.Matches(t.THIS, t.Filter(attached_to=_EACH)))


def _as_long_as(effects: Effects, test: t.Condition) -> Effects | None:
    if not all(isinstance(effect, t.Modify) and is_open_ended(effect) for effect in effects):
        return None
    return tuple(replace(effect, lasts_while=test) for effect in effects if isinstance(effect, t.Modify))


clause.add("_ _", action, lasting, lambda effect, test: _as_long_as((effect,), test))
whole.add("_ , _", lasting, chain, lambda test, effects: _as_long_as(effects, test))
