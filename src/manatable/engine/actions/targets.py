"""Choosing modes and targets, and checking the targets again on resolution."""

from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice

from msgspec.structs import replace

from manatable.engine.actions import combat, modes, restrictions
from manatable.engine.actions.intent import Intent, intent
from manatable.engine.model import characteristics
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.events import GameEvent
from manatable.engine.model.play import ChosenTarget, Play
from manatable.engine.table import selectors
from manatable.engine.table.questions import Answer, Distribute, Option, Pick
from manatable.engine.table.secrecy import concealed
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import StackItem
from manatable.oracle import tree
from manatable.oracle.tree.walk import contains

BY_HAND_TARGETS = tree.TargetSpec(tree.Filter(), "all", least=0, most=None)
"""Any number of any targets, for card text that is played by hand, so that the game's aiming rules still apply."""


_UNTOUCHABLE = frozenset(("shroud", "hexproof", "protection"))


def why_untouchable(table: Table, play: Play, id: str, *, hexproof: bool = True) -> str:
    """Return why protection, shroud or hexproof stops this targeting, or "".

    A game with its own rule for shroud and hexproof passes `hexproof=False`.
    """
    obj = table.find(GameObject, id)
    player = table.find(Player, obj.controller if obj else id)
    if obj and obj.zone == "graveyard" and table.stats(play.player).under("can't target graveyards"):
        return "Cards in graveyards can't be targeted."
    if player is None or (obj and obj.zone != "battlefield"):
        return ""
    stats = table.stats(id)
    keywords = stats.keywords
    if keywords.isdisjoint(_UNTOUCHABLE) and not stats.restrictions:
        return ""
    if hexproof and "shroud" in keywords:
        return "It has shroud."
    opposed = player.side != table.player(play.player).side
    if hexproof and opposed and combat.protected_from(table, id, play.source, "hexproof"):
        return "It has hexproof."
    if restrictions.cannot_be_targeted(table, play, id):
        return "It can't be the target of this."
    return "It has protection from this." if combat.protected_from(table, id, play.source) else ""


def options(table: Table, play: Play, spec: tree.TargetSpec) -> list[Option]:
    """Return the options for one "target" in a card's text. Illegal ones carry their reason."""
    return list(_options(table, play, spec))


def _options(table: Table, play: Play, spec: tree.TargetSpec, among: Container[str] | None = None) -> Iterable[Option]:
    """With `among`, other objects may be left out."""
    found = table.rules.target_options(table, play, spec, _candidates(table, play, spec, among))
    if spec.players and spec.filter and spec.filter.other_than:
        # After the game's hook, which may offer a creature again as a player.
        taken = selectors.refs(table, play, spec.filter.other_than)
        found = (option for option in found if option.id not in taken)
    if spec.who:
        found = (option for option in found if _is_such_a_player(table, play, spec.who, option.id))
    return chain(found, _abilities(table, play, spec)) if spec.abilities else found


def _is_such_a_player(table: Table, play: Play, test: tree.Condition, id: str) -> bool:
    """Test a player. A game may offer a creature as a player, and then its controller answers for it."""
    return selectors.holds(table, replace(play, context=play.context | {"candidate player": (id,)}), test)


def _abilities(table: Table, play: Play, spec: tree.TargetSpec) -> Iterator[Option]:
    """Yield the abilities on the stack that may be targeted. Those of a concealed source are not known to be there."""
    kind = spec.ability_filter or tree.Filter()
    of_source = replace(
        kind, controller=None, targeting=None, states=tuple(it for it in kind.states if it != "single-target")
    )
    for item in table.all(StackItem):
        source = table.find(GameObject, item.source)
        if item.kind not in spec.abilities or table.player(item.player).hidden or (source and concealed(table, source)):
            continue
        if "single-target" in kind.states and len(item.targets) != 1:
            continue
        if kind.controller and item.player not in selectors.players(table, play, kind.controller):
            continue
        if kind.targeting and not any(selectors.fits(table, play, kind.targeting, id) for id in item.targets):
            continue
        if of_source == tree.Filter() or selectors.matches(table, play, of_source, item.source):
            yield Option(item.id, table.name(item.id))


def _candidates(table: Table, play: Play, spec: tree.TargetSpec, among: Container[str] | None) -> Iterator[str]:
    for id in selectors.each(table, play, spec.filter) if spec.filter else ():
        if (play.kind != "spell" or id != play.source) and (among is None or id in among):
            yield id
    if spec.players:
        yield from selectors.refs(table, play, tree.Players(spec.players))


def intent_of(table: Table, play: Play, mode: int, spec: int) -> Intent:
    source = table.find(GameObject, play.source)
    return intent(play.modes[mode], spec, table.stats(source).abilities if source else ())


def _legal(found: Iterable[Option]) -> list[str]:
    return [option.id for option in found if not option.why_not]


def has_targets(table: Table, play: Play, mode: tree.Mode) -> bool:
    return all(
        any(_has_enough(table, aimed, spec) for aimed in _earlier_choices(table, play, mode, spec))
        for spec in mode.targets
    )


