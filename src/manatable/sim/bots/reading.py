"""What a piece of card text would be worth if it resolved now."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from manatable.engine.model.play import Play
from manatable.engine.model.stats import Stats
from manatable.oracle import tree
from manatable.oracle.tree import casting, verbs
from manatable.oracle.tree.walk import walk
from manatable.sim.bots.judge import Judge
from manatable.sim.bots.sight import SeenPermanent

Aims = Mapping[int, Sequence[str]]
"""The targets chosen so far, by the index of their spec."""

_BRIEF = ("end of turn", "end of combat")
_HINDRANCES = {
    "can't attack": 0.55,
    "can't block": 0.25,
    "can't attack you": 0.3,
    "pays to attack": 0.3,
    "pays to attack you": 0.2,
    "assigns no damage": 0.55,
    "pays to block": 0.1,
    "must block": 0.05,
    "can't crew": 0.0,
    "can't activate but for mana": 0.05,
    "can't activate": 0.05,
    "doesn't untap": 0.3,
    "must attack": 0.05,
}
"""The share of a creature's worth that each restriction takes away."""
_COUNTERS = {"loyalty": 0.3, "shield": 1.5, "stun": -1.5, "poison": -1.5, "energy": 0.3}
"""What each counter of these kinds is worth to whatever has it."""
_AIMED_LATER = 1.5
"""Stands for a trigger whose targets are not chosen yet."""
_SMALL_GAIN = 0.4
_LIFE_LOST = tree.AmountThisWay("life lost")
_FLAT: dict[type, float] = {
    **dict.fromkeys((tree.CopyToken, tree.ExtraTurn, tree.Cascade, tree.GetEmblem, verbs.Manifest, verbs.Discover), 3),
    **dict.fromkeys((tree.CastCard, tree.Transform, tree.TurnFaceUp, casting.Unlock), 2),
    **dict.fromkeys((casting.Foretell, casting.Encode, casting.Pair), 1.1),
    **dict.fromkeys((tree.Scry, tree.Proliferate, tree.AddMana, verbs.CopyCounters, verbs.MoveCounters), _SMALL_GAIN),
    **dict.fromkeys((tree.PayMana, tree.TapPower, casting.Exert, casting.CollectEvidence), -_SMALL_GAIN),
    casting.Offering: -2,
    # These only prepare for other effects, or cut both ways.
    **dict.fromkeys((
        tree.TapThis, tree.Mill, tree.Reveal, tree.Shuffle, tree.ChooseValue, tree.Report,
        casting.Discount, casting.SetDaytime, casting.Unpin, verbs.SetX, verbs.ChooseX, verbs.RollDice, verbs.Unattach,
        verbs.ChangeTargets,
    ), 0),
}  # fmt: skip
"""The effects whose worth does not depend on the table."""

_Reading = TypeVar("_Reading", bound=Callable[..., float])
_READINGS: dict[type, Callable[..., float]] = {}


def _reads(*kinds: type) -> Callable[[_Reading], _Reading]:
    def register(reading: _Reading) -> _Reading:
        _READINGS.update(dict.fromkeys(kinds, reading))
        return reading

    return register


def has_a_worth(kind: type) -> bool:
    return kind in _READINGS or kind in _FLAT


