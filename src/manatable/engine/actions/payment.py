"""Paying mana costs. The table picks the lands to tap, and the player may change its choice."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from manatable.cards.mana import ManaCost, parse_cost
from manatable.engine.actions import restrictions, verbs, zones
from manatable.engine.actions.matching import PHYREXIAN_LIFE, match
from manatable.engine.model.board_cache import reads_only_board
from manatable.engine.model.entities import MAX_POOL, GameObject, Mana
from manatable.engine.model.events import GameEvent
from manatable.engine.model.play import ON_RESOLUTION, Play
from manatable.engine.table import selectors
from manatable.engine.table.hooks.events import ManaSpent
from manatable.engine.table.questions import Answer, Option, Pick
from manatable.engine.table.table import Table
from manatable.oracle import tree

# The ranks of mana sources. The lowest is spent first, as the player will miss it least.
_POOL, _LAND, _OTHER, _USEFUL, _CREATURE, _HELPER = range(6)
_HELPED_BY = frozenset(("convoke", "delve", "improvise"))


class Source(Struct, frozen=True):
    id: str
    mana: tuple[Mana, ...]
    rank: int
    use: Literal["pool", "tap", "help", "delve"] = "tap"
    """Helping (convoke, improvise) and delving pay for a spell without making mana."""
    snow: str = ""
    """The letter S, if its mana also pays a snow symbol."""


class Payment(Struct, frozen=True):
    used: tuple[tuple[Source, int], ...]
    """Each source with the index of one of its mana."""
    life: int = 0
    short: int = 0
    kinds: str = ""
    """The kind that each mana counts as."""


def mana_times(table: Table, play: Play, effect: tree.AddMana) -> int:
    """Return how many times an effect adds its mana, capped just above a full pool so that overflow is reported."""
    return min(selectors.amount(table, play, effect.times), MAX_POOL + 1)


def mana_options(table: Table, play: Play, effect: tree.AddMana) -> tuple[str, ...]:
    """Return the mana among which an effect's player may choose. "?" stands for the colour that the source noted."""
    chosen = selectors.chosen_values(table, play) if "?" in effect.options or not effect.options else []
    options = tuple(dict.fromkeys(kind for it in effect.options or "?" for kind in (chosen if it == "?" else [it])))
    if effect.like is None:
        return options
    models = selectors.refs(table, play, effect.model) if effect.model else []
    if effect.like == "identity":
        kinds = table.rules.identity(table, play.player)
    elif effect.like == "colors":
        kinds = "".join(found[1].colors for id in models if (found := selectors.facts(table, play, id)))
    else:
        kinds = "".join(could_produce(table, id) for id in models)
    return tuple(option for option in options if option in kinds)


def could_produce(table: Table, id: str, *, at_will: bool = False) -> str:
    """Return the kinds of mana that a card could make. Mana that copies another's is left out, to avoid a loop.

    Magic's "could produce" counts every ability. With `at_will`, only mana abilities that can be activated count.
    """
    abilities = table.stats(id).abilities
    usable = (it for it in abilities if isinstance(it, tree.Activated) and it.is_mana)
    nodes = (effect for it in usable for effect in it.modes[0].effects) if at_will else tree.walk(abilities)
    effects = (it for it in nodes if isinstance(it, tree.AddMana))
    own = Play(table.obj(id).controller, id)
    return "".join(kind for it in effects if it.like != "could produce" for kind in mana_options(table, own, it))


def purpose(table: Table, play: Play, effect: tree.AddMana) -> tree.Filter | None:
    """Return what the mana may be spent on, with "the chosen type" named, since mana does not know its source."""

    def named(kind: tree.Filter) -> tree.Filter:
        kind = replace(kind, any_of=tuple(map(named, kind.any_of)))
        if "chosen type" not in kind.states:
            return kind
        chosen = selectors.chosen_values(table, play) or ["Unchosen"]
        return replace(
            kind, types=(*kind.types, *chosen), states=tuple(it for it in kind.states if it != "chosen type")
        )

    return effect.only_for and named(effect.only_for)


