"""The autopilot's weights. Worth is on a scale where disabling a unit is 1."""

from ircbot.engine import GridStyle, styles_file


class Style(GridStyle, kw_only=True):
    #: How strongly it prefers a target that is dangerous.
    menace: float
    #: By what it multiplies its caution among several foes, who gather on whoever steps forward.
    among_many: float
    #: By what it multiplies the worth of a melee attack.
    blade: float = 1
    #: What one SP must buy while it is unhurt.
    sp_worth: float
    #: How many times that Accelerate must buy, since a shot that waits a turn is seldom lost.
    haste: float
    #: What a later Valor counts for, beside a Seishin now.
    foresight: float
    #: What damage that it is spared counts for, and that of a counterattack.
    defence: float
    counter: float
    #: By what it multiplies its guess of how long the fight will last.
    rounds_left: float
    #: What its allies' gain from a spotted foe counts for, beside its own attack.
    spotting: float


STYLES = styles_file("ircbot_plugins.srw", Style)
