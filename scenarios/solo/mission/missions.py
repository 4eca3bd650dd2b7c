"""A mission, scene by scene: the road, the way in, the search, and home."""

from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.keys import SceneKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic, Menu, Pick
from deadlog.engine.mechanics.changes import change_complications, change_store, draw_zombies
from deadlog.engine.rulebook.keys import (
    AMMO,
    RUMOR,
)
from deadlog.engine.text.words import verbatim
from deadlog.events.classes import record
from deadlog.events.records import Character, Modifier, Place
from deadlog.events.world import MissionBegan, PlaceScouted, Scavenged
from deadlog.scenarios.solo import facts, keys, progress, scenes
from deadlog.scenarios.solo.fight import encounters
from deadlog.scenarios.solo.mission import burdens
from deadlog.scenarios.solo.story import stories
from deadlog.scenarios.solo.telling import in_words, stock_line, tell
from deadlog.scenarios.solo.town import finds, hauls, places, specials
from deadlog.scenarios.solo.wording import because, line, odds, stake

MOST_SEARCHES = 3
TIGHT = 8  # room for a haul, under which the player is told of it
SCOUTING_RELIEF = 2
GOOD_CREEP = 0.5  # the chance at which Enter creeps past a crowd
WORTH_A_HAUL = 1 / 6  # the most risk that Enter runs for anything but a goal
_VISIT = (keys.DEAD, keys.CREPT, keys.SEARCHES, keys.HAUL)
_RULE = "solo.missions"


def place_of(state: State) -> Place:
    place = facts.here(state)
    assert place is not None, "a mission's scenes come only between its start and its end"
    return place


@record
class Visit:
    """How the mission is going."""

    dead: int  # in sight
    crept: int  # of the dead, asleep behind the team
    searches: int
    haul: int  # Scavenging Points in hand

    @classmethod
    def of(cls, state: State) -> "Visit":
        return cls(*map(state.count, _VISIT))


def set_out(play: Play, place: Place, team: Sequence[Character], *, scouting: bool = False) -> None:
    if scouting:
        price = places.price(play.state, place, scouting=True)
        change_store(
            play,
            RUMOR,
            -price,
            rule="solo.leads",
            cause=because("scouting-place", place=place.name),
            quiet=True,
        )
    else:
        places.find_lead(play, place)
    play.add(keys.MISSIONS)
    for counter in _VISIT:
        play.set(counter, 0)
    visit = place.visits + (not scouting)
    play.emit(
        MissionBegan(
            place=place.id, team=tuple(who.id for who in team), visit=visit, scouting=scouting, rule=_RULE
        )
    )
    play.say(line("mission", place=place.name, team=team), "heading")
    progress.go_to(play, scenes.ROAD)


def _sneak(play: Play, difficulty: int) -> tuple[Character, bool]:
    leader, helpers, _ = facts.best_at(play.state, facts.able(play.state), "sneak", difficulty)
    return leader, play.rules.checks.attempt(play, leader, "sneak", difficulty, helpers).passed


def road(play: Play) -> None:
    progress.go_to(
        play, scenes.SCOUT if play.state.mission and play.state.mission.scouting else scenes.ARRIVE
    )
    if stories.trouble(play, "road") or stories.by_chance(play, "road"):
        return
    if dead := progress.draw(play, facts.threat(play.state), "the road"):
        with play.quietly():
            leader, unseen = _sneak(play, 0)
        if facts.able(play.state):
            stock_line(play, "road-avoided" if unseen else "road-seen", who=leader, n=in_words(dead))
            if not unseen:
                encounters.start(play, dead)


def scout(play: Play) -> None:
    from deadlog.scenarios.solo.siege import posts

    place = place_of(play.state)
    progress.go_to(play, scenes.RETURN)
    leader, unseen = _sneak(play, 0)
    stock_line(play, "scouted", who=leader)
    play.emit(PlaceScouted(place=place.id, rule="solo.scout"))
    feature = facts.feature_of(play.state, place)
    play.say(line("scouted", hint=feature.hint and f"{feature.hint} "))
    specials.look_over(play, place)
    if sign := specials.sign(play.state, place):
        play.say(verbatim(sign), rule=specials.RULE)
    horde = facts.next_horde(play.state)
    if posts.ids(play.state) and horde and horde[0] - play.state.day <= posts.SCOUTED_WITHIN:
        play.set(keys.LAST_SCOUTED, play.state.day)
        play.say(line("horde-seen"), rule=posts.RULE)
    change_complications(play, -SCOUTING_RELIEF, rule="solo.scout", cause=because("scouting"))
    progress.gain(play)
    if not unseen and facts.able(play.state):
        dead = _roll_dead(play, facts.script_of(play.state).missions["scout"].die, 0)
        stock_line(play, "road-seen", who=leader, n=in_words(dead))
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
        stock_line(play, "arrive-again")
    specials.look_over(play, place)
    dead = _roll_dead(
        play, facts.script_of(state).missions[place.mission].die, places.dead_added(play.state, place)
    )
    dead = max(dead, state.count(keys.STIRRED.of(place.id)), bool(specials.at(play.state, place)))
    play.set(keys.DEAD, dead)
    progress.go_to(play, scenes.THRESHOLD)
    if dead and not (place.scouted or feature.crowd):
        leader, helpers, _ = facts.best_at(play.state, facts.able(play.state), "notice", feature.notice - 3)
        with play.quietly():
            noticed = play.rules.checks.attempt(play, leader, "notice", feature.notice - 3, helpers).passed
        if not noticed and facts.able(play.state):
            stock_line(play, "surprised", n=in_words(dead))
            if sign := specials.sign(play.state, place):
                play.say(verbatim(sign), rule=specials.RULE)
            _fight(play, surprised=True)


