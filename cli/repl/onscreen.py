"""A campaign as the guest of the full screen: what is asked, what stands beside it, and where answers go."""

import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import redirect_stderr
from functools import cache, partial

from attrs import evolve

from deadlog.cli.library.corruption import explain
from deadlog.cli.render.narration.rolls import capital, word_parts
from deadlog.cli.render.story.standing import Gauge
from deadlog.cli.render.views.status import word_ending
from deadlog.cli.repl import terms
from deadlog.cli.repl.interpreter import Interpreter
from deadlog.cli.repl.prompts import AFTER_THE_END, question_lines
from deadlog.cli.screen.console import FullScreen
from deadlog.cli.screen.guests import Asked, Guest
from deadlog.cli.screen.panels.fitting import Panel
from deadlog.cli.screen.panels.parts import meter, sight
from deadlog.cli.screen.panels.side import side_panel, whereabouts
from deadlog.cli.screen.rows import Row
from deadlog.cli.screen.story import Paragraph, Story
from deadlog.cli.terminal.output import Styled, plain
from deadlog.cli.terminal.plain import Console, Suggestion
from deadlog.engine.game import Menu
from deadlog.engine.text.names import nickname
from deadlog.engine.text.words import Words, percent, points
from deadlog.events.errors import Refusal
from deadlog.events.records import Question
from deadlog.scenarios.solo.day import status
from deadlog.scenarios.solo.sums import Sum, sum_of

_LONG_QUESTION = 320  # letters. What comes before its last line then goes into the story
_LONG_LOG = 20_000  # events, from which reading it all takes a noticeable time
_READERS = ("why", "audit", "compare", "recap", "stats", "replay", "export", "fork", "notes", "amend")
_MOST_TERMS = 2  # under an option
_BOARDS = ("fight", "siege")  # menus whose indented rows the panel shows
_KEYS = (
    ("↑ ↓, a click", "Pick an option and see its sum. Enter or a second click takes it."),
    ("Enter", "Takes the marked option."),
    ("Tab", "Completes a command or a name."),
    ("Ctrl-P, Ctrl-R", "Bring back an earlier line, or search for one."),
    ("PgUp, PgDn", "Scroll the story, as the wheel does. Space reads on."),
    ("/, Ctrl-F", "Search the story."),
    ("F2", "Hides or shows the panel."),
    ("A click", "On a word, its meaning. On a name, their sheet."),
    ("Ctrl-D", "Leaves. Every action is saved as it happens."),
)


def sit(interpreter: Interpreter, screen: Console) -> None:
    assert isinstance(screen, FullScreen)
    entries = interpreter.session.campaign.timeline.entries
    story = screen.stage.story
    interpreter.resume()
    news, story.paragraphs[story.fresh :] = story.paragraphs[story.fresh :], []
    story.tell(news)
    screen.host(Sitting(interpreter, screen, entries))


