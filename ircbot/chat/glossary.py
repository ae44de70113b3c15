"""Looks a term up: in the channel's game, its switches, and the words that all games share."""

from ircbot.campaign.seasons.loading import library_of
from ircbot.engine import (
    FighterSheet,
    Refusal,
    Shelf,
    Terms,
    exact,
    matching,
    near_miss,
    terms_file,
    which,
)
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.sheets.prizes import what_it_does
from ircbot.engine.sheets.shelf import Prize
from ircbot.text import excerpt, fold

_ENDINGS = ("s", "d", "ed", "ing")


class Glossary:
    def __init__(self, game: AnyGame, shelf: Shelf) -> None:
        switches = {
            switch.name: f"A rule that the GM can set: {switch.meaning}. See !rules {switch.name}"
            for switch in game.switches
        }
        layers = (_prizes(game, shelf), terms_file("ircbot.chat"), switches, game.terms(shelf))
        self.terms: Terms = {fold(name): text for one in layers for name, text in one.items()}
        self._title = game.title

    def exactly(self, term: str) -> str | None:
        """Its plural or a verb's ending will do, and so will a number, as in `Devastating 2`."""
        bare = fold(term).rstrip("0123456789+- ")
        spellings = (term, bare, bare.replace("_", " "), *map(bare.removesuffix, _ENDINGS))
        return next(filter(None, (exact(one, self.terms) for one in spellings)), None)

    def explain(self, term: str) -> str:
        if text := self.exactly(term):
            return text
        names_by_text = {self.terms[name]: name for name in reversed(matching(term, self.terms))}
        if len(names_by_text) == 1:
            return next(iter(names_by_text))
        if names_by_text:
            raise Refusal(which("term", sorted(names_by_text.values())))
        near = near_miss(term, self.terms, 0.75)
        hint = f"Did you mean {near}?" if near else "For commands, see !help."
        raise Refusal(f"{self._title} has no term {excerpt(term)}. {hint}")


def _prizes(game: AnyGame, shelf: Shelf) -> Terms:
    """The game's, the table's, and those that anyone carries."""
    stock = library_of(game).shelf.all(Prize) if game.seasons else []
    carried = (prize for one in shelf.all(FighterSheet) for prize in one.prizes)
    return {
        one.name: f"{one.name}, a prize: {what_it_does(one)}. {one.about}".strip()
        for one in (*stock, *shelf.all(Prize), *carried)
    }
