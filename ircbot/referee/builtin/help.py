"""`!help`, which is always there."""

from ircbot.engine.parsing.arguments import Arguments
from ircbot.referee.commands.call import Call
from ircbot.referee.commands.command import command
from ircbot.referee.commands.plugin import Plugin
from ircbot.referee.commands.router import usage
from ircbot.text import fold, series


@command("help [COMMAND]", group="Table", example="roll", aliases=("commands",))
def help_(call: Call, args: Arguments) -> None:
    """Lists the commands, or explains one."""
    router = call.services.router
    if word := fold(router.bare(args.rest())).partition(" ")[0]:
        found = router.describable(word, call.game_id)
        also = f"Also !{', !'.join(found.aliases)}." if found.aliases else ""
        call.aside(found.summary, also, f"Usage: {usage(found)}")
        return
    groups: dict[str, list[str]] = {}
    for found in router.commands(call.game_id):
        groups.setdefault(found.group, []).append(f"!{found.name}")
    call.aside(
        _first_steps(call),
        *(f"{group}: {' '.join(names)}." for group, names in groups.items()),
        "!help COMMAND explains one. Chain commands with a semicolon.",
    )


def _first_steps(call: Call) -> str:
    games = call.services.router.games
    if call.game_id in games:
        return (
            f"This channel plays {games[call.game_id].title}. See !roster, take one with "
            "!play NAME, and the GM calls !fight A vs B. An order that gets no reply was accepted."
        )
    starts = series((f"!game {name}" for name in games), "or")
    return f"I roll dice and referee mecha fights. To begin as GM: {starts}." if games else ""


PLUGIN = Plugin(commands=(help_,))
