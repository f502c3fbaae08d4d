"""One thing that a character does on their turn: whether it can be done, and doing it (S17, S26)."""

from manatable.engine.actions import combat, stack, targets, verbs
from manatable.engine.casting import activating, announcing, casting
from manatable.engine.model import marks
from manatable.engine.model.board_cache import STATS, reads_only
from manatable.engine.model.entities import Campaign, GameObject, Mana, Player, Who
from manatable.engine.model.errors import Reason
from manatable.engine.model.play import Play
from manatable.engine.table.table import Table
from manatable.games.sparks.actions import aiming, attacks, haste
from manatable.games.sparks.model import options
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Fight, Fighter, Intent, Turn
from manatable.games.sparks.table import figures, lands, mana, positions
from manatable.oracle import tree


def takes_action(table: Table, play: Play) -> bool:
    if play.kind == "spell":
        return not casting.is_instant(casting.stats_of(table, play))
    return tree.TapThis() in play.costs


def is_main(table: Table, intent: Intent) -> bool:
    """Return whether an intent uses or gives up the character's action. Only a free Move does not."""
    return intent.kind != "move" or options.move_costs_action(table)


def clash(table: Table, first: Intent, second: Intent) -> bool:
    """Whether two declarations cannot both stand."""
    if first.kind == second.kind:
        return True
    if "give" in (first.kind, second.kind):
        return any(it.kind == "attack" or (it.play and it.play.kind == "spell") for it in (first, second))
    return is_main(table, first) and is_main(table, second)


def has_declared(table: Table, player: str) -> bool:
    plan = table.get(Turn, player).plan
    return bool(plan) and any(is_main(table, intent) for intent in plan)


def undeclared(table: Table, side: str) -> list[Player]:
    """Return a side's characters who have yet to declare, except those who are hidden or cannot act."""
    return table.derive(_undeclared, side)


@reads_only(STATS, Campaign, Fight, Fighter, GameObject, Player, Turn)
def _undeclared(table: Table, side: str) -> list[Player]:
    return [
        player
        for player in table.players()
        if player.side == side and not has_declared(table, player.id) and not figures.why_idle(table, player)
    ]


def why_not_now(table: Table, player: Who) -> Reason | None:
    """Return why this character cannot declare or act at this moment, or None if they can."""
    # A piece of its own, so that a change of anyone's mana does not redo the offer of every summon.
    return table.common_piece(_why_not_now, player.id)


def _why_not_now(table: Table, id: str) -> Reason | None:
    fight, player = table.get(Fight), table.who(id)
    if fight.phase == "declare":
        if not options.declares_first(table):
            return Reason("The round has not begun.", Anchor.ROUND)
        if player.side == "party" and undeclared(table, "enemy"):
            return Reason("The enemies declare first.", Anchor.ROUND)
        return None
    if fight.turn != player.id:
        return Reason(f"It is not {player.name}'s turn.", Anchor.ROUND)
    if not (table.get(Turn, player.id).choosing and stack.is_empty(table.state)):
        return Reason("Something is still resolving.", Anchor.ROUND)
    return None


def why_no_action(table: Table, player: Who, source: str, *, attacking: bool = False) -> Reason | None:
    """Return why the character cannot spend their action now on this attacker, spell or ability, or None."""
    if reason := figures.why_idle(table, player) or why_not_now(table, player):
        return reason
    turn = table.get(Turn, player.id)
    if not turn.actions:
        return Reason(f"{player.name} has used this round's action.", Anchor.ACTIONS)
    if turn.stale and source != (turn.stale.play.source if turn.stale.play else turn.stale.source):
        return Reason("A declaration that no longer works can only be aimed anew or become a pass.", Anchor.ROUND)
    if attacking and table.stats(source).under("must attack"):
        return None
    return why_bound_to_attack(table, player)


def why_bound_to_attack(table: Table, player: Who) -> Reason | None:
    return table.derive(_why_bound_to_attack, player.id) if table.derive(_anything_must_attack) else None


@reads_only(STATS)
def _anything_must_attack(table: Table) -> bool:
    return any(table.stats(obj).under("must attack") for obj in table.everyones("battlefield"))


def _why_bound_to_attack(table: Table, id: str) -> Reason | None:
    player, turn = table.who(id), table.get(Turn, id)
    if turn.gave or not turn.actions or figures.why_idle(table, player):
        return None
    for obj in table.objects(player.id, "battlefield"):
        eager = table.stats(obj).under("must attack") and not marks.ATTACKED.on(obj)
        free = (combat.may_be_made_to_attack(table, obj, foe.id) for foe in attacks.foes_of(table, obj))
        able = eager and not attacks.why_not_attack(table, obj) and any(free)
        if able and any(not option.why_not for option in attacks.targets(table, obj)):
            return Reason(
                f"{table.name(obj.id)} must attack if it can, which takes the action (house ruling).", Anchor.ATTACKS
            )
    return None


