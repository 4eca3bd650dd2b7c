"""A shift at home: who does what when the player has not said, and the work itself."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from deadlog.engine.core.keys import Counter, WorkKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import change_sanctuary, change_store
from deadlog.engine.rulebook.keys import MATERIALS, RUMOR, WALL
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.words import Words, together
from deadlog.events.records import Character
from deadlog.scenarios.script.language import condition
from deadlog.scenarios.script.model import Work
from deadlog.scenarios.solo import facts, keys, progress
from deadlog.scenarios.solo.conditions import HURT, holds
from deadlog.scenarios.solo.story import effects, stories
from deadlog.scenarios.solo.telling import stock_line, tell
from deadlog.scenarios.solo.town import places
from deadlog.scenarios.solo.wording import because, line, odds

AUTO = "auto"
BIG_WALL = 5
A_SHIFTS_WORK = 4  # in Build Points or Rumor, about
ENOUGH_RUMOR = 12
LEADS_TOLD = 2  # in a shift; the rest are summed up
_NO_LIMIT = 9999
_RULE = "solo.building"


@remembered
def open_works(state: State) -> dict[str, Work]:
    """What could be worked on now, the most pressing first."""
    script, materials = facts.script_of(state), state.stock(MATERIALS)
    works = {
        key: work
        for key, work in script.works.items()
        if state.sanctuary.get(key, 0) < work.most
        and (materials or not work.materials)
        and (script.pressure.walls or key != WALL)
        and holds(state, work.when)
    }
    return dict(sorted(works.items(), key=lambda named: -_urgency(state, *named)))


def wall_wanted(state: State) -> int:
    """About what the next horde will tear down before it is beaten."""
    horde = facts.next_horde(state)
    return 6 + (horde[1] * horde[1] // 4 if horde else 4)


def _urgency(state: State, key: str, work: Work) -> int:
    if key == WALL and state.sanctuary.get(key, 0) >= wall_wanted(state):
        return 0
    return work.priority + 2 * bool(state.count(keys.BUILT.of(key)))


def choices(state: State, who: Character, company: Sequence[Character]) -> Sequence[Move]:
    """Every job open to one survivor."""
    return _choices(state, who, *company)


@remembered
def _choices(state: State, who: Character, *company: Character) -> Sequence[Move]:
    return [*_common_jobs(state, who), *ruleset(state.setup.rules).days.jobs(state, who, company)]


@remembered
def _common_jobs(state: State, who: Character) -> list[Move]:
    rules = ruleset(state.setup.rules)
    chance = rules.checks.chance(state, who, "leads")
    moves = [
        Move(
            "leads",
            line("find-leads", who=who).noting(odds("plain", chance)),
            partial(_find_leads, who),
            worth=chance * (1 if _short_of_rumor(state) else 0.2) * bool(_news_left(state)),
        )
    ]
    for rank, (key, work) in enumerate(open_works(state).items()):
        chance = rules.checks.chance(state, who, work.task)
        worth = chance * min(2, 0.4 + _urgency(state, key, work) / 10) / (1 + rank / 20)
        moves.append(
            Move(
                f"build:{key}",
                line("build", who=who, work=work.name).noting(odds("plain", chance)),
                partial(_build, who, key),
                worth=worth,
            )
        )
    return moves


@remembered
def _short_of_rumor(state: State) -> bool:
    dearest = max((places.price(state, place) for place in places.worth_going(state)), default=0)
    return state.stock(RUMOR) < min(ENOUGH_RUMOR, dearest + 4) and dearest > 0


def _news_left(state: State) -> int:
    most = facts.script_of(state).pressure.news
    return most - state.count(keys.NEWS) if most else _NO_LIMIT


def goal_works(state: State) -> list[str]:
    """Those that are open, and that a goal waits for."""
    unmet = [text for goal in facts.goals(state) if not holds(state, goal.done) for text in goal.done]
    asked = {word for text in unmet for way in condition(text) for clause in way for word in clause.words[:1]}
    return [key for key in open_works(state) if key in asked]


def all_on(state: State, work: str) -> dict[str, Move]:
    """A rota that puts everyone to one work."""
    people = facts.able(state)
    moves = ((who.id, move) for who in people for move in choices(state, who, people))
    return {who: move for who, move in moves if move.key == f"build:{work}"}


def job_of(state: State, who: Character, company: Sequence[Character], taken: Collection[str] = ()) -> Move:
    """Their standing order while it can be carried out, otherwise the most useful thing not `taken`."""
    moves, order = choices(state, who, company), state.jobs.get(who.id, AUTO)
    ordered = [
        move for move in moves if order in (move.key, move.key.split(":")[0]) and move.key not in taken
    ]
    # A scrape mends in a night's sleep, and is not worth a shift.
    wanted = [
        move for move in moves if move.kind != "aid" or (facts.tending(state) and _patients(state, company))
    ]
    free = [move for move in wanted if move.key not in taken]
    return max(ordered or free or wanted, key=lambda move: move.worth)


def _patients(state: State, company: Sequence[Character]) -> int:
    return sum(one.health <= HURT or one.ill for one in (facts.vitals(state, who) for who in company))


def rota(state: State, people: Sequence[Character]) -> dict[str, Move]:
    """Each one's job. Nobody is put to a work that will be finished, or out of materials, by their turn."""
    works, jobs = facts.script_of(state).works, dict[str, Move]()
    spare, news = 2 * state.stock(MATERIALS), _news_left(state)
    left = {key: points_wanted(state, key) for key in open_works(state)}
    patients = _patients(state, people)
    for who in facts.able(state, people):
        taken = [f"build:{key}" for key in left if left[key] <= 0 or (works[key].materials and spare <= 0)]
        nursing = [job.key for job in jobs.values() if job.kind == "aid"]
        taken += nursing * (len(nursing) >= patients)
        jobs[who.id] = job = job_of(state, who, people, taken + ["leads"] * (news <= 0))
        news -= A_SHIFTS_WORK * (job.key == "leads")
        if (key := job.key.removeprefix("build:")) in left:
            left[key] -= A_SHIFTS_WORK
            spare -= A_SHIFTS_WORK * works[key].materials
    return jobs


