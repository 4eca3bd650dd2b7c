"""A file together with the packs that it includes: deadlog's, and its author's own beside it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from deadlog import scenarios
from deadlog.engine.text.data import read_data
from deadlog.engine.text.files import MAX_BYTES, read_toml
from deadlog.engine.text.names import listed
from deadlog.events.errors import Refusal, did_you_mean
from deadlog.scenarios.script.shape import merge, tidy, to_id

MAX_PACKS = 50
PACKS = Path(scenarios.__path__[0]) / "content" / "packs"

Plain = dict[str, Any]


class Includes:
    """`always` names the shipped packs that come first. Without any, no shipped pack can be included."""

    def __init__(self, kind: type, path: Path, faults: list[str], always: Iterable[str] = ()) -> None:
        self._kind, self._faults, self._always = kind, faults, list(always)
        self._root = path.expanduser().resolve()
        self._shipped = {one.stem: one for one in PACKS.glob("[!.]*.toml") if self._always}
        self._bytes = self._root.stat().st_size if self._root.is_file() else 0
        self.parts: dict[Path, Plain] = {}  # each once, after those that it builds on

    def merged(self, written: Plain) -> Plain:
        own = tidy(written, self._kind, "", self._faults)
        for name in (*self._always, *own.get("include", ())):
            self._include(name, (self._root,))
        whole: Plain = {}
        for part in (*self.parts.values(), own):
            whole = merge(whole, part) | {"tables": [*whole.get("tables", ()), *part.get("tables", ())]}
        return whole

    def _include(self, name: str, chain: tuple[Path, ...]) -> None:
        try:
            path = self._shipped.get(to_id(name)) or self._beside(name, chain)
            if path in self.parts:
                return
            written = read_data(path) if path in self._shipped.values() else self._read(path, chain)
        except Refusal as refusal:
            self._faults.append(f"{f'{chain[-1].name}: ' * (len(chain) > 1)}include: {refusal}")
            return
        faults: list[str] = []
        part = tidy(written, self._kind, "", faults)
        self._faults += [f"{path.name}: {fault}" for fault in faults]
        for inner in part.pop("include", ()):
            self._include(inner, (*chain, path))
        self.parts[path] = part

    def _beside(self, name: str, chain: tuple[Path, ...]) -> Path:
        folder, file = self._root.parent, name.replace("\\", "/")
        try:
            path = (
                chain[-1].parent / (file if file.casefold().endswith(".toml") else f"{file}.toml")
            ).resolve()
            found = path.is_relative_to(folder) and path.is_file()
        except (OSError, RuntimeError, ValueError):
            raise Refusal(f'"{name[:60]}" is not a usable file name.') from None
        if not path.is_relative_to(folder):
            raise Refusal(f'"{name}" is outside the folder of {self._root.name}. Move it there.')
        if not found:
            nearby = [one.stem for one in chain[-1].parent.glob("[!.]*.toml") if one not in chain]
            others = sorted(self._shipped.keys() - self._always)
            hint = did_you_mean(name, [*others, *nearby]) or f" There is {listed(others)}." * bool(others)
            raise Refusal(f'there is no pack called "{name}".{hint}')
        if path in chain:
            loop = " → ".join(one.name for one in (*chain[chain.index(path) :], path))
            raise Refusal(f"it goes round in a loop: {loop}. Take one of those out.")
        return path

    def _read(self, path: Path, chain: tuple[Path, ...]) -> Plain:
        self._bytes += path.stat().st_size
        if self._bytes > MAX_BYTES or len(self.parts) + len(chain) > MAX_PACKS:
            raise Refusal(
                f"{path.name} passes the limit of {MAX_PACKS} packs and {MAX_BYTES:,} bytes in all."
            )
        return read_toml(path, what="pack")
