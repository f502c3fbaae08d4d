"""Casting spells and playing lands: what is possible, the choices, and the announcement."""

from collections.abc import Iterator

from msgspec.structs import replace

from manatable.cards.mana import ManaCost
from manatable.cards.model import PERMANENT_TYPES, Card
from manatable.engine.actions import restrictions, targets, zones
from manatable.engine.casting import announcing, costs, extras, fine_print, permissions
from manatable.engine.model import marks
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.model.events import GameEvent
from manatable.engine.model.modifiers import Permission
from manatable.engine.model.play import Play
from manatable.engine.model.stats import Stats
from manatable.engine.table import selectors
from manatable.engine.table.command import Command, Offer
from manatable.engine.table.hooks.events import LandPlayed
from manatable.engine.table.questions import Answer, Confirm, Number, Option, Pick
from manatable.engine.table.stats import FACE_DOWN, as_spell, plain_stats, printed_stats
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.describe import describe_costs, describe_effects
from manatable.oracle.parser.rewriting import rewritten

_CHOICE_OF_FACES = frozenset({"split", "aftermath", "adventure", "modal_dfc"})
_NO_WAY_TO_PAY = "None of its additional costs can be paid."
_FREE_EXTRAS = {"gift": "promise the gift", "entwine": "choose every mode"}
_LEGEND = tree.Filter(
    ("Legendary",), controller=tree.YOU, any_of=(tree.Filter(("Creature",)), tree.Filter(("Planeswalker",)))
)
_OWN_TERMS = tree.Terms()
_FUSED = "fuse, "
"""Starts the way of casting both halves under a standing permission, whose own way follows."""
_OWN_MANA_VALUE = tree.StatOf(tree.THIS, "mana value")


def face_stats(table: Table, obj: GameObject, face: int) -> Stats:
    """The stats of the face that would be cast."""
    return plain_stats(table, obj) or printed_stats(table, replace(obj, zone="stack", face=face, face_down=False))


def is_instant(stats: Stats) -> bool:
    return "Instant" in stats.types or "flash" in stats.keywords


def _home(obj: GameObject) -> str:
    """Return the zone that a card is cast from, to its own text. The command zone serves as a hand."""
    return "hand" if obj.zone == "command" else obj.zone


def _faces(card: Card, obj: GameObject) -> range:
    if card.layout == "aftermath":
        return range(1, 2) if obj.zone == "graveyard" else range(1)
    back_from_adventure = marks.ON_ADVENTURE.on(obj)
    return range(len(card.faces) if card.layout in _CHOICE_OF_FACES and not back_from_adventure else 1)


def spell_faces(table: Table, obj: GameObject) -> list[int]:
    """The faces that an effect could cast."""
    card = table.card(obj)
    faces = range(len(card.faces)) if card.layout == "adventure" else _faces(card, obj)
    return [face for face in faces if "Land" not in card.faces[face].types] or [0]


def stats_of(table: Table, play: Play) -> Stats:
    """The stats of the spell that a play would make. They include flash if it may be cast as though it had that."""
    obj = table.obj(play.source)
    stats = as_spell(table, obj, play)
    if "lent" in play.notes:
        stats = stats.with_more(permissions.lent(table, play.player, obj, stats))
    quick = "flash" in play.notes or permissions.gives_flash(table, play.player, obj, stats)
    return stats.with_more((tree.Keyword("flash"),)) if quick else stats


def _alternatives(table: Table, obj: GameObject, face: int) -> list[tree.AlternativeCost]:
    stats = face_stats(table, obj, face)
    found = [it for it in stats.abilities if isinstance(it, tree.AlternativeCost)]
    if face == 0 and "fuse" in stats.keywords and len(table.card(obj).faces) == 2:
        halves = (stats, face_stats(table, obj, 1))
        modes = tuple(
            mode for half in halves for it in half.abilities if isinstance(it, tree.Spell) for mode in it.modes
        )
        if len(modes) == 2:
            found.append(tree.AlternativeCost(tuple(tree.PayMana(it.cost) for it in halves), "fuse", modes=modes))
    return found


