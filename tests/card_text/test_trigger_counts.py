from tests.engine.plain import Duel, creature, instant
from tests.support.play import card

HERALD = creature(text="When this creature enters, you gain 2 life.")
MOURNER = creature(text="When this creature dies, you gain 1 life.")
ECHO = (
    "If a creature {} causes a triggered ability of a permanent you control to trigger, that ability triggers an "
    "additional time."
)


def relic(text):
    return card(f"Relic {len(text)}", "{2}", "Artifact", text)


def test_each_echo_adds_one_trigger_for_its_own_side_and_its_own_event():
    game = Duel()
    for _ in range(2):
        game.put(relic(ECHO.format("entering")), game.ana)
    game.put(HERALD, game.ana)
    game.put(HERALD, game.bo)
    assert (game.life(game.ana), game.life(game.bo)) == (26, 22)
    game.cast(instant("Destroy target creature."), game.put(MOURNER, game.ana))
    assert game.life(game.ana) == 27


def test_an_echo_that_dies_at_the_same_time_still_counts():
    game = Duel()
    game.put(creature(text=ECHO.format("dying")), game.ana)
    game.put(MOURNER, game.ana)
    game.cast(instant("Destroy all creatures."))
    assert game.life(game.ana) == 22


def test_silence_beats_an_echo():
    game = Duel()
    game.put(relic(ECHO.format("entering")), game.ana)
    game.put(relic("Creatures entering don't cause abilities to trigger."), game.bo)
    game.put(HERALD, game.ana)
    assert game.life(game.ana) == 20


def test_amplify_counts_the_kin_that_are_shown():
    game = Duel()
    kin = [game.put(creature(), game.ana, "hand") for _ in range(2)]
    game.put(creature(types="Creature — Elk", name="Elk"), game.ana, "hand")
    ox = game.cast(creature("1/1", "Amplify 2"))
    assert [it.id for it in game.prompts[0].question.options] == kin
    game.answer(kin)
    assert game.size(ox) == "5/5"


def test_recover_exiles_the_card_that_is_not_paid_for():
    game = Duel()
    memory = game.put(instant("You gain 1 life.\nRecover {1}"), game.ana, "graveyard")
    game.cast(instant("Destroy target creature."), game.put(creature(), game.ana))
    game.answer(False)
    assert game.obj(memory).zone == "exile"
