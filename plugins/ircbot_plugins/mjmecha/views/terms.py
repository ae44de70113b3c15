"""What `!what` knows: the written terms, each lifepath choice and each part."""

from ircbot.engine import Shelf, Terms, series, terms_file
from ircbot_plugins.mjmecha.sheets.catalogue import CATALOGUE, catalogue
from ircbot_plugins.mjmecha.sheets.kinds import describe_part
from ircbot_plugins.mjmecha.sheets.lifepath_tables import PATHS, Lifepath, Stage
from ircbot_plugins.mjmecha.sheets.lifepaths import gains_of
from ircbot_plugins.mjmecha.sheets.tables import TABLES


def terms(shelf: Shelf) -> Terms:
    found = {
        name: " ".join(describe_part(part, shelf)).strip()
        for name, part in catalogue(shelf).items()
    }
    for stage in PATHS.stage:
        found[stage.name] = f"{stage.name}: A stage of the lifepath: {series(stage.choices, 'or')}."
        for name, choice in stage.choices.items():
            found |= dict.fromkeys((name, *choice.aliases), f"{name}: {_choice(stage, choice)}")
    figures = {"house": TABLES.house, "penalty": TABLES.penalty, "paths": PATHS, "sold": CATALOGUE}
    return found | terms_file("ircbot_plugins.mjmecha", **figures)


def _choice(stage: Stage, choice: Lifepath) -> str:
    gives = gains_of(choice)
    must = ", which must be taken" if choice.event == "mandatory" else ""
    defining = f", and gives {choice.defining.summary()}" if choice.defining else ""
    sentences = (
        f"A choice of {stage.name}.",
        gives and f"It gives {gives}.",
        choice.event and f"It is a Defining Event{must}{defining}.",
        "It ends the lifepath." if choice.exits else "",
        "For its wings, see !what flight." if "angeloid" in choice.perks else "",
    )
    return " ".join(filter(None, sentences))
