"""Lines that players might type, at random. Many of them are refused."""

#: For each game: the fight, the GM's set-up, what Ann and Bo play, and commands to choose from.
SCENES = {
    "mjmecha": ("fight Wren, 1 Grunt vs Swift at short", "rules mooks on", "Wren", "Swift", [
        "attack whip", "attack rifle", "attack Wren rifle aim 1", "attack", "attack sabre", "pass",
        "close", "close Wren", "open", "hold", "defend parry 1", "check reactions", "check 3",
        "damage 6 vs 4", "refit -rifle", "refit +knife", "new Ash: random", "spend body 1",
        "new Oak: Classic, Belter, Urchin, random, Military Academy, Civilian, Noble",
    ]),
    "mechastellar": ("fight Lark, 1 Levy vs Shrike at 5", "rules overpower on", "Lark", "Shrike", [
        "attack", "attack machine gun", "attack Lark glaive", "attack beam", "pass", "close",
        "close Lark", "open", "hold", "aim", "move H7", "look", "evade 7 vs 2", "new Comet: 4",
    ]),
    "pilz": ("fight Lantern, 1 Adder vs Quiver", "map Pit - Road", "Lantern", "Quiver", [
        "attack", "attack beam", "attack Lantern missiles", "attack Lantern flak", "pass", "close",
        "move Pit", "disengage", "engage Quiver", "charge", "shield missile", "defend", "fix",
        "look", "check piloting", "check 2", "unmount pepperbox", "tune none",
    ]),
    "srw": ("fight Tern, 1 Dart vs Merlin at 4", "rules counterattacks on", "Tern", "Merlin", [
        "attack", "attack pistol", "attack Tern gunpod", "pass", "close", "open", "hold", "fly",
        "land", "transform", "cast flash", "cast focus", "look", "scrap pistol", "upgrade en",
    ]),
}  # fmt: skip
SHARED = [
    "pick 1", "pick 1", "pick 2", "status", "status", "status me", "status me now", "why", "why 2",
    "status Grunt 1", "roll d6", "roll 6/(d2-1)", "gmroll d20", "odds", "prefer auto", "prefer ask",
    "frobnicate", "sheet", "roll d6 for luck",
]  # fmt: skip


def opening(game):
    fight, setup, anns, bos, _ = SCENES[game]
    return [f"<Mara> !game {game}; {setup}", f"<Ann> !play {anns}", f"<Bo> !play {bos}", f"<Mara> !{fight}"]  # fmt: skip


def line(game, chance, most=4, private=0.5):
    """One player's line of chained commands."""
    own = SCENES[game][-1]
    parts = (chance.choice(chance.choice([own, own[:6], SHARED])) for _ in range(chance.randint(1, most)))  # fmt: skip
    how = "/msg " if chance.random() < private else "!"
    return f"<{chance.choice(['Ann', 'Bo'])}> {how}{'; '.join(parts)}"


def fishing_line(game, chance, table):
    """The awaited player's order or answer, then a look, and then commands that may be refused."""
    own, question = SCENES[game][-1], table.question
    nick = "Ann" if table.fight.units[question.unit].name == SCENES[game][2] else "Bo"
    first = "pick 1" if question.options else chance.choice([*own[:6], "pass", "attack"])
    look = chance.choice(["status", "status", "why", "roll d6", "prefer ask"])
    more = (chance.choice(chance.choice([own, SHARED, SHARED])) for _ in range(chance.randint(0, 3)))  # fmt: skip
    return f"<{nick}> {chance.choice(['!', '/msg '])}{'; '.join([first, look, *more])}"
