"""What a GM types outside the turn order: tests, horrors, Synchro and the library."""

from collections.abc import Sequence

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import DAY, State
from deadlog.engine.core.verbs import Duration, Flag, Name, Number, Text, Verb, Who, Word, in_party
from deadlog.engine.mechanics import cast, clock
from deadlog.engine.mechanics.changes import afflict, drain, refill, relieve
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body, checks, sync
from deadlog.engine.rulesets.undead_survival.commands.actions import able, living
from deadlog.engine.rulesets.undead_survival.figures import LOCATIONS, capability_names, spelled
from deadlog.engine.rulesets.undead_survival.health import infection, legacy, recovery, sanity, wounds
from deadlog.engine.rulesets.undead_survival.wording import because, line
from deadlog.engine.text import catalogue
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
    if what == keys.SAN:
        if mod or once or anew or takes:
            raise Refusal("A SAN test takes none of those. See `help san`.")
        _san(play, [who])
        return
    if body.is_down(who):
        able(play.state, who)
    if takes and (play.state.fight or play.secret or takes > DAY):
        raise Refusal("`takes` is for an open test outside a fight, and is at most a day.")
    if keys.BARRED.about(what).on(who) and not anew:
        raise Refusal(f"{who.name} has tried that. With a new tool or a changed situation, add: anew")
    relieve(play, who, keys.BARRED.about(what), rule="undead.retry")
    roll = checks.of(who, what).plus(Modifier("the GM's word", mod, GM_WORD)).roll(play)
    if roll.outcome == "critical":
        play.say(line("critical"), rule="undead.critical")
    elif checks.fumbled(play, roll, line("would-go-wrong", who=who)):
        play.say(line("goes-wrong", who=who), "warning", "undead.fumble")
    if roll.failed and once:
        afflict(
            play, who, Condition(keys.BARRED.about(what), f"no retry of {spelled(what)}"), rule="undead.retry"
        )
    if roll.failed and takes:
        play.say(line("time-lost"), rule="undead.failure-cost")
    clock.pass_time(play, takes)


def _san(
    play: Play, who: Sequence[Character], severe: bool = False, infected: int = 0, lose: int = 0
) -> None:
    if sum(map(bool, (severe, infected, lose))) > 1:
        raise Refusal("Give at most one of: severe, infected N, lose N.")
    for one in who:
        if not keys.SAN.on(one) or body.is_down(one):
            raise Refusal(f"{one.name} is past being horrified.")
        if lose:
            sanity.lose(play, one, [Modifier("the GM's word", lose, GM_WORD)], because("horror"))
        elif not infected:
            sanity.confront(play, one, because("horror"), severe=severe)
        elif not sanity.face_infected(play, one, infected):
            play.say(line("unmoved", who=one), rule="undead.habituation")


def _relax(play: Play, who: Character, passion: bool = False) -> None:
    able(play.state, who)
    if play.state.fight or not body.lost(who, keys.SAN):
        raise Refusal(f"That takes a quiet hour and some lost SAN, and {who.name} lacks one of them.")
    sanity.recover(
        play, who, sanity.pleasure(who, passion=passion) or because("old-pleasure"), passion=passion
    )


def _rest(play: Play, who: Sequence[Character]) -> None:
    if play.state.fight or any(keys.DYING.on(one) for one in who):
        raise Refusal("Nobody rests in a fight, or while Dying.")
    for one in who:
        recovery.rest(play, one)
        play.say(line("rested", who=one))


def _damage(play: Play, who: Character, type_: str, location: str = "") -> None:
    parts = wounds.softened(play, who, wounds.typed_damage(play, who, type_))
    wounds.wound(play, who, parts, because("wound"), rule="undead.damage-types", location=location)


def _fortune(play: Play, who: Character) -> None:
    if not keys.DYING.on(who):
        raise Refusal(f"{who.name} is not Dying. Fortune is offered whenever else it could help.")
    if keys.FORTUNE.now(who) <= 0:
        raise Refusal(f"{who.name} has no Fortune left.")
    checks.spend_fortune(play, who, because("stabilise"))
    relieve(play, who, keys.DYING, rule="undead.fortune")


def _expose(play: Play, who: Character) -> None:
    play.say(line("exposed", who=who), rule="undead.infection")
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


def _sync(play: Play, who: Character, by: int, reason: str = "") -> None:
    rule, cause = "undead.sp.gm", catalogue.reason(reason) if reason else because("gm")
    gained = refill(play, PointsGained, who, keys.SP, by, rule=rule, cause=cause)
    if not gained and not drain(play, PointsSpent, who, keys.SP, max(0, -by), rule=rule, cause=cause):
        raise Refusal(f"{who.name} has {keys.SP.now(who)} of {keys.SP.top(who)} SP, so that changes nothing.")


def _pill(play: Play, who: Character) -> None:
    able(play.state, who)
    if not (pill := recovery.pill_of(who)):
        raise Refusal(f"{who.name} has no GeneTech pill.")
    if not body.lost(who, keys.SP):
        raise Refusal(f"{who.name} has lost no SP, so the pill would give nothing.")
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
    cast.arrive(play, evolve(who, side="npc", name=as_ or who.name))


def _awake(who: Character) -> bool:
    return in_party(who) and not body.is_down(who)


def verbs() -> list[Verb]:
    person, each = Who("who", living), Who("who", living, each=True)
    spellings = {**checks.SPELLINGS, keys.SAN: keys.SAN, "perception": keys.INTUITION}
    what = Word("what", lambda state, args: spellings)
    check = (
        Who("who", each=True, everyone=_awake),
        what,
        Number("mod", -100, 100, keyed=True, ruling=True),
        Flag("once", ruling=True),
        Flag("anew", ruling=True),
        Duration("takes", keyed=True),
    )
    san = (
        Who("who", living, many=True, everyone=_awake),
        Flag("severe"),
        Number("infected", 1, keyed=True),
        Number("lose", 1, keyed=True, dice=True, ruling=True),
    )
    damage = (
        Who("who", each=True),
        Word("type_", ("light", "medium", "heavy")),
        Word("location", LOCATIONS, optional=True),
    )
    power = Word("capability", lambda state, args: capability_names(), optional=True)
    shift = (each, Number("by", -99, 99), Text("reason", optional=True))
    friend = (Word("name", _library, optional=True), Name("as_", keyed=True))
    return [
        Verb("check", _check, check),
        Verb("san", _san, san),
        Verb("relax", _relax, (person, Flag("passion")), word="ruling"),
        Verb("rest", _rest, (Who("who", living, many=True),), word="ruling"),
        Verb("damage", _damage, damage, word="ruling"),
        Verb("fortune", _fortune, (person,), where="anywhere"),
        Verb("expose", _expose, (each,), word="ruling"),
        Verb("stress", _stress, (person,)),
        Verb("awaken", _awaken, (person, power), word="ruling"),
        Verb("sync", _sync, shift, word="ruling"),
        Verb("pill", _pill, (person,), where="anywhere"),
        Verb("legacy", _legacy, friend, word="setup"),
    ]