class Sitting(Guest):
    def __init__(self, interpreter: Interpreter, screen: FullScreen, entries: int) -> None:
        """The first so many `entries` were written before this sitting."""
        super().__init__()
        self._interpreter, self._screen, self._session = interpreter, screen, interpreter.session
        self._campaign = interpreter.session.campaign
        self._before = self._campaign.position  # the last action
        self._prompt: Question | Menu | None = None
        self._posed: list[Styled] = []  # the question, for the story once it is answered
        self._told_last: list[Styled] = []
        self.poster = ()
        self.keys = [
            ("Enter", "choose"),
            ("F1", "what it means"),
            ("Ctrl-D", "leave"),
            ("PgUp", "story"),
            ("/", "search"),
            ("F2", "panel"),
        ]
        screen.stage.story.earlier = partial(self._earlier, entries) if entries > 1 else None
        self._refresh()

    def take(self, line: str) -> None:
        screen, session, stage = self._screen, self._session, self._screen.stage
        before, echo, was_gm = self._campaign.position, self._echo(line), session.gm
        if line.split()[:1] and line.split()[0] in _READERS and self._campaign.timeline.events > _LONG_LOG:
            screen.busy()
        if screen.put_away and session.gm:
            stage.story, screen.put_away = screen.put_away, None
        screen.told, screen.looking = [], False
        refusal = self._feed(line)
        if was_gm and not session.gm:  # nothing of the GM's may be scrolled back to
            stage.story, screen.put_away = Story(), None
        told, moved = screen.told, self._campaign.position.state is not before.state
        looked = screen.looking and self._campaign.position is before and not screen.put_away
        if looked and (len(told) > 1 or line.startswith(("why", "help"))):
            stage.open(line.strip(), told)
        elif told or (moved and not _gives_orders(self._prompt)):  # a changed order shows on its menu
            stage.story.paragraphs += self._record(echo, moved=moved) if not screen.put_away else ()
            stage.story.tell(told)
        screen.told = stage.story.paragraphs
        if moved:
            self._before = before
        if refusal:
            screen.complain(refusal)
        self.done = session.leaving
        self._refresh()

    def _feed(self, line: str) -> str:
        """Gives what went wrong. A warning meant for standard error would be drawn over, so it is told."""
        warnings = io.StringIO()
        try:
            with redirect_stderr(warnings):
                self._interpreter.feed(line)
        except Refusal as refusal:
            return str(refusal)
        except OSError:
            raise
        except Exception as error:
            with redirect_stderr(io.StringIO()):  # it reads the log, with a progress bar
                return explain(error, self._session.path)
        finally:
            for warning in warnings.getvalue().splitlines():
                self._screen.warn(warning)
        return ""

    def _echo(self, line: str) -> str:
        options, typed = self.asked.options, line.strip()
        answers = {str(number): label for number, label in enumerate(options, 1)}
        if self._prompt:
            answers[""] = options[self.asked.default] if self.asked.default >= 0 else self._prompt.default
        return f"{self.label}{answers.get(typed, typed)}"

    def _record(self, echo: str, *, moved: bool) -> list[Paragraph]:
        """A question that comes round again, as orders are changed, is told once."""
        lines = self._posed if moved and self._posed != self._told_last else []
        self._told_last = lines or self._told_last
        return [*((plain(line), None) for line in lines), ([("bold", echo)], 2)]

    def _refresh(self) -> None:
        interpreter, session, story = self._interpreter, self._session, self._screen.stage.story
        self.label, self.free_text = interpreter.label, interpreter.wants_text
        self._panel = cache(self._draw_panel)
        self._about = cache(self._describe)
        ending = session.on_show.ending
        verdict: list[Styled] = (
            [[("bold", word_ending(ending))]] if ending and session.view.setup.scenario else []
        )
        prompt = interpreter.prompt
        if prompt is None:
            self.asked, self._posed = Asked([*verdict, AFTER_THE_END] if ending else []), []
        elif prompt is not self._prompt:
            if hint := interpreter.hint(prompt):
                story.paragraphs.append(([("dim", f"Tip: {hint}")], None))
            self.asked = self._ask(prompt)
        self._prompt = prompt
        first = ("Enter", "choose") if self.asked.options else ("Tab", "complete")
        self.keys = [first, *self.keys[1:]]

    def _ask(self, prompt: Question | Menu) -> Asked:
        secret, view = self._interpreter.question_is_secret, self._session.view
        rows = prompt.text.split("\n")
        if isinstance(prompt, Menu):
            beside = {status.headline(view, with_day=False), *status.roll_call(view)}
            rows = [
                row
                for row in rows
                if row not in beside and not (prompt.id in _BOARDS and row.startswith(" "))
            ]
        brief, whole = (
            question_lines(prompt, text, secret=secret) for text in ("\n".join(rows), prompt.text)
        )
        if isinstance(prompt, Menu):  # its first row is the question, and the rest are remarks
            brief[1:] = [plain(line).strip() for line in brief[1:]]
        self._posed = brief if prompt.text in rows or rows[:1] == prompt.text.split("\n")[:1] else []
        if len(brief) > 1 and sum(len(plain(line)) for line in brief) > _LONG_QUESTION:
            self._screen.stage.story.paragraphs += ((line, None) for line in brief[:-1])
            self._posed = brief = whole = brief[-1:]
        if not self._posed and isinstance(prompt, Menu):
            brief = [[("bold", f"{capital(prompt.id)}. What now?")], *brief]
        notes: list[Styled] = []
        if isinstance(prompt, Menu) and prompt.forecast:
            notes.append([("dim", prompt.forecast())])
        if not prompt.options and prompt.default and not self._interpreter.wants_faces:
            notes.append([("key", "[Enter] "), ("", prompt.default)])
        keys = [option.key for option in prompt.options]
        default = keys.index(prompt.default) if prompt.default in keys else -1
        labels = [_briefly(one.label) if _gives_orders(prompt) else one.label for one in prompt.options]
        return Asked([*brief, *notes], labels, default, [*whole, *notes])

    def _earlier(self, entries: int) -> Iterator[Paragraph]:
        from deadlog.cli.render.story.filters import Sieve
        from deadlog.cli.render.story.text import as_text

        if self._campaign.timeline.events > _LONG_LOG:
            self._screen.busy()
        with redirect_stderr(io.StringIO()):  # a progress bar would be drawn over the screen
            lines = list(as_text(self._session.log(), Sieve(), gm=self._gm, detail=False, until=entries))
        return ((line, None) for line in (*lines, ""))

    @property
    def _gm(self) -> bool:
        return self._session.gm and not self._session.players_looking

    def heading(self) -> tuple[Row, Row]:
        who = "GM" if self._gm else "For the players" if self._session.gm else "deadlog"
        return whereabouts(self._session.on_show), [("bold" * self._session.gm, who)]

    def panel(self, columns: int) -> Panel:
        return self._panel(columns)

    def _draw_panel(self, columns: int) -> Panel:
        position = self._campaign.position
        planning = position.pending is not None and position.pending.command.args.get("option") == "plan"
        return side_panel(sight(position, self._before, gm=self._gm), columns, planning=planning)

    def about_option(self, index: int) -> Sequence[Styled]:
        return self._about(index)

    def _describe(self, index: int) -> list[Styled]:
        assert self._prompt
        option, lines = self._prompt.options[index], list[Styled]()
        if option.chance is not None:
            (_, filled), empty = meter(Gauge("", points(option.chance), 100), 10)
            worked = sum_of(self._campaign.game, self._campaign.position, option)
            whose = f"  {worked.who} rolls {worked.purpose}" if worked else ""
            lines.append([("key", filled), empty, ("bold", f" {percent(option.chance)}"), ("", whose)])
            if worked:
                alone = percent(option.chance if worked.chance is None else worked.chance)
                rest = f": {alone}, and other rolls count too" * (alone != percent(option.chance))
                lines.append(_word_sum(worked) + rest)
        meant = terms.mentioned(self._session.on_show, option.label)
        return [*lines, *(term.line for term in meant[::-1][: _MOST_TERMS - len(lines)][::-1])]

    def explain(self, row: str, at: int) -> None:
        view = self._session.on_show
        for who in view.characters.values():
            if any(at in range(*found.span()) for found in re.finditer(rf"\b{re.escape(who.name)}\b", row)):
                if not self._session.players_looking and not self._interpreter.wants_faces:
                    self._look_up(who.name, f'sheet "{who.id}"')
                return
        for term in terms.terms(view):
            if any(at in range(*found.span()) for found in term.mentions(row)):
                self._screen.stage.notice = [term.line]
                return

    def _look_up(self, title: str, line: str, first: Sequence[Paragraph] = ()) -> None:
        screen = self._screen
        screen.told = list(first)
        self._interpreter.look(line)
        screen.stage.open(title, screen.told)
        screen.told = screen.stage.story.paragraphs

    def help(self, on_screen: str) -> None:
        meant = terms.listing(terms.mentioned(self._session.on_show, on_screen))
        keys = [([("key", f"{key:16}"), ("", does)], 16) for key, does in _KEYS]
        words: list[Paragraph] = [
            ([("heading", "On this screen")], None),
            *((line, 2) for line in meant),
            ("", None),
        ]
        page = [
            *words * bool(meant),
            ([("heading", "Keys")], None),
            *keys,
            ("", None),
            ([("heading", "Commands")], None),
        ]
        self._look_up("What it means", "help", page)

    def guide(self, typed: str) -> str:
        if self._session.players_looking:
            return "This is what the players know. The next line brings back the GM's screen."
        return self._interpreter.guide(typed)

    def suggest(self, typed: str) -> Sequence[Suggestion]:
        return () if self._session.players_looking and " " in typed else self._interpreter.suggest(typed)


def _gives_orders(prompt: Question | Menu | None) -> bool:
    return isinstance(prompt, Menu) and prompt.id in ("fight", "order")


def _briefly(label: str) -> str:
    """Foes go by the names that the tracker has for them, so that an order takes one row."""
    if not isinstance(label, Words):
        return label
    return label.recast(lambda who: evolve(who, name=nickname(who.name)))


def _word_sum(worked: Sum) -> str:
    dice = " ".join(f"{count if count > 1 else ''}d{sides}" for sides, count in Counter(worked.dice).items())
    parts = word_parts(tuple(part for part in worked.parts if part.amount))
    if worked.under:
        needs = f", needs {worked.target} or less" + f" ({parts.removeprefix('+')})" * (len(worked.parts) > 1)
    else:
        needs = f"{f' {parts}' * bool(parts)}, needs {worked.target}"
    return f"{dice}{needs}"
