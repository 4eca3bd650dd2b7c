"""The morning and the afternoon: choosing between a mission and work at home."""

from collections.abc import Mapping, Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic, Menu, Pick
from deadlog.engine.rulebook.keys import AMMO, FOOD, MATERIALS, RUMOR
from deadlog.engine.text.words import Words, option, verbatim
from deadlog.events.records import Character, Place
from deadlog.events.world import JobTaken
from deadlog.scenarios.solo import facts, keys, progress, scenes
from deadlog.scenarios.solo.conditions import Cast
from deadlog.scenarios.solo.day import jobs, status, trips
from deadlog.scenarios.solo.story import effects, foresight, stories
from deadlog.scenarios.solo.telling import in_words
from deadlog.scenarios.solo.town import districts, places
from deadlog.scenarios.solo.wording import line, stake

SHIFTS = (scenes.MORNING, scenes.AFTERNOON)
MISSIONS_SHOWN = 3
LEAN = 3  # days of food
A_FEW = 3  # each more of the dead that is known to wait at a place lessens the need to go
MEETING = 3.5  # the need to meet neighbours for the first time
_ENDS = ((12, scenes.AFTERNOON), (18, scenes.EVENING))  # the hour and the scene after each shift
_HINTS: dict[str, str] = {
    scenes.MORNING: "Type a number, or press Enter for the marked choice. Leads cost Rumor, which you get by "
    "staying home to look for them. `map`, `status` and `help` work at any time.",
    scenes.AFTERNOON: "Those at home pick useful jobs; `job WHO JOB` gives a standing order.",
}


def _shortage(state: State, store: str) -> float:
    held = state.stores.get(store, 0)
    food, last = facts.food_days(state), facts.script_of(state).days
    shortages: dict[str, float] = {
        FOOD: min(9 - 1.5 * food, 0 if last and state.day + food > last else 9),
        MATERIALS: 6 - held / 2,
        AMMO: 4 - held / 8,
    }
    return shortages.get(store, 4 - 2 * held)


def need(state: State, place: Place) -> float:
    """How much the party could do with what is there, less the trouble of getting to it."""
    way, spec = districts.way_to(state, place), facts.spec_of(state, place)
    trouble = way.all_day + (
        way.past_the_swarm or bool(districts.danger_in(state, districts.of(state, place)))
    )
    if spec.key:
        # An errand is mostly one way of several, so it waits for what must be done.
        return (
            5
            + 4 * state.day / (facts.script_of(state).days or 4 * state.day)
            - trouble / 4
            - places.is_a_call(state, place)
        )
    if spec.wants:
        gain = max(_shortage(state, store) for store in spec.sells) - max(0, _shortage(state, spec.wants) - 3)
        return (gain - 1 if place.visits else max(gain, MEETING)) - trouble
    return _wanted(state, place) - trouble - max(0, state.count(keys.STIRRED.of(place.id)) - A_FEW)


@remembered
def _wants(state: State) -> Mapping[str, float]:
    """By the kind of mission."""
    survivors = state.survivors
    bare = sum(not who.readied("armour") for who in survivors) / max(1, len(survivors))
    return {
        "food": _shortage(state, FOOD),
        "supplies": max(_shortage(state, MATERIALS), 5 * bare),
        "weapons": _shortage(state, AMMO) + 2 * bare,
        "survivors": 10 - 1.5 * len(survivors),
        "secure": 2 * (not any(other.secured for other in state.places.values())),
    }


def _wanted(state: State, place: Place) -> float:
    wanted = _wants(state).get(place.mission, 4)
    if (kind := facts.script_of(state).missions[place.mission]).wants:
        wanted = 9 - 9 * state.stores.get(kind.wants, 0) / kind.enough
    picked_over = place.visits and place.mission not in places.ERRANDS and place.stock < 4
    return wanted - 3 * bool(picked_over) + 0.5 * place.lead


