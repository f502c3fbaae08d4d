"""Plays one scenario, and gives the verdict."""

import inspect
import traceback
from dataclasses import dataclass, field
from functools import cache, partial

from manatable.engine.actions import zones
from manatable.engine.effects import support
from manatable.engine.model import marks
from manatable.engine.model.errors import Refused
from manatable.games import RULESETS
from tests.conformance import actions, checks
from tests.conformance.answers import SKIP
from tests.conformance.calls import A, B, Seat, Skipped, Stuck
from tests.conformance.match import Match
from tests.conformance.turns import STEPS, Turns

FILLER, FILLER_COUNT = "Mountain", 71
"""Each library starts as this, beneath whatever the scenario adds."""
_ZONES = {
    "BATTLEFIELD": "battlefield",
    "HAND": "hand",
    "GRAVEYARD": "graveyard",
    "LIBRARY": "library",
    "EXILED": "exile",
}


@dataclass
class Verdict:
    result: str
    reasons: list = field(default_factory=list)
    log: list = field(default_factory=list)


def _fitted(function, *arguments):
    """The call, ready to be made. A form of it that the runner does not know is no fault of the engine's."""
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        raise Skipped(f"The runner does not know these arguments: {arguments}") from None
    return partial(function, *arguments)


class Script:
    """A scenario's calls, taken in order."""

    def __init__(self, find_card):
        self.find_card = find_card
        self.match = Match()
        self.turns = Turns(self.match)
        self.to_add = [("library", seat, FILLER, FILLER_COUNT, False) for seat in (A, B)]
        self.stop = (2, "UNTAP")
        self.checked = 0
        self.wrong = []
        self.calls = {
            "addCard": self.add_card,
            "removeAllCardsFromLibrary": partial(self.empty, "library"),
            "removeAllCardsFromHand": partial(self.empty, "hand"),
            "skipInitShuffling": lambda: None,
            "setLife": self.set_life,
            "setChoice": partial(self.queue, "choice"),
            "addTarget": partial(self.queue, "target"),
            "setModeChoice": partial(self.queue, "mode"),
            "addTargetAmount": self.queue_share,
            "attack": lambda turn, seat, *order: self.turns.attacks[turn, seat].append(order),
            "block": lambda turn, seat, *order: self.turns.blocks[turn, seat].append(order),
            "waitStackResolved": self.wait,
            "setStopAt": self.stop_at,
            "execute": self.execute,
            **{verb: partial(self.act, verb) for verb in actions.ACTIONS},
            **{verb: partial(self.check_in_play, verb) for verb in checks.IN_PLAY},
            **{verb: partial(self.check, verb, check) for verb, check in checks.AT_THE_END.items()},
        }

    def run(self, calls):
        if unknown := [verb for verb, *_ in calls if verb not in self.calls]:
            raise Skipped(f"The runner lacks {unknown[0]}.")
        for verb, *arguments in calls:
            _fitted(self.calls[verb], *arguments)()
        self.wrong += [f"Never reached: {what}" for due in self.turns.agenda.values() for what, _ in due if what]
        if not self.checked and not self.wrong:
            raise Skipped("It checks nothing.")

    def add_card(self, zone, seat, name, count=1, tapped=False):
        if zone not in _ZONES:
            raise Skipped(f"The runner lacks the zone {zone}.")
        self.to_add.append((_ZONES[zone], seat, name, count, tapped))

    def empty(self, zone, seat):
        self.to_add = [it for it in self.to_add if it[:2] != (zone, seat)]

    def set_life(self, seat, life):
        self.match.change(lambda table: table.update(table.player(self.match.ids[seat]), life=life))

    def queue(self, kind, seat, answer, times=1):
        self.match.answers.queue(kind, self.match.ids[seat]).extend([answer] * times)

    def queue_share(self, seat, target, amount=0):
        self.queue("target", seat, target)
        if target != SKIP:
            self.match.answers.shares.append((target, amount))

    def stop_at(self, turn, step):
        self.stop = (turn, step)

    def schedule(self, turn, step, seat, what, action):
        if step not in STEPS:
            raise Skipped(f"The runner lacks the step {step}.")
        self.turns.agenda[turn, step, seat].append((what, action))

    def act(self, verb, turn, step, seat, *arguments):
        then_wait = arguments[-1] is True
        arguments = [it for it in arguments if not isinstance(it, bool)]
        action = _fitted(actions.ACTIONS[verb], self.match, seat, *arguments)
        self.schedule(turn, step, seat, f"{verb} {arguments}", action)
        if then_wait:
            self.wait(turn, step, seat)

    def wait(self, turn, step, *options):
        seats = [it for it in options if isinstance(it, Seat)]
        only = next((int(it) for it in options if not isinstance(it, Seat)), 0)
        for seat in seats or ([A] if only else [A, B]):
            self.schedule(turn, step, seat, "", partial(actions.wait_for_stack, self.match, seat, only))

    def check_in_play(self, verb, label, turn, step, seat, *arguments):
        about = arguments if isinstance(arguments[0], Seat) else (seat, *arguments)
        what = f"{verb} {label!r}"
        self.schedule(turn, step, seat, what, partial(self.check, what, checks.IN_PLAY[verb], *about))

    def check(self, what, check, *arguments):
        found, expected = _fitted(check, self.match, *arguments)()
        self.checked += 1
        if found != expected:
            self.wrong.append(f"{what} {list(arguments)}: found {found}")
        return True

    def execute(self):
        self.match.answers.setting_up = True
        self.match.change(self._set_the_board)
        self.match.answers.setting_up = False
        self._begin_with_leylines()
        self.to_add = []
        self.turns.play_until(*self.stop)

    def _begin_with_leylines(self):
        match = self.match
        for card in match.objects("hand") if self.to_add else ():
            if "leyline" in match.table.stats(card).keywords and match.answers.queued_yes(card.owner) is not False:
                match.change(lambda table, card=card: zones.move(table, card, "battlefield"))

    def _set_the_board(self, table):
        """Permanents enter with their counters and choices, but trigger nothing and have been there all along."""
        # The last card added to a library is its top card.
        libraries = [it for it in reversed(self.to_add) if it[0] == "library"]
        for zone, seat, name, count, tapped in libraries + [it for it in self.to_add if it[0] != "library"]:
            name, _, alias = name.partition("@")
            card = self.find_card(name)
            if card is None:
                raise Skipped(f"The library lacks {name}.")
            for number in range(1, count + 1):
                obj = zones.create(table, card, self.match.ids[seat], zone, tapped=tapped)
                if zone == "battlefield":
                    obj = table.update(marks.ENTERED.clear(table, obj), sick=False)
                    if card.layout in ("transform", "modal_dfc") and name == card.faces[-1].name:
                        table.update(obj, face=1, counters={})
                if alias:
                    self.match.aliases[alias if count == 1 else f"{alias}.{number}"] = obj.id
        table.events.clear()


class Judge:
    def __init__(self, find_card):
        """`find_card` gives the card of a name, or None."""
        self.find_card = cache(find_card)
        self.is_automatic = cache(self._is_automatic)

    def _is_automatic(self, name):
        card = self.find_card(name)
        return card is not None and support.status(card, RULESETS["nor"]) == "automatic"

    def verdict(self, scenario):
        if blockers := [name for name in scenario.cards if not self.is_automatic(name)]:
            return Verdict("not automatic", blockers)
        script = Script(self.find_card)
        try:
            script.run(scenario.calls)
        except Skipped as why:
            if not script.wrong:
                return Verdict("skipped", [str(why)], script.match.log)
        except (Stuck, Refused) as why:
            script.wrong.append(str(why))
        except Exception:
            # One scenario that breaks the engine must not hide the verdicts of the rest.
            script.wrong.append(traceback.format_exc(limit=-3))
        return Verdict("fail" if script.wrong else "pass", script.wrong, script.match.log)


def real_cards(library):
    """A `find_card` that never gives a token, a custom card or one of the starter set."""

    def find(name):
        card = library.find(name)
        return card if card and card.origin == "real" and not card.token else None

    return find
