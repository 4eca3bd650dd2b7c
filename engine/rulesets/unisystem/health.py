"""Losing Life Points, going down, dying and the fever that the book leaves out."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import HOUR
from deadlog.engine.mechanics import cast, deadlines
from deadlog.engine.mechanics.changes import afflict, drain, refill
from deadlog.engine.rulebook.modifiers import total, working
from deadlog.engine.rulebook.vocabulary import Harm
from deadlog.engine.rulesets.unisystem import checks, gear
from deadlog.engine.rulesets.unisystem.tables import TARGET, figure, table
from deadlog.events.characters import DamageTaken, Died, Exerted, Healed, InfectionChecked
from deadlog.events.records import Character, Condition, Modifier

BITES_INFECT = "bites-infect"
_LINE = 10  # Life Points between one survival check and the next


def roll_damage(play: Play, who: Character | str, die: int, times: int, label: str) -> list[Modifier]:
    face = play.roll(die, who=who, purpose="damage", rule="uni.weapons").total
    return [
        Modifier(f"on the d{die}", face, "uni.weapons"),
        Modifier(label, face * (times - 1), "uni.weapons"),
    ]


def past_armour(victim: Character, damage: Sequence[Modifier], *, slashing: bool = False) -> list[Modifier]:
    parts = list(damage)
    for worn in gear.armour(victim):
        parts.append(Modifier(worn.label, max(worn.amount, -total(parts)), worn.rule))
    if slashing:
        parts.append(Modifier("slashing, doubled", total(parts), "uni.slashing"))
    return parts


def wound(
    play: Play,
    who: Character,
    parts: Sequence[Modifier],
    cause: str,
    *,
    rule: str,
    by: Character | None = None,
) -> int:
    before = play[who].pools["life"].now
    lost = drain(
        play,
        DamageTaken,
        who,
        "life",
        max(0, total(parts)),
        rule=rule,
        cause=cause,
        floor=None,
        parts=working(parts),
        attacker=by.id if by else "",
    )
    settle(play, who, before, cause, by)
    return lost


def settle(play: Play, who: Character, before: int, cause: str, by: Character | None = None) -> None:
    """What follows from having had `before` Life Points a moment ago."""
    who = play[who]
    now = who.pools["life"].now
    if now > 0 or not who.in_play:
        return
    if who.hostile:
        die(play, who, cause, by, rule="uni.foes")
        return
    if before > 0:
        play.say(f"{who.name} goes down and does not get up.", "warning", "uni.dying")
    for line in range(max(0, -before) // _LINE + 1, -now // _LINE + 1):
        parts = [
            Modifier(name.title(), who.attributes[name], "uni.dying")
            for name in ("constitution", "willpower")
        ]
        parts.append(Modifier(f"for reaching -{line * _LINE}", -line, "uni.dying"))
        if play.check(
            [10], who=who, purpose="survival", rule="uni.dying", target=TARGET, modifiers=parts
        ).failed:
            die(play, who, cause, by)
            return


def die(play: Play, who: Character, cause: str, by: Character | None = None, rule: str = "uni.dying") -> None:
    if play[who].in_play:
        play.emit(Died(who=who.id, cause=cause, killer=by.id if by else "", rule=rule))
        infected = "infected" in play[who].conditions or cause == "infection"
        if infected and not deadlines.made_sure(by):
            cast.rise(play, who, rule="uni.fever")


def heal(play: Play, who: Character, parts: Sequence[Modifier], cause: str, *, rule: str) -> None:
    was_down = play[who].pools["life"].now <= 0
    refill(play, Healed, who, "life", total(parts), rule=rule, cause=cause, parts=working(parts))
    if was_down and play[who].pools["life"].now > 0:
        play.say(f"{who.name} comes round.", rule="uni.dying")


def exert(play: Play, who: Character, cause: str, turns: int = 1) -> None:
    if who.side == "zombie":
        return
    spent = drain(play, Exerted, who, "endurance", turns, rule="uni.effort", cause=cause)
    if spent and play[who].pools["endurance"].now <= 0:
        play.say(f"{who.name} can hardly lift {who.their} arms.", "warning", "uni.effort")


def harm(play: Play, who: Character, kind: Harm, cause: str) -> None:
    if not who.in_play:
        return
    die_size, times = table("harms")[kind]
    parts = roll_damage(play, who, die_size, times, f"for x{times}")
    if kind not in ("illness", "cold", "fall"):
        parts = past_armour(who, parts)
    if kind == "illness":
        deadlines.fall_ill(play, who, rule="uni.harm")
    if wound(play, who, parts, cause, rule="uni.harm") and kind == "bite":
        risk_infection(play, who)


def risk_infection(play: Play, who: Character) -> None:
    who = play[who]
    if not play.state.option(BITES_INFECT) or not who.in_play or who.side == "zombie":
        return
    with play.secretly(play.state.setup.gm):
        if "infected" in who.conditions:
            return
        parts = checks.of_attribute(who, "constitution").parts
        caught = checks.Check(who, "resisting infection", "uni.infection", parts).roll(play).failed
        play.emit(InfectionChecked(who=who.id, infected=caught, rule="uni.infection"))
        if caught:
            infect(play, who)
        else:
            play.say("The wound runs red, and stays red.", rule="uni.infection")


def _half_the_fever(play: Play, who: Character) -> int:
    return play.state.clock + max(1, who.attributes["constitution"]) * figure("fever_hours") * HOUR // 2


def infect(play: Play, who: Character) -> None:
    if who.in_play and "infected" not in who.conditions:
        fever = Condition("infected", "infected", until=_half_the_fever(play, who), secret=play.secret)
        afflict(play, who, fever, rule="uni.fever")


def fever_turns(play: Play, who: Character, fever: Condition) -> None:
    if fever.level:
        die(play, who, "infection", rule="uni.fever")
        return
    play.say(f"{who.name} is grey and sweating. There is no hiding it now.", "warning", "uni.fever")
    late = Condition("infected", "feverish", level=1, until=_half_the_fever(play, who))
    afflict(play, who, late, rule="uni.fever")
