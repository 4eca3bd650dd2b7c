"""The one place where users' files are read, however an editor or a spreadsheet saved them."""

import math
import re
import unicodedata
from pathlib import Path

import tomli

from deadlog.events.errors import Refusal

MAX_BYTES = 2_000_000
MAX_NESTING = 24
MAX_INTEGER = 2**53

_ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
    "cp1252",
]
_NOT_TEXT = (
    (b"PK\x03\x04", "a zip archive or an office document (.xlsx, .docx, .ods)"),
    (b"\xd0\xcf\x11\xe0", "an office document (.xls, .doc)"),
    (b"%PDF-", "a PDF"),
    (b"{\\rtf", "rich text (.rtf)"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
)
# tomli takes quadratic time and memory over one very long dotted key.
_ENDLESS_KEY = r"""(?m)(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){200}"""
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}m")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def clean_text(text: str) -> str:
    """Drop what a log cannot store or a terminal would obey. Newlines and tabs stay."""
    return _CONTROLS.sub("", text)


def decode(data: bytes) -> str:
    """Text with LF line ends and composed accents, from any encoding that people save in."""
    from chardet import detect  # slow to load, and a game on a terminal may never read a file

    sample = re.sub(rb"[\x1a\x1b]", b" ", data)  # DOS's end mark and colour codes do not make it binary
    encoding = detect(sample, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    text = _COLOUR_CODE.sub("", data.decode(encoding, "replace")).replace("\ufeff", "").removesuffix("\x1a")
    return unicodedata.normalize("NFC", re.sub(r"\r\r?\n|\r", "\n", text))


def read_text(path: Path, *, what: str, limit: int = MAX_BYTES) -> str:
    """Read a user's file. `what` names its kind in messages, as in "character sheet"."""
    subject = f"Cannot read the {what} {path}"
    try:
        path = path.expanduser()
        if path.is_dir():
            raise Refusal(f"{subject}: it is a folder. Name a file in it.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise Refusal(f"{subject}: there is no such file.") from None
    except OSError as error:
        raise Refusal(f"{subject}: {(error.strerror or 'the system refused').lower()}.") from None
    except (ValueError, RuntimeError):
        raise Refusal(f"{subject}: that is not a usable file name.") from None
    for signature, kind in _NOT_TEXT:
        if data.startswith(signature):
            raise Refusal(f"{subject}: it is {kind}. Save it as plain text.")
    if len(data) > limit:
        raise Refusal(f"{subject}: it is larger than the limit of {limit:,} bytes.")
    text = decode(data)
    if "\0" in text or len(clean_text(text)) < len(text) * 0.9 - 8:
        raise Refusal(f"{subject}: it is not a text file. Save it as plain text.")
    return _unfenced(clean_text(text.replace("\f", "\n").replace("\v", "\n")))


def _unfenced(text: str) -> str:
    """A file copied from a web page with its code fence. Every line keeps its number."""
    if text.count("```") == 2 and text.lstrip().startswith("```") and text.rstrip().endswith("```"):
        return re.sub(r"```\w*", "", text)
    return text


def read_toml(path: Path, *, what: str) -> dict[str, object]:
    """Read a user's TOML file into values that a log can hold."""
    return parse_toml(read_text(path, what=what), subject=f"the {what} {path}")


def parse_toml(text: str, *, subject: str) -> dict[str, object]:
    from deadlog.engine.text import toml_slips

    too_deep = Refusal(f"Cannot read {subject}: it nests more than {MAX_NESTING} levels deep.")
    if re.search(_ENDLESS_KEY, text):
        raise too_deep
    try:
        try:
            document = tomli.loads(text)
        except tomli.TOMLDecodeError:
            text = toml_slips.repair(text)
            document = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise Refusal(f"Cannot read {subject}: {toml_slips.explain(str(error), text)}") from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise Refusal(f"Cannot read {subject}: it holds a number thousands of digits long.") from None

    def storable(value: object, place: str, depth: int) -> object:
        if depth > MAX_NESTING:
            raise too_deep
        match value:
            case str():
                return clean_text(value)
            case list():
                return [storable(item, place, depth + 1) for item in value]
            case dict():
                return {clean_text(k): storable(v, f"{place}.{k}", depth + 1) for k, v in value.items()}
            case int() | float():
                if abs(value) <= MAX_INTEGER and not math.isnan(value):
                    return value
                raise Refusal(f"Cannot read {subject}: {place} is not a number that a game can use.")
        raise Refusal(f'Cannot read {subject}: {place} reads as a date or time. Put it in quotes: "{value}".')

    return {clean_text(key): storable(value, key, 1) for key, value in document.items()}
