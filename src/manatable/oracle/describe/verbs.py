"""Plain English for the effects of `tree.verbs`."""

from manatable.oracle import tree as t
from manatable.oracle.describe.abilities import steps
from manatable.oracle.describe.actions import does, so_many, wording
from manatable.oracle.describe.nouns import Nouns, listed, with_article
from manatable.oracle.tree import verbs as v

wording(v.DiscardCards)(lambda e, say: f"{does(e.player, 'discard', say)} {say.ref(e.what)}")
wording(v.Manifest)(lambda e, say: f"{does(e.player, 'cloak' if e.cloak else 'manifest', say)} {say.ref(e.what)}")
wording(v.TurnFaceDown)(lambda e, say: f"turn {say.ref(e.what)} face down")
wording(v.Discover)(lambda e, say: f"discover {say.amount(e.most)}")
wording(v.SetLife)(lambda e, say: f"{say.whose(e.player)} life becomes {say.amount(e.amount)}")
wording(v.ExchangeControl)(lambda e, say: f"exchange control of {say.ref(e.what)}")
wording(v.SetX)(lambda e, say: f"X is {say.amount(e.amount)}")
wording(v.ChooseX)(lambda e, say: f"choose X from {e.least} to {say.amount(e.most)}")
wording(v.RemoveFromCombat)(lambda e, say: f"remove {say.ref(e.what)} from combat")
wording(v.Unattach)(lambda e, say: f"unattach {say.ref(e.what)}")
wording(t.Repeat)(lambda e, say: f"{say.amount(e.times)} times over: {steps(e.effects, say, ' and ')}")


@wording(v.Find)
def _find(find: v.Find, say: Nouns) -> str:
    who = does(find.player, "search", say)
    whose = say.whose(find.owner) if find.owner else "your" if find.player == t.YOU else "their"
    unlimited = "all" if find.must_find else "any number of"
    size = unlimited if find.count is None else "up to " * (not find.must_find) + say.amount(find.count)
    kinds = listed([f"{size} {say.kind(kind, plural=find.count != 1)}" for kind in find.kinds])
    return f"{who} {whose} {listed(list(find.zones), 'and/or' if find.any_zones else 'and')} for {kinds}"


@wording(v.RevealUntil)
def _reveal_until(dig: v.RevealUntil, say: Nouns) -> str:
    noun = say.kind(dig.filter, plural=dig.count != 1)
    goal = with_article(noun) if dig.count == 1 else f"{say.count(dig.count)} {noun}"
    return f"{does(dig.player, 'exile' if dig.exile else 'reveal', say)} cards from the top down to {goal}"


@wording(v.Separate)
def _separate(split: v.Separate, say: Nouns) -> str:
    divider, chooser = ("you" if who == t.YOU else say.some(who) for who in (split.divider, split.chooser))
    return f"{say.ref(split.what)} go into two piles, made by {divider}, and one is picked by {chooser}"


@wording(v.MoveCounters)
def _move_counters(move: v.MoveCounters, say: Nouns) -> str:
    noun = f"{move.kind} counter".strip()
    if move.count is None:
        size = f"{'any number of' if move.up_to else 'all'} {noun}s"
    else:
        size = f"up to {say.count(move.count)} {noun}s" if move.up_to else so_many(move.count, noun, say)
    words = f"{'move' if move.to else 'remove'} {size} from {say.ref(move.source)}"
    return words + (f" onto {say.ref(move.to)}" if move.to else "")


@wording(v.CopyCounters)
def _copy_counters(copy: v.CopyCounters, say: Nouns) -> str:
    noun = f"{copy.kind} counters".strip()
    if copy.model is None:
        return f"double the {noun} on {say.ref(copy.to)}"
    return f"put the same {noun} as on {say.ref(copy.model)} on {say.ref(copy.to)}"


@wording(v.RollDice)
def _roll(roll: v.RollDice, say: Nouns) -> str:
    if roll.sides == 2:
        coins = "coins until you lose" if roll.keep == "until lost" else so_many(roll.count, "coin", say)
        return f"flip {coins}, with X the flips won"
    plus = f" plus {say.amount(roll.plus)}" * (roll.plus != 0)
    dice = so_many(roll.count, f"d{roll.sides}", say)
    return f"roll {dice}, with X the {'highest ' * (roll.keep == 'highest')}result{plus}"


@wording(t.GetEmblem)
def _emblem(get: t.GetEmblem, say: Nouns) -> str:
    emblem = get.stages[0]
    what = emblem.name if get.replaces else f"an emblem with “{' '.join(emblem.text.splitlines())}”"
    return f"{does(get.player, 'get', say)} {what}" + ", or its next power" * (len(get.stages) > 1)


wording(v.PhaseOut)(lambda e, say: f"{say.ref(e.what)} phases out")
wording(v.ChangeTargets)(
    lambda e, say: (
        f"{'you may ' * e.optional}change {'a target' if e.to else 'the targets'} of {say.ref(e.what)}"
        + (f" to {say.ref(e.to)}" if e.to else "")
    )
)
