"""A game's commands for building, from its workshop."""

from dataclasses import replace

from ircbot.chat.call import Call
from ircbot.chat.command import Command, command
from ircbot.engine import FighterSheet
from ircbot.table.operation import perform
from ircbot.table.operations import building


def rebuild(call: Call, fighter: FighterSheet, line: str) -> None:
    """Follows a line for one of the workshop's edits, stores the fighter, and says what changed."""
    perform(call, building.rebuild(fighter, [line]))


def edit_command(syntax: str, example: str, summary: str) -> Command:
    """For the workshop's edit of that name. A GM can put a fighter's name and a colon first."""
    name, _, usage = syntax.partition(" ")

    @command(f"{name} [PILOT:] [LINE]", group="Pilots", example=example)
    def edit(call: Call, *, pilot: FighterSheet, line: str) -> None:
        rebuild(call, pilot, f"{name} {line}")

    return replace(edit, summary=summary, usage=f"[PILOT:] {usage}")


def new_command(
    usage: str = "FIELD N, FIELD N, ...", example: str = "", summary: str = "Makes a sheet."
) -> Command:
    """`!new`, from the game's `create`."""

    @command("new NAME[: LINE]", group="Pilots", example=example)
    def new(call: Call, *, name: str, line: str) -> None:
        perform(call, building.rebuild(None, [f"new {name}: {line}"]))

    return replace(new, summary=summary, usage=f"NAME[: {usage}]")
