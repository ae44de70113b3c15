"""The hangar page, as its script uses it."""

import html
import random
import re

import pytest

from ircbot.config import Config
from ircbot.engine.workshop.ledger import ledger_of
from ircbot.store import Store
from ircbot.web import hangar
from ircbot.web.server import create_app
from tests.building.players import PLAYERS, stored
from tests.missions.arena import CASTS
from tests.story.villains import NOTES, villain
from tests.support.table import GAMES, NOW


class Builder:
    def __init__(self, table, nick):
        self.table, self.now, self.store = table, NOW, Store(table.path)
        self.client = create_app(self.store, GAMES, now=lambda: self.now).test_client()
        [told] = table.lines(f"<{nick}> !hangar")
        assert told.startswith(f"-> {nick}: ")
        self.path = re.search(r"/hangar/\w+", told)[0]
        self.draft, self.html = {"lines": []}, self.client.get(self.path).text

    def ask(self, what, **fields):
        shown = dict(re.findall(r'data-(key|version)="(\w+)"', self.html))
        return self.client.post(f"{self.path}/{what}", json=self.draft | shown | fields)

    def show(self, *lines, **fields):
        self.draft |= {"lines": [*self.draft["lines"], *lines], **fields}
        response = self.ask("view")
        assert response.status_code == 200, response.text
        self.html = response.text
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.html)).split())

    def groups(self):
        self.show(group="")
        return re.findall(r'data-group="([^"]+)"', self.html)

    def can_save(self):
        return not re.search(r'id="save"[^>]*disabled', self.html)

    def save(self):
        assert self.ask("save").status_code == 200
        self.draft = {"lines": []}


@pytest.fixture
def open_hangar():
    builders = []

    def open_(table, nick="Ann"):
        builders.append(Builder(table, nick))
        return builders[-1]

    yield open_
    for builder in builders:
        builder.store.close()


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def table(sampled, game):
    (table := sampled(game)).say(f"<Ann> !{PLAYERS[game].start}")
    return table


def first_purchase(builder):
    builder.show(group="Weapons")
    affordable = r'class="price">[0-9].*?data-line="([^"]+)" aria-label="Take'
    return html.unescape(re.search(affordable, builder.html, re.DOTALL)[1])


def test_save_does_what_the_same_line_does_in_chat_and_is_announced(table, open_hangar):
    before, builder = table.store.sheets(), open_hangar(table)
    builder.show(line := first_purchase(builder))
    assert table.store.sheets() == before
    builder.save()
    saved = table.store.sheets()
    assert "Ann changes Ash in the hangar" in table.say("<Bo> !roster")
    assert "what Ann saved in the hangar" in table.say("<Mara> !undo")
    assert table.store.sheets() == before
    table.say(f"<Ann> !{line}")
    assert table.store.sheets() == saved


def test_a_newcomer_makes_a_fighter_and_takes_its_seat(sampled, game, open_hangar):
    builder = open_hangar(table := sampled(game))
    assert "What is your pilot called?" in builder.show()
    builder.show(*["refit +Medium core, +Light arm"] * (game == "mjmecha"), name="Ash")
    builder.show(first_purchase(builder))
    builder.save()
    said = table.say(f"<Mara> !fight Ash vs {CASTS[game].foe}")
    assert "Ann makes Ash" in said
    assert table.state.campaign.seat("Ash").person
    assert table.state.fighting


def test_an_illegal_build_is_marked_and_kept_and_cannot_be_saved(table, game, open_hangar):
    builder, before = open_hangar(table), table.store.sheets()
    dear = {
        "mjmecha": "refit +Siege cannon Mk 6, +Gun drones",
        "mechastellar": "refit hp 9999",
        "pilz": "mount big in legs: beam cannon 3, homing 3",
        "srw": "upgrade hp 9",
    }[game]
    words = builder.show(dear)
    assert "Not legal yet. It is over budget by" in words
    assert " over " in words
    assert not builder.can_save()
    assert "That costs" in builder.ask("save").text
    assert table.store.sheets() == before


@pytest.mark.parametrize("game", ["mjmecha"])
def test_gear_that_has_lost_its_place_is_not_stripped(table, open_hangar):
    builder = open_hangar(table)
    assert "Rifle needs a free hand" in builder.show("refit -Standard arm", "refit -Standard arm")
    assert "Not legal" not in builder.show("refit +Heavy arm")
    builder.save()
    assert "Rifle in right arm" in table.sheet("Spark")["parts"]


def chat_lines(builder):
    shown = re.search(r'id="recipe">(.*?)</pre>', builder.html, re.DOTALL)[1]
    return html.unescape(shown).splitlines()


def test_the_chat_lines_make_a_copy_for_a_friend_and_change_nothing_else(
    sampled, game, open_hangar
):
    table, cast = sampled(game), CASTS[game]
    table.say(f"<Ann> !play {cast.hero}", f"<Bo> !play {cast.ward}", f"<Cy> !play {cast.foe}")
    lines, before = chat_lines(open_hangar(table)), table.store.sheets()
    assert max(len(line) for line in lines) <= 351
    assert "Bo: " not in table.say(*(f"<Bo> {line}" for line in lines))
    made, original = (ledger_of(*stored(table, name)) for name in (f"{cast.hero} 2", cast.hero))
    assert (made.figures, made.purses) == (original.figures, original.purses)
    assert all(sheet in table.store.sheets() for sheet in before)
    with_the_copy = table.store.sheets()
    assert all("Cy: " in table.say(f"<Cy> {line}") for line in lines)
    assert table.store.sheets() == with_the_copy


