"""A session with no socket and a clock that the test moves."""

from ircbot.config import Config
from ircbot.engine.kernel.dice import RandomDice
from ircbot.net.roster import Roster
from ircbot.net.session import Session
from ircbot.net.wire import parse
from ircbot.referee.referee import Referee
from ircbot.store import Store
from tests.support.table import DUEL, PLUGINS, load

CROWD = ("Mara", "Ann", "Bo", "Cy", "Di", "Ed")


class FakeLink:
    def __init__(self, path, support="CASEMAPPING=ascii", **settings):
        self.time, self.sent, self.support = 0.0, [], support
        self.pings, self._answered, self.answers = [], 0, True
        #: Seconds that pass each time the referee looks at the clock, which makes work long.
        self.tick = 0.0
        #: The numeric with which the server refuses a text to a target, if it does.
        self.refusal = lambda target, text: None
        self._refusals = []
        self.config, self.dice = Config(**settings), RandomDice(1)
        self.store = Store(path, patience=0)
        self.store._db.synchronous = "off"
        load(self.store, DUEL)
        self.start_afresh()

    def start_afresh(self):
        """As after kill -9: only the store is left."""
        roster, now = Roster(), lambda: self.time
        clocks = {"now": self._ticking, "wall_time": now}
        self.referee = Referee(
            self.store, PLUGINS, roster, lambda channel: self.dice, networked=True, **clocks
        )
        channels = self.config.channels
        self.session = Session(self.config, self.referee, roster, channels, self._take, now)
        self._answered = len(self.pings)

    def _ticking(self):
        self.time += self.tick
        return self.time

    def _take(self, line):
        """PINGs are kept apart, and answered unless `answers` is off."""
        message = parse(line)
        if message.command in ("PRIVMSG", "NOTICE") and (numeric := self.refusal(*message.params)):
            self._refusals.append(f":s {numeric} MechaBot {message.params[0]} :Cannot send")
        else:
            (self.pings if message.command == "PING" else self.sent).append(line)

    def _work(self):
        self.session.work()
        self.answer_pings()

    def answer_pings(self):
        while self._refusals:
            self.session.handle(parse(self._refusals.pop(0)))
        while self.answers and len(self.pings) > self._answered:
            self._answered += 1
            self.session.handle(parse(f":s PONG s {self.pings[self._answered - 1][5:]}"))

    def receive(self, *lines):
        for line in lines:
            if message := parse(line):
                self.session.handle(message)
            self._work()

    def come_online(self, *people):
        self.receive(
            ":s 001 MechaBot :hi", f":s 005 MechaBot {self.support} :ok", ":s 376 MechaBot :"
        )
        for channel in self.config.channels:
            self.arrive(channel, *people)
        return self.wait(30)

    def arrive(self, channel, *people):
        self.receive(f":MechaBot!m@h JOIN {channel}")
        self.receive(*(f":{nick}!{nick}@h JOIN {channel}" for nick in people))
        self.receive(f":s 315 MechaBot {channel} :end")

    def say(self, nick, text, to="#mecha"):
        self.receive(f":{nick}!{nick}@h PRIVMSG {to} :{text}")

    def wait(self, seconds=0):
        """Lets time pass, and returns all that has been sent since the last wait."""
        until = self.time + seconds
        while (due := self.session.next_due()) <= until:
            self.time = max(self.time, due)
            self._work()
        self.time = max(self.time, until)
        sent, self.sent[:] = list(self.sent), []
        return sent
