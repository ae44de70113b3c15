"""Collects what a command has to say. None of it is sent until the command is stored."""

from itertools import groupby
from typing import NamedTuple

from ircbot.referee.people.network import Reply
from ircbot.store import Line
from ircbot.text import paragraphs, wrap


class _Passage(NamedTuple):
    target: str
    aside: bool
    spoken: bool
    text: str


class Speech:
    def __init__(self) -> None:
        self._passages: list[_Passage] = []
        self._recorded = 0
        #: It holds a user's own words, which must not be touched.
        self.quotes_user = False

    def has_told(self, target: str) -> bool:
        return any(passage.target == target for passage in self._passages)

    def say(self, target: str, *texts: str, aside: bool = False, spoken: bool = True) -> None:
        self._passages += (_Passage(target, aside, spoken, text) for text in texts if text)

    def replies(self) -> list[Reply]:
        if len(self._passages) == 1 and (only := self._passages[0]).spoken:  # Most are one roll.
            return [Reply(only.target, text, only.aside) for text in wrap(only.text)]
        spoken = [passage for passage in self._passages if passage.spoken]
        return [Reply(line.target, line.text, line.aside) for line in _lines(spoken)]

    def record(self, channel: str) -> list[Line]:
        """The lines for the log, since it last asked."""
        passages, self._recorded = self._passages[self._recorded :], len(self._passages)
        return [
            Line(line.text, "" if line.target == channel else line.target, not line.spoken)
            for line in _lines(passages)
            if not line.aside
        ]


def _lines(passages: list[_Passage]) -> list[_Passage]:
    return [
        _Passage(target, aside, spoken, text)
        for (target, aside, spoken), run in groupby(passages, key=lambda passage: passage[:3])
        for text in paragraphs(passage.text for passage in run)
    ]