def test_a_draft_is_saved_once_and_not_over_a_change_in_chat(table, game, open_hangar):
    builder = open_hangar(table)
    builder.show(first_purchase(builder))
    assert builder.ask("save").status_code == 200
    saved = table.store.sheets()
    assert "changed meanwhile" in builder.ask("save").text
    assert table.store.sheets() == saved


@pytest.mark.parametrize("game", ["srw"])
def test_a_step_that_chat_has_made_impossible_is_named(table, open_hangar):
    builder = open_hangar(table)
    builder.show("upgrade hp", "scrap gun")
    table.say("<Ann> !scrap gun")
    assert "!scrap gun: There is no attack" in builder.show()
    assert not builder.can_save()


def test_a_test_flight_gives_a_chance_against_each_sample(table, game, open_hangar, monkeypatch):
    monkeypatch.setattr("ircbot.simulation.flight._FIGHTS", 4)
    flown = open_hangar(table).ask("flight").text
    assert re.findall(r"<label>(\w+) .*?\d+%", flown) == list(GAMES[game].workshop.rivals)


@pytest.mark.parametrize("game", ["srw"])
def test_the_address_ends_with_time_a_new_one_or_off(table, open_hangar):
    first, second = open_hangar(table), open_hangar(table)
    assert first.ask("view").status_code == 404
    second.now += 30 * 60
    assert {second.ask(what).status_code for what in ("view", "save", "flight")} == {404}
    assert "!hangar" in second.client.get(second.path).text
    third = open_hangar(table)
    assert re.findall('data-key="\\w+', third.html) == re.findall('data-key="\\w+', first.html)
    table.say("<Ann> !hangar off")
    assert third.client.get(third.path).status_code == 404


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("mjmecha", "new Wren: destiny epic, random"),
        ("mjmecha", "build Sentry: Drone core"),
        ("mjmecha", "build random"),
        ("mjmecha", "spend Wren: body"),
        ("mechastellar", "refit unlimited, hp 9999"),
        ("mechastellar", "refit actions 2"),
        ("pilz", "award Ash 5 traits"),
        ("srw", "weapon gun: finisher"),
        ("srw", "upgrade hp; upgrade Tern: hp"),
    ],
)
@pytest.mark.parametrize("is_gm", [False, True])
def test_the_address_does_only_what_a_player_may_even_for_a_gm(table, open_hangar, line, is_gm):
    table.say(*["<Mara> !gm Ann"] * is_gm)
    builder, before = open_hangar(table), table.store.sheets()
    assert builder.ask("save", lines=[line]).status_code == 422
    assert table.store.sheets() == before


@pytest.mark.parametrize("nick", ["Ann", "Mara"])
def test_the_page_is_the_same_with_and_without_secrets(sampled, game, open_hangar, nick):
    def pages(has_secrets):
        table = sampled(game)
        table.say(f"<{nick}> !play {CASTS[game].hero}")
        if has_secrets:
            table.load_text(villain(game))
            table.say(f"<Mara> /msg gmnotes {CASTS[game].hero}: {NOTES}")
        builder = open_hangar(table, nick)
        return [builder.show(group=group) for group in builder.groups()]

    assert pages(True) == pages(False)


def test_a_secret_pilot_is_not_shown_even_to_its_own_player(table, open_hangar):
    table.say("<Mara> /msg hide Ash")
    assert "Ash" not in open_hangar(table).show()


def test_a_pilot_with_a_secrets_name_sets_it_aside_and_the_gm_is_told(sampled, game, open_hangar):
    (table := sampled(game)).load_text(villain(game))
    builder = open_hangar(table)
    builder.show(name="Tyrant")
    builder.save()
    told = [line for line in table.lines("<Bo> !roster") if "Secret Tyrant" in line]
    assert [line[:9] for line in told] == ["-> Mara: "]


@pytest.mark.parametrize("game", ["mechastellar"])
def test_a_name_is_text_and_an_address_cannot_flood_the_channel(table, open_hangar, monkeypatch):
    monkeypatch.setattr(hangar, "MOST_SAVES", 1)
    builder = open_hangar(table)
    builder.show("refit gun a<script> 1x50 range 2", group="Weapons")
    assert "a<script>" not in builder.html
    builder.save()
    builder.show("refit ace")
    assert "Get a new one" in builder.ask("save").text
    assert builder.client.post(f"{builder.path}/view", data="[").status_code == 422


def test_an_admin_who_has_switched_off_the_pages_that_write_has_no_hangar(new_table):
    table = new_table(config=Config(web_prep=False))
    assert "switched the hangar off" in table.say("<Mara> !game srw", "<Ann> !hangar")
    with Store(table.path) as store:
        assert "hangar" not in create_app(store, GAMES, prep=False).blueprints


def test_a_draft_that_goes_on_from_an_earlier_one_is_what_a_new_server_shows(table, open_hangar):
    builder, chance = open_hangar(table), random.Random(1)
    groups = builder.groups()
    for step in range(25):
        builder.show(group=html.unescape(chance.choice(groups)))
        lines = re.findall(r'data-line="([^"]+)"', builder.html) or ["nonsense"]
        builder.show(html.unescape(chance.choice(lines)))
        if step % 6 == 5:
            del builder.draft["lines"][-2]
    builder.show()
    builder.client = create_app(builder.store, GAMES, now=lambda: NOW).test_client()
    assert builder.ask("view").text == builder.html


@pytest.mark.parametrize("game", ["mechastellar"])
def test_a_draft_follows_a_change_of_the_rules(table, open_hangar):
    builder = open_hangar(table)
    assert "Not legal" in builder.show("refit hp 3900")
    table.say("<Mara> !rules points 300")
    assert "Not legal" not in builder.show()
