"""Plain English for replacements."""

from manatable.oracle import tree as t
from manatable.oracle.describe.abilities import steps
from manatable.oracle.describe.actions import DURATIONS, PLACES, wording
from manatable.oracle.describe.nouns import Nouns


def _would(rule: t.Replace, say: Nouns) -> str:
    subject = say.some(rule.subject) if rule.subject else "anything"
    sort = f"{rule.sort} " if rule.sort else {True: "combat ", False: "noncombat ", None: ""}[rule.combat]
    verbs = {
        "damage": f"be dealt {sort}damage"
        + (f" by {say.some(rule.source).replace('permanent', 'source', 1)}" if rule.source else ""),
        "gains life": "gain life",
        "draws": "draw a card",
        "counters put": f"get {sort}counters" + " from an effect" * rule.by_effect,
        "creates": f"create {sort}tokens",
        "enters": "enter",
        "dies": "die",
        "to graveyard": "go to a graveyard",
    }
    return f"{subject} would {verbs[rule.event]}" + (f" and {say.condition(rule.condition)}" if rule.condition else "")


def _outcome(rule: t.Replace, say: Nouns) -> str:
    part = "it" if rule.most is None else f"up to {say.amount(rule.most)} of it in all"
    if rule.place:
        first = f"put it {PLACES[rule.place]} instead"
    elif rule.to:
        first = f"{part} is dealt to {say.ref(rule.to)} instead"
    elif rule.amount is None:
        first = "that happens"
    elif rule.prevents and isinstance(rule.amount, t.Sum):
        first = f"prevent {say.amount(rule.amount.terms[1]).lstrip('-')} of it"
    elif rule.prevents:
        first = f"prevent {part}" + (f" down to {say.amount(rule.amount)}" if rule.amount != 0 else "")
    else:
        first = "that does not happen" if rule.amount == 0 else f"the amount becomes {say.amount(rule.amount)}"
    return "if you wish, " * rule.optional + first + (f", and {steps(rule.effects, say)}" if rule.effects else "")


@wording(t.Replace)
def _replace(rule: t.Replace, say: Nouns) -> str:
    return (
        f"{'the next time' if rule.once else 'if'} {_would(rule, say)}{DURATIONS[rule.duration]}, {_outcome(rule, say)}"
    )


@wording(t.Replacement)
def _replacement(one: t.Replacement, say: Nouns) -> str:
    held = f"while {say.condition(one.condition)}, " if one.condition else ""
    held += "from your graveyard, " * (one.zone == "graveyard")
    return f"{held}if {_would(one.rule, say)}, {_outcome(one.rule, say)}"
