"""`manatable simulate`."""

import sys
from contextlib import closing, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from manatable.cli.output import JsonFlag, counted, print_json, print_table, say

if TYPE_CHECKING:
    from manatable.sim.fight import FightSetup
    from manatable.sim.report import Report, Tally

_WORTH_WORKERS = 20
"""With fewer fights than this, playing them here is quicker than starting worker processes."""


def register(app: typer.Typer, _cards_app: typer.Typer) -> None:
    app.command()(simulate)


def simulate(
    file: Annotated[Path, typer.Argument(help="A TOML file that names the party and its enemies, or an adventure.")],
    scene: Annotated[int | None, typer.Option(help="In an adventure: which scene, counting from 1.")] = None,
    mark: Annotated[list[str] | None, typer.Option(help="In an adventure: a mark that the story has left.")] = None,
    fight: Annotated[str, typer.Option(help="In a scene with several fights: the title of one.")] = "",
    party: Annotated[
        Literal["casual", "sharp"], typer.Option(case_sensitive=False, help="How well the party plays.")
    ] = "casual",
    fights: Annotated[int | None, typer.Option(help="How many to play: 200 if unset. With --within, the most.")] = None,
    within: Annotated[
        float | None, typer.Option(metavar="POINTS", help="Stop once the chance to win is known to so many points.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    workers: Annotated[int | None, typer.Option(min=1, max=64, help="Processes to use; one a core if unset.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Let bots play a fight many times, and report how it goes."""
    from msgspec.structs import replace

    from manatable.generator.ahead import with_tuning
    from manatable.sim.files import read_fight
    from manatable.sim.report import Tally
    from manatable.sim.stopping import most_fights
    from manatable.store.library import open_library

    most = most_fights(fights, within)
    setup, title = read_fight(file, open_library(), scene, mark or (), fight, with_tuning)
    setup = replace(setup, party=party)
    tally, health = Tally(setup, most, within), "Health" if setup.game == "sparks" else "life"
    try:
        _run(setup, tally, seed, 1 if workers is None and most < _WORTH_WORKERS else workers, shows_count=not within)
    except KeyboardInterrupt:
        if tally.endings and not as_json:
            played = len(tally.endings)
            how_many = counted(played, "fight") if within else f"{played:,} of {counted(most, 'fight')}"
            say(f"Stopped after {how_many}.")
            _describe(tally.report(), health)
        raise
    if as_json:
        print_json(tally.report())
        return
    if title:
        say(f"Scene {scene}: {title}" + (f" (marks: {', '.join(mark)})" if mark else ""))
    _describe(tally.report(), health)


def _run(setup: "FightSetup", tally: "Tally", seed: int, processes: int | None, *, shows_count: bool) -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from manatable.sim.simulator import WorkerProcesses, filling

    console = Console(file=sys.stderr)
    columns = (*Progress.get_default_columns(), *([MofNCompleteColumn()] if shows_count else []))
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with bar, nullcontext() if processes == 1 else closing(WorkerProcesses(processes)) as pool:
        task = bar.add_task("Fighting", total=tally.most_fights)
        for share in filling(tally, setup, seed, pool):
            bar.update(task, completed=round(share * tally.most_fights))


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
    say(f"These are bots' results, with a {report.party} party. People play differently.")
