"""The bots. Each is given the player's view and the prompt, and answers with an option's key."""

from collections.abc import Callable, Collection
from itertools import count

from deadlog.engine.core.dice import seeded_die
from deadlog.engine.core.state import State
from deadlog.engine.game import Menu
from deadlog.events.records import Question, Tone
from deadlog.scenarios.bots import careful, tactician

POLICIES = ("careful", "default", "reckless", "idle", "random", "tactician")

Policy = Callable[[State, Menu | Question], str]


def _by_tone(tone: Tone) -> Policy:
    return lambda _, prompt: next((one.key for one in prompt.options if one.tone == tone), prompt.default)


def _at_random(seed: str) -> Policy:
    counter = count()

    def choose(_: State, prompt: Menu | Question) -> str:
        if not prompt.options:
            return prompt.default
        return prompt.options[seeded_die(seed, "bot", next(counter), len(prompt.options)) - 1].key

    return choose


def policy(name: str, seed: str, denied: Collection[str] = ()) -> Policy:
    """The reckless bot takes every risk on offer, and the idle one never leaves home."""
    policies: dict[str, Policy] = {
        "careful": lambda view, prompt: careful.choose(view, prompt, denied),
        "tactician": lambda view, prompt: tactician.choose(view, prompt, denied),
        "default": lambda _, prompt: prompt.default,
        "reckless": _by_tone("bold"),
        "idle": _by_tone("idle"),
        "random": _at_random(seed),
    }
    return policies[name]
