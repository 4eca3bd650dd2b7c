"""How a wave is likely to go, from trial runs on dice of their own. It is for the screen alone."""

from functools import cache, lru_cache
from random import Random

from attrs import evolve

from deadlog.events.classes import record
from deadlog.scenarios.solo.siege.arms import Arms
from deadlog.scenarios.solo.siege.wave import Field, Wave

TRIALS = 48  # which three flanks and a d4 divide evenly


@record
class Forecast:
    breach: float
    at: tuple[float, ...]  # each post's chance of falling
    torn: int  # off the Wall, on average
    shots: int


@cache
def _luck(who: int, blow: int) -> list[float]:
    """One blow's roll in each trial. They are evenly spread, and every plan is tried on the same ones."""
    shuffler = Random(f"{who} {blow}")
    return sorted(((n + 0.5) / TRIALS for n in range(TRIALS)), key=lambda _: shuffler.random())


def thinned(field: Field, post: int, number: int) -> Field:
    """The special one is the last to go."""
    dead = tuple(max(0, n - number * (at == post)) for at, n in enumerate(field.dead))
    gone = post == field.press and number > field.dead[post]
    return evolve(field, dead=dead, special=None if gone else field.special)


def shored(field: Field, post: int, by: int) -> Field:
    return evolve(field, strength=tuple(max(0, n + by * (at == post)) for at, n in enumerate(field.strength)))


def moved(field: Field, who: int, post: int) -> Field:
    return evolve(field, posted=(*field.posted[:who], post, *field.posted[who + 1 :]))


def drawn_in(field: Field, strength: int, trait: str) -> Field:
    """The whole wave against everybody, at one inner post."""
    dead = sum(field.dead) + field.strays
    return Field((strength,), (dead,), (0,) * len(field.posted), (trait,), special=field.special)


def flanks(field: Field) -> list[int]:
    """Where the strays may come."""
    return [post for post in range(len(field.dead)) if post != field.press] or [field.press]


def _trial(number: int, field: Field, arms: Arms, flank: int) -> Wave:
    blows, by_hand, by_gun = [0] * len(field.posted), arms.by_hand, arms.by_gun

    def strike(who: int, _post: int, _special: bool, shot: bool) -> bool:
        blows[who] += 1
        return _luck(who, blows[who])[number] < ((shot and by_gun[who]) or by_hand[who])

    wave = Wave(field, arms.shooters, arms.ammo, strike)
    wave.dead[flank] += field.strays
    wave.run()
    return wave


@lru_cache(maxsize=512)
def forecast(field: Field, arms: Arms, post: int = 0, destroys: int = 0) -> Forecast:
    """As things stand, or after a die of `destroys` sides has thinned those at a post."""
    starts = [thinned(field, post, face) for face in range(1, min(destroys, TRIALS) + 1)] or [field]
    sides = flanks(field)
    waves = [
        _trial(n, starts[n // len(sides) % len(starts)], arms, sides[n % len(sides)]) for n in range(TRIALS)
    ]
    fallen = [post for wave in waves for post in wave.broken]
    return Forecast(
        (sum(bool(wave.broken) for wave in waves) + 0.5) / (TRIALS + 1),  # nothing is certain
        tuple(fallen.count(at) / TRIALS for at in range(len(field.dead))),
        round(sum(field.strength) - sum(sum(wave.strength) for wave in waves) / TRIALS),
        round(arms.ammo - sum(wave.ammo for wave in waves) / TRIALS),
    )
