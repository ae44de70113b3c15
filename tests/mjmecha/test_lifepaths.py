import pytest

from ircbot.engine.kernel.dice import RandomDice
from ircbot_plugins.mjmecha.sheets import lifepaths
from ircbot_plugins.mjmecha.sheets.lifepaths import from_line
from ircbot_plugins.mjmecha.sheets.types import STATS
from tests.support.table import GAMES

PLAIN = "Classic, Belter, Nuclear, Mall Rat, Hard Knocks, Civilian"


def stats(table, name="Ash"):
    return "/".join(str(table.sheet(name)[stat]) for stat in STATS)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (
            "Classic, Nuclear, Moisture Farmer, Hard Knocks, Civilian, Gundamjacker (Mass Production)",
            "9/7/9/8/9/6",
        ),
        ("Classic, Nuclear, Otaku, Hard Knocks, Duelist, Civilian-turned-Runner", "5/6/5/6/6/6"),
        ("Loser Atavism, Nuclear, Fell Into A Cockpit", "3/3/3/3/3/3"),
        ("Atavism (loser), Belter, Nuclear, Fell Into A Cockpit, Super Robot", "3/3/3/3/3/3"),
        ("Idoru, Urchin, Remade, Advanced Learning, Socialite, Noble", "4/5/6/7/8/10"),
        ("Fast Folk, Creche, Supersoldier, Military Academy, Military Pilot, Ace", "6/9/6/7/5/7"),
        ("Angeloid, Important, Mall Rat, Duel Court, Archeologist, Duelist Manager", "3/7/8/8/4/9"),
        ("Classic, Nuclear, Remade, Advanced, Prodigy", "7/8/7/8/10/8"),
        ("Silicon Being, Nuclear, Remade, Advanced, Prodigy", "9/8/6/7/12/6"),
        ("Classic, Nuclear, Remade, Advanced, Civilian, Master Duelist", "7/8/7/8/10/8"),
        ("Classic, Nuclear, Remade, Advanced, Civilian, Master Duelist (no event)", "6/7/6/7/9/7"),
        ("Classic, Hereditary, Remade, Advanced, Civilian, Master Duelist", "6/7/6/7/9/7"),
    ],
)
def test_stats_before_free_points(seated, path, expected):
    seated.say(f"<Cy> !new Ash: {path}")
    assert stats(seated) == expected


def test_free_points_that_do_not_fit_become_mbp(seated):
    said = seated.say("<Cy> !new Ash: Classic, Nuclear, Otaku, Hard Knocks, Duelist, Runner")
    assert "The path gave 130 MBP" in said
    assert "2 free points" in said
    assert seated.sheet("Ash")["mbp"] == 270
    assert "past 6" in seated.refused("<Cy> !spend reactions")
    seated.say("<Cy> !spend bod 1, mbp 1")
    assert (stats(seated), seated.sheet("Ash")["mbp"]) == ("6/6/5/6/6/6", 280)
    assert "too few points" in seated.refused("<Cy> !spend per")


@pytest.mark.parametrize(
    ("path", "perks"),
    [
        (f"{PLAIN}, Ship Captain", ["assault ship"]),
        (f"{PLAIN}, Ship Captain (event)", ["assault ship"]),
        (f"{PLAIN}, Ship Captain (no event)", None),
        ("Classic, Important, Remade, Advanced, Civilian, Ship Captain", ["clout"]),
        (
            "Classic, Important (no event), Remade, Advanced, Civilian, Ship Captain",
            ["assault ship"],
        ),
        ("Classic, Important, Remade, Advanced, Prodigy", None),
        ("Plucky Atavism, Hereditary, Remade, Advanced, Prodigy", ["plucky"]),
        (
            "Loser Atavism, Important, Remade, Advanced, Civilian, Ship Captain",
            ["clout", "assault ship"],
        ),
        (
            "Classic, Nuclear, Remade, Advanced, Archeologist, Glowing, Noble",
            ["glowing lines", "hypertech"],
        ),
    ],
)
def test_mandatory_events_fill_the_slots_first(seated, path, perks):
    seated.say(f"<Cy> !new Ash: {path}")
    assert seated.sheet("Ash").get("perks") == perks


