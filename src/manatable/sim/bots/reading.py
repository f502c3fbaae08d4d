"""What a piece of card text would be worth if it resolved now."""

from collections.abc import Iterable, Mapping, Sequence

from manatable.engine.model.play import Play
from manatable.engine.model.stats import Stats
from manatable.oracle import tree
from manatable.oracle.tree.verbs import CopyCounters, Discover, Find, Manifest, RevealUntil, Separate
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
_SMALL_GAIN = 0.4


class EffectReader:
    def __init__(self, judge: Judge, play: Play, aims: Aims) -> None:
        self._judge = judge
        self._sight = judge.sight
        self._play = play
        self._aims = aims
        self._life_lost = 0

    def effects(self, effects: Iterable[tree.Effect]) -> float:
        return sum(self.effect(effect) for effect in effects)

    def effect(self, effect: tree.Effect) -> float:
        judge = self._judge
        match effect:
            case tree.Damage(to, amount):
                hit = self._whom(to)
                each = self._amount(amount) // (len(hit) if effect.divided and hit else 1)
                return sum(judge.damage(id, each) for id in hit)
            case tree.Modify(what, changes, duration):
                return self.changes(self._pieces(what), changes, lasting=duration not in _BRIEF)
            case tree.GainLife(amount, player):
                return sum(judge.life(id, self._amount(amount)) for id in self._whom(player))
            case tree.LoseLife(amount, player):
                self._life_lost = self._amount(amount) * len(self._whom(player))
                return sum(judge.life(id, -self._amount(amount)) for id in self._whom(player))
            case tree.Draw(count, player):
                return sum(judge.cards(id, self._amount(count)) for id in self._whom(player))
            case tree.Discard(count, player):
                return sum(judge.cards(id, -self._amount(count or 3)) for id in self._whom(player))
            case tree.CreateToken(token, count, player):
                return sum(map(judge.sign, self._whom(player))) * self._amount(count) * self._token(token)
            case tree.PutCounters(on, kind, count):
                return self._counters(self._pieces(on), kind, self._amount(count))
        return self._on_permanents(effect)

    def _on_permanents(self, effect: tree.Effect) -> float:
        judge = self._judge
        match effect:
            case tree.Destroy(what):
                return sum(judge.removal(it) for it in self._pieces(what) if "indestructible" not in it.keywords)
            case tree.Sacrifice(what):
                return sum(map(judge.removal, self._pieces(what)))
            case tree.Move(what, to):
                return sum(self._move(id, to) for id in self._whom(what))
            case tree.Tap(what):
                return sum(map(judge.tapping, self._pieces(what)))
            case tree.Untap(what):
                return sum(0.2 * judge.having(it) for it in self._pieces(what) if it.tapped and not it.out)
            case tree.Fight(first, second):
                pairs = zip(self._pieces(first), self._pieces(second), strict=False)
                return sum(judge.hurt(one, other.power) + judge.hurt(other, one.power) for one, other in pairs)
            case tree.Attach(_, to):
                return self.worn_by(self._pieces(to))
            case tree.Regenerate(what):
                return sum(0.8 * judge.shielding(it.id) for it in self._pieces(what) if not it.is_body)
            case tree.Prevent(to) | tree.Replace("damage", to, amount=0):
                return sum(map(judge.shielding, self._whom(to))) if to else judge.shielding(None)
            case tree.CounterSpell(what):
                return sum(map(judge.countering, self._whom(what)))
        return self._otherwise(effect)

    def _otherwise(self, effect: tree.Effect) -> float:
        match effect:
            case tree.If(_, then, otherwise) | tree.Gamble(_, then, otherwise):
                return (self.effects(then) + self.effects(otherwise)) / 2
            case tree.May(do, then, otherwise, player):
                taken, declined = self.effects((*do, *then)), self.effects(otherwise)
                return max(taken, declined) if player == tree.YOU else (taken + declined) / 2
            case tree.OneOf(options):
                return max(map(self.effects, options))
            case tree.Search(filter, to, count) if effect.library is None:
                cards = self._amount(count)
                ramps = to == "battlefield" and "Land" in filter.types
                return self._judge.mana(cards) * 4 if ramps else self._judge.cards(self._sight.me, cards)
            case tree.Repeat(times, effects):
                return self._amount(times) * self.effects(effects)
            case Manifest() | Discover() | tree.GetEmblem():
                return 3
            case CopyCounters():
                return _SMALL_GAIN
            case tree.Dig() | Find() | RevealUntil() | Separate():
                return self._judge.cards(self._sight.me, 1)
            case tree.PayMana():
                return -_SMALL_GAIN
            case tree.DiscardThis():
                return 0.7 * self._judge.cards(self._sight.me, -1)
            case tree.Scry() | tree.Proliferate():
                return _SMALL_GAIN
            case tree.CopyToken() | tree.BecomeCopy() | tree.ExtraTurn() | tree.Cascade():
                return 3
        return 0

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
                    worth += 1.5 if mode.targets else max(-1, self.effects(mode.effects))
                case tree.Activated(is_mana=True):
                    worth += 4 * self._judge.mana(1)
                case tree.Activated(keyword="equip"):
                    own = [it for it in self._sight.pieces.values() if it.controller == self._sight.me]
                    worth += 0.9 * max((self.worn_by([piece]) for piece in own), default=0)
                case tree.Activated() | tree.Triggered() | tree.Prevention() | tree.Replacement():
                    worth += 0.8
                case tree.Static(tree.Each() as each, changes):
                    worth += 0.5 + self.changes(self._pieces(each), changes, lasting=True)
        return worth

    def _token(self, token: tree.TokenSpec) -> float:
        if token.power is None or token.toughness is None:
            return 2 * _SMALL_GAIN
        return self._judge.newcomer(Stats(power=self._amount(token.power), toughness=self._amount(token.toughness)))

    def _counters(self, pieces: Iterable[SeenPermanent], kind: str, count: int) -> float:
        step = {"+1/+1": count, "-1/-1": -count}.get(kind)
        return sum(self._judge.change(piece, step, step, (), lasting=True) for piece in pieces) if step else 0

    def _move(self, id: str, to: str) -> float:
        if piece := self._sight.pieces.get(id):
            return self._judge.removal(piece) * (0.6 if to == "hand" else 1)
        card = self._sight.card(id)
        if card and to == "battlefield":
            return self._judge.newcomer(card) if card.is_creature else 1
        return self._judge.sign(id) * (1 + 0.1 * card.mana_value) if card and to == "hand" else 0

    def _amount(self, amount: tree.Amount) -> int:
        return self._life_lost if amount == tree.AmountThisWay("life lost") else self._sight.amount(self._play, amount)

    def _pieces(self, ref: tree.Ref) -> list[SeenPermanent]:
        pieces = self._sight.pieces
        return [pieces[id] for id in self._whom(ref) if id in pieces]

    def _whom(self, ref: tree.Ref) -> Sequence[str]:
        sight, play = self._sight, self._play
        match ref:
            case tree.Target(index):
                return self._aims.get(index, ())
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
            case tree.Together(parts):
                return [id for part in parts for id in self._whom(part)]
            case tree.ControllerOf(of) | tree.OwnerOf(of):
                return [piece.controller for piece in self._pieces(of)]
        return ()

    def _dearness(self, id: str) -> tuple[bool, float]:
        piece = self._sight.pieces.get(id)
        return (piece.is_body, abs(self._judge.having(piece))) if piece else (False, 0)
