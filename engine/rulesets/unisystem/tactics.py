"""What the program does with a turn, and what it offers a player to do with one."""

from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import battlefield
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.unisystem import checks, combat, gear, health, points, recovery
from deadlog.engine.rulesets.unisystem.people import is_down, vitals
from deadlog.engine.text.names import counted
from deadlog.engine.text.words import percent
from deadlog.events.records import Character, Item, Modifier

_LOW_LIFE = 8


def benefit(who: Character, item: Item) -> float:
    if item.slot not in ("melee", "gun"):
        return item.stats.get("armour", 0)
    weapon = gear.weapon_of(item)
    return max(0.05, checks.of_attack(who, weapon).chance()) * combat.mean_damage(who, weapon)


def _can_act(state: State, who: Character) -> bool:
    return not is_down(who) and not battlefield.caught_out(state, who)


def _attack(who: Character, foe: Character, item: Item | None) -> Move:
    weapon = gear.weapon_of(item)
    chance = checks.of_attack(who, weapon).chance()
    worth = 0.3 + 0.6 * chance * min(1, combat.mean_damage(who, weapon) / max(1, foe.pools["life"].now))
    act = partial(combat.attack, who=who, target=foe, item=item)
    if weapon.gun:
        return Move("shoot", f"{who.name} shoots {foe.name} ({percent(chance)} to hit)", act, "shoot", worth)
    using = f"the {weapon.name}" if item else "bare hands"
    return Move(
        "attack",
        f"{who.name} goes for {foe.name} with {using} ({percent(chance)} to hit)",
        act,
        "melee",
        worth,
    )


def _hang_back(play: Play, who: Character) -> None:
    play.set_tally(who, "behind", "fight", (play.state.fight.round if play.state.fight else 0) + 1)
    play.say(f"{who.name} gets behind the others.", rule="uni.hang-back")


def _behind(state: State, who: Character) -> bool:
    """Until their next turn."""
    fight, until = state.fight, state.tally(who.id, "behind", "fight")
    return bool(fight and (fight.round < until or (fight.round == until and who.id not in fight.done)))


def moves(state: State, who: Character) -> list[Move]:
    foes = state.enemies(who)
    if not foes or not _can_act(state, who):
        return []
    foes.sort(key=lambda foe: (not combat.in_reach(state, who, foe), foe.pools["life"].now))
    if combat.in_reach(state, who, foes[0]):
        found = [_attack(who, foes[0], who.readied("melee"))]
    else:
        close = partial(combat.advance, who=who, toward=foes)
        found = [Move("close", f"{who.name} closes in", close, worth=0.3)]
    if (gun := who.readied("gun")) and battlefield.has_ammo(state, who):
        found.append(_attack(who, foes[0], gun))
    allies = state.allies(who)
    if fallen := next((one for one in allies if is_down(one) and recovery.treatable(state, one)), None):
        chance = checks.chance(who, "medicine")
        treat = partial(recovery.treat, who=who, patient=fallen)
        found.append(
            Move("treat", f"{who.name} brings {fallen.name} round ({percent(chance)})", treat, "aid", 0.2)
        )
    if cover := [one for one in allies if not is_down(one) and not _behind(state, one)]:
        frail = who.pools["life"].now <= _LOW_LIFE and any(one.pools["life"].now > _LOW_LIFE for one in cover)
        label = f"{who.name} gets behind the others (safe for a round)"
        found.append(Move("hang-back", label, partial(_hang_back, who=who), worth=0.95 if frail else 0.05))
    return found


def foe_turn(play: Play, foe: Character) -> None:
    state = play.state
    enemies = state.enemies(foe)
    if not enemies or not _can_act(state, foe):
        return
    standing = [who for who in enemies if not is_down(who)]
    exposed = [who for who in standing if not _behind(state, who)] or standing or enemies
    gun = foe.readied("gun")
    targets = exposed if gun else [who for who in exposed if combat.in_reach(state, foe, who)]
    if not gun:
        combat.advance(play, foe, enemies)
    if targets:
        target = play.pick(targets, purpose="whom it goes for", rule="uni.foes")
        combat.attack(play, foe, target, gun or foe.readied("melee"))
    else:
        play.detail(f"{foe.name} comes on.")


def peril(state: State, who: Character) -> str:
    life, foes = who.pools["life"].now, len(state.enemies(who))
    if not foes or is_down(who) or _behind(state, who) or life > _LOW_LIFE or vitals(who).health > 0.5:
        return ""
    return f"{who.name} has {counted(life, 'Life Point')} left. One more blow could be too many."


def _flight(state: State, who: Character) -> checks.Check:
    fastest = max((points.speed(foe) for foe in state.enemies(who)), default=0)
    lead = max(-3, min(3, (points.speed(who) - fastest) // 2))
    simple = checks.of_attribute(who, "dexterity")
    check = checks.of_skill(who, "running (dash)", "dexterity")
    check = max(simple, check, key=checks.Check.chance)
    return checks.Check(
        who, "getting away", "uni.flight", (*check.parts, Modifier("Speed", lead - 2, "uni.flight"))
    )


def escape_chance(state: State, who: Character) -> float:
    return 0 if is_down(who) else _flight(state, who).chance()


def escape(play: Play, who: Character) -> None:
    if not who.in_play:
        return
    clear = not is_down(who) and _flight(play.state, who).roll(play).passed
    health.exert(play, who, "running")
    if not clear:
        play.say(f"{who.name} is a step too slow.", rule="uni.flight")
        health.harm(play, play[who], "scratch", "a mauling")


def defend_wall(play: Play, who: Character, foe: Character, *, shoot: bool) -> None:
    if not is_down(who) and foe.in_play:
        gun = who.readied("gun") if shoot and battlefield.has_ammo(play.state, who) else None
        combat.attack(play, who, foe, gun or who.readied("melee"), dodge=False, head=True)
