"""What could come next on a line. It looks only at the command table and at the player's own view."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from deadlog.cli.repl.manual import help_on
from deadlog.cli.repl.parsing import Reader, spellings, tokenise
from deadlog.cli.repl.session import Query, Session
from deadlog.cli.terminal.plain import Suggestion
from deadlog.engine.core.verbs import File, Verb
from deadlog.engine.text.names import fold_name
from deadlog.events.errors import Refusal

_LONGEST_PHRASE = 4  # words


def suggest(session: Session, line: str) -> list[Suggestion]:
    line = line.lstrip()
    question = session.view.question
    if question and question.kind == "text" and (answers := _answers(question.words, line)):
        return answers
    secret = line.casefold().startswith("secret ")
    name, gap, rest = line[len("secret ") * secret :].lstrip().partition(" ")
    commands = session.commands()
    if gap:
        command = commands.get(name.casefold())
        return list(dict.fromkeys(_arguments(session, command, rest))) if command else []
    typable = [word for word, known in commands.items() if not secret or isinstance(known, Verb)]
    helps = {word: help_on(session.rules.id, commands[word]).text for word in typable}
    if not secret:
        helps["secret"] = "Keep the command after it from the players."
    return [Suggestion(word, len(name), helps[word]) for word in sorted(_begun(helps, name))]


def _begun(words: Iterable[str], typed: str) -> list[str]:
    start = fold_name(typed) + " " * (typed.endswith(" ") and bool(typed.strip()))
    found: dict[str, str] = {}  # a name and its id often differ only by a hyphen
    for word in words:
        if fold_name(word).startswith(start):
            found.setdefault(fold_name(word), word)
    return list(found.values())


def _starts(text: str) -> list[int]:
    """Where the word or phrase being typed may have begun, earliest first."""
    starts = [token.start for token in tokenise(text)]
    if not text or (text[-1].isspace() and text.count('"') % 2 == 0):
        starts.append(len(text))
    return starts[-_LONGEST_PHRASE:]


def _answers(words: Iterable[str], line: str) -> list[Suggestion]:
    for start in _starts(line):
        if found := _begun(words, line[start:]):
            return [Suggestion(word, len(line) - start) for word in found]
    return []


def _arguments(session: Session, command: Verb | Query, text: str) -> Iterator[Suggestion]:
    for start in _starts(text):
        typed = text[start:].removeprefix('"')
        reader = Reader(command.params, text[:start], session.view, load_files=False)
        try:
            reader.read()
        except Refusal:
            continue
        words = reader.keywords()
        for param in reader.expected():
            words += spellings(param, session.view, reader.args)
            if isinstance(param, File):
                yield from (Suggestion(path, len(text) - start) for path in _paths(typed))
        if isinstance(command, Query) and command.words:
            words += command.words(session)
        for word in _begun(words, typed):
            yield Suggestion(f'"{word}"' if text[start:].startswith('"') else word, len(text) - start)


def _paths(typed: str) -> list[str]:
    folder, begun = os.path.split(typed)
    found = []
    with suppress(OSError, RuntimeError, ValueError):
        for path in sorted(Path(folder).expanduser().iterdir()):
            if path.name.casefold().startswith(begun.casefold()) and (begun or path.name[0] != "."):
                text = typed.removesuffix(begun) + path.name + os.sep * path.is_dir()
                found.append(text if " " not in text else f'"{text}' + '"' * path.is_file())
    return found
