"""A whole face: which paragraphs belong together, and what its layout adds."""

import re

from msgspec.structs import replace

from manatable.cards.model import Face
from manatable.oracle import tree as t
from manatable.oracle.grammar.keywords import shorthand
from manatable.oracle.grammar.lines import read_keywords, read_overloaded, read_paragraph, read_spell, unread
from manatable.oracle.grammar.playing.frames import STATION_BAND, framed
from manatable.oracle.grammar.playing.waiting import siege
from manatable.oracle.grammar.statics import provided
from manatable.oracle.parser.antecedents import Setting
from manatable.oracle.parser.rewriting import rewritten
from manatable.oracle.parser.symbols import OWN_COLORS, OWN_COST, Abilities, at_least
from manatable.oracle.text import lines_of, own_subtypes, without_name

_LEVEL_BAND = re.compile(r"LEVEL ([0-9]{1,2})(?:-([0-9]{1,2})|\+)")
_CLASS_LEVEL = re.compile(r"((?:\{[^{}]+\})+): Level ([23])")
_BACKUP = re.compile(r"Backup ([1-9])")
_RECAST = re.compile(r"(?P<name>Overload(?= \{)|Awaken(?= [1-9]—)) (?:(?P<size>[1-9])—)?(?P<cost>(?:\{[0-9XWUBRG]\})+)")
_AWAKEN = (
    "If ~'s awaken cost was paid, put {} +1/+1 counters on target land you control and that land becomes a 0/0 "
    "Elemental creature with haste that's still a land."
)
_EXTRA_X = re.compile(r"^As an additional cost [^.\n]* X ", re.MULTILINE)
_STATS = re.compile(r"([0-9]{1,2})/([0-9]{1,2})")
_LEVELS = t.CountersOn(t.THIS, "level")


def _with_text(abilities: Abilities, text: str) -> Abilities:
    bullets = [line.lstrip("• ") for line in text.splitlines() if line.startswith("•")]
    labelled = []
    for one in abilities:
        if isinstance(one, t.Resolving) and len(one.modes) == len(bullets):
            modes = tuple(replace(mode, text=bullet) for mode, bullet in zip(one.modes, bullets, strict=True))
            one = replace(one, modes=modes)
        labelled.append(replace(one, text=text))
    return tuple(labelled)


def _keywords(line: str, face: Face) -> Abilities | None:
    groups = read_keywords(without_name(line, face))
    if groups is None:
        return None
    texts = re.split(r"[,;] ", line)
    if len(texts) != len(groups):
        texts = [line] * len(groups)
    pairs = zip(groups, texts, strict=True)
    return tuple(one for group, text in pairs for one in _with_text(group, text[:1].upper() + text[1:]))


def _paragraph(line: str, face: Face, setting: Setting) -> Abilities:
    if keywords := _keywords(line, face):
        return keywords
    nameless = without_name(line, face)
    return _with_text(read_paragraph(nameless, setting) or (unread(nameless, setting),), line)


def _suits_a_spell(one: t.Ability) -> bool:
    match one:
        case t.Activated():
            return one.zone != "battlefield"
        case t.Triggered():
            return one.zone == "graveyard" or all(event.subject == t.THIS for event in one.events)
        case t.Static():
            return one.affects == t.THIS and t.Rule("can't be countered") in one.changes
        case t.Replacement():
            return one.rule.event == "to graveyard" and one.rule.subject == t.THIS
        case t.CostChange():
            return one.spells is None and one.abilities is None
    return isinstance(one, t.AdditionalCost | t.AlternativeCost | t.CastOnly)


