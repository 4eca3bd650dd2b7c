"""Word prompts, and generators for survivors, places and loot."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path

from deadlog.engine.core.play import Play
from deadlog.engine.text.data import read_data
from deadlog.events.asides import Imagined

Lists = Mapping[str, Sequence[str]]

KINDS = ("survivor", "place", "loot")


@cache
def word_lists() -> Lists:
    return read_data(Path(__file__).with_name("words.toml"))


def compose(name: str, draw: Callable[[int], int], known: Lists | None = None) -> str:
    """Draw from a list and fill in its blanks. `known` are the story's own names, never templates."""
    known = known or {}
    choices = known.get(name) or [each for each in word_lists()[name] if _can_fill(each, known)]
    choice = choices[draw(len(choices)) - 1] if len(choices) > 1 else choices[0]
    if known.get(name):
        return choice
    return re.sub(r"\{(\w+)\}", lambda blank: compose(blank[1], draw, known), choice)


def _can_fill(template: str, known: Lists) -> bool:
    return all(known.get(blank) or blank in word_lists() for blank in re.findall(r"\{(\w+)\}", template))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def prompt(play: Play) -> None:
    cup = play.cup("a prompt", own=True)
    text = compose("prompt", cup.draw)
    play.emit(Imagined(kind="prompt", text=text, **cup.fields()))


def generate(play: Play, kind: str) -> None:
    cup = play.cup(kind, own=True)
    name = ""
    if kind == "survivor":
        name = compose("survivor_name", cup.draw)
        text = f"{name}, {compose('survivor', cup.draw)}"
    elif kind == "place":
        name = compose("place_name", cup.draw)
        text = f"{name}. {compose('site', cup.draw)}"
    else:
        text = compose("loot", cup.draw)
    play.emit(Imagined(kind=kind, name=name, text=capitalised(text), **cup.fields()))
