"""Expeditions on the starter set: their shape, their tuning, whole runs, and the command."""

import json
from functools import cache
from itertools import pairwise

import pytest
from msgspec import convert, to_builtins

from manatable.engine.effects.support import status
from manatable.errors import ManatableError
from manatable.games import GAMES, RULESETS
from manatable.generator import playing, tuning
from manatable.generator.cast import noun
from manatable.generator.expedition import generate, redraw
from manatable.generator.templates import own_words
from manatable.generator.world import open_world
from manatable.sim import adventures
from manatable.sim.openings import carry_out, table_of
from manatable.store.adventures import read_adventure
from manatable.store.library import open_library
from manatable.story import telling
from manatable.story.chart import Chart, Plot
from manatable.story.doubts import doubts
from manatable.story.model import Battle, Choice, Recipe
from manatable.story.route import stops_of
from manatable.story.rules import story_rules
from manatable.story.tuned import KeepTuning
from tests.support.command import run_command

both_games = pytest.mark.parametrize("game", GAMES)


@cache
def world(game):
    return open_world(open_library(), game)


@cache
def expedition(game, seed=1, party=1):
    return generate(Recipe(game, seed, party=party), world(game), own_words())


def by_title(adventure):
    return {scene.title: scene for scene in adventure.scenes}


def doubted(scenes):
    plots = {title: convert(to_builtins(scene), Plot) for title, scene in scenes.items()}
    return doubts(plots, Chart(plots))


def enemies(adventure):
    fights = (part for scene in adventure.scenes for part in scene.parts if isinstance(part, Battle))
    return [line.card for fight in fights for line in fight.lines()]


def events(adventure):
    scenes = (scene for scene in adventure.scenes if scene.stop == "event")
    return [next(part.title for part in scene.parts if isinstance(part, Choice)) for scene in scenes]


@both_games
@pytest.mark.parametrize("seed", range(3))
def test_a_route_forks_has_every_kind_of_stop_and_ends_at_the_boss(game, seed):
    scenes = by_title(expedition(game, seed))
    stops = stops_of(scenes)
    assert {it.kind for it in stops} >= {"fight", "elite", "event", "rest", "trader", "treasure", "boss"}
    assert ("dungeon" in {it.kind for it in stops}) == (game == "nor")
    assert sum(len(it.next) > 1 for it in stops) >= 2
    assert [it.kind for it in stops if not it.next] == ["boss"]
    assert doubted(scenes) == {}
    assert "{" not in json.dumps([[it.title, it.text, *(part.text for part in it.parts)] for it in scenes.values()])


@both_games
def test_a_seed_gives_the_same_route_and_enemies_to_a_party_of_any_size(game):
    assert generate(Recipe(game, 1), world(game), own_words()) == expedition(game)
    assert enemies(expedition(game, party=5)) == enemies(expedition(game)) != enemies(expedition(game, 2))
    assert events(expedition(game, party=5)) == events(expedition(game))


def test_five_runs_in_a_row_repeat_no_event():
    met = [title for seed in range(5) for title in events(expedition("sparks", seed))]
    assert len(set(met)) == len(met) == 25


@both_games
def test_enemies_and_rewards_play_themselves(game):
    adventure = expedition(game)
    outcomes = [it for scene in adventure.scenes for part in scene.parts for it in part.outcomes().values()]
    keys = {*enemies(adventure), *(key for it in outcomes for loot in it.loot for key in loot.cards)}
    assert len(keys) > 40
    assert {status(card, RULESETS[game]) for card in adventure.carried if card.key in keys} == {"automatic"}


@both_games
def test_redrawing_a_stop_keeps_the_route_and_leaves_no_loose_ends(game):
    adventure = expedition(game)
    scenes = by_title(adventure)
    for kind in ("event", "elite", "trader"):
        title = next(title for title, scene in scenes.items() if scene.stop == kind)
        changed, _ = redraw(scenes, title, adventure.recipe, world(game), own_words(), 0)
        assert {part.title for part in changed[title].parts} != {part.title for part in scenes[title].parts}
        assert stops_of(scenes | changed) == stops_of(scenes)
        assert doubted(scenes | changed) == {}
    with pytest.raises(ManatableError, match="between the start and the boss"):
        redraw(scenes, next(iter(scenes)), adventure.recipe, world(game), own_words(), 0)


