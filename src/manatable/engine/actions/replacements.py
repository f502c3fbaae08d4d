"""Events that card text replaces: "if ... would ..., instead".

Each verb that can be replaced asks here before it acts. Where several replacements apply, they are taken in the order
that is kindest to whoever is affected, and each applies at most once to an event and to all that comes of it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from manatable.engine.model.board_cache import reads_only_board
from manatable.engine.model.entities import MAX_NUMBER, GameObject
from manatable.engine.model.modifiers import Banished, LastingReplacement
from manatable.engine.model.play import Play
from manatable.engine.model.stats import Stats
from manatable.engine.table import selectors
from manatable.engine.table.questions import Answer, Confirm
from manatable.engine.table.stats import printed_stats
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.describe import describe_effects

FORECAST = "forecast"
"""With this in `Table.replacing`, amounts are worked out but nothing happens in an event's place."""


class Coming(Struct, frozen=True):
    """An event that is about to happen."""

    kind: tree.Replaceable
    subjects: Sequence[str]
    """What it happens to, and then the players who count as hit by that."""
    amount: int = 1
    source: str = ""
    combat: bool = False
    sorts: Sequence[str] = ()
    """The kind of counter, or a token's types."""
    by_effect: bool = True
    bearer: str = ""
    """The player whose body it happens to, who counts as "you" even where a body is not "a player"."""


class Replacer(Struct, frozen=True):
    """One replacement that is in force."""

    key: str
    rule: tree.Replace
    play: Play
    lasting: LastingReplacement | None = None


@reads_only_board
def _standing(table: Table) -> dict[str, list[tuple[str, int, tree.Replacement]]]:
    found: dict[str, list[tuple[str, int, tree.Replacement]]] = {}
    # A body has what its player has.
    for id in (*table.permanents(), *(it.id for it in table.players() if it.body not in table.permanents())):
        for index, ability in enumerate(table.stats(id).abilities):
            if type(ability) is tree.Replacement and ability.zone == "battlefield":
                found.setdefault(ability.rule.event, []).append((id, index, ability))
    return found


def _buried(table: Table) -> list[Replacer]:
    return [
        Replacer(f"{obj.id}:{index}", it.rule, Play(obj.owner, obj.id, label=table.name(obj.id)))
        for obj in table.everyones("graveyard")
        for index, it in enumerate(printed_stats(table, obj).abilities)
        if isinstance(it, tree.Replacement) and it.zone == "graveyard"
    ]


def _leaving_too(table: Table) -> Iterator[Replacer]:
    """The replacements of permanents that have left in this same moment, which hold for those that leave with them."""
    for event in reversed(table.events):
        if event.moment != table.moment:
            return
        if event.kind == "moves" and event.was and event.stats:
            known = {event.subject: selectors.last_known(event.was, event.stats)}
            play = Play(event.was.controller, event.subject, label=event.stats.name, last_known=known)
            for index, it in enumerate(event.stats.abilities):
                if isinstance(it, tree.Replacement) and it.rule.place and it.condition is None:
                    yield Replacer(f"{event.subject}:{index}", it.rule, play)


def is_awaited(table: Table, kind: tree.Replaceable) -> bool:
    """Whether anything in play might replace such an event. It is quick, so ask it before working the event out."""
    if kind == "draws" and _buried(table):
        return True
    return kind in table.derive(_standing) or any(it.rule.event == kind for it in table.all(LastingReplacement))


def _in_force(table: Table, kind: tree.Replaceable) -> Iterator[Replacer]:
    for id, index, ability in table.derive(_standing).get(kind, ()):
        obj = table.find(GameObject, id)
        play = Play(obj.controller if obj else id, id, label=table.name(id))
        if selectors.holds(table, play, ability.condition):
            yield Replacer(f"{id}:{index}", ability.rule, play)
    if kind == "draws":
        yield from _buried(table)
    for lasting in table.all(LastingReplacement):
        if lasting.rule.event == kind:
            yield Replacer(lasting.id, lasting.rule, lasting.play, lasting)


