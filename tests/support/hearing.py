"""Squad fights to be told under pressure, and whether a channel heard what the store holds."""

import re

from ircbot.text import printable

#: For each game: a fight of 4 v 4, and the unit in it that a person plays.
SQUADS = {
    "mjmecha": ("fight Bastion, Wren, Halcyon, Drover vs 4 Grunt at short", "Bastion"),
    "mechastellar": ("fight Anvil, Lark, Heron, Shrike vs 4 Levy at 3", "Anvil"),
    "pilz": ("fight Warden, Lantern, 2 Quiver vs 4 Adder", "Warden"),
    "srw": (
        "set Colossus max hp 30000; fight Colossus, Tern, Merlin, Paladin vs 4 Paladin at 3",
        "Colossus",
    ),
}
BRIEF = "In brief, with the rest in !log:"
_RESULTS = ("event", "out", "verdict", "summary", "notice")


def squad_opening(game):
    """One line from someone who is then both the GM and the only player."""
    fight, played = SQUADS[game]
    return f"!game {game}; play {played}; prefer auto; {fight}"


def results(revisions):
    """The entries that the channel is owed."""
    entries = (entry for revision in revisions for entry in revision.entries)
    return [e for e in entries if e.kind in _RESULTS and not e.reader and not e.unspoken]


def plain(texts):
    """As one text, without bold, colour, or the nicks that follow a player's unit."""
    return re.sub(r" \((?:P\d+|Ann)\)", "", printable(" ".join(texts)))


def unheard(entries, texts):
    """Each may be told in full or in brief. One line for a round must name who was hit or is out."""
    heard = plain(texts)
    one_liners = [plain([text.partition(BRIEF)[2]]) for text in texts if BRIEF in text]

    def was_heard(entry):
        if entry.heard in heard:
            return True
        if entry.kind not in ("event", "out") or not one_liners:
            return False
        if entry.brief and entry.brief in heard:
            return True
        return all(any(_names(line, name) for line in one_liners) for name in entry.victims)

    return [entry for entry in entries if not was_heard(entry)]


def _names(line, name):
    """`Grunts 1-3/5` names Grunt 2."""
    stem, _, number = name.rpartition(" ")
    lists = re.findall(rf"{stem}s? ([-/\d]+)", line) if stem else []
    ends = (part.split("-") for listed in lists for part in listed.split("/"))
    return name in line or any(int(end[0]) <= int(number) <= int(end[-1]) for end in ends)
