"""SAN: tests, crises, Traumas, getting used to it, and getting some back."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import equipment
from deadlog.engine.mechanics.changes import afflict, change_store, drain, refill
from deadlog.engine.rulebook.keys import BOOKS, DRINK
from deadlog.engine.rulebook.modifiers import total, working
from deadlog.engine.rulebook.vocabulary import Comfort, Deed, Horror
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body, checks, sync
from deadlog.engine.rulesets.undead_survival.figures import figure, traumas
from deadlog.engine.rulesets.undead_survival.health import infection, legacy
from deadlog.engine.rulesets.undead_survival.wording import because, line
from deadlog.engine.text.names import match
from deadlog.engine.text.words import Cause
from deadlog.events.characters import SpiritLost, SpiritRestored
from deadlog.events.records import Character, Condition, Modifier

CRISIS = 5
HABITUATED = 10
# Whether each is severe.
_HORRORS: dict[Horror, bool] = {
    "horde": False,
    "feeding": False,
    "gruesome": False,
    "bad-news": False,
    "friend-risen": True,
    "child": True,
}
_DEEDS: dict[Deed, bool] = {
    "murder": True,
    "cannibalism": True,
    "vile": True,
    "kill-infected": False,
    "abandon": False,
    "robbery": False,
}


def _feels(who: Character) -> bool:
    return keys.SAN.on(who) and not body.is_down(who)


def of(who: Character) -> checks.Check:
    parts = [Modifier("SAN", keys.SAN.now(who), "undead.san-loss"), *body.modifiers(who, {"san"})]
    parts.append(Modifier("the infection", body.alteration(who) * figure("alteration"), "undead.alteration"))
    return checks.Check(who, "SAN", "undead.san-loss", tuple(parts))


def odds(state: State, who: Character, what: str) -> tuple[float, str]:
    """Of any test that `check` takes, SAN among them."""
    if what.casefold() == keys.SAN and keys.SAN.on(who):
        check = of(who)
    else:
        check = checks.of(who, match(what, checks.SPELLINGS, "skill or attribute"))
    return check.chance, str(check)


def confront(play: Play, who: Character, cause: Cause, *, severe: bool = False) -> None:
    who, rule, sides = play[who], "undead.san-loss", 20 if severe else 10
    if not _feels(who):
        return
    with play.quietly(play.quiet or play.state.solo):
        roll = of(who).roll(play)
        if roll.passed:
            loss = int(severe and roll.outcome != "critical")
        elif checks.fumbled(
            play, roll, line("loses-san", who=who, sides=sides), grave=severe or keys.SAN.now(who) <= sides
        ):
            loss = sides
        else:
            loss = play.roll(sides, who=who, purpose="SAN lost", rule=rule).total
    lose(play, who, [Modifier(cause, loss, rule)], cause)
    infection.stress(play, who)


def lose(play: Play, who: Character, parts: Sequence[Modifier], cause: Cause) -> None:
    if total(parts) >= CRISIS and (fog := sync.react(play, who, "shocked")):
        parts = equipment.soaked(parts, [fog])
    was, loss = body.mental_state(play[who]), total(parts)
    if not drain(
        play, SpiritLost, who, keys.SAN, loss, rule="undead.san-loss", cause=cause, parts=working(parts)
    ):
        return
    who = play[who]
    if keys.SAN.now(who) <= 0:
        legacy.break_down(play, who)
        return
    if loss >= CRISIS:
        _crisis(play, who)
    if (state := body.mental_state(who)) != was:
        play.say(line("mental-state", who=who, state=state), rule="undead.san-states")
    lost = play.add(keys.SAN_LOST.of(who), loss)
    if 5 * lost >= keys.SAN.top(who) and play.once(keys.TRAUMATISED.of(who)):
        _traumatise(play, who)


def _crisis(play: Play, who: Character) -> None:
    rule, fight = "undead.san-crisis", play.state.fight
    with play.quietly(play.quiet or play.state.solo):
        turns = play.roll(4, who=who, purpose="turns of crisis", rule=rule).total
    play.say(line("crisis", who=who), "warning", rule)
    # In solo play, a crisis with nothing to fight is over before it costs anything.
    if fight or not play.state.solo:
        until = body.after_turns(play.state, who, turns)
        crisis = Condition(keys.CRISIS, "in crisis", turns, until=until, ends_with_fight=bool(fight))
        afflict(play, who, crisis, rule=rule)


def _traumatise(play: Play, who: Character) -> None:
    rule = "undead.san-trauma"
    if fresh := [key for key in traumas() if key not in who.conditions]:
        key = play.pick(fresh, purpose="a Trauma", rule=rule)
        afflict(play, who, Condition(key, f"Trauma: {traumas()[key].mark}"), rule=rule)
        play.say(line("trauma", cost=traumas()[key].cost), rule=rule)


def face_infected(play: Play, who: Character, number: int) -> bool:
    """False when ordinary Infected have become routine."""
    before = play.state.count(keys.INFECTED_FACED.of(who))
    if before >= HABITUATED:
        return False
    confront(play, who, because("the-infected"))
    if play.add(keys.INFECTED_FACED.of(who), number) >= HABITUATED and play[who].in_play:
        play.say(line("habituated", who=who), rule="undead.habituation")
    return True


def meet(play: Play, who: Character) -> None:
    """The sight of what they are about to fight."""
    kinds = [foe.kind for foe in play.state.enemies(who) if foe.side == "zombie"]
    if not _feels(play[who]):
        return
    if "special" in kinds:
        confront(play, who, because("special-infected"))
    elif kinds:
        face_infected(play, who, len(kinds))


def horrify(play: Play, who: Character, horror: Horror, about: Character | None) -> None:
    """An ambush needs no test of its own: the fight that follows brings one."""
    if horror in _HORRORS:
        confront(play, who, because(horror), severe=_HORRORS[horror])


def weigh_deed(play: Play, who: Character, deed: Deed, victim: Character | None = None) -> None:
    if deed in _DEEDS:
        confront(play, who, because("guilt" if _DEEDS[deed] else "necessity"), severe=_DEEDS[deed])
    else:
        recover(play, who, because("decency"))


def recover(play: Play, who: Character, cause: Cause, *, passion: bool = False) -> None:
    if _feels(who := play[who]) and body.lost(who, keys.SAN):
        rule = "undead.san-recovery"
        with play.quietly(play.quiet or play.state.solo):
            back = play.roll(8 if passion else 4, who=who, purpose="SAN regained", rule=rule).total
        refill(play, SpiritRestored, who, keys.SAN, back, rule=rule, cause=cause)


def hearten(play: Play, who: Character, comfort: Comfort) -> None:
    recover(play, who, because(comfort))


def pleasure(who: Character, *, passion: bool) -> Cause | None:
    """Their passion or their pastime, if their sheet names it."""
    what = (keys.PASSION if passion else keys.PASTIME).of(who)
    return because("pleasure", what=what) if what else None


def evening(play: Play, party: Sequence[Character]) -> None:
    for who in (play[one] for one in party):
        if not _feels(who) or body.mental_state(who) == body.STABLE:
            continue
        treat = next(filter(play.state.stock, (BOOKS, DRINK)), None)
        if treat:
            change_store(play, treat, -1, rule="undead.san-recovery", cause=because("evening", who=who))
        past = pleasure(who, passion=treat == BOOKS) or because("quiet-hour")
        recover(play, who, past, passion=bool(treat))
