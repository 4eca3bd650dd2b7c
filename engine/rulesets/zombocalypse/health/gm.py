"""The GM's word on a body: hurting, healing and setting its numbers by hand."""

from deadlog.engine.core.play import Play
from deadlog.engine.mechanics.changes import drain, refill, relieve
from deadlog.engine.rulesets.zombocalypse.character.body import LOCATIONS, level, missing_limbs, now
from deadlog.engine.rulesets.zombocalypse.character.skills import DIE_STEPS, TOP_RANK
from deadlog.engine.rulesets.zombocalypse.health import death, healing, infection, wounds
from deadlog.engine.rulesets.zombocalypse.health.wounds import Hit
from deadlog.engine.rulesets.zombocalypse.morale import humanity, spirit
from deadlog.events.base import GM_WORD
from deadlog.events.characters import DamageTaken, Healed
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Modifier

_CAUSE = "an injury"


def hurt(play: Play, who: Character, amount: int, location: str) -> None:
    """Exactly this much: no armour, no absorbing."""
    if who.side == "zombie":
        parts = [Modifier("dealt", amount, GM_WORD)]
        wounds.inflict(play, who, Hit(parts, [location] if location else [], _CAUSE, rule=GM_WORD))
        if play[who] == who:
            play.say(f"{who.name} takes no notice. Only its head matters.")
        return
    location = "torso" if location in missing_limbs(who) else location
    if location:
        drain(play, DamageTaken, who, location, amount, rule=GM_WORD, cause=_CAUSE, location=location)
    drain(play, DamageTaken, who, "blood", amount, rule=GM_WORD, cause=_CAUSE, floor=None, location=location)
    wounds.suffer(play, who, [location] if location else [], _CAUSE)


def heal(play: Play, who: Character, amount: int) -> None:
    if who.side == "zombie":
        refill(play, Healed, who, "head", amount, rule=GM_WORD)
    else:
        healing.restore(play, who, amount, rule=GM_WORD)
    if play[who] == who and not play.state.solo:
        play.say(f"{who.name} is not hurt.")


def _refuse_the_impossible(who: Character) -> None:
    if any(sides not in DIE_STEPS for sides in who.attributes.values()):
        raise Refusal("An attribute is a die: 4, 6, 8, 10 or 12, or 0 when it has wasted away.")
    if any(not 0 <= rank <= TOP_RANK for rank in who.skills.values()):
        raise Refusal(f"A skill's rank is from 0 to {TOP_RANK}.")
    for name, pool in who.pools.items():
        if pool.now < 0 and name != "blood":
            raise Refusal(f"Only Blood goes below 0, not {name}.")
    for name, score in who.scores.items():
        if score < 0 and name not in ("humanity", "attack", "damage"):
            raise Refusal(f"{name.title()} does not go below 0.")


def reconcile(play: Play, who: Character) -> None:
    _refuse_the_impossible(who)
    cause = "the GM's word"
    if who.side == "zombie":
        if now(who, "head") <= 0:
            death.kill(play, who, cause, rule="zomb.zombie")
        return
    if "humanity" in who.scores and any(getattr(event, "score", "") == "humanity" for event in play.events):
        humanity.track_karma(play, who)
    if now(who, "blood") > 0 and level(who, "bleeding") == 1:
        relieve(play, who, "bleeding", rule="zomb.dying")
    changed = {event.pool for event in play.events if isinstance(event, DamageTaken)}
    if changed:
        wounds.suffer(play, who, [where for where in LOCATIONS if where in changed], cause)
    else:
        healing.settle(play, who, cause, bleeds=False)
    infection.waste(play, who, cause)
    spirit.give_up(play, who)
