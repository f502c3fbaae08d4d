"""With no lands to untap, an effect that would untap them gives the mana that they would make (S28, house ruling)."""

from msgspec.structs import replace

from manatable.cards.mana import BASIC_LAND_TYPES, COLORS
from manatable.oracle import tree


def as_mana(ability: tree.Ability) -> tree.Ability:
    if not isinstance(ability, tree.Resolving):
        return ability
    modes = tuple(map(_mode, ability.modes))
    return ability if modes == ability.modes else replace(ability, modes=modes)


def _mode(mode: tree.Mode) -> tree.Mode:
    untaps = [effect for effect in mode.effects if isinstance(effect, tree.Untap)]
    if len(untaps) != 1:
        return mode
    lands, targets = untaps[0].what, mode.targets
    if isinstance(lands, tree.Chosen):
        mana = _mana(lands.filter, lands.count)
    elif lands == tree.Target(len(targets) - 1) and list(tree.walk(mode.effects)).count(lands) == 1:
        mana, targets = _mana(targets[-1].filter, targets[-1].most), targets[:-1]
    else:
        return mode
    if mana is None:
        return mode
    return replace(mode, effects=tuple(mana if it is untaps[0] else it for it in mode.effects), targets=targets)


def _mana(filter: tree.Filter | None, count: tree.Amount | None) -> tree.AddMana | None:
    """Return the mana for so many lands of a kind, or None unless they are plain lands that you may control."""
    if filter is None or count is None or filter.controller not in (None, tree.YOU):
        return None
    kinds = {"Land": COLORS, **BASIC_LAND_TYPES}
    plain = replace(filter, controller=None)
    colors = next((made for kind, made in kinds.items() if plain == tree.Filter((kind,))), "")
    return tree.AddMana(tuple(colors), count, mixed=len(colors) > 1) if colors else None
