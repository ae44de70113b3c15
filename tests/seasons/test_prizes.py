"""Prizes and a mission's effects, which the engine works for every game."""

import pytest

from ircbot.engine import FighterSheet, Play, Setup, Shelf, distance
from ircbot.engine.kernel import agenda, effects, muster
from ircbot.engine.kernel.dice import RandomDice
from ircbot.engine.sheets.shelf import Prize
from ircbot.simulation.trials import _Autopilots
from tests.missions.arena import CASTS, mission, pass_round
from tests.seasons import flying
from tests.support.table import GAMES, samples_of


def duel(game, *prizes, foe=None):
    rules, cast = GAMES[game], CASTS[game]
    shelf = Shelf(samples_of(rules), rules.rules({}))
    play = Play(rules.stage(Setup("", shelf, {})), RandomDice(1))
    play.fight.rules = shelf.rules
    muster.deploy(
        rules, play, shelf, muster.read_sides(f"{cast.hero} vs {foe or cast.ward}", rules, shelf)
    )
    play.fight.units[0].prizes = list(prizes)
    return rules, play, *play.fight.units


def hit(rules, play, attacker, target):
    play.note_hit(attacker, target)
    effects.follow_hits(rules, play)


def apart(fight, one, other):
    if hasattr(one, "at"):
        return distance(one.at, other.at)
    return fight.steps(one)[other.zone] if hasattr(one, "zone") else fight.range(one, other)


def test_a_harpoon_pulls_and_a_ram_drives_back(game):
    harpoon = Prize(name="Harpoon", when="hit", on="foe", pulls=1)
    ram = Prize(name="Ram", when="struck", on="foe", pulls=-1, once=True)
    rules, play, hero, foe = duel(game, harpoon, ram)
    before, gaps = apart(play.fight, hero, foe), []
    for pair in ((hero, foe), (foe, hero), (foe, hero)):
        hit(rules, play, *pair)
        gaps.append(apart(play.fight, hero, foe) - before)
    assert gaps == [-1, 0, 0] and len(play.events) == 2


def test_a_real_hit_sets_a_prize_off(game):
    tar = Prize(name="Tar", when="hit", on="foe", rolls={"attack": -1}, once=True)
    rules, play, _, foe = duel(game, tar, foe=GAMES[game].starters[2])
    foe.prizes = [tar]
    agenda.advance(rules, play, _Autopilots(rules, ()))
    worked = next(one for one in play.events if isinstance(one, effects.PrizeWorked))
    (tarred,) = worked.units
    assert tarred is not worked.carrier and -1 in [one.amount for one in tarred.boosts]


def test_a_second_hit_renews_a_modifier_and_does_not_add_to_it():
    rules, play, hero, foe = duel("mjmecha", Prize(name="Tar", when="hit", on="foe", rolls={"evasion": -2}, rounds=2))  # fmt: skip
    for play.fight.round in (1, 2):
        hit(rules, play, hero, foe)
    assert [(one.amount, one.last_round) for one in foe.boosts] == [(-2, 3)]


def test_a_figure_stays_within_its_limits_and_never_wrecks():
    mend = Prize(name="Mend", when="hurt", figures={"hp": 9999})
    rules, play, hero, foe = duel("mechastellar", mend, Prize(name="Doom", when="hit", on="foe", figures={"hp": -9999}))  # fmt: skip
    full = foe.hp
    hit(rules, play, hero, foe)
    assert foe.hp == full
    for hp, after in ((hero.hp - 1, hero.hp - 1), (5, hero.hp), (5, 5)):
        hero.hp = hp
        hit(rules, play, foe, hero)
        assert hero.hp == after


def test_a_gm_awards_a_prize_of_their_own_and_it_works_and_amends(sampled, game):
    table, cast = sampled(game), CASTS[game]
    table.say(
        f"<Ann> !join {cast.hero}", "<Mara> /msg make prize Lamp: rolls attack 2, gm notes cursed"
    )
    said = table.say(f"<Mara> !award {cast.hero} Lamp")
    assert not said.startswith("->") and "+2 to attack" in said
    assert "Lamp" in table.say("<Ann> !sheet") and "cursed" not in str(table.sheet(cast.hero))
    assert "already" in table.refused(f"<Mara> !award {cast.hero} Lamp")
    assert "Only the GM" in table.refused(f"<Ann> !award {cast.hero} Harpoon")
    table.say(
        f"<Mara> !award {cast.hero} Harpoon; auto {cast.hero} on; fight {cast.hero} vs {cast.ward}"
    )
    fight = table.fight
    assert fight.over and fight.units[0].boost("attack") == 2
    table.say(f"<Mara> !amend 1: mod {cast.hero} clear")
    assert table.fight.units[0].boost("attack") == 0


