"""What becomes of private replies to someone behind a bridge, who has only the channel."""

from collections.abc import Iterator

from ircbot.store import LogEntry
from ircbot.table.people.network import Reply, remark

_MOST_LINES = 3
_WITHHELD = "That answer is private, and I cannot reach you in private over a bridge."


def for_the_channel(replies: list[Reply], nick: str, channel: str) -> Iterator[Reply]:
    """Only what is known to hold no secret is passed on, and that is cut short."""
    is_withheld = False
    for reply in replies:
        if reply.target != nick:
            yield reply
        elif reply.is_public:
            first, *rest = reply.lines()
            lines = [f"{nick}: {first}", *rest[: _MOST_LINES - 1]]
            lines[-1] += " …" if len(rest) >= _MOST_LINES else ""
            yield reply._replace(target=channel, entries=[LogEntry("reply", one) for one in lines])
        elif reply.form == "prose" and not is_withheld:
            is_withheld = True
            yield remark(channel, f"{nick}: {_WITHHELD}", reply.owner)
