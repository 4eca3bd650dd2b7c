"""A mission, scene by scene: the road, the way in, the search, and home."""

from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic, Menu, Pick
from deadlog.engine.mechanics.changes import change_complications, change_store, draw_zombies
from deadlog.engine.text.words import percent
from deadlog.events.records import Character, Modifier, Place
from deadlog.events.world import MissionBegan, PlaceScouted, Scavenged
from deadlog.scenarios.solo import facts, progress
from deadlog.scenarios.solo.fight import encounters
from deadlog.scenarios.solo.story import stories
from deadlog.scenarios.solo.telling import in_words, line, names, tell
from deadlog.scenarios.solo.town import hauls, places
from deadlog.scenarios.solo.wording import because

MOST_SEARCHES = 3
SCOUTING_RELIEF = 2
_RULE = "solo.missions"


def place_of(state: State) -> Place:
    place = facts.here(state)
    assert place is not None, "a mission's scenes come only between its start and its end"
    return place


def count(state: State, what: str) -> int:
    """The dead in sight, those crept past, the searches made, the points found."""
    return state.tally("mission", what, "day")


def set_out(play: Play, place: Place, team: Sequence[Character], *, scouting: bool = False) -> None:
    if scouting:
        price = places.price(play.state, place, scouting=True)
        change_store(play, "rumor", -price, rule="solo.leads", cause=f"scouting {place.name}", quiet=True)
    else:
        places.find_lead(play, place)
    play.tally("", "missions", "day")
    for what in ("dead", "crept", "searches", "haul"):
        play.set_tally("mission", what, "day", 0)
    visit = place.visits + (not scouting)
    play.emit(
        MissionBegan(
            place=place.id, team=tuple(who.id for who in team), visit=visit, scouting=scouting, rule=_RULE
        )
    )
    play.say(f"{place.name[:1].upper()}{place.name[1:]}: {names(team)}", "heading")
    progress.go_to(play, "road")


def _sneak(play: Play, difficulty: int) -> tuple[Character, bool]:
    leader, helpers, _ = facts.best_at(play.state, facts.able(play.state), "sneak", difficulty)
    return leader, play.rules.checks.attempt(play, leader, "sneak", difficulty, helpers).passed


def road(play: Play) -> None:
    progress.go_to(play, "scout" if play.state.mission and play.state.mission.scouting else "arrive")
    if stories.trouble(play, "road") or stories.by_chance(play, "road"):
        return
    if dead := progress.draw(play, facts.threat(play.state), "the road"):
        with play.quietly():
            leader, unseen = _sneak(play, 0)
        if facts.able(play.state):
            line(play, "road-avoided" if unseen else "road-seen", who=leader, n=in_words(dead))
            if not unseen:
                encounters.start(play, dead)


def scout(play: Play) -> None:
    place = place_of(play.state)
    progress.go_to(play, "return")
    leader, unseen = _sneak(play, 0)
    line(play, "scouted", who=leader)
    play.emit(PlaceScouted(place=place.id, rule="solo.scout"))
    feature = facts.feature_of(play.state, place)
    play.say(f"{feature.hint} It cannot surprise you now, and its dead can be drawn out by halves.".strip())
    change_complications(play, -SCOUTING_RELIEF, rule="solo.scout", cause="scouting")
    progress.gain(play)
    if not unseen and facts.able(play.state):
        dead = _roll_dead(play, facts.script_of(play.state).missions["scout"].die, 0)
        line(play, "road-seen", who=leader, n=in_words(dead))
        encounters.start(play, dead)


def _roll_dead(play: Play, die: int, added: int) -> int:
    with play.quietly():
        return max(
            0,
            play.roll(
                die, purpose="the dead there", rule=_RULE, modifiers=[Modifier("the place", added, _RULE)]
            ).total,
        )


