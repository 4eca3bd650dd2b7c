"""Spirit: what wears it down, and giving up. What restores it is in comforts.py."""

from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.mechanics.changes import drain, refill
from deadlog.engine.rulebook.modifiers import Add, Trait, working
from deadlog.engine.rulebook.vocabulary import Horror, Night
from deadlog.engine.rulesets.zombocalypse.character import prejudice, vibes
from deadlog.engine.rulesets.zombocalypse.character.body import bad_shape, now, senseless
from deadlog.engine.rulesets.zombocalypse.checks import checks, moments
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment
from deadlog.engine.rulesets.zombocalypse.field import ground
from deadlog.engine.rulesets.zombocalypse.morale import companions, humanity
from deadlog.events.characters import LeftPlay, SpiritLost, SpiritRestored
from deadlog.events.records import Character, Modifier

FEAR_CAP = 3


@frozen
class Shock:
    kinds: str
    cause: str
    loss: int = 0  # otherwise the shortfall


SHOCKS = {
    "first-attack": Shock("fear", "the first attack"),
    "first-feeding": Shock("fear", "seeing them feed"),
    "gruesome-feeding": Shock("fear", "a terrible sight", 1),
    "loved-one-killed": Shock("fear", "a friend's death"),
    "surprised": Shock("fear", "an ambush"),
    "horde": Shock("fear despair", "the horde"),
    "wounded": Shock("fear health", "a wound", 1),
    "phobia": Shock("fear", "a phobia"),
    "loved-one-risen": Shock("despair", "a friend risen"),
    "child": Shock("despair", "a child", 1),
    "stagnant-day": Shock("despair", "a day without hope", 1),
    "bad-shape": Shock("despair health", "a day in bad shape", 1),
}
_HORRORS: dict[Horror, str] = {
    "ambush": "surprised",
    "horde": "horde",
    "feeding": "first-feeding",
    "gruesome": "gruesome-feeding",
    "friend-risen": "loved-one-risen",
    "child": "child",
    "bad-news": "stagnant-day",
}
_STRESSED = (
    Trait("zomb.spirit.stress", "stressed", "", (Add("check guts illness", -1), Add("price wound", 1))),
)


def stressed(who: Character) -> bool:
    return "spirit" in who.pools and 2 * who.pools["spirit"].now <= who.pools["spirit"].max


def traits(who: Character) -> Iterable[Trait]:
    return _STRESSED if stressed(who) else ()


def feels(who: Character) -> bool:
    return who.in_play and "spirit" in who.pools and not who.hostile


def missing(who: Character) -> int:
    return who.pools["spirit"].max - who.pools["spirit"].now if feels(who) else 0


def shake(
    play: Play,
    who: Somebody,
    trigger: str,
    modifiers: Sequence[Modifier] = (),
    *,
    loss: int = 0,
    cause: str = "",
    gives_in: bool = False,
) -> None:
    """A Brains check against one of SHOCKS, whose loss and cause may be given others."""
    victim, shock, rule = play[who], SHOCKS[trigger], f"zomb.spirit.trigger.{trigger}"
    if not feels(victim) or senseless(victim):
        return
    if trigger.startswith("first-") and not play.first_time(victim, trigger, "campaign"):
        return
    loss, cause = loss or shock.loss, cause or shock.cause
    # Against a loss of 1, Karma spent on the loss always beats Karma spent on a reroll.
    check = Check(
        "brains",
        f"spirit {shock.kinds}",
        purpose=f"Brains against {cause}",
        rule=rule,
        modifiers=modifiers,
        save=True,
        offers=loss != 1 and not gives_in,
    )
    hand = checks.prepare(play, victim, check)
    result = checks.roll(play, victim, check, evolve(hand, forbidden="gives in") if gives_in else hand)
    if result.passed:
        return
    moment = Moment(frozenset({"shaken"}), victim.id, roll=result)
    moment.adjust(cause, loss or checks.shortfall(result), rule)
    # With no GM, a panic is worth asking about when it is in earnest and would buy back their only Karma.
    earnest = play.state.fight and not now(victim, "karma") and 2 * moment.amount < now(victim, "spirit")
    moments.offer(play, moment, lambda: f"{victim.name} is shaken.", perks=victim.traits if earnest else ())
    moment.tags = frozenset({"spirit-loss", *shock.kinds.split()})
    _harden(victim, moment)
    if play.state.option("fear-cap"):
        moment.adjust("fear cap", min(0, FEAR_CAP - moment.amount), "zomb.house.fear-cap")
    _lose(play, moment, rule, cause)


