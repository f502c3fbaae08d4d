"""The spells and abilities that are on offer, each with its best modes, X and targets."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from manatable.cards.mana import parse_cost
from manatable.cards.model import PERMANENT_TYPES
from manatable.engine.actions.intent import intent
from manatable.engine.casting import casting
from manatable.engine.casting.activating import Activate
from manatable.engine.model.play import ChosenTarget, Play
from manatable.engine.model.stats import Stats
from manatable.engine.table.command import AnyCommand
from manatable.engine.table.questions import Answer
from manatable.oracle import tree
from manatable.sim.bots.judge import Judge
from manatable.sim.bots.reading import EffectReader
from manatable.sim.bots.sight import is_trick

_TIE_BREAK = 0.01
_LIKELY_X = 3
_WANDERING_EYE = 3
"""By how much mana a cheap card may catch the eye before a dear one."""
_BRIEF_STAYS = {"evoke": 0, "dash": 0.4, "blitz": 0.5, "warp": 0.4}
"""The share of a creature's worth that is had for these alternative costs, after which it does not stay."""


class Plan(Struct, frozen=True):
    """A command with the answers that the bot has ready for it. It answers any other question as it comes."""

    command: AnyCommand
    answers: dict[str, Answer] = {}
    worth: float = 0
    mana: int = 0
    quick: bool = False
    """Whether it is at instant speed and takes no action."""


def picking(*ids: str) -> Answer:
    return Answer(picks=ids)


def plans(judge: Judge, wanted: Callable[[str, tree.Ability], bool] | None = None) -> Iterator[Plan]:
    """Yield a plan for each spell and ability that the player can use now.

    `wanted(source, ability)` filters them first, which saves asking the engine and choosing targets.
    """
    for id, card in judge.sight.cards_to_cast():
        if (wanted and "Instant" not in card.types) or not _is_within_means(judge, id, card):
            continue
        if not wanted or any(wanted(id, ability) for ability in card.abilities):
            yield from casts(judge, id)
    for id, index, ability in judge.sight.abilities():
        if not wanted or wanted(id, ability):
            yield from _activations(judge, id, index, ability)


def glances(judge: Judge, chance: Random) -> Iterator[Plan]:
    """Yield plans in the order that they catch a beginner's eye: gear to put on, dear cards, and then the rest."""
    sight = judge.sight
    abilities = [it for it in sight.abilities() if it[2].zone == "battlefield" and not _only_responds((it[2],))]
    for id, index, ability in abilities:
        if ability.keyword == "equip":
            yield from _activations(judge, id, index, ability)
    others: list[tuple[float, Iterator[Plan]]] = [
        (card.mana_value + card.is_creature, casts(judge, id))
        for id, card in sight.cards_to_cast()
        if _is_within_means(judge, id, card) and not ("Instant" in card.types and _only_responds(card.abilities))
    ]
    others += [(1, _activations(judge, *it)) for it in abilities if it[2].keyword != "equip"]
    for _, found in sorted(others, key=lambda it: -it[0] - _WANDERING_EYE * chance.random()):
        yield from found


def tricks(judge: Judge, least: float) -> Iterator[Plan]:
    """Return the instant-speed plans that could be worth more than `least` in response to the top of the stack."""

    def is_an_answer(source: str, ability: tree.Ability) -> bool:
        if not (isinstance(ability, tree.Spell | tree.Activated) and is_trick(ability)):
            return False
        top, play = judge.sight.announced, Play(judge.sight.me, source, x=_LIKELY_X)
        involved = (top.source, *top.targets) if top else ()
        return any(_worth(judge, play, mode, {0: (id,)}) > least for mode in ability.modes for id in involved)

    return (plan for plan in plans(judge, is_an_answer) if plan.quick)


def _is_within_means(judge: Judge, id: str, card: Stats) -> bool:
    sight = judge.sight
    return "Land" not in card.types and (card.mana_value <= sight.mana or not sight.costs_as_printed(id, card))


