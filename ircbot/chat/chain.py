"""Runs a line of chained commands.

A refused part undoes its line. But if a refusal that follows dice could drop them, a player could
chain a command that is refused only after a miss, and so reroll until they hit. So whether dice
are kept never depends on what they showed: once they may have changed anything, they stand.
"""

import re

from ircbot.chat.call import Call
from ircbot.chat.command import Command
from ircbot.chat.router import Router, first_word, usage
from ircbot.engine import Arguments, Misuse, Refusal, Sheet, with_values
from ircbot.engine.kernel.dice import OutOfDice
from ircbot.store import StoreError
from ircbot.table.facts import Fact
from ircbot.table.visibility import Discretion
from ircbot.text import fold, keyboard

MAX_CHAIN = 12
TOO_LONG = f"A line holds at most {MAX_CHAIN} commands."
#: One roll that has a goal or takes values. The roll itself knows where the words belong.
_WORDS_GO_INSIDE = re.compile(r"[^;]*(?:[<>=≤≥$]|\b(?:vs?|versus|[da]c)\b)[^;]*", re.IGNORECASE)
_GOAL = re.compile(r"\svs\s[^;]*$", re.IGNORECASE)


class DiceStand(Exception):
    """A line failed after its dice. Its first `parts` must be run again, on the same ones."""

    def __init__(self, line: str, parts: int, cause: Exception, discretion: Discretion) -> None:
        self.line, self.parts, self.cause = line, parts, cause
        #: That of the part which failed.
        self.discretion = discretion


class Chain:
    def __init__(self, router: Router, call: Call, line: str) -> None:
        self._router, self._call, self._line = router, call, line
        self._rest = line
        #: While a macro runs: what was typed after it.
        self._after_macro: str | None = None
        self._done = 0
        #: How many parts stand whatever follows, once there are dice that do.
        self._standing: int | None = None

    def run(self) -> None:
        # Counted before any dice, so that a line that is too long is refused whole.
        if self._line.count(";") >= MAX_CHAIN and self._count_commands() > MAX_CHAIN:
            raise Refusal(TOO_LONG)
        try:
            while self._rest:
                self._run_next()
        except (StoreError, OutOfDice):
            raise
        except Exception as error:
            if self._standing is not None:
                raise DiceStand(self._line, self._standing, error, self._call.discretion) from error
            if (
                isinstance(error, Refusal)
                and ";" in self._line
                and (self._done or self._count_commands() > 1)
            ):
                raise Refusal(f"{error} None of that line was done.") from None
            raise

    def run_first(self, parts: int) -> None:
        for _ in range(parts):
            self._run_next()

    def _count_commands(self) -> int:
        return sum(map(self._is_command, keyboard(self._line).split(";")))

    def _is_command(self, text: str) -> bool:
        line = self._router.bare(text.strip())
        return self._router.knows(line) or bool(self._macro(line))

    def _macro(self, line: str) -> str:
        """One macro cannot run another, and so none can loop."""
        if self._after_macro is not None or self._router.knows(line):
            return ""
        return self._call.macro(first_word(line)[0])

    def _with_macro_begun(self, line: str) -> str:
        """The line that it stands for, with any words that follow its name."""
        if not (body := self._macro(line)):
            return line
        name, rest = first_word(line)
        typed = Arguments(rest)
        self._after_macro = typed.chained.strip("; ")
        words = typed.text if typed.text.strip(". ") else ""  # A phone adds a full stop.
        if not self._router.knows(body):
            return f"roll {name} {words}".strip()
        command = self._router.here(first_word(body)[0], self._call.table.transaction.game_id)
        if command and command.reads_macros and _WORDS_GO_INSIDE.fullmatch(keyboard(body)):
            return f"{command.name} {name} {words}".strip()
        body, words = with_values(name, body, words)
        if keyboard(words).strip().startswith(("+", "-")) and (goal := _GOAL.search(body)):
            return f"{body[: goal.start()]} {words.strip()}{goal[0]}"
        return f"{body} {words.strip()}".strip()

    def _run_next(self) -> None:
        if self._done == MAX_CHAIN:
            raise Refusal(TOO_LONG)
        router, table = self._router, self._call.table
        if self._done:
            table.transaction.checkpoint()
        if not router.knows(line := router.bare(self._rest)):
            line = self._with_macro_begun(line)
        word, rest = first_word(line)
        self._call.discretion = Discretion(self._call.private, Arguments(rest).text)
        command = router.find(word or self._rest, table.transaction.game_id)
        arguments, thrown = Arguments(rest), table.transaction.dice.thrown
        before = len(thrown)
        if table.opened_fight and not command.gives_orders:
            table.opened_fight.tell_so_far()
        if command.plays_on_first or (table.setting_up and not command.sets_up):
            table.play_on()
            if len(thrown) > before:
                self._standing, before = self._done, len(thrown)
        if command.gives_orders and table.opened_fight and table.opened_fight.amending is not None:
            raise Refusal("An amendment keeps everyone's orders. To change one, use !undo.")
        try:
            self._run_one(word, command, arguments)
            self._done += 1
        finally:
            if len(thrown) > before and not self._may_drop_dice(command, arguments):
                self._standing = self._done
        self._rest = arguments.chained.strip("; ")
        if not self._rest and self._after_macro is not None:
            self._rest, self._after_macro = self._after_macro, None

    def _may_drop_dice(self, command: Command, arguments: Arguments) -> bool:
        """Whether nothing can depend on them, or the line is refused whatever they show."""
        if self._standing is not None:
            return False
        if command.dice_change_nothing or arguments:
            return True
        following = arguments.chained.strip("; ")
        return bool(following) and not self._is_command(following)

    def _run_one(self, word: str, command: Command, arguments: Arguments) -> None:
        call, typed = self._call, arguments.text
        written, announced = len(call.table.transaction.written), call.table.speech.announced
        try:
            if not (command.alone and self._done):
                run_command(command, call, arguments)
            if command.alone and (self._done or arguments.chained.strip("; ") or self._after_macro):
                raise Refusal(f"Give !{command.name} a line of its own.")
        except Refusal:
            words = re.findall("[a-z]+", fold(typed))
            if joined := next((one for one in words if one in command.followed_by), None):
                raise Refusal(f"Put a semicolon between orders: !{word}; {joined}") from None
            raise
        call.table.speech.quotes_user |= arguments.commented
        if call.table.opened_fight:
            call.table.opened_fight.record_ruling()
        if sheets := call.table.transaction.written[written:]:
            call.reply(*call.sheets.over_budget(name for name, _ in sheets))
        if call.private and sheets and not call.is_gm:
            # Others rely on a sheet: the GM's copies are made from it, and foes read it.
            told = call.table.speech.announced > announced
            if changed := {name: None for name, is_new in sheets if not (is_new and told)}:
                how = " ".join([f"!{word}", *typed.split()])
                named = [one for one in call.sheets.shelf.all(Sheet) if one.name in changed]
                call.tell(Fact("changes_in_private", sheets=named, how=how))


def with_usage(misuse: Misuse, command: Command) -> Refusal:
    return Refusal(f"{misuse} Usage: {usage(command)}")


def run_command(command: Command, call: Call, arguments: Arguments) -> None:
    try:
        command.run(call, arguments)
        arguments.finish()
    except Misuse as misuse:
        raise with_usage(misuse, command) from None
