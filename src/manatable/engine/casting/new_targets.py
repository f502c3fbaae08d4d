"""Changing the targets of a spell or ability that is on the stack."""

from msgspec.structs import replace

from manatable.engine.actions import targets, verbs
from manatable.engine.effects.base import handles
from manatable.engine.effects.resolving import Resolving
from manatable.engine.model.entities import GameObject
from manatable.engine.model.events import GameEvent
from manatable.engine.model.play import ChosenTarget, Play
from manatable.engine.table import secrecy, selectors
from manatable.engine.table.questions import Answer, Option, Pick
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import StackItem
from manatable.oracle.tree.verbs import ChangeTargets


@handles(ChangeTargets)
def _change_targets(table: Table, play: Play, effect: ChangeTargets) -> None:
    ids = selectors.refs(table, play, effect.what)
    for item in [it for it in table.all(StackItem) if (it.source if it.kind == "spell" else it.id) in ids]:
        match item.steps:
            case (Resolving(play=before),):
                _aim_again(table, item, before, _redirected(table, play, effect, before))


def _others(table: Table, aimed: Play, target: ChosenTarget) -> list[Option]:
    """Return what else could be this target. Whoever changes it learns of nothing that is concealed."""
    taken = {it.id for it in aimed.targets if (it.mode, it.spec) == (target.mode, target.spec)}
    found = targets.options(table, replace(aimed, mode=target.mode), aimed.modes[target.mode].targets[target.spec])
    unknown = {it.id for it in found if (obj := table.find(GameObject, it.id)) and secrecy.concealed(table, obj)}
    return [it for it in found if not it.why_not and it.id not in taken | unknown]


def _redirected(table: Table, play: Play, effect: ChangeTargets, aimed: Play) -> Play:
    wanted = selectors.refs(table, play, effect.to) if effect.to else None
    for index, target in enumerate(aimed.targets):
        found = tuple(it for it in _others(table, aimed, target) if wanted is None or it.id in wanted)
        if not found:
            continue
        question = Pick(
            found,
            0 if effect.optional else 1,
            player=play.player,
            title=f"{aimed.label}: choose a new target in place of {table.name(target.id)}",
            topic=f"target:{targets.intent_of(table, aimed, target.mode, target.spec)}",
            subject=play.source,
            default=Answer((found[0].id,)),
        )
        forced = len(found) == 1 and not effect.optional
        if id := found[0].id if forced else question.one(table, table.next_key("new-target")):
            chosen = (*aimed.targets[:index], replace(target, id=id, overruled=False), *aimed.targets[index + 1 :])
            follows = {id: obj.moves} if (obj := table.find(GameObject, id)) else {}
            aimed = replace(aimed, targets=chosen, follows=aimed.follows | follows)
            if wanted is not None:
                break
    return aimed


def _aim_again(table: Table, item: StackItem, before: Play, after: Play) -> None:
    if after == before:
        table.say(f"{item.label} keeps its targets.")
        return
    ids = tuple(dict.fromkeys(target.id for target in after.targets))
    table.update(item, steps=(Resolving(after),), targets=ids)
    table.say(f"{item.label} is now aimed", *verbs.aimed_at(table, after), ".")
    for id in ids:
        if id not in item.targets and table.find(StackItem, id) is None:
            table.emit(GameEvent("targeted", id, item.source, item.player, detail=item.kind))
