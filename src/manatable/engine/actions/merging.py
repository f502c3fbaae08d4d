"""Mutate. The permanent shows the top card and is granted the others' abilities, while those cards lie aside."""

from manatable.engine.actions import zones
from manatable.engine.model import marks
from manatable.engine.model.entities import GameObject
from manatable.engine.model.events import GameEvent
from manatable.engine.model.modifiers import Modifier
from manatable.engine.model.play import Play
from manatable.engine.table.questions import Answer, Option, Pick
from manatable.engine.table.stats import printed_stats
from manatable.engine.table.table import Table
from manatable.oracle import tree


def mutate(table: Table, play: Play, card: GameObject, host: GameObject) -> None:
    on_top = _goes_on_top(table, play, card, host)
    lower = printed_stats(table, host if on_top else card)
    table.say(card, " mutates over " if on_top else " mutates under ", host, ".")
    beneath = zones.move(table, card, "aside", marked={marks.MERGED(host.id): 1})
    assert beneath is not None
    if on_top:
        table.update(beneath, card=host.card, token=host.token)
        host = table.update(host, card=card.card, token=card.token, face=0)
    lent = tuple(it for it in lower.abilities if not (isinstance(it, tree.Static) and it.defining))
    lending = (tree.Grant(lent),)
    table.add(Modifier(host.id, lending, host.id, lower.name, until="forever", player=play.player, anchor=beneath.id))
    marks.MUTATIONS.set(table, host, marks.MUTATIONS.of(host) + 1)
    table.emit(GameEvent("mutates", host.id, player=host.controller))


def with_lower_cards(table: Table, play: Play, cards: list[GameObject]) -> list[GameObject]:
    """Add the other cards of each mutated permanent that this play saw leave, since "it" means them all."""
    found = list(cards)
    for top in (it for it in cards if it.id in play.last_known and it.zone != "battlefield"):
        found += lower_cards(table, top)
    return list({it.id: it for it in found}.values())


def lower_cards(table: Table, top: GameObject) -> list[GameObject]:
    """The cards that left the battlefield under this one, and are still in its zone."""
    return [it for it in table.everyones(top.zone) if marks.LEFT_UNDER(top.id).find(it) == top.moves]


def _goes_on_top(table: Table, play: Play, card: GameObject, host: GameObject) -> bool:
    # A character's own card must stay on top, since it is who they are.
    if host.face_down or host.id == table.who(host.owner).body:
        return False
    new, old = table.stats(card), printed_stats(table, host)
    offered = (
        Option("over", "Over it", note=f"It becomes {new.name}, {new.power}/{new.toughness}"),
        Option("under", "Under it", note=f"It stays {old.name}, {old.power}/{old.toughness}"),
    )
    default = Answer(("over" if new.power + new.toughness >= old.power + old.toughness else "under",))
    title = f"Where does {new.name} go?"
    return (
        Pick(offered, player=play.player, title=title, subject=host.id, default=default).one(table, "merge") == "over"
    )
