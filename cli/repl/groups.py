"""One word for several characters: `all`, `party`, `foes` or `z1-z4`."""

import re

from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Who, in_party
from deadlog.events.errors import Refusal

_RUN = re.compile(r"([a-z])([0-9]{1,3})(?:[-–]|\.\.)\1?([0-9]{1,3})")


def group_of(word: str, param: Who, state: State) -> list[str]:
    """Their ids, less those whom the command cannot take. Empty when the word names no group."""
    word, cast = word.casefold(), state.characters.values()
    if run := _RUN.fullmatch(word):
        ids = (f"{run[1]}{number}" for number in range(int(run[2]), int(run[3]) + 1))
        members = [state.characters[key] for key in ids if key in state.characters]
    elif word == "foes":
        members = [who for who in state.foes if not who.hidden]
    elif word in ("party", "all"):
        test = in_party if word == "party" else param.everyone
        if test is None:
            raise Refusal("Say which: `party`, `foes`, or a run such as z1-z4.")
        members = list(filter(test, cast))
    else:
        return []
    if found := [who.id for who in members if param.among(who)]:
        return found
    raise Refusal(f'That cannot be done with anybody in "{word}".')
