"""How often each defender's blows tell, found by trying them on dice of their own."""

from attrs import evolve, frozen

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import cast
from deadlog.engine.rulebook.keys import AMMO
from deadlog.engine.rulesets import ruleset
from deadlog.events.entry import Command
from deadlog.events.records import Character, Pool, Setup
from deadlog.scenarios.solo import facts

BOUTS, BLOWS = 6, 4  # tried for each defender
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


def _try_blows(setup: Setup, who: Character, shoot: bool) -> float:
    fell = 0
    for bout in range(BOUTS):
        yard = State(evolve(setup, seed=f"forecast-{bout}"), characters={who.id: who}, stores={AMMO: 99})
        play = Play(ruleset(setup.rules), yard, Command("forecast"), assume_defaults=True)
        foe = None
        with play.hushed():
            for _ in range(BLOWS):
                foe = foe if foe and play[foe].in_play else cast.spawn(play)
                play.rules.combat.defend_wall(play, play[who], foe, shoot)
                fell += not play[foe].in_play
    return (fell + 0.5) / (BOUTS * BLOWS + 1)  # so few trials prove nobody hopeless
