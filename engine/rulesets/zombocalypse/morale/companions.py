"""Allies, dependents and animals."""

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.verbs import Name, Verb, Who, Word
from deadlog.engine.mechanics import cast
from deadlog.engine.rulebook.vocabulary import Concept
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import bonds
from deadlog.engine.rulesets.zombocalypse.character.bonds import ALLY, DEPENDENT, TIED_UP
from deadlog.engine.rulesets.zombocalypse.character.modifiers import CATALOGUE, forbidden
from deadlog.engine.rulesets.zombocalypse.checks.moments import in_party
from deadlog.engine.rulesets.zombocalypse.creation import creation, growth, roles
from deadlog.engine.rulesets.zombocalypse.field import weapons
from deadlog.engine.rulesets.zombocalypse.figures import table
from deadlog.engine.rulesets.zombocalypse.morale import humanity
from deadlog.engine.rulesets.zombocalypse.wording import because
from deadlog.engine.text.names import fold_name, fresh_id
from deadlog.events.characters import TraitGained
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Pool

_TRAITS = {"ally": ALLY, "dependent": DEPENDENT}
# What grief leaves in a Dependent's place: the first that they lack.
_SCARS = ("troubled-sleep", "slow-learner", "bad-health", "coward", "klutz")


def bereave(play: Play, who: Character, dead: Character) -> None:
    for trait in TIED_UP:
        if bonds.is_named(who, trait, dead):
            humanity.shift(play, who, -1, rule=trait, cause=because("partner-lost", who=dead))
            growth.lose_trait(play, who, trait, rule=trait)
            scars = [key for slug in _SCARS if (key := f"zomb.flaw.{slug}") not in who.traits]
            if trait == DEPENDENT and scars:
                growth.gain_trait(play, who, scars[0], "", rule=trait)


def _animal(kind: str, name: str) -> Character:
    row = table("animals")[kind]
    tops = {keys.BLOOD: row["blood"], keys.BREATH: row["breath"], **creation.location_pools(row["blood"])}
    weapon = weapons.make("Brass Knuckles")
    stats = {keys.BONUS: row["damage"], keys.FATIGUE: keys.FATIGUE.of(weapon), keys.ACCURACY: 0, keys.BULK: 0}
    weapon = evolve(weapon, name=row["weapon"], stats=dict(stats.items()), tags=(), ready=True)
    weapon = evolve(weapon, id=fresh_id(weapon.name, ()))
    return Character(
        "",
        name,
        "animal",
        kind,
        attributes=dict(row["attributes"]),
        skills=dict(row["skills"]),
        pools={pool: Pool(top, top) for pool, top in tops.items()},
        scores={score: row[score] for score in (keys.DEATH, keys.SPEED, keys.ENCUMBRANCE)},
        items={weapon.id: weapon},
    )


def _person(play: Play, kind: str, name: str) -> Character:
    for one in play.state.characters.values():
        if fold_name(one.name) == fold_name(name) and in_party(one):
            return one
    made = roles.from_row(play, "ally" if kind == "ally" else "ward", Concept(name, "ward", kind))
    return cast.arrive(play, evolve(made, side="npc"))


def _attach(play: Play, kind: str, name: str, who: Character) -> None:
    trait = _TRAITS[kind]
    if forbidden(who, "teamwork"):
        raise Refusal(f"A Lone Wolf has no {kind}.")
    if trait == ALLY and trait not in who.traits:
        raise Refusal(f"{who.name} needs the Ally perk first: advance {who.id} ally")
    if known := [one for one in bonds.partners(play.state, who) if bonds.is_named(who, trait, one)]:
        raise Refusal(f"{known[0].name} is already {who.name}'s {kind}.")
    other = _person(play, kind, name)
    value = max(TIED_UP[trait], who.bonds.get(other.id, 0))
    if other.id == who.id:
        raise Refusal(f"{who.name}'s {kind} is somebody else.")
    bonds.insist_on_room(play.state, play[who], trait, other.name)
    label = CATALOGUE.traits[trait].name
    play.emit(TraitGained(who=who.id, trait=trait, label=label, subject=other.name, rule=trait))
    bonds.set_value(play, who, other, value, rule=trait)
    if trait not in who.traits:
        humanity.weigh_deed(play, who, "guardian")


def take_as_ally(play: Play, who: Character, name: str) -> None:
    """With no GM to bring one in, it must be somebody who is already there."""
    if play.state.solo and fold_name(name) not in (fold_name(one.name) for one in play.state.survivors):
        raise Refusal(f"Name the ally, one of the party: advance {who.id} ally NAME")
    _attach(play, "ally", name, evolve(who, traits={**who.traits, ALLY: ""}))


def _companion(play: Play, kind: str, name: str, of: Character | None = None) -> None:
    if kind not in _TRAITS:
        cast.arrive(play, _animal(kind, name))
    elif of is None:
        raise Refusal(f"Whose {kind}? Add: of WHO")
    else:
        _attach(play, kind, name, of)


VERBS = (
    Verb(
        "companion",
        _companion,
        (
            Word("kind", lambda state, args: [*_TRAITS, *table("animals")]),
            Name("name"),
            Who("of", in_party, keyed=True),
        ),
        word="setup",
    ),
)
