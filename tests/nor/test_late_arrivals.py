"""A rule made for a turn reaches creatures that arrive after it."""

from tests.nor.evening import spell


def test_a_toll_on_blocking_reaches_a_creature_that_arrives_later(fight):
    toll = "This turn, creatures can't block unless their controller pays {3} for each blocking creature they control."
    fight.cast(spell(toll))
    fight.cast(spell("Create a 1/1 green Ox creature token."))
    (ox,) = (it for it in fight.table.battlefield() if fight.table.stats(it).name == "Ox")
    assert [(it.rule.name, it.rule.amount) for it in fight.table.stats(ox).restrictions] == [("pays to block", 3)]
