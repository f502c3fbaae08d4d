"""Plain English for abilities, lasting changes and the effects that contain others."""

from manatable.oracle import tree as t
from manatable.oracle.describe import casting
from manatable.oracle.describe.actions import DURATIONS, does, shield, so_many, worded, wording
from manatable.oracle.describe.nouns import Nouns, color_names, listed

_RULES = {
    "all must block": "must be blocked by all who can",
    "can't activate": "can't use activated abilities",
    "can't be blocked by more than one": "can't be blocked by more than one creature",
    "can attack with defender": "can attack despite defender",
    "can block another": "can block one more creature",
    "exiled if it dies": "is exiled if it would die",
    "exiled if it leaves": "is exiled if it would leave",
    "extra land": "may play an extra land",
    "no maximum hand size": "need not discard down to a hand size",
}
_RULES |= {
    "assigns toughness": "deals combat damage equal to its toughness",
    "assigns no damage": "deals no combat damage",
    "may ignore blockers": "may deal its combat damage as if unblocked",
    "its damage can't be prevented": "deals damage that can't be prevented",
    "can't activate but for mana": "can't use activated abilities, except for mana",
    "stays despite its protection": "is not removed by the protection that it gives",
    "blocks as if with reach": "can, as if it had reach, block",
    "can block shadow": "can block creatures with shadow",
    "skips untapping": "can't untap, in the untap step,",
    "can't target graveyards": "can't target cards in graveyards",
    "untaps for others": "untaps in each other player's untap step",
    "skips draw step": "must skip the draw step",
    "spells can't be countered": "can't have spells countered",
    "damage can't be prevented": "can't have damage prevented",
    "can't cast": "can't cast spells",
}
_RULES_WITH_AMOUNTS = {
    "pays to attack": "can't attack unless its controller pays {} mana",
    "pays to attack you": "can't attack you unless its controller pays {} mana",
    "pays to block": "can't block unless its controller pays {} mana",
    "life floor": "can't be brought below {} life by damage",
    "blockers needed": "can't be blocked by fewer than {} creatures",
    "can block another": "can block up to {} more",
    "extra land": "may play {} more land(s) a turn",
    "spells a turn": "may cast at most {} spell(s) a turn",
    "draws a turn": "may draw at most {} card(s) a turn",
    "crews for more": "crews and saddles as if it had {} more power",
    "untaps at most": "may untap, in the untap step, at most {}",
    "hand size": "has a hand size changed by {}",
}
_RULE_LINKS = {
    "blocks as if with reach": "",
    "skips untapping": "",
    "untaps at most": "of their ",
    "can't activate": "of ",
    "can't activate but for mana": "of ",
    "can't attack you": "or ",
    "pays to attack you": "and likewise ",
    "can't be blocked": "by ",
}
_LIMITS = {None: "", "turn": ", once a turn", "ever": ", only once"}


def steps(effects: tuple[t.Effect, ...], say: Nouns, separator: str = ", then ") -> str:
    return separator.join(words for effect in effects if (words := worded(effect, say)))


def _branch(effects: tuple[t.Effect, ...], say: Nouns) -> str:
    return steps(effects, say, " and ") or "nothing happens"


def price(costs: tuple[t.Cost | t.OneOf, ...], say: Nouns) -> str:
    parts = [f"pay {say.amount(c.amount)} life" if isinstance(c, t.LoseLife) else worded(c, say) for c in costs]
    return ", ".join(parts) or "no cost"


def _changed(changes: tuple[t.Change, ...], say: Nouns) -> str:
    return listed([worded(change, say) for change in changes])


def _signed(size: t.Amount, say: Nouns) -> str:
    words = say.amount(size)
    return words if words.startswith("-") else "+" + words


@wording(t.Boost)
def _boost(boost: t.Boost, say: Nouns) -> str:
    power, toughness = (size if isinstance(size, int) else None for size in (boost.power, boost.toughness))
    if power is None and boost.power == boost.toughness:
        return f"gets {_signed(boost.power, say)} power and toughness"
    if power is not None and toughness is not None and min(power, toughness) < 0 == max(power, toughness):
        return f"gets -{-power}/-{-toughness}"
    return f"gets {_signed(boost.power, say)}/{_signed(boost.toughness, say)}"


