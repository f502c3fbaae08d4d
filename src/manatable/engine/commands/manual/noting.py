"""A manual verb used while a card is played by hand counts as one of its steps, for a ruling to keep."""

from collections.abc import Callable

from msgspec.structs import replace

from manatable.cards.model import Face
from manatable.engine.commands.manual import cards, numbers, permanents
from manatable.engine.commands.stat_line import read_stat_line
from manatable.engine.effects import guided
from manatable.engine.effects.resolving import ByHand
from manatable.engine.model.entities import CampaignCard, GameObject, Player
from manatable.engine.model.play import Play
from manatable.engine.table import secrecy
from manatable.engine.table.command import AnyCommand
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Prompt, Task
from manatable.oracle import tree

_Deed = Callable[[tree.Ref], tree.Effect]


def note(table: Table, command: AnyCommand) -> None:
    """Add a verb to the steps of the newest by-hand prompt that its sender may answer. Call it before the verb runs."""
    for prompt in reversed([it for it in table.all(Prompt) if it.question.topic == "by-hand"]):
        task, player = table.get(Task, prompt.task), table.find(Player, prompt.question.player)
        waiting = task.steps[0]
        if player and table.controls(player) and isinstance(waiting, ByHand):
            step = _as_step(table, waiting.play, command)
            if step and guided.is_playable(table, step) and len(waiting.taken) < guided.MAX_STEPS:
                taken = (*waiting.taken, step)
                table.update(task, steps=(replace(waiting, taken=taken), *task.steps[1:]))
                table.update(prompt, question=guided.question(table, waiting.play, taken))
            return


def _as_step(table: Table, play: Play, command: AnyCommand) -> tree.Mode | None:
    if isinstance(command, cards.AddCard):
        return _token(table, command) if command.player == play.player else None
    if on_player := _on_player(command):
        id, deed = on_player
        step = tree.Mode((deed(tree.Target()),), (tree.TargetSpec(players="all"),))
        return tree.Mode((deed(tree.YOU),)) if id == play.player else step if _is_public(table, id) else None
    on_anything = _on_permanent(command) or _on_anything(command)
    if on_anything is None or not _is_public(table, on_anything[0]):
        return None
    id, deed = on_anything
    if id in (play.source, play.player):
        return tree.Mode((deed(tree.THIS if id == play.source else tree.YOU),))
    if table.find(Player, id):
        return tree.Mode((deed(tree.Target()),), (tree.TargetSpec(players="all"),))
    kind = tree.Filter(("Creature",) if table.stats(id).is_creature else ())
    return tree.Mode((deed(tree.Target()),), (tree.TargetSpec(kind),))


def _is_public(table: Table, id: str) -> bool:
    """Return whether this is a player or a permanent that everyone knows of. A step about any other would betray it."""
    if player := table.find(Player, id):
        return not player.hidden
    obj = table.find(GameObject, id)
    return obj is not None and obj.zone == "battlefield" and not secrecy.concealed(table, obj)


def _on_player(command: AnyCommand) -> tuple[str, _Deed] | None:
    match command:
        case cards.Draw(target, count):
            return target, lambda who: tree.Draw(count, who)
        case cards.Mill(target, count):
            return target, lambda who: tree.Mill(count, who)
        case cards.ForceDiscard(target, most, at_random):
            return target, lambda who: tree.Discard(most, who, random=at_random)
        case numbers.ChangeLife(target, amount) if amount:
            return target, lambda who: tree.GainLife(amount, who) if amount > 0 else tree.LoseLife(-amount, who)
    return None


def _on_permanent(command: AnyCommand) -> tuple[str, _Deed] | None:
    match command:
        case permanents.Tap((id,), tapped):
            return id, tree.Tap if tapped else tree.Untap
        case permanents.Destroy((id,)):
            return id, tree.Destroy
        case permanents.Sacrifice((id,)):
            return id, tree.Sacrifice
        case permanents.Regenerate(id):
            return id, tree.Regenerate
        case cards.MoveCards((id,), "hand" | "graveyard" | "exile" as zone, face_down=False):
            return id, lambda what: tree.Move(what, zone)
    return None


def _on_anything(command: AnyCommand) -> tuple[str, _Deed] | None:
    match command:
        case numbers.DealDamage(target, amount):
            return target, lambda to: tree.Damage(to, amount)
        case numbers.AddCounters(target, _, count) if count:
            verb = tree.PutCounters if count > 0 else tree.RemoveCounters
            kind = command.counter
            return target, lambda on: verb(on, kind, abs(count))
        case permanents.Modify(target, until="end of turn" | "your next turn" | "next untap" | "forever" as until):
            changes = command.changes()
            return target, lambda what: tree.Modify(what, changes, until)
    return None


def _token(table: Table, command: cards.AddCard) -> tree.Mode | None:
    if not command.token or command.hidden or command.zone != "battlefield":
        return None
    if command.card:
        face = table.get(CampaignCard, command.card).card.front
    else:
        typed = read_stat_line(command.line or "")
        face = typed[0].front if typed else Face(command.line or "", types=("Artifact",))
    stats = [stat for stat in (face.power, face.toughness) if stat is not None]
    if not all(stat.isdecimal() for stat in stats):
        return None
    power, toughness = map(int, stats) if len(stats) == 2 else (None, None)
    token = tree.TokenSpec(face.name, face.types, face.subtypes, face.colors, power, toughness, face.text)
    return tree.Mode((tree.CreateToken(token, command.count),))
