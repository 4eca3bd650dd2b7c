"""Exposure, the Struggle Phase, the breaking point and the Synchro Miracle."""

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import DAY, HOUR
from deadlog.engine.mechanics import turn_order
from deadlog.engine.mechanics.changes import afflict, drain, refill, relieve, set_maximum
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body, checks, sync
from deadlog.engine.rulesets.undead_survival.health import legacy
from deadlog.engine.rulesets.undead_survival.wording import because, line
from deadlog.engine.text.words import Cause, Words
from deadlog.events.characters import DamageTaken, Healed, InfectionChecked
from deadlog.events.records import Character, Condition

SHALLOW_BITES, KIND_FORTUNE = "shallow-bites", "kind-fortune"
BREAKING_POINT = 10  # HP
_MIRACLE = 3
_ROUNDS = 3


def infect(play: Play, who: Character) -> None:
    if play[who].in_play and not keys.INFECTED.on(play[who]) and who.side != "zombie":
        afflict(play, who, Condition(keys.INFECTED, "infected", secret=play.secret), rule="undead.infection")


def expose(play: Play, who: Character) -> None:
    """At a table Fortune is offered before the secret part, so that the offer gives nothing away."""
    who, table = play[who], play.state.setup.gm
    if not who.in_play or who.side == "zombie" or body.known_infected(who):
        return
    if table and _spared(play, who):
        return
    with play.secretly(table):
        caught = (
            not play.state.option(SHALLOW_BITES)
            or checks.raw(who, keys.CON, "shaking off the bite", "undead.shallow-bites").roll(play).failed
        )
        caught = caught and (table or not _spared(play, who))
        play.emit(InfectionChecked(who=who.id, infected=caught, rule="undead.infection"))
        if caught:
            infect(play, who)
    if not table:
        play.say(
            line("bite-infects" if caught else "bite-clean", who=who),
            "warning" if caught else "prose",
            "undead.infection",
        )


def _spared(play: Play, who: Character) -> bool:
    if sync.react(play, who, "exposed"):
        return True
    danger = line("ask-bitten", who=who)
    return _lucky(play, who, danger, because("not-infected"))


def _lucky(play: Play, who: Character, danger: Words, gain: Cause) -> bool:
    return play.state.option(KIND_FORTUNE) and checks.offer_fortune(play, who, danger, gain)


def _show(play: Play, who: Character) -> None:
    held = play[who].conditions[keys.INFECTED]
    if held.secret:
        play.say(line("infection-shows", who=who), "warning", "undead.infection")
        afflict(play, who, evolve(held, secret=False), rule="undead.infection")


def struggle(play: Play, who: Character, times: int) -> None:
    """Many hours' tests are told as one, and are never asked of physical dice."""
    of_body = checks.raw(who, keys.CON, "the Struggle, body", "undead.degeneration")
    of_mind = checks.raw(who, keys.MS, "the Struggle, mind", "undead.alteration")
    wasted = altered = 0
    with play.secretly(who.conditions[keys.INFECTED].secret), play.quietly(play.state.solo or times > 1):
        for _ in range(times):
            wasted += of_body.roll(play, own=times > 1).failed
            altered += of_mind.roll(play, own=times > 1).failed
            if wasted >= max(1, keys.HP.now(who)):
                break
    if not wasted and not altered:
        return
    _show(play, who)
    if altered:
        afflict(
            play, who, Condition(keys.ALTERED, level=body.alteration(who) + altered), rule="undead.alteration"
        )
        play.detail(line("altered", who=who), "undead.alteration")
    hp, rule = who.pools[keys.HP], "undead.degeneration"
    drain(play, DamageTaken, who, keys.HP, wasted, rule=rule, cause=because("infection"))
    set_maximum(play, who, keys.HP, max(1, hp.max - wasted), rule=rule, cause=because("infection"))
    if wasted and hp.now <= wasted:
        legacy.transform(play, who)
    elif hp.now > BREAKING_POINT >= hp.now - wasted:
        play.say(
            line("breaking-point", who=who),
            "warning",
            "undead.breaking-point",
        )


def _struggle_on(play: Play, times: int) -> None:
    for name in list(play.state.characters) if times else ():
        who = play[name]
        if who.in_play and keys.INFECTED.on(who) and not keys.HALTED.on(who):
            struggle(play, who, times)


def time_passed(play: Play, since: int) -> None:
    _struggle_on(play, play.state.clock // HOUR - since // HOUR)


def round_ended(play: Play) -> None:
    _struggle_on(play, int(turn_order.current(play.state).round % _ROUNDS == 0))


def at_breaking_point(who: Character) -> bool:
    return who.in_play and bool(keys.INFECTED.on(who)) and keys.HP.now(who) <= BREAKING_POINT


def stress(play: Play, who: Character) -> None:
    """A fight's round counts as one stressful event, however much happens in it."""
    who = play[who]
    if at_breaking_point(who) and (not play.state.fight or play.once(keys.STRESSED.of(who))):
        synchronise(play, who)


def synchronise(play: Play, who: Character) -> None:
    _show(play, who)
    check = checks.raw(who, keys.MS, "Synchronization", "undead.breaking-point")
    roll = evolve(check, critical=_MIRACLE).roll(play)
    if roll.outcome == "critical":
        _miracle(play, who)
    elif roll.passed or _lucky(play, who, line("ask-turning", who=who), because("hold-on")):
        play.say(line("holds-on", who=who), rule="undead.breaking-point")
    else:
        legacy.transform(play, who)


def _miracle(play: Play, who: Character) -> None:
    rule = "undead.miracle"
    play.say(
        line("miracle", who=who),
        "warning",
        rule,
    )
    for condition in (keys.INFECTED, keys.ALTERED, keys.DYING, keys.HALTED):
        relieve(play, who, condition, rule=rule)
    whole = max(keys.HP.top(play[who]), body.maxima(who.attributes)[keys.HP])
    set_maximum(play, who, keys.HP, whole, rule=rule, cause=because("synchronization"))
    sync.awaken(play, who, rule=rule)
    days = play.roll(4, who=who, purpose="days in a coma", rule="undead.miracle.coma").total
    coma = Condition(keys.COMA, line("coma", days=days), until=play.state.clock + days * DAY)
    afflict(play, who, coma, rule="undead.miracle.coma")


def wake(play: Play, who: Character, ended: Condition) -> None:
    if ended.id != keys.COMA or not who.in_play:
        return
    rule = "undead.miracle.coma"
    play.say(line("wakes", who=who), rule=rule)
    refill(play, Healed, who, keys.HP, body.lost(who, keys.HP), rule=rule, cause=because("synchronization"))
    for condition in (*body.sequelae(who), keys.DYING):
        relieve(play, who, condition, rule=rule)
