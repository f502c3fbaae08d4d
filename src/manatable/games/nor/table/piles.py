"""The six stat piles, which are the hand in Passive mode (N17, N18, N23, N24)."""

from manatable.engine.actions import library, stack, verbs, zones
from manatable.engine.model import marks
from manatable.engine.model.entities import GameObject
from manatable.engine.table import secrecy
from manatable.engine.table.command import Step
from manatable.engine.table.questions import Answer, Arrange, Option, Pick, Pile
from manatable.engine.table.table import Table
from manatable.games.nor.model.entities import Character, character, find_character, in_fight
from manatable.games.nor.model.layout import DEAL_SIZE, PILE_LIMIT, STATS, Stat, fitting_stats, suggest_layout

PILE = marks.MarkFamily[str]("pile", "the stat whose pile holds the card", until=marks.ZONE_CHANGE)
RULE = "stat-piles"
CASTING = "casting-from-the-piles"


def pile_of(card: GameObject) -> Stat | None:
    return next((stat for stat in STATS if PILE(stat).on(card)), None)


def put_in(table: Table, card: GameObject, stat: str) -> None:
    table.update(card, marks=marks.saved({PILE(stat): 1}))


def piles_of(table: Table, player: str) -> dict[Stat, list[GameObject]]:
    hand = table.objects(player, "hand")
    return {stat: [card for card in hand if PILE(stat).on(card)] for stat in STATS}


def has_piles(table: Table, player: str) -> bool:
    return not in_fight(table) and find_character(table, player) is not None and not table.player(player).paper


def scores(table: Table, player: str) -> dict[Stat, int]:
    if has_piles(table, player):
        return {stat: len(cards) for stat, cards in piles_of(table, player).items()}
    return {stat: character(table, player).scores.get(stat, 0) for stat in STATS}


def freeze(table: Table, player: str) -> None:
    """Write the scores down for a fight, with the names of the cards behind them."""
    piles = piles_of(table, player)
    names = {stat: tuple(table.card(card).name for card in cards) for stat, cards in piles.items()}
    table.update(character(table, player), scores={stat: len(cards) for stat, cards in piles.items()}, last_piles=names)


def deal(table: Table, player: str) -> None:
    """Lay out twelve cards from a shuffled library in the suggested way, replacing those that have no place."""
    unseen = library.top(table, player, len(table.zone(player, "library")))
    hand: list[GameObject] = []
    misfits: list[GameObject] = []
    layout = suggest_layout(())
    while unseen and len(hand) < DEAL_SIZE:
        wanted = DEAL_SIZE - len(hand)
        hand, unseen = hand + unseen[:wanted], unseen[wanted:]
        layout = suggest_layout([table.card(card) for card in hand])
        if layout.leftovers:
            misfits += [hand[position] for position in layout.leftovers]
            hand = [card for position, card in enumerate(hand) if position not in layout.leftovers]
            layout = suggest_layout([table.card(card) for card in hand])
    for stat, positions in layout.piles.items():
        for position in positions:
            zones.move(table, hand[position], "hand", marked={PILE(stat): 1})
    for card in misfits:
        zones.reorder(table, card, None)
    holder = table.player(player)
    table.say(holder, f" deals {verbs.cards(len(hand))} into the stat piles.", rule=RULE)
    if misfits:
        short = "" if len(hand) == DEAL_SIZE else " The library has nothing else that fits."
        text = f" had no place for {verbs.cards(len(misfits))}, now on the bottom of the library.{short}"
        table.say(holder, text, rule=RULE, house=True)


