"""`!shop`, and what a change or a refusal says."""

import random
import re

import pytest

from benchmarks.builds import variation
from ircbot.engine import Refusal
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.workshop import editing
from ircbot.engine.workshop.ledger import ledger_of
from ircbot.sheets.files import read_rivals
from tests.building.players import budget_of, stored
from tests.missions.arena import CASTS
from tests.support.table import GAMES, samples_of


def heard(table, line):
    return " ".join(table.lines(f"<Ann> {line}")).replace("-> Ann: ", "").replace("… ", "")


def lines_in(said):
    """The commands that a reply offers."""
    return re.findall(r": (!(?!shop)[a-z]+ [^.]+)\.", said)


def is_accepted(table, line):
    before = table.store.sheets()
    said = table.say(f"<Ann> {line}.")  # As it is copied, with the full stop.
    return table.store.sheets() != before and "over budget" not in said


def test_every_line_that_the_shop_offers_works(built):
    said = heard(built, "!shop")
    words = re.search(r"add a word: (.*)\.", said)[1].split(", ")
    offered = lines_in(said) + [one for word in words for one in lines_in(heard(built, f"!shop {word}"))[:3]]  # fmt: skip
    assert len(lines_in(said)) >= 4
    for line in offered:
        assert is_accepted(built, line), line
        built.say("<Mara> !undo")


def test_a_newcomer_who_follows_the_hints_gets_a_fighter_with_a_weapon(sampled, game):
    table = sampled(game)
    assert "!new NAME" in table.refused("<Ann> !shop")
    assert "!shop" in heard(table, "!new Ash" + ": random" * (game == "mjmecha"))
    for word in ("cores", "weapons")[game != "mjmecha" :]:
        assert is_accepted(table, lines_in(heard(table, f"!shop {word}"))[-1])
    assert "no weapon" not in heard(table, "!sheet")
    assert "Round 1" in table.say(f"<Mara> !fight Ash vs {CASTS[game].foe}")


def test_every_sample_can_spend_the_first_reward(sampled, game):
    first = next(one for one in samples_of(GAMES[game]) if isinstance(one, Mission))
    table = sampled(game)
    for name in GAMES[game].workshop.rivals:
        table.say(f"<Ann> !play {name}", f"<Mara> !award {name} {first.reward}")
        assert is_accepted(table, lines_in(heard(table, "!shop"))[0]), name


def test_a_rich_pilot_always_has_something_to_buy(sampled):
    table = sampled()
    table.say("<Ann> !play Wren", "<Mara> !award Wren 300 mbp")
    while offered := lines_in(heard(table, "!shop marks")):
        table.say(f"<Ann> {offered[0]}")
    assert budget_of(table, "MBP", "Wren").left < 30


def test_the_shop_gives_a_price_an_effect_and_what_is_displaced(sampled):
    table = sampled()
    table.say("<Ann> !new Ash: Classic, Nuclear, Remade, Advanced, Civilian, Master Duelist")
    table.say("<Ann> !build Spark: Medium core, Standard arm, Standard legs, Sword")
    said = heard(table, "!shop bazooka")
    assert "pen 10" in said
    assert "in place of Sword, 9 MBP: !refit -Sword, +Bazooka." in said
    assert "at Medium: bazooka (was nothing)" in said
    assert "you have all" in heard(table, "!shop medium core")
    assert "Did you mean weapons?" in table.refused("<Ann> !shop wepons")


def test_a_change_is_told_without_the_rest_of_the_sheet(built, game):
    line, effect = {
        "mjmecha": ("refit +Jammer", "evasion 13 (was 12)"),
        "mechastellar": ("refit evade +1", "Evade 5 (was 4)"),
        "pilz": ("mount gun: level 2", "railgun 2"),
        "srw": ("upgrade rt", "Evasion 13 (was 12)"),
    }[game]
    [said] = built.lines(f"<Ann> !{line}")
    assert effect in said
    assert len(said) < 200


