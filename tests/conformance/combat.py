"""Magic's combat, which neither game plays: attackers together, blockers together, and two rounds of damage."""

import re

from manatable.engine.actions import combat, damage, verbs
from manatable.engine.model import marks
from manatable.engine.model.damage import Damage
from manatable.engine.model.entities import GameObject
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from tests.conformance.calls import Seat
from tests.conformance.rules import count_rule


def attackers(table):
    return [it for it in table.battlefield() if marks.ATTACKING.on(it)]


def _called(match, seat, name, among):
    """The permanents of a name. "Name:1" is the second of them."""
    name, index = re.fullmatch(r"(.*?)(?::(\d+))?", name).groups()
    found = [it for it in match.objects("battlefield", seat, name) if among(it)]
    return found if index is None else found[int(index) :][:1]


def _will_attack(match, attacker, target):
    if combat.why_not_attack_on(match.table, attacker, target):
        return False
    is_free = combat.may_be_made_to_attack(match.table, attacker, target)
    return is_free or match.answers.queued_yes(attacker.controller) is not False


def declare_attackers(match, seat, orders):
    """An order to attack with a creature that cannot is passed over: scenarios give one to show that it cannot."""
    table, foe, chosen = match.table, match.ids[seat.other], {}

    def is_able(obj):
        why_not = combat.why_not_attack(table, obj)
        return not (obj.tapped or combat.is_sick(table, obj)) and (not why_not or "alone" in why_not)

    for name, *defender in orders:
        attacker = next((it for it in _called(match, seat, name, is_able) if it.id not in chosen), None)
        walkers = [] if not defender or isinstance(defender[0], Seat) else match.objects("battlefield", None, *defender)
        target = walkers[0].id if walkers else foe
        if attacker and _will_attack(match, attacker, target):
            chosen[attacker.id] = target
        else:
            match.log.append(f"  ! {name} cannot attack")
    for obj in match.objects("battlefield", seat):
        if table.stats(obj).under("must attack") and is_able(obj) and combat.may_be_made_to_attack(table, obj, foe):
            chosen.setdefault(obj.id, foe)
    if len(chosen) == 1 and table.stats(*chosen).under("can't attack alone"):
        return

    def declare(table):
        for id, defender in chosen.items():
            if combat.why_not_attack_on(table, table.obj(id), defender):
                continue
            if "vigilance" not in table.stats(id).keywords:
                verbs.set_tapped(table, table.obj(id), True)
            combat.begin_attack(table, table.obj(id), defender)

    match.change(declare)


def _can_block(table, blocker, attacker):
    play = Play(blocker.controller, attacker.id)
    lands = table.zone(blocker.controller, "battlefield")
    walks = (it.filter for it in table.stats(attacker).keyword("landwalk"))
    walked = any(selectors.matches(table, play, walk, land) for walk in walks for land in lands)
    return not (blocker.tapped or walked or combat.why_not_block(table, blocker, attacker))


def declare_blockers(match, seat, orders):
    """An illegal block is passed over, and a required one is added."""
    table = match.table
    blocks = {it.id: [] for it in attackers(table)}

    def add(candidates, attacker):
        for blocker in candidates:
            busy = sum(blocker in others for others in blocks.values())
            free = busy <= count_rule(table.stats(blocker), "can block another")
            if free and blocker not in blocks[attacker.id] and _can_block(table, blocker, attacker):
                blocks[attacker.id].append(blocker)
                return True
        return False

    creatures = [it for it in match.objects("battlefield", seat) if table.stats(it).is_creature]
    for attacker in attackers(table):
        while table.stats(attacker).under("all must block") and add(creatures, attacker):
            pass
        while add([it for it in creatures if combat.must_block(table, it, attacker)], attacker):
            pass
        ordered = any(attacker in _called(match, None, name, marks.ATTACKING.on) for _, name in orders)
        if table.stats(attacker).under("must be blocked") and not ordered and not blocks[attacker.id]:
            add(creatures, attacker)
    for blocker, attacker in orders:
        candidates = _called(match, seat, blocker, creatures.__contains__)
        if not any(add(candidates, it) for it in _called(match, None, attacker, marks.ATTACKING.on)):
            match.log.append(f"  ! {blocker} cannot block {attacker}")
    for attacker in attackers(table):
        stats, blockers = table.stats(attacker), blocks[attacker.id]
        if stats.under("can't be blocked by more than one"):
            del blockers[1:]
        if len(blockers) < combat.blockers_needed(table, attacker):
            blockers.clear()
    match.change(lambda table: [combat.declare_blocks(table, table.obj(id), them) for id, them in blocks.items()])


def strikes_first(table):
    fighters = (it for it in table.battlefield() if marks.ATTACKING.on(it) or marks.BLOCKING.on(it))
    return {it.id for it in fighters if table.stats(it).keywords & {"first strike", "double strike"}}


def _blows(match, striker, creatures, beyond):
    """Share a creature's power: as the scenario chooses, or else lethal damage to each in turn and the rest beyond."""
    table = match.table
    stats = table.stats(striker)
    power = stats.toughness if stats.under("assigns toughness") else stats.power
    left, shares = 0 if stats.under("assigns no damage") else max(0, power), {}
    for victim in creatures:
        lethal = 1 if "deathtouch" in stats.keywords else max(0, table.stats(victim).toughness - victim.damage)
        chosen = match.answers.amount(striker.controller) if beyond or len(creatures) > 1 else None
        shares[victim.id] = min(left, lethal if chosen is None else chosen)
        left -= shares[victim.id]
    if last := beyond or next(reversed(shares), None):
        shares[last] = shares.get(last, 0) + left
    return [Damage(id, amount, striker.id, striker.controller, True) for id, amount in shares.items()]


def deal_damage(match, strikes):
    """`strikes` says whether a creature deals its damage in this round."""
    table, blows = match.table, []
    for obj in filter(strikes, table.battlefield()):
        if marks.ATTACKING.on(obj):
            defender = next(iter(marks.ATTACKS.on(obj)), "")
            walker = table.find(GameObject, defender)
            unhindered = match.change(lambda table, obj=obj: combat.ignores_blockers(table, obj))
            through = unhindered or not marks.BLOCKED.on(obj) or "trample" in table.stats(obj).keywords
            reaches = through and (
                walker is None or (walker.zone == "battlefield" and walker.controller != obj.controller)
            )
            blockers = [it for it in table.battlefield() if marks.BLOCKS(obj.id).on(it)]
            blows += _blows(match, obj, [] if unhindered else blockers, defender if reaches else "")
        elif marks.BLOCKING.on(obj):
            blows += _blows(match, obj, [it for it in attackers(table) if marks.BLOCKS(it.id).on(obj)], "")
    match.change(lambda table: [damage.deal(table, blow) for blow in blows])
