"""From Passive to Active and back: what is carried, the reshuffle, opening hands and the new deal (N13, N28 to N30)."""

from collections.abc import Collection
from typing import ClassVar, Literal

from manatable.engine.actions import combat, library, stack, turns, unfinished, verbs, zones
from manatable.engine.model import marks
from manatable.engine.model.entities import GameObject, Player, ZoneKind
from manatable.engine.model.errors import Refused
from manatable.engine.model.modifiers import Modifier
from manatable.engine.table.command import Command, Step
from manatable.engine.table.questions import Answer, Confirm, Pick
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import StackItem, Task
from manatable.games.nor.model.character import is_land
from manatable.games.nor.model.entities import (
    GM_LIFE,
    OPPOSITION,
    Character,
    Mode,
    forget_turns,
    in_fight,
    scene,
    unnoticed,
)
from manatable.games.nor.table import aspects, commanders, fight_starters, figures, piles
from manatable.games.nor.turns import active, passive, starting_lands
from manatable.games.nor.turns.attack import Readied
from manatable.games.nor.turns.challenges import Challenge
from manatable.oracle import tree
from manatable.story import solo
from manatable.story.loot import stash

CARRIED = 4
ROSTER = marks.declare("roster", until=marks.ZONE_CHANGE)
"""The mark of a creature that the GM placed, which no shift takes away."""
_LEFT_BEHIND = marks.declare("left-behind", until=marks.ZONE_CHANGE)
_RULES: dict[Mode, str] = {"active": "starting-a-fight", "passive": "ending-a-fight"}


def _stays_put(table: Table, host: str) -> bool:
    obj = table.find(GameObject, host)
    return obj is None or figures.is_token(table, obj) or figures.side_of(table, obj) == "enemy"


def carriable(table: Table, player: str) -> list[GameObject]:
    """Return what a player may carry through a shift: their Aspect, artifacts and enchantments.

    Creatures are left out, and so is an Aura on something that will not stay.
    """
    found = [card] if (card := aspects.worn(table, player)) else []
    for obj in table.objects(player, "battlefield"):
        stats = table.stats(obj)
        gear = not stats.types.isdisjoint(("Artifact", "Enchantment")) and not figures.is_figure(table, obj)
        if gear and (not stats.is_a("Aura") or _stays_put(table, obj.attached_to)):
            found.append(obj)
    return found


def clear_the_table(table: Table) -> None:
    """Drop whatever was half done in the scene that is ending. A Challenge goes on."""
    table.require(stack.is_empty(table.state), "Something is still on the stack.", "timing")
    for item in list(table.all(StackItem)):
        stack.counter(table, item)
    for task in list(table.all(Task)):
        if not any(isinstance(step, Challenge) for step in task.steps):
            unfinished.drop_task(table, task)
    for readied in list(table.all(Readied)):
        table.remove(readied)
    fight_starters.forget(table)
    zones.phase_in(table)


def begin_scene(table: Table, mode: Mode) -> None:
    combat.end_combat(table)
    turns.end_scene(table)
    forget_turns(table)
    passive.empty_pools(table)
    fight = mode == "active"
    table.update(scene(table), mode=mode, side="party", phase="draw" if fight else "main1", turn=0 if fight else 1)
    for player in table.players():
        passive.untap(table, player)
    if not fight:
        with unnoticed(table):
            turns.announce(table, "main", [player.id for player in table.players()])


def _shift(table: Table, mode: Mode) -> None:
    clear_the_table(table)
    table.say("A fight begins" if mode == "active" else "The fight is over", kind="heading", rule=_RULES[mode])
    table.together(*([Packing(sheet.player, mode)] for sheet in table.all(Character)))
    table.then(Shifting(mode))


class StartFight(Command, frozen=True, tag="nor.start-fight"):
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        if in_fight(table):
            raise Refused("A fight is already on.", _RULES["active"])
        _shift(table, "active")


class EndFight(Command, frozen=True, tag="nor.end-fight"):
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        if not in_fight(table):
            raise Refused("There is no fight to end.", _RULES["passive"])
        _shift(table, "passive")


class Packing(active.TurnStep, frozen=True, tag="nor.packing"):
    player: str
    mode: Mode

    def run(self, table: Table) -> None:
        objects = carriable(table, self.player)
        ids = tuple(obj.id for obj in objects)
        kept = ids[:CARRIED]
        if len(ids) > CARRIED and not solo.is_over(table):
            kept = Pick(
                library.options(table, ids),
                0,
                CARRIED,
                player=self.player,
                title=f"Carry up to {CARRIED} things",
                text=("The rest are shuffled into your library.",),
                topic="nor.carry",
                rule=_RULES[self.mode],
                default=Answer(picks=ids[:CARRIED]),
            ).ask(table, "carry")
        for obj in objects:
            _LEFT_BEHIND.set(table, obj, int(obj.id not in kept))


