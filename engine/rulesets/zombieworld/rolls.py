"""The one roll that every move makes: 2d6 and a stat, read in three bands."""

from collections.abc import Iterable, Sequence
from functools import cache

from deadlog.engine.core.keys import AttributeKey, ConditionKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import vitality
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.rulebook.keys import HUNGRY, ILL
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulesets.zombieworld import keys
from deadlog.engine.rulesets.zombieworld.figures import FULL, PARTIAL, STATS
from deadlog.engine.rulesets.zombieworld.wording import line
from deadlog.engine.text.names import match
from deadlog.engine.text.words import percent, verbatim
from deadlog.events.records import Character, Condition, Modifier
from deadlog.events.rolls import Checked, Outcome

# What a forward may be saved for, beside a task: any roll, an attack, or acting on the ZM's answer.
ANY, ATTACK, INSIGHT = "any", "attack", "insight"

_BURDENS = {HUNGRY: "zw.hunger", keys.SHAKEN: "zw.nerve", ILL: "zw.mishaps"}


def band(rolled: int) -> tuple[Outcome, str]:
    return (
        ("success", "10+") if rolled >= FULL else ("partial", "7-9") if rolled >= PARTIAL else ("failure", "")
    )


@cache
def at_least(needed: int) -> float:
    return sum(6 - abs(7 - rolled) for rolled in range(max(2, needed), 13)) / 36


def _forwards(who: Character, use: Iterable[str]) -> list[ConditionKey]:
    return [keys.FORWARD.about(fitting) for fitting in (ANY, *use) if has_forward(who, fitting)]


def has_forward(who: Character, use: str) -> bool:
    return keys.FORWARD.about(use) in who.conditions


def take_forward(play: Play, who: Character, use: str = ANY, about: str = "") -> None:
    label = line("forward-for", about=verbatim(about)) if about else line("forward")
    afflict(
        play, who, Condition(keys.FORWARD.about(use), label, ends_with_fight=use == ATTACK), rule="zw.forward"
    )


def stat_part(who: Character, stat: AttributeKey) -> Modifier:
    return Modifier(stat, stat.of(who), "zw.stats")


def circumstances(who: Character, use: Sequence[str] = ()) -> list[Modifier]:
    burdens = [Modifier(key, -1, rule) for key, rule in _BURDENS.items() if vitality.shows(who, key)]
    return [*burdens, *(Modifier("forward", 1, "zw.forward") for _ in _forwards(who, use))]


def bonus(who: Character, stat: AttributeKey, use: Sequence[str] = ()) -> int:
    return stat.of(who) + total(circumstances(who, use))


def hit_chance(who: Character, stat: AttributeKey, use: Sequence[str] = ()) -> float:
    return at_least(PARTIAL - bonus(who, stat, use))


def explain(state: State, who: Character, what: str) -> tuple[float, str]:
    stat = AttributeKey(match(what, STATS, "stat"))
    added = " ".join(f"{part.amount:+} {part.label}" for part in (stat_part(who, stat), *circumstances(who)))
    clean = percent(at_least(FULL - bonus(who, stat)))
    return hit_chance(who, stat), f"2d6 {added}, needs 7; {clean} for a 10+"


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
            relieve(play, who, forward, rule="zw.forward")
        relieve(play, who, keys.SHAKEN, rule="zw.nerve")
    return check
