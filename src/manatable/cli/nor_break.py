"""`manatable nor break`: one hit on a door, a wall or a thing."""

from typing import Annotated

import typer

from manatable.cli.output import JsonFlag, print_json, say
from manatable.games.nor.materials import MATERIALS, strike, substance


def break_object(
    material: Annotated[str, typer.Argument(help=f"One of: {', '.join(MATERIALS)}.")],
    inches: Annotated[float, typer.Argument(help="How thick it is.")],
    power: Annotated[int, typer.Option(help="The attack's power, or the spell's damage.")],
    json: JsonFlag = False,
) -> None:
    """Hit an object once, and show the HP and toughness it has left."""
    target = substance(material, inches)
    blow = strike(target, power)
    if json:
        print_json(
            {
                "hp": blow.after.hp,
                "toughness": blow.after.toughness,
                "destroyed": blow.destroyed,
                "tunnelled": blow.tunnelled,
                "inches": blow.after.inches,
                "before": {"hp": target.hp, "toughness": target.toughness},
                "steps": blow.steps,
            }
        )
        return
    say(f'{target.inches:g}" of {target.material} is {target.plate}.')
    for step in blow.steps:
        say(step)
