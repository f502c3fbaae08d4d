"""The commands of a turn. While the round is being declared each is a declaration; on a turn it happens at once."""

from collections.abc import Iterator

from manatable.engine.model.entities import Player, Who
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.table.command import Command, Name, Offer
from manatable.engine.table.questions import Answer, Option, Pick
from manatable.engine.table.table import Table
from manatable.games.sparks.actions import attacks
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Intent, Turn
from manatable.games.sparks.table import figures, lands, mana, positions
from manatable.games.sparks.turns import intents, rounds


def _fighting(table: Table, id: str) -> Player:
    player = table.own_player(id)
    figures.need_fight(table)
    return player


def _pick(table: Table, player: Player, found: tuple[Option, ...], title: str, topic: str, rule: Anchor) -> str:
    """Ask the sender to pick one of `found`, and return its id. A dimmed option needs the GM's override."""
    if not found:
        raise Refused("There is nobody to choose.", rule)
    default = Answer(picks=tuple(option.id for option in found if not option.why_not)[:1])
    return Pick(found, player=player.id, title=title, topic=topic, rule=rule, default=default).one(table, "target")


def _why_not_attack(table: Table, player: Who, attacker: str) -> Reason | None:
    obj = table.obj(attacker)
    if reason := intents.why_not_attack(table, player, obj):
        return reason
    if all(attacks.why_out_of_reach(table, obj, foe) for foe in attacks.foes_of(table, obj)):
        remedy = "" if positions.why_not_move(table, player) else " Move into melee first."
        return Reason(f"No enemy is within reach.{remedy}", Anchor.RANGE)
    return None


class AttackWith(Command, frozen=True, tag="sparks.attack-with"):
    """Attack with a character, or order a summon to. It asks for the "target"."""

    attacker: str

    def run(self, table: Table) -> None:
        attacker = table.own(self.attacker)
        player = _fighting(table, attacker.controller)
        if attacker.zone != "battlefield":
            raise Refused("Only a creature in play can attack.")
        table.obey(_why_not_attack(table, player, attacker.id))
        title = f"{table.name(attacker.id)}: attack whom?"
        target = _pick(table, player, attacks.targets(table, attacker), title, "sparks.attack", Anchor.RANGE)
        rounds.submit(table, player, Intent("attack", attacker.id, target))


def _why_not_move(table: Table, player: Player) -> Reason | None:
    return intents.why_not_now(table, player) or positions.why_not_move(table, player)


class Move(Command, frozen=True, tag="sparks.move"):
    """Move a character. It asks for the "target": a character whose group to join, or "away"."""

    player: str

    def run(self, table: Table) -> None:
        player = _fighting(table, self.player)
        table.obey(_why_not_move(table, player))
        to = _pick(table, player, positions.destinations(table, player), "Move where?", "sparks.move", Anchor.RANGE)
        rounds.submit(table, player, Intent("move", target="" if to == positions.AWAY else to))


def _why_not_give(table: Table, player: Player, kinds: str) -> Reason | None:
    reason = intents.why_not_now(table, player) or mana.why_not_give(table, player, kinds)
    return reason or intents.why_bound_to_attack(table, player)


class GiveMana(Command, frozen=True, tag="sparks.give"):
    """Give mana to another character. It asks for the "target": who receives it."""

    player: str
    kinds: str

    def run(self, table: Table) -> None:
        player = _fighting(table, self.player)
        if not self.kinds or len(self.kinds) > 6 or not set(self.kinds) <= set("WUBRGC"):
            raise Refused("That is not a kind of mana.")
        table.obey(_why_not_give(table, player, self.kinds))
        others = sorted((it for it in table.players() if it.id != player.id), key=lambda it: it.side != player.side)
        found = tuple(Option(other.id, other.name, other.body) for other in others)
        receiver = _pick(table, player, found, "Give the mana to whom?", "sparks.give", Anchor.MANA)
        rounds.submit(table, player, Intent("give", target=receiver, mana=self.kinds))


def _why_not_pass(table: Table, player: Player) -> Reason | None:
    stale = table.get(Turn, player.id).stale
    return intents.why_not_now(table, player) or (None if stale else intents.why_bound_to_attack(table, player))


class Pass(Command, frozen=True, tag="sparks.pass"):
    """Do nothing more this round."""

    player: str

    def run(self, table: Table) -> None:
        player = _fighting(table, self.player)
        table.obey(_why_not_pass(table, player))
        rounds.submit(table, player, Intent("pass"))


class TakeBack(Command, frozen=True, tag="sparks.take-back"):
    """Withdraw a character's declarations."""

    player: str

    def run(self, table: Table) -> None:
        player = _fighting(table, self.player)
        table.require(figures.need_fight(table).phase == "declare", "The round is already resolving.", Anchor.ROUND)
        table.update(table.get(Turn, player.id), plan=())
        table.say(player, " thinks again.")


class MinorAction(Command, frozen=True, tag="sparks.minor"):
    player: str
    text: Name

    def run(self, table: Table) -> None:
        table.say(table.own_player(self.player), f": {self.text}", sums=["A minor action"], rule=Anchor.ACTIONS)


def offers(table: Table, player: Player) -> Iterator[Offer]:
    yield from attack_offers(table, player)
    yield from other_offers(table, player)


def attack_offers(table: Table, player: Player) -> Iterator[Offer]:
    return filter(None, table.pieces(_attack_offer, table.zone(player.id, "battlefield")))


def _attack_offer(table: Table, id: str) -> Offer | None:
    if not table.stats(id).is_creature:
        return None
    player = table.who(table.obj(id).controller)
    label = "Attack" if id == player.body else f"Attack with {table.name(id)}"
    return Offer(label, "attack", AttackWith(id), player.id, id, why_not=_why_not_attack(table, player, id))


def other_offers(table: Table, player: Player) -> Iterator[Offer]:
    if intents.why_not_now(table, player):
        return
    turn = table.get(Turn, player.id)
    if positions.destinations(table, player):
        yield Offer("Move", "move", Move(player.id), player.id, why_not=_why_not_move(table, player))
    for one in dict.fromkeys(one for one in player.pool if one.only_for is None):
        why_not = _why_not_give(table, player, one.kinds)
        yield Offer(
            f"Give {lands.mana_words((one,))}", "give", GiveMana(player.id, one.kinds), player.id, why_not=why_not
        )
    label = "Lie in wait" if player.hidden else "Pass" if turn.actions else "End turn"
    yield Offer(label, "pass", Pass(player.id), player.id, why_not=_why_not_pass(table, player))
    if turn.plan and not turn.choosing:
        yield Offer("Take back", "take-back", TakeBack(player.id), player.id)
