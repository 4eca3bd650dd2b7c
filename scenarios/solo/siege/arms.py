"""How often each defender's blows tell, found by trying them on dice of their own."""

from functools import lru_cache

from attrs import evolve, frozen

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import cast
from deadlog.engine.rulebook.keys import AMMO
from deadlog.engine.rulesets import ruleset
from deadlog.events.entry import Command
from deadlog.events.records import Character, Pool, Setup
from deadlog.scenarios.solo import facts

BLOWS = 24  # tried for each defender
_REMEMBERED = 200
_rates: dict[str, float] = {}


@frozen(cache_hash=True)
class Arms:
    """The share of each defender's blows that destroy one."""

    by_hand: tuple[float, ...]
    by_gun: tuple[float | None, ...]
    ammo: int


def shooters(state: State, *, guns: bool) -> list[bool]:
    return [bool(guns and state.stock(AMMO) and who.readied("gun")) for who in facts.able(state)]


def of(state: State, *, guns: bool) -> Arms:
    people = zip(facts.able(state), shooters(state, guns=guns), strict=True)
    return Arms(
        tuple(rate(state, who, False) for who in facts.able(state)),
        tuple(rate(state, who, True) if armed else None for who, armed in people),
        state.stock(AMMO) * guns,
    )


def rate(state: State, who: Character, shoot: bool) -> float:
    """It is tried on a rested copy with only a weapon, so that one trial lasts through most changes."""
    slots = ("melee", "gun") if shoot else ("melee",)
    copy = evolve(
        who,
        pools={name: Pool(pool.max, pool.max) for name, pool in who.pools.items()},
        items={key: item for key, item in who.items.items() if item.ready and item.slot in slots},
        conditions={key: one for key, one in who.conditions.items() if one.until is None},
        bonds={},
    )
    setup = Setup(rules=state.setup.rules, seed="", options=state.setup.options)
    key = repr((setup, copy, shoot))
    if key not in _rates:
        if len(_rates) > _REMEMBERED:
            _rates.clear()
        _rates[key] = _try_blows(setup, copy, shoot)
    return _rates[key]


@lru_cache(maxsize=8)
def _dummies(rules: str, options: tuple[str, ...]) -> list[Character]:
    """Some of the ordinary dead, as that rulebook makes them."""
    play = Play(
        ruleset(rules), State(Setup(rules, options=options)), Command("forecast"), assume_defaults=True
    )
    return [cast.spawn(play) for _ in range(BLOWS)]


def _try_blows(setup: Setup, who: Character, shoot: bool) -> float:
    """Each is struck until it falls, since wounds add up."""
    struck = fell = 0
    for foe in _dummies(setup.rules, setup.options):
        characters = {who.id: who, foe.id: foe}
        yard = State(evolve(setup, seed=foe.id), characters=characters, stores={AMMO: BLOWS})
        play = Play(ruleset(setup.rules), yard, Command("forecast"), assume_defaults=True)
        with play.hushed():
            while struck < BLOWS and play[foe].in_play:
                play.rules.combat.defend_wall(play, play[who], play[foe], shoot)
                struck += 1
        fell += not play[foe].in_play
        if struck == BLOWS:
            break
    return (fell + 0.5) / (BLOWS + 1)  # so few trials prove nobody hopeless
