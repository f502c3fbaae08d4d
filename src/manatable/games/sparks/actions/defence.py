"""Blocks, and what they share with Evasion (S20, S24).

Everyone who could is asked at once. The first to step in settles it, and the others' prompts are withdrawn.
"""

from typing import ClassVar, Literal

from msgspec.structs import replace

from manatable.cards.mana import BASIC_LAND_TYPES
from manatable.engine.actions import combat, restrictions, unfinished, verbs
from manatable.engine.casting import casting, ninjutsu
from manatable.engine.commands.autoplay import played_by_bot
from manatable.engine.model import marks
from manatable.engine.model.entities import GameObject
from manatable.engine.runtime import runner
from manatable.engine.table.command import Command, Step
from manatable.engine.table.questions import Answer, Option, Pick
from manatable.engine.table.table import Panel, Table
from manatable.engine.table.tasks import Prompt, Task
from manatable.games.sparks.actions import forecast
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Attack, Fight
from manatable.games.sparks.table import figures, health, positions
from manatable.oracle.describe.nouns import listed
from manatable.story.entities import Solo

EVADE, BLOCK, LAST_CHANCE = "sparks.evade", "sparks.block", "sparks.last-chance"
_BLOCKS_MADE = marks.declare("turn:blocks", until=marks.END_OF_TURN)


def live_attack(table: Table) -> Attack | None:
    """The attack in progress, unless the attacker has since left it."""
    attack = table.find(Attack)
    attacker = table.find(GameObject, attack.attacker) if attack else None
    return attack if attacker and marks.ATTACKING.on(attacker) and not figures.is_downed(table, attacker) else None


def _open_prompts(table: Table, topic: str = "") -> list[Prompt]:
    topics = (topic,) if topic else (EVADE, BLOCK, LAST_CHANCE)
    return [prompt for prompt in table.all(Prompt) if prompt.question.topic in topics]


def withdraw_prompts(table: Table, topic: str = "") -> None:
    for prompt in _open_prompts(table, topic):
        unfinished.drop_task(table, table.get(Task, prompt.task))


def headline(table: Table, attack: Attack) -> str:
    target = attack.target if table.find(GameObject, attack.target) else attack.defender
    power = forecast.power(table, table.obj(attack.attacker))
    return f"{table.name(attack.attacker)} attacks {table.name(target)} for {power}"


def _walks_the_terrain(table: Table, attacker: GameObject) -> bool:
    if "landwalk" not in table.stats(attacker).keywords:
        return False
    terrain = table.get(Fight).terrain
    walks = (walk.filter.types for walk in table.stats(attacker).keyword("landwalk") if walk.filter)
    return any(BASIC_LAND_TYPES.get(kind, "none") in terrain for kinds in walks for kind in kinds)


def why_not_block(table: Table, blocker: GameObject, attacker: GameObject) -> str:
    if reason := figures.why_helpless(table, blocker):
        return reason.text
    if _BLOCKS_MADE.of(blocker) > sum(restrictions.amounts(table, blocker.id, "can block another")):
        return "It has blocked this round (house ruling)."
    if _walks_the_terrain(table, attacker):
        return "The attacker has landwalk for this terrain (house ruling)."
    return combat.why_not_block(table, blocker, attacker)


def _nearby(table: Table, attack: Attack) -> list[GameObject]:
    """The defending side's creatures in the target's group."""
    side = table.player(attack.defender).side
    group = positions.groups(table).get(positions.group_of(table, attack.defender), ())
    allies = {player.id for player in group if player.side == side}
    return [obj for obj in figures.creatures(table) if obj.controller in allies]


def _blockers_needed(table: Table, attack: Attack) -> int:
    return combat.blockers_needed(table, table.obj(attack.attacker))


def hits_back(table: Table, attack: Attack, blocker: GameObject) -> bool:
    return not attack.at_range or figures.has_ranged_weapon(table, blocker)


def _able_blockers(table: Table, attack: Attack) -> list[GameObject]:
    """Return the creatures that could block this attack, or none if there are too few for a legal block."""
    attacker, needed = table.obj(attack.attacker), _blockers_needed(table, attack)
    able = [obj for obj in _nearby(table, attack) if not why_not_block(table, obj, attacker)]
    if len(able) < needed or (needed > 1 and table.stats(attacker).under("can't be blocked by more than one")):
        return []
    return able


