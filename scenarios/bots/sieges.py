"""The careful bot at the Wall. It goes by the forecasts that a player gets by trying each move."""

from collections.abc import Mapping

from deadlog.engine.core.state import State
from deadlog.engine.game import Menu
from deadlog.events.records import Option, Question
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.siege import arms, posts
from deadlog.scenarios.solo.siege.defences import BACK
from deadlog.scenarios.solo.siege.forecast import forecast, moved

BEARABLE = 0.15  # as the chance of a breach
WORTH_MOVING, WORTH_SPENDING, WORTH_THE_GROUND_FLOOR = 0.05, 0.12, 0.3  # off that chance


def choose(view: State, prompt: Menu | Question) -> str:
    options = {one.key: one for one in prompt.options}
    if isinstance(prompt, Menu):
        return _order(view, options)
    if prompt.who:
        return min(options, key=lambda key: _risk(options[key]))
    return prompt.default if prompt.default != BACK else _worth_moving(view) or BACK


def _risk(option: Option) -> float:
    return 1.0 if option.chance is None else option.chance


def _worth_moving(view: State) -> str:
    field, blows = posts.field_of(view), arms.of(view, guns=False)
    likely = [post for post in posts.places(view).values() if post < 0 or field.crowd(post)]
    risks = {
        who.id: min(forecast(moved(field, n, post), blows).breach for post in likely)
        for n, who in enumerate(facts.able(view))
    }
    best = min(risks, key=risks.__getitem__)
    return best if risks[best] <= forecast(field, blows).breach - WORTH_MOVING else ""


def _order(view: State, options: Mapping[str, Option]) -> str:
    risk = _risk(options["hold"])
    if risk <= BEARABLE:
        return "hold"
    if "move" in options and _worth_moving(view):
        return "move"
    spends = sorted((key for key in options if key.startswith("spend:")), key=lambda key: _risk(options[key]))
    horde = facts.next_horde(view)
    finale = not horde or 0 < facts.script_of(view).days < horde[0]
    # Nothing is saved after the last wave of the last horde, and a hopeless post may need several things.
    enough = WORTH_SPENDING if view.count(keys.TO_COME) or not finale else 0.02
    if spends and (_risk(options[spends[0]]) <= risk - enough or risk > 1 - BEARABLE):
        return spends[0]
    if later := [key for key in spends if options[key].chance is None]:  # it thins the waves to come
        return later[0]
    order = "guns" if "guns" in options and _risk(options["guns"]) <= risk - enough else "hold"
    gain = _risk(options[order]) - _risk(options["fall-back"]) if "fall-back" in options else 0
    return "fall-back" if gain >= WORTH_THE_GROUND_FLOOR else order
