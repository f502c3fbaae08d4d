"""Card text that is played by hand: the steps on offer, whom each one reaches, and the GM's ruling made of them."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from manatable.cards.model import Face
from manatable.engine.actions import targets
from manatable.engine.effects import base
from manatable.engine.model.entities import MAX_AT_ONCE, CampaignCard, GameObject
from manatable.engine.model.errors import Refused
from manatable.engine.model.events import GameEvent
from manatable.engine.model.play import ChosenTarget, Play
from manatable.engine.table import secrecy, selectors
from manatable.engine.table.questions import Answer, Manual, Number, Option, Pick
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.describe import describe_effects, describe_target

RULING = "ruling"
"""The option that takes every step of the GM's ruling, and ends the prompt."""
SAVE = "save"
"""The option, for the GM alone, that makes the steps taken the card's ruling, and ends the prompt."""
MAX_STEPS = 50
MAX_TYPED = 400
_LONGEST_LABEL = 90

Steps = tuple[tree.Mode, ...]


def label(step: tree.Mode) -> str:
    """Word a step from what the table understood. The card's own words are shorter for keyword actions."""
    words = describe_effects(step.effects, step.targets)
    if len(words) > _LONGEST_LABEL and 0 < len(step.text) < len(words) and tree.X() not in tree.walk(step):
        words = step.text.replace("~", "this")
    return f"{words[:1].upper()}{words[1:]}".removesuffix(".")


def _source(table: Table, play: Play) -> GameObject | None:
    known = play.last_known.get(play.source)
    return table.find(GameObject, play.source) or (known.obj if known else None)


def _face(table: Table, play: Play) -> Face:
    source = _source(table, play)
    return table.card(source).face(source.face) if source else Face(play.label)


def _kept(table: Table, play: Play) -> CampaignCard | None:
    source = _source(table, play)
    return table.find(CampaignCard, source.card) if source else None


def _text(play: Play) -> str:
    return "\n".join(play.by_hand)


def ruling(table: Table, play: Play) -> Steps:
    kept = _kept(table, play)
    return kept.ruled_steps.get(_text(play), ()) if kept else ()


def is_playable(table: Table, step: tree.Mode) -> bool:
    as_spell = tree.Spell(modes=(step,))
    return not table.rules.why_by_hand(as_spell) and table.rules.adapt((as_spell,)) == (as_spell,)


def offered(table: Table, play: Play) -> dict[str, tuple[tree.Mode, str]]:
    """By option id: each step that is recognised in the text and that this game can carry out, with its caveat."""
    # Imported here because importing the grammar builds it, which start-up should not wait for.
    from manatable.oracle.clauses import clauses

    found = (clause for text in play.by_hand for clause in clauses(text, _face(table, play)))
    return {str(n): clause for n, clause in enumerate(found) if is_playable(table, clause.mode)}


def typed(table: Table, play: Play, words: str) -> tree.Mode:
    from manatable.oracle.clauses import read_step

    if len(words) > MAX_TYPED:
        raise Refused(f"A step is at most {MAX_TYPED} characters long.")
    step = read_step(words, _face(table, play))
    if step is None:
        raise Refused("The table cannot read that. Word one step as a card would, such as “Draw two cards.”")
    if not is_playable(table, step):
        raise Refused(table.rules.why_by_hand(tree.Spell(modes=(step,))) or "This game leaves that to the GM.")
    return step


def _still_there(table: Table, play: Play) -> list[ChosenTarget]:
    """Return the play's targets, except those that an earlier step has moved or that have left the table."""
    stayed = {obj.id for obj in base.present(table, play, play.follows)}
    return [target for target in play.targets if target.id in stayed or target.id not in play.follows]


def question(table: Table, play: Play, taken: Steps) -> Manual:
    notes = [f"X is {play.x}."] if play.x else []
    for target in _still_there(table, play):
        changed = {1: "", -1: " The effect is reversed."}.get(target.scale, f" Numbers count {target.scale} times.")
        name = table.rules.name_of_target(table, play, target) or table.name(target.id)
        notes.append(f"It reaches {name}.{changed}")
    steps = [Option(id, label(step), note=caveat) for id, (step, caveat) in offered(table, play).items()]
    if ruled := ruling(table, play):
        steps.insert(0, Option(RULING, "Play the GM's ruling", note=". ".join(map(label, ruled))))
    if taken and _kept(table, play):
        steps.append(Option(SAVE, "Done, and save as the ruling"))
    return Manual(
        tuple(steps),
        tuple(map(label, taken)),
        player=play.player,
        title=f"Play {play.label} by hand",
        text=(*play.by_hand, *notes),
        topic="by-hand",
        subject=play.source if table.find(GameObject, play.source) else "",
        default=Answer(picks=(RULING,) if ruled and not taken else ()),
    )