def threshold(play: Play) -> None:
    progress.go_to(play, scenes.APPROACH)
    play.rules.days.venture_in(play, facts.able(play.state))
    if facts.able(play.state):
        stories.by_chance(play, "arrive")


def _sneak_difficulty(state: State) -> int:
    """Against 5 and their number, where an ordinary task needs 7."""
    place = place_of(state)
    return Visit.of(state).dead - 2 + facts.feature_of(state, place).sneak + specials.creeping(state, place)


def _lurking(state: State) -> int:
    place = place_of(state)
    return (
        0
        if place.scouted or state.count(keys.CLEARED.of(place.id))
        else facts.feature_of(state, place).lurking
    )


def approach(state: State) -> Automatic | Menu:
    from deadlog.scenarios.solo.fight import forecast

    place, dead = place_of(state), Visit.of(state).dead
    feature = facts.feature_of(state, place)
    if not dead:
        return Automatic("walk-in", _walk_in)
    picks, chance = [], 0.0
    if place.mission not in places.ERRANDS:
        chance = facts.best_at(state, facts.able(state), "sneak", _sneak_difficulty(state))[2]
        picks.append(
            Pick("sneak", line("creep").noting(odds("plain", chance), stake("riskier")), _creep, "careful")
        )
    halves = stake("halves") if (place.scouted or feature.halves) and dead > 1 else None
    picks.append(Pick("fight", line("hand-to-hand").noting(halves), partial(_fight, chosen=True), "bold"))
    if facts.can_shoot(state):
        label = line("open-fire").noting(
            stake("ammo", state.stock(AMMO)), stake("worse-night"), stake("gm-point")
        )
        picks.append(Pick("shoot", label, partial(_fight, chosen=True, guns=True)))
    picks.append(Pick("leave", line("leave"), partial(progress.go_to, scene=scenes.RETURN), "idle"))
    seen = (
        f"{in_words(dead).capitalize()} of them, and they have not seen you."
        if dead > 1
        else "One of them, and it has not seen you."
    )
    seen = f"{seen} {specials.sign(state, place)}".strip()
    hint = "Odds in brackets are exact. After any roll, `why` shows the sum; `undo` takes a choice back."
    team, text = len(facts.able(state)), f"{seen} {feature.hint}".strip()
    if (dead < team or dead == 1) and not specials.at(state, place):
        return Menu("approach", text, picks, "fight", hint)
    fight = forecast.begun(state, partial(_fight_those_seen, dead, bool(halves)))
    if facts.spec_of(state, place).key:
        rash = forecast.risk(fight) > forecast.LIKELY
    else:
        rash = dead >= 2 * team or forecast.risk(fight) > WORTH_A_HAUL
    usual = "sneak" if chance >= GOOD_CREEP else "leave" if rash else "fight"
    outlook = partial(forecast.forecast, fight, "forecast-by-hand")
    return Menu("approach", text, picks, usual, hint, forecast=outlook)


def _fight_those_seen(dead: int, halves: bool, play: Play) -> None:
    """For the forecast, which must count the special one and not those who lurk."""
    opening = facts.feature_of(play.state, place_of(play.state)).range
    progress.go_to(play, scenes.CLEARED)
    encounters.start(play, dead, opening=opening, halves=halves, chosen=True)


def _walk_in(play: Play) -> None:
    stock_line(play, "empty")
    progress.go_to(play, scenes.CLEARED)


def _creep(play: Play) -> None:
    leader, unseen = _sneak(play, _sneak_difficulty(play.state))
    stock_line(play, "crept" if unseen else "creep-failed", who=leader)
    if unseen:
        play.set(keys.CREPT, Visit.of(play.state).dead)
        progress.go_to(play, scenes.SEARCH)
    elif facts.able(play.state):
        _fight(play)


