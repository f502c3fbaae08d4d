"""The notes shown on a card for abilities that work differently in NoR."""

from manatable.engine.effects import game_text, support
from manatable.games.nor.model import recoil
from manatable.oracle import tree
from manatable.oracle.tree.walk import walk

_KEYWORDS = game_text.KEYWORDS | {"leyline", "siege"}
_ON_KEYWORDS = {
    "leyline": "Your opening hand is the one that you keep as a fight starts (house ruling).",
    "siege": "It stands on the map, where your side can attack it and the other side intercepts (house ruling).",
    "deathtouch": "Here it ignores toughness, and does not destroy.",
    "fear": "It takes half Recoil from a defender that is neither black nor an artifact (house ruling).",
    "flying": "It takes half Recoil from a defender with neither flying nor reach.",
    "indestructible": "It loses no Health. That does nothing for a Token or an Aspect.",
    "infect": "The counters equal the damage taken.",
    "intimidate": "It takes half Recoil from a defender that shares no colour with it and is no artifact.",
    "landwalk": "It takes half Recoil from a defender of that land's colour.",
    "lifelink": "You gain the damage dealt, before toughness.",
    "menace": "It cannot be intercepted.",
    "reach": "It deals full Recoil to fliers, and can intercept them.",
    "shadow": "It takes no Recoil from a defender without shadow.",
    "totem armor": "It also answers reaching 0 Health, and restores all of it.",
    "trample": "Damage beyond the victim's Health may hit a creature beside it.",
    "umbra armor": "It also answers reaching 0 Health, and restores all of it.",
    "vigilance": "It keeps its movement after attacking.",
    "wither": "The counters equal the damage taken.",
}
_ON_BLOCKING = "Blocking here means intercepting; it does not change Recoil."


def why_by_hand(ability: tree.Ability) -> str:
    for node in walk(ability):
        if isinstance(node, tree.Keyword) and node.name == "landwalk" and not recoil.basic_land_of(node):
            return "The GM rules on a landwalk that names no basic land type."
    return support.why_by_hand(ability, _KEYWORDS, game_text.RULE_NAMES)


def on(node: tree.Node) -> str:
    match node:
        case tree.Keyword():
            return _ON_KEYWORDS.get(node.name, "")
        case tree.Damage() | tree.Fight():
            return "A creature takes the damage less its toughness, plus 1, and at least 1."
        case tree.Regenerate():
            return "Regenerating restores the Health lost this turn."
        case tree.GainLife():
            return "A creature can regain that much Health instead."
        case tree.Draw():
            return "A creature can gain that much power or toughness instead."
        case tree.Mill(player=tree.Target()) | tree.Discard(player=tree.Target()):
            return "A creature loses that much power or toughness, and dies below toughness 0."
        case tree.Gamble(game="clash"):
            return "You clash against a d6."
        case tree.Rule("pays to attack" | "pays to attack you"):
            return "A roster pays no mana, so this hinders only a GM who plays a deck (house ruling)."
        case tree.Rule("can't attack you"):
            return "It guards your Token, and not your summons (house ruling)."
        case tree.Replace("damage"):
            return "This comes before toughness is taken off."
        case tree.Rule() if "block" in node.name:
            return _ON_BLOCKING
        case tree.EventPattern(kind="blocks" | "becomes blocked" | "unblocked"):
            return _ON_BLOCKING
    return ""
