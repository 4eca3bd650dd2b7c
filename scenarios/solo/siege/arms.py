"""How often each defender's blows tell: by the rulebook's sums, or by trying them on dice of their own."""

from functools import cached_property, lru_cache

from attrs import evolve, field

from deadlog.engine.core.play import Play
from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import cast
from deadlog.engine.rulebook.keys import AMMO, PERSON
from deadlog.engine.rulesets import ruleset
from deadlog.events.classes import record
from deadlog.events.entry import Command
from deadlog.events.records import Character, Pool, Setup
from deadlog.scenarios.solo import facts

BLOWS = 24  # tried for each defender


@record
class Arms:
    """The share of each defender's blows that destroy one."""

    by_hand: tuple[float, ...]
    by_gun: tuple[float | None, ...]
    ammo: int

    @cached_property
    def shooters(self) -> list[bool]:
        return [rate is not None for rate in self.by_gun]


def shooters(state: State, *, guns: bool) -> list[bool]:
    return [bool(guns and state.stock(AMMO) and who.readied("gun")) for who in facts.able(state)]


def of(state: State, *, guns: bool) -> Arms:
    people = zip(facts.able(state), shooters(state, guns=guns), strict=True)
    return Arms(
        tuple(rate(state, who, False) for who in facts.able(state)),
        tuple(rate(state, who, True) if armed else None for who, armed in people),
        state.stock(AMMO) * guns,
    )


@record
class _Trial:
    rules: str
    options: tuple[str, ...]
    who: Character = field(hash=False)  # it has no hash, and is only compared
    shoot: bool
    name: str  # for the hash, in its place


@remembered
def rate(state: State, who: Character, shoot: bool) -> float:
    setup, who = state.setup, _rested(who, shoot)
    if (exact := ruleset(setup.rules).combat.wall_rate(state, who, shoot)) is not None:
        return exact
    return _try_blows(_Trial(setup.rules, setup.options, who, shoot, who.name))


@remembered
def _rested(who: Character, shoot: bool) -> Character:
    """With only a weapon, so that one trial lasts through most changes.

    It is none of the scenario's people, whom a rulebook may stop to offer things.
    """
    slots = ("melee", "gun") if shoot else ("melee",)
    return evolve(
        who,
        pools={name: Pool(pool.max, pool.max) for name, pool in who.pools.items()},
        items={key: item for key, item in who.items.items() if item.ready and item.slot in slots},
        conditions={key: one for key, one in who.conditions.items() if one.until is None},
        bonds={},
        details={key: text for key, text in who.details.items() if key != PERSON},
    )


@lru_cache(maxsize=8)
def _dummies(rules: str, options: tuple[str, ...]) -> list[Character]:
    """Some of the ordinary dead, as that rulebook makes them."""
    play = Play(
        ruleset(rules), State(Setup(rules, options=options)), Command("forecast"), assume_defaults=True
    )
    return [cast.spawn(play) for _ in range(BLOWS)]


@lru_cache(maxsize=256)
def _try_blows(trial: _Trial) -> float:
    """Each is struck until it falls, since wounds add up."""
    setup, who = Setup(trial.rules, options=trial.options), trial.who
    struck = fell = 0
    for foe in _dummies(setup.rules, setup.options):
        characters = {who.id: who, foe.id: foe}
        yard = State(evolve(setup, seed=foe.id), characters=characters, stores={AMMO: BLOWS})
        play = Play(ruleset(setup.rules), yard, Command("forecast"), assume_defaults=True)
        with play.hushed():
            while struck < BLOWS and play[foe].in_play:
                play.rules.combat.defend_wall(play, play[who], play[foe], trial.shoot)
                struck += 1
        fell += not play[foe].in_play
        if struck == BLOWS:
            break
    return (fell + 0.5) / (BLOWS + 1)  # so few trials prove nobody hopeless
