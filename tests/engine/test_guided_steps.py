"""Text that is played by hand offers the steps that the table recognises, and the GM may keep them as a ruling."""

from random import Random

import pytest

from manatable.engine.commands.campaign import SetPlayer
from manatable.engine.commands.manual.cards import AddCard
from manatable.engine.commands.manual.numbers import ChangeLife, DealDamage
from manatable.engine.commands.manual.steps import PlayByHand, RuleOnSteps
from manatable.engine.model.errors import Refused
from manatable.engine.table.questions import Answer
from manatable.sim.driver import next_order
from tests.nor.evening import Evening, creature, spell
from tests.sparks import evening as sparks
from tests.sparks.invented import instant, person

OMEN = spell("Consult the moon. You gain 3 life. If the moon is full, create a 1/1 white Soldier creature token.")
MOONBOLT = spell("If the moon is full, ~ deals 4 damage to target creature.")


@pytest.fixture
def fight():
    return Evening().fight()


def steps(game):
    return [step.label for step in game.prompts[0].question.steps if step.id.isdecimal()]


def done(game, **how):
    game.answer(Answer(), **how)


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Draw two cards, then consult the moon.", ["Draw 2 cards"]),
        ("Consult the moon and you gain 2 life.", ["Gain 2 life"]),
        ("You gain 1 life for each moon in the sky.", ["Gain X life"]),
        ("Destroy target creature that howled.", ["Destroy target creature"]),
        ("Choose one —\n• Consult the moon.\n• Draw a card.", ["Draw a card"]),
        (
            "Target creature gains flying and moonlight until end of turn.",
            ["Target creature has flying until end of turn"],
        ),
        ("Target creature gains flying and moonlight until the moon sets.", []),
        ('Target creature gains "Howl, then draw a card. Draw a card."', []),
        ("Draw X cards, where X is the number of Elves you control and moons in the sky.", ["Draw X cards"]),
        ("Draw cards equal to the number of Elves you control and moons in the sky.", ["Draw X cards"]),
        ("Consult the moon.", []),
    ],
)
def test_the_clauses_that_are_read_become_steps(fight, text, offered):
    fight.cast(spell(text), *([[]] if "arget" in text else []))
    assert steps(fight) == offered


def test_nothing_happens_until_a_step_is_tapped_and_each_tap_does_that_step_alone(fight):
    life, seat = fight.life, fight.seats[fight.ana]
    omen = fight.cast(OMEN)
    assert fight.life == life
    assert fight.question.steps[1].note == "If the moon is full, …"
    fight.answer("0", seat=seat)
    fight.reload()
    assert (fight.life, fight.question.taken, fight.where(omen)) == (life + 3, ("Gain 3 life",), "stack")
    done(fight, seat=seat)
    assert (fight.where(omen), len(fight.zone("battlefield"))) == ("graveyard", 1)


@pytest.mark.parametrize(("roll", "health"), [(10, 4), (20, 1)])
def test_a_step_keeps_the_spells_aim_and_goes_through_the_damage_formula(fight, roll, health):
    foe = fight.foe("0/5")
    fight.cast(MOONBOLT, foe, roll=roll)
    fight.answer("0")
    assert fight.health(foe) == health


def test_a_step_asks_for_a_target_and_a_number_that_it_lacks(fight):
    foe = fight.foe("0/5")
    fight.cast(spell("Target player loses 1 life for each moon in the sky."), [])
    fight.answer("0")
    fight.answer(3)
    fight.answer(foe, rolls=(10,))
    assert (fight.health(foe), fight.question.topic) == (2, "by-hand")


@pytest.mark.parametrize("step", ["Destroy target creature.", "Shuffle target creature into its owner's library."])
def test_the_prompt_outlives_its_target(fight, step):
    fight.cast(spell(f"Consult the moon. {step} You gain 1 life."), fight.own("2/2"))
    fight.answer("0")
    assert (len(fight.zone("battlefield")), fight.question.topic) == (1, "by-hand")


