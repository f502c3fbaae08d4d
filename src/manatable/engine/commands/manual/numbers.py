"""Changing numbers by hand."""

from typing import Annotated

from msgspec import Meta

from manatable.engine.actions import damage, verbs
from manatable.engine.commands.manual import acting
from manatable.engine.model.damage import Damage
from manatable.engine.model.entities import Mana
from manatable.engine.model.errors import Refused
from manatable.engine.table.command import Amount, Command, Name, Signed
from manatable.engine.table.hooks.events import ManaSpent
from manatable.engine.table.table import Table


class DealDamage(Command, frozen=True, tag="damage"):
    target: str
    amount: Amount
    source: str = ""

    def run(self, table: Table) -> None:
        source = table.seen(self.source).id if self.source else ""
        damage.deal(table, Damage(acting.target(table, self.target).id, self.amount, source, acting.actor(table)))


class ChangeLife(Command, frozen=True, tag="life"):
    """Gain life or, if negative, lose it, with all that follows. `SetNumber` only corrects it."""

    target: str
    amount: Signed

    def run(self, table: Table) -> None:
        verb = verbs.gain_life if self.amount > 0 else verbs.lose_life
        verb(table, acting.target(table, self.target).id, abs(self.amount), acting.actor(table))


class AddCounters(Command, frozen=True, tag="counters"):
    target: str
    kind: Name
    count: Signed = 1

    @property
    def counter(self) -> str:
        return self.kind.strip().replace("−", "-")

    def run(self, table: Table) -> None:
        verbs.add_counters(table, acting.target(table, self.target).id, self.counter, self.count)


class SetNumber(Command, frozen=True, tag="set-number"):
    target: str
    label: str
    """One of the `numbers` in its view."""
    value: Signed

    def run(self, table: Table) -> None:
        target = acting.target(table, self.target)
        before = table.rules.numbers(table, target.id).get(self.label)
        if before is None:
            raise Refused("It has no such number.")
        table.rules.set_number(table, target.id, self.label, self.value)
        after = table.rules.numbers(table, target.id).get(self.label, self.value)
        table.say(f"{table.seat.name} corrects ", target, ".", sums=[f"{self.label} {before} → {after}"])


class AddMana(Command, frozen=True, tag="add-mana"):
    player: str
    mana: Annotated[str, Meta(pattern=r"^[WUBRGC]{1,100}\Z")]
    remove: bool = False

    def run(self, table: Table) -> None:
        player = table.own_player(self.player)
        symbols = "".join(f"{{{kind}}}" for kind in self.mana)
        if not self.remove:
            verbs.add_mana(table, player.id, map(Mana, self.mana))
            table.say(player, f" adds {symbols}.")
            return
        pool = list(player.pool)
        for kind in self.mana:
            fitting = sorted((mana for mana in pool if kind in mana.kinds), key=lambda mana: len(mana.kinds))
            if not fitting:
                raise Refused(f"There is no {{{kind}}} left in the pool.")
            pool.remove(fitting[0])
        table.update(player, pool=tuple(pool))
        table.say(player, f" spends {symbols}.")
        table.rules.after(table, ManaSpent(player.id, len(self.mana)))