def why_not_attack(table: Table, player: Who, attacker: GameObject) -> Reason | None:
    reason = why_no_action(table, player, attacker.id, attacking=True) or mana.why_peaceful(table, player)
    return reason or attacks.why_not_attack(table, attacker)


def why_impossible(table: Table, player: Player, intent: Intent) -> Reason | None:
    """Why a declaration cannot be carried out now, however it is aimed."""
    if intent.kind == "pass":
        return None
    if intent.kind in ("move", "give"):
        if intent.target and table.find(Player, intent.target) is None:
            return Reason("That character has left.")
        if intent.kind == "move":
            return positions.why_not_move(table, player)
        return mana.why_not_give(table, player, intent.mana)
    play = intent.play
    source = table.find(GameObject, play.source if play else intent.source)
    if source is None or source.controller != player.id:
        return Reason("The card is gone.")
    if play is None:
        return why_not_attack(table, player, source)
    if play.kind == "spell":
        return casting.why_not_cast(table, play)
    drafts = ((activating.draft(table, source, n, it), it) for n, it in activating.abilities(table, source))
    ability = next((it for draft, it in drafts if draft.costs == play.costs), None)
    return activating.why_not_activate(table, play, ability) if ability else Reason("It no longer has that ability.")


def is_misaimed(table: Table, intent: Intent) -> bool:
    if intent.play:
        return targets.still_legal(table, intent.play) != intent.play.targets
    if intent.kind != "attack":
        return False
    attacker = table.obj(intent.source)
    foe = next((it for it in attacks.foes_of(table, attacker) if it.id == intent.target), None)
    return foe is None or bool(attacks.why_out_of_reach(table, attacker, foe))


def perform(table: Table, player: Player, intent: Intent) -> None:
    if intent.kind in ("attack", "play") and player.hidden:
        player = table.update(player, hidden=False)
        table.say(player, " comes out of hiding!", rule=Anchor.HIDDEN)
    turn = table.get(Turn, player.id)
    spent = {"actions": max(0, turn.actions - 1), "stale": None}
    if intent.play:
        own_turn = table.get(Fight).turn == player.id
        table.update(turn, cast=turn.cast or (own_turn and intent.play.kind == "spell"))
        if is_action := takes_action(table, intent.play):
            table.update(turn, **spent)
            aiming.close_in(table, player, intent.play)
            if intent.play.kind != "spell":
                table.say(player, " spends the round's action on {T}.", rule=Anchor.ACTIONS, house=True)
        announcing.announce(table, intent.play)
        if is_action:
            haste.watch_for_arrivals(table, player)
    elif intent.kind == "attack":
        table.update(turn, attacked=True, **spent)
        attacks.begin(table, player, table.obj(intent.source), table.obj(intent.target))
    elif intent.kind == "move":
        positions.move(table, player, intent.target)
    elif intent.kind == "give":
        mana.give(table, player, intent.mana, table.player(intent.target))
    else:
        if turn.actions:
            table.say(player, " passes.")
        table.update(turn, done=True)


def describe(table: Table, player: Player, intent: Intent) -> list[str | GameObject | Player]:
    """Parts for the log: "attack Reed Cutthroat"."""

    def named(id: str) -> str | GameObject | Player:
        return table.find(GameObject, id) or table.find(Player, id) or "someone who has gone"

    if intent.play:
        aimed_at = verbs.listed(
            aiming.pool_aimed_at(table, intent.play, target) or named(target.id) for target in intent.play.targets
        )
        verb = "cast " if intent.play.kind == "spell" else "use "
        source = intent.play.label if intent.play.face_down else named(intent.play.source)
        if intent.play.source == player.body:
            source = "an ability"
        return [verb, source, *([" at ", *aimed_at] if aimed_at else [])]
    if intent.kind == "attack":
        order = [] if intent.source == player.body else ["have ", named(intent.source), " "]
        return [*order, "attack ", named(intent.target)]
    if intent.kind == "move":
        return ["move to ", named(intent.target)] if intent.target else ["move away"]
    if intent.kind == "give":
        return [f"give {lands.mana_words((Mana(intent.mana),))} to ", named(intent.target)]
    return ["lie in wait" if player.hidden else "pass"]
