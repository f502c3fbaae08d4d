"""Counters, modifiers and static abilities, applied in Magic's order of layers."""

import re
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from manatable.cards.mana import BASIC_LAND_TYPES
from manatable.cards.model import Face
from manatable.engine.model import marks, type_lines
from manatable.engine.model.board_cache import BOARD, reads_only
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import gone
from manatable.engine.model.modifiers import Modifier
from manatable.engine.model.play import Play
from manatable.engine.model.stats import NO_STATS, Restriction, Stats
from manatable.engine.table import chosen
from manatable.engine.table.census import NOBODY, Census, Group
from manatable.engine.table.stats import printed_stats
from manatable.oracle import tree
from manatable.oracle.compiler import compile_face
from manatable.oracle.parser.rewriting import rewritten

if TYPE_CHECKING:
    from manatable.engine.table.table import Table

_LAYERS: tuple[tuple[type, ...], ...] = (
    (tree.Become,),
    (tree.Grant, tree.LoseAbilities, tree.BorrowAbilities),
    (tree.SetStats,),
    (tree.Boost,),
    (tree.SwitchStats, tree.Rule),
)
_ABILITY_LAYER, _BOOST_LAYER = 1, 3
_LAYER_OF = {kind: layer for layer, kinds in enumerate(_LAYERS) for kind in kinds}
_STAT_COUNTER = re.compile(r"([+-]\d{1,7})/([+-]\d{1,7})")
_KEYWORD_COUNTERS = {
    *("deathtouch", "double strike", "first strike", "flying", "haste", "hexproof", "indestructible", "lifelink"),
    *("menace", "reach", "shadow", "trample", "vigilance"),
}


class _Source(Struct):
    """A modifier or a static ability. Whom a static one affects is fixed in the first layer in which it acts."""

    play: Play
    changes: tuple[tree.Change, ...]
    static: tree.Static | None = None
    affected: Group | None = None
    since: int = 0
    """Its timestamp. Within a layer the latest has the last word, and what defines an object comes first."""


def stats_of(table: "Table", id: str) -> Stats:
    """Return the present stats of an object, or of a player, who can have keywords and restrictions too."""
    board: dict[str, Stats] | None = table.state.memo.get("board")
    if board is None:
        # A static ability may depend on a library's top card, but working out stats shows that card to nobody.
        revealing = table.revealing
        board, table.revealing = _board(table), revealing
    stats = board.get(id)
    if stats is None:
        stats = _out_of_play(table, board, id)
    return stats


def untouched_stats(table: "Table", id: str) -> Stats | None:
    """The printed stats of a card that no layer can reach; None for anything else."""
    obj = table.find(GameObject, id)
    if obj is None and table.find(Player, id) is None:
        raise gone()
    if obj is None or obj.zone == "battlefield" or obj.counters or (obj.zone == "stack" and table.all(Modifier)):
        return None
    stats = printed_stats(table, obj)
    return None if any(static.defining for static in stats.statics) else stats


def _out_of_play(table: "Table", board: dict[str, Stats], id: str) -> Stats:
    obj = table.find(GameObject, id)
    if obj is None:
        if table.find(Player, id) is None:
            raise gone()
        return NO_STATS
    board[id] = printed_stats(table, obj)
    if obj.zone == "battlefield":
        _copy(table, board, [it for it in table.all(Modifier) if it.target == id])
    sources = [
        _Source(Play(obj.controller, id), it.changes, None, Group([id])) for it in board[id].statics if it.defining
    ]
    if obj.zone in ("battlefield", "stack"):
        # A hidden enemy affects nothing else, but the GM still sees its own numbers. A spell keeps what it was lent.
        sources += [_modifier_source(modifier) for modifier in table.all(Modifier) if modifier.target == id]
    if sources or obj.counters:
        _apply(table, board, sources, [obj] if obj.counters else [])
    return board[id]


@reads_only(BOARD)
def _as_printed(table: "Table") -> dict[str, Stats]:
    return {obj.id: printed_stats(table, obj) for obj in table.battlefield()}


