"""A hit landing, and what it does to each part of a body."""

from collections.abc import Sequence
from functools import partial

from attrs import field, frozen

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.keys import ConditionKey, PoolKey
from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.core.state import DAY, HOUR
from deadlog.engine.mechanics.changes import afflict, drain
from deadlog.engine.rulebook.keys import ARMOUR
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import body
from deadlog.engine.rulesets.zombocalypse.character.conditions import forget
from deadlog.engine.rulesets.zombocalypse.character.modifiers import adjustments, bonus
from deadlog.engine.rulesets.zombocalypse.checks import breath, checks, moments
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment
from deadlog.engine.rulesets.zombocalypse.field import ground, weapons
from deadlog.engine.rulesets.zombocalypse.health import death, healing, infection
from deadlog.engine.rulesets.zombocalypse.morale import spirit
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.engine.text.words import Cause, Words
from deadlog.events.characters import DamageTaken, TraitGained
from deadlog.events.records import Character, Condition, Modifier

_VITAL = (keys.HEAD, keys.TORSO)
_VITAL_BONES = {"head": "a cracked skull", "torso": "broken ribs"}
_BONES = "zomb.optional.broken-bones"


@frozen
class Hit:
    parts: Sequence[Modifier]
    locations: Sequence[str]  # none for harm that only costs Blood
    cause: Cause
    attacker: Character | None = None
    weapon: str = field(default="", kw_only=True)
    infects: str = field(default="", kw_only=True)  # "scratch" or "bite"
    rule: str = field(default="zomb.location-total", kw_only=True)

    @property
    def amount(self) -> int:
        return total(self.parts)

    @property
    def attacker_id(self) -> str:
        return self.attacker.id if self.attacker else ""


def threshold(who: Character, location: str) -> int:
    return max(1, half_up(who.pools[location].max) + bonus(who, "threshold"))


def working_arms(who: Character) -> int:
    missing = body.missing_limbs(who)
    return sum(
        arm not in missing and not keys.DESTROYED.about(arm).on(who) for arm in ("left_arm", "right_arm")
    )


def who_takes_it(play: Play, attacker: Character, target: Character, *, bite: bool = False) -> Character:
    """A friend may step in front of the blow."""
    moment = Moment({"hit"}, target.id, attacker.id)
    text = line("about-to-bite" if bite else "about-to-hit", who=attacker, target=target)
    moments.offer(play, moment, lambda: text, matters=bite and not play.state.solo)
    return play[moment.who]


def knock_down(play: Play, who: Character, *, rule: str) -> Character | None:
    """Gives whoever a zombie's fall has freed."""
    key = keys.FLOORED if who.side == "zombie" else keys.PRONE
    afflict(play, who, Condition(key, key, ends_with_fight=True), rule=rule)
    return ground.release(play, who)


def _spoken(place: str) -> str:
    return "ribs" if place == "torso" else place


def _hit_zombie(play: Play, zombie: Character, hit: Hit) -> None:
    who, victim, amount = hit.attacker, ground.victim_of(play.state, zombie), hit.amount
    place = _spoken(hit.locations[0].replace("_", " ") if hit.locations else "body")
    words = {"who": who, "target": zombie, "weapon": hit.weapon, "place": place}
    tell = play.say if victim else play.detail
    head = "head" in hit.locations or not hit.locations
    if head:
        _take(play, zombie, keys.HEAD, hit.parts, hit, "head")
    if body.now(play[zombie], keys.HEAD) <= 0:
        if who:
            play.say(line("shot-dead" if hit.cause.key == "gunshot" else "destroyed", **words))
        death.kill(play, zombie, hit.cause, who, rule="zomb.zombie")
    elif set(hit.locations) - {"head"} and amount >= keys.FLOORED_BY.of(zombie):
        if who:
            tell(line("floored", **words))
        knock_down(play, zombie, rule="zomb.zombie.floored")
    elif who:
        tell(line("head-hit" if head else "body-hit", **words))
    if victim and not keys.HELD.on(play[victim]):
        play.say(line("freed", who=victim))


def _armour(who: Character, location: str) -> Modifier:
    worn = weapons.armour_at(who, location)
    return Modifier(worn.name, -max(0, ARMOUR.of(worn)), "zomb.armour") if worn else Modifier("", 0)


