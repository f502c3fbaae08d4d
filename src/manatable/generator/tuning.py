"""Tuning a fight to the party: a guess at the right strength, corrected by a few seeded fights.

The party is taken as rested, with no marks, with what it carried as it came to the scene, and without each
character's newest card. So wounds, earlier choices and new cards all count, and the result depends only on
the fight, the party's other cards and the options.
"""

from collections import Counter
from collections.abc import Iterable
from math import exp, inf

from msgspec import Struct
from msgspec.structs import replace

from manatable.cards.model import Card, cards_by_key
from manatable.engine.commands.stat_line import read_stat_line
from manatable.engine.model.entities import Campaign, CampaignCard, Player
from manatable.engine.model.state import State
from manatable.engine.table.table import Table
from manatable.games.sparks.story.hero import Hero as SparksHero
from manatable.generator import mustering, strength, trials
from manatable.generator.trials import Entrant
from manatable.sim.openings import table_of
from manatable.sim.referee import referee_for
from manatable.story import heroes, telling, tuned
from manatable.story.cards import keys_in
from manatable.story.entities import Kits, Prepared
from manatable.story.loot.model import Gain
from manatable.story.model import Battle
from manatable.story.tuned import Tuned

_TRIALS, _TRIALS_FOR_A_BOSS = 8, 12
_FEWEST_TRIALS, _ENOUGH_MOVES = 4, 1500
"""A large fight is slow to play, and steadier too, so its trials stop once bots have made so many moves in all."""
_STEP = 0.45
"""How far the first trial moves the strength, as a logarithm, if it misses the toll by `_WIDE` or more."""
_WIDE = 0.3
_FOR_A_POINT_CARRIED = 0.16
"""How much stronger a character is for each point of power or toughness above a 2/2's."""
_FOR_A_BLOCK = 3
"""The damage that each SPARKS character is expected to keep off the party's Health in a round."""
_ELITE_TOLL = 45
"""Below this toll no enemy is made stronger than its card, and a party that has outgrown them all has it easy."""
_BOSS_TOLL = 80
"""From this toll up, the enemies' power may be enough to end a SPARKS fight in one round."""
_LEAST_POWER = 0.55
"""The share of that much that the enemies' power may come to, however low the toll."""
_LEAST_HEALTH = 6
_FOR_HEALTH = 0.6
"""The exponent by which the Health that SPARKS's enemies share makes them stronger."""


class TuningJob(Struct, frozen=True):
    game: str
    options: dict[str, str]
    party: tuple[Entrant, ...]
    digest: str
    """Of the party and the options."""
    fight: Battle
    cards: tuple[Card, ...]


def wanted(state: State) -> TuningJob | None:
    """Return the work to do, if the present scene has a fight ahead that is not tuned to the party as it is."""
    table = table_of(state)
    scene, now = telling.current_scene(table), telling.progress(table)
    parts = (it for it in (scene.parts if scene else ()) if it.title not in now.results)
    ahead = [it for it in parts if isinstance(it, Battle) and it.toll and it.lines() and it.title not in now.begun]
    players = table.party()
    # The table does not know the cards of someone who plays with real ones, so their fights stay as written.
    if not ahead or not players or any(it.paper for it in players) or referee_for(table.rules.name).score(table):
        return None
    options = state.get(Campaign).options
    party = sorted(
        (_entrant(table, player, is_ready=all(it.once for it in ahead)) for player in players), key=Entrant.digest
    )
    digest = tuned.digest(([it.digest() for it in party], sorted(options.items())))
    for fight in ahead:
        if (known := tuned.tuning_of(table, fight)) is None or known.party != digest:
            named = set(keys_in(fight.lines()))
            cards = tuple(it for it in table.get(Prepared, now.scene).cards if it.key in named)
            return TuningJob(table.rules.name, options, tuple(party), digest, fight, cards)
    return None


