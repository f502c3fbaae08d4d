"""A prepared fight's twists: changes to power, toughness and keywords that last as long as it does (N54, S39)."""

import re
from collections.abc import Iterable, Sequence

from manatable.engine.commands.stat_line import read_stat_line
from manatable.engine.model.errors import Refused
from manatable.engine.model.modifiers import Modifier
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.compiler import compile_face
from manatable.story import tuned
from manatable.story.model import Battle, Twist

_CHANGE = re.compile(r"(?:([+-]\d{1,2}) ?/ ?([+-]\d{1,2}))?([^\d/]*)")
_WHO = {"enemies": "Every enemy", "leader": "The leader", "followers": "Each follower", "party": "Each character"}


def changes(twist: Twist) -> tuple[tree.Change, ...]:
    """Read a twist's change, or refuse it."""
    found = _CHANGE.fullmatch(twist.change.replace("−", "-").strip().lower())
    typed = read_stat_line(f"Twist 1/1 {found[3]}") if found else None
    keywords = compile_face(typed[0].front) if typed else ()
    if found is None or not (found[1] or keywords):
        raise Refused(f"The twist “{twist.name}” needs a change such as +1/+1, haste or +0/+2 first strike.")
    boosts = [tree.Boost(int(found[1]), int(found[2]))] if found[1] else []
    return (*boosts, *([tree.Grant(tuple(keywords))] if keywords else []))


def validate(fight: Battle) -> None:
    for twist in fight.twists:
        changes(twist)


def worded(twist: Twist) -> str:
    return f"{twist.name}. {_WHO[twist.on]} has {twist.change.replace('-', '−')}."


def terms(fight: Battle) -> str:
    """Return the twists that players are told of beforehand: those that depend on no mark."""
    return " ".join(worded(twist) for twist in fight.twists if not twist.when)


def bring_in(table: Table, twists: Iterable[Twist], enemies: Sequence[str]) -> None:
    """Apply twists to a fight that is beginning. `enemies` are its objects, the leader first."""
    party = [player.body for player in table.party()]
    for twist in twists:
        ids = {"enemies": enemies, "leader": enemies[:1], "followers": enemies[1:], "party": party}[twist.on]
        for obj in map(table.obj, ids):
            table.add(Modifier(obj.id, changes(twist), label=twist.name, until="end of fight", player=obj.controller))
        if ids:
            seen = any(not table.obj(id).hidden and not table.player(table.obj(id).controller).hidden for id in ids)
            table.say(worded(twist), house=True, only=None if seen else ())


def lift(table: Table, fight: Battle) -> None:
    """End the twists on the party. Those on the enemies go when they do."""
    tuning = tuned.tuning_of(table, fight)
    names = {twist.name for twist in (*fight.twists, *(tuning.twists if tuning else ())) if twist.on == "party"}
    for modifier in [it for it in table.all(Modifier) if it.label in names and it.until == "end of fight"]:
        table.remove(modifier)
