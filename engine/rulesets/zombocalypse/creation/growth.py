"""Changing a sheet for good: an attribute, a secondary, a perk or a flaw."""

from deadlog.engine.core.keys import PoolKey, ScoreKey
from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.mechanics.changes import relieve, set_attribute, set_maximum, set_score, shift_maximum
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import bonds, habits
from deadlog.engine.rulesets.zombocalypse.character.body import missing_limbs
from deadlog.engine.rulesets.zombocalypse.character.modifiers import CATALOGUE
from deadlog.engine.rulesets.zombocalypse.character.skills import stepped
from deadlog.engine.rulesets.zombocalypse.creation import creation
from deadlog.engine.rulesets.zombocalypse.wording import because
from deadlog.engine.text.words import Cause
from deadlog.events.characters import TraitGained, TraitLost

_SECONDARIES = (keys.BLOOD, keys.BREATH, keys.SPIRIT, keys.DEATH, keys.SPEED, keys.ENCUMBRANCE)
_MOODS = {habits.ADDICTION: keys.CRAVING, habits.LECHEROUS: keys.LONELY}


def step_attribute(play: Play, who: Somebody, name: str, by: int, *, rule: str, cause: Cause) -> None:
    set_attribute(play, who, name, stepped(play[who].attributes[name], by), rule=rule, cause=cause)


def shift_secondary(play: Play, who: Somebody, name: str, by: int, *, rule: str, cause: Cause) -> None:
    owner = play[who]
    if name in owner.scores:
        value = max(creation.FLOORS.get(name, 1), owner.scores[name] + by)
        set_score(play, owner, ScoreKey(name), value, rule=rule, cause=cause)
        return
    shift_maximum(play, owner, PoolKey(name), by, rule=rule, cause=cause)
    tops = creation.location_pools(keys.BLOOD.top(play[who])) if name == keys.BLOOD else {}
    for where, top in tops.items():
        if where in missing_limbs(owner):
            set_maximum(play, owner, where, top, rule=rule, cause=cause)
        else:
            shift_maximum(play, owner, where, top - where.top(owner), rule=rule, cause=cause)


def _apply(play: Play, who: Somebody, key: str, subject: str, sign: int, rule: str) -> None:
    cause = because("trait", name=CATALOGUE.traits[key].name)
    for name in _SECONDARIES:
        if by := creation.base(name, key):
            shift_secondary(play, who, name, sign * by, rule=rule, cause=cause)
    for aged in subject.split() if key == creation.AGE else ():
        step_attribute(play, who, aged, -sign, rule=rule, cause=cause)
    bonds.fit(play, who)


def gain_trait(play: Play, who: Somebody, key: str, subject: str, *, rule: str) -> None:
    label = CATALOGUE.traits[key].name
    play.emit(TraitGained(who=play[who].id, trait=key, label=label, subject=subject, rule=rule))
    _apply(play, who, key, subject, 1, rule)


def lose_trait(play: Play, who: Somebody, key: str, *, rule: str) -> None:
    subject = play[who].traits[key]
    play.emit(TraitLost(who=play[who].id, trait=key, label=CATALOGUE.traits[key].name, rule=rule))
    if key in _MOODS:
        relieve(play, who, _MOODS[key], rule=rule)
    _apply(play, who, key, subject, -1, rule)
