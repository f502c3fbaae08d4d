"""Works out the nouns of card text at this table: references, filters, amounts and conditions.

Nothing here changes the state. They call one another in a ring, as the text does, so they share a module.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING

from msgspec.structs import replace

from manatable.cards.mana import parse_cost
from manatable.engine.model import characteristics, marks
from manatable.engine.model.entities import MAX_NUMBER, GameObject, Player
from manatable.engine.model.events import GameEvent
from manatable.engine.model.modifiers import LAST_TURN, Banished, CurrentStep, Designations, TurnHistory
from manatable.engine.model.play import LastKnown, Play
from manatable.engine.model.stats import Stats
from manatable.engine.table.questions import Answer, Option, Pick
from manatable.engine.table.secrecy import in_play_for, in_the_open
from manatable.engine.table.stats import printed_stats
from manatable.engine.table.tasks import StackItem
from manatable.oracle import tree
from manatable.oracle.describe import describe_effects
from manatable.oracle.tree.walk import walk

if TYPE_CHECKING:
    from manatable.engine.table.table import Table

OPERATORS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


def last_known(obj: GameObject, stats: Stats) -> LastKnown:
    types, subtypes, keywords = _in_order(stats.types), _in_order(stats.subtypes), _in_order(stats.keywords)
    return LastKnown(obj, stats.power, stats.toughness, types, subtypes, stats.colors, keywords, stats.copy_of)


@lru_cache(maxsize=1024)
def _in_order(words: frozenset[str]) -> tuple[str, ...]:
    return tuple(sorted(words))


def facts(table: "Table", play: Play, id: str) -> tuple[GameObject, Stats] | None:
    """An object as the text sees it: now or, if it has left the battlefield, as it last was there."""
    obj = table.find(GameObject, id)
    last = play.last_known.get(id)
    if last and (obj is None or obj.zone != "battlefield" or play.follows.get(id, obj.moves) != obj.moves):
        stats = replace(
            printed_stats(table, replace(last.obj, card=last.copy_of, face=0) if last.copy_of else last.obj),
            copy_of=last.copy_of,
            power=last.power,
            toughness=last.toughness,
            types=frozenset(last.types),
            subtypes=frozenset(last.subtypes),
            colors=last.colors,
            keywords=frozenset(last.keywords),
        )
        return last.obj, stats
    return (obj, table.stats(id)) if obj else None


def source_moves(table: "Table", play: Play) -> int:
    """Return the `moves` that the play's source had when the ability began. It tells one stay in play from the next."""
    last = play.last_known.get(play.source)
    return last.obj.moves if last else table.obj(play.source).moves


def _all_facts(table: "Table", play: Play, ref: tree.Ref) -> list[tuple[GameObject, Stats]]:
    return [found for id in refs(table, play, ref) if (found := facts(table, play, id))]


def refs(table: "Table", play: Play, ref: tree.Ref) -> list[str]:
    """The ids that a reference yields. `Chosen` asks, and `Top` looks at a library."""
    match ref:
        case tree.This() | tree.Granter():
            return [play.source if isinstance(ref, tree.This) else ref.id]
        case tree.Players():
            return _players(table, play, ref.who)
        case tree.PlayersWho():
            return [id for id in refs(table, play, ref.among) if holds(table, _for_player(play, id), ref.condition)]
        case tree.Target():
            return [target.id for target in play.targets if target.mode == play.mode and target.spec == ref.index]
        case tree.Each():
            return every(table, play, ref.filter)
        case tree.Attached():
            return _host(table, play)
        case tree.Context() | tree.Recalled():
            return _handed(table, play, ref)
        case tree.ControllerOf():
            return players(table, play, ref.of)
        case tree.OwnerOf():
            return list(dict.fromkeys(obj.owner for obj, _ in _all_facts(table, play, ref.of)))
        case tree.Together():
            return list(dict.fromkeys(id for part in ref.parts for id in refs(table, play, part)))
        case tree.Top():
            table.note_reveal()
            count = amount(table, play, ref.count)
            return [id for player in players(table, play, ref.player) for id in library(table, play, player)[:count]]
        case tree.Chosen():
            return _chosen(table, play, ref)
        case tree.Involved():
            return table.rules.involved(table, play, ref)
        case tree.ThisWay():
            done = play.context.get(play.outcome_key(ref.outcome, ref.span), ())
            return [id for id in done if ref.filter is None or matches(table, play, ref.filter, id)]


