"""A static ability that depends on the top card of a library."""

from tests.prep.test_scenes import Evening
from tests.support.play import card


def test_working_out_stats_from_the_top_card_is_no_reveal_that_would_forbid_a_later_question():
    game = Evening("nor", ["Ana"])
    text = "As long as the top card of your library is a creature card, this creature gets +3/+3."
    game.put(card("Root Seer", "{2}{G}", "Creature — Elf", text, "2/2"), game.party[0])
    game.reload()
    table = game.table
    (seer,) = (it for it in table.battlefield() if table.card(it).name == "Root Seer")
    top = table.card(table.zone(game.party[0], "library")[0])
    assert (table.stats(seer).power, table.revealing) == (5 if "Creature" in top.types else 2, False)