def has_ruling(asked: Manual) -> bool:
    return any(step.id == RULING for step in asked.steps)


def remember(table: Table, play: Play, taken: Steps) -> None:
    """Keep the steps taken, for the GM to save later, unless the card is secret: every copy of it shows them."""
    kept, source = _kept(table, play), _source(table, play)
    if taken and kept and source and secrecy.lies_open(source) and not secrecy.concealed(table, source):
        table.update(kept, last_steps=kept.last_steps | {_text(play): taken})


def save(table: Table, play: Play, taken: Steps) -> None:
    if not table.is_gm:
        raise Refused("Only the GM can save a ruling.")
    if kept := _kept(table, play):
        rule(table, kept, _text(play), taken)


def rule(table: Table, kept: CampaignCard, text: str, steps: Steps) -> None:
    """Make these steps the ruling on one of a card's abilities. No steps remove the ruling."""
    ruled = {key: value for key, value in (kept.ruled_steps | {text: steps}).items() if value}
    table.update(kept, ruled_steps=ruled, last_steps={key: it for key, it in kept.last_steps.items() if key != text})
    # Naming it to everyone could give away a card that is still hidden.
    table.say(f"The ruling on {kept.card.name} is {'saved' if steps else 'removed'}.", only=())


def why_not_take(table: Table, play: Play, step: tree.Mode) -> str:
    return "" if targets.has_targets(table, _as_play(play, step), step) else "There is nothing it can target."


def _as_play(play: Play, step: tree.Mode) -> Play:
    return replace(play, modes=(step,), mode=0, targets=(), by_hand=())


def prepared(table: Table, play: Play, step: tree.Mode) -> Play | None:
    """Return a play of this one step, having asked for its X and its targets. None if the game's rules stop it."""
    one = _as_play(play, step)
    x_was_paid = play.x and re.search(r"\bX\b", step.text) and "where X" not in _text(play)
    if tree.X() in tree.walk(step) and not x_was_paid:
        title, guess = f"{label(step)}: what is X?", Answer(number=1)
        asked = Number(0, MAX_AT_ONCE, player=play.player, title=title, text=play.by_hand, topic="x", default=guess)
        one = replace(one, x=asked.ask(table, "x"))
    if not step.targets:
        return one
    # A trigger cannot choose its X again, so it is judged by the X that it has, as this step must be.
    if not targets.has_targets(table, replace(one, kind="trigger"), step):
        table.say(_source(table, play) or play.label, f" has nothing to target if X is {one.x}.")
        return None
    if held := _among_those_reached(table, one, _still_there(table, play)):
        return replace(one, targets=held)
    one = targets.choose_targets(table, one)
    if "target" not in step.text.lower():
        # The player has only said what "it" is, so nothing is aimed.
        return one
    for id in dict.fromkeys(target.id for target in one.targets):
        table.emit(GameEvent("targeted", id, play.source, play.player, detail=play.kind))
    targets.report_crime(table, play, (target.id for target in one.targets))
    aimed = table.rules.aim(table, one)
    return aimed if aimed and (aimed.targets or not one.targets) else None


def _among_those_reached(table: Table, one: Play, reached: Sequence[ChosenTarget]) -> tuple[ChosenTarget, ...]:
    """Return a step's targets from among those that its spell has already been aimed at, or none if they do not fit.

    They keep the result of that aim, so nothing is rolled twice.
    """
    chosen: list[ChosenTarget] = []
    for index, spec in enumerate(one.modes[0].targets):
        free = {it.id: it for it in reached if all(it.id != other.id for other in chosen)}
        found = targets.options(table, replace(one, targets=tuple(chosen)), spec) if free else []
        fitting = tuple(option for option in found if option.id in free and not option.why_not)
        least = selectors.amount(table, one, spec.least)
        most = len(fitting) if spec.most is None else selectors.amount(table, one, spec.most)
        if len(fitting) < least or (spec.divided is not None and len(fitting) != 1):
            return ()
        picks = tuple(option.id for option in fitting)
        if len(picks) > most:
            title, usual = f"{one.label}: which is the {describe_target(spec)}?", Answer(picks=picks[:most])
            picks = Pick(fitting, least, most, player=one.player, title=title, default=usual).ask(table, f"for:{index}")
        share = 0 if spec.divided is None else selectors.amount(table, one, spec.divided)
        chosen += [replace(free[id], mode=0, spec=index, share=share) for id in picks]
    return tuple(chosen)
