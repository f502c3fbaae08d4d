"""Counters, modifiers and static abilities, applied in Magic's order of layers."""

import re
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from manatable.cards.mana import BASIC_LAND_TYPES
from manatable.cards.model import SUPERTYPES, Face
from manatable.engine import selectors
from manatable.engine.entities import Player, Thing
from manatable.engine.errors import gone
from manatable.engine.modifiers import Modifier
from manatable.engine.play import Play
from manatable.engine.stats import NO_STATS, Restriction, Stats, printed_stats
from manatable.oracle import tree
from manatable.oracle.compiler import compile_face

if TYPE_CHECKING:
    from manatable.engine.table import Table

_LAYERS: tuple[tuple[type, ...], ...] = (
    (tree.Become,),
    (tree.Grant, tree.LoseAbilities),
    (tree.SetStats,),
    (tree.Boost,),
    (tree.SwitchStats, tree.Rule),
)
_ABILITY_LAYER, _BOOST_LAYER = _LAYERS[1], _LAYERS[3]
_STAT_COUNTER = re.compile(r"([+-]\d{1,3})/([+-]\d{1,3})")
_KEYWORD_COUNTERS = {
    *("deathtouch", "double strike", "first strike", "flying", "haste", "hexproof", "indestructible", "lifelink"),
    *("menace", "reach", "trample", "vigilance"),
}


class _Source(Struct):
    """A modifier or a static ability. Whom a static one affects is fixed in the first layer in which it acts."""

    play: Play
    changes: tuple[tree.Change, ...]
    static: tree.Static | None = None
    affected: list[str] | None = None


def stats_of(table: "Table", id: str) -> Stats:
    """Also answers for a player, who can have keywords and restrictions."""
    board: dict[str, Stats] | None = table.state.memo.get("board")
    if board is None:
        board = _board(table)
    stats = board.get(id)
    if stats is None:
        stats = _out_of_play(table, board, id)
    return stats


def untouched_stats(table: "Table", id: str) -> Stats | None:
    """The printed stats of a card that no layer can reach; None for anything else."""
    thing = table.find(Thing, id)
    if thing is None and table.find(Player, id) is None:
        raise gone()
    if thing is None or thing.zone == "battlefield" or thing.counters:
        return None
    stats = printed_stats(table, thing)
    return None if any(static.defining for static in stats.statics) else stats


def _out_of_play(table: "Table", board: dict[str, Stats], id: str) -> Stats:
    thing = table.find(Thing, id)
    if thing is None:
        if table.find(Player, id) is None:
            raise gone()
        return NO_STATS
    board[id] = printed_stats(table, thing)
    sources = [_Source(Play(thing.controller, id), it.changes, None, [id]) for it in board[id].statics if it.defining]
    if thing.zone == "battlefield":
        # A hidden enemy affects nothing else, but the GM still sees its own numbers.
        sources += [_modifier_source(modifier) for modifier in table.all(Modifier) if modifier.target == id]
    if sources or thing.counters:
        _apply(table, board, sources, [thing] if thing.counters else [])
    return board[id]


def _board(table: "Table") -> dict[str, Stats]:
    things = table.battlefield()
    board = {thing.id: printed_stats(table, thing) for thing in things}
    # Filters and amounts read the board as far as it has been worked out, which is what layers mean.
    table.state.memo["board"] = board
    sources = [_static_source(thing, static) for thing in things for static in board[thing.id].statics]
    sources.sort(key=lambda source: not (source.static and source.static.defining))
    for modifier in table.all(Modifier):
        if modifier.target in board or table.find(Player, modifier.target):
            sources.append(_modifier_source(modifier))
    counted = [thing for thing in things if thing.counters]
    if sources or counted:
        _apply(table, board, sources, counted)
    return board


def _static_source(thing: Thing, static: tree.Static) -> _Source:
    return _Source(Play(thing.controller, thing.id, x=thing.marks.get("x", 0)), static.changes, static)


def _modifier_source(modifier: Modifier) -> _Source:
    return _Source(Play(modifier.player, modifier.source), modifier.changes, None, [modifier.target])


