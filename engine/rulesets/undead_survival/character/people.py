"""Ready-made people and foes, and how anybody looks on a sheet."""

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import equipment, vitality
from deadlog.engine.rulebook.vocabulary import Concept, Portrait, Vitals
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body, gear, sheets
from deadlog.engine.rulesets.undead_survival.figures import figure, spelled, table, traumas
from deadlog.events.records import Character


def make_survivor(play: Play, concept: Concept) -> Character:
    role = table("roles")[concept.role]
    attributes = dict(zip(keys.ATTRIBUTES, role["attributes"], strict=True))
    if not concept.ready_made and concept.role != "ward":
        rolls = sorted(
            play.roll(6, 3, purpose="an attribute", rule="undead.characters").total for _ in keys.ATTRIBUTES
        )
        attributes = dict(zip(sorted(attributes, key=attributes.__getitem__), rolls, strict=True))
    who = sheets.read({**role, "name": concept.name, "attributes": attributes})
    return evolve(who, kind=concept.trade, pronoun=concept.pronoun)


def make_foe(play: Play, kind: str) -> Character:
    if kind == "zombie":
        kinds = ("infected", "special") if play.state.setup.scenario else ("infected",)
        kind = play.pick(
            kinds, purpose="what kind", rule="undead.foes", weights=(figure("special_one_in") - 1, 1)
        )
    row = table("foes")[kind]
    foe, items = vitality.foe(kind, keys.HP, row["hp"]), equipment.issued(gear.make_item, row.get("gear", ()))
    attributes = dict[str, int](zip(keys.ATTRIBUTES, row["attributes"], strict=True))
    return evolve(foe, attributes=attributes, skills=row["skills"], items=items)


def vitals(who: Character) -> Vitals:
    morale = vitality.share(who, keys.SAN)
    return vitality.vitals(who, keys.HP, keys.INFECTED, morale=morale, down=body.is_down(who))


def portray(state: State, who: Character) -> Portrait:
    hp, (bonus, build) = who.pools[keys.HP], body.bulk(who)
    conditions = [held.label for held in who.conditions.values() if held.label]
    if who.in_play and hp.now <= 0 and not keys.DYING.on(who):
        conditions.insert(0, "collapsed")
    if body.overload(who):
        conditions.append(f"overloaded ({body.overload(who)})")
    headline = f"HP {hp.now}/{hp.max}"
    sections = {
        "Attributes": [f"{spelled(name)} {level}" for name, level in who.attributes.items()],
        "Skills": [f"{spelled(name)} {level}" for name, level in who.skills.items()],
    }
    if keys.SAN.on(who):
        headline += "".join(f"  {spelled(pool)} {who.pools[pool].now}" for pool in (keys.SAN, keys.FORTUNE))
        headline += f"  SP {keys.SP.now(who)}" if who.traits else ""
        if (mind := body.mental_state(who)) != body.STABLE:
            conditions.append(mind)
        clouded = body.alteration(who) * figure("alteration")
        mind += f", SAN tests at {clouded}" if clouded else ""
        order = [f"Defence: {who.details[keys.DEFENCE]}"] if keys.DEFENCE in who.details else []
        sections |= {
            "Body": [
                f"Damage Bonus {'+' * (bonus.top > 0)}{bonus}",
                f"Move {body.move(who)} m",
                f"Load {body.load(who):g}",
                *order,
            ],
            "Mind": [
                mind,
                *(f"Trauma: {trauma.cost}" for key, trauma in traumas().items() if key in who.conditions),
                *(
                    f"{key.title()}: {who.details[key]}"
                    for key in (keys.PASTIME, keys.PASSION)
                    if key in who.details
                ),
            ],
            "Capabilities": [power.summary for power in body.powers_of(who)],
            "Unspent": [f"{left} skill points"] if (left := sheets.points_left(who.skills)) > 0 else [],
        }
    scores = {"max_load": body.max_load(who), "build": build}
    return Portrait(who.pools, scores, conditions, headline, sections=vitality.filled(sections))