def mana_made(table: Table, play: Play, effect: tree.AddMana) -> tuple[Mana, ...] | None:
    """Return the mana that an effect adds, or None if its player must first choose among options.

    "One mana of any colour" needs no choice: its colour stays open until it is spent.
    """
    options = mana_options(table, play, effect)
    times = mana_times(table, play, effect)
    effect = replace(effect, only_for=purpose(table, play, effect)) if effect.only_for else effect
    if len(options) == 1:
        return tuple(Mana(kind, effect.only_for, effect.fleeting) for kind in options[0]) * times
    if all(len(option) == 1 for option in options) and (times <= 1 or effect.mixed or not options):
        return (Mana("".join(options), effect.only_for, effect.fleeting),) * times if options else ()
    return None


def _plain_mana(table: Table, play: Play, ability: tree.Activated | tree.Triggered) -> tuple[Mana, ...]:
    effects = ability.modes[0].effects
    if len(effects) == 1 and isinstance(effects[0], tree.AddMana) and selectors.holds(table, play, ability.condition):
        return mana_made(table, play, effects[0]) or ()
    return ()


def pays_itself(ability: tree.Ability) -> bool:
    """Return whether an ability is a plain "{T}: Add mana", which a payment may use without asking."""
    if not (isinstance(ability, tree.Activated) and ability.is_mana and ability.costs == (tree.TapThis(),)):
        return False
    return [type(effect) for effect in ability.modes[0].effects] == [tree.AddMana]


@reads_only_board
def _boosters(table: Table) -> list[tuple[str, tree.Triggered]]:
    abilities = ((id, ability) for id in table.permanents() for ability in table.stats(id).abilities)
    return [(id, ability) for id, ability in abilities if isinstance(ability, tree.Triggered) and ability.is_mana]


def extra_mana(table: Table, obj: GameObject) -> tuple[Mana, ...]:
    """What other permanents add when this one is tapped for mana."""
    extra: tuple[Mana, ...] = ()
    for id, ability in table.derive(_boosters):
        play = Play(table.obj(id).controller, id, context={"subject": (obj.id,), "player": (obj.controller,)})
        if any(
            selectors.fits(table, play, event.subject, obj.id)
            and selectors.fits(table, play, event.player, obj.controller)
            for event in ability.events
        ):
            extra += _plain_mana(table, play, ability)
    return extra


def _permanent_source(table: Table, id: str) -> Source | None:
    obj, stats = table.obj(id), table.stats(id)
    if obj.hidden:
        return None
    abilities = [it for it in stats.abilities if isinstance(it, tree.Activated) and pays_itself(it)]
    if not abilities or restrictions.cannot_activate(table, obj.controller, id, mana=True):
        return None
    if not table.rules.taps_itself_for_mana(table, obj):
        return None
    yields = [mana for ability in abilities if (mana := _plain_mana(table, Play(obj.controller, obj.id), ability))]
    free = [mana for mana in yields if mana[0].only_for is None] or yields[:1]
    if not free:
        return None
    best = max(free, key=len)
    if len(best) == 1 and len(free) > 1:
        best = (Mana("".join(dict.fromkeys("".join(mana[0].kinds for mana in free)))),)
    rank = _LAND if "Land" in stats.types else _OTHER
    if stats.is_creature:
        rank = _CREATURE
    elif any(isinstance(it, tree.Activated) and not it.is_mana and it.zone == "battlefield" for it in stats.abilities):
        rank = _USEFUL
    return Source(obj.id, best + extra_mana(table, obj), rank, snow="S" * ("Snow" in stats.types))


def sources(table: Table, player: str) -> tuple[Source, ...]:
    """The pool, and the permanents that simply tap for mana."""
    return table.derive(_sources, player)


def _sources(table: Table, player: str) -> tuple[Source, ...]:
    pool = [Source(f"pool:{n}", (mana,), _POOL, "pool") for n, mana in enumerate(table.player(player).pool)]
    return (*pool, *filter(None, table.derive_each(_permanent_source, table.zone(player, "battlefield"))))


def _mana_in_reach(table: Table, player: str) -> tuple[tuple[str, ...], bool]:
    """Return `kinds_of` the player's sources, and whether any of that mana pays only for certain spells."""
    among = sources(table, player)
    return kinds_of(among), any(source for source in among for mana in source.mana if mana.only_for)


def all_kinds(table: Table, player: str) -> tuple[str, ...]:
    return table.derive(_mana_in_reach, player)[0]


def available(table: Table, player: str) -> int:
    return len(all_kinds(table, player))