def _cardless(table: "Table", play: Play, ref: tree.Ref) -> int:
    """How many draws or discards "this way" had no real card, which count unless the text asks what kind it was."""
    if not isinstance(ref, tree.ThisWay):
        return 0
    kind = ref.filter or tree.Filter(zone=None)
    if replace(kind, zone=None, controller=None, owner=None, not_states=()) != tree.Filter(zone=None):
        return 0
    key, whose = play.outcome_key(ref.outcome, ref.span), kind.controller or kind.owner or tree.EVERYONE
    return sum(play.totals.get(f"{key} by {id}", 0) for id in players(table, play, whose))


def _testing(play: Play, part: str, id: str) -> Play:
    return replace(play, context=play.context | {part: (id,)})


def _for_player(play: Play, player: str) -> Play:
    return _testing(play, "candidate player", player)


def _host(table: "Table", play: Play) -> list[str]:
    source = facts(table, play, play.source)
    if source is None:
        return []
    if source[0].attached_to:
        return [source[0].attached_to]
    return [id for id in marks.WAS_ON.on(source[0]) if id in play.last_known]


def _handed(table: "Table", play: Play, ref: tree.Context | tree.Recalled) -> list[str]:
    if isinstance(ref, tree.Recalled):
        return list(play.context.get(f"slot:{ref.slot}", ()))
    if ref.part != "exiled":
        return list(play.context.get(ref.part, ()))
    banished = (
        it for it in table.all(Banished) if it.source == play.source and it.source_moves == source_moves(table, play)
    )
    return [it.target for it in banished if (obj := table.find(GameObject, it.target)) and obj.moves == it.moves]


def players(table: "Table", play: Play, ref: tree.Ref) -> list[str]:
    """The players that a reference yields, with each object standing for its controller."""
    if ref == tree.YOU:
        return _players(table, play, "you")
    found = []
    for id in refs(table, play, ref):
        if table.find(Player, id):
            found.append(id)
        elif obj := facts(table, play, id):
            found.append(obj[0].controller)
        elif item := table.find(StackItem, id):
            found.append(item.player)
    return list(dict.fromkeys(found))


def _players(table: "Table", play: Play, who: str) -> list[str]:
    you = table.find(Player, play.player)
    if who == "you":
        return [you.id] if you else []
    if who in ("all", "others"):
        return [player.id for player in table.players() if who == "all" or player.id != play.player]
    if who == "chosen":
        return [id for id in chosen_values(table, play) if table.find(Player, id)]
    if who == "active":
        current = table.find(CurrentStep)
        return list(current.players) if current else []
    if who == "defending" and (defending := _defending(table, play)):
        return defending
    return [player.id for player in table.players() if you and player.side != you.side]


def _defending(table: "Table", play: Play) -> list[str]:
    for id in (play.source, *play.context.get("subject", ())):
        attacker = table.find(GameObject, id)
        if attacker is None:
            continue
        for defender in marks.ATTACKS.on(attacker):
            obj = table.find(GameObject, defender)
            return [obj.controller] if obj else [defender] if table.find(Player, defender) else []
    return []


def _chosen(table: "Table", play: Play, ref: tree.Chosen) -> list[str]:
    among = every(table, play, ref.filter)
    if ref.filter.zone == "battlefield":
        among = table.rules.within_reach(table, play, among)
    most = len(among) if ref.count is None else min(amount(table, play, ref.count), len(among))
    least = 0 if ref.up_to or ref.count is None else most
    if most == 0 or least == len(among):
        return among[:most]
    if ref.random:
        return table.shuffled(among)[:most]
    chooser = next(iter(players(table, play, ref.chooser)), play.player) if ref.chooser else play.player
    if any((it := table.obj(id)).zone in ("hand", "library") and it.controller != chooser for id in among):
        table.note_reveal()
    options = tuple(Option(id, table.name(id), id) for id in among)
    if ref.filter.zone == "library":
        options = tuple(sorted(options, key=lambda option: (option.label, option.id)))
    title = f"{play.label}: choose {'up to ' if least < most else ''}{most}"
    default = Answer(picks=tuple(option.id for option in options[:most]))
    # Someone who may choose nothing, as with enlist, needs to know what becomes of what they choose.
    optional = [it for it in play.modes if least < most and play.kind == "trigger" and ref in walk(it)]
    text = tuple(describe_effects(it.effects, it.targets) for it in optional[:1])
    question = Pick(
        options,
        least,
        most,
        player=chooser,
        title=title,
        text=text,
        topic="choose",
        subject=play.source,
        default=default,
    )
    return list(question.ask(table, table.next_key("choose")))