def test_a_fight_is_tuned_to_who_is_in_the_party_but_not_to_their_wounds():
    loaded = adventures.load(expedition("sparks"))
    alone, together = loaded.with_heroes([0]), loaded.with_heroes(range(4))
    for state in (alone, together):
        carry_out(state, telling.StartScene(loaded.scenes[1].id))
    job = tuning.wanted(alone)
    story_rules(table_of(alone)).change_life(table_of(alone), [], -10)
    assert tuning.wanted(alone) == job
    tuned = tuning.work_out(job)
    assert tuning.work_out(job) == tuned
    assert sum(tuning.work_out(tuning.wanted(together)).counts) > sum(tuned.counts)
    carry_out(alone, KeepTuning(tuned))
    assert tuning.wanted(alone) is None


def test_bots_play_a_run_to_its_closing_page():
    run = playing.play(expedition("sparks", party=2), "casual", 1)
    stops, taken = run.closing.route.stops, run.closing.route.taken
    assert all(later in stops[earlier].next for earlier, later in pairwise(taken))
    assert (run.result == "won") == (stops[taken[-1]].kind == "boss" and run.fights[-1].won)
    assert len(run.closing.deeds) >= len(run.fights) > 0
    assert len(run.closing.spoils) >= 2 * sum(it.won for it in run.fights)


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("Werewolf", "a werewolf, werewolves"),
        ("Elf", "an elf, elves"),
        ("Eldrazi", "an Eldrazi, Eldrazi"),
        ("Unicorn", "a unicorn, unicorns"),
    ],
)
def test_creature_types_read_as_english(kind, words):
    assert "{a_foe}, {foes}".format(**noun("foe", kind)) == words


def test_the_command_writes_an_adventure_led_by_the_deck_and_plays_it(capsys, tmp_path):
    (tmp_path / "Boars.txt").write_text("24 Orchard Rows\n18 Truffle Sow\n18 Mossback Ox\n")
    options = ("--game", "nor", "--seed", 3, "--deck", tmp_path / "Boars.txt", "--out", tmp_path / "run.toml")
    code, out, _ = run_command(capsys, "expedition", *options, "--play", 1, "--json")
    facts = json.loads(out)
    assert (code, facts["runs"], facts["stuck"]) == (0, 1, 0)
    boss, names = facts["stops"][-1], {it.key: it.name for it in expedition("nor", 3).carried}
    lines = by_title(expedition("nor", 3))[boss["title"]].parts[-1].enemies
    assert (boss["kind"], boss["next"]) == ("boss", [])
    assert boss["enemies"] == list(dict.fromkeys(names[it.card] for it in lines if not it.reserve))
    adventure, _ = read_adventure((tmp_path / "run.toml").read_bytes(), RULESETS["nor"], lambda name: None)
    assert adventure.heroes[0].name == "Boars"
    assert adventure.scenes == expedition("nor", 3).scenes


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (("--game", "nor", "--theme", "t:instant"), "No creature matches the theme “t:instant”"),
        (
            ("--game", "nor", "--theme", "t:dragon"),
            "needs 8 creatures that attack and play themselves, and has 1. Widen",
        ),
        (("--game", "sparks", "--sets", "ISD"), "no set “ISD”. Get real cards first"),
        (("--game", "nor", "--deck", "shopping.txt"), "No card of a deck could be read from shopping.txt"),
        (("--game", "sparks", "--deck", "shopping.txt"), "A SPARKS character is not a deck"),
    ],
)
def test_what_cannot_make_a_run_says_what_to_change(capsys, tmp_path, monkeypatch, options, advice):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shopping.txt").write_text("6 eggs\n")
    code, _, errors = run_command(capsys, "expedition", *options)
    assert (code, advice in errors) == (1, True), errors