def _kinds_for(table: Table, play: Play) -> tuple[str, ...]:
    """Return the mana that could pay for this play, as `match` takes it.

    Every card in a hand asks this whenever its player's mana changes, so ordinary cards share one cached answer.
    """
    kinds, restricted = table.derive(_mana_in_reach, play.player)
    helped = play.kind == "spell" and not _HELPED_BY.isdisjoint(_keywords_of(table, play))
    return (
        kinds_of(sources_for(table, play)) if restricted or helped or _taps_its_source(play) or _bent(play) else kinds
    )


def _bent(play: Play) -> int:
    """How much of the cost is waterbending."""
    costs = [parse_cost(it.cost) for it in play.costs if isinstance(it, tree.PayMana) and it.waterbend]
    return sum(cost.generic + cost.xs * play.x for cost in costs)


def _taps_its_source(play: Play) -> bool:
    return tree.TapThis in map(type, play.costs)


def sources_for(table: Table, play: Play) -> list[Source]:
    """The sources that may pay for this spell or ability."""
    usable = list(sources(table, play.player))
    if _taps_its_source(play):
        usable = [source for source in usable if source.id != play.source]
    if any(mana.only_for for source in usable for mana in source.mana):
        usable = [source for source in usable if all(_may_pay_for(table, mana, play) for mana in source.mana)]
    keywords = _keywords_of(table, play) if play.kind == "spell" else frozenset()
    if "delve" in keywords:
        graveyard = table.zone(play.player, "graveyard")
        usable += [Source(id, (Mana(""),), _HELPER, "delve") for id in graveyard if id != play.source]
    if "convoke" in keywords or "improvise" in keywords:
        taken = {source.id for source in usable}
        for obj in table.objects(play.player, "battlefield"):
            stats = table.stats(obj)
            if obj.id in taken or table.rules.counts_as_tapped(table, obj):
                continue
            if "convoke" in keywords and stats.is_creature:
                usable.append(Source(obj.id, (Mana(stats.colors),), _HELPER, "help"))
            elif "improvise" in keywords and "Artifact" in stats.types:
                usable.append(Source(obj.id, (Mana(""),), _HELPER, "help"))
    if bent := _bent(play):
        taken = {source.id for source in usable} | ({play.source} if _taps_its_source(play) else set())
        free = (it for it in table.objects(play.player, "battlefield") if not table.rules.counts_as_tapped(table, it))
        able = [it.id for it in free if it.id not in taken and table.stats(it).types & {"Artifact", "Creature"}]
        usable += [Source(id, (Mana(""),), _HELPER, "help") for id in able[: bent if play.kind == "spell" else None]]
    return usable


def _may_pay_for(table: Table, mana: Mana, play: Play) -> bool:
    only_for = mana.only_for
    if only_for is None:
        return True
    source = table.find(GameObject, play.source)
    if not (only_for.zone or only_for.any_of):
        return play.kind != "spell" or selectors.matches(table, play, only_for, play.source)
    if source is None or play.keyword == ON_RESOLUTION:
        return False
    if play.keyword in tree.SPECIAL_ACTIONS:
        return tree.Filter(zone="exile", keywords=(play.keyword,)) in only_for.any_of
    uses = (only_for,) if only_for.zone else only_for.any_of
    zones = ("stack",) if play.kind == "spell" else (None, source.zone)
    return any(use.zone in zones and selectors.matches(table, play, use, source.id) for use in uses)


def _keywords_of(table: Table, play: Play) -> frozenset[str]:
    own = table.derive(_keywords, play.source)
    return own.union(play.notes["lent"].split(",")) if "lent" in play.notes else own


def _keywords(table: Table, id: str) -> frozenset[str]:
    return table.stats(id).keywords


