"""Changes a build by lines of commands, and checks what comes of them."""

from collections.abc import Iterable

from ircbot.engine.kernel.dice import Dice
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.parsing.arguments import Arguments
from ircbot.engine.parsing.names import unknown, valid_name
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.bench import Bench
from ircbot.engine.sheets.shelf import Flaw
from ircbot.text import fold

NEW = "new"


class _NoDice(Dice):
    def _face(self, sides: int) -> int:
        raise Refusal("Dice are thrown only in chat.")


def edited(game: AnyGame, bench: Bench, lines: Iterable[str], dice: Dice | None = None) -> Bench:
    """Another bench, on which the lines have been followed. Its build is not yet checked."""
    bench = bench.copy()
    for line in lines:
        if (args := Arguments(line)).chained:
            raise Refusal("Give one command at a time.")
        if (command := fold(args.word())) == NEW:
            _make(game, bench, args, dice or _NoDice())
        elif edit := game.workshop.edits.get(command):
            edit(bench, args.rest(), dice or _NoDice())
        else:
            raise Refusal(unknown(command, game.workshop.edits, "command"))
    return bench


def check_legal(game: AnyGame, bench: Bench) -> None:
    """It also tidies the sheets. A builder has seen no file, and so is told no field."""
    try:
        for sheet in bench.sheets:
            game.kind_of(sheet).check(sheet, bench.shelf)
    except Flaw as flaw:
        raise Refusal(flaw.problem) from None


def check(game: AnyGame, bench: Bench, before: Bench) -> None:
    """Refuses a build that is illegal, or that has gone over a budget since `before`."""
    check_legal(game, bench)
    if not bench.is_gm:
        game.fighter.check_gm_only(bench.fighter, before.fighter)
    if bench.is_bound:
        game.check_budgets(bench.fighter, bench.shelf, before.shelf)


def tried(game: AnyGame, bench: Bench, lines: Iterable[str]) -> Bench | None:
    """What comes of the lines, if they would be accepted."""
    try:
        check(game, after := edited(game, bench, lines), bench)
    except Refusal:
        return None
    return after


def _make(game: AnyGame, bench: Bench, args: Arguments, dice: Dice) -> None:
    choices = args.split_off(":") or game.workshop.first_choices
    sheets = game.create(valid_name(args.rest()), choices, bench.shelf, dice)
    bench.fighter = None
    for sheet in sorted(sheets, key=lambda one: not isinstance(one, game.fighter.type)):
        bench.put(sheet, is_new=True)
