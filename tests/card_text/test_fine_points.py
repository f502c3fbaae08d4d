"""Corners of Magic's rules in which a plausible shortcut gives the wrong result."""

from manatable.engine.casting.casting import Cast, offers
from tests.engine.plain import Duel, creature, instant
from tests.support.play import card


def test_one_sentence_deals_its_damage_at_one_time():
    game = Duel()
    watcher = creature(text="Whenever a noncreature source you control deals damage, put a +1/+1 counter on ~.")
    ox = game.put(watcher, game.ana)
    game.cast(instant("~ deals 2 damage to target player and 1 damage to you."), game.bo)
    assert (game.size(ox), game.life(game.ana), game.life(game.bo)) == ("3/3", 19, 18)


def test_the_searcher_says_which_card_goes_where():
    game = Duel()
    lands = [game.put(card(kind, "", f"Basic Land — {kind}"), game.ana, "library") for kind in ("Forest", "Swamp")]
    text = (
        "Search your library for up to two basic land cards, reveal them, put one onto the battlefield tapped "
        "and the other into your hand, then shuffle."
    )
    game.cast(instant(text))
    game.answer(lands)
    game.answer(lands[1])
    assert (game.names(game.ana, "battlefield"), game.names(game.ana, "hand")) == (["Swamp"], ["Forest"])


def test_a_payment_spares_a_land_that_has_another_use():
    game = Duel()
    useful = game.put(card("Lookout", "", "Land", "{T}: Add {C}.\n{T}: Scry 1."), game.ana)
    plain = game.put(card("Forest", "", "Basic Land — Forest"), game.ana)
    game.do(Cast(game.ana, game.put(instant("You gain 1 life."), game.ana, "hand")))
    assert (game.obj(useful).tapped, game.obj(plain).tapped) == (False, True)


def test_proliferating_suggests_only_what_helps():
    game = Duel()
    grown = creature(text="This creature enters with a +1/+1 counter on it.")
    mine, theirs = game.put(grown, game.ana), game.put(grown, game.bo)
    game.cast(instant("Proliferate."))
    game.answer()
    assert (game.size(mine), game.size(theirs)) == ("4/4", "3/3")


def test_a_ban_on_spells_looks_at_the_spell_and_not_the_card():
    game = Duel()
    game.put(card("Edict", "{1}", "Enchantment", "Players can't cast green spells."), game.bo)
    game.put(creature(text="Morph {1}"), game.ana, "hand")
    game.give_mana(game.ana, "GGG")
    assert {it.command.way: not it.why_not for it in offers(game.table, game.table.player(game.ana))} == {
        "": False,
        "morph": True,
    }
