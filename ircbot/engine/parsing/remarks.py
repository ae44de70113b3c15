"""The comment after a roll, which must never hide notation that was not rolled."""

import re

from ircbot.engine.parsing.arguments import Arguments
from ircbot.engine.parsing.dice_text import DICE_START
from ircbot.text import excerpt, keyboard, without_asides

_NOTATION = re.compile(
    rf"""
    # What only the start of a comment makes notation.
    ^\W*[0-9]\S* | ^[a-z]{{1,4}}[<>=!]*[0-9]\S* | ^[-+*/%^<>=!]+(?=\S|$)\S*
    | ^(?:s[ad]?|u|c[sf]|sort\w*|reroll\w*|explod\w*|twice|times|plus|minus)\b(?!')
    # Another roller's modifier.
    | ^(?-i:[b-hj-uw-z]|i[er]|r[aor]|c[ef]|m[ai]|nr|ul|xo)(?![\w'./-])
    # Dice, a sum, a comparison or a modifier, anywhere.
    | \b{DICE_START}\S* | (?:\+|(?<!\S)[-*x/%^])\s*[0-9]\S* | \+[a-z]\w*
    | (?:[<>=≤≥]=?|\bvs\.?|\bdc)\s*[0-9]+ | (?-i:\b[a-z]{{1,3}}[<>=]*[0-9]+\b) | (?<!\S)!+(?!\S)
    | \b(?:(?:dis)?adv(?:antage)?|[kd][hl])\b
    | \b(?:keep|drop)\s+(?:[0-9]+|(?:the\s)?(?:high|low|best|worst)\w*)
    """,
    re.IGNORECASE | re.VERBOSE,
)


def notation_in(words: str) -> str:
    """From the first to the last part that looks like notation, or ""."""
    found = list(_NOTATION.finditer(keyboard(words)))
    return words[found[0].start() : found[-1].end()] if found else ""


def remark_on(comment: str) -> str:
    """What follows a roll's name in its reply. That may be logged, so it has no aside."""
    if not (comment := comment and without_asides(comment)):
        return ""
    unrolled = notation_in(comment)
    return f" ({comment})" + (f", but {excerpt(unrolled)} was not rolled" if unrolled else "")


def read_remark(args: Arguments) -> str:
    """Takes the rest of the line as a comment."""
    return remark_on(args.comment().removeprefix(",").lstrip())
