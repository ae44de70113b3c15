"""What a person typed, from the line that a bridge made of it.

A bridge that has a connection for each person looks like any user. So what only a bridge would send
is read from anyone, and what a user might type is read only from someone who is relayed.
"""

import re
from typing import NamedTuple

#: Markdown takes the stars of `2d6*10+1d4*2` for italics, and a bridge passes those on.
_STARS = {"\x1d": "*", "\x02": "**"}
_EATEN_STARS = re.compile(
    r"""
    ( \w | [0-9)\]] !* [ ]* (?= .[ ]* (?:[0-9(] | d[0-9]) ) )  # In a word, or between terms.
    ([\x1d\x02]) ([^\x1d\x02\x0f]+) (?:\2\x0f? | \x0f)
    (?= \w | [ ]*[0-9(] )
    """,
    re.VERBOSE,
)
#: matrix-appservice-irc's reply: `<MechaBot> "Round 1..." <- 1`.
_MATRIX_QUOTE = re.compile(r'<[^<>]{1,100}> ".*" <- ')
#: teleirc's: `[Re Bot: Round 1…] !close`.
_TELEIRC_QUOTE = re.compile(r"\[(?:(?:Topic )?Re [^:]{0,100}|Topic): ")
#: matterbridge's follows the words: `1 (re @bot: Round 1...)`.
_MATTERBRIDGE_QUOTE, _EDITED = " (re @", " (edited)"


class OwnWords(NamedTuple):
    text: str
    #: They changed an earlier message, and the bridge has sent it again.
    is_edit: bool = False


def with_stars(text: str) -> str:
    """Call it while the text still has its formatting."""
    if not text.isprintable():
        text = _EATEN_STARS.sub(lambda m: f"{m[1]}{_STARS[m[2]]}{m[3]}{_STARS[m[2]]}", text)
    return text.replace("\\*", "*")


def own_words(text: str, prefix: str, *, is_relayed: bool) -> OwnWords:
    """Without what it quotes."""
    if text.startswith(("[edit] ", f"* {prefix}")):  # go-discord-irc, and Matrix
        return OwnWords(text.partition(" ")[2], is_edit=True)
    if quote := _MATRIX_QUOTE.match(text):
        text = text[quote.end() :]
    if not is_relayed:
        return OwnWords(text)
    if _TELEIRC_QUOTE.match(text):
        text = _after_closing_bracket(text)
    words = text.partition(_MATTERBRIDGE_QUOTE)[0]
    is_edit = words.endswith(_EDITED) or text.endswith(_EDITED)
    return OwnWords(words.removesuffix(_EDITED), is_edit)


def _after_closing_bracket(text: str) -> str:
    """It looks from the right, since a quotation is cut short and may hold any brackets."""
    closers = []
    for place in range(len(text) - 1, 0, -1):
        if text[place] == "]":
            closers.append(place)
        elif text[place] == "[" and closers and not text[: closers[-1]].endswith("…"):
            closers.pop()
    ends = [place for place in closers if text.startswith("] ", place)]
    return text[ends[0] + 2 :] if ends else ""
