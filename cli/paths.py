"""Where campaigns, the cache, the history and the legacy library are kept."""

import os
import re
from pathlib import Path
from urllib.parse import quote, unquote

from deadlog.events.errors import LogError, did_you_mean

SUFFIX = ".jsonl"
MAX_NAME_BYTES = 200

_APP = "deadlog"
_PUNCTUATION, _QUOTED = re.compile(r'[<>:"|?*]'), re.compile("%(?:3[CEAF]|2[2A]|7C)")
_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f\x7f-\x9f\ud800-\udfff]')
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?")


def _moved_home() -> Path | None:
    home = os.environ.get("DEADLOG_HOME")
    return _expanded(home) if home else None


def _expanded(text: str) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError:  # "~nobody" is then an ordinary name
        return Path(text)


def data_folder() -> Path:
    """Named campaigns lie directly in it."""
    if home := _moved_home():
        return home
    from platformdirs import user_data_path

    return user_data_path(_APP, appauthor=False)


def cache_folder() -> Path:
    if home := _moved_home():
        return home / "cache"
    from platformdirs import user_cache_path

    return user_cache_path(_APP, appauthor=False)


def history_file() -> Path:
    return data_folder() / "history"


def library_folder(rules: str) -> Path:
    return data_folder() / "library" / rules


def saved_logs() -> list[Path]:
    """The named campaigns, last played first."""
    visible = data_folder().glob(f"[!.]*{SUFFIX}")  # macOS leaves "._NAME" beside what it copies
    return sorted(visible, key=lambda path: (-last_played(path), path.name))


def last_played(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def is_path(log: str) -> bool:
    return log.casefold().endswith(SUFFIX) or "/" in log or "\\" in log


def resolve(log: str) -> Path:
    """The file that LOG stands for, whether or not it exists."""
    if "\0" not in log and is_path(log):
        return _expanded(log)
    name = _PUNCTUATION.sub(lambda mark: quote(mark[0]), log)
    if problem := unfit(name):
        raise LogError(f'"{log[:60]}" cannot name a campaign: {problem}. Pick another name, or give a path.')
    return data_folder() / f"{name}{SUFFIX}"


def name_of(path: Path) -> str:
    """Punctuation that Windows forbids is kept in a file's name as %3A and the like."""
    return _QUOTED.sub(lambda mark: unquote(mark[0]), path.stem)


def unfit(name: str) -> str:
    """The rules of every system apply everywhere, so that a data folder can be copied between them."""
    if not name.strip():
        return "it is empty"
    if _FORBIDDEN.search(name):
        return "a name cannot hold control characters"
    if name != name.strip(". "):
        return "a name cannot start or end with a dot or a space"
    if _DEVICES.fullmatch(name):
        return "Windows keeps that name for a device"
    return "it is too long" if len(name.encode()) > MAX_NAME_BYTES else ""


def existing(log: str) -> Path:
    """Like `resolve`, for a campaign that must be there. A name matches in any case."""
    path = resolve(log)
    if is_path(log) or os.path.lexists(path):
        return path
    saved = {name_of(found): found for found in saved_logs()}
    alike = [found for name, found in saved.items() if name.casefold() == log.casefold()]
    if len(alike) == 1:
        return alike[0]
    hint = did_you_mean(log, saved)
    for nearby in (log, f"{log}{SUFFIX}"):
        if os.access(nearby, os.F_OK) and Path(nearby).is_file():
            hint = f" For the file in this folder, write ./{nearby}"
    raise LogError(f'There is no campaign called "{log}". `deadlog list` shows the saved ones.{hint}')


def spelled(path: Path) -> str:
    """What to type as LOG to mean this file."""
    named = path.parent == data_folder() and path.suffix == SUFFIX and not unfit(path.stem)
    text = name_of(path) if named and not is_path(path.stem) else str(path)
    if not named and not is_path(text):
        text = f".{os.sep}{text}"
    return text if re.fullmatch(r"[\w./\\:~+-]+", text) else f"'{text}'" if '"' in text else f'"{text}"'
