"""What goes with dice, in any channel: macros, counters, random tables, luck and seals."""

from ircbot.chat.plugin import DeferredPlugin

PLUGIN = DeferredPlugin(module=f"{__name__}.plugin", listed="macro count table inline luck seal")
