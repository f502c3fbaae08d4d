"""The world's settings, and making a player character in it."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from manatable.cards.model import Card
from manatable.engine.actions import zones
from manatable.engine.actions.characters import join_party
from manatable.engine.model.entities import CampaignCard, GameObject, Player
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.table.command import Command, Name
from manatable.engine.table.table import Table
from manatable.games.sparks.model import creation
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.bonus import STARTING_CARDS, Bonus, Slot, in_slots, starting_slots
from manatable.games.sparks.model.entities import CampaignWorld, CardKeys, Check, Fight, Label, Sheet
from manatable.games.sparks.model.world import Judgement, World
from manatable.games.sparks.table import discards, figures, paper, positions
from manatable.games.sparks.turns import fights
from manatable.story import heroes
from manatable.story.loot import stash

Words = Annotated[tuple[Name, ...], Meta(max_length=1000)]


class SetWorld(Command, frozen=True, tag="sparks.set-world"):
    sets: Words | None = None
    humanoid: Words | None = None
    monster_only: Words | None = None
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        world = figures.world_of(table)
        if self.sets is not None:
            world = replace(world, sets=tuple(dict.fromkeys(code.strip().upper() for code in self.sets)))
            made_of = f"{len(world.sets)} set{'s' * (len(world.sets) > 1)}" if world.sets else "the starter set"
            table.say(f"The world is made of {made_of}.", rule=Anchor.WORLD)
        if self.humanoid is not None:
            world = replace(world, humanoid=_types(self.humanoid))
            table.say("The GM changes which types are humanoid.", rule=Anchor.WORLD)
        if self.monster_only is not None:
            world = replace(world, monster_only=_types(self.monster_only))
            table.say("The GM changes which types are for monsters.", rule=Anchor.WORLD)
        table.put(CampaignWorld(world))


def _types(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted({word.strip().title() for word in words if word.strip()}))


class JudgeCard(Command, frozen=True, tag="sparks.judge-card"):
    card: str
    judgement: Judgement
    sender: ClassVar[Literal["gm"]] = "gm"

    def cards(self) -> tuple[str, ...]:
        return (self.card,)

    def run(self, table: Table) -> None:
        world = figures.world_of(table)
        table.put(CampaignWorld(replace(world, judgements=world.judgements | {self.card: self.judgement})))
        table.say(f"The ruling on {table.get(CampaignCard, self.card).card.name} is saved.", only=())


def printed_here(table: Table, key: str) -> Card:
    """Return a card that a command names, as printed in the world's sets, and make that the campaign's copy."""
    card = table.offered.get(key) or table.get(CampaignCard, key).card
    table.update(table.get(CampaignCard, key), card=card)
    return card


def outside_world(world: World, card: Card) -> list[Reason]:
    if world.includes(card) or world.judgement(card).waived:
        return []
    return [Reason(f"{card.name} is not in this world's sets.", Anchor.WORLD)]


def note_hybrid(table: Table, player: Player, card: Card) -> None:
    identity = figures.identity(table, player)
    if creation.fits_identity(card, identity) and not set(card.cost_colors) <= set(identity):
        told = f"{card.name} fits, since either half of a hybrid symbol is enough."
        table.say(told, rule=Anchor.SUPPORT, house=True, only=[player.id])


def obey_all(table: Table, reasons: list[Reason]) -> None:
    for reason in reasons:
        table.obey(reason)


def need_no_character(table: Table) -> None:
    if not table.is_gm and table.own_players():
        raise Refused("You have a character already. The GM can give you another.")


def seat_character(table: Table, player: Player, card: Card, held: Sequence[tuple[Card, Slot]], sheet: Sheet) -> Player:
    player = fights.embody(table, player, card, (it for it, _ in held))
    slots = zip(table.zone(player.id, "hand"), held, strict=True)
    table.put(replace(sheet, slots={id: slot for id, (_, slot) in slots if slot != "support"}, id=player.id))
    guise = "" if card.front.name == player.name else f" as {card.front.name}"
    table.say(player, f" joins the party{guise}, with {sheet.bonus.capitalize()}.", rule=Anchor.CHARACTER)
    for obj in table.objects(player.id, "hand"):
        note_hybrid(table, player, table.card(obj))
    if table.find(Fight):
        fights.enlist(table, player, f"{positions.UNNAMED}party")
    return player


class CreateCharacter(Command, frozen=True, tag="sparks.create-character"):
    name: Name
    bonus: Bonus
    card: str = ""
    support: CardKeys = ()
    """Six support cards, then the one that Savant, Prayer or Wilder adds."""
    seat: str = ""
    """For the GM: who will play it."""
    paper: bool = False
    """Whether the player holds real cards, so that `support` may be empty and `line` may stand in for `card`."""
    line: Label = ""
    replaces: str = ""
    """A character to retire in favour of this one."""

    def cards(self) -> tuple[str, ...]:
        return (self.card, *self.support) if self.card else self.support

    def run(self, table: Table) -> None:
        player = join_party(table, self.name, self._seat(table), paper=self.paper)
        card = self._character(table)
        held = self._support(table, card)
        seat_character(table, player, card, in_slots(held, starting_slots(self.bonus)), Sheet(self.bonus))

    def _seat(self, table: Table) -> str:
        seat = self.seat
        if self.replaces:
            old = table.own_player(self.replaces)
            seat = seat or old.seat
            earned = table.get(Sheet, old.id).ledger or stash.of(table, old.id)
            untried = not earned and not table.find(Fight) and not has_played(table, old)
            table.require(untried, f"{old.name} has begun to play. Change them with XP instead.", Anchor.ADVANCEMENT)
            retire(table, old)
        need_no_character(table)
        return seat

    def _character(self, table: Table) -> Card:
        world = figures.world_of(table)
        if not self.card:
            if not self.paper:
                raise Refused("Choose a character card.", Anchor.CHARACTER)
            card = paper.read_creature(self.line, self.name.strip())
            limit = creation.STARTING_COST
            table.require(card.mana_value <= limit, f"A character costs {limit} or less.", Anchor.CHARACTER)
            return card
        card = printed_here(table, self.card)
        if "Creature" not in card.front.types:
            raise Refused(f"{card.name} is not a creature card.", Anchor.CHARACTER)
        obey_all(
            table, [*([] if self.paper else outside_world(world, card)), *creation.character_problems(world, card)]
        )
        return card

    def _support(self, table: Table, character: Card) -> list[Card]:
        world, slots = figures.world_of(table), starting_slots(self.bonus)
        held = [printed_here(table, key) for key in self.support]
        extra = f", and one more for {self.bonus.capitalize()}" if len(slots) > STARTING_CARDS else ""
        complete = len(held) == len(slots) or (self.paper and len(held) < len(slots))
        table.require(complete, f"Choose {STARTING_CARDS} support cards{extra}.", Anchor.SUPPORT)
        for card, slot in zip(held, slots, strict=False):
            obey_all(
                table, outside_world(world, card) + creation.support_problems(world, character.cost_colors, card, slot)
            )
        return held


class NamePet(Command, frozen=True, tag="sparks.name-pet"):
    """Tell the table which real card is a Wilder's pet, in place of any that it knew of."""

    player: str
    card: str = ""
    line: Label = ""

    def cards(self) -> tuple[str, ...]:
        return (self.card,) if self.card else ()

    def run(self, table: Table) -> None:
        player = table.own_player(self.player)
        sheet = table.find(Sheet, player.id)
        if sheet is None or sheet.bonus != "wilder":
            raise Refused("Only a Wilder has a pet.", Anchor.WILDER)
        paper.need_real_cards(table, player)
        card = paper.creature(table, self.card, self.line, "Pet")
        old = figures.pet_of(table, sheet)
        table.require(not (old and table.find(Fight)), "A pet is changed between fights.", Anchor.WILDER)
        world, identity = figures.world_of(table), figures.identity(table, player)
        obey_all(table, creation.support_problems(world, identity, card, "pet", sheet.level))
        if old:
            zones.delete(table, old)
        pet = zones.create(table, card, player.id, "hand")
        table.update(sheet, slots={pet.id: "pet"})
        table.say(player, "'s pet is ", pet, ".", rule=Anchor.WILDER, reveal=True)
        if figures.running_fight(table):
            table.then(fights.BringPet(pet.id))


def has_played(table: Table, player: Player) -> bool:
    """Whether they have spent or played a card in this scene."""
    return any(
        obj.id != player.body and obj.zone != "hand" and not discards.is_left_over(table, obj)
        for obj in table.all(GameObject)
        if obj.owner == player.id
    )


def retire(table: Table, player: Player) -> None:
    table.say(player, " leaves the story." if player.side == "party" else " leaves the fight.")
    for check in [check for check in table.all(Check) if check.player == player.id]:
        table.remove(check)
    heroes.forget(table, player.id)
    fights.remove_character(table, player)


class RemoveCharacter(Command, frozen=True, tag="sparks.remove-character"):
    """Retire a player character, or let an enemy flee."""

    player: str
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        retire(table, table.player(self.player))
