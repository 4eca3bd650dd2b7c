"""How one wave goes, given who strikes true. The real one and the forecast both run this."""

from collections.abc import Callable, Sequence

from attrs import frozen

from deadlog.engine.homebrew.behaviours import MOST_SCREAMS

RESERVE = -1  # in place of a post's number
BURST, DIGGING = 3, 2  # off a post
NARROW = 2  # the most that such a post loses in a round
ABREAST = {"cramped": 1, "tight": 3}  # the most who can strike at such a post
LONGEST = 30  # rounds, after which whatever is left is inside

# Who strikes, at which post, whether at the special one, whether it is a shot; gives whether it fell.
Strike = Callable[[int, int, bool, bool], bool]


@frozen(cache_hash=True)
class Field:
    """Posts and defenders go by their place in these tuples."""

    strength: tuple[int, ...]
    dead: tuple[int, ...]  # the ordinary ones at each post
    posted: tuple[int, ...]  # each defender's post
    traits: tuple[str, ...]  # each post's
    strays: int = 0  # who have not yet settled on a post
    press: int = 0  # the post of the main body, and of the special one
    special: tuple[str, ...] | None = None  # its behaviours

    def crowd(self, post: int) -> int:
        return self.dead[post] + (self.special is not None and post == self.press)

    @property
    def size(self) -> int:
        return sum(self.dead) + self.strays + (self.special is not None)


class Wave:
    """Runs until every post is clear or down."""

    def __init__(self, field: Field, shooters: Sequence[bool], ammo: int, strike: Strike) -> None:
        self.field, self.shooters, self.ammo, self._strike = field, shooters, ammo, strike
        self.strength, self.dead, self.posted = list(field.strength), list(field.dead), list(field.posted)
        self.special_at = None if field.special is None else field.press  # while it stands
        self.crossing: set[int] = set()  # defenders who are between two posts
        self.broken: list[int] = []
        self.screams = self.burst = self.scattered = 0
        self._habits = set(field.special or ())
        self._room = [ABREAST.get(trait, len(field.posted)) for trait in field.traits]

    def crowd(self, post: int) -> int:
        return self.dead[post] + (post == self.special_at)

    def at(self, post: int) -> list[int]:
        return [who for who, one in enumerate(self.posted) if one == post and who not in self.crossing]

    def run(self) -> None:
        pressed = list(filter(self.crowd, range(len(self.dead))))
        if self.ammo:
            self._volley()
        for post in pressed:
            if self.field.traits[post] == "overlooked":
                self._defend(post)
        pressed = list(filter(self.crowd, pressed))
        for round_ in range(LONGEST):
            if not pressed:
                return
            busy = pressed + self.broken
            for post in pressed:
                if not (post == self.special_at and round_ % 2 and "spits" in self._habits):
                    self._defend(post)
            self.crossing.clear()
            pressed = list(filter(self._push, pressed))
            for who, post in enumerate(self.posted if pressed else ()):
                if post not in busy:
                    self._cross(who, pressed)
        self.broken += pressed

    def _volley(self) -> None:
        """As they come up, each gun has a shot: at its own post, or failing that at the main body."""
        for who, post in enumerate(self.posted):
            post = post if post != RESERVE and self.crowd(post) else self.field.press
            if self.shooters[who] and self.ammo > 0 and self.crowd(post):
                self._blow(who, post)

    def _cross(self, who: int, pressed: Sequence[int]) -> None:
        """To the post nearest to falling. The reserve has lost a round by it, and anyone else loses two."""
        if self.posted[who] != RESERVE:
            self.crossing.add(who)
        self.posted[who] = min(pressed, key=self._need) if len(pressed) > 1 else pressed[0]

    def _need(self, post: int) -> tuple[bool, float]:
        there = self.posted.count(post)
        full = there >= self._room[post]
        return full, (self.strength[post] + 1) * (1 + there) / self.crowd(post)

    def _defend(self, post: int) -> None:
        room = self._room[post]
        for who, stands_at in enumerate(self.posted):
            if stands_at == post and who not in self.crossing:
                if not (room and (self.dead[post] or post == self.special_at)):
                    return
                room -= 1
                self._blow(who, post)

    def _reaches(self, shot: bool) -> bool:
        """An armoured one is in front, one that lurks is under the guns, and any other hangs back."""
        habits = self.field.special or ()
        return "armoured" in habits or shot != ("lurks" in habits)

    def _blow(self, who: int, post: int) -> None:
        shot = self.ammo > 0 and self.shooters[who]
        at_special = post == self.special_at and (self._reaches(shot) or not self.dead[post])
        self.ammo -= shot
        if not self._strike(who, post, at_special, shot):
            return
        if not at_special:
            self.dead[post] -= 1
        elif "armoured" in self._habits:
            self._habits.remove("armoured")
        else:
            self.special_at = None
            if "bursts" in self._habits and not shot:
                self.burst = min(BURST, self.strength[post])
                self.strength[post] -= self.burst
            if "leads" in self._habits:
                self.scattered = self.dead[post] // 2
                self.dead[post] -= self.scattered

    def _push(self, post: int) -> bool:
        """Gives whether they are still at it afterward."""
        if not (crowd := self.crowd(post)):
            return False
        trait, habits = self.field.traits[post], self._habits if post == self.special_at else ()
        torn = (crowd + 1) // 2 + ("leads" in habits) + (trait == "brittle")
        torn = min(torn, NARROW) if trait == "narrow" else torn
        self.strength[post] -= torn + DIGGING * ("lurks" in habits)
        if self.strength[post] <= 0:
            self.strength[post] = 0
            self.broken.append(post)
            return False
        if "screams" in habits and self.screams < MOST_SCREAMS:
            self.screams += 1
            self.dead[post] += 1
        return True
