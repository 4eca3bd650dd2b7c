"""The one path by which Blood is lost: armour, spends and flaws, then the loss, then what follows."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from attrs import evolve, field

from deadlog.engine.core.keys import ConditionKey, PoolKey
from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.mechanics.changes import afflict, drain, relieve
from deadlog.engine.rulebook.keys import ARMOUR, RISING
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import body
from deadlog.engine.rulesets.zombocalypse.character.modifiers import adjustments, bonus
from deadlog.engine.rulesets.zombocalypse.checks import breath, moments
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment
from deadlog.engine.rulesets.zombocalypse.field import ground, weapons
from deadlog.engine.rulesets.zombocalypse.health import death, healing, infection, wounds
from deadlog.engine.rulesets.zombocalypse.morale import spirit
from deadlog.engine.rulesets.zombocalypse.wording import LINES, because, line
from deadlog.engine.text.words import Cause, Words
from deadlog.events.characters import DamageTaken
from deadlog.events.classes import record
from deadlog.events.records import Character, Condition, Modifier

SHRUGGED_OFF = "zomb.perk.hard-to-kill.key"
_KNOCKOUT = "zomb.nonlethal.knockout"
# A "pulled" blow is nonlethal. A "ruled" wound is the GM's word, which no armour stops and which brings
# no fright. "Inward" harm, such as hunger, opens no wound.
Manner = Literal["wound", "pulled", "ruled", "inward"]


@record
class Hit:
    parts: Sequence[Modifier]
    locations: Sequence[str]  # none for harm that only costs Blood
    cause: Cause
    attacker: Character | None = None
    weapon: str = field(default="", kw_only=True)
    infects: str = field(default="", kw_only=True)  # "scratch" or "bite"
    rule: str = field(default="zomb.location-total", kw_only=True)
    manner: Manner = field(default="wound", kw_only=True)
    attack: bool = field(default=False, kw_only=True)  # it is one, though nobody is named
    bleeds: bool = field(default=True, kw_only=True)  # at 0 Blood
    tally: Condition | None = field(default=None, kw_only=True)  # its level grows by the Blood lost

    @property
    def amount(self) -> int:
        return total(self.parts)

    @property
    def attacker_id(self) -> str:
        return self.attacker.id if self.attacker else ""


@record
class Taken:
    blood: int = 0
    ignored: bool = False  # so the attack has no side effect either


def _spoken(place: str) -> str:
    return "ribs" if place == "torso" else place


def _take(
    play: Play, victim: Character, pool: PoolKey, parts: Sequence[Modifier], hit: Hit, location: str = ""
) -> int:
    amount, floor = total(parts), None if pool == keys.BLOOD and hit.manner != "pulled" else 0
    whole = floor is None or hit.manner == "ruled" or amount <= body.now(play[victim], pool)
    shown = () if len(parts) == 1 and whole else parts  # no sum to show
    blow = partial(drain, rule=hit.rule, cause=hit.cause, location=location, attacker=hit.attacker_id)
    return blow(play, DamageTaken, victim, pool, max(0, amount), floor=floor, parts=shown)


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
            play.routine(line("shot-dead" if hit.cause.key == "gunshot" else "destroyed", **words))
        death.kill(play, zombie, hit.cause, who, rule="zomb.zombie")
    elif set(hit.locations) - {"head"} and amount >= keys.FLOORED_BY.of(zombie):
        if who:
            tell(line("floored", **words))
        wounds.knock_down(play, zombie, rule="zomb.zombie.floored")
    elif who:
        tell(line("head-hit" if head else "body-hit", **words))
    if victim and not keys.HELD.on(play[victim]):
        play.say(line("freed", who=victim))


def _armour(who: Character, hit: Hit, location: str) -> Modifier:
    location = keys.TORSO if hit.manner == "pulled" else location
    worn = weapons.armour_at(who, location) if location and hit.manner != "ruled" else None
    return Modifier(worn.name, -max(0, ARMOUR.of(worn)), "zomb.armour") if worn else Modifier("", 0)


def _soften(play: Play, victim: Character, hit: Hit, location: str) -> Moment:
    """Armour, then the house's mercy, then whatever they care to spend."""
    tags = {"damage", *(["attack"] if hit.attack or hit.attacker or hit.infects else [])}
    moment = Moment(tags, victim.id, hit.attacker_id, hit.amount, list(hit.parts))
    armour = _armour(victim, hit, location)
    moment.adjust(armour.label, armour.amount, armour.rule)
    pool = victim.pools[location or keys.BLOOD]
    if hit.infects and play.state.option("no-bolt-from-the-blue") and pool.now == pool.max:
        spared = min(0, pool.now - 1 - bonus(victim, "injury") - moment.amount)
        moment.adjust("a first wound", spared, "zomb.house.no-bolt-from-the-blue", floor=1)
    empties = moment.amount + bonus(victim, "injury") >= min(pool.now, body.now(victim, keys.BLOOD))
    grave = empties and hit.manner != "pulled"
    risky = (
        bool(hit.infects) and not infection.is_shallow(play, hit.infects) and not infection.is_known(victim)
    )

    def text() -> Words:
        if hit.manner == "pulled":
            return line("about-to-be-stunned", who=victim, amount=moment.amount)
        blow = {"who": victim, "amount": moment.amount, "cause": hit.cause, "left": pool.now}
        return line(
            "about-to-take" if location else "about-to-bleed",
            place=body.location_name(victim, location),
            **blow,
        )

    # A GM who names a small number expects to see it come off at once.
    if grave or hit.manner != "ruled" or play.state.option(moments.ALL_OFFERS):
        moments.offer(play, moment, text, matters=grave or risky, urged=["absorb-karma"] * (grave or risky))
    return moment


