"""Plain English for the effects that contain no other effect."""

from collections.abc import Callable
from typing import Any, TypeVar

from manatable.oracle import tree as t
from manatable.oracle.describe.nouns import Nouns, listed, with_article
from manatable.oracle.tree.verbs import SEARCHED

N = TypeVar("N", bound=t.Node)

PLACES = {
    "battlefield": "onto the battlefield",
    "hand": "into hand",
    "graveyard": "into the graveyard",
    "exile": "into exile",
    "top": "on top of the library",
    "bottom": "on the bottom of the library",
    "shuffled": "into the library, shuffled",
}
DURATIONS = {
    "end of turn": " until end of turn",
    "end of combat": " until end of combat",
    "your next turn": " until your next turn",
    "end of your next turn": " until the end of your next turn",
    "next untap": " through its next untap step",
    "source leaves": " while this stays",
    "source is lost": " while you control this",
    "source untaps or is lost": " while you control this and it stays tapped",
    "source untaps": " while this stays tapped",
    "forever": "",
}

WORDINGS: dict[type[t.Node], Callable[[Any, Nouns], str]] = {}


def wording(kind: type[N]) -> Callable[[Callable[[N, Nouns], str]], Callable[[N, Nouns], str]]:
    """Registers how a kind of node is put into words."""

    def register(words: Callable[[N, Nouns], str]) -> Callable[[N, Nouns], str]:
        WORDINGS[kind] = words
        return words

    return register


def worded(node: t.Effect | t.Change | t.Ability, say: Nouns) -> str:
    return WORDINGS[type(node)](node, say)


def does(who: t.Ref, verb: str, say: Nouns) -> str:
    """Return a subject and its verb: "draw" for you, or "each opponent draws"."""
    return verb if who == t.YOU else f"{say.player(who)} {verb}{'es' if verb.endswith('ch') else 's'}"


def so_many(size: t.Amount, noun: str, say: Nouns) -> str:
    return with_article(noun) if size == 1 else f"{say.count(size)} {noun}s"


wording(t.Damage)(
    lambda e, say: (
        f"{'deal' if e.source == t.THIS else say.ref(e.source) + ' deals'} {say.amount(e.amount)} damage "
        f"{'divided among' if e.divided else 'to'} {say.ref(e.to)}" + ", which can't be prevented" * e.unpreventable
    )
)
wording(t.Fight)(
    lambda e, say: (
        f"{say.ref(e.first)} "
        + ("fight each other" if e.second == t.Together((e.first,)) else f"fights {say.ref(e.second)}")
    )
)
wording(t.Destroy)(lambda e, say: f"destroy {say.ref(e.what)}" + ", with no regenerating" * e.no_regeneration)
wording(t.Regenerate)(lambda e, say: f"regenerate {say.ref(e.what)}")
wording(t.Sacrifice)(lambda e, say: f"sacrifice {say.ref(e.what)}")
wording(t.Tap)(lambda e, say: f"tap {say.ref(e.what)}")
wording(t.Untap)(lambda e, say: f"untap {say.ref(e.what)}")
wording(t.Transform)(lambda e, say: f"transform {say.ref(e.what)}")
wording(t.TurnFaceUp)(lambda e, say: f"turn {say.ref(e.what)} face up")
wording(t.Attach)(lambda e, say: f"attach {say.ref(e.what)} to {say.ref(e.to)}")
wording(t.CounterSpell)(
    lambda e, say: f"counter {say.ref(e.what)}" + f", putting it {PLACES[e.to]}" * (e.to != "graveyard")
)
wording(t.CopySpell)(lambda e, say: f"copy {say.ref(e.what)}" + f" {say.amount(e.count)} times" * (e.count != 1))
wording(t.PutCounters)(
    lambda e, say: f"put {so_many(e.count, f'{e.kind} counter', say)} {'among' if e.divided else 'on'} {say.ref(e.on)}"
)
wording(t.RemoveCounters)(
    lambda e, say: (
        f"remove {so_many(e.count, f'{e.kind} counter'.strip(), say)} from {'among ' * e.shared}{say.ref(e.on)}"
    )
)
wording(t.Proliferate)(lambda e, say: "proliferate")
wording(t.GainLife)(lambda e, say: f"{does(e.player, 'gain', say)} {say.amount(e.amount)} life")
wording(t.LoseLife)(lambda e, say: f"{does(e.player, 'lose', say)} {say.amount(e.amount)} life")
wording(t.Draw)(lambda e, say: f"{does(e.player, 'draw', say)} {so_many(e.count, 'card', say)}")
wording(t.DiscardThis)(lambda e, say: "discard this")
wording(t.Mill)(lambda e, say: f"{does(e.player, 'mill', say)} {so_many(e.count, 'card', say)}")
wording(t.Scry)(lambda e, say: f"{'surveil' if e.surveil else 'scry'} {say.amount(e.count)}")
wording(t.Reveal)(lambda e, say: f"{'look at' if e.only_to_you else 'reveal'} {say.ref(e.what)}")
wording(t.Shuffle)(
    lambda e, say: "whoever searched a library shuffles it" if e.player == SEARCHED else does(e.player, "shuffle", say)
)
wording(t.PayMana)(
    lambda e, say: f"{'waterbend' if e.waterbend else 'pay'} {e.cost}" + f" × {say.amount(e.times)}" * (e.times != 1)
)
wording(t.TapThis)(lambda e, say: "{Q}" if e.untap else "{T}")
wording(t.TapPower)(lambda e, say: f"tap other creatures with total power at least {e.power}")
wording(t.ChooseValue)(
    lambda e, say: (
        f"choose {with_article(e.sort)}"
        + (
            f" ({listed(list(e.among), 'or')})"
            if e.among
            else f" ({say.kind(e.filter, head=False)})"
            if e.filter
            else ""
        )
        + " at random" * e.random
    )
)
wording(t.Cascade)(lambda e, say: "cascade")
wording(t.ExtraTurn)(lambda e, say: f"{does(e.player, 'take', say)} an extra turn")
wording(t.EndGame)(lambda e, say: f"{does(e.player, 'win' if e.wins else 'lose', say)} the game")


