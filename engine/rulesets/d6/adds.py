"""What is added to the die: stats, training, weapons and range, and the state of a zombie."""

from collections.abc import Sequence
from typing import Literal

from deadlog.engine.core.keys import AttributeKey, SkillKey
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulesets.d6 import keys
from deadlog.engine.rulesets.d6.figures import AVERAGE, FIGURES, GUNS, MELEE, NEEDED, WITS, ZOMBIES, row
from deadlog.events.classes import record
from deadlog.events.records import Character, Item, Modifier

Mode = Literal["", "burst", "slug"]

_STEP = 5  # feet of range for a step of training or Dexterity
_RIFLE = "hunting rifle"
_GUN_RULES = {"submachine gun": "smg", "heavy machinegun": "heavy-mg"}


@record
class Chances:
    """One roll on one table, as a function of the die."""

    table: str
    parts: Sequence[Modifier]
    on_hit: Sequence[Modifier] = ()
    shreds: bool = False  # any wound dismembers
    jams: bool = True
    needed: int = NEEDED  # on the table "check"

    def modifiers(self, face: int) -> list[Modifier]:
        hit = face > 1 and face + total(self.parts) >= NEEDED
        return [*self.parts, *(self.on_hit if hit else ())]

    def result(self, face: int) -> str:
        rolled = face + total(self.modifiers(face))
        if self.table == "check":
            return "success" if rolled >= self.needed else "failure"
        if self.table == "distance" and face == 1 and self.jams:
            return "jam"
        found = row(self.table, rolled)
        return "dismembering blow" if self.shreds and found == "blow" else found

    def chance(self, *results: str) -> float:
        return sum(self.result(face) in results for face in range(1, 7)) / 6


def stat(who: Character, name: AttributeKey) -> Modifier:
    return Modifier(name.capitalize(), who.attributes.get(name, AVERAGE) - AVERAGE, f"d6.{name}")


def badly_hurt(who: Character) -> bool:
    pool = who.pools.get(keys.TOUGHNESS)
    return pool is not None and 3 * pool.now <= pool.max


def hurt(who: Character) -> Modifier:
    return Modifier("badly hurt", -badly_hurt(who), "d6.toughness")


def _aim(who: Character) -> Modifier:
    return Modifier("lined up", int(keys.AIMING in who.conditions), "d6.aim")


def _quality(weapon: Item) -> Modifier:
    return Modifier("quality", keys.QUALITY.of(weapon), "d6.weapon-quality")


def unarmed_penalty(who: Character) -> int:
    """A gun is a club at a pinch."""
    armed = who.readied("melee") or who.readied("gun")
    return 0 if armed or who.side == "zombie" else 1 - keys.UNARMED.of(who)


def is_head(foe: Character) -> bool:
    return foe.side == "zombie" and foe.kind == "head"


def melee(who: Character, foe: Character | None = None) -> Chances:
    if foe and is_head(foe):
        return Chances("melee", ())
    parts = [stat(who, keys.STRENGTH), _aim(who), hurt(who)]
    if weapon := who.readied("melee"):
        parts += [Modifier(weapon.tags[0], MELEE[weapon.tags[0]].add, "d6.adds"), _quality(weapon)]
    if weapon or who.readied("gun"):
        parts.append(Modifier("training", keys.MELEE.of(who), "d6.training"))
    return Chances("melee", [*parts, Modifier("unarmed", -unarmed_penalty(who), "d6.unarmed"), _at_bay(who)])


def range_shift(who: Character, training: SkillKey = keys.GUNS) -> int:
    dexterity = stat(who, keys.DEXTERITY).amount
    return _STEP * (training.of(who) + (dexterity > 0) - (dexterity < 0))


def gun_rule(gun: Item) -> str:
    return "d6.weapon." + _GUN_RULES.get(gun.tags[0], gun.tags[0].replace(" ", "-"))


def reach(who: Character, gun: Item, mode: Mode = "") -> tuple[int, int]:
    """The gun's add, and how many feet it holds for in these hands."""
    as_rifle = mode == "slug" or (gun.tags[0] == "assault rifle" and mode != "burst")
    weapon = GUNS[_RIFLE if as_rifle else gun.tags[0]]
    feet = weapon.scoped if weapon.scoped and "scoped" in gun.tags else weapon.feet
    return weapon.add, feet + range_shift(who)


