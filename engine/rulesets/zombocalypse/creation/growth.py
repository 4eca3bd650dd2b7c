"""Changing a sheet for good: a secondary attribute, a perk or a flaw."""

from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.mechanics.changes import relieve, set_attribute, set_maximum, set_score, shift_maximum
from deadlog.engine.rulebook.modifiers import breakdown, total
from deadlog.engine.rulesets.zombocalypse.character import bonds
from deadlog.engine.rulesets.zombocalypse.character.body import missing_limbs
from deadlog.engine.rulesets.zombocalypse.character.modifiers import CATALOGUE
from deadlog.engine.rulesets.zombocalypse.character.skills import stepped
from deadlog.engine.rulesets.zombocalypse.creation import creation
from deadlog.events.characters import TraitGained, TraitLost

SECONDARIES = ("blood", "breath", "spirit", "death", "speed", "encumbrance")
_MOODS = {"zomb.flaw.addiction": "craving", "zomb.flaw.lecherous": "lonely"}


def shift_secondary(play: Play, who: Somebody, name: str, by: int, *, rule: str, cause: str) -> None:
    owner = play[who]
    if name in owner.scores:
        value = max(creation.FLOORS.get(name, 1), owner.scores[name] + by)
        set_score(play, owner, name, value, rule=rule, cause=cause)
        return
    shift_maximum(play, owner, name, by, rule=rule, cause=cause)
    for where, top in (
        creation.location_pools(play[who].pools["blood"].max).items() if name == "blood" else ()
    ):
        if where in missing_limbs(owner):
            set_maximum(play, owner, where, top, rule=rule, cause=cause)
        else:
            shift_maximum(play, owner, where, top - owner.pools[where].max, rule=rule, cause=cause)


def _apply(play: Play, who: Somebody, key: str, subject: str, sign: int, rule: str) -> None:
    trait = CATALOGUE.traits[key]
    for name in SECONDARIES:
        if by := total(breakdown([trait], {"base", name})):
            shift_secondary(play, who, name, sign * by, rule=rule, cause=trait.name)
    for name in subject.split() if key == creation.AGE else ():
        set_attribute(
            play, who, name, stepped(play[who].attributes[name], -sign), rule=rule, cause=trait.name
        )
    bonds.fit(play, who)


def gain_trait(play: Play, who: Somebody, key: str, subject: str, *, rule: str) -> None:
    label = CATALOGUE.traits[key].name
    play.emit(TraitGained(who=play[who].id, trait=key, label=label, subject=subject, rule=rule))
    _apply(play, who, key, subject, 1, rule)


def lose_trait(play: Play, who: Somebody, key: str, *, rule: str) -> None:
    subject = play[who].traits[key]
    play.emit(TraitLost(who=play[who].id, trait=key, label=CATALOGUE.traits[key].name, rule=rule))
    relieve(play, who, _MOODS.get(key, ""), rule=rule)
    _apply(play, who, key, subject, -1, rule)
