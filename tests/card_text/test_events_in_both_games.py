"""The events that triggers and the turn's history rely on are really reported by each game."""

import pytest

from manatable.engine.casting.casting import Cast
from manatable.games.nor.turns.attack import Attack
from manatable.games.sparks.commands.actions import AttackWith
from tests.card_text.stages import stage
from tests.support.play import card

pytestmark = pytest.mark.parametrize("name", ["nor", "sparks"])


def watch(game, event):
    return game.put(
        card("Watcher", "{1}", "Enchantment", f"{event}, put a page counter on this enchantment."), game.you
    )


def cast(game, text):
    spell = game.put(card("Trial", "{3}{G}", "Instant", text), game.you, "hand")
    game.play(Cast(game.you, spell), override=True)
    game.finish()


def pages(game, watcher):
    return game.obj(watcher).counters.get("page", 0)


@pytest.mark.parametrize(
    ("event", "spell"),
    [
        ("you expend 4", "You gain 1 life."),
        ("you cast an instant spell from your hand", "You gain 1 life."),
        ("you cast your first instant spell each turn", "You gain 1 life."),
        ("you create a token", "Create a Clue token."),
        ("one or more cards leave your graveyard", "Exile your graveyard."),
        ("you put one or more +1/+1 counters on a creature", "Put a +1/+1 counter on target creature you control."),
        ("you tap an untapped creature an opponent controls", "Tap target creature an opponent controls."),
        ("a source you control deals damage to a creature", "Trial deals 1 damage to target creature."),
        ("a creature you control explores", "Target creature you control explores."),
        ("a creature you control fights", "Target creature you control fights target creature you don't control."),
        ("you roll one or more dice", "Roll a d20. You gain life equal to the result."),
        ("you proliferate", "Proliferate."),
        ("an opponent discards a card", "Target opponent discards a card."),
    ],
)
def test_a_spell_sets_off_the_trigger(name, event, spell):
    game = stage(name)
    watcher = watch(game, f"Whenever {event}")
    cast(game, spell)
    assert pages(game, watcher) == 1


def test_attacking_an_enemy_is_attacking_a_player(name):
    game = stage(name)
    watcher = watch(game, "Whenever a creature you control attacks a player")
    game.attack_with(game.pet)
    assert pages(game, watcher) == 1


def test_an_attack_on_your_figure_is_an_attack_on_you(name):
    game = stage(name)
    watcher = watch(game, "Whenever a creature attacks you")
    game.wanted.insert(0, game.table.player(game.you).body)
    game.play((Attack if name == "nor" else AttackWith)(game.foe), override=True)
    game.settle()
    game.pass_a_round()
    assert pages(game, watcher) == 1


def test_the_end_step_knows_what_happened_earlier(name):
    game = stage(name)
    watcher = watch(game, "At the beginning of your end step, if you created a token this turn")
    cast(game, "Create a Clue token.")
    game.pass_a_round()
    game.pass_a_round()
    assert pages(game, watcher) == 1


def test_excess_damage_follows_the_game_s_own_sums(name):
    """Against a 2/5, 20 damage is 15 too much. In NoR it takes 20 - 5 + 1, of which its Health is 5."""
    game = stage(name)
    cast(
        game,
        "Trial deals 20 damage to target creature. "
        "Create a number of Clue tokens equal to the excess damage dealt this way.",
    )
    assert (
        sum(obj.token and game.table.name(obj.id).startswith("Clue") for obj in game.table.battlefield())
        == {"nor": 11, "sparks": 15}[name]
    )
