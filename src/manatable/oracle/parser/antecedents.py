"""What "it", "that creature" and "that player" mean. Where two readings are plausible, there is no answer."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from manatable.oracle import tree as t
from manatable.oracle.parser.sightings import Sighting, drawn_from, verb_of
from manatable.oracle.parser.symbols import Mention, plain
from manatable.oracle.parser.vocabulary import CARD_TYPES


class UnclearError(Exception):
    """The words parse, but their meaning is not certain."""


class Setting(NamedTuple):
    """The little that a line's meaning depends on, beyond its words."""

    is_spell: bool = False
    is_creature: bool = True
    has_x: bool = False
    subtypes: tuple[str, ...] = ()


_NEED_A_PERMANENT = (t.Modify, t.PutCounters, t.Tap, t.Untap, t.Damage, t.Fight, t.Sacrifice, t.Transform, t.Attach)
_AMOUNT_EVENTS = ("damage", "gains life", "loses life", "counters put", "counters removed")


def _card_types(kind: t.Filter) -> set[str]:
    named = {*kind.types, *(name for option in kind.any_of for name in option.types)}
    return named.intersection(CARD_TYPES)


def _fits(called: t.Filter | None, candidate: Sighting) -> bool:
    """Whether the words "that <called>" could be used of the candidate."""
    kind = candidate.root.mention.noun
    if called is None or kind is None:
        return called is None or called.zone != "stack"
    if called.zone is not None and (called.zone == "stack") != (kind.zone == "stack"):
        return False
    if called.controller and called.controller != plain(kind.controller or t.THIS):
        return False
    if "token" in called.states:
        return "token" in kind.states
    wanted, known = _card_types(called), _card_types(kind)
    if wanted == {"Creature"} and kind.types in (("Equipment",), ("Aura",)):
        return False
    return not wanted or not known or bool(wanted & known)


