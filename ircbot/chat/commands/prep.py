"""`!prep`, which gives a GM the page where files go in and out."""

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.engine import Arguments, Refusal
from ircbot.store import PrepPass
from ircbot.table.services import new_token

MINUTES = 30


@command("prep [off]", group="Story")
def prep(call: Call, args: Arguments) -> None:
    """Gives you, in private, the address of a page for loading sheets and missions, and for
    downloading the campaign and its logs. It lasts half an hour, and ends any earlier one."""
    call.require_gm("open the prep page")
    services, passes = call.table.services, call.table.transaction.change.prep_passes
    if not services.offers_prep:
        raise Refusal("This bot's admin has switched the prep page off. See !help make.")
    if args.accept("off"):
        passes.append(PrepPass(call.channel, call.me))
        call.aside("Your address for the prep page no longer works.")
        return
    token = new_token()
    passes.append(PrepPass(call.channel, call.me, token, services.wall_time() + 60 * MINUTES))
    # An aside is never logged, so the address cannot end up in a log.
    call.aside(f"For {MINUTES} minutes, and for you alone: {services.web_url}/prep/{token}")
