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
    too_deep = Refusal(f"Cannot read {subject}: it nests more than {MAX_NESTING} levels deep.")
    if _ENDLESS_KEY.search(text):
        raise too_deep
    try:
        try:
            document = tomli.loads(text)
        except tomli.TOMLDecodeError:
            text = _repair_toml(text)
            document = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise Refusal(f"Cannot read {subject}: {_explain_toml(str(error), text)}") from None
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


# tomli takes quadratic time and memory over one very long dotted key.
_ENDLESS_KEY = re.compile(
    r"""(?m)(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){200}"""
)
# A heading, perhaps underlined. One word and then a colon, a quote or a number is a key without its `=`.
_TITLE = re.compile(r"""\s*+(?![a-z]|[\w-]++(?: *:| +["'0-9]))[^\W\d][^=\[\n]*\n(?:[-=]{3,} *\n)?""")
_VALUE_ENDS = r"(?=[^\S\n]*(?:[,\]}#=]|$))"
_PIECE = re.compile(
    r"(?P<kept>#[^\n]*"
    r'|"""(?:[^\\]|\\[\s\S])*?"{3,5}' + r"|'''[\s\S]*?'{3,5}"
    r'|"(?:[^"\\\n]|\\.)*+"' + r"|'[^'\n]*+')"
    r"|[“”„]{3}(?P<long>[^\"]*?)[“”]{3}"
    r'|[“”„"](?P<double>(?:“[^“”\n]*+”|[^\n]){0,4000}?)[“”"]'
    + _VALUE_ENDS
    + r"|[‘’‚'](?P<single>[^\n]{0,4000}?)[‘’']"
    + _VALUE_ENDS
    + r"|(?P<space>[^\S\n]|[\u200b\u2060])"
    r"|(?P<minus>[−–](?=[0-9]))"
    r"|(?<![\w-])(?P<truth>(?i:true|false))(?=[^\S\n]*(?:[,\]}#]|$))",
    re.MULTILINE,
)


def _repair_toml(text: str) -> str:
    """Undo what word processors do outside strings. Every line keeps its number."""

    def mend(piece: re.Match[str]) -> str:
        kind = piece.lastgroup or "kept"
        found = piece[kind]
        if kind in ("double", "single"):
            return '"' + re.sub(r'(?<!\\)"', r'\\"', found) + '"'
        mended = {"long": f'"""{found}"""', "space": " ", "minus": "-", "truth": found.lower()}
        return mended.get(kind, found)

    if "=" in text and (title := _TITLE.match(text)):
        text = "\n" * title[0].count("\n") + text[title.end() :]
    return _PIECE.sub(mend, text)


def _explain_toml(message: str, text: str) -> str:
    lines = text.rstrip().split("\n")
    problem, _, where = message.partition(" (at ")
    numbers = [int(number) for number in re.findall(r"[0-9]+", where)]
    row, column = numbers if len(numbers) == 2 else (len(lines), len(lines[-1]) + 1)
    line = lines[row - 1] if row <= len(lines) else ""
    shown = f"\n  {line.strip()[:100]}" if line.strip() else ""
    return f"line {row}, column {column}: {_likely_cause(problem, line, text)}{shown}"


def _likely_cause(problem: str, line: str, text: str) -> str:
    if text.lstrip().startswith("{"):
        return "this looks like JSON, and the file must be TOML: one `key = value` a line."
    if "overwrite" in problem or "twice" in problem or "Duplicate" in problem:
        return "this key or section is given twice. Keep one."
    if "Unescaped" in problem or "hex value" in problem:
        return "a backslash starts an escape. Double it, or use 'single quotes'."
    if "Unterminated" in problem or "Illegal character" in problem or line.count('"') % 2:
        return "a quote is opened and never closed."
    if "Unclosed" in problem:
        return "a comma or a closing bracket is missing, here or on the line before."
    if "Expected '='" in problem:
        if "=" in line:
            return 'a key with spaces or accents needs quotes, as in "first aid" = 2.'
        return "write `key = value`, with an equals sign. A comment starts with #."
    if re.search(r"=\s*(#.*)?$", line):
        return "the value is missing after the equals sign."
    if re.search(r"=\s*[+-]?[0-9]+,[0-9]+\s*$", line):
        return "write a number with a decimal point and no comma."
    if "Invalid value" in problem or "Expected newline" in problem:
        return 'text needs double quotes, as in name = "Mara" or brawn = "d8".'
    if "Invalid statement" in problem or "key part" in problem:
        return "a line must be `key = value`, a [section] or a # comment. A key with accents needs quotes."
    return f"{problem[:1].lower()}{problem[1:]}."
