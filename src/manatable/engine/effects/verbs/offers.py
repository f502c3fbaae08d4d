"""Offers to several players, or of several deeds, reworded as plain offers."""

from collections.abc import Callable

from msgspec.structs import replace

from manatable.oracle import tree

_TAKER = tree.Recalled(-16)
_EACH = tree.Context("each")
_UNTAKEN = tree.Compare(tree.Count(_TAKER), "==", 0)


def in_plain_offers(offer: tree.May, is_payable: Callable[[tree.May], bool]) -> tuple[tree.Effect, ...] | None:
    """Return what to carry out in place of an offer, or None if it is plain already."""
    if offer.anyone:
        one = tree.May(offer.do, (tree.Remember(_EACH, _TAKER.slot), *offer.then), player=_EACH)
        return (
            tree.Remember(tree.Together(()), _TAKER.slot),
            tree.ForEach(offer.player, (tree.If(_UNTAKEN, (one,)),)),
            tree.If(_UNTAKEN, offer.otherwise),
        )
    match offer.do:
        case (tree.OneOf(options),) if offer.forced or offer.then or offer.otherwise or offer.player != tree.YOU:
            singles = (replace(offer, do=option, forced=True) for option in options)
            possible = list(filter(is_payable, singles))
            steps = offer.otherwise
            for n, single in enumerate(reversed(possible)):
                steps = (replace(single, otherwise=steps, forced=offer.forced and n == 0),)
            return steps
    return None
