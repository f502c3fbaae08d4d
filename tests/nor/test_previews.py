"""A preview rolls nothing."""

from manatable.engine.casting import Cast
from tests.nor.evening import spell


def test_a_preview_shows_no_die_and_says_that_the_hit_rests_on_the_roll(game):
    foe, card = game.foe("Gnasher 6/3"), game.hold_card(spell("Tap target creature."))
    key = game.preview(Cast(game.ana, card)).asked.key
    preview = game.preview(Cast(game.ana, card), answers={key: foe})
    assert preview.dice == (20,)
    assert [line.text for line in preview.lines if line.die is not None] == []
    (hit,) = (line.text for line in preview.lines if line.rule == "tohit")
    assert hit.startswith("On an ordinary roll: ")
