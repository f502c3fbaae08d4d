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