def _spell_face(lines: list[str], face: Face, setting: Setting) -> Abilities:
    """Read an instant or sorcery. All its instructions are one ability, so they are read or unread together."""
    abilities: list[t.Ability] = []
    instructions: list[str] = []
    position = 0
    variant: re.Match[str] | None = None
    for line in lines:
        if recast := _RECAST.fullmatch(line):
            name = recast["name"].lower()
            abilities += _with_text(shorthand(name, (t.AlternativeCost((t.PayMana(recast["cost"]),), name),)), line)
            variant = recast
        elif keywords := _keywords(line, face):
            abilities += keywords
        elif (found := read_paragraph(without_name(line, face), setting)) and all(map(_suits_a_spell, found)):
            abilities += _with_text(found, line)
        elif line.endswith("}") and "\n" not in line and "." not in line:
            abilities.append(t.Unread(text=line))
        else:
            position = position if instructions else len(abilities)
            instructions.append(line)
    if instructions:
        nameless = [without_name(line, face) for line in instructions]
        if variant and variant["name"] == "Overload":
            spell = read_overloaded(nameless, setting)
        else:
            spell = read_spell(nameless + ([_AWAKEN.format(variant["size"])] if variant else []), setting)
        spell = spell or (t.Unread("spell"),)
        abilities[position:position] = _with_text(spell, "\n".join(instructions))
    return tuple(abilities)


def _only_while(test: t.Condition, abilities: Abilities) -> Abilities:
    """Make abilities apply only while `test` holds, as with a creature's or a Class's levels."""
    text = abilities[0].text
    if any(isinstance(one, t.Unread | t.AsEnters) for one in abilities):
        return (t.Unread(text=text),)
    return provided(test, abilities) or (t.Static(t.THIS, (t.Grant(abilities),), test, text=text),)


def _backup(size: int, below: Abilities) -> Abilities:
    """Build backup: put counters on a target, and if it is another creature, lend it the abilities printed below."""
    if any(isinstance(one, t.Unread) for one in below):
        return (t.Unread("triggered", events=(t.EventPattern("enters", t.THIS),)),)
    is_another = t.Matches(t.Target(), t.Filter(other_than=t.THIS))
    steps = (t.PutCounters(t.Target(), "+1/+1", size), t.If(is_another, (t.Modify(t.Target(), (t.Grant(below),)),)))
    mode = t.Mode(steps, (t.TargetSpec(t.Filter(("Creature",))),))
    return t.Keyword("backup", size, shorthand=True), t.Triggered((t.EventPattern("enters", t.THIS),), modes=(mode,))


def _permanent_face(lines: list[str], face: Face, setting: Setting) -> Abilities:
    abilities: list[t.Ability] = []
    level: t.Condition | None = None
    for index, line in enumerate(lines):
        if (backup := _BACKUP.fullmatch(line)) and not any(map(_BACKUP.fullmatch, lines[index + 1 :])):
            abilities += _with_text(_backup(int(backup[1]), _permanent_face(lines[index + 1 :], face, setting)), line)
        elif band := _LEVEL_BAND.fullmatch(line):
            level = at_least(_LEVELS, int(band[1]))
            level = t.AllOf((level, t.Compare(_LEVELS, "<=", int(band[2])))) if band[2] else level
        elif (band := STATION_BAND.fullmatch(line)) and "Station" in lines:
            level = at_least(t.CountersOn(t.THIS, "charge"), int(band[1]))
            abilities += (replace(one, text=line) for one in _only_while(level, _paragraph(band[2], face, setting)))
            if face.power is not None and not any(map(STATION_BAND.fullmatch, lines[index + 1 :])):
                abilities.append(t.Static(t.THIS, (t.Become(("Artifact", "Creature")),), level, text="Station"))
        elif level and (stats := _STATS.fullmatch(line)):
            abilities.append(t.Static(t.THIS, (t.SetStats(int(stats[1]), int(stats[2])),), level, text=line))
        elif step := _CLASS_LEVEL.fullmatch(line):
            # A Class starts at level 1, so it carries one counter fewer than its level.
            level = at_least(_LEVELS, int(step[2]) - 1)
            ready = t.Compare(_LEVELS, "==", int(step[2]) - 2)
            gain = (t.Mode((t.PutCounters(t.THIS, "level"),)),)
            abilities.append(t.Activated((t.PayMana(step[1]),), sorcery=True, condition=ready, modes=gain, text=line))
        else:
            found = _paragraph(line, face, setting)
            abilities += _only_while(level, found) if level else found
    return tuple(abilities)