def shield(prevent: t.Prevent, say: Nouns) -> str:
    size = "all" if prevent.amount is None else f"the next {say.amount(prevent.amount)}"
    sort = {True: "combat ", False: "noncombat ", None: ""}[prevent.combat]
    to = f" {'divided among' if prevent.divided else 'to'} {say.ref(prevent.to)}" if prevent.to else ""
    source = f" from {say.ref(prevent.source)}" if prevent.source else ""
    if isinstance(prevent.source, t.Each | t.Chosen) and not prevent.source.filter.types:
        source = source.replace("permanent", "source", 1)
    return f"prevent {size} {sort}damage{to}{source}"


wording(t.Prevent)(lambda e, say: shield(e, say) + ", once," * e.once + DURATIONS[e.duration])


@wording(t.Move)
def _move(move: t.Move, say: Nouns) -> str:
    phrasings = {"exile": "exile {}", "hand": "return {} to its owner's hand"}
    words = phrasings.get(move.to, "put {} " + PLACES[move.to]).format(say.ref(move.what))
    words += (
        " face down" * move.face_down
        + " in a random order" * move.random_order
        + f", under {say.amount(move.depth)}" * (move.depth != 0)
    )
    words += f" attached to {say.ref(move.attached_to)}" if move.attached_to else ""
    words += " tapped" * move.tapped + " transformed" * move.transformed
    words += f" under {say.whose(move.controller)} control" if move.controller else ""
    words += "".join(f" with {so_many(size, f'{kind} counter', say)}" for kind, size in move.counters)
    return words + " until this leaves" * move.until_source_leaves


@wording(t.Discard)
def _discard(discard: t.Discard, say: Nouns) -> str:
    who = does(discard.player, "discard", say)
    noun = say.kind(discard.filter).removesuffix(" in any hand") if discard.filter else "card"
    words = f"{who} every {noun} in hand" if discard.count is None else f"{who} {so_many(discard.count, noun, say)}"
    return (
        words + " at random" * discard.random + (f", chosen by {say.ref(discard.chooser)}" if discard.chooser else "")
    )


def _sought(kind: t.Filter | None, size: t.Amount | None, say: Nouns) -> str:
    noun = say.kind(kind, plural=size != 1).replace(" in any library", "") if kind else "card" + "s" * (size != 1)
    return f"{'all' if size is None else say.amount(size)} {noun}"


@wording(t.Search)
def _search(search: t.Search, say: Nouns) -> str:
    who = does(search.player, "search", say)
    library = say.whose(search.library) if search.library else "your" if search.player == t.YOU else "their"
    rest = f" (one; the rest {PLACES[search.rest_to]})" if search.rest_to else ""
    where = "revealed, " * search.reveal + f"to go {PLACES[search.to]}" + " tapped" * search.tapped
    sought = "up to " * (not search.must_find) + _sought(search.filter, search.count, say)
    return f"{who} {library} library for {sought}, {where}{rest}"


@wording(t.Dig)
def _dig(dig: t.Dig, say: Nouns) -> str:
    look = f"{'reveal' if dig.reveal == 'all' else 'look at'} your top {so_many(dig.count, 'card', say)}"
    take = f"put {'up to ' * dig.up_to}{_sought(dig.filter, dig.take, say)} {PLACES[dig.to]}" + " tapped" * dig.tapped
    rest = f"put the rest {PLACES[dig.rest]}" + " in a random order" * dig.random_order
    return listed([look, take, rest]) if dig.take != 0 else f"{look} and reorder them"


@wording(t.AddMana)
def _add_mana(added: t.AddMana, say: Nouns) -> str:
    options = (
        "one mana of any colour"
        if added.options == tuple("WUBRG")
        else listed(["".join(f"{{{letter}}}" for letter in option) for option in added.options], "or")
    )
    words = f"{does(added.player, 'add', say)} {options or '{?}'}".replace("{?}", "one mana of the chosen colour")
    words += f" × {say.amount(added.times)}" * (added.times != 1) + " in any mix" * added.mixed
    if added.like:
        model = say.some(added.model) if added.model else "your commander"
        words += {"could produce": f" that {model} could make"}.get(
            added.like, f" that is among the colours of {model}"
        )
    words += ", until end of combat" * added.fleeting
    if added.only_for is None:
        return words
    if not (added.only_for.zone or added.only_for.any_of):
        return f"{words}, for no spells but {say.kind(added.only_for, plural=True)}"
    uses = (added.only_for,) if added.only_for.zone else added.only_for.any_of
    kinds = [
        use.keywords[0] if use.zone == "exile" else "abilities of " * (use.zone != "stack") + say.kind(use, plural=True)
        for use in uses
    ]
    return f"{words}, only for {listed(kinds, 'or')}"


@wording(t.Remember)
def _remember(remember: t.Remember, say: Nouns) -> str:
    if isinstance(remember.what, t.Chosen):
        say.slots[remember.slot] = "what was chosen"
        return f"choose {say.ref(remember.what)}"
    is_result = not {t.Context("result"), t.Recalled(remember.slot)}.isdisjoint(t.walk(remember.what))
    say.slots[remember.slot] = "that" if is_result else say.ref(remember.what)
    return ""


wording(t.Report)(lambda e, say: "")
