"""When each table with no GM next needs the clock, for a vote or a wait to start."""

import math


class Alarms:
    def __init__(self) -> None:
        self._due: dict[str, float] = {}
        #: Nothing is due before this.
        self.next_due = math.inf

    def set(self, channel: str, due: float | None) -> None:
        if due is None:
            self._due.pop(channel, None)
        else:
            self._due[channel], self.next_due = due, min(self.next_due, due)

    def ringing(self, now: float) -> list[str]:
        """Each rings once, until it is set again."""
        if now < self.next_due:
            return []
        channels = [channel for channel, due in self._due.items() if due <= now]
        self._due = {channel: due for channel, due in self._due.items() if due > now}
        self.next_due = min(self._due.values(), default=math.inf)
        return channels
