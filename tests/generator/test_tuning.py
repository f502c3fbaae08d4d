"""What tuning may change in a fight, and what it must take into account."""

from itertools import pairwise

import pytest

from manatable.binder.scenes import SceneDocument
from manatable.cards.model import cards_by_key
from manatable.engine.commands.stat_line import read_stat_line
from manatable.games import GAMES
from manatable.games.sparks.model.entities import Health, Sheet
from manatable.games.sparks.story.preparation import PreparedEnemy
from manatable.generator import mustering, spending, trials, tuning
from manatable.sim.fight import FightSetup, SimulatedFight
from manatable.sim.openings import table_of
from manatable.story import tuned
from manatable.story.loot import stash
from manatable.story.loot.model import Loot
from manatable.story.model import Scene, Twist
from manatable.story.rules import story_rules
from manatable.story.telling import PlayPart, StartScene
from tests.prep.test_scenes import Evening, a_fight
from tests.prep.test_stops import happens, numbers
from tests.support.play import card

both_games = pytest.mark.parametrize("name", GAMES)


@both_games
def test_an_enemy_in_reserve_comes_only_if_a_tuning_calls_for_it(name):
    game = Evening(name)
    fight = a_fight(name, {"line": "Ogre 3/3"}, {"line": "Rat 1/1"}, {"line": "Bear 4/4", "reserve": True}, toll=30)
    for met in ([(1, 1), (3, 3)], [(3, 3), (4, 4), (4, 4)]):
        game.start(fight)
        game.do(PlayPart("Ambush"))
        game.keep_the_defaults()
        assert sorted(numbers(game, "enemy")) == met
        game.arrange(lambda table: table.put(tuned.Tuned("", (1, 0, 2), id=tuned.fight_id(fight))))


def test_a_tuning_sets_the_health_that_sparks_enemies_share():
    game, fight = Evening("sparks"), a_fight("sparks", {"line": "Ogre 3/3"}, toll=30)
    game.arrange(lambda table: table.put(tuned.Tuned("", (1,), health=18, id=tuned.fight_id(fight))))
    game.start(fight)
    game.do(PlayPart("Ambush"))
    assert game.state.get(Health, "enemy").now == 18


@pytest.mark.parametrize(("second_wind", "verdict"), [(3, None), (0, False)])
def test_a_party_that_is_downed_during_the_declarations_has_not_lost_if_it_has_a_second_wind(second_wind, verdict):
    twists = (Twist("Cursed", "-9/-9", "party"),)
    game, fight = Evening("sparks"), a_fight("sparks", {"line": "Ogre 3/3"}, second_wind=second_wind, twists=twists)
    game.start(fight)
    game.do(PlayPart("Ambush"))
    game.keep_the_defaults()
    assert fight.verdict(game.table) is verdict


def ladder(game, party, *lines, **limits):
    foes = [PreparedEnemy(line=line) for line in lines]
    return mustering.ladder_of(game, foes, {line: read_stat_line(line)[0] for line in lines}, party, **limits)


@both_games
@pytest.mark.parametrize("party", [1, 3, 6])
def test_numbers_change_only_once_smaller_and_larger_foes_have_run_out_and_by_two_at_most(name, party):
    rungs = ladder(name, party, "Ogre 4/4", "Giant 5/5", "Bear 3/3", "Wolf 2/2", "Rat 1/1")
    assert all(weaker.strength <= stronger.strength for weaker, stronger in pairwise(rungs))
    most = max(sum(it.counts) for it in rungs)
    for rung, twist in ((it, twist) for it in rungs for twist in it.twists if twist.change != "deathtouch"):
        assert max(abs(int(it)) for it in twist.change.split("/")) <= 2
        if twist.on == "enemies":
            assert (sum(rung.counts), rung.counts[3:]) == (most, (0, 0))
        else:
            assert rung.counts == (1, 0, 0, 0, 0)
    assert {twist.on for it in rungs for twist in it.twists} == {"enemies", "leader", "party"}


