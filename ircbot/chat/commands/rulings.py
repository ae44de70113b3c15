"""The GM's last word on figures, modifiers and repairs."""

from ircbot.chat.call import Call
from ircbot.chat.command import declare, look, replying
from ircbot.chat.lifespans import read_lifespan
from ircbot.engine import (
    Arguments,
    Boost,
    Refusal,
    Unit,
    series,
    valid_name,
)
from ircbot.table.facts import Subject
from ircbot.table.operation import perform
from ircbot.table.operations import rulings, salvage

_ROLL_ALIASES = {"hit": "attack"} | dict.fromkeys(
    ("evade", "dodge", "defence", "defense"), "evasion"
)


def _list_figures(call: Call, unit: Subject) -> None:
    in_fight = call.table.fight.state if unit.units else None
    resting = unit.sheet if not in_fight else None
    fight, one = call.table.sheets.at_rest(resting) if resting else (in_fight, unit.units[0])
    figures = call.require_game().figures(fight, one)
    call.aside(f"{one.name}: {', '.join(f'{each.name} {each.value}' for each in figures)}.")


def _repair(call: Call, unit: Subject | None = None, part: str = "", free: bool = False) -> None:
    """Mends all of a unit's damage, or that of one part. In a season, or under !rules repairs
    paid, a player can mend their own machine for scrap. The GM adds "free" to skip the price."""
    if call.table.state.runs_itself and not call.campaign.season_on:
        raise Refusal("This table repairs everyone by itself, when a mission ends.")
    if call.table.state.runs_itself and call.fighting:
        raise Refusal("A fight is on. Repairs are made between jobs.")
    if free or not salvage.repairs_are_paid(call):
        perform(call, rulings.repair(unit, part))
    elif part:
        raise Refusal("Scrap mends a whole machine. Leave out the part.")
    else:
        pilots = [unit.sheet] if unit and unit.sheet else call.table.sheets.party()
        perform(call, salvage.pay_for_repairs(pilots))


def _repair_one(call: Call, unit: Subject, part: str = "", free: bool = False) -> None:
    _repair(call, unit, part, free)


def _modify(call: Call, group: list[Unit], bonus: int, terms: str = "") -> None:
    """Gives a unit a named modifier for its next roll, or its next of one kind. With "lasting"
    it holds for the fight, and with "for 3 rounds" for this round and two more. "Until the end of
    next round" works too. It shows in !why."""
    kinds, now = call.require_game().rolls, max(1, call.table.fight.state.round)
    terms, lasting, last_round = read_lifespan(terms, now)
    args = Arguments(terms)
    spellings = {f"{kind}s": kind for kind in kinds} | _ROLL_ALIASES
    roll = args.flag(*kinds, *spellings) or ""
    if roll:
        args.accept_last("on", "to")
    if (roll := spellings.get(roll, roll)) and roll not in kinds:
        raise Refusal(
            f"The kinds of roll are {series(kinds)}." if kinds else "Name no kind of roll."
        )
    label = valid_name(args.rest()) if args else "bonus" if bonus >= 0 else "penalty"
    perform(call, rulings.give_modifier(group, Boost(label, bonus, roll, lasting, last_round)))


COMMANDS = (
    declare(
        "set",
        "GM",
        {
            "UNIT FIGURE [to/=] VALUE": rulings.set_figure,
            "UNIT": look(_list_figures, "set figures"),
        },
        "Wren core armour 3",
        sets_up=True,
    ),
    declare(
        "repair",
        "GM",
        {"all [free]": replying(_repair), "[UNIT [PART]] [free]": replying(_repair_one)},
        "all",
    ),
    declare(
        "mod",
        "GM",
        {
            "GROUP BONUS [to] [TERMS]": replying(_modify, "give modifiers"),
            "GROUP clear": rulings.clear_modifiers,
        },
        "Wren +2 evasion cover",
        sets_up=True,
    ),
)
