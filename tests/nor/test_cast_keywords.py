"""Keywords and commander text whose meaning depends on NoR's own rules."""

from msgspec.structs import replace

from manatable.cards.model import Card
from manatable.engine.casting.activating import Activate
from manatable.engine.casting.casting import Cast
from manatable.games.nor.model.entities import PlayerDeck
from manatable.games.nor.turns.shifts import Mulligan
from tests.nor.evening import creature, spell
from tests.support.play import card


def test_a_ninja_takes_over_an_attack_that_nobody_intercepts(game):
    ox, foe = game.own("1/1"), game.foe("0/6")
    ninja = game.hold_card(card("Ninja", "{5}", "Creature", "Ninjutsu {U}", "7/2"))
    game.give_mana("U")
    before = game.health(foe)
    game.attack(ox, foe)
    game.answer([ninja], rolls=(10,))
    assert (game.where(ox), game.where(ninja), game.obj(ninja).tapped) == ("hand", "battlefield", True)
    assert game.health(foe) == before - (7 - 6 + 1)


def test_a_defeated_siege_is_cast_as_its_back_face(game):
    front = replace(
        card("Raid", "{0}", "Battle — Siege", "When this Siege enters, you gain 1 life.").front, defense="3"
    )
    back = card("Victor", "", "Creature", "", "4/4").front
    siege = game.cast(Card("test:raid", "Raid", (front, back), layout="transform", origin="custom"))
    game.take_defaults()
    assert game.obj(siege).counters == {"defense": 3}
    game.attack(game.own("3/3"), siege)
    game.take_defaults()
    assert (game.where(siege), game.table.stats(siege).name) == ("battlefield", "Victor")


def test_a_leyline_in_the_hand_that_is_kept_begins_in_play(fight):
    text = "If this card is in your opening hand, you may begin the game with it on the battlefield."
    leyline = fight.hold_card(card("Ley", "{9}", "Enchantment", text))
    fight.arrange(lambda table: table.start(Mulligan(fight.ana)))
    fight.take_defaults()
    assert fight.where(leyline) == "battlefield"


def test_a_bestowed_card_has_health_once_it_is_a_creature(fight):
    ox = fight.own("2/2")
    nymph = fight.hold_card(creature("1/3", "Bestow {0}\nEnchanted creature gets +1/+3.", types="Enchantment Creature"))
    fight.do(Cast(fight.ana, nymph, way="bestow"), ox)
    assert fight.plate(ox).startswith("3/5/")
    fight.cast(spell("Destroy target creature."), ox)
    assert fight.health(nymph) == fight.health(fight.own("1/3"))


def test_n52_a_commander_counts_when_worn_and_its_colours_are_the_characters(fight):
    leader = creature("2/2")

    def name_the_commander(table):
        deck = table.get(PlayerDeck, f"deck:{fight.ana}")
        table.update(deck, present=replace(deck.present, commanders=(leader.key,)))

    fight.arrange(name_the_commander)
    guard = fight.own(creature("1/1", "As long as you control your commander, this creature gets +2/+2."))
    assert fight.plate(guard).startswith("1/1/")
    fight.wear(leader)
    assert fight.plate(guard).startswith("3/3/")
    text = "{T}: Add one mana of any color in your commander's color identity."
    fight.do(Activate(fight.own(card("Signet", "{2}", "Artifact", text)), 0))
    assert [set(mana.kinds) for mana in fight.player().pool] == [set(fight.sheet().colors)]
