"""Effects that pay costs or cast spells while something resolves."""

from collections.abc import Sequence

from msgspec import field
from msgspec.structs import replace

from manatable.engine.actions import library, restrictions, targets, verbs, zones
from manatable.engine.casting import announcing, casting, costs, fine_print, permissions
from manatable.engine.effects import base
from manatable.engine.effects.base import handles
from manatable.engine.effects.verbs.offers import in_plain_offers
from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.entities import GameObject
from manatable.engine.model.events import GameEvent
from manatable.engine.model.play import ON_RESOLUTION, Play
from manatable.engine.table import selectors
from manatable.engine.table.command import Step
from manatable.engine.table.questions import Answer, Confirm, Option, Pick
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.describe import describe_effects
from manatable.oracle.parser.rewriting import rewritten

_FITTING = tree.Recalled(-5)
_PAID_BY_THE_ASKED = tree.PayMana | tree.LoseLife | tree.Discard | tree.Mill | tree.CollectEvidence


def _payable(table: Table, play: Play, effect: tree.May, player: str) -> bool:
    """Return whether the costs in a "you may" can be paid.

    `player` pays mana, life, discards and mills. Other costs are checked for the ability's controller.
    """
    matters = effect.then or effect.otherwise or effect.forced
    kept: dict[tree.Node, tree.Ref] = {}
    for step in effect.do:
        cost = rewritten(step, lambda node: kept.get(node) if isinstance(node, tree.Recalled) else None)
        if isinstance(cost, tree.Remember) and isinstance(cost.what, tree.Chosen):
            # Later costs are about what is picked here, so they are payable if there is enough to pick from.
            return not (matters and costs.why_not(table, _payment(play, play.player, (tree.Reveal(cost.what),))))
        if isinstance(cost, tree.Remember):
            # Later costs find these in their slot, which is not filled until the offer is taken.
            kept[tree.Recalled(cost.slot)] = cost.what
        elif isinstance(cost, tree.Cost) and (matters or isinstance(cost, tree.PayMana | tree.CollectEvidence)):
            payer = player if isinstance(cost, _PAID_BY_THE_ASKED) else play.player
            if costs.why_not(table, _payment(play, payer, (_settled(table, play, cost),))):
                return False
    return True


def _payment(play: Play, payer: str, price: tuple[tree.Cost, ...]) -> Play:
    return replace(
        play, kind="ability", keyword=ON_RESOLUTION, player=payer, costs=price, notes=play.notes | {"any mana": ""}
    )


def _settled(table: Table, play: Play, cost: tree.Cost) -> tree.Cost:
    """Return the cost with its amount worked out for the ability's controller, even if another player pays."""
    return replace(cost, times=selectors.amount(table, play, cost.times)) if isinstance(cost, tree.PayMana) else cost


@handles(tree.May)
def _may(table: Table, play: Play, effect: tree.May) -> EffectResult:
    player = next(iter(selectors.players(table, play, effect.player)), "")
    plainer = in_plain_offers(effect, lambda one: bool(player) and _payable(table, play, one, player))
    if plainer is not None:
        return EffectResult(then=plainer)
    if not player or not _payable(table, play, effect, player):
        return EffectResult(then=effect.otherwise)
    mana = tuple(_settled(table, play, cost) for cost in effect.do if isinstance(cost, tree.PayMana))
    paying = _payment(play, player, mana)
    if not effect.forced:
        text = [
            f"{label} {describe_effects(rest)}"
            for label, rest in (("If so:", effect.then), ("If not:", effect.otherwise))
            if rest
        ]
        if source := table.find(GameObject, play.source):
            text += fine_print.of_offer(table.stats(source).abilities, effect)
        title = f"{play.label}: {describe_effects(effect.do).rstrip('.')}?"
        question = Confirm(
            player=player, title=title, text=tuple(text), topic="may", subject=play.source, default=Answer(yes=True)
        )
        if table.previewing:
            table.say(table.player(player), f" is asked: {title}")
        if not question.ask(table, table.next_key("may")):
            return EffectResult(then=effect.otherwise)
    if play.kind == "trigger" and not play.x and any(isinstance(it, tree.PayMana) and "{X}" in it.cost for it in mana):
        paying = replace(paying, x=announcing.x_question(table, paying).ask(table, table.next_key("x")))
    if mana:
        table.say(table.player(player), f" pays {costs.mana_cost(table, paying)}.")
        costs.pay(table, paying)
    if evidence := tuple(it for it in effect.do if isinstance(it, tree.CollectEvidence)):
        costs.pay(table, _payment(play, player, evidence))
    rest = (it for it in effect.do if not isinstance(it, tree.PayMana | tree.CollectEvidence))
    return EffectResult(then=(*rest, *effect.then), x=paying.x)


def _as_cost(table: Table, play: Play, cost: tree.Cost) -> None:
    paying = _payment(play, play.player, (cost,))
    if not costs.why_not(table, paying):
        costs.pay(table, paying)


for _kind in (
    tree.PayMana,
    tree.TapThis,
    tree.TapPower,
    tree.Discount,
    tree.Offering,
    tree.Exert,
    tree.CollectEvidence,
):
    base.HANDLERS[_kind] = _as_cost


