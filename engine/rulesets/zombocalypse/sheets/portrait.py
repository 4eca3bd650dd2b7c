"""A character as a sheet and the day loop see them."""

from deadlog.engine.core.keys import PoolKey
from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.keys import HUNGRY, ILL
from deadlog.engine.rulebook.vocabulary import Portrait, Vitals
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import body, bonds, skills, vibes
from deadlog.engine.rulesets.zombocalypse.character.modifiers import bonus
from deadlog.engine.rulesets.zombocalypse.creation import choices
from deadlog.engine.rulesets.zombocalypse.field import ground, weapons
from deadlog.engine.rulesets.zombocalypse.morale import spirit
from deadlog.events.records import Character, Pool


def _share(who: Character, pool: PoolKey) -> float:
    held = who.pools.get(pool)
    return max(0.0, min(1.0, held.now / held.max)) if held and held.max > 0 else 1.0


@remembered
def vitals(who: Character) -> Vitals:
    return Vitals(
        health=_share(who, keys.HEAD if who.side == "zombie" else keys.BLOOD) if who.in_play else 0.0,
        morale=_share(who, keys.SPIRIT),
        down=not body.can_act(who),
        held=keys.HELD in who.conditions,
        infected=keys.INFECTED in who.conditions,
        ill=ILL in who.conditions,
        hungry=HUNGRY in who.conditions,
    )


def _conditions(who: Character) -> list[str]:
    shown = [condition.label for condition in who.conditions.values() if condition.label]
    states = {
        "unconscious": body.senseless(who) and body.OUT_COLD.isdisjoint(who.conditions),
        "out of Breath": body.exhausted(who),
        "stressed": spirit.stressed(who),
        "overladen": body.load_band(who) > 0,
    }
    return [*shown, *(name for name, so in states.items() if so)] if who.in_play else []


def _relationships(state: State, who: Character) -> list[str]:
    if "relationships" not in who.rolls or who.hostile:
        return []
    lines = [
        f"{other.name} {who.bonds[other.id]} ({bonds.pool(state, who, other)} left today)"
        for other in bonds.partners(state, who)
    ]
    return [*lines, f"{bonds.invested(state, who)} of {bonds.maximum(who)} points in use"]


def _whereabouts(state: State, zombie: Character) -> str:
    """Whom it has hold of, or how far it still has to come."""
    if victim := ground.victim_of(state, zombie):
        return f"  holding {victim.name}"
    enemies = state.enemies(zombie) if state.fight and zombie.in_play else ()
    metres = min((ground.distance(state, zombie, one) for one in enemies), default=0)
    return f"  {metres} m off" if metres > ground.ADJACENT else ""


def portray(state: State, who: Character) -> Portrait:
    if who.side == "zombie":
        head = who.pools[keys.HEAD]
        attack = f"d{body.die(who, keys.MEAT)}{keys.ATTACK.of(who):+}"
        return Portrait(
            who.pools,
            who.scores,
            _conditions(who),
            f"Head {head.now}/{head.max}{_whereabouts(state, who)}",
            sections={"Zombie": [f"Attack {attack}", f"floored by {keys.FLOORED_BY.of(who)}"]},
        )
    pools, scores = dict(who.pools), {**who.scores, keys.SPEED: body.speed(who)}
    pools[keys.BREATH] = Pool(keys.BREATH.now(who), max(0, keys.BREATH.top(who) + bonus(who, "max-breath")))
    if keys.ENCUMBRANCE in scores:
        scores[keys.ENCUMBRANCE] = body.encumbrance(who)
    sections = {
        "Attributes": [f"{name.title()} d{sides}" for name, sides in who.attributes.items()],
        "Skills": sorted(f"{skills.label(key)} {rank}" for key, rank in who.skills.items() if rank),
        "Perks": choices.labels(who, perks=True),
        "Flaws": choices.labels(who, perks=False),
        "Vibe": [vibes.true_name(who)] if keys.HUMANITY in who.scores else [],
        "Prejudice": [keys.PREJUDICE.of(who)] if keys.PREJUDICE.of(who) else [],
        "Relationships": _relationships(state, who),
        "Gear": [weapons.describe(item) for item in who.items.values()],
    }
    shown = (keys.BLOOD,) if who.hostile else (keys.BLOOD, keys.SPIRIT, keys.KARMA)
    return Portrait(
        pools,
        scores,
        _conditions(who),
        "  ".join(f"{name.title()} {pools[name].now}" for name in shown if name in pools),
        body.LOCATIONS,
        {title: lines for title, lines in sections.items() if lines},
    )
