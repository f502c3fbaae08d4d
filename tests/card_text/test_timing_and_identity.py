"""Magic's rules on new objects, things that happen at once, timestamps and the order of triggers."""

from msgspec.structs import replace

from manatable.engine.actions import combat, damage, stack, turns, verbs
from manatable.engine.casting.activating import Activate
from manatable.engine.casting.casting import Cast
from manatable.engine.model.damage import Damage
from manatable.engine.table.tasks import StackItem
from tests.engine.plain import Duel, creature, instant
from tests.support.play import card

BLINK = instant("Exile target creature, then return it to the battlefield under its owner's control.")
SWEEP = instant("Destroy all creatures.")
STEAL = instant("Gain control of target creature until end of turn.")
MOURNER = creature("1/1", "Whenever this creature or another creature dies, you gain 1 life.")


def aura(text, enchant="creature"):
    return card(f"Aura of {text[:30]}", "{1}", "Enchantment — Aura", f"Enchant {enchant}\n{text}")


def enchantment(text):
    return card(f"Law of {text[:30]}", "{1}", "Enchantment", text)


def two_faced(front, back):
    return replace(front, faces=(front.front, back.front), layout="transform")


def resolve_all(game):
    while top := stack.top(game.state):
        game.do(stack.Resolve(top.id))


def test_a_permanent_that_returns_is_a_new_object():
    game = Duel()
    text = "When this creature enters, draw a card.\nWhen this creature leaves the battlefield, you gain 2 life."
    ox = game.put(creature("2/2", text), game.ana)
    cloak = game.cast(aura("Enchanted creature gets +1/+1."), ox)
    sword = game.put(card("Sword", "{1}", "Artifact — Equipment", "Equipped creature gets +2/+0."), game.ana)
    game.arrange(lambda table: verbs.attach(table, table.obj(sword), ox))
    game.cast(BLINK, ox)
    assert (len(game.names(game.ana, "hand")), game.life(game.ana), game.size(ox)) == (2, 22, "2/2")
    assert (game.obj(cloak).zone, game.obj(sword).attached_to) == ("graveyard", "")


def test_creatures_that_die_together_see_each_other_die():
    game = Duel()
    for it in (creature(), MOURNER, creature()):
        game.put(it, game.ana)
    game.cast(SWEEP)
    assert game.life(game.ana) == 23


def test_a_creature_does_not_see_what_happens_after_it_has_died():
    game = Duel()
    mourner = game.put(MOURNER, game.ana)
    game.put(creature(), game.ana)
    game.cast(instant("Destroy target creature. Then destroy all creatures."), mourner)
    assert game.life(game.ana) == 21


def test_what_leaves_at_once_keeps_what_its_fellows_gave_it():
    game = Duel()
    game.put(creature("2/2", 'Other creatures you control have "When this creature dies, you gain 1 life."'), game.ana)
    game.put(creature("2/2", "Other Elves have indestructible."), game.bo)
    elf = game.put(creature(name="Elf", types="Creature — Elf"), game.bo)
    game.put(creature(), game.ana)
    game.cast(SWEEP)
    assert (game.life(game.ana), game.obj(elf).zone) == (21, "battlefield")


def test_each_player_chooses_before_anything_is_sacrificed():
    game = Duel()
    game.put(MOURNER, game.ana)
    first, _ = game.put(creature(), game.bo), game.put(creature(), game.bo)
    game.cast(instant("Each player sacrifices a creature."))
    game.answer(first)
    assert game.life(game.ana) == 22


def test_the_later_of_gaining_and_losing_an_ability_wins():
    for order, flies in ((1, False), (-1, True)):
        game = Duel()
        ox = game.put(creature(), game.ana)
        for it in (
            instant("Target creature gains flying until end of turn."),
            aura("Enchanted creature loses flying."),
        )[::order]:
            game.cast(it, ox)
        assert ("flying" in game.table.stats(ox).keywords) == flies


