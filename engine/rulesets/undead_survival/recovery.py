"""First aid, pills, rest, meals and sleep."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import deadlines
from deadlog.engine.mechanics.changes import change_item, change_store, drain, refill, take_item
from deadlog.engine.rulebook.vocabulary import Move, Night
from deadlog.engine.rulesets.undead_survival import body, checks, gear, legacy, powers, sanity, wounds
from deadlog.engine.rulesets.undead_survival.people import vitals
from deadlog.engine.rulesets.undead_survival.tables import figure
from deadlog.engine.text.words import percent
from deadlog.events.characters import DamageTaken, PointsGained
from deadlog.events.records import Character, Item, Modifier

_FULL_SLEEP = 6  # hours
_TRIES = 5  # at bringing round somebody who has collapsed


def treatable(state: State, who: Character) -> bool:
    fresh = who.pools["hp"].now <= 0 or not state.tally(who.id, "treated", "day")
    return who.in_play and body.lost(who, "hp") > 0 and fresh


def treat(play: Play, who: Character, patient: Character) -> None:
    patient, rule = play[patient], "undead.first-aid"
    if body.is_down(play[who]) or not treatable(play.state, patient):
        return
    play.tally(patient, "treated", "day")
    roll = checks.of(play[who], "first aid", rule=rule).roll(play)
    if roll.failed:
        whom = f"{who.their} own wounds" if who.id == patient.id else patient.name
        play.detail(f"{who.name} works on {whom}, and it does not help.")
        return
    best = roll.outcome == "critical"
    parts = [
        Modifier(
            "First Aid", 4 if best else play.roll(4, who=who, purpose="HP regained", rule=rule).total, rule
        )
    ]
    if vitals(patient).health <= 0.5 and change_store(play, "medkits", -1, rule=rule, cause="first aid"):
        parts.append(Modifier("medkit", figure("medkit"), rule))
    if play.state.sanctuary.get("infirmary") and not play.state.mission:
        parts.append(Modifier("infirmary", 2, rule))
    wounds.heal(play, patient, parts, "first aid", rule=rule)


def _medic(play: Play, team: Sequence[Character]) -> Character | None:
    able = [play[who] for who in team if not body.is_down(play[who])]
    return max(able, key=lambda who: checks.chance(who, "medicine"), default=None)


def patch_up(play: Play, team: Sequence[Character]) -> None:
    while dying := [play[who] for who in team if play[who].in_play and "dying" in play[who].conditions]:
        if medic := _medic(play, team):
            treat(play, medic, dying[0])
        for who in dying:
            wounds.cling_on(play, who)
    for patient in team:
        for _ in range(_TRIES):
            if body.lost(play[patient], "hp") >= 4 and (medic := _medic(play, team)):
                with play.quietly():
                    treat(play, medic, patient)


def pill_of(who: Character) -> Item | None:
    return next((item for item in who.items.values() if item.kind == gear.PILL), None)


def swallow(play: Play, who: Character, pill: Item) -> None:
    rule = "undead.sp.supplement"
    if pill.count > 1:
        change_item(play, who, evolve(pill, count=pill.count - 1), rule=rule, cause="swallowed")
    else:
        take_item(play, who, pill.id, rule=rule, cause="swallowed")
    gain = play.roll(6, who=who, purpose="SP gained", rule=rule).total
    refill(play, PointsGained, who, "sp", gain, rule=rule, cause=gear.PILL)
    if checks.raw(who, "con", "side effects", rule).roll(play).failed:
        play.say(f"{who.name}'s nose starts to bleed.", rule=rule)
        wounds.wound(play, who, wounds.typed_damage(play, who, "light"), "side effects", rule=rule)


def rest(play: Play, who: Character) -> None:
    if "sp" in who.pools:
        refill(
            play, PointsGained, who, "sp", half_up(who.pools["sp"].max), rule="undead.sp.rest", cause="rest"
        )
    if "hungry" not in who.conditions and play[who].in_play:
        wounds.heal(play, who, [Modifier("rest", 1)], "rest", rule="undead.recovery")


def jobs(state: State, who: Character, company: Sequence[Character]) -> list[Move]:
    now = vitals(who)
    found = [Move("rest", f"{who.name} rests", partial(rest, who=who), worth=0.7 - 0.6 * now.health)]
    if now.down:
        return found
    if patients := [one for one in (who, *company) if treatable(state, one)]:
        patient, chance = max(patients, key=lambda one: body.lost(one, "hp")), checks.chance(who, "medicine")
        whom = f"{who.their} own wounds" if patient.id == who.id else patient.name
        act, worth = partial(treat, who=who, patient=patient), min(1, chance * body.lost(patient, "hp") / 14)
        found.append(Move("treat", f"{who.name} treats {whom} ({percent(chance)})", act, "aid", worth))
    if now.morale < 0.8:
        past = who.details.get("passion", "")
        cause = past or who.details.get("pastime", "old habits")
        act = partial(sanity.recover, who=who, cause=cause, passion=bool(past))
        label = f"{who.name} makes time for {cause} (1D{8 if past else 4} SAN)"
        found.append(Move("relax", label, act, worth=1.1 - max(0.1, now.morale)))
    return [*found, *powers.moves(state, who, [one for one in company if one.id != who.id])]


def pass_night(play: Play, night: Night) -> None:
    slept = night.hours - night.wakings >= _FULL_SLEEP
    for name, meals in night.meals.items():
        who = play[name]
        if not who.in_play:
            continue
        missed = max(0, body.meals_needed(who) - meals)
        if "sp" in who.pools and night.hours:
            top = who.pools["sp"].max
            refill(
                play,
                PointsGained,
                who,
                "sp",
                top if slept else half_up(top),
                rule="undead.sp.rest",
                cause="sleep",
            )
        days = deadlines.count_hunger(play, who, 3 - missed if meals else 0, rule="undead.hunger")
        if days > 1:
            _starve(play, play[who], 2 * days)
        elif slept and not missed and "dying" not in who.conditions:
            parts = [
                Modifier("a night's rest", 1, "undead.recovery"),
                Modifier("a bed", int(night.beds), "undead.recovery"),
            ]
            wounds.heal(play, who, [*parts, *body.modifiers(who, {"night"})], "sleep", rule="undead.recovery")


def _starve(play: Play, who: Character, amount: int) -> None:
    before = who.pools["hp"].now
    if before <= 0:
        legacy.die(play, who, "starvation", rule="undead.hunger")
    else:
        drain(play, DamageTaken, who, "hp", amount, rule="undead.hunger", cause="starvation")
        wounds.settle(play, who, before, "starvation")
