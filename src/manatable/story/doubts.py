"""Conditions in prepared scenes that cannot work as they were meant to.

They are pointed out and never refused, since the scene that leaves a mark may be written later.
"""

from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches

from msgspec import Struct

from manatable.story.outcomes import as_mark

_NOT = "not "


class _Marking(Struct):
    mark: str = ""


class _Foe(Struct):
    when: str = ""
    surprised: str = ""


class _Part(Struct):
    when: str = ""
    at_once: bool = False
    party_surprised: str = ""
    enemies: tuple[_Foe, ...] = ()
    ways: tuple[_Marking, ...] = ()
    success: _Marking | None = None
    failure: _Marking | None = None

    @property
    def marks(self) -> set[str]:
        return {as_mark(outcome.mark) for outcome in (*self.ways, self.success, self.failure) if outcome} - {""}

    def conditions(self) -> Iterator[tuple[str, str]]:
        """Yield each condition after its label in the editor: ("Only if", "found the key")."""
        yield "Only if", self.when
        yield "The party is surprised if", self.party_surprised
        for number, foe in enumerate(self.enemies, 1):
            yield f"Enemy {number}, only if", foe.when
            yield f"Enemy {number}, surprised if", foe.surprised


class Plot(Struct):
    """The marks and conditions of a scene. Any game's scene converts to it, and so does an unfinished draft."""

    parts: tuple[_Part, ...] = ()


class Doubt(Struct):
    part: int
    """The index of the doubtful part in its scene."""
    text: str


def marks_in(plots: Mapping[str, Plot]) -> set[str]:
    return {mark for plot in plots.values() for part in plot.parts for mark in part.marks}


def doubts(plots: Mapping[str, Plot], marks_so_far: Collection[str]) -> dict[str, list[Doubt]]:
    """Return the conditions that cannot work, by scene id. Scenes that have none are left out."""
    written, sources = marks_in(plots).union(marks_so_far), _sources(plots, marks_so_far)
    found: dict[str, list[Doubt]] = {}
    for id, plot in plots.items():
        for place, part in enumerate(plot.parts):
            for name, typed in part.conditions():
                if why := _why_in_vain(as_mark(typed), part, (id, place), written, sources):
                    found.setdefault(id, []).append(Doubt(place, f"{name} “{typed.strip()}”: {why}"))
    return found


_Place = tuple[str, int]
_PLAYED: _Place = ("", -1)


def _sources(plots: Mapping[str, Plot], marks_so_far: Collection[str]) -> dict[str, set[_Place]]:
    """Where each mark can come from: the parts that leave it, among those whose own condition can be met."""
    sources = {mark: {_PLAYED} for mark in marks_so_far}
    waiting: dict[str, list[tuple[_Place, _Part]]] = {}
    for id, plot in plots.items():
        for place, part in enumerate(plot.parts):
            needs = as_mark(part.when)
            waiting.setdefault("" if needs.startswith(_NOT) else needs, []).append(((id, place), part))
    met = ["", *sources]
    while met:
        for where, part in waiting.pop(met.pop(), ()):
            for mark in part.marks:
                sources.setdefault(mark, set()).add(where)
                met.append(mark)
    return sources


def _why_in_vain(
    wanted: str, part: _Part, where: _Place, written: Collection[str], sources: Mapping[str, set[_Place]]
) -> str:
    if not wanted:
        return ""
    mark, lacking = wanted.removeprefix(_NOT), wanted.startswith(_NOT)
    so = "so this always holds" if lacking else "so this never holds"
    if mark not in written:
        if wanted in written:
            return "a mark cannot begin with “not”, which asks that the story lacks one."
        close = get_close_matches(mark, written, 1)
        return f"no outcome leaves that mark, {so}." + (f" Did you mean “{close[0]}”?" if close else "")
    if as_mark(part.when) == (mark if lacking else _NOT + mark):
        return "the part itself is played only if the opposite holds."
    if mark not in sources:
        return f"the only parts that leave that mark can never be played, {so}."
    if sources[mark] == {where} and not lacking:
        return "only this part leaves that mark, once it is over."
    if part.at_once and all(scene == where[0] for scene, _ in sources[mark]):
        return f"only this scene leaves that mark, and this part begins with the scene, {so}."
    return ""
