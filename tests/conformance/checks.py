"""What a scenario checks. Each function takes the match and a call's arguments, and returns (found, expected)."""

from functools import partial

from tests.conformance import actions, offers
from tests.conformance.calls import Seat, Skipped, counter_kind


def _seat_first(arguments):
    """Many calls may leave out the player."""
    return arguments if arguments[0] is None or isinstance(arguments[0], Seat) else (None, *arguments)


def _count(zone, match, *arguments):
    seat, *name, expected = _seat_first(arguments)
    return len(match.objects(zone, seat, *name)), expected


def _tokens(match, seat, name, expected):
    return sum(it.token for it in match.objects("battlefield", seat, name)), expected


def _life(match, seat, expected):
    return match.table.player(match.ids[seat]).life, expected


def _of_permanent(match, seat, name, read, expected, scope="Any"):
    """Namesakes cannot be told apart, so one that fits will do unless the scope is "All"."""
    values = [read(it) for it in match.objects("battlefield", seat, name)]
    if not values:
        return "no such permanent", expected
    fits = (all if scope == "All" else any)(it == expected for it in values)
    return (expected if fits else next(it for it in values if it != expected)), expected


def _size(match, seat, name, power, toughness, scope="Any"):
    def size(obj):
        stats = match.table.stats(obj)
        return stats.power, stats.toughness

    return _of_permanent(match, seat, name, size, (power, toughness), scope)


def _counters(match, *arguments):
    seat, *name, kind, expected = _seat_first(arguments)
    if not name:
        return match.table.player(match.ids[seat]).counters.get(counter_kind(kind), 0), expected
    return _of_permanent(match, seat, *name, lambda it: it.counters.get(counter_kind(kind), 0), expected)


def _damage(match, seat, name, expected):
    return _of_permanent(match, seat, name, lambda it: it.damage, expected)


def _tapped(match, name, expected):
    return _of_permanent(match, None, name, lambda it: it.tapped, expected)


def _tapped_count(match, *arguments):
    seat, name, tapped, expected = _seat_first(arguments)
    return sum(it.tapped == tapped for it in match.objects("battlefield", seat, name)), expected


def _ability(match, seat, name, ability, expected, count=1):
    if not ability.startswith("kw:"):
        raise Skipped("Only keywords can be looked for.")
    found = match.objects("battlefield", seat, name)
    return [ability[3:] in match.table.stats(it).keywords for it in found], [expected] * count


def _type(match, name, kind, also=True):
    """`also` is whether it should have the type, or a subtype that it should have too."""
    constants = [kind] if isinstance(also, bool) else [kind, also]

    def has_them(obj):
        stats = match.table.stats(obj)
        own = {word.upper().replace("'", "").replace("-", "_") for word in stats.types | stats.subtypes}
        return all(it in own or stats.is_a(it.title()) for it in constants)

    return _of_permanent(match, None, name, has_them, also is not False)


def _attached(match, seat, attachment, host, expected):
    found = match.objects("battlefield", None, attachment)
    hosts = {it.id for it in match.objects("battlefield", seat, host)}
    return any(it.attached_to in hosts for it in found), expected


def _playable(match, seat, words, expected):
    found = offers.meant(match.table, match.ids[seat], words)
    if not found and not expected and not offers.is_understood(match.table, words):
        raise Skipped(f"No card has an ability like {words!r}.")
    return actions.is_playable(match, seat, words), expected


AT_THE_END = {
    "assertLife": _life,
    "assertPermanentCount": partial(_count, "battlefield"),
    "assertGraveyardCount": partial(_count, "graveyard"),
    "assertHandCount": partial(_count, "hand"),
    "assertExileCount": partial(_count, "exile"),
    "assertLibraryCount": partial(_count, "library"),
    "assertTokenCount": _tokens,
    "assertPowerToughness": _size,
    "assertCounterCount": _counters,
    "assertDamageReceived": _damage,
    "assertTapped": _tapped,
    "assertTappedCount": _tapped_count,
    "assertAbility": _ability,
    "assertType": _type,
    "assertSubtype": _type,
    "assertNotType": partial(_type, also=False),
    "assertNotSubtype": partial(_type, also=False),
    "assertAttachedTo": _attached,
}

IN_PLAY = {
    "checkLife": _life,
    "checkPermanentCount": partial(_count, "battlefield"),
    "checkGraveyardCount": partial(_count, "graveyard"),
    "checkHandCount": partial(_count, "hand"),
    "checkHandCardCount": partial(_count, "hand"),
    "checkExileCount": lambda match, seat, *rest: _count("exile", match, *rest),
    "checkPT": _size,
    "checkPermanentCounters": _counters,
    "checkDamage": _damage,
    "checkPermanentTapped": _tapped_count,
    "checkPlayableAbility": _playable,
    "checkStackSize": lambda match, seat, expected: (len(match.stack), expected),
}