def _alternative(table: Table, obj: GameObject, face: int, name: str) -> tree.AlternativeCost | None:
    found = [it for it in _alternatives(table, obj, face) if (it.name or "alternative") == name] if name else []
    return next((it for it in found if it.zone == _home(obj)), found[0] if found else None)


def _way_of(table: Table, play: Play) -> tree.AlternativeCost | None:
    obj = table.obj(play.source)
    face = 0 if table.card(obj).layout == "transform" else play.face
    return _alternative(table, obj, face, next(iter(play.paid), ""))


def _leave_for(
    table: Table, player: str, obj: GameObject, face: int, way: tree.AlternativeCost
) -> tuple[Permission | None, permissions.Licence | None]:
    """Return what lets a card outside the hand be cast for one of its own other costs, such as morph or evoke.

    Only a permission that leaves the mana cost to be paid will do, since a spell has one alternative cost at most.
    """
    if way.zone != "hand" or _home(obj) == "hand" or way.name == "fuse":
        return None, None
    permission = permissions.for_one_card(table, player, obj)
    if permission and not permission.free and (permission.terms or _OWN_TERMS).instead is None:
        return permission, None
    stats = as_spell(table, obj, Play(player, obj.id, face=face, paid={way.name: 1}, face_down=way.face_down))
    return None, next((it for it in permissions.licences(table, player, obj, stats) if it.terms.instead is None), None)


def draft(
    table: Table,
    player: str,
    obj: GameObject,
    face: int = 0,
    way: str = "",
    *,
    free: bool = False,
    terms: tree.Terms | None = None,
) -> Play:
    """The spell before any choice is made. `way` names an alternative cost or a standing permission."""
    if way.startswith(_FUSED):
        return _fused_under_licence(table, player, obj, way.removeprefix(_FUSED))
    alternative = _alternative(table, obj, face, way)
    face = 1 if alternative and alternative.transformed else face
    stats = face_stats(table, obj, face)
    if alternative:
        permission, licence = _leave_for(table, player, obj, face, alternative)
    else:
        licence = permissions.licence(table, player, obj, stats, way)
        permission = None if way or terms else permissions.for_one_card(table, player, obj)
    terms = terms or (licence.terms if licence else permission and permission.terms) or _OWN_TERMS
    to_pay: list[tree.Cost] = [tree.PayMana(stats.cost)] if terms.instead is None else _price(terms, stats)
    if free or (permission and permission.free):
        to_pay = []
    elif alternative:
        to_pay = list(alternative.costs)
        stats = as_spell(table, obj, Play(player, obj.id, face=face, paid={way: 1}))
    to_pay += terms.costs
    flash = "yes" * (terms.flash or bool(alternative and alternative.flash))
    notes = {
        "licence": licence.way if licence else "" if alternative else way,
        "any mana": terms.any_mana,
        "flash": flash,
    }
    lent = permissions.lent(table, player, obj, stats)
    notes["lent"] = ",".join(it.name if isinstance(it, tree.Keyword) else "other" for it in lent)
    notes = {key: value for key, value in notes.items() if value}
    if alternative and alternative.face_down:
        hidden = Play(
            player, obj.id, "spell", FACE_DOWN.name.lower(), costs=tuple(to_pay), paid={way: 1}, face_down=True
        )
        return table.rules.reshape(table, replace(hidden, notes=notes))
    modes = alternative.modes if alternative else ()
    by_hand: list[str] = []
    for ability in stats.abilities:
        if isinstance(ability, tree.Spell):
            modes = (alternative and alternative.modes) or ability.modes
        elif isinstance(ability, tree.Keyword) and ability.name == "enchant":
            modes = (tree.Mode((), (tree.TargetSpec(ability.filter, None if ability.filter else "all"),)),)
        elif isinstance(ability, tree.AdditionalCost) and not (ability.optional or extras.is_for_modes(ability)):
            to_pay += [cost for cost in ability.costs if not isinstance(cost, tree.OneOf)]
        elif isinstance(ability, tree.Unread) and stats.types.isdisjoint(PERMANENT_TYPES):
            by_hand.append(ability.text)
    if not modes and (stats.is_a("Aura") or any("target" in text.lower() for text in by_hand)):
        modes = (tree.Mode((), (targets.BY_HAND_TARGETS,)),)
    aftermath = face == 1 and table.card(obj).layout == "aftermath"
    play = Play(
        player,
        obj.id,
        "spell",
        table.card(obj).name if way == "fuse" else stats.name,
        face,
        modes,
        tuple(by_hand),
        costs=tuple(to_pay),
        paid={way: 1} if alternative else {},
        then_exile=aftermath or terms.then_exile or bool(alternative and alternative.then_exile),
        notes=notes,
    )
    return table.rules.reshape(table, play)


