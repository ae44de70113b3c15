"""How a squad's round reads in chat."""

import re

import pytest

from ircbot.text import numbered

#: A fight of 4 v 6, and the unit that Ann plays.
FIGHTS = {
    "mjmecha": ("Bastion, Wren, Halcyon, Drover vs 6 Grunt at short", "Bastion"),
    "mechastellar": ("Anvil, Lark, Heron, Shrike vs 6 Levy at 3", "Anvil"),
    "pilz": ("Warden, Lantern, 2 Quiver vs 6 Adder", "Warden"),
    "srw": ("Colossus, Dart, Tern, Merlin vs 6 Paladin at 5", "Colossus"),
}


@pytest.fixture
def squad(sampled):
    def make(game, seed=1, style="full"):
        table, (fight, played) = sampled(game, seed), FIGHTS[game]
        table.say(f"<Ann> !play {played}; prefer auto", f"<Mara> !style {style}; fight {fight}")
        return table

    return make


def rounds_of(table, most):
    """The lines of each round that ends with the fight still on."""
    for _ in range(most):
        lines = table.lines("<Ann> !pass") if table.state.fighting else []
        if table.state.fighting:
            yield lines


@pytest.mark.parametrize("game", FIGHTS)
def test_brief_is_much_shorter_than_full(squad, game):
    def length(style):
        tables = (squad(game, seed, style) for seed in range(1, 4))
        return sum(len(line) for table in tables for lines in rounds_of(table, 2) for line in lines)

    assert length("brief") < 0.75 * length("full")


@pytest.mark.parametrize("game", FIGHTS)
def test_the_log_is_the_same_in_either_style(squad, game):
    def logged(style):
        table = squad(game, style=style)
        table.say("<Ann> !pass")
        entries = (entry for one in table.store.history("#mecha", 1) for entry in one.entries)
        return [entry.text for entry in entries if entry.round]

    assert logged("brief") == logged("full")


@pytest.mark.parametrize("style", ["full", "brief"])
@pytest.mark.parametrize("game", FIGHTS)
def test_a_round_ends_on_who_is_awaited(squad, game, style):
    rounds = list(rounds_of(squad(game, style=style), 2))
    assert rounds
    assert all("Ann" in lines[-1] for lines in rounds)


@pytest.mark.parametrize("game", FIGHTS)
def test_no_line_breaks_an_action_that_fits_in_one(squad, game):
    table = squad(game)
    lines = [line.replace(" (Ann)", "") for line in table.lines("<Ann> !pass")]
    actions = {}
    for entry in table.store.history("#mecha", 1)[-1].entries:
        if entry.action and entry.heard:
            actions.setdefault(entry.action, []).append(entry.heard)
    texts = [text for parts in actions.values() if len(text := " ".join(parts)) < 380]
    assert texts
    assert [text for text in texts if not any(text in line for line in lines)] == []


@pytest.mark.parametrize("style", ["full", "brief"])
@pytest.mark.parametrize("game", FIGHTS)
def test_a_player_is_named_when_their_unit_goes_out(sampled, game, style):
    table, (fight, played) = sampled(game), FIGHTS[game]
    foes = fight.partition(" vs ")[2]
    table.say(f"<Ann> !play {played}; prefer auto", f"<Mara> !style {style}")
    said = table.say(f"<Mara> !fight {played} vs {foes}")
    while table.state.fighting:
        said = table.say("<Ann> !pass")
    entries = table.store.history("#mecha", 1)[-1].entries
    out = next(entry for entry in entries if entry.kind == "out" and played in entry.victims)
    assert out.heard.replace(played, f"{played} (Ann)", 1) in said


def test_copies_that_miss_one_target_are_told_as_one_and_each_can_be_explained(sampled):
    table = sampled()
    table.say(
        "<Ann> !play Swift", "<Mara> !fight Swift vs 4 Grunt at medium; mod Swift +90 lasting"
    )
    said = table.say("<Ann> !pass")
    assert "Grunts 1-4 miss Swift." in said
    table.say("<Mara> !set Swift range extreme", "<Ann> !pass")
    assert "Grunts 1-4 are held at Extreme by Swift." in table.say("<Ann> !pass")
    assert not re.search(r"#\d", said)
    assert "Grunt" in table.say("<Ann> !why 3")


def test_only_the_gm_sets_the_style_and_it_is_kept(sampled):
    table = sampled()
    assert "Only the GM" in table.refused("<Ann> !style brief")
    assert "brief|full" in table.refused("<Mara> !style loud")
    table.say("<Mara> !style brief")
    table.restart()
    assert table.say("<Ann> !style").startswith("Fights are told in brief.")


@pytest.mark.parametrize(
    ("names", "folded"),
    [
        (["Ace", "Grunt 3", "Grunt 1", "Grunt 2", "Grunt 5"], ["Ace", "Grunts 1-3/5"]),
        (["Grunt 2"], ["Grunt 2"]),
        (["Levy 1", "Levy 2"], ["Levy 1/2"]),
        (["Unit 01", "Unit 02"], ["Unit 01", "Unit 02"]),
    ],
)
def test_numbered_copies_are_run_together(names, folded):
    assert numbered(names) == folded


def test_the_gm_can_name_copies_as_the_bot_does(sampled):
    table = sampled()
    table.say("<Ann> !play Swift", "<Mara> !fight Swift vs 6 Grunt at long")
    table.say("<Mara> !remove Grunts 1-3/5")
    assert [unit.name for unit in table.fight.standing()] == ["Swift", "Grunt 4", "Grunt 6"]
    assert "Grunt 7" in table.refused("<Mara> !remove Grunt 4-999").title()


@pytest.mark.parametrize("game", FIGHTS)
def test_a_removed_copy_can_be_brought_back(squad, game):
    table = squad(game)
    name = table.fight.standing()[-1].name
    table.say(f"<Mara> !remove {name}")
    assert table.unit(name).out
    count = len(table.fight.units)
    table.say(f"<Mara> !add {name}")
    assert not table.unit(name).out
    assert len(table.fight.units) == count
