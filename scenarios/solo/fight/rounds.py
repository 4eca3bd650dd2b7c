"""The menu of a round of orders, and that of one survivor's order."""

from collections.abc import Mapping, Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Menu, Pick
from deadlog.engine.mechanics import turn_order
from deadlog.engine.rulebook.keys import BEHAVIOURS
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.catalogue import Peril
from deadlog.engine.text.names import sentences
from deadlog.engine.text.words import Words
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.fight import barring, danger, forecast, grips, orders, parley
from deadlog.scenarios.solo.fight.orders import Order
from deadlog.scenarios.solo.telling import in_words
from deadlog.scenarios.solo.wording import line, stake

FOES_SHOWN, OTHER_TARGETS = 5, 3
A_CROWD = 3  # more than the team, from which barring the way is on the round's own menu
STRAGGLERS = 2  # who are finished off unasked, even by a team that has been given orders
_HINT = "A number changes that order. So does typing one: `attack WHO FOE`, `WHO falls back`."


def due(state: State, team: Sequence[Character], foes: Sequence[Character]) -> Menu | None:
    """Once a round, unless it is safe or they were told to fight on. A new peril stops it."""
    if state.count(keys.DECIDED) or not (waiting := orders.yet_to_act(state)):
        return None
    if changing := next((who for who in waiting if state.count(keys.ORDERING.of(who))), None):
        return _one_order(state, changing)
    perils = danger.perils(state, team)
    in_hand = state.count(keys.ORDERS_GIVEN) and len(foes) > STRAGGLERS  # the player has a plan
    calm = state.count(keys.FIGHTING_ON) or (not in_hand and danger.is_safe(state, foes))
    if calm and (danger.is_routine(state, perils, foes) or not danger.is_news(state, perils)):
        return None
    standing = {who.id: order for who in waiting if (order := orders.standing(state, who))}
    picks = [
        Pick(f"order:{who}", order.move.label.in_sentences(), partial(_change, who))
        for who, order in standing.items()
    ]
    picks.append(Pick("go", line("play-round"), partial(_play_round, perils), "bold"))
    picks.append(Pick("fight-on", line("fight-on"), partial(_fight_on, perils)))
    if not state.count(keys.GUNS) and len(foes) > 1 and facts.can_shoot(state):
        label = line("guns").noting(stake("worse-night"), stake("gm-gains"))
        picks.append(Pick("open-fire", label, lambda play: play.set(keys.GUNS, 1)))
    picks += [*_all_fall_back(state, standing), *_bar_the_way(state, standing)]
    picks += [*parley.approaches(state, waiting), *danger.ways_out(state, team, foes)]
    more = state.count(keys.WAITING)
    counts = {"round": turn_order.current(state).round, "left": in_words(len(foes)), "more": in_words(more)}
    heading = line("round-of-halves" if more else "round", **counts)
    text = " ".join([heading, *(sentences(peril.words) for peril in perils.values())])

    def rows() -> str:
        return "\n".join([text, *_field(state, waiting[0], foes), _team(state, team)])

    outlook = partial(forecast.forecast, state)
    return Menu("fight", rows, picks, _usual(state, picks, foes), _HINT, forecast=outlook)


def _way_back(state: State, who: Character, foe: Character | None) -> Order | None:
    """Somebody who is out of reach already stays there."""
    for move in orders.beyond_the_plain(state, who, foe):
        if move.key in ("fall-back", "wait") and orders.has_stake(move, ["out-of-reach"]):
            return Order(move.key, move, foe)
    return None


def _all_fall_back(state: State, standing: Mapping[str, Order]) -> list[Pick]:
    """One key in place of several, when that takes everybody out of reach."""
    backing = {}
    for who, order in standing.items():
        if not (way := _way_back(state, state.characters[who], order.foe)):
            return []
        backing[who] = way
    if all(way.key == standing[who].key for who, way in backing.items()):
        return []
    key = "all-wait" if all(way.key == "wait" for way in backing.values()) else "all-fall-back"

    def act(play: Play) -> None:
        for who, order in backing.items():
            orders.give(play, play[who], order.key, order.foe)

    return [Pick(key, line(key).noting(stake("out-of-reach")), act)]


def _bar_the_way(state: State, standing: Mapping[str, Order]) -> list[Pick]:
    """The likeliest to manage it. Anybody else can be told to from their own menu."""
    crowd = sum(foe.hostile for foe in state.combatants) >= len(facts.able(state)) + A_CROWD
    team = [state.characters[who] for who in standing if crowd]
    ways = [(who, move) for who in team for move in barring.moves(state, who, orders.foes_for(state, who))]
    if not ways or any(order.key == barring.KEY for order in standing.values()):
        return []
    who, move = max(ways, key=lambda way: orders.chance_of(way[1]) or 0)
    act = partial(orders.give, who=who, key=move.key, foe=standing[who.id].foe)
    return [Pick(move.key, move.label.in_sentences(), act)]


