"""Reading the log in chat."""

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.engine import Arguments, Refusal
from ircbot.table.log.reading import rounds_of
from ircbot.text import in_pages, paragraphs

_PAGE_LINES = 5


@command("log [ROUND] [PAGE]", group="Table", example="1", plays_on_first=True)
def log(call: Call, args: Arguments) -> None:
    """Tells you in private, and in full, what happened in a round of the latest fight."""
    call.require_game()
    transaction = call.table.transaction
    rounds = rounds_of([*transaction.history(), *transaction.change.revisions])
    if not rounds:
        raise Refusal("No fight has been played here yet.")
    # The latest round may hold no more than its opening.
    acted = [number for number, entries in rounds.items() if any(one.action for one in entries)]
    latest = max(acted or rounds)
    number = args.number("the round", min(rounds), max(rounds)) if args else latest
    lines = paragraphs(entry.text for entry in rounds.get(number, ())) or ["Nothing happened."]
    pages = in_pages(lines, _PAGE_LINES)
    page = args.number("the page", 1, len(pages)) if args else 1
    if page < len(pages):
        more = f"(More: !log {number} {page + 1})"
    else:
        more = f"(Next: !log {number + 1})" if number < max(rounds) else ""
    call.table.speech.public_aside(call.speaker.nick, *pages[page - 1], more)
