"""What a GM types outside the turn order: tests, horrors, Synchro and the library."""

from collections.abc import Sequence

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import DAY, State
from deadlog.engine.core.verbs import Duration, Flag, Name, Number, Text, Verb, Who, Word
from deadlog.engine.mechanics import cast, clock, turn_order
from deadlog.engine.mechanics.changes import afflict, drain, refill, relieve
from deadlog.engine.rulesets.undead_survival import (
    body,
    checks,
    infection,
    legacy,
    recovery,
    sanity,
    sync,
    wounds,
)
from deadlog.engine.rulesets.undead_survival.actions import able, living
from deadlog.engine.rulesets.undead_survival.tables import LOCATIONS, capability_names, spelled
from deadlog.events.base import GM_WORD
from deadlog.events.characters import PointsGained, PointsSpent
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Json, Modifier


def _check(
    play: Play,
    who: Character,
    what: str,
    mod: int = 0,
    once: bool = False,
    anew: bool = False,
    takes: int = 0,
) -> None:
    if what == "san":
        if mod or once or anew or takes:
            raise Refusal("A SAN test takes none of those. See `help san`.")
        _san(play, [who])
        return
    if body.is_down(who):
        able(play.state, who)
    if takes and (play.state.fight or play.secret or takes > DAY):
        raise Refusal("`takes` is for an open test outside a fight, and is at most a day.")
    if f"barred:{what}" in who.conditions and not anew:
        raise Refusal(f"{who.name} has tried that. With a new tool or a changed situation, add: anew")
    relieve(play, who, f"barred:{what}", rule="undead.retry")
    roll = checks.of(who, what).plus(Modifier("the GM's word", mod, GM_WORD)).roll(play)
    if roll.outcome == "critical":
        play.say("A critical success: it goes better than anyone hoped.", rule="undead.critical")
    elif checks.fumbled(play, roll, f"something breaks, falls or gives {who.name} away"):
        play.say(f"It goes badly wrong for {who.name}. The GM says how.", "warning", "undead.fumble")
    if roll.failed and once:
        afflict(play, who, Condition(f"barred:{what}", f"no retry of {spelled(what)}"), rule="undead.retry")
    if roll.failed and takes:
        play.say("The time is gone, with nothing to show for it.", rule="undead.failure-cost")
    clock.pass_time(play, takes)


def _san(
    play: Play, who: Sequence[Character], severe: bool = False, infected: int = 0, lose: int = 0
) -> None:
    if sum(map(bool, (severe, infected, lose))) > 1:
        raise Refusal("Give at most one of: severe, infected N, lose N.")
    for one in who:
        if "san" not in one.pools or body.is_down(one):
            raise Refusal(f"{one.name} is past being horrified.")
        if lose:
            sanity.lose(play, one, [Modifier("the GM's word", lose, GM_WORD)], "a horror")
        elif not infected:
            sanity.confront(play, one, "a horror", severe=severe)
        elif not sanity.face_infected(play, one, infected):
            play.say(f"{one.name} has seen too many of them to lose SAN.", rule="undead.habituation")


def _relax(play: Play, who: Character, passion: bool = False) -> None:
    able(play.state, who)
    if play.state.fight or not body.lost(who, "san"):
        raise Refusal(f"That takes a quiet hour and some lost SAN, and {who.name} lacks one of them.")
    sanity.recover(
        play, who, who.details.get("passion" if passion else "pastime", "an old pleasure"), passion=passion
    )


def _rest(play: Play, who: Sequence[Character]) -> None:
    if play.state.fight or any("dying" in one.conditions for one in who):
        raise Refusal("Nobody rests in a fight, or while Dying.")
    for one in who:
        recovery.rest(play, one)
        play.say(f"{one.name} rests.")


def _damage(play: Play, who: Character, type_: str, location: str = "") -> None:
    parts = wounds.softened(play, who, wounds.typed_damage(play, who, type_))
    wounds.wound(play, who, parts, "a wound", rule="undead.damage-types", location=location)


def _fortune(play: Play, who: Character) -> None:
    if "dying" not in who.conditions:
        raise Refusal(f"{who.name} is not Dying. Fortune is offered whenever else it could help.")
    if who.pools["fortune"].now <= 0:
        raise Refusal(f"{who.name} has no Fortune left.")
    checks.spend_fortune(play, who, "stabilise")
    relieve(play, who, "dying", rule="undead.fortune")


def _expose(play: Play, who: Character) -> None:
    play.say(f"It gets into {who.name}'s blood, or looks as if it did.", rule="undead.infection")
    infection.expose(play, who)


