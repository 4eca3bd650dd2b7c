"""A question that is asked outside a campaign."""

from collections.abc import Mapping

from deadlog.cli.exits import DONE, FOUND_FAULTS
from deadlog.cli.terminal.plain import Console


def pick(console: Console, question: str, labels: Mapping[str, str], default: str = "") -> str:
    """Ask outside a campaign, and give the key. Leaving instead ends the program."""
    keys = list(labels)
    if len(keys) == 1:
        return keys[0]
    marked = keys.index(default) if default in keys else 0
    answers = {"": keys[marked], **{str(number): key for number, key in enumerate(keys, 1)}}
    console.offer(question, list(labels.values()), marked)
    while (line := console.read("> ")) is not None and line.strip().casefold() not in ("q", "quit", "exit"):
        if line.strip() in answers:
            console.answered(labels[answers[line.strip()]])
            return answers[line.strip()]
        console.complain(
            f"Type a number from 1 to {len(keys)}, or `quit`. `deadlog --help` lists the commands."
        )
        if not console.attended:
            raise SystemExit(FOUND_FAULTS)
    raise SystemExit(DONE)
