"""Starting a solo fight, and the ways out of one."""

from collections.abc import Sequence

from deadlog.engine.core.keys import WorkKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.homebrew import behaviours, making
from deadlog.engine.homebrew.model import FoeSpec
from deadlog.engine.mechanics import heart, turn_order
from deadlog.engine.mechanics.changes import change_sanctuary, change_store, draw_zombies
from deadlog.engine.rulebook.keys import AMMO, FOOD, MATERIALS, MEDKITS
from deadlog.engine.text.words import Price
from deadlog.events.records import Character, Range
from deadlog.scenarios.script.language import foe_kind
from deadlog.scenarios.script.model import MAX_CROWD, Work
from deadlog.scenarios.solo import facts, keys, progress, scenes
from deadlog.scenarios.solo.people import fallen
from deadlog.scenarios.solo.telling import in_words, stock_line, take_turns
from deadlog.scenarios.solo.town import specials
from deadlog.scenarios.solo.wording import because, line, stake

HOLDING_THE_DOOR = 2  # the difficulty of living through it
BADLY_HURT = 0.5  # of their health
SPOTTING_A_LURKER = 2
_PORTABLE = (FOOD, MATERIALS, MEDKITS, AMMO)


def gather(play: Play, number: int, kind: str = "zombie") -> list[Character]:
    """Foes with a look of their own. One of the party's dead may be among them."""
    script, place = facts.script_of(play.state), facts.here(play.state)
    spec, number = facts.spec_of(play.state, place) if place else None, min(number, MAX_CROWD)
    friend = fallen.wanderer(play.state) if kind == "zombie" and number else None
    foes = [fallen.come_back(play, friend)] if friend else []
    if kind == "zombie" and number > len(foes) and (special := specials.roused(play)):
        foes += gather(play, 1, special)
    looks = list(spec.looks) if spec and kind == "zombie" else []
    if not (place and looks and play.once(keys.LOOKS.of(place.id))):
        looks = []
    if spec and spec.foe and kind == "zombie" and play.state.scene not in scenes.ON_THE_WAY:
        kind = foe_kind(spec.foe)
    wanted, own = number - len(foes), script.foes.get(kind)
    looks += _looks_of(own, kind, play.state) if own else []
    side = "raider" if "raider" in (kind, *(own.like if own else ())) else "zombie"
    looks += take_turns(play, f"{side}-look", script.lines[f"{side}-look"], max(0, wanted - len(looks)))
    return foes + [making.spawn(play, kind, name=look) for look in looks[:wanted]]


def _looks_of(spec: FoeSpec, key: str, state: State) -> list[str]:
    """No two on the field share one."""
    name = (spec.name or key.replace("-", " ")).removeprefix("the ")
    taken = {who.name for who in state.characters.values()}
    counted = (f"the {nth}{name}" for nth in ("", "second ", "third ", "fourth "))
    return [look for look in spec.looks or counted if look not in taken]


def _lain_in_wait(play: Play, foes: Sequence[Character]) -> bool:
    lurker = next((foe for foe in foes if behaviours.has(foe, "lurks")), None)
    if lurker is None or not facts.able(play.state):
        return False
    leader, helpers, _ = facts.best_at(play.state, facts.able(play.state), "notice", SPOTTING_A_LURKER)
    seen = play.rules.checks.attempt(play, leader, "notice", SPOTTING_A_LURKER, helpers).passed
    play.say(line("lurker-seen" if seen else "lurker-springs", who=leader, foe=lurker), rule="homebrew.lurks")
    return not seen


def start(
    play: Play,
    number: int,
    kind: str = "zombie",
    *,
    opening: Range = "near",
    surprised: bool = False,
    halves: bool = False,
    chosen: bool = False,
    guns: bool = False,
) -> None:
    """Foes already on the table are in it too. The player is asked about one that was not `chosen`."""
    first = (number + 1) // 2 if halves else number
    foes = gather(play, first, kind)
    if play.state.fight:
        turn_order.join(play, foes)
        return
    surprised = surprised or _lain_in_wait(play, foes)
    team = facts.present(play.state)
    everyone = [*team, *(foe for foe in play.state.foes if not foe.hidden)]
    with play.quietly():
        turn_order.begin(
            play, everyone, opening="close" if surprised else opening, surprised=team if surprised else ()
        )
    for who in team:
        play.set(keys.CAME_HURT.of(who), facts.vitals(play.state, who).health <= BADLY_HURT)
    play.set(keys.WAITING, number - first)
    play.set(keys.CHOSEN, chosen)
    play.set(keys.GUNS, guns)


