"""Commands that several games offer in the same way."""

from collections.abc import Callable
from dataclasses import replace

from ircbot.engine.parsing.arguments import Arguments
from ircbot.engine.parsing.names import valid_name
from ircbot.engine.refusal import Misuse
from ircbot.referee.commands.call import Call
from ircbot.referee.commands.command import Command, command


@command("pass", group="Orders")
def pass_command(call: Call, args: Arguments) -> None:
    """Ends your turn."""
    call.acting.on_turn().done = True


def move_commands(move: Callable[[Call, Arguments], None]) -> tuple[Command, ...]:
    """`!move`, `!close`, `!open` and `!hold` for a grid, from what `!move` does."""

    @command("move toward [NAME] [to N] | away [NAME] | SQUARE", group="Orders", example="toward")
    def move_(call: Call, args: Arguments) -> None:
        """Moves toward a unit or the nearest foe, stopping N away; or away; or to a square such
        as C4. Add your action after a semicolon."""
        move(call, args)

    @command("close [NAME] [to N]", group="Orders")
    def close(call: Call, args: Arguments) -> None:
        """The same as !move toward."""
        move(call, Arguments(f"toward {args.rest()}"))

    @command("open [NAME]", group="Orders")
    def open_(call: Call, args: Arguments) -> None:
        """The same as !move away."""
        move(call, Arguments(f"away {args.rest()}"))

    @command("hold", group="Orders")
    def hold(call: Call, args: Arguments) -> None:
        """Stays where you are. You can also just !attack or !pass."""
        call.acting.on_turn()
        call.table.fight.ask_again = True

    return move_, close, open_, hold


def new_command(usage: str, example: str, summary: str) -> Command:
    """`!new`, from the game's `create`."""

    @command(f"new NAME: {usage}", group="Pilots", example=example)
    def new(call: Call, args: Arguments) -> None:
        game, desk, line = call.require_game(), call.sheets, args.split_off(":")
        if not line:
            raise Misuse("Give a name, a colon and the choices.")
        sheets = game.create(valid_name(args.rest()), line, desk.shelf, call.dice)
        for sheet in sheets:
            desk.create(sheet)
        call.announce(f"{call.speaker.nick} makes {sheets[0].name}.")
        call.reply(*game.kind_of(sheets[0]).describe(sheets[0], desk.shelf))

    return replace(new, summary=summary)
