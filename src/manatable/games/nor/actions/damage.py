"""What dealt damage does to a creature, a body, a soul, a planeswalker or an object (N1, N4, N9, N12, N15)."""

from msgspec.structs import replace

from manatable.engine.actions import defaults, prevention, restrictions, verbs
from manatable.engine.actions.library import options
from manatable.engine.model.damage import Damage
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.events import GameEvent
from manatable.engine.table.command import Step
from manatable.engine.table.questions import Answer, Pick
from manatable.engine.table.table import Panel, Table
from manatable.games.nor.map import api as board
from manatable.games.nor.model.entities import is_roster
from manatable.games.nor.model.formula import Worked, damage_taken, half
from manatable.games.nor.table import aspects, fight_starters, figures, health, opponents

# For `Damage.notes`.
RECOIL = "recoil"
TRAMPLE = "trample"
CARRIED = "carried"
HALVED_BY = "halved by "


def take_damage(table: Table, damage: Damage) -> None:
    obj, soul = figures.in_play(table, damage.target), table.find(Player, damage.target)
    if board.is_object(table, damage.target):
        board.hit_object(table, damage.target, damage.amount, damage.source)
    elif soul and not is_roster(table, soul.id):
        hit = "The soul" if soul.body else soul.name
        _hit_player(table, damage, soul, Worked(damage.amount, f"{hit} has no toughness: all {damage.amount}"))
    elif obj and figures.is_token(table, obj):
        _hit_player(table, damage, table.player(obj.owner), _taken(table, damage, obj))
    elif obj and figures.has_health(table, obj):
        _hit_creature(table, damage, obj)
    elif obj and "Planeswalker" in table.stats(obj).types:
        loyalty = obj.counters.get("loyalty", 0)
        taken = Worked(damage.amount, f"A planeswalker takes all {damage.amount}")
        _report(table, damage, obj, taken, f"Loyalty {loyalty} → {max(0, loyalty - damage.amount)}", "planeswalkers")
        verbs.add_counters(table, obj.id, "loyalty", -damage.amount)
    elif obj and "Battle" in table.stats(obj).types:
        _report(
            table,
            damage,
            obj,
            Worked(damage.amount, f"A battle takes all {damage.amount}"),
            "Its defense falls",
            "damage",
        )
        verbs.add_counters(table, obj.id, "defense", -damage.amount)
    else:
        table.say(verbs.named(table, damage.target), " has no Health or life to lose.", rule="damage")
    source = figures.in_play(table, damage.source)
    heals_itself = source and is_roster(table, source.controller) and "lifelink" in table.stats(source).keywords
    if heals_itself and CARRIED not in damage.notes:
        table.say("A roster has no life, so lifelink heals the creature.", rule="the-opposition", house=True)
        health.gain_life(table, damage.source, damage.amount)


def _keywords(table: Table, damage: Damage) -> frozenset[str]:
    return table.stats(damage.source).keywords if table.find(GameObject, damage.source) else frozenset()


def _halved_by(damage: Damage) -> str:
    return next((note.removeprefix(HALVED_BY) for note in damage.notes if note.startswith(HALVED_BY)), "")


def _taken(table: Table, damage: Damage, victim: GameObject) -> Worked:
    deathtouch = "deathtouch" in _keywords(table, damage)
    toughness = table.stats(victim).toughness
    return damage_taken(damage.amount, toughness, deathtouch=deathtouch, halved_by=_halved_by(damage))


def excess_damage(table: Table, damage: Damage) -> int:
    """What a creature takes beyond its Health, as trample counts it. A Player Token is never dealt too much."""
    victim = table.find(GameObject, damage.target)
    if victim is None or not table.stats(victim).is_creature:
        return defaults.excess_damage(table, damage)
    if table.player(victim.owner).body == victim.id:
        return 0
    return max(0, _taken(table, damage, victim).value - max(0, figures.health(table, victim)))


def _hit_player(table: Table, damage: Damage, player: Player, taken: Worked) -> None:
    halved = bool(_halved_by(damage))
    dealt = half(damage.amount) if halved else damage.amount
    aspect = aspects.weigh_blow(table, player, dealt, f"half of {damage.amount}" if halved else str(dealt))
    body = damage.target == player.body
    rule = "damage" if body else "body-and-soul"
    if "infect" in _keywords(table, damage):
        _report(table, damage, player, taken, "Infect: as poison counters", rule, aspect, house=True)
        verbs.add_counters(table, player.id, "poison", taken.value)
    else:
        if body:
            _carry_over(table, damage, taken, player.life)
        lost = restrictions.life_lost_to_damage(table, player.id, taken.value)
        _report(table, damage, player, taken, health.drain(table, player, lost), rule, "" if halved else aspect)
        if halved and aspect:
            table.say(f"{aspect}.", rule="dismissal", house=True)
        health.tell_if_fallen(table, player)
        if lost:
            table.emit(GameEvent("life-lost", player=player.id, amount=lost))
    fight_starters.offer_shift(table, f"{player.name} took nonlethal damage.")


