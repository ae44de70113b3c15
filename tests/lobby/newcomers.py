"""Players who have read nothing, and type only what the bot's last words suggest."""

import re

from tests.support.table import GAMES


class Newcomers:
    def __init__(self, table):
        self.table, self.heard, self.commands = table, [], set()

    def type(self, nick, line):
        """Only a command that the bot has named, or `!start` and `!leave`."""
        for word in re.findall(r"(?:^!|; )([a-z]+)", line):
            assert word in ("start", "leave") or re.search(
                rf"(!|; ){word}\b", " ".join(self.heard)
            ), word
            self.commands.add(word)
        self.heard.append(said := self.table.say(f"<{nick}> {line}"))
        return said

    def answer(self):
        """One question of a fight. A refusal is answered as it suggests."""
        table = self.table
        person = table.state.player_of(table.fight.units[table.question.unit])
        nick = table.store.nicks([person])[person]
        if table.question.options:
            self.type(nick, "1")
            return
        lines = ["!attack", "!close; attack", "!close; pass", "!pass"]
        before = table.store.state("#mecha")[0]
        while table.store.state("#mecha")[0] == before:
            said = self.type(nick, line := lines.pop(0))
            if choice := re.search(r"Which (foe|weapon): (.+?)(?:,| or )", said):
                verb = "close" if line.startswith("!close;") and choice[1] == "foe" else "attack"
                lines.insert(0, line.replace(verb, f"{verb} {choice[2]}", 1))


def with_campaign(table, game):
    table.load(GAMES[game].samples, GAMES[game].missions)
    return Newcomers(table)