def shift(state: State) -> Automatic | Menu:
    team, everyone = trips.usual_team(state), facts.present(state)
    if not team:
        return Automatic("lie-low", stay)
    ranked = sorted(_in_reach(state), key=lambda place: -need(state, place))
    reachable = [place for place in ranked if places.affordable(state, place)]
    # The best of each kind, and every goal.
    kinds = {facts.spec_of(state, place).key * place.id or place.mission: place for place in reachable[::-1]}
    shown = [
        place
        for rank, place in enumerate(sorted(kinds.values(), key=reachable.index))
        if rank < MISSIONS_SHOWN or (facts.script_of(state).rota and _cannot_wait(state, place))
    ]
    dusk, rota = bool(state.count(keys.MISSIONS)), facts.script_of(state).rota
    teams = {place.id: trips.team_for(state, place) for place in shown}
    picks = [_going(state, place, teams[place.id]) for place in shown]
    crowded = [place for place in shown if len(teams[place.id]) > trips.PAIR]
    crowded.sort(key=lambda place: (not places.is_a_call(state, place), places.dead_added(state, place)))
    picks += [_splitting(state, place) for place in crowded[:1] if rota and not dusk]
    for place in [place for place in ranked if _worth_scouting(state, place) and not (rota and dusk)][:1]:
        label = line("scout-first", place=place.name).noting(
            stake("rumor", places.price(state, place, scouting=True))
        )
        picks.append(
            Pick(f"scout:{place.id}", label, partial(trips.set_out, place=place, team=team, scouting=True))
        )
    for key, story in stories.possible(state, "shift").items():
        if effects.can_pay(state, story.effects):
            cast = next(stories.casts(state, key, story))
            label = foresight.label(state, story.label, cast, story.effects)
            verb = "usual" if story.usual else "do"
            picks.append(Pick(f"{verb}:{key}", label, partial(_act, key, cast), story.tone))
    picks += [_all_hands(state, work) for work in jobs.goal_works(state) if rota]
    picks.append(Pick("stay", line("stay", jobs=jobs.summary(state, everyone)), stay, "idle"))
    picks.append(Pick("plan", line("another-plan"), _plan))
    # Enter spends no Rumor on a call: which neighbour, or which answer to a horde, is for the player to say.
    plain = [one for one in shown if not (places.is_a_call(state, one) and places.price(state, one))]
    going = plain and not dusk and state.scene == scenes.MORNING and need(state, plain[0]) > 2
    text = partial(_heading, state, reachable, late=dusk and bool(shown))
    usual = next((pick.key for pick in picks if pick.key.startswith("usual:")), "stay")
    return Menu(
        state.scene, text, picks, f"go:{plain[0].id}" if going else usual, _HINTS[state.scene], "shift"
    )


def _cannot_wait(state: State, place: Place) -> bool:
    """So that the week's goals do not crowd supper off the menu."""
    return facts.spec_of(state, place).key or (place.mission == "food" and facts.food_days(state) < LEAN)


def _heading(state: State, reachable: Sequence[Place], *, late: bool) -> str:
    missing = _out_of_reach(state, reachable)
    return "\n".join(
        [
            status.headline(state, with_day=False),
            *(status.roll_call(state) if state.scene == scenes.MORNING else ()),
            *[f"  {missing}"] * bool(missing),
            *[f"  Another mission would run into dusk: Threat +{facts.DUSK}."] * late,
        ]
    )


def _in_reach(state: State) -> list[Place]:
    return [place for place in places.worth_going(state) if not trips.too_late_for(state, place)]


def _out_of_reach(state: State, reachable: Sequence[Place]) -> str:
    """Why a goal is not on the menu."""
    for place in places.worth_going(state):
        if facts.spec_of(state, place).key and place not in reachable:
            if not places.affordable(state, place):
                return line("goal-costs", place=place.name, rumor=places.price(state, place))
            return line("goal-is-far", place=place.name)
    return ""


def _going(state: State, place: Place, team: Sequence[Character]) -> Pick:
    label = line("go", team=_called(team, facts.present(state)), place=place.name)
    act = partial(trips.set_out, place=place, team=team)
    return Pick(f"go:{place.id}", label.noting(*places.stakes(state, place)), act, "bold")


