"""What a solo player may order beyond the plain turn. Each gains something and gives something up."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import breath_cap, can_act, now
from deadlog.engine.rulesets.zombocalypse.checks import checks, key_benefits
from deadlog.engine.rulesets.zombocalypse.combat import chances, melee, movement, shooting
from deadlog.engine.rulesets.zombocalypse.combat.attacks import PLAIN
from deadlog.engine.rulesets.zombocalypse.field import actions, ground, weapons
from deadlog.engine.rulesets.zombocalypse.turns import blows, small_actions
from deadlog.engine.rulesets.zombocalypse.turns.blows import PLAINLY, Manner
from deadlog.engine.rulesets.zombocalypse.wording import line, odds, stake
from deadlog.engine.text.words import Odds, Price, Words
from deadlog.events.records import Character, Item

BY_HAND = (
    Manner("all-out", effort=True),
    Manner("step-in", steps=True),
    Manner("aim", aims=1),
    Manner("guard", keeps=1),
    Manner("flank", flanks=True),
)
BY_GUN = (Manner("aimed-shot", aims=2), Manner("burst", burst=True))
_ONE_BLOW = Manner("fall-back", keeps=1)
_AIMS_WHILE_WAITING = 2
_FLURRY, _FIT = "zomb.perk.martial-arts.key", "zomb.perk.fit.key"


def orders(state: State, who: Character, foe: Character) -> Iterator[Move]:
    ways = [blows.by_hand(state, who, foe, manner) for manner in BY_HAND]
    ways += [blows.by_gun(state, who, foe, manner) for manner in BY_GUN]
    # A clean hit finds the head on the same roll as a called one, and a lower roll still hits.
    if foe.side != "zombie" or not (state.option("clean-hit") or keys.FLOORED.on(foe)):
        ways.append(called(state, who, foe, "head"))
    yield from filter(None, ways)
    yield from _key_benefits(state, who, foe)
    if actions.left(state, who)[0] < 2 or keys.HELD.on(who) or keys.PRONE.on(who):
        return
    yield from _footwork(state, who, foe)
    yield from _haul_off(state, who, foe)
    for item in who.items.values() if not melee.unusable(who, weapons.fists()) else ():
        if weapons.is_weapon(item) and not weapons.broken(item) and weapons.carried(item):
            yield from _with(state, who, foe, item)


def called(state: State, who: Character, foe: Character, place: str) -> Move | None:
    """With what reaches."""
    return blows.by_hand(state, who, foe, Manner("called-blow", called=place)) or blows.by_gun(
        state, who, foe, Manner("called-shot", called=place)
    )


def _can_strike(state: State, foe: Character, who: Character, further: int = 0) -> bool:
    """In its next turn. One that is floored spends that getting up."""
    if foe.side != "zombie":
        return True
    gap = ground.distance(state, who, foe) + further - movement.pace(foe)
    return gap <= ground.ADJACENT and not keys.FLOORED.on(foe)


def _out_of_reach(state: State, who: Character, further: int = 0) -> Price | None:
    exposed = any(_can_strike(state, foe, who, further) for foe in state.enemies(who))
    return None if exposed else stake("out-of-reach")


def _footwork(state: State, who: Character, foe: Character) -> Iterator[Move]:
    if not any(ground.adjacent(state, who, other) for other in state.enemies(who)):
        if not keys.AIMING.on(who):
            label = line("order-wait", who=who).noting(stake("aim", _AIMS_WHILE_WAITING))
            yield Move("wait", label.noting(_out_of_reach(state, who)), partial(_wait, who), worth=0.0)
    elif (metres := movement.pace(who)) and not state.count(keys.GAVE_GROUND.of(who)):
        blow = blows.by_hand(state, who, foe, _ONE_BLOW)
        if blow and isinstance(chance := blow.label.notes[0], Odds):
            safety = _out_of_reach(state, who, metres) or stake("back", metres, unit="m")
            label = blow.label.again().noting(chance, safety, stake("once"))
            yield Move(blow.key, label, partial(_give_ground, who, blow), "melee", blow.worth)


def _wait(who: Character, play: Play) -> None:
    blows.take_aim(play, who, _AIMS_WHILE_WAITING)
    play.detail(line("waits", who=who))


def _give_ground(who: Character, blow: Move, play: Play) -> None:
    blow.act(play)
    if can_act(who := play[who]) and play.state.enemies(who) and actions.has(play.state, who, "move"):
        actions.take(play, who, "move")
        play.once(keys.GAVE_GROUND.of(who))
        play.say(line("gives-ground", who=who), rule="zomb.solo-orders")
        for foe in play.state.enemies(who):
            ground.move(play, who, foe, -movement.pace(who))


def _haul_off(state: State, who: Character, foe: Character) -> Iterator[Move]:
    """Two tries at shoving it off a friend. It does the zombie no harm."""
    if ground.victim_of(state, foe) and ground.adjacent(state, who, foe):
        chance = 1 - (1 - chances.push(state, who, foe)) ** 2
        label = line("order-shove", who=who, foe=foe).noting(blows.odds_on(state, who, foe, chance))
        yield Move("shove", label, partial(_shove_off, who, foe), "rescue", 0.85 * chance)


def _shove_off(who: Character, foe: Character, play: Play) -> None:
    while (victim := ground.victim_of(play.state, play[foe])) and blows.ready(play.state, play[who]):
        actions.take(play, who, "skill")
        if not small_actions.push(play, play[who], play[foe]):
            play.say(line("still-held", who=who, target=foe))
        elif not keys.HELD.on(play[victim]):
            play.say(line("freed", who=victim))
    blows.fight(who, blows.targets(play.state, who, None), PLAINLY, play)


def _key_benefits(state: State, who: Character, foe: Character) -> Iterator[Move]:
    """The plain attack, with a perk behind it."""
    use = melee.at_hand(who)
    rules = {
        _FLURRY: use.has("martial-arts"),
        _FIT: 2 * now(who, keys.BREATH) <= breath_cap(who),
        "zomb.perk.killing-machine.key": True,
        "zomb.perk.weapon-master.key": True,
        "zomb.perk.marksman.key": True,
    }
    for rule, of_use in rules.items():
        perk = rule.split(".")[2]
        if of_use and (price := key_benefits.price_of(state, who, rule)):
            plain = (blows.by_gun if perk == "marksman" else blows.by_hand)(state, who, foe)
            if plain and plain.label.notes:
                label = line(f"order-{perk}", who=who).noting(price)
                yield evolve(plain, key=perk, label=label, act=partial(_call_on, who, rule, plain))


def _call_on(who: Character, rule: str, plain: Move, play: Play) -> None:
    if rule in (_FLURRY, _FIT):
        key_benefits.call_on(play, who, rule)
    else:
        play.once(keys.CALLING.of(who))
    plain.act(play)


def _with(state: State, who: Character, foe: Character, item: Item) -> Iterator[Move]:
    if item.slot and not item.ready:
        items = {
            key: evolve(one, ready=one is item) if one.slot == item.slot else one
            for key, one in who.items.items()
        }
        way = blows.by_gun if item.slot == "gun" else blows.by_hand
        if then := way(state, evolve(who, items=items), foe):
            chances = (note for note in then.label.notes if isinstance(note, Odds))
            label = line("order-draw", who=who, item=item).noting(*chances, stake("no-dodge"))
            yield evolve(
                then, key=f"draw-{item.id}", label=label, act=partial(_change_weapon, who, foe, item)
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
        *[line("glance-near")] * (dead and metres > ground.ADJACENT and _can_strike(state, foe, who)),
    ]
