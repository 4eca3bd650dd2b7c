"""Ready-made people and foes, and how anybody looks on a sheet."""

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.rulebook.vocabulary import Concept, Portrait, Vitals
from deadlog.engine.rulesets.undead_survival import body, gear, sheets
from deadlog.engine.rulesets.undead_survival.tables import ATTRIBUTES, figure, spelled, table, traumas
from deadlog.events.records import Character, Pool


def make_survivor(play: Play, concept: Concept) -> Character:
    role = table("roles")[concept.role]
    attributes = dict(zip(ATTRIBUTES, role["attributes"], strict=True))
    if not concept.ready_made and concept.role != "ward":
        rolls = sorted(
            play.roll(6, 3, purpose="an attribute", rule="undead.characters").total for _ in ATTRIBUTES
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
    return Character(
        "",
        kind,
        "raider" if kind == "raider" else "zombie",
        kind,
        attributes=dict(zip(ATTRIBUTES, row["attributes"], strict=True)),
        skills=row["skills"],
        pools={"hp": Pool(row["hp"], row["hp"])},
        items={name: evolve(gear.make_item(name), id=name, ready=True) for name in row.get("gear", ())},
    )


def _share(who: Character, pool: str) -> float:
    held = who.pools.get(pool)
    return max(0, held.now) / max(1, held.max) if held else 1


def vitals(who: Character) -> Vitals:
    return Vitals(
        health=_share(who, "hp"),
        morale=_share(who, "san"),
        down=body.is_down(who),
        infected="infected" in who.conditions,
        ill="ill" in who.conditions,
        hungry="hungry" in who.conditions,
    )


def portray(who: Character) -> Portrait:
    hp, (bonus, build) = who.pools["hp"], body.bulk(who)
    conditions = [held.label for held in who.conditions.values() if held.label]
    if who.in_play and hp.now <= 0 and "dying" not in who.conditions:
        conditions.insert(0, "collapsed")
    if body.overload(who):
        conditions.append(f"overloaded ({body.overload(who)})")
    headline = f"HP {hp.now}/{hp.max}"
    sections = {
        "Attributes": [f"{spelled(name)} {level}" for name, level in who.attributes.items()],
        "Skills": [f"{spelled(name)} {level}" for name, level in who.skills.items()],
    }
    if "san" in who.pools:
        headline += "".join(f"  {spelled(pool)} {who.pools[pool].now}" for pool in ("san", "fortune"))
        headline += f"  SP {who.pools['sp'].now}" if who.traits else ""
        if (mind := body.mental_state(who)) != "Stable":
            conditions.append(mind)
        clouded = body.alteration(who) * figure("alteration")
        mind += f", SAN tests at {clouded}" if clouded else ""
        order = [f"Defence: {who.details['defence']}"] if "defence" in who.details else []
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
                    for key in ("pastime", "passion")
                    if key in who.details
                ),
            ],
            "Capabilities": [power.summary for power in body.powers_of(who)],
            "Unspent": [f"{left} skill points"] if (left := sheets.points_left(who.skills)) > 0 else [],
        }
    scores = {"max_load": body.max_load(who), "build": build}
    return Portrait(
        who.pools,
        scores,
        conditions,
        headline,
        sections={title: lines for title, lines in sections.items() if lines},
    )
