"""Checks, with a sheet or without."""

from ircbot.engine import (
    Arguments,
    Modifiers,
    find,
    show_faces,
    signed,
)
from ircbot.referee import Call, command
from ircbot_plugins.pilz.game import GAME
from ircbot_plugins.pilz.rules.state import Unit, passes, pool
from ircbot_plugins.pilz.sheets.types import ROLLS

MOST_BONUS = 20
_TRAITS = {"weapons": "attack"} | {roll: roll for roll in (*ROLLS, "athletics")}


@command(
    "check BONUS|TRAIT [comment]",
    group="Dice",
    example="3",
    sheetless=True,
    dice_change_nothing=True,
)
def check(call: Call, args: Arguments) -> str:
    """Rolls ten dice at 7+, with a bonus or one of your traits. Unopposed, it needs 6."""
    terms, unit, what = read_check(call, args)
    throw, bonus = pool(call.dice, terms, call.rules(GAME))
    total = call.roll(unit, what, throw, bonus).total if unit else throw.value + sum(bonus.values())
    remark = f" ({comment})" if (comment := args.comment()) else ""
    added = signed(total - throw.value) if total != throw.value else ""
    verdict = "passes" if passes(total) else "fails"
    rolled = f"{show_faces(throw.faces)} {throw.value}{added} = {total}"
    return f"{call.speaker.nick} checks{remark}: {rolled}, which {verdict}"


def read_check(call: Call, args: Arguments) -> tuple[Modifiers, Unit | None, str]:
    """The terms; and if they are a unit's own, the unit and the kind of roll."""
    if not args.text[:1].isalpha():
        return {"bonus": args.number("the bonus", -MOST_BONUS, MOST_BONUS) if args else 0}, None, ""
    unit = call.own_unit(GAME)[1]
    what = find(args.word(), _TRAITS, "trait")
    if what == "athletics":  # The pilot is on foot, so nothing of the mecha counts.
        return {"piloting": unit.stats["piloting"]}, unit, what
    return unit.terms(what), unit, what
