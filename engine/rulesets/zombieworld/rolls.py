"""The one roll that every move makes: 2d6 and a stat, read in three bands."""

from collections.abc import Iterable, Sequence
from functools import cache

from deadlog.engine.core.play import Play
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.mechanics.deadlines import HUNGRY
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulesets.zombieworld.tables import FULL, PARTIAL
from deadlog.events.records import Character, Condition, Modifier
from deadlog.events.rolls import Checked, Outcome

# What a forward may be saved for, beside a task: any roll, an attack, or acting on the ZM's answer.
ANY, ATTACK, INSIGHT = "any", "attack", "insight"

_FORWARD = "forward:"
_BURDENS = {HUNGRY: "zw.hunger", "shaken": "zw.nerve", "ill": "zw.mishaps"}


def band(rolled: int) -> tuple[Outcome, str]:
    return (
        ("success", "10+") if rolled >= FULL else ("partial", "7-9") if rolled >= PARTIAL else ("failure", "")
    )


@cache
def at_least(needed: int) -> float:
    return sum(6 - abs(7 - rolled) for rolled in range(max(2, needed), 13)) / 36


def _forwards(who: Character, use: Iterable[str]) -> list[Condition]:
    ids = (_FORWARD + fitting for fitting in (ANY, *use))
    return [who.conditions[key] for key in ids if key in who.conditions]


def has_forward(who: Character, use: str) -> bool:
    return _FORWARD + use in who.conditions


def take_forward(play: Play, who: Character, use: str = ANY, about: str = "") -> None:
    label = f"+1 forward ({about})" if about else "+1 forward"
    afflict(play, who, Condition(_FORWARD + use, label, ends_with_fight=use == ATTACK), rule="zw.forward")


def stat_part(who: Character, stat: str) -> Modifier:
    return Modifier(stat, who.attributes.get(stat, 0), "zw.stats")


def circumstances(who: Character, use: Sequence[str] = ()) -> list[Modifier]:
    burdens = [
        Modifier(name, -1, rule)
        for name, rule in _BURDENS.items()
        if name in who.conditions and not who.conditions[name].secret
    ]
    return [*burdens, *(Modifier("forward", 1, "zw.forward") for _ in _forwards(who, use))]


def bonus(who: Character, stat: str, use: Sequence[str] = ()) -> int:
    return who.attributes.get(stat, 0) + total(circumstances(who, use))


def hit_chance(who: Character, stat: str, use: Sequence[str] = ()) -> float:
    return at_least(PARTIAL - bonus(who, stat, use))


def throw(play: Play, who: Character, parts: Iterable[Modifier], *, purpose: str, rule: str) -> Checked:
    return play.check(
        (6, 6),
        purpose=purpose,
        rule=rule,
        who=who,
        target=PARTIAL,
        modifiers=parts,
        judge=lambda _, rolled: band(rolled),
    )


def roll_move(
    play: Play, who: Character, parts: Sequence[Modifier], *, purpose: str, rule: str, use: Sequence[str] = ()
) -> Checked:
    """It uses up every forward that fits, and being shaken."""
    who = play[who]
    check = throw(play, who, [*parts, *circumstances(who, use)], purpose=purpose, rule=rule)
    if not play.secret:  # the players would see them go
        for forward in _forwards(who, use):
            relieve(play, who, forward.id, rule="zw.forward")
        relieve(play, who, "shaken", rule="zw.nerve")
    return check
