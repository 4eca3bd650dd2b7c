"""What a solo player may order beyond the plain turn. Each gains something and gives something up."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import battlefield, turn_order
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import breath_cap, die, now
from deadlog.engine.rulesets.zombocalypse.checks import checks, key_benefits
from deadlog.engine.rulesets.zombocalypse.combat import chances, melee, movement, shooting, zombies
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
_ONE_BLOW = Manner("parting-blow", keeps=1)
_AIMS_WHILE_WAITING = 2
ROOM = {"close": 2, "near": 3, "far": 4}  # times that each can fall back, by how the fight opened
_RULE = "zomb.solo-orders"
_FLURRY, _FIT = "zomb.perk.martial-arts.key", "zomb.perk.fit.key"


def orders(state: State, who: Character, foe: Character) -> Iterator[Move]:
    whole_turn = actions.left(state, who)[0] >= 2 and not keys.PRONE.on(who)
    if whole_turn:
        yield from _footwork(state, who, foe)
    yield from filter(None, (blows.by_hand(state, who, foe, manner) for manner in BY_HAND))
    yield from filter(None, (blows.by_gun(state, who, foe, manner) for manner in BY_GUN))
    # A clean hit finds the head on the same roll as a called one, and a lower roll still hits.
    if foe.side != "zombie" or not (state.option("clean-hit") or keys.FLOORED.on(foe)):
        head = called(state, who, foe, "head")
        yield from [head] if head and any(note.values["chance"] for note in _chances(head)) else []
    yield from _key_benefits(state, who, foe)
    if not whole_turn or keys.HELD.on(who):
        return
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
    """Once they are `further` off. A quicker foe has its turn before they can get there."""
    sooner = battlefield.acting_before(state, who)
    exposed = any(
        _can_strike(state, foe, who, 0 if foe.id in sooner else further) for foe in state.enemies(who)
    )
    return None if exposed else stake("out-of-reach")


def _footwork(state: State, who: Character, foe: Character) -> Iterator[Move]:
    engaged = any(ground.adjacent(state, who, other) for other in state.enemies(who))
    if not engaged:
        aim = stake("aim", max(_AIMS_WHILE_WAITING, keys.AIMING.level(who)))
        label = line("order-wait", who=who).noting(aim)
        yield Move("wait", label.noting(_out_of_reach(state, who)), partial(_wait, who), worth=0.0)
    room = ROOM[turn_order.current(state).range] - state.count(keys.GAVE_GROUND.of(who))
    if room > 0 and (metres := movement.pace(who)) and (engaged or not _out_of_reach(state, who)):
        first = _before_falling_back(state, who, foe)
        safety = _out_of_reach(state, who, metres) or stake("back", metres, unit="m")
        label = first.label.noting(safety, stake("room", room - 1))
        yield evolve(first, key="fall-back", label=label, act=partial(_give_ground, who, first))


def _before_falling_back(state: State, who: Character, foe: Character) -> Move:
    """The action that is not spent moving."""
    if grips := ground.holders(state, who):
        chance = chances.shove(state, who, max(grips, key=lambda grip: die(grip, keys.MEAT)))
        label = line("order-break-away", who=who).noting(odds("to-get-loose", chance))
        return Move("", label, partial(_shove_once, who), "rescue", 0.1 + 0.85 * chance)
    if blow := blows.by_hand(state, who, foe, _ONE_BLOW):
        return evolve(blow, label=blow.label.again().noting(*_chances(blow)))
    return Move("", line("order-fall-back", who=who), lambda play: None, worth=0.0)


def _chances(move: Move) -> list[Odds]:
    return [note for note in move.label.notes if isinstance(note, Odds)]


def _shove_once(who: Character, play: Play, *, again: bool = False) -> None:
    actions.take(play, who, "skill")
    zombies.shove(play, play[who], again=again)


def _wait(who: Character, play: Play) -> None:
    blows.take_aim(play, who, max(0, _AIMS_WHILE_WAITING - keys.AIMING.level(play[who])))
    play.detail(line("waits", who=who))


def _give_ground(who: Character, first: Move, play: Play) -> None:
    """One who is still held tries again instead."""
    first.act(play)
    if not (play.state.enemies(who := play[who]) and actions.has(play.state, who, "move")):
        return
    if keys.HELD.on(who):
        _shove_once(who, play, again=True)
        return
    actions.take(play, who, "move")
    play.add(keys.GAVE_GROUND.of(who))
    play.say(line("gives-ground", who=who), rule=_RULE)
    for foe in play.state.enemies(who):
        ground.move(play, who, foe, -movement.pace(who))


def _haul_off(state: State, who: Character, foe: Character) -> Iterator[Move]:
    """Two tries at shoving it off a friend. It does the zombie no harm."""
    if ground.victim_of(state, foe) and ground.adjacent(state, who, foe):
        chance = 1 - (1 - chances.push(state, who, foe)) ** 2
        label = line("order-shove", who=who, foe=foe).noting(blows.odds_on(state, who, foe, chance))
        yield Move("shove", label, partial(_shove_off, who, foe), "rescue", 0.85 * chance)


def _shove_off(who: Character, foe: Character, play: Play) -> None:
    told = False
    while (victim := ground.victim_of(play.state, play[foe])) and blows.ready(play.state, play[who]):
        actions.take(play, who, "skill")
        if not small_actions.push(play, play[who], play[foe]):
            if not told:
                play.say(line("still-held", who=who, target=foe))
            told = True
        elif not keys.HELD.on(play[victim]):
            play.say(line("freed", who=victim))
    blows.fight(who, None, PLAINLY, play)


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
                label = line(f"order-{perk}", who=who).noting(*_chances(plain) * (rule != _FLURRY), price)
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
            label = line("order-draw", who=who, item=item).noting(*_chances(then), stake("no-dodge"))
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
