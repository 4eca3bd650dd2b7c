"""What a typed line means. A terminal, a script and the Python API all play through this."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from attrs import evolve

from deadlog.cli.render.narration import packed, styled, tell
from deadlog.cli.render.views.status import toolbar
from deadlog.cli.repl.answers import option_typed
from deadlog.cli.repl.parsing import parse_arguments, parse_command, read_faces, split_faces, tidy, usage
from deadlog.cli.repl.prompts import prompt_lines
from deadlog.cli.repl.session import Printer, Query, Session
from deadlog.cli.terminal.output import Styled
from deadlog.cli.terminal.plain import Screen, Suggestion
from deadlog.engine.campaign import Campaign
from deadlog.engine.core.asides import Notebook
from deadlog.engine.core.timeline import Step
from deadlog.engine.core.tray import BadFace, FacesWanted
from deadlog.engine.core.verbs import Who
from deadlog.engine.game import AMEND, Menu
from deadlog.engine.text.names import fold_name
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal, did_you_mean
from deadlog.events.records import Question

_SPELLINGS = {"?": "help", "exit": "quit"}
_ANYWHERE = (
    "help",
    "status",
    "sheet",
    "players",
    "why",
    "rule",
    "roll",
    "note",
    "secret",
    "undo",
    "redo",
    "amend",
    "quit",
)
_BARE_FACES = re.compile(r"@?[\s,0-9]+")
_HINT_DAYS = 2


class Interpreter:
    """`feed` either does what the line says or raises Refusal, having written nothing."""

    def __init__(
        self,
        campaign: Campaign,
        path: Path | None,
        printer: Printer,
        written: Callable[[Sequence[Step]], None] | None = None,
        screen: Screen | None = None,
    ) -> None:
        self.session = Session(campaign, path, printer, _queries, screen or Screen())
        self._campaign = campaign
        self._written = written
        self._aside: tuple[Command, str] | None = None  # one that waits for physical dice, and its prompt
        self._hinted: set[str] = set()
        self._prompt_due = True
        self._last_prompt: Question | Menu | None = None

    @property
    def asking(self) -> bool:
        return bool(self._aside or self._campaign.prompt)

    @property
    def wants_faces(self) -> bool:
        question = self._campaign.state.question
        return bool(self._aside or (question and question.kind == "dice"))

    @property
    def label(self) -> str:
        """What stands before the cursor."""
        question = self._campaign.state.question
        if self._withheld:
            return "gm> "
        if self._aside:
            return f"{self._aside[1]}: "
        if question and question.kind == "dice":
            return question.text.split("\n")[-1] + ": "
        return "gm> " if self.session.gm and not self.wants_text else "> "

    def toolbar(self, typed: str) -> str:
        """How things stand, or the arguments of the command that is being typed."""
        return self.guide(typed) or toolbar(self.session.on_show)

    def guide(self, typed: str) -> str:
        name, gap, _ = typed.casefold().removeprefix("secret ").lstrip().partition(" ")
        known = self.session.commands().get(name) if gap else None
        if known and known.params:
            return usage(name, known.params)
        if self.wants_faces:
            return "Type the faces that you rolled. Enter lets the program roll."
        if self.wants_text:
            return f"Tab completes. `{'back' if self.session.gm else 'undo'}` goes back a question."
        return ""

    def suggest(self, typed: str) -> Sequence[Suggestion]:
        from deadlog.cli.repl.completion import suggest

        return suggest(self.session, typed)

    @property
    def wants_text(self) -> bool:
        question = self._campaign.state.question
        return question is not None and question.kind == "text"

    @property
    def prompt(self) -> Question | Menu | None:
        """The open question or menu, when it is the thing to show."""
        return None if self._aside or self._withheld else self._campaign.prompt

    def hint(self, prompt: Question | Menu) -> str:
        """Once for each kind of menu, in the first days."""
        if not isinstance(prompt, Menu) or prompt.id in self._hinted or self.session.view.day > _HINT_DAYS:
            return ""
        self._hinted.add(prompt.id)
        return prompt.hint

    def prompt_lines(self) -> list[Styled]:
        """The open question or menu, unless it is still the last thing shown."""
        prompt = self.prompt
        if prompt is None or not self._prompt_due:
            return []
        self._prompt_due = False
        again, self._last_prompt = prompt is self._last_prompt, prompt
        return prompt_lines(prompt, self.hint(prompt), secret=self.question_is_secret, again=again)

    def resume(self) -> None:
        campaign = self._campaign
        if campaign.state.day <= _HINT_DAYS:  # the menus of earlier sittings have had their hints
            met = [*(before.state for _, before in campaign.timeline.recent), campaign.state]
            self._hinted = {menu.id for menu in map(campaign.game.upcoming, met) if isinstance(menu, Menu)}
        self._report(campaign.resume())

    def end_of_input(self) -> None:
        if self._aside:
            self.session.show([("warning", f'No dice were given, so "{self._aside[0].line}" was dropped.')])
            self._aside = None
        self._report(self._campaign.decline_offers())

    def only_looks(self, line: str) -> bool:
        """Or answers an amendment, which may take an ending back."""
        pending = self._campaign.position.pending
        if pending and pending.command.name == AMEND:
            return True
        return bool(line.split()) and self._query(line.split()[0]) is not None

    def look(self, line: str) -> None:
        """Run a query that nobody typed. It answers no question and is not remembered."""
        name, _, rest = line.partition(" ")
        self._ask(self.session.queries[name], rest)

    def feed(self, text: str) -> None:
        """Several lines are as many commands. Those before a refused one stand."""
        lines = re.split(r"\r\n?|\n", text.rstrip("\r\n"))
        for number, line in enumerate(lines, 1):
            try:
                self._feed(tidy(line))
            except Refusal as refusal:
                if len(lines) == 1:
                    raise
                rest = " The lines after it were not run." * (number < len(lines))
                raise Refusal(f"Line {number} of {len(lines)}: {refusal}{rest}") from refusal

    def _feed(self, line: str) -> None:
        if line.startswith("#"):
            return
        self.session.players_looking = False
        discreet, gm = self._has_secrets, self.session.gm
        try:
            if not self._answer(line):
                self._aside = None
                self._command(line)
                if not (discreet or self._has_secrets or line.casefold().startswith("secret")):
                    self.session.screen.remember(line)
        except BadFace as error:
            if not (self.wants_faces and _BARE_FACES.fullmatch(line)):
                raise
            self.session.show([("warning", str(error))])
        if gm and not self.session.gm and discreet:
            self.session.screen.clear()

    @property
    def _has_secrets(self) -> bool:
        """Then any line of the GM's may name one."""
        position = self._campaign.position
        return self.session.gm and (
            position.seen is not position.state or position.asides.hidden != Notebook()
        )

    @property
    def question_is_secret(self) -> bool:
        position = self._campaign.position
        return bool(position.state.question and not position.seen.question)

    @property
    def _withheld(self) -> bool:
        return self.session.players_looking and (self.question_is_secret or self._aside is not None)

    def _answer(self, line: str) -> bool:
        """False when the line is not an answer to what is asked."""
        prompt = self._campaign.prompt
        kind = prompt.kind if isinstance(prompt, Question) else "choice"
        if self._aside or kind == "dice":
            return self._answer_dice(line)
        if prompt is None:
            if _BARE_FACES.fullmatch(line) or line.casefold() in ("y", "yes", "n", "no"):
                raise Refusal("Nothing has been asked. `help` lists the commands.")
            return not line
        text, faces = split_faces(line)
        if isinstance(prompt, Question) and kind == "text":
            key = None if self._is_command(text, prompt) else _free_text(text, prompt)
        else:
            key = option_typed(text, prompt)
        if key is not None:
            self._report(self._campaign.choose(key, faces))
        return key is not None

    def _is_command(self, text: str, question: Question) -> bool:
        """Where any words may be the answer, a command is one in lower case that is not an expected word."""
        first, *rest = text.split() or [""]
        if not first.islower() or any(word.casefold().split()[:1] == [first] for word in question.words):
            return False
        if first in _ANYWHERE or (text == "back" and self.session.gm):
            return True
        try:
            return bool(rest and parse_command(text, self._campaign.game, self.session.view))
        except Refusal:
            return False

    def _answer_dice(self, line: str) -> bool:
        if line and not _BARE_FACES.fullmatch(line):
            return False
        faces = read_faces(line.removeprefix("@")) if line else ()
        if self._aside:
            command = self._aside[0]
            self.submit(evolve(command, faces=command.faces + faces, seeded=not faces))
        else:
            self._report(self._campaign.choose("", faces))
        return True

    def _command(self, line: str) -> None:
        word, rest = [*line.split(None, 1), ""][:2]
        if query := self._query(word):
            return self._ask(query, rest)
        name = (rest.split() or [word])[0] if word.casefold() == "secret" else word
        if name != word and self._query(name):
            raise Refusal(f"`{name}` needs no `secret`: leave that word off.")
        if name.casefold() not in ("secret", *self._campaign.game.verbs):
            if not (rest and self._takes_orders(word)):
                raise Refusal(self._unknown(name))
            line = f"tell {line}"
        return self.submit(parse_command(line, self._campaign.game, self.session.view))

    def _takes_orders(self, word: str) -> bool:
        """In a solo fight a line may start with a survivor: "june frees mara"."""
        view = self.session.view
        names = {fold_name(name) for who in view.survivors for name in (who.id, who.name.split()[0])}
        return bool(view.solo and view.fight) and fold_name(word) in names

    def _unknown(self, word: str) -> str:
        commands = self.session.commands()
        if word.casefold() in self.session.queries:
            return f"`{word.casefold()}` is for a GM. `status` shows what you know."
        director = self._campaign.game.director
        if director and (advice := director.advice(word.casefold())):
            return advice
        begun = sorted(name for name in commands if name.startswith(word.casefold()))[:4]
        hint = f" Did you mean {' or '.join(begun)}?" if begun else did_you_mean(word, commands)
        prompt = self._campaign.prompt
        if self.wants_faces:
            way_out = "Type the faces as numbers, or press Enter and the program rolls."
        elif prompt and prompt.options:
            way_out = f"Type a number from 1 to {len(prompt.options)}, or `help`."
        else:
            way_out = "Try `help`."
        return f'There is no command "{word[:40]}".{hint} {way_out}'

    def _query(self, word: str) -> Query | None:
        """A query may be cut short, since a wrong guess costs nothing. Those that write may not."""
        name = _SPELLINGS.get(word, word.casefold())
        commands = self.session.commands()
        if name in commands or name in self._campaign.game.verbs:
            found = commands.get(name)
            return found if isinstance(found, Query) else None
        begun = [command for full, command in commands.items() if full.startswith(name)]
        return begun[0] if len(begun) == 1 and isinstance(begun[0], Query) and not begun[0].writes else None

    def _ask(self, query: Query, text: str) -> None:
        session = self.session
        arguments = parse_arguments(query.name, query.params, text, session.view)
        for param in query.params:
            if isinstance(param, Who) and param.name in arguments:
                ids, cast = arguments[param.name], session.view.characters
                arguments[param.name] = [cast[who] for who in ids] if param.many else cast[ids]
        if not query.writes:
            session.screen.look()
        self._report(query.run(session, **arguments) or ())
        self._prompt_due = True

    def submit(self, command: Command) -> None:
        try:
            steps = self._campaign.submit(command)
        except FacesWanted as wanted:
            self._aside = (command, str(wanted))
            return
        self._aside = None
        if not self._report(steps) and not self.asking:
            self.session.show([("dim", "Done.")])

    def _report(self, steps: Sequence[Step]) -> bool:
        """Tell what was written, and say whether there was anything to tell."""
        session, told = self.session, False
        if not steps:
            return False
        self._prompt_due = True
        if self._written:
            self._written(steps)
        for step in _news(steps):
            # Whoever typed a secret aside may read it back, GM or not.
            gm = (session.gm or step.entry.aside) and not session.players_looking
            for line in packed(tell(step, session.rules, gm=gm, detail=session.detail)):
                if line.kind == "heading":
                    session.show("")
                if line.kind != "choice":
                    session.show(styled(line))
                    told = True
        return told


def _queries() -> Mapping[str, Query]:
    from deadlog.cli.repl.queries.table import QUERIES

    return QUERIES


def _news(steps: Sequence[Step]) -> Sequence[Step]:
    """Of an amendment, the corrected action and any that asks something. Its preview summed up the rest."""
    first, last = steps[0].entry, steps[-1]
    if not first.brings:
        return steps
    wanted = {0, first.withdraws, last.after.pending and last.entry.command and last.entry.command.again}
    return [step for step in steps if step.entry.command and step.entry.command.again in wanted]


def _free_text(text: str, question: Question) -> str:
    quoted = re.fullmatch(r'["“]([^"“”]*)["”]', text)
    return quoted[1] if quoted else text or question.default
