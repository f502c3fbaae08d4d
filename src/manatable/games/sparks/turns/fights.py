"""Starting a fight from an encounter, who is in it, and how it ends (S19, S24, S31, S32, S37)."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec import field

from manatable.cards.mana import sorted_colors
from manatable.cards.model import Card
from manatable.engine.actions import characters, combat, stack, turns, unfinished, zones
from manatable.engine.commands import temperaments
from manatable.engine.model.board_cache import reads_only
from manatable.engine.model.enemy_line import MAX_ENEMIES, numbered
from manatable.engine.model.entities import CampaignCard, GameObject, Player
from manatable.engine.model.errors import Refused
from manatable.engine.model.events import GameEvent
from manatable.engine.model.modifiers import LASTING, Modifier
from manatable.engine.table.command import Command, Step
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Prompt, StackItem, Task
from manatable.games.sparks.actions import defence
from manatable.games.sparks.model import budget
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import (
    Attack,
    Colors,
    Encounter,
    Enemy,
    Fight,
    Fighter,
    Health,
    SceneState,
    Sheet,
    Turn,
)
from manatable.games.sparks.model.world import color_words
from manatable.games.sparks.table import figures, health, initiative, mana, paper, positions
from manatable.games.sparks.turns import rounds
from manatable.oracle import tree
from manatable.oracle.tree.walk import walk


def embody(table: Table, player: Player, card: Card, cards: Iterable[Card]) -> Player:
    """Give a new character their body and hand. Nothing "enters" until a fight starts."""
    player = characters.embody(table, player, card)
    mark = len(table.events)
    for held in cards:
        zones.create(table, held, player.id, "hand")
    del table.events[mark:]
    return player


def enlist(table: Table, player: Player, group: str, *, surprised: bool = False, leader: bool = False) -> None:
    """Bring a character into the fight, with their starting mana and their pet."""
    table.put(Fighter(group, surprised, leader=leader, id=player.id))
    table.put(Turn(id=player.id))
    mana.fill(table, player)
    sheet = table.find(Sheet, player.id)
    if sheet and (pet := figures.pet_of(table, sheet)) and pet.zone == "hand":
        table.then(BringPet(pet.id))
    fight = table.get(Fight)
    if fight.round > 1 or fight.phase != "declare":
        initiative.fix(table)


class BringPet(Step, frozen=True, tag="sparks.bring-pet"):
    obj: str = field(name="thing")

    def run(self, table: Table) -> None:
        if pet := zones.move(table, table.obj(self.obj), "battlefield"):
            table.say(
                table.update(pet, sick=False), " stands beside ", table.player(pet.owner), ".", rule=Anchor.WILDER
            )


class Enter(Step, frozen=True, tag="sparks.enter"):
    """A character's own "as this enters" and "when this enters" abilities."""

    body: str

    def run(self, table: Table) -> None:
        if body := table.find(GameObject, self.body):
            if _has_own_entrance(table, body):
                table.say(body, " joins the fight, which counts as entering.", rule=Anchor.CHARACTER, house=True)
            table.rules.entering(table, body)
            table.emit(GameEvent("enters", body.id, player=body.controller))


def _has_own_entrance(table: Table, body: GameObject) -> bool:
    events = (node for node in walk(table.stats(body).abilities) if isinstance(node, tree.EventPattern))
    return any(event.kind == "enters" and event.subject == tree.THIS for event in events)


def _add_enemies(table: Table, enemies: Iterable[Enemy]) -> None:
    # The hidden come last, so that no gap in the numbering gives them away.
    for enemy in sorted(enemies, key=lambda enemy: enemy.hidden):
        card = paper.enemy(table, enemy)
        for copy in range(enemy.count):
            _add_enemy(table, enemy, card, leader=enemy.leader and copy == 0)


