import pytest
from msgspec.structs import replace

from ircbot.sheets.differences import differences
from tests.support.table import GAMES, samples_of


def sample(game, name):
    return next(sheet for sheet in samples_of(GAMES[game]) if sheet.name == name)


def test_a_change_inside_a_table_is_named_by_its_path():
    adder = sample("pilz", "Adder")
    fangs, _, screen = adder.gear
    changed = replace(adder, gear=[replace(fangs, level=2), screen], tuning=adder.tuning | {"finesse": 1})  # fmt: skip
    assert differences(adder, changed) == [
        "gear fangs level from 3 to 2", "gear spitter removed", "tuning finesse from none to 1",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("weapons", "told"),
    [
        (["a", "b", "a"], ['weapons "a" 2 added']),
        (["b", "a"], ["weapons in another order"]),
        (list("abcdefghijkl"), [*(f'weapons "{one}" added' for one in "cdefghij"), "2 more"]),
    ],
)
def test_a_list_is_told_by_its_items(weapons, told):
    old = replace(sample("mechastellar", "Lark"), weapons=["a", "b"])
    assert differences(old, replace(old, weapons=weapons)) == told
