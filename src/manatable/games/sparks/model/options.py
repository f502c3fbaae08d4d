"""The four campaign options (S1, S2, S17, S33)."""

from manatable.engine.table.hooks.campaign import CampaignOption
from manatable.engine.table.table import Table
from manatable.games.sparks.model.anchors import Anchor

PLOT_XP = 1

OPTIONS = (
    CampaignOption(
        "cast-spells",
        "Spells, once cast",
        {"discard": "Go to the discard", "hand": "Return to hand"},
        "discard",
        Anchor.OPTIONS,
    ),
    CampaignOption("move", "Move", {"free": "Free, once a round", "action": "Costs the action"}, "free", Anchor.RANGE),
    CampaignOption(
        "round", "Round", {"declare": "Declare, then resolve", "turn": "Choose on your turn"}, "declare", Anchor.ROUND
    ),
    CampaignOption(
        "major-plot-xp",
        "Major plot point",
        {"printed": "1 XP, as printed"},
        "printed",
        Anchor.EXPERIENCE,
        number="Any number of XP",
    ),
)


def spells_return_to_hand(table: Table) -> bool:
    return table.option("cast-spells") == "hand"


def move_costs_action(table: Table) -> bool:
    return table.option("move") == "action"


def declares_first(table: Table) -> bool:
    return table.option("round") == "declare"


def major_plot_xp(table: Table) -> int:
    chosen = table.option("major-plot-xp")
    return PLOT_XP if chosen == "printed" else int(chosen)