class Shifting(active.TurnStep, frozen=True, tag="nor.shifting"):
    mode: Mode

    def run(self, table: Table) -> None:
        fight = self.mode == "active"
        holders = [player.id for player in table.players() if active.holds_cards(table, player)]
        for sheet in list(table.all(Character)):
            if fight and sheet.player in holders:
                piles.freeze(table, sheet.player)
            excess = 0 if fight else max(0, table.player(sheet.player).life - sheet.hp)
            table.update(sheet, charge=0, replacements=0, fight_excess=excess)
        if fight and not (beaten := table.player(OPPOSITION)).life:
            table.say(
                table.update(beaten, life=GM_LIFE),
                f" starts again at {GM_LIFE} life.",
                rule="the-opposition",
                house=True,
            )
        self._gather(table)
        begin_scene(table, self.mode)
        remind_paper_players(table, self.mode)
        for id in holders:
            commanders.recall(table, id)
            zones.shuffle(table, id)
        if fight:
            for id in holders:
                library.draw(table, id, active.HAND_SIZE)
            table.together(*([Mulligan(id)] for id in holders))
            table.then(active.BeginTurn("party"))
        else:
            for sheet in list(table.all(Character)):
                open_passive(table, sheet)

    def _gather(self, table: Table) -> None:
        kept = {player.id: self._kept(table, player) for player in table.players() if player.side == "party"}
        _give_back_the_roster(table)
        kept |= {player.id: self._kept(table, player) for player in table.players() if player.side == "enemy"}
        for player in table.players():
            carried = [table.obj(id) for id in kept[player.id] if player.side == "party" and id != player.body]
            if carried:
                house = self.mode == "passive"
                table.say(player, " keeps ", *verbs.listed(carried), ".", rule=_RULES[self.mode], house=house)
            leaving = [it for it in table.objects(player.id, "battlefield") if it.id not in kept[player.id]]
            for summon in [it for it in leaving if figures.is_figure(table, it)]:
                table.say(summon, " leaves play as the mode shifts.", rule=_RULES[self.mode])
            put_away(table, player, kept[player.id])
        for aura in table.objects(OPPOSITION, "battlefield"):
            if (host := table.find(GameObject, aura.attached_to)) and figures.is_token(table, host):
                table.say(aura, " stays on ", host, ".", rule=_RULES["active"], house=True)

    def _kept(self, table: Table, player: Player) -> list[str]:
        objects = table.objects(player.id, "battlefield")
        if player.side == "enemy":
            plays_deck = active.holds_cards(table, player)
            cursing = (it for it in objects if it.attached_to and _stays_put(table, it.attached_to))
            placed = (it for it in objects if ROSTER.on(it) or it.hidden or not (plays_deck or it.token))
            spells = (it for it in table.objects(player.id, "hand") if it.hidden)
            return [obj.id for obj in (*cursing, *placed, *spells)]
        kept = [obj.id for obj in carriable(table, player.id) if not _LEFT_BEHIND.on(obj)]
        if self.mode == "active" and table.option("lands") == "stay":
            kept += [it.id for it in objects if "Land" in table.stats(it).types and it.id not in (*kept, player.body)]
        return [player.body, *kept]


def remind_paper_players(table: Table, mode: Mode, *, new_session: bool = False) -> None:
    """Tell each paper player what to do with their real cards. The page shows it until they have done so."""
    fight = mode == "active"
    keep = f"keep up to {CARRIED} things (your Aspect, artifacts and enchantments)"
    keep += " and your lands in play" if fight and table.option("lands") == "stay" else ""
    steps = f"{keep}. Shuffle all the rest into your library, {'piles' if fight else 'hand'} and graveyard too"
    if new_session:
        steps = "keep only the loot that you carry. Shuffle all the rest into your library, exiled cards too"
    deal = "draw seven" if fight else "lay twelve cards out in the six piles, and edit your scores"
    if fight and (lands := starting_lands.count(table)):
        deal += f". After mulligans, put {lands} of your library's lands into play, basics first, and shuffle"
    if commanders.has_command_zone(table):
        steps += ", except a commander, which goes to the command zone"
    for player in table.players():
        if player.paper:
            table.say(player, f", with your real cards: {steps}. Then {deal}.", rule="paper-mode", kind="reminder")


def _give_back_the_roster(table: Table) -> None:
    stolen = [it for it in table.battlefield() if it.owner == OPPOSITION != it.controller]
    for obj in [it for it in stolen if figures.is_figure(table, it)]:
        for modifier in [it for it in table.all(Modifier) if it.target == obj.id]:
            if any(isinstance(change, tree.Control) for change in modifier.changes):
                table.remove(modifier)
        table.update(zones.change_controller(table, obj, OPPOSITION), returns_to="")
        table.say(obj, " goes back to the GM.", rule="the-opposition", house=True)


