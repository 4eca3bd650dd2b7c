"""From a typed line to a command's arguments, by the verb's own list of parameters."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from deadlog.cli.repl.groups import group_of
from deadlog.cli.terminal.plain import MAX_LINE
from deadlog.engine.core.state import DAY, HOUR, MINUTE, State
from deadlog.engine.core.verbs import Duration, File, Flag, Number, Param, Text, Who, Word
from deadlog.engine.game import Game
from deadlog.engine.text.files import clean_text
from deadlog.engine.text.names import Ambiguous, find, fold_name, match, short_name
from deadlog.events.classes import record
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal
from deadlog.events.records import Json

_LONGEST_NAME = 6  # words

# Only double quotes quote, so that O'Brien is one word. They may hold a nickname in quotes of its own.
_TOKEN = re.compile(r'["“]([^"“”]*\w ["“]\w[^"“”]*["”](?: [^"“”]*\w)?(?=["”])|[^"”]*)["”]?|(\S+)')
_FACES = re.compile(r"(?:^|\s)@([\s,0-9]*)$")
_WHOLE = re.compile(r"[+-]?[0-9]{1,9}")
_DICE = re.compile(r"(?i)[-+(]*[0-9]*d[0-9%]\S*")
_SPAN = re.compile(r"([0-9]{1,6}) ?([a-z]+)")
_NOT_NOUNS = ("what", "with", "using", "how")
_UNITS = {
    "seconds": 1,
    "minutes": MINUTE,
    "mins": MINUTE,
    "hours": HOUR,
    "hrs": HOUR,
    "days": DAY,
    "weeks": 7 * DAY,
}


@record
class Token:
    text: str
    start: int
    quoted: bool


class _Surplus(Refusal):
    pass


def tokenise(line: str) -> list[Token]:
    return [Token(m[2] or m[1], m.start(), m[2] is None) for m in _TOKEN.finditer(line)]


def read_faces(text: str) -> tuple[int, ...]:
    words = text.replace(",", " ").split()
    if not words or not all(re.fullmatch(r"[0-9]{1,7}", word) for word in words):
        raise Refusal("Give the faces of the dice as whole numbers, such as: @ 5 2")
    return tuple(map(int, words))


def split_faces(line: str) -> tuple[str, tuple[int, ...]]:
    found = _FACES.search(line)
    return (line[: found.start()].rstrip(), read_faces(found[1])) if found else (line, ())


def tidy(line: str) -> str:
    if len(line) > MAX_LINE:
        raise Refusal(f"That line is longer than {MAX_LINE:,} characters.")
    return clean_text(line).strip()


def parse_command(line: str, game: Game, state: State) -> Command:
    typed = line = tidy(line)
    name, rest = [*line.split(None, 1), "", ""][:2]
    secret = name.casefold() == "secret"
    if secret:
        if not rest:
            raise Refusal("Put a command after `secret`, such as: secret note the cellar is not empty")
        name, rest = [*rest.split(None, 1), ""][:2]
    verb = game.verb(state, name.casefold())
    # The program's own steps follow a scenario's command in public, and would make no sense without it.
    hideable = state.setup.gm and not verb.open_only and verb.where != "scenario"
    if secret and not (verb.aside or hideable):
        raise Refusal(f"`{verb.name}` cannot be secret here.")
    rest, faces = split_faces(rest) if verb.takes_faces else (rest, ())
    return Command(verb.name, parse_arguments(verb.name, verb.params, rest, state), faces, secret, typed)


def usage(name: str, params: Sequence[Param]) -> str:
    def shown(param: Param) -> str:
        value = param.keyword.upper() + "..." * (param.many or getattr(param, "each", False))
        if isinstance(param, Flag):
            value = param.keyword
        elif param.keyed:
            kinds = {Who: "WHO", Number: "N", Duration: "TIME"}
            value = f"{param.keyword} {kinds.get(type(param), 'WORD')}{'...' * param.many}"
        return value if param.required else f"[{value}]"

    return " ".join([name, *map(shown, params)])


def spellings(param: Param, state: State, args: Json) -> Mapping[str, str]:
    """What may be typed for a Who or a Word, each with its value."""
    if isinstance(param, Who):
        fitting = [who for who in state.characters.values() if param.among(who)]
        names = {who.name: who.id for who in fitting}
        folded = {fold_name(name) for name in names}
        return {**names, **{who.id: who.id for who in fitting if fold_name(who.id) not in folded}}
    if isinstance(param, Word):
        return param.spellings(state, args)
    return {}


def _noun(param: Param) -> str:
    """For "There is no ... called". A keyword such as `with` or `what` names nothing."""
    return "such thing" if param.keyword in _NOT_NOUNS else param.keyword


class Reader:
    """Fills parameters from tokens, left to right. Completion asks it what could come next."""

    def __init__(self, params: Sequence[Param], text: str, state: State, *, load_files: bool = True) -> None:
        self._load_files = load_files
        self.args: dict[str, Any] = {}
        self.groups: dict[str, list[str]] = {}  # where a verb is for each of several; `args` has the first
        self._text, self._state = text, state
        self._tokens = tokenise(text)
        self._positional = [param for param in params if not param.keyed]
        self._keyed = {param.keyword: param for param in params if param.keyed}
        self._open: Param | None = None  # a keyed one that wants a value, or a `many` that may take more

    def read(self) -> None:
        while self._tokens:
            keyed = self._keyword(self._tokens[0])
            if keyed is None:
                self._read_value()
                continue
            del self._tokens[0]
            self._open = None if isinstance(keyed, Flag) else keyed
            if isinstance(keyed, Flag):
                self.args[keyed.name] = True

    def missing(self) -> Param | None:
        if self._open and self._open.name not in self.args:
            return self._open
        return next((param for param in self._positional if param.required), None)

    def expected(self) -> list[Param]:
        """The parameters that the next word could be a value of."""
        if self._open and self._open.name not in self.args:
            return [self._open]
        found = [self._open] if self._open else []
        for param in self._positional:
            found.append(param)
            if param.required:
                break
        return found

    def keywords(self) -> list[str]:
        if self.missing():
            return []
        return [word for word, param in self._keyed.items() if param.name not in self.args]

    def _keyword(self, token: Token) -> Param | None:
        word = token.text.casefold().replace("_", "-")
        return self._keyed[word] if not token.quoted and word in self.keywords() else None

    def _read_value(self) -> None:
        refusals: list[tuple[bool, int, Refusal]] = []
        for param in self.expected():
            try:
                value, used = self._value(param)
            except Ambiguous:
                raise
            except Refusal as refusal:
                refusals.append((not param.required or param.name in self.args, len(refusals), refusal))
                continue
            del self._tokens[:used]
            if isinstance(param, Who):
                value = self._gathered(param, value)
            elif param.many:
                value = [*self.args.get(param.name, []), value]
            self.args[param.name] = value
            if param in self._positional:
                del self._positional[: self._positional.index(param) + 1]
            self._open = param if param.many else None
            return
        raise (
            min(refusals)[2] if refusals else _Surplus(f'"{self._tokens[0].text[:40]}" is one word too many.')
        )

    def _gathered(self, param: Who, named: list[str]) -> list[str] | str:
        if param.many:
            return list(dict.fromkeys([*self.args.get(param.name, []), *named]))
        # Only a whole name goes on with a group, and never one that leaves a later word missing.
        needed = sum(other.required for other in self._positional if other is not param)
        while param.each and len(self._tokens) > needed and (more := self._people(param, exact=True)):
            named = [*named, *more[0]]
            del self._tokens[: more[1]]
        if len(group := list(dict.fromkeys(named))) > 1:
            self.groups[param.name] = group
        return named[0]

    def _people(self, param: Who, *, exact: bool = False) -> tuple[list[str], int] | None:
        whole = self._whole_name(param)
        if (
            not whole
            and (param.many or param.each)
            and (group := group_of(self._tokens[0].text, param, self._state))
        ):
            return group, 1
        who = whole or (None if exact else self._name(param))
        return who and ([who[0]], who[1])

    def _value(self, param: Param) -> tuple[Any, int]:
        """The value at the front of the tokens, and how many of them it takes."""
        first = self._tokens[0]
        if isinstance(param, Who) and (people := self._people(param)):
            return people
        if isinstance(param, Word):
            return self._whole_name(param) or self._name(param)
        if isinstance(param, Number):
            text = first.text.replace("−", "-")
            if param.dice and _DICE.fullmatch(text):
                from deadlog.engine.notation.parser import parse

                return parse(text).text, 1
            if not _WHOLE.fullmatch(text) or not param.low <= int(text) <= param.high:
                raise Refusal(
                    f"{param.keyword.upper()} is a whole number from {param.low} to {param.high}"
                    f'{" or dice" * param.dice}, not "{text[:40]}".'
                )
            return int(text), 1
        if isinstance(param, Duration):
            return self._duration()
        if isinstance(param, Text):
            whole = first.quoted and len(self._tokens) == 1
            return first.text if whole else self._text[first.start :].strip(), len(self._tokens)
        if isinstance(param, File):
            return self._file(param)
        given, nickname, family = [*self._tokens, first, first][:3]
        if nickname.quoted and not (
            given.quoted or family.quoted or family is first or self._is_keyed(family)
        ):
            return f'{given.text} "{nickname.text}" {family.text}', 3
        return first.text, 1

    def _is_keyed(self, token: Token) -> bool:
        return token.text.casefold() in self._keyed

    def _phrases(self) -> list[tuple[str, int]]:
        """Runs of unquoted words from the front, longest first."""
        tokens = self._tokens[:_LONGEST_NAME]
        run = next((index for index, token in enumerate(tokens) if token.quoted), len(tokens)) or 1
        return [(" ".join(token.text for token in tokens[:used]), used) for used in range(run, 0, -1)]

    def _naming(self) -> list[tuple[str, int]]:
        # Names match across hyphens, so a dash or a minus sign would be taken for more of the name.
        dash = next(
            (i for i, token in enumerate(self._tokens) if i and token.text[:1] in "-_"), _LONGEST_NAME
        )
        return [(phrase, used) for phrase, used in self._phrases() if used <= dash]

    def _whole_name(self, param: Who | Word) -> tuple[str, int] | None:
        names = spellings(param, self._state, self.args)
        nicknamed = [(" ".join(token.text for token in self._tokens[:3]), 3)] * len(self._tokens[2:3])
        for phrase, used in (*self._naming(), *nicknamed):
            if (found := find(phrase, names, exact=True)) is not None:
                return found, used
        return None

    def _name(self, param: Who | Word) -> tuple[str, int]:
        """By its start."""
        names, first = spellings(param, self._state, self.args), self._tokens[0].text
        if isinstance(param, Who):
            everyone = {who.name: who.id for who in self._state.characters.values()}
            if (other := find(first, everyone, exact=True)) is not None:
                who = self._state.characters[other]
                if who.absent:
                    raise Refusal(f"{who.name} is absent. `present {who.id}` brings {who.them} back.")
                raise Refusal(
                    f"{who.name} is {who.fate}." if who.fate else f"That cannot be done with {who.name}."
                )
        for phrase, used in self._naming()[:-1]:
            if (found := find(phrase, names)) is not None:
                return found, used
        if isinstance(param, Who):
            short = {short_name(name): who for name, who in names.items()}
            for phrase, used in self._naming() if find(first, names) is None else ():
                if (found := find(phrase, short)) is not None:
                    return found, used
            return match(first, names, "character"), 1
        return match(first, names, _noun(param), by_any_word=param.by_any_word), 1

    def _duration(self) -> tuple[int, int]:
        for phrase, used in self._phrases()[-2:]:
            if span := _SPAN.fullmatch(phrase.casefold()):
                units = {seconds for unit, seconds in _UNITS.items() if unit.startswith(span[2])}
                if len(units) == 1 and int(span[1]):
                    return int(span[1]) * units.pop(), used
        raise Refusal(f'"{self._tokens[0].text[:40]}" is not a length of time. Try 15m, 2h or 3d.')

    def _file(self, param: File) -> tuple[Any, int]:
        # As a shell quotes it, or as a file that is dragged onto a terminal arrives.
        bare = [(re.sub(r"^'(.*)'$", r"\1", text).replace("\\ ", " "), n) for text, n in self._phrases()]
        quoted = [
            one for one, raw in zip(bare, self._phrases(), strict=True) if one != raw and raw[0][-1] == "'"
        ]
        paths = [(Path(phrase), used) for phrase, used in quoted[-1:] or (*bare, *self._phrases())]
        try:
            paths = [(path.expanduser(), used) for path, used in paths]
            path, used = next(((path, used) for path, used in paths if path.is_file()), paths[-1])
        except (OSError, RuntimeError):
            path, used = paths[-1]
        return param.load(path) if self._load_files else path, used


def parse_arguments(name: str, params: Sequence[Param], text: str, state: State) -> dict[str, Any]:
    reader = Reader(params, text, state)
    try:
        reader.read()
    except _Surplus as surplus:
        raise Refusal(f"{surplus} Usage: {usage(name, params)}") from surplus
    if missing := reader.missing():
        raise Refusal(f"{missing.keyword.upper()} is missing. Usage: {usage(name, params)}")
    return reader.args | reader.groups
