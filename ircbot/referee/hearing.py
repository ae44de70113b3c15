"""Which table a line is for, and whether it is talk or stands for a command. It runs nothing."""

from functools import partial

from ircbot.chat.interpreter import is_numbers
from ircbot.chat.loose_lines import after_nick, roll_in_talk
from ircbot.chat.router import Router, first_word
from ircbot.store import StoreError
from ircbot.table.contents.glances import Glance
from ircbot.table.contents.things import Macro
from ircbot.table.people.network import ACTION, Speaker
from ircbot.table.services import Services
from ircbot.text import fold, printable


class Hearing:
    def __init__(self, router: Router, services: Services) -> None:
        self._router, self._services = router, services

    def addressed_table(self, speaker: Speaker, text: str) -> tuple[str, str]:
        """The channel that a private line is for. It is always one that the speaker is in."""
        shared = self._services.network.channels_of(speaker.nick)
        first, _, rest = text.partition(" ")
        if first.startswith(("#", "&")):
            return next((name for name in shared if fold(name) == fold(first)), ""), rest.strip()
        person = self._services.identities.recognise(speaker)
        if person and person.channel in shared:
            return person.channel, text
        likely = [channel for channel in shared if self.glance(channel).game] or shared
        return (likely[0] if len(likely) == 1 else ""), text

    def linked_table(self, channel: str, line: str) -> str:
        """The one that a side channel's line looks at, or "". Its dice and help are its own."""
        try:
            table = self._services.glances.table_linked_to(channel)
        except StoreError:
            return ""
        command = table and self._router.here(first_word(line)[0], self.glance(table).game)
        return table if command and command.can_look and not command.sheetless else ""

    def is_talk(self, text: str, own_nick: str) -> bool:
        """Of a line in a channel."""
        is_for_us = self._router.without_prefix(text) or after_nick(text, own_nick) is not None
        return not (is_for_us or is_numbers(text))

    def as_command(
        self, speaker: Speaker, channel: str, private: bool, text: str, own_nick: str
    ) -> str:
        """For a row of a table that is being pasted, or an option from the one who was asked."""
        if (glance := self.glance(channel)).menu and fold(text) in glance.menu:
            person = self._services.identities.recognise(speaker)
            if person and person.id == glance.menu_for:
                return f"{self._router.prefix}pick {text}"

        def is_command() -> bool:
            return not self.is_talk(text, own_nick) or (private and self._router.knows(text))

        table = self._services.pastes.table_for(channel, speaker, private, text, is_command)
        return f"{self._router.prefix}table {table} addrow: {text}" if table else text

    def rolls_in(self, speaker: Speaker, talk: str, channel: str) -> str:
        if not self.glance(channel).inline:
            return ""
        is_macro = partial(self._has_macro, speaker, channel)
        rolls = roll_in_talk(printable(talk.removeprefix(ACTION)).strip(), is_macro)
        return rolls and self._router.prefix + rolls

    def _has_macro(self, speaker: Speaker, channel: str, name: str) -> bool:
        person = self._services.identities.recognise(speaker)
        wanted = f"{person and person.id}:{name}"
        try:
            return any(
                one.key.id == wanted
                for one in self._services.store.things(channel, Macro.kind, wanted)
            )
        except StoreError:
            return True  # The roll will then say what is wrong.

    def glance(self, channel: str) -> Glance:
        """If the store fails, the command that follows will say so."""
        try:
            return self._services.glances.at(channel)
        except StoreError:
            return Glance()