wording(t.SwitchStats)(lambda c, say: "switches power and toughness")
wording(t.LoseAbilities)(lambda c, say: f"loses {listed(list(c.keywords or ['all abilities']))}")
wording(t.Control)(lambda c, say: f"is under {say.whose(c.player)} control")


@wording(t.SetStats)
def _set_stats(change: t.SetStats, say: Nouns) -> str:
    stats = {"power": change.power, "toughness": change.toughness}
    return "has base " + listed([f"{name} {say.amount(size)}" for name, size in stats.items() if size is not None])


@wording(t.Grant)
def _grant(grant: t.Grant, say: Nouns) -> str:
    named = {one.text for one in grant.abilities if isinstance(one, t.Keyword) and one.text}
    shown = [one for one in grant.abilities if isinstance(one, t.Keyword) or one.text not in named]
    parts = [worded(one, Nouns()) if isinstance(one, t.Keyword) else f"“{describe(one)}”" for one in shown]
    return f"has {listed(parts)}"


@wording(t.Become)
def _become(change: t.Become, say: Nouns) -> str:
    colors = [] if change.colors is None else [color_names(change.colors)]
    chosen = [f"the chosen {change.chosen.replace('color', 'colour')}"] if change.chosen else []
    colors += ["the colours of your choice"] * change.any_colors
    words = " ".join([*chosen, *colors, *change.subtypes, *(name.lower() for name in change.types)])
    dropped = ["card types"] * change.replace_types + ["subtypes"] * change.replace_subtypes
    gains = f"becomes {words}" + " as well" * change.add_colors + (f" (losing other {listed(dropped)})" * bool(dropped))
    losses = [f"loses all {it}" if it.endswith(" types") else f"stops being {it.lower()}" for it in change.drop]
    return listed([gains] * bool(words) + losses + [f"is named {change.name}"] * bool(change.name))


wording(t.BorrowAbilities)(lambda c, say: f"has the activated abilities of {say.ref(c.of)}")
wording(t.CopyOf)(lambda c, say: f"is a copy of {c.name}")
wording(t.CopyDetail)(lambda c, say: "keeps its own name" if c.detail == "own name" else f"has {c.detail}")


def _but(changes: tuple[t.Change, ...], say: Nouns) -> str:
    return f", except that it {_changed(changes, say)}" if changes else ""


@wording(t.BecomeCopy)
def _become_copy(copy: t.BecomeCopy, say: Nouns) -> str:
    words = f"{say.ref(copy.what)} becomes a copy of {say.ref(copy.of)}{DURATIONS[copy.duration]}"
    return words + _but(copy.changes, say) + (f"; if so, {_branch(copy.then, say)}" if copy.then else "")


@wording(t.Rule)
def _rule(rule: t.Rule, say: Nouns) -> str:
    if words := casting.rule(rule, say):
        return words
    if rule.name == "can't gain" and rule.others:
        return f"can't have {listed(list(rule.others.keywords), 'or')}"
    if rule.others == t.Filter(among=t.THIS):
        return f"{rule.name} this"
    words = _RULES.get(rule.name, rule.name)
    if rule.amount != 1 or (rule.name in _RULES_WITH_AMOUNTS and rule.name not in _RULES):
        words = _RULES_WITH_AMOUNTS[rule.name].format(say.amount(rule.amount))
    if rule.others is None:
        return words
    if rule.name == "crews for more":
        return words.replace(" and saddles", "")
    link = _RULE_LINKS.get(
        rule.name,
        "" if rule.name.endswith("block") else "if they are from " if "abilities" in rule.name else "if they are ",
    )
    others = say.kind(rule.others, plural=True)
    if link.endswith("from ") and not rule.others.types:
        others = others.replace("permanents", "sources", 1)
    return f"{words} {'except ' * rule.excepted}{link}{others}"


