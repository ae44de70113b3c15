"""`!simulate`. The fights are played in the background."""

from collections.abc import Callable

from ircbot.chat.call import Call
from ircbot.chat.command import declare, replying
from ircbot.engine import Refusal, plural
from ircbot.engine.kernel import muster
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.missions.sizes import FEWEST_TO_TELL, WRITTEN
from ircbot.simulation.sizing import Sizing, matchup_of, too_few
from ircbot.simulation.tally import Tally, interval
from ircbot.simulation.trials import Matchup, matchup_from
from ircbot.table.fights import lifecycle
from ircbot.table.operation import Declared
from ircbot.table.operations import missions

FIGHTS = 400
_SIMULATING = "Simulating. That takes up to ten seconds."


def _fight(call: Call, sides: list[list[muster.Entrant]]) -> str:
    """Plays a fight or a mission many times on autopilot, with the damage that its units carry,
    and tells you in private how often each side won."""
    game, sheets = call.require_game(), call.table.sheets
    fight = sheets.on_paper(muster.stage_for(game, sides, sheets.stage), sides)
    for unit in fight.units:
        lifecycle.check_fit(game, unit)
    return _tally_later(call, matchup_from(game, fight, sides))


def _mission(call: Call, mission: Mission, difficulty: str = "", party: str = "") -> str:
    game = call.require_game()
    named = muster.read_entrants(party, game, call.sheets.shelf)
    fight = missions.on_paper(call, mission, named or missions.seated_party(call))
    if difficulty in ("", WRITTEN):
        return _tally_later(call, matchup_of(game, fight))

    def tell(call: Call, sizing: Sizing) -> None:
        sides = matchup_of(game, fight, sizing.size).sides
        call.reply(f"{mission.name}: {' vs '.join(sides)}.", sizing.in_words(game))

    missions.size_later(call, fight, difficulty, _simulation(tell))
    return _SIMULATING


def _tally_later(call: Call, matchup: Matchup) -> str:
    def tell(call: Call, tally: Tally) -> None:
        if tally.fights < FEWEST_TO_TELL:
            raise Refusal(too_few(tally.fights))
        call.reply(*_tally_in_words(matchup, tally))

    missions.simulate_later(
        call, lambda sampler: sampler.play(matchup, 0, range(FIGHTS)), _simulation(tell)
    )
    return _SIMULATING


def _tally_in_words(matchup: Matchup, tally: Tally) -> list[str]:
    def rate(count: int) -> str:
        low, high = interval(count, tally.fights)
        return f"{count / tally.fights:.0%} ({low:.0%} to {high:.0%})"

    def label(side: int, name: str) -> str:
        return f"Side {side + 1}, {name}" if matchup.sides.count(name) > 1 else name

    ending, count = tally.commonest_endings()[0]
    return [
        f"In {plural(tally.fights, 'fight')} on autopilot:",
        *(
            f"{label(side, name)}: {rate(tally.winners[side])}."
            for side, name in enumerate(matchup.sides)
        ),
        f"Drawn: {rate(tally.draws)}." if tally.draws else "",
        f"Most take about {plural(tally.median_length, 'round')}.",
        f"The commonest ending, in {count / tally.fights:.0%}: {ending}.",
    ]


def _simulation(handler: Callable[..., str | None]) -> Declared[...]:
    return replying(handler, "run a simulation", private=True)


_FORMS = {
    "SIDES": _simulation(_fight),
    "[MISSION] [DIFFICULTY] [with PARTY]": _simulation(_mission),
}
COMMANDS = (declare("simulate", "Missions", _FORMS, "Wren vs Grunt"),)