class Arranging(Step, frozen=True, tag="nor.arranging"):
    """The one chance to rearrange the piles."""

    player: str

    def run(self, table: Table) -> None:
        piles = piles_of(table, self.player)
        cards = [card for pile in piles.values() for card in pile]
        if not cards:
            return
        fits = {card.id: fitting_stats(table.card(card)) for card in cards}
        arranged = Arrange(
            library.options(table, fits),
            tuple(Pile(stat, stat, PILE_LIMIT, tuple(id for id in fits if stat in fits[id])) for stat in STATS),
            player=self.player,
            title="Lay out your stats",
            text=("Move any card to a pile it fits. Once you keep the layout, it stays.",),
            topic="nor.layout",
            rule=RULE,
            default=Answer(piles={stat: tuple(card.id for card in pile) for stat, pile in piles.items()}),
        ).ask(table, "layout")
        for stat, ids in arranged.items():
            for id in ids:
                put_in(table, table.obj(id), stat)
        sums = [", ".join(f"{stat} {len(ids)}" for stat, ids in arranged.items())]
        table.say(table.player(self.player), " keeps a layout.", sums=sums, rule=RULE)


def card_moved(table: Table, before: GameObject, after: GameObject) -> None:
    """Count a replacement draw if a card was played from the piles. A discarded card is not replaced."""
    if before.zone == "hand" and after.zone in ("stack", "battlefield") and pile_of(before):
        sheet = character(table, before.controller)
        table.update(sheet, replacements=sheet.replacements + 1)


def put_back(table: Table, card: GameObject, stat: str) -> None:
    """Return a permanent that was only used in the story to its pile, and cancel its replacement draw."""
    zones.move(table, card, "hand", marked={PILE(stat): 1})
    sheet = character(table, card.owner)
    table.update(sheet, replacements=max(0, sheet.replacements - 1))
    table.say(card, f" is used in the story, and stays in {stat}.", rule=CASTING)


def settle(table: Table) -> None:
    if in_fight(table) or not stack.is_empty(table.state):
        return
    for sheet in list(table.all(Character)):
        if not table.player(sheet.player).paper:
            if sheet.replacements:
                table.update(sheet, replacements=0)
                table.start(Replacing(sheet.player, sheet.replacements))
            for card in table.objects(sheet.player, "hand"):
                # Where a card fits says something about it, so a preview places only cards that its seat can read.
                if pile_of(card) is None and (not table.previewing or secrecy.can_read(table, table.seat, card)):
                    _place(table, card)


class Replacing(Step, frozen=True, tag="nor.replacing"):
    player: str
    count: int

    def run(self, table: Table) -> None:
        verbs.draw(table, self.player, self.count, self.player)


def _with_room(table: Table, card: GameObject) -> dict[Stat, int]:
    """Return the piles that have room for this card, each with its size not counting the card."""
    others = {stat: len([it for it in pile if it.id != card.id]) for stat, pile in piles_of(table, card.owner).items()}
    return {stat: others[stat] for stat in fitting_stats(table.card(card)) if others[stat] < PILE_LIMIT}


def _place(table: Table, card: GameObject) -> None:
    """Put a new card in the smallest pile that takes it, then let its player choose another.

    Placing it at once means that no card is ever outside the piles while the player decides.
    """
    stats = _with_room(table, card)
    if not stats:
        holder = table.player(card.owner)
        table.say(holder, " has no room for ", card, ": it goes to the bottom.", rule=CASTING, house=True)
        zones.move(table, card, "library")
        return
    put_in(table, card, min(stats, key=stats.__getitem__))
    table.start(Placing(card.id))


class Placing(Step, frozen=True, tag="nor.placing"):
    card: str

    def run(self, table: Table) -> None:
        card = table.find(GameObject, self.card)
        stat: str | None = pile_of(card) if card else None
        if card is None or stat is None:
            return
        stats = _with_room(table, card)
        if len(stats) > 1:
            stat = Pick(
                tuple(Option(it, it, note=f"{score} → {score + 1}") for it, score in stats.items()),
                player=card.owner,
                title=f"You draw {table.name(card.id)}. Which pile takes it?",
                topic="nor.pile",
                subject=card.id,
                rule=CASTING,
                default=Answer(picks=(stat,)),
            ).one(table, "pile")
            put_in(table, card, stat)
        table.say(table.player(card.owner), " puts ", card, f" in {stat}.", rule=CASTING)
