"""To a player, a secret does not exist."""

import random
import re

import pytest

from ircbot.table.log.reading import public_exchange
from ircbot.web.report import render_report
from tests.story.villains import (
    NOTES,
    UNUSED,
    call_fight,
    heard_by_players,
    seat_players,
    villain,
)
from tests.support.generated import NEW
from tests.support.table import GAMES
from tests.table.test_every_operation import board_of


@pytest.fixture
def lair(sampled, game):
    table = sampled(game)
    table.load_text(villain(game))
    seat_players(table, game)
    return table


def test_twins_whose_villains_differ_give_players_the_same_view_of_him(sampled, game):
    twins = sampled(game), sampled(game)
    for stronger, table in enumerate(twins):
        table.load_text(villain(game, stronger))
        seat_players(table, game)
        table.say("<Mara> /msg auto Tyrant off")
    assert len({tuple(heard_by_players(call_fight(t, game).splitlines())) for t in twins}) == 1
    looks = [
        "status",
        "status Tyrant",
        "sheet Tyrant",
        "why",
        "odds",
        "odds attack Tyrant",
        "log",
        "look",
    ]
    for line in (f"<Ann> {how}{look}" for look in looks for how in ("!", "/msg ")):
        assert twins[0].lines(line) == twins[1].lines(line), line
    assert len({board_of(table) for table in twins}) == 1


@pytest.mark.parametrize("seed", range(4))
def test_a_whole_fight_shows_no_figure_and_no_unused_weapon(sampled, game, seed):
    table, chance = sampled(game, seed), random.Random(seed)
    table.load_text(villain(game))
    seat_players(table, game)
    heard = [call_fight(table, game)]
    attacks = ["attack", "attack", "close; attack", "close; pass", "pick 1", "pick 2", "pass"]
    for _ in range(150):
        if table.state.fighting:
            order = chance.choice([*attacks, "why", "status", "status Tyrant", "odds", "log"])
            heard += table.lines(f"<{chance.choice(['Ann', 'Bo'])}> !{order}")
            heard += [board_of(table)] if order == "status" else []
    heard.append(render_report(table.store, GAMES, table.store.history("#mecha", 1)))
    said = "\n".join(heard)
    if UNUSED not in map(str.lower, table.unit("Tyrant").weapons_shown):
        assert UNUSED not in said.lower()
    assert NOTES not in said
    assert "Throne" not in said
    for explained in re.findall(r"Tyrant, [a-z ()]+: ([^.]*)\.", said):
        assert re.fullmatch(
            r"(\[[0-9,]*\])?( with )?(secret figures)?( counts as -?\d+( \(a 1 takes off the next die\))?)? = -?\d+",
            explained,
        )
    said = said.replace("Tyrant</li>", "")  # The board's log comes straight after its turn order.
    assert not re.search(
        r"(hits|on) Tyrant[^.]*HP left|Tyrant[^.#]*(SP left|down to|armour \d)", said
    )


@pytest.mark.parametrize("secret", [True, False])
def test_a_hit_on_a_secret_machine_tells_neither_points_left_nor_armour(sampled, secret):
    """MJMecha tells those without the unit's name, so the test above cannot see them."""
    table = sampled()
    table.load_text(villain("mjmecha"))
    table.say("<Ann> !join Wren")
    if not secret:
        table.say("<Mara> !reveal Tyrant")
    table.say("<Mara> !auto Tyrant off; fight Wren vs Tyrant at short; mod Wren +40 attack")
    table.say("<Mara> !mod Wren +40 allocation; mod Wren +4 damage; as Tyrant: hold; pass")
    said = table.say("<Ann> !auto on")
    assert "damage to the" in said
    assert bool(re.search(r"down to \d|[Aa]rmour \d", said)) != secret


def test_the_gm_sees_it_all_in_private_and_says_nothing_by_accident(lair, game):
    assert "Tyrant (secret)" in lair.say("<Mara> /msg roster")
    assert "Tyrant" not in lair.say("<Mara> !roster")
    for line in (
        "!sheet Tyrant",
        "!status Tyrant",
        "!set Tyrant",
        "!repair Tyrant",
        "!auto Tyrant off",
        "/msg auto tyr on",
        "/msg undo",
    ):
        said = lair.lines(f"<Mara> {line}")
        assert said
        assert not heard_by_players(said), line
    assert NOTES in lair.say("<Mara> !sheet Tyrant")
    assert "Did you mean Tyrant" not in lair.say("<Mara> !sheet Tyrent")
    call_fight(lair, game)
    assert UNUSED in lair.say("<Mara> /msg status Tyrant").lower()
    assert "unhurt" in lair.say("<Mara> !status Tyrant")
    for line in ("!as Tyrant: attack nothing", "!as Tyrant: look", "!odds as Tyrant: attack"):
        assert UNUSED not in " ".join(heard_by_players(lair.lines(f"<Mara> {line}"))).lower()


