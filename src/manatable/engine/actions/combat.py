"""What Magic says of attacking and blocking, whatever a game then does with the blows."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from manatable.cards.mana import ManaCost
from manatable.engine.actions import payment, restrictions, turns
from manatable.engine.model import marks
from manatable.engine.model.entities import GameObject
from manatable.engine.model.events import GameEvent
from manatable.engine.model.play import Play
from manatable.engine.model.stats import Restriction
from manatable.engine.table import selectors
from manatable.engine.table.questions import Answer, Confirm
from manatable.engine.table.table import Table
from manatable.oracle.tree import RuleName, TapThis

_IS_FLEETING = attrgetter("fleeting")


def is_sick(table: Table, obj: GameObject) -> bool:
    if not obj.sick:
        return False
    stats = table.stats(obj)
    return stats.is_creature and "haste" not in stats.keywords


def protected_from(table: Table, target: str, source: str, keyword: str = "protection") -> bool:
    """Whether an object or player has protection (or hexproof) from one of the source's qualities."""
    qualities = table.stats(target).keyword(keyword)
    if not qualities:
        return False
    obj = table.find(GameObject, target)
    play = Play(obj.controller if obj else target, target)
    return any(it.filter is None or selectors.matches(table, play, it.filter, source) for it in qualities)


def suits(table: Table, obj: GameObject, host: str) -> bool:
    """Return whether Equipment, or an Aura's "enchant", allows this permanent as its host."""
    stats = table.stats(obj)
    if "Equipment" in stats.subtypes:
        return table.stats(host).is_creature
    kinds = (it.filter for it in stats.keyword("enchant") if it.filter and it.filter.zone == "battlefield")
    return all(selectors.matches(table, Play(obj.controller, obj.id), kind, host) for kind in kinds)


def why_not_attack(table: Table, obj: GameObject) -> str:
    """Return why card text stops this creature attacking, or "". Each game checks tapping and summoning sickness."""
    stats = table.stats(obj)
    if not stats.is_creature:
        return "Only a creature can attack."
    if "defender" in stats.keywords and not stats.under("can attack with defender"):
        return "It has defender."
    if stats.under("can't attack"):
        return "It can't attack."
    if stats.under("can't attack alone") and not any(
        other.id != obj.id and marks.ATTACKED.on(other) and _allied(table, obj, other) for other in table.battlefield()
    ):
        return "It can't attack alone: an ally must have attacked this turn."
    return ""


def _allied(table: Table, first: GameObject, second: GameObject) -> bool:
    return table.player(first.controller).side == table.player(second.controller).side


def _forbidden(table: Table, obj: GameObject, name: RuleName, other: GameObject) -> bool:
    return bool(table.stats(obj).restrictions and restrictions.regarding(table, obj.id, name, other.id))


def _guards(table: Table, it: Restriction, target: str) -> bool:
    """Whether a rule about attacking "you" covers this target: that player, their body, or what else it names."""
    you = table.find_who(it.player)
    if you and target in (you.id, you.body):
        return True
    return it.rule.others is not None and selectors.matches(table, Play(it.player, it.source), it.rule.others, target)


def _toll(table: Table, attacker: GameObject, target: str) -> tuple[Play, ManaCost]:
    """Return the mana that an attack on this target costs, and the play that pays it."""
    due = (
        it
        for it in table.stats(attacker).restrictions
        if it.rule.name == "pays to attack" or (it.rule.name == "pays to attack you" and _guards(table, it, target))
    )
    total = sum(selectors.amount(table, Play(it.player, it.source), it.rule.amount) for it in due)
    return _priced(table, attacker, total)


def _priced(table: Table, creature: GameObject, mana: int) -> tuple[Play, ManaCost]:
    # The cost {T} keeps the creature from being tapped for the mana.
    play = Play(creature.controller, creature.id, label=table.name(creature.id), costs=(TapThis(),))
    return play, table.rules.mana_cost(table, play, ManaCost(mana)) if mana > 0 else ManaCost()


def _block_toll(table: Table, blocker: GameObject) -> tuple[Play, ManaCost]:
    return _priced(table, blocker, sum(restrictions.amounts(table, blocker.id, "pays to block")))


def _pay(table: Table, play: Play, toll: ManaCost, deed: str) -> None:
    if toll.generic:
        payment.pay(table, play, toll)
        table.say(table.player(play.player), f" pays {toll} for the {deed}.")


def why_not_attack_on(table: Table, attacker: GameObject, target: str) -> str:
    """Return why card text stops this creature attacking this target, or ""."""
    battle = table.find(GameObject, target)
    if battle and "Battle" in table.stats(battle).types and not _allied(table, attacker, battle):
        return "Its side protects that battle."
    rules = table.stats(attacker).restrictions
    if not rules:
        return ""
    if any(it.rule.name == "can't attack you" and _guards(table, it, target) for it in rules):
        return "An effect forbids this attack."
    play, toll = _toll(table, attacker, target)
    return f"This attack costs {toll}." if toll.generic and payment.why_short(table, play, toll) else ""


