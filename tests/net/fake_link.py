"""A session with no socket and a clock that the test moves."""

from ircbot.config import Config
from ircbot.engine.kernel.dice import RandomDice
from ircbot.net.roster import Roster
from ircbot.net.session import Session
from ircbot.net.wire import parse
from ircbot.referee.referee import Referee
from ircbot.store import Store
from tests.support.table import DUEL, PLUGINS, load


class FakeLink:
    def __init__(self, path, support="CASEMAPPING=ascii", **settings):
        self.time, self.sent, self.support = 0.0, [], support
        self.config = Config(**settings)
        self.store = Store(path)
        load(self.store, DUEL)
        roster = Roster()
        clocks = {"now": lambda: self.time, "wall_time": lambda: self.time}
        referee = Referee(
            self.store, PLUGINS, roster, lambda channel: RandomDice(1), networked=True, **clocks
        )
        self.session = Session(
            self.config, referee, roster, self.config.channels, self.sent.append, clocks["now"]
        )

    def receive(self, *lines):
        for line in lines:
            if message := parse(line):
                self.session.handle(message)
            self.session.work()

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
            self.session.work()
        self.time = until
        sent, self.sent[:] = list(self.sent), []
        return sent