def arrive(play: Play) -> None:
    state, place = play.state, place_of(play.state)
    feature, spec = facts.feature_of(state, place), facts.spec_of(state, place)
    if place.visits == 1 and spec.arrive:
        tell(play, f"arrive:{facts.pattern_of(place)}", spec.arrive)
    elif place.visits > 1:
        line(play, "arrive-again")
    dead = _roll_dead(
        play, facts.script_of(state).missions[place.mission].die, places.dead_added(state, place)
    )
    play.set_tally("mission", "dead", "day", dead)
    progress.go_to(play, "threshold")
    if dead and not place.scouted:
        leader, helpers, _ = facts.best_at(play.state, facts.able(play.state), "notice", feature.notice - 3)
        with play.quietly():
            noticed = play.rules.checks.attempt(play, leader, "notice", feature.notice - 3, helpers).passed
        if not noticed and facts.able(play.state):
            line(play, "surprised", n=in_words(dead))
            _fight(play, surprised=True)


def threshold(play: Play) -> None:
    progress.go_to(play, "approach")
    play.rules.days.venture_in(play, facts.able(play.state))
    if facts.able(play.state):
        stories.by_chance(play, "arrive")


def _sneak_difficulty(state: State) -> int:
    """Against 5 and their number, where an ordinary task needs 7."""
    return count(state, "dead") - 2 + facts.feature_of(state, place_of(state)).sneak


def _lurking(state: State) -> int:
    place = place_of(state)
    return (
        0
        if place.scouted or state.tally(place.id, "cleared", "campaign")
        else facts.feature_of(state, place).lurking
    )


def approach(state: State) -> Automatic | Menu:
    place, dead = place_of(state), count(state, "dead")
    feature = facts.feature_of(state, place)
    if not dead:
        return Automatic("walk-in", _walk_in)
    picks = []
    if place.mission not in places.ERRANDS:
        chance = facts.best_at(state, facts.able(state), "sneak", _sneak_difficulty(state))[2]
        picks.append(
            Pick("sneak", f"Creep past ({percent(chance)}; searching gets riskier)", _creep, "careful")
        )
    halves = " (by halves)" * ((place.scouted or feature.halves) and dead > 1)
    picks.append(Pick("fight", f"Fight hand to hand{halves}", partial(_fight, chosen=True), "bold"))
    if facts.can_shoot(state):
        label = f"Open fire ({state.stores['ammo']} rounds; a worse night; a point to the GM)"
        picks.append(Pick("shoot", label, partial(_fight, chosen=True, guns=True)))
    picks.append(Pick("leave", "Leave", partial(progress.go_to, scene="return"), "idle"))
    seen = (
        f"{in_words(dead).capitalize()} of them, and they have not seen you."
        if dead > 1
        else "One of them, and it has not seen you."
    )
    hint = "Odds in brackets are exact. After any roll, `why` shows the sum; `undo` takes a choice back."
    usual = picks[0].key if dead > 2 * len(facts.able(state)) else "fight"
    return Menu("approach", f"{seen} {feature.hint}".strip(), picks, usual, hint)


def _walk_in(play: Play) -> None:
    line(play, "empty")
    progress.go_to(play, "cleared")


def _creep(play: Play) -> None:
    leader, unseen = _sneak(play, _sneak_difficulty(play.state))
    line(play, "crept" if unseen else "creep-failed", who=leader)
    if unseen:
        play.set_tally("mission", "crept", "day", count(play.state, "dead"))
        progress.go_to(play, "search")
    elif facts.able(play.state):
        _fight(play)


def _fight(play: Play, *, chosen: bool = False, guns: bool = False, surprised: bool = False) -> None:
    state, place = play.state, place_of(play.state)
    feature, lurking = facts.feature_of(state, place), _lurking(state)
    progress.go_to(play, "cleared")
    if lurking:
        line(play, "lurking", n=in_words(lurking))
    halves = place.scouted or feature.halves
    encounters.start(
        play,
        count(state, "dead") + lurking,
        opening=feature.range,
        surprised=surprised,
        halves=halves,
        chosen=chosen and not lurking,
        guns=guns,
    )


def cleared(play: Play) -> None:
    place = place_of(play.state)
    play.first_time(place.id, "cleared", "campaign")
    progress.go_to(play, place.mission if place.mission in places.ERRANDS else "search")


