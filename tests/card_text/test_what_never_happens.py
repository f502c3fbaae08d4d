"""Text that leans on a step, a zone or a state that one of the games lacks either works or is played by hand."""

import pytest

from manatable.engine.casting.activating import Activate
from manatable.engine.effects import support
from manatable.games import RULESETS
from manatable.games.nor.turns import attack, shifts
from tests.card_text.stages import stage
from tests.support.play import card

STIFF = "This creature doesn't untap during your untap step."


def creature(text):
    return card("Trial", "{1}", "Creature", text, "3/9")


def automatic_in(trial):
    return [name for name in ("nor", "sparks") if support.status(trial, RULESETS[name]) == "automatic"]


@pytest.mark.parametrize(
    "text",
    [
        "{T}: Target attacking or blocking creature gets +3/+1 until end of turn.",
        "{T}: Attacking creatures gain trample until end of turn.",
        "{T}: You gain 2 life. Activate only during combat.",
        "{1}, Mill two cards: You gain 2 life.",
        "When this creature enters, mill two cards. You gain 1 life for each creature card milled this way.",
        "Skip your draw step.",
        "Your maximum hand size is reduced by five.",
        "When this creature enters, lands you control don't untap during your next untap step.",
        "Whenever this creature attacks, you gain 2 life if you control two or more attacking creatures.",
    ],
)
def test_what_sparks_lacks_is_by_hand_there_alone(text):
    assert automatic_in(creature(text)) == ["nor"]


def test_an_ability_without_tapping_can_still_answer_an_attack():
    assert automatic_in(creature("{1}: Target attacking creature gets +3/+1 until end of turn.")) == ["nor", "sparks"]


def test_what_neither_game_has_is_by_hand():
    assert not automatic_in(creature("This creature gets +3/+0 as long as two or more creatures are blocking it."))
    assert not automatic_in(card("Late", "{1}", "Instant", "Cast this spell only during your end step.\nDraw a card."))


@pytest.mark.parametrize(
    ("text", "tapped"),
    [
        ("", [False, False]),
        ("You may exert this creature as it attacks. When you do, you gain 1 life.", [True, False]),
        (STIFF, [True, True]),
        (f"Vigilance\n{STIFF}", [False, False]),
    ],
)
def test_a_sparks_attacker_that_does_not_untap_stays_tapped(text, tapped):
    game = stage("sparks")
    attacker = game.put(creature(text), game.you)
    game.attack_with(attacker)
    after_attacking = game.obj(attacker).tapped
    game.pass_a_round()
    assert [after_attacking, game.obj(attacker).tapped] == tapped


def test_paying_the_tap_symbol_in_sparks_taps_what_does_not_untap():
    game = stage("sparks")
    healer = game.put(creature(f"{{T}}: You gain 1 life.\n{STIFF}"), game.you)
    game.play(Activate(healer, 0))
    game.finish()
    assert game.obj(healer).tapped


def test_an_attack_in_passive_mode_has_an_end_of_combat():
    game = stage("nor")
    game.play(shifts.EndFight(), override=True)
    game.settle()
    text = "When this creature attacks, sacrifice it at end of combat."
    attacker, victim = game.put(creature(text), game.you), game.put(creature(""), game.you)
    game.wanted = [victim]
    game.play(attack.Attack(attacker), override=True)
    game.settle()
    assert attacker not in game.table.zone(game.you, "battlefield")