def _soften(play: Play, victim: Character, hit: Hit, location: str) -> Moment:
    """Armour, then the house's mercy, then whatever they care to spend."""
    tags = {"damage", *(["attack"] if hit.attacker or hit.infects else [])}
    moment = Moment(tags, victim.id, hit.attacker_id, hit.amount, list(hit.parts))
    if location:
        armour = _armour(victim, location)
        moment.adjust(armour.label, armour.amount, armour.rule)
    pool = victim.pools[location or keys.BLOOD]
    if hit.infects and play.state.option("no-bolt-from-the-blue") and pool.now == pool.max:
        spared = min(0, pool.now - 1 - bonus(victim, "injury") - moment.amount)
        moment.adjust("a first wound", spared, "zomb.house.no-bolt-from-the-blue", floor=1)
    grave = moment.amount + bonus(victim, "injury") >= min(pool.now, body.now(victim, keys.BLOOD))
    risky = (
        bool(hit.infects) and not infection.is_shallow(play, hit.infects) and not infection.is_known(victim)
    )

    def text() -> Words:
        blow = {"who": victim, "amount": moment.amount, "cause": hit.cause, "left": pool.now}
        return line(
            "about-to-take" if location else "about-to-bleed",
            place=body.location_name(victim, location),
            **blow,
        )

    moments.offer(play, moment, text, matters=grave or risky)
    for part in adjustments(victim, "injury") if moment.amount > 0 else ():
        moment.adjust(part.label, part.amount, part.rule)
    return moment


def _take(
    play: Play, victim: Character, pool: PoolKey, parts: Sequence[Modifier], hit: Hit, location: str
) -> None:
    amount, floor = total(parts), None if pool == keys.BLOOD else 0
    plain = len(parts) == 1 and (floor is None or amount <= body.now(play[victim], pool))  # no sum to show
    blow = partial(drain, rule=hit.rule, cause=hit.cause, location=location, attacker=hit.attacker_id)
    blow(play, DamageTaken, victim, pool, max(0, amount), floor=floor, parts=() if plain else parts)


def inflict(play: Play, who: Somebody, hit: Hit) -> None:
    victim = play[who]
    if victim.side == "zombie":
        _hit_zombie(play, victim, hit)
        return
    places = [PoolKey(where) for where in hit.locations if where not in body.missing_limbs(victim)]
    barest = max(places, key=lambda where: _armour(victim, where).amount, default="")
    moment = _soften(play, victim, hit, barest)
    if moment.amount <= 0:
        play.say(line("turned", target=victim))
        return
    place = _spoken(body.location_name(victim, barest))
    if len(places) == 1 and hit.infects:
        play.say(line("bite" if hit.infects == "bite" else "scratch", target=victim, place=place))
    elif len(places) == 1 and hit.attacker:
        play.say(line("wound", who=hit.attacker, target=victim, place=place))
    for where in places:
        thicker = _armour(victim, where).amount - _armour(victim, barest).amount
        extra = [Modifier("thicker armour", thicker, "zomb.armour")] if thicker else []
        _take(play, victim, where, [*moment.parts, *extra], hit, where)
    _take(play, victim, keys.BLOOD, moment.parts, hit, barest if len(places) == 1 else "")
    _note_harm(play, hit, victim)
    if hit.infects:
        infection.expose(play, victim, hit.infects, fatal=_fatal(play[victim]))
    struck = [where for where in places if body.now(play[victim], where) < body.now(victim, where)]
    suffer(play, victim, struck, hit.cause, hit.attacker)
    if play[victim].in_play:
        aftermath = Moment({"wounded", *places}, victim.id, amount=moment.amount)
        moments.offer(play, aftermath, lambda: line("wounded", who=victim))
        if play.state.fight is None or play.once(keys.WOUNDED.of(victim)):
            spirit.shake(play, victim, "wounded")


def _note_harm(play: Play, hit: Hit, victim: Character) -> None:
    if hit.attacker and victim.side != "animal" and bonus(hit.attacker, "guilt"):
        play.once(keys.HARMED_THE_LIVING.of(hit.attacker))


def _fatal(who: Character) -> bool:
    return any(body.now(who, where) <= 0 for where in _VITAL) or body.now(who, keys.BLOOD) <= -keys.DEATH.of(
        who
    )


def suffer(
    play: Play, who: Somebody, locations: Sequence[str], cause: Cause, attacker: Character | None = None
) -> None:
    """What follows from damage that has come off these locations."""
    if _fatal(victim := play[who]):
        where = next((where for where in _VITAL if body.now(victim, where) <= 0), "")
        death.kill(play, victim, cause, attacker, rule=f"zomb.wound.{where}" if where else "zomb.death")
        return
    for where in locations:
        victim, pool = play[who], play[who].pools[where]
        if pool.now <= 0 and where not in body.missing_limbs(victim):
            _destroy(play, victim, where)
        elif pool.max - pool.now >= threshold(victim, where) and not keys.DISABLED.about(where).on(victim):
            _disable(play, victim, where)
    healing.settle(play, who, cause, attacker)


def _rule(location: str) -> str:
    return f"zomb.wound.{location.rpartition('_')[2]}"


