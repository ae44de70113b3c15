"""A grid game, written against the first release. NEVER EDIT: it stands for other people's code."""

from functools import partial
from importlib.resources import files
from typing import NamedTuple

from ircbot.engine import (
    Arguments,
    Autopilot,
    Choice,
    Dial,
    Event,
    FighterSheet,
    Flaw,
    Forecaster,
    Game,
    GridFight,
    GridUnit,
    Kind,
    Moved,
    Narrator,
    Option,
    Question,
    Roll,
    Step,
    Switch,
    TakeTurn,
    Topic,
    chance_of,
    check_may_move,
    distance,
    initiative_order,
    join_order,
    move,
    open_turn,
    outcomes,
    percent,
    queue_action,
    read_attack,
    read_fields,
    square_name,
    suppose_turn,
    whereabouts,
)
from ircbot.engine.picture import Card, Gauge, Grid, Picture
from ircbot.referee import Call, Plugin, command, move_commands, new_command, pass_command


class TankSheet(FighterSheet, kw_only=True):
    gun: int = 1
    hull: int = 5


class Tank(GridUnit, kw_only=True):
    gun: int
    hull: int
    full: int


class Field(GridFight[Tank], kw_only=True):
    order: list[tuple[int, int]] = []


class Gun(NamedTuple):
    name: str


class Opened(Event):
    round: int
    rolls: list[Roll]


class Shot(Event):
    roll: Roll
    target: str
    hit: bool


class Holed(Event):
    target: str
    hull: int


class Begin(Step[Field], tag="begin"):
    unit: int

    def run(self, play):
        open_turn(play, play.fight.units[self.unit])


class Shoot(Step[Field], tag="shoot"):
    unit: int
    target: int

    def run(self, play):
        unit, target = play.fight.units[self.unit], play.fight.units[self.target]
        mark = play.next_mark(unit, "gun")
        roll = play.roll(unit, "attack", play.dice.plain(6), {"gun": unit.gun}, mark=mark)
        play.emit(Shot(roll, target.name, hit := roll.total >= play.fight.rules["needs"]))
        if hit:
            play.then(Brace(target.id))


class Brace(Choice[Field], tag="brace"):
    unit: int

    def question(self, fight):
        options = (Option(0, "take it"), Option(1, "gamble", "0 to 3"))
        return None if self.picks else Question(self.unit, "brace", options, topic="brace")

    def run(self, play):
        unit, harm = play.fight.units[self.unit], 2
        if self.picks == [1]:
            throw = play.dice.pool(3, 6, 4)
            play.count(unit, "gamble", throw, 4, {}, mark=play.fight.mark)
            harm = throw.value
        unit.hull = max(0, unit.hull - harm)
        play.note_damage()
        play.emit(Holed(unit.name, unit.hull))
        if not unit.hull:
            play.knock_out(unit, "burns")


def begin_round(play):
    field = play.fight
    rolls = join_order(
        field.order,
        field.standing(),
        lambda unit: play.roll(unit, "initiative", play.dice.open_ended(6), {}),
        lambda unit: unit.gun,
    )
    play.emit(Opened(field.round, rolls))
    play.then(*(Begin(unit) for unit, _ in field.order))


def obstacle(unit, target, gun):
    return f"{target.name} is too far." if distance(unit.at, target.at) > 3 else ""


def shoot(play, unit, target):
    unit.done = True
    queue_action(play, Shoot(unit.id, target.id))


def legal_orders(field, unit):
    orders = [("shoot", foe.id) for foe in field.foes(unit) if not obstacle(unit, foe, None)]
    return orders + ([("pass",)] if unit.moved else [("drive",), ("pass",)])


def obey(play, unit, order):
    if order[0] == "shoot":
        shoot(play, unit, play.fight.units[order[1]])
    elif order[0] == "drive":
        reach, foe = play.fight.reach(unit, 2), play.fight.nearest_foes(unit)[0]
        to = min(reach, key=lambda at: distance(at, foe.at))
        play.emit(move(play.fight, unit, to, reach[to]))
    else:
        unit.done = True


def tell(event):
    if isinstance(event, Moved):
        return event.sentence()
    if isinstance(event, Opened):
        return f"Round {event.round}." + (
            f" {initiative_order(event.rolls)}." if event.rolls else ""
        )
    if isinstance(event, Shot):
        roll, verb = event.roll, "hits" if event.hit else "misses"
        return f"#{roll.mark} {roll.who} {verb} {event.target}, {roll.explain()}."
    return f"{event.target} has {event.hull} hull left."


def look(field, unit):
    return f"{unit.name} on {square_name(unit.at)}: {field.view(unit, lambda foe: [])}."


def forecast(field, unit):
    bonus = unit.gun + sum(unit.boosts_for("attack").values())
    totals = outcomes(lambda dice: dice.plain(6).value + bonus)
    chance = percent(chance_of(totals, lambda total: total >= field.rules["needs"]))
    shooting = isinstance(field.agenda[0], Shoot)
    return [f"{chance} to hit {'as ordered' if shooting else 'once in range'}."]


def draw(field):
    return Picture(
        Grid(field.rows, {".": "mud"}, {unit.id: unit.at for unit in field.standing()}),
        [unit for unit, _ in field.order],
        [Card("a tank", gauges=[Gauge("Hull", unit.hull, unit.full)]) for unit in field.units],
    )


