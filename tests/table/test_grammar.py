"""The usage that help shows is what parses, and a known name is never split."""

import pytest

from ircbot.chat import grammar
from ircbot.engine import Misuse

ADD = "FOES [with SIDE] [at PLACE]"


class Known:
    def __init__(self, *names):
        self._names, self.spelled_out = names, {}

    def names(self):
        return {name.lower() for name in self._names}

    def options(self, slot):
        return self._names if slot == "UNIT" else ()

    def shape(self, slot):
        return r"\d+" if slot == "NUMBER" else ""


@pytest.mark.parametrize(
    ("usage", "line", "found"),
    [
        (ADD, "Grunt", {"FOES": "Grunt"}),
        (ADD, "2 Grunt WITH Wren at long", {"FOES": "2 Grunt", "with": True, "SIDE": "Wren", "at": True, "PLACE": "long"}),
        (ADD, "Man with Gun", {"FOES": "Man with Gun"}),
        (ADD, "Man with Hat", {"FOES": "Man", "with": True, "SIDE": "Hat"}),
        ("UNIT WORD", "Man with Gun rifle", {"UNIT": "Man with Gun", "WORD": "rifle"}),
        ("drop/remove NUMBER", "remove 2", {"drop": True, "NUMBER": "2"}),
        ("pause|resume", "resume.", {"resume": True}),
        ("NAME: TEXT", "Ueda: Late: again", {"NAME": "Ueda", ":": True, "TEXT": "Late: again"}),
    ],
)  # fmt: skip
def test_a_line_is_read_by_its_usage(usage, line, found):
    assert grammar.read([usage], line, Known("Man with Gun")) == (usage, found)


@pytest.mark.parametrize(
    ("usage", "line", "cause"),
    [("NAME: TEXT", "Ueda", "colon"), ("drop NUMBER", "drop", "NUMBER"), ("on|off", "on top", "top"), ("UNIT [to] NICK", "Wren", "NICK")],
)  # fmt: skip
def test_a_line_that_does_not_fit_is_told_what_is_wrong(usage, line, cause):
    with pytest.raises(Misuse, match=cause):
        grammar.read([usage], line, Known())


def test_a_name_that_holds_with_is_added_whole(sampled):
    table = sampled()
    table.say("<Mara> !copy Grunt as Man with Gun", "<Ann> !play Wren", "<Mara> !fight Wren vs Grunt")  # fmt: skip
    table.say("<Mara> !add Man with Gun", "<Mara> !add 1 Man with Gun with Wren at long")
    assert [(unit.name, unit.side) for unit in table.fight.units[2:]] == [
        ("Man with Gun", 2),
        ("Man with Gun 1", 0),
    ]


def test_a_name_that_holds_for_is_fielded_whole(sampled):
    table = sampled()
    table.say("<Mara> !copy Grunt as Wait for Me")
    assert "2 Wait for Me for foes." in table.say("<Mara> !mission new Raid: 2 Wait for Me")
    assert "Wait for Me for allies." in table.say("<Mara> !mission force Raid: Wait for Me for allies")  # fmt: skip


def test_a_word_of_the_usage_never_fills_a_slot_of_the_same_name(sampled):
    table = sampled()
    table.say("<Mara> !mission new Raid: Grunt")
    assert "Run!" in table.say("<Mara> !mission force Raid: say Run!")
    assert "Force 2" in table.say("<Mara> /msg mission Raid")


def test_a_mission_whose_name_ends_in_a_difficulty_starts_as_it_is_written(sampled):
    table = sampled()
    table.say("<Ann> !play Wren", "<Mara> /msg mission new Play Fair: Grunt")
    assert "Siz" not in table.say("<Mara> !mission start Play Fair")
    assert table.fight.mission_state.name == "Play Fair"


@pytest.mark.parametrize(
    ("line", "look"),
    [
        ("count heat +1", "count"),
        ("mod Wren +1 cover for 2 rounds", "status Wren"),
        ("table weather: rain, fog", "table weather show"),
        ("gun", "why"),
    ],
)
def test_a_phones_full_stop_changes_nothing(sampled, line, look):
    said = []
    for stop in ("", "."):
        table = sampled()
        table.say("<Ann> !play Wren", "<Mara> !fight Wren vs Grunt", "<Mara> !macro gun d1")
        said.append(table.say(f"<Mara> !{line}{stop}", f"<Mara> !{look}"))
    assert said[0] == said[1]
