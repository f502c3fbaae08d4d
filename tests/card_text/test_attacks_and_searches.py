"""Text that counts attackers, compares its targets or must find a card, in both games."""

import pytest

from manatable.engine.casting.casting import Cast
from manatable.engine.effects import support
from manatable.engine.runtime.runner import AnswerPrompt
from manatable.engine.table.questions import Answer, Pick
from manatable.games import RULESETS
from tests.card_text.stages import MINION, PET, stage
from tests.support.play import card

both_games = pytest.mark.parametrize("name", ["nor", "sparks"])


def cast(game, spell):
    game.play(Cast(game.you, game.put(spell, game.you, "hand")))
    game.finish()


def is_automatic(text, name):
    return support.status(card("Trial", "{1}", "Creature", text, "1/1"), RULESETS[name]) == "automatic"


def test_attacking_with_two_or_more_triggers_once_on_the_second_attack():
    game = stage("nor")
    text = "Whenever you attack with two or more creatures, put a page counter on this enchantment."
    banner, pages = game.put(card("Banner", "{1}", "Enchantment", text), game.you), []
    for attacker in [game.put(PET, game.you) for _ in range(3)]:
        game.attack_with(attacker)
        pages.append(game.obj(banner).counters.get("page", 0))
    assert pages == [0, 1, 1]


@both_games
def test_counting_all_who_attack_a_player_is_by_hand(name):
    assert not is_automatic("Whenever you attack, you gain life equal to the number of creatures attacking you.", name)
    assert is_automatic("Whenever you attack, you gain life equal to the number of creatures you control.", name)


@both_games
def test_a_creature_that_attacks_an_enemy_is_attacking_an_opponent(name):
    game = stage(name)
    text = "Whenever a creature attacks, put a page counter on each creature that's attacking one of your opponents."
    game.put(card("Banner", "{1}", "Enchantment", text), game.you)
    game.attack_with(game.pet)
    assert game.obj(game.pet).counters == {"page": 1}


@both_games
def test_a_trigger_finds_a_target_that_is_measured_against_its_first(name):
    game = stage(name)
    text = (
        "When this creature enters, exchange control of target creature you control and target creature "
        "with power less than or equal to that creature's power an opponent controls."
    )
    game.wanted += [game.pet, game.minion]
    cast(game, card("Haggler", "{1}", "Creature", text, "1/1"))
    assert (game.obj(game.pet).controller, game.obj(game.minion).controller) == (game.them, game.you)


@pytest.mark.parametrize(
    "text",
    [
        "{T}, Exert this creature: You gain 1 life.",
        "{T}: You gain 1 life. Activate only during an opponent's turn.",
        "{T}: Counter target artifact spell.",
    ],
)
def test_what_needs_real_tapping_is_by_hand_in_sparks(text):
    assert is_automatic(text, "nor")
    assert not is_automatic(text, "sparks")


@both_games
@pytest.mark.parametrize(
    ("text", "least"),
    [
        ("a card, put it into your hand, then shuffle", 1),
        ("two cards, then shuffle and put those cards on top in any order", 2),
        ("up to two cards, put them into your hand, then shuffle", 0),
        ("a creature card, put it into your hand, then shuffle", 0),
    ],
)
def test_a_search_for_cards_of_no_stated_kind_must_find_them(name, text, least):
    game = stage(name)
    game.play(
        Cast(game.you, game.put(card("Trial", "{1}", "Instant", f"Search your library for {text}."), game.you, "hand"))
    )
    (question,) = (prompt.question for prompt in game.prompts)
    assert isinstance(question, Pick)
    assert question.least == least


def test_a_search_for_a_nonbasic_land_type_is_by_hand_in_sparks():
    text = "{3}: Search your library for a Cave card, put it onto the battlefield, then shuffle."
    assert is_automatic(text, "nor")
    assert not is_automatic(text, "sparks")


def test_mana_that_outlasts_its_phase_is_by_hand_in_nor_where_pools_empty():
    text = "Whenever this creature attacks, add {G}."
    assert is_automatic(text, "nor")
    assert not is_automatic(f"{text} Until end of turn, you don't lose this mana as steps and phases end.", "nor")


@both_games
def test_a_search_for_all_may_leave_a_card_in_a_hand_but_none_in_a_graveyard(name):
    game = stage(name)
    buried, held = (game.put(MINION, game.them, zone) for zone in ("graveyard", "hand"))
    text = (
        "Destroy target Goblin. Search its controller's graveyard, hand, and library "
        "for all cards with the same name as that creature and exile them."
    )
    game.play(Cast(game.you, game.put(card("Trial", "{1}", "Instant", text), game.you, "hand")))
    while game.prompts[0].question.topic != "search":
        game.play(AnswerPrompt(game.prompts[0].id, game.reply(game.prompts[0].question)))
    game.play(AnswerPrompt(game.prompts[0].id, Answer()))
    assert buried not in game.table.zone(game.them, "graveyard")
    assert len(game.table.zone(game.them, "exile")) == 2
    assert held in game.table.zone(game.them, "hand")