def test_a_secret_units_question_goes_to_its_player(sampled):
    table = sampled("srw")
    table.load_text(villain("srw"))
    public, private = table.lines(
        "<Mara> !auto Tyrant off", "<Mara> !fight Tyrant vs Tern at 1", dice=[20, 1]
    )[1:]
    assert public.endswith("Mara (for Tyrant): Orders?")
    assert private.startswith("-> Mara: Mara (for Tyrant): Tyrant on ")
    assert UNUSED in private
    assert public_exchange(table.store.history("#mecha", 1)[0]).typed


def test_a_ruling_on_a_secret_unit_is_announced_without_its_figures(sampled):
    table = sampled()
    table.load_text(villain("mjmecha"))
    table.say("<Ann> !play Wren", "<Mara> !fight Wren vs Tyrant")
    assert table.lines("<Mara> /msg set Tyrant body +1") == [
        "-> Mara: Mara sets Tyrant's body to 7 (it was 6).",
        "Mara makes a ruling on Tyrant.",
    ]


def test_odds_leave_a_secret_foe_out(sampled):
    table = sampled()
    table.load_text(villain("mjmecha"))
    table.say("<Ann> !play Wren", "<Mara> !fight Wren vs Tyrant, 1 Grunt at short")
    assert "no odds against Tyrant" in table.refused("<Ann> !odds attack Tyrant whip")
    assert table.refused("<Ann> !odds attack Grunt whip").endswith("That leaves out Tyrant.")
    assert "% to hit" in table.refused("<Mara> /msg odds as Wren: attack Tyrant whip")


def test_revealing_works_in_mid_fight_and_can_be_undone(lair, game):
    call_fight(lair, game)
    assert lair.say("<Mara> /msg reveal Tyrant").startswith("Mara reveals Tyrant:")
    shown = lair.say("<Ann> /msg sheet Tyrant; status Tyrant")
    assert UNUSED in shown.lower()
    assert NOTES not in shown
    lair.say("<Mara> !undo")
    assert UNUSED not in lair.say("<Ann> /msg sheet Tyrant; status Tyrant").lower()


def test_hiding_a_sheet_keeps_its_damage_and_takes_its_machine_along(sampled):
    table = sampled()
    table.say("<Mara> !set Swift core armour 1")
    assert table.say("<Mara> /msg hide Swift") == "-> Mara: Now secret: Swift and Skua."
    assert "Skua" not in table.say("<Ann> !parts")
    assert "Reveal the pilot" in table.refused("<Mara> !reveal Skua")
    table.say("<Mara> !reveal Swift")
    assert "armour 1/7" in table.say("<Ann> !status Swift")


def test_a_player_who_takes_a_secrets_name_costs_the_gm_nothing(lair, game):
    before = lair.say("<Mara> /msg auto Tyrant off; sheet Tyrant")
    said = lair.say(f"<Cy> !new Tyrant: {NEW[game]}")
    assert "-> Mara: A player has written Tyrant, so yours is now called Secret Tyrant." in said
    assert lair.state.campaign.seat("Secret Tyrant").autopilot is False
    after = lair.say("<Mara> /msg auto Secret Tyrant off; sheet Secret Tyrant")
    assert (
        after.replace("Secret Tyrant", "Tyrant").replace("-> Mara:", "").split()
        == before.replace("-> Mara:", "").split()
    )


def test_a_players_refit_leaves_a_secret_fighters_machine_as_it_was(sampled):
    table = sampled()
    table.say("<Ann> !play Wren", "<Mara> /msg new Viper: random; build Foil for Viper")
    assert "-Chain whip" in table.say("<Ann> !refit -whip")
    assert "whip" in table.say("<Mara> /msg sheet Viper")


def test_a_machine_that_the_gm_builds_for_a_player_is_no_secret(sampled):
    table = sampled()
    table.say("<Ann> !play Wren", "<Mara> /msg build Gift for Wren: Light core")
    assert "Gift" in table.say("<Bo> !sheet Wren")
    assert table.say("<Mara> /msg set Wren body 5").startswith("Mara sets body to 5")


def test_whoever_is_seated_in_a_secret_sees_it_in_private(lair):
    assert "-> Cy: You play Tyrant, in secret." in lair.say("<Mara> /msg seat Tyrant Cy")
    said = lair.lines("<Cy> !sheet", "<Cy> !leave")
    assert all(line.startswith("-> Cy: ") for line in said)
    assert UNUSED in " ".join(said).lower()
    assert NOTES not in " ".join(said)
