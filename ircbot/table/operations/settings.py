"""The game that a channel plays, its house rules and its clock."""

import json

from ircbot.engine import Refusal, Switch, find_word
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.settings import read_value
from ircbot.table.actor import Actor, Who
from ircbot.table.contents.state import Campaign
from ircbot.table.facts import Audience, Fact, Facts
from ircbot.table.fights import lifecycle
from ircbot.table.fights.clocks import duration, roughly
from ircbot.table.operation import operation
from ircbot.table.operations import chair

SHORTEST_CLOCK = 2
LONGEST_CLOCK = 7 * 24 * 3600


@operation()
def choose_game(actor: Actor, game: str) -> Facts:
    """Chooses the channel's game. The first to choose becomes its GM: for a table with none, see
    !start. Each game keeps its own seats, rules and damage."""
    table = actor.table.state
    chosen = game_called(actor, game)
    if table.gms and not actor.is_gm:
        actor.require_proof("change the game")
        raise Refusal(f"Only the GM, {actor.nick_of(table.gms[0])}, can change the game.")
    if table.runs_itself:
        chair.check_may_name_a_gm(actor)
    elif not table.gms:
        actor.require_proof("be the GM. To play with none, type !start")
        _check_may_take_the_chair(actor)
    check_may_change_game(actor)
    chair.make_gms(actor, table.gms or [actor.me])
    change_game(actor, chosen)
    yield Fact("game_chosen", game=chosen.title, gm=actor.nick_of(table.gms[0]))


def game_called(actor: Actor, name: str) -> AnyGame:
    """With no name, it is the channel's or else the first."""
    games = actor.table.services.games
    return games[find_word(name or actor.table.state.game or next(iter(games)), games, "game")]


def check_may_change_game(actor: Actor) -> None:
    table = actor.table.state
    if table.fighting and table.game not in actor.table.services.games:
        raise Refusal(f"A fight of {table.game} is on. An admin must switch its plugin back on.")
    lifecycle.check_no_fight(actor.table)


def change_game(actor: Actor, game: AnyGame) -> None:
    table = actor.table.state
    if game.id != table.game:
        actor.table.replace_fight(None)
        table.game = game.id
    table.campaigns.setdefault(game.id, Campaign())


def check_not_a_side_channel(actor: Actor) -> None:
    linked = actor.table.services.glances.table_linked_to(actor.channel)
    if linked and not actor.is_keeper_or_admin:
        raise Refusal(
            f"This channel looks at the table in {linked}. Only an operator can give it a game, "
            f"until the GM there types: !link {actor.channel} off"
        )


def _check_may_take_the_chair(actor: Actor) -> None:
    services, channel = actor.table.services, actor.channel
    if actor.is_keeper_or_admin:
        return
    check_not_a_side_channel(actor)
    if not services.network.has_operators(channel):
        return
    own = (one for one in services.store.sheets(channel=channel) if one.key.channel)
    kept = (json.loads(one.body) for one in (*own, *services.store.things(channel, None)))
    if any(one.get("secret") or one.get("gm_notes") for one in kept):
        raise Refusal("Only an operator of the channel, or an admin, can become its first GM.")


@operation(Who.GM, "set a rule")
def set_rule(actor: Actor, rule: Switch, setting: str) -> Facts:
    """The GM can set it."""
    value = actor.campaign.rules[rule.name] = read_value(setting, rule.name, rule.values)
    actor.table.sheets.unfiltered.rules = actor.rules(actor.require_game())
    if actor.fighting:
        actor.table.fight.state.rules = actor.rules(actor.require_game())
    yield Fact("house_rule_set" if rule.house else "rule_set", rule=rule.name, value=value)


@operation(Who.GM, "set the style")
def set_style(actor: Actor, brief: bool = False) -> Facts:
    actor.table.state.brief = brief
    yield Fact("style_brief" if brief else "style_full")


