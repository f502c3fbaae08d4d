"""`cards explain` and `cards coverage`: what a game will do with a card's text."""

from collections import Counter
from enum import StrEnum
from typing import Annotated

import typer

from manatable.cli.output import JsonFlag, print_json, print_table, say
from manatable.errors import ManatableError


class Game(StrEnum):
    nor = "nor"
    sparks = "sparks"


GameOption = Annotated[Game, typer.Option(case_sensitive=False, help="Whose rules carry the text out.")]


def register(app: typer.Typer, cards_app: typer.Typer) -> None:
    cards_app.command()(explain)
    cards_app.command()(coverage)


def explain(
    name: Annotated[str, typer.Argument(help="A card's name.")], game: GameOption, as_json: JsonFlag = False
) -> None:
    """Say whether a card plays itself in a game, and what each of its abilities will do."""
    from manatable.engine.effects import support
    from manatable.games import RULESETS
    from manatable.store.library import open_library

    library = open_library()
    card = library.find(name)
    if card is None:
        close = library.suggest(name)
        raise ManatableError(f"No card is named {name!r}.{f' Did you mean {close[0]!r}?' if close else ''}")
    found, cautions = support.explain(card, RULESETS[game]), RULESETS[game].cautions(card)
    if as_json:
        print_json({"name": card.name, "status": found.status, "abilities": found.abilities, "cautions": cautions})
        return
    status = found.status if RULESETS[game].can_be_played(card) else "not played"
    say(f"{card.name}: {status} in {RULESETS[game].title}")
    for caution in cautions:
        say(f"  Caution: {caution.label}. {caution.detail}")
    for ability in found.abilities:
        say(f"\n  {ability.text}\n  {ability.status}: {ability.does}")


def coverage(
    game: GameOption,
    query: Annotated[str, typer.Option(help="Only the cards that this search finds.")] = "",
    as_json: JsonFlag = False,
) -> None:
    """Count the cards that are automatic, assisted and manual in a game."""
    from manatable.engine.effects import support
    from manatable.games import RULESETS
    from manatable.store.library import open_library

    _, cards = open_library().search(query, 0)
    rules = RULESETS[game]
    statuses = {card.name: support.status(card, rules) for card in cards if rules.can_be_played(card)}
    left_out = len({card.name for card in cards} - statuses.keys())
    counts = Counter(statuses.values())
    if as_json:
        print_json({"total": len(statuses), "counts": counts, "cards": statuses, "left_out": left_out})
        return
    if left_out:
        say(f"Left out, since nobody can play them in {rules.title}: {left_out:,}")
    if not statuses:
        say(f"No {'other ' if left_out else ''}card matches that search.")
        return
    rows = [(status, f"{counts[status]:,}", f"{counts[status] / len(statuses):.1%}") for status in support.STATUSES]
    print_table(("Status", "Cards", "Share"), rows)
