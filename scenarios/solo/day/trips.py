"""Getting to a place and back: who goes, how long it takes, and the danger on the way."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.keys import ROLE
from deadlog.events.records import Character, Place
from deadlog.events.world import MissionEnded
from deadlog.scenarios.solo import facts, keys, progress, scenes
from deadlog.scenarios.solo.day import jobs
from deadlog.scenarios.solo.fight import encounters
from deadlog.scenarios.solo.mission import missions
from deadlog.scenarios.solo.telling import stock_line, tell
from deadlog.scenarios.solo.town import districts, drift, places
from deadlog.scenarios.solo.wording import line

MOST_IN_A_TEAM = 4
PAIR = 2


@remembered
def usual_team(state: State) -> Sequence[Character]:
    """The badly hurt and those who cannot fight stay home, unless there is nobody else."""
    standing = facts.able(state)
    fit = [
        who
        for who in standing
        if facts.vitals(state, who).health > encounters.BADLY_HURT and ROLE.of(who) != "ward"
    ]
    return sorted(fit or standing, key=lambda who: not who.readied("melee"))[:MOST_IN_A_TEAM]


@remembered
def pair(state: State) -> Sequence[Character]:
    """The two of the usual team who would be least use at home."""
    team = usual_team(state)
    idlest = sorted(team, key=lambda who: jobs.job_of(state, who, [who]).worth)[:PAIR]
    return [who for who in team if who in idlest]


def team_for(state: State, place: Place) -> Sequence[Character]:
    """Two are enough to call on neighbours."""
    return pair(state) if facts.spec_of(state, place).wants else usual_team(state)


def too_late_for(state: State, place: Place) -> bool:
    return state.scene == scenes.AFTERNOON and districts.way_to(state, place).all_day


def set_out(play: Play, place: Place, team: Sequence[Character], *, scouting: bool = False) -> None:
    state, way = play.state, districts.way_to(play.state, place)
    going = [who.id for who in team]
    crew = [who for who in facts.present(state) if who.id not in going]
    if facts.script_of(state).rota:
        jobs.work_shift(play, crew)
    if way.all_day:
        play.add(keys.SHIFTS)
        jobs.work_shift(play, crew)
    missions.set_out(play, play.state.places[place.id], team, scouting=scouting)
    if way.through[1:]:
        by = [districts.name_of(state, one) for one in way.through[:-1]]
        play.say(line("the-long-way" if way.all_day else "the-safe-way", by=by), rule="solo.routes")
    passing = facts.script_of(state).pressure.swarm * way.past_the_swarm
    play.set(keys.DANGER, way.length + (passing or state.count(keys.DANGER)))


def arrive(play: Play) -> None:
    state, place = play.state, missions.place_of(play.state)
    play.set(keys.DANGER, districts.danger_in(state, districts.of(state, place)))
    if not places.is_a_call(state, place):
        missions.arrive(play)
        return
    play.once(keys.CALLED.of(place.id))
    progress.gain(play)
    progress.go_to(play, scenes.THRESHOLD)
    if place.visits == 1:
        tell(play, f"arrive:{facts.pattern_of(place)}", facts.spec_of(state, place).arrive)


def threshold(play: Play) -> None:
    """A call is over once its events have been played."""
    if places.is_a_call(play.state, missions.place_of(play.state)):
        progress.go_to(play, scenes.RETURN)
    else:
        missions.threshold(play)


def come_home(play: Play) -> None:
    mission = play.state.mission
    assert mission is not None, "only a mission ends this way"
    if facts.script_of(play.state).districts:
        _leave_a_trace(play, missions.place_of(play.state))
    missions.unload(play)
    if not facts.present(play.state) and play.state.survivors:
        stock_line(play, "nobody-came-back")
    play.emit(MissionEnded(place=mission.place))
    drift.feel_at_home(play)
    progress.go_to(play, scenes.SHIFT_OVER)
    if not facts.script_of(play.state).rota:
        jobs.work_shift(play, [who for who in facts.present(play.state) if who.id not in mission.team])


def _leave_a_trace(play: Play, place: Place) -> None:
    """The dead who were left standing are there next time, and the swarm has heard the day's first shots."""
    state = play.state
    if not state.count(keys.CLEARED.of(place.id)):
        seen = missions.Visit.of(state).dead
        play.set(keys.STIRRED.of(place.id), state.count(keys.STIRRED.of(place.id)) or seen)
    if state.gunfire and not state.count(keys.NOISE):
        play.set(keys.NOISE, districts.number_of(state, districts.of(state, place)))