def points_wanted(state: State, key: str) -> int:
    work = facts.script_of(state).works[key]
    return (work.most - state.sanctuary.get(key, 0)) * work.cost - state.count(keys.BUILT.of(key))


def summary(state: State, people: Sequence[Character]) -> Words:
    """Such as "Mara and June work on the Wall, Dev looks for leads"."""
    crews: dict[str, tuple[Words, list[Character]]] = {}
    for who, job in rota(state, people).items():
        crews.setdefault(job.label.again(who=[]), (job.label, []))[1].append(state.characters[who])
    return together([job.again(who=crew if crew[1:] else crew[0]) for job, crew in crews.values()], "; ")


def plan(state: State, people: Sequence[Character], work: str = "") -> dict[str, Move]:
    """With a `work`, everyone is put to it. Without a rota, each picks a job when their turn comes."""
    if not facts.script_of(state).rota:
        return {}
    return all_on(state, work) if work else rota(state, [state.characters[who.id] for who in people])


def work_shift(play: Play, people: Sequence[Character], planned: Mapping[str, Move] | None = None) -> None:
    planned = plan(play.state, people) if planned is None else planned
    for worker in people:
        company = [play[who] for who in people if play[who].in_play]
        if play[worker] in facts.able(play.state, company):
            job = _as_planned(play, play[worker], company, planned.get(worker.id))
            with play.quietly():
                job.act(play)
    if untold := play.state.count(_this_shift(play, keys.LEADS_UNTOLD)):
        play.say(line("more-rumor", rumor=untold))


def _as_planned(play: Play, who: Character, company: Sequence[Character], planned: Move | None) -> Move:
    """What the menu said, or else something that is told as a change."""
    if planned is None:
        return job_of(play.state, who, company)
    if still := _still_open(play.state, who, company, planned):
        return still
    job = job_of(play.state, who, company, ["leads"] * (not _news_left(play.state)))
    work = planned.key.removeprefix("build:")
    if job.key == planned.key:
        return job
    short = work in facts.script_of(play.state).works and points_wanted(play.state, work) > 0
    play.say(line("no-materials" if short else "job-done", job=job.label.again()))
    return job


def _still_open(state: State, who: Character, company: Sequence[Character], job: Move) -> Move | None:
    if job.key == "leads":
        return job if _news_left(state) else None
    if job.key.startswith("build:"):
        return job if job.key.removeprefix("build:") in open_works(state) else None
    # The patient, or the thing to mend, may be another by now.
    offered = ruleset(state.setup.rules).days.jobs(state, who, company)
    return next((move for move in offered if move.key == job.key), None)


def _this_shift(play: Play, counter: Counter) -> Counter:
    return counter.about(play.state.count(keys.SHIFTS))


def _find_leads(who: Character, play: Play) -> None:
    if not _news_left(play.state):
        if play.once(_this_shift(play, keys.LEADS_NONE)):
            play.say(line("no-more-news"), rule="solo.stale")
        return
    points = min(play.rules.checks.attempt(play, play[who], "leads").points, _news_left(play.state))
    if points:
        play.add(keys.NEWS, points * bool(facts.script_of(play.state).pressure.news))
        if play.add(_this_shift(play, keys.LEADS_FOUND)) <= LEADS_TOLD:
            stock_line(play, "leads-found", who=who, n=str(points))
        else:
            play.add(_this_shift(play, keys.LEADS_UNTOLD), points)
        change_store(play, RUMOR, points, rule="solo.leads", cause=because("leads", who=who), quiet=True)
        progress.gain(play)
    elif play.once(_this_shift(play, keys.LEADS_NONE)):
        stock_line(play, "leads-none", who=who)


def _build(who: Character, key: str, play: Play) -> None:
    work = facts.script_of(play.state).works[key]
    points = play.rules.checks.attempt(play, play[who], work.task).points
    state = play.state
    begun = state.count(keys.BUILT.of(key))
    points = min(points, points_wanted(state, key))
    if work.materials:
        while (used := play.rules.days.outlay(play[who], (points + 1) // 2)) > state.stock(MATERIALS):
            points -= 1
        change_store(
            play, MATERIALS, -used, rule=_RULE, cause=because("materials", work=work.name), quiet=True
        )
    if points <= 0:
        if play.once(_this_shift(play, keys.BUILD_NONE)):
            stock_line(play, "build-none", who=who, thing=work.name)
        return
    units, rest = divmod(begun + points, work.cost)
    play.set(keys.BUILT.of(key), rest)
    progress.gain(play)
    if not units:
        stock_line(play, "build-some", who=who, thing=work.name, n=f"{rest} of {work.cost}")
        return
    tell(play, f"work:{key}", work.text)
    change_sanctuary(play, WorkKey(key), units, rule=_RULE, cause=because("work", who=who))
    if work.most == 1:
        play.set(keys.FINISHED.of(key), play.state.day)
    if work.most == 1 or units >= BIG_WALL:
        progress.hope(play)
    stories.follow(play, effects.apply(play, work.effects, {}, because("work-done", work=work.name)), {})