def sum_up(play: Play) -> None:
    """The kills and the shots that went untold."""
    state = play.state
    kills = [(who, n) for who in state.survivors if (n := state.count(keys.KILLS_UNTOLD.of(who)))]
    if kills:
        (who, n), rest = kills[0], [line("kills-too", who=who, n=in_words(n)) for who, n in kills[1:]]
        play.say(line("kills", all=[line("kills-first", who=who, n=in_words(n)), *rest]))
    if shots := state.count(keys.SHOTS):
        play.say(line("shots-fired", shots=shots, left=state.stock(AMMO)))
    for counter in (keys.SHOTS, *(keys.KILLS_UNTOLD.of(who) for who, _ in kills)):
        play.set(counter, 0)


def finish(play: Play, outcome: str) -> None:
    sum_up(play)
    with play.quietly():
        turn_order.end(play, outcome)
    fallen.clear_the_field(play)
    progress.patch_up(play)


def run(play: Play, left: Sequence[Character] = ()) -> None:
    """Everyone else gets away, at whatever cost the rulebook asks."""
    runners = [who for who in facts.able(play.state) if who not in left]
    for who in left:
        stock_line(play, "left-behind", who=who)
        fallen.die_alone(play, who, because("left-behind"))
        if play[runners[0]].in_play:
            heart.weigh_deed(play, play[runners[0]], "abandon", who)
    for who in runners:
        if play[who].in_play:
            play.rules.combat.escape(play, play[who])
    _get_away(play)


def hold_the_door(play: Play, holder: Character) -> None:
    """The others get clear without a roll, and carry their wounded."""
    stock_line(play, "hold-the-door", who=holder)
    if play.rules.checks.attempt(play, holder, "endure", HOLDING_THE_DOOR).passed:
        stock_line(play, "held-and-lived", who=holder)
        play.rules.health.harm(play, play[holder], "scratch", because("holding-the-door"))
        if play[holder].in_play:
            heart.weigh_deed(play, play[holder], "rescue")
    else:
        stock_line(play, "held-and-died", who=holder)
        fallen.die_alone(play, holder, because("holding-the-door"))
    _get_away(play)


def _get_away(play: Play) -> None:
    for who in play.state.characters.values():
        if who.fate == "dead" and who.side == "survivor":
            fallen.leave_behind(play, who)
    state, place = play.state, facts.here(play.state)
    if place and state.scene not in scenes.ON_THE_WAY and facts.gives_orders(state):
        dead = sum(foe.side == "zombie" for foe in state.foes) + state.count(keys.WAITING)
        play.set(keys.STIRRED.of(place.id), dead + state.count(keys.CREPT))
    finish(play, "fled")
    retreat(play)


def retreat(play: Play) -> None:
    if not play.state.mission:
        abandon_home(play)
        return
    draw_zombies(play, -play.state.drawn, rule="solo.flee", cause=because("outrun"))
    if facts.present(play.state):
        stock_line(play, "fled")
    play.add(keys.HAUL, -(play.state.count(keys.HAUL) // 2))
    progress.go_to(play, scenes.RETURN)


def _at_stake(state: State) -> dict[str, Work]:
    works = facts.script_of(state).works
    return {key: work for key, work in works.items() if work.fragile and state.sanctuary.get(key)}


def price_of_abandoning(state: State) -> Price:
    dearest = sorted(_at_stake(state).values(), key=lambda work: -work.priority)[:2]
    return stake("home", lost=[*(work.name for work in dearest), stake("half-the-stores")])


def abandon_home(play: Play) -> None:
    """They come back when the place is empty, to wreckage and half their stores."""
    if not play.state.survivors:
        return
    if play.state.scene == scenes.HORDE:
        progress.go_to(play, scenes.SLEEP)
    stock_line(play, "abandoned")
    for work in _at_stake(play.state):
        change_sanctuary(
            play,
            WorkKey(work),
            -play.state.sanctuary.get(work, 0),
            rule="solo.abandon",
            cause=because("abandoned"),
        )
    for store in _PORTABLE:
        change_store(
            play, store, -(play.state.stock(store) // 2), rule="solo.abandon", cause=because("abandoned")
        )
    play.add(keys.WAKINGS, 2)
