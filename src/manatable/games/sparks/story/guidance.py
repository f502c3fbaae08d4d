"""What the table tells a solo player: each rule as it first comes up, and what to do next."""

from collections.abc import Iterator

from manatable.engine.actions import unfinished
from manatable.engine.casting import casting
from manatable.engine.model.entities import GameObject
from manatable.engine.table.table import Table
from manatable.games.sparks.commands import experience
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Check, Fight, Sheet, Turn
from manatable.games.sparks.table import figures
from manatable.games.sparks.turns import intents
from manatable.oracle.describe.nouns import listed
from manatable.story import friends, telling
from manatable.story.rules import Lesson

_NAMED = 2
"""How many cards a hint names before it counts the rest."""

LESSONS: dict[str, Lesson] = {
    Anchor.CHARACTER: Lesson(
        "You are a card",
        "One creature card is your character: its power is how hard you hit, and its colour is what you care about. "
        "The cards in your hand are all your spells and gear. There is no deck, and there are no dice.",
    ),
    Anchor.CHECK_COST: Lesson(
        "Say why you do it",
        "A check costs 1, 2 or 3 by how hard it is. A motivation in your own colour takes 1 off, and one that opposes "
        "your colour adds 1.",
    ),
    Anchor.CHECK_PAYMENT: Lesson(
        "Pay in cards",
        "You pay for a check by discarding: a Common pays 1, or 2 if it shares a colour with your motivation. You may "
        "always keep your cards and fail instead.",
    ),
    Anchor.SCENES: Lesson(
        "Spent until the scene ends",
        "A discarded card comes back when the scene ends, so one spent on a check is missing from that scene's fight.",
    ),
    Anchor.ROUND: Lesson(
        "Declare, then resolve",
        "Each round the enemies say what they will do, then you do. The turns then run in initiative order.",
    ),
    Anchor.HEALTH: Lesson(
        "One Health for each side",
        "Your party shares 20 Health a day, and the enemies share theirs. The fight is won when they have none, or "
        "when all of them are downed.",
    ),
    Anchor.ACTIONS: Lesson(
        "One action a round",
        "Attack, or cast one spell. Instants are extra: cast them whenever you have the mana.",
    ),
    Anchor.MANA: Lesson(
        "Mana builds up",
        "You start a fight with 3 mana and gain 2 after each turn: one of your colour and one of the terrain's. "
        "What you do not spend, you keep.",
    ),
    Anchor.ATTACKS: Lesson(
        "Block or let it through",
        "An attack that nobody blocks comes off that side's Health. A blocker takes the damage instead and hits back, "
        "once a round (a house ruling).",
    ),
    Anchor.INITIATIVE: Lesson(
        "Who goes first",
        "First strike goes before everyone. Then haste adds 3, matching the terrain adds 1, and a card discarded in "
        "the first round adds its cost. You win ties.",
    ),
    Anchor.RANGE: Lesson(
        "Melee and range",
        "You can only hit an enemy in your own group, so an attack moves you there first, for free "
        "(a house ruling). Spells reach anyone.",
    ),
    Anchor.DOWNED: Lesson(
        "Downed",
        "A character who takes their toughness in damage in one round is downed, and can neither act nor block. "
        "Any life gain stands their whole side up again.",
    ),
    Anchor.SURPRISE: Lesson("Surprise", "Whoever is surprised neither acts nor blocks in the first round."),
    Anchor.TAPPED: Lesson("Tapped", "A tapped creature cannot attack, cast or block until the end of its next turn."),
    Anchor.SUMMONS: Lesson("Summons", "A summon blocks for free, but ordering it to attack takes your action."),
    Anchor.WILDER: Lesson(
        "Your pet",
        "A Wilder's pet starts every fight in play. It blocks for free, and attacks when you spend your action on it.",
    ),
    Anchor.RAGE: Lesson("Rage", "A character with Rage may discard a card to add its cost to their next damage."),
    Anchor.EVASION: Lesson("Evasion", "A character with Evasion may discard any card to cancel an attack on them."),
    Anchor.HEXPROOF: Lesson("Hexproof", "Once a scene, a creature with hexproof may cancel a spell aimed at it."),
    Anchor.EQUIPMENT: Lesson("Equipment", "Casting it takes your action. Putting it on costs only mana."),
    Anchor.OUTSIDE_COMBAT: Lesson(
        "Spells before a fight",
        "Outside a fight spells cost no mana, and what they leave in play lasts for the scene. So cast your summons, "
        "Auras and gear before you start one: the enemies will not wait for you to.",
    ),
    Anchor.EXPERIENCE: Lesson(
        "Experience",
        "Spend XP at the start of a scene, before you play a card: 1 improves your bonus ability, 2 buys a card.",
    ),
}


