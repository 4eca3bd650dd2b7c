"""A campaign on the full screen, in this process and with no keys."""

from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from deadlog.cli.repl.interpreter import Interpreter
from deadlog.cli.repl.onscreen import Sitting
from deadlog.cli.screen.console import FullScreen
from deadlog.cli.screen.rows import length
from deadlog.cli.terminal.output import plain


class Seat:
    def __init__(self, campaign):
        with create_app_session(DummyInput(), DummyOutput()):
            self.screen = FullScreen()
        self.campaign, self.stage = campaign, self.screen.stage
        entries = campaign.timeline.entries
        interpreter = Interpreter(campaign, None, self.screen.show, screen=self.screen)
        interpreter.resume()
        self.stage.guest = self.sitting = Sitting(interpreter, self.screen, entries)

    def types(self, *lines):
        for line in lines:
            self.screen.give(line)
        return self.text()

    def rows(self, columns=80, height=22):
        rows = self.stage.draw(columns, height)
        assert len(rows) == height
        assert max(map(length, rows)) <= columns
        return [plain(row).rstrip() for row in rows]

    def text(self, columns=80, height=22):
        return "\n".join(self.rows(columns, height))

    def until(self, words, most=80):
        for _ in range(most):
            if any(words in option for option in self.sitting.asked.options):
                return self.text()
            self.types("")
        raise AssertionError(f"No option says {words}")
