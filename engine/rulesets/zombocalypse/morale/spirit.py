"""Spirit: what wears it down, and giving up. What restores it is in comforts.py."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.mechanics.changes import drain, refill
from deadlog.engine.rulebook.modifiers import Add, Trait, working
from deadlog.engine.rulebook.vocabulary import Horror, Night
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import prejudice, vibes
from deadlog.engine.rulesets.zombocalypse.character.body import at_half, bad_shape, now, senseless, spent
from deadlog.engine.rulesets.zombocalypse.checks import checks, moments
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment
from deadlog.engine.rulesets.zombocalypse.field import ground
from deadlog.engine.rulesets.zombocalypse.figures import table
from deadlog.engine.rulesets.zombocalypse.morale import companions, humanity
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.engine.text.words import Cause, Words
from deadlog.events.characters import LeftPlay, SpiritLost, SpiritRestored
from deadlog.events.records import Character, Modifier

FEAR_CAP = 3
SHOCKS = table("morale")["shocks"]
_STRESSED = (Trait("zomb.spirit.stress", "stressed", (Add("check guts illness", -1), Add("price wound", 1))),)


def stressed(who: Character) -> bool:
    return keys.SPIRIT.on(who) and at_half(who, keys.SPIRIT)


def traits(who: Character) -> Iterable[Trait]:
    return _STRESSED if stressed(who) else ()


def feels(who: Character) -> bool:
    return who.in_play and keys.SPIRIT.on(who) and not who.hostile


def missing(who: Character) -> int:
    return spent(who, keys.SPIRIT) if feels(who) else 0


def shake(
    play: Play,
    who: Somebody,
    trigger: str,
    modifiers: Sequence[Modifier] = (),
    *,
    loss: int = 0,
    cause: Cause | None = None,
    gives_in: bool = False,
) -> None:
    """A Brains check against one of SHOCKS, whose loss and cause may be given others."""
    victim, shock, rule = play[who], SHOCKS[trigger], f"zomb.spirit.trigger.{trigger}"
    if not feels(victim) or senseless(victim):
        return
    if trigger.startswith("first-") and not play.once(keys.FIRST_SHOCK.of(victim, trigger)):
        return
    kinds, loss, cause = shock["tags"], loss or shock.get("loss", 0), cause or because(trigger)
    # Against a loss of 1, Karma spent on the loss always beats Karma spent on a reroll.
    check = Check(
        "brains",
        f"spirit {kinds}",
        purpose=line("brains-against", cause=cause),
        rule=rule,
        modifiers=modifiers,
        save=True,
        offers=loss != 1 and not gives_in,
    )
    hand = checks.prepare(play, victim, check)
    result = checks.roll(play, victim, check, evolve(hand, forbidden="gives in") if gives_in else hand)
    if result.passed:
        return
    moment = Moment({"shaken"}, victim.id, roll=result)
    moment.adjust(cause, loss or checks.shortfall(result), rule)
    # With no GM, a panic is worth asking about when it is in earnest and would buy back their only Karma.
    earnest = (
        play.state.fight and not now(victim, keys.KARMA) and 2 * moment.amount < now(victim, keys.SPIRIT)
    )
    moments.offer(play, moment, lambda: line("shaken", who=victim), perks=victim.traits if earnest else ())
    moment.tags = frozenset({"spirit-loss", *kinds.split()})
    _harden(victim, moment)
    if play.state.option("fear-cap"):
        moment.adjust("fear cap", min(0, FEAR_CAP - moment.amount), "zomb.house.fear-cap")
    _lose(play, moment, rule, cause)


def _harden(who: Character, moment: Moment) -> None:
    moment.adjust("hardened", min(0, vibes.modifier(who)), "zomb.humanity.hardened", floor=1)


def lose(play: Play, who: Somebody, amount: int, *, rule: str, cause: Cause) -> None:
    """A loss that no check avoids."""
    if feels(victim := play[who]):
        moment = Moment({"spirit-loss"}, victim.id)
        moment.adjust(cause, amount, rule)
        _harden(victim, moment)
        _lose(play, moment, rule, cause)


def _lose(play: Play, moment: Moment, rule: str, cause: Cause) -> None:
    who = play[moment.who]
    left = now(who, keys.SPIRIT)

    def text() -> Words:
        told = {"who": who, "amount": moment.amount, "left": left}
        return line("about-to-give-up" if moment.amount >= left else "about-to-lose-spirit", **told)

    breaking_point = 2 * (left - moment.amount) <= keys.SPIRIT.top(who)
    perks = moments.chosen_perks(who) if breaking_point else ()
    moments.offer(play, moment, text, matters=moment.amount >= left, perks=perks)
    parts = working(moment.parts)
    drain(play, SpiritLost, who, keys.SPIRIT, moment.amount, rule=rule, cause=cause, parts=parts)
    give_up(play, who)


def give_up(play: Play, who: Somebody) -> None:
    """At Spirit 0, and only then."""
    victim = play[who]
    if feels(victim) and now(victim, keys.SPIRIT) <= 0:
        play.say(line("gives-up", who=victim))
        play.emit(LeftPlay(who=victim.id, fate="broken", cause=because("despair"), rule="zomb.spirit.zero"))
        ground.let_go(play, victim)


def restore(play: Play, who: Somebody, amount: int, *, rule: str, cause: Cause) -> int:
    if not feels(play[who]):
        return 0
    return refill(play, SpiritRestored, who, keys.SPIRIT, amount, rule=rule, cause=cause)


def for_a_friend(who: Character, friend: Character | None) -> list[Modifier]:
    bond = who.bonds.get(friend.id, 0) if friend else 0
    return [Modifier("their bond", -bond, "zomb.relationship.zombie")] if bond else []


def horrify(play: Play, who: Character, horror: Horror, about: Character | None = None) -> None:
    cause = because("bad-news") if horror == "bad-news" else None
    shake(play, who, table("morale")["horrors"][horror], for_a_friend(who, about), cause=cause)


def witness(play: Play, lost: Character, witnesses: Sequence[Character], trigger: str) -> None:
    child = prejudice.belongs(lost, "child") or prejudice.belongs(lost, "children")
    for who in witnesses:
        if who.side == lost.side or lost.id in who.bonds:
            shake(play, who, trigger, for_a_friend(who, lost))
        if child:
            shake(play, who, "child")


def mourn(play: Play, dead: Character, killer: Character | None, witnesses: Sequence[Character]) -> None:
    """Somebody who was not a zombie has just died, in front of `witnesses`."""
    if killer and killer.side == "zombie" and not dead.hostile:
        witness(play, dead, witnesses, "loved-one-killed")
    for who in list(play.state.characters.values()):
        if bond := who.bonds.get(dead.id, 0):
            lose(play, who, bond, rule="zomb.relationship.death", cause=because("grief"))
            if killer and killer.id == who.id:
                humanity.killed_partner(play, who, dead, bond)
        if play[who].in_play:
            companions.bereave(play, play[who], dead)


def weigh_the_day(play: Play, who: Somebody, night: Night) -> None:
    """Called after the day's meals and before the night's healing."""
    restore(play, who, night.improvements, rule="zomb.spirit.restore.hope", cause=because("hope"))
    with play.quietly(play.state.solo):
        if not night.progress:
            shake(play, who, "stagnant-day")
        if bad_shape(play[who]):
            shake(play, who, "bad-shape")
