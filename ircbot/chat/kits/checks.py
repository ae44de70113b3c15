"""`!check`, as every game shares it."""

from typing import Any

from ircbot.chat import characters
from ircbot.chat.call import Call, viewer_of
from ircbot.chat.characters import NUMBER, Character, Stats
from ircbot.chat.kits import check_reading
from ircbot.chat.kits.check_reading import Opponent
from ircbot.engine.kernel.checks import Checks
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.rolls import Modifiers, Roll, signed
from ircbot.engine.parsing.arguments import Arguments
from ircbot.engine.parsing.remarks import read_remark
from ircbot.engine.refusal import Misuse
from ircbot.text import series


def run_check(call: Call, args: Arguments, game: AnyGame) -> str:
    """Reads a number or stats, then `vs N` or `vs NAME [STAT]`, then a comment; and rolls."""
    checks = _checks(game)
    checker, stats = _read_checker(call, args, checks)
    against = check_reading.read_opposition(call, args, stats)
    unopposed = (
        " Nobody here has that name, so it is unopposed." if _names_nobody(args, against) else ""
    )
    args.text = args.text.lstrip(",").strip()
    remark = read_remark(args)
    # What follows holds no secret figure, so it can be said wherever it was asked for.
    call.discretion.handled_secret = False
    if checker:
        roll = call.keep(checker.roll(call, stats, uses_up_modifiers=not call.private))
        shown = viewer_of(call).explained(roll)
    else:
        roll, shown = _roll_for_speaker(call, game, stats)
    if not call.private and (against is not None or call.speaking_for):
        call.table.transaction.is_a_step = True
    if against is None:
        return f"{roll.who} checks{remark}: {shown}{checks.remark(roll.total)}" + (
            f".{unopposed}" if unopposed else ""
        )
    if isinstance(against, int):
        return f"{roll.who} checks{remark} vs {against}: {shown}, {verdict(roll.total >= against)}"
    # Or a player could burn a foe's modifiers.
    uses_up = call.is_gm and not call.private
    other = call.keep(against.character.roll(call, against.stats, uses_up_modifiers=uses_up))
    won = verdict(checks.beats(roll.total, other.total))
    contest = f"{named(stats)} against {named_foe(against)}{remark}"
    return f"{roll.who} checks {contest}: {roll.total} v {other.total}, {won}"


def read_check_terms(call: Call, args: Arguments, game: AnyGame) -> Modifiers:
    """For `!odds`: all that such a check would add, the GM's modifiers last."""
    checker, stats = _read_checker(call, args, _checks(game))
    if check_reading.names_opposition(args):
        raise Misuse("For the odds of an opposed check, give both bonuses: !odds 7 vs 5.")
    args.comment()
    if not checker:
        return stats
    call.discretion.handled_secret |= checker.is_secret
    what, terms = checker.terms(stats)
    return terms | (checker.machine[1].boosts_for(what) if checker.machine else {})


def verdict(success: bool) -> str:
    return "success" if success else "failure"


def named(stats: Stats) -> str:
    names = [
        stat.replace("_", " ") for stat, times in stats.items() if stat != NUMBER and times > 0
    ]
    return series(names) or f"at {stats.get(NUMBER, 0):+}"


def named_foe(opponent: Opponent) -> str:
    name = opponent.character.name
    whose = name if opponent.stats.keys() == {NUMBER} else f"{name}'s"
    return f"{whose} {named(opponent.stats)}"


def _checks(game: AnyGame) -> Checks[Any, Any]:
    if game.checks is None:
        raise TypeError(f"The game {game.id} has no `checks`")
    return game.checks


def _read_checker(
    call: Call, args: Arguments, checks: Checks[Any, Any]
) -> tuple[Character | None, Stats]:
    """None is the speaker, who needs no sheet."""
    if not args:
        raise Misuse("Give a modifier or a stat.")
    if number := check_reading.read_number(args, checks):
        return characters.own(call) if call.speaking_for else None, number
    checker = characters.own(call)
    call.discretion.handled_secret |= checker.is_secret
    return checker, check_reading.read_stats(args, [checker])


def _names_nobody(args: Arguments, against: object) -> bool:
    return against is None and args.text.lower().startswith("vs")


def _roll_for_speaker(call: Call, game: AnyGame, number: Stats) -> tuple[Roll, str]:
    checks = _checks(game)
    throw, added = checks.throw(call.dice, number, call.rules(game))
    bonus = sum(added.values())
    roll = call.keep(Roll(call.speaker.nick, "check", throw.faces, added, throw.value + bonus))
    return roll, f"{checks.show(throw)}{signed(bonus) if added else ''} = {roll.total}"