def _add_enemy(table: Table, enemy: Enemy, card: Card, *, leader: bool) -> None:
    others = [player for player in table.all(Player) if player.side == "enemy"]
    if len(others) >= MAX_ENEMIES:
        raise Refused(f"A fight holds at most {MAX_ENEMIES} enemies.")
    name = enemy.name.strip() or card.front.name
    taken = {other.name for other in others if enemy.hidden or not other.hidden}
    player = table.add(Player(numbered(name, taken), "enemy", hidden=enemy.hidden))
    player = embody(table, player, card, (table.get(CampaignCard, key).card for key in enemy.cards))
    if player.name == card.front.name:
        # Without a label, a two-faced enemy takes the name of the face it shows.
        table.update(table.obj(player.body), label="")
    if enemy.portrait:
        table.update(table.obj(player.body), portrait=enemy.portrait)
    temperaments.choose(table, table.obj(player.body), enemy.temperament)
    if leader:
        boost = tree.Boost(0, len(table.all(Sheet)))
        table.add(Modifier(player.body, (boost,), label="Leader", until="forever", player=player.id))
    group = enemy.group.strip().lstrip(positions.UNNAMED) or f"{positions.UNNAMED}enemy"
    table.say(player, " lies in wait." if player.hidden else " leads the enemy." if leader else " joins the fight.")
    enlist(table, player, group, surprised=enemy.surprised, leader=leader)


class StartFight(Command, frozen=True, tag="sparks.start-fight"):
    encounter: Encounter
    sender: ClassVar[Literal["gm"]] = "gm"

    def cards(self) -> tuple[str, ...]:
        return self.encounter.cards()

    def run(self, table: Table) -> None:
        start(table, self.encounter)


def start(table: Table, plan: Encounter, enemy_health: int = 0) -> None:
    """A fight that is tuned to the party sets the enemies' Health (S39). Otherwise its challenge does."""
    party = figures.characters(table, "party")
    if figures.running_fight(table):
        raise Refused("A fight is already going on. End it first.")
    if not party or not plan.enemies:
        raise Refused("A fight needs at least one player character and one enemy.", Anchor.ENCOUNTERS)
    if health.is_incapacitated(table, "party"):
        raise Refused("The party is incapacitated. Begin a new day, or set their Health.", Anchor.HEALTH)
    if not stack.is_empty(table.state):
        raise Refused("Something is still resolving.")
    clear_field(table)
    table.barrier = True
    _keep_for_the_scene(table)
    fight = table.put(Fight(plan.name, plan.challenge, sorted_colors(plan.terrain)))
    pool = enemy_health or budget.ENEMY_HEALTH[plan.challenge]
    table.put(Health(pool, pool, id="enemy"))
    table.update(table.get(Health, "party"), start=health.health(table, "party"))
    table.update(table.get(SceneState), earned_xp=table.get(SceneState).earned_xp + budget.ENCOUNTER_XP[plan.challenge])
    table.say("A fight begins", kind="heading")
    table.say(
        f"The enemies share {pool} Health.", rule=Anchor.HEALTH, house=pool != budget.ENEMY_HEALTH[plan.challenge]
    )
    _tell_terrain(table, fight.terrain)
    _add_enemies(table, plan.enemies)
    facing = next(iter(figures.characters(table, "enemy")), None) if plan.in_melee else None
    group = positions.group_of(table, facing.id) if facing else f"{positions.UNNAMED}party"
    for player in party:
        enlist(table, player, group, surprised=plan.party_surprised)
    rounds.begin_round(table, fight)


def _tell_terrain(table: Table, terrain: str) -> None:
    told = f"is {color_words(terrain)}" if terrain else "has no colour, so its mana is colourless"
    choice = ", and its mana takes a colour when it is spent" if len(terrain) > 1 else ""
    table.say(f"The terrain {told}{choice}.", rule=Anchor.MANA, house=len(terrain) != 1)