def every(table: "Table", play: Play, filter: tree.Filter) -> list[str]:
    """Everything in the filter's zone that matches it."""
    return list(each(table, play, filter))


def each(table: "Table", play: Play, filter: tree.Filter) -> Iterator[str]:
    """Yield the same ids as `every`, lazily."""
    if filter.or_else:
        return chain.from_iterable(each(table, play, it) for it in (replace(filter, or_else=()), *filter.or_else))
    if filter.topmost:
        return iter(every(table, play, replace(filter, topmost=False))[-1:])
    pool: Iterable[str]
    if filter.among is not None:
        among = refs(table, play, filter.among)
        pool = [id for id in among if (it := table.find(GameObject, id)) and _lies_in(table, it, filter.zone)]
    elif filter.zone == "battlefield":
        pool = (
            id for id in _permanents(table, play, filter.controller) if characteristics.fit(filter, table.stats(id))
        )
        if _asks_only_for_stats(filter) and not play.last_known:
            return iter(pool)
    elif filter.zone == "stack":
        pool = [item.source for item in table.all(StackItem) if item.kind == "spell"]
    elif filter.zone is None:
        pool = [obj.id for obj in table.all(GameObject) if not obj.hidden]
    else:
        whose = filter.controller or filter.owner or tree.EVERYONE
        holders = _card_holders(table, play, whose) if filter.zone == "hand" else players(table, play, whose)
        if (
            table.previewing
            and filter.zone in ("hand", "library")
            and (filter.zone, holders) != ("hand", [play.player])
        ):
            table.note_reveal()
        if filter.zone == "library":
            pool = [id for player in holders for id in library(table, play, player)]
        else:
            pool = [it.id for player in holders for it in table.objects(player, filter.zone) if not it.hidden]
    if play.last_known and filter.zone != "battlefield":
        # The pool has met `among` already, which may need the source as it last was.
        rest = filter if filter.among is None else replace(filter, among=None)
        return (id for id in pool if matches(table, _as_it_lies(play, id), rest, id))
    return (id for id in pool if matches(table, play, filter, id))


@lru_cache(maxsize=4096)
def _asks_only_for_stats(filter: tree.Filter) -> bool:
    """Whether `characteristics.fit` and `_permanents` between them test all of this filter."""
    tested = {field: getattr(filter, field) for field in characteristics.FIELDS}
    whose = filter.controller if filter.controller in (tree.YOU, tree.OPPONENTS) else None
    return filter == tree.Filter(controller=whose, **tested)


def _card_holders(table: "Table", play: Play, whose: tree.Ref) -> list[str]:
    """The players whose hands are meant. A creature that is aimed at as a player has none, unless it is their body."""
    found = players(table, play, whose)
    if isinstance(whose, tree.Target):
        aimed = refs(table, play, whose)
        return [id for id in found if id in aimed or table.player(id).body in aimed]
    return found


def library(table: "Table", play: Play, player: str) -> Sequence[str]:
    """Return a library as this play finds it. Where the discard serves as one, no card finds itself there (S15)."""
    cards, source = table.rules.library(table, player), table.find(GameObject, play.source)
    return [id for id in cards if id != source.id] if source and source.zone == "graveyard" else cards


def _lies_in(table: "Table", obj: GameObject, zone: tree.Zone | None) -> bool:
    return zone in (None, obj.zone) or (zone == "library" and obj.id in table.rules.library(table, obj.owner))


def _as_it_lies(play: Play, id: str) -> Play:
    """A search of a zone sees each card as it is there, and whatever it is compared with as that last was."""
    known = play.last_known
    return replace(play, last_known={key: known[key] for key in known if key != id}) if id in known else play


def _permanents(table: "Table", play: Play, controller: tree.Ref | None) -> Iterable[str]:
    if not isinstance(controller, tree.Players):
        return table.permanents()
    holders = _players(table, play, controller.who)
    return chain.from_iterable(table.derive(in_play_for, it) for it in table.derive(in_the_open) if it in holders)