def _price(terms: tree.Terms, spell: Stats) -> list[tree.Cost]:
    """What is paid in place of the mana cost. "Its mana value" is that of the spell, which may be half of its card."""
    return list(rewritten(terms.instead or (), lambda node: spell.mana_value if node == _OWN_MANA_VALUE else None))


def _fused_stats(table: Table, player: str, obj: GameObject) -> Stats:
    return as_spell(table, obj, Play(player, obj.id, paid={"fuse": 1}))


def _fusing_licences(table: Table, player: str, obj: GameObject) -> dict[str, permissions.Licence]:
    if obj.zone != "hand" or not _alternative(table, obj, 0, "fuse"):
        return {}
    return {it.way: it for it in permissions.licences(table, player, obj, _fused_stats(table, player, obj))}


def _fused_under_licence(table: Table, player: str, obj: GameObject, way: str) -> Play:
    play = draft(table, player, obj, 0, "fuse")
    if licence := _fusing_licences(table, player, obj).get(way):
        price = (*_price(licence.terms, _fused_stats(table, player, obj)), *licence.terms.costs)
        play = replace(play, costs=price)
    return replace(play, notes=play.notes | {"licence": way})


def _why_not_from_here(table: Table, play: Play, obj: GameObject, stats: Stats) -> Reason | None:
    alternative = _way_of(table, play)
    if alternative and alternative.name == "foretell" and (marks.JUST_FORETOLD.on(obj) or not marks.FORETOLD.on(obj)):
        return Reason("It must have been foretold on an earlier turn.")
    if alternative and not selectors.holds(table, play, alternative.condition):
        return Reason("The condition for that cost is not met.")
    limits = (it.condition for it in stats.abilities if isinstance(it, tree.CastOnly))
    if not all(restrictions.lacks_only_its_moment(table, play, limit) for limit in limits):
        return Reason("Its text does not let it be cast now.")
    if (
        "Legendary" in stats.types
        and stats.types.isdisjoint(PERMANENT_TYPES)
        and not selectors.every(table, play, _LEGEND)
    ):
        return Reason("A legendary spell of this kind needs a legendary creature or planeswalker of yours.")
    if alternative and any(_leave_for(table, play.player, obj, play.face, alternative)):
        return None
    if way := play.notes.get("licence"):
        stats = _fused_stats(table, play.player, obj) if play.paid.get("fuse") else stats
        if not (licence := permissions.licence(table, play.player, obj, stats, way)):
            return Reason("Nothing lets it be played that way now.")
        unpayable = licence.terms.instead is None and _has_no_cost(table, obj, stats)
        return Reason("It has no mana cost to pay.") if unpayable else None
    if not alternative and (permission := permissions.for_one_card(table, play.player, obj)):
        return (
            Reason("Only a spell can be cast this way.") if permission.spells_only and "Land" in stats.types else None
        )
    home = "graveyard" if play.then_exile and not alternative else alternative.zone if alternative else "hand"
    if _home(obj) != home or obj.controller != play.player:
        return Reason(f"It can only be played from your {home}.")
    return Reason("It has no mana cost to pay.") if not alternative and _has_no_cost(table, obj, stats) else None


def _has_no_cost(table: Table, obj: GameObject, stats: Stats) -> bool:
    return not (stats.cost or "Land" in stats.types or table.card(obj).origin != "real")


def why_not_cast(table: Table, play: Play, draft_of: "Cast | None" = None) -> Reason | None:
    """If `play` is a cast's untouched draft, name the cast. The dear checks are then cached, as a bot asks twice."""
    reason = _why_not_now(table, play)
    if reason or is_land(table, play):
        return reason
    if draft_of and not table.override:
        return table.derive(_why_not_paid_and_aimed_as, draft_of)
    return _why_not_paid_and_aimed(table, play)


