"""A yes-or-no oracle, with twists that grow with the threat."""

import re

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.events.asides import Answer, Imagined, OracleAnswered
from deadlog.events.errors import Refusal
from deadlog.scenarios.freeform.words import Lists, capitalised, compose
from deadlog.scenarios.solo.facts import threat

LIKELIHOODS = {
    "almost certain": 90,
    "very likely": 90,
    "certain": 90,
    "likely": 70,
    "even": 50,
    "50/50": 50,
    "unlikely": 30,
    "very unlikely": 10,
    "remote": 10,
}
MAX_THREAT = 11

_LIKELIHOOD = rf"({'|'.join(LIKELIHOODS)}|[0-9]{{1,9}} ?%)"
_LEADING = re.compile(rf"\(?{_LIKELIHOOD}\)?(?:[\s:,]+(.*)|$)", re.IGNORECASE)
_TRAILING = re.compile(rf'(.*[?"”]|.*(?= \()) ?\(?{_LIKELIHOOD}\)?', re.IGNORECASE)


def read_question(text: str) -> tuple[str, int]:
    """The likelihood comes first, or after the question mark. Without one the odds are even."""
    text = " ".join(text.split())
    likelihood = "even"
    if found := _TRAILING.fullmatch(text):
        text, likelihood = found[1], found[2]
    elif found := _LEADING.fullmatch(text):
        likelihood, text = found[1], found[2] or ""
    chance = LIKELIHOODS.get(likelihood.casefold()) or int(re.sub(r"[^0-9]", "", likelihood) or 0)
    if not 1 <= chance <= 99:
        raise Refusal("A chance runs from 1% to 99%. Anything surer needs no oracle.")
    text = capitalised(text.strip('"“” '))
    return text + "?" * text[-1:].isalnum(), chance


def answer_for(face: int, chance: int) -> Answer:
    """The fifth of each side that is furthest from the line is "and"; the fifth nearest to it is "but"."""
    if face <= chance:
        fifth = chance // 5
        return "yes, and" if face <= fifth else "yes, but" if face > chance - fifth else "yes"
    fifth = (100 - chance) // 5
    return "no, but" if face <= chance + fifth else "no, and" if face > 100 - fifth else "no"


def _view(play: Play) -> State:
    return play.state if play.secret and play.state.setup.gm else play.seen


def threat_of(play: Play) -> int:
    """It rises with the days, and with each full clock so that it can rise at a table where no day passes."""
    state = _view(play)
    books = (play.asides.shared, play.asides.hidden) if play.secret else (play.asides.shared,)
    full = sum(clock.now == clock.max for book in books for clock in book.clocks.values())
    return min(MAX_THREAT, threat(state) + full)


def _story(play: Play) -> Lists:
    state = _view(play)
    books = (play.asides.shared, play.asides.hidden) if play.secret else (play.asides.shared,)
    living = [who for who in state.characters.values() if who.in_play and who.side in ("survivor", "npc")]
    return {
        "person": [
            *(who.name for who in living if play.secret or not who.hidden),
            *(name for book in books for name in book.people),
        ],
        "place": [
            *(at.name for at in state.places.values()),
            *(name for book in books for name in book.places),
        ],
        "thread": [name.rstrip(".?!") for book in books for name in book.threads],
    }


def ask(play: Play, question: str = "") -> None:
    question, chance = read_question(question)
    threat = threat_of(play)
    cup = play.cup("the oracle")
    with play.percentile():
        answer = answer_for(cup.draw(100), chance)
    twisted = cup.draw(20) < threat
    play.emit(OracleAnswered(question=question, chance=chance, threat=threat, answer=answer, **cup.fields()))
    if twisted:
        twist(play)


def twist(play: Play) -> None:
    cup = play.cup("a twist", own=True)
    weight = cup.draw(6) + threat_of(play)
    severity = "uneasy" if weight <= 7 else "trouble" if weight <= 10 else "disaster"
    text = capitalised(compose(f"twist_{severity}", cup.draw, _story(play)))
    play.emit(Imagined(kind="twist", text=text, **cup.fields()))
