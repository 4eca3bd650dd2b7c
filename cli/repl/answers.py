"""Which option a typed line picks, if any."""

import re

from deadlog.engine.core.play import NO
from deadlog.engine.game import Menu
from deadlog.events.errors import Refusal
from deadlog.events.records import Question

_NUMBER = re.compile(r"[0-9]{1,9}")


def option_typed(text: str, prompt: Question | Menu) -> str | None:
    keys = [option.key for option in prompt.options]
    word = text.casefold().removesuffix(".")
    if not text:
        return prompt.default
    if _NUMBER.fullmatch(word) and 1 <= int(word) <= len(keys):
        return keys[int(word) - 1]
    if word in ("n", "no") and NO in keys:
        return NO
    if word in ("y", "yes") and ("yes" in keys or (NO in keys and len(keys) == 2)):
        return "yes" if "yes" in keys else next(key for key in keys if key != NO)
    if word in ("y", "yes", "n", "no") or re.fullmatch(r"[-+\s,0-9]+", word):
        raise Refusal(f"Type one number from 1 to {len(keys)}, or press Enter for the marked one.")
    return None