def _why_not_paid_and_aimed(table: Table, play: Play) -> Reason | None:
    return why_not_payable(table, play) or _why_not_aimed(table, play)


def why_not_payable(table: Table, play: Play) -> Reason | None:
    return _why_not_but_for_mana(table, play) or costs.why_short(table, play, costs.mana_cost(table, play))


def _why_not_but_for_mana(table: Table, play: Play) -> Reason | None:
    """Return why a spell's costs other than mana cannot be paid, or None.

    A choice such as "sacrifice a creature or pay {3}" needs only one of its options to be payable.
    """
    abilities = () if play.face_down else face_stats(table, table.obj(play.source), play.face).abilities
    required = (it for it in abilities if isinstance(it, tree.AdditionalCost) and not it.optional)
    for either in (cost for it in required for cost in it.costs if isinstance(cost, tree.OneOf)):
        if all(costs.why_not(table, replace(play, costs=play.costs + way)) for way in _ways_to_pay(either)):
            return costs.why_not(table, play) or Reason(_NO_WAY_TO_PAY)
    return costs.why_not_but_for_mana(table, play)


def _ways_to_pay(either: tree.OneOf) -> list[tuple[tree.Cost, ...]]:
    return [tuple(cost for cost in option if isinstance(cost, tree.Cost)) for option in either.options]


def _why_not_now(table: Table, play: Play) -> Reason | None:
    obj = table.obj(play.source)
    if reason := _why_not_from_here(table, play, obj, face_stats(table, obj, play.face)):
        return reason
    stats = stats_of(table, play)
    if reason := table.rules.why_not_play(table, play, stats):
        return reason
    if forbidden := restrictions.why_not_play(table, play, stats):
        return Reason(forbidden)
    return None if "Land" in stats.types else announcing.why_not_now(table)


def _why_not_aimed(table: Table, play: Play) -> Reason | None:
    stats = face_stats(table, table.obj(play.source), play.face)
    repeats = play.modes and play.modes[0].picking and play.modes[0].picking.repeats
    least = 1 if repeats else _choose(play, stats)[0]
    unaimable = targets.why_not_aimable(table, play, least)
    # An optional cost, such as a gift, may change what the spell targets.
    options = (it.name for it in stats.abilities if isinstance(it, tree.AdditionalCost) and it.optional)
    if unaimable and all(targets.why_not_aimable(table, replace(play, paid={name: 1}), least) for name in options):
        return Reason(unaimable, table.rules.anchors.get("targets", ""))
    return extras.why_no_mode(table, play, stats)


def _choose(play: Play, stats: Stats) -> tuple[int, int]:
    if play.paid.get("entwine") or play.paid.get("fuse"):
        return len(play.modes), len(play.modes)
    return next((it.choose for it in stats.abilities if isinstance(it, tree.Spell)), (1, 1))


def choose(table: Table, play: Play) -> Play:
    """Ask for additional costs, modes, X and targets. Nothing is paid or moved."""
    stats = stats_of(table, play)
    for index, ability in enumerate(stats.abilities):
        if isinstance(ability, tree.AdditionalCost) and not (play.face_down or extras.is_for_modes(ability)):
            play = _additional(table, play, ability, f"extra:{index}")
    if not play.face_down:
        play = extras.splice(table, extras.choose_modes(table, play, stats, _choose(play, stats)), stats)
    return announcing.choose(table, extras.offer_up(table, play), (len(play.modes), len(play.modes)))


