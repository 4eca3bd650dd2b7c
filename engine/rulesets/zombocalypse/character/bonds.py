"""Relationships: how many somebody can keep up, and the pool that two people share."""

from attrs import evolve

from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.core.state import State, pair
from deadlog.engine.mechanics.changes import set_bond
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import prejudice, vibes
from deadlog.engine.rulesets.zombocalypse.character.modifiers import bonus
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.engine.text.names import fold_name
from deadlog.engine.text.words import Cause, option
from deadlog.events.errors import Refusal
from deadlog.events.records import Character

TOP_VALUE = 3
ALLY, DEPENDENT = "zomb.perk.ally", "zomb.flaw.dependent"
LOWER = "zomb.relationship.lower"
TIED_UP = {ALLY: 1, DEPENDENT: 2}


def maximum(who: Character) -> int:
    if "relationships" not in who.rolls:
        return 0
    base = (sum(who.rolls["relationships"]) + 4) // 3
    return max(0, base + vibes.modifier(who) + bonus(who, "base", "relationships"))


def partners(state: State, who: Character) -> list[Character]:
    """Those still in play. A bond with the dead is remembered, and ties up nothing."""
    return [one for key in who.bonds if (one := state.characters.get(key)) and one.in_play]


def _tied_to(who: Character, other: Character) -> int:
    return max((points for trait, points in TIED_UP.items() if is_named(who, trait, other)), default=0)


def _price(who: Character, other: Character, value: int) -> int:
    return max(_tied_to(who, other), value + prejudice.against(who, other) if value else 0)


def invested(state: State, who: Character) -> int:
    """An Ally or a Dependent ties up their points whether or not they are there."""
    there = partners(state, who)
    away = (t for t in TIED_UP if t in who.traits and not any(is_named(who, t, one) for one in there))
    return sum(_price(who, one, who.bonds[one.id]) for one in there) + sum(TIED_UP[trait] for trait in away)


def insist_on_room(state: State, who: Character, trait: str, name: str) -> None:
    """Refuse an Ally or a Dependent of that name who would not fit."""
    tied = evolve(who, traits={**who.traits, trait: name})
    if invested(state, tied) > max(maximum(who), invested(state, who)):
        points = f"{TIED_UP[trait]} of {who.name}'s Relationship Points"
        raise Refusal(f"That ties up {points}, and too few are free.")


def has_room(state: State, who: Character, other: Character, value: int) -> bool:
    more = _price(who, other, value) - _price(who, other, who.bonds.get(other.id, 0))
    return more <= 0 or invested(state, who) + more <= maximum(who)


def both_have_room(state: State, who: Character, other: Character, value: int) -> bool:
    return has_room(state, who, other, value) and has_room(state, other, who, value)


def set_value(
    play: Play, who: Somebody, other: Somebody, value: int, *, rule: str, cause: Cause | None = None
) -> None:
    set_bond(play, who, other, value, rule=rule, cause=cause)
    set_bond(play, other, who, value, rule=rule, cause=cause)


def fit(play: Play, who: Somebody) -> None:
    """Lower bonds until they fit under the maximum, or only what is tied up is left."""
    while invested(play.state, owner := play[who]) > maximum(owner):
        loose = (one for one in partners(play.state, owner) if owner.bonds[one.id] > _tied_to(owner, one))
        if not (least_first := sorted(loose, key=lambda other: owner.bonds[other.id])):
            return
        options = [
            option(one.id, line("bond-now", who=one, value=owner.bonds[one.id])) for one in least_first
        ]
        question = line("bond-must-cool", who=owner)
        other = options[0].key if play.state.solo else play.ask(question, options, who=owner)
        set_value(play, owner, other, owner.bonds[other] - 1, rule=LOWER, cause=because("bond-cooled"))


def is_named(who: Character, trait: str, other: Character) -> bool:
    """Whether `other` is their Ally, or their Dependent."""
    return fold_name(who.traits.get(trait, "")) == fold_name(other.name)


def pool(state: State, who: Character, other: Character) -> int:
    """What is left of it today."""
    return max(0, who.bonds.get(other.id, 0) - drawn(state, who, other))


def drawn(state: State, who: Character, other: Character) -> int:
    return state.count(keys.BOND_DRAWN.about(pair(who.id, other.id)))


def draw(play: Play, who: Character, other: Character, points: int, *, rule: str) -> None:
    """Negative points go back in."""
    play.add(keys.BOND_DRAWN.about(pair(who.id, other.id)), points)
    left = pool(play.state, play[who], other)
    play.say(line("bond-drawn" if points > 0 else "bond-renewed", who=who, other=other, left=left), rule=rule)