def _aimed(who: Character, training: SkillKey, weapon: Item, *extra: Modifier) -> list[Modifier]:
    trained = Modifier("training", training.of(who), "d6.training")
    return [stat(who, keys.DEXTERITY), trained, *extra, _quality(weapon), _aim(who), hurt(who)]


def shot(who: Character, gun: Item, feet: int, mode: Mode = "", *, horde: bool = False) -> Chances | None:
    """None when the target is out of range."""
    kind, rule = gun.tags[0], gun_rule(gun)
    add, limit = reach(who, gun, mode)
    parts = _aimed(who, keys.GUNS, gun)
    if (mode == "burst" or kind == "heavy machinegun") and stat(who, keys.STRENGTH).amount < 0:
        parts.append(Modifier("recoil", -1, "d6.strength"))
    buckshot = kind == "shotgun" and mode != "slug"
    if buckshot:
        band = GUNS[kind].feet
        further = max(0, -((limit - feet) // band))  # bands begun beyond the first
        add = max(0, add - further)
        parts.append(Modifier("spread", min(0, 1 - further), rule))
    elif feet > 2 * limit:
        return None
    elif feet > limit:
        add = 0
    if mode == "slug":
        rule = "d6.weapon.shotgun.slug"
        parts.append(Modifier("smooth bore", -("rifled" not in gun.tags), rule))
    weapon, late = [Modifier(mode or kind, add, rule)], GUNS[kind].on_hit and mode != "slug"
    shreds = buckshot and feet <= limit
    if horde:
        return Chances("distance", [part for part in parts if part.amount < 0], shreds=shreds)
    return Chances("distance", parts, weapon, shreds) if late else Chances("distance", parts + weapon)


def throwing_range(who: Character) -> int:
    return FIGURES.throw + range_shift(who, keys.MELEE)


def throw(who: Character, weapon: Item, feet: int) -> Chances | None:
    """None when the target is out of range."""
    limit, kind = throwing_range(who), weapon.tags[0]
    parts = _aimed(who, keys.MELEE, weapon, Modifier(kind, MELEE[kind].add * (feet <= limit), "d6.throw"))
    return Chances("distance", parts, jams=False) if feet <= 2 * limit else None


def grips(who: Character) -> list[str]:
    """The ids of the zombies that have hold of them."""
    return [held.subject for held in who.conditions.values() if held.id == keys.HELD.about(held.subject)]


def _at_bay(who: Character) -> Modifier:
    return Modifier("kept at bay", -(keys.AT_BAY in who.conditions), "d6.keep-at-bay")


def _kind(foe: Character, amount: int) -> Modifier:
    return Modifier(foe.kind, amount, "d6.kill" if foe.kind == "head" else f"d6.zombie.{foe.kind}")


def zombie(foe: Character, who: Character) -> Chances:
    parts = [
        _kind(foe, ZOMBIES[foe.kind].attack),
        _at_bay(foe),
        _aim(foe),
        Modifier("maimed", -(keys.MAIMED in foe.conditions), "d6.dismember"),
        Modifier("held", int(bool(grips(who))), "d6.grapple"),
        Modifier("unarmed prey", unarmed_penalty(who), "d6.unarmed"),
    ]
    return Chances("zombie", parts)


def wits_of(foe: Character) -> str:
    return keys.WITS.of(foe) or "average"


def frenzy(foe: Character) -> Chances:
    wits = wits_of(foe)
    parts = [
        _kind(foe, ZOMBIES[foe.kind].frenzy),
        Modifier(wits, WITS[wits].frenzy, "d6.zombie.intelligence"),
    ]
    return Chances("frenzy", parts)


def jog(who: Character) -> int:
    return FIGURES.jog + _STEP * stat(who, keys.STRENGTH).amount


def speed(who: Character) -> int:
    """Feet a turn. Halves round up, so nothing that can move is ever stopped."""
    if who.side != "zombie":
        return 0 if grips(who) else FIGURES.walk
    halvings = sum(key in who.conditions for key in (keys.SLOWED, keys.CRIPPLED, keys.CONFUSED))
    return -(-ZOMBIES[who.kind].speed * (2 if keys.FRENZIED.on(who) else 1) // (1 << halvings))
