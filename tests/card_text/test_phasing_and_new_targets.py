"""Phasing, changed targets, and abilities that name what gave them."""

from manatable.engine.actions import stack, turns, verbs
from manatable.engine.casting.activating import Activate
from tests.engine.plain import Duel, creature, instant
from tests.support.play import card

JAB = instant("This spell deals 2 damage to target creature.")


def resolve_all(game):
    while top := stack.top(game.state):
        game.do(stack.Resolve(top.id))


def test_what_phases_out_is_absent_until_its_controllers_turn_and_comes_back_as_it_was():
    game = Duel()
    ox = game.put(creature("2/2", "When this creature enters, you gain 1 life."), game.ana, token=True)
    cloak = card("Cloak", "{1}", "Enchantment — Aura", "Enchant creature\nEnchanted creature gets +1/+1.")
    game.cast(cloak, ox, player=game.ana)
    game.cast(instant("Put a +1/+1 counter on target creature. It phases out."), ox)
    game.cast(instant("Destroy all permanents."))
    game.arrange(lambda table: turns.begin_turn(table, game.bo))
    assert game.table.battlefield() == ()
    game.arrange(lambda table: turns.begin_turn(table, game.ana))
    assert (game.size(ox), game.life(game.ana)) == ("4/4", 21)


def test_a_spell_is_turned_on_another_target():
    game = Duel()
    mine, theirs = game.put(creature(), game.ana), game.put(creature(), game.bo)
    game.hold = True
    jab = game.cast(JAB, mine, player=game.bo)
    game.cast(instant("Change the target of target spell with a single target."), jab)
    resolve_all(game)
    assert (game.obj(mine).zone, game.obj(theirs).zone) == ("battlefield", "graveyard")


def test_a_given_ability_can_name_the_equipment_that_gives_it():
    game = Duel()
    ox = game.put(creature(), game.ana)
    text = 'Equipped creature has "{T}, Sacrifice Flint Dart: Flint Dart deals 2 damage to any target."'
    dart = game.put(card("Flint Dart", "{1}", "Artifact — Equipment", text), game.ana)
    game.arrange(lambda table: verbs.attach(table, table.obj(dart), ox))
    game.do(Activate(ox, 0), game.bo)
    assert (game.life(game.bo), game.obj(dart).zone, game.obj(ox).tapped) == (18, "graveyard", True)


def test_a_spell_that_changes_colour_makes_a_permanent_of_that_colour():
    game = Duel(hold=True)
    ox = game.cast(creature())
    game.cast(instant("Target spell or permanent becomes blue."), ox)
    resolve_all(game)
    assert (game.obj(ox).zone, game.table.stats(ox).colors) == ("battlefield", "U")


def test_shielding_an_opponents_creature_stops_its_own_controller_targeting_it():
    game = Duel()
    ox = game.put(creature(), game.bo)
    game.cast(
        instant("Target creature can't be the target of spells or abilities your opponents control this turn."), ox
    )
    jab = game.put(JAB, game.bo, "hand")
    game.give_mana(game.bo, "C")
    (offer,) = [it for it in game.view(game.bo_seat).offers if it.subject == jab]
    assert offer.why_not.text == "There is nothing it can target."
    game.cast(JAB, ox)
    assert game.obj(ox).zone == "graveyard"


def test_you_cannot_sacrifice_a_token_that_has_been_taken_from_you():
    game = Duel()
    game.cast(instant("Create a 1/1 red Imp creature token. Sacrifice it at the beginning of the next end step."))
    (imp,) = game.table.permanents()
    game.cast(instant("Gain control of target creature."), imp, player=game.bo)
    game.next_step("end", game.ana)
    assert game.table.permanents() == (imp,)
