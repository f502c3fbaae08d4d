"""The lands that each player begins a fight with, in a campaign that gives any (N51)."""

from collections import Counter

from manatable.engine.actions import payment, verbs, zones
from manatable.engine.model.entities import GameObject
from manatable.engine.table.table import Table
from manatable.games.nor.model.character import is_land
from manatable.games.nor.model.entities import unnoticed

RULE = "starting-lands"


def count(table: Table) -> int:
    return int(table.option("starting-lands"))


def _colors_wanted(table: Table, cards: list[GameObject]) -> Counter[str]:
    return Counter(color for card in cards for color in table.card(card).cost_colors)


def take(table: Table, player: str) -> None:
    """Put the lands into play from the library: basics first, and among those a colour that the player still lacks."""
    if not count(table):
        return
    library = table.objects(player, "library")
    in_hand = _colors_wanted(table, [*table.objects(player, "hand"), *table.objects(player, "command")])
    in_deck = _colors_wanted(table, library)
    # Sorted by name, so that the choice tells nothing about the library's order.
    lands = sorted((it for it in library if is_land(table.card(it))), key=lambda it: table.card(it).name)
    makes = {land.id: set(payment.could_produce(table, land.id, at_will=True)) for land in lands}
    covered: set[str] = set()

    def worth(land: GameObject) -> tuple[int, ...]:
        made, new = makes[land.id], makes[land.id] - covered
        wanted = (sum(wants[color] for color in colors) for colors in (new, made) for wants in (in_hand, in_deck))
        return "Basic" in table.card(land).front.supertypes, bool(made), *wanted

    taken = []
    with unnoticed(table):
        for _ in range(min(count(table), len(lands))):
            land = max(lands, key=worth)
            lands.remove(land)
            covered |= makes[land.id]
            if placed := zones.move(table, land, "battlefield"):
                taken.append(table.update(placed, tapped=False))
    zones.shuffle(table, player)
    if taken:
        table.say(table.player(player), " begins with ", *verbs.listed(taken), ".", rule=RULE, house=True)