def _usual(state: State, picks: Sequence[Pick], foes: Sequence[Character]) -> str:
    """Enter runs from more than two to one, where running costs only the haul."""
    swamped = state.mission and len(foes) > 2 * len(facts.able(state)) and not state.count(keys.CHOSEN)
    ordered = state.count(keys.ORDERS_GIVEN) or state.count(keys.GUNS)
    return "flee" if swamped and not ordered and any(pick.key == "flee" for pick in picks) else "go"


def _notable_first(state: State, foes: Sequence[Character]) -> list[Character]:
    """So that a crowd does not push a screamer off the screen."""
    holders = grips.holders(state)
    return sorted(foes, key=lambda foe: (foe not in holders, not BEHAVIOURS.of(foe)))


def glance(state: State, foe: Character) -> list[Words]:
    """As it stands toward whoever is nearest."""
    gap = ruleset(state.setup.rules).combat.tracking.gap
    who = min(state.enemies(foe), key=lambda one: gap(state, one, foe) or 0)
    ways = [line(f"glance-{way}") for way in BEHAVIOURS.of(foe).split()]
    return [*ways, *orders.tactics_of(state).glance(state, who, foe)]


def _field(state: State, who: Character, foes: Sequence[Character]) -> list[str]:
    near = _notable_first(state, orders.foes_for(state, who))
    seen = [*near, *(foe for foe in foes if foe not in near and not foe.hidden)]
    shown = seen if len(seen) <= FOES_SHOWN else seen[: FOES_SHOWN - 1]
    width = max((len(foe.name) for foe in shown), default=0)
    rows = [f"  {foe.name:{width}}  {', '.join(glance(state, foe))}".rstrip() for foe in shown]
    return rows + [f"  {line('more-foes', n=in_words(len(seen) - len(shown)))}"] * (len(seen) > len(shown))


def _team(state: State, team: Sequence[Character]) -> str:
    rules = ruleset(state.setup.rules)
    pools = [rules.health.pool, *rules.combat.tactics.reserves]
    pools = [pool for pool in pools if all(pool in who.pools for who in team)]
    figures = ", ".join(f"{who.name} {'/'.join(str(who.pools[pool].now) for pool in pools)}" for who in team)
    return f"  {'/'.join(rules.labels.get(pool, pool.title()) for pool in pools)}: {figures}" if pools else ""


def _change(who: str, play: Play) -> None:
    play.set(keys.ORDERING.of(who), 1)


def _play_round(perils: Mapping[str, Peril], play: Play) -> None:
    danger.heed(play, perils)
    play.once(keys.WATCHING)
    play.set(keys.FIGHTING_ON, 0)


def _fight_on(perils: Mapping[str, Peril], play: Play) -> None:
    danger.heed(play, perils)
    play.once(keys.FIGHTING_ON)


def _looks(state: State, foe: Character) -> tuple[str, ...]:
    return foe.kind, *glance(state, foe)


def choices(state: State, who: Character, now: Order) -> dict[str, Order]:
    """The order that stands, the others at the same foe, and an attack on the next few that differ."""
    found = {now.key: now} | {
        move.key: Order(move.key, move, now.foe) for move in orders.open_to(state, who, now.foe)
    }
    unlike = {_looks(state, now.foe): now.foe} if now.foe else {}
    for foe in _notable_first(state, orders.foes_for(state, who)):
        unlike.setdefault(_looks(state, foe), foe)
    for foe in [foe for foe in unlike.values() if foe != now.foe][:OTHER_TARGETS]:
        moves = orders.tactics_of(state).options(state, who, foe) if now.key == "shoot" else ()
        if move := next((one for one in moves if one.key == "shoot"), None) or orders.plain_attack(
            state, who, foe
        ):
            found[f"target:{foe.id}"] = Order(move.key, move, foe)
    return found


def _one_order(state: State, who: Character) -> Menu:
    now = orders.standing(state, who)
    assert now, "only somebody with an order is listed"
    quiet = not (state.gunfire or state.count(keys.GUNS))
    picks = []
    for key, order in choices(state, who, now).items():
        label = order.move.label.noting(stake("loud") if quiet and order.move.kind == "shoot" else None)
        picks.append(Pick(key, label.in_sentences(), partial(_give, who, order)))
    text = line("whose-order" if now.foe else "whose-order-alone", who=who, foe=now.foe)
    return Menu("order", text, picks, now.key, topic="fight")


def _give(who: Character, order: Order, play: Play) -> None:
    orders.give(play, who, order.key, order.foe)
    play.set(keys.ORDERING.of(who), 0)
