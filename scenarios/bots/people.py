"""The careful bot's evenings, its growth, and when it leans on a friend. It goes by each option's stakes."""

from deadlog.engine.core.state import State
from deadlog.engine.game import Menu
from deadlog.events.records import Option, Question
from deadlog.scenarios.solo import facts

WORTH_LEANING = 0.5  # as the chance of the second try
# For one of each. A chance that gets better is counted in points of a hundred.
_GROWTH = {"as-well": 100.0, "perk": 12.0, "better": 1.0, "better-yield": 6.0, "scar": -6.0, "skill": 10.0}
_EVENING = {
    "own-story": 3.0, "tie-rival": 2.5, "bond": 0.5, "skill": 3.0, "humanity": 0.5, "complications": -1.2,
    "karma": 1.0, "store:rumor": 0.5, "store:food": 0.3, "work:wall": 0.7, "harm": -2.0,
}  # fmt: skip
_ANY_TALK = 1.5


def choose(view: State, prompt: Menu | Question) -> str:
    """Nothing, when the decision is not one of these."""
    kind = prompt.id if isinstance(prompt, Menu) else ""
    if kind == "growth":
        return max(prompt.options, key=lambda option: _worth(option, _GROWTH)).key
    if kind == "evening":
        return _evening(view, prompt)
    lean = next((option for option in prompt.options if option.key == "lean"), None)
    return "lean" if lean and (lean.chance or 0) >= WORTH_LEANING else ""


def _worth(option: Option, prices: dict[str, float]) -> float:
    return sum(prices.get(stake.id, 0) * stake.amount for stake in option.stakes)


def _evening(view: State, menu: Menu | Question) -> str:
    people = [facts.vitals(view, who) for who in facts.present(view)]
    prices = _EVENING | {
        "spirit": 3 * (1 - min(one.morale for one in people)),
        "early-night": 3 * sum(1 - one.health for one in people),
    }
    return max(
        menu.options, key=lambda option: _worth(option, prices) + _ANY_TALK * (option.key == "talk")
    ).key