class Antecedents:
    def __init__(self, ability: t.Ability, seen: dict[Mention, Sighting], setting: Setting) -> None:
        self.ability, self.setting = ability, setting
        self.sightings = sorted(seen.values(), key=lambda one: (one.mention.at, not one.mention.pronoun))

    def resolve(self) -> None:
        finders: dict[str, Callable[[Sighting, list[Sighting]], Sighting | t.Ref | None]] = {
            "it": self._it,
            "only it": self._it,
            "that": self._that,
            "died": self._died,
            "them": self._them,
            "they": self._they,
            "either": self._either,
            "done": self._done,
            "that much": self._that_much,
            "any of": self._group,
            "rest": self._group,
            "hand": self._hand,
            "each": self._each,
            "had counters": self._had_counters,
            "revealed": self._shown,
            "chosen": self._shown,
            "other": self._other,
            "other target": self._other,
            "nothing": lambda _, __: None,
        }
        for index, word in enumerate(self.sightings):
            if word.mention.ref == t.Players("others") and any(map(_is_another_player, self.sightings[:index])):
                # After "whenever a player ...", "each other player" leaves out that player, and not you.
                raise UnclearError
            if not word.mention.pronoun:
                continue
            if word.mention.pronoun not in finders:
                raise UnclearError
            earlier = [one for one in reversed(self.sightings[:index]) if not one.mention.pronoun.startswith("other")]
            # In "the top X cards, where X is their total power", the cards cannot be what counts them.
            earlier = [one for one in earlier if not _is_counted_by(one.mention, word.mention)]
            if word.mention.verb != "unnamed":
                earlier = [one for one in earlier if one.mention.verb != "unnamed"]
            found = finders[word.mention.pronoun](word, [one for one in earlier if one.mention.pronoun != "that much"])
            if isinstance(found, Sighting):
                if found.via and not word.via:
                    word.via = found.via if found.via != "result" else ""
                self._link(word, found.root)
            else:
                word.fixed = found

    def _link(self, word: Sighting, root: Sighting) -> None:
        """Make `root` the pronoun's antecedent, or raise `UnclearError`.

        A target named inside an "if" cannot be an antecedent outside it, since it is chosen either way. But
        if the "if" would move it, later words can mean whatever did move.
        """
        needed = tuple(branch for branch in root.place.branches if branch not in root.place.guards)
        inside = word.place.branches[: len(needed)] == needed
        if not inside and root.mention.target and verb_of(root) and len(root.uses) == 1 and not word.via:
            is_moved = verb_of(root) == "returned" or word.mention.pronoun == "done"
            word.via, inside = "result", is_moved and not root.place.delays
        is_local = root.mention.target or root.mention.ref == t.Context("each")
        if root.mention.pronoun == "nothing" or (is_local and not inside):
            raise UnclearError
        if isinstance(root.mention.ref, t.ThisWay) and not inside:
            # These would be found again even where the "if" that named them did not hold.
            raise UnclearError
        if word.mention.pronoun == "that much" and isinstance(root.mention.ref, t.Together):
            # A list of groups is not remembered, so it would be counted after it had moved.
            raise UnclearError
        if word.is_outside_loop_of(root) and word.mention.pronoun in ("it", "that", "revealed", "chosen"):
            raise UnclearError
        # After "look at four cards, or eight instead", "them" would be right for only one arm.
        is_past_fork = not set(root.place.forks) <= set(word.place.forks)
        if (
            root.is_worked_out
            and is_past_fork
            and not root.is_used(t.Matches, "what")
            and word.mention.pronoun != "done"
        ):
            raise UnclearError
        word.means = root

    def _objects(self, earlier: list[Sighting]) -> list[Sighting]:
        return [one for one in earlier if one.mention.sort != "player"]

    def _could_be_it(self, word: Sighting, one: Sighting) -> bool:
        if one.is_this and one.place.aside and word.is_used(t.Reveal, "what"):
            return False
        if one.is_this and one.is_used(t.BecomeCopy, "of"):
            return False
        if word.is_used(t.Transform, "what") and verb_of(one) in ("exiled", "destroyed", "sacrificed"):
            return False
        is_source = word.is_used(t.Damage, "source")
        if one.is_this and self.setting.is_spell and isinstance(self.ability, t.Spell):
            return is_source
        if any(node is held and not isinstance(node, t.EventPattern) for node, _ in word.uses for held, _ in one.uses):
            return False
        is_aimed_spell = one.place.role == "other" and one.place.event and one.place.event.kind == "targeted"
        if is_aimed_spell and any(isinstance(node, (*_NEED_A_PERMANENT, t.Move)) for node, _ in word.uses):
            return False
        if is_source and one.is_used(t.Damage, "to"):
            return False
        if one.mention.verb == "drawn" and (word.place.aside or word.is_used(t.Matches, "what")):
            return False
        if _is_plainly_plural(one, is_source):
            return False
        if one.root.mention.verb in ("drawn", "discarded", "milled") or (
            one.root.place.role == "cost" and not one.is_this
        ):
            return not any(isinstance(node, _NEED_A_PERMANENT) for node, _ in word.uses)
        sized = any(isinstance(node, t.StatOf) and node.stat != "mana value" for node, _ in word.uses)
        return not (one.is_this and sized and not self.setting.is_creature)

    def _it(self, word: Sighting, earlier: list[Sighting]) -> Sighting | t.Ref:
        candidates = [one for one in self._objects(earlier) if self._could_be_it(word, one)]
        if not candidates and word.is_used(t.Damage, "source"):
            return t.THIS
        if not earlier and self._is_about_the_source():
            return t.THIS
        if not candidates:
            raise UnclearError
        latest = candidates[0]
        rivals = [one for one in candidates if not _same(one, latest)]
        if latest.mention.plural:
            return self._member(word, latest, rivals)
        if any(isinstance(node, (*_NEED_A_PERMANENT, t.CountersOn)) for node, _ in word.uses) and latest.is_this:
            rivals = [one for one in rivals if not _is_a_card_in_an_event(one.root)]
        if latest.mention.pronoun and latest.is_used(t.StatOf, "of") and word.is_used(t.StatOf, "of"):
            # "Equal to its power, and ... equal to its toughness".
            rivals = rivals if word.mention.pronoun == "only it" or latest.mention.pronoun == "that" else []
        event = latest.place.event
        is_foe = latest.place.role == "other" and event is not None and event.kind != "cast"
        topic = next((one for one in candidates if not one.place.aside), None)
        if topic and topic is not latest and _same(topic, latest) and word.mention.pronoun != "only it":
            latest = topic
        if is_foe and (source := _striker(word, rivals)):
            return source
        is_gone = word.is_used(t.Damage, "source") and verb_of(latest) in ("sacrificed", "exiled")
        if rivals and (latest.place.aside or is_foe or is_gone or word.mention.pronoun == "only it"):
            raise UnclearError
        return latest

    def _is_about_the_source(self) -> bool:
        """Whether the text has named the source in words that leave no mention, as "if ~ was kicked" does."""
        if isinstance(self.ability, t.Static):
            return self.ability.affects == t.THIS
        if isinstance(self.ability, t.AsEnters):
            return self.ability == t.AsEnters(self.ability.effects)
        return isinstance(self.ability, t.Triggered) and any(
            isinstance(node, t.TimesPaid) for node in t.walk((self.ability.condition,))
        )

    def _member(self, word: Sighting, group: Sighting, rivals: list[Sighting]) -> Sighting:
        """Let a singular word mean the members of "each ...", one at a time, if it can mean nothing else."""
        is_subject = group.is_used(t.Modify, "what") or group.is_used(t.Static, "affects")
        if not group.mention.each or group.place.aside or group.place.role != "effect" or (rivals and not is_subject):
            raise UnclearError
        word.via = "member"
        return group

    def _that(self, word: Sighting, earlier: list[Sighting]) -> Sighting:
        for one in self._objects(earlier):
            if (
                one.root.mention.verb == "subject"
                or _cannot_be_that(word, one)
                or _yields_to_a_card(word, one, earlier)
            ):
                continue
            is_card = one.root.mention.verb in ("drawn", "discarded", "milled")
            called = word.mention.noun
            kind = one.root.mention.noun
            is_unplayed = one.root.mention.verb in ("hit", "found") or (kind and kind.zone in ("library", "hand"))
            is_card |= bool(is_unplayed) and not one.is_used(t.Move, "what")
            if one.is_this or not _fits(called, one) or (is_card and called and called.zone):
                continue
            if not one.mention.each and _is_plainly_plural(one, False) and called and called.zone == "battlefield":
                continue
            if one.mention.plural:
                others = (it for it in self._objects(earlier) if not it.is_this and not _same(it, one))
                return self._member(word, one, [it for it in others if _fits(called, it)])
            return one
        raise UnclearError

    def _died(self, word: Sighting, earlier: list[Sighting]) -> Sighting:
        """Find "the creature that died", which only an event can have named."""
        return self._that(word, [one for one in earlier if one.place.event])

    def _them(self, word: Sighting, earlier: list[Sighting]) -> Sighting:
        for one in self._objects(earlier):
            called = word.mention.noun
            if one.mention.verb == "hit" and one.mention.plural and not (called and called.types):
                continue
            if word.is_outside_loop_of(one) and not one.place.aside and _fits(called, one):
                return one
            if one.mention.verb == "found" and not one.mention.plural and one.place.branches != word.place.branches:
                break
            whole = _whole_of(one, earlier)
            if whole and all(_fits(word.mention.noun, part) for part in earlier if _whole_of(part, earlier) is whole):
                if verb_of(whole):
                    break
                return whole
            if one.mention.plural and one.mention.sort == "object" and _fits(word.mention.noun, one):
                if (event := one.place.event) and (not event.batch or event.combat):
                    break
                return one
            if not one.is_this and not one.place.aside and not word.mention.noun:
                break
        raise UnclearError

    def _they(self, word: Sighting, earlier: list[Sighting]) -> Sighting:
        for one in sorted(earlier, key=lambda one: one.mention.verb == "implied"):
            if one.mention.sort == "player" and one.root.mention.ref != t.YOU:
                if one.mention.plural:
                    if not word.place.aside or one.place.aside or one.place.role != "effect" or one.mention.target:
                        raise UnclearError
                    word.via = "member"
                return one
            if one.mention.sort == "either":
                raise UnclearError
        for one in earlier:
            # "A creature an opponent controls" names that opponent too.
            kind = one.mention.noun
            if kind and kind.controller == t.OPPONENTS and not (one.mention.plural or one.mention.pronoun):
                word.via = "owner" if kind.zone == "graveyard" else "controller"
                return one
        raise UnclearError

    def _either(self, word: Sighting, earlier: list[Sighting]) -> Sighting:
        for one in earlier:
            if one.mention.sort == "either" and not one.mention.plural:
                return one
        raise UnclearError

    def _done(self, word: Sighting, earlier: list[Sighting]) -> Sighting | t.Ref:
        verb = word.mention.verb
        for one in earlier:
            if not one.mention.pronoun and not one.is_this and verb in (one.mention.verb, verb_of(one)):
                return one
        costs = self.ability.costs if isinstance(self.ability, t.Activated) else ()
        if verb == "discarded" and any(isinstance(cost, t.Discard) for cost in costs):
            return t.Context("paid")
        if verb in ("sacrificed", "discarded") and isinstance(self.ability, t.Spell):
            return t.Context("paid")
        if verb == "exiled" and not self.setting.is_spell and not any(verb_of(one) == verb for one in earlier):
            return t.Context("exiled")
        raise UnclearError

    def _that_much(self, word: Sighting, earlier: list[Sighting]) -> Sighting | None:
        """Find what "that many" counts: the objects just moved, or None for the amount in the triggering event."""
        for one in self._objects(earlier):
            if one.place.role == "effect" and one.mention.plural and (one.mention.verb or verb_of(one)):
                return one
        events = self.ability.events if isinstance(self.ability, t.Triggered) else ()
        if events and not word.place.delays and all(e.kind in _AMOUNT_EVENTS or e.batch for e in events):
            return None
        raise UnclearError

    def _group(self, word: Sighting, earlier: list[Sighting]) -> Sighting:
        """Find the group in "one of them" or "the rest", and note in `word.others` what was already taken from it."""
        verb = word.mention.verb
        for one in self._objects(earlier):
            if one.mention.pronoun or one.is_this or one.place.aside or one.place.event or drawn_from(one):
                continue
            if one.mention.verb == "manifested" or one.is_used(t.Together, "parts"):
                continue
            shown = "revealed" if one.is_used(t.Reveal, "what") else ""
            if one.mention.plural and (not verb or verb in (one.mention.verb, verb_of(one), shown)):
                taken = (it for it in reversed(earlier) if drawn_from(it) and self._is_taken(it, one, earlier))
                word.others = tuple(taken)
                # In "you may put one into your hand and the rest ...", the rest must not hang on the choice.
                hangs = any(it.place.branches == word.place.branches != one.place.branches for it in word.others)
                has_hit = any(it.mention.verb == "hit" for it in earlier)
                if word.mention.pronoun == "any of" or ((word.others or has_hit) and not hangs):
                    return one
                break
        raise UnclearError

    def _is_taken(self, part: Sighting, group: Sighting, earlier: list[Sighting]) -> bool:
        """Whether `part` is a share of `group` that has been set apart from the rest."""
        if part.place.aside or not any(it.mention == drawn_from(part) and it.means is group for it in earlier):
            return False
        # The card that ends a "reveal until" stays among the rest unless it is surely put somewhere.
        moves = (it for it in earlier if it.means is part and it.is_used(t.Move, "what"))
        return part.mention.verb != "hit" or any(set(it.place.branches) <= set(part.place.branches) for it in moves)

    def _shown(self, word: Sighting, earlier: list[Sighting]) -> Sighting | t.Ref:
        """Find what "the revealed card" or "the chosen creatures" means."""
        revealed = word.mention.pronoun == "revealed"
        found = [
            one.root
            for one in self._objects(earlier)
            if not one.is_this
            and _fits(word.mention.noun, one)
            and (
                one.is_used(t.Reveal, "what") or one.mention.verb in ("revealed", "hit")
                if revealed
                else one.is_used(t.Remember, "what") and (one.mention.target or isinstance(one.mention.ref, t.Chosen))
            )
        ]
        if revealed and not found and isinstance(self.ability, t.Spell):
            return t.Context("paid")
        alike = [one for one in dict.fromkeys(found) if one.mention.plural == word.mention.plural]
        if len(alike) != 1 or (not revealed and len(set(found)) > 1):
            raise UnclearError
        return alike[0]

    def _each(self, word: Sighting, earlier: list[Sighting]) -> Sighting:
        """Find what "their" means in "those creatures each deal damage equal to their power"."""
        for one in earlier:
            if one.mention.verb == "subject" and one.place.branches == word.place.branches:
                return one
        raise UnclearError

    def _had_counters(self, word: Sighting, earlier: list[Sighting]) -> Sighting:
        """Find what had "those counters": the one thing that the ability's own condition is about."""
        test = self.ability.condition if isinstance(self.ability, t.Triggered) else None
        if isinstance(test, t.Matches) and test.filter.counter == "":
            for one in earlier:
                if one.mention == test.what:
                    return one
        raise UnclearError

    def _hand(self, word: Sighting, earlier: list[Sighting]) -> Sighting:
        """Find the player whose hand was just seen, for "a card from it"."""
        for one in earlier:
            if any(node == t.Filter(zone="hand", controller=one.mention) for node, _ in one.uses):
                return one
        raise UnclearError

    def _other(self, word: Sighting, earlier: list[Sighting]) -> t.Ref | None:
        named = [one.root for one in self._objects(earlier) if not one.is_this and not one.mention.verb]
        if word.place.event or word.place.role == "cost":
            return t.THIS
        kind = next((node for node, _ in word.uses if isinstance(node, t.Filter)), t.Filter())
        if subject := self._counted_among(word, kind, earlier):
            word.others, word.via = (subject,), "member" if subject.mention.plural else ""
            return None
        named = [
            one
            for one in named
            if (word.mention.pronoun == "other target" and one.mention.target) or _may_be(one, kind)
        ]
        if isinstance(self.ability, t.Static) and any(one.mention.plural and not one.place.aside for one in named):
            raise UnclearError
        targets = [one for one in named if one.mention.target]
        named = [one for one in named if not one.mention.plural and one.place.role != "cost" and not one.place.aside]
        if targets and (word.mention.pronoun == "other target" or self.setting.is_spell):
            word.others = tuple(dict.fromkeys(targets))
            return None
        if any(one.mention.ref == t.Attached() for one in named):
            return t.Together((t.THIS, t.Attached()))
        dead = [one for one in named if one.place.event and one.place.event.kind == "dies"]
        if kind.zone == "graveyard" and dead and not targets:
            word.others = (dead[0],)
            return None
        if self.setting.is_spell and len(named) == 1 and named[0].is_used(t.Remember, "what"):
            word.others = (named[0],)
            return None
        if self.setting.is_spell or any((one.mention.noun or t.Filter()).zone == "battlefield" for one in named):
            raise UnclearError
        return t.THIS

    def _counted_among(self, word: Sighting, kind: t.Filter, earlier: list[Sighting]) -> Sighting | None:
        """Find the creature in "it gets +1/+0 for each other attacking creature", which is the one left out."""
        for one in earlier:
            called = one.root.mention.noun
            if one.is_this or called is None or one.root.mention.ref == t.Attached():
                continue
            changes = [
                node.changes for node, name in one.uses if isinstance(node, t.Modify | t.Static) and name != "changes"
            ]
            if set(kind.types) <= {*called.types, "Creature"} and word.mention in t.walk(tuple(changes)):
                return one.root
        return None


