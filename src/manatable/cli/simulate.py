"""`manatable simulate`."""

import sys
from contextlib import closing, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from manatable.cli.output import JsonFlag, counted, print_json, print_table, say

if TYPE_CHECKING:
    from manatable.sim.fight import FightSetup
    from manatable.sim.report import Report, Tally

_MOST_FIGHTS = 100_000
_WORTH_WORKERS = 20
"""With fewer fights than this, playing them here is quicker than starting worker processes."""


def register(app: typer.Typer, _cards_app: typer.Typer) -> None:
    app.command()(simulate)


def simulate(
    file: Annotated[Path, typer.Argument(help="A TOML file that names the party and its enemies.")],
    fights: Annotated[int, typer.Option(min=1, max=_MOST_FIGHTS, help="How many fights to play.")] = 200,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    workers: Annotated[int | None, typer.Option(min=1, max=64, help="Processes to use; one a core if unset.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Let bots play a fight many times, and report how it goes."""
    from manatable.sim.report import Tally
    from manatable.sim.simulation_file import read_simulation
    from manatable.store.library import open_library

    setup = read_simulation(file, open_library())
    tally, health = Tally(setup), "Health" if setup.game == "sparks" else "life"
    try:
        _run(setup, tally, fights, seed, 1 if workers is None and fights < _WORTH_WORKERS else workers)
    except KeyboardInterrupt:
        if tally.endings and not as_json:
            say(f"Stopped after {len(tally.endings):,} of {counted(fights, 'fight')}.")
            _describe(tally.report(), health)
        raise
    if as_json:
        print_json(tally.report())
    else:
        _describe(tally.report(), health)


def _run(setup: "FightSetup", tally: "Tally", fights: int, seed: int, processes: int | None) -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from manatable.sim.simulator import WorkerProcesses, batches

    console = Console(file=sys.stderr)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with bar, nullcontext() if processes == 1 else closing(WorkerProcesses(processes)) as pool:
        task = bar.add_task("Fighting", total=fights)
        for batch in batches(setup, fights, seed, pool):
            tally.endings += batch
            bar.advance(task, len(batch))


def _describe(report: "Report", health: str) -> None:
    from manatable.sim.report import mean

    low, high = report.interval
    say(f"The party wins {report.party_wins / report.fights:.0%} (95% interval: {low:.0%} to {high:.0%}).")
    outcomes = f"{report.party_wins:,} won, {report.enemy_wins:,} lost, {report.draws:,} drawn"
    say(f"{counted(report.fights, 'fight')}: {outcomes}.")
    say(f"On average a fight takes {mean(report.rounds):.1f} rounds.")
    say(f"The party ends with {mean(report.health):.1f} {health}, from {report.starting_health}.")
    say()
    print_table(["Character", "Down at the end"], [[it.name, f"{it.fights / report.fights:.0%}"] for it in report.down])
    say()
    for label, names in (
        ("Not played, since they need a person", [name for name in report.unplayed if name not in report.in_part]),
        ("Played without their by-hand text", report.in_part),
        ("The bots found no use for", report.unused),
    ):
        if names:
            say(f"{label}: {'; '.join(names)}.")
    say("These are bots' results. People play differently, and often better.")
