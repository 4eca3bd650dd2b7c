"""The infection, from the bite to the end."""

from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.mechanics.changes import afflict
from deadlog.engine.rulebook.keys import ILL
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.checks import checks
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.creation.growth import step_attribute
from deadlog.engine.rulesets.zombocalypse.health import death
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.engine.text.words import Cause
from deadlog.events.characters import InfectionChecked
from deadlog.events.records import Character, Condition, Modifier

_RULE, _PROGRESS = "zomb.infection", "zomb.infection.progress"


def infect(play: Play, who: Somebody) -> None:
    afflict(play, who, Condition(keys.INFECTED, "infected", secret=play.secret), rule=_RULE)


def is_known(who: Character) -> bool:
    return keys.INFECTED in who.conditions and not who.conditions[keys.INFECTED].secret


def is_shallow(play: Play, wound: str) -> bool:
    return wound == "scratch" and play.state.option("shallow-scratches")


def expose(play: Play, who: Somebody, wound: str, *, fatal: bool = False) -> None:
    """`wound` is "scratch" or "bite". At a GM's table the check, its offer and its result are secret."""
    victim, shallow = play[who], is_shallow(play, wound)
    if keys.INFECTED.on(victim):
        return
    check = Check(
        "guts",
        "illness infection",
        purpose="Guts against infection",
        rule="zomb.house.shallow-scratches" if shallow else _RULE,
        target=2 if shallow else checks.TN,
        modifiers=[Modifier("a bite", -1, _RULE)] if wound == "bite" else [],
        save=True,
        bare=shallow,
        matters=True,
        offers=not fatal,
    )
    with play.secretly(play.state.setup.gm), play.quietly(play.quiet and shallow):
        failed = checks.roll(play, victim, check).failed
        play.emit(InfectionChecked(who=victim.id, infected=failed, rule=_RULE))
        if failed:
            infect(play, victim)
        if not fatal and (failed or not shallow):
            play.say(line("infected" if failed else "clean", who=victim))


def dawn(play: Play) -> None:
    for who in list(play.state.characters.values()):
        if play[who].in_play and keys.INFECTED.on(who):
            _progress(play, play[who])


def _progress(play: Play, who: Character) -> None:
    if who.conditions[keys.INFECTED].secret:
        play.say(line("fever-shows", who=who), "warning", _PROGRESS)
        afflict(play, who, Condition(keys.INFECTED, "infected"), rule=_PROGRESS)
    result = checks.save(play, who, "guts", "illness infection", "Guts against the infection", rule=_PROGRESS)
    if result.passed:
        play.say(line("no-worse", who=who))
        return
    play.say(line("worse", who=who))
    for attribute in (keys.GUTS, keys.BRAINS):
        step_attribute(play, who, attribute, -1, rule=_PROGRESS, cause=because("infection"))
    waste(play, who, because("infection"))


def waste(play: Play, who: Somebody, cause: Cause) -> None:
    """With no Guts left they die, and with no Brains they do not wake."""
    victim = play[who]
    if keys.GUTS.of(victim) <= 0:
        death.kill(play, victim, cause, rule="zomb.infection.end")
    elif keys.BRAINS.of(victim) <= 0:
        coma = Condition(keys.COMA, "in a coma", subject=ILL if cause.key == "illness" else "")
        afflict(play, victim, coma, rule="zomb.infection.end")