@lru_cache(maxsize=4096)
def _depends_on(spec: tree.TargetSpec) -> tree.Target | None:
    """Return the earlier target that this one is described by, as in "target creature that player controls"."""
    kind = spec.filter
    links = kind and (kind.controller, kind.owner, kind.attached_to, kind.in_combat_with, *kind.bounds)
    if not links or all(link is None or isinstance(link, tree.Players) for link in links):
        return None
    return next((node for node in tree.walk(tuple(filter(None, links))) if isinstance(node, tree.Target)), None)


def _earlier_choices(table: Table, play: Play, mode: tree.Mode, spec: tree.TargetSpec) -> Iterator[Play]:
    if earlier := _depends_on(spec):
        for id in _legal(options(table, play, mode.targets[earlier.index])):
            yield replace(play, targets=(ChosenTarget(id, play.mode, earlier.index),))
    else:
        yield play


def _has_enough(table: Table, play: Play, spec: tree.TargetSpec) -> bool:
    least = selectors.amount(table, play, spec.least)
    # X is chosen after the modes, so what it allows cannot be told yet.
    if least <= 0 or (play.kind in ("spell", "ability") and not play.x and contains(spec, tree.X)):
        return True
    found = _options(table, play, spec)
    return len(list(islice((option for option in found if not option.why_not), least))) == least


def why_not_aimable(table: Table, play: Play, least_modes: int = 1) -> str:
    aimable = sum(has_targets(table, play, mode) for mode in play.modes)
    return "There is nothing it can target." if aimable < min(least_modes, len(play.modes)) else ""


def choose_modes(table: Table, play: Play, choose: tuple[int, int]) -> Play:
    least, most = min(choose[0], len(play.modes)), min(choose[1], len(play.modes))
    how = play.modes[0].picking if play.modes else None
    if least == len(play.modes) and not how:
        return play
    offered = tuple(
        Option(str(n), mode.text, why_not="" if has_targets(table, play, mode) else "There is nothing it can target.")
        for n, mode in enumerate(play.modes)
    )
    if how:
        return modes.choose(table, play, how, offered, choose)
    picks = Pick(
        offered,
        least,
        most,
        player=play.player,
        title=f"{play.label}: choose {least if least == most else f'{least} to {most}'}",
        topic="mode",
        subject=play.source,
        default=Answer(picks=tuple(_legal(list(offered))[:most])),
    ).ask(table, "modes")
    return replace(play, modes=tuple(mode for n, mode in enumerate(play.modes) if str(n) in picks))


def choose_targets(table: Table, play: Play) -> Play:
    for m, mode in enumerate(play.modes):
        for s, spec in enumerate(mode.targets):
            play = replace(play, mode=m)
            chosen = _choose_for_spec(table, play, spec, m, s)
            follows = {target.id: obj.moves for target in chosen if (obj := table.find(GameObject, target.id))}
            play = replace(play, targets=play.targets + chosen, follows=play.follows | follows)
    return replace(play, mode=0)


def _likeliest(table: Table, play: Play, ids: list[str], wish: Intent) -> list[str]:
    """Sort targets for the default answer: foes first for a harmful effect, and friends first for a helpful one."""

    def is_friend(id: str) -> bool:
        obj = table.find(GameObject, id)
        holder = table.find(Player, obj.controller if obj else id)
        return holder is not None and holder.side == table.player(play.player).side

    return ids if wish == "neutral" else sorted(ids, key=lambda id: is_friend(id) == (wish == "harm"))


def _what_it_does(table: Table, play: Play, mode: tree.Mode) -> tuple[str, ...]:
    """Return the text to show while choosing targets, so that the player knows which mode or ability is asking."""
    if mode.text:
        return (mode.text,)
    abilities = table.stats(play.source).abilities if table.find(GameObject, play.source) else ()
    usable = (it for it in abilities if isinstance(it, tree.Activated | tree.Triggered))
    return tuple(it.text for it in usable if mode in it.modes)[:1]


