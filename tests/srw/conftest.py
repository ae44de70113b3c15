import pytest
import tomli_w

from tests.srw.arena import CANNON


@pytest.fixture
def battle(table):
    def start(at="2", blue=None, red=None, foes="Red", dice=(15, 5), **gun):
        units = [
            {"name": "Blue", "type": "real", "class": "psychic", "attack": [CANNON | gun]}
            | (blue or {}),
            {"name": "Red", "type": "real", "class": "psychic", "attack": [CANNON]} | (red or {}),
        ]
        table.load_text(
            tomli_w.dumps({"game": "srw", "unit": units, "map": [{"name": "Bay", "rows": ["..~"]}]})
        )
        table.say("<Mara> !game srw; auto Red off", "<Ann> !play Blue", "<Bo> !play Red")
        table.say(f"<Mara> !fight Blue vs {foes} at {at}", dice=dice)
        return table

    return start