def test_an_effect_waits_for_those_that_it_depends_on():
    game = Duel()
    ox = game.put(creature(), game.ana)
    game.put(enchantment("Creatures with flying have lifelink."), game.ana)
    lord = game.put(creature("2/2", "Other creatures have flying."), game.ana)
    assert game.table.stats(ox).keywords == {"flying", "lifelink"}
    game.cast(instant("Target creature loses all abilities until end of turn."), lord)
    assert game.table.stats(ox).keywords == set()


def test_one_blow_that_hits_several_triggers_once():
    game = Duel()
    ox = game.put(creature("5/5", "Whenever this creature deals combat damage, you gain that much life."), game.ana)
    wall = game.put(creature("0/9"), game.bo)
    game.arrange(lambda table: [damage.deal(table, Damage(id, 2, ox, game.ana, True)) for id in (wall, game.bo)])
    assert game.life(game.ana) == 24


def test_for_as_long_as_you_control_it_ends_when_it_is_taken():
    game = Duel()
    ox = game.put(creature(), game.ana)
    text = "When this creature enters, another target creature gets +1/+1 for as long as you control this creature."
    patron = game.cast(creature("1/1", text))
    assert game.size(ox) == "3/3"
    game.cast(STEAL, patron, player=game.bo)
    game.end_turn()
    assert (game.obj(patron).controller, game.size(ox)) == (game.ana, "2/2")


def test_storm_counts_earlier_spells_and_its_copies_can_be_countered():
    game = Duel()
    game.cast(instant("You gain 1 life."))
    game.hold = True
    game.cast(instant("Each opponent loses 1 life.\nStorm"))
    spells = [it.source for it in game.state.all(StackItem) if it.kind == "spell"]
    assert len(spells) == 2
    game.cast(instant("Counter target spell."), spells[1], player=game.bo)
    resolve_all(game)
    assert game.life(game.bo) == 19
    assert game.obj(spells[1]) is None


def test_two_triggers_transform_a_permanent_once():
    game = Duel()
    front = creature("1/1", "Whenever another creature dies, transform this creature.", "Monk")
    monk = game.put(two_faced(front, creature("5/5", name="Beast")), game.ana)
    game.put(creature(), game.bo), game.put(creature(), game.bo)
    game.cast(instant("Destroy all creatures you don't control."))
    assert game.size(monk) == "5/5"


def test_a_card_cast_face_down_costs_what_a_colourless_creature_would():
    game = Duel()
    game.put(enchantment("Face-down creature spells you cast cost {1} less to cast."), game.ana)
    game.put(enchantment("Green spells you cast cost {1} less to cast."), game.ana)
    ox = game.put(creature("4/4", "Morph {G}"), game.ana, "hand")
    game.give_mana(game.ana, "CCC")
    game.do(Cast(game.ana, ox, way="morph"))
    assert len(game.table.player(game.ana).pool) == 1


def test_equipment_and_auras_fall_off_what_stops_being_a_creature():
    game = Duel()
    idol = game.put(card("Idol", "{1}", "Artifact"), game.ana)
    game.cast(instant("Target artifact becomes a 2/2 artifact creature until end of turn."), idol)
    sword = game.put(card("Sword", "{1}", "Artifact — Equipment", "Equip {0}"), game.ana)
    game.do(Activate(sword, 1), idol)
    cloak = game.cast(aura("Enchanted creature gets +1/+1."), idol)
    assert game.obj(sword).attached_to == idol
    game.end_turn()
    assert (game.obj(sword).attached_to, game.obj(cloak).zone) == ("", "graveyard")


