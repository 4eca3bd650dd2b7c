"""The careful bot at the Wall. It goes by the forecasts that a player gets by trying each move."""

from collections.abc import Mapping

from deadlog.engine.core.state import State
from deadlog.engine.game import Menu
from deadlog.events.records import Option, Question
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.siege import orders, posts
from deadlog.scenarios.solo.siege.forecast import arms_of, forecast, moved

BEARABLE = 0.15  # as the chance of a breach
WORTH_MOVING, WORTH_SPENDING = 0.05, 0.12  # off that chance


def choose(view: State, prompt: Menu | Question) -> str:
    options = {one.key: one for one in prompt.options}
    if isinstance(prompt, Menu):
        return _order(view, options)
    if prompt.who:
        return min(options, key=lambda key: _risk(options[key]))
    return _worth_moving(view) or prompt.default


def _risk(option: Option) -> float:
    return 1.0 if option.chance is None else option.chance


def _worth_moving(view: State) -> str:
    field, arms = posts.field_of(view), arms_of(view, guns=False)
    likely = [post for post in orders.places(view).values() if post < 0 or field.crowd(post)]
    risks = {
        who.id: min(forecast(moved(field, n, post), arms).breach for post in likely)
        for n, who in enumerate(facts.able(view))
    }
    best = min(risks, key=risks.__getitem__)
    return best if risks[best] <= forecast(field, arms).breach - WORTH_MOVING else ""


def _order(view: State, options: Mapping[str, Option]) -> str:
    risk = _risk(options["hold"])
    if risk <= BEARABLE:
        return "hold"
    if _worth_moving(view):
        return "move"
    spends = sorted((key for key in options if key.startswith("spend:")), key=lambda key: _risk(options[key]))
    # Nothing is saved for later on the last wave, and a hopeless post may need more than one thing.
    enough = WORTH_SPENDING if view.count(keys.TO_COME) else 0.02
    if spends and (_risk(options[spends[0]]) <= risk - enough or risk > 1 - BEARABLE):
        return spends[0]
    helps = "guns" in options and _risk(options["guns"]) <= risk - enough
    return "guns" if helps else "hold"
