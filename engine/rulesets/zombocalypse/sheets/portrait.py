"""A character as a sheet and the day loop see them."""

from deadlog.engine.core.state import State
from deadlog.engine.rulebook.vocabulary import Portrait, Vitals
from deadlog.engine.rulesets.zombocalypse.character import body, bonds, skills, vibes
from deadlog.engine.rulesets.zombocalypse.character.modifiers import bonus, is_perk
from deadlog.engine.rulesets.zombocalypse.creation import choices
from deadlog.engine.rulesets.zombocalypse.field import ground, weapons
from deadlog.engine.rulesets.zombocalypse.morale import spirit
from deadlog.events.records import Character, Pool


def _share(who: Character, pool: str) -> float:
    held = who.pools.get(pool)
    return max(0.0, min(1.0, held.now / held.max)) if held and held.max > 0 else 1.0


def vitals(who: Character) -> Vitals:
    has = who.conditions
    return Vitals(
        health=_share(who, "head" if who.side == "zombie" else "blood") if who.in_play else 0.0,
        morale=_share(who, "spirit"),
        down=not body.can_act(who),
        held="held" in has,
        infected="infected" in has,
        ill="ill" in has,
        hungry="hungry" in has,
    )


def _conditions(who: Character) -> list[str]:
    shown = [condition.label for condition in who.conditions.values() if condition.label]
    states = {
        "unconscious": body.senseless(who) and not {"unconscious", "coma", "asleep"} & set(who.conditions),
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
        head = who.pools["head"]
        attack = f"d{body.die(who, 'meat')}{who.scores['attack']:+}"
        return Portrait(
            who.pools,
            who.scores,
            _conditions(who),
            f"Head {head.now}/{head.max}{_whereabouts(state, who)}",
            sections={"Zombie": [f"Attack {attack}", f"floored by {who.scores['floored_by']}"]},
        )
    pools, scores = dict(who.pools), {**who.scores, "speed": body.speed(who)}
    pools["breath"] = Pool(pools["breath"].now, max(0, pools["breath"].max + bonus(who, "max-breath")))
    if "encumbrance" in scores:
        scores["encumbrance"] = body.encumbrance(who)
    sections = {
        "Attributes": [f"{name.title()} d{sides}" for name, sides in who.attributes.items()],
        "Skills": sorted(f"{skills.label(key)} {rank}" for key, rank in who.skills.items() if rank),
        "Perks": [choices.trait_label(*held) for held in who.traits.items() if is_perk(held[0])],
        "Flaws": [choices.trait_label(*held) for held in who.traits.items() if not is_perk(held[0])],
        "Vibe": [vibes.vibe(who.scores["humanity"])[0]] if "humanity" in who.scores else [],
        "Prejudice": [who.details["prejudice"]] if who.details.get("prejudice") else [],
        "Relationships": _relationships(state, who),
        "Gear": [weapons.describe(item) for item in who.items.values()],
    }
    shown = [
        name
        for name in ("blood", "spirit", "karma")
        if name in pools and not (who.hostile and name != "blood")
    ]
    return Portrait(
        pools,
        scores,
        _conditions(who),
        "  ".join(f"{name.title()} {pools[name].now}" for name in shown),
        body.LOCATIONS,
        {title: lines for title, lines in sections.items() if lines},
    )
