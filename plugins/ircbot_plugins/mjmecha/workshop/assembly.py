"""A build as a unit, so that the rules of a fight can give its figures."""

from ircbot.engine import Shelf
from ircbot_plugins.mjmecha.rules.state import Unit
from ircbot_plugins.mjmecha.sheets import hangar
from ircbot_plugins.mjmecha.sheets.catalogue import entries_of
from ircbot_plugins.mjmecha.sheets.layout import Layout
from ircbot_plugins.mjmecha.sheets.machine import assemble
from ircbot_plugins.mjmecha.sheets.types import Mecha, Pilot


def unit_so_far(pilot: Pilot, shelf: Shelf) -> Unit | None:
    """As far as it has been built: gear with no place is left out."""
    if not (mecha := shelf.get(Mecha, pilot.mecha)):
        return None
    if mecha.parts:
        if not (layout := Layout(entries_of(mecha, shelf))).of_type("core"):
            return None
        mecha = hangar.machine_of(mecha.name, layout)
    return Unit(pilot=pilot, machine=assemble(mecha))
