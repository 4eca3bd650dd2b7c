"""The GM's word on a body: hurting, healing and setting its numbers by hand."""

from deadlog.engine.core.play import Play
from deadlog.engine.mechanics.changes import refill, relieve
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import LOCATIONS, now
from deadlog.engine.rulesets.zombocalypse.character.skills import DIE_STEPS, TOP_RANK
from deadlog.engine.rulesets.zombocalypse.health import damage, death, healing, infection, wounds
from deadlog.engine.rulesets.zombocalypse.health.damage import Hit
from deadlog.engine.rulesets.zombocalypse.morale import humanity, spirit
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.events.base import GM_WORD
from deadlog.events.characters import DamageTaken, Healed
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Modifier


def hurt(play: Play, who: Character, amount: int, location: str) -> None:
    who, parts = play[who], [Modifier("dealt", amount, GM_WORD)]
    hit = Hit(parts, [location] if location else [], because("injury"), rule=GM_WORD, manner="ruled")
    damage.inflict(play, who, hit)
    if who.side == "zombie" and play[who] == who:
        play.say(line("takes-no-notice", who=who))


def heal(play: Play, who: Character, amount: int) -> None:
    who = play[who]
    if who.side == "zombie":
        refill(play, Healed, who, keys.HEAD, amount, rule=GM_WORD)
    else:
        healing.restore(play, who, amount, rule=GM_WORD)
    if play[who] == who and not play.state.solo:
        play.say(line("not-hurt", who=who))


def _refuse_the_impossible(who: Character) -> None:
    if any(sides not in DIE_STEPS for sides in who.attributes.values()):
        raise Refusal("An attribute is a die: 4, 6, 8, 10 or 12, or 0 when it has wasted away.")
    if any(not 0 <= rank <= TOP_RANK for rank in who.skills.values()):
        raise Refusal(f"A skill's rank is from 0 to {TOP_RANK}.")
    for name, pool in who.pools.items():
        if pool.now < 0 and name != keys.BLOOD:
            raise Refusal(f"Only Blood goes below 0, not {name}.")
    for name, score in who.scores.items():
        if score < 0 and name not in (keys.HUMANITY, keys.ATTACK, keys.DAMAGE):
            raise Refusal(f"{name.title()} does not go below 0.")


def reconcile(play: Play, who: Character) -> None:
    _refuse_the_impossible(who)
    cause = because("gm")
    if who.side == "zombie":
        if now(who, keys.HEAD) <= 0:
            death.kill(play, who, cause, rule="zomb.zombie")
        return
    if keys.HUMANITY in who.scores and any(
        getattr(event, "score", "") == keys.HUMANITY for event in play.events
    ):
        humanity.track_karma(play, who)
    if now(who, keys.BLOOD) > 0 and keys.BLEEDING.level(who) == 1:
        relieve(play, who, keys.BLEEDING, rule="zomb.dying")
    changed = {event.pool for event in play.events if isinstance(event, DamageTaken)}
    if changed:
        wounds.suffer(play, who, [where for where in LOCATIONS if where in changed], cause)
    else:
        healing.settle(play, who, cause, bleeds=False)
    infection.waste(play, who, cause)
    spirit.give_up(play, who)
