"""In a season, scrap buys growth as well as repairs, and each machine has time for one (house)."""

from typing import NamedTuple

from ircbot.campaign.seasons.content import Factor
from ircbot.campaign.seasons.dealing import new_boon
from ircbot.campaign.seasons.decks import dice_for
from ircbot.campaign.seasons.foes import rank_of
from ircbot.campaign.seasons.loading import library_of
from ircbot.campaign.seasons.results import bring
from ircbot.campaign.seasons.state import LASTS, REFIT_PRICE, Season
from ircbot.engine import FighterSheet, Refusal, series
from ircbot.engine.kernel.awards import Reward, read_reward
from ircbot.table.actor import Actor, Who
from ircbot.table.awarding import give_award
from ircbot.table.facts import Fact, Facts
from ircbot.table.fights import lifecycle
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.operation import operation
from ircbot.table.repairs import repairs_for
from ircbot.table.seasons import news
from ircbot.table.seasons.props import add_to_offers


class _Refit(NamedTuple):
    price: int
    gives: Reward | Factor

    def __str__(self) -> str:
        lasting = f" for {LASTS} jobs" if isinstance(self.gives, Factor) else ""
        return f"{self.price} scrap buys {self.gives}{lasting}"


@operation(Who.PLAYERS, "spend scrap on a refit")
def refit(actor: Actor) -> Facts:
    """In a season, "refit" spends scrap on points to build with, in place of your repair. A
    veteran buys the party a boon."""
    table, campaign, pilot = actor.table, actor.campaign, actor.sheets.fighter("")
    lifecycle.check_no_fight(table)
    if not (season := campaign.season_on) or season.is_one_job:
        raise Refusal("Scrap buys a refit only in a season. See !season.")
    if table.services.jobs.is_running(table.channel):
        raise Refusal("The jobs are being tried. Try again in a few seconds.")
    if (pilot_id := table.sheets.fighter_id(pilot)) in season.serviced:
        raise Refusal(f"{pilot.name} has had a repair or a refit, and there is time for only one.")
    price, gives = _refit_for(table, season, pilot)
    if (stash := campaign.open_stash()).scrap < price:
        raise Refusal(f"A refit takes {price} scrap, and the stash has {stash.scrap}.")
    others = [one for one in table.sheets.party() if one.name != pilot.name]
    mended = [one for one in _mended(table, table.sheets.party()) if one in others]
    stash.scrap -= price
    if cheated := [one for one in mended if one not in _mended(table, others)]:
        whom = series(one.name for one in cheated if not table.sheets.secrets.has(one))
        raise Refusal(f"That would leave too little scrap to repair {whom or 'the others'}.")
    season.serviced.append(pilot_id)
    if isinstance(gives, Factor):
        add_to_offers(table.sheets, season, gives)
        yield from news.as_facts([bring(season, gives)])
    else:
        yield from give_award(table.transaction, table.sheets, [pilot], gives, "A refit")
    if table.sheets.wear(pilot):
        yield Fact("no_time_to_repair", sheet=pilot)
    yield Fact("scrap_left", scrap=stash.scrap)


def reward_for(table: OpenTable, pilots: list[FighterSheet], kind: str) -> Reward | None:
    """`kind` is a field of the game's `growth`. Veterans get none."""
    game, growth = table.sheets.game, library_of(table.sheets.game).content.growth
    if rank_of(game, growth, pilots, table.sheets.unfiltered) >= growth.veteran:
        return None
    return read_reward(getattr(growth, kind), game.awards)


def terms(table: OpenTable, pilots: list[FighterSheet]) -> Facts:
    """What the party's scrap can do now, if it can do anything."""
    campaign = table.state.campaign
    if not (season := campaign.season_on) or season.is_one_job:
        return
    scrap = campaign.stash.scrap if campaign.stash else 0
    repairs = repairs_for(table.sheets, campaign, pilots)
    prices = [
        f"{one.sheet.name} {one.price}{'' if one.is_paid_for else ' (not made)'}" for one in repairs
    ]
    refits = (_refit_for(table, season, one) for one in pilots)
    buys = list(dict.fromkeys(str(one) for one in refits if one.price <= scrap))
    yield Fact(
        "workshop",
        scrap=scrap,
        more=[
            Fact("repairs_due", prices=prices) if prices else "",
            Fact("refit_terms", buys=buys) if buys else "",
        ],
    )


def _refit_for(table: OpenTable, season: Season, pilot: FighterSheet) -> _Refit:
    """A boon helps everyone, and is priced so."""
    if reward := reward_for(table, [pilot], "refit"):
        return _Refit(REFIT_PRICE, reward)
    boons = library_of(table.sheets.game).content.boon
    plain = [one for one in boons if not (one.force or one.lose)]
    boon = new_boon(plain, season, dice_for(season, "refit"))
    return _Refit(REFIT_PRICE * len(table.sheets.party()), boon)


def _mended(table: OpenTable, pilots: list[FighterSheet]) -> list[FighterSheet]:
    repairs = repairs_for(table.sheets, table.state.campaign, pilots)
    return [one.sheet for one in repairs if one.is_paid_for]
