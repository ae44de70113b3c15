"""What happens between fights: secrets, scenes, corrections and the table's memory."""

from ircbot.chat.plugin import DeferredPlugin

PLUGIN = DeferredPlugin(
    module=f"{__name__}.plugin",
    listed="""
        hide reveal gmnotes scan ask npc say scene amend session note notes recap award make copy
        edit delete playout link prep salvage stash give
    """,
)