def _hit_creature(table: Table, damage: Damage, creature: GameObject) -> None:
    taken, left = _taken(table, damage, creature), figures.health(table, creature)
    if left > 0 and not _keywords(table, damage).isdisjoint(("infect", "wither")):
        _report(table, damage, creature, taken, "As −1/−1 counters", "damage", house=True)
        verbs.add_counters(table, creature.id, "-1/-1", taken.value, by_effect=not damage.combat)
    else:
        carried = 0 if health.is_indestructible(table, creature) else _carry_over(table, damage, taken, max(1, left))
        outcome = health.wound(table, creature, taken.value - carried)
        _report(table, damage, creature, taken, outcome, "damage", f"{carried} left to trample" if carried else "")
    if health.survives(table, creature):
        fight_starters.offer_shift(table, f"{table.name(creature.id)} took nonlethal damage.")


def _report(
    table: Table,
    damage: Damage,
    victim: GameObject | Player,
    taken: Worked,
    outcome: str,
    rule: str,
    more: str = "",
    *,
    house: bool = False,
) -> None:
    recoil = RECOIL in damage.notes
    what = f"{taken.value} Recoil" if recoil else f"{taken.value} damage"
    sums, house = filter(None, (taken.sum, outcome, more)), house or _halved_by(damage) == "Fear"
    hit = replace(damage, amount=taken.value)
    table.say(victim, f" takes {what}.", sums=sums, rule="recoil" if recoil else rule, house=house, hit=hit)
    label = f"{'Recoil' if recoil else 'Damage'} to {table.name(victim.id)}"
    owner = victim.id if isinstance(victim, Player) else victim.controller
    harmful = recoil or owner == damage.player
    result = ". ".join(filter(None, (outcome, more)))
    table.panels.append(Panel(label, taken.value, taken.spelled or taken.sum, result, harmful))


def _in_the_way(table: Table, attacker: str, victim: str) -> list[GameObject]:
    return [
        obj
        for obj in figures.figures(table)
        if obj.id not in (attacker, victim)
        and table.stats(obj).is_creature
        and (board.adjacent(table, attacker, obj.id) or board.adjacent(table, victim, obj.id))
    ]


def _carry_over(table: Table, damage: Damage, taken: Worked, left: int) -> int:
    """Queue a trampling blow's excess for another foe, and return the excess; 0 if no foe is there to take it."""
    if TRAMPLE not in damage.notes or not 0 < left < taken.value:
        return 0
    side = table.player(damage.player).side
    foes = (it for it in _in_the_way(table, damage.source, damage.target) if figures.side_of(table, it) != side)
    if not any(foes):
        return 0
    table.then(Trampling(damage.source, damage.player, damage.target, taken.value - left))
    return taken.value - left


class Trampling(Step, frozen=True, tag="nor.trampling"):
    attacker: str
    player: str
    victim: str
    amount: int

    def run(self, table: Table) -> None:
        among = _in_the_way(table, self.attacker, self.victim)
        side = table.player(self.player).side
        foes = [it.id for it in among if figures.side_of(table, it) != side]
        victim = figures.in_play(table, self.victim)
        target = Pick(
            options(table, (obj.id for obj in among)),
            0,
            1,
            player=self.player,
            title=f"Trample: who takes the other {self.amount}?",
            text=(f"With nobody chosen, {table.name(self.victim)} takes it all.",) if victim else (),
            topic="target:harm",
            subject=self.attacker,
            rule="keywords",
            default=Answer(picks=tuple(foes[:1])),
        ).one(table, "trample")
        if target:
            self._hit(table, target)
        elif victim and figures.has_health(table, victim) and figures.health(table, victim) == 0:
            sums = [health.overkill(table, victim, self.amount)]
            table.say(victim, f" takes the other {self.amount}.", sums=sums, rule="keywords")

    def _hit(self, table: Table, target: str) -> None:
        # Not through `deal`, since lifelink has already counted the whole blow.
        table.say(table.obj(self.attacker), " tramples on into ", table.obj(target), ".", rule="keywords")
        blow = Damage(target, self.amount, self.attacker, self.player, combat=True)
        if amount := prevention.what_is_left(table, blow):
            take_damage(table, Damage(target, amount, self.attacker, self.player, True, (TRAMPLE, CARRIED)))
            table.emit(GameEvent("damage", self.attacker, target, self.player, amount, combat=True, again=True))


def players_hit(table: Table, damage: GameEvent) -> list[str]:
    """Return the players that count as hit by this damage, for "deals damage to a player".

    Damage to a Player Token hits its player. Damage to a roster creature hits an opponent.
    """
    player = next((it for it in table.players() if it.body and it.body == damage.other), None)
    if player:
        return [player.id]
    victim = table.find(GameObject, damage.other)
    return [victim.controller] if victim and opponents.is_opponent(table, victim) else []
