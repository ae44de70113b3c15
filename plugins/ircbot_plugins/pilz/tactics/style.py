"""The autopilot's weights. Worth is on a scale where wrecking a mecha is 1."""

from ircbot import engine


class Style(engine.Style, kw_only=True):
    #: How strongly it prefers a target that is dangerous, and one that is nearly wrecked.
    menace: float
    finishing: float
    #: By what it multiplies the worth of a melee attack.
    blade: float = 1
    #: What damage that it is spared counts for.
    defence: float
    #: What a point of energy must buy, if it could be kept for a later turn.
    energy_worth: float
    #: What it takes off the worth of a shot that cannot be reloaded.
    ammo_worth: float
    #: What the gain from breaking out of an Engage counts for, beside the risk.
    breaking: float


STYLES = engine.styles_file("ircbot_plugins.pilz", Style)
