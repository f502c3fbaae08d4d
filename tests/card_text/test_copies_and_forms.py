"""Copies, changes of type and the less usual static abilities, with invented cards under Magic's own rules."""

from manatable.engine.actions import verbs
from manatable.engine.casting.activating import Activate
from tests.engine.plain import Duel, creature, instant
from tests.support.play import card

MIMIC = "You may have this creature enter as a copy of any creature on the battlefield"
DRAKE = creature("3/4", "Flying\nWhen this creature enters, you gain 2 life.", "Drake", "Creature — Drake")


def aura(text, enchant="creature"):
    return card(f"Aura of {text[:30]}", "{1}", "Enchantment — Aura", f"Enchant {enchant}\n{text}")


def enchantment(text):
    return card(f"Law of {text[:30]}", "{1}", "Enchantment", text)


def test_a_creature_enters_as_a_copy_of_what_is_printed_and_leaves_as_itself():
    game = Duel()
    drake = game.put(DRAKE, game.bo)
    game.cast(instant("Target creature gets +3/+3 until end of turn."), drake)
    mimic = game.cast(creature("0/0", f"{MIMIC}.", "Mimic"))
    game.answer(drake)
    game.reload()
    assert (game.table.name(mimic), game.size(mimic), game.life(game.ana)) == ("Drake", "3/4", 22)
    assert game.view().objects[mimic].card == DRAKE.key
    game.cast(instant("Destroy target creature."), mimic)
    assert "Mimic" in game.names(game.ana, "graveyard")


def test_a_copy_of_a_copy_has_the_exceptions_too():
    game = Duel()
    drake = game.put(DRAKE, game.bo)
    mimic = game.cast(creature("0/0", f"{MIMIC}, except it's a 7/7 Illusion in addition to its other types.", "Mimic"))
    game.answer(drake)
    game.cast(instant("Create a token that's a copy of target creature, except it has haste."), mimic)
    token = game.table.stats(game.table.zone(game.ana, "battlefield")[-1])
    assert (token.power, token.subtypes, token.keywords) == (7, {"Drake", "Illusion"}, {"flying", "haste"})


def test_a_copy_enters_as_its_original_would():
    game = Duel()
    hydra = game.put(creature("0/0", "This creature enters with two +1/+1 counters on it."), game.bo)
    text = f"{MIMIC}, except it enters with an additional +1/+1 counter on it."
    mimic = game.cast(creature("0/0", text, "Mimic"))
    game.answer(hydra)
    assert game.size(mimic) == "3/3"


def test_becoming_a_copy_keeps_other_effects_and_may_keep_the_ability():
    game = Duel()
    drake = game.put(DRAKE, game.bo)
    text = "{0}: Shifter becomes a copy of target creature until end of turn, except it has this ability."
    shifter = game.put(creature("1/1", text, "Shifter"), game.ana)
    game.cast(aura("Enchanted creature gets +1/+0."), shifter)
    game.do(Activate(shifter, 0), drake)
    assert (game.size(shifter), game.life(game.ana)) == ("4/4", 20)
    game.do(Activate(shifter, 0), game.put(creature("6/6"), game.bo))
    assert game.size(shifter) == "7/6"
    game.end_turn()
    assert (game.table.name(shifter), game.size(shifter)) == ("Shifter", "2/1")


def test_a_copy_of_a_creature_spell_becomes_a_token():
    game = Duel()
    game.put(enchantment("Whenever you cast a creature spell, copy it."), game.ana)
    game.cast(DRAKE)
    drakes = [it.token for it in game.table.battlefield() if game.table.name(it.id) == "Drake"]
    assert (sorted(drakes), game.life(game.ana)) == ([False, True], 24)


def test_a_new_creature_type_leaves_other_subtypes_alone():
    game = Duel()
    golem = game.put(creature("3/3", "Flying", types="Artifact Creature — Food Golem"), game.ana)
    game.cast(instant("Target creature becomes a Frog until end of turn."), golem)
    assert game.table.stats(golem).subtypes == {"Food", "Frog"}
    game.cast(
        aura(
            'Enchanted creature is a land with "{T}: Add {C}" and loses all other card types and abilities.',
            "permanent",
        ),
        golem,
    )
    stats = game.table.stats(golem)
    assert (stats.types, stats.subtypes, stats.keywords, len(stats.abilities)) == ({"Land"}, set(), set(), 1)


def test_a_permanent_stops_being_a_creature_while_a_condition_holds():
    game = Duel()
    text = "As long as your devotion to green is less than two, Idol isn't a creature."
    idol = game.put(creature("5/5", text, "Idol", "Enchantment Creature — God"), game.ana)
    assert not game.table.stats(idol).is_creature
    game.put(creature(), game.ana)
    assert game.table.stats(idol).is_a("God")


def test_a_static_ability_may_ask_about_each_thing_that_it_changes():
    game = Duel()
    game.put(
        enchantment(
            "Each noncreature artifact is an artifact creature with power and toughness each equal to its mana value."
        ),
        game.ana,
    )
    game.put(enchantment("Each creature gets +1/+0 for each other creature."), game.ana)
    game.put(enchantment("Each creature gets +0/+2 as long as it's tapped."), game.ana)
    small, big = (game.put(card(f"Urn {n}", f"{{{n}}}", "Artifact"), game.ana) for n in (1, 4))
    game.arrange(lambda table: verbs.set_tapped(table, table.obj(big), True))
    assert (game.size(small), game.size(big)) == ("2/1", "5/6")


def test_a_static_ability_works_from_the_graveyard_and_only_there():
    game = Duel()
    ox = game.put(creature(), game.ana)
    muse = game.put(
        creature("1/1", "As long as this card is in your graveyard, creatures you control have flying."), game.ana
    )
    assert not game.table.stats(ox).keywords
    game.cast(instant("Destroy target creature."), muse)
    assert game.table.stats(ox).keywords == {"flying"}
    game.cast(instant("Exile target creature card from a graveyard."), muse)
    assert not game.table.stats(ox).keywords


def test_an_effect_ends_for_good_when_its_condition_fails():
    game = Duel()
    ox = game.put(creature(), game.ana)
    game.cast(
        instant("Put a flame counter on target creature. It gets +2/+0 for as long as it has a flame counter on it."),
        ox,
    )
    assert game.size(ox) == "4/2"
    for change in (-1, 1):
        game.arrange(lambda table, change=change: verbs.add_counters(table, ox, "flame", change))
    assert game.size(ox) == "2/2"


def test_a_creature_borrows_activated_abilities():
    game = Duel()
    ooze = game.put(
        creature("1/1", "This creature has all activated abilities of all creature cards in your graveyard."), game.ana
    )
    game.put(creature("2/2", "Flying\n{0}: This creature gets +2/+2 until end of turn."), game.ana, "graveyard")
    game.do(Activate(ooze, 1))
    assert (game.size(ooze), game.table.stats(ooze).keywords) == ("3/3", set())


def test_later_words_reach_every_copy_that_was_made():
    game = Duel()
    for _ in range(2):
        game.put(creature(), game.ana)
    game.cast(
        instant(
            "For each creature you control, create a token that's a copy of that creature. Those tokens gain haste."
        )
    )
    assert ["haste" in game.table.stats(it).keywords for it in game.table.battlefield()] == [False, False, True, True]
