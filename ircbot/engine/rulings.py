"""A GM's changes to a fight: recording them, and making them again."""

from collections.abc import Iterable
from typing import Any

import msgspec

from ircbot.engine.edits import edits_between, make_edit
from ircbot.engine.kernel.decisions import Decision, Edit, SetFigure
from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.play import Play
from ircbot.engine.parsing.names import by_name
from ircbot.engine.stored import read_agenda


class RulingRecorder:
    """Any change to a fight that no decision or step accounts for is a ruling.

    So a command need do nothing to be amendable, and neither need a plugin's.
    """

    def __init__(self, play: Play[Any], as_json: bytes) -> None:
        self._play = play
        self.settle(as_json)

    def settle(self, as_json: bytes) -> None:
        """All that has happened so far is accounted for."""
        self._before, self._decided = as_json, len(self._play.decisions)

    def record(self) -> None:
        """Call it after each command."""
        now, decode = msgspec.json.encode(self._play.fight), msgspec.json.decode
        if now != self._before and len(self._play.decisions) == self._decided:
            edits = tuple(edits_between(decode(self._before), decode(now), []))
            if edits:
                self._play.record(0, ruling=edits)
        self.settle(now)


def rule_again(game: AnyGame, play: Play[Any], decision: Decision) -> None:
    if edits := [one for one in decision.ruling if isinstance(one, Edit)]:
        _make_edits(game, play.fight, edits)
    for change in decision.ruling:
        if isinstance(change, SetFigure):
            _set_figure(game, play, play.fight.units[decision.unit], change)
    play.record(decision.unit, ruling=decision.ruling)


def adds_units(decision: Decision) -> bool:
    edits = (one for one in decision.ruling if isinstance(one, Edit))
    return any(edit.path == ["units"] and edit.how == "append" for edit in edits)


def knock_out_if_wrecked(game: AnyGame, play: Play[Any], unit: Unit) -> None:
    if not unit.out and (reason := game.wrecked(unit)):
        play.knock_out(unit, reason)


def _set_figure(game: AnyGame, play: Play[Any], unit: Unit, change: SetFigure) -> None:
    if not (figure := by_name(game.figures(play.fight, unit)).get(change.name)):
        return
    value, values = change.to, figure.values
    if isinstance(values, range):
        wanted = int(value if change.by is None else int(figure.value) + change.by)
        value = min(max(wanted, values[0]), values[-1])
    if value in values:
        figure.set(value)
        knock_out_if_wrecked(game, play, unit)


def _make_edits(game: AnyGame, fight: Fight[Any], edits: Iterable[Edit]) -> None:
    data = msgspec.json.decode(msgspec.json.encode(fight))
    for edit in edits:
        make_edit(data, edit)
    edited = msgspec.json.decode(msgspec.json.encode(data), type=game.fight)
    edited.agenda = [] if edited.over else read_agenda(game, edited.agenda)
    for field in fight.__struct_fields__:
        setattr(fight, field, getattr(edited, field))
