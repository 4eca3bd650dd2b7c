"""A blow from safety at one of the dead at the wall, and how often such blows tell."""

from functools import lru_cache

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.rulesets.zombocalypse.character.body import can_act
from deadlog.engine.rulesets.zombocalypse.checks import checks
from deadlog.engine.rulesets.zombocalypse.combat import attacks, chances, melee, shooting
from deadlog.engine.rulesets.zombocalypse.combat.attacks import PLAIN, Damage
from deadlog.engine.rulesets.zombocalypse.creation.foes import figures
from deadlog.engine.rulesets.zombocalypse.field import weapons
from deadlog.engine.rulesets.zombocalypse.field.weapons import Use
from deadlog.engine.rulesets.zombocalypse.health import damage
from deadlog.engine.rulesets.zombocalypse.health.damage import Hit
from deadlog.engine.rulesets.zombocalypse.wording import because
from deadlog.events.fights import Attacked
from deadlog.events.records import Character

_ANY_OF_THEM = Character("", "", "zombie")


def _weapon(state: State, who: Character, shoot: bool) -> Use | None:
    """None when they cannot strike at all."""
    gun, use = who.readied("gun"), weapons.in_hand(who)
    if shoot and gun and shooting.rounds_ready(state, who, weapons.launched(gun)):
        use = weapons.launched(gun)
    use = weapons.fists() if melee.unusable(who, use) else use
    return use if can_act(who) and not melee.unusable(who, use) else None


def defend(play: Play, who: Character, foe: Character, shoot: bool) -> None:
    who, foe = play[who], play[foe]
    if not (use := _weapon(play.state, who, shoot)):
        return
    if not use.melee:
        shooting.expend(play, who, use, 1)
    play.emit(Attacked(who=who.id, target=foe.id, weapon=use.item.name, rule="zomb.zombie.wall"))
    if checks.roll(play, who, attacks.attack_check(who, foe, use, PLAIN)).passed:
        parts, top = attacks.roll_damage(play, who, foe, attacks.damage_of(who, foe, use), "head")
        cause = because("blow") if use.melee else shooting.cause_of(use)
        damage.inflict(play, foe, Hit(parts, ("head",), cause, who, weapon=use.item.name))
        if top and use.melee:
            melee.wear(play, who, use.item)


def rate(state: State, who: Character, shoot: bool) -> float:
    if not (use := _weapon(state, who, shoot)):
        return 0.0
    hit = checks.odds(state, who, attacks.attack_check(who, _ANY_OF_THEM, use, PLAIN))
    dealt, kinds = attacks.damage_of(who, _ANY_OF_THEM, use), figures("zombies").values()
    hits = sum(kind["weight"] * _hits_needed(dealt, kind["head"]) for kind in kinds)
    return hit * sum(int(kind["weight"]) for kind in kinds) / float(hits)


@lru_cache(maxsize=1024)
def _hits_needed(dealt: Damage, head: int) -> float:
    """On average, since wounds add up."""
    exactly = {n: chances.deals(dealt, n) - chances.deals(dealt, n + 1) for n in range(1, head)}
    return 1 + sum(chance * _hits_needed(dealt, head - n) for n, chance in exactly.items())
