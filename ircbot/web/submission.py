"""What a GM has sent from the prep page, kept so that it can be shown again."""

import re
from pathlib import PurePath
from typing import NamedTuple

from flask import Request

from ircbot.sheets.files import Upload, pasted
from ircbot.text import printable

#: After a file's name, as `read_files` words its problems.
_LINE = re.compile(r"(?:It is not valid \w+: .*\b)?[Ll]ine ([0-9]+)")
_MOST_QUOTED = 200


class Problem(NamedTuple):
    words: str
    #: The line that it speaks of, or 0; that line's text; and whether it is in the box.
    line: int = 0
    quote: str = ""
    is_in_the_box: bool = False


class Submission(NamedTuple):
    text: str
    files: list[Upload]
    #: The agreement of each question that has been answered.
    agreed: list[str]
    is_a_trial: bool

    @property
    def uploads(self) -> list[Upload]:
        return [*self.files, pasted(self.text)] if self.text.strip() else self.files

    @property
    def held(self) -> dict[str, str]:
        """A browser cannot be given a file to send again, so each goes back as a field's value."""
        return {f"{one.name}\n{one.data.decode(errors='replace')}": one.name for one in self.files}

    def problems(self, refusal: str) -> list[Problem]:
        lines = {one: one.data.splitlines() for one in self.uploads}
        return [self._problem(words, lines) for words in refusal.splitlines()]

    def _problem(self, words: str, lines: dict[Upload, list[bytes]]) -> Problem:
        for upload, its_lines in lines.items():
            found = words.startswith(f"{upload}: ") and _LINE.match(words, len(f"{upload}: "))
            if found and 0 < (number := int(found[1])) <= len(its_lines):
                quote = its_lines[number - 1].decode(errors="replace")[:_MOST_QUOTED]
                return Problem(words, number, quote, upload not in self.files)
        return Problem(words)


def submission_in(request: Request) -> Submission:
    """Its files are those that were chosen, or else those that the page held."""
    chosen = [(one.filename, one.read()) for one in request.files.getlist("files") if one.filename]
    held = (one.replace("\r\n", "\n").partition("\n") for one in request.form.getlist("held"))
    files = chosen or [(name, text.encode()) for name, _, text in held]
    return Submission(
        request.form.get("text", "").replace("\r\n", "\n"),
        [Upload(printable(PurePath(name).name), data) for name, data in files],
        request.form.get("replace", "").split(),
        "check" in request.form,
    )
