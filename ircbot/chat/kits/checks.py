"""`!check`, as every game shares it."""

from typing import Any

from ircbot.chat.call import Call, own_checker
from ircbot.chat.kits import check_reading
from ircbot.chat.wording import verdict
from ircbot.engine import Arguments, Checks, Misuse, Modifiers, Roll, read_remark, signed
from ircbot.engine.kernel.game import AnyGame
from ircbot.table.characters import Character, Stats, named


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
    # The result holds no secret figure, and the channel has seen any name that was typed in it.
    call.speak_only_of(*[checker.who] if checker and not call.speaking_for else ())
    if checker:
        roll = call.keep(checker.roll(call, stats, uses_up_modifiers=not call.private))
        shown = call.viewer.explained(roll)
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
    contest = f"{named(stats)} against {against}{remark}"
    return f"{roll.who} checks {contest}: {roll.total} v {other.total}, {won}"


def read_check_terms(call: Call, args: Arguments, game: AnyGame) -> Modifiers:
    """For `!odds`: all that such a check would add, the GM's modifiers last."""
    checker, stats = _read_checker(call, args, _checks(game))
    if check_reading.names_opposition(args):
        raise Misuse("For the odds of an opposed check, give both bonuses: !odds 7 vs 5.")
    args.comment()
    if not checker:
        return stats
    what, terms = checker.terms(stats)
    return terms | (checker.machine[1].boosts_for(what) if checker.machine else {})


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
        return own_checker(call) if call.speaking_for else None, number
    checker = own_checker(call)
    return checker, check_reading.read_stats(args, [checker])


def _names_nobody(args: Arguments, against: object) -> bool:
    return against is None and args.text.lower().startswith("vs")


def _roll_for_speaker(call: Call, game: AnyGame, number: Stats) -> tuple[Roll, str]:
    checks = _checks(game)
    throw, added = checks.throw(call.dice, number, call.rules(game))
    bonus = sum(added.values())
    roll = call.keep(Roll(call.speaker.nick, "check", throw.faces, added, throw.value + bonus))
    return roll, f"{checks.show(throw)}{signed(bonus) if added else ''} = {roll.total}"