def _additional(table: Table, play: Play, extra: tree.AdditionalCost, key: str) -> Play:
    fixed = tuple(cost for cost in extra.costs if not isinstance(cost, tree.OneOf))
    times = 1
    if extra.optional:
        with_it = replace(play, costs=play.costs + fixed)
        if (costs.why_not(table, with_it) or not selectors.holds(table, play, extra.condition)) and not table.override:
            return play
        asked = f"pay {extra.name or 'the additional cost'}"
        title = f"{play.label}: {asked if extra.costs else _FREE_EXTRAS.get(extra.name, asked)}?"
        undiscounted = costs.why_short(table, play, costs.mana_cost(table, play, final=True))
        hoped_for = undiscounted and not costs.why_short(table, play, costs.mana_cost(table, play))
        needed = hoped_for or targets.why_not_aimable(table, play)
        price = f"The cost: {describe_costs(extra.costs)}." if extra.costs else extra.text
        text, no = (price, *fine_print.of_paying(stats_of(table, play).abilities, extra.name)), Answer(yes=bool(needed))
        if extra.repeatable:
            times = Number(0, 20, player=play.player, title=title, text=text, topic="extra", default=no).ask(table, key)
        else:
            times = int(Confirm(player=play.player, title=title, text=text, topic="extra", default=no).ask(table, key))
        play = replace(play, costs=play.costs + fixed * times)
    for either in (cost for cost in extra.costs if isinstance(cost, tree.OneOf) and times):
        ways = _ways_to_pay(either)
        reasons = [costs.why_not(table, replace(play, costs=play.costs + way)) for way in ways]
        offered = tuple(
            Option(str(n), describe_effects(way), why_not=reason.text if reason else "")
            for n, (way, reason) in enumerate(zip(ways, reasons, strict=True))
        )
        table.require(not all(reasons), _NO_WAY_TO_PAY)
        picked = Pick(offered, player=play.player, title=f"{play.label}: choose a cost").one(table, f"{key}:way")
        play = replace(play, costs=play.costs + ways[int(picked)])
    # Each of a card's two kickers, as in "kicker {R}", also counts as the card's kicker.
    names = {extra.name, extra.name.partition(" {")[0]} if times and extra.name else set()
    return replace(play, paid=play.paid | {name: play.paid.get(name, 0) + times for name in sorted(names)})


def is_land(table: Table, play: Play) -> bool:
    return not play.face_down and "Land" in face_stats(table, table.obj(play.source), play.face).types


def play_land(table: Table, play: Play) -> None:
    permissions.use_up(table, play, table.obj(play.source), stats_of(table, play))
    origin = table.obj(play.source).zone
    land = zones.move(table, table.obj(play.source), "battlefield", controller=play.player, face=play.face)
    if land:
        table.say(table.player(play.player), " plays ", land, ".")
        table.emit(GameEvent("plays land", land.id, player=play.player, origin=origin))
        table.rules.after(table, LandPlayed(land))


class Cast(Command, frozen=True, tag="cast"):
    """Cast a spell or play a land."""

    player: str
    obj: str
    face: int = 0
    way: str = ""
    """The name of an alternative cost, such as "flashback", or of a standing permission."""

    def prepare(self, table: Table) -> Play:
        """Check the cast and ask for its choices. Return the play, for `announcing.announce` now or later."""
        table.own_player(self.player)
        obj = table.seen(self.obj)
        if obj.zone in ("battlefield", "stack", "aside") or not _is_known(table, self.player, obj):
            raise Refused("That card cannot be cast from where it is.")
        if not 0 <= self.face < len(table.card(obj).faces):
            raise Refused("That card has no such face.")
        licence = permissions.licence(table, self.player, obj, face_stats(table, obj, self.face), self.way)
        if self.way.startswith(_FUSED):
            licence = _fusing_licences(table, self.player, obj).get(self.way.removeprefix(_FUSED))
        if self.way and not (licence or _alternative(table, obj, self.face, self.way)):
            raise Refused("That card has no such cost.")
        table.require(self.face in _faces(table.card(obj), obj), "That face cannot be cast from there.")
        play = drafted(table, self)
        table.obey(why_not_cast(table, play, self))
        return play if is_land(table, play) else choose(table, play)

    def run(self, table: Table) -> None:
        play = self.prepare(table)
        if is_land(table, play):
            play_land(table, play)
        elif not table.rules.postpones(table, play):
            announcing.announce(table, play)


def _is_known(table: Table, player: str, obj: GameObject) -> bool:
    """Return whether the player may look at a card that lies outside their hand."""
    if obj.zone == "library":
        return obj.revealed or player in obj.shown_to
    return not obj.face_down or player in obj.shown_to or (marks.FORETOLD.on(obj) and obj.owner == player)


