"""Plain English for references, filters, amounts, conditions and events."""

from typing import assert_never

from msgspec.structs import replace

from manatable.cards.mana import COLOR_NAMES
from manatable.oracle import tree as t
from manatable.oracle.parser.vocabulary import plural_of

_PLAYERS = {
    "you": "you",
    "opponents": "each opponent",
    "all": "each player",
    "others": "each other player",
    "chosen": "the chosen player",
    "defending": "the defending player",
    "active": "the player whose turn it is",
}
_PARTS = {
    "subject": "that card",
    "other": "the other one",
    "player": "that player",
    "paid": "what was paid",
    "each": "that one",
    "candidate": "it",
    "candidate player": "that player",
    "result": "the result",
    "affected": "it",
    "dealer": "the damage's source",
    "exiled": "the cards this exiled",
}
_OPERATORS = {"<": "less than", "<=": "at most", "==": "exactly", ">=": "at least", ">": "more than"}
_TRAILING_STATES = {
    "entered this turn": "that entered this turn",
    "attacked this turn": "that attacked this turn",
    "damaged this turn": "damaged this turn",
    "cast": "that was cast",
    "in play": "on the battlefield",
    "adventurer": "with an Adventure",
    "costs X": "with X in its cost",
    "cast from hand": "cast from a hand",
    "chosen name": "with the chosen name",
    "partnered": "paired with this",
    "let through": "that nobody chose to block",
    "enchantable": "open to enchantments",
    "chosen type": "of the chosen type",
    "chosen color": "of the chosen colour",
}
_EVENTS = {
    "attached": "becomes attached to",
    "unattached": "comes off",
    "crewed": "becomes crewed or saddled",
    "countered": "is countered",
    "counters removed": "loses counters",
    "exerted": "is exerted",
    "milled": "is milled",
    "resolves": "has this ability resolve",
    "tapped for mana": "is tapped for mana",
    "leaves": "leaves the battlefield",
    "to graveyard": "goes to a graveyard",
    "unblocked": "attacks and is not blocked",
    "tapped": "becomes tapped",
    "untapped": "becomes untapped",
    "targeted": "becomes a target",
    "turned face up": "is turned face up",
}
_ACTS = {
    "activates": ("use an ability of", "uses an ability of"),
    "plays land": ("play", "plays"),
    "fully unlocks": ("fully unlock a Room", "fully unlocks a Room"),
    "commits a crime": ("commit a crime", "commits a crime"),
    "proliferates": ("proliferate", "proliferates"),
    "rolls": ("roll dice for a card", "rolls dice for a card"),
    "taps": ("tap", "taps"),
    "wins flip": ("win a coin flip", "wins a coin flip"),
    "loses flip": ("lose a coin flip", "loses a coin flip"),
    "cast": ("cast", "casts"),
    "copies": ("copy", "copies"),
    "draws": ("draw", "draws"),
    "discards": ("discard", "discards"),
    "cycles": ("cycle", "cycles"),
    "sacrifices": ("sacrifice", "sacrifices"),
    "gains life": ("gain life", "gains life"),
    "loses life": ("lose life", "loses life"),
    "scries": ("scry", "scries"),
    "surveils": ("surveil", "surveils"),
}
_RELATED = {
    "owner": ", all with one owner",
    "controller": ", all with one controller",
    "different controllers": ", each with a different controller",
    "creature type": " that share a creature type",
    "different names": " with different names",
}
_DAMAGEABLE = ("Creature", "Planeswalker", "Battle")
_CARD_TYPES = {"Artifact", "Basic", "Battle", "Creature", "Enchantment", "Instant", "Land", "Legendary", "Sorcery"}


def listed(parts: list[str], conjunction: str = "and") -> str:
    return f"{', '.join(parts[:-1])} {conjunction} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def with_article(noun: str) -> str:
    word = noun.lower()
    has_vowel_sound = word.startswith((*"aeiou", "hour", "hono")) and not word.startswith(("unit", "unic"))
    return ("an " if has_vowel_sound else "a ") + noun


def color_names(letters: str, conjunction: str = "and") -> str:
    return listed([COLOR_NAMES[letter] for letter in letters], conjunction) or "colourless"


