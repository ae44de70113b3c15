import pytest
import tomli_w

from tests.pilz.arena import BODY, TRAITS, pool


@pytest.fixture
def arena(table):
    def start(dummy_gear=(), zones="Field", foes="Dummy", **gun):
        sheets = [
            {
                "name": "Gun",
                "gear": [{"name": "gun", "part": "torso"} | gun],
                "tuning": {"weight": 1, "finesse": -1},
            },
            {"name": "Dummy", "gear": list(dummy_gear)},
        ]
        table.load_text(
            tomli_w.dumps({"game": "pilz", "mecha": [s | TRAITS | {"part": BODY} for s in sheets]})
        )
        table.say(
            f"<Mara> !game pilz; auto Dummy off; map {zones}", "<Ann> !play Gun", "<Bo> !play Dummy"
        )
        order = [
            die
            for rank in range(2 + foes.count(",") + foes.count(" vs "))
            for die in pool(9 - rank)
        ]
        table.say(f"<Mara> !fight Gun vs {foes}", dice=order)
        return table

    return start