@pytest.mark.parametrize(
    ("path", "why"),
    [
        ("Clasic", "Did you mean Classic? Open in Lineage"),
        ("Classic, Belter, Otaku", "belongs to Youthful Misadventures. Open in Family: Nuclear"),
        ("Classic, Belter", "stops before Family. Open in Family"),
        ("Silicon Being (no event)", "mandatory"),
        ("Classic (no event)", "no event to decline"),
        ("Classic, Nuclear, Fell Into A Cockpit, Hard Knocks", "ends the lifepaths"),
        ("Classic, Nuclear, Otaku, Advanced, Prodigy, Noble", "ends the lifepaths"),
        (f"{PLAIN}, Noble, Super Robot", "needs a Defining Event"),
        (f"{PLAIN}, Gundamjacker (no event), Super Robot", "needs a Defining Event"),
        (f"{PLAIN}, Noble, Special", "GM's word"),
        (f"destiny epic, {PLAIN}, Noble", "GM's to set"),
    ],
)
def test_an_illegal_choice_says_why_and_what_is_open(seated, path, why):
    assert why in seated.refused(f"<Cy> !new Ash: {path}")


def test_special_buys_a_second_event_by_the_gms_word(seated):
    seated.say("<Mara> !allow Cy")
    assert "more events than it may take" in seated.refused(
        f"<Cy> !new Ash: {PLAIN}, Noble, Special"
    )
    seated.say(
        "<Cy> !new Ash: Classic, Important, Remade, Advanced, Civilian, Ship Captain, Special"
    )
    assert (stats(seated), seated.sheet("Ash")["perks"]) == (
        "3/4/5/5/6/7",
        ["clout", "assault ship"],
    )


def test_an_epic_destinys_free_event_gives_only_its_defining_effect(seated):
    seated.say("<Mara> !rules destiny epic; allow Cy")
    seated.say(f"<Cy> !new Ash: {PLAIN}, Master Duelist, event Ship Captain")
    ash = seated.sheet("Ash")
    assert (stats(seated), ash["perks"]) == ("10/9/11/10/10/10", ["assault ship"])
    assert "aptitudes" not in ash


def test_the_switches_set_the_base_the_destiny_and_the_budget(seated):
    seated.say("<Mara> !rules base_stat 3; rules destiny none; rules mbp 0")
    seated.say("<Cy> !new Ash: Plucky Atavism, Urchin, Fell Into A Cockpit")
    assert (stats(seated), seated.sheet("Ash")["mbp"]) == ("4/4/2/2/4/2", 0)


def test_the_pool_is_released_two_points_a_night_and_five_to_a_stat(seated):
    seated.say("<Cy> !new Ash: Loser Atavism, Nuclear, Fell Into A Cockpit")
    assert "too few points" in seated.refused("<Cy> !spend body")
    assert "Only the GM" in seated.refused("<Cy> !release")
    seated.say("<Mara> !release")
    assert "too few points" in seated.refused("<Cy> !spend body 3")
    seated.say("<Mara> !release; release Ash", "<Cy> !spend body 5")
    assert "more than 5" in seated.refused("<Cy> !spend body")
    assert (stats(seated), seated.sheet("Ash")["growth"]["pool"]) == ("8/3/3/3/3/3", 12)


def test_a_prototype_can_be_picked_later_and_only_once(seated):
    assert "!prototype" in seated.say(f"<Cy> !new Ash: {PLAIN}, Mechanical Genius")
    seated.say("<Cy> !prototype mass")
    assert stats(seated) == "7/6/8/7/7/7"
    assert "no Super Prototype" in seated.refused("<Cy> !prototype super")


def test_specialties_differ_within_a_lifepath_and_add_up_across_them(seated):
    seated.say(
        "<Cy> !new Ash: Classic, Nuclear, Supersoldier, Military Academy, Civilian, Ace Pilot"
    )
    assert "must differ" in seated.refused("<Cy> !train sniper, sniper")
    assert "no military specialty" in seated.refused("<Cy> !train cooking")
    seated.say("<Cy> !train sniper, command, recon, sniper")
    assert seated.sheet("Ash")["aptitudes"] == {
        "sniper": 6,
        "hard to kill": 1,
        "command": 3,
        "recon": 2,
    }