def _ways(table: Table, player: str, obj: GameObject) -> Iterator[tuple[int, str]]:
    card = table.card(obj)
    at_hand = _home(obj) == "hand" or permissions.for_one_card(table, player, obj)
    for face in _faces(card, obj):
        if at_hand or (card.layout == "aftermath" and obj.zone == "graveyard"):
            yield face, ""
        for ability in _alternatives(table, obj, face):
            is_home = ability.zone == _home(obj) and obj.controller == player
            if is_home or any(_leave_for(table, player, obj, face, ability)):
                yield face, ability.name or "alternative"
        licences = permissions.licences(table, player, obj, face_stats(table, obj, face))
        yield from dict.fromkeys((face, it.way) for it in licences)
    if card.layout == "split":
        yield from ((0, _FUSED + way) for way in _fusing_licences(table, player, obj))


def offers(table: Table, player: Player) -> list[Offer]:
    """Return every way in which this player could play a card. Those not possible now carry the reason."""
    return table.pieces(_offer, table.piece(_casts, player.id))


def possible_casts(table: Table, player: str, obj: GameObject) -> Iterator[tuple[Cast, Play]]:
    """Yield the ways in which a card can be cast or played now, each with the spell that it would make."""
    for face, way in _ways(table, player, obj):
        cast = Cast(player, obj.id, face, way)
        if not why_not_cast(table, play := drafted(table, cast), cast):
            yield cast, play


def _why_not_paid_and_aimed_as(table: Table, cast: Cast) -> Reason | None:
    return _why_not_paid_and_aimed(table, drafted(table, cast))


def _is_cast_from_exile(table: Table, card: GameObject) -> bool:
    if card.face_down:
        return marks.FORETOLD.on(card)
    return any(it.zone == "exile" and it.name != "foretell" for it in _alternatives(table, card, 0))


def _casts(table: Table, player: str) -> list[Cast]:
    permitted = [it.target for it in table.all(Permission) if it.player == player]
    permitted += [card.id for card in table.objects(player, "exile") if _is_cast_from_exile(table, card)]
    permitted += permissions.cards_in_reach(table, player)
    own = (*table.zone(player, "hand"), *table.zone(player, "command"), *table.zone(player, "graveyard"))
    ids = dict.fromkeys((*own, *permitted))
    objects = (table.find(GameObject, id) for id in ids)
    playable = (
        it for it in objects if it and it.zone not in ("battlefield", "stack", "aside") and _is_known(table, player, it)
    )
    return [Cast(player, obj.id, face, way) for obj in playable for face, way in _ways(table, player, obj)]


def _offer(table: Table, cast: Cast) -> Offer:
    """Return the offer for one cast.

    It makes the checks of `why_not_cast` in three cached pieces, since mana changes far more often than the rest.
    """
    offer, play, cost = table.piece(_offer_if_paid, cast)
    if offer.why_not or offer.kind == "land":
        return offer
    why_not = costs.why_short(table, play, cost) or table.piece(_why_not_aimed_as, cast)
    return replace(offer, why_not=why_not) if why_not else offer


def _offer_if_paid(table: Table, cast: Cast) -> tuple[Offer, Play, ManaCost]:
    obj = table.obj(cast.obj)
    play = drafted(table, cast)
    land = is_land(table, play)
    name = play.label if play.paid.get("fuse") else face_stats(table, obj, play.face or cast.face).name
    label = f"{'Play' if land else 'Cast'} {name}"
    label += f" ({cast.way})" if cast.way else ""
    why_not = _why_not_now(table, play) or (None if land else _why_not_but_for_mana(table, play))
    cost = ManaCost() if why_not or land else costs.mana_cost(table, play)
    terms = fine_print.of_paying(face_stats(table, obj, cast.face).abilities, cast.way) if cast.way else ()
    return Offer(label, "land" if land else "cast", cast, cast.player, obj.id, " ".join(terms), why_not), play, cost


def _why_not_aimed_as(table: Table, cast: Cast) -> Reason | None:
    return _why_not_aimed(table, drafted(table, cast))


def drafted(table: Table, cast: Cast) -> Play:
    return table.derive(_drafted, cast)


def _drafted(table: Table, cast: Cast) -> Play:
    return draft(table, cast.player, table.obj(cast.obj), cast.face, cast.way)