def _apply(table: "Table", board: dict[str, Stats], sources: list[_Source], counted: list[Thing]) -> None:
    for layer in _LAYERS:
        # The list grows while it is read, when a static ability is granted.
        for source in sources:
            for change in source.changes:
                if isinstance(change, layer):
                    for id in _affected(table, board, source, layer):
                        board[id] = _changed(table, board.get(id, NO_STATS), change, source.play)
                        if isinstance(change, tree.Grant):
                            _follow_grant(table, board, sources, id, change)
        if layer is _ABILITY_LAYER or layer is _BOOST_LAYER:
            for thing in counted:
                board[thing.id] = _with_counters(board[thing.id], thing, layer is _BOOST_LAYER)


def _affected(table: "Table", board: dict[str, Stats], source: _Source, layer: tuple[type, ...]) -> list[str]:
    static = source.static
    if source.affected is None and static:
        lost = layer not in _LAYERS[:2] and static not in board[source.play.source].statics
        if lost or (static.condition and not selectors.holds(table, source.play, static.condition)):
            source.affected = []
        else:
            found = selectors.refs(table, source.play, static.affects)
            source.affected = [id for id in found if id in board or table.find(Player, id)]
    return source.affected or []


def _follow_grant(table: "Table", board: dict[str, Stats], sources: list[_Source], id: str, grant: tree.Grant) -> None:
    if thing := table.find(Thing, id):
        if len(sources) < 1000:
            sources.extend(_static_source(thing, it) for it in grant.abilities if isinstance(it, tree.Static))
    elif (body := table.player(id).body) in board:
        # What "you" have, your body has too; never the other way round.
        board[body] = board[body].with_abilities(board[body].abilities + grant.abilities)


def _changed(table: "Table", stats: Stats, change: tree.Change, play: Play) -> Stats:
    match change:
        case tree.Boost():
            power = stats.power + selectors.signed(table, play, change.power)
            return replace(
                stats, power=power, toughness=stats.toughness + selectors.signed(table, play, change.toughness)
            )
        case tree.Grant():
            return stats.with_abilities(stats.abilities + change.abilities)
        case tree.Rule():
            return replace(stats, restrictions=(*stats.restrictions, Restriction(change, play.source, play.player)))
        case tree.SetStats(power, toughness):
            return replace(
                stats,
                power=stats.power if power is None else selectors.signed(table, play, power),
                toughness=stats.toughness if toughness is None else selectors.signed(table, play, toughness),
            )
        case tree.SwitchStats():
            return replace(stats, power=stats.toughness, toughness=stats.power)
        case tree.LoseAbilities():
            return _without(stats, change.keywords)
        case tree.Become():
            return _become(stats, change)
    return stats


def _without(stats: Stats, keywords: tuple[str, ...] | None) -> Stats:
    if keywords is None:
        return stats.with_abilities(())
    lost = [keyword for name in keywords for keyword in stats.keyword(name)]
    spelled_out = {keyword.text for keyword in lost if keyword.shorthand}
    kept = (
        ability
        for ability in stats.abilities
        if ability not in lost and (isinstance(ability, tree.Keyword) or ability.text not in spelled_out)
    )
    return stats.with_abilities(tuple(kept))


def _become(stats: Stats, become: tree.Become) -> Stats:
    types = (stats.types & SUPERTYPES if become.replace_types else stats.types).union(become.types)
    subtypes = (frozenset() if become.replace_subtypes else stats.subtypes).union(become.subtypes)
    stats = replace(
        stats, types=types, subtypes=subtypes, colors=stats.colors if become.colors is None else become.colors
    )
    if basic := tuple(subtype for subtype in become.subtypes if subtype in BASIC_LAND_TYPES):
        mana = compile_face(Face("", types=("Land",), subtypes=basic))
        return stats.with_abilities(mana if become.replace_subtypes else stats.abilities + mana)
    return stats


def _with_counters(stats: Stats, thing: Thing, numbers: bool) -> Stats:
    for kind, count in thing.counters.items():
        if numbers and (match := _STAT_COUNTER.fullmatch(kind)):
            power, toughness = stats.power + int(match[1]) * count, stats.toughness + int(match[2]) * count
            stats = replace(stats, power=power, toughness=toughness)
        elif not numbers and kind in _KEYWORD_COUNTERS:
            stats = stats.with_abilities((*stats.abilities, tree.Keyword(kind)))
    return stats
