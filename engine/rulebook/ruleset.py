"""A rulebook as a few parts. The day loop and the table ask nothing else of it.

A function that is given a State only looks; one that is given a Play rolls, asks and emits. A field with
a default is a hook that a rulebook without such a rule leaves alone. Functions can be neither compared nor
shown, and so neither can these records.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Protocol

from attrs import Factory

from deadlog.engine.core.keys import StatKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Verb
from deadlog.engine.rulebook.keys import PRACTICE
from deadlog.engine.rulebook.reference import HARD_LESSONS, Rule, Switch
from deadlog.engine.rulebook.vocabulary import (
    Attempt,
    Call,
    Comfort,
    Concept,
    Deed,
    Harm,
    Horror,
    Move,
    Night,
    Portrait,
    Rank,
    Task,
    Vitals,
)
from deadlog.engine.text.catalogue import Peril
from deadlog.engine.text.words import Cause, Words
from deadlog.events.classes import record
from deadlog.events.records import Character, Condition, Item, Json, Pool

Initiative = Mapping[str, tuple[int, ...]]
_Hook = Callable[[Play], None]
_OnOne = Callable[[Play, Character], None]
_Group = Sequence[Character]


def _nothing(*_: object) -> None:
    return None


def one_attack(state: State, who: Character) -> Mapping[str, Pool]:
    return {"action": Pool(int(not (state.fight and who.id in state.fight.attackers)), 1)}


@record(kw_only=True, eq=False)
class Tracking:
    """What a GM's tracker shows of a fight."""

    # What is left of this round's actions, by kind. A turn is spent with the first kind.
    actions: Callable[[State, Character], Mapping[str, Pool]] = one_attack
    gap: Callable[[State, Character, Character], int | None] = _nothing
    unit: str = ""
    holders: Callable[[State, Character], _Group] = lambda *_: ()
    rounds: Callable[[State, Character, Item], int | None] = (
        _nothing  # in a gun that is not fed from the stores
    )


@record(kw_only=True, eq=False)
class Sheets:
    """Those that give a Character leave it to the caller to emit Joined, under an id of its choosing."""

    read: Callable[[Play, Json], Character]  # raises Faults with all that is wrong; warns of the unwise
    write: Callable[[Character], dict[str, Any]]
    build: Callable[[Play, str], Character]  # a run of `ask_text` questions that show the budget left
    make_survivor: Callable[[Play, Concept], Character]  # without gear
    make_foe: Callable[[Play, str], Character]
    foe_kinds: Sequence[str]  # with "zombie", a random one, and "raider"
    portray: Callable[[State, Character], Portrait]
    reconcile: _OnOne  # the GM set a value by hand: bring what follows from it into line
    joined: _OnOne = _nothing  # not called for a foe
    old_friend: Callable[[Play], Character | None] = _nothing  # from the setup's legacies
    campaign_ending: _Hook = _nothing  # the moment to leave legacies


@record(kw_only=True, eq=False)
class Equipment:
    catalogue: Callable[[], Iterable[str]]  # the names that `make` knows, beside each Gear
    make: Callable[[str], Item]  # a plain item of that name when the rulebook has no such thing
    benefit: Callable[[State, Character, Item], float]  # to compare with what they have in its slot
    wear_out: Callable[[Play, Character], bool]  # bad luck damages their weapon; false when they have none
    loaded: StatKey | None = None  # the rounds in a gun, where it holds them apart from the stores
    describe: Callable[[Item], str] = lambda item: item.name
    as_found: Callable[[Play, Item], Item] = lambda _, item: item  # with its last owner's wear and fittings
    load: Callable[[Character], tuple[int, int] | None] = _nothing  # what they carry, and what they can


class Chance(Protocol):
    def __call__(
        self, state: State, who: Character, task: Task, difficulty: int = 0, helpers: _Group = (), /
    ) -> float: ...


class Try(Protocol):
    def __call__(
        self, play: Play, who: Character, task: Task, difficulty: int = 0, helpers: _Group = (), /
    ) -> Attempt: ...


@record(kw_only=True, eq=False)
class Checks:
    """Difficulty 0 is ordinary; each point is worth about a tenth of the chance."""

    chance: Chance
    _attempt: Try
    odds: Callable[[State, Character, str], tuple[float, str]]  # of `check WHO WHAT`, with its sum in words

    def attempt(
        self, play: Play, who: Character, task: Task, difficulty: int = 0, helpers: _Group = (), /
    ) -> Attempt:
        """Pass or fail, it is practice: twice as much for whoever leads as for a helper."""
        if play.state.option(HARD_LESSONS.id):
            for one in (who, *helpers):
                play.add(PRACTICE.of(one, task), 1 + (one is who))
        return self._attempt(play, who, task, difficulty, helpers)


@record(kw_only=True, eq=False, slots=True)
class Tactics:
    """What the one fighting AI, mechanics/tactics.py, needs to know."""

    ready: Callable[[State, Character], bool]  # to take a turn
    # Of a target for somebody: the lowest is fought first, and one with None not at all.
    urgency: Callable[[State, Character, Character], tuple[int, ...] | None]
    # Ways to spend a whole turn with that target, the plainest first.
    options: Callable[[State, Character, Character | None], Iterable[Move]]
    foe_turn: _OnOne
    peril: Callable[[State, Character], Peril | None]
    # Ways to spend a turn that are never proposed, and that a player may order. Their keys are logged.
    orders: Callable[[State, Character, Character], Iterable[Move]] = lambda *_: ()
    # One of `health.locations` to strike at, in a rulebook that has them.
    called: Callable[[State, Character, Character, str], Move | None] = _nothing
    # A few words on how a foe stands toward that survivor, the most telling first.
    glance: Callable[[State, Character, Character], Sequence[Words]]
    reserves: Sequence[str] = ()  # the pools beside health that a survivor spends in a fight


