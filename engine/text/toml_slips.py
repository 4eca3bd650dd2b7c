"""TOML that does not parse: mending what a word processor did to it, and explaining the rest."""

import re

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


def repair(text: str) -> str:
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


def explain(message: str, text: str) -> str:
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