def _note_harm(play: Play, hit: Hit, victim: Character) -> None:
    if hit.attacker and victim.side != "animal" and bonus(hit.attacker, "guilt"):
        play.once(keys.HARMED_THE_LIVING.of(hit.attacker))


def _wind(play: Play, victim: Character, hit: Hit, moment: Moment) -> None:
    """A pulled blow takes Breath first."""
    rule = "zomb.nonlethal"
    winded = breath.lose(play, victim, moment.amount, rule=rule, cause=hit.cause, parts=moment.parts)
    _note_harm(play, hit, victim)
    moment.adjust("Breath", -winded, rule)


def _tell(play: Play, victim: Character, hit: Hit, location: str) -> None:
    place = _spoken(body.location_name(victim, location))
    if hit.infects:
        play.say(line("bite" if hit.infects == "bite" else "scratch", target=victim, place=place))
    elif hit.attacker:
        play.say(line("wound", who=hit.attacker, target=victim, place=place))


def _land(play: Play, victim: Character, hit: Hit, moment: Moment, places: Sequence[PoolKey]) -> None:
    only, struck = places[0] if len(places) == 1 else "", []
    if only:
        _tell(play, victim, hit, only)
    if hit.tally:
        level = ConditionKey(hit.tally.id).level(victim) + moment.amount
        afflict(play, victim, evolve(hit.tally, level=level), rule=hit.rule)
    barest = max((_armour(victim, hit, where).amount for where in places), default=0)
    for where in places:
        thicker = _armour(victim, hit, where).amount - barest
        extra = [Modifier("thicker armour", thicker, "zomb.armour")] if thicker else []
        _take(play, victim, where, [*moment.parts, *extra], hit, where)
        struck += [where] if moment.amount + thicker > 0 else []
    _take(play, victim, keys.BLOOD, moment.parts, hit, only)
    _note_harm(play, hit, victim)
    if hit.infects:
        infection.expose(play, victim, hit.infects, fatal=wounds.fatal(play[victim]))
    wounds.suffer(play, victim, struck, hit.cause, hit.attacker, bleeds=hit.bleeds)
    if play[victim].in_play and hit.manner != "inward":
        aftermath = Moment({"wounded", *struck}, victim.id, amount=moment.amount)
        moments.offer(play, aftermath, lambda: line("wounded", who=victim))
        if hit.manner == "wound" and (play.state.fight is None or play.once(keys.WOUNDED.of(victim))):
            spirit.shake(play, victim, "wounded")


def inflict(play: Play, who: Somebody, hit: Hit) -> Taken:
    victim = play[who]
    if victim.side == "zombie":
        if hit.manner == "pulled":
            play.say(line("no-breath-to-lose", who=victim), rule="zomb.nonlethal")
        else:
            _hit_zombie(play, victim, hit)
        return Taken()
    missing = body.missing_limbs(victim)
    places = list(dict.fromkeys(keys.TORSO if one in missing else PoolKey(one) for one in hit.locations))
    barest = max(places, key=lambda where: _armour(victim, hit, where).amount, default="")
    moment = _soften(play, victim, hit, barest)
    if moment.amount <= 0:
        if hit.manner != "inward":
            play.say(line("turned", target=victim))
        return Taken(ignored=any(part.rule == SHRUGGED_OFF for part in moment.parts))
    if hit.manner == "pulled":
        _wind(play, victim, hit, moment)
        if not moment.amount:
            return Taken()
    for part in adjustments(victim, "injury"):
        moment.adjust(part.label, part.amount, part.rule)
    if hit.manner == "pulled":
        _take(play, victim, keys.BLOOD, moment.parts, evolve(hit, rule=_KNOCKOUT, attacker=None))
        wounds.knock_out(play, victim, rule=_KNOCKOUT)
    else:
        _land(play, victim, hit, moment, places)
    return Taken(moment.amount)


def sap(
    play: Play,
    who: Somebody,
    amount: int,
    *,
    rule: str,
    cause: Cause,
    bleeds: bool = False,
    tally: Condition | None = None,
) -> None:
    """Inward harm."""
    parts = [Modifier("dealt", amount, rule)]
    inflict(play, who, Hit(parts, (), cause, rule=rule, manner="inward", bleeds=bleeds, tally=tally))


def bleed(play: Play, who: Somebody, rounds: int) -> None:
    """It is the same wound going on, so nothing absorbs it or adds to it again."""
    victim = play[who]
    wound = keys.BLEEDING.on(victim)
    if wound and victim.in_play and rounds > 0:
        lost = [Modifier("", min(rounds, healing.rounds_left(victim)) * wound.level)]
        _take(play, victim, keys.BLOOD, lost, Hit(lost, (), because("bleeding"), rule="zomb.dying"))
        healing.settle(play, victim, LINES.cause_in(wound.subject))


def empty(
    play: Play, who: Somebody, location: PoolKey, *, rule: str, cause: Cause, by: Character | None = None
) -> None:
    """A part that has no life left to lose: a limb that is gone, or the head of a body."""
    left = [Modifier("", body.now(play[who], location))]
    _take(play, play[who], location, left, Hit(left, (), cause, by, rule=rule), location)


def make_sure(play: Play, corpse: Character, by: Character) -> None:
    """Destroy the head of a body that would get up."""
    rule = "zomb.infection.end"
    empty(play, corpse, keys.HEAD, rule=rule, cause=because("mercy"), by=by)
    relieve(play, corpse, RISING, rule=rule)