def _choose_for_spec(table: Table, play: Play, spec: tree.TargetSpec, m: int, s: int) -> tuple[ChosenTarget, ...]:
    found = options(table, play, spec)
    legal = _legal(found)
    total = None if spec.divided is None else selectors.amount(table, play, spec.divided)
    most = len(found) if spec.most is None else min(selectors.amount(table, play, spec.most), len(found))
    most = most if total is None else min(most, total)
    least = min(selectors.amount(table, play, spec.least), most)
    key = f"target:{m}:{s}"
    if play.kind in ("spell", "ability") and spec.filter and contains(spec.filter, tree.X):
        table.require(bool(legal) or spec.least == 0, f"There is nothing it can target if X is {play.x}.")
    if play.kind in ("spell", "ability") and _depends_on(spec):
        table.require(bool(legal) or spec.least == 0, "With that first target, there is no second one.")
    if most == 0 or not (legal or table.override):
        return ()
    if spec.total or (spec.related and most > 1):
        picks = _choose_in_turn(table, play, spec, found, (least, most), (m, s))
    elif play.kind == "trigger" and least == len(legal):
        picks = tuple(legal)
    else:
        wish = intent_of(table, play, m, s)
        count = "a target" if most == 1 else "targets"
        picks = Pick(
            tuple(found),
            least,
            most,
            player=play.player,
            title=f"{play.label}: choose {count}{', if any' if least == 0 else ''}",
            text=play.by_hand or _what_it_does(table, play, play.modes[m]),
            topic=f"target:{wish}",
            subject=play.source,
            default=Answer(picks=tuple(_likeliest(table, play, legal, wish)[:least])),
        ).ask(table, key)
    shares = dict.fromkeys(picks, total or 0)
    if total is not None and len(picks) > 1:
        even = {id: total // len(picks) + (n < total % len(picks)) for n, id in enumerate(picks)}
        chosen = tuple(option for option in found if option.id in picks)
        title = f"{play.label}: share out {total}"
        question = Distribute(chosen, total, 1, player=play.player, title=title, default=Answer(amounts=even))
        shares = question.ask(table, f"{key}:shares")
    return tuple(ChosenTarget(id, m, s, shares[id], overruled=id not in legal) for id in picks)


def _choose_in_turn(
    table: Table,
    play: Play,
    spec: tree.TargetSpec,
    found: list[Option],
    limits: tuple[int, int],
    place: tuple[int, int],
) -> tuple[str, ...]:
    """Ask for targets that must suit one another one at a time, so that every option offered is a legal answer."""
    least, most = limits
    wish, legal = intent_of(table, play, *place), _legal(found)
    picks: tuple[str, ...] = ()
    while len(picks) < most:
        fitting = [id for id in legal if id not in picks and _suit(table, play, spec, (*picks, id))]
        if len(picks) + 1 < least:
            fitting = [
                id for id in fitting if any(it != id and _suit(table, play, spec, (*picks, id, it)) for it in fitting)
            ]
        needed = int(len(picks) < least)
        if not fitting:
            table.require(
                not needed or play.kind not in ("spell", "ability"), "There are too few targets that go together."
            )
            return () if needed else picks
        pick = Pick(
            tuple(option for option in found if option.id in fitting),
            needed,
            1,
            player=play.player,
            title=f"{play.label}: choose {'another' if picks else 'a'} target{'' if needed else ', if any'}",
            text=_what_it_does(table, play, play.modes[place[0]]),
            topic=f"target:{wish}",
            subject=play.source,
            default=Answer(picks=tuple(_likeliest(table, play, fitting, wish)[:needed])),
        ).ask(table, f"target:{place[0]}:{place[1]}:{len(picks)}")
        if not pick:
            break
        picks += tuple(pick)
    return picks


def _suit(table: Table, play: Play, spec: tree.TargetSpec, ids: tuple[str, ...]) -> bool:
    """Return whether these objects may be the targets together."""
    objects = [table.obj(id) for id in ids]
    if spec.total:
        total = tree.Compare(tree.StatOf(tree.Context("each"), spec.total.stat), spec.total.op, spec.total.amount)
        return selectors.holds(table, replace(play, context=play.context | {"each": ids}), total)
    if spec.related == "creature type":
        return characteristics.most_alike("creature type", [table.stats(id) for id in ids]) == len(ids)
    if spec.related == "different names":
        return characteristics.most_alike("name", [table.stats(id) for id in ids]) <= 1
    holders = {obj.owner if spec.related == "owner" else obj.controller for obj in objects}
    return len(holders) == (len(ids) if spec.related == "different controllers" else 1)


def report_crime(table: Table, play: Play, aimed: Iterable[str]) -> None:
    """Report a crime if an opponent is targeted, or a permanent, spell, ability or graveyard card of theirs."""
    for id in aimed:
        obj, item = table.find(GameObject, id), table.find(StackItem, id)
        if obj and obj.zone not in ("battlefield", "stack", "graveyard"):
            continue
        if (obj.controller if obj else item.player if item else id) in selectors.refs(table, play, tree.OPPONENTS):
            table.emit(GameEvent("commits a crime", player=play.player))
            return


def still_legal(table: Table, play: Play) -> tuple[ChosenTarget, ...]:
    """Return the play's chosen targets that are still legal."""
    legal: dict[tuple[int, int], list[str]] = {}
    kept = []
    for target in play.targets:
        obj = table.find(GameObject, target.id)
        if target.id in play.follows and (obj is None or obj.moves != play.follows[target.id]):
            continue
        if (target.mode, target.spec) not in legal:
            spec = play.modes[target.mode].targets[target.spec]
            spec = replace(spec, who=None) if spec.who_once else spec
            found = _options(table, replace(play, mode=target.mode), spec, {it.id for it in play.targets})
            legal[target.mode, target.spec] = _legal(found)
        if target.overruled or target.id in legal[target.mode, target.spec]:
            kept.append(target)
    return tuple(kept)