def fits(table: Table, play: Play, pattern: tree.Ref | None, id: str) -> bool:
    """Like `selectors.fits`, but "a spell" must be on the stack."""
    obj = table.find(GameObject, id)
    if isinstance(pattern, tree.Together):
        return any(fits(table, play, part, id) for part in pattern.parts)
    if isinstance(pattern, tree.Each) and pattern.filter.zone == "stack" and not (obj and obj.zone == "stack"):
        return False
    return selectors.fits(table, play, pattern, id)


def facing(replacer: Replacer, event: Coming, amount: int) -> Play:
    """The replacement's play, with the parts of the event that its text may speak of."""
    parts = {"affected": (event.subjects[0],), "dealer": (event.source,) if event.source else ()}
    return replace(replacer.play, context=replacer.play.context | parts, amount=amount)


def applies(table: Table, replacer: Replacer, event: Coming) -> bool:
    rule, play = replacer.rule, replacer.play
    subjects = (*event.subjects, play.player) if event.bearer == play.player else event.subjects
    return (
        replacer.key not in table.replacing
        and (event.by_effect or not rule.by_effect)
        and rule.combat in (None, event.combat)
        and (not rule.sort or rule.sort in event.sorts)
        and fits(table, play, rule.source, event.source)
        and any(fits(table, play, rule.subject, id) for id in subjects if not _is_new(table, replacer, id))
        and selectors.holds(table, facing(replacer, event, event.amount), rule.condition)
    )


def _is_new(table: Table, replacer: Replacer, id: str) -> bool:
    """Whether the one object that a replacement was set up for has left and come back, as a new object."""
    obj = table.find(GameObject, id)
    if obj is None or replacer.rule.subject is None or isinstance(replacer.rule.subject, tree.Each):
        return False
    return replacer.play.follows.get(id, obj.moves) != obj.moves


def candidates(table: Table, event: Coming) -> list[Replacer]:
    """The replacements to try on an event, in order. Damage is multiplied before it is added to, and gains after."""

    def rank(replacer: Replacer) -> tuple[bool, bool]:
        multiplies = isinstance(replacer.rule.amount, tree.Product)
        return (replacer.rule.amount == 0) == (event.kind == "creates"), multiplies != (event.kind == "damage")

    return sorted(_in_force(table, event.kind), key=rank)


@contextmanager
def spent(table: Table, replacer: Replacer) -> Iterator[None]:
    """Keep a replacement from applying to what it does itself."""
    table.replacing.append(replacer.key)
    try:
        yield
    finally:
        table.replacing.pop()


def amount_after(table: Table, replacer: Replacer, event: Coming) -> int:
    """What a replacement leaves of the event's amount. This uses up "the next 3" and "the next time"."""
    rule, lasting = replacer.rule, replacer.lasting
    play = facing(replacer, event, event.amount)
    after = event.amount if rule.amount is None else min(selectors.amount(table, play, rule.amount), MAX_NUMBER)
    if rule.prevents:
        after = min(after, event.amount)
    if lasting and lasting.left is not None:
        after = max(after, event.amount - lasting.left)
        lasting = table.update(lasting, left=lasting.left - (event.amount - after))
    if lasting and (rule.once or lasting.left == 0):
        table.remove(lasting)
    return after


def carry_out(table: Table, replacer: Replacer, event: Coming, amount: int) -> None:
    """Do what the replacement does in the event's place. `amount` is its "that much"."""
    if replacer.rule.effects and FORECAST not in table.replacing:
        with spent(table, replacer):
            table.rules.instead(table, facing(replacer, event, amount), replacer.rule.effects)


def cause(table: Table, replacer: Replacer) -> GameObject | str:
    """What to name in the log as a replacement's cause."""
    source = None if replacer.lasting else table.find(GameObject, replacer.play.source)
    return source or replacer.play.label


