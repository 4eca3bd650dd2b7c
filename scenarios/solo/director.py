"""The program as game master: from any state, the next step or the next decision."""

from collections.abc import Callable, Mapping
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic, Menu
from deadlog.events.errors import NewerLog
from deadlog.events.records import Character
from deadlog.scenarios.script.model import Moment
from deadlog.scenarios.solo import facts
from deadlog.scenarios.solo.day import days, nights, shifts
from deadlog.scenarios.solo.fight import encounters, turns
from deadlog.scenarios.solo.mission import errands, missions
from deadlog.scenarios.solo.people import fallen
from deadlog.scenarios.solo.story import endings, stories
from deadlog.scenarios.solo.telling import line

# A scene's name is stored in the log, so it is permanent.
_STEPS: Mapping[str, Callable[[Play], None]] = {
    "dawn": days.dawn,
    "first-light": days.first_light,
    "road": missions.road,
    "scout": missions.scout,
    "arrive": missions.arrive,
    "threshold": missions.threshold,
    "cleared": missions.cleared,
    "search": missions.search,
    "survivors": errands.rescue,
    "secure": errands.secure,
    "return": shifts.come_home,
    "shift-over": shifts.end_shift,
    "evening": days.evening,
    "dusk": days.dusk,
    "night": nights.nightfall,
    "sleep": nights.sleep,
}
_DECISIONS: Mapping[str, Callable[[State], Automatic | Menu]] = {
    "morning": shifts.shift,
    "afternoon": shifts.shift,
    "approach": missions.approach,
    "searched": missions.searched,
    "supper": days.supper,
    "horde": nights.horde,
}
# Urgent events come before the scene that they belong to.
_MOMENTS: Mapping[str, Moment] = {
    "first-light": "dawn", "road": "road", "threshold": "arrive", "searched": "search",
    "dusk": "evening", "night": "night",
}  # fmt: skip


class DayLoop:
    def next(self, state: State) -> Automatic | Menu:
        scene = state.scene
        if not scene:
            return Automatic("opening", days.opening)
        if state.fight:
            return turns.next_in_fight(state)
        if lost := fallen.unmourned(state):
            return Automatic("mourn", partial(_mourn, lost))
        called = next((flag.removeprefix("end:") for flag in state.memories if flag.startswith("end:")), "")
        if called or not state.survivors:
            return Automatic("ending", partial(endings.end, key=called or endings.due(state)))
        if state.mission and not facts.able(state):
            scene = "return"
        elif state.solo and scene != "horde" and any(not foe.hidden for foe in state.foes):
            return Automatic("encounter", partial(encounters.start, number=0))
        if scene in _MOMENTS and (event := stories.urgent(state, _MOMENTS[scene])):
            return Automatic("story", partial(stories.play_out, key=event))
        if scene in _STEPS:
            return Automatic(scene, _STEPS[scene])
        if scene not in _DECISIONS:
            raise NewerLog(f"This log stands in a scene called {scene!r:.40}. Upgrade deadlog to play on.")
        return _DECISIONS[scene](state)


def _mourn(who: Character, play: Play) -> None:
    indoors = fallen.will_rise_indoors(play.state, who) and facts.able(play.state)
    if not indoors:
        fallen.mourn(play, who)
        return
    fallen.leave_behind(play, who)
    line(play, "rose-indoors", who=who)
    fallen.come_back(play, play[who])
    encounters.start(play, 0, surprised=True)