@pytest.mark.parametrize(
    ("game", "lines", "warning"),
    [
        ("mjmecha", "refit +Thruster wing, +Thruster wing, +Weapon pod, +Weapon pod", "-2 on every roll"),
        ("mjmecha", "refit -Rifle", "no weapon"),
        ("mjmecha", "refit +Drone core", "cockpit"),
        ("mechastellar", "refit -beam rifle, unarmed", "no weapon"),
        ("pilz", "unmount gun", "no weapon"),
        ("pilz", "refit serpent, cockpit head", "One hit of 80 on the head"),
        ("srw", "scrap gun", "no weapon"),
    ],
)  # fmt: skip
def test_a_crippling_change_is_warned_of_at_once_and_on_the_sheet(built, lines, warning):
    assert "Warning" not in heard(built, "!sheet")
    assert warning in heard(built, f"!{lines}")
    assert warning in heard(built, "!sheet")


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("mjmecha", "refit +Sword, +Knife"),
        ("mjmecha", "refit +Siege cannon, +Gun drones, +Energy shield, +Missile rack"),
        ("mjmecha", "build Big: Light core, Sprinter legs, Heavy arm, Siege cannon Mk 6, Energy shield"),
        ("mechastellar", "new Zed: 30, hp 99999, gun big 30x99999 range 9"),
        ("mechastellar", "refit evade +3"),
        ("pilz", "mount beam in legs: beam cannon 3, homing 3"),
        ("pilz", "refit weapons 4"),
        ("srw", "weapon gun: damage 20"),
        ("srw", "new Zed: real, ace, dex 30"),
    ],
)  # fmt: skip
def test_a_refusal_gives_a_line_that_works(built, line):
    [better] = lines_in(built.refused(f"<Ann> !{line}").replace("\n… ", " "))
    assert is_accepted(built, better)


def test_a_refusal_for_want_of_a_hand_says_what_fills_them(sampled):
    said = sampled().say("<Ann> !play Wren", "<Ann> !refit +Knife")
    assert "Beam sabre" in said.partition("This would work")[0]


WINGED = "<Ann> !build Spark: Drone core, Thruster wing, Thruster wing, Jammer in right wing, Claws in left wing"  # fmt: skip


@pytest.mark.parametrize("game", ["mjmecha"])
@pytest.mark.parametrize(
    ("change", "gear"),
    [
        ("-Thruster wing", ["Claws in core", "Jammer in right wing"]),
        ("-right wing", ["Jammer in core", "Claws in right wing"]),
        ("-right wing, -left wing", ["Jammer in core"]),
        ("-right wing, +Thruster wing", ["Jammer in right wing", "Claws in left wing"]),
        ("Jammer in core, claws mk III", ["Jammer in core", "Claws Mk 3 in left wing"]),
    ],
)
def test_gear_follows_a_refit_of_the_component_that_holds_it(built, change, gear):
    built.say(WINGED, f"<Ann> !refit {change}")
    assert [part for part in built.sheet("Spark")["parts"] if " in " in part] == gear


@pytest.mark.parametrize("game", ["mjmecha"])
def test_a_mark_is_paid_for_and_counts_in_a_fight(built):
    before = budget_of(built, "MBP").spent
    built.say("<Ann> !refit core Mk 2, rifle Mk 3", "<Mara> !fight Ash vs Grunt")
    machine = built.unit("Ash").machine
    [rifle] = (mount.weapon for mount in machine.condition.mounts.values())
    assert (machine.cockpit.armour, rifle.accuracy, rifle.penetration) == (7, 5, 8)
    assert budget_of(built, "MBP").spent > before
    assert "highest mark" in built.refused("<Ann> !refit rifle Mk 7")


@pytest.mark.parametrize("game", ["mjmecha"])
def test_a_lifepath_can_be_changed_until_the_first_fight_or_award(built):
    built.say("<Ann> !spend body 2; choose Urchin")
    assert (built.sheet("Ash")["lifepath"][2], built.sheet("Ash")["mecha"]) == ("Urchin", "Spark")
    assert built.sheet("Ash")["growth"]["spent"] == ["body", "body"]
    built.say("<Mara> !award Ash 5 mbp")
    assert "cannot be changed" in built.refused("<Ann> !choose Nuclear")


