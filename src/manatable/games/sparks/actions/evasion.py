"""Evasion: a discarded card cancels an attack before anyone blocks (S10)."""

from manatable.engine.actions import combat
from manatable.engine.model.entities import Player
from manatable.engine.table.command import Step
from manatable.engine.table.questions import Answer, Pick
from manatable.engine.table.table import Table
from manatable.games.sparks.actions.defence import EVADE, headline, live_attack, withdraw_prompts
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Attack, Sheet
from manatable.games.sparks.table import discards, figures, positions


def _may_evade(table: Table, attack: Attack, player: Player) -> bool:
    sheet = table.find(Sheet, player.id)
    if sheet is None or sheet.bonus != "evasion" or not discards.choices(table, player):
        return False
    if figures.is_downed(table, table.obj(player.body)) or figures.is_surprised(table, player.id):
        return False
    beside = positions.group_of(table, player.id) == positions.group_of(table, attack.defender)
    return attack.target == player.body or (sheet.level >= 1 and beside)


class OfferEvasion(Step, frozen=True, tag="sparks.offer-evasion"):
    def run(self, table: Table) -> None:
        if (attack := live_attack(table)) and not table.previewing:
            allies = figures.characters(table, table.player(attack.defender).side)
            table.together(*([Evade(ally.id)] for ally in allies if _may_evade(table, attack, ally)))


class Evade(Step, frozen=True, tag="sparks.evade"):
    player: str

    def run(self, table: Table) -> None:
        attack, player = live_attack(table), table.player(self.player)
        if attack is None or not _may_evade(table, attack, player):
            return
        title = f"{headline(table, attack)}. Discard a card to evade?"
        picked = Pick(
            tuple(discards.option(table, id) for id, _ in discards.choices(table, player)),
            0,
            1,
            player=player.id,
            title=title,
            topic=EVADE,
            subject=attack.attacker,
            rule=Anchor.EVASION,
            default=Answer(),
        ).one(table, "evade")
        if not picked:
            return
        step = self._sidestep(table, player) if table.get(Sheet, player.id).level >= 2 else ""
        card = "a card" if picked == discards.REAL_CARD else discards.discard(table, table.obj(picked))
        attacker = table.obj(attack.attacker)
        table.say(player, " discards ", card, " and evades the attack by ", attacker, ".", rule=Anchor.EVASION)
        combat.remove_from_combat(table, attacker)
        withdraw_prompts(table)
        if step:
            positions.place(table, player, "" if step == positions.AWAY else step)

    def _sidestep(self, table: Table, player: Player) -> str:
        places = positions.destinations(table, player)
        title = "Move as you evade?"
        question = Pick(places, 0, 1, player=player.id, title=title, topic=EVADE, rule=Anchor.EVASION, default=Answer())
        return question.one(table, "sidestep") if places else ""
