"""A campaign in memory, played by typing at it."""

from deadlog.cli.render.history.auditing import examine
from deadlog.cli.repl.interpreter import Interpreter
from deadlog.cli.terminal import output
from deadlog.cli.terminal.plain import Screen
from deadlog.engine.history.audit.verdict import audit
from deadlog.scenarios.games import game_for, in_memory
from deadlog.scenarios.setups import new_setup


class Prompt(Screen):
    def __init__(self, *lines, gm=True, seed="1", **setup):
        self.campaign = in_memory(new_setup(gm=gm, seed=seed, **setup))
        self.screen, self.history, self._told = [], [], []
        self.interpreter = Interpreter(self.campaign, None, self._show, screen=self)
        self.interpreter.resume()
        for line in lines:
            self.type(line)

    def _show(self, line, hang=None):
        self.screen.append(output.plain(line))
        self._told.append(output.plain(line))

    def clear(self):
        self.screen.clear()

    def remember(self, line):
        self.history.append(line)

    def type(self, line):
        """Gives what it printed, with the question that is left open."""
        self._told.clear()
        self.interpreter.feed(line)
        for asked in self.interpreter.prompt_lines():
            self._show(asked)
        return "\n".join(self._told)

    @property
    def state(self):
        return self.campaign.state

    @property
    def entries(self):
        return list(self.campaign.log.entries())

    @property
    def events(self):
        return [event for entry in self.entries for event in entry.events]

    def last(self, kind):
        """Those of the last entry that has any."""
        found = ([event for event in entry.events if isinstance(event, kind)] for entry in self.entries[::-1])
        return next(filter(None, found))

    def audit(self):
        return audit(self.campaign.log, game_for, strict=True)

    def report(self, session=None):
        verdict, report = examine(self.campaign.log, strict=True, session=session, whole=True)
        assert verdict.faults == ()
        return report
