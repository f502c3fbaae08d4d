import re
from pathlib import Path

import pytest

from manatable.engine.commands.manual.numbers import SetNumber
from manatable.engine.model import codec
from manatable.engine.model.entities import Player
from manatable.engine.model.errors import Refused
from manatable.games import GAMES, RULESETS
from manatable.games.nor.model.entities import SceneState, in_fight, scene
from manatable.games.nor.turns.passive import PassTurn
from manatable.games.sparks.model.entities import Check, Fight
from manatable.games.sparks.turns.checks import AttemptCheck
from manatable.sim.referee import MOST_ROUNDS
from manatable.story.solo import GoOn, LeadCompanion, PutLessonsAway
from manatable.story.telling import StartScene, progress
from tests.prep.alone import Alone

both_games = pytest.mark.parametrize("game", GAMES)


def labels(game):
    return [offer.label for offer in game.story.offers if offer.kind == "story"]


def knock_out_the_party(game):
    for player in [it for it in game.state.all(Player) if it.side == "party"]:
        game.do(SetNumber(player.id, next(iter(game.view().players[player.id].numbers)), 0))


def start_a_fight(game):
    game.reach_a_fight()
    game.press("Start the fight")
    game.play_until(lambda _: not game.prompts)


@both_games
@pytest.mark.parametrize("hero", range(4))
def test_each_hero_always_has_a_next_step_until_the_end(game, hero):
    alone = Alone(game, hero, seed=hero)
    alone.play_until(lambda story: story.solo.ended)
    assert alone.story.title == alone.adventure.scenes[-1].title
    assert alone.story.solo.scene == 5


@both_games
def test_the_player_never_reads_notes_or_ahead(game):
    alone = Alone(game, seed=9)
    scenes = alone.adventure.scenes

    def has_read_nothing_secret(story):
        shown = (codec.encode(alone.view(alone.me)).decode() + "".join(alone.lines(alone.me)[-30:])).replace("\\", "")
        ahead = [scene for id, scene in alone.scenes.items() if id not in progress(alone.table).played]
        secrets = [it.notes for it in scenes] + [text for it in ahead for text in (it.text, it.parts[0].text)]
        assert [secret for secret in secrets if secret[:50] in shown] == []
        assert story.gm is None
        return story.solo.scene == 3

    alone.play_until(has_read_nothing_secret)


@both_games
def test_a_beaten_party_may_try_again_at_full_strength(game):
    alone = Alone(game)
    start_a_fight(alone)
    knock_out_the_party(alone)
    assert labels(alone) == ["Try the fight again", "Accept defeat"]
    alone.press("Try the fight again")
    assert labels(alone) == ["Start the fight"]
    view = alone.view()
    assert view.players[alone.hero.id].life == {"nor": 25, "sparks": 20}[game]
    assert [it for it in view.objects.values() if view.players[it.controller].side == "enemy"] == []


@both_games
def test_defeat_is_part_of_the_story(game):
    alone = Alone(game)
    start_a_fight(alone)
    knock_out_the_party(alone)
    alone.press("Accept defeat")
    assert alone.story.told[alone.story.fresh].tone == "lost"
    assert alone.view().players[alone.hero.id].life >= 20


@both_games
def test_the_table_finishes_a_fight_and_hands_the_hero_back(game):
    alone = Alone(game)
    start_a_fight(alone)
    alone.reload()
    alone.press("Let the table finish")
    alone.press(labels(alone)[0])
    assert not alone.hero.bot


@pytest.mark.parametrize(("game", "kind", "counter"), [("nor", SceneState, "turn"), ("sparks", Fight, "round")])
def test_a_fight_that_the_bots_have_given_up_on_counts_as_lost(game, kind, counter):
    alone = Alone(game)
    start_a_fight(alone)
    alone.arrange(lambda table: table.update(table.get(kind), **{counter: MOST_ROUNDS + 1}))
    assert labels(alone) == ["Try the fight again", "Accept defeat"]


def test_the_player_cannot_claim_a_victory_or_skip_ahead():
    alone = Alone("sparks")
    start_a_fight(alone)
    for command in (GoOn("won"), GoOn("next scene"), StartScene(progress(alone.table).scene)):
        with pytest.raises(Refused):
            alone.do(command, seat=alone.me)


def test_a_preview_does_not_read_ahead():
    alone = Alone("sparks")
    alone.play_until(lambda story: labels(alone) == ["Next scene"])
    assert alone.preview(GoOn("next scene"), seat=alone.me).lines == ()


def test_the_table_accepts_only_the_motivations_that_the_scene_allows():
    alone = Alone("sparks")
    alone.press("Try it")
    (check,) = alone.state.all(Check)
    with pytest.raises(Refused):
        alone.do(AttemptCheck(check.id, "Harmony"), seat=alone.me)
    # Community matches green, so an average check costs 1 − 1 = 0.
    alone.do(AttemptCheck(check.id, "Community"), seat=alone.me)
    assert alone.story.told[alone.story.fresh].tone == "success"


def test_a_passive_turn_ends_when_the_player_passes():
    alone = Alone("nor")
    alone.step()
    alone.do(PassTurn(alone.hero.id, "charge"), seat=alone.me)
    assert (scene(alone.table).turn, len(alone.hero.pool), in_fight(alone.table)) == (2, 4, False)


def test_a_companion_can_be_led_and_left_to_the_table_but_an_enemy_cannot():
    alone = Alone("sparks")
    start_a_fight(alone)
    hero, companion, *_, enemy = alone.state.all(Player)
    alone.do(LeadCompanion(companion.id, lead=True), seat=alone.me)
    alone.do(LeadCompanion(hero.id, lead=False), seat=alone.me)
    assert (alone.hero.id, alone.hero.bot, alone.state.get(Player, hero.id).bot) == (companion.id, False, True)
    with pytest.raises(Refused, match="at least one"):
        alone.do(LeadCompanion(companion.id, lead=False), seat=alone.me)
    with pytest.raises(Refused, match="enemies"):
        alone.do(LeadCompanion(enemy.id, lead=True), seat=alone.me)


def test_before_a_sparks_fight_the_hint_names_what_to_cast_while_it_is_free():
    game = Alone("sparks")
    game.reach_a_fight()
    faces = [game.table.card(it).front for it in game.table.objects(game.hero.id, "hand")]
    named = [face for face in faces if face.name in game.story.solo.hint]
    assert "spells are free" in game.story.solo.hint
    assert named
    assert all("Creature" in face.types or "Equipment" in face.subtypes for face in named)


def test_with_no_gm_nors_enemies_are_not_called_the_gm():
    game = Alone("nor")
    start_a_fight(game)
    game.play_until(lambda _: scene(game.table).turn > 1 or not in_fight(game.table))
    assert [it.name for it in game.state.all(Player) if it.side == "enemy"] == ["The enemy"]
    assert "Enemy turn 1" in game.lines(game.me)


def test_a_lesson_is_taught_once():
    alone = Alone("sparks")
    first = alone.story.solo.topics[0]
    assert first in alone.story.solo.lessons
    alone.do(PutLessonsAway((first,)), seat=alone.me)
    alone.reload()
    assert first not in alone.story.solo.lessons


@both_games
def test_every_lesson_links_to_a_heading_of_the_manual(game):
    manual = (Path(__file__).parents[2] / "docs" / f"{game}.md").read_text(encoding="utf-8")
    anchors = {re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in re.findall(r"^#+ (.+)", manual, re.M)}
    assert set(RULESETS[game].story.lessons) - anchors == set()
