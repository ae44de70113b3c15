"""The part of a table's page that changes, as one player or an onlooker sees it."""

from collections.abc import Mapping
from itertools import islice
from typing import Any, NamedTuple

from ircbot.engine import Fight, Option, Question, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.sheets.library import shelve
from ircbot.store import Revision, Store
from ircbot.table.contents.state import Table, decode_table
from ircbot.table.fights import sightings
from ircbot.table.fights.goal_status import deadline
from ircbot.table.fights.narration import verdict
from ircbot.table.log.reading import Exchange, as_amended, public_exchange
from ircbot.table.visibility import PUBLIC
from ircbot.text import numbered, series
from ircbot.web.news import news_for
from ircbot.web.pages import render
from ircbot.web.players import Player, players
from ircbot.web.scene import Figure, Scene, scene
from ircbot.web.season import season_view
from ircbot.web.taps import NO_TAPS, taps_for

_MOST_EXCHANGES = 30
#: A fight that the autopilot played out is one exchange, of any length.
_MOST_PASSAGES = 40


class Waiting(NamedTuple):
    figure: Figure
    words: str
    options: tuple[Option, ...]
    #: The nicks of those who are awaited after it.
    queue: list[str]
    is_paused: bool
    #: The viewer's own unit is the one that is awaited, or is in the queue.
    is_yours: bool
    is_yours_later: bool


def render_board(
    store: Store,
    games: Mapping[str, AnyGame],
    channel: str,
    nicks: Mapping[str, str],
    player: str = "",
) -> str:
    """`nicks` are those of the table's people, by their ids. `player` is the viewer's key."""
    table = decode_table(store.state(channel)[1])
    game = games.get(table.game)
    season = None
    if game and not table.fighting and (on := table.campaign.season):
        shelf = shelve(game, store.sheets(game.id, channel), channel, table.campaign.rules)
        season = season_view(game, table, on, shelf)
    if not game or not table.fight:
        return render("live.html", channel=channel, game=game, fight=None, season=season)
    fight = table.fight.open(game)
    question, playing = sightings.open_question(game, fight), players(table, fight, nicks)
    awaited = question.unit if question else None
    own = _own_unit(fight, [unit for unit, one in playing.items() if one.key == player], question)
    in_view, taps = own.id if own else awaited, NO_TAPS
    if question and in_view is not None and not fight.units[in_view].out:
        taps = taps_for(game, table.fight, in_view, question)
    shown = scene(game, fight, playing, awaited, in_view, taps)
    # Extra are read, so that private ones do not thin the log.
    revisions = as_amended(store.history(channel, table.fight.number, 5 * _MOST_EXCHANGES))
    return render(
        "live.html",
        channel=channel,
        game=game,
        fight=fight,
        season=season,
        number=table.fight.number,
        scene=shown,
        taps=taps,
        own=next((figure for figure in shown.figures if figure.unit is own), None),
        choices=_choices(fight, playing),
        waiting=question and _waiting(game, table, fight, question, shown, own),
        outcome=verdict(fight) if fight.over else "",
        log=_log(revisions, [unit.name for unit in fight.units]),
        news=news_for(own, fight, revisions),
    )


def _own_unit(fight: Fight[Any], own: list[int], question: Question | None) -> Unit | None:
    """The one that an order of theirs would go to; or, if all are out, the first."""
    awaited = (question.unit, *question.queue) if question else ()
    standing = (unit.id for unit in fight.standing())
    return next((fight.units[one] for one in (*awaited, *standing, *own) if one in own), None)


def _choices(fight: Fight[Any], playing: Mapping[int, Player]) -> dict[str, str]:
    """Each player's key, with their nick and their units."""
    units: dict[tuple[str, str], list[str]] = {}
    for unit_id, player in playing.items():
        units.setdefault((player.key, player.nick), []).append(fight.units[unit_id].name)
    return {key: f"{nick}: {series(numbered(its), most=3)}" for (key, nick), its in units.items()}


def _waiting(
    game: AnyGame, table: Table, fight: Fight[Any], asked: Question, shown: Scene, own: Unit | None
) -> Waiting:
    words, question = "", asked
    if asked.options or not shown.has_map:  # A prompt for orders only describes the map.
        words, question = sightings.question(game, fight, asked, PUBLIC)
    if not asked.options:
        words = f"{deadline(fight)} {words}".strip()
    elif not question.options:
        words = "Its options are secret, and have been sent in private."
    figures = {figure.unit.id: figure for figure in shown.figures}
    first, later = figures[question.unit], (figures[unit].player for unit in question.queue)
    queue = (one.nick for one in later if one.nick and not one.is_absent)
    return Waiting(
        first,
        words,
        question.options,
        [nick for nick in dict.fromkeys(queue) if nick != first.player.nick],
        table.clock_paused or table.player_of(first.unit) in table.away,
        first.unit is own,
        own is not None and own.id in question.queue and not figures[own.id].player.is_absent,
    )


def _log(revisions: list[Revision], names: list[str]) -> list[Exchange]:
    """Newest first."""
    exchanges = filter(None, (public_exchange(one, names) for one in reversed(revisions)))
    return list(map(_shortened, islice(exchanges, _MOST_EXCHANGES)))


def _shortened(exchange: Exchange) -> Exchange:
    left_out = max(0, len(exchange.passages) - _MOST_PASSAGES)
    return exchange._replace(passages=exchange.passages[left_out:], left_out=left_out)
