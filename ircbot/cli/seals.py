"""The command that checks sealed dice."""

import click

from ircbot.cli.context import Site, channel_argument, pass_site_to_read
from ircbot.engine.kernel.sealing import digest_of, sealed_face
from ircbot.engine.refusal import Refusal
from ircbot.store import Seal, SealedDice


@click.command()
@channel_argument
@click.option("--dice", "lists_dice", is_flag=True, help="Print every die, with its number.")
@pass_site_to_read
def verify(site: Site, channel: str | None, lists_dice: bool) -> None:
    """Check a channel's sealed dice against the seeds that were opened."""
    channel = channel or site.config.first_channel
    if not (seals := site.store.extras.seals(channel)):
        raise Refusal(f"{channel} has had no sealed dice. A GM seals them with !seal.")
    faults = []
    for seal in seals:
        click.echo(f"Seal {seal.number}: SHA-256 {seal.digest}")
        if not seal.opened:
            click.echo("  It is still sealed, and cannot be checked until !seal open.")
            continue
        lines = site.store.extras.sealed_dice(seal)
        click.echo(f"  Seed: {seal.seed}\n  Stirs: {seal.stirs}")
        for line in lines if lists_dice else ():
            dice = enumerate(line.faces, line.first)
            click.echo(f"  {line.nick}: {', '.join(f'{k}: d{s} = {f}' for k, (s, f) in dice)}")
        fault = _fault(seal, lines)
        click.echo(f"  {fault or f'Dice that match: all {seal.thrown}.'}")
        faults += [seal.number] if fault else []
    if faults:
        raise Refusal(f"Seal {faults[0]} does not hold.")


def _fault(seal: Seal, lines: list[SealedDice]) -> str:
    if digest_of(seal.seed) != seal.digest:
        return "The seed is not the one that was sealed."
    dice = [die for line in lines for die in enumerate(line.faces, line.first)]
    if [number for number, _ in dice] != list(range(seal.thrown)):
        return f"It threw {seal.thrown} dice, and the record does not hold each of them once."
    for number, (sides, face) in dice:
        if face != (right := sealed_face(seal.seed, seal.stirs, number, sides)):
            return f"Die {number}, a d{sides}, showed {face} and should have shown {right}."
    return ""
