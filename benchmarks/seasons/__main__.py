"""Tools for writing a game's seasons. The benchmark is `winning.py` and `offers.py`."""

import tempfile

import click

from benchmarks.seasons.goals import tried_goals
from benchmarks.seasons.party import Party
from benchmarks.seasons.policies import POLICIES


@click.command()
@click.argument("game")
@click.argument("only", nargs=-1)
@click.option("--party", "size", default=2)
@click.option("--seed", default=1)
def goals(game: str, only: tuple[str, ...], size: int, seed: int) -> None:
    """Sizes each goal, or only those named, to 65%. One that is unsound has a mark."""
    for line in tried_goals(game, size, seed, only):
        click.echo(line)


@click.command()
@click.argument("game")
@click.option("--party", "size", default=2)
@click.option("--seed", default=1)
@click.option("--seasons", default=1)
@click.option("--policy", type=click.Choice(POLICIES), default="sensible")
@click.option("--aloud", is_flag=True, help="Print all that the bot says.")
def play(game: str, size: int, seed: int, seasons: int, policy: str, aloud: bool) -> None:
    """Plays seasons in a row, and prints each job's chance, its edge and how it went."""
    with tempfile.TemporaryDirectory() as folder:
        party = Party(folder, game, size, POLICIES[policy], seed)
        for _ in range(seasons):
            played = party.play_season()
            jobs = (
                f"{offer.purpose} {offer.appraisal.chance} {offer.appraisal.size.edge:+} "
                f"{'won' if is_won else 'LOST'}"
                for offer, is_won, *_ in played.sorties
            )
            click.echo(f"{played.result}: {', '.join(jobs)}")
        click.echo("\n".join(party.said) if aloud else "", nl=aloud)


if __name__ == "__main__":
    click.Group(commands=[goals, play])()