def casts(judge: Judge, id: str) -> Iterator[Plan]:
    sight = judge.sight
    if sight.can_play(id) and sight.may_use(id):
        for cast, play in sight.casts(id):
            if not (play.by_hand or play.face_down or sight.is_land(play)):
                yield _cast(judge, cast, play)


def _activations(judge: Judge, id: str, index: int, ability: tree.Activated) -> Iterator[Plan]:
    if _is_of_use(judge, id, ability) and (usable := judge.sight.activation(id, index, ability)):
        plan = _aim(judge, Activate(id, index), usable, ability.choose)
        yield replace(plan, quick=tree.TapThis() not in usable.costs)


@lru_cache(maxsize=4096)
def _only_responds(abilities: tuple[tree.Ability, ...]) -> bool:
    """Whether this text does nothing unless a blow or a spell is on its way."""
    modes = (mode for it in abilities if isinstance(it, tree.Spell | tree.Activated) for mode in it.modes)
    return all(_is_a_response(effect) for mode in modes for effect in mode.effects)


def _is_a_response(effect: tree.Effect) -> bool:
    if isinstance(effect, tree.Modify) and effect.duration == "end of turn":
        boosts = (it.toughness for it in effect.changes if isinstance(it, tree.Boost))
        return all(isinstance(toughness, int) and toughness >= 0 for toughness in boosts)
    return isinstance(effect, tree.Prevent | tree.Regenerate | tree.CounterSpell)


def _is_of_use(judge: Judge, id: str, ability: tree.Activated) -> bool:
    sight = judge.sight
    if ability.keyword == "morph" or not sight.may_use(id):
        return False
    if ability.zone != "battlefield":
        return sight.can_play(id)
    if ability.keyword == "equip":
        wearer = sight.pieces.get(sight.pieces[id].attached_to) if id in sight.pieces else None
        return wearer is None or wearer.out
    # An ability that costs nothing could be used for ever.
    return bool(ability.limit) or any(cost != tree.PayMana("{0}") for cost in ability.costs)


def _cast(judge: Judge, command: AnyCommand, play: Play) -> Plan:
    spell = judge.sight.spell(play)
    reader, ways = EffectReader(judge, play, {}), {}
    for index, extra in enumerate(spell.abilities):
        required = extra.costs if isinstance(extra, tree.AdditionalCost) and not extra.optional else ()
        for either in (cost for cost in required if isinstance(cost, tree.OneOf)):
            options = (tuple(it for it in option if isinstance(it, tree.Cost)) for option in either.options)
            priced = [replace(play, costs=play.costs + option) for option in options]
            payable = [n for n, it in enumerate(priced) if judge.sight.can_pay(it)]
            if not payable:
                return Plan(command, worth=-1)
            cheapest = max(payable, key=lambda n: reader.effects(priced[n].costs))
            play, ways[f"extra:{index}:way"] = priced[cheapest], picking(str(cheapest))
    choose = next((it.choose for it in spell.abilities if isinstance(it, tree.Spell)), (1, 1))
    plan = _aim(judge, command, play, choose)
    arrival = 0 if spell.types.isdisjoint(PERMANENT_TYPES) else reader.arrival(spell)
    if spell.is_creature and (stay := next((_BRIEF_STAYS[way] for way in play.paid if way in _BRIEF_STAYS), 1)) < 1:
        arrival -= (1 - stay) * judge.newcomer(spell)
    return replace(plan, answers=plan.answers | ways, worth=plan.worth + arrival, quick=casting.is_instant(spell))


