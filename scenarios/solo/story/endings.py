"""How a scenario ends, and the epilogue that recalls how it got there."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import clock
from deadlog.engine.text.words import together
from deadlog.events.campaign import CampaignEnded
from deadlog.scenarios.script.model import EndingSpec
from deadlog.scenarios.solo import facts
from deadlog.scenarios.solo.conditions import holds
from deadlog.scenarios.solo.telling import fill, stock_line, tell
from deadlog.scenarios.solo.wording import line

RULE = "solo.endings"
MOST_RECALLED = 5

_FALLBACKS = {
    "nobody-left": EndingSpec("Nobody is left. It ended on day {day}.", won=False),
    "out-of-time": EndingSpec("Time ran out with the work undone.", won=False),
}
_FATES = {"broken": "lost-broken", "gone": "lost-gone", "turned": "lost-turned"}


def due(state: State) -> str:
    """The first ending whose conditions hold. With nobody left, only a loss can."""
    script = facts.script_of(state)
    alive = any(not who.hidden for who in state.survivors)
    for key, ending in script.endings.items():
        if ending.when and (alive or not ending.won) and holds(state, ending.when):
            return key
    if not alive:
        return "nobody-left"
    return "out-of-time" if 0 < script.days < state.day else ""


def end(play: Play, key: str) -> None:
    script = facts.script_of(play.state)
    ending = script.endings.get(key) or _FALLBACKS[key]
    play.say(line("the-end"), "heading")
    if ending.text:
        tell(play, f"ending:{key}", ending.text, rule=RULE)
    else:
        stock_line(play, key)
    state = play.state
    for memory in [memory for memory in state.memories.values() if memory.text][-MOST_RECALLED:]:
        play.say(line("recalled", day=memory.day, memory=memory.text))
    for name, epilogue in script.epilogues.items():
        if holds(state, epilogue.when) and (ending.won or not epilogue.won):
            tell(play, f"epilogue:{name}", epilogue.text)
    lost = [who for who in state.characters.values() if who.side == "survivor" and who.fate]
    if lost:
        fates = [line(_FATES.get(who.fate, "lost-to"), who=who, cause=who.cause) for who in lost]
        play.say(line("lost-in", days=min(state.day, script.days or state.day), people=together(fates, ", ")))
    with play.quietly(), play.hushed():
        clock.end_session(play)
    play.rules.sheets.campaign_ending(play)
    play.emit(CampaignEnded(won=ending.won, reason=fill(state, ending.reason, {}), ending=key, rule=RULE))
