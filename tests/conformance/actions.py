"""What a player is scheduled to do with priority. Each returns whether it is done, or must wait for the stack."""

from manatable.engine.actions import verbs
from manatable.engine.casting import activating, ninjutsu
from manatable.engine.model import marks
from manatable.engine.model.entities import GameObject
from manatable.engine.model.errors import Refused
from tests.conformance import combat, offers
from tests.conformance.answers import MOST_GUESSED_X
from tests.conformance.calls import Seat, Stuck, counter_kind

MOST_COSTLY_MANA = 20


def _is_on_stack(match, words):
    table, wanted = match.table, offers.plain(words.removeprefix("Cast ").removeprefix("stack ability ("))
    for item in match.stack:
        source = table.find(GameObject, item.source)
        if item.kind == "spell":
            if offers.plain(item.label).startswith(wanted) or match.is_named(item.source, words):
                return True
        # A stack item does not keep its text, so any ability stands for words that are not a card's name.
        elif source is None or not any(table.card(it).name == words for it in table.all(GameObject)):
            return True
    return False


def _with_chosen_cost(match, player, found):
    """Keep the offers that fit a queued "Cast with …" choice, if there is one."""
    queue = match.answers.queue("choice", player)
    for entry in [it for it in queue if isinstance(it, str)] if len(found) > 1 else ():
        if through := [it for it in found if getattr(it.command, "way", "").startswith(f"through {entry}")]:
            queue.remove(entry)
            return through
    choice = next((it for it in queue if str(it).startswith(("Cast with ", "Cast without "))), None)
    others = [it for it in found if getattr(it.command, "way", "")]
    if choice is None or not others:
        return found
    queue.remove(choice)
    if choice.startswith("Cast with no "):
        return [it for it in found if it not in others]
    return sorted(others, key=lambda it: it.command.way.lower() not in choice.lower())


def _try(match, offer, target):
    """Return why the offer cannot be taken at that target, or "" once it is. A guessed X is lowered until it works."""
    answers = match.answers
    names_one = isinstance(target, Seat) or (isinstance(target, str) and target not in ("", "NO_TARGET"))
    try:
        while True:
            answers.aimed_at, queues, x = [target] if names_one else [], answers.saved(), answers.guessed_x
            try:
                match.send(offer.command)
            except (Refused, Stuck) as refusal:
                answers.queues = queues
                if answers.guessed_x == 0 or answers.guessed_x == x == MOST_GUESSED_X:
                    return str(refusal)
                answers.guessed_x -= 1
            else:
                return ""
    finally:
        answers.aimed_at, answers.guessed_x = [], MOST_GUESSED_X


def add_costly_mana(match, player):
    """Use one mana ability that a payment never uses unasked, such as a Treasure's. Return whether there was one."""
    table = match.table
    for offer in activating.offers(table, table.player(player)):
        ability = table.stats(offer.subject).abilities[offer.command.ability]
        if offer.kind == "activate" and ability.is_mana and not offer.why_not and not _try(match, offer, None):
            match.answer_prompts()
            return True
    return False


def _use(match, seat, words, target=None, on_stack=None, clause="WHILE_ON_STACK"):
    if isinstance(on_stack, str) and on_stack and _is_on_stack(match, on_stack) != (clause == "WHILE_ON_STACK"):
        return False
    player, go_back, reasons = match.ids[seat], match.snapshot(), []
    for _ in range(MOST_COSTLY_MANA):
        queues = match.answers.saved()
        for offer in _with_chosen_cost(match, player, offers.meant(match.table, player, words)):
            reasons.append(offer.why_not.text if offer.why_not else _try(match, offer, target))
            if not reasons[-1]:
                match.answer_prompts()
                return True
        match.answers.queues = queues
        if not add_costly_mana(match, player):
            break
    go_back()
    if match.stack:
        return False
    raise Stuck(f"{words}: {' '.join(dict.fromkeys(reasons)) or 'There is no such offer.'}")


def is_playable(match, seat, words):
    player, go_back = match.ids[seat], match.snapshot()
    try:
        for _ in range(MOST_COSTLY_MANA):
            if any(not it.why_not for it in offers.meant(match.table, player, words)):
                return True
            if not add_costly_mana(match, player):
                break
        return False
    finally:
        go_back()


def activate_ability(match, seat, words, *rest):
    if not words.startswith("Ninjutsu"):
        return _use(match, seat, words, *rest)
    unblocked = [it for it in combat.attackers(match.table) if not marks.BLOCKED.on(it)]
    if not unblocked:
        raise Stuck("No attacker is unblocked.")
    match.change(lambda table: ninjutsu.swap(table, unblocked[0], ""))
    return True


def cast_spell(match, seat, name, *rest):
    return _use(match, seat, f"Cast {name}", *rest)


def play_land(match, seat, name):
    return _use(match, seat, f"Play {name}")


def activate_mana_ability(match, seat, words, times=1):
    return all(_use(match, seat, words) for _ in range(times))


def add_counters(match, seat, name, kind, count):
    found = match.objects("battlefield", seat, name) or match.objects("battlefield", None, name)
    if not found:
        raise Stuck(f"There is no {name} to put counters on.")
    match.change(lambda table: verbs.add_counters(table, found[0].id, counter_kind(kind), count))
    return True


def wait_for_stack(match, seat, only=0):
    """Wait until the stack is empty, or until `only` of its items have resolved."""
    for _ in range(only):
        if match.stack:
            match.resolve_top()
    return bool(only) or not match.stack


ACTIONS = {
    "castSpell": cast_spell,
    "playLand": play_land,
    "activateAbility": activate_ability,
    "activateManaAbility": activate_mana_ability,
    "addCounters": add_counters,
}
