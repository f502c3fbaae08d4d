"""Rewrite all of a story that has not been told, and nothing that a player or a spectator is given changes."""

import random

import pytest
from msgspec.structs import replace

from manatable.engine.model import codec
from manatable.engine.model.entities import Seat
from manatable.engine.runtime.execute import TABLE
from manatable.engine.table.command import Order
from manatable.games import GAMES, RULESETS
from manatable.generator import expedition, templates, world
from manatable.starter.adventures import starter_adventure
from manatable.store.library import open_library
from manatable.story import solo, telling
from manatable.story.entities import Expedition, Prepared
from manatable.story.links import linkers, with_outcomes
from manatable.story.loot.model import Item, Loot
from manatable.story.model import Choice, Recipe, Revelation, Scene, Way
from manatable.story.route import ENDINGS
from manatable.story.telling import EndPart, PlayPart, StartScene
from manatable.story.votes import CallVote, ChooseWay
from manatable.views.view import build_view
from tests.prep.test_branching import NoGm
from tests.prep.test_scenes import Evening
from tests.properties.test_nothing_leaks import told
from tests.support.play import Game

OTHER = {"text": "Zyx", "loot": (Loot(items=(Item("Zyx"),)),), "reveal": (Revelation("zyx"),), "mark": "zyx"}


def all_but_the_map(scene):
    """The route map shows a stop's title, kind and colours, and the roads from it."""
    if not scene.stop:
        return Scene("Zyx", "Zyx")
    ways = tuple(Way(label=f"Zyx {it.next}", next=it.next) for it in linkers(scene) if it.next)
    parts = (Choice(title="Zyx", ways=ways),) if ways else ()
    title = "Zyx" if scene.stop in ENDINGS else scene.title
    return Scene(title, "Zyx", colors=scene.colors, parts=parts, next=scene.next, ends=scene.ends, stop=scene.stop)


def with_its_wares(rewritten, way):
    """The cards that a trader has on sale are on show while the party chooses, and so is plain healing."""
    if way.price and way.heal and not (way.loot or way.reveal):
        return replace(rewritten, loot=(), reveal=())
    return replace(rewritten, loot=(*rewritten.loot, *(it for it in way.loot if way.price and it.suited)))


def with_another_story(game):
    now, twin = telling.progress(game.table), game.state.fork()
    for copy in game.state.all(Prepared):
        if copy.id != now.scene:
            twin.write(Prepared, copy.id, replace(copy, scene=all_but_the_map(copy.scene), cards=()))
    here = game.state.get(Prepared, now.scene)
    elsewhere = {} if here.scene.stop else {"next": now.scene, "ends": False}
    rewritten = with_outcomes(here.scene, lambda it: replace(it, **OTHER, **elsewhere))
    if run := game.state.find(Expedition):
        twin.write(Expedition, "", replace(run, recipe=replace(run.recipe, seed=999, theme="Zyx")))
    parts = []
    for part, other in zip(here.scene.parts, rewritten.parts, strict=True):
        if part.title == now.part and isinstance(other, Choice):
            ways = map(with_its_wares, other.ways, part.ways) if here.scene.stop == "trader" else other.ways
            offered = [way for way in ways if telling.holds(game.table, way.when)]
            other = replace(other, ways=(*offered, Way(label="Zyx", when="zyx")))
        elif part.title != now.part:
            other = replace(other, title=f"Zyx {len(parts)}", text="Zyx")
        parts.append(part if part.title in now.results else other)
    twin.write(Prepared, here.id, replace(here, scene=replace(here.scene, notes="Zyx", pages=("zyx",), parts=parts)))
    return twin


def walk(game, chance, players):
    """Go through the adventure by random outcomes and votes, and pause after each step."""
    while True:
        yield
        for part in telling.current_scene(game.table).parts:
            if telling.leading_away(game.table) or not telling.holds(game.table, part.when):
                continue
            game.do(PlayPart(part.title, only_read=True))
            yield
            if ways := telling.open_ways(game.table, part):
                game.do(ChooseWay(chance.choice(ways)), seat=chance.choice(players))
                yield
                game.do(CallVote())
            elif part.kind != "passage":
                game.do(EndPart(part.title, chance.choice(list(part.outcomes()))))
            yield
        here, order = telling.progress(game.table).scene, list(game.scenes)
        link = telling.leading_away(game.table) or game.scenes[here]
        if link.ends:
            return
        game.do(StartScene(link.next or order[order.index(here) + 1], onward=True))


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("with_gm", [True, False])
def test_twin_stories_look_the_same(name, with_gm):
    if with_gm:
        game = Evening(name)
        game.do(StartScene(game.order[0]))
    else:
        game = NoGm(name, starter_adventure(name).scenes, friends=["Ben"])
    players = [seat for seat in game.state.all(Seat) if seat.role == "player"]
    watcher, chance, steps = game.sit("Di", "spectator"), random.Random(with_gm), 0
    for _ in walk(game, chance, players):
        twin, steps = with_another_story(game), steps + 1
        assert build_view(twin, game.rules, game.gm) != game.view()
        for seat in (*players, watcher):
            ours = build_view(game.state, game.rules, seat)
            assert codec.encode(build_view(twin, game.rules, seat)) == codec.encode(ours)
            guesses = [ChooseWay("Zyx"), CallVote(), solo.GoOn("next scene")] if ours.story.vote else []
            for command in (*guesses, *(offer.command for offer in ours.story.offers)):
                order = Order("try", command)
                assert told(twin, game, seat, order) == told(game.state, game, seat, order), command
    assert steps > 20


@pytest.mark.parametrize("name", GAMES)
def test_an_expedition_shows_its_map_and_nothing_else_of_what_is_ahead(name, tmp_path):
    recipe, library = Recipe(name, seed=5), open_library(tmp_path)
    made = expedition.generate(recipe, world.open_world(library, name), templates.own_words())
    library.close()
    game = Game(RULESETS[name])
    seats = game.sit("Ana"), game.sit("Ben"), game.sit("Di", "spectator")
    game.do(solo.BeginSolo(seats[0].id, made.heroes[0].name, game.load(made)), seat=TABLE)
    game.arrange(lambda table: table.put(Expedition(recipe)))
    stops = [id for id, scene in game.scenes.items() if scene.stop not in ENDINGS]
    for id in stops:
        game.do(StartScene(id))
        twin = with_another_story(game)
        for seat in seats:
            ours = build_view(game.state, game.rules, seat)
            assert len(ours.story.expedition.route.stops) == len(stops)
            assert codec.encode(build_view(twin, game.rules, seat)) == codec.encode(ours)
