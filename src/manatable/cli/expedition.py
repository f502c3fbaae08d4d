"""`manatable expedition`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from manatable.cli.output import JsonFlag, counted, print_json, print_table, say, warn
from manatable.errors import ManatableError

if TYPE_CHECKING:
    from manatable.cards.library import CardLibrary
    from manatable.story.heroes import PackedHero
    from manatable.story.model import Adventure

_COMPANIONS = {"nor": 0, "sparks": 2}
_MOST_SEED = 10**14


def register(app: typer.Typer, _cards_app: typer.Typer) -> None:
    app.command()(expedition)


def expedition(
    game: Annotated[Literal["nor", "sparks"], typer.Option(case_sensitive=False, help="Which game.")],
    seed: Annotated[int, typer.Option(min=0, max=_MOST_SEED, help="The same seed gives the same run.")] = 0,
    deck: Annotated[str, typer.Option(metavar="FILE", help="In NoR: the hero's decklist.")] = "",
    sets: Annotated[str, typer.Option(help="The world's set codes, such as ISD,DKA.")] = "",
    theme: Annotated[str, typer.Option(metavar="QUERY", help="A search that every enemy must match.")] = "",
    difficulty: Annotated[Literal["easy", "fair", "tough", "deadly"], typer.Option(case_sensitive=False)] = "fair",
    companions: Annotated[
        int | None, typer.Option(min=0, max=5, help="Ready-made companions: none in NoR and two in SPARKS if unset.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write it as an adventure file.")] = None,
    play: Annotated[
        int | None,
        typer.Option(min=1, max=10_000, metavar="N", help="Let bots play N runs, with seeds from --seed up."),
    ] = None,
    party: Annotated[
        Literal["casual", "sharp"], typer.Option(case_sensitive=False, help="How well the bots play the party.")
    ] = "casual",
    as_json: JsonFlag = False,
) -> None:
    """Make a new adventure from a world's cards, or let bots play some."""
    from msgspec.structs import replace

    from manatable.generator import playing
    from manatable.generator.expedition import generate, led_by
    from manatable.generator.templates import read_words
    from manatable.generator.world import open_world, sets_for
    from manatable.paths import data_folder
    from manatable.store.adventures import write_adventure
    from manatable.store.library import open_library
    from manatable.story.model import Recipe

    if out:
        _need_a_place(out, deck)
    library, words = open_library(), read_words(data_folder())
    hero = _hero_of(deck, game, library) if deck else None
    codes = tuple(re.findall(r"[^\s,+]+", sets)) or (sets_for(library, hero.cards) if hero and not theme else ())
    world = open_world(library, game, codes, theme)
    size = 1 + (_COMPANIONS[game] if companions is None else companions)
    recipe = Recipe(game, seed, codes, theme, difficulty, size)
    adventure = generate(recipe, world, words)
    if out:
        _write(out, write_adventure(led_by(hero, adventure) if hero else adventure, {})[0])
    stops = _stops(adventure)
    facts: dict[str, object] = {"title": adventure.title, "seed": seed, "sets": world.sets, "stops": stops}
    if play:
        runs = ((it, generate(replace(recipe, seed=it), world, words)) for it in range(seed, seed + play))
        results = [playing.play(run, party, number, hero).result for number, run in runs]
        won, lost, stuck = results.count("won"), results.count("lost"), results.count("stuck")
        facts |= {"runs": play, "won": won, "lost": lost, "stuck": stuck, "party": party}
    if as_json:
        print_json(facts)
    elif play:
        say(f"A {party} party won {won:,} of {counted(play, 'run')} ({won / play:.0%}), and {stuck:,} stuck.")
    else:
        say(f"{adventure.title}\n{adventure.pitch}\n")
        # These are the numbers that `simulate --scene` takes.
        rows = (
            (scene, it["title"], it["kind"], " ".join(str(to + 1) for to in it["next"]), "; ".join(it["enemies"]))
            for scene, it in enumerate(stops, 1)
        )
        print_table(["Scene", "Stop", "Kind", "Leads to", "Enemies"], rows)
    if out and not as_json:
        say(f"\nIt is in {out}. Import it under “Scenes and adventures”.")


def _need_a_place(out: Path, deck: str) -> None:
    if out.exists() and not out.is_file():
        raise ManatableError(f"{out} is a folder or a device. Give --out a file's name, such as run.toml.")
    if deck and out.resolve() == Path(deck).resolve():
        raise ManatableError(f"{out} is the deck, which would be lost. Give --out another name.")


def _write(out: Path, content: bytes) -> None:
    from manatable.paths import write_whole

    try:
        write_whole(out, content)
    except OSError as error:
        cause = f"{error.filename} is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise ManatableError(f"{out} cannot be written: {cause}.") from None


def _hero_of(file: str, game: str, library: "CardLibrary") -> "PackedHero":
    from manatable.cli.deck import content_of, describe
    from manatable.decks.reader import read_deck
    from manatable.generator.heroes import of_deck
    from manatable.store.hero_files import try_out

    if game != "nor":
        raise ManatableError("A SPARKS character is not a deck. Use --game nor, or choose a world with --sets.")
    deck = read_deck(content_of(file), library)
    for problem in deck.problems:
        warn(describe(problem))
    if not deck.played:
        advice = "Write one card a line, such as “4 Cinder Jab”."
        advice = advice if library.counts().real else f"{advice} Real cards need `manatable cards update` first."
        raise ManatableError(f"No card of a deck could be read from {file}. {advice}")
    hero = of_deck(deck, "" if file == "-" else Path(file).stem.encode(errors="replace").decode())
    try_out(hero)
    return hero


def _stops(adventure: "Adventure") -> list[dict[str, Any]]:
    from manatable.story.model import Battle
    from manatable.story.route import stops_of

    names, scenes = {it.key: it.name for it in adventure.carried}, {it.title: it for it in adventure.scenes}
    found = []
    for stop in stops_of(scenes):
        lines = (line for part in scenes[stop.title].parts if isinstance(part, Battle) for line in part.lines())
        enemies = list(dict.fromkeys(names[line.card] for line in lines if not line.reserve))
        found.append({"title": stop.title, "kind": stop.kind, "next": stop.next, "enemies": enemies})
    return found
