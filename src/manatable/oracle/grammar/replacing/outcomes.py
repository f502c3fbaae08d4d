"""What every replacement shares: "if <event>, <outcome>", and what the outcome's pronouns mean."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.sentences import chain, whole
from manatable.oracle.grammar.statics import holds
from manatable.oracle.parser.combinators import Rule, table
from manatable.oracle.parser.rewriting import rewritten
from manatable.oracle.parser.symbols import Abilities, Effects, Mention, clause, condition, duration, plain

T = TypeVar("T")
Outcome = Callable[[t.Replace], t.Replace | None]

AFFECTED, DEALER, THAT_MUCH = t.Context("affected"), t.Context("dealer"), t.EventAmount()
PREVENTED = t.Count(Mention(pronoun="prevented"))
"""The damage prevented this way. Outside a replacement nothing resolves it, so the reading fails."""

_WITHOUT_QUESTIONS = (t.PutCounters, t.RemoveCounters, t.CreateToken, t.GainLife, t.Remember, t.Delay, t.If)
"""What may stand in for a death, which can come while nobody can be asked anything."""

this_turn: Rule[t.Duration] = table({"this turn": "end of turn", "this combat": "end of combat", "": "forever"})
"""While it is being read, a replacement that names no time lasts "forever"."""
event: Rule[t.Replace] = Rule()
outcome: Rule[Outcome] = Rule()


def _is_player(ref: t.Ref) -> bool:
    return ref.sort == "player" if isinstance(ref, Mention) else isinstance(ref, t.Players)


def _is_object(ref: t.Ref | None) -> bool:
    if isinstance(ref, t.Together):
        return any(map(_is_object, ref.parts))
    return ref is not None and not _is_player(ref)


def _object_meant(rule: t.Replace, word: Mention) -> t.Ref | None:
    """Which part of the event "it" or "that creature" means, if just one fits."""
    is_moved = rule.event in ("dies", "to graveyard")
    parts = {AFFECTED: rule.subject or (AFFECTED if is_moved else None), DEALER: rule.source}
    named = {part: plain(ref) for part, ref in parts.items() if ref and _is_object(ref)}
    if word.pronoun == "that":
        named = {part: ref for part, ref in named.items() if ref != t.THIS}
    if len(named) != 1:
        return None
    ((part, ref),) = named.items()
    return t.THIS if ref == t.THIS and not is_moved else part


def about(rule: t.Replace, words: T) -> T:
    """Give an outcome's pronouns their meaning in the event, unless the outcome itself has named something nearer."""
    nodes = list(t.walk(words if isinstance(words, t.Node | tuple) else ()))
    pointed = [it for it in nodes if isinstance(it, Mention) and it.pronoun == "that"]
    named = [it for it in nodes if isinstance(it, Mention) and not it.pronoun and it.ref != t.YOU]

    def follows(word: Mention, sort: str) -> bool:
        rivals = (it for it in named if it.sort == sort and not (word.pronoun == "that" and it.ref == t.THIS))
        return any(it.at < word.at for it in rivals)

    def meant(node: t.Node) -> object | None:
        if isinstance(node, t.Count) and isinstance(node.of, Mention) and node.of.pronoun in ("that much", "prevented"):
            return THAT_MUCH if node != PREVENTED or rule.prevents else None
        if not isinstance(node, Mention):
            return None
        if node.pronoun in ("it", "only it", "that") and not follows(node, "object"):
            # After "that creature", "it" goes on meaning that creature.
            return _object_meant(rule, next((it for it in pointed if it.at < node.at), node))
        if node.pronoun == "they" and not follows(node, "player"):
            is_another = rule.subject and _is_player(rule.subject) and plain(rule.subject) != t.YOU
            return t.ControllerOf(AFFECTED) if is_another else None
        if node.pronoun == "dealer" and rule.event == "damage":
            return DEALER
        return AFFECTED if node.pronoun == "either" else None

    return rewritten(words, meant)


def doing(rule: t.Replace, effects: Effects) -> t.Replace | None:
    """Add what else happens. Damage that "it" deals is refused, since that is the same damage changed."""
    nodes = list(t.walk(effects))
    if rule.event == "damage" and any(
        isinstance(it, t.Damage) and isinstance(it.source, Mention) and it.source.pronoun for it in nodes
    ):
        return None
    if rule.event in ("dies", "to graveyard") and any(
        isinstance(it, t.Chosen) or (isinstance(it, t.Effect) and not isinstance(it, _WITHOUT_QUESTIONS))
        for it in nodes
    ):
        return None
    return replace(rule, effects=rule.effects + about(rule, effects))


def _in_its_place(effects: Effects) -> Outcome:
    def apply(rule: t.Replace) -> t.Replace | None:
        if rule.event not in ("damage", "draws", "gains life"):
            return None
        if isinstance(effects[0], t.GainLife) and rule.event == "gains life":
            return None
        match effects:
            case (t.May(do=chosen, then=(), otherwise=()),) if rule.event == "draws":
                return doing(replace(rule, amount=0, optional=True), chosen)
        return None if isinstance(effects[0], t.May) else doing(replace(rule, amount=0), effects)

    return apply


outcome.add("(_ instead|instead _)", chain, _in_its_place)


def _while(rule: t.Replace, test: t.Condition) -> t.Replace | None:
    return None if rule.condition else replace(rule, condition=about(rule, test))


awaited: Rule[t.Replace] = Rule()
awaited.include(event)
awaited.add("_ while _", event, condition, _while)
replaced: Rule[t.Replace] = Rule()
replaced.add("if _ , _", awaited, outcome, lambda rule, change: change(rule))
replaced.add("the next time _ , _", awaited, outcome, lambda rule, change: change(replace(rule, once=True)))


def standing(rule: t.Replace | None) -> Abilities | None:
    if rule is None or rule.duration != "forever" or rule.once or rule.most is not None:
        return None
    return None if any(isinstance(it, t.Chosen) for it in (rule.subject, rule.source)) else (t.Replacement(rule),)


holds.add("_", replaced, standing)
clause.add("_", replaced, lambda rule: None if rule.duration == "forever" else (rule,))
whole.add(
    "_ , _",
    duration,
    replaced,
    lambda time, rule: (replace(rule, duration=time),) if rule.duration == "forever" else None,
)
