"""A shift at home, meals, sleep, and time going by."""

from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import care, deadlines
from deadlog.engine.rulebook.vocabulary import Move, Night
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body, checks, sync
from deadlog.engine.rulesets.undead_survival.character.people import vitals
from deadlog.engine.rulesets.undead_survival.combat import powers
from deadlog.engine.rulesets.undead_survival.figures import ROUND
from deadlog.engine.rulesets.undead_survival.health import infection, legacy, recovery, sanity, wounds
from deadlog.engine.rulesets.undead_survival.wording import because, line, stake
from deadlog.events.records import Character, Modifier


def jobs(state: State, who: Character, company: Sequence[Character]) -> list[Move]:
    now = vitals(who)
    found = [care.resting(who, recovery.rest, 0.7 - 0.6 * now.health)]
    if now.down:
        return found
    if patients := [one for one in (who, *company) if recovery.treatable(state, one)]:
        patient = max(patients, key=lambda one: body.lost(one, keys.HP))
        chance = checks.chance(state, who, "medicine")
        worth = chance * body.lost(patient, keys.HP) / 14
        found.append(care.treating(who, patient, recovery.treat, chance, worth))
    if now.morale < 0.8:
        passion = bool(keys.PASSION.of(who))
        cause = sanity.pleasure(who, passion=passion) or because("old-habits")
        act = partial(sanity.recover, who=who, cause=cause, passion=passion)
        label = line("job-relax", who=who, what=cause).noting(stake("san-regained", 8 if passion else 4))
        found.append(Move("relax", label, act, worth=1.1 - max(0.1, now.morale)))
    return [*found, *powers.moves(state, who, [one for one in company if one.id != who.id])]


def pass_night(play: Play, night: Night) -> None:
    slept = care.slept_well(night)
    for name, meals in night.meals.items():
        who = play[name]
        if not who.in_play:
            continue
        missed = max(0, body.meals_needed(who) - meals)
        if night.hours:
            sync.recharge(play, who, because("sleep"), fully=slept)
        days = deadlines.count_hunger(play, who, 3 - missed if meals else 0, rule="undead.hunger")
        if days > 1:
            _starve(play, play[who], 2 * days)
        elif slept and not missed and not keys.DYING.on(who):
            parts = [
                Modifier("a night's rest", 1, "undead.recovery"),
                Modifier("a bed", int(night.beds), "undead.recovery"),
            ]
            wounds.heal(
                play, who, [*parts, *body.modifiers(who, {"night"})], because("sleep"), rule="undead.recovery"
            )


def _starve(play: Play, who: Character, amount: int) -> None:
    if keys.HP.now(who) <= 0:
        legacy.die(play, who, because("starvation"), rule="undead.hunger")
    else:
        parts = [Modifier("starving", amount, "undead.hunger")]
        wounds.wound(play, who, parts, because("starvation"), rule="undead.hunger", blow=False)


def time_passed(play: Play, since: int) -> None:
    for who in list(play.state.characters.values()):
        wounds.cling_on(play, who, play.state.clock // ROUND - since // ROUND)
    infection.time_passed(play, since)
