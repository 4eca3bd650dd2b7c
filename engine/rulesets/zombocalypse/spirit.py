"""Spirit: what wears it down, what restores it, and giving up."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from deadlog.engine.changes import change_store, drain, refill
from deadlog.engine.modifiers import Add, Trait
from deadlog.engine.play import Play, Somebody
from deadlog.engine.rulesets.zombocalypse import checks, humanity, skills, spends
from deadlog.engine.rulesets.zombocalypse.body import bad_shape, can_act, now, senseless
from deadlog.engine.rulesets.zombocalypse.checks import Check
from deadlog.engine.rulesets.zombocalypse.combat import ground
from deadlog.engine.rulesets.zombocalypse.spends import Moment
from deadlog.engine.rulesets.zombocalypse.traits import bonus
from deadlog.engine.terms import Comfort, Horror, Night
from deadlog.events.characters import LeftPlay, SpiritLost, SpiritRestored
from deadlog.events.records import Character, Modifier

FEAR_CAP, PERFORMANCE_CAP = 3, 2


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
_COMFORTS: dict[Comfort, tuple[str, int]] = {
    "hope": ("hope", 1),
    "reading": ("reading", 1),
    "music": ("media", 2),
    "comfort": ("comfort", 2),
    "drink": ("intoxication", 2),
}
_STRESSED = (
    Trait("zomb.spirit.stress", "stressed", "", (Add("check guts illness", -1), Add("price wound", 1))),
)


def stressed(who: Character) -> bool:
    return "spirit" in who.pools and 2 * who.pools["spirit"].now <= who.pools["spirit"].max


def traits(who: Character) -> Iterable[Trait]:
    return _STRESSED if stressed(who) else ()


def _feels(who: Character) -> bool:
    return who.in_play and "spirit" in who.pools and not who.hostile


def shake(play: Play, who: Somebody, trigger: str, modifiers: Sequence[Modifier] = ()) -> None:
    """A Brains check against one of SHOCKS."""
    victim, shock, rule = play[who], SHOCKS[trigger], f"zomb.spirit.trigger.{trigger}"
    if not _feels(victim) or senseless(victim):
        return
    if trigger.startswith("first-") and not play.first_time(victim, trigger, "campaign"):
        return
    # Against a loss of 1, Karma spent on the loss always beats Karma spent on a reroll.
    check = Check(
        "brains",
        f"spirit {shock.kinds}",
        purpose=f"Brains against {shock.cause}",
        rule=rule,
        modifiers=modifiers,
        save=True,
        offers=shock.loss != 1,
    )
    result = checks.roll(play, victim, check)
    if result.failed:
        moment = Moment(frozenset({"spirit-loss", *shock.kinds.split()}), victim.id, roll=result)
        moment.adjust(shock.cause, shock.loss or checks.shortfall(result), rule)
        moment.adjust("hardened", min(0, humanity.modifier(victim)), "zomb.humanity.hardened", floor=1)
        if play.state.option("fear-cap"):
            moment.adjust("fear cap", min(0, FEAR_CAP - moment.amount), "zomb.house.fear-cap")
        _lose(play, moment, rule, shock.cause)


def lose(play: Play, who: Somebody, amount: int, *, rule: str, cause: str) -> None:
    """A loss that no check avoids."""
    if _feels(victim := play[who]):
        moment = Moment(frozenset({"spirit-loss"}), victim.id)
        moment.adjust(cause, amount, rule)
        moment.adjust("hardened", min(0, humanity.modifier(victim)), "zomb.humanity.hardened", floor=1)
        _lose(play, moment, rule, cause)


def _lose(play: Play, moment: Moment, rule: str, cause: str) -> None:
    who = play[moment.who]
    left = now(who, "spirit")

    def text() -> str:
        end = ", and give up" if moment.amount >= left else ""
        return f"{who.name} is about to lose {moment.amount} of {left} Spirit{end}."

    spends.offer(play, moment, text, matters=moment.amount >= left)
    drain(play, SpiritLost, who, "spirit", moment.amount, rule=rule, cause=cause, parts=moment.parts)
    give_up(play, who)


def give_up(play: Play, who: Somebody) -> None:
    """At Spirit 0, and only then."""
    victim = play[who]
    if _feels(victim) and now(victim, "spirit") <= 0:
        play.say(f"{victim.name} sits down and does not get up. Nothing anyone says reaches {victim.them}.")
        play.emit(LeftPlay(who=victim.id, fate="broken", cause="despair", rule="zomb.spirit.zero"))
        ground.let_go(play, victim)


def restore(play: Play, who: Somebody, amount: int, *, rule: str, cause: str) -> int:
    return (
        refill(play, SpiritRestored, who, "spirit", amount, rule=rule, cause=cause)
        if _feels(play[who])
        else 0
    )


def _for_a_friend(who: Character, friend: Character | None) -> list[Modifier]:
    bond = who.bonds.get(friend.id, 0) if friend else 0
    return [Modifier("their bond", -bond, "zomb.relationship.zombie")] if bond else []


def horrify(play: Play, who: Character, horror: Horror, about: Character | None = None) -> None:
    shake(play, who, _HORRORS[horror], _for_a_friend(who, about))


def hearten(play: Play, who: Character, comfort: Comfort) -> None:
    rule, amount = _COMFORTS[comfort]
    restore(play, who, amount, rule=f"zomb.spirit.restore.{rule}", cause=comfort)


def mourn(play: Play, dead: Character, killer: Character | None, witnesses: Sequence[Character]) -> None:
    """Somebody who was not a zombie has just died, in front of `witnesses`."""
    if killer and killer.side == "zombie" and not dead.hostile:
        for who in witnesses:
            if who.side == dead.side or dead.id in who.bonds:
                shake(play, who, "loved-one-killed", _for_a_friend(who, dead))
    for who in list(play.state.characters.values()):
        if bond := who.bonds.get(dead.id, 0):
            lose(play, who, bond, rule="zomb.relationship.death", cause="grief")


def saw_rise(play: Play, risen: Character, witnesses: Sequence[Character]) -> None:
    for who in witnesses:
        if who.side == risen.side or risen.id in who.bonds:
            horrify(play, who, "friend-risen", risen)


def weigh_the_day(play: Play, who: Somebody, night: Night) -> None:
    """Called after the day's meals and before the night's healing."""
    restore(play, who, night.improvements, rule="zomb.spirit.restore.hope", cause="hope")
    with play.quietly(play.state.solo):
        if not night.progress:
            shake(play, who, "stagnant-day")
        if bad_shape(play[who]):
            shake(play, who, "bad-shape")


def perform(play: Play, who: Character, skill: str, audience: Sequence[Character]) -> None:
    rule = "zomb.spirit.restore.performance"
    result = checks.roll(play, who, Check(skill, "performance", rule=rule))
    lift = max(0, checks.margin(result) + bonus(who, "performance-lift")) if result.passed else 0
    capped = play.state.option("fear-cap")
    for one in audience:
        if lift and (not capped or play.first_time(one, "entertained", "day")):
            restore(
                play, one, min(lift, PERFORMANCE_CAP) if capped else lift, rule=rule, cause="a performance"
            )


def evening(play: Play, party: Sequence[Character]) -> None:
    awake = [play[who] for who in party if _feels(play[who]) and not senseless(play[who])]
    if not any(who.pools["spirit"].now < who.pools["spirit"].max for who in awake):
        return
    arts = [key for key, skill in skills.all_skills().items() if "entertainment" in skill.groups]
    acts = [
        (who, key)
        for who in awake
        if can_act(who)
        for key in ("oratory", *who.skills)
        if skills.skill(key).key in arts
    ]
    if acts:
        star, skill = max(acts, key=lambda act: checks.odds(play.state, act[0], Check(act[1], "performance")))
        with play.quietly():
            perform(play, star, skill, awake)
    for who in awake:
        if stressed(play[who]):
            if change_store(play, "books", -1, rule="zomb.spirit.restore.reading", cause="read"):
                hearten(play, who, "reading")
            elif change_store(play, "drink", -1, rule="zomb.spirit.restore.intoxication", cause="drunk"):
                hearten(play, who, "drink")
