"""The Fate Reroll and its variants."""

from collections.abc import Collection, Mapping

from deadlog.engine.core.play import Play
from deadlog.engine.rulesets.zombocalypse.creation.creation import FORMULAS, Rolls, roll_formula, title
from deadlog.engine.rulesets.zombocalypse.figures import table
from deadlog.engine.rulesets.zombocalypse.wording import line
from deadlog.engine.text.words import option

_RULE = "zomb.optional.fate-reroll"
_ALLOWED = {"fate-three": 3, "fate-two": 2, "fate-twice": 2}


def reroll(play: Play, dice: Mapping[str, int], rolls: Rolls, fresh: Collection[str]) -> Rolls:
    """Any variant switches the rule on. Only `fresh` rolls, made here, can be taken back."""
    on = {name for name in table("switches") if name.startswith("fate-") and play.state.option(name)}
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
