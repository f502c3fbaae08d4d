"""The documents in a format's samples: every kind, and a draft, a refused save and one in the trash."""

from msgspec.structs import replace

from manatable.binder.access import KEEPER, Person
from manatable.binder.deck import DeckLine, KeptDeck, UnsettledLine
from manatable.binder.document import THE_GM
from manatable.binder.heroes import ArrivingHero, ShelvedHero
from manatable.binder.kinds import text_of
from manatable.binder.page import Page
from manatable.binder.scenes import SceneDocument
from manatable.cards.model import cards_by_key
from manatable.decks.model import LineReading
from manatable.engine.model.entities import Seat
from manatable.games.nor.map.document import MapDocument
from manatable.games.nor.map.entities import Map
from manatable.games.nor.model.drafts import CharacterDraft, NumbersDraft
from manatable.games.sparks.commands.encounters import EncounterDocument
from manatable.games.sparks.model.drafts import BuildDraft, PaperCard
from manatable.games.sparks.model.entities import Encounter, Enemy
from manatable.starter import starter_cards
from manatable.starter.adventures import starter_adventure
from manatable.story import heroes
from manatable.story.model import Scene
from manatable.story.pages import QuestStep

CARDS = {card.key: card for card in starter_cards()}
CREATURE, OTHER = [key for key, card in CARDS.items() if "Creature" in card.front.types][:2]
DECK = KeptDeck(
    "Half a deck",
    (DeckLine(CREATURE, 4), DeckLine(OTHER, 1, "sideboard")),
    (UnsettledLine(3, "2 Zyx Heron", "main", (LineReading(name="Zyx Heron", count=2),)),),
)
GMS_OWN = {"nor": [], "sparks": [EncounterDocument(Encounter(name="Ambush", enemies=(Enemy(card=CREATURE, count=2),)))]}
PLAYERS_OWN = {
    "nor": CharacterDraft("Vessa", "", "deck", False, True, 24, 3, "WU", {"W": 2}),
    "sparks": BuildDraft("Vessa", "", "", CREATURE, "rage", (OTHER, ""), PaperCard("", "Vessa 2/2")),
}
PAGE = Page(
    "Find the ferryman",
    "quest",
    "Ask at [[The Quay]].\n\n> [!secret] Why he left\n> He owes money.",
    steps=(QuestStep("Ask around", done=True), QuestStep("Row out", hidden=True)),
    aliases=("The ferry",),
    folder="Quests",
)


def fill_campaign(binder, game):
    def write(person, id, body, cards=CARDS, base=None, draft=False):
        binder.save(person, id, text_of(body, cards.get, draft=draft), base)

    for id, copy in game.binder.items():
        if not isinstance(copy.body, MapDocument):
            write(KEEPER, id, copy.body, copy.cards)
    for each in game.state.all(Map):
        write(KEEPER, each.id, MapDocument.from_copy(game.table, each.id))
    for number, body in enumerate(GMS_OWN[game.rules.name]):
        write(KEEPER, f"prepared-{number}", body)

    write(KEEPER, "page", PAGE)

    for id in ("half-written", "contested", "binned"):
        write(KEEPER, id, SceneDocument(Scene(f"The {id} scene", "Rain.")))
    write(KEEPER, "half-written", {"type": "scene", "scene": {"title": "", "text": "Rain, and"}}, draft=True)
    write(KEEPER, "contested", SceneDocument(Scene("The other tab's scene")), base=0)
    binder.set_trashed(KEEPER, "binned", trashed=True)

    player = Person(next(seat.id for seat in game.state.all(Seat) if seat.role == "player"), is_gm=False)
    write(player, "character", PLAYERS_OWN[game.rules.name])
    if game.rules.name == "nor":
        write(player, "numbers", NumbersDraft(game.table.party()[0].id, "Vessa", 24, 3, "WU", {"W": 2}))
    hero = heroes.pack(game.table, game.table.party()[0])
    write(player, "hero-at-the-door", ArrivingHero(hero.hero), cards_by_key(hero.cards))
    fill_with_a_deck(binder, player)
    binder.share(player, "deck", (THE_GM,))


def fill_with_a_deck(binder, person):
    for deck in (replace(DECK, name="First try", unsettled=()), DECK):
        binder.save(person, "deck", text_of(deck, CARDS.get))


def fill_with_a_hero(shelf):
    shelf.save(KEEPER, "hero", text_of(ShelvedHero(starter_adventure("sparks").heroes[0]), CARDS.get))