def check(sheet, shelf):
    if sheet.gun > 5:
        raise Flaw("gun", "It goes up to 5.")


GAME = Game[Field, Tank](
    id="tanks",
    title="Tanks",
    kinds=(
        Kind(
            name="tank",
            type=TankSheet,
            check=check,
            describe=lambda sheet, shelf: [f"{sheet.name}: gun {sheet.gun}, hull {sheet.hull}."],
        ),
    ),
    samples=files(__package__).joinpath("samples.toml"),
    create=lambda name, line, shelf, dice: [read_fields({"name": name, "gun": line}, TankSheet)],
    switches=(Switch("needs", 5, range(2, 10), "what a shot must reach", house=True),),
    topics=(Topic("brace", "take it, or gamble", lambda field: ("take it", "gamble")),),
    rolls=("attack", "check"),
    die=6,
    fight=Field,
    steps=(Begin, TakeTurn, Shoot, Brace),
    unit=lambda sheet, shelf: Tank(gun=sheet.gun, hull=sheet.hull, full=sheet.hull),
    stage=lambda setup: Field(rows=["." * 8] * 3, gap=int(setup.place or setup.notes.get("gap", 5))),
    enter=lambda play, unit, where: play.fight.place(unit, where),
    begin_round=begin_round,
    dials=lambda field, unit: [
        Dial("hull", unit.hull, range(unit.full + 1), partial(setattr, unit, "hull"), unit.full),
        field.position_dial(unit),
    ],
    wrecked=lambda unit: "" if unit.hull else "burns",
    autopilot=Autopilot[Field, Tank](
        best_order=lambda field, unit: legal_orders(field, unit)[0],
        legal_orders=legal_orders,
        obey=obey,
        best_picks=lambda field, question: [0],
    ),
    narrator=Narrator[Field, Tank](
        tell=tell,
        ask=lambda field, question: "Brace?" if question.options else "Orders?",
        hint=lambda field, unit: "Type !close; attack.",
        overview=lambda field: [f"Round {field.round}, after {field.mark} shots."],
        condition=lambda field, unit: [whereabouts(field, unit, look), f"Hull {unit.hull}."],
    ),
    forecaster=Forecaster[Field, Tank](afresh=partial(suppose_turn, Begin), forecast=forecast),
    picture=draw,
)  # fmt: skip


def drive(call: Call, args: Arguments) -> None:
    field, unit = call.bout.fight, call.bout.on_turn()
    check_may_move(unit)
    call.bout.play.emit(move(field, unit, *field.read_move(args, unit, 2)))


@command("attack [TARGET]", group="Orders")
def attack(call: Call, args: Arguments) -> None:
    """Shoots."""
    unit = call.bout.on_turn()
    foes = call.bout.fight.foes(unit)
    target, _ = read_attack(args.rest(), unit, foes, [Gun("gun")], partial(obstacle, unit))
    shoot(call.bout.play, unit, target)


@command("smoke", group="Orders")
def smoke(call: Call, args: Arguments) -> None:
    """Adds 1 to the gun of each unit that you order."""
    call.bout.order(lambda unit: setattr(unit, "gun", unit.gun + 1))
    call.announce("Smoke drifts over the field.")


@command("spot", group="Dice")
def spot(call: Call, args: Arguments) -> str:
    """Rolls a check."""
    _, unit = call.own_unit()
    roll = call.roll(unit, "check", call.dice.plain(6), {"gun": unit.gun})
    return f"{roll.who} spots: {roll.explain()}, of {call.rules(GAME)['needs']}"


@command("gap N", group="GM", example="4")
def gap(call: Call, args: Arguments) -> str:
    """Sets how far apart the next fights start."""
    call.require_gm("set the gap")
    call.campaign.notes["gap"] = str(args.number("the gap", 1, 7))
    return f"{call.speaker.nick} sets the gap in {call.channel}; GM: {call.is_gm}."


@command("plate [NAME]", group="Pilots")
def plate(call: Call, args: Arguments) -> None:
    """Adds hull to a tank, and keeps a copy of what it was."""
    sheet = call.desk.fighter(args.rest())
    call.desk.create(TankSheet(name=f"Old {sheet.name}", gun=sheet.gun, hull=sheet.hull))
    sheet.hull += 1
    call.desk.edit(sheet)
    call.reply(f"There are {len(call.desk.shelf.all(TankSheet))} tanks.")


@command("memo [TEXT]", group="Pilots")
def memo(call: Call, args: Arguments) -> None:
    """Keeps a note to yourself."""
    call.draft = args.comment() or call.draft
    call.tell(f"Memo: {call.draft}")
    call.aside(f"Private: {call.private}; known: {bool(call.me)}.")


def spot_odds(call: Call, args: Arguments) -> str:
    return f"{percent(1 / 6)} for each face"


PLUGIN = Plugin(
    commands=(
        *move_commands(drive), pass_command, attack, smoke, spot, gap, plate, memo,
        new_command("GUN", "Toad: 4", "Makes a tank."),
    ),
    game=GAME,
    requires=("table",),
    shorthand=lambda call, text: "spot" if text == "peek" else None,
    odds={"spot": spot_odds},
    rank=50,
)  # fmt: skip
