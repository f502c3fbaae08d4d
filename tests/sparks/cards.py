"""Invented cards, written in a line."""

from manatable.cards.mana import parse_cost
from manatable.cards.model import Card, Face, Printing, split_type_line


def card(name, cost, type_line, text="", stats=None, rarity="common"):
    supertypes, types, subtypes = split_type_line(type_line)
    power, toughness = stats.split("/") if stats else (None, None)
    face = Face(name, cost, supertypes, types, subtypes, text, power, toughness, colors=parse_cost(cost).colors)
    return Card(f"test:{name}", name, (face,), printing=Printing("TST", rarity=rarity), origin="custom")


def person(name="Town Guard", cost="{1}{W}", stats="2/2", text="", kinds="Human Soldier", rarity="common"):
    return card(name, cost, f"Creature — {kinds}", text, stats, rarity)


def beast(name="Moor Hound", cost="{1}{G}", stats="2/2", text="", rarity="common"):
    return card(name, cost, "Creature — Dog", text, stats, rarity)


def instant(name="Quick Word", cost="{W}", text="", rarity="common"):
    return card(name, cost, "Instant", text, rarity=rarity)


def sorcery(name="Slow Word", cost="{W}", text="", rarity="common"):
    return card(name, cost, "Sorcery", text, rarity=rarity)
