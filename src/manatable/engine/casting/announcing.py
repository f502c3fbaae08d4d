"""What spells and abilities share on their way to the stack: the last choices, the payment, the announcement."""

from functools import lru_cache

from msgspec.structs import replace

from manatable.engine.actions import payment, stack, targets, verbs, zones
from manatable.engine.casting import costs, permissions
from manatable.engine.effects.resolving import Perform, Resolving
from manatable.engine.model import marks
from manatable.engine.model.entities import MAX_AT_ONCE, GameObject
from manatable.engine.model.errors import Reason
from manatable.engine.model.events import GameEvent
from manatable.engine.model.modifiers import Modifier
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.hooks.events import PlayAnnounced
from manatable.engine.table.questions import Answer, Number
from manatable.engine.table.stats import as_spell
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import StackItem
from manatable.oracle import tree
from manatable.oracle.parser.rewriting import rewritten
from manatable.oracle.tree.walk import contains, walk


def why_not_now(table: Table) -> Reason | None:
    spells = (
        item.source for item in table.all(StackItem) if item.kind == "spell" and table.find(GameObject, item.source)
    )
    if any("split second" in table.stats(id).keywords for id in spells):
        return Reason("A spell with split second is on the stack.")
    return None


def choose(table: Table, play: Play, modes: tuple[int, int]) -> Play:
    play = targets.choose_modes(table, play, modes)
    if _has_x(play.costs):
        play = replace(play, x=x_question(table, play).ask(table, "x"))
    return table.rules.choices(table, targets.choose_targets(table, play))


@lru_cache(maxsize=4096)
def _has_x(price: tuple[tree.Cost, ...]) -> bool:
    return any(isinstance(it, tree.X) or (isinstance(it, tree.PayMana) and "{X}" in it.cost) for it in walk(price))


def x_question(table: Table, play: Play) -> Number:
    """Return the question for X, up to the most that can be paid, or the table's limit if the cost sets none."""
    unpayable = (x for x in range(1, MAX_AT_ONCE + 1) if costs.why_not(table, replace(play, x=x)))
    too_much = None if table.override else next(unpayable, None)
    most = MAX_AT_ONCE if too_much is None else too_much - 1
    title = f"{play.label}: choose X" + (f" (the table allows up to {most:,})" if too_much is None else "")
    suggested = table.rules.suggested_x(table, play, most)
    opening = 1 if too_much is None and suggested == most else suggested
    return Number(0, most, player=play.player, title=title, topic="x", default=Answer(number=opening))


def announce(table: Table, play: Play) -> None:
    """Pay for a spell or ability whose choices are made, and put it on the stack."""
    source = table.obj(play.source)
    if source.hidden:
        source = table.update(source, hidden=False)
    if play.kind != "spell" and source.zone == "battlefield":
        play = replace(play, last_known={source.id: selectors.last_known(source, table.stats(source))})
    aimed = verbs.aimed_at(table, play)
    player = table.player(play.player)
    sums = [f"X = {play.x}"] if play.x else []
    if play.face_down:
        table.say(player, f" casts {play.label}.")
    elif play.kind == "spell":
        table.say(
            player, " casts ", replace(source, zone="stack", face=play.face, face_down=False), *aimed, ".", sums=sums
        )
    elif not play.is_mana and play.keyword != "foretell":
        used = play.label if source.id == player.body else replace(source, revealed=True)
        table.say(player, " uses ", used, *aimed, ".", sums=sums)
    if play.limit:
        used_before = marks.from_key(play.limit)
        used_before.set(table, source, used_before.of(source) + 1)
    play = costs.pay(table, play if play.is_mana else _with_amounts_fixed(table, play))
    if play.is_mana or play.keyword in tree.SPECIAL_ACTIONS:
        if tree.TapThis() in play.costs:
            verbs.add_mana(table, play.player, payment.extra_mana(table, source))
            table.emit(GameEvent("tapped for mana", source.id, player=play.player))
        table.then(Perform.of(play))
        return
    if play.kind == "spell":
        play = _put_card_on_stack(table, play)
    elif play.keyword == "cycling":
        table.emit(GameEvent("cycled", play.source, player=play.player, x=play.x))
    if play.kind != "spell":
        table.emit(GameEvent("activates", play.source, player=play.player, detail=play.keyword))
    push(table, play, held=play.keyword != "equip")
    table.rules.after(table, PlayAnnounced(play))


def _with_amounts_fixed(table: Table, play: Play) -> Play:
    """Work out the amounts that the text takes "as you cast this spell"."""
    if not contains(play.modes, tree.AsAnnounced):
        return play

    def fixed(node: tree.Node) -> int | None:
        return selectors.signed(table, play, node) if isinstance(node, tree.AsAnnounced) else None

    return replace(play, modes=rewritten(play.modes, fixed))


def _put_card_on_stack(table: Table, play: Play) -> Play:
    before = table.obj(play.source)
    stats = as_spell(table, before, play)
    lent = permissions.lent(table, play.player, before, stats)
    permissions.use_up(table, play, before, stats)
    noted = {marks.PAID(name): times for name, times in play.paid.items()}
    noted |= {marks.X: play.x, marks.EXILE_AFTER: int(play.then_exile)}
    noted |= {marks.SPENT(kind): play.spent.count(kind) for kind in play.spent}
    noted[marks.FROM_HAND] = int(before.zone == "hand")
    kept = {mark: value for mark, value in noted.items() if value}
    card = zones.move(
        table, before, "stack", controller=play.player, face=play.face, face_down=play.face_down, marked=kept
    )
    assert card is not None
    if lent:
        table.add(Modifier(card.id, (tree.Grant(lent),), card.id, until="end of turn", player=play.player))
    table.emit(GameEvent("cast", card.id, player=play.player, origin=before.zone))
    if play.spent:
        table.emit(GameEvent("expends", player=play.player, amount=len(play.spent)))
    return replace(play, source=card.id, follows=play.follows | {card.id: card.moves})


def push(table: Table, play: Play, *, held: bool = True) -> None:
    """Put a play on the stack as it is, with nothing to pay."""
    aimed = tuple(dict.fromkeys(target.id for target in play.targets))
    kind = "spell" if play.kind == "copy" else play.kind
    stack.push(table, StackItem(kind, play.player, play.source, play.label, (Resolving(play),), aimed, held))
    for id in aimed:
        if table.find(StackItem, id) is None:
            table.emit(GameEvent("targeted", id, play.source, play.player, detail=kind))
    if play.kind != "copy":
        targets.report_crime(table, play, aimed)
