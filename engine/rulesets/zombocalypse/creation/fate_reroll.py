"""The Fate Reroll and its variants."""

from collections.abc import Collection, Mapping

from deadlog.engine.core.play import Play
from deadlog.engine.rulebook.reference import Switch
from deadlog.engine.rulesets.zombocalypse.creation.creation import FORMULAS, Rolls, roll_formula, title
from deadlog.engine.rulesets.zombocalypse.wording import line
from deadlog.engine.text.words import option

_RULE = "zomb.optional.fate-reroll"
SWITCHES = (
    Switch("fate-reroll", _RULE, "A new survivor may reroll one secondary attribute."),
    Switch("fate-two", f"{_RULE}.extra", "Two Fate Rerolls."),
    Switch("fate-three", f"{_RULE}.extra", "Three Fate Rerolls."),
    Switch("fate-points", f"{_RULE}.points", "A Fate Reroll may go on CP or Relationship Points."),
    Switch("fate-keep", f"{_RULE}.keep", "After a Fate Reroll, keep the better result."),
    Switch("fate-twice", f"{_RULE}.twice", "Two Fate Rerolls may go on one attribute."),
)
_ALLOWED = {"fate-three": 3, "fate-two": 2, "fate-twice": 2}


def reroll(play: Play, dice: Mapping[str, int], rolls: Rolls, fresh: Collection[str]) -> Rolls:
    """Any variant switches the rule on. Only `fresh` rolls, made here, can be taken back."""
    on = {switch.id for switch in SWITCHES if play.state.option(switch.id)}
    rolls, used = dict(rolls), list[str]()
    best = {name: sum(dice[attribute] for attribute in formula) for name, formula in FORMULAS.items()}
    for left in range(max((_ALLOWED.get(switch, 1) for switch in on), default=0), 0, -1):
        options = [
            option(name, line("fate-roll", name=title(name), rolled=sum(rolls[name]), best=best[name]))
            for name in FORMULAS
            if name in fresh and used.count(name) < 1 + ("fate-twice" in on)
            if name not in ("cp", "relationships") or "fate-points" in on
        ]
        name = play.offer(line("fate-reroll", left=left), options)
        if name is None:
            break
        used.append(name)
        second = roll_formula(play, dice, name, rule=_RULE)
        rolls[name] = max(rolls[name], second, key=sum) if "fate-keep" in on else second
    return rolls