def _board(table: "Table") -> dict[str, Stats]:
    objects = table.battlefield()
    board = table.derive(_as_printed).copy()
    # Filters and amounts read the board as far as it has been worked out, which is what layers mean.
    table.state.memo["board"] = board
    _copy(table, board, table.all(Modifier))
    sources = [_static_source(obj, it) for obj in objects for it in board[obj.id].statics if it.zone == "battlefield"]
    for modifier in table.all(Modifier):
        if modifier.target in board or table.find(Player, modifier.target):
            sources.append(_modifier_source(modifier))
        elif (card := table.find(GameObject, modifier.target)) and card.zone == "graveyard":
            sources += _graveyard_sources(table, card, modifier)
    counted = [obj for obj in objects if obj.counters]
    for obj in counted:
        if "hone" in obj.counters and obj.attached_to in board and board[obj.id].is_a("Equipment"):
            edge = tree.Boost(obj.counters["hone"], 0)
            sources.append(_Source(Play(obj.controller, obj.id), (edge,), None, Group([obj.attached_to])))
    if not (sources or counted) or _apply(table, board, sources, counted):
        players = table.state.kinds.get(Player, ())
        table.state.board_stats = {id: board.get(id, NO_STATS) for id in (*table.permanents(), *players)}
    return board


def _copy(table: "Table", board: dict[str, Stats], modifiers: Iterable[Modifier]) -> None:
    """Apply the first layer: a copy starts from another card's face in place of its own."""
    for modifier in modifiers:
        if modifier.changes and isinstance(copy := modifier.changes[0], tree.CopyOf) and modifier.target in board:
            obj = table.obj(modifier.target)
            if not obj.face_down:
                board[obj.id] = replace(printed_stats(table, replace(obj, card=copy.card, face=0)), copy_of=copy.card)


def _graveyard_sources(table: "Table", card: GameObject, modifier: Modifier) -> list[_Source]:
    """Return the static abilities that work from a graveyard. `zones` leaves a modifier on each card that has any."""
    statics = () if table.player(card.controller).hidden else printed_stats(table, card).statics
    return [replace(_static_source(card, it), since=modifier.seq) for it in statics if it.zone == "graveyard"]


def _static_source(obj: GameObject, static: tree.Static) -> _Source:
    since = -1 if static.defining else obj.since or obj.seq
    changes = chosen.filled_in(static.changes, list(marks.CHOSEN.on(obj)))
    if obj.attached_to:
        changes = _given_by(changes, obj.id)
    return _Source(Play(obj.controller, obj.id, x=marks.X.of(obj)), changes, static, since=since)


@lru_cache(maxsize=1024)
def _given_by(changes: tuple[tree.Change, ...], id: str) -> tuple[tree.Change, ...]:
    """Tell the abilities that an Aura or Equipment gives which object it is, in case they name it."""

    def named(node: tree.Node) -> tree.Node | None:
        if isinstance(node, tree.Grant):
            return tree.Grant(rewritten(node.abilities, named))
        return tree.Granter(id) if isinstance(node, tree.Granter) else None

    return rewritten(changes, named)


def _modifier_source(modifier: Modifier) -> _Source:
    return _Source(
        Play(modifier.player, modifier.source), modifier.changes, None, Group([modifier.target]), modifier.seq
    )


