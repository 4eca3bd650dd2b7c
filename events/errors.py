"""The errors that reach a user. Each names its cause and, where there is one, the way out."""

from collections.abc import Iterable


class DeadlogError(Exception):
    """Something could not be done. The message is for the user."""


class Refusal(DeadlogError):
    """The input or the command is not acceptable. Nothing was written and no die was used."""


class Faults(Refusal):
    """Every fault of one file at once, each starting with its place or field."""

    def __init__(self, subject: str, faults: Iterable[str]) -> None:
        self.faults = tuple(faults)
        count = "1 fault" if len(self.faults) == 1 else f"{len(self.faults)} faults"
        super().__init__("\n  ".join((f"{subject} has {count}:", *self.faults)))


class LogError(DeadlogError):
    """A log cannot be read or written."""


class NewerLog(LogError):
    """A later deadlog wrote this log."""


class DamagedLog(LogError):
    """One entry is not what was written. Everything before `seq` is sound."""

    def __init__(self, seq: int, reason: str, kind: str = "chain") -> None:
        super().__init__(f"Entry {seq} is damaged: {reason}.")
        self.seq = seq
        self.reason = reason
        self.kind = kind


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing when no known word is close."""
    from difflib import get_close_matches

    by_fold = {name.casefold(): name for name in known}
    close = get_close_matches(word.casefold(), by_fold, n=2)
    return f" Did you mean {' or '.join(by_fold[name] for name in close)}?" if close else ""
