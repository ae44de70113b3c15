"""`!help`, which is always there."""

from collections.abc import Mapping

from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.parsing.arguments import Arguments
from ircbot.referee.commands.call import Call
from ircbot.referee.commands.command import Command, command
from ircbot.referee.commands.router import Router, usage
from ircbot.text import fold, series


def help_command(router: Router) -> Command:
    @command("help [COMMAND]", group="Table", example="roll", aliases=("commands",))
    def help_(call: Call, args: Arguments) -> None:
        """Lists the commands, or explains one."""
        _help(router, call, args)

    return help_


def _help(router: Router, call: Call, args: Arguments) -> None:
    game = call.table.transaction.game_id
    if word := fold(router.bare(args.rest())).partition(" ")[0]:
        found = router.describable(word, game)
        also = f"Also !{', !'.join(found.aliases)}." if found.aliases else ""
        call.aside(found.summary, also, f"Usage: {usage(found)}")
        return
    groups: dict[str, list[str]] = {}
    for found in router.commands(game):
        groups.setdefault(found.group, []).append(f"!{found.name}")
    call.aside(
        _first_steps(router.games, game),
        *(f"{group}: {' '.join(names)}." for group, names in groups.items()),
        "!help COMMAND explains one. Chain commands with a semicolon.",
    )


def _first_steps(games: Mapping[str, AnyGame], game: str) -> str:
    if game in games:
        return (
            f"This channel plays {games[game].title}. See !roster, take one with "
            "!play NAME, and the GM calls !fight A vs B. An order that gets no reply was accepted."
        )
    starts = series((f"!game {name}" for name in games), "or")
    return f"I roll dice and referee mecha fights. To begin as GM: {starts}." if games else ""
