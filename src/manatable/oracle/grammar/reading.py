"""From tokens to finished abilities: parse, bind, check, and insist on exactly one meaning."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import astuple, replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.antecedents import Setting, UnclearError
from manatable.oracle.grammar.binding import bind
from manatable.oracle.grammar.parsing import Rule, Word
from manatable.oracle.grammar.rewriting import rewritten
from manatable.oracle.grammar.symbols import Abilities, Mention, ability, quoted
from manatable.oracle.text import QUOTE, tokens_of

MAX_TOKENS = 200
MAX_READINGS = 24


def _own_nodes(root: t.Node) -> Iterator[t.Node]:
    """Like `walk`, but a granted ability has already been checked on its own."""
    pending: list[object] = [root]
    while pending:
        item = pending.pop()
        if isinstance(item, t.Node):
            yield item
            item = () if isinstance(item, t.Grant) else astuple(item)
        if isinstance(item, tuple):
            pending += [child for child in item if child and isinstance(child, t.Node | tuple)]


def _zone(parsed: t.Ability) -> t.Zone:
    """An ability that moves its own card out of a hand or graveyard works there."""
    if isinstance(parsed, t.Activated) and {t.DiscardThis(), t.Reveal(t.THIS)} & set(parsed.costs):
        return "hand"
    nodes = _own_nodes(parsed)
    buried = any(isinstance(node, Mention) and node.ref == t.THIS and node.noun for node in nodes)
    return "graveyard" if buried else "battlefield"


def _knows_x(one: t.Ability, setting: Setting) -> bool:
    if isinstance(one, t.Activated):
        return any(isinstance(cost, t.PayMana) and "X" in cost.cost for cost in one.costs)
    if isinstance(one, t.Triggered):
        return setting.has_x and all(e.subject == t.THIS and e.kind in ("enters", "cast") for e in one.events)
    return setting.has_x and isinstance(one, t.Spell | t.AsEnters | t.AdditionalCost)


def _has_targets(effects: tuple[t.Effect, ...]) -> bool:
    return any(isinstance(node, t.Target) for node in t.walk(effects))


def _is_doubtful(node: t.Node) -> bool:
    match node:
        case t.Modify(duration="forever", changes=changes):
            return any(isinstance(change, t.Boost | t.Rule) for change in changes)
        case t.Gamble():
            return not (node.win or node.lose)
        case t.May():
            return any(isinstance(step, t.PayMana) and "X" in step.cost for step in node.do)
        case t.Each() | t.Chosen():
            return node.filter.zone is None and node.filter.among is None
        case t.Fight():
            return node.first == node.second
    return False


def _targets_only_if_kicked(one: t.Ability, nodes: list[t.Node]) -> bool:
    """Such a spell needs the target only when kicked, which a mode cannot say."""
    if not isinstance(one, t.Spell):
        return False
    for node in nodes:
        if isinstance(node, t.If) and any(isinstance(part, t.TimesPaid) for part in t.walk(node.condition)):
            inside = [part for part in t.walk(node.then) if isinstance(part, t.Target)]
            if any(nodes.count(target) == inside.count(target) for target in inside):
                return True
    return False


def _finished(parsed: t.Ability, setting: Setting) -> t.Ability:
    one = bind(parsed, setting)
    nodes = list(_own_nodes(one))
    if any(_is_doubtful(node) for node in nodes) or _targets_only_if_kicked(one, nodes):
        raise UnclearError
    if t.X() in nodes and not _knows_x(one, setting):
        raise UnclearError
    zone = _zone(parsed)
    if isinstance(one, t.Activated | t.Triggered):
        one = replace(one, zone=zone)
    elif zone != "battlefield" and not isinstance(one, t.Spell):
        raise UnclearError
    if isinstance(one, t.Activated) and not one.loyalty and not any(mode.targets for mode in one.modes):
        return replace(one, is_mana=any(isinstance(node, t.AddMana) for node in nodes))
    if isinstance(one, t.Static) and t.Players("defending") in nodes:
        return rewritten(one, lambda node: t.OPPONENTS if node == t.Players("defending") else None)
    return one


def meanings(rule: Rule[Abilities], tokens: tuple[str, ...], setting: Setting) -> list[Abilities]:
    """Each different thing that the tokens could mean."""
    readings = rule.readings(tokens) if len(tokens) <= MAX_TOKENS else []
    found: list[Abilities] = []
    for reading in readings if len(readings) <= MAX_READINGS else ():
        try:
            meaning = tuple(_finished(one, setting) for one in reading)
        except UnclearError:
            continue
        if meaning not in found:
            found.append(meaning)
    return found


def read(rule: Rule[Abilities], tokens: tuple[str, ...], setting: Setting) -> Abilities | None:
    """What the tokens mean, if they mean exactly one thing."""
    found = meanings(rule, tokens, setting)
    return found[0] if len(found) == 1 else None


@lru_cache(maxsize=2048)
def read_text(text: str) -> Abilities | None:
    """An ability that is given in quotes, or that a keyword stands for."""
    found = read(ability, tokens_of(text), Setting())
    return found and tuple(replace(one, text=text) for one in found)


quoted.include(Word(lambda token: read_text(token[1:]) if token.startswith(QUOTE) else None))