def _yields_to_a_card(word: Sighting, one: Sighting, earlier: list[Sighting]) -> bool:
    """Whether "that card" passes over `one` for a card that a search, a reveal or "this way" has turned up.

    It passes over a permanent that is still in play, and over a cost that only sets the size of the search.
    """
    called, kind = word.mention.noun, one.root.mention.noun
    is_found = any(it.mention.verb in ("hit", "found") for it in earlier)
    is_named = is_found or any(isinstance(it.mention.ref, t.ThisWay) for it in earlier)
    if called is None or called.zone is not None or not is_named:
        return False
    if is_found and one.place.aside and (one.root.fixed == t.Context("paid") or one.root.place.role == "cost"):
        return True
    is_moved = any(verb_of(it) for it in earlier if it.root is one.root)
    return bool(one.root.mention.target and kind and kind.zone == "battlefield") and not is_moved


def _is_counted_by(cards: Mention, word: Mention) -> bool:
    return isinstance(cards.ref, t.Top) and word in t.walk((cards.ref.count,))


def _whole_of(part: Sighting, earlier: list[Sighting]) -> Sighting | None:
    """Find the list of objects, "A and B", that these words are one item of, if the text has finished it."""
    lists = [node for node, _ in part.uses if isinstance(node, t.Together)]
    return next((one for one in earlier if one.mention.ref in lists and one.mention.sort == "object"), None)


