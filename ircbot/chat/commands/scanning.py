"""`!scan`, by which players learn a secret unit's figures."""

from ircbot.chat import characters
from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.chat.kits.checks import verdict
from ircbot.engine import Arguments, Refusal, by_name


@command("scan [NAME]", group="Story", example="Swift")
def scan(call: Call, args: Arguments) -> None:
    """Rolls to learn some of a secret unit's figures, and tells the table. It is free, once a
    round, and each success tells more (house)."""
    live, checks = call.table.fight, characters.checks_of(call)
    fight = live.state
    if not (own := live.acting or call.acting.own()):
        raise Refusal("You have no unit in this fight to scan with.")
    unit = own[0]
    secret = [other for other in fight.standing() if other.is_secret and other is not unit]
    target = args.name(by_name(fight.standing()), "unit") if args or len(secret) != 1 else secret[0]
    if not target.is_secret:
        raise Refusal(f"{target.name} has nothing to hide. See !status {target.name}")
    findings = live.game.narrator.scans(fight, target)
    if target.times_scanned >= len(findings):
        raise Refusal(f"Scans have found all that they can. See !status {target.name}")
    if unit.scanned_in_round == fight.round:
        raise Refusal(f"{unit.name} can scan once a round.")
    stat, goal = checks.scan
    roll = characters.character(call, unit).roll(call, {stat: 1}, uses_up_modifiers=True)
    call.table.transaction.revision.rolls.append(roll)
    unit.scanned_in_round, success = fight.round, roll.total >= goal
    rolled = f"{unit.name} scans {target.name} vs {goal}: {roll.explain_to_players()}"
    found = findings[target.times_scanned] if success else ""
    target.times_scanned += success
    call.announce(f"{rolled}, {verdict(success)}.", found, about=[unit, target])
