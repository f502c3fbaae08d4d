"""What a player is scheduled to do with priority. Each returns whether it is done, or must wait for the stack."""

from manatable.engine.actions import verbs
from manatable.engine.model.entities import GameObject
from manatable.engine.model.errors import Refused
from tests.conformance import offers
from tests.conformance.calls import Seat, Stuck, counter_kind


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
    choice = next((it for it in queue if str(it).startswith(("Cast with ", "Cast without "))), None)
    others = [it for it in found if getattr(it.command, "way", "")]
    if choice is None or not others:
        return found
    queue.remove(choice)
    if choice.startswith("Cast with no "):
        return [it for it in found if it not in others]
    return sorted(others, key=lambda it: it.command.way.lower() not in choice.lower())


def _use(match, seat, words, target=None, on_stack=None, clause="WHILE_ON_STACK"):
    if isinstance(on_stack, str) and on_stack and _is_on_stack(match, on_stack) != (clause == "WHILE_ON_STACK"):
        return False
    answers, player = match.answers, match.ids[seat]
    before, why = answers.saved(), "There is no such offer."
    found = _with_chosen_cost(match, player, offers.meant(match.table, player, words))
    chosen = answers.saved()
    for offer in found:
        if offer.why_not:
            why = offer.why_not.text
            continue
        names_one = isinstance(target, Seat) or (isinstance(target, str) and target not in ("", "NO_TARGET"))
        answers.aimed_at = [target] if names_one else []
        try:
            match.send(offer.command)
        except (Refused, Stuck) as refusal:
            why, answers.queues = str(refusal), chosen
            chosen = answers.saved()
            continue
        finally:
            answers.aimed_at = []
        match.answer_prompts()
        return True
    answers.queues = before
    if match.stack:
        return False
    raise Stuck(f"{words}: {why}")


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
    "activateAbility": _use,
    "activateManaAbility": activate_mana_ability,
    "addCounters": add_counters,
}
