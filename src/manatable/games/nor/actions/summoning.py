"""What becomes of a permanent spell: it enters play, is worn, or is only used in the story (N11, N23)."""

from msgspec.structs import replace

from manatable.cards.model import PERMANENT_TYPES
from manatable.engine.actions import defaults
from manatable.engine.casting import casting
from manatable.engine.model.entities import GameObject
from manatable.engine.model.play import Play
from manatable.engine.table.questions import Answer, Option, Pick
from manatable.engine.table.table import Table
from manatable.games.nor.map import api as board
from manatable.games.nor.model.entities import in_fight
from manatable.games.nor.table import aspects, fight_starters, figures, health, piles


def choose_form(table: Table, play: Play) -> Play:
    if play.kind != "spell" or play.paid.get("mutate") or not table.player(play.player).body:
        return play
    card = table.obj(play.source)
    stats, pile = casting.stats_of(table, play), piles.pile_of(card)
    if stats.types.isdisjoint(PERMANENT_TYPES) or not (stats.is_creature or pile):
        return play
    offered = [Option("play", "Put it into play")]
    if stats.is_creature:
        old = aspects.worn(table, play.player)
        worn = f"In place of {table.name(old.id)}" if old else "You take its numbers"
        offered = [
            Option("play", "Summon it", note="It fights beside you" if in_fight(table) else "This can start a fight"),
            Option("wear", "Wear it as an Aspect", note=worn),
        ]
    if pile:
        offered.append(Option("story", "Use it in the story", note=f"It stays in {pile}"))
    form = Pick(
        tuple(offered),
        player=play.player,
        title=play.label if stats.is_creature else "Once it is cast",
        topic="nor.form",
        subject=card.id,
        rule="aspects" if stats.is_creature else piles.CASTING,
        default=Answer(picks=("play",)),
        quiet=not stats.is_creature,
    ).one(table, table.next_key("form"))
    return replace(play, notes=play.notes | {"form": form, "pile": pile or ""})


def summon(table: Table, play: Play, card: GameObject) -> None:
    form = "play" if card.token else play.notes.get("form")
    if form == "wear":
        aspects.wear(table, table.player(play.player), card, play.face)
    elif form == "story":
        piles.put_back(table, card, play.notes["pile"])
    else:
        defaults.summon(table, play, card)
        summoned = figures.in_play(table, card.id)
        if "caster" in play.notes and summoned and figures.is_figure(table, summoned):
            board.place_beside(table, summoned.id, play.notes["caster"])


def entered(table: Table, before: GameObject | None, obj: GameObject) -> None:
    if not figures.has_health(table, obj):
        return
    # A 0/0 may get its counters or Equipment later in the same resolution, so `health.settle` fixes its Health.
    if table.stats(obj).toughness > 0:
        health.fix_health(table, obj)
    # A creature that the GM places was there all along, so it does not count as summoned.
    if figures.side_of(table, obj) == "party" or (before and before.zone == "stack"):
        fight_starters.offer_shift(table, f"{table.name(obj.id)} was summoned.")