def test_private_menus_go_back_survive_a_restart_and_ignore_undo(seated):
    [menu, *_] = seated.lines("<Cy> !new Ash")
    assert menu.startswith("-> Cy: Ash, Lineage: 1 Classic")
    seated.say("<Cy> /msg 2", "<Cy> /msg back", "<Cy> /msg classic", "<Cy> /msg 3", "<Mara> !undo")
    seated.restart()
    assert "Ash, Family:" in seated.say("<Cy> !choose")
    assert "limits" in seated.say("<Cy> /msg 9")
    seated.say(*(f"<Cy> /msg {n}" for n in ("1", "1", "1", "1", "Gundamjacker", "1")))
    assert "Cy makes Ash" in seated.say("<Cy> /msg 3")
    assert stats(seated) == "9/7/9/8/9/6"
    assert seated.say("<Cy> /msg 1") == ""


def test_a_pilot_made_in_one_line_closes_the_menu(seated):
    seated.say("<Cy> !new Ash", f"<Cy> !new Ash: {PLAIN}, Noble")
    assert seated.say("<Cy> /msg 1") == ""


def test_only_its_maker_or_the_gm_replaces_or_edits_a_pilot(seated):
    seated.say(f"<Cy> !new Ash: {PLAIN}, Noble")
    assert "not yours" in seated.refused(f"<Ann> !new ash: {PLAIN}, Runner")
    assert "not yours" in seated.refused(f"<Ann> !new Kestrel: {PLAIN}, Runner")
    assert "not yours" in seated.refused("<Ann> !spend Ash: body")
    assert "Ash" in seated.say(f"<Cy> !new Ash: {PLAIN}, Runner", "<Mara> !spend Ash: mbp")


def test_undo_takes_back_a_new_pilot(seated):
    seated.say(f"<Cy> !new Ash: {PLAIN}, Noble", "<Cy> !spend body", "<Mara> !undo")
    assert stats(seated) == "6/5/7/8/6/8"
    seated.say("<Mara> !undo")
    assert seated.sheet("Ash") is None


def test_random_pilots_are_legal_and_average_what_the_book_wants():
    rules, dice = GAMES["mjmecha"].rules({}), RandomDice(1)
    pilots = [
        lifepaths.from_line("Ash", "random", rules, dice, cleared=False, gm=False)
        for _ in range(300)
    ]
    totals = [sum(getattr(p, stat) for stat in STATS) + p.growth.free_points for p in pilots]
    assert 6.5 < sum(totals) / len(totals) / len(STATS) < 9
    assert not any(pilot.growth.prototype for pilot in pilots)


def test_an_event_that_finds_no_slot_is_reported(seated):
    said = seated.say(
        "<Cy> !new Ash: Silicon Being (event), Important, Otaku, Advanced, Duelist, Noble"
    )
    assert "Important (no slot for its event)." in said
    assert "Did you mean sniper?" in seated.refused("<Cy> !train snipr")


def by_line(line):
    rules = GAMES["mjmecha"].rules({})
    return from_line("Ash", line, rules, RandomDice(1), cleared=True, gm=True)


EARLY = "Classic, Urchin, Mall Rat, Hard Knocks, Civilian"


@pytest.mark.parametrize("last", ["Mechanical Genius", "Master Duelist"])
def test_declining_an_event_never_pays_more_than_taking_it(last):
    assert by_line(f"{EARLY}, {last} (no event)").mbp == by_line(f"{EARLY}, {last}").mbp


def test_epics_free_event_brings_its_pool_or_its_mbp():
    path = "destiny epic, Classic, Urchin, Mall Rat, Hard Knocks, Civilian, Gundamjacker"
    assert by_line(f"{path}, event Fell Into A Cockpit").growth.pool == 18
    assert by_line(f"{path}, event Mechanical Genius").mbp == by_line(path).mbp + 60


def test_a_ship_captain_gets_the_ship_and_40_mbp_for_it(sampled):
    table = sampled()
    table.say(f"<Ann> !new Ash: {EARLY}, Ship Captain")
    assert "Left: 140 MBP" in table.say("<Ann> !build Ark: Assault Ship hull")
