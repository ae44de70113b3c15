"""The game that a channel plays, its house rules and its clock."""

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.engine import Arguments, Refusal, Switch, by_name, keyboard, series
from ircbot.engine.kernel.settings import read_value
from ircbot.table.contents.state import Campaign
from ircbot.table.fights import lifecycle
from ircbot.table.fights.clocks import duration, read_duration

SHORTEST_CLOCK = 2
LONGEST_CLOCK = 7 * 24 * 3600


@command("game ID", group="GM", example="mjmecha")
def game(call: Call, args: Arguments) -> str | None:
    """Chooses the channel's game. The first to choose becomes its GM. Each game keeps its own
    seats, rules and damage."""
    games, table = call.table.services.games, call.table.state
    if not args:
        now = f"This channel plays {table.game}." if table.game else "No game is chosen yet."
        return f"{now} Choose with !game {series(games, 'or')}."
    chosen = args.name(games, "game")
    if table.gms and not call.is_gm:
        raise Refusal(f"Only the GM, {call.nick_of(table.gms[0])}, can change the game.")
    if table.fighting and table.game not in games:
        raise Refusal(f"A fight of {table.game} is on. An admin must switch its plugin back on.")
    lifecycle.check_no_fight(call.table)
    if chosen.id != table.game:
        call.table.replace_fight(None)
        table.game = chosen.id
    table.gms = table.gms or [call.me]
    table.campaigns.setdefault(chosen.id, Campaign())
    call.announce(
        f"{chosen.title} it is, with {call.nick_of(table.gms[0])} as GM.",
        "Players: see !roster, then !play NAME. GM: !fight A vs B.",
    )
    return None


@command("rules [NAME [VALUE]]", group="Table", sets_up=True)
def rules(call: Call, args: Arguments) -> None:
    """Lists the rulings that can be switched, or explains one. The GM can set it."""
    played = call.require_game()
    now = call.rules(played)
    if not args:
        listed = (f"{_setting(switch, now[switch.name])};" for switch in played.switches)
        call.reply(f"{played.title} rules:", *listed, "!rules NAME explains one.")
        return
    switch = args.leading_name(by_name(played.switches), "rule")
    if not args:
        values = switch.values
        span = f"{values[0]} to {values[-1]}" if isinstance(values, range) else series(values, "or")
        setting = _setting(switch, now[switch.name])
        call.reply(
            f"{setting}: {switch.meaning}. It can be {span}; the default is {switch.default}."
        )
        return
    call.require_gm("set a rule")
    value = call.campaign.rules[switch.name] = read_value(args.rest(), switch.name, switch.values)
    call.table.sheets.shelf.rules = call.rules(played)
    if call.fighting:
        call.table.fight.state.rules = call.rules(played)
    call.announce(f"{call.speaker.nick} sets the rule {_setting(switch, value)}.")


@command("style [brief|full]", group="Story", example="brief", sets_up=True)
def style(call: Call, args: Arguments) -> str | None:
    """Shows or sets how much a fight tells. Brief leaves out the dice and the details, which !why
    and !log always have."""
    call.require_game()
    table = call.table.state
    if not args:
        return f"Fights are told in {'brief' if table.brief else 'full'}. See !help style."
    call.require_gm("set the style")
    table.brief = args.name({"brief": True, "full": False}, "style")
    how = "brief. !why and !log have the rest" if table.brief else "full"
    call.announce(f"Fights are now told in {how}.")
    return None


@command("clock [[NICK] TIME | off | pause | resume]", group="GM", example="5m", sets_up=True)
def clock(call: Call, args: Arguments) -> str | None:
    """Shows or sets how long a player has to answer, as 90s, 5m, 2h or 1d. A reminder comes at half
    time, and at the end the autopilot stands in. With a nick it is for that person alone, until
    you say !clock NICK same."""
    call.require_game()
    table = call.table.state
    if not args:
        return _clock(call)
    call.require_gm("set the clock")
    if len(args.text.split()) > 1 and not keyboard(args.text)[0].isdigit():
        _set_own_clock(call, args.word(), args)
    else:
        word = args.accept("off", "pause", "resume")
        table.clock_paused = word == "pause"
        if word in ("off", None):
            table.clock = 0 if word else _seconds(args.rest())
        if table.fighting:
            call.table.fight.ask_again |= word == "resume"
    call.announce(_clock(call))
    return None


def _set_own_clock(call: Call, nick: str, args: Arguments) -> None:
    """One who plays by post is seldom in the channel, so those with a seat need not be."""
    table, same = call.table.state, call.table.services.network.fold
    known = (one for one in table.people() if same(call.table.members.last_nick(one)) == same(nick))
    person = next(known, None) or call.person_at(nick)
    if args.accept("same", "default"):
        table.own_clocks.pop(person, None)
    else:
        table.own_clocks[person] = 0 if args.accept("off") else _seconds(args.rest())
    if table.fighting:
        call.table.fight.ask_again = True


def _setting(switch: Switch, value: object) -> str:
    return f"{switch.name} {value}" + (" (house)" if switch.house else "")


def _seconds(text: str) -> int:
    seconds = read_duration(text)
    if seconds and not SHORTEST_CLOCK <= seconds <= LONGEST_CLOCK:
        raise Refusal(f"The clock runs for {SHORTEST_CLOCK} seconds to a week.")
    return seconds


def _clock(call: Call) -> str:
    table, nick_of = call.table.state, call.table.members.last_nick
    own = [
        f"{nick_of(person)} has {duration(seconds) if seconds else 'as long as it takes'}"
        for person, seconds in table.own_clocks.items()
    ]
    but = f" But {series(own)}." if own else ""
    if table.clock_paused and (table.clock or own):
        return "The clock is paused until !clock resume."
    if not table.clock:
        return f"The clock is off: questions wait as long as it takes.{but}"
    return f"Each question has {duration(table.clock)}, with a reminder at half time.{but}"
