"""The floor: a bot on `irc` that repeats what it hears. Its arguments are PORT NICK CHANNEL."""

import socket
import sys

import irc.client


def main(port: str, nick: str, channel: str) -> None:
    reactor = irc.client.Reactor()
    link = reactor.server().connect("127.0.0.1", int(port), nick)
    link.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    reactor.add_global_handler("welcome", lambda _, event: link.join(channel))
    reactor.add_global_handler(
        "pubmsg",
        lambda _, event: link.privmsg(channel, f"{event.source.nick} {event.arguments[0]}"),
    )
    reactor.process_forever()


if __name__ == "__main__":
    main(*sys.argv[1:])
