import re
import socket
from pathlib import Path

import pytest

from tests.support.table import DUEL

DUELLISTS = "<Mara> !game mjmecha\n<Ann> !play Kestrel\n<Bo> !play Brigand\n"


def words(html):
    return " ".join(re.sub(r"<style>.*?</style>|<[^>]*>", " ", html, flags=re.DOTALL).split())


def report(cli, *arguments):
    cli("report", "#mecha", "-o", "fight.html", *arguments)
    return Path("fight.html").read_text(encoding="utf-8")


@pytest.fixture
def fought(cli):
    cli("load", DUEL)
    lines = """<Mara> !fight Kestrel vs Brigand at medium; board
<Bo> !close; attack cannon
<Ann> !attack rifle aim 1
<Ann> !pick right arm
<Ann> 3
<Ann> !gmroll d10 ambush
<Ann> /msg !check 5 ambush
<Bo> /msg !open; attack claw aim 1
<Bo> !roll d10 for <script>
<Bo> !yield
"""
    cli("console", "--dice", "7,4,3,8,10,4,6,9,2,6,5,6,9,9,1", stdin=DUELLISTS + lines)


def test_each_round_has_its_own_log_and_picture(cli, fought):
    head, first, second = re.split(r'<section id="round\d">', report(cli))
    assert "Kestrel wins." in head
    assert ("24 v 18" in first, "24 v 18" in second) == (True, False)
    assert ("Round 2, Short" in first, "Round 2, Short" in second) == (False, True)
    assert "Kestrel to Brigand: Short" in first
    assert "right arm hurt" in first
    assert ("yields" in first, "yields" in second) == (False, True)


def test_dice_are_counted_by_player_and_secret_ones_are_not(cli, fought):
    # Ann's are 7, 3, 10, 4, 9, 6 and 5. Bo's are 4, 8, 6, 2 and 6.
    said = words(report(cli))
    assert "Ann (Kestrel) 7 d10, average 6.29 against 5.5 expected" in said
    assert "Bo (Brigand) 5 d10, average 5.20" in said


def test_it_holds_nothing_private_and_needs_nothing_else(cli, fought):
    html = report(cli)
    assert not re.search("ambush|claw aim|/board/|<script|http:|https:|src=", html)
    assert "&lt;script&gt;" in html


@pytest.mark.parametrize(
    "line",
    ["mjmecha; fight Wren vs 2 Grunt", "mechastellar; fight Lark vs Anvil", "pilz; fight Warden vs Adder", "srw; fight Tern vs Dart at space"],
)  # fmt: skip
def test_a_fight_played_out_in_one_line_still_has_every_round(cli, line):
    cli("samples")
    said = cli("console", "--seed", 1, stdin=f"<Mara> !game {line}")
    rounds = re.split(r'<section id="round\d+">', report(cli))[1:]
    assert len(rounds) == int(re.search(r"(\d+) rounds in all", said)[1])
    for number, html in enumerate(rounds, 1):
        assert re.findall(r'class="opening">Round (\d+)', html) == [str(number)]
    assert len({html.partition("At its end")[2] for html in rounds}) > 1


def test_an_earlier_fight_can_be_chosen_after_the_game_has_changed(cli, fought):
    cli("samples")
    cli("console", stdin="<Mara> !game srw; fight Tern vs Dart")
    assert "Tern vs Dart" in report(cli)
    assert "Kestrel wins" in report(cli, "--fight", 1)
    assert "Its last is 2" in cli("report", "mecha", "-o", "x", "--fight", 3, fails=True)


def test_a_round_that_was_taken_back_is_gone(cli, fought):
    cli("console", stdin="<Mara> !undo\n" * 3)
    html = report(cli)
    assert "still on" in html
    assert 'id="round2"' not in html


def test_mistakes_are_named(cli, fought, monkeypatch):
    assert "No fight" in cli("report", "dice", "-o", "x", fails=True)
    assert "the store itself" in cli("report", "mecha", "-o", "mecha.db", fails=True)
    assert "No such file" in cli("report", "mecha", "-o", "no/x", fails=True)
    monkeypatch.setattr("os.nice", lambda steps: 0)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in cli("web", "--port", taken.getsockname()[1], fails=True)
    monkeypatch.setattr("ircbot.cli.board.find_spec", lambda name: None)
    assert "web extra" in cli("web", fails=True)


def test_a_line_that_spans_fights_leaves_each_its_own_report(cli, fought):
    cli("samples")
    lines = """<Mara> !fight Kestrel vs Wren
<Mara> !end; game pilz; fight Warden vs Adder; game srw; fight Tern vs Dart; game mjmecha
"""
    cli("console", "--seed", 1, stdin=lines)
    second, third, fourth = (report(cli, "--fight", number) for number in (2, 3, 4))
    assert ("is a draw" in second, "Warden" in third, "Tern" in fourth) == (True, True, True)
    assert ("Adder moves" in second, "Tern moves" in third, "Warden moves" in fourth) == (
        False,
    ) * 3
    assert "wins" in cli("log", "--fight", 3)


def test_dice_stay_with_a_copys_player_and_not_with_a_namesake(cli):
    cli("samples")
    lines = """<Mara> !game mjmecha
<Wren> !play Swift
<Mara> !fight Swift vs Wren, 2 Grunt; seat Grunt 1 Bo; end
"""
    cli("console", "--seed", 1, stdin=lines)
    said = words(report(cli))
    assert all(
        who in said for who in ("Bo (Grunt 1)", "Wren (Swift)", "Autopilot (Wren and Grunt 2)")
    )


@pytest.mark.parametrize("late", ["<Ann> !auto on", "<Ann> !leave", "<Mara> !seat Kestrel Bo"])
def test_dice_stay_with_whoever_rolled_them(cli, late):
    cli("load", DUEL)
    lines = f"<Mara> !fight Kestrel vs Brigand\n<Bo> !pass\n<Ann> !pass\n{late}\n<Mara> !end\n"
    cli("console", "--seed", 1, stdin=DUELLISTS + lines)
    assert "Ann (Kestrel) 2 d10" in words(report(cli))


@pytest.mark.parametrize(
    "line", ["pass; roll d6", "roll d6; pass", "pass; status", "pass; check 5"]
)
def test_a_rounds_opening_is_filed_under_it_whatever_shared_the_line(cli, line):
    cli("load", DUEL)
    lines = f"<Mara> !fight Kestrel vs Brigand\n<Bo> !pass\n<Ann> !{line}\n"
    cli("console", "--seed", 1, stdin=DUELLISTS + lines)
    _, first, second = re.split(r'<section id="round\d">', report(cli))
    assert ('"opening">Round 2' in first, '"opening">Round 2' in second) == (False, True)


def test_a_report_of_forty_units_is_small(cli):
    cli("samples")
    cli("console", "--seed", 1, stdin="<Mara> !game pilz; fight 20 Adder vs 20 Warden")
    assert len(report(cli).encode()) < 3_500_000 / 4
