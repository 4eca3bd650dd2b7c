"""One suite for all five rulebooks: whatever is played, the log and the game hold together."""

import tempfile
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import settings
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
from deadlog.cli.repl.parsing import parse_command
from deadlog.engine.core.timeline import fold
from deadlog.engine.history.audit.verdict import audit
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.errors import Refusal
from deadlog.events.log import LogFile
from deadlog.scenarios import games
from deadlog.scenarios.setups import new_setup
from tests.lines import made_up_line


class Playing(RuleBasedStateMachine):
    rules_id = ""
    gm = False

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name) / "g.jsonl"
        self.campaign = None
        self.history = []  # the position before each choice that stands

    @initialize(seed=st.integers(0, 999), by_the_book=st.booleans())
    def begin(self, seed, by_the_book):
        setup = new_setup(rules=self.rules_id, seed=str(seed), gm=self.gm, by_the_book=by_the_book)
        self.campaign = games.create(self.path, setup)
        self.campaign.resume()
        for line in ("random Ann", 'random "Ann Marie"', "spawn zombie 2") * self.gm:
            self.type(line)

    def act(self, action):
        before = self.campaign.position
        for step in action():
            tell(step, self.campaign.game.rules, gm=self.gm, detail=True)
        if self.campaign.position.choice != before.choice:
            self.history.append(before)

    def type(self, line):
        self.act(lambda: self.campaign.submit(parse_command(line, self.campaign.game, self.campaign.view)))

    @precondition(lambda self: self.campaign.prompt and self.campaign.prompt.options)
    @rule(picks=st.lists(st.integers(0, 11), min_size=3, max_size=8))
    def every_offered_option_is_accepted(self, picks):
        for pick in picks:
            if (prompt := self.campaign.prompt) and prompt.options:
                assert len({option.key for option in prompt.options}) == len(prompt.options)
                self.act(lambda: self.campaign.choose(prompt.options[pick % len(prompt.options)].key))  # noqa: B023

    @rule(random=st.randoms(use_true_random=False))
    def a_typed_line_is_taken_or_leaves_no_trace(self, random):
        for _ in range(4 if self.gm else 1):
            before, stored = self.campaign.position, self.path.read_bytes()
            try:
                self.type(made_up_line(self.campaign, random.choice))
            except Refusal as refusal:
                assert str(refusal)
                assert self.campaign.position is before
                assert self.path.read_bytes() == stored

    @precondition(lambda self: self.history)
    @rule()
    def undo_restores_the_state_before(self):
        asides = self.campaign.position.asides
        self.campaign.undo()
        assert self.campaign.position == evolve(self.history.pop(), asides=asides)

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
        assert self.gm or state.ending or self.campaign.prompt
        for who in state.characters.values():
            assert self.campaign.game.rules.sheets.portray(state, who).headline is not None

    def teardown(self):
        if self.campaign:
            self.campaign.close()
            assert fold(LogFile(self.path)).position == self.campaign.position
            assert not audit(LogFile(self.path), games.game_for, strict=True).faults
        self.folder.cleanup()


@pytest.mark.parametrize("gm", [False, True], ids=["solo", "table"])
@pytest.mark.parametrize("rules", RULESET_IDS)
def test_any_play_holds_together(rules, gm):
    machine = type("Playing", (Playing,), {"rules_id": rules, "gm": gm})
    run_state_machine_as_test(machine, settings=settings(max_examples=6, stateful_step_count=25))