def matches(table: "Table", play: Play, filter: tree.Filter, id: str) -> bool:
    """Whether an object fits the filter, wherever it is."""
    found = facts(table, play, id)
    if found is None:
        return False
    obj, stats = found
    for elsewhere in filter.or_else:
        if elsewhere.zone == obj.zone:
            return matches(table, play, elsewhere, id)
    return (
        characteristics.fit(filter, stats)
        and (not filter.states or all(_in_state(table, play, obj, stats, it) for it in filter.states))
        and not (filter.not_states and any(_in_state(table, play, obj, stats, it) for it in filter.not_states))
        and _relations_fit(table, play, filter, obj, stats)
        and (not filter.any_of or any(matches(table, play, option, id) for option in filter.any_of))
        and (filter.where is None or holds(table, _testing(play, "candidate", id), filter.where))
    )


def _relations_fit(table: "Table", play: Play, filter: tree.Filter, obj: GameObject, stats: Stats) -> bool:
    if filter.controller and obj.controller not in players(table, play, filter.controller):
        return False
    if filter.owner and obj.owner not in players(table, play, filter.owner):
        return False
    if filter.other_than and obj.id in refs(table, play, filter.other_than):
        return False
    if filter.among and obj.id not in refs(table, play, filter.among):
        return False
    if filter.attached_to and not _is_on(table, obj, refs(table, play, filter.attached_to)):
        return False
    if filter.counter is not None and not (obj.counters.get(filter.counter) if filter.counter else obj.counters):
        return False
    if filter.named is not None:
        source = facts(table, play, play.source)
        if stats.name.lower() != (filter.named or (source[1].name if source else "")).lower():
            return False
    return _history_fits(table, play, filter, obj, stats) and all(
        OPERATORS[it.op](_stat(table, obj, stats, it.stat), amount(table, play, it.amount)) for it in filter.bounds
    )


def _is_on(table: "Table", obj: GameObject, hosts: list[str]) -> bool:
    """Whether an object is attached to one of the hosts, or was until that host left the battlefield."""
    if obj.attached_to:
        return obj.attached_to in hosts
    former = (table.find(GameObject, id) for id in hosts if marks.WAS_ON(id).on(obj))
    return any(host is None or host.zone != "battlefield" for host in former)


def _history_fits(table: "Table", play: Play, filter: tree.Filter, obj: GameObject, stats: Stats) -> bool:
    if filter.damaged_by and not any(marks.DAMAGED_BY(id).on(obj) for id in refs(table, play, filter.damaged_by)):
        return False
    if filter.shares and not any(
        characteristics.alike(filter.shares[0], stats, model) for _, model in _all_facts(table, play, filter.shares[1])
    ):
        return False
    if filter.attacking and not any(fits(table, play, filter.attacking, id) for id in _attacked_by(table, obj)):
        return False
    if filter.targeting and not any(fits(table, play, filter.targeting, id) for id in targets_of(table, obj.id)):
        return False
    return filter.in_combat_with is None or any(
        marks.BLOCKS(other.id).on(obj) or marks.BLOCKS(obj.id).on(other)
        for other, _ in _all_facts(table, play, filter.in_combat_with)
    )


def _attacked_by(table: "Table", attacker: GameObject) -> list[str]:
    """What a creature is attacking. To attack a player's body is to attack the player."""
    defenders = list(marks.ATTACKS.on(attacker))
    attacks = (GameEvent("attacks", attacker.id, id, attacker.controller, combat=True) for id in defenders)
    embodied = [player.id for player in table.players() if player.body in defenders]
    return defenders + (embodied or [id for attack in attacks for id in table.rules.players_hit(table, attack)])


def targets_of(table: "Table", spell: str) -> list[str]:
    return [id for item in table.all(StackItem) if item.kind == "spell" and item.source == spell for id in item.targets]


_STATE_MARKS = {
    "attacking": marks.ATTACKING,
    "blocking": marks.BLOCKING,
    "blocked": marks.BLOCKED,
    "let through": marks.LET_THROUGH,
    "entered this turn": marks.ENTERED,
    "attacked this turn": marks.ATTACKED,
    "damaged this turn": marks.DAMAGED,
    "cast": marks.WAS_CAST,
    "cast from hand": marks.FROM_HAND,
    "kicked": marks.PAID("kicker"),
    "warped": marks.PAID("warp"),
}


