"""What a GM types."""

from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Flag, Name, Number, Verb, Who, Word, in_party, is_friend
from deadlog.engine.gm.gear import items_of
from deadlog.engine.mechanics import battlefield, simple_tactics
from deadlog.engine.rulesets.unisystem import checks, combat, health, keys, points, recovery
from deadlog.engine.rulesets.unisystem.figures import skill_name, skills
from deadlog.engine.rulesets.unisystem.people import is_down
from deadlog.engine.rulesets.unisystem.wording import because, line
from deadlog.events.base import GM_WORD
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Item, Json, Modifier


def _able(play: Play, who: Character) -> None:
    if is_down(who):
        raise Refusal(f"{who.name} is down. Above 0 Life Points they can act again.")
    if battlefield.caught_out(play.state, who):
        raise Refusal(f"{who.name} was surprised, and cannot act in the first round.")


def _check(
    play: Play,
    who: Character,
    what: str,
    difficult: bool = False,
    unhurried: bool = False,
    using: str = "",
    type_: str = "",
    mod: int = 0,
) -> None:
    if is_down(who):
        _able(play, who)
    if what in keys.ATTRIBUTES:
        if using or type_:
            raise Refusal(f"`using` and `type` go with a skill, and {what.title()} is an attribute.")
        check = checks.of_attribute(who, what, difficult=difficult)
    elif difficult:
        raise Refusal("`difficult` goes with an attribute. For a hard use of a skill, add: mod -2")
    else:
        check = checks.of_skill(who, checks.with_type(who, what, type_), using)
    if not unhurried:
        check.plus(Modifier("the GM's word", mod, GM_WORD)).roll(play)
    elif difficult or play.state.fight:
        raise Refusal("Only a simple task with time to spare goes without a roll.")
    else:
        play.say(line("unhurried", who=who, purpose=check.purpose), rule="uni.no-roll")


def _strike(
    play: Play,
    who: Character,
    target: Character,
    item: Item | None,
    mod: int,
    dodge: bool,
    *,
    thrown: bool = False,
) -> None:
    _able(play, who)
    battlefield.check_attack(play.state, who, target, item)
    ranged = thrown or (item and item.slot == "gun")
    if not ranged:
        combat.REACH.require(play.state, who, target)
    combat.attack(
        play, who, target, item, Modifier("the GM's word", mod, GM_WORD), dodge=dodge, thrown=thrown
    )


def _attack(
    play: Play,
    who: Character,
    target: Character,
    with_: str = "",
    unarmed: bool = False,
    mod: int = 0,
    no_dodge: bool = False,
) -> None:
    item = who.items[with_] if with_ else who.readied("melee") or who.readied("gun")
    _strike(play, who, target, None if unarmed else item, mod, not no_dodge)


def _shoot(
    play: Play, who: Character, target: Character, thrown: bool = False, mod: int = 0, no_dodge: bool = False
) -> None:
    item = who.readied("melee" if thrown else "gun")
    if item is None:
        raise Refusal(
            f"{who.name} has no {'hand weapon' if thrown else 'gun'} ready. `give` or `ready` one first."
        )
    _strike(play, who, target, item, mod, not no_dodge, thrown=thrown)


def _treat(play: Play, who: Character, patient: Character) -> None:
    _able(play, who)
    if not recovery.treatable(play.state, patient):
        raise Refusal(f"{patient.name} is unhurt or has been treated today.")
    recovery.treat(play, who, patient)


def _exert(play: Play, who: Character, turns: int = 1) -> None:
    health.exert(play, who, because("effort"), turns)
    play.say(line("endurance-left", who=who, left=keys.ENDURANCE.now(play[who])))


def _rest(play: Play, who: Sequence[Character]) -> None:
    if play.state.fight:
        raise Refusal("Nobody rests in a fight.")
    for one in who:
        recovery.rest(play, one)
        play.say(line("rested", who=one, left=keys.ENDURANCE.now(play[one])))


def _improve(play: Play, who: Character, what: str, type_: str = "") -> None:
    if what not in keys.ATTRIBUTES:
        what = checks.with_type(who, what, type_)
        if what in skills() and skills()[what].typed:
            raise Refusal(f"{skill_name(what)} is bought by type. Add: type WORD")
    points.improve(play, who, what)


def _checkable(state: State, args: Json) -> dict[str, str]:
    return checks.spellings(state.characters[args["who"]])


def verbs() -> list[Verb]:
    who, target, friends = Who("who"), Who("target"), Who("who", is_friend, many=True)
    what, kind, mod = (
        Word("what", _checkable),
        Name("type_", keyed=True),
        Number("mod", -20, 20, keyed=True, ruling=True),
    )
    each = Who("who", each=True, everyone=lambda one: in_party(one) and not is_down(one))
    no_dodge = Flag("no_dodge", ruling=True)
    check = (
        each,
        what,
        Flag("difficult", ruling=True),
        Flag("unhurried", ruling=True),
        Word("using", keys.ATTRIBUTES, keyed=True),
        kind,
        mod,
    )
    attack = (who, target, Word("with_", items_of, keyed=True), Flag("unarmed"), mod, no_dodge)
    return [
        Verb("check", _check, check),
        Verb("attack", _attack, attack),
        Verb("shoot", _shoot, (who, target, Flag("thrown"), mod, no_dodge)),
        Verb("advance", partial(combat.REACH.approach, take_turn=_able), (who, target)),
        Verb("flee", partial(simple_tactics.flee, take_turn=_able), (who,)),
        Verb("treat", _treat, (who, Who("patient"))),
        Verb("exert", _exert, (each, Number("turns", 1, optional=True)), word="ruling"),
        Verb("rest", _rest, (friends,), word="ruling"),
        Verb(
            "award",
            partial(points.award, cause=because("gm")),
            (friends, Number("amount", 1, 99)),
            word="ruling",
        ),
        Verb("improve", _improve, (Who("who", is_friend), what, kind), where="anywhere"),
    ]
