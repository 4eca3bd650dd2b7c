"""What damage does to each part of a body."""

from collections.abc import Sequence

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.keys import ConditionKey
from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import DAY, HOUR
from deadlog.engine.mechanics.changes import afflict
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import body
from deadlog.engine.rulesets.zombocalypse.character.conditions import forget
from deadlog.engine.rulesets.zombocalypse.character.modifiers import bonus
from deadlog.engine.rulesets.zombocalypse.checks import breath, checks, moments
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment
from deadlog.engine.rulesets.zombocalypse.field import ground
from deadlog.engine.rulesets.zombocalypse.health import death, healing
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.engine.text.words import Cause
from deadlog.events.characters import TraitGained
from deadlog.events.records import Character, Condition, Modifier

_VITAL = (keys.HEAD, keys.TORSO)
_VITAL_BONES = {"head": "a cracked skull", "torso": "broken ribs"}
_BONES = "zomb.optional.broken-bones"


def threshold(who: Character, location: str) -> int:
    return max(1, half_up(who.pools[location].max) + bonus(who, "threshold"))


@remembered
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


def fatal(who: Character) -> bool:
    return any(body.now(who, where) <= 0 for where in _VITAL) or body.now(who, keys.BLOOD) <= -keys.DEATH.of(
        who
    )


def suffer(
    play: Play,
    who: Somebody,
    locations: Sequence[str],
    cause: Cause,
    attacker: Character | None = None,
    *,
    bleeds: bool = True,
) -> None:
    """What follows from damage that has come off these locations."""
    if fatal(victim := play[who]):
        where = next((where for where in _VITAL if body.now(victim, where) <= 0), "")
        death.kill(play, victim, cause, attacker, rule=f"zomb.wound.{where}" if where else "zomb.death")
        return
    for where in locations:
        victim, pool = play[who], play[who].pools[where]
        if pool.now <= 0 and where not in body.missing_limbs(victim):
            _destroy(play, victim, where)
        elif pool.max - pool.now >= threshold(victim, where) and not keys.DISABLED.about(where).on(victim):
            _disable(play, victim, where)
    healing.settle(play, who, cause, attacker, bleeds=bleeds)


def _rule(location: str) -> str:
    return f"zomb.wound.{location.rpartition('_')[2]}"


def _saves(play: Play, who: Character, location: str, aim: str) -> bool:
    rule, limb = _rule(location), location in body.LIMBS
    check = Check("guts", "wound-save", purpose=f"Guts, to {aim}", rule=rule, save=True, matters=limb)
    with play.quietly(False):
        return checks.roll(play, who, check).passed


def _lay_up(play: Play, who: Character, location: str, *states: ConditionKey) -> None:
    off = body.roll_of(
        play, who, keys.MEAT, purpose="Meat, to shorten a day of being laid up", rule="zomb.wound.duration"
    )
    until, name = play.state.clock + max(1, 24 - off) * HOUR, body.location_name(who, location)
    for key in states:
        label = f"unable to use the {name}" if key == keys.DESTROYED else f"hurt in the {name}"
        laid_up = Condition(key.about(location), label, subject=location, until=until)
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
