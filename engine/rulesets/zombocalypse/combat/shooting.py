"""Firing and throwing: range, ammunition, rate of fire and recoil."""

from collections.abc import Sequence

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import change_item, change_store, take_item
from deadlog.engine.rulebook.keys import AMMO
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import LOCATIONS, can_act, die
from deadlog.engine.rulesets.zombocalypse.character.modifiers import adjustments, bonus
from deadlog.engine.rulesets.zombocalypse.checks import checks
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.combat import attacks, melee
from deadlog.engine.rulesets.zombocalypse.combat.attacks import PLAIN, Style
from deadlog.engine.rulesets.zombocalypse.field import actions, ground, noise, weapons
from deadlog.engine.rulesets.zombocalypse.field.weapons import Use
from deadlog.engine.rulesets.zombocalypse.health import damage, wounds
from deadlog.engine.rulesets.zombocalypse.health.damage import Hit
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.engine.text.names import counted
from deadlog.engine.text.words import Cause
from deadlog.events.errors import Refusal
from deadlog.events.fights import Attacked, ShotFired
from deadlog.events.records import Character, Item, Modifier

BURST_AMMO, BURST_RECOIL = 5, 3
STEADINESS = {8: 1, 10: 3, 12: 5}  # recoil that each Meat die cancels