@pytest.mark.parametrize(
    ("game", "line"),
    [("mjmecha", "choose Urchin"), ("pilz", "refit serpent"), ("srw", "upgrade super")],
)
def test_what_made_a_fighter_stands_after_a_fight(built, game, line):
    built.say(f"<Mara> !fight Ash vs {CASTS[game].foe}", "<Mara> !end")
    assert "has been in a fight" in built.refused(f"<Ann> !{line}")


@pytest.mark.parametrize("game", ["pilz"])
@pytest.mark.parametrize(
    ("change", "fields"),
    [
        ("gun: level 2", {"level": 2}),
        ("gun: railgun 2, scope", {"level": 2, "mod": "scope"}),
        ("gun: subtype railgun 2", {"subtype": "railgun", "subtype_level": 2}),
        ("gun in legs", {"part": "legs"}),
    ],
)
def test_a_pilz_weapon_changes_without_being_typed_again(built, change, fields):
    [before] = built.sheet("Ash")["gear"]
    built.say(f"<Ann> !mount {change}")
    assert built.sheet("Ash")["gear"] == [before | fields]


def test_the_lines_of_a_build_make_the_same_build(built):
    game, fighter, shelf = stored(built)
    for one, its_shelf in [(fighter, shelf), *read_rivals(game, shelf.rules)]:
        again = variation.built(game, game.workshop.recipe(one, its_shelf))
        editing.check_legal(game, again)
        made, original = (
            ledger_of(game, again.fighter, again.shelf),
            ledger_of(game, one, its_shelf),
        )
        assert (made.figures, made.purses) == (original.figures, original.purses), one.name


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_taps_leaves_a_build_that_can_be_shown(game, seed):
    rules, chance = GAMES[game], random.Random(seed)
    bench = variation.built(rules, ["new Ash"])
    bench.is_draft, followed = True, 0
    for _ in range(120):
        lines = [line for ware in rules.workshop.wares(bench) for line in (ware.buy, ware.sell)]
        try:
            bench = editing.edited(rules, bench, [chance.choice(list(filter(None, lines)))])
        except Refusal:
            continue
        followed += 1
        assert ledger_of(rules, bench.fighter, bench.shelf).figures
        assert rules.workshop.recipe(bench.fighter, bench.shelf)
        rules.workshop.card(bench.fighter, bench.shelf)
    assert followed > 90


def test_a_change_in_a_fight_is_said_to_count_from_the_next(built, game):
    purchase = re.search(r"!((?:refit|mount|weapon) [^.]*)\.", heard(built, "!shop weapons"))[1]
    assert "next fight" not in heard(built, f"!{purchase}")
    built.say("<Mara> !undo", f"<Mara> !auto {CASTS[game].foe} off; fight Ash vs {CASTS[game].foe}")
    assert "It counts from the next fight." in heard(built, f"!{purchase}")


@pytest.mark.parametrize("game", ["mjmecha"])
def test_advice_does_not_leave_out_all_that_was_wanted(built):
    built.say("<Ann> !refit +Siege cannon, +Energy shield")
    assert "This would work: !refit -Siege cannon." not in heard(built, "!refit -Siege cannon, +Phase veil")  # fmt: skip


@pytest.mark.parametrize("game", ["mjmecha"])
def test_the_shop_warns_of_more_strain_on_a_pilot_who_has_too_much(built):
    assert "Warning: Strain" in heard(
        built, "!refit +Thruster wing, +Thruster wing, +Thruster wing"
    )
    assert "Warning: Strain" in heard(built, "!shop thruster wing")


@pytest.mark.parametrize("game", ["pilz"])
def test_the_shop_does_not_list_what_no_points_could_buy(built):
    built.say("<Ann> !mount saw in legs: melee 1")
    assert "saw with flak" in (said := heard(built, "!shop saw").lower())
    assert "machine gun" not in said