def _type_name(name: str) -> str:
    return name.lower() if name in _CARD_TYPES or name == "Planeswalker" else name


def _as_cards(kind: t.Filter) -> t.Filter:
    """Leave "non-token" unsaid where the word "card" says it already."""
    if kind.zone == "battlefield":
        return kind
    return replace(kind, not_states=tuple(state for state in kind.not_states if state != "token"))


class Nouns:
    """Words for one mode. It spells a target out the first time, and is brief about it afterwards."""

    def __init__(
        self, targets: tuple[t.TargetSpec, ...] = (), slots: dict[int, str] | None = None, other: str = ""
    ) -> None:
        self.parts = _PARTS | {"other": other} if other else _PARTS
        self.targets = targets
        self.slots = dict(slots or {})
        self._introduced: set[int] = set()

    def kind(self, kind: t.Filter, plural: bool = False, head: bool = True) -> str:
        """Describe a filter as a noun with no article, such as "nonblack creature you control"."""
        if kind.or_else:
            places = (replace(kind, or_else=()), *kind.or_else)
            return listed([self.kind(place, plural, head) for place in places], "or")
        before: list[str] = [state for state in kind.states if state not in _TRAILING_STATES]
        before += [f"non-{state}" for state in kind.not_states if state not in _TRAILING_STATES]
        before += [color_names(kind.colors, "or")] if kind.colors else []
        before += [f"non{COLOR_NAMES[letter]}" for letter in kind.not_colors]
        if kind.not_types == ("Instant", "Sorcery"):
            before.append("permanent")
        else:
            before += [f"non{name.lower()}" if name in _CARD_TYPES else f"non-{name}" for name in kind.not_types]
        options = [self.kind(option, head=False) for option in kind.any_of]
        before += [listed(options, "or")] if options else []
        before += [_type_name(name) for name in kind.types]
        is_named = bool(kind.types) or (bool(kind.any_of) and all(option.types for option in kind.any_of))
        is_named |= before[-1:] == ["permanent"]
        if head and (kind.zone != "battlefield" or not is_named):
            before.append({"battlefield": "permanent", "stack": "spell"}.get(kind.zone or "", "card"))
        noun = (
            " ".join(before)
            .replace("non-tapped", "untapped")
            .replace("permanent permanent", "permanent")
            .replace("permanent permanent", "permanent")
        )
        return " ".join([plural_of(noun) if plural else noun, *self._details(kind)]).strip()

    def _details(self, kind: t.Filter) -> list[str]:
        details = [_TRAILING_STATES[state] for state in kind.states if state in _TRAILING_STATES]
        details += [
            f"not {_TRAILING_STATES[state].removeprefix('that ')}"
            for state in kind.not_states
            if state in _TRAILING_STATES
        ]
        details += [f"with {name}" for name in kind.keywords] + [f"without {name}" for name in kind.not_keywords]
        details += [f"with {b.stat} {_OPERATORS[b.op]} {self.amount(b.amount)}" for b in kind.bounds]
        if kind.counter is not None:
            details.append(f"with a {kind.counter} counter".replace("  ", " "))
        if kind.named is not None:
            details.append(f"named {kind.named}" if kind.named else "with this card's name")
        if kind.zone not in ("battlefield", "stack", None) and (kind.controller or not kind.among):
            details.append(f"in {self.whose(kind.controller, some=True) if kind.controller else 'any'} {kind.zone}")
        elif kind.controller:
            details.append("you control" if kind.controller == t.YOU else f"{self.some(kind.controller)} controls")
        details += ["that is uppermost"] * kind.topmost
        if kind.where:
            details.append(self._where(kind.where))
        if kind.shares:
            details.append(f"that shares a {kind.shares[0]} with {self.ref(kind.shares[1])}")
        relations = {
            "owned by": kind.owner,
            "other than": kind.other_than,
            "among": kind.among,
            "attached to": kind.attached_to,
            "in combat with": kind.in_combat_with,
            "attacking": kind.attacking,
            "that targets": kind.targeting,
            "damaged this turn by": kind.damaged_by,
        }
        phrases = (f"{relation} {self.some(ref)}" for relation, ref in relations.items() if ref)
        # A result is "that" whatever its size, but only several things have something among them.
        return details + ["among them" if phrase == "among that" else phrase for phrase in phrases]

    def _where(self, test: t.Condition) -> str:
        match test:
            case t.Matches(t.CANDIDATE, kind):
                return f"that {self._is(kind)}"
            case t.Not(t.Matches(t.CANDIDATE, kind)) if self._is(kind).startswith("is "):
                return f"that is not {self._is(kind)[3:]}"
        return f"(where {self.condition(test)})"

    def some(self, ref: t.Ref) -> str:
        """Describe a reference that any one object may match, as in a trigger: "a creature", not "each creature"."""
        if isinstance(ref, t.Each) and ref.filter.among:
            return self.ref(ref)
        if isinstance(ref, t.Each):
            return with_article(self.kind(ref.filter))
        if isinstance(ref, t.Together):
            return listed([self.some(part) for part in ref.parts], "or")
        words = self.ref(ref)
        return with_article(words[5:]).replace("an other", "another") if words.startswith("each ") else words

    def player(self, ref: t.Ref) -> str:
        words = self.ref(ref)
        return "that player" if words == "that" else words

    def whose(self, ref: t.Ref, some: bool = False) -> str:
        return "your" if ref == t.YOU else f"{self.some(ref) if some else self.player(ref)}'s"

    def _target(self, index: int) -> str:
        label = "target" if len(self.targets) < 2 else f"target {index + 1}"
        if index in self._introduced or index >= len(self.targets):
            return "the target" if label == "target" else label
        self._introduced.add(index)
        spec = self.targets[index]
        if any(isinstance(node, t.TimesPaid) for node in t.walk(spec)):
            # This target exists only if a cost was paid. The sentence around it says so, so give the plain count.
            least, most = (
                size.left if isinstance(size, t.Product) else int(size != 0) for size in (spec.least, spec.most)
            )
            spec = replace(spec, least=least, most=most)
        kinds = [self.kind(spec.filter, plural=spec.most != 1)] if spec.filter else []
        who = ("opponent" if spec.players == "opponents" else "player") + "s" * (spec.most != 1)
        who += f" (where {self.condition(spec.who)})" if spec.who else ""
        kinds += [who] if spec.players else []
        kinds += [self._abilities(spec)] if spec.abilities else []
        what = listed(kinds, "or") + (_RELATED[spec.related] if spec.related else "")
        if total := spec.total:
            what += f" with total {total.stat} {_OPERATORS[total.op]} {self.amount(total.amount)}"
        if spec.players == "all" and spec.filter and len(spec.filter.any_of) == len(_DAMAGEABLE):
            return self._any_target(spec) + ("" if label == "target" else f" ({label})")
        if spec.most is None:
            size = "any number of "
        elif spec.least == spec.most:
            size = "" if spec.most == 1 else f"{self.amount(spec.most)} "
        else:
            size = f"{'up' if spec.least == 0 else self.amount(spec.least)} to {self.amount(spec.most)} "
        return f"{size}target {what}" + ("" if label == "target" else f" ({label})")

    def _abilities(self, spec: t.TargetSpec) -> str:
        kind = spec.ability_filter or t.Filter()
        source = replace(kind, controller=None, targeting=None, states=())
        names = listed(["activated" if name == "ability" else "triggered" for name in spec.abilities], "or")
        details = self._details(t.Filter(controller=kind.controller, targeting=kind.targeting))
        origin = [f"from {with_article(self.kind(source, head=False))} source"] if source != t.Filter() else []
        return " ".join([*kind.states, names, "ability", *details, *origin])

    def _any_target(self, spec: t.TargetSpec) -> str:
        if spec.most is None:
            return "any number of targets"
        if spec.least == spec.most:
            but = f" other than {self.ref(spec.filter.other_than)}" if spec.filter and spec.filter.other_than else ""
            return ("any one target" if spec.most == 1 else f"any {self.amount(spec.most)} targets") + but
        return f"{'up' if spec.least == 0 else self.amount(spec.least)} to {self.amount(spec.most)} targets"

    def _chosen(self, choice: t.Chosen) -> str:
        noun = self.kind(choice.filter, plural=choice.count != 1)
        if choice.count is None:
            words = f"any number of {noun}"
        elif choice.count == 1 and not choice.up_to:
            words = with_article(noun)
        else:
            words = f"{'up to ' * choice.up_to}{self.count(choice.count)} {noun}"
        return (
            words + " at random" * choice.random + (f", chosen by {self.ref(choice.chooser)}" if choice.chooser else "")
        )

    def _part_of(self, group: t.Ref, but: t.Ref | None) -> str:
        if isinstance(but, t.Each) and not but.filter.among:
            return f"{self.ref(group)}, unless it is {self.some(but)}"
        is_left = isinstance(group, t.Each) and group.filter.other_than
        return "the rest" if but or is_left else self.ref(group)

    def ref(self, ref: t.Ref) -> str:
        match ref:
            case t.This() | t.Attached():
                return "this" if ref == t.THIS else "its bearer"
            case t.Target():
                return self._target(ref.index)
            case t.Each(filter=kind) if kind.among and kind == t.Filter(
                zone=kind.zone, among=kind.among, other_than=kind.other_than
            ):
                return self._part_of(kind.among, kind.other_than)
            case t.Each():
                return f"each {self.kind(ref.filter)}"
            case t.Chosen():
                return self._chosen(ref)
            case t.Top():
                size = "card" if ref.count == 1 else f"{self.count(ref.count)} cards"
                return f"the top {size} of {self.whose(ref.player)} library"
            case t.Players():
                return _PLAYERS[ref.who]
            case t.PlayersWho():
                return f"{self.ref(ref.among)} (where {self.condition(ref.condition)})"
            case t.ControllerOf() | t.OwnerOf():
                role, what = "owner" if isinstance(ref, t.OwnerOf) else "controller", self.ref(ref.of)
                return what if what == "that player" else f"the {role} of {what}"
            case t.Context() | t.Granter():
                return self.parts[ref.part] if isinstance(ref, t.Context) else "the card that gives this ability"
            case t.Recalled():
                return self.slots.get(ref.slot, "that")
            case t.Together():
                return listed(list(dict.fromkeys(self.ref(part) for part in ref.parts)))
            case t.Involved():
                return self._involved(ref)
            case t.ThisWay():
                return f"the {self._this_way(ref)}"
        assert_never(ref)

    def _group(self, ref: t.Ref) -> str:
        return self.kind(ref.filter, plural=True) if isinstance(ref, t.Each) else self.ref(ref)

    def _stat(self, stat: t.StatOf) -> str:
        which = "greatest " * stat.greatest + "least " * stat.least or "total " * isinstance(stat.of, t.Each)
        return f"the {which}{stat.stat} of {self._group(stat.of)}"

    def count(self, amount: t.Amount) -> str:
        """Describe an amount that stands before a plural: "that many cards", but "that much damage"."""
        return "that many" if isinstance(amount, t.EventAmount) else self.amount(amount)

    def amount(self, amount: t.Amount) -> str:
        match amount:
            case int():
                return str(amount)
            case t.X() | t.EventAmount():
                return "X" if amount == t.X() else "that much"
            case t.Count():
                return f"(the number of {self._group(amount.of)})"
            case t.StatOf():
                return f"({self._stat(amount)})"
            case t.CountersOn():
                return f"(the {f'{amount.kind} counters'.strip()} on {self.ref(amount.of)})"
            case t.Mutations():
                return "(the times this has mutated)"
            case t.TimesPaid():
                return f"(times the {amount.name} cost was paid)"
            case t.Variety() | t.Devotion() | t.Alike() | t.ManaSymbols() | t.MostOf() | t.Greatest() | t.AsAnnounced():
                return f"({self._survey(amount)})"
            case t.Tally():
                when = "" if "last turn" in amount.deed else " this turn"
                return f"({'most ' * amount.greatest}{amount.deed}{when} for {self.some(amount.players)})"
            case t.ManaSpent():
                measure = {"colors": "colours", "total": "mana", "most": "most mana of one colour"}[amount.measure]
                what = f"{color_names(amount.color)} mana" if amount.color else measure
                return f"({what} spent on {self.ref(amount.on or t.THIS)})"
            case t.Sum() | t.Product() | t.Half() | t.Third():
                return self._arithmetic(amount)
            case t.Happened():
                measure = "the total" if amount.total else "the most times" if amount.greatest else "the times"
                return f"({measure} this turn that {self._any_event(amount.events)})"
            case t.AmountThisWay():
                return f"(the {amount.outcome.removeprefix('dealt ')} this way)"
        assert_never(amount)

    def _survey(
        self, amount: t.Variety | t.Devotion | t.Alike | t.ManaSymbols | t.MostOf | t.Greatest | t.AsAnnounced
    ) -> str:
        match amount:
            case t.Variety():
                return f"the {amount.sort} among {self._group(amount.of)}"
            case t.Devotion():
                return f"your devotion to {color_names(amount.colors)}"
            case t.Alike():
                return f"the most {self._group(amount.of)} that share a {amount.sort}"
            case t.ManaSymbols():
                return f"the {color_names(amount.color)} mana symbols of {self._group(amount.of)}"
            case t.MostOf():
                return f"the most, for {self.some(amount.players)}, of {self.amount(amount.amount)}"
            case t.AsAnnounced():
                return f"{self.amount(amount.amount)} as this is played"
            case t.Greatest():
                return f"the greater of {listed([self.amount(term) for term in amount.terms])}"

    def _arithmetic(self, amount: t.Sum | t.Product | t.Half | t.Third) -> str:
        if isinstance(amount, t.Sum):
            return f"({' + '.join(self.amount(term) for term in amount.terms)})"
        if isinstance(amount, t.Half | t.Third):
            part = "half" if isinstance(amount, t.Half) else "a third"
            return f"({part} of {self.amount(amount.of)}, rounded {'up' if amount.round_up else 'down'})"
        factor = "-" if amount.left == -1 else f"{self.amount(amount.left)} × "
        return factor + self.amount(amount.right)

    def _is(self, kind: t.Filter) -> str:
        if kind == t.Filter(keywords=("saddled",)):
            return "is saddled"
        words = self.kind(kind, head=False) or "there"
        if words.startswith(("with ", "that ")):
            return f"has {words.removeprefix('with ')}" if words.startswith("with ") else words.removeprefix("that ")
        return f"is {with_article(words) if kind.types else words}"

    def condition(self, test: t.Condition) -> str:
        match test:
            case t.Compare(t.CountersOn(t.YOU, "city's blessing"), op):
                return f"you {'lack' if op == '==' else 'have'} the city's blessing"
            case t.Compare(t.TimesPaid(name), ">=", 1):
                return f"the {name} cost was paid"
            case t.Compare(t.Count(t.Each(kind)), ">=", 1):
                return f"there is {with_article(self.kind(kind))}"
            case t.Compare(t.Count(t.Each(kind)), "==", 0):
                return f"there is no {self.kind(kind)}"
            case t.Compare(t.Count(t.Each(kind))):
                return f"there are {_OPERATORS[test.op]} {self.amount(test.right)} {self.kind(kind, plural=True)}"
            case t.Compare():
                return f"{self.amount(test.left)} is {_OPERATORS[test.op]} {self.amount(test.right)}"
            case t.Matches(t.ThisWay() as things, kind) if kind == t.Filter():
                return f"there were {self._this_way(things)}"
            case t.Compare(t.Happened(events, False), ">=", 1):
                return f"it has happened this turn that {self._any_event(events)}"
            case t.Matches():
                return f"{self.ref(test.what)} {self._is(test.filter)}"
            case t.TurnOf():
                steps = f"{listed(list(test.steps), 'or')} step" if test.steps else "turn"
                return f"it is {self.whose(test.players, some=True)} {steps}"
            case t.Daytime():
                return f"it is {test.time}"
            case t.Not():
                return f"it is not so that {self.condition(test.condition)}"
            case t.AllOf() | t.AnyOf():
                # A denial goes last, where it cannot seem to cover the other parts.
                ordered = sorted(test.conditions, key=lambda part: isinstance(part, t.Not))
                parts = [self.condition(part) for part in ordered]
                return listed(parts, "and" if isinstance(test, t.AllOf) else "or")
        assert_never(test)

    def _any_event(self, events: tuple[t.EventPattern, ...]) -> str:
        return listed([self.event(event) for event in events], "or")

    def event(self, event: t.EventPattern) -> str:
        words = self._bare_event(event)
        words += f" from {listed(list(event.origins), 'or')}" * bool(event.origins)
        words += f" to {listed(list(event.destinations), 'or')}" * bool(event.destinations)
        words += " in excess" * event.excess + " and nothing else" * event.sole
        words += f" ({event.least} or more)" * bool(event.least)
        return words + f" (number {event.ordinal} this turn)" * bool(event.ordinal)

    def _party(self, ref: t.Ref) -> str:
        """Describe a part of an event, which pays no heed to a filter's zone."""
        if isinstance(ref, t.Each) and ref.filter.among == t.THIS:
            return f"this, while it {self._is(replace(ref.filter, among=None))},"
        if isinstance(ref, t.Each) and ref.filter.zone == "graveyard":
            return self.some(t.Each(_as_cards(replace(ref.filter, zone=None))))
        return self.some(ref)

    def _involved(self, ref: t.Involved) -> str:
        # "The second creature spell" needs its noun, which says what is being counted.
        events = (it if it.ordinal else replace(it, **{ref.part: t.Context("each")}) for it in ref.events)
        kinds = [kind.filter for event in ref.events if isinstance(kind := getattr(event, ref.part), t.Each)]
        those = self.kind(kinds[0], plural=True) if len(set(kinds)) == 1 and kinds[0].types else "those"
        return f"{those} where, this turn, {self._any_event(tuple(events))}"

    def _this_way(self, ref: t.ThisWay) -> str:
        things = self.kind(_as_cards(ref.filter), plural=True) if ref.filter else "ones"
        return f"{things} {ref.outcome} this way"

    def _bare_event(self, event: t.EventPattern) -> str:
        subject, other, player = (ref and self._party(ref) for ref in (event.subject, event.other, event.player))
        if event.kind == "state":
            return "anything changes"
        if event.kind == "day changes":
            return "day becomes night or night becomes day"
        if event.kind == "expends":
            return f"the mana spent on spells this turn by {player} reaches {event.reaching}"
        once = " (once for all at a time)" * event.batch
        if event.kind == "step":
            return f"{self.whose(event.player, some=True) if event.player else 'the'} {event.step} step begins"
        if event.kind == "damage":
            sort = {True: "combat ", False: "noncombat ", None: ""}[event.combat]
            return f"{subject or 'anything'} deals {sort}damage" + (f" to {other}" if other else "") + once
        if event.kind == "counters put":
            size = (
                f"{event.counter} counter number {event.reaching}" if event.reaching else f"a {event.counter} counter"
            )
            return f"{subject} gets {size}".replace("  ", " ") + (f" (from {player})" if player else "")
        if event.kind == "activates" and not subject:
            ability = with_article(f"{event.counter} ability" if event.counter else "ability")
            return f"{player or 'a player'} {'use' if player == 'you' else 'uses'} {ability}{once}"
        if event.kind in _ACTS:
            thing = subject or {"cast": "a spell", "draws": "a card"}.get(event.kind, "")
            words = [player or "a player", _ACTS[event.kind][player != "you"], thing, other and f"that targets {other}"]
            return " ".join(word for word in words if word) + (
                f" (number {event.nth} this turn)" if event.nth else once
            )
        if event.player == t.OwnerOf(t.THIS) and event.kind in ("dies", "leaves"):
            return f"{subject} {_EVENTS.get(event.kind, event.kind)} while its owner controls it"
        link = {"blocks": "", "becomes blocked": "by ", "targeted": "of "}.get(event.kind, "")
        words = [subject or "a creature", _EVENTS.get(event.kind, event.kind), other and link + other]
        return " ".join(word for word in words if word) + (f" (by {player})" if player else "") + once
