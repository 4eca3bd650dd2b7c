"""One suite for all five rulebooks: whatever is played, the log and the game hold together.

Lines are made from the verb table, so a new verb is covered. `python -m tests.test_play_properties 100000`
types that many.
"""

import sys
import tempfile
import traceback
from collections import deque
from contextlib import suppress
from functools import partial
from itertools import cycle, product
from pathlib import Path
from random import Random

import pytest
from attrs import evolve
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from deadlog.cli.render.narration import tell
from deadlog.cli.repl.interpreter import Interpreter
from deadlog.cli.repl.parsing import parse_command
from deadlog.engine.core.timeline import fold
from deadlog.engine.history.audit.verdict import audit
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.errors import Refusal
from deadlog.events.log import LogFile
from deadlog.scenarios import games
from deadlog.scenarios.setups import new_setup
from tests.lines import made_up_line

LATEST = deque(maxlen=40)  # the lines last taken, for the long run's report


class Playing(RuleBasedStateMachine):
    rules_id = ""
    gm = False
    scenario = None
    typed = 0

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name) / "g.jsonl"
        self.campaign = None
        self.history = []  # the position before each choice that stands
        self.undone = []  # and before each undo that a redo may take back

    @initialize(seed=st.integers(0, 999), by_the_book=st.booleans())
    def begin(self, seed, by_the_book):
        setup = new_setup(
            rules=self.rules_id, seed=str(seed), gm=self.gm, by_the_book=by_the_book, scenario=self.scenario
        )
        self.campaign = games.create(self.path, setup)
        self.campaign.resume()
        for line in (
            "random Ann",
            'random "Ann Marie"',
            "spawn zombie 2",
            "secret random Zed",
            "secret spawn zombie",
        ) * self.gm:
            self.type(line)

    def act(self, action):
        before = self.campaign.position
        for step in action():
            tell(step, self.campaign.game.rules, gm=self.gm, detail=True)
            self.undone *= step.entry.aside
        if (choice := self.campaign.position.choice) and choice.seq != (before.choice and before.choice.seq):
            self.history.append(before)

    def type(self, line):
        self.act(lambda: self.campaign.submit(parse_command(line, self.campaign.game, self.campaign.view)))
        LATEST.append(line)

    @precondition(lambda self: self.campaign.prompt and self.campaign.prompt.options)
    @rule(picks=st.lists(st.integers(0, 11), min_size=3, max_size=8))
    def every_offered_option_is_accepted(self, picks):
        for pick in picks:
            if (prompt := self.campaign.prompt) and prompt.options:
                assert len({option.key for option in prompt.options}) == len(prompt.options)
                self.act(lambda: self.campaign.choose(prompt.options[pick % len(prompt.options)].key))  # noqa: B023

    @precondition(lambda self: self.campaign.state.question and not self.campaign.state.question.options)
    @rule(faces=st.lists(st.integers(0, 9), max_size=2))
    def enter_answers_what_has_no_options(self, faces):
        with suppress(Refusal):
            self.act(lambda: self.campaign.choose("", tuple(faces)))
        for _ in range(20):
            if (asked := self.campaign.state.question) and asked.kind == "dice":
                self.act(lambda: self.campaign.choose(""))
            elif asked and asked.kind == "text":
                self.undo_restores_the_state_before()

    @rule(seed=st.integers(0, 2**32))
    def a_typed_line_is_taken_or_leaves_no_trace(self, seed):
        random = Random(seed)
        for _ in range(6 if self.gm else 1):
            before, stored = self.campaign.position, self.path.read_bytes()
            Playing.typed += 1
            try:
                self.type(made_up_line(self.campaign, random.choice, wild=True))
            except Refusal as refusal:
                assert str(refusal)
                assert self.campaign.position is before
                assert self.path.read_bytes() == stored

    @precondition(lambda self: self.history)
    @rule(count=st.integers(1, 3))
    def undo_restores_the_state_before(self, count=1):
        count, position = min(count, len(self.history)), self.campaign.position
        self.at_the_prompt(f"undo {count}")
        for _ in range(count):
            self.undone.append(position)
            position = evolve(self.history.pop(), asides=position.asides)
        assert self.campaign.position == position

    @precondition(lambda self: self.undone)
    @rule(count=st.integers(1, 3))
    def redo_restores_the_state_after(self, count):
        count, position = min(count, len(self.undone)), self.campaign.position
        self.at_the_prompt(f"redo {count}")
        for _ in range(count):
            self.history.append(position)
            position = evolve(self.undone.pop(), asides=position.asides)
        assert self.campaign.position == position

    @precondition(lambda self: self.campaign.state.setup.gm)
    @rule(seed=st.integers(0, 2**32))
    def an_amendment_is_offered_or_leaves_no_trace(self, seed):
        random = Random(seed)
        for _ in range(4):
            before, stored = self.campaign.position, self.path.read_bytes()
            entry = max(0, self.campaign.timeline.entries - random.randrange(12))
            line = made_up_line(self.campaign, random.choice, wild=True)
            correction = random.choice([line, line, "1", "2", "@ 1", "@ 4 2"])
            try:
                self.act(partial(self.at_the_prompt, f"amend {entry} {correction}"))
            except Refusal:
                assert (self.campaign.position, self.path.read_bytes()) == (before, stored)
            else:
                self.act(partial(self.at_the_prompt, random.choice("yyyn")))
                break

    def at_the_prompt(self, line):
        steps = []
        Interpreter(self.campaign, self.path, lambda *_: None, steps.extend).feed(line)
        LATEST.append(line)
        return steps

    @rule()
    def reopening_gives_the_same_campaign(self):
        before = self.campaign.position
        self.campaign.close()
        self.campaign = games.reopen(self.path)
        assert not self.campaign.resume()
        assert self.campaign.position == before

    @invariant()
    def play_never_sticks(self):
        state = self.campaign.state
        assert not state.setup.scenario or state.ending or self.campaign.prompt
        for who in state.characters.values():
            assert self.campaign.game.rules.sheets.portray(state, who).headline is not None

    def teardown(self):
        if self.campaign:
            self.campaign.close()
            assert fold(LogFile(self.path)).position == self.campaign.position
            assert not audit(LogFile(self.path), games.game_for, strict=True).faults
        self.folder.cleanup()


SEATS = {"solo": {}, "table": {"gm": True}, "scenario": {"gm": True, "scenario": "fourteen-days"}}


def machine(rules, seat):
    return type("Playing", (Playing,), {"rules_id": rules, **SEATS[seat]})


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize("rules", RULESET_IDS)
def test_any_play_holds_together(rules, seat):
    quick = settings(max_examples=3 if seat == "table" else 2, stateful_step_count=25)
    run_state_machine_as_test(machine(rules, seat), settings=quick)


if __name__ == "__main__":
    long = settings(
        max_examples=8,
        stateful_step_count=150,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    for number, (rules, seat) in enumerate(cycle(product(RULESET_IDS, ("table", "table", "table", *SEATS)))):
        if Playing.typed >= int(sys.argv[1]):
            break
        try:
            run_state_machine_as_test(seed(number)(machine(rules, seat)), settings=long)
        except Exception:
            print(
                f"Run {number}, {rules}, {seat}:",
                traceback.format_exc(limit=-4)[:1200],
                LATEST,
                flush=True,
            )
    print(f"{Playing.typed:,} commands")
