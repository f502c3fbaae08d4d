"""What a person does before a SPARKS fight: spells are free outside one, so they cast all that lasts (S16)."""

from collections.abc import Iterator
from contextlib import suppress

from manatable.engine.casting import activating, casting
from manatable.engine.model.errors import Refused
from manatable.engine.model.state import State
from manatable.engine.table.command import AnyCommand, Order
from manatable.engine.table.questions import Answer, Pick, Question
from manatable.engine.table.table import Table
from manatable.generator.world import strengthens
from manatable.oracle import tree
from manatable.sim.bots.bot import plain_answer
from manatable.sim.bots.plans import Plan, picking
from manatable.sim.driver import send
from manatable.sim.openings import answer_prompts, table_of


class _OnOneself:
    """Aims everything at one character."""

    def __init__(self, body: str) -> None:
        self._body = body

    def turn(self) -> list[Plan]:
        return []

    responses = turn

    def answer(self, key: str, question: Question) -> Answer:
        if isinstance(question, Pick) and any(it.id == self._body and not it.why_not for it in question.options):
            return picking(self._body)
        return question.default or plain_answer(question)


def get_ready(state: State, player: str) -> None:
    """Summon a character's creatures, and put on their Auras and Equipment."""
    table = table_of(state)
    for commands in (_casts, _equips):
        for command in list(commands(table, player)):
            with suppress(Refused):
                send(state, table.rules, Order("ready", command), _OnOneself(table.player(player).body), hold=False)
            answer_prompts(state)


def _casts(table: Table, player: str) -> Iterator[AnyCommand]:
    for obj in table.objects(player, "hand"):
        card = table.card(obj)
        if "Creature" in card.front.types or (card.types & {"Artifact", "Enchantment"} and strengthens(card)):
            yield from [cast for cast, _ in casting.possible_casts(table, player, obj)][:1]


def _equips(table: Table, player: str) -> Iterator[AnyCommand]:
    for obj in table.objects(player, "battlefield"):
        for index, ability in enumerate(table.stats(obj).abilities):
            if isinstance(ability, tree.Activated) and ability.keyword == "equip" and not obj.attached_to:
                yield activating.Activate(obj.id, index)
