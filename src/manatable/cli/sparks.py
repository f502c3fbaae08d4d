"""`manatable sparks check` and `options`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from manatable.cli.output import JsonFlag, counted, print_json, print_table, say
from manatable.errors import ManatableError

if TYPE_CHECKING:
    from manatable.cards.library import CardLibrary
    from manatable.cards.model import Card


def register(app: typer.Typer, _cards_app: typer.Typer) -> None:
    sparks = typer.Typer(help="Work out SPARKS checks and list legal cards.", no_args_is_help=True)
    sparks.command()(check)
    sparks.command()(options)
    app.add_typer(sparks, name="sparks")


def check(
    colors: Annotated[str, typer.Option(help="The character's colour identity, such as WU; C for colourless.")],
    motivation: Annotated[str, typer.Option(help="Any word on the colour wheel, such as Freedom.")],
    difficulty: Annotated[str, typer.Option(help="average, hard or extreme.")],
    pay: Annotated[list[str] | None, typer.Option(help="A card to discard. Repeat it for more.")] = None,
    sets: Annotated[list[str] | None, typer.Option(help="Take each card's rarity from these sets: ISD,DKA.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """The cost of a skill check, and whether these cards pay it."""
    from manatable.games.sparks.model import wheel
    from manatable.store.library import open_library

    motivation = wheel.motivation_named(motivation)
    cost = wheel.check_cost(wheel.identity_named(colors), motivation, wheel.difficulty_named(difficulty))
    library = open_library()
    codes = _set_codes(library, sets) if sets else []
    cards = [_card(library, name, codes) for name in pay or ()]
    payments = [{"name": card.name, "rarity": card.rarity, "pays": wheel.payment(card, motivation)} for card in cards]
    paid = sum(wheel.payment(card, motivation) for card in cards)
    success = paid >= cost.cost
    if as_json:
        print_json({"cost": cost.cost, "paid": paid, "success": success, "sum": cost.sum, "payments": payments})
        return
    say(f"Cost: {cost.sum}. {cost.why}")
    for card in cards:
        say(f"{card.name} ({card.rarity}) pays {wheel.payment_sum(card, motivation)}.")
    say(f"Paid {paid} of {cost.cost}: the check {'succeeds' if success else 'fails'}.")


def options(
    sets: Annotated[list[str], typer.Option(help="Set codes or a block's name: ISD,DKA. MTS is the starter set.")],
    character: Annotated[str, typer.Option(help="List this character's support cards instead.")] = "",
    as_json: JsonFlag = False,
) -> None:
    """The legal characters in these sets, or one character's legal support cards."""
    from manatable.games.sparks.model.creation import character_problems, support_problems
    from manatable.games.sparks.model.world import World
    from manatable.store.library import open_library

    library = open_library()
    codes = _set_codes(library, sets)
    world, pool = World(tuple(codes)), library.in_sets(codes)
    if character:
        card = _card(library, character, codes)
        if card.printing.set_code not in codes:
            raise ManatableError(f"{card.name} is not in {', '.join(codes)}.")
        if problems := character_problems(world, card):
            raise ManatableError("That is not a legal character. " + " ".join(problem.text for problem in problems))
        lists = {
            "support": [held for held in pool if not support_problems(world, card.cost_colors, held)],
            "pets": [held for held in pool if not support_problems(world, card.cost_colors, held, "pet")],
        }
    else:
        lists = {"characters": [card for card in pool if not character_problems(world, card)]}
    rows = {
        title: [_summary(card, as_character=title == "characters") for card in cards] for title, cards in lists.items()
    }
    if as_json:
        print_json(rows)
        return
    shown = rows["support" if character else "characters"]
    print_table(["Name", "Cost", "Type", "Note"], [list(row.values()) for row in shown])
    say(counted(len(shown), "legal support card" if character else "legal character") + ".")


def _summary(card: "Card", *, as_character: bool) -> dict[str, str]:
    from manatable.games.sparks.model.advice import advise
    from manatable.games.sparks.model.world import World

    warnings = "; ".join(advice.label for advice in advise(World(), card, as_character) if advice.warning)
    return {"name": card.name, "cost": card.front.cost, "type": card.front.type_line, "warning": warnings}


def _set_codes(library: "CardLibrary", typed: Sequence[str]) -> list[str]:
    """Return the set codes for what was typed. Each item is tried as set codes, a block's name, then a set's name."""
    known = library.sets()
    by_code = {each.code.casefold(): each.code for each in known}
    codes: list[str] = []
    for item in filter(None, (part.strip().casefold() for part in ",".join(typed).replace(";", ",").split(","))):
        if by_code.keys() >= set(item.split()):
            codes += [by_code[word] for word in item.split()]
            continue
        found = [each.code for each in known if each.block.casefold() == item.removesuffix(" block")]
        found = found or [each.code for each in known if each.name.casefold() == item]
        if not found:
            raise ManatableError(f"The library has no set “{item.upper()}”. `manatable cards update` adds real cards.")
        codes += found
    if not codes:
        raise ManatableError("Name at least one set, such as --sets ISD,DKA.")
    return list(dict.fromkeys(codes))


def _card(library: "CardLibrary", name: str, sets: Sequence[str]) -> "Card":
    card = library.find(name)
    if card is None:
        close = library.suggest(name, 3)
        raise ManatableError(f"No card is called “{name}”." + (f" Did you mean {' or '.join(close)}?" if close else ""))
    return (library.get(card.key, sets) or card) if sets else card
