"""Damage between fights. It goes by the names of the figures, whatever else a refit changes."""

from collections.abc import Mapping, Sequence

from ircbot.engine.kernel.settings import EditableFigure

Damage = dict[str, int | str]


def apply_damage(damage: Damage, figures: Sequence[EditableFigure]) -> None:
    """A refit never mends. A figure is held within its limits, which a refit may have moved."""
    for name, figure in _matched(damage, figures).items():
        value, full = damage[name], figure.repaired
        if isinstance(value, int) and isinstance(full, int) and isinstance(figure.values, range):
            value = min(max(value, figure.values[0]), full)
        if value in figure.values:
            figure.set(value)


def damage_after(damage: Damage, figures: Sequence[EditableFigure]) -> Damage:
    """What the figures now show, and that of any part which is off the machine."""
    fitted = _matched(damage, figures)
    elsewhere = {name: value for name, value in damage.items() if name not in fitted}
    return elsewhere | {f.name: f.value for f in figures if f.repaired not in (None, f.value)}


def _matched(damage: Damage, figures: Sequence[EditableFigure]) -> Mapping[str, EditableFigure]:
    """The figure that each piece of damage is now of."""
    lasting = [figure for figure in figures if figure.repaired is not None]
    matched = {figure.name: figure for figure in lasting if figure.name in damage}
    for figure in (one for one in lasting if one.part and one.name not in damage):
        moved = (
            name for name in damage if name not in matched and name.endswith(f" {figure.part}")
        )
        if name := next(moved, None):
            matched[name] = figure
    return matched
