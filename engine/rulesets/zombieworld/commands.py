"""The seven moves as typed commands."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from deadlog.engine.core.keys import AttributeKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Flag, Name, Number, Verb, Who, Word, in_party, is_friend
from deadlog.engine.rulesets.zombieworld import gear, keys, rolls
from deadlog.engine.rulesets.zombieworld.figures import HIGHEST_TIES, LOWEST_TIES, STATS, TASK_STATS
from deadlog.engine.rulesets.zombieworld.moves import charge, combat, insights, tasks
from deadlog.engine.rulesets.zombieworld.moves.combat import Attack
from deadlog.engine.rulesets.zombieworld.moves.ties import Result, Table, make_move, set_ties, ties
from deadlog.engine.rulesets.zombieworld.people import standing
from deadlog.engine.rulesets.zombieworld.wording import because, line
from deadlog.events.characters import AbilityUsed
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json

_ORDERS_TOLD = {"ask": "standing-ask", "careful": "standing-careful", "bold": "standing-bold"}


def _move(run: Callable[..., None]) -> Callable[..., None]:
    """Gathers the words that any basic move takes into a Table, and checks them."""

    @wraps(run)
    def gathered(
        play: Play,
        who: Character,
        assist: Character | None = None,
        oppose: Character | None = None,
        forward: bool = False,
        mod: int = 0,
        **rest: Any,
    ) -> None:
        roller = rest["target"] if who.hostile else who
        others = [other for other in (assist, oppose) if other]
        if len({roller.id, *(other.id for other in others)}) <= len(others):
            raise Refusal("Assisting and opposing each take another player, and not the same one.")
        for one in (who, *others):
            if not standing(one):
                raise Refusal(f"{one.name} is down. `treat` or `heal` {one.them} first.")
            if charge.is_frozen(play.state, one):
                raise Refusal(f"{one.name} is frozen, and does nothing without a new `order`.")
        if not (play.secret or roller.hidden) and (unseen := [one for one in others if one.hidden]):
            raise Refusal(f"The players have not seen {unseen[0].name}. `reveal` {unseen[0].them} first.")
        if forward and not rolls.has_forward(roller, rolls.INSIGHT):
            raise Refusal(f"{roller.name} has no +1 forward from a `read` or a `recall`.")
        run(play, who, Table(assist, oppose, forward, mod), **rest)

    return gathered


def _checkable(state: State, args: Json) -> dict[str, str]:
    return {**{stat: stat for stat in STATS}, "perception": TASK_STATS["notice"]}


@_move
def _check(play: Play, who: Character, said: Table, stat: str) -> None:
    purpose = f"Act Under Pressure with {stat}"
    outcome = make_move(
        play, who, AttributeKey(stat), purpose=purpose, rule=tasks.PRESSURE, said=said
    ).outcome
    told = line(
        "does-it" if outcome == "success" else "does-it-in-part" if outcome == "partial" else "setback",
        who=who,
    )
    play.say(told, rule=tasks.PRESSURE)


def _distinct(who: Character, target: Character) -> None:
    if who.id == target.id:
        raise Refusal(f"{who.name} needs somebody else for that.")


@_move
def _attack(
    play: Play, who: Character, said: Table, target: Character, helpless: bool = False, busy: bool = False
) -> None:
    _distinct(who, target)
    if who.hostile and (helpless or target.hostile):
        combat.land(play, who, target, Result("failure"), rule="zw.helpless")
    elif who.hostile:
        combat.press(play, who, target, said)
    else:
        combat.attack(play, Attack(who, target, "melee"), said, helpless=helpless, safe=busy)


@_move
def _shoot(
    play: Play,
    who: Character,
    said: Table,
    target: Character,
    thrown: bool = False,
    helpless: bool = False,
    busy: bool = False,
) -> None:
    _distinct(who, target)
    attack = Attack(who, target, "thrown" if thrown else "gun")
    if attack.weapon is None:
        wanted = "knife" if thrown else "handgun"
        raise Refusal(
            f"{who.name} has nothing ready to {'throw' if thrown else 'fire'}. Try: give WHO {wanted}"
        )
    if not thrown and not gear.ammo_left(play.state, who):
        raise Refusal(f"{who.name} is out of ammo. `stock ammo 3` finds some.")
    combat.attack(play, attack, said, helpless=helpless, safe=busy)


def _inquire(rule: str) -> Callable[..., None]:
    @_move
    def run(play: Play, who: Character, said: Table, about: str = "") -> None:
        state = play.state
        if not state.solo:
            insights.ask_the_zm(play, who, rule, about, said)
        elif said != Table():
            raise Refusal(
                "In solo play the program decides who steps in and what applies. Name only who tries."
            )
        elif who.side != "survivor" or (state.mission and who.id not in state.mission.team):
            raise Refusal(f"{who.name} is not with the party now.")
        elif not play.once((keys.TRIED_IN_FIGHT if state.fight else keys.TRIED_TODAY).about(rule)):
            raise Refusal(f"That has been tried once {'in this fight' if state.fight else 'today'} already.")
        else:
            insights.study(play, who, rule)

    return run


@_move
def _order(play: Play, who: Character, said: Table, other: Character, routine: bool = False) -> None:
    _distinct(who, other)
    if not charge.follows(other):
        raise Refusal(f"{other.name} is a player's. Take Charge is for the ZM's survivors: `side WHO npc`.")
    if routine:
        play.emit(AbilityUsed(who=who.id, name="Take Charge", rule="zw.take-charge.routine"))
        play.say(line("routine", follower=other))
    else:
        charge.take_charge(play, who, other, said)


@_move
def _treat(play: Play, who: Character, said: Table, patient: Character) -> None:
    if play.rules.health.vitals(patient).health >= 1:
        raise Refusal(f"{patient.name} is not hurt.")
    tasks.treat(play, who, patient, said)


def _ties(play: Play, who: Character, other: Character, rating: int) -> None:
    _distinct(who, other)
    if ties(who, other) == rating:
        play.say(line("ties-unchanged", who=who, other=other, rating=rating))
    set_ties(play, who, other, rating, because("gm"))


def _standing_order(play: Play, order: str) -> None:
    play.set(keys.STANDING_ORDER, combat.ORDERS.index(order))
    play.set(keys.FIGHT_ORDER, 0)
    play.say(line(_ORDERS_TOLD[order]), rule="zw.orders")


def verbs() -> list[Verb]:
    who, target = Who("who", is_friend), Who("target")
    each = Who("who", is_friend, each=True, everyone=lambda one: in_party(one) and standing(one))
    said = (
        Who("assist", is_friend, keyed=True),
        Who("oppose", is_friend, keyed=True),
        Flag("forward"),
        Number("mod", -5, 5, keyed=True, ruling=True),
    )
    against, about = (
        (Flag("helpless", ruling=True), Flag("busy", ruling=True), *said),
        (who, Name("about", optional=True), *said),
    )
    return [
        Verb("check", _check, (each, Word("stat", _checkable), *said)),
        Verb("attack", _attack, (Who("who"), target, *against)),
        Verb("shoot", _shoot, (who, target, Flag("thrown"), *against)),
        Verb("read", _inquire(insights.READ), about, where="anywhere"),
        Verb("recall", _inquire(insights.RECALL), about, where="anywhere"),
        Verb("order", _order, (who, Who("other", is_friend), Flag("routine", ruling=True), *said)),
        Verb("treat", _treat, (who, Who("patient", is_friend), *said)),
        Verb(
            "ties",
            _ties,
            (who, Who("other", is_friend), Number("rating", LOWEST_TIES, HIGHEST_TIES)),
            word="ruling",
        ),
        Verb("standing", _standing_order, (Word("order", combat.ORDERS),), where="anywhere"),
    ]
