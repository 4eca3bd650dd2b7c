"""Exposure, the Struggle Phase, the breaking point and the Synchro Miracle."""

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import DAY, HOUR
from deadlog.engine.mechanics import turn_order
from deadlog.engine.mechanics.changes import afflict, drain, refill, relieve, set_maximum
from deadlog.engine.rulesets.undead_survival import body, checks, legacy, sync
from deadlog.engine.text.names import counted
from deadlog.events.characters import DamageTaken, Healed, InfectionChecked
from deadlog.events.records import Character, Condition

SHALLOW_BITES, KIND_FORTUNE = "shallow-bites", "kind-fortune"
BREAKING_POINT = 10  # HP
_MIRACLE = 3
_ROUNDS = 3


def infect(play: Play, who: Character) -> None:
    if play[who].in_play and "infected" not in play[who].conditions and who.side != "zombie":
        afflict(play, who, Condition("infected", "infected", secret=play.secret), rule="undead.infection")


def expose(play: Play, who: Character) -> None:
    """At a table Fortune is offered before the secret part, so that the offer gives nothing away."""
    who, table = play[who], play.state.setup.gm
    known = who.conditions.get("infected")
    if not who.in_play or who.side == "zombie" or (known and not known.secret):
        return
    if table and _spared(play, who):
        return
    with play.secretly(table):
        caught = (
            not play.state.option(SHALLOW_BITES)
            or checks.raw(who, "con", "shaking off the bite", "undead.shallow-bites").roll(play).failed
        )
        caught = caught and (table or not _spared(play, who))
        play.emit(InfectionChecked(who=who.id, infected=caught, rule="undead.infection"))
        if caught:
            infect(play, who)
    if not table:
        fate = "It is in the blood." if caught else "It bleeds clean."
        play.say(
            f"{who.name} looks at the marks. {fate}", "warning" if caught else "prose", "undead.infection"
        )


def _spared(play: Play, who: Character) -> bool:
    if sync.react(play, who, "exposed"):
        return True
    danger = f"{who.name} has been bitten, and there is no cure."
    return _lucky(play, who, danger, "the bite does not infect")


def _lucky(play: Play, who: Character, danger: str, gain: str) -> bool:
    return play.state.option(KIND_FORTUNE) and checks.offer_fortune(play, who, danger, gain)


def _show(play: Play, who: Character) -> None:
    held = play[who].conditions["infected"]
    if held.secret:
        play.say(f"The veins stand out black on {who.name}'s neck.", "warning", "undead.infection")
        afflict(play, who, evolve(held, secret=False), rule="undead.infection")


def struggle(play: Play, who: Character, times: int) -> None:
    """Many hours' tests are told as one, and are never asked of physical dice."""
    wasted = altered = 0
    with play.secretly(who.conditions["infected"].secret), play.quietly(play.state.solo or times > 1):
        for _ in range(times):
            wasted += (
                checks.raw(who, "con", "the Struggle, body", "undead.degeneration")
                .roll(play, own=times > 1)
                .failed
            )
            altered += (
                checks.raw(who, "ms", "the Struggle, mind", "undead.alteration")
                .roll(play, own=times > 1)
                .failed
            )
            if wasted >= max(1, who.pools["hp"].now):
                break
    if not wasted and not altered:
        return
    _show(play, who)
    if altered:
        afflict(
            play, who, Condition("altered", level=body.alteration(who) + altered), rule="undead.alteration"
        )
        play.detail(f"{who.name} loses the thread of a sentence, and does not notice.", "undead.alteration")
    hp, rule = who.pools["hp"], "undead.degeneration"
    drain(play, DamageTaken, who, "hp", wasted, rule=rule, cause="infection")
    set_maximum(play, who, "hp", max(1, hp.max - wasted), rule=rule, cause="infection")
    if wasted and hp.now <= wasted:
        legacy.transform(play, who)
    elif hp.now > BREAKING_POINT >= hp.now - wasted:
        play.say(
            f"{who.name} is at the breaking point. Any shock could be the last.",
            "warning",
            "undead.breaking-point",
        )


def _struggle_on(play: Play, times: int) -> None:
    for name in list(play.state.characters) if times else ():
        who = play[name]
        if who.in_play and "infected" in who.conditions and "halted" not in who.conditions:
            struggle(play, who, times)


def time_passed(play: Play, since: int) -> None:
    _struggle_on(play, play.state.clock // HOUR - since // HOUR)


def round_ended(play: Play) -> None:
    _struggle_on(play, int(turn_order.current(play.state).round % _ROUNDS == 0))


def at_breaking_point(who: Character) -> bool:
    return who.in_play and "infected" in who.conditions and who.pools["hp"].now <= BREAKING_POINT


def stress(play: Play, who: Character) -> None:
    """A fight's round counts as one stressful event, however much happens in it."""
    who = play[who]
    if at_breaking_point(who) and (not play.state.fight or play.first_time(who, "stress", "round")):
        synchronise(play, who)


def synchronise(play: Play, who: Character) -> None:
    _show(play, who)
    check = checks.raw(who, "ms", "Synchronization", "undead.breaking-point")
    roll = evolve(check, critical=_MIRACLE).roll(play)
    if roll.outcome == "critical":
        _miracle(play, who)
    elif roll.passed or _lucky(play, who, f"{who.name} is turning.", "hold on, this once"):
        play.say(
            f"{who.name} shakes from head to foot, and is still {who.name}.", rule="undead.breaking-point"
        )
    else:
        legacy.transform(play, who)


def _miracle(play: Play, who: Character) -> None:
    rule = "undead.miracle"
    play.say(
        f"{who.name} drops, grey and rigid, as they all do at the end. But the heart keeps going.",
        "warning",
        rule,
    )
    for condition in ("infected", "altered", "dying", "halted"):
        relieve(play, who, condition, rule=rule)
    whole = max(play[who].pools["hp"].max, body.maxima(who.attributes)["hp"])
    set_maximum(play, who, "hp", whole, rule=rule, cause="Synchronization")
    sync.awaken(play, who, rule=rule)
    days = play.roll(4, who=who, purpose="days in a coma", rule="undead.miracle.coma").total
    coma = Condition("coma", f"in a coma of {counted(days, 'day')}", until=play.state.clock + days * DAY)
    afflict(play, who, coma, rule="undead.miracle.coma")


def wake(play: Play, who: Character) -> None:
    play.say(
        f"{who.name} opens {who.their} eyes. They are not the colour they were.", rule="undead.miracle.coma"
    )
    refill(play, Healed, who, "hp", body.lost(who, "hp"), rule="undead.miracle.coma", cause="Synchronization")
    for condition in (*body.sequelae(who), "dying"):
        relieve(play, who, condition, rule="undead.miracle.coma")
