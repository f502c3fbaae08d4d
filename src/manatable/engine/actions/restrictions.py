"""What rule-like card text forbids a player or a permanent, outside combat."""

from msgspec.structs import replace

from manatable.engine.model import marks
from manatable.engine.model.entities import GameObject
from manatable.engine.model.modifiers import CurrentStep
from manatable.engine.model.play import LastKnown, Play
from manatable.engine.model.stats import Restriction, Stats
from manatable.engine.table import selectors
from manatable.engine.table.table import Table
from manatable.oracle import tree


def regarding(
    table: Table, holder: str, name: tree.RuleName, other: str, seen_as: LastKnown | None = None
) -> list[Restriction]:
    """The rules of this name on an object or player that hold as regards another object."""
    known = {other: seen_as} if seen_as else {}
    return [
        it
        for it in table.stats(holder).restrictions
        if it.rule.name == name
        and (
            it.rule.others is None
            or selectors.matches(table, Play(it.player, it.source, last_known=known), it.rule.others, other)
            != it.rule.excepted
        )
    ]


def amounts(table: Table, holder: str, name: tree.RuleName) -> list[int]:
    """The number in each rule of this name on an object or player."""
    found = (it for it in table.stats(holder).restrictions if it.rule.name == name)
    return [selectors.signed(table, Play(it.player, it.source), it.rule.amount) for it in found]


def lacks_only_its_moment(table: Table, play: Play, condition: tree.Condition | None) -> bool:
    """Whether all that fails is "during your turn" or "during your upkeep", at a time that stands in for it.

    Neither game stops in the upkeep, so the first main phase stands in. While it is nobody's turn, any time does.
    """
    if isinstance(condition, tree.AllOf):
        return all(lacks_only_its_moment(table, play, part) for part in condition.conditions)
    if selectors.holds(table, play, condition):
        return True
    if not (isinstance(condition, tree.TurnOf) and condition.players in (tree.YOU, tree.EVERYONE)):
        return False
    current = table.find(CurrentStep) or CurrentStep()
    if not current.players:
        return not condition.steps or "main" in condition.steps or "upkeep" in condition.steps
    return "upkeep" in condition.steps and current.step == "main" and play.player in current.players


def _done(table: Table, player: str, deed: tree.Deed) -> int:
    return selectors.amount(table, Play(player, ""), tree.Tally(deed, tree.YOU))


def why_not_play(table: Table, play: Play, stats: Stats) -> str:
    """Return why card text stops a spell being cast or a land played, or "". `stats` are those of the face in use."""
    player = play.player
    if not table.stats(player).restrictions:
        return ""
    if "Land" in stats.types:
        return "An effect stops you playing lands." if table.stats(player).under("can't play lands") else ""
    card = replace(table.obj(play.source), zone="stack", face=play.face, face_down=play.face_down, controller=player)
    spell = selectors.last_known(card, stats)
    if regarding(table, player, "can't cast", play.source, spell):
        return "An effect stops you casting this."
    most = min(amounts(table, player, "spells a turn"), default=None)
    if most is not None and _done(table, player, "spells cast") >= most:
        return "An effect stops you casting more spells this turn."
    return ""


def draws_allowed(table: Table, player: str, count: int) -> int:
    most = min(amounts(table, player, "draws a turn"), default=None)
    if most is None:
        return count
    # Draws of the present step are not in the turn's history yet.
    fresh = sum(it.kind == "drawn" and it.player == player and it.nth is None for it in table.events)
    return max(0, min(count, most - fresh - _done(table, player, "cards drawn")))


def hand_size(table: Table, player: str, usual: int) -> int:
    return max(0, usual + sum(amounts(table, player, "hand size")))


def cannot_activate(table: Table, player: str, id: str, *, mana: bool) -> bool:
    """Whether a rule on a card, or on the player as regards that card, bars its abilities."""
    stats = table.stats(id)
    if not (stats.restrictions or table.stats(player).restrictions):
        return False
    names: tuple[tree.RuleName, ...] = (
        ("can't activate",) if mana else ("can't activate", "can't activate but for mana")
    )
    return any(stats.under(name) or regarding(table, player, name, id) for name in names)


def says_of_itself(table: Table, obj: GameObject, name: tree.RuleName) -> bool:
    """Whether a card is under a rule, counting what a spell says of itself, which no layer applies."""
    stats = table.stats(obj)
    if obj.zone != "stack":
        return stats.under(name)
    play = Play(obj.controller, obj.id, x=marks.X.of(obj))
    own = (it for it in stats.statics if it.affects == tree.THIS and tree.Rule(name) in it.changes)
    return any(selectors.holds(table, play, it.condition) for it in own)


def cannot_be_countered(table: Table, spell: GameObject) -> bool:
    return says_of_itself(table, spell, "can't be countered") or bool(
        regarding(table, spell.controller, "spells can't be countered", spell.id)
    )


def cannot_be_targeted(table: Table, play: Play, id: str) -> bool:
    """Whether text such as "can't be the target of red spells" stops this play targeting an object or player."""
    if not table.stats(id).restrictions:
        return False
    by: tree.RuleName = (
        "can't be targeted by spells" if play.kind in ("spell", "copy") else "can't be targeted by abilities"
    )
    return bool(regarding(table, id, by, play.source))


def life_lost_to_damage(table: Table, player: str, amount: int) -> int:
    """How much life this much damage takes, where text says that damage cannot bring the total below a number."""
    if not table.stats(player).restrictions:
        return amount
    life = table.rules.life(table, player)
    floors = [floor for floor in amounts(table, player, "life floor") if floor <= life]
    if not floors or amount <= life - max(floors):
        return amount
    table.say("Damage cannot bring ", table.player(player), f" below {max(floors)} life.")
    return life - max(floors)
