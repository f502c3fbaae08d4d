"""Short scripted evenings for the commands that a made-up order seldom gets through.

A tour is given a function that seats it at a game. It yields commands, each of which is carried out before it goes on.
"""

from functools import partial

from manatable.cards.model import Card
from manatable.engine.actions.stack import Counter, Resolve, top
from manatable.engine.casting.activating import Activate
from manatable.engine.commands.autoplay import HandOver
from manatable.engine.commands.campaign import Roll
from manatable.engine.commands.manual.cards import AddCard, Draw, Search
from manatable.engine.commands.manual.numbers import SetNumber
from manatable.engine.commands.manual.permanents import Attach, EndModifier, Modify, Transform, TurnOver
from manatable.engine.commands.manual.steps import PlayByHand, RuleOnSteps
from manatable.engine.model.modifiers import Modifier
from manatable.engine.runtime.runner import AnswerPrompt, CancelPrompt
from manatable.engine.table.questions import Answer
from manatable.games import RULESETS
from manatable.games.nor.actions import cards
from manatable.games.nor.commands import loot, opposition, paper, party
from manatable.games.nor.map import atlas, building, digging, features, moving, rooms
from manatable.games.nor.story.stashes import SoloSession
from manatable.games.nor.table import aspects
from manatable.games.sparks.commands import characters, experience
from manatable.games.sparks.commands.loot import SwapLoot
from manatable.games.sparks.model.entities import Check
from manatable.games.sparks.turns import checks
from manatable.maps.plan import PlanPiece
from manatable.starter.adventures import starter_adventure
from manatable.story import heroes, people, solo, telling, votes
from manatable.story.entities import ReadyMade
from manatable.story.loot import commands as looting
from manatable.story.loot import stash
from manatable.story.loot.model import Item, Loot
from manatable.story.portraits import SetFigurePortrait, SetPortrait
from tests.nor import evening as nor
from tests.sparks import evening as sparks
from tests.support.maps import TWO_ROOMS, Skirmish
from tests.support.play import Game, card

TWO_FACED = Card("test:two", "Calf // Bull", (card("Calf", stats="1/1").front, card("Bull", stats="4/4").front))


NEVER = {"nor": (), "sparks": (HandOver,)}
"""SPARKS has no roster: each enemy is a character, and is handed over as one."""


def a_story(game_name, sit_at):
    game, adventure = sit_at(Game(RULESETS[game_name])), starter_adventure(game_name)
    ana = game.sit("Ana")
    yield solo.BeginSolo(ana.id, adventure.heroes[0].name, game.load(adventure), adventure.solo_party)
    yield solo.SetPace(3)
    yield solo.LetFriendsAdmit(allowed=True)
    yield solo.PutLessonsAway(tuple(game.rules.story.lessons))
    yield solo.LeadCompanion(next(it.id for it in game.table.players() if it.bot and it.side == "party"), lead=True)
    yield solo.StandIn(next(it.id for it in game.table.players() if it.seat == ana.id))
    yield solo.LeadCompanion(next(it.id for it in game.table.players() if it.seat == ana.id), lead=True)
    while game.prompts:
        game.answer()
    if game_name == "nor":
        yield SoloSession()
        while game.prompts:
            game.answer()
    yield next(it.command for it in game.view(ana).story.offers if it.kind == "story")
    scenes = game.scenes
    scene, choice = next((id, part) for id in scenes for part in scenes[id].parts if part.kind == "choice")
    yield telling.StartScene(scene)
    yield telling.PlayPart(choice.title)
    yield votes.ChooseWay(way := next(iter(choice.outcomes())))
    yield telling.StartScene(scene)
    yield telling.EndPart(choice.title, way)
    game = sit_at(Game(game.rules))
    game.load(adventure)
    yield heroes.TakeHero(next(iter(game.state.all(ReadyMade))).id)
    ana, _ = game.sit("Ana"), game.sit("Bo")
    game.do(telling.StartScene(next(id for id, it in game.scenes.items() if it.part(choice.title))))
    game.do(telling.PlayPart(choice.title))
    game.do(votes.ChooseWay(way), seat=ana)
    yield votes.CallVote()
    yield people.PutOnStage(people.Likeness("miller", "The Miller"))
    yield people.LeaveStage("miller")


def by_hand(game, player, foe):
    yield Roll("2d6")
    yield Transform(calf := game.put(TWO_FACED, player))
    yield Attach(game.put(card("Bell", types="Artifact — Equipment"), player), calf)
    yield TurnOver(calf)
    yield Modify(calf, power=1)
    yield EndModifier(list(game.state.all(Modifier))[-1].id)
    yield SetNumber(foe, next(iter(game.rules.numbers(game.table, foe))), 1)
    text = "Whenever the moon rises, put a +1/+1 counter on this creature."
    wolf = card("Moon Wolf", stats="2/2", text=text)
    yield PlayByHand(game.put(wolf, player), text)
    yield AnswerPrompt(game.prompts[0].id, Answer(picks=("0",)))
    yield AnswerPrompt(game.prompts[0].id, Answer())
    yield RuleOnSteps(wolf.key, text)


