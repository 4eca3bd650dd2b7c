"""What a rulebook must answer. The day loop and the table ask nothing else of it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from deadlog.engine.play import Play
from deadlog.engine.rules import Rule, Switch
from deadlog.engine.state import State
from deadlog.engine.terms import (
    Attempt,
    Comfort,
    Concept,
    Deed,
    Gear,
    Harm,
    Horror,
    Move,
    Night,
    Portrait,
    Task,
    Vitals,
)
from deadlog.engine.verbs import Verb
from deadlog.events.records import Character, Condition, Item, Json

Initiative = Mapping[str, tuple[int, ...]]


class Ruleset(ABC):
    """A method that is not abstract is a hook that a rulebook without such a rule leaves alone.

    Methods that are given a State only look; those given a Play roll, ask and emit. The ones that
    return a Character leave it to the caller to emit Joined, under an id of the caller's choosing.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    labels: ClassVar[Mapping[str, str]] = {}  # pools and scores as the book spells them: "hp" is "HP"
    health_pool: ClassVar[str] = ""
    morale_pool: ClassVar[str] = ""
    morale_word: ClassVar[str] = ""  # what `hearten` and `horrify` move, if anything, for an option's label
    conscience_word: ClassVar[str] = ""  # likewise for `weigh_deed`
    locations: ClassVar[Sequence[str]] = ()  # what `hurt WHO N LOCATION` accepts
    foe_kinds: ClassVar[Sequence[str]]  # with "zombie", a random one, and "raider"
    switches: ClassVar[Sequence[Switch]] = ()
    round_seconds: ClassVar[int] = 6

    @abstractmethod
    def reference(self) -> Sequence[Rule]: ...

    @abstractmethod
    def verbs(self) -> Sequence[Verb]:
        """Its own commands, `check` and `attack` among them. One named like a common one replaces it."""

    # Characters

    @abstractmethod
    def read_sheet(self, play: Play, sheet: Json) -> Character:
        """Raise Faults with everything that is wrong; `say` what is legal but unwise, as a warning."""

    @abstractmethod
    def write_sheet(self, who: Character) -> dict[str, Any]:
        """What `read_sheet` reads."""

    @abstractmethod
    def build_survivor(self, play: Play, name: str) -> Character:
        """The guided builder: a run of `ask_text` questions that show the budget left."""

    @abstractmethod
    def make_survivor(self, play: Play, concept: Concept) -> Character:
        """Without gear."""

    @abstractmethod
    def make_foe(self, play: Play, kind: str) -> Character:
        """The caller names it."""

    @abstractmethod
    def portray(self, state: State, who: Character) -> Portrait: ...

    @abstractmethod
    def vitals(self, who: Character) -> Vitals: ...

    def joined(self, play: Play, who: Character) -> None:
        """Somebody who is not a foe has just entered play."""

    def old_friend(self, play: Play) -> Character | None:
        """A survivor of an earlier campaign who could be met now, from the setup's legacies."""
        return None

    # Gear

    @abstractmethod
    def catalogue(self) -> Sequence[str]:
        """The names that `make_item` knows, beside each Gear."""

    @abstractmethod
    def make_item(self, kind: Gear | str) -> Item:
        """A plain item of that name when the rulebook has no such thing."""

    @abstractmethod
    def benefit(self, state: State, who: Character, item: Item) -> float:
        """How much good it would do them, to compare with what they have ready in its slot."""

    @abstractmethod
    def wear_out(self, play: Play, who: Character) -> bool:
        """Bad luck damages their weapon. False when they have none."""

    # Tasks. Difficulty 0 is ordinary; each point is worth about a tenth of the chance.

    @abstractmethod
    def chance(
        self, state: State, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
    ) -> float: ...

    @abstractmethod
    def attempt(
        self, play: Play, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
    ) -> Attempt: ...

    @abstractmethod
    def check_odds(self, state: State, who: Character, what: str) -> tuple[float, str]:
        """The chance of `check WHO WHAT`, and the sum in words: "d6 +1 Search, needs 7"."""

    @abstractmethod
    def jobs(self, state: State, who: Character, company: Sequence[Character]) -> Sequence[Move]:
        """Worthwhile uses of a shift at home with `company`: treating, cooking, teaching. Always "rest"."""

    def outlay(self, who: Character, materials: int) -> int:
        """What they use up on work that would take anybody else that many."""
        return materials

    def needs(self, who: Character) -> Sequence[str]:
        """Stores that they in particular draw on, so that a haul can be spent on them."""
        return ()

    def venture_in(self, play: Play, team: Sequence[Character]) -> None:
        """A solo team is at the door of a place."""

    # Fights. engine/fights.py keeps the order and calls these.

    @abstractmethod
    def initiative(self, play: Play, combatants: Sequence[Character], known: Initiative) -> Initiative:
        """A rank for everyone, asked each round and for a latecomer. `known` is the last answer."""

    @abstractmethod
    def moves(self, state: State, who: Character) -> Sequence[Move]:
        """Two to four ways for a survivor to spend this whole turn; none when they cannot act."""

    @abstractmethod
    def foe_turn(self, play: Play, foe: Character) -> None: ...

    @abstractmethod
    def peril(self, state: State, who: Character) -> str:
        """A sentence when a survivor is in such danger that the player should decide the next move."""

    @abstractmethod
    def escape_chance(self, state: State, who: Character) -> float: ...

    @abstractmethod
    def escape(self, play: Play, who: Character) -> None:
        """They get away in any case; the roll decides what it costs."""

    @abstractmethod
    def defend_wall(self, play: Play, who: Character, foe: Character, *, shoot: bool) -> None:
        """One attack from safety on a zombie at the wall, outside any fight. Any hit finds the head."""

    def fight_began(self, play: Play) -> None: ...

    def spent(self, state: State, who: Character) -> bool:
        """They acted ahead of their turn and have nothing left for it, so the order passes over them."""
        return False

    def turn_began(self, play: Play, who: Character) -> None: ...

    def round_ended(self, play: Play) -> None: ...

    def left_fight(self, play: Play, who: Character) -> None:
        """They fled or were taken off the table: let go of them."""

    def fight_ended(self, play: Play) -> None:
        """Called while the fight is still in state."""

    @abstractmethod
    def patch_up(self, play: Play, team: Sequence[Character]) -> None:
        """After a solo fight or a mishap: see to whoever is dying or bleeding, until it is settled."""

    # Harm and heart

    @abstractmethod
    def hurt(self, play: Play, who: Character, amount: int, location: str = "") -> None:
        """The GM's word, with everything that follows from it."""

    @abstractmethod
    def heal(self, play: Play, who: Character, amount: int) -> None: ...

    @abstractmethod
    def harm(self, play: Play, who: Character, harm: Harm, cause: str) -> None: ...

    @abstractmethod
    def infect(self, play: Play, who: Character) -> None: ...

    @abstractmethod
    def kill(self, play: Play, who: Character, cause: str, killer: Character | None = None) -> None:
        """A death by the story, with the grief and the rising that follow one."""

    def horrify(self, play: Play, who: Character, horror: Horror, about: Character | None = None) -> None: ...

    def hearten(self, play: Play, who: Character, comfort: Comfort) -> None: ...

    def weigh_deed(self, play: Play, who: Character, deed: Deed, victim: Character | None = None) -> None: ...

    def shift_bond(self, play: Play, who: Character, other: Character, by: int) -> None: ...

    def reward(self, play: Play, who: Character, feat: str) -> None:
        """For a feat, such as securing an area, saving somebody or surviving a horde."""

    def reconcile(self, play: Play, who: Character) -> None:
        """The GM set one of their values by hand: bring what follows from it into line."""

    # Time. engine/clock.py moves it.

    def meals_needed(self, who: Character) -> int:
        return 3

    def evening(self, play: Play, party: Sequence[Character]) -> None:
        """What a solo party does for its spirits before bed."""

    @abstractmethod
    def pass_night(self, play: Play, night: Night) -> None:
        """Hunger, sleep and recovery. Ate and Slept are already emitted, and the clock moves afterward."""

    def time_passed(self, play: Play, since: int) -> None:
        """The clock moved outside a fight, never past a dawn or a condition's end."""

    def condition_ran_out(self, play: Play, who: Character, condition: Condition) -> None:
        """Its time came and it has been ended. `who` may be dead."""

    def dawn(self, play: Play) -> None: ...

    def end_session(self, play: Play) -> None:
        """Called before the session's tallies are cleared."""

    def campaign_ending(self, play: Play) -> None:
        """Called just before CampaignEnded."""
