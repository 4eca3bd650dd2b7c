"""What a player can type in a scenario, beside picking from the menu."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Verb, Who, Word
from deadlog.engine.rulebook.keys import RUMOR
from deadlog.engine.rulesets import ruleset
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json
from deadlog.events.world import JobTaken
from deadlog.scenarios.solo import facts, keys, scenes
from deadlog.scenarios.solo.day import evenings, jobs, shifts, trips
from deadlog.scenarios.solo.fight import typed
from deadlog.scenarios.solo.siege import posts
from deadlog.scenarios.solo.town import places
from deadlog.scenarios.solo.wording import line


def _survivor(who: Character) -> bool:
    return who.side == "survivor" and who.in_play


def _foe(who: Character) -> bool:
    return who.hostile and who.in_play


def _locations(state: State, _: Json) -> dict[str, str]:
    rules = ruleset(state.setup.rules)
    return {place.replace("_", " "): place for place in rules.health.locations}


def _places(state: State, _: Json) -> dict[str, str]:
    return {place.name.removeprefix("the "): place.id for place in places.worth_going(state)}


def _at_a_shift(play: Play) -> None:
    if play.state.fight or play.state.scene not in shifts.SHIFTS:
        raise Refusal("That is decided at the start of a morning or an afternoon. Pick from the menu first.")


def _go(play: Play, place: str, who: Sequence[Character] = (), *, scouting: bool = False) -> None:
    _at_a_shift(play)
    state, target = play.state, play.state.places[place]
    if target not in places.worth_going(state) or (scouting and not places.can_scout(state, target)):
        raise Refusal(f"There is nothing more to learn at {target.name}.")
    if trips.too_late_for(state, target):
        raise Refusal(f"It takes all day to get to {target.name} and back. Set out in the morning.")
    if not places.affordable(state, target, scouting=scouting):
        price, held = places.price(state, target, scouting=scouting), state.stock(RUMOR)
        raise Refusal(f"That takes {price} Rumor and you have {held}. Stay home a shift to look for leads.")
    for one in who:
        if one not in facts.able(state):
            raise Refusal(f"{one.name} is in no state to go anywhere.")
    trips.set_out(play, target, who or trips.team_for(state, target), scouting=scouting)


def _scout(play: Play, place: str, who: Sequence[Character] = ()) -> None:
    _go(play, place, who, scouting=True)


def _stay(play: Play) -> None:
    _at_a_shift(play)
    shifts.stay(play)


def _jobs(state: State, args: Json) -> dict[str, str]:
    moves = jobs.choices(state, state.characters[args["who"]], state.survivors)
    usual = [jobs.AUTO, "leads", "build", *(f"build:{work}" for work in facts.script_of(state).works)]
    return {key.replace(":", " "): key for key in [*usual, *(move.key for move in moves)]}


def _job(play: Play, who: Character, job: str) -> None:
    play.emit(JobTaken(who=who.id, job=job, rule="solo.shifts"))
    now = jobs.job_of(play.state, who, play.state.survivors)
    waiting = job != jobs.AUTO and not now.key.startswith(job)
    play.say(line("job-waits" if waiting else "job-set", job=now.label))


def _pace(play: Play, pace: str) -> None:
    play.set(keys.BLOW_BY_BLOW, pace == "blow")
    if pace != "blow":
        play.set(keys.OTHER_PACE, pace != facts.script_of(play.state).pace)
    play.say(line(f"pace-{pace}"))


def _tending(play: Play, setting: str) -> None:
    play.set(keys.NO_TENDING, setting == "off")
    play.say(line("tending-on" if setting == "on" else "tending-off"))


def _post(play: Play, who: Character, post: str) -> None:
    state = play.state
    if state.scene != scenes.HORDE or state.fight or not posts.ids(state):
        raise Refusal("People are posted when a wave of a horde is coming up to the Wall.")
    if who not in facts.able(state):
        raise Refusal(f"{who.name} is in no state to hold anything.")
    posts.put(play, who, posts.places(state)[post])


def _posts(state: State, _: Json) -> dict[str, str]:
    named = {posts.name_of(state, n).removeprefix("the "): key for n, key in enumerate(posts.ids(state))}
    return named | {"reserve": "reserve"}


_PLACE, _TEAM = Word("place", _places, by_any_word=True), Who("who", _survivor, many=True, optional=True)
VERBS = (
    Verb("go", _go, (_PLACE, _TEAM), where="scenario"),
    Verb("scout", _scout, (_PLACE, _TEAM), where="scenario"),
    Verb("stay", _stay, where="scenario"),
    Verb("job", _job, (Who("who", _survivor), Word("job", _jobs)), where="scenario"),
    Verb("post", _post, (Who("who", _survivor), Word("post", _posts, by_any_word=True)), where="scenario"),
    Verb(
        "talk",
        evenings.talk,
        (Who("who", _survivor, optional=True), Who("other", _survivor, optional=True)),
        where="scenario",
    ),
    Verb("tending", _tending, (Word("setting", ("on", "off")),), where="scenario"),
    Verb("pace", _pace, (Word("pace", ("orders", "auto", "blow")),), where="scenario"),
    Verb(
        "attack",
        typed.attack,
        (Who("who", _survivor), Who("foe", _foe), Word("at", _locations, keyed=True)),
        where="solo",
    ),
    Verb(
        "tell",
        typed.tell,
        (Who("who", _survivor, many=True), Word("order", typed.words), Who("target", optional=True)),
        where="solo",
    ),
)
