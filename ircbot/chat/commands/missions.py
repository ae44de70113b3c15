"""Listing missions, and starting one."""

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.chat.commands import mission_writing as writing
from ircbot.chat.commands import party, simulating
from ircbot.chat.commands.choosing import NONE_STORED, missions_of, next_mission, read_mission
from ircbot.engine import Arguments, Refusal, exact, series
from ircbot.engine.kernel import mission_rules
from ircbot.engine.kernel.mission_sheet import MISSION_KIND, Mission
from ircbot.engine.parsing.names import find
from ircbot.table.fights import lifecycle

_MOST_LISTED = 40


@command("missions", group="Missions")
def missions(call: Call, args: Arguments) -> None:
    """Lists the missions, and says which comes next."""
    if not (known := missions_of(call)):
        raise Refusal(NONE_STORED)
    following = next_mission(call)

    def listed(one: Mission) -> str:
        marks = {
            "won": one.name in call.campaign.missions_won,
            "next": one is following,
            "secret": one.secret,
        }
        shown = ", ".join(mark for mark, holds in marks.items() if holds)
        return f"{one.name} ({shown})" if shown else one.name

    call.reply(
        f"Missions: {series(map(listed, known.values()), most=_MOST_LISTED)}.",
        "!mission NAME gives a briefing. The GM starts one with !mission start NAME.",
    )


@command(
    "mission [NAME] | start [NAME] [easy|fair|hard] | send [NAME] | new NAME: FORCE | "
    "force NAME: FORCE | set NAME: FIELD VALUE",
    group="Missions",
    example="new Raid: 2 Grunt at short scales",
)
def mission(call: Call, args: Arguments) -> None:
    """Gives a mission's briefing and goals. The GM starts one for all who have a seat: as it is
    written, or sized to them by simulation. To write one, see !what force."""
    actions = {"start": _start, "send": _send, **writing.ACTIONS}
    is_a_name = exact(args.text, missions_of(call)) is not None
    if not is_a_name and (word := args.accept(*actions)):
        call.require_gm("start a mission" if word == "start" else "change a mission")
        actions[word](call, args)
    else:
        _show(call, args)


def _show(call: Call, args: Arguments) -> None:
    state = call.table.fight.state.mission_state if call.fighting and not args else None
    running = call.table.sheets.shelf.get(Mission, state.name) if state else None
    shown = running or read_mission(call, args)[0]
    if not running:
        call.sheets.handle(shown)
    call.reply(*MISSION_KIND.describe(shown, call.sheets.shelf))
    if call.is_gm and call.private:  # A GM who also plays may not want to know.
        call.reply(*writing.secrets_of(shown))


def _start(call: Call, args: Arguments) -> None:
    lifecycle.check_no_fight(call.table)
    chosen, difficulty = read_mission(call, args)
    if difficulty:
        simulating.size_and_begin(call, chosen, difficulty)
    else:
        party.begin(call, chosen)


def _send(call: Call, args: Arguments) -> None:
    """Brings in a waiting force: the one with that unit, or else the next that waits for the GM."""
    call.discretion.handled_secret = True
    live = call.table.fight
    waiting = live.state.mission_state.waiting if live.state.mission_state else []
    in_turn = sorted(waiting, key=lambda arrival: arrival.when.kind != "gm")
    if args:
        named = {one.unit.sheet: force for force in reversed(in_turn) for one in force.recruits}
        arrival = find(args.rest(), named, "waiting unit")
    elif in_turn and in_turn[0].when.kind == "gm":
        arrival = in_turn[0]
    else:
        raise Refusal("No force waits for your word. To bring another early, name a unit of it.")
    mission_rules.arrive(live.game, live.play, [arrival])
