"""What one person can do now, which is what a bare `!help` says."""

from ircbot.chat.call import Call
from ircbot.chat.wording import words_for
from ircbot.engine import Question, Unit, series
from ircbot.table.actor import Who
from ircbot.table.fights.debriefing import asking, what_is_next
from ircbot.table.fights.prompts import awaited

_WHILE_WAITING = "See your pilot with !sheet, and what to buy with !shop."


def what_now(call: Call) -> list[str]:
    if call.table.transaction.game_id not in call.table.services.games:
        return _with_no_game(call)
    if call.fighting and (question := call.table.fight.question):
        return _in_a_fight(call, question)
    if call.table.state.gms and call.campaign.season_on and call.is_one_of(Who.PLAYERS):
        return [
            words_for(what_is_next(call.table.state, call.table.sheets), ""),
            "See the !season.",
        ]
    if call.is_gm:
        return [
            "You are the GM. Players type !join, and you then type !mission start, or !fight A vs "
            "B with names from the !roster. !repair all mends damage, and !undo takes a line back."
        ]
    if not call.sheets.held():
        title = call.require_game().title
        return [f"This channel plays {title}. Type !join, and I lend you a pilot."]
    if call.table.state.gms:
        gm = call.nick_of(call.table.state.gms[0])
        return [f"{gm} starts the next fight. Say that you are !ready.", _WHILE_WAITING]
    return _in_the_lobby(call)


def _with_no_game(call: Call) -> list[str]:
    if not (games := list(call.table.services.games)):
        return ["I roll dice: !roll 2d6."]
    others = f" For another, add {series(games[1:], 'or')}." if games[1:] else ""
    return [
        f"I referee mecha fights. Type !start to play {games[0]} with no GM, alone or with friends."
        f"{others} To be the GM: !game {games[0]}. For dice: !roll 2d6."
    ]


def _in_the_lobby(call: Call) -> list[str]:
    table, vote = call.table, call.table.state.lobby.vote
    if vote and call.me in vote.awaited:
        return [words_for(asking(vote), "")]
    is_ready = call.me in table.state.lobby.ready
    return [
        "You are ready. To take that back: !ready no."
        if is_ready
        else words_for(what_is_next(table.state, table.sheets), ""),
        _WHILE_WAITING,
        "To make the pilot your own: !join as NAME. To go: !leave.",
    ]


def _in_a_fight(call: Call, question: Question) -> list[str]:
    live, own = call.table.fight, call.acting.own()
    if live.seating.is_held:
        return [live.prompt(question)]
    if asked := [unit for unit in own if unit.id in (question.unit, *question.queue)]:
        return [_how_to_answer(call, question, asked[0]), "To have the autopilot play: !auto on."]
    nicks = series(awaited(question, live.seating, call.table.members), most=4)
    waiting = f"A fight is on, and waits for {nicks}."
    if call.is_gm:
        return [waiting, "Speak for a unit with !as NAME ORDER, or use !undo, !amend or !end."]
    if own and not call.table.state.player_of(own[0]):
        return [waiting, "To take your unit back from the autopilot: !auto off."]
    if own:
        return [waiting, "!status shows it, !odds your chances, and !why the last dice."]
    if not call.table.state.runs_itself:
        return [waiting, "!status shows it. Type !join for a pilot, and the GM can !add you."]
    if live.seating.is_paused:
        return [waiting, "To have the autopilot finish it, type !join; ready."]
    way_in = (
        "Type !ready when it is over." if call.sheets.held() else "To fly the next, type !join."
    )
    return [waiting, "!status shows it.", way_in]


def _how_to_answer(call: Call, question: Question, unit: Unit) -> str:
    if question.options:
        return "Type the number of your choice. !status asks again, and !prefer auto stops asking."
    live = call.table.fight
    hint = live.game.narrator.hint(live.state, unit) if call.viewer.sees_figures_of(unit) else ""
    return f"Your orders are awaited. {hint} !odds gives your chances, and !help orders has more."