def some_loot(game, player, other):
    game.library[sparks.TRINKET.key] = sparks.TRINKET
    yield looting.GiveLoot(Loot((sparks.TRINKET.key,) * 3, (Item("Crowns", 9),)))
    [haul] = game.view().loot.hauls
    for prize, then in (("3", partial(looting.HandLoot, to=other)), ("0", looting.GiveUpLoot), ("1", looting.UseLoot)):
        yield looting.TakeLoot(haul, prize, player)
        yield then(stash.of(game.table, player)[-1].id)
    yield looting.SettleLoot(haul)
    yield SetPortrait(player, "c0ffee" * 4)
    yield SetFigurePortrait(game.table.player(player).body, "icon:wolf-head")


def nor_rarities(sit_at):
    game = sit_at(nor.Evening(opposition="deck"))
    yield opposition.GiveDeck(game.listed(nor.PLAIN_DECK))
    game = sit_at(nor.Evening())
    yield from by_hand(game, game.ana, foe := game.foe("2/2"))
    yield HandOver(foe)
    yield Search(game.ana)
    yield CancelPrompt(game.prompts[0].id)
    yield Search(game.ana)
    yield AnswerPrompt(game.prompts[0].id, Answer())
    game.listed({nor.JAB: 1})
    yield opposition.GiveSpell(foe, nor.JAB.key)
    yield AddCard(game.ana, nor.JAB.key, zone="graveyard")
    yield loot.PlaceLoot(stash.of(game.table, game.ana)[0].id, in_deck=True)
    yield loot.StashCard(game.ana, nor.OX.key)
    yield from some_loot(game, game.ana, game.join("Ben"))
    yield party.CreatePaperCharacter("Pat", 22, 4, "GU", {"BOD": 4})
    [pat] = [player.id for player in game.table.players() if player.paper]
    yield party.EditPaperCharacter(pat, 20, 3, "G", {"CHA": 1})
    yield paper.PlayPaper(pat, line="3/3 flying", mana=4)
    game.fight().wear("1/1")
    yield aspects.DropAspect(game.ana)
    game.hold, fountain = True, game.own(card("Fountain", types="Artifact", text="{0}: You gain 1 life."))
    for ending in (Counter, Resolve):
        yield Activate(fountain, 0)
        yield ending(top(game.state).id)
    yield Draw(game.ana, 60)
    yield cards.Wake(game.ana)
    game = sit_at(Skirmish(TWO_ROOMS, movement="free"))
    yield atlas.PlaceFigure(game.board().id, game.vessa, (2.5, 1.5))
    yield moving.Move(game.vessa, (2.5, 0.5))
    yield moving.WalkUp(game.vessa, game.feature(4, 1).id)
    yield moving.Interact(game.vessa)
    yield features.UseDoor(game.feature(4, 1).id, game.vessa, open=True)
    yield features.HitObject(game.feature(4, 1).id, 1)
    yield building.Build(game.board().id, (PlanPiece("object", ((1.5, 2.5),)),))
    map, rat = game.board().id, card("Rat", stats="1/1")
    game.arrange(lambda table: table.keep(rat))
    yield digging.DigRoom(map, (7.5, 0.5), (7.5, 2.5), "rock")
    yield digging.LayFloor(map, (0.5, 0.5), (1.5, 1.5), "water")
    yield digging.SwitchLight(map, (2.5, 0.5))
    yield rooms.NumberRoom(map, (6, 1))
    yield rooms.EditRoom(map, 1, note="Rats.")
    yield rooms.Stock(map, (rooms.Stocked(1, (rooms.Sentry(rat.key),), Loot((rat.key,), (Item("Crowns", 3),))),))
    yield rooms.RevealRoom(1)
    yield rooms.GiveHoard(1)
    game.new_round()
    yield moving.CloseIn(game.vessa, game.foe("1/1", 0, 2))


def sparks_rarities(sit_at):
    game = sit_at(sparks.Evening())
    yield characters.CreateCharacter("Ana", "wilder", paper=True, line="2/1 first strike 1R")
    ana, bo = game.figure("Ana").player, game.join("Bo", bonus="rage").player
    yield characters.NamePet(ana, line="Boar 2/2 1R")
    yield experience.Award(xp=5)
    yield experience.UpgradeBonus(bo)
    yield experience.Refund(bo)
    yield from some_loot(game, bo, ana)
    yield looting.GiveLoot(Loot((sparks.TRINKET.key,), to="each"))
    yield SwapLoot(stash.of(game.table, bo)[-1].id, game.table.zone(bo, "hand")[0])
    for _ in range(3):
        yield checks.CallCheck((ana,), "Force the gate", "extreme")
    first, second, third = (check.id for check in game.state.all(Check))
    yield checks.JudgeCheck(first, "Chaos")
    yield checks.AttemptCheck(first, "Chaos", on_paper=9)
    yield checks.FailCheck(second)
    yield checks.WithdrawCheck(third)
    foe = game.fight()
    yield from by_hand(game, bo, foe.id)


def tour(game_name, sit_at):
    yield from a_story(game_name, sit_at)
    yield from {"nor": nor_rarities, "sparks": sparks_rarities}[game_name](sit_at)
