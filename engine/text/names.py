"""Matching what a person typed to a name: any case, an exact match first, then a unique prefix."""

import re
import unicodedata
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from itertools import count, product

from deadlog.events.errors import Refusal, did_you_mean

MAX_NAME = 60

_GAPS = re.compile(r"[\s_\-]+")
_LEADING_THE = re.compile(r"the (?:(?<=^the )|(?<=[.!?] the ))")
_LOOKS = re.compile(r"^the one (?:with|in) (?:the |an? )?|^the ")
# Joiners and tags, which emoji and Persian or Indic names are spelled with.
_INVISIBLE = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
_QUOTES = str.maketrans("’", "'", '"“”')
_NOT_WORD = re.compile(r"[^\w]+")


class Ambiguous(Refusal):
    pass


@lru_cache(maxsize=4096)
def fold_name(name: str) -> str:
    """Case, quotes and the choice of space, hyphen or underscore make no difference."""
    return _GAPS.sub(" ", unicodedata.normalize("NFKC", name).casefold().translate(_QUOTES)).strip()


@lru_cache(maxsize=4096)
def _bare(name: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", name) if not unicodedata.combining(char))


def find(text: str, names: Mapping[str, str], *, exact: bool = False) -> str | None:
    """What `text` stands for. `names` maps each spelling to its value; accents may be left off."""
    typed = fold_name(text)
    if not typed:
        return None
    folded = [(fold_name(name), name, value) for name, value in names.items()]
    for end, form in product([None] if exact else [None, len(typed)], [fold_name, _bare]):
        found = {value: name for key, name, value in reversed(folded) if form(key[:end]) == form(typed)}
        if found:
            return _only(text, found)
    return None


def _only(text: str, found: Mapping[str, str]) -> str | None:
    if len(found) > 1:
        raise Ambiguous(f'"{text}" could be {listed(sorted(found.values())[:6], "or")}. Type more of it.')
    return next(iter(found), None)


def match(
    text: str, names: Mapping[str, str] | Iterable[str], what: str, *, by_any_word: bool = False
) -> str:
    """Like `find`, but a miss is refused with a suggestion. `what` is a noun such as "skill"."""
    spellings = names if isinstance(names, Mapping) else {name: name for name in names}
    found = find(text, spellings)
    if found is None and by_any_word:
        inner = {value: name for name, value in spellings.items() if f" {fold_name(text)}" in fold_name(name)}
        found = _only(text, inner)
    if found is not None:
        return found
    hint = did_you_mean(text, spellings)
    shown = list({value: name for name, value in reversed(list(spellings.items()))}.values())[::-1]
    if not hint and 0 < len(shown) <= 12:
        hint = f" There is {listed(shown)}."
    raise Refusal(f'There is no {what} called "{text[:MAX_NAME]}".{hint}')


def short_name(name: str) -> str:
    """What tells one of the dead from the rest: "white coat", of "the one in the white coat"."""
    return _LOOKS.sub("", name)


def nickname(name: str) -> str:
    """For where a row is short: "the white coat"."""
    return _LOOKS.sub("the ", name)


def check_name(name: str) -> None:
    visible = _INVISIBLE.sub("", name)
    # Newer emoji than this Python knows count as unassigned, so `isprintable` would refuse them.
    unfit = any(unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") for char in visible)
    if unfit or not visible.strip() or len(name.strip()) > MAX_NAME:
        raise Refusal(f"A name is 1 to {MAX_NAME} characters on one line.")
    if not fold_name(visible):
        raise Refusal("A name needs more than dashes, or no command could say whom it means.")


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def sentences(text: str) -> str:
    """A foe may be called "the one in the apron", and may start a sentence."""
    return _LEADING_THE.sub("The ", text)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def fresh_id(name: str, taken: Container[str]) -> str:
    """An id made from a name. It holds no space or dot, so `why mara.blood` can be split."""
    stem = _NOT_WORD.sub("-", fold_name(name).replace("'", "")).strip("-") or "someone"
    return next(key for key in (stem if n == 1 else f"{stem}-{n}" for n in count(1)) if key not in taken)