wording(t.Modify)(
    lambda e, say: (
        f"{say.ref(e.what)} {_changed(e.changes, say)}{DURATIONS[e.duration]}"
        + _provided(e.lasts_while, " for as long as", say)
    )
)
wording(t.OneOf)(lambda e, say: "either " + listed([_branch(option, say) for option in e.options], "or"))
wording(t.ForEach)(lambda e, say: f"for {say.ref(e.of)} in turn: {_branch(e.effects, say)}")
wording(t.CopyToken)(
    lambda e, say: (
        f"{does(e.player, 'create', say)} {so_many(e.count, 'tapped ' * e.tapped + 'token', say)} "
        f"copying {say.ref(e.of)}{_but(e.changes, say)}"
    )
)


@wording(t.CreateToken)
def _create(create: t.CreateToken, say: Nouns) -> str:
    token = create.token
    words = ["tapped"] * create.tapped + ["attacking"] * create.attacking
    if token.power is not None and token.toughness is not None:
        words += [f"{say.amount(token.power)}/{say.amount(token.toughness)}", color_names(token.colors)]
    words += [*map(str.lower, token.supertypes), *token.subtypes, *map(str.lower, token.types)]
    noun = " ".join([*words, "token"])
    text = f" named {token.name}" if token.subtypes and token.name != " ".join(token.subtypes) else ""
    text += f" with “{'; '.join(token.text.splitlines())}”" if token.text else ""
    return f"{does(create.player, 'create', say)} {so_many(create.count, noun, say)}{text}"


@wording(t.If)
def _if(branch: t.If, say: Nouns) -> str:
    words = f"if {say.condition(branch.condition)}, {_branch(branch.then, say)}"
    return words + (f"; otherwise {_branch(branch.otherwise, say)}" if branch.otherwise else "")


@wording(t.May)
def _may(offer: t.May, say: Nouns) -> str:
    lead = (
        "if able" if offer.forced else "if you wish" if offer.player == t.YOU else f"if {say.ref(offer.player)} wishes"
    )
    if offer.anyone:
        lead = f"if {say.some(offer.player)} wishes"
    words = f"{lead}, {_branch(offer.do, say)}"
    words += f"; if so, {_branch(offer.then, say)}" if offer.then else ""
    return words + (f"; if not, {_branch(offer.otherwise, say)}" if offer.otherwise else "")


@wording(t.Gamble)
def _gamble(gamble: t.Gamble, say: Nouns) -> str:
    outcomes = {"win": gamble.win, "lose": gamble.lose}
    results = "".join(f"; if you {name}, {_branch(effects, say)}" for name, effects in outcomes.items() if effects)
    return ("flip a coin" if gamble.game == "coin" else "clash") + results


@wording(t.Delay)
def _delay(delay: t.Delay, say: Nouns) -> str:
    later = _branch(delay.mode.effects, Nouns(delay.mode.targets, say.slots))
    if delay.event is None:
        return later
    when = f"{'whenever' if delay.repeats else 'the next time'} {say.event(delay.event)}"
    return f"{when}{' this turn' * delay.this_turn}{DURATIONS[delay.until or 'forever']}, {later}"


def _other_party(events: tuple[t.EventPattern, ...]) -> str:
    """Name the second party to a trigger's event, if the event says what it is."""
    if all(event.kind == "targeted" for event in events):
        return "that spell or ability"
    return "that player" if all(isinstance(event.other, t.Players | t.PlayersWho) for event in events) else ""


def _modes(ability: t.Resolving) -> str:
    other = _other_party(ability.events) if isinstance(ability, t.Triggered) else ""
    modes = [steps(mode.effects, Nouns(mode.targets, other=other), ". Then ") for mode in ability.modes]
    if len(modes) == 1:
        return modes[0]
    least, most = ability.choose
    size = str(most) if least == most else f"{least} to {most}"
    if how := ability.modes[0].picking:
        size += " at random" * how.random + ", repeats allowed" * how.repeats
        size += {None: "", "turn": " not yet chosen this turn", "ever": " not yet chosen"}[how.once]
        if how.wider_if:
            size += f" ({how.wider[0]} to {min(how.wider[1], len(modes))} if {Nouns().condition(how.wider_if)})"
    return f"choose {size}: " + "; ".join(f"({number}) {mode}" for number, mode in enumerate(modes, 1))


def _provided(test: t.Condition | None, link: str, say: Nouns) -> str:
    return f"{link} {say.condition(test)}" if test else ""


