"""The program as game master: from any state, the next step or the next decision.

A fight's modules and a siege's are loaded when one begins, so that the first prompt does not wait for them.
"""

from collections.abc import Callable, Mapping
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic, Menu
from deadlog.events.errors import NewerLog
from deadlog.events.records import Character, Setup
from deadlog.scenarios.script.model import Moment
from deadlog.scenarios.solo import facts, keys, scenes
from deadlog.scenarios.solo.day import days, evenings, growth, nights, shifts, trips
from deadlog.scenarios.solo.fight import encounters
from deadlog.scenarios.solo.mission import errands, missions
from deadlog.scenarios.solo.people import fallen
from deadlog.scenarios.solo.story import deal, endings, returning, stories
from deadlog.scenarios.solo.telling import stock_line

_STEPS: Mapping[str, Callable[[Play], None]] = {
    scenes.DAWN: days.dawn,
    scenes.FIRST_LIGHT: days.first_light,
    scenes.ROAD: missions.road,
    scenes.SCOUT: missions.scout,
    scenes.ARRIVE: trips.arrive,
    scenes.THRESHOLD: trips.threshold,
    scenes.CLEARED: missions.cleared,
    scenes.SEARCH: missions.search,
    scenes.SURVIVORS: errands.rescue,
    scenes.SECURE: errands.secure,
    scenes.RETURN: trips.come_home,
    scenes.SHIFT_OVER: shifts.end_shift,
    scenes.EVENING: days.evening,
    scenes.DUSK: days.dusk,
    scenes.NIGHT: nights.nightfall,
    scenes.SLEEP: nights.sleep,
}
_DECISIONS: Mapping[str, Callable[[State], Automatic | Menu]] = {
    scenes.MORNING: shifts.shift,
    scenes.AFTERNOON: shifts.shift,
    scenes.APPROACH: missions.approach,
    scenes.SEARCHED: missions.searched,
    scenes.SUPPER: days.supper,
    scenes.HORDE: nights.horde,
}
# Urgent events come before the scene that they belong to.
_MOMENTS: Mapping[str, Moment] = {
    scenes.FIRST_LIGHT: "dawn",
    scenes.ROAD: "road",
    scenes.THRESHOLD: "arrive",
    scenes.SEARCHED: "search",
    scenes.DUSK: "evening",
    scenes.NIGHT: "night",
}


_ADVICE = {
    "give": "`hand WHO ITEM OTHER` passes gear between survivors.",
    "rest": "`job WHO rest` has somebody rest whenever they are at home, and `stay` keeps everyone there.",
    "sleep": "Night comes when both shifts are done. `stay` spends one at home.",
    "treat": "First aid is given after a fight. For more, `job WHO treat` and leave them at home.",
}
_ADVICE["heal"] = _ADVICE["treat"]


class DayLoop:
    def advice(self, word: str) -> str:
        return _ADVICE.get(word, "")

    def provenance(self, setup: Setup) -> str:
        from deadlog.scenarios.script.provenance import provenance  # only an audit asks

        return provenance(setup.script)

    def next(self, state: State) -> Automatic | Menu:
        scene = state.scene
        if not scene:
            return Automatic("opening", days.opening)
        if state.setup.rehearsal and not state.count(keys.REHEARSED):
            return Automatic("rehearsal", _rehearse)
        if scene == scenes.HORDE:
            from deadlog.scenarios.solo.siege import assault

            if relief := assault.relief(state):
                return relief
        if state.fight:
            from deadlog.scenarios.solo.fight import turns

            return turns.next_in_fight(state)
        if lost := fallen.unmourned(state):
            return Automatic("mourn", partial(_mourn, lost))
        called = next(
            (flag.removeprefix(keys.ENDING) for flag in state.memories if flag.startswith(keys.ENDING)), ""
        )
        if called or all(who.hidden for who in state.survivors):
            return Automatic("ending", partial(endings.end, key=called or endings.due(state)))
        if state.mission and not facts.able(state):
            scene = scenes.RETURN
        elif state.solo and scene != scenes.HORDE and any(not foe.hidden for foe in state.foes):
            return Automatic("encounter", partial(encounters.start, number=0))
        if scene == scenes.FIRST_LIGHT and deal.due(state):
            return Automatic("deal", deal.at_dawn)
        if scene == scenes.FIRST_LIGHT and (returner := returning.due(state)):
            return Automatic("returning", partial(returning.arrive, returner))
        if scene in _MOMENTS and (event := stories.urgent(state, _MOMENTS[scene])):
            return Automatic("story", partial(stories.play_out, key=event))
        if scene in _MOMENTS and (event := evenings.confided(state, _MOMENTS[scene])):
            return Automatic("story", partial(stories.play_out, key=event))
        if scene == scenes.SUPPER and (choice := evenings.due(state) or growth.due(state)):
            return choice
        if scene in _STEPS:
            return Automatic(scene, _STEPS[scene])
        if scene not in _DECISIONS:
            raise NewerLog(f"This log stands in a scene called {scene!r:.40}. Upgrade deadlog to play on.")
        return _DECISIONS[scene](state)


def _rehearse(play: Play) -> None:
    from deadlog.scenarios.solo.rehearsal import rehearse  # only an author needs it

    rehearse(play)


def _mourn(who: Character, play: Play) -> None:
    indoors = fallen.will_rise_indoors(play.state, who) and facts.able(play.state)
    if not indoors:
        fallen.mourn(play, who)
        return
    fallen.leave_behind(play, who)
    stock_line(play, "rose-indoors", who=who)
    fallen.come_back(play, play[who])
    encounters.start(play, 0, surprised=True)
