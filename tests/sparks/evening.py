"""A SPARKS campaign in memory, with short words for what people do at the table."""

from dataclasses import dataclass

import pytest

from manatable.engine.casting.activating import Activate, abilities
from manatable.engine.casting.casting import Cast
from manatable.engine.commands.campaign import Configure
from manatable.engine.commands.manual.cards import Discard
from manatable.engine.model.entities import Player, Seat
from manatable.engine.model.errors import Refused
from manatable.games.sparks.commands.actions import AttackWith, Pass
from manatable.games.sparks.commands.characters import CreateCharacter, SetWorld
from manatable.games.sparks.commands.experience import Award, UpgradeBonus
from manatable.games.sparks.model.bonus import starting_slots
from manatable.games.sparks.model.entities import Encounter, Enemy, Fight, Health, Sheet
from manatable.games.sparks.ruleset import RULES
from manatable.games.sparks.table import figures
from manatable.games.sparks.turns import intents
from manatable.games.sparks.turns.fights import StartFight
from manatable.games.sparks.turns.rounds import ResolveRound
from tests.sparks.invented import beast, instant, person
from tests.support.play import Game, card

TRINKET = card("Trinket", "{1}", "Artifact")
EXTRAS = {"savant": instant("Idle Thought", "{1}"), "prayer": card("Idle Hope", "{1}", "Enchantment")}


@dataclass
class Figure:
    """A character. As an answer it stands for its body; `player` is the character as a holder of cards and life."""

    game: "Evening"
    player: str
    seat: Seat

    @property
    def id(self):
        return self.game.state.get(Player, self.player).body

    @property
    def mana(self):
        return "".join(sorted(mana.kinds for mana in self.game.state.get(Player, self.player).pool))

    @property
    def hand(self):
        return self.game.names(self.player, "hand")

    @property
    def discard(self):
        return self.game.names(self.player, "graveyard")

    @property
    def in_play(self):
        return self.game.names(self.player, "battlefield")[1:]

    @property
    def downed(self):
        return figures.is_downed(self.game.table, self.game.obj(self.id))

    @property
    def stats(self):
        stats = self.game.table.stats(self.id)
        return stats.power, stats.toughness

    @property
    def sheet(self):
        return self.game.state.get(Sheet, self.player)

    @property
    def badges(self):
        return self.game.view().objects[self.id].badges

    def card(self, wanted):
        """The id of one of their cards, wherever it is."""
        name = getattr(wanted, "name", wanted)
        table = self.game.table
        zones = ("hand", "battlefield", "graveyard", "exile")
        return next(id for zone in zones for id in table.zone(self.player, zone) if table.name(id) == name)

    def do(self, command, *replies, **how):
        return self.game.do(command, *replies, **{"seat": self.seat, **how})

    def attack(self, target, summon=None, **how):
        return self.do(AttackWith(self.card(summon) if summon else self.id), target, **how)

    def cast(self, spell, *replies, **how):
        return self.do(Cast(self.player, self.card(spell)), *replies, **how)

    def use(self, source=None, *replies, **how):
        obj = self.game.obj(self.card(source) if source else self.id)
        index, _ = next(abilities(self.game.table, obj))
        return self.do(Activate(obj.id, index), *replies, **how)

    def passes(self):
        return self.do(Pass(self.player))


class Evening(Game):
    def __init__(self, *, hold=False, **options):
        super().__init__(RULES, hold=hold)
        self.do(SetWorld(("TST",)))
        self.do(Configure(options={key.replace("_", "-"): value for key, value in options.items()}))

    def key(self, known):
        assert self.library.setdefault(known.key, known) == known, "Two cards share a name"
        return known.key

    def join(self, name, character=None, *cards, bonus="savant", level=0, extra=None):
        """A player and their character, whatever the limits. Trinkets fill the hand; Savant does nothing."""
        seat = self.sit(name)
        held = [*cards, *[TRINKET] * (6 - len(cards))]
        if len(starting_slots(bonus)) > 6:
            held.append(extra or EXTRAS[bonus])
        command = CreateCharacter(
            name, bonus, self.key(character or person("Villager")), tuple(map(self.key, held)), seat.id
        )
        self.do(command, override=True)
        figure = self.figure(name)
        for upgrade in range(level):
            self.do(Award(xp=upgrade + 1, players=(figure.player,)))
            self.do(UpgradeBonus(figure.player))
        return figure

    def figure(self, name):
        player = next(player for player in self.state.all(Player) if player.name == name)
        return Figure(self, player.id, self.state.find(Seat, player.seat) or self.gm)

    def enemy(self, creature=None, *spells, **how):
        return Enemy(card=self.key(creature or beast()), cards=tuple(map(self.key, spells)), **how)

    def fight(self, *enemies, **how):
        """Start a fight against cards or `enemy` lines. Returns the enemy, or a list if there are several."""
        lines = [it if isinstance(it, Enemy) else self.enemy(it) for it in enemies or [None]]
        self.do(StartFight(Encounter("A test", tuple(lines), **how)))
        foes = [self.figure(player.name) for player in self.state.all(Player) if player.side == "enemy"]
        return foes[0] if len(foes) == 1 else foes

    def enemies_pass(self):
        for player in intents.undeclared(self.table, "enemy"):
            self.do(Pass(player.id))

    def resolve(self):
        """Those who have not declared pass, and the round runs until somebody is asked something."""
        self.enemies_pass()
        for player in intents.undeclared(self.table, "party"):
            self.do(Pass(player.id))
        self.do(ResolveRound())

    def resolve_unblocked(self):
        self.resolve()
        while self.prompts:
            self.answer()

    def health(self, side):
        return self.state.get(Health, side).now

    @property
    def round(self):
        return self.state.get(Fight).round

    @property
    def order(self):
        view = self.view()
        return [view.players[fighter.player].name for fighter in view.game.fight.order]

    def told(self, words, seat=None):
        return any(words in line for line in self.lines(seat))

    def refuses(self, words, action, *arguments, **how):
        """The action is refused for this reason, and changes nothing."""
        before = list(self.state)
        with pytest.raises(Refused, match=words):
            action(*arguments, **how)
        assert sorted(map(repr, self.state)) == sorted(map(repr, before))


def discard(figure, *cards):
    for one in cards:
        figure.do(Discard((figure.card(one),)))


def take_turn(game, figure, spell, *replies):
    game.enemies_pass()
    figure.cast(spell, *replies)
    game.resolve()


def hound_attacks(game, target, hound=None):
    """The enemy attacks, and the party is asked to block."""
    foe = game.fight(hound or beast())
    foe.attack(target)
    game.resolve()
    return foe


def asked(game):
    return [game.table.name(prompt.question.player) for prompt in game.prompts]
