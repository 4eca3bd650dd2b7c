"""The needs that come round with the days: a dose, and company."""

from deadlog.engine.core.keys import StoreKey
from deadlog.engine.core.play import Play
from deadlog.engine.mechanics.changes import afflict, change_store, relieve
from deadlog.engine.rulebook.keys import DOSES
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import bonds
from deadlog.engine.rulesets.zombocalypse.wording import because
from deadlog.events.records import Character, Condition

ADDICTION, LECHEROUS = "zomb.flaw.addiction", "zomb.flaw.lecherous"
LONELY_AFTER = 7  # days


def needs(who: Character) -> list[StoreKey]:
    return [DOSES] * (ADDICTION in who.traits)


def dosed(play: Play, who: Character, day: int) -> None:
    play.set(keys.LAST_DOSE.of(who), day)
    relieve(play, who, keys.CRAVING, rule=ADDICTION)


def take_dose(play: Play, who: Character, day: int) -> bool:
    if taken := change_store(play, DOSES, -1, rule=ADDICTION, cause=because("habit", who=who)):
        dosed(play, who, day)
    return bool(taken)


def keep_company(play: Play, who: Character) -> None:
    if LECHEROUS in who.traits:
        play.set(keys.LAST_COMPANY.of(who), play.state.day)
        relieve(play, who, keys.LONELY, rule=LECHEROUS)


def dawn(play: Play) -> None:
    state, yesterday = play.state, play.state.day - 1
    for who in [who for who in state.characters.values() if who.in_play]:
        due = ADDICTION in who.traits and state.count(keys.LAST_DOSE.of(who)) < yesterday
        if due and not take_dose(play, who, yesterday):
            afflict(play, who, Condition(keys.CRAVING, "craving"), rule=ADDICTION)
        if LECHEROUS not in who.traits:
            continue
        last = state.count(keys.LAST_COMPANY.of(who))
        # With no GM to say so, a close bond is company enough.
        if not last or (state.solo and any(who.bonds[one.id] > 1 for one in bonds.partners(state, who))):
            keep_company(play, who)
        elif state.day - last >= LONELY_AFTER:
            afflict(play, who, Condition(keys.LONELY, "lonely"), rule=LECHEROUS)
