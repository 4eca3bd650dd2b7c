"""What changes in the town overnight: the swarm moves, routes shut and clear, and news goes stale."""

from deadlog.engine.core.play import Play
from deadlog.engine.mechanics.changes import change_store
from deadlog.engine.rulebook.keys import RUMOR
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.conditions import holds
from deadlog.scenarios.solo.telling import stock_line
from deadlog.scenarios.solo.town import districts
from deadlog.scenarios.solo.wording import because, line

RULE = "solo.swarm"


def overnight(play: Play) -> None:
    state = play.state
    _go_stale(play)
    if not facts.script_of(state).districts:
        return
    for place in state.places:
        play.set(keys.STIRRED.of(place), max(0, state.count(keys.STIRRED.of(place)) - 1))
    # The first dawn is laid out as if a horde had just been through.
    shaken = state.count(keys.LAST_HORDE) == state.day - 1
    if shaken:
        _shift_the_wreckage(play)
    if facts.script_of(state).pressure.swarm:
        _move_the_swarm(play, scattered=shaken)
    if (horde := facts.next_horde(state)) and horde[0] == state.day:
        play.set(keys.LAST_HORDE, state.day)
    feel_at_home(play)


def feel_at_home(play: Play) -> None:
    play.set(keys.DANGER, districts.danger_in(play.state, districts.home(play.state)))


def _go_stale(play: Play) -> None:
    fresh = facts.script_of(play.state).pressure.stale
    if fresh and (lost := (play.state.stock(RUMOR) - fresh) // 2) > 0:
        play.say(line("stale", rumor=lost), rule="solo.stale")
        change_store(play, RUMOR, -lost, rule="solo.stale", cause=because("stale"), quiet=True)


def _shift_the_wreckage(play: Play) -> None:
    for key, route in facts.script_of(play.state).routes.items():
        if route.blocked:
            purpose = f"{route.name or key} is shut, on {route.blocked} or less"
            with play.quietly():
                shut = play.roll(6, purpose=purpose, rule="solo.routes", own=True).total <= route.blocked
            if play.state.day > 1 and shut != bool(play.state.count(keys.BLOCKED.about(key))):
                ends = [districts.name_of(play.state, one) for one in route.between]
                said = line("route-shut" if shut else "route-clear", route=route.name or key, ends=ends)
                play.say(said, rule="solo.routes")
            play.set(keys.BLOCKED.about(key), shut)


def _move_the_swarm(play: Play, *, scattered: bool) -> None:
    state = play.state
    now, home, safe = districts.swarm(state), districts.home(state), districts.secured(state)
    noise = districts.numbered(state, state.count(keys.NOISE))
    if scattered or not now:
        ways = {key: len(way.through) for key, way in districts.from_home(state).items() if key not in safe}
        goals = [one for one in facts.script_of(state).places.values() if one.key and holds(state, one.when)]
        ways = {key: far for key, far in ways.items() if all(one.district != key for one in goals)} or ways
        onward = [key for key in ways if ways[key] == max(ways.values())]
    elif noise and (way := districts.ways(state, now).get(noise)):
        onward = [(*way.through, now)[0]]
    else:
        onward = list(districts.next_to(state, now))
    onward = [one for one in onward if one not in safe] or [now] * (now not in safe)
    goes = play.pick(onward, purpose="where the swarm goes", rule=RULE) if onward else ""
    play.set(keys.SWARM, districts.number_of(state, goes))
    play.set(keys.NOISE, 0)
    if goes and (goes != now or noise):
        why = "home" if goes == home else "noise" if noise and not scattered else "moves" if now else "seen"
        stock_line(play, f"swarm-{why}", thing=districts.name_of(state, goes))
