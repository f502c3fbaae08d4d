"""Effects and timers in plain words."""

from manatable.engine.model.modifiers import Modifier, Until
from manatable.oracle import tree
from manatable.oracle.describe import describe, describe_change
from manatable.oracle.describe.nouns import Nouns

_UNTIL: dict[Until, str] = {
    "end of turn": "until end of turn",
    "end of combat": "until end of combat",
    "your next turn": "until the next turn",
    "end of your next turn": "until the end of the next turn",
    "next untap": "through its next untap",
    "source leaves": "while the source stays",
    "source is lost": "while the source stays in the same hands",
    "source untaps or is lost": "while the source stays tapped and in the same hands",
    "source untaps": "while the source stays tapped",
    "end of scene": "until the scene ends",
    "end of fight": "for this fight",
    "forever": "for good",
}


def until(duration: Until) -> str:
    return _UNTIL[duration]


def modifier(it: Modifier) -> str:
    time = f"for as long as {Nouns().condition(it.lasts_while)}" if it.lasts_while else until(it.until)
    return f"{', '.join(map(_change, it.changes))} {time}"


def _change(change: tree.Change) -> str:
    match change:
        case tree.Boost(power, toughness):
            return f"{power:+}/{toughness:+}".replace("-", "−")
        case tree.SetStats(power, None):
            return f"base power {power}"
        case tree.SetStats(None, toughness):
            return f"base toughness {toughness}"
        case tree.SetStats(power, toughness):
            return f"base {power}/{toughness}"
        case tree.SwitchStats():
            return "power and toughness switched"
        case tree.Grant(abilities):
            names = [it.text or (describe(it) if isinstance(it, tree.Keyword) else "") for it in abilities]
            names = names if any(names) else [describe(it) for it in abilities]
            return ", ".join(dict.fromkeys(name.rstrip(".") for name in names if name)) or describe_change(change)
        case tree.LoseAbilities(keywords):
            return f"loses {'all abilities' if keywords is None else ', '.join(keywords)}"
        case tree.Control():
            return "changes hands"
    return describe_change(change)