def test_a_player_orders_triggers_only_when_the_order_matters():
    for first, life in (("Maker", 23), ("Counter", 22)):
        game = Duel()
        upkeep = "At the beginning of your upkeep, "
        game.put(creature("1/1", f"{upkeep}create a 1/1 green Elf creature token.", "Maker"), game.ana)
        game.put(creature("1/1", f"{upkeep}you gain 1 life for each creature you control.", "Counter"), game.ana)
        game.next_step("upkeep", game.ana)
        (prompt,) = game.prompts
        game.reload()
        game.answer({"order": [it.id for it in sorted(prompt.question.options, key=lambda it: it.label != first)]})
        assert game.life(game.ana) == life
    game = Duel()
    game.cast(creature("1/1", "When this creature enters, draw a card.\nWhen this creature enters, you gain 1 life."))
    assert (game.prompts, game.life(game.ana)) == ([], 21)


def test_a_second_target_may_be_described_by_the_first():
    game = Duel()
    ox = game.put(creature("1/1"), game.bo)
    game.cast(instant("Target player loses 1 life. Destroy target creature that player controls."), game.bo, ox)
    assert (game.life(game.bo), game.obj(ox).zone) == (19, "graveyard")


def test_a_creature_is_not_a_spell():
    game = Duel()
    ox = game.put(creature("9/9", "Whenever a spell deals damage to this creature, you gain 1 life."), game.ana)
    foe = game.put(creature(), game.bo)
    game.arrange(lambda table: damage.deal(table, Damage(ox, 1, foe, game.bo, True)))
    game.cast(instant("This spell deals 1 damage to target creature."), ox)
    assert game.life(game.ana) == 21


def test_the_first_turn_has_no_last_turn():
    game = Duel()
    text = "At the beginning of each upkeep, if no spells were cast last turn, transform ~."
    wolf = game.put(two_faced(creature("1/1", text, "Logger"), creature("5/5", name="Wolf")), game.ana)
    game.arrange(turns.end_scene)
    game.end_turn()
    game.next_step("upkeep", game.ana)
    assert game.size(wolf) == "1/1"
    game.end_turn()
    game.next_step("upkeep", game.bo)
    assert game.size(wolf) == "5/5"


def test_you_attack_once_a_turn_however_many_creatures_do():
    game = Duel()
    game.put(enchantment("Whenever you attack, you gain 1 life."), game.ana)
    game.put(enchantment("Whenever one or more Elves you control attack, you gain 10 life."), game.ana)
    for kind in ("Ox", "Elf", "Elf"):
        id = game.put(creature(name=kind, types=f"Creature — {kind}"), game.ana)
        game.arrange(lambda table, id=id: combat.begin_attack(table, table.obj(id), game.bo))
    assert game.life(game.ana) == 31


def test_a_token_named_for_its_type_still_speaks_of_the_type():
    game = Duel()
    text = (
        'Create two 1/1 blue Illusion creature tokens with "This token gets +1/+0 for each other Illusion you control."'
    )
    game.cast(instant(text))
    assert [game.size(id) for id in game.table.permanents()] == ["2/1", "2/1"]


def test_a_sorcery_returns_transformed_if_its_back_is_a_permanent():
    game = Duel()
    text = "You gain 1 life.\n{0}: Put this card from your graveyard onto the battlefield transformed."
    dream = two_faced(card("Dream", "{1}", "Sorcery", text), creature("1/1", name="Horror"))
    id = game.put(dream, game.ana, "graveyard")
    game.do(Activate(id, 1))
    assert game.names(game.ana, "battlefield") == ["Horror"]


def test_a_card_in_a_graveyard_is_compared_with_a_creature_as_it_died():
    game = Duel()
    text = (
        "Whenever another creature dies, return target creature card with power less than that creature's power "
        "from your graveyard to your hand."
    )
    game.put(creature("1/1", text), game.ana)
    buried = game.put(creature("3/3"), game.ana, "graveyard")
    ox = game.put(creature("2/2"), game.bo)
    game.cast(instant("Target creature gets +2/+0 until end of turn. Destroy it."), ox)
    assert game.obj(buried).zone == "hand"
