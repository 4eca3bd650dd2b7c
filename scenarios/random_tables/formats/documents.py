"""JSON as people save it: with comments, spare commas, or one document on each line."""

import json
import re

from deadlog.events.errors import Refusal

_STRING = r'(?s)("(?:[^"\\]|\\.)*+"?)'
_SPARE_COMMA = re.compile(_STRING + r"|,(?=\s*+[\]}])")
_COMMENT = re.compile(_STRING + r"|//[^\n]*|/\*.*?(?:\*/|\Z)")


def documents_in(text: str) -> tuple[list[object], list[str]]:
    text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    mended = _SPARE_COMMA.sub(lambda found: found[1] or " ", text)
    repairs = ["The JSON has a comma before a closing bracket, which was ignored."] if mended != text else []
    try:
        try:
            return _decode(mended, strict=True), repairs
        except json.JSONDecodeError:
            raw = "The JSON has raw tabs or line breaks inside its text, which were read as spaces."
            return _decode(mended, strict=False), [*repairs, raw]
    except json.JSONDecodeError as error:
        problem = error.msg.lower().removesuffix(" at").removesuffix(" starting")
        raise Refusal(f"line {error.lineno}, column {error.colno}: the JSON is broken ({problem}).") from None
    except (RecursionError, ValueError):
        raise Refusal("the JSON nests too deep, or holds a number thousands of digits long.") from None


def _decode(text: str, *, strict: bool) -> list[object]:
    decoder, documents, at = json.JSONDecoder(strict=strict), [], 0
    while start := re.compile(r"\S").search(text, at):
        document, at = decoder.raw_decode(text, start.start())
        documents.append(document)
    return documents
