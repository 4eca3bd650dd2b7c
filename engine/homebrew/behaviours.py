"""What sets a homebrew foe apart, under any rulebook. Each answers what a command has just done."""

from collections.abc import Iterator

from deadlog.engine.core.keys import PoolKey
from deadlog.engine.core.play import Play
from deadlog.engine.homebrew.model import Behaviour
from deadlog.engine.mechanics import cast, turn_order
from deadlog.engine.mechanics.changes import refill
from deadlog.engine.rulebook.keys import BEHAVIOURS, SCREAMS
from deadlog.engine.text.catalogue import because, line
from deadlog.events.characters import Described, Died, Healed, LeftPlay, Revived
from deadlog.events.fights import Attacked, RoundBegan
from deadlog.events.records import Character

MOST_SCREAMS = 3  # that are answered in one fight
DODGING_SPIT = -1  # its difficulty


def has(foe: Character, behaviour: Behaviour) -> bool:
    return behaviour in BEHAVIOURS.of(foe).split()


def react(play: Play) -> None:
    stirred = any(isinstance(event, (Died, RoundBegan)) for event in play.events)
    if not (stirred and any(BEHAVIOURS.of(who) for who in play.state.characters.values())):
        return
    new_round = any(isinstance(event, RoundBegan) and event.round > 1 for event in play.events)
    for foe, blow in list(_struck_down(play)):
        with play.secretly(foe.hidden):
            _fell(play, foe, blow)
    for foe in play.state.combatants if new_round else ():
        if has(foe, "screams") and play.add(SCREAMS.of(foe)) <= MOST_SCREAMS:
            play.say(line("screams", foe=foe), "warning", "homebrew.screams")
            turn_order.join(play, [cast.spawn(play, name="another of them" * play.state.solo)])
        if has(foe, "spits"):
            _spit(play, foe)


def _struck_down(play: Play) -> Iterator[tuple[Character, Attacked]]:
    """Not by the GM's word or by a trap."""
    blows: dict[str, Attacked] = {}
    for event in play.events:
        if isinstance(event, Attacked):
            blows[event.target] = event
        elif isinstance(event, Died) and event.who in blows and event.who in play.state.characters:
            yield play[event.who], blows[event.who]


def _fell(play: Play, foe: Character, blow: Attacked) -> None:
    if has(foe, "armoured"):
        get_up(play, foe)
        return
    killer = play.state.characters.get(blow.who)
    behind_the_wall = play.state.scene and not play.state.fight
    if has(foe, "bursts") and killer and killer.in_play and _up_close(killer, blow) and not behind_the_wall:
        play.say(line("bursts", foe=foe, who=killer), "warning", "homebrew.bursts")
        play.rules.health.harm(play, killer, "blow", because("burst", foe=foe))
    if has(foe, "leads"):
        _scatter(play, foe)


def _up_close(who: Character, blow: Attacked) -> bool:
    """What was thrown is no longer in the hand, and a gun is no melee weapon."""
    held = who.readied("melee")
    carried = any(item.name == blow.weapon for item in who.items.values())
    return bool(held and held.name == blow.weapon) or not (carried or blow.weapon not in ("", "fist"))


def get_up(play: Play, foe: Character) -> None:
    rule, rest = "homebrew.armoured", BEHAVIOURS.of(foe).replace("armoured", "").strip()
    play.say(line("armour-holds", foe=foe), "warning", rule)
    play.emit(Revived(who=foe.id, quiet=True, rule=rule))
    play.emit(Described(who=foe.id, detail=BEHAVIOURS, text=rest, rule=rule))
    for name, pool in foe.pools.items():
        refill(play, Healed, foe, PoolKey(name), pool.max - pool.now, rule=rule, cause=because("armour"))


def _scatter(play: Play, leader: Character) -> None:
    herd = [foe for foe in play.state.allies(leader) if foe.side == "zombie" and not foe.hidden]
    if leaving := herd[(len(herd) + 1) // 2 :]:
        play.say(line("scatters", foe=leader, n=len(leaving)), rule="homebrew.leads")
    for foe in leaving:
        play.rules.combat.left(play, play[foe])
        play.emit(LeftPlay(who=foe.id, fate="gone", cause=because("leaderless"), rule="homebrew.leads"))


def _spit(play: Play, foe: Character) -> None:
    rule, vitals = "homebrew.spits", play.rules.health.vitals
    if standing := [who for who in play.state.enemies(foe) if not vitals(who).down]:
        who = play.pick(standing, purpose="whom it spits at", rule=rule)
        dodged = play.rules.checks.attempt(play, who, "notice", DODGING_SPIT).passed
        play.say(line("spit-misses" if dodged else "spit-hits", foe=foe, who=who), rule=rule)
        if not dodged:
            play.rules.health.harm(play, play[who], "blow", because("bile"))
