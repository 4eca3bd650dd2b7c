"""The morning and the afternoon: choosing between a mission and work at home."""

from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic, Menu, Pick
from deadlog.engine.rulebook.keys import AMMO, MATERIALS, ROLE, RUMOR
from deadlog.engine.text.words import Words, option, verbatim
from deadlog.events.records import Character, Place
from deadlog.events.world import JobTaken, MissionEnded
from deadlog.scenarios.solo import facts, keys, progress, scenes
from deadlog.scenarios.solo.conditions import Cast
from deadlog.scenarios.solo.day import jobs, status
from deadlog.scenarios.solo.fight import encounters
from deadlog.scenarios.solo.mission import missions
from deadlog.scenarios.solo.story import effects, stories
from deadlog.scenarios.solo.telling import fill, in_words, stock_line
from deadlog.scenarios.solo.town import places
from deadlog.scenarios.solo.wording import line, stake

SHIFTS = (scenes.MORNING, scenes.AFTERNOON)
MISSIONS_SHOWN = 3
_ENDS = ((12, scenes.AFTERNOON), (18, scenes.EVENING))  # the hour and the scene after each shift
_HINTS: dict[str, str] = {
    scenes.MORNING: "Type a number, or press Enter for the marked choice. Leads cost Rumor, which you get by "
    "staying home to look for them. `map`, `status` and `help` work at any time.",
    scenes.AFTERNOON: "Those at home pick useful jobs; `job WHO JOB` gives a standing order.",
}


def usual_team(state: State) -> list[Character]:
    """The badly hurt and those who cannot fight stay home, unless there is nobody else."""
    standing = facts.able(state)
    fit = [
        who
        for who in standing
        if facts.vitals(state, who).health > encounters.BADLY_HURT and ROLE.of(who) != "ward"
    ]
    return sorted(fit or standing, key=lambda who: not who.readied("melee"))[:4]


def need(state: State, place: Place) -> float:
    """How much the party could do with what is there."""
    stores, spec = state.stores, facts.spec_of(state, place)
    if spec.key:
        return 5 + 4 * state.day / (facts.script_of(state).days or 4 * state.day)
    bare = sum(not who.readied("armour") for who in state.survivors) / max(1, len(state.survivors))
    wanted = {
        "food": 9 - 1.5 * facts.food_days(state),
        "supplies": max(6 - state.stock(MATERIALS) / 2, 5 * bare),
        "weapons": 4 - state.stock(AMMO) / 8 + 2 * bare,
        "survivors": 10 - 1.5 * len(state.survivors),
        "secure": 2 * (not any(other.secured for other in state.places.values())),
    }.get(place.mission, 4)
    if (kind := facts.script_of(state).missions[place.mission]).wants:
        wanted = 9 - 9 * stores.get(kind.wants, 0) / kind.enough
    picked_over = place.visits and place.mission not in places.ERRANDS and place.stock < 4
    return wanted - 3 * bool(picked_over) + 0.5 * place.lead


def shift(state: State) -> Automatic | Menu:
    team, everyone = usual_team(state), facts.present(state)
    if not team:
        return Automatic("lie-low", stay)
    ranked = sorted(places.worth_going(state), key=lambda place: -need(state, place))
    reachable = [place for place in ranked if places.affordable(state, place)]
    shown = list({place.mission: place for place in reversed(reachable)}.values())
    shown = sorted(shown, key=reachable.index)[:MISSIONS_SHOWN]
    who = _called(team, everyone)
    dusk = bool(state.count(keys.MISSIONS))
    picks = [
        Pick(
            f"go:{place.id}",
            line("go", team=who, place=place.name).noting(*places.stakes(state, place)),
            partial(missions.set_out, place=place, team=team),
            "bold",
        )
        for place in shown
    ]
    for place in [place for place in ranked if _worth_scouting(state, place)][:1]:
        label = line("scout-first", place=place.name).noting(
            stake("rumor", places.price(state, place, scouting=True))
        )
        picks.append(
            Pick(f"scout:{place.id}", label, partial(missions.set_out, place=place, team=team, scouting=True))
        )
    for key, story in stories.possible(state, ["shift"]).items():
        if effects.can_pay(state, story.effects):
            cast = next(stories.casts(state, key, story))
            label = fill(state, story.label, {role: state.characters[one] for role, one in cast.items()})
            verb = "usual" if story.usual else "do"
            picks.append(Pick(f"{verb}:{key}", label, partial(_act, key, cast), story.tone))
    picks.append(Pick("stay", line("stay", jobs=jobs.summary(state, everyone)), stay, "idle"))
    picks.append(Pick("plan", line("another-plan"), _plan))
    going = shown and not dusk and state.scene == scenes.MORNING and need(state, shown[0]) > 2
    text = "\n".join(
        [
            status.headline(state, with_day=False),
            *(status.roll_call(state) if state.scene == scenes.MORNING else ()),
            *[f"  Another mission would run into dusk: Threat +{facts.DUSK}."] * (dusk and bool(shown)),
        ]
    )
    usual = next((pick.key for pick in picks if pick.key.startswith("usual:")), "stay")
    return Menu(state.scene, text, picks, picks[0].key if going else usual, _HINTS[state.scene], "shift")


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
        and not place.scouted
        and spare >= places.price(state, place) * (not facts.spec_of(state, place).key)
    )


def _act(key: str, cast: Cast, play: Play) -> None:
    progress.go_to(play, scenes.SHIFT_OVER)
    progress.gain(play)
    stories.follow(play, [key], cast)


def stay(play: Play) -> None:
    progress.go_to(play, scenes.SHIFT_OVER)
    jobs.work_shift(play, facts.present(play.state))


def come_home(play: Play) -> None:
    mission = play.state.mission
    assert mission is not None, "only a mission ends this way"
    missions.unload(play)
    if not facts.present(play.state) and play.state.survivors:
        stock_line(play, "nobody-came-back")
    play.emit(MissionEnded(place=mission.place))
    progress.go_to(play, scenes.SHIFT_OVER)
    jobs.work_shift(play, [who for who in facts.present(play.state) if who.id not in mission.team])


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
        f"go:{place.id}": (place, False)
        for place in places.worth_going(state)
        if places.affordable(state, place)
    }
    scouting = {
        f"scout:{place.id}": (place, True)
        for place in places.worth_going(state)
        if not place.scouted and places.affordable(state, place, scouting=True)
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
        missions.set_out(play, place, _pick_team(play), scouting=to_scout)


def _pick_team(play: Play) -> Sequence[Character]:
    team = usual_team(play.state)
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
