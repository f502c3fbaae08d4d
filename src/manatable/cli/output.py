"""Printing for people and for scripts. Nothing printed here is ever read as markup."""

import re
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

import msgspec
import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object, for scripts.")]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _plain(text: str) -> str:
    """Replace control characters, so that text from a user's file cannot send escape codes to the terminal."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def print_json(value: object) -> None:
    """One line of UTF-8 JSON on stdout. Takes whatever msgspec can encode."""
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()


def say(text: str = "") -> None:
    print(_plain(text))


def warn(text: str) -> None:
    print(_plain(text), file=sys.stderr)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns, never cut short, so that the output can be piped."""
    lines = [list(headings), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        say("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())


def counted(count: int, noun: str) -> str:
    """ "1 card", "1,200 cards"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
