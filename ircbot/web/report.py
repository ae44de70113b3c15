"""A whole fight as one page that needs nothing else."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from importlib.resources import files
from typing import Any

from msgspec import structs

from ircbot.engine import Fight, Refusal
from ircbot.engine.kernel.game import AnyGame
from ircbot.store import Revision, Store
from ircbot.table.contents.state import StoredFight, Table, decode_table
from ircbot.table.fights.narration import line_up, verdict
from ircbot.table.log.reading import Exchange, as_amended, public_exchange
from ircbot.web.luck import luck
from ircbot.web.pages import render
from ircbot.web.rollers import Rollers
from ircbot.web.scene import Figure, Scene, scene


def render_report(store: Store, games: Mapping[str, AnyGame], history: list[Revision]) -> str:
    """`history` is the fight's revisions that still stand."""
    channel, number = history[0].channel, history[0].fight
    table, stored = _last_state(store, history)
    if not (game := games.get(table.game)):
        raise Refusal(f"That fight was one of {table.game}, whose plugin is switched off.")
    fight = stored.open(game)
    nicks = {person.id: person.nick for person in store.people()}
    ends, logs = list[Fight[Any]](), list[list[Exchange]]([[]])
    rollers = Rollers(history, table, fight, nicks)
    for revision in as_amended(history):
        if revision.start and (again := revision.start.round):
            del ends[again - 1 :]
            logs[again - 1 :] = [[exchange for log in logs[again - 1 :] for exchange in log]]
        finished, typed_in = _round_ends(store, game, revision, stored), len(logs)
        ends += finished
        logs += ([] for _ in finished)
        if exchange := public_exchange(revision):
            _file(exchange, logs, typed_in)
    scenes = [scene(game, end, rollers.players_in(end.round)) for end in [*ends, fight]]
    return render(
        "report.html",
        channel=channel,
        number=number,
        game=game,
        date=datetime.fromtimestamp(history[0].time, UTC).date(),
        title=line_up(fight),
        outcome=verdict(fight) if fight.over else "The fight is still on.",
        rounds=list(zip(scenes, _changes(scenes), logs, strict=True)),
        luck=luck(rollers.rolls(), game.die) if game.die else [],
        style=files(__package__).joinpath("static", "board.css").read_text(encoding="utf-8"),
    )


def _last_state(store: Store, history: list[Revision]) -> tuple[Table, StoredFight]:
    for revision in reversed(history):
        if revision.serial:
            table = decode_table(store.state(revision.channel, revision.serial)[1])
            if table.fight and table.fight.number == revision.fight:
                return table, table.fight
    raise Refusal("That fight was taken back.")


def _round_ends(
    store: Store, game: AnyGame, revision: Revision, last: StoredFight
) -> list[Fight[Any]]:
    """They are in the version of the revision's state; or if that was pruned, of the last."""
    if not revision.serial or not (bodies := store.round_ends(revision.channel, revision.serial)):
        return []
    stored = decode_table(store.state(revision.channel, revision.serial)[1]).fight or last
    return [structs.replace(stored, body=body).open(game) for body in bodies]


def _file(exchange: Exchange, logs: list[list[Exchange]], typed_in: int) -> None:
    """A round that was taken back has no log, so a roll made in it goes to the nearest."""
    by_round = {typed_in: exchange._replace(passages=[])}
    for passage in exchange.passages:
        number = min(max(passage.round, typed_in), len(logs))
        by_round.setdefault(number, Exchange("", "", [])).passages.append(passage)
    for number, part in by_round.items():
        logs[number - 1].append(part)


def _changes(scenes: list[Scene]) -> Iterator[list[Figure]]:
    """For each round, the units whose cards are not as the round before left them."""
    before: dict[int, object] = {}
    for one in scenes:
        now: dict[int, object] = {
            figure.unit.id: (figure.card._replace(caption=""), figure.unit.out, figure.unit.boosts)
            for figure in one.figures
        }
        yield [
            figure for figure in one.figures if before.get(figure.unit.id) != now[figure.unit.id]
        ]
        before = now
