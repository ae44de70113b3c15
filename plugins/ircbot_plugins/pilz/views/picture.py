"""The zones with their Engages, each mecha's ten slots, and what a tap copies."""

from collections.abc import Sequence
from functools import partial

from ircbot.engine import picture, reach_in_a_turn, round_of_turns
from ircbot_plugins.pilz.rules.orders import Move
from ircbot_plugins.pilz.rules.rounds import Upkeep
from ircbot_plugins.pilz.rules.state import SLOT, Battle, Location, Unit
from ircbot_plugins.pilz.views.status import defences, gear_state, weapons_on, where


def draw(battle: Battle) -> picture.Picture:
    order, turn = round_of_turns(battle, [unit_id for unit_id, _ in battle.order], Upkeep)
    return picture.Picture(
        picture.Places(battle.zones, {zone: _groups(battle, zone) for zone in battle.zones}),
        order,
        [_card(battle, unit) for unit in battle.units],
        "Cells are the ten slots, by the face that hits them. A part marked * is vital.",
        attack="attack",
        move="move",
        turn=turn,
    )


def reach(battle: Battle, unit: Unit) -> picture.Reach:
    def approach(foe: Unit, zones: Sequence[str]) -> str:
        if battle.engage_of(unit):
            return "" if foe in battle.engage_of(unit) else "disengage"
        if foe.zone == unit.zone:
            return f"engage {foe.name}" if battle.engage_of(foe) else ""
        return f"move {min(zones, key=battle.steps(foe).__getitem__)}" if zones else ""

    moves = {zone: Move(zone) for zone in battle.steps(unit)}
    return reach_in_a_turn(battle, unit, moves, partial(weapons_on, battle), approach)


def _groups(battle: Battle, zone: str) -> list[picture.Group]:
    members: dict[str, list[int]] = {}
    for unit in battle.standing():
        if unit.zone == zone:
            name = f"Engage {unit.engage}" if battle.engage_of(unit) else ""
            members.setdefault(name, []).append(unit.id)
    return [picture.Group(*group) for group in sorted(members.items(), reverse=True)]


def tracks_of(unit: Unit) -> list[picture.Track]:
    tracks, first = [], 1
    for location in unit.locations:
        tracks.append(_track(location, first))
        first += location.slots
    return tracks


def _card(battle: Battle, unit: Unit) -> picture.Card:
    return picture.Card(
        where(battle, unit),
        gauges=[picture.Gauge("Energy", unit.energy, unit.stats["storage"])],
        tracks=tracks_of(unit),
        tags=[*(gear_state(unit, system) for system in unit.systems), *defences(unit)],
    )


def _track(at: Location, first_face: int) -> picture.Track:
    cells = [
        picture.Gauge(
            str(first_face + slot), min(SLOT, max(0, (slot + 1) * SLOT - at.damage)), SLOT
        )
        for slot in range(at.slots)
    ]
    hurt = at.damage or at.armour < at.full_armour
    state: picture.State = "lost" if not at.left else "hurt" if hurt else "sound"
    note = f"armour {at.armour}/{at.full_armour}" if at.left else "destroyed"
    return picture.Track(at.name + ("*" if at.vital else ""), state, cells, note)
