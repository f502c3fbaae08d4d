"""Magic's rules on copies, attacks and "last turn", where NoR's own rules meet them."""

from msgspec.structs import replace

from manatable.engine.casting.casting import Cast
from manatable.engine.model import marks
from manatable.games.nor.table.aspects import DropAspect
from tests.nor.evening import OX, creature, spell
from tests.support.play import card

MIMIC = creature("0/0", "You may have ~ enter as a copy of any creature on the battlefield.")


def test_n6_a_copy_has_its_originals_health(fight):
    ox = fight.foe(OX)
    mimic = fight.cast(MIMIC, "play")
    fight.answer(ox)
    assert fight.plate(mimic) == "4/4/4"


def test_n6_becoming_a_copy_changes_the_maximum_and_keeps_the_damage(fight):
    small, ox = fight.own("2/2"), fight.foe(OX)
    fight.set(small, "Health", 1)
    fight.cast(spell("Target creature you control becomes a copy of target creature until end of turn."), small, ox)
    assert fight.plate(small) == "4/4/3"
    fight.next_round()
    assert fight.plate(small) == "2/2/1"


def test_a_worn_copy_goes_with_the_aspect_and_so_does_how_it_was_cast(fight):
    ox = fight.foe(OX)
    fight.give_mana("G")
    fight.cast(creature("0/0", MIMIC.front.text, "{G}"), "wear")
    fight.answer(ox)
    assert fight.plate(fight.token) == "4/4/24"
    fight.do(DropAspect(fight.ana))
    token = fight.obj(fight.token)
    assert (fight.plate(token.id), marks.SPENT.on(token), marks.FROM_HAND.on(token)) == ("0/0/24", {}, False)


def test_a_token_stays_a_creature_and_cannot_phase_out(fight):
    fight.wear(creature("5/5", "As long as you have no cards in your graveyard, this creature isn't a creature."))
    fight.cast(spell("Target creature phases out."), fight.token)
    assert (fight.table.stats(fight.token).is_creature, fight.where(fight.token)) == (True, "battlefield")


def test_a_summon_phases_in_on_the_partys_next_turn_with_its_wounds(fight):
    fight.foe("0/1")
    ox = fight.own(OX)
    fight.set(ox, "Health", 2)
    fight.cast(spell("Target creature phases out."), ox)
    fight.go_to("gm", "main1")
    assert ox not in fight.table.permanents()
    fight.next_round()
    assert fight.plate(ox) == "4/4/2"


def test_a_fights_first_turn_has_no_last_turn(game):
    night = "At the beginning of each upkeep, if no spells were cast last turn, transform ~."
    logger = card("Logger", "{G}", "Creature", night, "2/2")
    wolf = game.foe(replace(logger, faces=(logger.front, creature("5/5").front), layout="transform"))
    game.fight()
    assert game.obj(wolf).face == 0
    game.go_to("gm", "main1")
    assert game.obj(wolf).face == 1


def test_you_attack_once_a_turn(fight):
    fight.own(card("Drum", "{1}", "Artifact", "Whenever you attack, draw a card."))
    wall, hand = fight.foe("0/9"), len(fight.zone("hand"))
    for attacker in (fight.own("1/1"), fight.own("1/1")):
        fight.attack(attacker, wall)
    assert len(fight.zone("hand")) == hand + 1


def test_a_blow_that_tramples_on_is_dealt_once(fight):
    ox = fight.own(creature("9/9", "Trample\nWhenever this creature deals combat damage, draw a card."))
    first, second, hand = fight.foe("0/1"), fight.foe("0/9"), len(fight.zone("hand"))
    fight.attack(ox, first)
    fight.answer(second)
    assert (fight.health(second) < 9, len(fight.zone("hand"))) == (True, hand + 1)


def test_a_creature_is_not_its_own_other_target_although_it_may_stand_for_a_player(fight):
    ox, rat = fight.foe(OX), fight.foe("1/1")
    forked = spell("This spell deals 1 damage to any target and 2 damage to any other target.")
    cast = Cast(fight.ana, fight.put(forked, fight.ana, "hand"))
    second = fight.preview(cast, answers={"target:0:0": ox}).asked.question
    assert {ox, rat} & {option.id for option in second.options} == {rat}


def test_the_legend_rule_comes_before_an_entering_legend_chooses_its_target(fight):
    text = "When this creature enters, return target creature card from your graveyard to your hand."
    sage = card("Ilo, Twice Born", "{0}", "Legendary Creature — Sphinx", text, "2/2")
    older = fight.cast(sage, "play")
    newer = fight.cast(sage, "play")
    fight.answer(newer)
    assert (fight.obj(newer).zone, fight.obj(older).zone) == ("battlefield", "hand")