def may_be_made_to_attack(table: Table, attacker: GameObject, target: str) -> bool:
    """Whether an attack is allowed and free. Nobody is made to pay for one."""
    if not table.stats(attacker).restrictions:
        return True
    return not (why_not_attack_on(table, attacker, target) or _toll(table, attacker, target)[1].generic)


def must_block(table: Table, blocker: GameObject, attacker: GameObject) -> bool:
    return _forbidden(table, blocker, "must block", attacker) and not _block_toll(table, blocker)[1].generic


def blockers_needed(table: Table, attacker: GameObject) -> int:
    menace = "menace" in table.stats(attacker).keywords
    return max([1 + menace, *restrictions.amounts(table, attacker.id, "blockers needed")])


def ignores_blockers(table: Table, attacker: GameObject) -> bool:
    """Ask, if its text allows it, whether a blocked attacker deals its damage as though it were not."""
    if not (marks.BLOCKED.on(attacker) and table.stats(attacker).under("may ignore blockers")):
        return False
    title = f"Does {table.name(attacker.id)} deal its damage as though it weren't blocked?"
    question = Confirm(player=attacker.controller, title=title, subject=attacker.id, default=Answer(yes=True))
    return question.ask(table, "ignore-blockers")


def why_not_block(table: Table, blocker: GameObject, attacker: GameObject) -> str:
    """Return why this block is illegal, or "". Menace and landwalk are left to the games, which change them."""
    mine, theirs = table.stats(blocker), table.stats(attacker)
    if not mine.is_creature:
        return "Only a creature can block."
    if _forbidden(table, blocker, "can't block", attacker) or mine.under("can't block alone"):
        return "It can't block that attacker."
    if mine.under("pays to block") and payment.why_short(table, *_block_toll(table, blocker)):
        return f"Its block costs {_block_toll(table, blocker)[1]}."
    if _forbidden(table, attacker, "can't be blocked", blocker):
        return "The attacker can't be blocked by it."
    if (
        "flying" in theirs.keywords
        and mine.keywords.isdisjoint(("flying", "reach"))
        and not _forbidden(table, blocker, "blocks as if with reach", attacker)
    ):
        return "It needs flying or reach to block a flier."
    sees_shadows = "shadow" in theirs.keywords and mine.under("can block shadow")
    if ("shadow" in theirs.keywords) != ("shadow" in mine.keywords) and not sees_shadows:
        return "Creatures with shadow and those without cannot block each other."
    if "horsemanship" in theirs.keywords and "horsemanship" not in mine.keywords:
        return "It needs horsemanship."
    if "skulk" in theirs.keywords and mine.power > theirs.power:
        return "The attacker has skulk."
    if "Artifact" not in mine.types:
        if "fear" in theirs.keywords and "B" not in mine.colors:
            return "The attacker has fear."
        if "intimidate" in theirs.keywords and not set(mine.colors) & set(theirs.colors):
            return "The attacker has intimidate."
    return "The attacker has protection from it." if protected_from(table, attacker.id, blocker.id) else ""


def begin_attack(table: Table, attacker: GameObject, target: str) -> None:
    if table.stats(attacker).restrictions:
        _pay(table, *_toll(table, attacker, target), "attack")
    marks.put(table, attacker, {marks.ATTACKING: 1, marks.ATTACKS(target): 1, marks.ATTACKED: 1})
    attack = GameEvent("attacks", attacker.id, target, attacker.controller)
    embodied = [player.id for player in table.players() if player.body == target]
    attacked = embodied or table.rules.players_hit(table, replace(attack, combat=True))
    table.emit(replace(attack, players_hit=tuple(attacked)))


def declare_blocks(table: Table, attacker: GameObject, blockers: Sequence[GameObject]) -> None:
    """Declare an attacker's blockers. Call it even with none, for "attacks and isn't blocked" triggers."""
    if not blockers:
        marks.LET_THROUGH.set(table, attacker)
        table.emit(GameEvent("unblocked", attacker.id, player=attacker.controller))
        return
    marks.BLOCKED.set(table, attacker)
    for index, blocker in enumerate(blockers):
        if table.stats(blocker).under("pays to block"):
            _pay(table, *_block_toll(table, blocker), "block")
        marks.put(table, blocker, {marks.BLOCKING: 1, marks.BLOCKS(attacker.id): 1})
        table.emit(GameEvent("blocks", blocker.id, attacker.id, blocker.controller))
        table.emit(GameEvent("blocked", attacker.id, blocker.id, attacker.controller, again=index > 0))


def remove_from_combat(table: Table, obj: GameObject) -> None:
    marks.END_OF_COMBAT.clear(table, table.obj(obj.id))


def end_combat(table: Table) -> None:
    """Remove every creature from combat, and end "until end of combat" effects."""
    for obj in table.battlefield():
        marks.END_OF_COMBAT.clear(table, obj)
    turns.expire(table, lambda lasting: lasting.until == "end of combat")
    for player in [it for it in table.players() if any(map(_IS_FLEETING, it.pool))]:
        table.update(player, pool=tuple(mana for mana in player.pool if not mana.fleeting))
