"""The log as a Markdown page to keep."""

import re
import time
from collections.abc import Iterable, Iterator

from manatable.engine.model.log import Line
from manatable.server.rooms.room import Room
from manatable.server.sockets.history import Reader
from manatable.server.sockets.wire import LogEntry
from manatable.views.view import ONLOOKER

BREAK_SECONDS = 5 * 3600
"""A silence this long ends an evening."""

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&!$]|^[-+=]|(?<=\d)[.)](?=\s)")


def write_recap(room: Room, seat: str | None, *, everything: bool) -> str:
    """Return the log as Markdown, as `seat` read it or, with None, as a spectator did.

    Undone actions are left out. Without `everything`, only the latest evening is included.
    """
    who = room.seat(seat) if seat else ONLOOKER
    parts: list[str] = []
    for evening in _evenings(Reader(who, who).entries(room.file.records())):
        day = time.localtime(evening[0].at)
        lines = (line for entry in evening if not entry.undone for line in entry.lines if line.kind != "undo")
        text = re.sub(r"\n{3,}", "\n\n", "".join(map(_markdown, lines))).strip()
        parts.append(f"## {day.tm_mday} {time.strftime('%B %Y', day)}\n\n{text}\n")
        if not everything:
            break
    secrets = f"With everything that {_escape(who.name)} saw, secrets included." if seat else "Without secrets."
    return "\n".join([f"# {_escape(room.info.name)}\n\n{secrets}\n", *reversed(parts)])


def _evenings(newest_first: Iterable[LogEntry]) -> Iterator[list[LogEntry]]:
    """Split the log into evenings of play. Yields the latest evening first, each with its entries oldest first."""
    evening: list[LogEntry] = []
    for entry in newest_first:
        if evening and evening[-1].at - entry.at >= BREAK_SECONDS:
            yield evening[::-1]
            evening = []
        evening.append(entry)
    if evening:
        yield evening[::-1]


def _markdown(line: Line) -> str:
    text = _escape(line.text)
    if line.kind == "heading":
        return f"\n### {text}\n\n"
    if line.kind == "story":
        return "\n> " + "\n>\n> ".join(map(_escape, re.split(r"\n\s*\n", line.text))) + "\n\n"
    notes = [*map(_escape, line.sums)]
    if line.die is not None:
        notes.append(f"{'typed' if line.typed else 'rolled'} {line.die}")
    if line.house:
        notes.append("house ruling")
    if line.kind == "whisper":
        notes.append("whispered")
    return f"- {text} *({'; '.join(notes)})*\n" if notes else f"- {text}\n"


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
