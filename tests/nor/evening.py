"""A NoR table for tests, with short ways to set a scene. Every card here is invented."""

from manatable.engine.actions import zones
from manatable.engine.casting.casting import Cast
from manatable.engine.commands.campaign import Configure
from manatable.engine.commands.manual.numbers import SetNumber
from manatable.engine.model.entities import GameObject, Mana
from manatable.games.nor.commands.opposition import AddEnemy, chosen_card
from manatable.games.nor.commands.party import CreateCharacter
from manatable.games.nor.model.entities import OPPOSITION, DeckList, DeckListEntry, character, scene
from manatable.games.nor.ruleset import RULES
from manatable.games.nor.table import aspects, figures
from manatable.games.nor.table.piles import PILE, scores
from manatable.games.nor.turns.active import Done, NextPhase
from manatable.games.nor.turns.attack import Attack
from manatable.games.nor.turns.shifts import StartFight
from tests.support.play import Game, card

FOREST = card("Forest", types="Basic Land — Forest")
OX = card("Bog Ox", "{2}{G}", "Creature — Ox", stats="4/4")
JAB = card("Jab", "{R}", "Instant", "Jab deals 3 damage to any target.")
LANTERN = card("Lantern", "{1}", "Artifact")
CHARM = card("Charm", "{W}", "Enchantment")
PLAIN_DECK = {FOREST: 24, OX: 12, JAB: 12, LANTERN: 6, CHARM: 6}


def spell(text, cost="{0}", types="Instant"):
    return card(f"Spell {cost} {types} {text}".replace(" ", "-"), cost, types, text.replace("~", "This spell"))


def creature(stats, text="", cost="{0}", types="Creature"):
    return card(f"Beast {cost} {types} {stats} {text}".replace(" ", "-"), cost, types, text, stats)


class Evening(Game):
    """Ana has sat down with a plain deck and kept her layout. She has no AP unless `ap` says so."""

    def __init__(self, deck=PLAIN_DECK, *, ap=0, seed=0, hold=False, **options):
        super().__init__(RULES, seed=seed, hold=hold)
        self.do(Configure(options=options))
        self.seats = {}
        self.ana = self.join("Ana", deck, ap=ap)
        self.token = self.player(self.ana).body

    def listed(self, deck):
        self.library |= {it.key: it for it in deck}
        return DeckList("Test", tuple(DeckListEntry(it.key, count) for it, count in deck.items()))

    def join(self, name, deck=PLAIN_DECK, *, ap=0, keep=True):
        seat = self.sit(name)
        self.do(CreateCharacter(name, self.listed(deck)), seat=seat)
        player = next(it.id for it in self.table.players() if it.seat == seat.id)
        self.seats[player] = seat
        if keep:
            self.take_defaults()
        if ap is not None:
            self.do(SetNumber(player, "AP", ap))
        return player

    def take_defaults(self):
        while self.prompts:
            self.answer()

    def fight(self):
        self.do(StartFight())
        self.take_defaults()
        return self

    def go_to(self, side, phase):
        """Move on, by the GM's say, until that phase of that side's turn."""
        for _ in range(12):
            if (self.scene.side, self.scene.phase) == (side, phase):
                return
            self.do(NextPhase())
            self.take_defaults()
        raise AssertionError(f"Never reached {side} {phase}")

    def next_round(self):
        self.go_to("gm", "main1")
        self.do(Done(OPPOSITION, "turn"))
        self.take_defaults()

    def foe(self, what, **options):
        """Put a stat line or a card on the roster, and return its id."""
        if isinstance(what, str):
            self.do(AddEnemy(line=what, **options))
        else:
            self.library[what.key] = what
            self.do(AddEnemy(what.key, **options))
        return self.table.zone(OPPOSITION, "battlefield")[-1]

    def own(self, what, player=None):
        """Put a stat line or a card into play for Ana, ready to act."""
        return self.put(chosen_card(self.table, "", what)[0] if isinstance(what, str) else what, player or self.ana)

    def wear(self, what, player=None):
        player = player or self.ana
        id = self.put(chosen_card(self.table, "", what)[0] if isinstance(what, str) else what, player, "exile")
        self.arrange(lambda table: aspects.wear(table, table.player(player), table.obj(id), 0))
        return id

    def hold_card(self, printed, player=None, pile="BOD"):
        """Put a card into the hand or, in Passive mode, into a pile, whether or not it fits."""
        id = self.put(printed, player or self.ana, "exile")
        marks = {} if self.scene.mode == "active" else {PILE(pile): 1}
        self.arrange(lambda table: zones.move(table, table.obj(id), "hand", marked=marks))
        return id

    def cast(self, printed, *replies, player=None, roll=10, **options):
        """Cast a card that need not be in the deck. Returns its id."""
        player = player or self.ana
        id = self.hold_card(printed, player)
        rolls = roll if isinstance(roll, tuple) else (roll,)
        self.do(Cast(player, id), *replies, seat=self.seats.get(player), rolls=rolls, **options)
        return id

    def attack(self, attacker, target, *rolls, **options):
        return self.do(Attack(attacker), target, rolls=rolls or (10,), **options)

    def give_mana(self, kinds, player=None):
        self.arrange(lambda table: table.update(table.player(player or self.ana), pool=tuple(map(Mana, kinds))))

    def set(self, id, label, value):
        self.do(SetNumber(id, label, value))

    def player(self, id=None):
        return self.table.player(id or self.ana)

    def sheet(self, id=None):
        return character(self.table, id or self.ana)

    @property
    def scene(self):
        return scene(self.table)

    @property
    def life(self):
        return self.player().life

    @property
    def scores(self):
        return scores(self.table, self.ana)

    def zone(self, kind, player=None):
        return self.table.zone(player or self.ana, kind)

    def where(self, id):
        obj = self.state.find(GameObject, id)
        return obj.zone if obj else "gone"

    def health(self, id):
        """A number, or "dead"."""
        return figures.health(self.table, self.obj(id)) if self.where(id) == "battlefield" else "dead"

    def plate(self, id):
        stats = self.table.stats(id)
        return f"{stats.power}/{stats.toughness}/{self.health(id)}"

    def said(self, text, seat=None):
        return any(text in line for line in self.lines(seat))

    @property
    def question(self):
        (prompt,) = self.prompts
        return prompt.question

    def offer(self, kind, subject="", player=None):
        player = player or self.ana
        offers = self.view(self.seats.get(player)).offers
        return next(it for it in offers if (it.kind, it.subject) == (kind, subject) and it.player in (player, ""))
