"""A member of several channels who notes all that the bot says there, and when."""

import contextlib
import threading
import time
from collections.abc import Callable

from benchmarks.bots import Bot
from benchmarks.lab import Player


class Listener:
    def __init__(self, player: Player, bot: Bot) -> None:
        self._heard: list[tuple[float, str, str]] = []
        self._news = threading.Condition()
        player.link.settimeout(None)
        threading.Thread(target=self._listen, args=(player, bot), daemon=True).start()

    def texts(self, channel: str, since: float) -> list[str]:
        return [text for when, to, text in self._heard if to == channel and when >= since]

    def wait(
        self, channel: str, since: float, is_enough: Callable[[list[str]], bool], patience: float
    ) -> float:
        """The seconds from `since` to the line that was enough, or infinity."""
        with self._news:
            if not self._news.wait_for(lambda: is_enough(self.texts(channel, since)), patience):
                return float("inf")
        times = [when for when, to, _ in self._heard if to == channel and when >= since]
        texts = self.texts(channel, since)
        needed = next(count for count in range(len(texts) + 1) if is_enough(texts[:count]))
        return times[needed - 1] - since if needed else 0

    def wait_for_words(self, channel: str, since: float, words: str, patience: float) -> float:
        return self.wait(channel, since, lambda texts: words in " ".join(texts), patience)

    def _listen(self, player: Player, bot: Bot) -> None:
        with contextlib.suppress(AssertionError, OSError, ValueError):  # The lab has closed.
            while True:
                _, _, to, text = player.expect(rf"^:{bot.nick}\S* PRIVMSG ").split(" ", 3)
                with self._news:
                    self._heard.append((time.monotonic(), to, text.removeprefix(":")))
                    self._news.notify_all()
