"""Facts in words. The sentences are in `data/wording.toml`."""

from string import Formatter
from typing import Any

from ircbot.engine import Roll, Sheet, Unit, data_file
from ircbot.table.contents.things import Macro, RandomTable
from ircbot.table.facts import Fact, Subject
from ircbot.table.fights.narration import roll_call
from ircbot.text import quoted, series

SENTENCES = data_file("ircbot.chat", "wording", dict[str, str])
_MOST_LISTED = 40
_JOINTS = {"commas": ", ", "semicolons": "; ", "sentences": " "}


def words_for(fact: Fact, actor: str) -> str:
    return _Wording(actor).of(fact)


def verdict(success: bool) -> str:
    return "success" if success else "failure"


class _Wording(Formatter):
    def __init__(self, actor: str) -> None:
        self._actor = actor

    def of(self, fact: Fact) -> str:
        return self.format(SENTENCES[fact.kind], actor=self._actor, **fact.details).strip()

    def format_field(self, value: Any, format_spec: str) -> str:
        match value:
            case _ if format_spec == "count":
                return str(len(value))
            case Fact():
                return self.of(value)
            case Sheet() | Unit() | Subject() | RandomTable() | Macro():
                return value.name
            case Roll():
                return value.explain_to_players()
            case bool() if format_spec == "verdict":
                return verdict(value)
            case list([Unit(), *_]):
                return roll_call(value)
            case list():
                items = filter(None, (self.format_field(one, "") for one in value))
                joint = _JOINTS.get(format_spec)
                return (
                    joint.join(items)
                    if joint
                    else series(items, format_spec or "and", _MOST_LISTED)
                )
        return quoted(value) if format_spec == "quoted" else format(value, format_spec)