def _saves(play: Play, who: Character, location: str, aim: str) -> bool:
    rule, limb = _rule(location), location in body.LIMBS
    check = Check("guts", "wound-save", purpose=f"Guts, to {aim}", rule=rule, save=True, matters=limb)
    with play.quietly(False):
        return checks.roll(play, who, check).passed


def _lay_up(play: Play, who: Character, location: str, *states: ConditionKey) -> None:
    off = body.roll_of(
        play, who, keys.MEAT, purpose="Meat, off 24 hours disabled", rule="zomb.wound.duration"
    )
    until, name = play.state.clock + max(1, 24 - off) * HOUR, body.location_name(who, location)
    for key in states:
        old = key.about(location).on(play[who])
        label = f"unable to use the {name}" if key == keys.DESTROYED else f"hurt in the {name}"
        lasts = max(until, old.until or 0) if old else until
        laid_up = Condition(key.about(location), label, subject=location, until=lasts)
        afflict(play, who, laid_up, rule=_rule(location))


def _disable(play: Play, who: Character, location: str) -> None:
    awake = location != "head" or _saves(play, who, location, "stay conscious")
    _lay_up(play, who, location, keys.DISABLED)
    breath.hold_to_cap(play, who, rule=_rule(location), cause=because("wound"))
    if not awake:
        knock_out(play, who, rule=_rule(location))
    break_bones(play, who, location, 2)


def _destroy(play: Play, who: Character, limb: str) -> None:
    name = body.location_name(who, limb)
    if _saves(play, who, limb, f"keep the {name}"):
        _lay_up(play, who, limb, keys.DISABLED, keys.DESTROYED)
        break_bones(play, who, limb, -2)
        return
    play.say(line("limb-lost", who=who, limb=name), "warning")
    for key in (keys.DISABLED, keys.DESTROYED, keys.BROKEN):
        forget(play, who, key.about(limb), rule=_rule(limb))
    limbs = " ".join([*body.missing_limbs(who), limb])
    play.emit(
        TraitGained(
            who=who.id, trait=body.MISSING_LIMB, label="Missing Limb", subject=limbs, rule=_rule(limb)
        )
    )


def break_bones(play: Play, who: Character, location: str, modifier: int, tags: str = "") -> None:
    if not play.state.option("broken-bones") or keys.BROKEN.about(location).on(play[who]):
        return
    wound = Modifier("the wound", modifier, _BONES)
    if checks.save(play, who, "meat", f"bones {tags}", "Meat against a break", wound, rule=_BONES).failed:
        days = 28 - body.roll_of(play, who, keys.GUTS, purpose="Guts, off 28 days to knit", rule=_BONES)
        until = play.state.clock + days * DAY
        bone = _VITAL_BONES.get(location, f"a broken {body.location_name(who, location)}")
        afflict(
            play, who, Condition(keys.DISABLED.about(location), subject=location, until=until), rule=_BONES
        )
        broken = Condition(keys.BROKEN.about(location), f"nursing {bone}", subject=location, until=until)
        afflict(play, who, broken, rule=_BONES)
        breath.hold_to_cap(play, who, rule=_BONES, cause=because("break"))


def knock_out(play: Play, who: Character, *, rule: str) -> None:
    off = body.roll_of(
        play, who, keys.MEAT, purpose="Meat, off 12 hours out cold", rule="zomb.nonlethal.knockout"
    )
    until = play.state.clock + max(HOUR // 2, (12 - off) * HOUR)
    play.say(line("out-cold", who=who))
    afflict(play, who, Condition(keys.UNCONSCIOUS, "unconscious", until=until), rule=rule)


def stun(play: Play, victim: Character, hit: Hit) -> None:
    """Nonlethal damage: Breath first, then Blood as far as 0."""
    if victim.side == "zombie":
        play.say(line("no-breath-to-lose", who=victim), rule="zomb.nonlethal")
        return
    moment = Moment({"damage", "attack"}, victim.id, "", hit.amount, list(hit.parts))
    armour = _armour(victim, "torso")
    moment.adjust(armour.label, armour.amount, armour.rule)
    moments.offer(play, moment, lambda: line("about-to-be-stunned", who=victim, amount=moment.amount))
    winded = breath.lose(
        play, victim, moment.amount, rule="zomb.nonlethal", cause=hit.cause, parts=moment.parts
    )
    _note_harm(play, hit, victim)
    if moment.amount > winded:
        rule = "zomb.nonlethal.knockout"
        moment.adjust("Breath", -winded, "zomb.nonlethal")
        left, parts = moment.amount, moment.parts
        drain(play, DamageTaken, victim, keys.BLOOD, left, rule=rule, cause=hit.cause, parts=parts)
        knock_out(play, victim, rule=rule)
