"""What the table tells a solo player: each rule as it first comes up, and what to do next."""

from collections.abc import Iterator

from manatable.engine.actions import stack, unfinished
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.table.table import Table
from manatable.games.nor.map.board import adjacent, current, figure_of
from manatable.games.nor.map.order import points_left
from manatable.games.nor.model.entities import in_fight, scene, turn_of
from manatable.games.nor.table import aspects, figures, timing
from manatable.games.nor.turns import active, attack
from manatable.story import friends, telling
from manatable.story.rules import Lesson

LESSONS: dict[str, Lesson] = {
    "stat-piles": Lesson(
        "Your deck is your character",
        "Twelve of your cards lie in six piles, and each pile's size is your score in that stat. The layout that the "
        "table suggests is a fine one to keep.",
    ),
    "challenges": Lesson(
        "Challenges",
        "Roll a d20 and add the stat. Invoke a card from that pile for +1: it is not spent. A tie is a success.",
    ),
    "action-points": Lesson(
        "Action Points",
        "1 AP buys a reroll, 4 life, two mana or a card, at any time. They only come back when you rest.",
    ),
    "passive-mana": Lesson(
        "Magic at leisure",
        "Outside a fight you have 3 mana each turn, and your piles are your hand. Charge to have 1 more next turn.",
    ),
    "aspects": Lesson(
        "Wear a creature",
        "On your own you are a 0/0. Cast a creature and wear it as an Aspect to take its power and toughness. Do it "
        "before a fight: you keep an Aspect and your gear, four things in all.",
    ),
    "starting-a-fight": Lesson(
        "A fight reshuffles you",
        "All that you are not wearing or carrying goes back into your library, and you draw seven. From here you "
        "need lands for mana, as in Magic.",
    ),
    "turns": Lesson(
        "The party's turn",
        "You and your companions share a turn: play a land, cast spells and move, then attack. The enemies go next.",
    ),
    "tohit": Lesson("ToHit", "Attacks and aimed spells roll a d20. Only a 1 fails, and a 20 is a critical."),
    "damage": Lesson(
        "Toughness is armour",
        "Damage taken is power − toughness + 1, and at least 1. It comes off a creature's Health, or your life, and "
        "does not heal by itself.",
    ),
    "recoil": Lesson("Recoil", "Whatever you attack hits you back at the same moment. Spells draw no Recoil."),
    "unconsciousness": Lesson(
        "Out cold",
        "A creature at exactly 0 Health is unconscious and harmless, and below 0 it dies. The fight is won when no "
        "enemy is left standing.",
    ),
    "dismissal": Lesson(
        "Losing an Aspect",
        "One hit as big as your Aspect's toughness knocks it off you. Keep another creature in hand, or wear armour.",
    ),
    "movement": Lesson(
        "Moving",
        "Outside a fight, walk anywhere you can reach. In one, you have your SPD in steps each turn, and the "
        "fastest move first. Attacks reach one square; spells reach whatever you can see.",
    ),
    "materials": Lesson(
        "Breaking things",
        "A door marked [3|2] has 3 hit points and toughness 2. A single hit of its toughness smashes it.",
    ),
    "summoning-sickness": Lesson("Summons wait a turn", "A summoned creature cannot attack until your next turn."),
    "intercepts": Lesson("Intercepts", "An untapped friend next to the target may take an attack in its place."),
    "mana-burn": Lesson("Mana Burn", "Spending more than 6 mana on your turn hurts: 1 life for 7, 3 for 8, 6 for 9."),
    "criticals": Lesson("Criticals", "A 20 adds half again to an attack, and doubles a spell."),
    "backfire": Lesson("Backfire", "On a 1 the action fails, and a second roll says whom it hits, if anyone."),
    "ending-a-fight": Lesson(
        "After a fight",
        "You deal twelve new cards, so your stats change. Lost life stays lost until you heal or rest.",
    ),
    "life-above-hp": Lesson("Too much life", "Life above your HP is yours for now, but leaks away between fights."),
}


def topics(table: Table) -> Iterator[str]:
    part = telling.current_part(table)
    if in_fight(table):
        yield from ("starting-a-fight", "turns") if scene(table).turn else ("starting-a-fight",)
    elif part and part.kind == "fight":
        yield from ("aspects", "passive-mana", "action-points")
    elif part and part.kind == "check":
        yield "challenges"
    elif part and part.kind == "task" and current(table):
        yield from ("movement", "materials")


def hint(table: Table) -> str:
    mine = [player for player in table.own_players() if not timing.why_helpless(table, player.id)]
    if in_fight(table):
        if unfinished.is_asked(table, mine):
            return "" if scene(table).turn else "A hand with two to five lands is worth keeping."
        awaited = active.awaited(table)
        due = next((player for player in mine if player.id in awaited), None)
        if (fight := telling.current_part(table)) and fight.verdict(table) is not None:
            return ""
        return _in_a_fight(table, due) if due and stack.is_empty(table.state) else friends.while_others_play(table)
    part = telling.current_part(table)
    bare = all(aspects.worn(table, player.id) is None for player in mine)
    if part and part.kind == "fight" and bare:
        return "You have time to get ready: tap a lit creature in your piles and wear it. Charge for a dearer one."
    return ""


def _faces_an_enemy(table: Table, obj: GameObject) -> bool:
    """Whether it can attack an enemy who is still standing. One who is out cold is no reason to stay put."""
    foes = (it for it in figures.figures(table) if figures.side_of(table, it) == "enemy")
    near = any(adjacent(table, obj.id, it.id) for it in foes if not figures.unconscious(table, it))
    return near and attack.has_a_blow_to_strike(table, obj, at_objects=False)


def _in_a_fight(table: Table, player: Player) -> str:
    can_strike = any(_faces_an_enemy(table, obj) for obj in table.objects(player.id, "battlefield"))
    if scene(table).phase == "combat":
        return "Tap a lit enemy to attack it, or end your turn."
    steps = []
    if not turn_of(table, player.id).lands and any(
        "Land" in table.card(it).types for it in table.objects(player.id, "hand")
    ):
        steps.append("play a land")
    steps.append("cast any lit card")
    if can_strike:
        steps.append("tap a lit enemy to attack it")
    elif aspects.worn(table, player.id) is None:
        steps.append("wear a creature if you can")
    elif (figure := figure_of(table, player.id)) and scene(table).phase == "main1" and points_left(table, figure):
        steps.append("move your figure towards an enemy")
    return f"Your turn: {', '.join(steps)}, then end your turn."
