"""The chance of a breach, from trial runs on dice of their own. It is for the screen alone."""

from functools import lru_cache
from random import Random

from attrs import evolve, frozen

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import cast
from deadlog.engine.rulebook.keys import AMMO
from deadlog.engine.rulesets import ruleset
from deadlog.events.entry import Command
from deadlog.events.records import Character, Pool, Setup
from deadlog.scenarios.script.model import Defence
from deadlog.scenarios.solo import facts
from deadlog.scenarios.solo.siege.wave import Field, Wave

TRIALS = 100
_BOUTS, _BLOWS = 6, 5  # tried for each defender
_rates: dict[str, float] = {}


@frozen(cache_hash=True)
class Arms:
    """The share of each defender's blows that destroy one."""

    by_hand: tuple[float, ...]
    by_gun: tuple[float | None, ...]
    ammo: int


@frozen
class Forecast:
    breach: float
    at: tuple[float, ...]  # each post


def shooters(state: State) -> list[bool]:
    return [bool(state.stock(AMMO) and who.readied("gun")) for who in facts.able(state)]


def arms_of(state: State, *, guns: bool) -> Arms:
    people = facts.able(state)
    return Arms(
        tuple(_rate(state, who, False) for who in people),
        tuple(
            _rate(state, who, True) if guns and armed else None
            for who, armed in zip(people, shooters(state), strict=True)
        ),
        state.stock(AMMO) * guns,
    )


def _rate(state: State, who: Character, shoot: bool) -> float:
    rested = evolve(who, pools={name: Pool(pool.max, pool.max) for name, pool in who.pools.items()})
    setup = evolve(state.setup, seed="", script={}, typed_dice=False)
    key = repr((setup, rested, shoot))
    if key not in _rates:
        if len(_rates) > 200:
            _rates.clear()
        _rates[key] = _try_blows(setup, rested, shoot)
    return _rates[key]


def _try_blows(setup: Setup, who: Character, shoot: bool) -> float:
    fell = 0
    for bout in range(_BOUTS):
        yard = State(evolve(setup, seed=f"forecast-{bout}"), characters={who.id: who}, stores={AMMO: 99})
        play = Play(ruleset(setup.rules), yard, Command("forecast"), assume_defaults=True)
        foe = None
        with play.hushed():
            for _ in range(_BLOWS):
                foe = foe if foe and play[foe].in_play else cast.spawn(play)
                play.rules.combat.defend_wall(play, play[who], foe, shoot)
                fell += not play[foe].in_play
    return (fell + 0.5) / (_BOUTS * _BLOWS + 1)  # so few trials prove nobody hopeless


def thinned(field: Field, post: int, number: int) -> Field:
    """The special one is the last to go."""
    dead = tuple(max(0, n - number * (at == post)) for at, n in enumerate(field.dead))
    gone = post == field.press and number > field.dead[post]
    return evolve(field, dead=dead, special=None if gone else field.special)


def shored(field: Field, post: int, by: int) -> Field:
    return evolve(field, strength=tuple(max(0, n + by * (at == post)) for at, n in enumerate(field.strength)))


def flanks(field: Field) -> list[int]:
    """Where the strays may come."""
    return [post for post in range(len(field.dead)) if post != field.press] or [field.press]


@lru_cache(maxsize=512)
def forecast(field: Field, arms: Arms, defence: Defence | None = None, post: int = 0) -> Forecast:
    """As things stand, or after spending a defence at a post."""
    luck, falls, breaches = Random(0), [0] * len(field.dead), 0
    shots = {who: rate is not None for who, rate in enumerate(arms.by_gun)}
    starts = [field]
    if defence:
        faces = range(1, defence.destroys + 1) or [0]
        starts = [shored(thinned(field, post, face), post, defence.shores) for face in faces]
    sides = flanks(field)

    def strike(who: int, _post: int, _special: bool) -> bool:
        return luck.random() < ((wave.shoots(who) and arms.by_gun[who]) or arms.by_hand[who])

    for trial in range(TRIALS):
        wave = Wave.on(starts[trial // len(sides) % len(starts)], shots, arms.ammo)
        wave.dead[sides[trial % len(sides)]] += field.strays
        wave.run(strike)
        breaches += bool(wave.broken)
        for broken in wave.broken:
            falls[broken] += 1
    return Forecast(breaches / TRIALS, tuple(fall / TRIALS for fall in falls))


def moved(field: Field, who: int, post: int) -> Field:
    return evolve(field, posted=(*field.posted[:who], post, *field.posted[who + 1 :]))
