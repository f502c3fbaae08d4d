"""SPARKS in a prepared scene: its checks, encounters and ready-made characters, each played by the game's commands."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar

from msgspec import Meta

from manatable.engine.model.enemy_line import MAX_ENEMIES, EnemyLine
from manatable.engine.model.entities import CampaignCard, Player
from manatable.engine.model.errors import Refused
from manatable.engine.table.table import Table
from manatable.games.sparks.commands import characters, experience
from manatable.games.sparks.commands.scenes import EndScene, regroup
from manatable.games.sparks.model import wheel
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.budget import ENCOUNTER_XP, Challenge
from manatable.games.sparks.model.entities import PARTY_HEALTH, Check, Encounter, Enemy, Fight, SceneState, Sheet
from manatable.games.sparks.story import guidance, hero
from manatable.games.sparks.table import figures, health, paper
from manatable.games.sparks.turns import checks, fights, rounds
from manatable.story import model, telling, tuned, twists
from manatable.story.entities import Solo
from manatable.story.rules import Lesson, StoryRules


class PreparedCheck(model.Contest, frozen=True, tag="sparks.check"):
    kind: ClassVar[model.PartKind] = "check"
    difficulty: wheel.Difficulty = "average"
    motivations: Annotated[tuple[str, ...], Meta(max_length=len(wheel.MOTIVATIONS))] = ()
    """The motivations that the GM agrees to in advance. In solo play no other is allowed."""

    def terms(self) -> str:
        return f"{self.difficulty.capitalize()} check"

    def aptitude(self, table: Table, player: Player) -> str:
        identity = figures.identity(table, player)
        costs = {it: wheel.check_cost(identity, it, self.difficulty).cost for it in self._agreed()}
        return " · ".join(f"{motivation} costs {cost}" for motivation, cost in costs.items())

    def _agreed(self) -> tuple[str, ...]:
        return tuple(map(wheel.motivation_named, self.motivations))

    def validate(self, table: Table) -> None:
        if unknown := [typed for typed in self.motivations if typed.strip().capitalize() not in wheel.MOTIVATIONS]:
            raise Refused(f"“{unknown[0][:60]}”, in “{self.title}”, is not a motivation.", Anchor.CHECK_COST)

    def begin(self, table: Table, players: tuple[str, ...]) -> None:
        checks.CallCheck(players, self.title, self.difficulty).run(table)
        alone = table.find(Solo) is not None
        agreed = self._agreed() or (tuple(wheel.MOTIVATIONS) if alone else ())
        for check in self._open(table):
            table.update(check, agreed=agreed, agreed_only=alone)

    def finish(self, table: Table, result: str) -> None:
        for check in self._open(table):
            table.remove(check)

    def _open(self, table: Table) -> list[Check]:
        return [check for check in table.all(Check) if check.title == self.title]


class PreparedEnemy(model.StoryEnemyLine, frozen=True):
    leader: bool = False
    group: model.Label = ""
    surprised: model.Label = ""
    """A mark, as for `when`, under which it is surprised."""

    def enemy(self, table: Table) -> Enemy:
        surprised = bool(self.surprised) and telling.holds(table, self.surprised)
        shared = {field: getattr(self, field) for field in EnemyLine.__struct_fields__}
        return Enemy(**shared, leader=self.leader, group=self.group, surprised=surprised)


class PreparedFight(model.Battle, frozen=True, tag="sparks.fight"):
    enemies: Annotated[tuple[PreparedEnemy, ...], Meta(max_length=MAX_ENEMIES)] = ()
    challenge: Challenge = "standard"
    terrain: model.Colors = ""
    in_melee: bool = False
    party_surprised: model.Label = ""
    """A mark, as for `when`, under which the party is surprised."""
    second_wind: Annotated[int, Meta(ge=0, le=PARTY_HEALTH)] = 0
    """If set, a party that begins a round all downed pays this much Health and stands up."""

    def lines(self) -> tuple[PreparedEnemy, ...]:
        return self.enemies

    def terms(self) -> str:
        wind = f"Second wind. If everyone is downed, they stand up for {self.second_wind} Health."
        return " ".join(filter(None, (twists.terms(self), wind * bool(self.second_wind))))

    def validate(self, table: Table) -> None:
        twists.validate(self)
        for foe in self.enemies:
            card = table.get(CampaignCard, foe.card).card if foe.card else paper.read_creature(foe.line)
            if "Creature" not in card.front.types:
                raise Refused(f"{card.name}, in “{self.title}”, is not a creature.", Anchor.ENCOUNTERS)

    def begin(self, table: Table, players: tuple[str, ...]) -> None:
        enemies = tuple(foe.enemy(table) for foe in tuned.enemies(table, self, self.enemies))
        surprised = bool(self.party_surprised) and telling.holds(table, self.party_surprised)
        encounter = Encounter(self.title, enemies, self.challenge, self.terrain, self.in_melee, surprised)
        self._count_as(table, 0)
        tuning = tuned.tuning_of(table, self)
        fights.start(table, encounter, tuning.health if tuning else 0)
        table.update(table.get(Fight), second_wind=self.second_wind)
        twists.bring_in(table, tuned.twists(table, self), [it.body for it in figures.characters(table, "enemy")])
        scene = table.get(SceneState)
        table.update(scene, prepared_xp=scene.prepared_xp | {self.title: ENCOUNTER_XP[self.challenge]})

    def _count_as(self, table: Table, xp: int) -> None:
        """Set this fight's share of the scene's suggested XP, so that a replayed fight counts only once."""
        scene = table.get(SceneState)
        if self.title in scene.prepared_xp:
            earned = scene.earned_xp - scene.prepared_xp[self.title] + xp
            table.update(scene, earned_xp=earned, prepared_xp=scene.prepared_xp | {self.title: xp})

    def verdict(self, table: Table) -> bool | None:
        fight = table.find(Fight)
        if fight is None:
            return None
        if fight.phase == "over" or fight.round > model.LONGEST_FIGHT:
            return fight.winner == "party"
        stalled = rounds.stalled_side(table) if fight.phase == "declare" else None
        return None if stalled is None else stalled == "enemy"

    def finish(self, table: Table, result: str) -> None:
        twists.lift(table, self)
        if (fight := table.find(Fight)) and fight.name == self.title:
            scene = table.get(SceneState)
            table.update(scene, prepared_xp={self.title: ENCOUNTER_XP[fight.challenge]} | scene.prepared_xp)
            fights.EndFight().run(table)

    def ended(self, table: Table, result: str) -> None:
        # Where the outcome awards XP, the end of the scene should not suggest it again.
        self._count_as(table, 0 if self.outcomes()[result].xp else ENCOUNTER_XP[self.challenge])


class SparksStoryRules(StoryRules):
    lessons: ClassVar[Mapping[str, Lesson]] = guidance.LESSONS

    def as_hero(self, table: Table, player: Player) -> model.AnyHero:
        return hero.as_hero(table, player)

    def open_scene(self, table: Table, scene: model.Scene) -> None:
        now, before = table.get(SceneState), telling.current_scene(table)
        if before and before.runs_on and not (table.find(Fight) or scene.rest or scene.stop in ("rest", "trader")):
            table.update(now, title=scene.title)
            table.say(scene.title, kind="heading")
            if any(characters.has_played(table, player) for player in table.party()):
                table.say(
                    "The encounter goes on, so the cards spent so far stay spent.", rule=Anchor.SCENES, house=True
                )
        elif now == SceneState(seq=now.seq) and not (table.find(Fight) or scene.rest):
            table.update(now, title=scene.title)
            table.say(f"Scene 1: {scene.title}", kind="heading")
        else:
            EndScene(new_day=scene.rest, title=scene.title).run(table)

    def recover(self, table: Table) -> None:
        regroup(table, with_rares=False)

    def turn_back(self, table: Table) -> None:
        regroup(table, with_rares=True)

    def lives(self, table: Table) -> dict[str, int]:
        return {"": health.health(table, "party")}

    def full_lives(self, table: Table) -> dict[str, int]:
        return {"": PARTY_HEALTH}

    def change_life(self, table: Table, players: Sequence[Player], amount: int) -> None:
        if change := max(amount, min(0, 1 - health.health(table, "party"))):
            told = f"The party {'gains' if change > 0 else 'loses'} {abs(change)} Health."
            table.say(told, sums=[health.change_health(table, "party", change)], rule=Anchor.HEALTH)

    def award(self, table: Table, xp: int, why: str) -> tuple[str, ...]:
        sheets = list(table.all(Sheet))
        experience.award(table, sheets, xp, why)
        return tuple(sheet.id for sheet in sheets)

    def withdraw_award(self, table: Table, players: Sequence[str], xp: int, why: str) -> None:
        for sheet in list(table.state.find_each(Sheet, players)):
            experience.withdraw(table, sheet, xp, why)

    def with_sets(self, table: Table, sets: Sequence[str]) -> characters.SetWorld | None:
        known = figures.world_of(table).sets
        return None if set(sets) <= set(known) else characters.SetWorld((*known, *sets))

    def topics(self, table: Table) -> Iterator[str]:
        return guidance.topics(table)

    def hint(self, table: Table) -> str:
        return guidance.hint(table)
