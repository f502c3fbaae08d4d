"""`manatable doctor`: why a friend cannot join."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from manatable.cli.output import JsonFlag, print_json, say

if TYPE_CHECKING:
    from manatable.server.hosting.checkup import Checkup

_PATIENCE_SECONDS = 45
_MARKS = {"ok": "ok", "note": "note", "problem": "PROBLEM"}
_INDENT = " " * 9


def doctor(json: JsonFlag = False) -> None:
    """Find out why a friend cannot join. The report holds no key."""
    from manatable.paths import data_folder
    from manatable.server.hosting.checkup import check_stopped
    from manatable.server.hosting.ports import DEFAULT_PORT

    checkup = _ask_the_table(data_folder()) or check_stopped(data_folder(), DEFAULT_PORT)
    if json:
        print_json(checkup)
    else:
        _print(checkup)
    if not checkup.ok:
        raise typer.Exit(1)


def _print(checkup: "Checkup") -> None:
    for check in checkup.checks:
        title = "WebSockets" if check.name == "websockets" else check.name.capitalize()
        say(f"{_MARKS[check.status]:{len(_INDENT)}}{title}: {check.found}")
        if check.advice:
            say(textwrap.fill(check.advice, 100, initial_indent=_INDENT, subsequent_indent=_INDENT))
        if check.command:
            say(f"{_INDENT}  {check.command}")


def _ask_the_table(data: Path) -> "Checkup | None":
    import httpx
    import msgspec

    from manatable.server.hosting.checkup import Checkup
    from manatable.server.hosting.running import running_table

    if not (table := running_table(data)):
        return None
    headers = {"authorization": f"Bearer {table.host_key}"}
    try:
        answer = httpx.get(f"{table.url}/api/doctor", headers=headers, timeout=_PATIENCE_SECONDS, trust_env=False)
        return msgspec.json.decode(answer.content, type=Checkup)
    except (httpx.HTTPError, msgspec.DecodeError):
        return None


def register(app: typer.Typer, cards_app: typer.Typer) -> None:
    app.command("doctor")(doctor)