def _apply(table: "Table", board: dict[str, Stats], sources: list[_Source], counted: list[GameObject]) -> bool:
    """Apply the layers to `board` in place. Return whether the result depends only on the board."""
    census = Census(table, board)
    layers: list[list[tuple[_Source, tree.Change]]] = [[] for _ in _LAYERS]

    def enlist(sources: Iterable[_Source], first_layer: int = 0) -> None:
        for source in sources:
            for change in source.changes:
                if (layer := _layer_of(change)) >= first_layer:
                    layers[layer].append((source, change))

    enlist(sorted(sources, key=attrgetter("since")))
    for layer, changes in enumerate(layers):
        if layer <= _ABILITY_LAYER and len(changes) > 1:
            _wait_for_dependencies(changes)
            _silence(census, board, changes)
        # The list grows while it is read, when a static ability is granted.
        for source, change in changes:
            group = _affected(census, board, source)
            if isinstance(change, tree.Boost):
                _boost(census, group, change, source.play)
                continue
            if isinstance(change, tree.Grant) and (keywords := _redundant_twice(change)):
                group = census.lacking(group, keywords)
            for id in group:
                before = board.get(id, NO_STATS)
                after = board[id] = _changed(census, before, change, source.play, id)
                if layer < _ABILITY_LAYER or after.keywords != before.keywords:
                    census.forget()
                if isinstance(change, tree.Grant):
                    enlist(_follow_grant(table, census, board, id, change), layer)
        census.hand_out()
        if counted and layer in (_ABILITY_LAYER, _BOOST_LAYER):
            board |= {obj.id: _with_counters(board[obj.id], obj, layer == _BOOST_LAYER) for obj in counted}
            if layer == _ABILITY_LAYER:
                census.forget()
    return census.reads_only_board


def _layer_of(change: tree.Change) -> int:
    """Return a change's layer, or -1. Being every creature type is kept as a keyword, but is a matter of type."""
    if isinstance(change, tree.Grant) and len(change.abilities) == 1:
        only = change.abilities[0]
        return 0 if isinstance(only, tree.Keyword) and only.name == "changeling" else _ABILITY_LAYER
    return _LAYER_OF.get(type(change), -1)


def _wait_for_dependencies(changes: list[tuple[_Source, tree.Change]]) -> None:
    """Move to the end of a layer the static abilities that ask about something which another effect in it changes."""
    writers: dict[str, set[int]] = {}
    for source, change in changes:
        for word in _written(change):
            writers.setdefault(word, set()).add(id(source.changes))
    waits: dict[int, bool] = {}
    for source, _ in changes:
        key = id(source.changes)
        if source.static and source.affected is None and key not in waits:
            waits[key] = any(writers.get(word, {key}) != {key} for word in _asked_about(source.static))
    if any(waits.values()):
        changes.sort(key=lambda it: it[0].static is not None and waits.get(id(it[0].changes), False))


def _written(change: tree.Change) -> Iterable[str]:
    match change:
        case tree.Grant():
            return [it.name for it in change.abilities if isinstance(it, tree.Keyword)]
        case tree.LoseAbilities():
            return change.keywords or ("any keyword",)
        case tree.Become():
            return (*change.types, *change.subtypes, *(() if change.colors is None else ("any color",)))
    return ()


@lru_cache(maxsize=4096)
def _asked_about(static: tree.Static) -> frozenset[str]:
    words: set[str] = set()
    for node in tree.walk((static.affects, *filter(None, [static.condition]))):
        if isinstance(node, tree.Filter):
            words.update(node.types, node.not_types, node.keywords, node.not_keywords)
            words.update(["any keyword"] * bool(node.keywords or node.not_keywords))
            words.update(["any color"] * bool(node.colors or node.not_colors))
    return frozenset(words)


def _silence(census: Census, board: dict[str, Stats], changes: list[tuple[_Source, tree.Change]]) -> None:
    """Stop the static abilities of whatever is about to lose all its abilities, even those with earlier timestamps."""
    for remover, change in changes:
        if isinstance(change, tree.LoseAbilities) and change.keywords is None:
            silenced = set(_affected(census, board, remover))
            for source, _ in changes:
                if source.affected is None and source.play.source in silenced:
                    source.affected = NOBODY


def _affected(census: Census, board: dict[str, Stats], source: _Source) -> Group:
    static = source.static
    if source.affected is None and static:
        lost = static.zone == "battlefield" and static not in board[source.play.source].statics
        idle = lost or (static.condition and not census.holds(source.play, static.condition))
        source.affected = NOBODY if idle else census.affected(source.play, static.affects)
    return NOBODY if source.affected is None else source.affected


def _redundant_twice(grant: tree.Grant) -> frozenset[str]:
    """Return a grant's keywords if having each twice would add nothing, else none.

    Hexproof does not qualify, since "hexproof from black" differs from plain hexproof.
    """
    names = frozenset(it.name if isinstance(it, tree.Keyword) else "" for it in grant.abilities)
    return names if names <= _KEYWORD_COUNTERS and "hexproof" not in names else frozenset()