class EffectReader:
    def __init__(self, judge: Judge, play: Play, aims: Aims) -> None:
        self._judge = judge
        self._sight = judge.sight
        self._play = play
        self._aims = aims
        self._life_lost = 0
        self._each: Sequence[str] = ()
        self._remembered: dict[int, Sequence[str]] = {}

    def effects(self, effects: Iterable[tree.Effect]) -> float:
        worth = 0.0
        for effect in effects:
            reading = _READINGS.get(type(effect))
            worth += reading(self, effect) if reading else _FLAT.get(type(effect), 0)
        return worth

    # Life and cards

    @_reads(tree.Damage)
    def _damage(self, effect: tree.Damage) -> float:
        hit = self._whom(effect.to)
        each = self._amount(effect.amount) // (len(hit) if effect.divided and hit else 1)
        return sum(self._judge.damage(id, each) for id in hit)

    @_reads(tree.GainLife)
    def _gain_life(self, effect: tree.GainLife) -> float:
        return sum(self._judge.life(id, self._amount(effect.amount)) for id in self._whom(effect.player))

    @_reads(tree.LoseLife)
    def _lose_life(self, effect: tree.LoseLife) -> float:
        amount, losers = self._amount(effect.amount), self._whom(effect.player)
        self._life_lost = amount * len(losers)
        return sum(self._judge.life(id, -amount) for id in losers)

    @_reads(verbs.SetLife)
    def _set_life(self, effect: verbs.SetLife) -> float:
        players = filter(self._sight.is_player, self._whom(effect.player))
        return sum(self._judge.life(id, self._amount(effect.amount) - self._sight.life(id)) for id in players)

    @_reads(tree.EndGame)
    def _end_game(self, effect: tree.EndGame) -> float:
        # Both games leave a win by card text to the GM, so only a loss counts.
        return 0 if effect.wins else -3 * sum(self._judge.sign(id) > 0 for id in self._whom(effect.player))

    @_reads(tree.Draw)
    def _draw(self, effect: tree.Draw) -> float:
        return sum(self._judge.cards(id, self._amount(effect.count)) for id in self._whom(effect.player))

    @_reads(tree.Discard)
    def _discard(self, effect: tree.Discard) -> float:
        return sum(self._judge.cards(id, -self._amount(effect.count or 3)) for id in self._whom(effect.player))

    @_reads(verbs.DiscardCards)
    def _discard_cards(self, effect: verbs.DiscardCards) -> float:
        return sum(self._judge.cards(id, -1) for id in self._whom(effect.player))

    @_reads(tree.DiscardThis)
    def _discard_this(self, effect: tree.DiscardThis) -> float:
        return 0.7 * self._judge.cards(self._sight.me, -1)

    @_reads(tree.Dig, tree.AllowPlay, verbs.Find, verbs.RevealUntil, verbs.Separate)
    def _a_card(self, effect: tree.Effect) -> float:
        return self._judge.cards(self._sight.me, 1)

    @_reads(tree.Search)
    def _search(self, effect: tree.Search) -> float:
        if effect.library is not None:
            return 0
        cards = self._amount(effect.count)
        ramps = effect.to == "battlefield" and "Land" in effect.filter.types
        return self._judge.mana(cards) * 4 if ramps else self._judge.cards(self._sight.me, cards)

    # Permanents

    @_reads(tree.Modify)
    def _modify(self, effect: tree.Modify) -> float:
        worth = self.changes(self._pieces(effect.what), effect.changes, lasting=effect.duration not in _BRIEF)
        return worth + (self._licences(effect.changes) if effect.what == tree.YOU else 0)

    @_reads(tree.CreateToken)
    def _create_token(self, effect: tree.CreateToken) -> float:
        sign = sum(map(self._judge.sign, self._whom(effect.player)))
        return sign * self._amount(effect.count) * self._token(effect.token)

    @_reads(tree.PutCounters, tree.RemoveCounters)
    def _counters(self, effect: tree.PutCounters | tree.RemoveCounters) -> float:
        count = self._amount(effect.count) * (1 if isinstance(effect, tree.PutCounters) else -1)
        judge, pieces = self._judge, self._pieces(effect.on)
        if step := {"+1/+1": count, "-1/-1": -count}.get(effect.kind):
            return sum(judge.change(piece, step, step, (), lasting=True) for piece in pieces)
        return count * _COUNTERS.get(effect.kind, 0) * sum(map(judge.sign, self._whom(effect.on)))

    @_reads(tree.Destroy)
    def _destroy(self, effect: tree.Destroy) -> float:
        return sum(self._judge.removal(it) for it in self._pieces(effect.what) if "indestructible" not in it.keywords)

    @_reads(tree.Sacrifice)
    def _sacrifice(self, effect: tree.Sacrifice) -> float:
        return sum(self._removal(id) for id in self._whom(effect.what))

    @_reads(tree.Move)
    def _move(self, effect: tree.Move) -> float:
        if effect.to == "exile" and self._gives_back():
            return 0
        return sum(self._moving(id, effect.to) for id in self._whom(effect.what))

    def _gives_back(self) -> bool:
        """Whether the text returns what it exiles to the battlefield, which makes it no removal."""
        moves = (it for it in walk(self._play.modes) if isinstance(it, tree.Move) and it.to == "battlefield")
        return any(isinstance(it.what, tree.Recalled | tree.Context) for it in moves)

    @_reads(tree.Tap)
    def _tap(self, effect: tree.Tap) -> float:
        return sum(map(self._judge.tapping, self._pieces(effect.what)))

    @_reads(tree.Untap)
    def _untap(self, effect: tree.Untap) -> float:
        return sum(0.2 * self._judge.having(it) for it in self._pieces(effect.what) if it.tapped and not it.out)

    @_reads(tree.Fight)
    def _fight(self, effect: tree.Fight) -> float:
        pairs = zip(self._pieces(effect.first), self._pieces(effect.second), strict=False)
        return sum(self._judge.hurt(one, other.power) + self._judge.hurt(other, one.power) for one, other in pairs)

    @_reads(tree.Attach)
    def _attach(self, effect: tree.Attach) -> float:
        # What one creature gains by the move, the one that wears it now loses.
        if effect.what == tree.THIS and any(not it.out for it in self._pieces(tree.Attached())):
            return 0
        return self.worn_by(self._pieces(effect.to))

    @_reads(tree.BecomeCopy)
    def _become_copy(self, effect: tree.BecomeCopy) -> float:
        model = max((it for it in self._pieces(effect.of) if it.stats.is_creature), key=_bulk, default=None)
        if model is None:
            return 0
        lasting = effect.duration not in _BRIEF
        return sum(
            self._judge.change(
                it, model.power - it.power, model.toughness - it.toughness, model.keywords, lasting=lasting
            )
            for it in self._pieces(effect.what)
        )

    @_reads(verbs.TurnFaceDown)
    def _turn_face_down(self, effect: verbs.TurnFaceDown) -> float:
        return self.changes(self._pieces(effect.what), (tree.SetStats(2, 2),), lasting=True)

    @_reads(verbs.ExchangeControl)
    def _exchange_control(self, effect: verbs.ExchangeControl) -> float:
        return 2 * sum(self._judge.removal(it) for it in self._pieces(effect.what) if not it.is_body)

    # Answers to what is on the stack

    @_reads(tree.Regenerate, verbs.PhaseOut, verbs.RemoveFromCombat)
    def _spare(self, effect: tree.Regenerate | verbs.PhaseOut | verbs.RemoveFromCombat) -> float:
        exposed = (it for it in self._pieces(effect.what) if not (it.is_body or self._sight.will_regenerate(it.id)))
        return sum(0.8 * self._judge.shielding(it.id) for it in exposed)

    @_reads(tree.Prevent)
    def _prevent(self, effect: tree.Prevent) -> float:
        return self._shielding(effect.to)

    @_reads(tree.Replace)
    def _replace(self, effect: tree.Replace) -> float:
        if effect.event == "damage" and (effect.amount == 0 or effect.prevents or effect.to):
            return self._shielding(effect.subject)
        return _SMALL_GAIN

    @_reads(tree.CounterSpell)
    def _counter_spell(self, effect: tree.CounterSpell) -> float:
        return sum(map(self._judge.countering, self._whom(effect.what)))

    @_reads(tree.CopySpell)
    def _copy_spell(self, effect: tree.CopySpell) -> float:
        return self._amount(effect.count) * sum(0.6 * abs(self._judge.countering(id)) for id in self._whom(effect.what))

    # Effects that hold others

    @_reads(tree.If)
    def _if(self, effect: tree.If) -> float:
        return (self.effects(effect.then) + self.effects(effect.otherwise)) / 2

    @_reads(tree.Gamble)
    def _gamble(self, effect: tree.Gamble) -> float:
        return (self.effects(effect.win) + self.effects(effect.lose)) / 2

    @_reads(tree.May)
    def _may(self, effect: tree.May) -> float:
        taken, declined = self.effects((*effect.do, *effect.then)), self.effects(effect.otherwise)
        return max(taken, declined) if effect.player == tree.YOU else (taken + declined) / 2

    @_reads(tree.OneOf)
    def _one_of(self, effect: tree.OneOf) -> float:
        return max(map(self.effects, effect.options))

    @_reads(tree.Repeat)
    def _repeat(self, effect: tree.Repeat) -> float:
        return self._amount(effect.times) * self.effects(effect.effects)

    @_reads(tree.ForEach)
    def _for_each(self, effect: tree.ForEach) -> float:
        worth = 0.0
        for id in self._whom(effect.of):
            self._each = (id,)
            worth += self.effects(effect.effects)
        self._each = ()
        return worth

    @_reads(tree.Remember)
    def _remember(self, effect: tree.Remember) -> float:
        self._remembered[effect.slot] = self._whom(effect.what)
        return 0

    @_reads(tree.Delay)
    def _delay(self, effect: tree.Delay) -> float:
        if effect.mode.targets:
            return _AIMED_LATER
        return 0.5 * EffectReader(self._judge, self._play, {}).effects(effect.mode.effects)

    # Lasting changes

    def changes(self, pieces: Iterable[SeenPermanent], changes: Sequence[tree.Change], *, lasting: bool) -> float:
        return sum(self._change(piece, changes, lasting) for piece in pieces)

    def _change(self, piece: SeenPermanent, changes: Sequence[tree.Change], lasting: bool) -> float:
        power = toughness = 0
        gained: list[str] = []
        share = 0.0
        for change in changes:
            match change:
                case tree.Boost():
                    power += self._amount(change.power)
                    toughness += self._amount(change.toughness)
                case tree.SetStats():
                    power += 0 if change.power is None else self._amount(change.power) - piece.power
                    toughness += 0 if change.toughness is None else self._amount(change.toughness) - piece.toughness
                case tree.Grant():
                    gained += [it.name for it in change.abilities if isinstance(it, tree.Keyword)]
                    share += 0.15 * any(not isinstance(it, tree.Keyword) for it in change.abilities)
                case tree.Rule() if not piece.stats.under(change.name):
                    share -= _HINDRANCES.get(change.name, -0.2)
                case tree.Control() if piece.side != self._sight.side and not piece.is_body:
                    share -= 2
        worth = self._judge.change(piece, power, toughness, gained, lasting=lasting)
        return worth + share * self._judge.standing(piece.id) * (1 if lasting else 0.25)

    def worn_by(self, pieces: Sequence[SeenPermanent]) -> float:
        """The worth of attaching the source, an Aura or Equipment, to these permanents."""
        source = self._sight.card(self._play.source)
        statics = [it for it in source.statics if it.affects == tree.Attached()] if source else []
        return self.changes(pieces, [change for static in statics for change in static.changes], lasting=True)

    def arrival(self, stats: Stats) -> float:
        """The worth of a permanent entering the battlefield. `worn_by` counts an Aura's effect on its target."""
        worth = self._judge.newcomer(stats) if stats.is_creature else 0
        for ability in stats.abilities:
            match ability:
                case tree.Triggered(events) if any(it.kind == "enters" and it.subject == tree.THIS for it in events):
                    mode = ability.modes[0]
                    worth += _AIMED_LATER if mode.targets else max(-1, self.effects(mode.effects))
                case tree.Activated(is_mana=True):
                    worth += 4 * self._judge.mana(1)
                case tree.Activated(keyword="equip"):
                    own = [it for it in self._sight.pieces.values() if it.controller == self._sight.me]
                    worth += 0.9 * max((self.worn_by([piece]) for piece in own), default=0)
                case tree.Activated() | tree.Triggered() | tree.Prevention() | tree.Replacement():
                    worth += 0.8
                case tree.Static(tree.Each() as each, changes):
                    worth += 0.5 + self.changes(self._pieces(each), changes, lasting=True)
                case tree.Static(_, changes):
                    worth += self._licences(changes)
                case tree.AsEnters(copying=True):
                    models = [it.stats for it in self._sight.pieces.values() if it.stats.is_creature]
                    worth += max(map(self._judge.newcomer, models), default=0) - self._judge.newcomer(stats)
        return worth

    def _token(self, token: tree.TokenSpec) -> float:
        if token.power is None or token.toughness is None:
            return 2 * _SMALL_GAIN
        return self._judge.newcomer(Stats(power=self._amount(token.power), toughness=self._amount(token.toughness)))

    def _licences(self, changes: Iterable[tree.Change]) -> float:
        """The worth of being allowed to play cards from a graveyard, exile or a library."""
        return 1.5 * sum(isinstance(it, tree.Rule) and it.name == "may play" for it in changes)

    def _shielding(self, what: tree.Ref | None) -> float:
        return sum(map(self._judge.shielding, self._whom(what))) if what else self._judge.shielding(None)

    def _removal(self, id: str) -> float:
        """The worth of a permanent leaving. Lands are not among the pieces."""
        piece = self._sight.pieces.get(id)
        return self._judge.removal(piece) if piece else -self._judge.sign(id) * 3 * self._judge.mana(1)

    def _moving(self, id: str, to: str) -> float:
        if piece := self._sight.pieces.get(id):
            return self._judge.removal(piece) * (0.6 if to == "hand" else 1)
        card = self._sight.card(id)
        if card and to == "battlefield":
            return self._judge.newcomer(card) if card.is_creature else 1
        return self._judge.sign(id) * (1 + 0.1 * card.mana_value) if card and to == "hand" else 0

    def _amount(self, amount: tree.Amount) -> int:
        if type(amount) is int:
            return amount
        return self._life_lost if amount == _LIFE_LOST else self._sight.amount(self._play, amount)

    def _pieces(self, ref: tree.Ref) -> list[SeenPermanent]:
        pieces = self._sight.pieces
        return [pieces[id] for id in self._whom(ref) if id in pieces]

    def _whom(self, ref: tree.Ref) -> Sequence[str]:
        if type(ref) is tree.Target:
            return self._aims.get(ref.index, ())
        sight, play = self._sight, self._play
        match ref:
            case tree.Players(who):
                # Both games make "each opponent" one enemy, or one pool.
                found = [play.player] if who == "you" else sight.players(play, ref)
                return list({sight.side_of(id): id for id in found}.values())
            case tree.This():
                return [play.source]
            case tree.Attached():
                source = sight.pieces.get(play.source)
                return [source.attached_to] if source and source.attached_to else []
            case tree.Each(filter):
                return sight.matching(play, filter)
            case tree.Chosen(filter) if filter.controller in (None, tree.YOU):
                return sorted(sight.matching(play, filter), key=self._dearness)[: self._amount(ref.count or 1)]
            case tree.Context("each"):
                return self._each
            case tree.Recalled(slot):
                return self._remembered.get(slot, ())
            case tree.Together(parts):
                return [id for part in parts for id in self._whom(part)]
            case tree.ControllerOf(of) | tree.OwnerOf(of):
                return [piece.controller for piece in self._pieces(of)]
        return ()

    def _dearness(self, id: str) -> tuple[bool, float]:
        piece = self._sight.pieces.get(id)
        return (piece.is_body, abs(self._judge.having(piece))) if piece else (False, 0)


def _bulk(piece: SeenPermanent) -> int:
    return piece.power + piece.toughness