def _aim(
    judge: Judge,
    command: AnyCommand,
    play: Play,
    choose: tuple[int, int],
    *,
    one_target: bool = False,
    too_dear: frozenset[str] = frozenset(),
) -> Plan:
    answers: dict[str, Answer] = {}
    prices = [cost.cost for cost in play.costs if isinstance(cost, tree.PayMana)]
    mana = sum(parse_cost(price).value for price in prices)
    if xs := sum(price.count("{X}") for price in prices):
        choices = (replace(play, x=x) for x in range(judge.sight.most_x(mana) // xs, 0, -1))
        play = next(filter(judge.sight.can_pay, choices), play)
        answers["x"], mana = Answer(number=play.x), mana + play.x * xs
    each = (best_aims(judge, play, mode, one_target, too_dear) for mode in play.modes)
    aimed = [(index, *found) for index, found in enumerate(each) if found]
    if len(aimed) < min(choose[0], len(play.modes)):
        return Plan(command, worth=-1)
    aimed.sort(key=lambda it: -it[1])
    chosen = sorted(it for rank, it in enumerate(aimed[: choose[1]]) if rank < choose[0] or it[1] > 0)
    chosen_targets = tuple(
        ChosenTarget(id, spec=spec) for _, _, picked in chosen for spec, ids in picked.items() for id in ids
    )
    # The price may depend on how many targets there are, and on which.
    if chosen_targets and not judge.sight.can_pay(replace(play, targets=chosen_targets)):
        if len(chosen_targets) > 1 and not one_target:
            return _aim(judge, command, play, choose, one_target=True)
        alone = {it.id for it in chosen_targets if not judge.sight.can_pay(replace(play, targets=(it,)))}
        if not alone:
            return Plan(command, worth=-1)
        return _aim(judge, command, play, choose, one_target=one_target, too_dear=too_dear | alone)
    if len(play.modes) > 1:
        answers["modes"] = picking(*(str(index) for index, _, _ in chosen))
    for position, (_, _, picked) in enumerate(chosen):
        answers |= {f"target:{position}:{spec}": picking(*ids) for spec, ids in picked.items()}
    price = EffectReader(judge, play, {}).effects(cost for cost in play.costs if not isinstance(cost, tree.PayMana))
    return Plan(command, answers, sum(worth for _, worth, _ in chosen) + price, mana)


def best_aims(
    judge: Judge, play: Play, mode: tree.Mode, one_target: bool = False, too_dear: frozenset[str] = frozenset()
) -> tuple[float, dict[int, Sequence[str]]] | None:
    """Return a mode's worth and its best targets, chosen one spec after another, or None if it lacks legal targets."""
    aims: dict[int, Sequence[str]] = {}
    for index, spec in enumerate(mode.targets):
        least = judge.sight.amount(play, spec.least)
        legal = [id for id in judge.sight.targets(play, spec) if id not in too_dear]
        if len(legal) < least:
            return None
        most = len(legal) if spec.most is None else judge.sight.amount(play, spec.most)
        aims[index] = best_targets(judge, play, mode, aims, legal, least, 1 if spec.divided or one_target else most)
    return _worth(judge, play, mode, aims), aims


def best_targets(
    judge: Judge,
    play: Play,
    mode: tree.Mode,
    aims: dict[int, Sequence[str]],
    legal: Sequence[str],
    least: int,
    most: int,
) -> list[str]:
    """Choose the best targets for the mode's next target spec, the first that is not yet in `aims`.

    Ties go by the text's intent: helpful text is aimed at the bot's best permanents, harmful text at the enemy's.
    """
    index = len(aims)
    source = judge.sight.card(play.source)
    leaning = {"help": 1, "harm": -1, "neutral": 0}[_intent(mode, index, source.abilities if source else ())]
    # When no target is optional, only their order matters.
    without = _worth(judge, play, mode, aims) if most > least else 0
    gains = {
        id: _worth(judge, play, mode, aims | {index: (id,)}) - without + _TIE_BREAK * leaning * judge.standing(id)
        for id in legal
    }
    ranked = sorted(gains, key=lambda id: -gains[id])
    return [id for rank, id in enumerate(ranked[: max(least, most)]) if rank < least or gains[id] > 0]


_intent = lru_cache(maxsize=4096)(intent)


def _worth(judge: Judge, play: Play, mode: tree.Mode, aims: dict[int, Sequence[str]]) -> float:
    reading = EffectReader(judge, play, aims)
    if mode.effects:
        return reading.effects(mode.effects)
    pieces = judge.sight.pieces
    return reading.worn_by([pieces[id] for id in aims.get(0, ()) if id in pieces])
