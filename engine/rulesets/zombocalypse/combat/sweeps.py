"""Attacks on whoever is there: strafing and mines."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import can_act
from deadlog.engine.rulesets.zombocalypse.checks import checks
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.combat import attacks, melee, shooting
from deadlog.engine.rulesets.zombocalypse.combat.attacks import Style
from deadlog.engine.rulesets.zombocalypse.field import actions, ground, noise
from deadlog.engine.rulesets.zombocalypse.field.weapons import Use
from deadlog.engine.rulesets.zombocalypse.health import damage, wounds
from deadlog.engine.rulesets.zombocalypse.health.damage import Hit
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.events.errors import Refusal
from deadlog.events.fights import Attacked
from deadlog.events.records import Character

STRAFE_AMMO, STRAFE_DICE = 10, -2
_STRAFING, _MINE = "zomb.optional.strafing", "zomb.damage.mine"


def _take_the_round(play: Play, who: Character, style: Style) -> None:
    actions.take(play, who, "free")
    if play.state.fight and not style.free:
        if actions.left(play.state, who) != (2, 1):
            raise Refusal(f"Strafing takes the whole round, and {who.name} does not have all of it.")
        for kind in ("minor", "move", "skill"):
            actions.take(play, who, kind)


def strafe(play: Play, who: Character, targets: Sequence[Character], use: Use, style: Style) -> None:
    flame = use.has("fuel") and not use.melee
    if not play.state.option("strafing"):
        raise Refusal("Strafing is an optional rule. Switch it on with: option strafing on")
    if not (flame or use.has("burst")):
        raise Refusal(f"The {use.item.name} cannot strafe. That takes a burst weapon or a flamethrower.")
    if far := [one for one in targets if shooting.increments(use, ground.distance(play.state, who, one))]:
        raise Refusal(
            f"{far[0].name} is beyond the {use.stat(keys.RANGE)} m that the {use.item.name} can sweep."
        )
    if why := melee.unusable(who, use):
        raise Refusal(why)
    _take_the_round(play, who, style)
    if flame:
        sweep = Style(spends=style.spends, bonus=style.bonus, dodge=style.dodge, free=True)
        shooting.fire(play, play[who], targets, use, sweep)
        melee.burn_fuel(play, who, use)
        return
    shooting.expend(play, who, use, STRAFE_AMMO)
    dive = Check("acrobatics", "dodge", purpose="Acrobatics, to get down", rule=_STRAFING, save=True)
    for target in targets:
        if not play[target].in_play:
            continue
        play.emit(Attacked(who=who.id, target=target.id, weapon=use.item.name, rule=_STRAFING))
        aware = style.dodge and target.side != "zombie" and can_act(play[target])
        if aware and checks.roll(play, target, dive).passed:
            continue
        target = wounds.who_takes_it(play, who, play[target])
        where = "head" if keys.FLOORED.on(target) else attacks.roll_location(play, None, target)
        parts, _ = attacks.roll_damage(
            play, who, target, attacks.damage_of(who, target, use, more=STRAFE_DICE)
        )
        hit = Hit(parts, (where,), shooting.cause_of(use), who, weapon=use.item.name)
        shooting.land(play, target, hit, use)
    noise.make(play, use.stat(keys.NOISE_RATING))


def spring(play: Play, who: Character, target: Character, use: Use, style: Style) -> None:
    """The target treads on a mine that `who` laid earlier, so it costs no action now."""
    play.emit(Attacked(who=who.id, target=target.id, weapon=use.item.name, rule=_MINE))
    if checks.roll(play, who, Check(use.skill, rule=_MINE, save=True, spends=style.spends)).failed:
        play.say(line("dud", target=target))
        return
    shooting.expend(play, who, use, 1)
    legs = ["left_leg", "right_leg"]
    leg = legs.pop(play.roll(2, purpose="Leg: left or right", rule=_MINE, who=who).total - 1)
    beside = (*legs, "torso")[
        play.roll(2, purpose="And the other leg, or the torso", rule=_MINE, who=who).total - 1
    ]
    parts, _ = attacks.roll_damage(play, who, target, attacks.damage_of(who, target, use))
    damage.inflict(play, target, Hit(parts, (leg, beside), because("blast"), who, weapon=use.item.name))
    noise.make(play, use.stat(keys.NOISE_RATING))
