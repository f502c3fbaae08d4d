"""Commands about the table itself: seats, settings, talk and dice."""

import re
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from manatable.engine.commands.seat_names import told_apart
from manatable.engine.model.entities import MAX_SEATS, Campaign, CampaignCard, Role, Seat
from manatable.engine.model.errors import Refused
from manatable.engine.model.log import AddressedLine, Line, Span
from manatable.engine.table.command import Command, Name, Text
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Pause

_DICE = re.compile(r"(\d{0,3})d(\d{1,6})(?:([+-])(\d{1,6}))?")
MAX_DICE = 100


class AddSeat(Command, frozen=True, tag="add-seat"):
    seat: Name
    name: Name
    role: Role
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        if table.find(Seat, self.seat):
            raise Refused("That seat is taken.")
        if len(table.all(Seat)) >= MAX_SEATS:
            raise Refused(f"A table has at most {MAX_SEATS} seats.")
        name = told_apart(self.name, self.role, (seat.name for seat in table.all(Seat)))
        table.put(Seat(name, self.role, id=self.seat))
        if self.role != "gm":
            table.say(f"{name} {'sits down' if self.role == 'player' else 'is watching'}.")


class RenameSeat(Command, frozen=True, tag="rename-seat"):
    seat: str
    name: Name
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        seat = table.get(Seat, self.seat)
        if told_apart(self.name, seat.role, (it.name for it in table.all(Seat) if it.id != seat.id)) != self.name:
            raise Refused(f"“{self.name}” would be taken for someone else at this table. Choose another name.")
        if self.name != seat.name:
            table.update(seat, name=self.name)
            table.say(f"{seat.name} is now called {self.name}.")


class RemoveSeat(Command, frozen=True, tag="remove-seat"):
    """Remove a seat. Its characters stay, for the GM to play or give to another seat."""

    seat: str
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        seat = table.get(Seat, self.seat)
        if seat.role == "gm":
            raise Refused("The GM's seat cannot be removed.")
        table.remove(seat)
        if pause := table.find(Pause, f"pause:{seat.id}"):
            table.remove(pause)
        table.say(f"{seat.name} leaves the table.")


class Configure(Command, frozen=True, tag="configure"):
    name: Name | None = None
    hold: Annotated[float, Meta(ge=0, le=60)] | None = None
    options: dict[str, str] = {}
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        campaign = table.get(Campaign)
        offered = {option.key: option for option in table.rules.options}
        for key, value in self.options.items():
            option = offered.get(key)
            if option is None:
                raise Refused(f"This game has no option {key[:60]!r}.")
            if value not in option.choices and not (option.number and re.fullmatch(r"[0-9]{1,4}", value)):
                raise Refused(f"{option.label} cannot be {value[:60]!r}.")
            if value != table.option(key):
                table.say(f"{option.label}: {option.choices.get(value, value)}.", rule=option.rule)
        hold = campaign.hold if self.hold is None else self.hold
        table.update(campaign, name=self.name or campaign.name, hold=hold, options=campaign.options | self.options)


class SetPlayer(Command, frozen=True, tag="set-player"):
    """Rename a character, choose typed rolls, or hand it to a bot. Only the GM may also give it to another seat."""

    player: str
    name: Name | None = None
    seat: str | None = None
    types_rolls: bool | None = None
    bot: bool | None = None

    def run(self, table: Table) -> None:
        player = table.own_player(self.player)
        if self.seat is not None:
            if not table.is_gm:
                raise Refused("Only the GM can hand a character to another seat.")
            if self.seat and table.get(Seat, self.seat).role == "spectator":
                raise Refused("A spectator cannot play a character.")
            table.update(player, seat=self.seat)
            table.say(player, f" is now played by {table.get(Seat, self.seat).name if self.seat else 'the GM'}.")
        if self.name:
            table.update(player, name=self.name)
            table.say(player, f" is now called {self.name}.")
            if player.body and table.obj(player.body).label:
                table.update(table.obj(player.body), label=self.name)
        if self.types_rolls is not None:
            table.update(player, types_rolls=self.types_rolls)
        if self.bot is not None and self.bot != player.bot:
            table.update(player, bot=self.bot)
            table.say(player, " is handed to a bot." if self.bot else " is taken back from the bot.")


class RuleOnCard(Command, frozen=True, tag="rule-on-card"):
    """Switch every copy of a card to manual, keep a ruling on it, or set the game's tags on it."""

    card: str
    manual: bool | None = None
    ruling: Text | None = None
    tags: dict[Name, bool] = {}
    sender: ClassVar[Literal["gm"]] = "gm"

    def cards(self) -> tuple[str, ...]:
        return (self.card,)

    def run(self, table: Table) -> None:
        kept = table.get(CampaignCard, self.card)
        manual = kept.manual if self.manual is None else self.manual
        ruling = kept.ruling if self.ruling is None else self.ruling
        table.update(kept, manual=manual, ruling=ruling, tags=kept.tags | self.tags)
        # Naming it to everyone could give away a card that is still hidden. Those who can see it see the ruling.
        table.say(f"The ruling on {kept.card.name} is saved.", only=())


class Say(Command, frozen=True, tag="say"):
    text: Annotated[str, Meta(min_length=1, max_length=2000)]
    to: Annotated[tuple[str, ...], Meta(max_length=MAX_SEATS)] = ()
    """Seats to whisper to. Nobody else reads a whisper, not even the GM."""
    sender: ClassVar[Literal["anyone"]] = "anyone"

    def run(self, table: Table) -> None:
        speaker = Span(table.seat.name, table.seat.id)
        if not self.to:
            table.lines.append(AddressedLine(Line((speaker, Span(f": {self.text}")), "chat")))
            return
        names = ", ".join(table.get(Seat, id).name for id in self.to)
        line = Line((speaker, Span(f" to {names}: {self.text}")), "whisper")
        table.lines.append(AddressedLine(line, (table.seat.id, *self.to)))


class Roll(Command, frozen=True, tag="roll"):
    dice: Name
    """Such as "d20" or "3d6+2"."""
    secret: bool = False
    """Only the roller and the GM see it."""

    def run(self, table: Table) -> None:
        dice = self.dice.lower().replace(" ", "").replace("−", "-")
        match = _DICE.fullmatch(dice)
        count, sides = (int(match[1] or 1), int(match[2])) if match else (0, 0)
        if not (match and 1 <= count <= MAX_DICE and sides >= 1):
            raise Refused(f"Write dice like d20 or 3d6+2, with at most {MAX_DICE} of them.")
        if wrong := [typed for typed in table.typed if not 1 <= typed <= sides]:
            raise Refused(f"A d{sides} shows 1 to {sides}, not {wrong[0]}.")
        rolls = [table.roll(sides, f"die:{n}") for n in range(count)]
        bonus = int(match[3] + match[4]) if match[3] else 0
        total = sum(roll.value for roll in rolls) + bonus
        working = " + ".join(str(roll.value) for roll in rolls) + (
            f" {'+' if bonus > 0 else '−'} {abs(bonus)}" if bonus else ""
        )
        spans = (Span(table.seat.name, table.seat.id), Span(f" rolls {dice}{' in secret' * self.secret}: {total}."))
        sums = (f"{working} = {total}",) if count > 1 or bonus else ()
        line = Line(spans, sums=sums, die=total, typed=any(roll.typed for roll in rolls))
        table.lines.append(AddressedLine(line, (table.seat.id,) if self.secret else None))