def _from(zone: t.Zone) -> str:
    return "" if zone == "battlefield" else f" (from your {zone})"


@wording(t.Keyword)
def _keyword(keyword: t.Keyword, say: Nouns) -> str:
    words = [keyword.name] + ([] if keyword.number is None else [str(keyword.number)])
    if keyword.filter:
        is_shield = keyword.name in ("protection", "hexproof")
        words += ["from"] * is_shield + [
            say.kind(keyword.filter, head=not is_shield).removeprefix("of ") or "everything"
        ]
    return " ".join(words) + (f" ({price(keyword.costs, say)})" if keyword.costs else "")


@wording(t.Activated)
def _activated(one: t.Activated, say: Nouns) -> str:
    terms = ", as a sorcery" * one.sorcery + _LIMITS[one.limit] + _provided(one.condition, ", only if", say)
    terms = terms.replace("once", f"{one.uses} times") if one.uses > 1 else terms
    terms += {"you": "", "opponents": ", for opponents only", "all": ", for any player"}[one.users]
    return f"{price(one.costs, say)}{_from(one.zone)}{terms}: {_modes(one)}"


@wording(t.TriggerCount)
def _trigger_count(one: t.TriggerCount, say: Nouns) -> str:
    when = f" when {listed([say.event(event) for event in one.events], 'or')}" if one.events else ""
    if one.never:
        return f"nothing triggers{when}"
    return f"abilities of {say.kind(one.sources, plural=True)} trigger once more{when}"


@wording(t.Triggered)
def _triggered(one: t.Triggered, say: Nouns) -> str:
    when = listed([say.event(event) for event in one.events], "or") + " for mana" * one.is_mana
    return f"when {when}{_from(one.zone)}{_provided(one.condition, ', if', say)}{_LIMITS[one.limit]}: {_modes(one)}"


wording(t.CostChange)(casting.cost_change)


def _instead(modes: tuple[t.Mode, ...]) -> str:
    if modes and not modes[0].effects:
        return f", merging it with {Nouns(modes[0].targets).ref(t.Target())}"
    return f"; then it does this: {_modes(t.Spell(modes=modes))}" if modes else ""


wording(t.Spell)(lambda one, say: _modes(one))


@wording(t.Static)
def _static(one: t.Static, say: Nouns) -> str:
    words = f"{say.ref(one.affects)} {_changed(one.changes, say)}{_provided(one.condition, ' while', say)}"
    return words if one.zone == "battlefield" else words.replace("this is there", f"this is in your {one.zone}")


wording(t.AsEnters)(lambda one, say: f"as {say.some(one.what)} enters: {steps(one.effects, say)}")
wording(t.Prevention)(lambda one, say: shield(one.shield, say) + _provided(one.condition, " while", say))
wording(t.CastOnly)(lambda one, say: f"cast this only if {say.condition(one.condition)}")
wording(t.AdditionalCost)(
    lambda one, say: (
        f"to cast this, {'you may also' if one.optional else 'also'}: {price(one.costs, say)}"
        + ", any number of times" * one.repeatable
        + (f", for mode {one.mode + 1}" if one.mode is not None else "")
        + {"escalate": ", for each mode after the first", "entwine": ", for every mode"}.get(one.name, "")
        + _provided(one.condition, ", if", say)
    )
)
wording(t.AlternativeCost)(
    lambda one, say: (
        f"you may cast this from your {one.zone} for: {price(one.costs, say)}"
        + _provided(one.condition, ", if", say)
        + "; it is then exiled" * one.then_exile
        + ", face down as a 2/2" * one.face_down
        + ", transformed" * one.transformed
        + ", as though with flash" * one.flash
        + (f", as a {one.size[0]}/{one.size[1]}" if one.size else "")
        + _instead(one.modes)
    )
)
wording(t.Unread)(
    lambda one, say: f"{price(one.costs, say)}: the rest is played by hand" if one.costs else "played by hand"
)


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}.".replace("You has ", "You have ")


def describe(ability: t.Ability) -> str:
    """What the ability does, in a sentence or two. It never looks at the ability's `text`."""
    return sentence(worded(ability, Nouns()))
