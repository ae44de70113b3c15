"""Two players and a GM who fight one duel after another, over IRC."""

import re
import time

from benchmarks.bots import OURS
from benchmarks.lab import Lab, Player
from benchmarks.venv import ROOT

_SHEETS = ROOT / "tests" / "sheets" / "duel.toml"
_PROMPT = re.compile(r"Orders\? (\w+) first, then (\w+)|(\w+): Orders\?| wins\.| is a draw\.")
#: What the bot asks of a unit that is left with no weapon in reach.
_DOUBT = "give that order again"


class Duel:
    def __init__(self, lab: Lab, nick: str = OURS) -> None:
        self.channel = f"#{nick.lower()}-duel"
        self.bot = lab.bot(OURS, nick, channels=[self.channel])
        self.bot.run("load", _SHEETS)
        channels = self.channel, self.bot.channel
        #: The commands so far that the bot should have stored.
        self.commands = 0
        #: The GM reads all that is said, and stops the watch.
        self.gm = lab.player(f"Mara{nick}", *channels)
        ann, bo = (lab.player(name + nick, *channels) for name in ("Ann", "Bo"))
        self._players = {ann.nick: ann, bo.nick: bo}
        self._awaited: list[Player] = []
        self._command(self.gm, "!game mjmecha", "it is")
        for player, pilot in ((ann, "Kestrel"), (bo, "Brigand")):
            self._command(player, f"!play {pilot}", "plays")
            self._command(player, "!prefer auto", "the autopilot answers")

    def time_round(self) -> float:
        """Plays on until a round is resolved. Returns the round trip of the order that did it."""
        while True:
            self.ensure_fight()
            *earlier, last = self._awaited
            for player in earlier:
                self._declare(player)
            if seconds := self._resolve(last):
                return seconds

    def play_until(self, commands: int) -> None:
        while self.commands < commands:
            self.time_round()

    def ensure_fight(self) -> None:
        if not self._awaited:
            # Players read nothing in a fight, and the server drops those who fall far behind.
            for player in self._players.values():
                player.sync()
            self._command(self.gm, "!repair all", "repairs")
            self._command(self.gm, "!fight Kestrel vs Brigand at short")
            self._read_prompt()

    def _declare(self, player: Player) -> None:
        """An order that gets no reply. It is finished on return, so it is in no later timing."""
        # The bot works in order, so the answer to a later roll shows that it is done.
        # Sent apart, the roll would wait 40 ms in ngircd for the order to be acknowledged.
        roll = f"PRIVMSG {self.bot.channel} :{self.bot.roll}"
        player.send(f"PRIVMSG {self.channel} :!hold; attack", roll)
        self.commands += 1
        self._read(self.bot.rolled)

    def _resolve(self, player: Player) -> float | None:
        started = time.perf_counter()
        self._command(player, "!attack")
        said = self._read(f"{_PROMPT.pattern}|{_DOUBT}")
        seconds = time.perf_counter() - started
        if _DOUBT in said:
            player.say("!attack", self.channel)  # The refused order was not stored.
            self._read_prompt()
            return None
        self._note_prompt(said)
        return seconds

    def _command(self, player: Player, text: str, reply: str = "") -> None:
        player.say(text, self.channel)
        self.commands += 1
        if reply:
            self._read(reply)

    def _read_prompt(self) -> None:
        self._note_prompt(self._read(_PROMPT.pattern))

    def _note_prompt(self, said: str) -> None:
        self._awaited = [self._players[nick] for nick in _PROMPT.findall(said)[-1] if nick]

    def _read(self, pattern: str) -> str:
        said = self.gm.hear(self.bot)
        while not re.search(pattern, said):
            said += " " + self.gm.hear(self.bot)
        return said