class CastFree(Step, frozen=True, tag="cast-free"):
    """Offer to cast a card from where it lies, without paying its mana cost and whatever the timing."""

    player: str
    obj: str = field(name="thing")
    otherwise_to_bottom: bool = False
    way: str = ""
    """The alternative cost that counts as paid."""
    terms: tree.Terms | None = None
    """If set, the card is cast on these, and not always for free."""
    below: int | None = None
    """For cascade: the face that is cast has a mana value below this."""
    copy: bool = False
    faces: tuple[int, ...] = ()
    """If set, only these may be cast."""

    def run(self, table: Table) -> None:
        card = table.find(GameObject, self.obj)
        if card is None or card.zone in ("battlefield", "stack", "aside"):
            return
        play, free = self._face(table, card), self.terms is None or self.terms.instead == ()
        play = replace(play, paid={self.way: 1}) if self.way else play
        if "Land" in casting.stats_of(table, play).types:
            self._play_land(table, play)
            return
        price = " for free" if free else f" for its {self.way} cost" if self.way else ""
        title = f"Cast {'a copy of ' * self.copy}{play.label}{price}?"
        question = Confirm(player=self.player, title=title, topic="may", subject=card.id, default=Answer(yes=True))
        forbidden = restrictions.why_not_play(table, play, casting.stats_of(table, play))
        why_not = forbidden or targets.why_not_aimable(table, play) or casting.why_not_payable(table, play)
        if not why_not and question.ask(table, "free"):
            play = casting.choose(table, replace(play, notes=play.notes | {"free": "yes"} if free else play.notes))
            if self.copy:
                play = replace(play, source=zones.create(table, table.card(card), self.player, "exile", token=True).id)
            announcing.announce(table, play)
        elif self.otherwise_to_bottom:
            zones.move(table, card, "library")

    def _play_land(self, table: Table, play: Play) -> None:
        question = Confirm(player=self.player, title=f"Play {play.label}?", topic="may", default=Answer(yes=True))
        forbidden = restrictions.why_not_play(table, play, casting.stats_of(table, play))
        if not forbidden and table.rules.has_land_play(table, self.player) and question.ask(table, "free"):
            casting.play_land(table, play)

    def _face(self, table: Table, card: GameObject) -> Play:
        """Draft the spell, asking which if the card has two that could be cast."""
        terms = self.terms or tree.Terms(instead=())
        plays = [
            casting.draft(table, self.player, card, face, terms=terms)
            for face in self.faces or casting.spell_faces(table, card)
        ]
        plays = [
            it for it in plays if self.below is None or casting.stats_of(table, it).mana_value < self.below
        ] or plays
        able = [it for it in plays if not (targets.why_not_aimable(table, it) or casting.why_not_payable(table, it))]
        if len(able) < 2:
            return (able or plays)[0]
        offered = tuple(Option(str(n), it.label) for n, it in enumerate(able))
        question = Pick(offered, player=self.player, title="Cast which?", subject=card.id, default=Answer(("0",)))
        return able[int(question.one(table, "face"))]


@handles(tree.CastCard)
def _cast_card(table: Table, play: Play, effect: tree.CastCard) -> EffectResult:
    what, faces = effect.what, {}
    if isinstance(what, tree.Chosen) and not what.filter.or_else:
        faces = _fitting_faces(table, play, what.filter)
        play = replace(play, context=play.context | {f"slot:{_FITTING.slot}": tuple(faces)})
        what = replace(what, filter=tree.Filter(zone=None, among=_FITTING))
    cards = base.objects(table, play, what)
    ids = tuple(card.id for card in cards if effect.or_land or "Land" not in table.stats(card).types)
    back = (1,) if effect.transformed and all(len(table.card(card).faces) > 1 for card in cards) else ()
    offer = CastFree(play.player, "", way=effect.name, terms=effect.terms, copy=effect.copy)
    table.then(*(replace(offer, obj=id, faces=faces.get(id, back)) for id in ids))
    return EffectResult(ids)


def _fitting_faces(table: Table, play: Play, kind: tree.Filter) -> dict[str, tuple[int, ...]]:
    """Return the cards that could be cast as such a spell, each with the faces that would be."""
    place = tree.Filter(zone=kind.zone, controller=kind.controller, among=kind.among)
    found = {
        card.id: tuple(
            face
            for face in casting.spell_faces(table, card)
            if permissions.seen_as(table, play, kind, card, casting.face_stats(table, card, face))
        )
        for card in map(table.obj, selectors.every(table, play, place))
    }
    return {id: faces for id, faces in found.items() if faces}


def miracles(table: Table, events: Sequence[GameEvent]) -> None:
    """Offer a player's first card of the turn for its miracle cost. It is shown to the others only if it is cast."""
    for event in events:
        card = table.find(GameObject, event.subject) if event.kind == "drawn" and event.nth == 1 else None
        for miracle in table.stats(card).keyword("miracle") if card and card.zone == "hand" else ():
            offer = CastFree(event.player, event.subject, way="miracle", terms=tree.Terms(instead=miracle.costs))
            table.start(offer, blocks_stack=True)


@handles(tree.Cascade)
def _cascade(table: Table, play: Play, effect: tree.Cascade) -> None:
    limit = selectors.amount(table, play, tree.StatOf(tree.THIS, "mana value"))
    passed: list[GameObject] = []
    hit = None
    for card in library.top_for(table, play, play.player):
        stats = table.stats(card)
        if "Land" not in stats.types and stats.mana_value < limit:
            hit = zones.move(table, card, "exile")
            break
        passed.append(card)
    shown = [*passed, *([hit] if hit else [])]
    table.say(table.player(play.player), " cascades through ", *(verbs.listed(shown) or ["nothing"]), ".", reveal=True)
    for card in table.shuffled(passed):
        zones.reorder(table, card, None)
    if hit:
        table.then(CastFree(play.player, hit.id, otherwise_to_bottom=True, below=limit))