def test_however_strong_the_party_the_enemies_power_stays_within_the_limit():
    strongest = ladder("sparks", 4, "Ogre 3/3", "Wolf 3/1", most_power=20)[-1]
    assert (strongest.counts, [it.change for it in strongest.twists]) == ((1, 5), ["deathtouch", "+0/+1"])


def trial_of(game):
    job = tuning.wanted(game.state)
    return trials.before_the_fight(job.game, job.options, job.party, job.fight, job.cards)


def test_trials_count_the_counters_on_a_nor_token():
    game = Evening("nor", ["Ana"])
    game.arrange(lambda table: table.update(table.obj(table.party()[0].body), counters={"+1/+1": 7}))
    game.start(a_fight("nor", {"line": "Ogre 3/3"}, toll=30))
    trial = table_of(trial_of(game))
    assert trial.stats(trial.obj(trial.party()[0].body)).toughness == 7


def test_a_defeat_that_leaves_the_enemies_unhurt_counts_as_the_worst():
    game = Evening("sparks", ["Ana"])
    game.start(a_fight("sparks", {"line": "Titan 20/20 first strike trample", "count": 6}, toll=30))
    trial = trials.play(trial_of(game), "Ambush", 0, 0)
    assert (trial.cost, trial.rounds, trial.left) == (1.75, 1, 1)


def win(game, *names, stop="event"):
    cards = cards_by_key(card(name, types="Artifact", cost="{1}") for name in names)
    gift = happens(loot=(Loot(tuple(cards), to="each", at_once=True),))
    game.write(SceneDocument(Scene("The Fair", parts=(gift,), stop=stop)), cards=cards)
    game.do(StartScene(game.order[-1]))


def test_a_characters_newest_card_is_not_tuned_against():
    game, fight = Evening("sparks", ["Ana"]), a_fight("sparks", {"line": "Ogre 3/3"}, toll=30)
    held = []
    for name in ("Lucky Stone", "Old Boot"):
        win(game, name)
        game.start(fight)
        held.append("Lucky Stone" in [it.name for it in tuning.wanted(game.state).party[0].packed.cards])
    assert held == [False, True]


@pytest.mark.parametrize(("stop", "asked"), [("event", True), ("", False)])
def test_on_a_route_an_eleventh_card_sends_one_to_the_stash(stop, asked):
    game = Evening("sparks", ["Ana"])
    (ana,) = game.party
    win(game, *(f"Stone {number}" for number in range(11 - len(game.names(ana, "hand")))), stop=stop)
    assert bool(game.prompts) == asked
    game.keep_the_defaults()
    assert (len(game.names(ana, "hand")), len(stash.cards_of(game.table, ana))) == (11 - asked, asked)


def test_a_bot_spends_its_xp_on_its_bonus_ability():
    game = Evening("sparks", ["Ana"])
    (ana,) = game.table.party()
    shop = [game.table.card(it) for it in game.table.objects(ana.id, "hand")]
    assert list(spending.purchases(game.table, ana, shop)) == []
    game.arrange(lambda table: story_rules(table).award(table, 1, "A fight"))
    game.do(next(spending.purchases(game.table, ana, shop)))
    assert (game.state.get(Sheet, ana.id).level, game.state.get(Sheet, ana.id).xp) == (1, 0)


def test_a_fight_ends_although_neither_side_can_down_the_other():
    game = Evening("sparks", ["Ana"])
    twists = (Twist("Thick skin", "+0/+40", "party"),)
    game.start(a_fight("sparks", {"line": "Troll 1/40", "temperament": "guarding"}, toll=30, twists=twists))
    setup = FightSetup("sparks", (), (PlayPart("Ambush"),))
    ending = SimulatedFight(setup, trial_of(game), 0, 0).play(logged=False)
    assert (ending.winner, ending.rounds < 20) == ("party", True)
