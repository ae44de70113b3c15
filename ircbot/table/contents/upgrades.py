"""Rewrites a table's stored JSON of one version as the next. Never edit one that is released."""

from collections import defaultdict
from typing import Any

from ircbot.engine.sheets.shelf import Upgrade
from ircbot.text import fold


def _to_version_2(table: dict[str, Any]) -> dict[str, Any]:
    """Version 1 kept what is now a `Seat` in four places, and called figures dials."""
    if fight := table.get("fight"):
        fight["round"] = fight["body"].get("round", 0)
    for campaign in table.get("campaigns", {}).values():
        seats: dict[str, dict[str, Any]] = defaultdict(dict)
        for old, new in (("seats", "person"), ("autopilot",) * 2, ("preferences",) * 2):
            for name, value in campaign.pop(old, {}).items():
                seats[name][new] = value
        for name in campaign.pop("gm_squads", ()):
            seats[name]["gm_runs_copies"] = True
        campaign["seats"] = seats
        for wear in campaign.get("wear", {}).values():
            wear["figures"] = wear.pop("dials")
    return table


def _to_version_3(table: dict[str, Any]) -> dict[str, Any]:
    """Version 2 kept a digest of the machine beside its damage. Format 5 has dealt with those.

    It kept no record of what a fight's ending gave, and `!auto on` outlasted its fight.
    """
    if fight := table.get("fight"):
        fight["machines"] = list(map(int, fight["machines"]))
        is_mission = (fight["body"].get("mission_state") or {}).get("name")
        fight["is_final"] = not fight["running"] and bool(is_mission or fight.get("salvaged"))
        seats = table["campaigns"][table["game"]].get("seats", {})
        for unit in () if fight["running"] else fight["body"].get("units", ()):
            if (seat := seats.get(fold(unit.get("name", "")), {})).get("autopilot"):
                del seat["autopilot"]
    for campaign in table.get("campaigns", {}).values():
        campaign["wear"] = {name: one["figures"] for name, one in campaign.get("wear", {}).items()}
    return table


UPGRADES: tuple[Upgrade, ...] = (_to_version_2, _to_version_3)
