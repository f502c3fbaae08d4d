import pytest

from manatable.engine.casting.casting import Cast
from manatable.engine.model.errors import Refused
from tests.engine.plain import Duel, creature, instant
from tests.support.play import card

FOREST = card("Copse", "", "Basic Land — Forest")
ISLAND = card("Skerry", "", "Basic Land — Island")
DUAL = card("Estuary", "", "Land", "{T}: Add {G} or {U}.")


def holding(cost, *permanents):
    duel = Duel()
    ids = [duel.put(permanent, duel.ana) for permanent in permanents]
    return duel, Cast(duel.ana, duel.put(instant("Draw a card.", cost), duel.ana, "hand")), ids


def tapped(duel, ids):
    return [duel.obj(id).tapped for id in ids]


def test_a_dual_land_pays_the_colour_that_nothing_else_can():
    duel, cast, lands = holding("{G}{U}", DUAL, FOREST, FOREST)
    duel.do(cast)
    assert tapped(duel, lands) == [True, True, False]


def test_lands_are_tapped_before_creatures_and_plain_lands_before_duals():
    duel, cast, ids = holding("{1}", creature(text="{T}: Add {G}."), DUAL, FOREST)
    duel.do(cast)
    assert tapped(duel, ids) == [False, False, True]


def test_the_player_can_change_the_payment():
    duel, cast, lands = holding("{1}", FOREST, ISLAND)
    (payment,) = duel.preview(cast).changeable
    other = next(id for id in lands if id not in payment.question.default.picks)
    duel.do(cast, answers={payment.key: [other]})
    assert tapped(duel, lands) == [id == other for id in lands]


@pytest.mark.parametrize("land", [FOREST, ISLAND])
def test_either_colour_pays_a_hybrid(land):
    duel, cast, lands = holding("{G/U}", land)
    duel.do(cast)
    assert tapped(duel, lands) == [True]


def test_phyrexian_mana_takes_two_life_where_the_colour_is_missing():
    duel, cast, _ = holding("{1}{R/P}", FOREST)
    duel.do(cast)
    assert duel.life(duel.ana) == 18


def test_two_of_anything_pay_a_two_or_colour_symbol():
    duel, cast, lands = holding("{2/R}", FOREST, ISLAND)
    duel.do(cast)
    assert tapped(duel, lands) == [True, True]


def test_what_a_source_makes_beyond_the_cost_floats():
    duel, cast, _ = holding("{1}", card("Lodestone", "{2}", "Artifact", "{T}: Add {C}{C}."))
    duel.do(cast)
    assert [mana.kinds for mana in duel.table.player(duel.ana).pool] == ["C"]


def test_a_spell_that_cannot_be_paid_is_refused_and_changes_nothing():
    duel, cast, _ = holding("{2}{G}", FOREST)
    before = list(duel.state)
    with pytest.raises(Refused, match="2 mana short") as refusal:
        duel.do(cast, seat=duel.ana_seat)
    assert refusal.value.overridable
    assert list(duel.state) == before
    assert [offer.why_not.text for offer in duel.view(duel.ana_seat).offers if offer.kind == "cast"] == [
        "2 mana short."
    ]


def test_only_the_gm_overrides():
    duel, cast, _ = holding("{5}")
    with pytest.raises(Refused, match="Only the GM"):
        duel.do(cast, seat=duel.ana_seat, override=True)
    duel.do(cast, override=True)
    assert duel.names(duel.ana, "hand") == ["Pebble"]
