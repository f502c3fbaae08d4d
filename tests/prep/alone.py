"""A solo game in memory. The player follows the story's buttons, and fights as a bot would."""

from random import Random

from msgspec.structs import replace

from manatable.engine.model.entities import Player
from manatable.engine.runtime.execute import TABLE
from manatable.games import RULESETS
from manatable.sim.driver import BOTS, next_order
from manatable.starter.adventures import starter_adventure
from manatable.story.solo import BeginSolo
from tests.support.play import Game


class Alone(Game):
    def __init__(self, game, hero=0, seed=0, adventure=None):
        super().__init__(RULESETS[game], seed=seed)
        self.adventure = adventure or starter_adventure(game)
        self.chance = Random(seed)
        self.me = self.sit("Ana")
        scenes = self.load(self.adventure)
        self.do(BeginSolo(self.me.id, self.adventure.heroes[hero].name, scenes, self.adventure.solo_party), seat=TABLE)
        self.let_the_table_play()

    @property
    def story(self):
        return self.view(self.me).story

    @property
    def hero(self):
        return next(player for player in self.state.all(Player) if player.seat == self.me.id)

    def _send(self, order, seat):
        self.do(order.command, seat=seat, answers=order.answers)

    def let_the_table_play(self):
        while order := next_order(self.state, self.rules, "table", self.chance):
            self._send(order, BOTS)

    def press(self, label):
        self.do(next(offer for offer in self.story.offers if offer.label.startswith(label)).command, seat=self.me)
        self.let_the_table_play()

    def step(self):
        """Do one thing that the player's own screen invites. It fails if there is none."""
        view = self.view(self.me)
        ways = [offer for offer in view.story.offers if offer.kind == "story" or offer.label == "Give up on it"]
        checks = [offer for offer in view.offers if offer.kind in ("check", "fail-check")]
        if view.prompts or not (ways or checks):
            assert view.prompts or view.story.solo.hint.startswith(("Your turn", "Tap", "Declare", "It is"))
            advice = self.state.fork()
            advice.write(Player, self.hero.id, replace(self.hero, bot=True))
            self._send(next_order(advice, self.rules, "advice", self.chance), self.me)
        else:
            self.do(self.chance.choice(ways or checks).command, seat=self.me)
        self.let_the_table_play()

    def play_until(self, reached):
        for _ in range(3000):
            if reached(self.story):
                return
            self.step()
        raise AssertionError(f"Still in {self.story.title}")

    def reach_a_fight(self):
        self.play_until(lambda story: story.part and story.part.kind == "fight" and not self.prompts)
