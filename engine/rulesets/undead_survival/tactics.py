"""What the program does with a turn, and what it offers a player to do with one."""

from collections.abc import Callable
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import battlefield
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.undead_survival import (
    body,
    checks,
    combat,
    gear,
    infection,
    powers,
    recovery,
    sanity,
    sync,
    wounds,
)
from deadlog.engine.text.words import percent
from deadlog.events.records import Character, Item, Modifier

_LOW_HP = 6
_MOST_MOVES = 4


def benefit(who: Character, item: Item) -> float:
    if item.slot not in ("melee", "gun"):
        return item.stats.get("armour", 0)
    weapon = gear.weapon_of(who, item)
    return checks.of(who, weapon.skill).chance * weapon.dice.mean


def fight_began(play: Play) -> None:
    for who in play.state.combatants:
        if who.hostile:
            continue
        if battlefield.caught_out(play.state, who) and sync.react(play, who, "surprised"):
            play.tally(who, "forewarned", "fight")
        if play.state.solo:
            sanity.meet(play, who)
        infection.stress(play, who)


def _attack(who: Character, foe: Character, item: Item | None) -> Move:
    weapon = gear.weapon_of(who, item)
    chance = combat.attack_check(who, foe, weapon).chance
    worth = 0.3 + 0.6 * chance * min(1, weapon.dice.mean / max(1, foe.pools["hp"].now))
    act = partial(combat.attack, who=who, target=foe, item=item)
    if weapon.gun:
        return Move("shoot", f"{who.name} shoots {foe.name} ({percent(chance)} to hit)", act, "shoot", worth)
    using = f"the {weapon.name}" if item else weapon.name
    return Move(
        "attack",
        f"{who.name} takes on {foe.name} with {using} ({percent(chance)} to hit)",
        act,
        "melee",
        worth,
    )


def _as_major_action(play: Play, who: Character, act: Callable[[Play], None]) -> None:
    combat.take_action(play, who)
    act(play)


def moves(state: State, who: Character) -> list[Move]:
    foes, allies = state.enemies(who), state.allies(who)
    if not foes or combat.hindrance(state, who) or combat.has_acted(state, who):
        return []
    foes.sort(key=lambda foe: (not combat.in_reach(state, who, foe), foe.pools["hp"].now))
    if combat.in_reach(state, who, foes[0]):
        found = [_attack(who, foes[0], who.readied("melee"))]
    else:
        found = [
            Move("close", f"{who.name} closes in", partial(combat.advance, who=who, toward=foes), worth=0.3)
        ]
    if (gun := who.readied("gun")) and battlefield.has_ammo(state, who):
        reload = Move("reload", f"{who.name} reloads", partial(combat.reload, who=who, gun=gun), "shoot", 0.3)
        found.append(reload if gear.stoppage(state, who, gun) else _attack(who, foes[0], gun))
    extras = powers.moves(state, who, allies)
    if fallen := [one for one in allies if one.pools["hp"].now <= 0]:
        patient = max(fallen, key=lambda one: "dying" in one.conditions)
        label = f"{who.name} gives {patient.name} first aid ({percent(checks.chance(who, 'medicine'))})"
        worth = 0.5 + checks.chance(who, "medicine") / 2 if "dying" in patient.conditions else 0.2
        extras.append(Move("aid", label, partial(recovery.treat, who=who, patient=patient), "aid", worth))
    shielded = any(
        one.pools["hp"].now > _LOW_HP and not body.is_down(one) and "cover" not in one.conditions
        for one in allies
    )
    label = f"{who.name} keeps to cover (others are hit first)"
    worth = 0.85 if shielded and who.pools["hp"].now <= _LOW_HP else 0.05
    extras.append(Move("cover", label, partial(combat.take_cover, who=who), worth=worth))
    found += sorted(extras, key=lambda move: -move.worth)
    return [
        Move(move.key, move.label, partial(_as_major_action, who=who, act=move.act), move.kind, move.worth)
        for move in found[:_MOST_MOVES]
    ]


def foe_turn(play: Play, foe: Character) -> None:
    state = play.state
    enemies = state.enemies(foe)
    if not enemies or combat.hindrance(state, foe) or combat.has_acted(state, foe):
        return
    combat.take_action(play, foe)
    standing = [who for who in enemies if not body.is_down(who)]
    exposed = [who for who in standing if "cover" not in who.conditions] or standing or enemies
    gun = gear.loaded_gun(state, foe)
    targets = exposed if gun else [who for who in exposed if combat.in_reach(state, foe, who)]
    if not gun:
        combat.advance(play, foe, enemies)
    if targets:
        target = play.pick(targets, purpose="whom it goes for", rule="undead.foes")
        combat.attack(play, foe, target, gun or foe.readied("melee"))
    else:
        play.detail(f"{foe.name} comes on.")


def peril(state: State, who: Character) -> str:
    hp = who.pools["hp"].now
    if not who.in_play or not state.enemies(who):
        return ""
    if "dying" in who.conditions:
        return f"{who.name} is Dying: {wounds.odds_of_death(who)} to die as this round ends."
    if body.is_down(who) or "cover" in who.conditions:
        return ""
    if infection.at_breaking_point(who) and not who.conditions["infected"].secret:
        return f"{who.name} is at the breaking point. Any wound could turn {who.them}."
    return f"{who.name} has {hp} HP left, and can hardly stand." if hp <= _LOW_HP else ""


def flight(state: State, who: Character) -> checks.Check:
    outpaced = any(body.move(foe) >= body.move(who) for foe in state.enemies(who))
    return checks.of(who, "dex", "fleeing", "undead.flight").plus(
        Modifier("a fast pursuer", -20 * outpaced, "undead.flight")
    )


def escape_chance(state: State, who: Character) -> float:
    return 0 if body.is_down(who) else flight(state, who).chance


def escape(play: Play, who: Character) -> None:
    if who.in_play and (body.is_down(who) or flight(play.state, who).roll(play).failed):
        play.say(f"They have {who.name} for a moment, on the way out.", rule="undead.flight")
        wounds.harm(play, play[who], "scratch", "a mauling")


def defend_wall(play: Play, who: Character, foe: Character, *, shoot: bool) -> None:
    if body.is_down(who) or not foe.in_play:
        return
    gun = who.readied("gun") if shoot and battlefield.has_ammo(play.state, who) else None
    if gun and gear.stoppage(play.state, who, gun):
        combat.reload(play, who, gun)
    else:
        combat.attack(play, who, foe, gun or who.readied("melee"), wall=True)
