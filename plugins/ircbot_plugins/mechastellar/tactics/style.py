"""The autopilot's weights. Worth is on a scale where destroying a unit is 1."""

from ircbot.engine import GridStyle, styles_file


class Style(GridStyle, kw_only=True):
    #: How strongly it prefers a target that is dangerous.
    menace: float
    #: By what it multiplies the worth of a melee attack.
    blade: float = 1
    #: The share of its HP that a reroll must be likely to save.
    reroll_worth: float
    #: What its allies' gain from a spotted foe counts for, beside its own attack.
    spotting: float


STYLES = styles_file("ircbot_plugins.mechastellar", Style)