def _in_state(table: "Table", play: Play, obj: GameObject, stats: Stats, state: str) -> bool:
    match state:
        case "tapped":
            return table.rules.counts_as_tapped(table, obj)
        case "token" | "face down":
            return obj.token if state == "token" else obj.face_down
        case "in play":
            return (now := table.find(GameObject, obj.id)) is not None and now.zone == "battlefield"
        case "transformed":
            return obj.face == 1 and table.card(obj).layout == "transform"
        case "double-faced" | "adventurer":
            layouts = ("adventure",) if state == "adventurer" else ("transform", "modal_dfc")
            return not obj.face_down and table.card(obj).layout in layouts
        case "costs X":
            return "{X}" in stats.cost
        case "commander":
            return table.rules.is_commander(table, obj)
        case "paired" | "partnered":
            return any(state == "paired" or id == play.source for id in _partners(table, obj))
        case "single-target":
            return len(targets_of(table, obj.id)) == 1
        case "colorless" | "monocolored" | "multicolored":
            return state == ("colorless", "monocolored", "multicolored")[min(len(stats.colors), 2)]
        case "enchanted" | "equipped":
            kind = "Aura" if state == "enchanted" else "Equipment"
            worn = (it for it in table.battlefield() if it.attached_to == obj.id)
            return marks.WORE(kind).on(obj) or any(table.stats(it).is_a(kind) for it in worn)
        case "enchanted by its controller":
            own = (it for it in table.objects(obj.controller, "battlefield") if it.attached_to == obj.id)
            return marks.WORE("own Aura").on(obj) or any(table.stats(it).is_a("Aura") for it in own)
        case "enchantable":
            kinds = (it.filter for it in stats.keyword("protection"))
            return not any(kind is None or kind.types in (("Enchantment",), ("Aura",)) for kind in kinds)
        case "chosen name" | "chosen type" | "chosen color":
            return any(_has_chosen(table, obj, stats, state, value) for value in chosen_values(table, play))
    return _STATE_MARKS[state].on(obj)


def _has_chosen(table: "Table", obj: GameObject, stats: Stats, state: str, value: str) -> bool:
    if state != "chosen name":
        return stats.is_a(value) if state == "chosen type" else value in stats.colors
    halves = table.card(obj).faces if marks.PAID("fuse").on(obj) else ()
    return value == stats.name or any(value == half.name for half in halves)


CHOICE = "slot:choice"
"""Where a play's context holds what it has just chosen, since its source may be gone."""


def _partners(table: "Table", obj: GameObject) -> list[str]:
    """The creature that this one is paired with, while both are creatures of one player."""
    others = (table.find(GameObject, id) for id in marks.PAIRED.on(obj))
    mutual = (it for it in others if it and marks.PAIRED(obj.id).on(it) and it.controller == obj.controller)
    return [it.id for it in mutual if table.stats(it).is_creature and table.stats(obj).is_creature]


def chosen_values(table: "Table", play: Play) -> list[str]:
    if CHOICE in play.context:
        return list(play.context[CHOICE])
    source = facts(table, play, play.source)
    return list(marks.CHOSEN.on(source[0])) if source else []


def _stat(table: "Table", obj: GameObject, stats: Stats, stat: tree.Stat) -> int:
    if stat in ("base power", "base toughness"):
        printed = printed_stats(table, obj)
        return (stats.base or (printed.power, printed.toughness))[stat == "base toughness"]
    if stat == "mana value":
        return stats.mana_value + (marks.X.of(obj) * stats.cost.count("{X}") if obj.zone == "stack" else 0)
    return stats.power if stat == "power" else stats.toughness


def amount(table: "Table", play: Play, value: tree.Amount) -> int:
    return max(0, signed(table, play, value))


def signed(table: "Table", play: Play, value: tree.Amount) -> int:
    if isinstance(value, int):
        return value
    number = _worked_out(table, play, value)
    table.overflowed |= abs(number) > MAX_NUMBER
    return within_limit(number)


def within_limit(number: int) -> int:
    return max(-MAX_NUMBER, min(number, MAX_NUMBER))


def _worked_out(table: "Table", play: Play, value: tree.Amount) -> int:
    match value:
        case tree.X():
            return play.x
        case tree.Happened():
            return table.rules.happened(table, play, value)
        case tree.AmountThisWay():
            return play.totals.get(play.outcome_key(value.outcome, value.span), 0)
        case tree.EventAmount():
            return play.amount
        case tree.Count():
            ruled = table.rules.count(table, play, value.of)
            return len(refs(table, play, value.of)) + _cardless(table, play, value.of) if ruled is None else ruled
        case tree.Sum():
            return sum(signed(table, play, term) for term in value.terms)
        case tree.Product():
            return signed(table, play, value.left) * signed(table, play, value.right)
        case tree.AsAnnounced():
            return signed(table, play, value.amount)
        case tree.Third():
            return (amount(table, play, value.of) + 2 * value.round_up) // 3
        case tree.Greatest():
            return max(signed(table, play, term) for term in value.terms)
        case tree.MostOf():
            among = players(table, play, value.players)
            return max((signed(table, _for_player(play, id), value.amount) for id in among), default=0)
        case tree.Half():
            return (amount(table, play, value.of) + value.round_up) // 2
        case tree.Mutations():
            return sum(marks.MUTATIONS.of(obj) for obj, _ in _all_facts(table, play, tree.THIS))
        case tree.TimesPaid():
            source = facts(table, play, play.source)
            return play.paid.get(value.name) or (marks.PAID(value.name).of(source[0]) if source else 0)
    return _measured(table, play, value)