def _fight(play: Play, *, chosen: bool = False, guns: bool = False, surprised: bool = False) -> None:
    state, place = play.state, place_of(play.state)
    feature, lurking = facts.feature_of(state, place), _lurking(state)
    progress.go_to(play, scenes.CLEARED)
    if lurking:
        stock_line(play, "lurking", n=in_words(lurking))
    halves = place.scouted or feature.halves
    encounters.start(
        play,
        Visit.of(state).dead + lurking,
        opening=feature.range,
        surprised=surprised,
        halves=halves,
        chosen=chosen and not lurking,
        guns=guns,
    )


def cleared(play: Play) -> None:
    place = place_of(play.state)
    play.once(keys.CLEARED.of(place.id))
    play.set(keys.STIRRED.of(place.id), 0)
    progress.go_to(play, SceneKey(place.mission) if place.mission in places.ERRANDS else scenes.SEARCH)


def _risk(state: State, searches: int) -> int:
    """What to draw against after a search, when `searches` have gone before it."""
    return facts.threat(state) - 2 + 3 * searches + facts.feature_of(state, place_of(state)).risk


def search(play: Play) -> None:
    state, place = play.state, place_of(play.state)
    feature, earlier = facts.feature_of(state, place), Visit.of(state).searches
    progress.go_to(play, scenes.SEARCHED)
    play.add(keys.SEARCHES)
    leader, helpers, _ = facts.best_at(state, facts.able(state), "search", feature.search)
    points = play.rules.checks.attempt(play, leader, "search", feature.search, helpers).points
    place = place_of(play.state)
    found, points = min(points, place.stock), min(points, burdens.room(play.state, place))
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
    play.add(keys.HAUL, points)
    stock_line(play, "found" if found else "found-nothing", who=leader, n=str(points))
    if found > points:
        play.say(line("more-than-fits"), rule=burdens.RULE)
    if points and facts.able(play.state):
        finds.turn_up(play, place)
    if feature.hazard and earlier and facts.able(play.state):
        _hazard(play, leader, place)
    dead = progress.draw(play, _risk(state, earlier), "the noise of searching")
    dead += play.state.drawn + (Visit.of(state).crept if dead else 0)
    if dead and facts.able(play.state):
        draw_zombies(play, -play.state.drawn, rule="solo.search", cause=because("arrived"))
        if dead > state.drawn and Visit.of(state).crept:
            play.set(keys.CREPT, 0)
        stock_line(play, "heard", n=in_words(dead))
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
        stock_line(play, "hazard-illness" if feature.hazard == "illness" else "hazard", who=who)
        play.rules.health.harm(
            play, play[who], feature.hazard, because("illness" if feature.hazard == "illness" else "accident")
        )
        progress.patch_up(play)


def searched(state: State) -> Automatic | Menu:
    place, searches = place_of(state), Visit.of(state).searches
    picks = [
        Pick(
            f"home:{'+'.join(bundle)}",
            line("home-with", haul=hauls.describe(state, bundle)),
            partial(_pack_up, bundle),
        )
        for bundle in {
            "+".join(bundle): bundle for bundle in hauls.bundles(state, place, Visit.of(state).haul)
        }.values()
    ] or [Pick("home", line("home-empty"), partial(progress.go_to, scene=scenes.RETURN))]
    room = burdens.room(state, place)
    if searches < MOST_SEARCHES and room:
        risk = 1.0 if state.drawn else facts.draw_chance(_risk(state, searches))
        deeper = facts.spec_of(state, place).deeper if searches == 1 else ""
        crept = Visit.of(state).crept
        heard = odds("heard-by-sleepers", risk, sleepers=in_words(crept)) if crept else odds("heard", risk)
        label = (verbatim(deeper) if deeper else line("search-again")).noting(heard)
        picks.append(Pick("again", label, search, "bold"))
    laden = searches < MOST_SEARCHES and room < min(place.stock, TIGHT)
    picks += burdens.lightening(state) if laden else []
    if len(picks) == 1:
        return Automatic("pack-up", partial(progress.go_to, scene=scenes.RETURN))
    text = (
        "Nothing more here."
        if place.stock <= 0
        else "The light is going."
        if searches >= MOST_SEARCHES
        else "There is more."
    )
    text = f"{text} {line('room-for' if room else 'no-room', n=room)}" if laden else text
    hint = "Each search is louder than the last. A place keeps what you leave, and its lead stays paid."
    return Menu("search", text, picks, picks[0].key, hint)


def _pack_up(bundle: hauls.Bundle, play: Play) -> None:
    hauls.carry_home(play, place_of(play.state), bundle)
    play.set(keys.HAUL, 0)
    progress.go_to(play, scenes.RETURN)


def unload(play: Play) -> None:
    """Whatever the team still carries when nobody chose a bundle."""
    place = place_of(play.state)
    if facts.present(play.state):
        specials.settle(play, place)
        for bundle in hauls.bundles(play.state, place, Visit.of(play.state).haul)[:1]:
            stock_line(play, "brought-home", thing=hauls.describe(play.state, bundle))
            hauls.carry_home(play, place, bundle)