def test_a_third_prize_sends_the_oldest_to_the_stash_and_it_can_be_taken_again(sampled):
    table = sampled()
    table.say("<Ann> !join", *(f"<Mara> !award Wren {one}" for one in ("Harpoon", "Paint Gun", "Red Lever")))  # fmt: skip
    assert "pulled" in table.say("<Ann> !stash")
    table.say("<Ann> !give me harpoon", "<Ann> !refit -Jammer")
    assert [one["name"] for one in table.sheet("Wren", "pilot")["prizes"]] == [
        "Red Lever",
        "Harpoon",
    ]
    assert [one.name for one in table.state.campaign.stash.pieces] == ["Paint Gun"]


def test_in_mjmecha_an_awarded_part_is_free_of_the_budget(sampled):
    table = sampled()
    table.say("<Ann> !join", "<Mara> /msg copy Jammer as Veil: mbp 60", "<Mara> !award Wren Veil")
    table.say("<Ann> !refit -Jammer, +Veil")
    assert "Veil" in " ".join(table.sheet("Foil")["parts"])


@pytest.mark.parametrize(
    ("fields", "told"),
    [("about Nice", "needs rolls"), ("rolls luck 1", 'no roll "luck"'), ("pulls 1", "Only foes"), ("on foe, rolls attack 1", "only when a hit")],
)  # fmt: skip
def test_a_prize_that_could_do_nothing_is_refused(sampled, fields, told):
    assert told in sampled().refused(f"<Mara> !make prize Dud: {fields}")


def test_a_missions_effects_reach_late_arrivals_and_run_out(sampled, game):
    table, cast = sampled(game), CASTS[game]
    fog = {"name": "Fog", "on": "foes", "rolls": {"attack": -9}, "rounds": 2}
    forces = (
        {"side": "foes", "units": f"1 {cast.foe}", "when": when} for when in ("start", "round 2")
    )
    table.load_text(mission(game, *forces, effect=[fog]))
    assert "Fog: foes have -9 to attack" in table.say(
        f"<Ann> !join {cast.ward}", "<Mara> !mission start"
    )
    table.say(f"<Mara> !auto {cast.foe} off")
    pass_round(table)
    assert [unit.boost("attack") for unit in table.fight.units] == [0, -9, -9]
    pass_round(table)
    assert not any(unit.boosts for unit in table.fight.units) and "Fog" not in table.say(
        "<Ann> !goal"
    )


def test_a_missions_terrain_is_for_it_alone(sampled):
    table = sampled()
    table.load_text(mission("mjmecha", {"side": "foes", "units": "Grunt"}, terrain="icy"))
    table.say("<Ann> !join", "<Mara> !mission start")
    assert table.fight.terrain == "icy"
    table.say("<Mara> !end", "<Mara> !fight Wren vs Grunt")
    assert table.fight.terrain == "none"
    assert 'no terrain "lava"' in table.refused(
        "<Mara> /msg mission set Cold Harbour: terrain lava"
    )


def test_a_prize_is_listed_explained_and_handed_to_a_friend(run, game):
    table, (first, second, *_) = run(game), GAMES[game].starters
    assert "Harpoon" in table.say("<Mara> !award")
    assert "Did you mean Harpoon?" in table.refused(f"<Mara> !award {first} Harpon")
    assert "pulled" in table.say("<Ann> !what harpoon")
    table.say(f"<Mara> !award {first} Harpoon")
    assert "no prize" in table.refused("<Bo> !stash put Harpoon")
    table.say("<Ann> !stash put Harpoon", "<Bo> !give me Harpoon")
    carriers = [one.name for one in flying.shelf(table).all(FighterSheet) if one.prizes]
    assert carriers == [second] and not table.state.campaign.stash.pieces


def test_a_secret_prize_is_explained_to_no_player(run):
    table = run()
    table.say("<Mara> /msg make prize Doom Bell: rolls attack 2; hide Doom Bell")
    assert "has no term" in table.refused("<Ann> !what doom bell")
