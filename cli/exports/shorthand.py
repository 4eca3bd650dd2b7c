"""The pieces of Lonelog notation: tags, rolls, and text that cannot be taken for either."""

import re

from deadlog.cli.render.narration.rolls import capital, dice_of
from deadlog.cli.terminal.output import neutralise
from deadlog.events.rolls import Checked, Rolled

_OUTCOMES = {
    "success": "Success",
    "failure": "Fail",
    "partial": "Partial success",
    "critical": "Critical success",
    "fumble": "Fumble",
}
# The notation has no escapes, so what would be read as notation is swapped for its look-alike.
_BRACKETS = str.maketrans({"[": "⟦", "]": "⟧", "`": "ˋ"})
_SYMBOLS = re.compile(r"[-=]>|(?<!\S)[@?]|(?:(?<!\S)d|(?<!\S)tbl|(?<!\S)gen):")
_LOOKALIKES = str.maketrans({"@": "＠", "?": "？", ":": "꞉"})
_IN_A_TAG = str.maketrans({"|": "¦", ">": "›", "→": "›", ":": "꞉", "×": "x", ",": "‚"})
_PARENTHESES = str.maketrans("()", "（）")
_IN_AN_ACTOR = str.maketrans("()+>", "（）＋›")


def inert(text: str) -> str:
    def swap(found: re.Match[str]) -> str:
        return {"->": "→", "=>": "⇒"}.get(found[0]) or found[0].translate(_LOOKALIKES)

    return _SYMBOLS.sub(swap, " ".join(neutralise(text).split()).translate(_BRACKETS))


def word(text: str) -> str:
    """For a tag's name or one of its values, where a leading sign would add or remove."""
    return inert(text).translate(_IN_A_TAG).lstrip("+-# ") or "unnamed"


def tag(kind: str, name: str, *values: str) -> str:
    return f"[{kind}:{'|'.join((word(name), *values))}]"


def action(actor: str, text: str) -> str:
    return f"@({inert(actor).translate(_IN_AN_ACTOR)}) {inert(text)}" if actor else f"@ {inert(text)}"


def meta(label: str, text: str) -> str:
    text, depth = inert(text), 0
    for letter in text:
        depth += (letter == "(") - (letter == ")")
        if depth < 0:
            break
    return f"({label}: {text.translate(_PARENTHESES) if depth else text})"


def verdict(outcome: str) -> str:
    return f" -> {_OUTCOMES[outcome]}" if outcome else ""


def roll_line(roll: Rolled, roller: str) -> str:
    """Such as `d: Search +[Wits 1] d6+1[5]=6 vs TN 7 -> Fail`."""
    label = capital(f"{roll.purpose}{' again' * roll.reroll}") + (f" ({roller})" if roller else "")
    helps = ", ".join(f"{word(part.label)} {part.amount}" for part in roll.modifiers if part.amount > 0)
    hinders = ", ".join(f"{word(part.label)} {-part.amount}" for part in roll.modifiers if part.amount < 0)
    context = f"+[{helps}] " * bool(helps) + f"-[{hinders}] " * bool(hinders)
    line = f"d: {inert(label)} {context}{_expression(roll)}"
    if isinstance(roll, Checked):
        line += f" vs {'' if roll.under else 'TN '}{roll.target}{verdict(roll.outcome)}"
        line += f" {meta('note', roll.note)}" if roll.note else ""
    return line


def _expression(roll: Rolled) -> str:
    if not roll.faces:
        return str(roll.total)
    text, added = "+".join(run for run, _ in dice_of(roll)), roll.total - roll.natural
    if roll.dropped:
        kept = [face for index, face in enumerate(roll.faces) if index not in roll.dropped]
        best = sorted(kept) == sorted(roll.faces)[len(roll.dropped) :]
        pool = text if len(set(roll.sides)) == 1 else f"{{{', '.join(f'd{size}' for size in roll.sides)}}}"
        worst = sorted(kept) == sorted(roll.faces)[: len(kept)]
        text = f"{pool}k{'h' if best else 'l'}{len(kept)}" if best or worst else text
    if added:
        text += f"{added:+}"
    if added or len(roll.faces) > 1:
        faces = (f"{face}{'d' * (index in roll.dropped)}" for index, face in enumerate(roll.faces))
        text += f"[{', '.join(faces)}]"
    return f"{text}={roll.total}"
