"""The table's commands for rest, sleep, illness and other hazards."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import DAY, HOUR, MINUTE
from deadlog.engine.core.verbs import Duration, Flag, Name, Number, Verb, Who, Word, is_living
from deadlog.engine.mechanics import clock
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.rulebook.keys import ILL
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import breath_cap, hindrance, now
from deadlog.engine.rulesets.zombocalypse.character.modifiers import granted
from deadlog.engine.rulesets.zombocalypse.character.skills import ATTRIBUTES
from deadlog.engine.rulesets.zombocalypse.checks import breath, checks
from deadlog.engine.rulesets.zombocalypse.field import actions, ground
from deadlog.engine.rulesets.zombocalypse.hazards import hazards
from deadlog.engine.rulesets.zombocalypse.health import disease, night
from deadlog.engine.rulesets.zombocalypse.health.disease import FEVER, Illness
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Modifier

_DICE = ("d4", "d6", "d8", "d10", "d12")
_WAKE = "zomb.sleep.wake"


def _named_or_all(play: Play, who: Sequence[Character]) -> Sequence[Character]:
    if play.state.fight:
        raise Refusal("There is no time for that in a fight.")
    if play.secret:
        raise Refusal("Time passes for everyone, so it cannot pass in secret.")
    party = who or [one for one in play.state.characters.values() if one.in_play and not one.hostile]
    if not party:
        raise Refusal("There is nobody here to do that.")
    return party


def _rest(play: Play, who: Sequence[Character] = (), hour: bool = False, asleep: bool = False) -> None:
    resting = _named_or_all(play, who)
    if asleep:
        for one in resting:
            afflict(play, one, Condition(keys.ASLEEP, "asleep"), rule="zomb.sleep")
        return
    for one in resting:
        afflict(play, one, Condition(keys.RESTING), rule="zomb.breath.rest-short")
    clock.pass_time(play, HOUR if hour else 15 * MINUTE)
    for one in resting:
        relieve(play, one, keys.RESTING)
        if play[one].in_play and now(play[one], keys.BREATH) < breath_cap(play[one]):
            (breath.hour_of_rest if hour else breath.breather)(play, one)
    play.say(line("time-of-day", time=clock.time_of_day(play.state.clock)))


def _march(play: Play, time: int, who: Sequence[Character] = (), every: int = 60) -> None:
    marchers, lost = _named_or_all(play, who), time // (every * MINUTE)
    if time > DAY:
        raise Refusal("Nobody keeps that up for more than a day.")
    if stuck := [one for one in who if hindrance(one)]:
        raise Refusal(f"{stuck[0].name} is {hindrance(stuck[0])}.")
    clock.pass_time(play, time)
    for one in marchers:
        if play[one].in_play and not hindrance(one):
            breath.lose(play, one, lost, rule="zomb.breath.sustained", cause=because("keeping-going"))
    play.say(line("time-of-day", time=clock.time_of_day(play.state.clock)))


def _hears(play: Play, who: Character, noise: int, chosen: bool) -> bool:
    if play.state.count(keys.LIGHT_SLEEP.of(who)) or (chosen and granted(who, "wakes", "chosen-sound")):
        return True
    parts = (Modifier("asleep", -2, _WAKE), Modifier("the noise", noise, "zomb.noise.hearing"))
    result = checks.save(play, who, "perception", "waking hearing", "Perception, to wake", *parts, rule=_WAKE)
    return result.passed


def _wake(
    play: Play, who: list[Character], by: Character | None = None, noise: int = 0, chosen: bool = False
) -> None:
    for one in who:
        if not keys.ASLEEP.on(one):
            raise Refusal(f"{one.name} is not asleep. `rest {one.id} asleep` puts them to bed.")
        if by:
            if not ground.adjacent(play.state, by, one):
                raise Refusal(f"{one.name} is out of {by.name}'s reach.")
            actions.take(play, by, "move")
    for one in who:
        if by or _hears(play, one, noise, chosen):
            relieve(play, one, keys.ASLEEP, rule=_WAKE)
            play.add(keys.WOKEN.of(one))
            night.make_groggy(play, play[one], play.state.clock)
        else:
            play.say(line("sleeps-on", who=one), rule=_WAKE)


def _hazard(play: Play, who: Character, kind: str, metres: int = 0, by: Character | None = None) -> None:
    if kind == "cpr":
        if by is None:
            raise Refusal(f"Say who tries: hazard {who.id} cpr by WHO")
        actions.take(play, by, "skill")
        hazards.resuscitate(play, by, who)
    elif not who.in_play:
        raise Refusal(f"{who.name} is {who.fate}.")
    elif kind in ("fall", "jump"):
        if not metres:
            raise Refusal(f"Say how many metres: hazard {who.id} {kind} 3")
        hazards.fall(play, who, metres, jump=kind == "jump" and who.side != "zombie")
    elif who.side == "zombie":
        raise Refusal("The dead do not breathe.")
    elif (keys.DROWNING in who.conditions) == (kind == "drown"):
        raise Refusal(f"{who.name} is {'already' if kind == 'drown' else 'not'} drowning.")
    elif kind == "drown":
        afflict(play, who, Condition(keys.DROWNING, "drowning"), rule="zomb.drowning")
    else:
        hazards.pull_out(play, who)


def _sicken(
    play: Play,
    who: list[Character],
    bonus: int = 0,
    called: str = "ill",
    weakens: str = "",
    **symptoms: int | str,
) -> None:
    numbers = {
        name: int(value[1:]) if isinstance(value, str) else int(value) for name, value in symptoms.items()
    }
    numbers |= {"weakens": ATTRIBUTES.index(weakens) + 1} if weakens else {}
    if sick := [one for one in who if ILL.on(one)]:
        raise Refusal(f"{sick[0].name} is already ill.")
    for one in who:
        disease.expose(play, one, bonus, Illness(**numbers) if numbers else FEVER, called)


_SOME = Who("who", is_living, many=True)
_SOME_OR_ALL = Who("who", is_living, many=True, optional=True)
VERBS = (
    Verb("rest", _rest, (_SOME_OR_ALL, Flag("hour"), Flag("asleep"))),
    Verb("march", _march, (Duration("time"), _SOME_OR_ALL, Number("every", 10, 60, keyed=True, ruling=True))),
    Verb(
        "wake",
        _wake,
        (
            _SOME,
            Who("by", keyed=True),
            Number("noise", 0, 12, keyed=True, ruling=True),
            Flag("chosen", ruling=True),
        ),
    ),
    Verb(
        "hazard",
        _hazard,
        (
            Who("who", lambda who: who.in_play or keys.DROWNED in who.conditions, each=True),
            Word("kind", ("fall", "jump", "drown", "surface", "cpr")),
            Number("metres", 1, 100, optional=True, dice=True),
            Who("by", is_living, keyed=True),
        ),
        word="ruling",
    ),
    Verb(
        "sicken",
        _sicken,
        (
            _SOME,
            Number("bonus", -2, 2, keyed=True),
            Name("called", keyed=True),
            Word("breath", _DICE, keyed=True),
            Word("blood", _DICE, keyed=True),
            Word("weakens", ATTRIBUTES, keyed=True),
            Number("penalty", 1, 2, keyed=True),
            Number("every", 1, 28, keyed=True),
            Number("modifier", -2, 2, keyed=True),
            Number("fatal", 1, 9, keyed=True),
            *map(Flag, ("blind", "deaf", "coma", "permanent")),
        ),
        word="ruling",
    ),
)
