"""When a spell or ability may be used, and what it costs, in a fight and outside one (S1, S15, S16, S35)."""

from manatable.cards.mana import ManaCost
from manatable.engine.actions import zones
from manatable.engine.casting import casting
from manatable.engine.model.entities import MAX_NUMBER, GameObject
from manatable.engine.model.errors import Reason
from manatable.engine.model.play import Play
from manatable.engine.model.stats import Stats
from manatable.engine.table.table import Table
from manatable.games.sparks.actions import card_text
from manatable.games.sparks.model import creation, options
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Intent, SceneState, Spent, Turn
from manatable.games.sparks.table import figures, lands, mana
from manatable.games.sparks.turns import intents, rounds
from manatable.oracle import tree


def _use(play: Play) -> Spent:
    return Spent(id=f"{'cast' if play.kind == 'spell' else 'use'}:{play.source}")


def _why_no_sacrifice(table: Table, play: Play) -> Reason | None:
    costs = (cost for cost in play.costs if isinstance(cost, tree.Sacrifice))
    if any(card_text.only_characters(table, play, cost) for cost in costs):
        return Reason("A character cannot be sacrificed, and there is nothing else to pay with.", Anchor.DESTROY)
    return None


def why_not_cast(table: Table, play: Play, stats: Stats) -> Reason | None:
    player, card = table.player(play.player), table.card(play.source)
    if "Land" in stats.types:
        return Reason("SPARKS has no lands.", Anchor.LANDS)
    fits = player.side == "enemy" or creation.fits_identity(card, figures.identity(table, player))
    if not (fits or figures.world_of(table).judgement(card).waived):
        return Reason(f"It is outside {player.name}'s colours, so it can only pay for checks.", Anchor.ADVANCEMENT)
    if reason := _why_no_sacrifice(table, play):
        return reason
    if figures.running_fight(table):
        if reason := mana.why_peaceful(table, player):
            return reason
        if casting.is_instant(stats):
            return figures.why_idle(table, player)
        return intents.why_no_action(table, player, play.source)
    if table.get(SceneState).no_mana:
        return Reason("There is no mana in this place.", Anchor.OUTSIDE_COMBAT)
    if table.find(Spent, _use(play).id):
        return Reason("Outside a fight, each card can be cast once a scene (house ruling).", Anchor.OUTSIDE_COMBAT)
    return figures.why_idle(table, player)


def why_not_activate(table: Table, play: Play, *, sorcery: bool) -> Reason | None:
    player, source = table.player(play.player), table.obj(play.source)
    if (
        reason := (figures.why_idle(table, player) if intents.takes_action(table, play) else None)
        or figures.why_out_of_action(table, table.obj(player.body))
        or figures.why_out_of_action(table, source)
        or _why_no_sacrifice(table, play)
    ):
        return reason
    fight = figures.running_fight(table)
    if fight is None and play.keyword != "equip" and table.find(Spent, _use(play).id):
        return Reason("Outside a fight, an ability can be used once a scene (house ruling).", Anchor.OUTSIDE_COMBAT)
    if fight and intents.takes_action(table, play):
        return intents.why_no_action(table, player, source.id)
    if fight and sorcery and fight.phase != "declare" and not table.get(Turn, player.id).choosing:
        return Reason("Only on your turn, or while the round is being declared.", Anchor.ACTIONS)
    return None


def mana_cost(table: Table, play: Play, cost: ManaCost) -> ManaCost:
    if figures.running_fight(table):
        return ManaCost() if lands.is_search_spell(play) and not play.x else cost
    scene = table.get(SceneState)
    if scene.no_mana and play.kind != "spell":
        return cost
    # The engine offers the largest X that can be paid, so the cap is a cost beyond any pool.
    return ManaCost(MAX_NUMBER) if play.x > scene.most_x and not table.override else ManaCost()


def take_over(table: Table, play: Play) -> bool:
    """In a fight, hand a play to the round, which decides when it is announced. Return whether it was handed over."""
    if not figures.running_fight(table):
        if play.keyword != "equip":
            table.put(_use(play))
        return False
    route = rounds.submit if intents.takes_action(table, play) else rounds.act
    route(table, table.player(play.player), Intent("play", play=play))
    return True


def put_away(table: Table, card: GameObject) -> None:
    reusable = options.spells_return_to_hand(table) and not table.stats(card).types.isdisjoint(("Instant", "Sorcery"))
    zones.move(table, card, "hand" if reusable else "graveyard")
