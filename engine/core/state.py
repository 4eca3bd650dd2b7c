"""What the log adds up to. State is frozen and holds no history."""

from collections.abc import Mapping, Sequence

from attrs import Factory

from deadlog.engine.core.keys import Counter, StoreKey, WorkKey
from deadlog.engine.core.remembering import remembered
from deadlog.events.classes import record
from deadlog.events.fights import Reordered
from deadlog.events.records import Character, Json, Place, Question, Range, Setup

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
DAWN = 6 * HOUR


@record
class Fight:
    range: Range
    surprised: tuple[str, ...] = ()
    initiative: Mapping[str, tuple[int, ...]] = Factory(dict)
    round: int = 0
    acting: str = ""
    done: tuple[str, ...] = ()  # whose turn has begun this round
    attackers: tuple[str, ...] = ()  # who has attacked this round
    moves: tuple[Reordered, ...] = ()

    @property
    def order(self) -> list[str]:
        order = sorted(self.initiative, key=self.initiative.__getitem__, reverse=True)
        for move in self.moves:
            if move.who in order and move.after in ("", *order):
                order.remove(move.who)
                order.insert(order.index(move.after) + 1 if move.after else 0, move.who)
        return order


@record
class Mission:
    place: str
    team: tuple[str, ...]
    scouting: bool = False


@record
class Memory:
    day: int
    who: str = ""
    text: str = ""


@record
class Ending:
    won: bool
    reason: str
    id: str = ""


@record
class State:
    setup: Setup = Factory(Setup)
    dice: int = 0
    secret_dice: int = 0
    clock: int = DAWN
    day: int = 1
    session: int = 1
    characters: Mapping[str, Character] = Factory(dict)
    tallies: Mapping[str, Mapping[str, int]] = Factory(dict)
    fight: Fight | None = None
    distances: Mapping[str, int] = Factory(dict)
    drawn: int = 0  # zombies on their way toward a noise
    gunfire: bool = False  # since dawn
    stores: Mapping[str, int] = Factory(dict)
    sanctuary: Mapping[str, int] = Factory(dict)
    complications: int = 0
    places: Mapping[str, Place] = Factory(dict)
    mission: Mission | None = None
    scene: str = ""
    jobs: Mapping[str, str] = Factory(dict)
    memories: Mapping[str, Memory] = Factory(dict)
    inherited: tuple[str, ...] = ()
    prep: Mapping[str, Json] = Factory(dict)  # by the name of its file, the latest last
    whereabouts: str = ""  # at a table: the name of the place
    shown: Mapping[str, str] = Factory(dict)  # handouts that the players have, with their words
    question: Question | None = None
    ending: Ending | None = None

    @property
    def solo(self) -> bool:
        """Whether the program is the game master."""
        return not self.setup.gm

    @property
    def survivors(self) -> list[Character]:
        """The party, less those who are absent or out of play."""
        return [who for who in _in_play(self.characters) if who.side == "survivor"]

    @property
    def foes(self) -> list[Character]:
        return [who for who in self.characters.values() if who.hostile and not who.fate]

    @property
    def combatants(self) -> Sequence[Character]:
        """Who is still in the fight, in the order they act."""
        return _still_in(self.fight, self.characters) if self.fight else []

    def option(self, option: str) -> bool:
        return option in self.setup.options

    def count(self, counter: Counter) -> int:
        counts = self.tallies.get(counter.scope)
        return counts.get(counter.tally, 0) if counts else 0

    def stock(self, store: StoreKey) -> int:
        return self.stores.get(store, 0)

    def built(self, work: WorkKey) -> int:
        return self.sanctuary.get(work, 0)

    def distance(self, one: str, other: str) -> int | None:
        """None until one of the two has moved; the ruleset then goes by the fight's range."""
        return self.distances.get(pair(one, other))

    def enemies(self, who: Character) -> list[Character]:
        """Within the fight, when there is one."""
        hostile = who.hostile
        return [other for other in self.around(who) if other.hostile != hostile]

    def allies(self, who: Character) -> list[Character]:
        hostile = who.hostile
        return [other for other in self.around(who) if other.hostile == hostile]

    def around(self, who: Character) -> list[Character]:
        """Everyone else in play who is where `who` is: in the fight, on the mission or at home."""
        group = self.fight.initiative if self.fight else self.mission.team if self.mission else None
        others = [other for other in _in_play(self.characters) if other.id != who.id]
        return others if group is None else [one for one in others if (one.id in group) == (who.id in group)]


@remembered
def _in_play(characters: Mapping[str, Character]) -> Sequence[Character]:
    return [who for who in characters.values() if who.in_play]


@remembered
def _still_in(fight: Fight, characters: Mapping[str, Character]) -> Sequence[Character]:
    return [who for who in map(characters.get, fight.order) if who and not who.fate]


def pair(one: str, other: str) -> str:
    return f"{one} {other}" if one < other else f"{other} {one}"
