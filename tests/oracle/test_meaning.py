"""What text compiles to."""

import msgspec
import pytest

from manatable.cards.model import Face
from manatable.oracle import tree as t
from manatable.oracle.compiler import compile_face, is_understood
from tests.oracle.wordings import FACES, mode, only, permanent, sorcery

ELK, OX = t.Filter(("Elk",)), t.Filter(("Ox",))


@pytest.mark.parametrize("face", FACES, ids=lambda face: face.text[:40])
def test_every_kind_of_wording_is_read_and_survives_saving(face):
    abilities = compile_face(face)
    assert is_understood(face)
    assert msgspec.json.decode(msgspec.json.encode(abilities), type=tuple[t.Ability, ...]) == abilities


def test_older_wording_means_the_same():
    new = "Whenever this creature or another Elk you control enters, this creature gets +0/+3 until end of turn."
    old = (
        "Whenever Bog Ox or another Elk enters the battlefield under your control, Bog Ox gets +0/+3 until end of turn."
    )
    assert only(permanent(old)).events == only(permanent(new)).events
    assert mode(permanent(old)) == mode(permanent(new))


def test_tokens_were_once_put_onto_the_battlefield():
    old, new = "Put a 3/1 blue Elk creature token onto the battlefield.", "Create a 3/1 blue Elk creature token."
    assert mode(sorcery(old)) == mode(sorcery(new))


def test_a_legend_goes_by_its_short_name():
    legend = permanent("When Orla dies, scry 4.", "Orla, Reed Cutter", supertypes=("Legendary",))
    assert only(legend).events == (t.EventPattern("dies", t.THIS),)


def test_a_custom_card_may_speak_of_its_own_creature_type():
    lord = permanent("Other Mudlings you control get +0/+3.", subtypes=("Mudling",))
    assert only(lord).affects == t.Each(t.Filter(("Mudling",), controller=t.YOU, other_than=t.THIS))


def test_basic_land_types_tap_for_their_colours():
    abilities = compile_face(Face("Reed Bank", types=("Land",), subtypes=("Island", "Forest"), text="({T}: Add mana.)"))
    assert [ability.modes[0].effects for ability in abilities] == [(t.AddMana(("U",)),), (t.AddMana(("G",)),)]


def test_a_shorthand_keyword_keeps_its_name_and_is_spelled_out():
    name, meaning = compile_face(permanent("Cycling {7}"))
    assert (name.name, name.shorthand) == ("cycling", True)
    assert (meaning.costs, meaning.zone) == ((t.PayMana("{7}"), t.DiscardThis()), "hand")
    assert meaning.modes == (t.Mode((t.Draw(),)),)


def test_the_paragraphs_of_a_spell_are_one_ability():
    assert mode(sorcery("Tap target Elk.\nScry 4.")) == t.Mode((t.Tap(t.Target()), t.Scry(4)), (t.TargetSpec(ELK),))


def test_another_target_is_other_than_the_first():
    assert mode(sorcery("Target Ox fights another target Ox.")).targets[1].filter.other_than == t.Target(0)


def test_up_to_allows_none():
    assert mode(sorcery("Tap up to three target Elks.")).targets == (t.TargetSpec(ELK, least=0, most=3),)


def test_a_detail_after_alternatives_holds_for_the_creature_alone():
    (spec,) = mode(sorcery("Tap target land or creature with reach.")).targets
    assert spec.filter.any_of == (t.Filter(("Land",)), t.Filter(("Creature",), keywords=("reach",)))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("When this creature attacks, untap it.", t.THIS),
        ("Whenever another Elk attacks, untap it.", t.Context("subject")),
        ("Whenever this creature blocks an Elk, untap that creature.", t.Context("other")),
        ("When this creature enters, regenerate target Elk. Untap it.", t.Target()),
    ],
)
def test_pronouns(text, meant):
    assert mode(permanent(text)).effects[-1] == t.Untap(meant)


def test_a_token_is_remembered_for_a_delayed_trigger():
    _, note, delay = mode(sorcery("Create a 3/1 blue Elk creature token. Exile it at end of combat.")).effects
    assert note == t.Remember(t.Context("result"), 0)
    assert delay == t.Delay(t.EventPattern("step", step="end of combat"), t.Mode((t.Move(t.Recalled(0), "exile"),)))


def test_if_you_do_hangs_on_the_offer():
    assert mode(sorcery("You may pay 5 life. If you do, scry 4. You gain 1 life.")).effects == (
        t.May((t.LoseLife(5),), (t.Scry(4),)),
        t.GainLife(1),
    )


def test_unless_is_the_other_players_offer():
    assert mode(sorcery("Tap target Elk unless its controller pays {7}.")).effects == (
        t.May((t.PayMana("{7}"),), otherwise=(t.Tap(t.Target()),), player=t.ControllerOf(t.Target())),
    )


def test_instead_replaces_the_sentence_before():
    text = "Marsh Rite deals 1 damage to target Elk. If this spell was kicked, it deals 8 damage instead."
    kicked = t.Compare(t.TimesPaid("kicker"), ">=", 1)
    assert mode(sorcery(text)).effects == (t.If(kicked, (t.Damage(t.Target(), 8),), (t.Damage(t.Target(), 1),)),)


def test_a_target_needed_only_when_kicked_is_chosen_only_then():
    (spec,) = mode(sorcery("Scry 4. If this spell was kicked, tap target Elk.")).targets
    assert spec.least == spec.most == t.TimesPaid("kicker")


def test_an_if_straight_after_the_trigger_is_checked_twice():
    ability = only(permanent("When this creature dies, if it's your turn, scry 4."))
    assert (ability.condition, ability.modes[0].effects) == (t.TurnOf(t.YOU), (t.Scry(4),))


def test_who_draws_follows_the_verb():
    theirs, yours = (mode(sorcery(f"Target player loses 6 life, then {verb} a card.")) for verb in ("draws", "draw"))
    assert (theirs.effects[1].player, yours.effects[1].player) == (t.Target(), t.YOU)


def test_an_ability_that_moves_its_card_out_of_the_graveyard_works_there():
    assert only(permanent("{9}: Return this card from your graveyard to your hand.")).zone == "graveyard"


def test_an_ability_with_a_target_is_no_mana_ability():
    assert only(permanent("{T}: Add {G}. You gain 4 life.")).is_mana
    assert not only(permanent("{T}: Add {G}. Tap target Elk.")).is_mana
