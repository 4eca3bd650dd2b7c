"""The table's `scare` and `deed` commands, and phobias."""

from collections.abc import Sequence
from typing import Literal

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import HOUR, MINUTE
from deadlog.engine.core.verbs import Number, Verb, Who, Word, anyone
from deadlog.engine.mechanics.changes import afflict
from deadlog.engine.rulebook.vocabulary import Deed
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import senseless
from deadlog.engine.rulesets.zombocalypse.checks import checks
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.checks.moments import party
from deadlog.engine.rulesets.zombocalypse.field import noise
from deadlog.engine.rulesets.zombocalypse.morale import humanity, spirit
from deadlog.engine.rulesets.zombocalypse.wording import because, line, stake
from deadlog.engine.text.words import option
from deadlog.events.base import GM_WORD
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Modifier

PHOBIA = "zomb.flaw.phobia"
PANIC_ROUNDS = 2
SCREAM = 3  # its Noise Rating
PHOBIA_DIE = 3  # in solo play, a 1 puts the object of a phobia at the place


def panic(play: Play, who: Character, rule: str) -> None:
    lasts = PANIC_ROUNDS * play.rules.combat.round_seconds if play.state.fight else MINUTE
    afflict(play, who, Condition(keys.PANICKING, "panicking", until=play.state.clock + lasts), rule=rule)


def _scream(play: Play, who: Character, rule: str) -> None:
    play.say(line("screams", who=who), rule=rule)
    noise.make(play, SCREAM)


def bolt(play: Play, who: Character, _: Character | None) -> None:
    rule = f"{PHOBIA}.key"
    spirit.shake(play, who, "phobia", gives_in=True)
    if play[who].in_play:
        panic(play, who, rule)
        _scream(play, who, rule)


def _endure(play: Play, who: Character) -> None:
    if not spirit.feels(who) or senseless(who):
        return
    scream = option("scream", line("scream-instead").noting(stake("scream", SCREAM)), "bold")
    if play.offer(line("cannot-look-away", who=who), [scream], who=who):
        _scream(play, who, PHOBIA)
    else:
        afflict(play, who, Condition(keys.TERRIFIED, "terrified", until=play.state.clock + HOUR), rule=PHOBIA)


def lie_in_wait(play: Play, team: Sequence[Character]) -> None:
    """With no GM to put it in their way, a die does: once a day at most."""
    for who in team:
        if PHOBIA not in who.traits or play.state.count(keys.PHOBIA_MET.of(who)):
            continue
        with play.quietly():
            if play.roll(PHOBIA_DIE, purpose="A phobia's object", rule=f"{PHOBIA}.solo", who=who).total > 1:
                continue
        play.add(keys.PHOBIA_MET.of(who))
        dread = f": {who.traits[PHOBIA]}" if who.traits[PHOBIA] else ""
        play.say(line("phobia-met", who=who, dread=dread), rule=f"{PHOBIA}.solo")
        spirit.shake(play, who, "phobia")
        _endure(play, play[who])


def _scare(
    play: Play,
    what: str,
    who: list[Character] | None = None,
    penalty: int = 0,
    loss: int = 0,
    about: Character | None = None,
) -> None:
    people = [one for one in who or party(play.state) if what != "phobia" or PHOBIA in one.traits]
    before = len(play.events)
    for one in people:
        parts = [Modifier("the GM's word", -penalty, GM_WORD), *spirit.for_a_friend(one, about)]
        spirit.shake(play, one, what, parts, loss=loss)
        if what == "phobia":
            _endure(play, play[one])
    if len(play.events) == before:
        raise Refusal("That would shake nobody here: they are past it, out cold, or have no such fear.")


def _socialise(play: Play, who: Character) -> None:
    rule = "zomb.humanity.gain.socialise"
    if not play.state.option("socialising"):
        raise Refusal("Company gives no Humanity unless you switch that on: option socialising on")
    if not play.once(keys.SOCIALISED.of(who)):
        raise Refusal(f"{who.name} has already tried that today.")
    if checks.roll(play, who, Check(keys.WIT, rule=rule)).passed:
        humanity.shift(play, who, 1, rule=rule, cause=because("good-company"))


def _deed(
    play: Play, what: Deed | Literal["socialise"], who: list[Character], victim: Character | None = None
) -> None:
    for one in who:
        if what == "socialise":
            _socialise(play, one)
        else:
            humanity.weigh_deed(play, one, what, victim)


VERBS = (
    Verb(
        "scare",
        _scare,
        (
            Word("what", tuple(spirit.SHOCKS)),
            Who("who", spirit.feels, many=True, optional=True),
            Number("penalty", 0, 9, keyed=True),
            Number("loss", 1, 30, keyed=True),
            Who("about", anyone, keyed=True),
        ),
        word="ruling",
    ),
    Verb(
        "deed",
        _deed,
        (
            Word("what", (*humanity.DEEDS, "socialise")),
            Who("who", spirit.feels, many=True),
            Who("victim", anyone, keyed=True),
        ),
        word="ruling",
    ),
)
