"""A GM's or a story's word on somebody's numbers, and what follows from it."""

from deadlog.engine.core.play import Play
from deadlog.engine.mechanics.changes import relieve, shift_maximum
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body, sheets
from deadlog.engine.rulesets.undead_survival.figures import spelled
from deadlog.engine.rulesets.undead_survival.health import legacy, sanity, wounds
from deadlog.engine.rulesets.undead_survival.wording import because
from deadlog.engine.text.words import Cause
from deadlog.events.base import GM_WORD
from deadlog.events.characters import AttributeChanged, DamageTaken
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Modifier


def hurt(play: Play, who: Character, amount: int, location: str) -> None:
    wounds.wound(play, who, [Modifier("damage", amount)], because("wound"), rule=GM_WORD, location=location)


def heal(play: Play, who: Character, amount: int) -> None:
    wounds.heal(play, who, [Modifier("healing", amount)], because("gm"), rule=GM_WORD)


def kill(play: Play, who: Character, cause: Cause, killer: Character | None) -> None:
    if killer and cause.key == "mercy":
        sanity.weigh_deed(play, killer, "kill-infected")
    legacy.die(play, who, cause, killer, rule="undead.unplayable")


def _follow(play: Play, change: AttributeChanged) -> None:
    """Move each pool, and its top, by as much as the formula has moved."""
    who, cause = play[change.who], because("attribute", name=spelled(change.attribute))
    old, new = body.maxima({**who.attributes, change.attribute: change.before}), body.maxima(who.attributes)
    for name, rule in ((keys.HP, "undead.hp"), (keys.SAN, "undead.san"), (keys.SP, "undead.sync-points")):
        if name.on(who):
            shift_maximum(play, who, name, new[name] - old[name], rule=rule, cause=cause)


def reconcile(play: Play, who: Character) -> None:
    if not all(1 <= level <= sheets.TOP_ATTRIBUTE for level in who.attributes.values()):
        raise Refusal(f"An attribute is 1 to {sheets.TOP_ATTRIBUTE}.")
    if not all(0 <= level <= sheets.TOP_SKILL for level in who.skills.values()):
        raise Refusal(f"A skill is 0 to {sheets.TOP_SKILL}.")
    if any(pool.now < 0 for pool in who.pools.values()) or keys.HP.top(who) < 1:
        raise Refusal("Nothing goes below 0, and the top of HP is at least 1.")
    for change in list(play.events):
        if isinstance(change, AttributeChanged):
            _follow(play, change)
        elif isinstance(change, DamageTaken):
            wounds.settle(play, who, change.before, because("wound"))
    if keys.HP.now(play[who]) > 0:
        relieve(play, who, keys.DYING, rule=GM_WORD)
    if keys.SAN.on(who) and keys.SAN.now(who) <= 0:
        legacy.break_down(play, who)
