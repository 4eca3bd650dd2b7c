"""What a solo player may order beyond the plain turn. Each gains something and gives something up."""

from collections.abc import Iterator
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import can_act, now
from deadlog.engine.rulesets.zombocalypse.checks import checks
from deadlog.engine.rulesets.zombocalypse.combat import melee, movement, shooting
from deadlog.engine.rulesets.zombocalypse.combat.attacks import PLAIN
from deadlog.engine.rulesets.zombocalypse.field import actions, ground, weapons
from deadlog.engine.rulesets.zombocalypse.turns import blows, small_actions
from deadlog.engine.rulesets.zombocalypse.turns.blows import PLAINLY, Manner
from deadlog.engine.rulesets.zombocalypse.wording import line, odds, stake
from deadlog.engine.text.words import Odds, Words
from deadlog.events.records import Character, Item

BY_HAND = (
    Manner("all-out", effort=True),
    Manner("step-in", steps=True),
    Manner("aimed-blow", aims=1),
    Manner("guard", keeps=1),
)
BY_GUN = (Manner("aimed-shot", aims=2), Manner("burst", burst=True))
_ONE_BLOW = Manner("give-ground", keeps=1)
_AIMS_WHILE_WAITING = 2


def orders(state: State, who: Character, foe: Character) -> Iterator[Move]:
    ways = [blows.by_hand(state, who, foe, manner) for manner in BY_HAND]
    ways += [blows.by_gun(state, who, foe, manner) for manner in BY_GUN]
    # A clean hit finds the head on the same roll as a called one, and a lower roll still hits.
    if foe.side != "zombie" or not (state.option("clean-hit") or keys.FLOORED.on(foe)):
        ways.append(called(state, who, foe, "head"))
    yield from filter(None, ways)
    if actions.left(state, who)[0] < 2 or keys.HELD.on(who) or keys.PRONE.on(who):
        return
    yield from _footwork(state, who, foe)
    for item in who.items.values() if not melee.unusable(who, weapons.fists()) else ():
        if weapons.is_weapon(item) and not weapons.broken(item) and weapons.carried(item):
            yield from _with(state, who, foe, item)


def called(state: State, who: Character, foe: Character, place: str) -> Move | None:
    """With what reaches."""
    return blows.by_hand(state, who, foe, Manner("called-blow", called=place)) or blows.by_gun(
        state, who, foe, Manner("called-shot", called=place)
    )


def _footwork(state: State, who: Character, foe: Character) -> Iterator[Move]:
    if not any(ground.adjacent(state, who, other) for other in state.enemies(who)):
        wait = partial(blows.take_aim, who=who, times=_AIMS_WHILE_WAITING)
        if not keys.AIMING.on(who):
            yield Move(
                "wait", line("order-wait", who=who).noting(stake("aim", _AIMS_WHILE_WAITING)), wait, worth=0.0
            )
    elif movement.pace(who) and not state.count(keys.GAVE_GROUND.of(who)):
        blow = blows.by_hand(state, who, foe, _ONE_BLOW)
        if blow and isinstance(chance := blow.label.notes[0], Odds):
            label = blow.label.again().noting(chance, stake("ground", movement.pace(who)))
            yield Move(blow.key, label, partial(_give_ground, who, blow), "melee", blow.worth)


def _give_ground(who: Character, blow: Move, play: Play) -> None:
    blow.act(play)
    if can_act(who := play[who]) and play.state.enemies(who) and actions.has(play.state, who, "move"):
        actions.take(play, who, "move")
        play.once(keys.GAVE_GROUND.of(who))
        play.say(line("gives-ground", who=who), rule="zomb.solo-orders")
        for foe in play.state.enemies(who):
            ground.move(play, who, foe, -movement.pace(who))


def _with(state: State, who: Character, foe: Character, item: Item) -> Iterator[Move]:
    if item.slot and not item.ready:
        yield Move(
            f"draw-{item.id}",
            line("order-draw", who=who, item=item).noting(stake("no-dodge")),
            partial(_change_weapon, who, foe, item),
            worth=0.0,
        )
    if weapons.family(item) not in ("thrown", "bomb") and "thrown" not in item.tags:
        return
    use, metres = weapons.launched(item), ground.distance(state, who, foe)
    if metres > ground.ADJACENT and shooting.in_range(use, metres):
        check = shooting.shot_check(who, foe, use, PLAIN, metres, 0)
        beside = [one for one in state.allies(foe) if use.hits and ground.distance(state, who, one) == metres]
        cost = stake("blast", len(beside) + 1, metres=metres) if use.hits else stake("weapon-gone")
        label = line("order-throw", who=who, item=item, foe=foe)
        throw = partial(shooting.fire, who=who, targets=[foe, *beside], use=use)
        yield Move(
            f"throw-{item.id}",
            label.noting(odds("to-hit", checks.odds(state, who, check)), cost),
            throw,
            worth=0.0,
        )


def _change_weapon(who: Character, foe: Character, item: Item, play: Play) -> None:
    small_actions.draw(play, who, item)
    way = blows.by_gun if item.slot == "gun" else blows.by_hand
    if move := way(play.state, play[who], play[foe], PLAINLY):
        move.act(play)


def glance(state: State, who: Character, foe: Character) -> list[Words]:
    victim, metres = ground.victim_of(state, foe), ground.distance(state, who, foe)
    dead = foe.side == "zombie"
    return [
        *[line("glance-holds", who=victim)] * bool(victim),
        *[line("glance-floored")] * ground.is_down(foe),
        *[line("glance-kind", kind=foe.kind)] * (foe.kind in ("strong", "fast")),
        line("glance-head" if dead else "glance-blood", left=now(foe, keys.HEAD if dead else keys.BLOOD)),
        *[line("glance-gap", gap=metres, unit="m")] * (metres > ground.ADJACENT),
    ]
