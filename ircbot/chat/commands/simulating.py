"""`!simulate`, and sizing a mission before it starts. The fights are played in the background."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import msgspec

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.chat.commands import party
from ircbot.chat.commands.choosing import missions_of, read_mission
from ircbot.engine import Arguments, Fight, Misuse, Refusal, exact, plural, series
from ircbot.engine.kernel import muster
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.simulation.sizing import SECONDS, TOO_SLOW, Sizing, find_size, matchup_of
from ircbot.simulation.tally import Tally, interval
from ircbot.simulation.trials import Matchup, matchup_from
from ircbot.simulation.workers import Sampler
from ircbot.table.fights import lifecycle
from ircbot.table.jobs import Job

T = TypeVar("T")

FIGHTS = 400
_VERSUS = re.compile(r"\s(?:vs?\.?|versus)\s", re.IGNORECASE)


@command(
    "simulate A, B vs C, D [at PLACE] | MISSION [easy|fair|hard] [with A, B]",
    group="Missions",
    example="Wren vs Grunt",
)
def simulate(call: Call, args: Arguments) -> None:
    """Plays a fight or a mission many times on autopilot, with the damage that its units carry,
    and tells you in private how often each side won."""
    call.require_gm("run a simulation")
    call.discretion.handled_secret = True
    if not args:
        raise Misuse("Name the sides, or a mission.")
    if _VERSUS.search(args.text) and not exact(args.text, missions_of(call)):
        _tally_later(call, _matchup(call, args))
    else:
        _simulate_mission(call, args)
    call.reply("Simulating. That takes up to ten seconds.")


def size_and_begin(call: Call, mission: Mission, difficulty: str) -> None:
    game, fight = call.require_game(), party.on_paper(call, mission, party.seated_party(call))
    sized_for = msgspec.json.encode(fight)

    def begin(call: Call, sizing: Sizing) -> None:
        call.require_gm("start a mission")
        lifecycle.check_no_fight(call.table)
        now = call.table.sheets.shelf.get(Mission, mission.name)
        if not now or sized_for != _as_it_is_now(call, now):
            raise Refusal("The party or the mission changed while it was sized. Start it again.")
        party.begin(call, now, sizing.size, sizing.in_words(game))

    _later(call, partial(find_size, game, fight, difficulty), begin)
    names = series(unit.name for unit in fight.units)
    call.table.announce(f"Sizing the mission for {names}. That takes up to ten seconds.")


def _as_it_is_now(call: Call, mission: Mission) -> bytes:
    return msgspec.json.encode(party.on_paper(call, mission, party.seated_party(call)))


def _matchup(call: Call, args: Arguments) -> Matchup:
    game, sheets = call.require_game(), call.table.sheets
    sides = muster.read_sides(args.rest(), game, sheets.shelf)
    fight = sheets.on_paper(muster.stage_for(game, sides, sheets.stage), sides)
    for unit in fight.units:
        lifecycle.check_fit(game, unit)
    return matchup_from(game, fight, sides)


def _simulate_mission(call: Call, args: Arguments) -> None:
    game, is_a_name = call.require_game(), exact(args.text, missions_of(call))
    named = muster.read_entrants(
        "" if is_a_name else args.split_off(" with "), game, call.sheets.shelf
    )
    mission, difficulty = read_mission(call, args)
    fight: Fight[Any] = party.on_paper(call, mission, named or party.seated_party(call))
    if not difficulty:
        _tally_later(call, matchup_of(game, fight))
        return

    def tell(call: Call, sizing: Sizing) -> None:
        call.reply_privately(
            f"{mission.name}: {' vs '.join(matchup_of(game, fight, sizing.size).sides)}.",
            sizing.in_words(game),
        )

    _later(call, partial(find_size, game, fight, difficulty), tell)


def _tally_later(call: Call, matchup: Matchup) -> None:
    def tell(call: Call, tally: Tally) -> None:
        call.reply_privately(*(_tally_in_words(matchup, tally) if tally.fights else [TOO_SLOW]))

    _later(call, lambda sampler: sampler.play(matchup, 0, range(FIGHTS)), tell)


def _later(call: Call, work: Callable[[Sampler], T], then: Callable[[Call, T], None]) -> None:
    game, services = call.require_game(), call.table.services

    def on_workers() -> T:
        with Sampler(services.loaders[game.id], services.processes, SECONDS) as sampler:
            return work(sampler)

    call.table.start_later(Job(on_workers, then))


def _tally_in_words(matchup: Matchup, tally: Tally) -> list[str]:
    def rate(count: int) -> str:
        low, high = interval(count, tally.fights)
        return f"{count / tally.fights:.0%} ({low:.0%} to {high:.0%})"

    ending, count = tally.commonest_endings()[0]
    return [
        f"In {plural(tally.fights, 'fight')} on autopilot:",
        *(f"{name}: {rate(tally.winners[side])}." for side, name in enumerate(matchup.sides)),
        f"Drawn: {rate(tally.draws)}." if tally.draws else "",
        f"Most take about {plural(tally.median_length, 'round')}.",
        f"The commonest ending, in {count / tally.fights:.0%}: {ending}.",
    ]
