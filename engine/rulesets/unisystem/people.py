"""Ready-made people and foes, and how anybody looks on a sheet."""

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import equipment, vitality
from deadlog.engine.rulebook.vocabulary import Concept, Portrait, Vitals
from deadlog.engine.rulesets.unisystem import gear, keys, points, sheets
from deadlog.engine.rulesets.unisystem.figures import figure, skill_name, table
from deadlog.events.records import Character

OWN_WEAPON = "own-weapon"
_HANDY = 2  # the level of skill that it gives


def make_survivor(play: Play, concept: Concept) -> Character:
    role = table("roles")[concept.role]
    levels = dict(role["skills"])
    if not concept.ready_made:
        for _ in range(3):
            rusty = play.pick(
                [key for key in levels if levels[key]], purpose="a rusty skill", rule="uni.roles"
            )
            levels[rusty] -= 1
    attributes = dict(zip(keys.ATTRIBUTES, role["attributes"], strict=True))
    who = sheets.read({**role, "name": concept.name, "attributes": attributes, "skills": levels})
    if play.state.option(OWN_WEAPON) and concept.role != "ward":
        armed = (item for item in map(gear.make_item, concept.gear) if item.slot == "melee")
        who = evolve(who, skills={gear.weapon_of(item).skill: _HANDY for item in armed} | dict(who.skills))
    return evolve(who, kind=concept.trade, pronoun=concept.pronoun)


def make_foe(play: Play, kind: str) -> Character:
    if kind == "zombie" and play.state.setup.scenario:
        weights = (figure("runner_one_in") - 1, 1)
        kind = play.pick(("zombie", "runner"), purpose="what kind", rule="uni.foes", weights=weights)
    row = table("foes")[kind]
    foe = sheets.norm(kind, dict(zip(keys.ATTRIBUTES, row["attributes"], strict=True)), row["skills"], {})
    items = equipment.issued(gear.make_item, row.get("gear", ()))
    return evolve(foe, side="raider" if kind == "raider" else "zombie", kind=kind, items=items, scores={})


def is_down(who: Character) -> bool:
    return keys.LIFE.now(who) <= 0 or not who.in_play


def vitals(who: Character) -> Vitals:
    return vitality.vitals(who, keys.LIFE, keys.INFECTED, down=is_down(who))


def portray(state: State, who: Character) -> Portrait:
    life, endurance = who.pools[keys.LIFE], who.pools[keys.ENDURANCE]
    states = {"down": who.in_play and life.now <= 0, "exhausted": endurance.now <= 0}
    sections = {
        "Attributes": [f"{name.title()} {level}" for name, level in who.attributes.items()],
        "Skills": [f"{skill_name(skill)} {level}" for skill, level in sorted(who.skills.items())],
        "Qualities": sheets.trait_names(who, 1),
        "Drawbacks": sheets.trait_names(who, -1),
        "Unspent": [] if who.hostile else _unspent(who),
    }
    conditions = [name for name, so in states.items() if so]
    conditions += [held.label for held in who.conditions.values() if held.label]
    headline = f"Life {life.now}/{life.max}" + ("" if who.hostile else f"  Endurance {endurance.now}")
    return Portrait(
        who.pools, {"speed": points.speed(who)}, conditions, headline, sections=vitality.filled(sections)
    )


def _unspent(who: Character) -> list[str]:
    bill = points.bill(who.attributes, who.skills, who.traits)
    left = {
        "attribute points": bill.attributes,
        "skill points": bill.skills,
        "quality points": bill.qualities,
        "drawback points": bill.drawbacks,
        "experience": keys.EXPERIENCE.of(who),
    }
    return [f"{number} {name}" for name, number in left.items() if number > 0]
