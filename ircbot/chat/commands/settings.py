"""The game that a channel plays, its house rules and its clock."""

from ircbot.chat.call import Call
from ircbot.chat.command import declare, look
from ircbot.engine import Switch, series
from ircbot.table.operations import proposals, settings


def _games(call: Call) -> str:
    game = call.table.state.game
    now = f"This channel plays {game}." if game else "No game is chosen yet."
    how = "start" if call.table.state.runs_itself else "game"
    return f"{now} Choose with !{how} {series(call.table.services.games, 'or')}."


def _rules(call: Call) -> None:
    """Lists the rulings that can be switched, or explains one."""
    game = call.require_game()
    listed = (f"{_setting(call, switch)};" for switch in game.switches)
    call.reply(f"{game.title} rules:", *listed, "!rules NAME explains one.")


def _rule(call: Call, rule: Switch) -> str:
    values = rule.values
    span = f"{values[0]} to {values[-1]}" if isinstance(values, range) else series(values, "or")
    return (
        f"{_setting(call, rule)}: {rule.meaning}. It can be {span}; the default is {rule.default}."
    )


def _setting(call: Call, switch: Switch) -> str:
    value = call.rules(call.require_game())[switch.name]
    return f"{switch.name} {value}" + (" (house)" if switch.house else "")


def _style(call: Call) -> str:
    """Shows or sets how much a fight tells. Brief leaves out the dice and the details, which !why
    and !log always have."""
    call.require_game()
    return f"Fights are told in {'brief' if call.table.state.brief else 'full'}. See !help style."


def _inline(call: Call) -> str:
    return f"Inline rolls are {'on' if call.table.state.inline else 'off'}."


COMMANDS = (
    declare(
        "game", "GM", {"": look(_games), "GAME": settings.choose_game}, "mjmecha", sheetless=True
    ),
    declare(
        "rules",
        "GM",
        {"": look(_rules), "RULE SETTING": settings.set_rule, "RULE": look(_rule)},
        sets_up=True,
    ),
    declare(
        "style",
        "GM",
        {"": look(_style), "brief|full": settings.set_style.or_without_gm(proposals.set_style)},
        "brief",
        sets_up=True,
    ),
    declare(
        "clock",
        "GM",
        {
            "": settings.show_clock,
            "TIME|off": settings.set_clock.or_without_gm(proposals.set_clock),
            "EXTRA": settings.extend_clock,
            "pause|resume": settings.pause_clock,
            "NICK TIME|off|same/default": settings.set_own_clock,
        },
        "5m",
        sets_up=True,
    ),
    declare(
        "inline",
        "Extras",
        {"": look(_inline), "on|off": settings.switch_inline},
        "off",
        sheetless=True,
    ),
)
