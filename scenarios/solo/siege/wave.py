"""How one wave goes, given who strikes true. The real one and the forecast both run this."""

from collections.abc import Callable, Mapping

from attrs import Factory, define, frozen

from deadlog.engine.homebrew.behaviours import MOST_SCREAMS

RESERVE = -1  # in place of a post's number
BURST = 3  # off a post
LONGEST = 30  # rounds, after which whatever is left is inside

# Who strikes, at which post, whether at the special one; gives whether it fell.
Strike = Callable[[int, int, bool], bool]


@frozen(cache_hash=True)
class Field:
    """Posts and defenders go by their place in these tuples."""

    strength: tuple[int, ...]
    dead: tuple[int, ...]  # the ordinary ones at each post
    posted: tuple[int, ...]  # each defender's post
    strays: int = 0  # who have not yet settled on a post
    press: int = 0  # the post of the main body, and of the special one
    special: tuple[str, ...] | None = None  # its behaviours

    def crowd(self, post: int) -> int:
        return self.dead[post] + (self.special is not None and post == self.press)


@define
class Wave:
    """Runs until every post is clear or down."""

    field: Field
    shots: Mapping[int, bool]  # who has been told to shoot
    ammo: int
    strength: list[int]
    dead: list[int]
    posted: list[int]
    special: bool  # it is still standing
    broken: list[int] = Factory(list)
    screams: int = 0
    armour: bool = False

    @classmethod
    def on(cls, field: Field, shots: Mapping[int, bool], ammo: int) -> "Wave":
        lists = list(field.strength), list(field.dead), list(field.posted)
        return cls(
            field, shots, ammo, *lists, field.special is not None, armour="armoured" in (field.special or ())
        )

    def _has(self, post: int, behaviour: str) -> bool:
        return self.special and post == self.field.press and behaviour in (self.field.special or ())

    def crowd(self, post: int) -> int:
        return self.dead[post] + (self.special and post == self.field.press)

    def run(self, strike: Strike) -> None:
        pressed = [post for post in range(len(self.dead)) if self.crowd(post)]
        for round_ in range(LONGEST):
            if not pressed:
                return
            self._defend(pressed, round_, strike)
            for post in pressed:
                self._push(post)
            pressed = [post for post in pressed if self.crowd(post) and post not in self.broken]
        self.broken += pressed

    def _defend(self, pressed: list[int], round_: int, strike: Strike) -> None:
        """Whoever has nothing in front of them spends the round crossing to the post nearest to falling."""
        for who, post in enumerate(self.posted):
            if post in self.broken:
                continue
            if post == RESERVE or not self.crowd(post):
                needy = [one for one in pressed if self.crowd(one)]
                if needy and (round_ or post == RESERVE):
                    self.posted[who] = min(needy, key=self._lasts)
                if post != RESERVE or not needy:
                    continue
                if self.posted[who] == self.field.press and not round_:
                    continue  # held back, so late to where they were expected
            elif round_ % 2 and self._has(post, "spits"):
                continue
            self._blow(who, self.posted[who], strike)

    def _lasts(self, post: int) -> float:
        return (self.strength[post] + 1) * (1 + self.posted.count(post)) / self.crowd(post)

    def shoots(self, who: int) -> bool:
        return self.ammo > 0 and self.shots.get(who, False)

    def _blow(self, who: int, post: int, strike: Strike) -> None:
        """The special one hangs back, where only a shot reaches it until the rest are down."""
        shot = self.shoots(who)
        at_special = self.special and post == self.field.press and (shot or not self.dead[post])
        fell = strike(who, post, at_special)
        self.ammo -= shot
        if not fell:
            return
        if not at_special:
            self.dead[post] -= 1
        elif self.armour:
            self.armour = False
        else:
            if self._has(post, "bursts") and not shot:
                self.strength[post] = max(0, self.strength[post] - BURST)
            if self._has(post, "leads"):
                self.dead[post] -= self.dead[post] // 2
            self.special = False

    def _push(self, post: int) -> None:
        if not (crowd := self.crowd(post)):
            return
        torn = (crowd + 1) // 2 + self._has(post, "lurks") + self._has(post, "leads")
        self.strength[post] = max(0, self.strength[post] - torn)
        if not self.strength[post]:
            self.broken.append(post)
        elif self._has(post, "screams") and self.screams < MOST_SCREAMS:
            self.screams += 1
            self.dead[post] += 1
