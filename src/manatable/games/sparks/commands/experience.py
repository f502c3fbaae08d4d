"""Awards, purchases and refunds. All of them are lines of a character's ledger (S8, S11, S33-S35)."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from manatable.cards.model import Card
from manatable.engine.actions import verbs, zones
from manatable.engine.model.entities import CampaignCard, GameObject, Player
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.table.command import Command, Ids, Name
from manatable.engine.table.table import Table
from manatable.games.sparks.commands import characters
from manatable.games.sparks.model import advancement, bonus, budget, creation, options
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Fight, Label, LedgerLine, SceneState, Sheet
from manatable.games.sparks.table import figures, paper

Xp = Annotated[int, Meta(ge=-1000, le=9999)]
Occasion = Literal["standard", "hard", "minor", "major"]

OCCASIONS: dict[Occasion, str] = {
    "standard": "Standard encounter",
    "hard": "Hard encounter",
    "minor": "Minor plot point",
    "major": "Major plot point",
}


def guideline(table: Table, occasion: Occasion) -> int:
    if occasion == "standard" or occasion == "hard":
        return budget.ENCOUNTER_XP[occasion]
    return options.major_plot_xp(table) if occasion == "major" else options.PLOT_XP


def award(table: Table, sheets: list[Sheet], xp: int, why: str) -> None:
    for sheet in sheets:
        table.update(sheet, ledger=(*sheet.ledger, LedgerLine(why, xp, table.get(SceneState).number)))
    if sheets:
        players = verbs.listed(table.player(sheet.id) for sheet in sheets)
        table.say(f"{why}: {xp} XP{' each' * (len(sheets) > 1)} for ", *players, ".", rule=Anchor.EXPERIENCE)


def withdraw(table: Table, sheet: Sheet, xp: int, why: str) -> None:
    """Remove the latest matching award from the ledger. Purchases are kept, so the XP may go below 0."""
    if places := [place for place, line in enumerate(sheet.ledger) if (line.text, line.xp) == (why, xp)]:
        left = table.update(sheet, ledger=sheet.ledger[: places[-1]] + sheet.ledger[places[-1] + 1 :]).xp
        total = f"XP {sheet.xp} − {xp} = {left}".replace("-", "−")
        table.say(table.player(sheet.id), f" gives back {xp} XP: {why}.", sums=[total], rule=Anchor.EXPERIENCE)


class Award(Command, frozen=True, tag="sparks.award"):
    occasion: Occasion = "minor"
    xp: Xp | None = None
    """The amount, if it is not the rulebook's guideline for the occasion."""
    why: Name | None = None
    players: Ids = ()
    """Everyone, if empty. Each gets the whole award."""
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        sheets = [table.get(Sheet, id) for id in dict.fromkeys(self.players)] or list(table.all(Sheet))
        xp = guideline(table, self.occasion) if self.xp is None else self.xp
        award(table, sheets, xp, self.why or OCCASIONS[self.occasion])


def why_not_shop(table: Table, player: Player) -> Reason | None:
    if table.find(Fight) or characters.has_played(table, player):
        return Reason("Experience is spent between scenes, before any card is played.", Anchor.ADVANCEMENT)
    return None


def _shopper(table: Table, id: str) -> tuple[Player, Sheet]:
    player = table.own_player(id)
    sheet = table.get(Sheet, player.id)
    table.obey(why_not_shop(table, player))
    return player, sheet


def _new_card(table: Table, player: Player, key: str) -> Card:
    card = characters.printed_here(table, key)
    characters.obey_all(table, characters.outside_world(figures.world_of(table), card))
    characters.note_hybrid(table, player, card)
    return card


def _charge(
    table: Table, player: Player, price: int, text: str, obj: str, old: str = "", upgrade: bool = False
) -> None:
    sheet = table.get(Sheet, player.id)
    table.require(sheet.xp >= price, f"That costs {price} XP, and {player.name} has {sheet.xp}.", Anchor.ADVANCEMENT)
    line = LedgerLine(text, -price, table.get(SceneState).number, obj, old, upgrade)
    table.update(sheet, ledger=(*sheet.ledger, line), level=sheet.level + upgrade)
    table.say(
        player,
        f" spends {price} XP. {text}.",
        sums=[f"XP {sheet.xp} − {price} = {sheet.xp - price}"],
        rule=Anchor.ADVANCEMENT,
    )


class Replace(Command, frozen=True, tag="sparks.replace"):
    """Replace a support card or the character's own card, at the lowest price that allows it."""

    obj: str
    card: str

    def cards(self) -> tuple[str, ...]:
        return (self.card,)

    def run(self, table: Table) -> None:
        obj = table.own(self.obj)
        player, _ = _shopper(table, obj.owner)
        old, new = table.card(obj), _new_card(table, player, self.card)
        if obj.id == player.body and "Creature" not in new.front.types:
            raise Refused(f"{new.name} is not a creature card.", Anchor.CHARACTER)
        quote = quote_for(table, obj, new)
        characters.obey_all(table, quote.problems)
        _charge(table, player, quote.price, f"{old.name} becomes {new.name}", obj.id, old.key)
        table.update(obj, card=new.key, face=0)


