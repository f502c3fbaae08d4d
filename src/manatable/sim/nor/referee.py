"""Whose move it is in a NoR fight, and how the fight stands."""

from collections.abc import Iterable, Iterator
from random import Random

from manatable.engine.actions import stack
from manatable.engine.commands.autoplay import played_by_bot
from manatable.engine.commands.manual.permanents import Hide
from manatable.engine.model.entities import GameObject, Player, Side
from manatable.engine.table.command import AnyCommand, Offer
from manatable.engine.table.questions import Answer, Pick, Question
from manatable.engine.table.table import Table
from manatable.games.nor.map import api as board
from manatable.games.nor.map.entities import Figure, figure_id
from manatable.games.nor.model.entities import OPPOSITION, in_fight, is_roster, scene
from manatable.games.nor.table import figures
from manatable.games.nor.turns import active
from manatable.sim.bots.bot import Decider, Party
from manatable.sim.bots.plans import picking
from manatable.sim.bots.random_player import RandomPlayer
from manatable.sim.nor.casual import CasualPlayer
from manatable.sim.nor.judge import NorJudge
from manatable.sim.nor.monster import Monsters
from manatable.sim.nor.sharp import SharpJudge, SharpPlayer
from manatable.sim.nor.sight import NorSight
from manatable.sim.referee import Referee, Score
from manatable.story import telling
from manatable.story.entities import Solo

_AMBUSH_TURN = 2


class NorRandomPlayer(RandomPlayer):
    """A random player that never attacks its own side or takes back being done, so it is not too easy to beat."""

    def is_move(self, offer: Offer) -> bool:
        return offer.kind not in ("not-done", "drop-aspect") and super().is_move(offer)

    def answer(self, key: str, question: Question) -> Answer:
        options = question.options if isinstance(question, Pick) and question.topic == "nor.attack" else ()
        foes = [it.id for it in options if not it.why_not and not it.note]
        return picking(self.chance.choice(foes)) if foes else super().answer(key, question)


class NorReferee(Referee):
    def bot(self, table: Table, player: Player, chance: Random, party: Party = "sharp") -> Decider:
        sight = NorSight(table, player)
        if player.side == "enemy":
            return Monsters(NorJudge(sight), chance)
        return CasualPlayer(NorJudge(sight), chance) if party == "casual" else self.sharp_player(table, player, chance)

    def sharp_player(self, table: Table, player: Player, chance: Random) -> Decider:
        return SharpPlayer(SharpJudge(NorSight(table, player)), chance)

    def random_player(self, table: Table, player: Player, chance: Random) -> Decider:
        return NorRandomPlayer(NorSight(table, player), chance)

    def score(self, table: Table) -> Score | None:
        if not in_fight(table):
            return None
        party_stands = any(not self.is_down(table, it) for it in table.players() if it.side == "party")
        if is_roster(table, OPPOSITION):
            enemy_stands = next(_standing_enemies(table), None) is not None
        else:
            enemy_stands = table.player(OPPOSITION).life > 0
        winner: Side | None = "enemy" if not party_stands else None if enemy_stands else "party"
        return Score(scene(table).turn, not (party_stands and enemy_stands), winner)

    def due(self, table: Table) -> Iterator[Player]:
        for id in dict.fromkeys((*board.awaited(table), *active.awaited(table))):
            yield table.player(id or OPPOSITION)

    def getting_ready(self, table: Table) -> Iterable[Player]:
        """Return the party if a solo game is about to start a fight, so that companions use their Passive turns."""
        part = telling.current_part(table) if table.find(Solo) and not in_fight(table) else None
        return table.party() if part and part.kind == "fight" and stack.is_empty(table.state) else ()

    def chore(self, table: Table) -> AnyCommand | None:
        """Reveal a hidden enemy once the ambush is due. That is the only chore, since phases advance by themselves."""
        gm = table.player(OPPOSITION)
        hidden = next((obj for obj in _standing_enemies(table) if obj.hidden), None)
        if hidden and played_by_bot(table, gm) and scene(table).turn >= _AMBUSH_TURN:
            return Hide(hidden.id, hidden=False)
        return None

    def health(self, table: Table) -> int:
        return sum(player.life for player in table.players() if player.side == "party")

    def is_down(self, table: Table, player: Player) -> bool:
        return figures.condition_of(table, player) != "standing"


def _standing_enemies(table: Table) -> Iterator[GameObject]:
    """Yield the enemy creatures still in the fight, including hidden ones, but not those on another map."""
    for obj in table.objects(OPPOSITION, "battlefield"):
        figure = table.find(Figure, figure_id(obj.id))
        if table.stats(obj).is_creature and not figures.unconscious(table, obj) and not (figure and figure.shelved):
            yield obj


REFEREE = NorReferee()