@record(kw_only=True, eq=False, slots=True)
class Combat:
    """mechanics/turn_order.py keeps the order and calls these."""

    # A rank for everyone, given the last answer. It is asked each round, and for a latecomer.
    initiative: Callable[[Play, _Group, Initiative], Initiative]
    tactics: Tactics
    escape_chance: Callable[[State, Character], float]
    escape: _OnOne  # they get away in any case; the roll decides what it costs
    # One attack from safety on a zombie at the wall, with a gun if true. Any hit finds the head.
    defend_wall: Callable[[Play, Character, Character, bool], None]
    # The share of those attacks that destroy an ordinary one. With None, it is found by trying them.
    wall_rate: Callable[[State, Character, bool], float | None] = _nothing
    tracking: Tracking
    round_seconds: int = 6
    spent: Callable[[State, Character], bool | None] = _nothing  # they acted early, and lose their turn
    began: _Hook = _nothing
    turn_began: _OnOne = _nothing
    round_ended: _Hook = _nothing
    left: Callable[[Play, Character], object] = (
        _nothing  # they fled or were taken off the table: let go of them
    )
    ended: _Hook = _nothing  # the fight is still in state


@record(kw_only=True, eq=False, slots=True)
class Health:
    pool: str
    locations: Sequence[str] = ()
    vitals: Callable[[Character], Vitals]
    hurt: Callable[[Play, Character, int, str], None]  # the GM's word, with a location or none
    heal: Callable[[Play, Character, int], None]
    harm: Callable[[Play, Character, Harm, Cause], None]
    infect: _OnOne
    kill: Callable[[Play, Character, Cause, Character | None], None]  # with the grief and the rising
    patch_up: Callable[[Play, _Group], None]  # after a solo fight: see to the dying, until it is settled


@record(kw_only=True, eq=False)
class Days:
    """mechanics/clock.py moves the time."""

    jobs: Callable[[State, Character, _Group], Sequence[Move]]  # at home, in that company. Always "rest"
    pass_night: Callable[[Play, Night], None]  # Ate and Slept are emitted; the clock moves afterward
    condition_ran_out: Callable[[Play, Character, Condition], None]  # it has ended, and they may be dead
    evening_jobs: Callable[[State, Character, _Group], Sequence[Move]] = (
        lambda *_: ()
    )  # they need no daylight
    meals_needed: Callable[[Character], int] = lambda _: 3
    outlay: Callable[[Character, int], int] = lambda _, materials: materials  # what they really use up
    needs: Callable[[Character], Sequence[str]] = lambda _: ()  # stores that they in particular draw on
    venture_in: Callable[[Play, _Group], None] = _nothing  # a solo team is at the door of a place
    evening: Callable[[Play, _Group], None] = _nothing
    time_passed: Callable[[Play, int], None] = _nothing  # outside a fight, since then; never past a dawn
    dawn: _Hook = _nothing


@record(kw_only=True, eq=False)
class Morale:
    horrify: Callable[[Play, Character, Horror, Character | None], None]
    hearten: Callable[[Play, Character, Comfort], None]
    pool: str = ""
    word: str = ""  # for an option's label; none where nothing is counted


@record(kw_only=True, eq=False)
class Conscience:
    weigh_deed: Callable[[Play, Character, Deed, Character | None], None]  # with its victim
    word: str


@record(kw_only=True, eq=False)
class Bonds:
    shift: Callable[[Play, Character, Character, int], None]


@record(kw_only=True, eq=False)
class Growth:
    reward: Callable[[Play, Character, Cause], None]  # for a feat, such as outlasting a horde
    purchases: Callable[[State, Character], Iterable[Move]] = (
        lambda *_: ()
    )  # the few best that they can afford
    end_session: _Hook = _nothing  # before the session's counters are cleared


@record(kw_only=True, eq=False)
class Lore:
    """What a story may teach or give."""

    rank: Callable[[Character, Task], Rank]
    traits: Callable[[], Mapping[str, str]] = dict  # each name with its key
    subject: Callable[[str, str], str] = lambda key, text: ""  # the choice that one needs, or a Refusal
    grant: Callable[[Play, Character, str, str, str], None] = _nothing  # a key, its subject, the rule to cite
    uses: Callable[[], Mapping[str, str]] = dict  # what can be called on: each name with its rule
    price: Callable[[State, Character, str], Call | None] = _nothing  # of a use; none when they cannot
    call: Callable[[Play, Character, Call, Character | None], None] = _nothing  # for somebody, perhaps


@record(kw_only=True, eq=False)
class Ruleset:
    id: str
    title: str
    reference: Callable[[], Sequence[Rule]]
    # `check` and `attack` among them. One named like a common one replaces it.
    verbs: Callable[[], Sequence[Verb]]
    switches: Sequence[Switch] = ()
    labels: Mapping[str, str] = Factory(dict)  # pools and scores as the book spells them: "hp" is "HP"
    sheets: Sheets
    equipment: Equipment
    checks: Checks
    load_combat: Callable[[], Combat]  # the largest part, which no first prompt needs
    health: Health
    days: Days
    lore: Lore
    morale: Morale | None = None
    conscience: Conscience | None = None
    bonds: Bonds | None = None
    growth: Growth | None = None

    @cached_property
    def combat(self) -> Combat:
        return self.load_combat()

    @property
    def morale_pool(self) -> str:
        return self.morale.pool if self.morale else ""
