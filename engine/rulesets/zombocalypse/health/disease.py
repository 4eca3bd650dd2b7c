"""Ordinary illnesses, built from the book's seven kinds of symptom."""

from attrs import asdict

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import DAY
from deadlog.engine.mechanics.changes import afflict
from deadlog.engine.rulebook.keys import ILL
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.skills import ATTRIBUTES
from deadlog.engine.rulesets.zombocalypse.checks import breath, checks
from deadlog.engine.rulesets.zombocalypse.creation.growth import step_attribute
from deadlog.engine.rulesets.zombocalypse.health import damage, death, healing, infection
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.events.classes import record
from deadlog.events.records import Character, Condition, Modifier

_RULE = "zomb.disease.symptoms"


@record
class Illness:
    """All whole numbers, so that a Condition can carry it as text."""

    breath: int = 0  # the die that each bad spell drains
    blood: int = 0
    weakens: int = 0  # an attribute, counted from 1
    penalty: int = 0
    every: int = 1  # days between Guts checks
    modifier: int = 0
    blind: int = 0
    deaf: int = 0
    coma: int = 0
    permanent: int = 0  # a cure does not give back the die or the sense
    fatal: int = 0  # failed checks that kill

    def __str__(self) -> str:
        return " ".join(f"{name}={value}" for name, value in asdict(self).items() if value)


FEVER = Illness(breath=4, penalty=1, modifier=2)


def _read(text: str) -> Illness:
    return Illness(**{name: int(value) for name, value in (pair.split("=") for pair in text.split())})


def _resists(play: Play, who: Character, modifier: int, rule: str) -> bool:
    conditions = Modifier("conditions", modifier, rule)
    return checks.save(play, who, "guts", "illness", "Guts against illness", conditions, rule=rule).passed


def expose(
    play: Play, who: Character, modifier: int = 0, illness: Illness = FEVER, name: str = "ill"
) -> None:
    if ILL.on(play[who]):
        return
    if _resists(play, who, modifier, "zomb.disease"):
        play.say(line("shakes-it-off", who=who))
        return
    lasting = "" if illness.permanent else ILL
    symptoms = {keys.BLIND: illness.blind, keys.DEAF: illness.deaf, keys.COMA: illness.coma}
    for key in (key for key, has in symptoms.items() if has):
        label = "in a coma" if key == keys.COMA else key
        afflict(play, who, Condition(key, label, subject=ILL if key == keys.COMA else lasting), rule=_RULE)
    if illness.penalty:
        afflict(play, who, Condition(keys.ILL_PENALTY.about(str(illness.penalty)), subject=ILL), rule=_RULE)
    _worsen(play, play[who], illness, name, 1)


def _worsen(play: Play, who: Character, illness: Illness, name: str, spells: int) -> None:
    if illness.fatal and spells >= illness.fatal:
        death.kill(play, who, because("illness"), rule=_RULE)
        return
    next_check = play.state.clock + illness.every * DAY
    afflict(play, who, Condition(ILL, name, spells, str(illness), next_check), rule=_RULE)
    if illness.breath:
        lost = play.roll(illness.breath, purpose="Breath lost to illness", rule=_RULE, who=who).total
        drained = Condition(keys.ILL_BREATH, level=keys.ILL_BREATH.level(who) + lost, subject=ILL)
        afflict(play, who, drained, rule=_RULE)
        breath.lose(play, who, lost, rule=_RULE, cause=because("illness"))
    if illness.blood:
        lost = play.roll(illness.blood, purpose="Blood lost to illness", rule=_RULE, who=who).total
        damage.sap(play, who, lost, rule=_RULE, cause=because("illness"))
    attribute = ATTRIBUTES[illness.weakens - 1]
    if illness.weakens and play[who].in_play and who.attributes[attribute]:
        step_attribute(play, who, attribute, -1, rule=_RULE, cause=because("illness"))
        if not illness.permanent:
            key = keys.WEAKENED.about(attribute)
            afflict(play, who, Condition(key, level=key.level(who) + 1, subject=attribute), rule=_RULE)
        infection.waste(play, who, because("illness"))


def crisis(play: Play, who: Character, condition: Condition) -> None:
    """The interval is up: a passed Guts check ends the illness, and a failed one repeats its losses."""
    illness = _read(condition.subject)
    if _resists(play, who, illness.modifier, _RULE):
        play.say(line("over-the-worst", who=who))
        healing.cure(play, who, rule=_RULE)
    else:
        _worsen(play, play[who], illness, condition.label, condition.level + 1)
