"""A shift at home: who does what when the player has not said, and the work itself."""

import re
from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import change_sanctuary, change_store
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.words import percent
from deadlog.events.records import Character
from deadlog.scenarios.script.model import Work
from deadlog.scenarios.solo import facts, progress
from deadlog.scenarios.solo.conditions import HURT, holds
from deadlog.scenarios.solo.story import effects, stories
from deadlog.scenarios.solo.telling import line, names, tell
from deadlog.scenarios.solo.town import places

AUTO = "auto"
BIG_WALL = 5
ENOUGH_RUMOR = 12
LEADS_TOLD = 2  # in a shift; the rest are summed up
_PLURAL = re.compile(r"(?:(?<=ch)es|s)\b")  # the ending of a job's verb: "works", "teaches"
_RULE = "solo.building"


def open_works(state: State) -> dict[str, Work]:
    """What could be worked on now, the most pressing first."""
    script, materials = facts.script_of(state), state.stores.get("materials", 0)
    works = {
        key: work
        for key, work in script.works.items()
        if state.sanctuary.get(key, 0) < work.most
        and (materials or not work.materials)
        and (script.pressure.walls or key != "wall")
        and holds(state, work.when)
    }
    return dict(sorted(works.items(), key=lambda named: -_urgency(state, *named)))


def wall_wanted(state: State) -> int:
    """About what the next horde will tear down before it is beaten."""
    horde = facts.next_horde(state)
    return 6 + (horde[1] * horde[1] // 4 if horde else 4)


def _urgency(state: State, key: str, work: Work) -> int:
    if key == "wall" and state.sanctuary.get(key, 0) >= wall_wanted(state):
        return 0
    return work.priority + 2 * bool(state.tally(key, "built", "campaign"))


def choices(state: State, who: Character, company: Sequence[Character]) -> list[Move]:
    """Every job open to one survivor."""
    rules = ruleset(state.setup.rules)
    chance = rules.checks.chance(state, who, "leads")
    dearest = max((places.price(state, place) for place in places.worth_going(state)), default=0)
    short = state.stores.get("rumor", 0) < min(ENOUGH_RUMOR, dearest + 4) and dearest > 0
    moves = [
        Move(
            "leads",
            f"{who.name} looks for leads ({percent(chance)})",
            partial(_find_leads, who),
            worth=chance * (1 if short else 0.2),
        )
    ]
    for rank, (key, work) in enumerate(open_works(state).items()):
        chance = rules.checks.chance(state, who, work.task)
        worth = chance * min(2, 0.4 + _urgency(state, key, work) / 10) / (1 + rank / 20)
        moves.append(
            Move(
                f"build:{key}",
                f"{who.name} works on {work.name} ({percent(chance)})",
                partial(_build, who, key),
                worth=worth,
            )
        )
    return [*moves, *rules.days.jobs(state, who, company)]


def job_of(state: State, who: Character, company: Sequence[Character]) -> Move:
    """Their standing order while it can be carried out, otherwise the most useful thing."""
    moves, order = choices(state, who, company), state.jobs.get(who.id, AUTO)
    ordered = [move for move in moves if order in (move.key, move.key.split(":")[0])]
    # A scrape mends in a night's sleep, and is not worth a shift.
    needed = any(one.health <= HURT or one.ill for one in (facts.vitals(state, who) for who in company))
    wanted = [move for move in moves if move.kind != "aid" or (needed and facts.tending(state))]
    return max(ordered or wanted, key=lambda move: move.worth)


def summary(state: State, people: Sequence[Character]) -> str:
    """Such as "Mara and June work on the Wall, Dev looks for leads"."""
    crews: dict[str, list[Character]] = {}
    for who in facts.able(state, people):
        doing = job_of(state, who, people).label.removeprefix(who.name).split(" (")[0].strip()
        crews.setdefault(doing, []).append(who)
    return ", ".join(
        f"{names(crew)} {_PLURAL.sub('', doing, count=1) if crew[1:] else doing}"
        for doing, crew in crews.items()
    )


def work_shift(play: Play, people: Sequence[Character]) -> None:
    for worker in people:
        company = [play[who] for who in people if play[who].in_play]
        if play[worker] in facts.able(play.state, company):
            with play.quietly():
                job_of(play.state, play[worker], company).act(play)
    if untold := play.state.tally("", _this_shift(play, "leads-untold"), "day"):
        play.say(f"The others bring in {untold} more Rumor.")


def _this_shift(play: Play, key: str) -> str:
    return f"{key}:{play.state.tally('', 'shifts', 'day')}"


def _find_leads(who: Character, play: Play) -> None:
    points = play.rules.checks.attempt(play, play[who], "leads").points
    if points:
        if play.tally("", _this_shift(play, "leads-found"), "day") <= LEADS_TOLD:
            line(play, "leads-found", who=who, n=str(points))
        else:
            play.tally("", _this_shift(play, "leads-untold"), "day", points)
        change_store(
            play, "rumor", points, rule="solo.leads", cause=f"{who.name} looked for leads", quiet=True
        )
        progress.gain(play)
    else:
        _nothing_done(play, "leads-none", who=who)


def _nothing_done(play: Play, key: str, **values: Character | str) -> None:
    """One such line a shift is enough."""
    if play.first_time("", _this_shift(play, key), "day"):
        line(play, key, **values)


def _build(who: Character, key: str, play: Play) -> None:
    work = facts.script_of(play.state).works[key]
    points = play.rules.checks.attempt(play, play[who], work.task).points
    state = play.state
    begun = state.tally(key, "built", "campaign")
    points = min(points, (work.most - state.sanctuary.get(key, 0)) * work.cost - begun)
    if work.materials:
        while (used := play.rules.days.outlay(play[who], (points + 1) // 2)) > state.stores.get(
            "materials", 0
        ):
            points -= 1
        change_store(play, "materials", -used, rule=_RULE, cause=work.name, quiet=True)
    if points <= 0:
        _nothing_done(play, "build-none", who=who, thing=work.name)
        return
    units, rest = divmod(begun + points, work.cost)
    play.set_tally(key, "built", "campaign", rest)
    progress.gain(play)
    if not units:
        line(play, "build-some", who=who, thing=work.name, n=f"{rest} of {work.cost}")
        return
    tell(play, f"work:{key}", work.text)
    change_sanctuary(play, key, units, rule=_RULE, cause=f"{who.name}'s work")
    if work.most == 1:
        play.set_tally(key, "finished", "campaign", play.state.day)
    if work.most == 1 or units >= BIG_WALL:
        progress.hope(play)
    stories.follow(play, effects.apply(play, work.effects, {}, work.name), {})
