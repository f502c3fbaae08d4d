"""A roster creature counts as "an opponent" for triggers and conditions."""

import pytest

from tests.nor.evening import creature, spell


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ("an opponent loses life", "~ deals 1 damage to target creature."),
        ("an opponent loses life", "Target player loses 1 life."),
        ("an opponent gains life", "Target player gains 1 life."),
        ("an opponent draws a card", "Target player draws a card."),
        ("an opponent discards a card", "Target player discards a card."),
    ],
)
def test_what_happens_to_a_roster_creature_happens_to_an_opponent(fight, event, cause):
    foe, friend = fight.foe("3/5/4"), fight.own(creature("3/5", f"Whenever {event}, you gain 3 life."))
    life = fight.life
    for target in (friend, foe):
        assert fight.life == life
        fight.cast(spell(cause), target)
        fight.take_defaults()
    assert fight.life == life + 3


def test_that_player_is_the_creature_that_was_dealt_the_damage(fight):
    other, foe = fight.foe("1/5"), fight.foe("1/5")
    text = "Whenever this creature deals damage to an opponent, that player loses 2 life."
    stinger = fight.own(creature("1/1", text))
    fight.cast(spell("Target creature you control deals 1 damage to target creature."), stinger, foe)
    assert (fight.health(other), fight.health(foe), fight.prompts) == (5, 2, [])


@pytest.mark.parametrize("condition", ["an opponent was dealt damage this turn", "an opponent lost life this turn"])
def test_conditions_remember_what_a_roster_creature_suffered(fight, condition):
    foe, life = fight.foe("1/5"), fight.life
    reward = spell(f"If {condition}, you gain 3 life.")
    fight.cast(reward)
    fight.cast(spell("~ deals 1 damage to target creature."), foe)
    fight.cast(reward)
    assert fight.life == life + 3


def test_an_opponents_life_is_a_roster_creatures_health(fight):
    fight.foe("1/12")
    reward, life = spell("If an opponent has 10 or less life, you gain 3 life."), fight.life
    fight.cast(reward)
    fight.foe("1/10")
    fight.cast(reward)
    assert fight.life == life + 3