_NOUNS = {"damage": "damage", "gains life": "life", "counters put": "counters", "creates": "tokens", "draws": "draw"}


def _is_wanted(table: Table, replacer: Replacer) -> bool:
    play, effects = replacer.play, replacer.rule.effects
    question = Confirm(
        player=play.player,
        title=f"{play.label}: replace the {_NOUNS[replacer.rule.event]}?",
        text=(describe_effects(effects),) if effects else (),
        topic="replace",
        subject=play.source,
        default=Answer(yes=False),
    )
    return question.ask(table, table.next_key("replace"))


def apply(table: Table, replacer: Replacer, event: Coming) -> int:
    """Apply one replacement to an event, and return the amount that is left of it."""
    if replacer.rule.optional and not _is_wanted(table, replacer):
        return event.amount
    after = amount_after(table, replacer, event)
    if after != event.amount:
        verb = "changes" if after else "replaces"
        table.say(cause(table, replacer), f" {verb} the {_NOUNS[event.kind]}.", sums=[f"{event.amount} → {after}"])
    carry_out(table, replacer, event, event.amount)
    return after


def amount(
    table: Table,
    kind: tree.Replaceable,
    subject: str,
    amount: int,
    sorts: Sequence[str] = (),
    *,
    by_effect: bool = True,
) -> int:
    """How much life is gained, or how many counters are put, tokens made or cards drawn, after every replacement."""
    if amount <= 0 or not is_awaited(table, kind):
        return amount
    event = Coming(kind, (subject,), amount, sorts=sorts, by_effect=by_effect)
    applied = len(table.replacing)
    try:
        for replacer in candidates(table, event):
            if event.amount and applies(table, replacer, event):
                event = replace(event, amount=apply(table, replacer, event))
                table.replacing.append(replacer.key)
    finally:
        del table.replacing[applied:]
    return event.amount


def on_entering(table: Table, obj: GameObject) -> list[Replacer]:
    """The replacements that add to how a permanent enters, each with the play for its effects."""
    if not is_awaited(table, "enters"):
        return []
    event = Coming("enters", (obj.id,))
    found = (it for it in _in_force(table, "enters") if applies(table, it, event))
    return [replace(it, play=facing(it, event, 1)) for it in found]


def diverter(table: Table, obj: GameObject) -> Replacer | None:
    """The replacement that sends a card elsewhere as it would go to a graveyard. The card's own text comes first."""
    found = [
        Replacer(f"{obj.id}:{index}", it.rule, Play(obj.controller, obj.id, label=table.name(obj.id)))
        for index, it in enumerate(table.stats(obj).abilities)
        if isinstance(it, tree.Replacement) and it.rule.event == "to graveyard" and it.rule.subject == tree.THIS
    ]
    kinds: tuple[tree.Replaceable, ...] = ("dies", "to graveyard") if obj.zone == "battlefield" else ("to graveyard",)
    found += [it for kind in kinds if is_awaited(table, kind) for it in _in_force(table, kind)]
    if obj.zone == "battlefield":
        found += _leaving_too(table)
    return next((it for it in found if applies(table, it, Coming(it.rule.event, (obj.id,)))), None)


def after_diverting(table: Table, replacer: Replacer, was: GameObject, stats: Stats | None) -> None:
    """Finish a replaced move to the graveyard. `stats` are the card's last on the battlefield, if it was there."""
    event = Coming(replacer.rule.event, (was.id,))
    amount_after(table, replacer, event)
    source, card = table.find(GameObject, replacer.play.source), table.find(GameObject, was.id)
    if source and source.zone == "battlefield" and card and card.zone == "exile":
        table.add(Banished(card.id, card.moves, source.id, source.moves))
    known = {was.id: selectors.last_known(was, stats)} if stats else {}
    play = replace(replacer.play, last_known=replacer.play.last_known | known)
    carry_out(table, replace(replacer, play=play), event, 1)
