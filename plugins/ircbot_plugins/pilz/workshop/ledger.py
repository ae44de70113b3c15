"""What a mecha is made of and what follows from that, with the rest of its workshop."""

from ircbot.engine import Shelf, Workshop, picture
from ircbot_plugins.pilz.rules.state import Unit, field_unit
from ircbot_plugins.pilz.sheets import building
from ircbot_plugins.pilz.sheets.tables import HOUSE, TABLES
from ircbot_plugins.pilz.sheets.types import MINOR, PRIMARY, Mecha
from ircbot_plugins.pilz.views.picture import tracks_of
from ircbot_plugins.pilz.workshop import edits
from ircbot_plugins.pilz.workshop.wares import gear_figures, wares

_HEAVIEST_HIT = max(max(kind.damage) for kind in TABLES.types.values())


def _parts(mecha: Mecha, shelf: Shelf) -> dict[str, str]:
    parts = {}
    for gear in mecha.gear:
        made = edits.gear_line(gear).partition(": ")[2]
        figures = gear_figures(gear) if gear.is_weapon else ""
        parts[gear.name] = ", ".join(filter(None, (made, figures, f"in the {gear.part}")))
    return parts | {one.name: f"{one.roll}, in the {one.part}" for one in mecha.specialty}


def _figures(mecha: Mecha, shelf: Shelf) -> dict[str, str]:
    unit = field_unit(mecha)
    return {
        **{name.title(): str(value) for name, value in unit.stats.items()},
        "Evasion": str(sum(unit.terms("evasion").values())),
        **{at.name.capitalize(): f"slots {at.slots}, armour {at.armour}" for at in unit.locations},
        "Cockpit": building.cockpit_name(mecha),
    }


def _warnings(mecha: Mecha, shelf: Shelf) -> list[str]:
    unit = field_unit(mecha)
    frail = (at for at in unit.locations if at.vital and at.armour + at.left <= _HEAVIEST_HIT)
    return [
        *([] if unit.guns else ["It has no weapon."]),
        *(
            f"One hit of {at.armour + at.left} on the {at.name} wrecks it, and a beam cannon "
            f"deals up to {_HEAVIEST_HIT}."
            for at in frail
        ),
        *(f"It cannot hold the energy to fire its {name}." for name in _too_hungry(unit)),
    ]


def _too_hungry(unit: Unit) -> list[str]:
    prices = ((gun.name, unit.price(gun.gear.at_level(gun.gear.kind.energy))) for gun in unit.guns)
    return [name for name, price in prices if price > unit.stats["storage"]]


def _recipe(mecha: Mecha, shelf: Shelf) -> list[str]:
    design = [
        *(f"{one} {getattr(mecha, one) - mecha.trained.get(one, 0)}" for one in (*PRIMARY, *MINOR)),
        *(f"{part.name} {part.slots}" for part in mecha.part),
        *([f"cockpit {mecha.cockpit}"] if mecha.cockpit else []),
    ]
    trained = [trait for trait, times in mecha.trained.items() for _ in range(times)]
    return [
        f"new {mecha.name}: {', '.join(design)}",
        *([edits.tuning_line(mecha.tuning)] if mecha.tuning else []),
        *([f"reactor {mecha.power}"] if mecha.power != HOUSE["power"] else []),
        *map(edits.gear_line, mecha.gear),
        *(f"specialty {one.name} in {one.part}: {one.roll}" for one in mecha.specialty),
        *([f"train {', '.join(trained)}"] if trained else []),
    ]


WORKSHOP = Workshop(
    edits={
        "mount": edits.mount,
        "unmount": edits.unmount,
        "specialty": edits.specialty,
        "tune": edits.tune,
        "reactor": edits.reactor,
        "train": edits.train,
        "refit": edits.refit,
    },
    wares=wares,
    parts=_parts,
    figures=_figures,
    warnings=_warnings,
    card=lambda mecha, shelf: picture.Card("", tracks=tracks_of(field_unit(mecha))),
    recipe=_recipe,
    rivals=("Warden", "Adder", "Lantern", "Quiver"),
)
