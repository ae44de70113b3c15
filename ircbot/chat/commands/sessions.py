"""`!session`: when talk is stored, whose, and where the log can be read."""

from msgspec.structs import replace

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.engine import Arguments, Misuse, Refusal
from ircbot.store import Session
from ircbot.table.log.talk import HOW_TO_STAY_OUT, speaker_keys
from ircbot.table.services import new_token

MAX_TITLE = 80


@command(
    "session [start [TITLE] | end | log [N] [off] | forget me | remember me]",
    group="Story",
    example="start The Dam",
)
def session(call: Call, args: Arguments) -> None:
    """Between the GM's start and end, the channel's talk is stored for a log that reads like a
    story. "log" gives the GM its address. "forget me" removes your own talk, and stores no more."""
    call.require_game()
    word = args.accept("start", "begin", "end", "stop", "log", "forget", "remember")
    if word in ("start", "begin"):
        _start(call, args.comment())
    elif word in ("end", "stop"):
        _end(call)
    elif word == "log":
        _share_log(call, args)
    elif word:
        args.accept("me")
        _set_unlogged(call, unlogged=word == "forget")
    elif args:
        raise Misuse("Say what to do.")
    elif (now := latest(call)) and now.is_open:
        call.reply(f"{now.name} is open, and talk here is stored.", HOW_TO_STAY_OUT)
    else:
        call.reply(
            "No session is open, so no talk is stored.", f"The last was {now.name}." if now else ""
        )


def latest(call: Call) -> Session | None:
    """The line itself may have started or ended one."""
    transaction = call.table.transaction
    known = [*transaction.store.memory.latest_sessions(call.channel), *transaction.change.sessions]
    return max(reversed(known), key=lambda one: one.number, default=None)


def _start(call: Call, title: str) -> None:
    call.require_gm("start a session")
    last, table = latest(call), call.table
    if last and last.is_open:
        raise Refusal(f"{last.name} is still open. First: !session end")
    if len(title) > MAX_TITLE:
        raise Refusal(f"A title has at most {MAX_TITLE} characters.")
    fight = table.state.fight
    started = Session(
        channel=call.channel,
        number=last.number + 1 if last else 1,
        title=title,
        started=table.services.wall_time(),
        first_fight=fight.number
        if fight and fight.running
        else table.transaction.next_fight_number(),
        after_revision=table.services.store.last_revision_id(),
    )
    table.transaction.change.sessions.append(started)
    table.announce(
        f"{started.name} begins. From now on, talk here is stored for its log.", HOW_TO_STAY_OUT
    )


def _end(call: Call) -> None:
    call.require_gm("end a session")
    if not (last := latest(call)) or not last.is_open:
        raise Refusal("No session is open.")
    if call.table.speech.replies or call.table.opened_fight:
        raise Refusal("Give !session end a line of its own.")
    ended = replace(last, last_revision=call.table.services.store.last_revision_id())
    call.table.transaction.change.sessions.append(ended)
    call.table.announce(f"{ended.name} ends, and talk is no longer stored. See !recap.")


def _share_log(call: Call, args: Arguments) -> None:
    call.require_gm("share a session's log")
    if not (last := latest(call)):
        raise Refusal("There has been no session here. Start one with !session start TITLE.")
    off = args.flag("off")
    number = args.number("the session", 1, last.number) if args else last.number
    memory = call.table.services.store.memory
    shared = (memory.session(call.channel, number) if number < last.number else None) or last
    shared = replace(shared, token=None if off else shared.token or new_token())
    call.table.transaction.change.sessions.append(shared)
    # An aside is never logged, so the address cannot end up in a log.
    if off:
        call.aside(f"The address of the log of session {number} no longer works.")
    else:
        address = f"{call.table.services.web_url}/log/{shared.token}"
        call.aside(
            f"The log of session {number}, for anyone who has this address: {address}",
            "Add ?format=markdown, bbcode or text for a forum, and &brief for shorter fights.",
        )


def _set_unlogged(call: Call, *, unlogged: bool) -> None:
    for key in speaker_keys(call.speaker, call.table.services.identities):
        call.table.transaction.change.unlogged[call.channel, key] = unlogged
    if unlogged:
        call.reply(
            f"All of {call.speaker.nick}'s talk here is removed, and no more is stored.",
            "To change that: !session remember me",
        )
    else:
        call.reply(f"{call.speaker.nick}'s talk here is stored again during sessions.")