def solve(cost: ManaCost, among: Iterable[Source], *, keep: str = "") -> Payment:
    """Match coloured symbols first, then pay the rest with what is least useful, sparing the colours in `keep`."""
    units = [(source, index) for source in among for index in range(len(source.mana))]

    def usefulness(unit: tuple[Source, int]) -> tuple[int, int, int]:
        kinds = unit[0].mana[unit[1]].kinds
        return unit[0].rank, len(kinds.replace("C", "")), sum(keep.count(kind) for kind in kinds)

    units.sort(key=usefulness)
    found = match(cost, tuple(source.mana[index].kinds + source.snow for source, index in units))
    holder = found.symbols
    opened = {units[n][0].id for n in holder}
    spare = sorted((n for n in range(len(units)) if n not in holder), key=lambda n: units[n][0].id not in opened)
    used = tuple(units[n] for n in (*holder, *spare[: found.generic]))
    kinds = ""
    for n in (*holder, *spare[: found.generic]):
        source, index = units[n]
        able = [kind for kind in source.mana[index].kinds if n not in holder or kind in holder[n].kinds]
        kinds += min(able, key=kinds.count, default="") if source.use in ("pool", "tap") else ""
    return Payment(used, found.life, found.short, kinds)


def kinds_of(among: Iterable[Source]) -> tuple[str, ...]:
    """Return these sources' mana as `match` takes it, sorted so that equal mana gives equal cache keys."""
    return tuple(sorted([mana.kinds + source.snow for source in among for mana in source.mana]))


def why_short(table: Table, play: Play, cost: ManaCost) -> str:
    """Return why the player cannot pay this mana cost, or "" if they can."""
    if not (cost.generic or cost.pips):
        return ""
    mana = _kinds_for(table, play)
    found = match(cost, mana)
    if found.short:
        enough = len(mana) >= cost.value
        return f"It needs {cost}, and you lack the colours." if enough else f"{found.short} mana short."
    return "Not enough life to pay." if found.life and found.life > table.rules.life(table, play.player) else ""


def pay(table: Table, play: Play, cost: ManaCost) -> str:
    """Pay a mana cost, and return the kind of each mana spent: "GGW"."""
    if not (cost.generic or cost.pips):
        return ""
    among = sources_for(table, play)
    wanted = "".join(table.card(id).cost_colors for id in table.zone(play.player, "hand") if id != play.source)
    payment = solve(cost, among, keep=wanted)
    table.require(not (reason := why_short(table, play, cost)), reason, table.rules.anchors.get("mana", ""))
    if not payment.short:
        payment = _as_changed(table, play, cost, among, payment)
    _spend(table, play, payment)
    return payment.kinds


def _as_changed(table: Table, play: Play, cost: ManaCost, among: Sequence[Source], payment: Payment) -> Payment:
    default = tuple(dict.fromkeys(source.id for source, _ in payment.used))
    phyrexian = any(pip.phyrexian for pip in cost.pips)
    if len(default) == len(among) and not phyrexian:
        return payment
    picks = Pick(
        tuple(_option(table, source) for source in among),
        0,
        len(among),
        player=play.player,
        title=f"Pay {cost}",
        text=(f"Each Phyrexian symbol that mana does not pay costs {PHYREXIAN_LIFE} life.",) if phyrexian else (),
        topic="payment",
        default=Answer(picks=default),
        quiet=True,
    ).ask(table, table.next_key("payment"))
    if picks != default:
        payment = solve(cost, [source for source in among if source.id in picks])
        table.require(not payment.short, f"That does not pay {cost}.", table.rules.anchors.get("mana", ""))
    return payment


def _option(table: Table, source: Source) -> Option:
    symbols = "".join(f"{{{'/'.join(mana.kinds) or '1'}}}" for mana in source.mana)
    if source.use == "pool":
        return Option(source.id, symbols, note="in your pool")
    return Option(source.id, table.name(source.id), source.id, symbols)


def _spend(table: Table, play: Play, payment: Payment) -> None:
    spent: dict[Source, set[int]] = {}
    for source, index in payment.used:
        spent.setdefault(source, set()).add(index)
    player = table.player(play.player)
    ids = {source.id for source in spent}
    pool = [mana for n, mana in enumerate(player.pool) if f"pool:{n}" not in ids]
    for source, indices in spent.items():
        if source.use == "delve":
            zones.move(table, table.obj(source.id), "exile")
        elif source.use != "pool":
            table.rules.pay_tap(table, table.obj(source.id))
            if source.use == "tap":
                table.emit(GameEvent("tapped for mana", source.id, player=player.id))
            pool += [mana for n, mana in enumerate(source.mana) if n not in indices]
    table.put(replace(table.player(player.id), pool=tuple(pool)))
    verbs.lose_life(table, player.id, payment.life, player.id)
    table.rules.after(table, ManaSpent(player.id, sum(source.use in ("pool", "tap") for source, _ in payment.used)))
