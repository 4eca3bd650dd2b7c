"""Making zombies and raiders."""

from typing import Any

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.modifiers import granted
from deadlog.engine.rulesets.zombocalypse.creation import creation
from deadlog.engine.rulesets.zombocalypse.field import weapons
from deadlog.engine.rulesets.zombocalypse.figures import table
from deadlog.engine.rulesets.zombocalypse.wording import line
from deadlog.engine.text.names import fresh_id
from deadlog.events.records import Character, Pool

KINDS = ("zombie", "weak", "average", "strong", "fast", "raider")


def figures(section: str) -> dict[str, Any]:
    found: dict[str, Any] = table("foes")[section]
    return found


def _raider(play: Play) -> Character:
    row = figures("raider")
    rolls = {formula: tuple(faces) for formula, faces in row["rolls"].items()}
    who = creation.assemble(creation.Build("raider", row["attributes"], row["skills"]), rolls)
    weapon = weapons.make(play.pick(row["weapons"], purpose="a raider's weapon", rule="zomb.raider"))
    weapon = evolve(weapon, id=fresh_id(weapon.name, ()), ready=True)
    return evolve(
        who, side="raider", kind="raider", items={weapon.id: weapon}, scores={**who.scores, keys.CP: 0}
    )


def _warn(play: Play) -> None:
    """Danger Sense, when the GM hides the first of some foes."""
    if play.secret and not any(foe.hidden for foe in play.state.foes):
        for who in play.state.survivors:
            if sense := granted(who, "uneasy"):
                play.say(line("uneasy", who=who), "warning", sense.id)


def make(play: Play, kind: str) -> Character:
    _warn(play)
    if kind == "raider":
        return _raider(play)
    kinds = figures("zombies")
    if kind not in kinds:
        weights = [row["weight"] for row in kinds.values()]
        kind = play.pick(list(kinds), weights=weights, purpose="kind of zombie", rule="zomb.zombie")
    row = kinds[kind]
    return Character(
        "",
        kind,
        "zombie",
        kind,
        attributes={keys.MEAT: row["die"]},
        pools={keys.HEAD: Pool(row["head"], row["head"])},
        scores={name: row[name] for name in (keys.ATTACK, keys.FLOORED_BY, keys.SPEED, keys.DAMAGE)},
    )
