"""Takes a fight back to just before one action, to be played forward again as it was recorded."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from ircbot.engine import Fight, Refusal
from ircbot.engine.kernel.decisions import Record
from ircbot.engine.kernel.dice import OutOfDice
from ircbot.engine.rewind import Replay
from ircbot.store import LogEntry, Revision, Start
from ircbot.table.contents.state import StoredFight, decode_table
from ircbot.table.fights.narration import entries_of, verdict
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.fights.seating import Seating
from ircbot.table.fights.settling import unsettle


def rewind(table: OpenTable, action: int) -> None:
    """What is done to the fight before it next plays on is the amendment."""
    transaction, stored = table.transaction, table.state.fight
    game = transaction.require_game()
    if not stored:
        raise Refusal("There is no fight to amend.")
    fight, history = stored.open(game), transaction.history()
    if action > fight.last_action_number:
        raise Refusal(f"This fight has no action #{action}.")
    start, record = _record_of(history)

    def replay() -> Replay:
        body = msgspec.Raw(msgspec.json.encode(start.fight))
        first = replace(stored, version=start.version, body=body).open(game)
        return Replay(game, first, record, transaction.checkpoint)

    whole, part = replay(), replay()
    _check_that_it_repeats(whole, fight)
    step = max(place for place, (last, _) in enumerate(whole.steps) if last < action)
    where = part.to_step(step)
    since = whole.play.take_events()[whole.steps[step][1] :]
    told_before = entries_of(since, Seating(table.state, game, fight, transaction.checkpoint))
    stored.held = stored.running  # If it leaves nobody playing, the GM is asked.
    if not stored.running:
        _reopen(table, stored, fight, history)
        told_before.append(LogEntry("verdict", verdict(fight)))

    rewound, left, waiting = part.play.fight, part.left(), stored.pending or Record()
    stored.pending = Record(left.decisions + waiting.decisions, left.dice + waiting.dice)
    stored.write(game, rewound)
    transaction.replace_state(table.state)
    transaction.is_a_step = True
    transaction.revision.start = replace(
        start, action=action, round=rewound.round, record=part.played()
    )
    live = table.open_fight(stored, rewound)
    live.amending, live.ask_again, live.play.timing = told_before, True, "amended"
    live.play.record(0, before_step=where)


def _record_of(history: list[Revision]) -> tuple[Start, Record]:
    """The latest start, and all since the fight began."""
    starts = [(place, one.start) for place, one in enumerate(history) if one.start]
    if not starts:
        raise Refusal("This fight has no record of its orders, so it cannot be amended. See !undo.")
    place, start = starts[-1]
    if start.fight is None:
        raise Refusal("The admin has pruned this fight's orders, so it cannot be amended.")
    stretches = [start.record or Record(), *(Record(r.decisions, r.dice) for r in history[place:])]
    return start, Record(
        [decision for one in stretches for decision in one.decisions],
        # A command's own dice, such as a check's, belong to no round and are not rolled again.
        [roll for one in stretches for roll in one.dice if roll.purpose.round],
    )


def _check_that_it_repeats(replay: Replay, fight: Fight[Any]) -> None:
    """It may not, if the game's rules were changed by an upgrade in the meantime."""
    with suppress(OutOfDice):
        replay.to_the_end(ended=fight.over)
    again, first = (msgspec.to_builtins(one) for one in (replay.play.fight, fight))
    if again != first:
        raise Refusal("This fight does not play again as it was recorded, so it cannot be amended.")


def _reopen(
    table: OpenTable, stored: StoredFight, fight: Fight[Any], history: list[Revision]
) -> None:
    if stored.is_final:
        raise Refusal("That fight ended before the bot was upgraded, so only !undo can change it.")
    ending = max(revision.serial or 0 for revision in history)
    then = decode_table(table.transaction.store.state(table.channel, ending)[1])
    if then.campaign.wear != table.state.campaign.wear:
        raise Refusal("Damage has been changed since that fight ended. First !undo that.")
    regulars = [fight.units[unit_id] for unit_id in stored.machines]
    unsettle(regulars, stored.number, table.transaction, table.sheets)
    for unit in fight.units:
        person = stored.players.get(unit.id)
        if person and unit.id not in stored.machines and not table.state.player_of(unit):
            table.state.campaign.sit(unit.name, person)
    stored.players, stored.changed, table.state.lobby.vote = {}, "", None