def increments(use: Use, metres: int) -> int:
    """Past the first."""
    return max(0, -(-metres // max(1, use.stat(keys.RANGE))) - 1)


def in_range(use: Use, metres: int) -> bool:
    lost = increments(use, metres)
    if use.has("fuel"):
        return not lost
    return use.has("explosive") or lost < use.stat(keys.DICE) + use.meat


def _from_stores(state: State, who: Character, gun: Item) -> bool:
    fed = bool(state.setup.scenario) or state.solo
    return fed and not who.hostile and not keys.LOADED.of(gun) and not weapons.spare_ammunition(who, gun)


def rounds_ready(state: State, who: Character, use: Use) -> int:
    item = who.items.get(use.item.id)
    if item is None:
        return 0
    if use.way == "thrown":
        return weapons.carried(item)
    if use.has("fuel"):
        return 99  # fuel is not counted by the shot
    if not keys.LOADED.on(item):
        return quiver.count if (quiver := weapons.spare_ammunition(who, item)) else 0
    return state.stock(AMMO) if _from_stores(state, who, item) else keys.LOADED.of(item)


def _use_up(play: Play, who: Character, item: Item, count: int, rule: str, cause: Cause) -> None:
    if item.count > count:
        change_item(play, who, evolve(item, count=item.count - count), rule=rule, cause=cause)
    else:
        take_item(play, who, item.id, rule=rule, cause=cause)


def _needs(state: State, who: Character, use: Use, rounds: int) -> int:
    if (ready := rounds_ready(state, who, use)) < rounds:
        if missiles := not keys.LOADED.on(use.item) and weapons.ammunition_name(use.item).lower():
            raise Refusal(f"{who.name} has too few {missiles}. Try: give {who.id} {missiles} 20")
        more = f" Reload: act {who.id} reload" if keys.LOADED.on(use.item) else ""
        raise Refusal(f"That takes {rounds}, and {who.name}'s {use.item.name} has {ready}.{more}")
    return ready


def expend(play: Play, who: Character, use: Use, rounds: int) -> None:
    item, ready = play[who].items[use.item.id], _needs(play.state, play[who], use, rounds)
    if use.way == "thrown" and use.hits:
        _use_up(play, who, item, rounds, "zomb.tag.thrown", because("used"))
    elif use.way == "thrown":
        stats = {**item.stats, keys.THROWN: keys.THROWN.of(item) + rounds}
        change_item(
            play, who, evolve(item, stats=stats, ready=item.ready and ready > rounds), rule="zomb.tag.thrown"
        )
    elif not keys.LOADED.on(item) and (quiver := weapons.spare_ammunition(play[who], item)):
        _use_up(play, who, quiver, rounds, "zomb.ammo", because("loosed"))
    elif keys.LOADED.on(item) and _from_stores(play.state, play[who], item):
        change_store(play, AMMO, -rounds, rule="zomb.ammo", cause=because("fired"), quiet=True)
    elif keys.LOADED.on(item):
        fired = evolve(item, stats={**item.stats, keys.LOADED: ready - rounds})
        change_item(play, who, fired, rule="zomb.ammo", cause=because("fired"))
    if use.firearm or use.has("noise"):
        play.emit(ShotFired(who=who.id, weapon=item.name, rule="zomb.noise"))


def reload(play: Play, who: Character, gun: Item) -> None:
    """From their own ammunition, or else from the stores."""
    room = keys.CAPACITY.of(gun) - keys.LOADED.of(gun)
    if room <= 0:
        raise Refusal(f"The {gun.name} {'is full' if keys.CAPACITY.on(gun) else 'has no magazine'}.")
    if spare := weapons.spare_ammunition(who, gun):
        rounds = min(room, spare.count)
        _use_up(play, who, spare, rounds, "zomb.ammo", because("loaded"))
    elif not (rounds := change_store(play, AMMO, -room, rule="zomb.ammo", cause=because("loaded"))):
        raise Refusal(
            f"{who.name} has nothing to load. Try: give {who.id} {weapons.ammunition_name(gun).lower()} 20"
        )
    loaded = evolve(gun, stats={**gun.stats, keys.LOADED: keys.LOADED.of(gun) + rounds})
    change_item(play, who, loaded, rule="zomb.ammo", cause=because("reloaded"))
    play.say(line("loads", who=who, rounds=rounds))


def rate_of_fire(who: Character, use: Use, *, burst: bool) -> int:
    rate = use.stat(keys.RATE_OF_FIRE, 1)
    return (rate + 1) // 2 if burst else rate + bonus(who, "rate-of-fire")


def shot_check(who: Character, target: Character, use: Use, style: Style, metres: int, recoil: int) -> Check:
    """`recoil` is all that has built up, before Meat cancels any."""
    lost = increments(use, metres)
    modifiers = [
        Modifier("range", -lost, "zomb.range"),
        Modifier("scope", min(lost, use.stat(keys.SCOPE)), "zomb.mod.scope"),
    ]
    if recoil:
        modifiers.append(Modifier("recoil", -recoil, "zomb.recoil"))
        steady = [
            Modifier("Meat", STEADINESS.get(die(who, keys.MEAT), 0), "zomb.recoil"),
            *adjustments(who, "recoil"),
        ]
        for part in steady if use.firearm else ():
            modifiers.append(evolve(part, amount=min(recoil, part.amount)))
            recoil -= modifiers[-1].amount
    return attacks.attack_check(who, target, use, style, *modifiers)


def _build_recoil(play: Play, who: Character, use: Use, style: Style, fired: int, so_far: int) -> int:
    """Pay for one more shot, and give the recoil that it suffers."""
    actions.take(play, who, "free" if fired or style.free else "skill")
    recoil = so_far + BURST_RECOIL * style.burst + ((2 if use.has("recoil") else 1) if fired else 0)
    if play.state.fight:
        play.add(keys.SHOTS.of(who, use.item.id))
        play.set(keys.RECOIL.of(who), recoil)
        play.add(keys.BURSTS.of(who), style.burst)
    return recoil


def fire(
    play: Play, who: Character, targets: Sequence[Character], use: Use, style: Style = PLAIN, shots: int = 1
) -> None:
    """The shots go at the first target until it falls. The others are caught in a blast or a spread."""
    target = targets[0]
    metres = ground.distance(play.state, who, target)
    if why := melee.unusable(who, use):
        raise Refusal(why)
    if not in_range(use, metres):
        raise Refusal(f"{target.name} is {metres} m away, out of range of the {use.item.name}.")
    if style.burst and not use.has("burst"):
        raise Refusal(f"The {use.item.name} cannot fire bursts.")
    fired = play.state.count(keys.SHOTS.of(who, use.item.id))
    recoil = play.state.count(keys.RECOIL.of(who))
    burst = style.burst or bool(play.state.count(keys.BURSTS.of(who)))
    stacked = shots if use.has("stacks") else 1
    if fired + shots // stacked > (rate := rate_of_fire(who, use, burst=burst)) and not style.free:
        raise Refusal(f"The {use.item.name} allows {counted(rate, 'shot')} a round{' in bursts' * burst}.")
    _needs(play.state, who, use, shots * (BURST_AMMO if style.burst else 1))
    for shot in range(shots // stacked):
        if shot and not (play[target].in_play and can_act(play[who]) and use.item.id in play[who].items):
            break
        recoil = _build_recoil(play, play[who], use, style, fired + shot, recoil)
        expend(play, who, use, BURST_AMMO if style.burst else stacked)
        play.emit(Attacked(who=who.id, target=target.id, weapon=use.item.name, rule="zomb.attack"))
        check = shot_check(play[who], play[target], use, style, metres, recoil)
        _shot(play, play[who], [play[one] for one in targets], use, style, check, stacked)
        attacks.stop_aiming(play, who)
        melee.burn_fuel(play, who, use)
        style = evolve(style, spends=())
    melee.tire(play, who, use)
    noise.make(play, use.stat(keys.NOISE_RATING))


def cause_of(use: Use) -> Cause:
    if use.hits:
        return because("fire" if use.has("fuel") else "blast")
    return because("gunshot" if use.firearm else "missile")


def _shot(
    play: Play,
    who: Character,
    targets: Sequence[Character],
    use: Use,
    style: Style,
    check: Check,
    stacked: int,
) -> None:
    hand = checks.prepare(play, who, check)
    result = checks.roll(play, who, check, hand)
    if result.failed:
        play.detail(line("shot-miss" if use.firearm else "throw-miss", who=who, target=targets[0]))
        return
    if use.has("explosive"):
        clear = style.dodge and attacks.dodged(play, who, targets[0], check, hand, result)
        if clear:
            play.say(line("dives-clear", who=targets[0]))
        _explode(play, who, targets, use, stacked, clear=clear)
        return
    for target in targets:
        metres = ground.distance(play.state, who, target)
        if not play[target].in_play or not in_range(use, metres):
            continue
        if style.dodge and attacks.dodged(play, who, target, check, hand, result):
            play.detail(line("dodged", who=who, target=target))
            continue
        target = wounds.who_takes_it(play, who, play[target])
        where = LOCATIONS if use.hits else (attacks.locate(play, who, target, use, style, result),)
        lost = increments(use, metres)
        dice = attacks.damage_of(who, target, use, lost=lost, burst=style.burst)
        parts, _ = attacks.roll_damage(play, who, target, dice, where[0])
        land(play, target, Hit(parts, where, cause_of(use), who, weapon=use.item.name), use, lost)


def _explode(
    play: Play, who: Character, targets: Sequence[Character], use: Use, stacked: int, *, clear: bool
) -> None:
    """It catches those named, and anybody whose distance from the target is known and within the radius."""
    centre = targets[0]
    dice = attacks.damage_of(who, centre, use, more=use.stat(keys.DICE) * (stacked - 1))
    parts, _ = attacks.roll_damage(play, who, centre, dice)
    radius = (total(parts) + 1) // 2
    play.say(line("blast-reaches", radius=radius, centre=centre), rule="zomb.tag.explosive")
    named = [one.id for one in targets]
    for one in [play[key] for key in dict.fromkeys([*named, *play.state.characters])]:
        apart = play.state.distance(centre.id, one.id)
        near = one.id in named if apart is None else apart <= radius
        caught = not clear if one.id == centre.id else near
        if caught and play[one].in_play:
            damage.inflict(play, one, Hit(parts, LOCATIONS, because("blast"), who, weapon=use.item.name))


def land(play: Play, target: Character, hit: Hit, use: Use, lost: int = 0) -> None:
    """A shot's damage, and then the optional rule of Stopping Power."""
    if damage.inflict(play, target, hit).ignored:
        return
    target = play[target]
    tagged = use.has("stopping-power") or (use.firearm and not use.has("fuel"))
    down = ground.is_down(target) or not can_act(target)
    if play.state.option("stopping-power") and tagged and not down:
        rule = "zomb.optional.stopping-power"
        tn = use.stat(keys.SIDES) // 2 + (weapons.family(use.item) == "shotgun") + 2 * use.has("burst") - lost
        check = Check(
            "meat", "stopping-power", purpose="Meat, to stay standing", rule=rule, target=tn, save=True
        )
        if checks.roll(play, target, check).failed:
            wounds.knock_down(play, target, rule=rule)
            play.say(line("shot-knocks-down", target=target))