def _entrant(table: Table, player: Player, *, is_ready: bool) -> Entrant:
    """Return a hero without what no fight depends on, so that a coin or a new name calls for no new tuning.

    Only where there is no second try is a person expected to be ready. Other fights are for learning that in.
    """
    packed, kits, new = heroes.pack(table, player), table.find(Kits) or Kits({}), _newest_card(table, player)
    carried = Counter(kits.cards.get(player.id, ())) - new
    kit = tuple(table.get(CampaignCard, key).card for key in carried.elements())
    stash = tuple(it for it in packed.hero.stash if it.card and it.card not in new)
    hero = heroes.changed(packed.hero, name="Hero", portrait="", stash=stash).for_a_fight()
    if isinstance(hero, SparksHero):
        held = Counter(zip(hero.cards, hero.slots, strict=True)) - Counter((key, "support") for key in new.elements())
        hero = replace(hero, cards=tuple(it[0] for it in held.elements()), slots=tuple(it[1] for it in held.elements()))
    is_sparks = table.rules.name == "sparks"
    counters = {} if is_sparks else dict(sorted(table.obj(player.body).counters.items()))
    named = heroes.packed_with(hero, cards_by_key(packed.cards))
    return Entrant(named, kit, is_sparks and is_ready and bool(player.seat), counters)


def _newest_card(table: Table, player: Player) -> Counter[str]:
    """Return the last card that a character was given, if any, as a count to take from their others."""
    return Counter([it.prize.card for it in table.all(Gain) if it.player == player.id and it.prize.card][-1:])


def work_out(job: TuningJob) -> Tuned:
    fight, size, id, toll = job.fight, len(job.party), tuned.fight_id(job.fight), job.fight.toll / 100
    cards = cards_by_key(job.cards) | {
        it.line: typed[0] for it in fight.lines() if not it.card and (typed := read_stat_line(it.line))
    }
    start = trials.before_the_fight(job.game, job.options, job.party, fight, job.cards)
    table, is_sparks = table_of(start), job.game == "sparks"
    # Trials that the party wins in the first round say nothing of what the enemies do when it does not.
    most_power = (referee_for(job.game).health(table) + _FOR_A_BLOCK * size) * max(
        _LEAST_POWER, fight.toll / _BOSS_TOLL
    )
    ladder = mustering.ladder_of(job.game, fight.lines(), cards, size, most_power if is_sparks else inf)
    while fight.toll < _ELITE_TOLL and ladder[-1].twists:
        ladder.pop()
    level = strength.first_guess(job.game, size, fight) * _edge(table, table.party())
    # Beyond the ladder's ends a change of level changes no trial, and later ones would have to undo it.
    least, most = ladder[0].strength * 0.7, ladder[-1].strength * 1.4
    rounds = 3 + 1.5 * toll
    health = usual = (1 + size) * rounds

    def tuning() -> Tuned:
        _, counts, twists, armed = mustering.nearest(ladder, level / (health / usual) ** _FOR_HEALTH)
        return Tuned(job.digest, counts, twists, armed, round(health) * is_sparks, id=id)

    moves, turns, last = 0, 0, 0.0
    for number in range(_TRIALS_FOR_A_BOSS if fight.toll >= _BOSS_TOLL else _TRIALS):
        start.write(Tuned, id, tuning())
        trial = trials.play(start, fight.title, int(id, 16), number)
        miss = _miss(toll, trial)
        turns, last = turns + (miss * last < 0), miss or last
        # Steps shrink as trials fall on both sides of the toll, and stay long while they all fall on one.
        step = _STEP / (1 + 0.08 * number + 0.3 * turns)
        level = min(most, max(least, level)) * exp(step * miss)
        if is_sparks:
            # Their Health did not decide a fight in which the enemies were all downed.
            lasts = (
                trial.rounds / max(0.5, 1 - trial.left)
                if trial.cost > 1 or not trial.left
                else max(rounds, trial.rounds)
            )
            health = min(1.8 * usual, max(_LEAST_HEALTH, usual / 2, health * (rounds / lasts) ** step))
        moves += trial.moves
        if moves >= _ENOUGH_MOVES and number + 1 >= _FEWEST_TRIALS:
            break
    return tuning()


def _miss(toll: float, trial: trials.Trial) -> float:
    """Return how much too easy a trial was, from 1 down.

    A walkover counts for no more than a clear win, so a party whose luck swings widely meets no harder a boss than a
    steady one. Where the toll is low, a defeat counts double, and so does any defeat in the first round.
    """
    if trial.cost > max(1, toll) and trial.rounds == 1:
        return -2
    worst = min(2, max(1, (trials.DEFEAT - toll) / _WIDE))
    return max(-worst, min(1, (toll - trial.cost) / _WIDE))


def _edge(table: Table, party: Iterable[Player]) -> float:
    """Return how many times stronger than typical the party's own numbers make it."""
    bodies = [table.stats(table.obj(it.body)) for it in party]
    return 1 + _FOR_A_POINT_CARRIED * sum(max(0, it.power + it.toughness - 4) for it in bodies) / len(bodies)
