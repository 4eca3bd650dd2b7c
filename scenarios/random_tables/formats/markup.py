"""Turns HTML and inline Markdown into plain text, leaving inline dice and calls as they are."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING

from deadlog.scenarios.random_tables.draft import tidy

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BREAK = re.compile(
    r"(?i)</?(?:br|p|div|li|ul|ol|tr|td|th|table|h[1-6]|hr|blockquote|section|pre|d[ldt]|figure|details|summary)\b[^<>]*>"
)
_TAG = re.compile(
    r"(?i)</?(?:a|b|i|u|s|em|strong|span|font|img|su[bp]|code|small|mark|ins|del|strike|kbd|abbr|cite|t(?:body|head))\b[^<>]*>"
)
_STRUCK = re.compile(r"(?is)<(del|script|style)\b[^<>]*>.{0,2000}?</\1>")
_LIVE = re.compile(
    r"(`\s*dice[^`]{1,300}`|\[\[[^\n]{1,300}?\]\]|\[[^\[\]]*\]\((?:oracle|datasworn|id:)[^()]*\))"
)


def from_html(text: str) -> str:
    return tidy(html.unescape(_TAG.sub("", _BREAK.sub(" ", _STRUCK.sub("", text)))))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False})


def from_markdown(text: str) -> str:
    if not re.search(r"[*_`\\<&\[]", text):
        return tidy(text)
    live = iter(_LIVE.findall(text))
    # The parser sees a placeholder for each, and an escape before the * of 2d6*10.
    plain = _LIVE.sub("\ufffc", text.replace("\ufffc", ""))
    plain = re.sub(r"(?<=[0-9])\*(?=[0-9])", r"\\*", _TAG.sub("", _BREAK.sub(" ", plain)))
    tokens = _markdown().parseInline(plain)[0].children or []
    return tidy(re.sub("\ufffc", lambda _: next(live, ""), "".join(token.content for token in tokens)))