def topics(table: Table) -> Iterator[str]:
    part = telling.current_part(table)
    if table.all(Check):
        yield from (Anchor.CHECK_COST, Anchor.CHECK_PAYMENT)
    elif part and part.kind == "check":
        yield from (Anchor.CHARACTER, Anchor.CHECK_COST)
    elif fight := figures.running_fight(table):
        yield from (Anchor.ROUND, Anchor.HEALTH) if fight.round == 1 else (Anchor.ACTIONS, Anchor.MANA)
    elif _fight_is_ahead(table):
        yield Anchor.OUTSIDE_COMBAT
    elif not table.find(Fight):
        yield Anchor.CHARACTER


def _fight_is_ahead(table: Table) -> bool:
    part = telling.current_part(table)
    return part is not None and part.kind == "fight" and table.find(Fight) is None


def hint(table: Table) -> str:
    fight = figures.running_fight(table)
    mine = table.own_players()
    if any(check.player == player.id for check in table.all(Check) for player in mine):
        return "Choose your motivation, then pay for it or let the check fail."
    if fight is None:
        return _between_fights(table)
    if unfinished.is_asked(table, mine):
        return "The fight waits for your answer."
    if (part := telling.current_part(table)) and part.verdict(table) is not None:
        return ""
    for player in mine:
        whose = f"{player.name}'s" if len(mine) > 1 else "your"
        if fight.turn == player.id and table.get(Turn, player.id).choosing:
            return f"It is {whose} turn. Attack, tap a lit card, or pass."
        if player in intents.undeclared(table, "party") and not intents.why_not_now(table, player):
            return f"Declare {whose} action: attack, tap a lit card, or pass."
    return friends.while_others_play(table)


def _between_fights(table: Table) -> str:
    hints = []
    sheets = [table.get(Sheet, it.id) for it in table.own_players() if not experience.why_not_shop(table, it)]
    if (xp := max((sheet.xp for sheet in sheets), default=0)) > 0 and telling.current_part(table):
        hints.append(f"You have {xp} XP, which can be spent until you play a card.")
    if _fight_is_ahead(table):
        hints.append(_getting_ready(table))
    return " ".join(hints)


def _getting_ready(table: Table) -> str:
    for player in table.own_players():
        for obj in table.objects(player.id, "battlefield"):
            if "Equipment" in table.card(obj).front.subtypes and not obj.attached_to:
                return f"Nobody is wearing {table.name(obj.id)} yet: tap it, beside your character, to equip it."
    hand = (obj for player in table.own_players() for obj in table.objects(player.id, "hand"))
    names = list(dict.fromkeys(table.name(obj.id) for obj in hand if _is_worth_casting_early(table, obj)))
    if not names:
        return "You have time to get ready: spells are free until the fight starts, and an Aura lasts through it."
    shown = names if len(names) <= _NAMED + 1 else [*names[:_NAMED], f"{len(names) - _NAMED} more"]
    return f"Get ready first, while spells are free: tap {listed(shown)} to cast {'them' if names[1:] else 'it'}."


def _is_worth_casting_early(table: Table, obj: GameObject) -> bool:
    face = table.card(obj).front
    lasts = "Creature" in face.types or "Equipment" in face.subtypes
    return lasts and any(casting.possible_casts(table, obj.controller, obj))
