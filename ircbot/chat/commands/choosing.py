"""Which mission is meant, and in what order they come."""

from ircbot.chat.call import Call
from ircbot.engine import Arguments, Refusal, by_name, exact
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.missions.sizes import DIFFICULTIES


def missions_of(call: Call) -> dict[str, Mission]:
    """Those that the speaker may see, the longest chain first and each chain in its order."""
    missions = by_name(call.sheets.shelf.all(Mission))
    led_to = {name for one in missions.values() for name in _sequels(one) if name != one.name}
    chains = [_chain(name, missions) for name in missions if name not in led_to]
    in_order = [name for chain in sorted(chains, key=len, reverse=True) for name in chain]
    return {name: missions[name] for name in (*in_order, *missions)}


def next_mission(call: Call) -> Mission | None:
    """The one that the last led to, or else the start of a chain that has not been won."""
    if following := call.table.sheets.shelf.get(Mission, call.campaign.next_mission):
        return following
    missions = missions_of(call).values()
    led_to = {name for one in missions for name in _sequels(one) if name != one.name}
    played = led_to.union(call.campaign.missions_won)
    return next((one for one in missions if one.name not in played), None)


def read_mission(call: Call, args: Arguments) -> tuple[Mission, str]:
    """`[NAME] [easy|fair|hard]`, as the mission and the difficulty or ""."""
    missions = missions_of(call)
    difficulty = "" if exact(args.text, missions) else args.accept_last(*DIFFICULTIES) or ""
    if not missions:
        raise Refusal(NONE_STORED)
    if not (mission := args.name(missions, "mission") if args else next_mission(call)):
        raise Refusal("Name one of the !missions.")
    return mission, difficulty


NONE_STORED = "No mission is stored. An admin can run: ircbot samples. To write one: !help mission"


def _sequels(mission: Mission) -> list[str]:
    return [name for name in (mission.next_if_lost, mission.next) if name]


def _chain(first: str, missions: dict[str, Mission]) -> list[str]:
    chain = [first]
    for name in chain:
        chain += (one for one in _sequels(missions[name]) if one in missions and one not in chain)
    return chain
