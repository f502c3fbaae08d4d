"""`manatable nor break`: one hit on a door, a wall or an object."""

import re
from typing import Annotated

import typer

from manatable.cli.output import JsonFlag, print_json, say
from manatable.errors import ManatableError
from manatable.games.nor.model import materials
from manatable.games.nor.model.materials import strike
from manatable.maps.substance import MATERIALS, substance

_UNIT = re.compile(r'\s*(["”″]|in|inch|inches)\s*\Z', re.IGNORECASE)


def _thickness(typed: str) -> float:
    """Inches as the rulebook writes them, 6", or as a number or a fraction."""
    above, slash, below = _UNIT.sub("", typed).partition("/")
    try:
        return float(above) / float(below) if slash else float(above)
    except (ValueError, ZeroDivisionError):
        raise ManatableError(f"{typed!r} is not a thickness. Give inches, such as 6, 2.5 or 1/2.") from None


def break_object(
    material: Annotated[str, typer.Argument(help=f"One of: {', '.join(MATERIALS)}.")],
    inches: Annotated[str, typer.Argument(help="How thick it is, such as 6, 2.5 or 1/2.")],
    power: Annotated[int, typer.Option(help="The attack's power, or the spell's damage.")],
    json: JsonFlag = False,
) -> None:
    """Hit an object once, and show the HP and toughness it has left."""
    target = substance(material, _thickness(inches))
    blow = strike(target, power)
    if json:
        print_json(
            {
                "hp": materials.hp(blow.after),
                "toughness": materials.toughness(blow.after),
                "destroyed": blow.destroyed,
                "tunnelled": blow.tunnelled,
                "inches": blow.after.inches,
                "before": {"hp": materials.hp(target), "toughness": materials.toughness(target)},
                "steps": blow.steps,
            }
        )
        return
    say(f'{target.inches:g}" of {target.material} is {materials.plate(target)}.')
    for step in blow.steps:
        say(step)
