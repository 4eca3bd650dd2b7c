"""Keeping users' text as text in Markdown, Obsidian's extras included."""

import json
import re

from deadlog.cli.terminal.output import neutralise

_INLINE = re.compile(
    r"[\\`*_\[\]|~$^{}]"  # CommonMark, tables, strike-through, maths, block ids, attributes
    r"|#"  # headings and tags
    r"|=(?==)|(?<==)=|%(?=%)|(?<=%)%"  # highlights and comments
    r"|:(?=//|:|\w+:)|(?<=:):|(?<=\bwww)\.|@",  # bare links, Dataview's fields, emoji codes, addresses
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?=#?\w+;)")
_NUMBERED = re.compile(r"^([0-9]+)([.)])")
_MARKUP_IN_YAML = re.compile(r"[<>\[\]`*_#&$%=|~\ufeff\ufffe\uffff]")


def escape(text: str) -> str:
    """One line that reads the same anywhere in a note."""
    flat = " ".join(neutralise(text).split())
    flat = _INLINE.sub(r"\\\g<0>", _ENTITY.sub("&amp;", flat)).replace("<", "&lt;")
    return f"\\{flat}" if flat.startswith(tuple("-+=>:")) else _NUMBERED.sub(r"\1\\\2", flat)


def yaml_text(text: str) -> str:
    """Quoted, and harmless too in a reader that takes front matter for the body."""
    flat = " ".join(neutralise(text).split()).replace("[[", "[ [")
    return _MARKUP_IN_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(flat, ensure_ascii=False))


def front_matter(fields: dict[str, str | int | list[str]]) -> list[str]:
    lines = []
    for key, value in fields.items():
        if isinstance(value, list):
            lines += [f"{key}:{' []' * (not value)}", *(f"  - {yaml_text(item)}" for item in value)]
        else:
            lines.append(f"{key}: {yaml_text(value) if isinstance(value, str) else value}")
    return ["---", *lines, "---"]