@operation(Who.KEEPERS, "switch inline rolls")
def switch_inline(actor: Actor, on: bool = False) -> Facts:
    """An operator or GM has me roll the dice in this channel's talk: [[2d6]] anywhere in a line or
    an action, and a line that starts with dice or with "roll"."""
    actor.table.state.inline = on
    yield Fact("inline_on" if on else "inline_off")


@operation(looks=True)
def show_clock(actor: Actor) -> Facts:
    """Shows or sets how long a player has to answer, as 90s, 5m or 1d12h. A reminder comes at half
    time, and at the end the autopilot stands in."""
    actor.require_game()
    yield from _clock(actor, "asker")
    yield from _time_left(actor, "asker")


@operation(Who.GM, "set the clock")
def set_clock(actor: Actor, time: int = 0) -> Facts:
    actor.table.state.clock, actor.table.state.clock_paused = within_limits(time), False
    return _clock(actor, "table")


@operation(Who.GM, "set the clock")
def extend_clock(actor: Actor, extra: int) -> Facts:
    """+1d gives the open question that much more; or with none open, every question."""
    table = actor.table.state
    if table.clock_paused:
        raise Refusal("The clock is paused. After !clock resume, the question has its full time.")
    if not (timed := actor.table.fight.timed() if actor.fighting else None):
        if not table.clock:
            raise Refusal("The clock is off. Set it first, as in: !clock 1d")
        table.clock = within_limits(table.clock + extra)
        yield from _clock(actor, "table")
        return
    table.extra_time = {timed[0]: within_limits(table.extra_time.get(timed[0], 0) + extra)}
    yield Fact("clock_extended", time=roughly(extra))
    yield from _time_left(actor, "table", extra)


@operation(Who.GM, "set the clock")
def pause_clock(actor: Actor, pause: bool = False) -> Facts:
    actor.table.state.clock_paused = pause
    if actor.fighting:
        actor.table.fight.ask_again |= not pause
    return _clock(actor, "table")


@operation(Who.GM, "set the clock")
def set_own_clock(actor: Actor, nick: str, time: int = 0, same: bool = False) -> Facts:
    """With a nick it is for that person alone, until you say !clock NICK same."""
    table, fold_nick = actor.table.state, actor.table.services.network.fold
    # One who plays by post is seldom in the channel, so those with a seat need not be.
    known = {fold_nick(actor.table.members.last_nick(one)): one for one in table.people()}
    person = known.get(fold_nick(nick)) or actor.person_at(nick)
    table.own_clocks[person] = within_limits(time)
    if same:
        del table.own_clocks[person]
    if actor.fighting:
        actor.table.fight.ask_again = True
    return _clock(actor, "table")


def _time_left(actor: Actor, to: Audience, added: int = 0) -> Facts:
    left = actor.table.services.time_left(actor.channel)
    if left is not None and actor.fighting and (question := actor.table.fight.question):
        person = actor.table.state.player_of(actor.table.fight.state.units[question.unit])
        nick = actor.table.members.last_nick(person or "")
        yield Fact("time_left", to, nick=nick, time=roughly(left + added))


def within_limits(seconds: int) -> int:
    if seconds and not SHORTEST_CLOCK <= seconds <= LONGEST_CLOCK:
        raise Refusal(f"The clock runs for {SHORTEST_CLOCK} seconds to a week.")
    return seconds


def _clock(actor: Actor, to: Audience) -> Facts:
    table, nick_of = actor.table.state, actor.table.members.last_nick
    if to == "table" and actor.fighting:  # Opening it has the running clock set anew.
        actor.table.fight.timed()
    if table.clock_paused and (table.clock or table.own_clocks):
        yield Fact("clock_paused", to)
        return
    yield Fact("clock" if table.clock else "clock_off", to, time=duration(table.clock))
    for person, seconds in table.own_clocks.items():
        kind = "own_clock" if seconds else "own_clock_off"
        yield Fact(kind, to, nick=nick_of(person), time=duration(seconds))