def _splitting(state: State, place: Place) -> Pick:
    team = trips.pair(state)
    crew = [who for who in facts.present(state) if who not in team]
    label = line("split", team=team, place=place.name, jobs=jobs.summary(state, crew))
    return Pick(f"split:{place.id}", label, partial(trips.set_out, place=place, team=team))


def _all_hands(state: State, work: str) -> Pick:
    label = line("all-hands", work=facts.script_of(state).works[work].name)
    left = stake("points-left", jobs.points_wanted(state, work))
    return Pick(f"work:{work}", label.noting(left), partial(stay, work=work))


def _called(team: Sequence[Character], everyone: Sequence[Character]) -> Words:
    home = [who for who in everyone if who not in team]
    if len(team) > 1 and len(home) < 2:
        return line("all-but", home=home) if home else line("everyone")
    return (
        line("these", team=team)
        if len(team) < 3
        else line("and-more", who=team[0], more=in_words(len(team) - 1))
    )


def _worth_scouting(state: State, place: Place) -> bool:
    hard = places.dead_added(state, place) >= 3 or facts.feature_of(state, place).lurking
    spare = state.stock(RUMOR) - places.price(state, place, scouting=True)
    return (
        bool(hard)
        and places.can_scout(state, place)
        and spare >= places.price(state, place) * (not facts.spec_of(state, place).key)
    )


def _act(key: str, cast: Cast, play: Play) -> None:
    progress.go_to(play, scenes.SHIFT_OVER)
    progress.gain(play)
    stories.follow(play, [key], cast)


def stay(play: Play, work: str = "") -> None:
    everyone = facts.present(play.state)
    planned = jobs.plan(play.state, everyone, work)
    progress.go_to(play, scenes.SHIFT_OVER)
    jobs.work_shift(play, everyone, planned)


def end_shift(play: Play) -> None:
    hour, scene = _ENDS[play.state.count(keys.SHIFTS) > 0]
    play.add(keys.SHIFTS)
    progress.go_to(play, scene)
    with play.quietly():
        progress.wait_until(play, hour)
    places.hear_of_more(play)


def _plan(play: Play) -> None:
    state = play.state
    going = {
        f"go:{place.id}": (place, False) for place in _in_reach(state) if places.affordable(state, place)
    }
    scouting = {
        f"scout:{place.id}": (place, True)
        for place in _in_reach(state)
        if places.can_scout(state, place) and places.affordable(state, place, scouting=True)
    }
    options = [option("jobs", line("plan-jobs"))]
    options += [option("go", line("plan-go"))] * bool(going)
    options += [option("scout", line("plan-scout"))] * bool(scouting)
    plan = play.ask(line("what-plan"), [*options, option("back", line("never-mind"))], default="back")
    if plan == "jobs":
        _give_orders(play)
    elif plan != "back":
        targets = going if plan == "go" else scouting
        where = [
            option(key, verbatim(place.name).noting(*places.stakes(state, place)))
            for key, (place, _) in targets.items()
        ]
        place, to_scout = targets[play.ask(line("where"), where)]
        trips.set_out(play, place, _pick_team(play), scouting=to_scout)


def _pick_team(play: Play) -> Sequence[Character]:
    team = trips.usual_team(play.state)
    while True:
        standing = facts.able(play.state)
        options = [option("go", line("set-out", team=team))]
        options += [option(f"leave:{who.id}", line("leave-home", who=who)) for who in team if len(team) > 1]
        options += [
            option(f"take:{who.id}", line("take-too", who=who)) for who in standing if who not in team
        ]
        change, _, who_id = play.ask(line("who-goes"), options).partition(":")
        if change == "go":
            return team
        team = [who for who in standing if (who in team) != (who.id == who_id)]


def _give_orders(play: Play) -> None:
    people = facts.able(play.state)
    who = play[
        play.ask(line("which-survivor"), [option(one.id, line("survivor", who=one)) for one in people])
    ]
    moves = {move.key: move.label for move in jobs.choices(play.state, who, facts.present(play.state))}
    options = [option(jobs.AUTO, line("most-useful")), *(option(*move) for move in moves.items())]
    play.emit(
        JobTaken(
            who=who.id,
            job=play.ask(line("which-job", who=who), options),
            rule="solo.shifts",
        )
    )
