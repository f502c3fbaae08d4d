"""`manatable nor`: the game's sums, without a table."""

from typing import TYPE_CHECKING, Annotated

import typer

from manatable.cli.nor_break import break_object
from manatable.cli.output import JsonFlag, print_json, say
from manatable.errors import ManatableError

if TYPE_CHECKING:
    from manatable.games.nor.duel import Fighter

_FIGHTER = 'A card\'s name, or a stat line such as 3/3 or "4/4/2 flying deathtouch".'
_LONGEST_LINE = 200


def _fighter(text: str) -> "Fighter":
    from manatable.engine.commands.stat_line import read_stat_line
    from manatable.games.nor.duel import Fighter
    from manatable.store.library import open_library

    if len(text) > _LONGEST_LINE:
        raise ManatableError(f"A card's name or a stat line has at most {_LONGEST_LINE} characters.")
    if typed := read_stat_line(text):
        return Fighter(*typed)
    library = open_library()
    if card := library.find(text):
        names = [face.name.casefold() for face in card.faces]
        named = text.strip().casefold()
        return Fighter(card, face=names.index(named) if named in names else 0)
    near = library.suggest(text, 3)
    hint = f"Did you mean {' or '.join(near)}?" if near else "Real cards come with `manatable cards update`."
    raise ManatableError(f"{text!r} is neither a stat line such as 3/3 nor a card in the library. {hint}")


def attack(
    attacker: Annotated[str, typer.Argument(help=_FIGHTER)],
    defender: Annotated[str, typer.Argument(help=_FIGHTER)],
    roll: Annotated[int, typer.Option(min=1, max=20, help="The ToHit roll.")] = 10,
    backfire: Annotated[int, typer.Option(min=1, max=20, help="The roll on the Backfire table, after a 1.")] = 10,
    json: JsonFlag = False,
) -> None:
    """Play one attack, with its Recoil, and show each sum."""
    from manatable.games.nor.duel import duel

    result = duel(_fighter(attacker), _fighter(defender), (roll, backfire) if roll == 1 else (roll,))
    if json:
        print_json(result)
        return
    for step in result.steps:
        say(step)
    say()
    for fate in (result.attacker, result.defender):
        say(f"{fate.name}: Health {fate.health}, {fate.state}")


def register(app: typer.Typer, cards_app: typer.Typer) -> None:
    nor_app = typer.Typer(help="Work out an attack or a blow on an object in [NoR]RPG.", no_args_is_help=True)
    nor_app.command("attack")(attack)
    nor_app.command("break")(break_object)
    app.add_typer(nor_app, name="nor")
