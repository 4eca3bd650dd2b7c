"""A walk over every condition, effect and text of a scenario, for the checks."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from deadlog.events.errors import Refusal
from deadlog.scenarios.script import language
from deadlog.scenarios.script.model import Script, Story

_T = TypeVar("_T")

# Its place in the file, its conditions, effects and texts, and the event that it belongs to.
Passage = tuple[str, Sequence[str], Sequence[str], Sequence[str], Story | None]


def passages(script: Script) -> Iterator[Passage]:
    yield "start", (), (*script.start.effects, *script.start.dealt), script.intro, None
    for key, card in script.cards.items():
        done = [text for goal in card.goals for text in goal.done]
        yield f"cards.{key}", (*card.when, *done), card.effects, card.text, None
    for key, district in script.districts.items():
        yield f"districts.{key}", district.home, (), (), None
    for key, route in script.routes.items():
        yield f"routes.{key}", route.when, (), (), None
    for key, work in script.works.items():
        yield f"works.{key}", work.when, work.effects, work.text, None
    for key, defence in script.defences.items():
        yield f"defences.{key}", defence.when, defence.effects, (), None
    for key, place in script.places.items():
        yield f"places.{key}", place.when, place.effects, (*place.rumor, *place.arrive, *place.text), None
    for key, story in script.events.items():
        yield f"events.{key}", story.when, story.effects, (*story.text, story.recall, story.label), story
        for n, branch in enumerate(story.options, 1):
            texts = (branch.label, branch.recall, *branch.text, *branch.fail_text)
            yield (
                f"events.{key}.options[{n}]",
                branch.when,
                (*branch.effects, *branch.fail_effects),
                texts,
                story,
            )
    for n, goal in enumerate(script.goals, 1):
        yield f"goals[{n}]", goal.done, (), (), None
    for key, ending in script.endings.items():
        yield f"endings.{key}", ending.when, (), (*ending.text, ending.reason), None
    for key, epilogue in script.epilogues.items():
        yield f"epilogues.{key}", epilogue.when, (), epilogue.text, None


def parsed(texts: Sequence[str], parse: Callable[[str], _T]) -> Iterator[_T]:
    for text in texts:
        with suppress(Refusal):  # reported where the clause itself is checked
            yield parse(text)


def named(texts: Sequence[str], *kinds: str) -> set[str]:
    """The words of those kinds in these effects."""
    clauses = parsed(texts, language.effect)
    return {word for one in clauses for word, kind in zip(one.words, one.kinds, strict=True) if kind in kinds}