def _stress(play: Play, who: Character) -> None:
    if not infection.at_breaking_point(who):
        raise Refusal(
            f"Only somebody infected, at {infection.BREAKING_POINT} HP or less, rolls for Synchronization."
        )
    infection.synchronise(play, who)


def _awaken(play: Play, who: Character, capability: str = "") -> None:
    if capability in who.traits or len(who.traits) >= len(capability_names()):
        raise Refusal(f"{who.name} already has that capability.")
    sync.awaken(play, who, rule=GM_WORD, chosen=capability)


def _sync(play: Play, who: Character, by: int, reason: str = "the GM's word") -> None:
    rule = "undead.sp.gm"
    gained = refill(play, PointsGained, who, "sp", by, rule=rule, cause=reason)
    if not gained and not drain(play, PointsSpent, who, "sp", max(0, -by), rule=rule, cause=reason):
        raise Refusal(
            f"{who.name} has {who.pools['sp'].now} of {who.pools['sp'].max} SP, so that changes nothing."
        )


def _pill(play: Play, who: Character) -> None:
    able(play.state, who)
    if not (pill := recovery.pill_of(who)):
        raise Refusal(f"{who.name} has no GeneTech pill.")
    recovery.swallow(play, who, pill)


def _library(state: State, _: Json) -> dict[str, str]:
    waiting = dict(legacy.waiting(state))
    return {
        **{key: key for key in waiting},
        **{str(sheet.get("name", key)): key for key, sheet in waiting.items()},
    }


def _legacy(play: Play, name: str = "", as_: str = "") -> None:
    who = legacy.inherit(play, name, as_) if name else legacy.old_friend(play)
    if who is None:
        if not play.events:
            raise Refusal("Nobody is left of those who were in your library when this campaign began.")
        return
    who = cast.admit(play, evolve(who, side="npc", name=as_ or who.name))
    if play.state.fight and not who.hidden:
        turn_order.join(play, [who])


def verbs() -> list[Verb]:
    who, person, people = Who("who"), Who("who", living), Who("who", living, many=True)
    what = Word("what", lambda state, args: {**checks.SPELLINGS, "san": "san"})
    check = (
        who,
        what,
        Number("mod", -100, 100, keyed=True),
        Flag("once"),
        Flag("anew"),
        Duration("takes", keyed=True),
    )
    san = (people, Flag("severe"), Number("infected", 1, keyed=True), Number("lose", 1, keyed=True))
    damage = (who, Word("type_", ("light", "medium", "heavy")), Word("location", LOCATIONS, optional=True))
    power = Word("capability", lambda state, args: capability_names(), optional=True)
    shift = (person, Number("by", -99, 99), Text("reason", optional=True))
    friend = (Word("name", _library, optional=True), Name("as_", keyed=True))
    return [
        Verb(
            "check",
            _check,
            check,
            "Roll a D100 under a skill, or five times an attribute.",
            "Checks",
            example="check ines tech once takes 20m",
        ),
        Verb(
            "san",
            _san,
            san,
            "Test SAN against a horror, or against a number of ordinary Infected.",
            "Checks",
            example="san ines dev infected 3",
        ),
        Verb(
            "relax",
            _relax,
            (person, Flag("passion")),
            "Regain 1D4 SAN from an old pastime, or 1D8 from a passion.",
            "Harm",
        ),
        Verb("rest", _rest, (people,), "Rest for some hours: half of SP and 1 HP.", "Harm"),
        Verb(
            "damage",
            _damage,
            damage,
            "Roll light, medium or heavy damage.",
            "Harm",
            example="damage ines heavy leg",
        ),
        Verb("fortune", _fortune, (person,), "Spend a Fortune Point to stop Dying.", "Harm", "anywhere"),
        Verb(
            "expose",
            _expose,
            (person,),
            "A bite or fluids. What comes of it is secret.",
            "Harm",
        ),
        Verb(
            "stress", _stress, (person,), "Call for a Synchronization roll at the breaking point.", "Synchro"
        ),
        Verb("awaken", _awaken, (person, power), "Give a capability, by name or by the D1000.", "Synchro"),
        Verb(
            "sync",
            _sync,
            shift,
            "Raise or lower SP for a place or an event.",
            "Synchro",
            example="sync ines -3 the substation",
        ),
        Verb(
            "pill",
            _pill,
            (person,),
            "Swallow a GeneTech pill: 1D6 SP, and perhaps side effects.",
            "Synchro",
            "anywhere",
        ),
        Verb("legacy", _legacy, friend, "Bring in somebody from your library as an NPC.", "Characters"),
    ]
