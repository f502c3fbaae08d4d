"""A scenario's queued choices, targets and modes, given to the engine's questions.

The scenarios were written for an engine that asks other questions, in another order. So a question takes the first
queued answer that fits it, and one that nothing fits is answered as a willing player would.
"""

import re
from collections import defaultdict
from itertools import takewhile
from operator import eq

from msgspec.structs import replace

from manatable.engine.model.entities import GameObject
from manatable.engine.table.questions import Answer, Arrange, Confirm, Distribute, Number, Pick
from manatable.oracle import tree
from manatable.oracle.compiler import compile_face
from manatable.oracle.describe import describe
from tests.conformance import offers
from tests.conformance.calls import Seat, Skipped, Stuck

SKIP = "[skip]"
MOST_GUESSED_X = 20
_YES_OR_NO = {True: True, False: False, "Yes": True, "No": False}


def _take(queue, fits):
    """Remove and return the first entry that fits, or None."""
    index = next((n for n, entry in enumerate(queue) if fits(entry)), None)
    return None if index is None else queue.pop(index)


def _is_amount(entry):
    return isinstance(entry, str) and re.fullmatch(r"(X=)?\d+", entry)


def _counts_up(question):
    """Whether the options stand for 1, 2, 3 and so on."""
    return all(f" {n} " in it.label for n, it in enumerate(question.options[1:], 2))