def _keep_for_the_scene(table: Table) -> None:
    """What was cast before the fight lasts as long as the scene does, and is ready to act."""
    for kind in LASTING:
        for lasting in [it for it in table.all(kind) if it.until == "end of turn"]:
            table.update(lasting, until="end of scene")
    turns.end_turn(table)
    turns.forget_history(table)
    for obj in table.battlefield():
        table.update(obj, sick=False, damage=0)


class AddEnemy(Command, frozen=True, tag="sparks.add-enemy"):
    enemy: Enemy
    sender: ClassVar[Literal["gm"]] = "gm"

    def cards(self) -> tuple[str, ...]:
        return self.enemy.card_keys()

    def run(self, table: Table) -> None:
        figures.need_fight(table)
        _add_enemies(table, [self.enemy])


class SetTerrain(Command, frozen=True, tag="sparks.set-terrain"):
    terrain: Colors
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        fight = table.update(figures.need_fight(table), terrain=sorted_colors(self.terrain))
        _tell_terrain(table, fight.terrain)


def remove_character(table: Table, player: Player) -> None:
    for entity in (table.find(Fighter, player.id), table.find(Turn, player.id), table.find(Sheet, player.id)):
        if entity:
            table.remove(entity)
    for item in [item for item in table.all(StackItem) if item.player == player.id]:
        table.remove(item)
    attack, fight = table.find(Attack), figures.running_fight(table)
    if attack and player.id in (attack.defender, table.obj(attack.attacker).controller):
        _break_off_attack(table)
    for task in [task for task in table.all(Task) if rounds.drives_turn(task, player.id)]:
        unfinished.drop_task(table, task)
    for prompt in [prompt for prompt in table.all(Prompt) if prompt.question.player == player.id]:
        # Its task runs again, and finds that there is nobody to ask.
        table.remove(prompt)
    zones.remove_player(table, player)
    if fight and fight.turn == player.id:
        table.update(fight, turn="")
        table.then(rounds.NextTurn())


def _break_off_attack(table: Table) -> None:
    if attack := table.find(Attack):
        table.remove(attack)
        defence.withdraw_prompts(table)
        combat.end_combat(table)


@reads_only(Fight, Fighter, Health, Player)
def settle(table: Table) -> None:
    """Fire the "enters" abilities of fighters who have just appeared, and end the fight when a side is beaten."""
    fight = table.find(Fight)
    if fight is None:
        return
    beaten = [side for side in rounds.SIDES if health.is_incapacitated(table, side)]
    if fight.phase == "over":
        if not beaten:
            table.say("The fight goes on.", rule=Anchor.HEALTH)
            table.start(rounds.EndRound())
            table.update(fight, phase="declare", winner=None)
    elif beaten:
        _break_off_attack(table)
        table.update(fight, phase="over", turn="", winner=figures.other_side(beaten[0]) if len(beaten) == 1 else None)
        for side in beaten:
            table.say(f"The {side} is incapacitated.", rule=Anchor.HEALTH)
    else:
        for fighter in [it for it in table.all(Fighter) if not it.entered and not table.player(it.id).hidden]:
            table.update(fighter, entered=True)
            table.start(Enter(table.player(fighter.id).body))


def clear_field(table: Table) -> None:
    """Take the enemies and the fight off the table. The party keeps its wounds, discards and summons."""
    fight = table.find(Fight)
    if fight is None:
        return
    unfinished.drop_all(table)
    _break_off_attack(table)
    table.remove(fight)
    for player in list(table.all(Player)):
        if player.side == "enemy":
            remove_character(table, player)
        else:
            table.update(player, pool=())
    for entity in (*table.all(Fighter), *table.all(Turn), table.get(Health, "enemy")):
        table.remove(entity)
    turns.end_turn(table)


class EndFight(Command, frozen=True, tag="sparks.end-fight"):
    """End the fight and remove the enemies. The scene goes on."""

    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        if table.find(Fight) is None:
            raise Refused("There is no fight going on.")
        clear_field(table)
        table.say("The fight is over.", rule=Anchor.SCENES)
