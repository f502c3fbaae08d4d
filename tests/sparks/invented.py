"""Invented cards, written in a line."""

from tests.support.play import card


def person(name="Town Guard", cost="{1}{W}", stats="2/2", text="", kinds="Human Soldier", rarity="common"):
    return card(name, cost, f"Creature — {kinds}", text, stats, rarity)


def beast(name="Moor Hound", cost="{1}{G}", stats="2/2", text="", rarity="common"):
    return card(name, cost, "Creature — Dog", text, stats, rarity)


def instant(name="Quick Word", cost="{W}", text="", rarity="common"):
    return card(name, cost, "Instant", text, rarity=rarity)


def sorcery(name="Slow Word", cost="{W}", text="", rarity="common"):
    return card(name, cost, "Sorcery", text, rarity=rarity)


JAB = instant("Jab", "{W}", "Jab deals 2 damage to any target.")
SALVE = instant("Salve", "{W}", "You gain 1 life.")
SMITE = sorcery("Smite", "{1}{W}", "Smite deals 3 damage to any target.")
BLADE = card("Blade", "{1}", "Artifact — Equipment", "Equipped creature gets +1/+0.\nEquip {1}")
