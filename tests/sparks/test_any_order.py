"""Whatever is played, and however the GM meddles, a fight never sticks and no card is lost."""

from contextlib import suppress
from random import Random

import pytest

from manatable.engine.actions.stack import Resolve
from manatable.engine.commands.manual.numbers import ChangeLife, DealDamage
from manatable.engine.commands.manual.permanents import Hide, Tap
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import Refused
from manatable.engine.runtime.preview import preview
from manatable.engine.runtime.runner import AnswerPrompt
from manatable.engine.table.command import Order
from manatable.engine.table.questions import Answer, Pick
from manatable.games.sparks.commands.by_hand import GrantAction, PlaceCharacter
from manatable.games.sparks.commands.characters import RemoveCharacter
from manatable.games.sparks.commands.scenes import EndScene
from manatable.games.sparks.model.bonus import LEVELS
from manatable.games.sparks.turns.fights import AddEnemy
from manatable.starter import starter_cards
from tests.sparks.evening import Evening


def any_answer(chance, question):
    if isinstance(question, Pick) and not question.quiet:
        open_options = [option.id for option in question.options if not option.why_not]
        count = min(chance.randint(question.least, question.most), len(open_options))
        return Answer(picks=tuple(chance.sample(open_options, count)))
    return question.default


def send(game, chance, command):
    answers = {}
    while asked := preview(game.state, game.rules, game.gm, Order("look", command, answers), game.library).asked:
        answers[asked.key] = any_answer(chance, asked.question)
    game.do(command, answers=answers)


def meddle(game, chance, creatures):
    someone = chance.choice(list(game.state.all(Player)))
    commands = [
        DealDamage(someone.body, 2),
        ChangeLife(someone.id, 2),
        Tap((someone.body,)),
        Hide(someone.id, not someone.hidden),
        PlaceCharacter(someone.id),
        GrantAction(someone.id),
        AddEnemy(game.enemy(chance.choice(creatures), hidden=chance.random() < 0.5)),
    ]
    if someone.side == "enemy":
        commands.append(RemoveCharacter(someone.id))
    with suppress(Refused):
        game.do(chance.choice(commands))


def play_at_random(seed, cards, moves=60):
    chance = Random(seed)
    options = {"round": ["declare", "turn"], "move": ["free", "action"], "cast_spells": ["discard", "hand"]}
    game = Evening(hold=chance.random() < 0.5, **{key: chance.choice(values) for key, values in options.items()})
    spells = [card for card in cards if card.types.isdisjoint({"Land", "Planeswalker"}) and card.mana_value <= 3]
    creatures = [card for card in spells if "Creature" in card.front.types]

    def hand(creature, size):
        return chance.choices([it for it in spells if set(it.cost_colors) <= set(creature.cost_colors)], k=size)

    party = []
    for name, creature in zip("ABC", chance.sample(creatures, 3), strict=True):
        bonus = chance.choice(list(LEVELS))
        party.append(game.join(name, creature, *hand(creature, 6), bonus=bonus, extra=chance.choice(creatures)))
    game.fight(*(game.enemy(it, *hand(it, 2), hidden=n == 2) for n, it in enumerate(chance.sample(creatures, 3))))
    for _ in range(moves):
        view = game.view()
        if view.game.fight.phase == "over":
            break
        offers = [offer for offer in view.offers if not offer.why_not and offer.kind != "take-back"]
        onward = [offer for offer in offers if offer.kind in ("pass", "resolve-round")]
        assert view.prompts or view.held or onward or any(offer.kind == "attack" for offer in offers), "Stuck"
        if chance.random() < 0.1:
            meddle(game, chance, creatures)
        elif view.prompts:
            prompt = chance.choice(list(view.prompts.values()))
            game.do(AnswerPrompt(prompt.id, any_answer(chance, prompt.question)))
        elif view.held:
            game.do(Resolve(view.held))
        else:
            send(game, chance, chance.choice(onward if onward and chance.random() < 0.3 else offers).command)
    game.reload()
    game.do(EndScene())
    game.do(EndScene())
    for figure in party:
        assert len(figure.hand) == (6 if figure.sheet.bonus in ("rage", "evasion") else 7)
    assert len(game.state.all(GameObject)) == sum(len(figure.hand) + 1 for figure in party)


@pytest.mark.parametrize("seed", range(12))
def test_random_play_never_sticks_or_loses_a_card(seed):
    play_at_random(seed, starter_cards())