def _saga(abilities: Abilities) -> Abilities:
    """Add a Saga's own rules to its chapters: the lore counters, and its sacrifice after the last chapter.

    There is no sacrifice if the last chapter already moves the Saga.
    """
    lore = (t.PutCounters(t.THIS, "lore"),)
    text = "Add a lore counter as this enters and after each of your draw steps."
    pacing = (
        t.AsEnters(lore, text=text),
        t.Triggered(
            (t.EventPattern("step", player=t.YOU, step="main"),), turn_based=True, modes=(t.Mode(lore),), text=text
        ),
    )
    chapters = [one for one in abilities if isinstance(one, t.Triggered) and one.events[0].reaching]
    if not chapters or any(isinstance(one, t.Unread) for one in abilities):
        return (*pacing, *abilities)
    last = chapters[-1]
    if any(isinstance(node, t.Move) and node.what == t.THIS for node in t.walk(last)):
        return (*pacing, *abilities)
    is_over = t.If(at_least(t.CountersOn(t.THIS, "lore"), last.events[-1].reaching or 0), (t.Sacrifice(t.THIS),))
    ending = replace(last, modes=tuple(replace(mode, effects=(*mode.effects, is_over)) for mode in last.modes))
    return (*pacing, *(ending if one is last else one for one in abilities))


def _read_ahead(abilities: Abilities) -> Abilities:
    """Build a Saga that enters at a chapter of its controller's choice, and skips those before it."""
    lore, new = t.CountersOn(t.THIS, "lore"), t.Matches(t.THIS, t.Filter(states=("entered this turn",)))
    numbers = [[it.reaching for it in getattr(one, "events", ()) if it.reaching] for one in abilities]
    if any(isinstance(one, t.Unread) for one in abilities) or not any(numbers):
        return (t.Unread(text="Read ahead"), *_saga(abilities))
    chapters = tuple(
        replace(one, condition=t.AnyOf((t.Not(new), *(t.Compare(lore, "==", n) for n in own)))) if own else one
        for one, own in zip(abilities, numbers, strict=True)
    )
    starts = tuple((t.PutCounters(t.THIS, "lore", n + 1),) for n in range(max(map(max, filter(None, numbers)))))
    return (t.AsEnters((t.OneOf(starts),), text="Read ahead"), *_saga(chapters)[1:])


def _own_details(node: t.Node, face: Face) -> t.Node | None:
    if node == OWN_COST:
        return t.PayMana(face.cost)
    return replace(node, colors=face.colors) if isinstance(node, t.Filter) and node.colors == OWN_COLORS else None


def _filled_in(abilities: Abilities, face: Face) -> Abilities:
    return tuple(
        rewritten(one, lambda node: _own_details(node, face))
        if isinstance(one, t.AlternativeCost | t.AdditionalCost)
        else one
        for one in abilities
    )


def _with_one_choice(abilities: Abilities) -> Abilities:
    """A permanent keeps one chosen value, so an ability that would overwrite it with another sort is left unread."""
    sorts = [{it.sort for it in t.walk(one) if isinstance(it, t.ChooseValue)} for one in abilities]
    first = next(filter(None, sorts), set())
    return tuple(
        t.Unread("activated", one.costs, text=one.text)
        if own - first and isinstance(one, t.Activated)
        else t.Unread(text=one.text)
        if own - first
        else one
        for one, own in zip(abilities, sorts, strict=True)
    )


def read_face(face: Face) -> Abilities:
    is_spell = "Instant" in face.types or "Sorcery" in face.types
    setting = Setting(
        is_spell,
        face.power is not None,
        "X" in face.cost.upper() or bool(_EXTRA_X.search(face.text)),
        own_subtypes(face),
    )
    lines = lines_of(face.text)
    if is_spell:
        return _filled_in(framed(lines, lambda part: _spell_face(part, face, setting), True), face)
    abilities = _filled_in(framed(lines, lambda part: _permanent_face(part, face, setting), False), face)
    abilities = _with_one_choice(abilities) if face.text.lower().count("choose") > 1 else abilities
    if "Siege" in face.subtypes and (face.defense or "").isdecimal():
        return (*siege(int(face.defense or 0)), *abilities)
    if "Read ahead" in lines and "Saga" in face.subtypes:
        return _read_ahead(tuple(one for one in abilities if one.text != "Read ahead"))
    return _saga(abilities) if "Saga" in face.subtypes and abilities else abilities