def _boost(census: Census, group: Group, boost: tree.Boost, play: Play) -> None:
    if isinstance(boost.power, int) and isinstance(boost.toughness, int):
        census.boost(group, boost.power, boost.toughness)
        return
    # A variable amount may read the power of a creature that was just boosted, so work it out for each in turn.
    for id in group:
        own = _about(play, id)
        power = census.signed(own, boost.power)
        toughness = power if boost.toughness == boost.power else census.signed(own, boost.toughness)
        census.boost(Group((id,)), power, toughness)


def _follow_grant(table: "Table", census: Census, board: dict[str, Stats], id: str, grant: tree.Grant) -> list[_Source]:
    """Return sources for the static abilities that an object was granted. A player's grant goes to their body too."""
    if obj := table.find(GameObject, id):
        return [_static_source(obj, it) for it in grant.abilities if isinstance(it, tree.Static)]
    if (body := table.player(id).body) in board:
        # What "you" have, your body has too; never the other way round.
        board[body] = board[body].with_abilities(board[body].abilities + grant.abilities)
        census.forget()
    return []


def _about(play: Play, id: str) -> Play:
    """Return the play in which "it" is the object that is being changed."""
    return replace(play, context={"each": (id,)})


def _changed(census: Census, stats: Stats, change: tree.Change, play: Play, id: str) -> Stats:
    match change:
        case tree.BorrowAbilities():
            lent = (it for lender in census.stats_of(_about(play, id), change.of) for it in lender.abilities)
            return stats.with_more(tuple(filter(_is_activated, lent)))
        case tree.Grant():
            return stats.with_more(change.abilities)
        case tree.Rule("can't gain", tree.Filter(keywords=keywords)):
            return _without(stats, keywords)
        case tree.Rule():
            return replace(stats, restrictions=(*stats.restrictions, Restriction(change, play.source, play.player)))
        case tree.SetStats(power, toughness):
            base = (
                stats.power if power is None else census.signed(_about(play, id), power),
                stats.toughness if toughness is None else census.signed(_about(play, id), toughness),
            )
            return replace(stats, power=base[0], toughness=base[1], base=base)
        case tree.SwitchStats():
            return replace(stats, power=stats.toughness, toughness=stats.power)
        case tree.LoseAbilities():
            return _without(stats, change.keywords)
        case tree.Become():
            after = _become(stats, change)
            if stats.is_creature and not after.is_creature and census.is_body(id):
                return replace(after, types=after.types | {"Creature"})
            return after
    return stats


def _is_activated(ability: tree.Ability) -> bool:
    if isinstance(ability, tree.Unread):
        return ability.kind == "activated"
    return isinstance(ability, tree.Activated) and ability.zone == "battlefield"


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
    types, subtypes = type_lines.changed(stats.types, stats.subtypes, become)
    stats = replace(stats, types=types, subtypes=subtypes, colors=type_lines.colors_after(stats.colors, become))
    stats = replace(stats, name=become.name) if become.name else stats
    if "changeling" in stats.keywords and "Creature" in type_lines.emptied_by(become):
        stats = _without(stats, ("changeling",))
    if basic := tuple(subtype for subtype in become.subtypes if subtype in BASIC_LAND_TYPES):
        mana = compile_face(Face("", types=("Land",), subtypes=basic))
        return stats.with_abilities(mana if become.replace_subtypes else stats.abilities + mana)
    return stats


def _with_counters(stats: Stats, obj: GameObject, numbers: bool) -> Stats:
    for kind, count in obj.counters.items():
        if numbers and (match := _STAT_COUNTER.fullmatch(kind)):
            power, toughness = stats.power + int(match[1]) * count, stats.toughness + int(match[2]) * count
            stats = replace(stats, power=power, toughness=toughness)
        elif not numbers and kind in _KEYWORD_COUNTERS:
            stats = stats.with_abilities((*stats.abilities, tree.Keyword(kind)))
    return stats