def put_away(table: Table, player: Player, kept: Collection[str], *, exile_too: bool = False) -> None:
    """Return a player's cards, except `kept`, to their owners' libraries, without setting off triggers."""
    kinds: tuple[ZoneKind, ...] = ("battlefield", "aside", "hand", "graveyard", "stack", "command")
    if exile_too:
        kinds += ("exile",)
    with unnoticed(table):
        for kind in kinds:
            for obj in [it for it in table.objects(player.id, kind) if it.id not in kept]:
                if obj.token or not active.holds_cards(table, table.player(obj.owner)):
                    zones.delete(table, obj)
                else:
                    zones.move(table, obj, "library", force=True)
        for obj in [it for it in table.objects(player.id, "battlefield") if marks.MUTATIONS.on(it)]:
            marks.MUTATIONS.clear(table, obj)


def open_passive(table: Table, sheet: Character) -> None:
    """Deal from a shuffled library, and give the turn's mana."""
    passive.fill_pool(table, sheet)
    if not table.player(sheet.player).paper:
        piles.deal(table, sheet.player)
        if not solo.is_over(table):
            table.start(piles.Arranging(sheet.player))


def redraw(table: Table, player: str) -> None:
    for card in table.objects(player, "hand"):
        if not card.hidden:
            zones.move(table, card, "library")
    zones.shuffle(table, player)
    library.draw(table, player, active.HAND_SIZE)


def _price(owed: int) -> str:
    if not owed:
        return "After another mulligan, you put a card on the bottom."
    return f"Keep it, and you put {verbs.cards(owed)} on the bottom; after another mulligan, {owed + 1}."


def _take_new_loot(table: Table, player: str) -> None:
    """Add the cards that have joined the deck since the last fight to the opening hand (N54)."""
    for belonging in [it for it in stash.cards_of(table, player) if it.fresh]:
        table.update(belonging, fresh=False)
        if found := next((it for it in table.objects(player, "library") if it.card == belonging.prize.card), None):
            zones.move(table, found, "hand")
            told = f" begins with {belonging.prize.name} in hand."
            table.say(table.player(player), told, rule="loot", house=True, only=[player])


class Leylines(Step, frozen=True, tag="nor.leylines"):
    """Offer to begin the fight with those cards of the opening hand that allow it."""

    player: str

    def run(self, table: Table) -> None:
        hand = table.zone(self.player, "hand")
        able = tuple(id for id in hand if any(not it.shorthand for it in table.stats(id).keyword("leyline")))
        title = "Begin with any of these on the battlefield?"
        question = Pick(
            library.options(table, able), 0, len(able), player=self.player, title=title, default=Answer(able)
        )
        for id in question.ask(table, "leylines") if able else ():
            if placed := zones.move(table, table.obj(id), "battlefield"):
                table.say(table.player(self.player), " begins with ", placed, " in play.", rule="mulligans", house=True)


class Mulligan(Step, frozen=True, tag="nor.mulligan"):
    """The London mulligan, with the first one free."""

    player: str
    taken: int = 0

    def run(self, table: Table) -> None:
        hand = [card.id for card in table.objects(self.player, "hand") if not card.hidden]
        lands = sum(is_land(table.card(table.obj(id))) for id in hand)
        owed = min(max(0, self.taken - 1), len(hand))
        price = "The first mulligan is free." if not self.taken else _price(owed)
        question = Confirm(
            "Keep",
            "Mulligan",
            player=self.player,
            title="Keep this hand?",
            text=(f"Lands: {lands} of {len(hand)}. {price}",),
            topic="nor.mulligan",
            rule="mulligans",
            house=True,
            default=Answer(yes=True),
        )
        if owed < len(hand) and not question.ask(table, "keep"):
            table.say(table.player(self.player), " takes a mulligan.", rule="mulligans", house=True)
            redraw(table, self.player)
            table.then(Mulligan(self.player, self.taken + 1))
            return
        starting_lands.take(table, self.player)
        _take_new_loot(table, self.player)
        if any("leyline" in table.stats(id).keywords for id in hand):
            table.then(Leylines(self.player))
        if owed:
            title = f"Put {verbs.cards(owed)} on the bottom"
            offered, default = library.options(table, hand), Answer(picks=tuple(hand[:owed]))
            bottom = Pick(
                offered, owed, owed, player=self.player, title=title, topic="discard", rule="mulligans", default=default
            )
            for id in bottom.ask(table, "bottom"):
                zones.move(table, table.obj(id), "library")
            table.say(table.player(self.player), f" puts {verbs.cards(owed)} on the bottom.", rule="mulligans")