def _cannot_be_that(word: Sighting, one: Sighting) -> bool:
    """Nothing becomes a copy of itself, and "that card" is never "any target"."""
    called = word.mention.noun
    if one.root.mention.sort == "either" and called and called.zone is None:
        return True
    return any(node is held and isinstance(node, t.BecomeCopy) for node, _ in word.uses for held, _ in one.uses)


def _striker(word: Sighting, rivals: list[Sighting]) -> Sighting | None:
    """In "whenever ~ blocks a creature, it deals 2 damage to that creature", the one that deals it is ~."""
    for node, name in word.uses:
        if (
            isinstance(node, t.Damage)
            and name == "source"
            and isinstance(node.to, Mention)
            and node.to.pronoun == "that"
        ):
            return rivals[0] if len(rivals) == 1 and rivals[0].is_this else None
    return None


def _may_be(one: Sighting, kind: t.Filter) -> bool:
    """Whether "another <kind>" could be setting itself apart from something named before."""
    called, event = one.mention.noun, one.place.event
    if called is None:
        return True
    if event:
        wanted, known = _card_types(kind), _card_types(called)
        return event.kind != "sacrifices" and not ("Land" in known and wanted == {"Creature"})
    is_yours = kind.controller is not None and plain(kind.controller) == t.YOU
    return not (is_yours and called.controller in (t.OPPONENTS, t.Players("others")))


def _is_plainly_plural(one: Sighting, is_source: bool) -> bool:
    """Whether the words are in the plural, so that "it" must reach past them."""
    mention = one.mention
    if one.place.event:
        return False
    if mention.each:
        return is_source and one.is_used(t.Together, "parts")
    if is_source and mention.plural and mention.verb == "created":
        return True
    return (
        mention.plural
        and not mention.verb
        and (bool(mention.target) or isinstance(mention.ref, t.Each | t.Together | t.Top))
    )


def _is_another_player(one: Sighting) -> bool:
    is_named = one.mention.ref not in (t.YOU, t.Players("others"))
    return one.mention.sort == "player" and is_named and bool(one.place.event or one.mention.target)


def _is_a_card_in_an_event(one: Sighting) -> bool:
    return bool(one.place.event and one.mention.noun and one.mention.noun.zone != "battlefield")


def _same(first: Sighting, second: Sighting) -> bool:
    if first.root is second.root or (first.is_this and second.is_this):
        return True
    return first.root.mention.ref == second.root.mention.ref == t.Attached()
