"""SAN: tests, crises, Traumas, getting used to it, and getting some back."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.mechanics.changes import afflict, change_store, drain, refill
from deadlog.engine.rulebook.modifiers import total, working
from deadlog.engine.rulebook.vocabulary import Deed, Horror
from deadlog.engine.rulesets.undead_survival import body, checks, infection, legacy, sync
from deadlog.engine.rulesets.undead_survival.tables import figure, table, traumas
from deadlog.events.characters import SpiritLost, SpiritRestored
from deadlog.events.records import Character, Condition, Modifier

CRISIS = 5
HABITUATED = 10
_FACED = "infected faced"
# What it is called, and whether it is severe.
_HORRORS: dict[Horror, tuple[str, bool]] = {
    "horde": ("the horde", False),
    "feeding": ("watching them feed", False),
    "gruesome": ("a terrible sight", False),
    "bad-news": ("bad news", False),
    "friend-risen": ("a friend among them", True),
    "child": ("a child among them", True),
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
    return "san" in who.pools and not body.is_down(who)


def of(who: Character) -> checks.Check:
    parts = [Modifier("SAN", who.pools["san"].now, "undead.san-loss"), *body.modifiers(who, {"san"})]
    parts.append(Modifier("the infection", body.alteration(who) * figure("alteration"), "undead.alteration"))
    return checks.Check(who, "SAN", "undead.san-loss", tuple(parts))


def confront(play: Play, who: Character, cause: str, *, severe: bool = False) -> None:
    who, rule, sides = play[who], "undead.san-loss", 20 if severe else 10
    if not _feels(who):
        return
    with play.quietly(play.quiet or play.state.solo):
        roll = of(who).roll(play)
        if roll.passed:
            loss = int(severe and roll.outcome != "critical")
        elif checks.fumbled(
            play, roll, f"{who.name} loses {sides} SAN", grave=severe or who.pools["san"].now <= sides
        ):
            loss = sides
        else:
            loss = play.roll(sides, who=who, purpose="SAN lost", rule=rule).total
    parts = [Modifier(cause, loss, rule)]
    if loss >= CRISIS and (fog := sync.react(play, who, "shocked")):
        parts.append(Modifier(fog.label, -min(loss, fog.amount), fog.rule))
    lose(play, who, parts, cause)
    infection.stress(play, who)


def lose(play: Play, who: Character, parts: Sequence[Modifier], cause: str) -> None:
    was, loss = body.mental_state(play[who]), total(parts)
    if not drain(
        play, SpiritLost, who, "san", loss, rule="undead.san-loss", cause=cause, parts=working(parts)
    ):
        return
    who = play[who]
    if who.pools["san"].now <= 0:
        legacy.break_down(play, who)
        return
    if loss >= CRISIS:
        _crisis(play, who)
    if (state := body.mental_state(who)) != was:
        play.say(f"{who.name} is {state} now.", rule="undead.san-states")
    lost = play.tally(who, "SAN lost", "session", loss)
    if 5 * lost >= who.pools["san"].max and play.first_time(who, "trauma", "session"):
        _traumatise(play, who)


def _crisis(play: Play, who: Character) -> None:
    rule, fight = "undead.san-crisis", play.state.fight
    with play.quietly(play.quiet or play.state.solo):
        turns = play.roll(4, who=who, purpose="turns of crisis", rule=rule).total
    play.say(f"{who.name} {play.flavour(table('words')['crises']).format(their=who.their)}.", "warning", rule)
    # In solo play, a crisis with nothing to fight is over before it costs anything.
    if fight or not play.state.solo:
        until = body.after_turns(play.state, who, turns)
        afflict(
            play,
            who,
            Condition("crisis", "in crisis", turns, until=until, ends_with_fight=bool(fight)),
            rule=rule,
        )


def _traumatise(play: Play, who: Character) -> None:
    rule = "undead.san-trauma"
    if fresh := [key for key in traumas() if key not in who.conditions]:
        key = play.pick(fresh, purpose="a Trauma", rule=rule)
        afflict(play, who, Condition(key, f"Trauma: {traumas()[key].mark}"), rule=rule)
        play.say(f"No rest will undo this one: {traumas()[key].cost}.", rule=rule)


def face_infected(play: Play, who: Character, number: int) -> bool:
    """False when ordinary Infected have become routine."""
    before = play.state.tally(who.id, _FACED, "campaign")
    if before >= HABITUATED:
        return False
    confront(play, who, "the Infected")
    if play.tally(who, _FACED, "campaign", number) >= HABITUATED and play[who].in_play:
        play.say(f"{who.name} has stopped seeing their faces.", rule="undead.habituation")
    return True


def meet(play: Play, who: Character) -> None:
    """The sight of what they are about to fight."""
    kinds = [foe.kind for foe in play.state.enemies(who) if foe.side == "zombie"]
    if not _feels(play[who]):
        return
    if "special" in kinds:
        confront(play, who, "a special Infected")
    elif kinds:
        face_infected(play, who, len(kinds))


def horrify(play: Play, who: Character, horror: Horror) -> None:
    """An ambush needs no test of its own: the fight that follows brings one."""
    if horror in _HORRORS:
        cause, severe = _HORRORS[horror]
        confront(play, who, cause, severe=severe)


def weigh_deed(play: Play, who: Character, deed: Deed) -> None:
    if deed in _DEEDS:
        confront(play, who, "what had to be done" if not _DEEDS[deed] else "guilt", severe=_DEEDS[deed])
    else:
        recover(play, who, "a decent thing done")


def recover(play: Play, who: Character, cause: str, *, passion: bool = False) -> None:
    if _feels(who := play[who]) and body.lost(who, "san"):
        rule = "undead.san-recovery"
        with play.quietly(play.quiet or play.state.solo):
            back = play.roll(8 if passion else 4, who=who, purpose="SAN regained", rule=rule).total
        refill(play, SpiritRestored, who, "san", back, rule=rule, cause=cause)


def evening(play: Play, party: Sequence[Character]) -> None:
    for who in (play[one] for one in party):
        if not _feels(who) or body.mental_state(who) == "Stable":
            continue
        treat = next((store for store in ("books", "drink") if play.state.stores.get(store)), "")
        if treat:
            change_store(play, treat, -1, rule="undead.san-recovery", cause=f"{who.name}'s evening")
        past = who.details.get("passion" if treat == "books" else "pastime", "a quiet hour")
        recover(play, who, past, passion=bool(treat))