class OfferBlocks(Step, frozen=True, tag="sparks.offer-blocks"):
    def run(self, table: Table) -> None:
        attack = live_attack(table)
        if attack is None:
            return
        able = _able_blockers(table, attack)
        if table.previewing:
            names = ", ".join(table.name(obj.id) for obj in able)
            table.panels.append(Panel("Could block", outcome=names or "nobody"))
            return
        # One prompt for each person, however many characters they play.
        by_person: dict[tuple[str, bool], dict[str, None]] = {}
        bound = [obj for obj in able if combat.must_block(table, obj, table.obj(attack.attacker))]
        for obj in bound if len(bound) >= _blockers_needed(table, attack) else able:
            player = table.player(obj.controller)
            by_person.setdefault((player.seat, played_by_bot(table, player)), {})[player.id] = None
        if able:
            table.update(attack, contested=True)
        steps: list[Step] = [Block(tuple(players)) for players in by_person.values()]
        steps += [LastChance(ids) for seat, ids in _people(table, attack).items() if (seat, False) not in by_person]
        if steps:
            table.together(*([step] for step in steps))


def _people(table: Table, attack: Attack) -> dict[str, tuple[str, ...]]:
    """Return each person's defending characters at a table with no GM, where blows land quickly and nobody rewinds."""
    if table.player(attack.defender).side != "party" or table.find(Solo) is None:
        return {}
    played = [it for it in table.party() if not played_by_bot(table, it)]
    return {seat: tuple(it.id for it in played if it.seat == seat) for seat in dict.fromkeys(it.seat for it in played)}


class Block(Step, frozen=True, tag="sparks.block"):
    players: tuple[str, ...]

    def question(self, table: Table, attack: Attack) -> Pick | None:
        attacker = table.obj(attack.attacker)
        mine = [obj for obj in _nearby(table, attack) if obj.controller in self.players]
        offered = tuple(_block_option(table, attack, obj) for obj in mine)
        able = tuple(option.id for option in offered if not option.why_not)
        wanted = _blockers_needed(table, attack) - len(attack.blockers)
        stats = table.stats(attacker)
        bound = tuple(id for id in able if combat.must_block(table, table.obj(id), attacker))
        if len(bound) >= wanted > 0:
            excuse = "Another creature must block."
            offered = tuple(it if it.id in bound or it.why_not else replace(it, why_not=excuse) for it in offered)
        able = bound if len(bound) >= wanted > 0 else tuple(dict.fromkeys((*bound, *able)))
        must = bound or stats.under("must be blocked") or stats.under("all must block")
        least = min(wanted, len(able)) if must else 0
        if not able:
            return None
        pool = health.POOL_NAMES[table.player(attack.defender).side]
        return Pick(
            offered,
            least,
            min(wanted, len(able)),
            player=self.players[0],
            title=f"{headline(table, attack)}. Block?",
            text=(
                f"Unblocked, it comes off {pool}."
                + (" It has menace: two must block." if "menace" in stats.keywords else ""),
            ),
            topic=BLOCK,
            subject=attacker.id,
            rule=Anchor.ATTACKS,
            default=Answer(picks=able[:least]),
        )

    def run(self, table: Table) -> None:
        attack = live_attack(table)
        if attack is None or (question := self.question(table, attack)) is None:
            return
        blockers = attack.blockers + question.ask(table, "block")
        table.update(attack, blockers=blockers)
        if len(blockers) == _blockers_needed(table, attack):
            withdraw_prompts(table)
        elif len(blockers) + _still_on_offer(table) < _blockers_needed(table, attack):
            withdraw_prompts(table, BLOCK)


def _still_on_offer(table: Table) -> int:
    """Count the blockers that those who have not answered could add."""
    return sum(it.question.most for it in _open_prompts(table, BLOCK) if isinstance(it.question, Pick))