def test_an_x_that_leaves_no_target_passes_the_step_over(fight):
    foe = fight.foe("5/5")
    fight.cast(spell("Consult the moon. Destroy target creature an opponent controls with power X or less."), [])
    fight.answer("0")
    fight.answer(1)
    assert (fight.health(foe), fight.question.topic) == (5, "by-hand")


def test_a_step_may_be_written_and_words_that_cannot_be_read_are_refused(fight):
    life = fight.life
    fight.cast(OMEN)
    with pytest.raises(Refused, match="cannot read that"):
        fight.answer(Answer(text="gain some life"))
    fight.answer(Answer(text="you gain 2 life"))
    assert (fight.life, fight.question.taken) == (life + 2, ("Gain 2 life",))


def test_the_gm_alone_saves_the_steps_as_a_ruling_which_is_one_tap_until_removed(fight):
    life, seat, text = fight.life, fight.seats[fight.ana], OMEN.front.text
    fight.cast(OMEN)
    fight.answer("0", seat=seat)
    fight.answer("1", seat=seat)
    with pytest.raises(Refused, match="Only the GM"):
        fight.answer("save", seat=seat)
    done(fight, seat=seat)
    fight.do(RuleOnSteps(OMEN.key, text))
    fight.reload()
    assert len(fight.view(seat).cards[OMEN.key].ruled_steps[text]) == 2

    fight.cast(OMEN)
    assert fight.life == life + 3
    fight.answer("ruling", seat=seat)
    assert (fight.life, len(fight.zone("battlefield")), fight.prompts) == (life + 6, 3, [])

    fight.do(RuleOnSteps(OMEN.key, text, keep=False))
    fight.cast(OMEN)
    with pytest.raises(Refused, match="not one of the choices"):
        fight.answer("ruling", seat=seat)


def test_manual_verbs_count_as_steps_unless_they_touch_a_secret(fight):
    foe, lurker, seat = fight.foe("0/5"), fight.foe("0/5", hidden=True), fight.seats[fight.ana]
    life, moon = fight.life, spell("Consult the moon.")
    fight.cast(moon)
    fight.do(ChangeLife(fight.ana, 2), seat=seat)
    fight.do(AddCard(fight.ana, line="Wolf 2/2", token=True), seat=seat)
    fight.do(DealDamage(foe, 1), seat=seat)
    fight.do(DealDamage(lurker, 1))
    fight.do(ChangeLife(fight.ana, 9), seat=seat)
    fight.undo(seat)
    assert len(fight.question.taken) == 3
    fight.answer("save")

    fight.cast(moon)
    fight.answer("ruling", seat=seat)
    fight.answer(foe, seat=seat)
    assert (fight.life, fight.names(fight.ana, "battlefield")[1:], fight.health(foe)) == (life + 4, ["Wolf"] * 2, 3)


def test_a_bot_plays_a_ruling_without_waiting_for_the_gm(fight):
    fight.cast(OMEN)
    fight.answer("0")
    fight.answer("save")
    fight.cast(OMEN)
    fight.do(SetPlayer(fight.ana, bot=True))
    assert next_order(fight.state, fight.rules, "bot", Random(0)).command.answer.picks == ("ruling",)


def test_the_steps_of_a_hidden_creatures_trigger_tell_the_players_nothing(fight):
    text = "Whenever the moon rises, put a +1/+1 counter on this creature."
    wolf, seat = creature("2/2", text), fight.seats[fight.ana]
    fight.own(wolf)
    lurker = fight.foe(wolf, hidden=True)
    seen = fight.view(seat).cards, fight.lines(seat)
    fight.do(PlayByHand(lurker, text))
    assert not fight.view(seat).prompts
    fight.answer("0")
    done(fight)
    assert fight.obj(lurker).counters == {"+1/+1": 1}
    assert (fight.view(seat).cards, fight.lines(seat)) == seen


def test_sparks_offers_no_step_that_it_leaves_to_the_gm_and_plays_the_rest_by_its_own_rules():
    game, quake = sparks.Evening(), instant(text="Consult the moon. Destroy target land. You gain 2 life.")
    ana = game.join("Ana", person(), quake)
    ana.cast(quake, [])
    assert steps(game) == ["Gain 2 life"]
    game.answer("1")
    assert game.health("party") == 22