def _measured(table: "Table", play: Play, value: tree.Amount) -> int:
    match value:
        case tree.StatOf():
            if value.stat == "life":
                numbers = table.rules.life_totals(table, play, value.of)
            else:
                numbers = [_stat(table, obj, stats, value.stat) for obj, stats in _all_facts(table, play, value.of)]
            if value.least:
                return min(numbers, default=0)
            return max(numbers, default=0) if value.greatest else sum(numbers)
        case tree.ManaSpent():
            spells = _all_facts(table, play, value.on or tree.THIS)
            spent = {color: sum(marks.SPENT(color).of(obj) for obj, _ in spells) for color in "WUBRGC"}
            if value.measure != "colors":
                return sum(spent.values()) if value.measure == "total" else max(spent[color] for color in "WUBRG")
            return spent[value.color] if value.color else sum(spent[color] > 0 for color in "WUBRG")
        case tree.CountersOn():
            held = [obj.counters for obj, _ in _all_facts(table, play, value.of)]
            held += [player.counters for id in refs(table, play, value.of) if (player := table.find(Player, id))]
            return sum(count for counters in held for kind, count in counters.items() if value.kind in ("", kind))
        case tree.Variety():
            found = [stats for _, stats in _all_facts(table, play, value.of)]
            return characteristics.variety(value.sort, found, table.rules.basic_land_types(table))
        case tree.Alike():
            return characteristics.most_alike(value.sort, [stats for _, stats in _all_facts(table, play, value.of)])
        case tree.ManaSymbols():
            costs = (parse_cost(stats.cost) for _, stats in _all_facts(table, play, value.of))
            return sum(value.color in pip.kinds for cost in costs for pip in cost.pips)
        case tree.Devotion():
            own = (table.stats(obj) for obj in table.battlefield() if obj.controller == play.player)
            return sum(bool(set(pip.kinds) & set(value.colors)) for it in own for pip in parse_cost(it.cost).pips)
        case tree.Tally(deed="spells cast last turn") if table.find(TurnHistory, LAST_TURN) is None:
            # A first turn has no last turn, so it is not even true that no spells were cast in it.
            return -1
        case tree.Tally():
            history = (table.find(TurnHistory, f"deeds:{player}") for player in players(table, play, value.players))
            numbers = [it.counts.get(value.deed, 0) for it in history if it]
            return max(numbers, default=0) if value.greatest else sum(numbers)
    raise TypeError(value)


def holds(table: "Table", play: Play, condition: tree.Condition | None) -> bool:
    match condition:
        case None:
            return True
        case tree.Compare():
            if (ruled := table.rules.compare(table, play, condition)) is not None:
                return ruled
            return OPERATORS[condition.op](signed(table, play, condition.left), signed(table, play, condition.right))
        case tree.Matches():
            return any(matches(table, play, condition.filter, id) for id in refs(table, play, condition.what))
        case tree.TurnOf():
            current = table.find(CurrentStep) or CurrentStep()
            in_step = not condition.steps or current.step in condition.steps
            return in_step and any(player in current.players for player in players(table, play, condition.players))
        case tree.Daytime():
            return condition.time == ((table.find(Designations) or Designations()).daytime or "neither day nor night")
        case tree.Not():
            return not holds(table, play, condition.condition)
        case tree.AllOf():
            return all(holds(table, play, part) for part in condition.conditions)
        case tree.AnyOf():
            return any(holds(table, play, part) for part in condition.conditions)


def fits(table: "Table", play: Play, pattern: tree.Ref | None, id: str) -> bool:
    """Whether something is among what a pattern yields, judged as it last was if it has left the battlefield."""
    if pattern is None:
        return True
    if isinstance(pattern, tree.Each):
        return matches(table, play, pattern.filter, id)
    if isinstance(pattern, tree.Together):
        return any(fits(table, play, part, id) for part in pattern.parts)
    return id in refs(table, play, pattern)
