"""The first fight of the solo adventure lasts long enough to teach the round."""

import pytest

from manatable.engine.actions import stack
from manatable.engine.casting.casting import Cast
from manatable.games.sparks.commands.actions import AttackWith
from manatable.games.sparks.model.entities import Fight
from manatable.games.sparks.table import figures
from manatable.story.telling import progress
from tests.prep.alone import Alone


class AtPace(Alone):
    """Each blow waits on the stack, as in the browser, where companions pile their instants onto it."""

    def let_the_table_play(self):
        self.hold = True
        super().let_the_table_play()
        while item := stack.held(self.state):
            self.do(stack.Resolve(item.id))
            super().let_the_table_play()


@pytest.mark.parametrize("hero", range(4))
def test_a_forewarned_hero_who_charges_in_meets_no_instants_and_needs_three_rounds(hero):
    game = AtPace("sparks", hero)
    game.reach_a_fight()
    game.arrange(lambda table: table.update(progress(table), marks=("forewarned",)))
    game.press("Start the fight")
    assert not any(game.table.zone(foe.id, "graveyard") for foe in figures.characters(game.table, "enemy"))
    game.do(AttackWith(game.hero.body), figures.characters(game.table, "enemy")[0].body, seat=game.me)
    game.let_the_table_play()
    game.play_until(lambda story: any(offer.label.startswith("Victory") for offer in story.offers))
    assert game.state.get(Fight).round >= 3


def test_a_weapon_that_is_cast_before_it_but_not_worn_is_pointed_out():
    game = Alone("sparks")
    game.reach_a_fight()
    knife = next(id for id in game.table.zone(game.hero.id, "hand") if game.table.name(id) == "Quench Knife")
    game.do(Cast(game.hero.id, knife), seat=game.me)
    assert "Nobody is wearing Quench Knife" in game.story.solo.hint