def quote_for(table: Table, obj: GameObject, new: Card) -> advancement.Quote:
    world, player = figures.world_of(table), table.player(obj.owner)
    if obj.id == player.body:
        return advancement.quote_character(world, table.card(obj), new)
    slot = table.get(Sheet, player.id).slots.get(obj.id, "support")
    return advancement.quote_card(world, figures.identity(table, player), table.card(obj), new, slot)


class BuyCard(Command, frozen=True, tag="sparks.buy-card"):
    player: str
    card: str

    def cards(self) -> tuple[str, ...]:
        return (self.card,)

    def run(self, table: Table) -> None:
        player, _ = _shopper(table, self.player)
        card = _new_card(table, player, self.card)
        identity = figures.identity(table, player)
        characters.obey_all(table, creation.support_problems(figures.world_of(table), identity, card))
        added = zones.create(table, card, player.id, "hand")
        _charge(table, player, advancement.EXTRA_CARD, f"Gains {card.name}", added.id)


class SpendOnPaper(Command, frozen=True, tag="sparks.spend-on-paper"):
    """A purchase made in real cards. The table takes the XP, and leaves the limits to the people who hold them."""

    player: str
    purchase: advancement.PaperPurchase
    card: str = ""
    line: Label = ""
    """The new character, if that is what is bought, by `card` or as a line."""

    def cards(self) -> tuple[str, ...]:
        return (self.card,) if self.card else ()

    def run(self, table: Table) -> None:
        player, _ = _shopper(table, self.player)
        paper.need_real_cards(table, player)
        price, text = advancement.ON_PAPER[self.purchase]
        body = table.obj(player.body)
        if self.purchase in ("swap character", "improve character"):
            new = paper.creature(table, self.card, self.line, player.name)
            table.update(body, card=table.keep(new), face=0)
        # The body stands for cards that the table does not hold, so that the purchase can be refunded like any other.
        _charge(table, player, price, text, body.id, body.card)


class UpgradeBonus(Command, frozen=True, tag="sparks.upgrade-bonus"):
    player: str
    card: str = ""
    """Savant's or Prayer's next card, or a Wilder's new pet if they want one."""

    def cards(self) -> tuple[str, ...]:
        return (self.card,) if self.card else ()

    def run(self, table: Table) -> None:
        player, sheet = _shopper(table, self.player)
        name, slot = sheet.bonus.capitalize(), bonus.EXTRA_SLOT.get(sheet.bonus)
        if sheet.level >= bonus.TOP_LEVEL:
            raise Refused(f"{name} has both its upgrades.", Anchor.BONUS)
        if slot in ("savant", "prayer") and not (self.card or player.paper):
            raise Refused(f"Choose the card that {name} adds.", Anchor.BONUS)
        text, obj, old = f"{name} reaches upgrade {sheet.level + 1}", "", ""
        if slot and self.card:
            card = _new_card(table, player, self.card)
            world, identity = figures.world_of(table), figures.identity(table, player)
            characters.obey_all(table, creation.support_problems(world, identity, card, slot, sheet.level + 1))
            pet = figures.pet_of(table, sheet)
            obj = (table.update(pet, card=card.key, face=0) if pet else zones.create(table, card, player.id, "hand")).id
            text, old = f"{text}, with {card.name}", pet.card if pet else ""
            table.update(sheet, slots=sheet.slots | {obj: slot})
        _charge(table, player, bonus.upgrade_price(sheet.level), text, obj, old, upgrade=True)


def last_purchase(sheet: Sheet) -> int | None:
    """Return the ledger index of the latest purchase, or None. Refunds go latest first, as purchases may build up."""
    bought = [place for place, line in enumerate(sheet.ledger) if line.obj or line.upgrade]
    return bought[-1] if bought else None


class Refund(Command, frozen=True, tag="sparks.refund"):
    """Undo the latest purchase. A player may undo only those made since the last scene; the GM may undo any."""

    player: str

    def run(self, table: Table) -> None:
        player, sheet = _shopper(table, self.player)
        place = last_purchase(sheet)
        if place is None:
            raise Refused("There is no purchase to refund.", Anchor.ADVANCEMENT)
        line = sheet.ledger[place]
        recent = line.scene == table.get(SceneState).number
        table.require(
            recent or table.is_gm, "Only the GM can refund a purchase from an earlier scene.", Anchor.ADVANCEMENT
        )
        slots = sheet.slots
        if obj := table.find(GameObject, line.obj):
            if line.old_card:
                table.update(obj, card=table.get(CampaignCard, line.old_card).id, face=0)
            else:
                zones.delete(table, obj)
                slots = {id: slot for id, slot in slots.items() if id != obj.id}
        ledger = sheet.ledger[:place] + sheet.ledger[place + 1 :]
        table.update(sheet, ledger=ledger, level=sheet.level - line.upgrade, slots=slots)
        total = f"XP {sheet.xp} + {-line.xp} = {sheet.xp - line.xp}"
        table.say(player, f" takes back a purchase: {line.text}.", sums=[total], rule=Anchor.ADVANCEMENT)
