"""A Charismatic survivor's false Vibe, and seeing through it."""

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import MINUTE
from deadlog.engine.core.verbs import Verb, Who, Word
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.mechanics.clock import next_dawn
from deadlog.engine.rulesets.zombocalypse.character import vibes
from deadlog.engine.rulesets.zombocalypse.character.body import roll_of
from deadlog.engine.rulesets.zombocalypse.checks import checks
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.keys import FACADE, FLAWLESS_FACADE, WIT
from deadlog.engine.rulesets.zombocalypse.wording import line
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Modifier

_RULE = "zomb.perk.charismatic"


def _wear(play: Play, who: Character, vibe: str, rule: str, *, practised: bool) -> None:
    minutes = roll_of(play, who, WIT, purpose="Wit, to keep it up", rule=rule) * (10 if practised else 1)
    worn = Condition(FACADE, f"seems {vibe}", int(practised), vibe, next_dawn(play.state))
    afflict(play, who, worn, rule=rule)
    afflict(play, who, Condition(FLAWLESS_FACADE, until=play.state.clock + minutes * MINUTE), rule=rule)
    play.say(line("facade-holds", minutes=minutes), rule=rule)


def _pose(play: Play, who: Character, vibe: str) -> None:
    if _RULE not in who.traits:
        raise Refusal(f"Only the Charismatic can put on a Vibe, and {who.name} is not.")
    if vibe != vibes.true_name(who):
        _wear(play, who, vibe, _RULE, practised=False)
    elif not relieve(play, who, FACADE, rule=_RULE):
        raise Refusal(f"{who.name} really is {vibe}.")


def sustain(play: Play, who: Character, _: Character | None) -> None:
    if FACADE not in who.conditions:
        raise Refusal(f"Put on a Vibe first: pose {who.id} VIBE")
    _wear(play, who, who.conditions[FACADE].subject, f"{_RULE}.key-alt", practised=True)


def see_through(play: Play, who: Character, check: Check, poser: Character) -> None:
    if FLAWLESS_FACADE.on(poser):
        raise Refusal(f"{poser.name}'s act has not begun to slip yet.")
    worn = poser.conditions[FACADE]
    steps = abs(vibes.NAMES.index(worn.subject) - vibes.NAMES.index(vibes.true_name(poser)))
    gap = Modifier("a false Vibe", max(0, steps - 1 - worn.level), _RULE)
    looking = evolve(check, tags=f"{check.tags} deceived", modifiers=[*check.modifiers, gap])
    if checks.contest(play, who, looking, poser, Check("deceit", rule=_RULE)):
        play.say(line("sees-through", who=who, poser=poser, vibe=vibes.true_name(poser)), rule=_RULE)
        relieve(play, poser, FACADE, rule=_RULE)
    else:
        play.say(line("taken-in", who=who), rule=_RULE)


VERBS = (Verb("pose", _pose, (Who("who"), Word("vibe", vibes.NAMES))),)