class LastChance(Step, frozen=True, tag="sparks.last-chance"):
    """Wait for someone who cannot block a blow that would beat the party, but could answer it with an instant."""

    players: tuple[str, ...]

    def question(self, table: Table, attack: Attack) -> Pick | None:
        left = health.health(table, "party")
        if forecast.power(table, table.obj(attack.attacker)) < left:
            return None
        hand = (obj for id in self.players for obj in table.objects(id, "hand"))
        casts = (obj for obj in hand if any(casting.possible_casts(table, obj.controller, obj)))
        if not (names := list(dict.fromkeys(table.name(obj.id) for obj in casts))):
            return None
        return Pick(
            (),
            0,
            0,
            player=self.players[0],
            title=f"{headline(table, attack)}, and the party has {left} Health",
            text=(f"You cannot block it, but you can still cast {listed(names, 'or')}.",),
            topic=LAST_CHANCE,
            subject=attack.attacker,
            default=Answer(),
        )

    def run(self, table: Table) -> None:
        if (attack := live_attack(table)) and (question := self.question(table, attack)):
            question.ask(table, "last chance")


def renew_prompts(table: Table) -> None:
    """Ask again, or not at all, when a spell has changed the attack that an open question describes."""
    if not (prompts := _open_prompts(table)):
        return
    if (attack := live_attack(table)) is None:
        withdraw_prompts(table)
    elif table.logged:
        for prompt in prompts:
            step = table.get(Task, prompt.task).steps[0]
            if isinstance(step, Block | LastChance) and step.question(table, attack) != prompt.question:
                table.remove(prompt)


def _block_option(table: Table, attack: Attack, blocker: GameObject) -> Option:
    why_not = why_not_block(table, blocker, table.obj(attack.attacker))
    told = table.logged and not why_not
    note = forecast.block(table, attack, blocker, hits_back=hits_back(table, attack, blocker)) if told else ""
    return Option(blocker.id, table.label(blocker.id), blocker.id, note, why_not)


class DeclareBlocks(Step, frozen=True, tag="sparks.declare-blocks"):
    def run(self, table: Table) -> None:
        attack = live_attack(table)
        if attack is None:
            return
        attacker = table.obj(attack.attacker)
        blockers = [obj for obj in figures.creatures(table) if obj.id in attack.blockers]
        if 0 < len(blockers) < _blockers_needed(table, attack):
            table.say(blockers[0], " cannot block a creature with menace alone.", rule=Anchor.ATTACKS)
            blockers = []
        table.update(attack, blockers=tuple(blocker.id for blocker in blockers))
        for blocker in blockers:
            _BLOCKS_MADE.set(table, blocker, _BLOCKS_MADE.of(blocker) + 1)
        if blockers:
            table.say(
                *verbs.listed(blockers),
                " blocks " if len(blockers) == 1 else " block ",
                attacker,
                ".",
                rule=Anchor.ATTACKS,
            )
        elif attack.contested:
            table.say("Nobody blocks ", attacker, ".", rule=Anchor.ATTACKS)
        _tell_house_rulings(table, attack, blockers)
        combat.declare_blocks(table, attacker, blockers)
        if not blockers and (ninja := ninjutsu.swap(table, attacker, Anchor.ATTACKS)).id != attacker.id:
            table.update(table.get(Attack), attacker=ninja.id)


def _tell_house_rulings(table: Table, attack: Attack, blockers: list[GameObject]) -> None:
    attacker = table.obj(attack.attacker)
    if _walks_the_terrain(table, attacker):
        table.say(attacker, " walks this terrain, so nobody can block.", rule=Anchor.LANDS, house=True)
    if len(blockers) > 1:
        told = " takes what stops it, and the other blocker takes the rest."
        table.say(blockers[0], told, rule=Anchor.ATTACKS, house=True)
    for blocker in blockers:
        if not hits_back(table, attack, blocker):
            table.say(blocker, " has no ranged weapon to hit back with.", rule=Anchor.ATTACKS, house=True)


def has_blocked(obj: GameObject) -> bool:
    return _BLOCKS_MADE.on(obj)


class LetThrough(Command, frozen=True, tag="sparks.let-through"):
    """Decline for every defender who has not answered yet."""

    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        for prompt in _open_prompts(table):
            runner.take_over(table, table.get(Task, prompt.task).chain)
        withdraw_prompts(table)
