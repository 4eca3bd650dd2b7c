"""First aid, pills and rest."""

from collections.abc import Sequence

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import care
from deadlog.engine.mechanics.changes import change_item, refill, take_item
from deadlog.engine.rulebook.keys import HUNGRY, TREATED
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body, checks, gear, sync
from deadlog.engine.rulesets.undead_survival.character.people import vitals
from deadlog.engine.rulesets.undead_survival.figures import figure
from deadlog.engine.rulesets.undead_survival.health import wounds
from deadlog.engine.rulesets.undead_survival.wording import because, line
from deadlog.events.characters import PointsGained
from deadlog.events.records import Character, Item, Modifier

_TRIES = 5  # at bringing round somebody who has collapsed


def treatable(state: State, who: Character) -> bool:
    fresh = keys.HP.now(who) <= 0 or not state.count(TREATED.of(who))
    return who.in_play and body.lost(who, keys.HP) > 0 and fresh


def treat(play: Play, who: Character, patient: Character) -> None:
    patient, rule = play[patient], "undead.first-aid"
    if body.is_down(play[who]) or not treatable(play.state, patient):
        return
    play.add(TREATED.of(patient))
    roll = checks.of(play[who], keys.FIRST_AID, rule=rule).roll(play)
    if roll.failed:
        play.detail(line("aid-fails", who=who, whom=care.whom(who, patient)))
        return
    best = roll.outcome == "critical"
    regained = 4 if best else play.roll(4, who=who, purpose="HP regained", rule=rule).total
    kit = care.medkit(
        play, figure("medkit"), because("first-aid"), rule, wanted=vitals(patient).health <= 0.5
    )
    parts = [Modifier("First Aid", regained, rule), kit, care.infirmary(play.state, rule)]
    wounds.heal(play, patient, parts, because("first-aid"), rule=rule)


def patch_up(play: Play, team: Sequence[Character]) -> None:
    while dying := [play[who] for who in team if play[who].in_play and keys.DYING.on(play[who])]:
        if medic := care.best_medic(play, team):
            treat(play, medic, dying[0])
        for who in dying:
            wounds.cling_on(play, who)
    for patient in team:
        for _ in range(_TRIES):
            if body.lost(play[patient], keys.HP) >= 4 and (medic := care.best_medic(play, team)):
                with play.quietly():
                    treat(play, medic, patient)


def pill_of(who: Character) -> Item | None:
    return next((item for item in who.items.values() if item.kind == gear.PILL), None)


def swallow(play: Play, who: Character, pill: Item) -> None:
    rule = "undead.sp.supplement"
    if pill.count > 1:
        change_item(play, who, evolve(pill, count=pill.count - 1), rule=rule, cause=because("swallowed"))
    else:
        take_item(play, who, pill.id, rule=rule, cause=because("swallowed"))
    gain = play.roll(6, who=who, purpose="SP gained", rule=rule).total
    refill(play, PointsGained, who, keys.SP, gain, rule=rule, cause=because("pill"))
    if checks.raw(who, keys.CON, "side effects", rule).roll(play).failed:
        play.say(line("side-effects", who=who), rule=rule)
        wounds.wound(play, who, wounds.typed_damage(play, who, "light"), because("side-effects"), rule=rule)


def rest(play: Play, who: Character) -> None:
    if not play[who].in_play:
        return
    sync.recharge(play, who, because("rest"))
    if not HUNGRY.on(who):
        wounds.heal(play, who, [Modifier("rest", 1)], because("rest"), rule="undead.recovery")
