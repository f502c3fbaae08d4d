"""Activated abilities: what is possible, and using one."""

from collections.abc import Iterator
from itertools import chain

from manatable.engine.actions import payment, restrictions, targets, verbs
from manatable.engine.casting import announcing, costs
from manatable.engine.model import marks
from manatable.engine.model.board_cache import reads_only_board
from manatable.engine.model.entities import GameObject, Player, ZoneKind
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.model.play import Play
from manatable.engine.table import secrecy, selectors
from manatable.engine.table.command import Command, Offer
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.describe import describe

Usable = tree.Activated | tree.Unread


def abilities(table: Table, obj: GameObject) -> Iterator[tuple[int, Usable]]:
    """The abilities that can be activated where the object is, by their index in its stats."""
    for index, ability in enumerate(table.stats(obj).abilities):
        if isinstance(ability, tree.Activated):
            if ability.keyword == "unlock" and marks.UNLOCKED(index).on(obj):
                continue
            if ability.zone == obj.zone and (ability.keyword != "morph" or obj.face_down):
                yield index, ability
        elif isinstance(ability, tree.Unread) and ability.kind == "activated":
            from_hand = tree.DiscardThis() in (ability.costs or ())
            if obj.zone == ("hand" if from_hand else "battlefield"):
                yield index, ability


def draft(table: Table, obj: GameObject, index: int, ability: Usable, player: str = "") -> Play:
    label = verbs.ability_label(table, obj)
    follows = {obj.id: obj.moves}
    if isinstance(ability, tree.Unread):
        modes = (tree.Mode((), (targets.BY_HAND_TARGETS,)),) if "target" in ability.text.lower() else ()
        to_pay = ability.costs or ()
        play = Play(obj.controller, obj.id, "ability", label, 0, modes, (ability.text,), costs=to_pay, follows=follows)
        return table.rules.reshape(table, play)
    limit = marks.LOYALTY_USED.key if ability.loyalty else marks.limit_key(ability.limit, index)
    play = Play(
        player or obj.controller,
        obj.id,
        "ability",
        label,
        modes=ability.modes,
        costs=ability.costs,
        keyword=ability.keyword,
        is_mana=ability.is_mana,
        limit=limit,
        follows=follows,
    )
    return table.rules.reshape(table, play)


def why_not_activate(table: Table, play: Play, ability: Usable) -> Reason | None:
    obj = table.obj(play.source)
    read = ability if isinstance(ability, tree.Activated) else None
    barred = restrictions.cannot_activate(table, play.player, obj.id, mana=play.is_mana)
    if barred and play.keyword not in tree.SPECIAL_ACTIONS:
        return Reason("Its abilities can't be activated.")
    if read and not _may_use(table, play.player, obj, read):
        return Reason("That ability is for another player to activate.")
    if play.keyword == "reconfigure" and obj.id == table.player(obj.controller).body:
        return Reason("A character cannot be attached to a creature.")
    if play.limit and (used := marks.from_key(play.limit)).of(obj) >= (read.uses if read else 1):
        return Reason("It has been used this turn." if used in marks.END_OF_TURN else "It has been used.")
    sorcery = bool(read and read.sorcery)
    if read and not selectors.holds(table, play, read.condition):
        if not restrictions.lacks_only_its_moment(table, play, read.condition):
            return Reason("Its text does not let it be used now.")
        sorcery = True
    reason = table.rules.why_not_activate(table, play, sorcery=sorcery)
    if reason := reason or (None if play.is_mana else announcing.why_not_now(table)) or costs.why_not(table, play):
        return reason
    unaimable = targets.why_not_aimable(table, play, read.choose[0] if read else 1)
    return Reason(unaimable, table.rules.anchors.get("targets", "")) if unaimable else None


def _may_use(table: Table, player: str, obj: GameObject, ability: tree.Activated) -> bool:
    if ability.users == "opponents":
        return table.who(player).side != table.who(obj.controller).side
    return ability.users == "all" or player == obj.controller


class Activate(Command, frozen=True, tag="activate"):
    obj: str
    ability: int
    player: str = ""
    """Who activates it, for an ability that others than its controller may."""

    def prepare(self, table: Table) -> Play:
        """Check the activation and ask for its choices. Return the play, for `announcing.announce` now or later."""
        obj = table.seen(self.obj)
        table.own_player(self.player or obj.controller)
        if self.player and (self.obj, self.ability) not in table.derive(_shared_abilities):
            raise Refused("It has no such ability now.")
        ability = dict(abilities(table, obj)).get(self.ability)
        if ability is None:
            raise Refused("It has no such ability now.")
        play = draft(table, obj, self.ability, ability, self.player)
        table.obey(why_not_activate(table, play, ability))
        return announcing.choose(table, play, ability.choose if isinstance(ability, tree.Activated) else (1, 1))

    def run(self, table: Table) -> None:
        play = self.prepare(table)
        if not table.rules.postpones(table, play):
            announcing.announce(table, play)


def offers(table: Table, player: Player) -> list[Offer]:
    """Return an offer for each ability that this player could activate.

    Its kind is "equip", "mana" (which a payment would tap by itself), "by-hand" or "activate".
    """
    found: list[Offer] = []
    for zone in ("battlefield", "hand", "graveyard", "exile"):
        found += table.piece(_zone_offers, player.id, zone)
    return found + table.piece(_offers_of_others, player.id)


@reads_only_board
def _shared_abilities(table: Table) -> dict[tuple[str, int], tree.Activated]:
    found = ((id, n, it) for id in table.permanents() for n, it in enumerate(table.stats(id).abilities))
    return {(id, n): it for id, n, it in found if isinstance(it, tree.Activated) and it.users != "you"}


def _offers_of_others(table: Table, player: str) -> list[Offer]:
    found = []
    for (id, index), ability in table.derive(_shared_abilities).items():
        obj = table.obj(id)
        if obj.controller != player and _may_use(table, player, obj, ability) and not secrecy.concealed(table, obj):
            why_not = why_not_activate(table, draft(table, obj, index, ability, player), ability)
            found.append(Offer(ability.text, "activate", Activate(id, index, player), player, id, why_not=why_not))
    return found


def _zone_offers(table: Table, player: str, zone: ZoneKind) -> list[Offer]:
    return list(chain.from_iterable(table.pieces(_object_offers, table.zone(player, zone))))


def _object_offers(table: Table, id: str) -> list[Offer]:
    obj, found = table.obj(id), []
    for index, ability in abilities(table, obj):
        kind = "activate"
        if isinstance(ability, tree.Unread):
            kind = "by-hand"
        elif payment.pays_itself(ability):
            kind = "mana"
        elif ability.keyword == "equip":
            kind = "equip"
        why_not = why_not_activate(table, draft(table, obj, index, ability), ability)
        # The printed "Foretell {G}" names the cost of the later cast, which is not what this action costs.
        foretells = isinstance(ability, tree.Activated) and ability.keyword == "foretell"
        label = f"Foretell {table.name(id)}" if foretells else ability.text or describe(ability)
        found.append(Offer(label, kind, Activate(id, index), obj.controller, id, why_not=why_not))
    return found