def _harden(who: Character, moment: Moment) -> None:
    moment.adjust("hardened", min(0, vibes.modifier(who)), "zomb.humanity.hardened", floor=1)


def lose(play: Play, who: Somebody, amount: int, *, rule: str, cause: str) -> None:
    """A loss that no check avoids."""
    if feels(victim := play[who]):
        moment = Moment(frozenset({"spirit-loss"}), victim.id)
        moment.adjust(cause, amount, rule)
        _harden(victim, moment)
        _lose(play, moment, rule, cause)


def _lose(play: Play, moment: Moment, rule: str, cause: str) -> None:
    who = play[moment.who]
    left = now(who, "spirit")

    def text() -> str:
        end = ", and give up" if moment.amount >= left else ""
        return f"{who.name} is about to lose {moment.amount} of {left} Spirit{end}."

    breaking_point = 2 * (left - moment.amount) <= who.pools["spirit"].max
    perks = moments.chosen_perks(who) if breaking_point else ()
    moments.offer(play, moment, text, matters=moment.amount >= left, perks=perks)
    drain(play, SpiritLost, who, "spirit", moment.amount, rule=rule, cause=cause, parts=working(moment.parts))
    give_up(play, who)


def give_up(play: Play, who: Somebody) -> None:
    """At Spirit 0, and only then."""
    victim = play[who]
    if feels(victim) and now(victim, "spirit") <= 0:
        play.say(f"{victim.name} sits down and does not get up. Nothing anyone says reaches {victim.them}.")
        play.emit(LeftPlay(who=victim.id, fate="broken", cause="despair", rule="zomb.spirit.zero"))
        ground.let_go(play, victim)


def restore(play: Play, who: Somebody, amount: int, *, rule: str, cause: str) -> int:
    if not feels(play[who]):
        return 0
    return refill(play, SpiritRestored, who, "spirit", amount, rule=rule, cause=cause)


def for_a_friend(who: Character, friend: Character | None) -> list[Modifier]:
    bond = who.bonds.get(friend.id, 0) if friend else 0
    return [Modifier("their bond", -bond, "zomb.relationship.zombie")] if bond else []


def horrify(play: Play, who: Character, horror: Horror, about: Character | None = None) -> None:
    shake(play, who, _HORRORS[horror], for_a_friend(who, about), cause="bad news" * (horror == "bad-news"))


def _witness(play: Play, lost: Character, witnesses: Sequence[Character], trigger: str) -> None:
    child = prejudice.belongs(lost, "child") or prejudice.belongs(lost, "children")
    for who in witnesses:
        if who.side == lost.side or lost.id in who.bonds:
            shake(play, who, trigger, for_a_friend(who, lost))
        if child:
            shake(play, who, "child")


def mourn(play: Play, dead: Character, killer: Character | None, witnesses: Sequence[Character]) -> None:
    """Somebody who was not a zombie has just died, in front of `witnesses`."""
    if killer and killer.side == "zombie" and not dead.hostile:
        _witness(play, dead, witnesses, "loved-one-killed")
    for who in list(play.state.characters.values()):
        if bond := who.bonds.get(dead.id, 0):
            lose(play, who, bond, rule="zomb.relationship.death", cause="grief")
            if killer and killer.id == who.id:
                humanity.killed_partner(play, who, dead, bond)
        if play[who].in_play:
            companions.bereave(play, play[who], dead)


def saw_rise(play: Play, risen: Character, witnesses: Sequence[Character]) -> None:
    _witness(play, risen, witnesses, "loved-one-risen")


def weigh_the_day(play: Play, who: Somebody, night: Night) -> None:
    """Called after the day's meals and before the night's healing."""
    restore(play, who, night.improvements, rule="zomb.spirit.restore.hope", cause="hope")
    with play.quietly(play.state.solo):
        if not night.progress:
            shake(play, who, "stagnant-day")
        if bad_shape(play[who]):
            shake(play, who, "bad-shape")
