"""Explanations of a game's words, for `!what`."""

from ircbot.engine.sheets.fields import data_file

#: Each way to write a term, with a line or two that names it and explains it.
Terms = dict[str, str]


def terms_file(package: str, **figures: object) -> Terms:
    """Reads `data/terms.toml` of a package.

    A key lists a term's spellings, with commas. `{name}` in a text is filled from `figures`, so
    that a number in the game's tables is written once.
    """
    written = data_file(package, "terms", dict[str, str])
    return {
        spelling: f"{spellings.split(', ')[0]}: {text.format(**figures)}"
        for spellings, text in written.items()
        for spelling in spellings.split(", ")
    }