class Answers:
    def __init__(self, match):
        self.match = match
        self.queues = defaultdict(list)
        """By "choice", "target" or "mode", and a player's id."""
        self.shares = []
        self.setting_up = False
        """While the board is set, no life is paid unless the scenario says so."""
        self.guessed_x = MOST_GUESSED_X
        """The X to take where the scenario gives none, if so much can be paid."""
        self.aimed_at = []
        """The targets that the action being taken names itself."""

    def queue(self, kind, player):
        return self.queues[kind, player]

    def saved(self):
        return defaultdict(list, {key: list(queue) for key, queue in self.queues.items()})

    def amount(self, player):
        entry = _take(self.queue("choice", player), _is_amount)
        return None if entry is None else int(entry.removeprefix("X="))

    def pass_over_unasked(self, need, asked):
        """Drop the skip that is meant for the target before this one, if the engine had nothing to offer for that."""
        if place := re.fullmatch(r"(target:\d+:)([1-9]\d*)", need.key):
            queue = self.queue("target", need.question.player)
            if queue[:1] == [SKIP] and f"{place[1]}{int(place[2]) - 1}" not in asked:
                queue.pop(0)

    def to(self, question):
        answer = self._answer(question)
        labels = {it.id: it.label for it in getattr(question, "options", ())}
        said = [labels.get(it) for it in answer.picks] or answer.piles or answer.amounts or answer.number or answer.yes
        if question.topic != "payment":
            self.match.log.append(f"  ? {question.title} {said}")
        return answer

    def _answer(self, question):
        match question:
            case Confirm():
                return Answer(yes=self._yes(question))
            case Number():
                return Answer(number=self._number(question))
            case Pick(topic="mode"):
                return Answer(self._modes(question))
            case Pick(topic="payment"):
                return Answer(self._payment(question))
            case Pick(topic="which-target") if bool in map(type, self.queue("choice", question.player)):
                # There, each target is offered in turn until one is accepted.
                taken = next((it.id for it in question.options if self.queued_yes(question.player)), None)
                return Answer((taken,)) if taken else question.default
            case Pick():
                return Answer(self._picks(question))
            case Distribute():
                return self._distribution(question)
            case Arrange():
                return self._arrangement(question)
        raise Skipped(f"The table leaves this to people: {question.title}")

    def queued_yes(self, player):
        return _YES_OR_NO.get(_take(self.queue("choice", player), _YES_OR_NO.__contains__))

    def _yes(self, question):
        if question.topic == "loop":
            raise Stuck("The engine finds a loop.")
        choices = self.queue("choice", question.player)
        if choices[:1] == [SKIP] and question.topic in ("may", "extra"):
            choices.pop(0)
            return False
        queued = self.queued_yes(question.player)
        if queued is not None:
            return queued
        if self.setting_up and "life" in question.title:
            return False
        return question.topic == "extra" or question.default is None or question.default.yes

    def _number(self, question):
        if question.topic == "extra":
            times = 0
            while self.queued_yes(question.player):
                times += 1
            return times
        amount = self.amount(question.player)
        if amount is None:
            self.guessed_x = min(self.guessed_x, question.most)
            return (
                self.guessed_x if question.topic == "x" else (question.default or Answer(number=question.least)).number
            )
        if not question.least <= amount <= question.most:
            raise Stuck(f"{question.title}: {amount} is not allowed.")
        return amount

    def _payment(self, question):
        """The table's own choice, except that a Phyrexian symbol is paid with life unless the scenario says no."""
        picks = list(question.default.picks)
        for colour in re.findall(r"(\w)/P", question.title):
            if self.queued_yes(question.player) is not False:
                giving = [it.id for it in question.options if re.search(rf"[{{/]{colour}", it.label + it.note)]
                _take(picks, giving.__contains__)
        return tuple(picks)

    def _modes(self, question):
        queue, numbers = self.queue("mode", question.player), []
        while queue and len(numbers) < question.most and (entry := queue.pop(0)) not in (SKIP, None):
            numbers.append(int(entry))
        numbers = numbers or [int(n) for n in re.findall(r"mode=(\d)", str(self.aimed_at))]
        if not numbers and any(map(_is_amount, self.queue("choice", question.player)[:1])) and _counts_up(question):
            numbers = [self.amount(question.player)]
        if not numbers and (worded := self._worded(question)):
            return (worded,)
        if not numbers and len(question.options) == 2 and question.most == 1:
            # "Do this or that" is asked there as a yes or a no.
            yes = self.queued_yes(question.player)
            numbers = [] if yes is None else [1 if yes else 2]
        if not numbers:
            return self._picks(question)
        options = [it for it in question.options if "chosen already" not in it.why_not]
        if len(set(numbers)) < len(numbers) or max(numbers) > len(options):
            raise Skipped("The modes are not numbered as the engine offers them.")
        return tuple(options[n - 1].id for n in numbers)

    def _worded(self, question):
        """The one option that has a queued word in it, such as "Green" or "lifelink"."""
        queue = self.queue("choice", question.player)
        for entry in (it for it in queue if isinstance(it, str)):
            word = re.compile(rf"\b{re.escape(entry.removesuffix('s'))}s?\b", re.IGNORECASE)
            if len(having := [it.id for it in question.options if word.search(it.label)]) == 1:
                queue.remove(entry)
                return having[0]
        return ""

    def _means(self, option, name):
        if isinstance(name, str):
            name = re.sub(r"^mode=\d", "", name)
            if name.casefold() in (option.label.casefold(), f"cast {option.label.casefold()}"):
                return True
        return self.match.is_named(option.ref or option.id, name)

    def _pick_from(self, queue, options, picks, most):
        """Move to `picks` what the first fitting entry names. Names that are left over stay queued."""
        for index, entry in enumerate(queue):
            if isinstance(entry, bool):
                continue
            names, left = [entry] if isinstance(entry, Seat) else entry.split("^"), []
            for name in names:
                free = (it for it in options if it.id not in picks and not it.why_not and self._means(it, name))
                option = next(free, None) if len(picks) < most else None
                if option:
                    picks.append(option.id)
                else:
                    left.append(name)
            if len(left) < len(names):
                queue[index : index + 1] = ["^".join(left)] if left else []
                return True
        return False

    def _picks(self, question):
        targeting, picks = question.topic.startswith("target"), []
        if targeting and self.aimed_at:
            wanted = self.aimed_at[0]
            if not self._pick_from(self.aimed_at, question.options, picks, question.most) and question.least:
                raise Stuck(f"{wanted} is not a legal target.")
            if len(picks) >= max(1, question.least) and not self.queue("target", question.player):
                return tuple(picks)
        choices = self.queue("choice", question.player)
        # A pick that may be declined is two questions there: whether, and then which.
        asks_whether = not (targeting or question.least) and question.topic not in ("search", "proliferate", "choose")
        if asks_whether and choices and isinstance(choices[0], bool) and not choices.pop(0):
            return ()
        kinds = ("target", "choice") if targeting or question.topic == "search" else ("choice", "target")
        sharing = sum(
            1 for _ in takewhile(bool, map(eq, self.queue("target", question.player), (it[0] for it in self.shares)))
        )
        if targeting and sharing and question.most > sharing:
            # The next target in the queue is for another part of the text, since it has no share.
            question = replace(question, most=sharing)
        if question.topic == "untap":
            # Each untap step takes one entry, or a later turn's would be used up too.
            question = replace(question, most=len(question.default.picks))
        for queue in (self.queue(kind, question.player) for kind in kinds):
            while len(picks) < question.most:
                if queue[:1] == [SKIP] and len(picks) >= question.least:
                    queue.pop(0)
                    return tuple(picks)
                if not self._pick_from(queue, question.options, picks, question.most):
                    break
            if picks and len(picks) >= question.least:
                return tuple(picks)
        return self._filled(question, picks)

    def _is_own(self, id, player):
        obj = self.match.state.find(GameObject, id)
        return player == (obj.controller if obj else id)

    def _filled(self, question, picks):
        suggested = question.default.picks if question.default else ()
        legal = [it.id for it in question.options if not it.why_not]
        if question.topic in ("target:harm", "target:help"):
            legal.sort(key=lambda id: self._is_own(id, question.player) == (question.topic == "target:harm"))
        count = max(question.least, len(suggested), min(question.most, question.topic != "proliferate"))
        return tuple(dict.fromkeys([*picks, *suggested, *legal]))[:count]

    def _distribution(self, question):
        amounts = {}
        for option in question.options:
            if share := _take(self.shares, lambda it, option=option: self._means(option, it[0])):
                amounts[option.id] = share[1]
        return Answer(amounts=amounts) if sum(amounts.values()) == question.total else question.default

    def _is_trigger(self, option, words):
        """Whether the words begin the triggered ability that this option stands for, or name its source."""
        table = self.match.table
        source = table.find(GameObject, option.ref)
        if source is None or not isinstance(words, str):
            return False
        printed = [it for face in table.card(source).faces for it in compile_face(face)]
        for ability in (*table.stats(source).abilities, *printed):
            if isinstance(ability, tree.Triggered) and describe(tree.Spell(modes=ability.modes)) == option.note:
                texts = offers.wordings(ability.text, table.stats(source).name)
                if any(it.startswith(offers.plain(words)) for it in texts):
                    return True
        return option.label.startswith(words)

    def _trigger_order(self, question):
        """A scenario names triggers as they go on the stack, so the first that it names resolves last."""
        left, stacked, queue = list(reversed(question.options)), [], self.queue("choice", question.player)
        while len(left) > 1:
            words = _take(queue, lambda entry: any(self._is_trigger(it, entry) for it in left))
            if words is None:
                break
            stacked.append(_take(left, lambda it, words=words: self._is_trigger(it, words)))
        return Answer(piles={"order": tuple(it.id for it in reversed(stacked + left))})

    def _arrangement(self, question):
        ids = [it.id for it in question.options]
        if question.topic == "trigger-order":
            return self._trigger_order(question)
        if question.topic != "scry":
            return question.default
        away, queue = [], self.queue("target", question.player)
        if queue[:1] == [SKIP]:
            queue.pop(0)
        else:
            self._pick_from(queue, question.options, away, len(ids))
        return Answer(piles={"top": tuple(id for id in ids if id not in away), "away": tuple(away)})
