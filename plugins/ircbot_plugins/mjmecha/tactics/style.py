"""The autopilot's weights. Worth is on a scale where putting a machine out of the fight is 1."""

from ircbot import engine


class Style(engine.Style, kw_only=True):
    #: The worth of all a machine's weapons; of a point of any attribute; and more for Agility.
    weapons: float
    bonus: float
    agility: float
    #: Cracked armour, as a share of a point of damage.
    crack: float
    #: A hit that the defender places, beside one that would have gone on the core.
    deflected: float
    virus: float
    #: How strongly it prefers a target that is dangerous, and one that an ally is attacking.
    menace: float
    focus: float
    #: How much its target's fire counts against its own, in the choice of a range.
    caution: float
    #: What is left of a range's worth for each bracket that it is away.
    patience: float
    #: How much it counts to spoil the shot of a foe who is not its target.
    kiting: float
    #: By what each bracket nearer multiplies a range's worth.
    nearness: float = 1
    #: The share of the harm to come that a new stance must spare it.
    stance_gain: float
    #: What a riposte adds to its next attack.
    riposte: float
    #: How much must turn on a round for it to spend Destiny.
    destiny_stake: float
    #: What its allies' gain from a spotted foe counts for, beside its own attack.
    spotting: float


STYLES = engine.styles_file("ircbot_plugins.mjmecha", Style)
