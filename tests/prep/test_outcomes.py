"""A part of a scene has one outcome at a time, however often it is played or the GM changes their mind."""

import pytest

from manatable.engine.model.entities import Player
from manatable.games.nor.story import preparation as nor
from manatable.games.sparks.model.entities import Check, SceneState, Sheet
from manatable.games.sparks.story import preparation as sparks
from manatable.games.sparks.table.health import health
from manatable.games.sparks.turns.checks import FailCheck
from manatable.story.model import Choice, Outcome, Way
from manatable.story.outcomes import Given
from manatable.story.telling import EndPart, PlayPart, StartScene
from tests.prep.alone import Alone
from tests.prep.test_scenes import Evening, a_fight

SWIM = sparks.PreparedCheck(
    title="Swim", success=Outcome("Across.", xp=2, mark="dry"), failure=Outcome("Glug.", life=-3, mark="wet")
)


def standing(game):
    """The marks, each character's XP, the party's Health and what the players' screens say."""
    xp = [sheet.xp for sheet in game.state.all(Sheet)]
    return game.view().story.gm.marks, xp, health(game.table, "party"), game.told()


def test_a_changed_outcome_takes_the_place_of_the_last():
    game = Evening("sparks")
    game.start(SWIM)
    for result in ("success", "success", "failure", "failure", "success"):
        game.do(EndPart("Swim", result))
        passed = (("dry",), [2, 2], 20, ["Across."])
        assert standing(game) == (passed if result == "success" else (("wet",), [0, 0], 17, ["Glug."]))


@pytest.mark.parametrize("recorded", [True, False], ids=["recorded", "from a save that kept only the result"])
def test_a_check_that_is_run_again_has_only_its_last_outcome(recorded):
    game = Evening("sparks")
    game.start(SWIM)
    game.do(EndPart("Swim", "success"))
    if not recorded:
        game.arrange(lambda table: table.remove(*table.all(Given)))
    game.do(PlayPart("Swim"))
    for check in list(game.state.all(Check)):
        game.do(FailCheck(check.id))
    assert standing(game) == (("wet",), [0, 0], 17, ["Glug."])


def test_a_scene_that_is_started_again_gives_its_xp_once_and_no_life_back():
    game = Evening("sparks")
    game.start(SWIM, rest=True)
    for result in ("success", "success", "failure", "success"):
        game.do(StartScene(game.order[-1]))
        game.do(EndPart("Swim", result))
    assert standing(game) == (("dry",), [2, 2], 20, ["Across."])


def test_a_mark_stays_while_another_outcome_holds_it():
    game = Evening("sparks")
    ways = (Way(mark="Wet", label="Wade"), Way(mark="paid", label="Ferry"))
    game.start(SWIM, Choice(ways, title="The ford"))
    game.do(EndPart("The ford", "Wade"))
    game.do(EndPart("Swim", "failure"))
    game.do(EndPart("The ford", "Ferry"))
    assert game.view().story.gm.marks == ("wet", "paid")
    game.do(EndPart("Swim", "success"))
    assert game.view().story.gm.marks == ("paid", "dry")


def test_a_changed_outcome_befalls_those_who_made_the_check_and_gives_back_what_was_really_lost():
    game = Evening("nor")
    game.start(nor.PreparedCheck(title="Climb", failure=Outcome(life=-99)))

    def lives():
        return [game.state.get(Player, id).life for id in game.party]

    before = lives()
    game.do(PlayPart("Climb", game.party[:1]))
    game.do(EndPart("Climb", "success"))
    game.do(EndPart("Climb", "failure"))
    assert lives() == [1, before[1]]
    game.do(EndPart("Climb", "success"))
    assert lives() == before


def test_each_fight_counts_once_towards_the_xp_that_the_end_of_the_scene_suggests():
    """A standard encounter is worth 1 XP."""
    game = Evening("sparks")
    rats = sparks.PreparedFight((sparks.PreparedEnemy(line="Rat 1/1"),), title="Rats")
    game.start(rats, a_fight("sparks", {"line": "Ogre 3/3"}, success=Outcome(xp=3)))
    for title in ("Rats", "Rats", "Ambush"):
        game.do(PlayPart(title))
        game.do(EndPart(title, "success"))
    assert (game.state.get(SceneState).earned_xp, standing(game)[1]) == (1, [3, 3])
    game.do(EndPart("Ambush", "failure"))
    assert (game.state.get(SceneState).earned_xp, standing(game)[1]) == (2, [0, 0])


@pytest.mark.parametrize("way_out", ["Try the fight again", "Accept defeat"])
def test_a_lost_solo_fight_heals_the_party_in_the_same_scene_and_day(way_out):
    game = Alone("sparks")
    game.reach_a_fight()
    before = game.state.get(SceneState)
    game.press("Start the fight")
    game.arrange(lambda table: sparks.SparksStoryRules().change_life(table, [], -9))
    game.press(way_out)
    after = game.state.get(SceneState)
    assert (after.number, after.day, after.title) == (before.number, before.day, before.title)
    assert any(line.startswith("The party is back on its feet.") and line.endswith("→ 20") for line in game.lines())


@pytest.mark.parametrize(("name", "lesson"), [("nor", "challenges"), ("sparks", "the-cost-of-a-check")])
def test_the_lesson_on_checks_comes_before_the_first_one_is_tried(name, lesson):
    game = Alone(name)
    game.play_until(lambda story: story.part and story.part.kind == "check")
    assert not game.story.part.begun
    assert lesson in game.story.solo.topics
