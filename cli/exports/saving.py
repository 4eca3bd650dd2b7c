"""Writing an export to a file: whole or not at all, and never over a log."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from deadlog.cli import paths
from deadlog.events.errors import Refusal

# Any line near the top will do, so that a log whose first line is damaged is safe too.
_ENTRY = re.compile(rb'^\W*\{.{0,200}?"seq"\s*:|,"hash":"[0-9a-f]{64}"\}\s*$', re.MULTILINE)
_HEAD = 1_000_000


def save(data: bytes, name: str) -> Path:
    try:
        path = Path(name).expanduser()
        if not name.strip() or name.endswith(("/", os.sep)) or path.is_dir():
            raise Refusal(f'"{name}" is not a file. Name the file to write, such as diary.md.')
        if path.exists() and not path.is_file():  # a pipe or a device
            path.write_bytes(data)
            return path
        real = path.resolve()
        if real.exists() and _holds_a_log(real):
            raise Refusal(
                f"{path} is a campaign's log, and an export never overwrites one. Pick another name."
            )
        if paths.SUFFIX in (path.suffix.casefold(), real.suffix.casefold()):
            raise Refusal(f"A file that ends in {paths.SUFFIX} would pass for a campaign. Pick another name.")
        if not real.parent.is_dir():
            raise Refusal(f"Cannot write {path}: there is no folder {real.parent}.")
        if real.exists() and not os.access(real, os.W_OK):
            raise Refusal(f"Cannot write {path}: it is read-only.")
        _replace(real, data)
    except OSError as error:
        raise Refusal(f"Cannot write {name}: {(error.strerror or 'the system refused').lower()}.") from error
    except (ValueError, RuntimeError) as error:
        raise Refusal(f"Cannot write {name!r:.80}: that is not a usable file name.") from error
    return path


def _holds_a_log(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_ENTRY.search(file.read(_HEAD).replace(b"\0", b"")))  # even as UTF-16


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".deadlog-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