def _risk(state: State, searches: int) -> int:
    """What to draw against after a search, when `searches` have gone before it."""
    return facts.threat(state) - 2 + 3 * searches + facts.feature_of(state, place_of(state)).risk


def search(play: Play) -> None:
    state, place = play.state, place_of(play.state)
    feature, earlier = facts.feature_of(state, place), count(state, "searches")
    progress.go_to(play, "searched")
    play.tally("mission", "searches", "day")
    leader, helpers, _ = facts.best_at(state, facts.able(state), "search", feature.search)
    points = play.rules.checks.attempt(play, leader, "search", feature.search, helpers).points
    place = place_of(play.state)
    points = min(points, place.stock)
    play.emit(
        Scavenged(
            who=leader.id,
            points=points,
            place=place.id,
            before=place.stock,
            after=place.stock - points,
            rule="solo.search",
        )
    )
    play.tally("mission", "haul", "day", points)
    line(play, "found" if points else "found-nothing", who=leader, n=str(points))
    if feature.hazard and earlier and facts.able(play.state):
        _hazard(play, leader, place)
    dead = progress.draw(play, _risk(state, earlier), "the noise of searching")
    dead += play.state.drawn + (count(state, "crept") if dead else 0)
    if dead and facts.able(play.state):
        draw_zombies(play, -play.state.drawn, rule="solo.search", cause="they arrived")
        if dead > state.drawn and count(state, "crept"):
            play.set_tally("mission", "crept", "day", 0)
        line(play, "heard", n=in_words(dead))
        encounters.start(play, dead, halves=feature.halves)
    elif facts.able(play.state) and not stories.trouble(play, "search"):
        stories.by_chance(play, "search")


def _hazard(play: Play, who: Character, place: Place) -> None:
    feature = facts.feature_of(play.state, place)
    if (
        feature.hazard
        and play[who].in_play
        and not play.rules.checks.attempt(play, play[who], "climb", -2).passed
    ):
        line(play, "hazard-illness" if feature.hazard == "illness" else "hazard", who=who)
        play.rules.health.harm(
            play, play[who], feature.hazard, because("illness" if feature.hazard == "illness" else "accident")
        )
        progress.patch_up(play)


def searched(state: State) -> Automatic | Menu:
    place, searches = place_of(state), count(state, "searches")
    picks = [
        Pick(
            f"home:{'+'.join(bundle)}",
            f"Go home with {hauls.describe(state, bundle)}",
            partial(_pack_up, bundle),
        )
        for bundle in {
            "+".join(bundle): bundle for bundle in hauls.bundles(state, place, count(state, "haul"))
        }.values()
    ] or [Pick("home", "Go home with nothing", partial(progress.go_to, scene="return"))]
    if searches < MOST_SEARCHES and place.stock > 0:
        risk = 1.0 if state.drawn else facts.draw_chance(_risk(state, searches))
        deeper = (facts.spec_of(state, place).deeper if searches == 1 else "") or "Search again"
        waking = f", and wakes the {in_words(count(state, 'crept'))} you passed" * bool(count(state, "crept"))
        picks.append(Pick("again", f"{deeper} ({percent(risk)} something hears{waking})", search, "bold"))
    if len(picks) == 1:
        return Automatic("pack-up", partial(progress.go_to, scene="return"))
    text = (
        "Nothing more here."
        if place.stock <= 0
        else "The light is going."
        if searches >= MOST_SEARCHES
        else "There is more."
    )
    hint = "Each search is louder than the last. A place keeps what you leave, and its lead stays paid."
    return Menu("search", text, picks, picks[0].key, hint)


def _pack_up(bundle: hauls.Bundle, play: Play) -> None:
    hauls.carry_home(play, place_of(play.state), bundle)
    play.set_tally("mission", "haul", "day", 0)
    progress.go_to(play, "return")


def unload(play: Play) -> None:
    """Whatever the team still carries when nobody chose a bundle."""
    place = place_of(play.state)
    if facts.present(play.state):
        for bundle in hauls.bundles(play.state, place, count(play.state, "haul"))[:1]:
            line(play, "brought-home", thing=hauls.describe(play.state, bundle))
            hauls.carry_home(play, place, bundle)
