"""A table to test rules at: typed lines in, events and state out."""

from importlib import import_module

import orjson
from attrs import evolve

from deadlog.cli.repl.parsing import parse_command
from deadlog.engine.core.verbs import Verb
from deadlog.engine.gm import people
from deadlog.engine.rulesets import ruleset
from deadlog.events.base import GM_WORD
from deadlog.events.codec import from_plain, to_plain
from deadlog.events.entry import Command, Entry
from deadlog.events.records import Setup
from deadlog.scenarios.games import in_memory, reference


def replace_rule(monkeypatch, rules, part, **functions):
    """For one test, play that rulebook with other functions in one of its parts."""
    book = ruleset(rules)
    module = import_module(f"deadlog.engine.rulesets.{rules.replace('-', '_')}.ruleset")
    changed = evolve(getattr(book, part), **functions)
    parts = {"load_combat": lambda: changed} if part == "combat" else {part: changed}
    monkeypatch.setattr(module, "RULESET", evolve(book, **parts))


class Table:
    """Force dice with `@ FACES` on a line, or `faces=` on `run`. Any that are missing are seeded."""

    def __init__(self, rules="zombocalypse", *, gm=True, seed="test", **setup):
        self.campaign = in_memory(Setup(rules=rules, seed=seed, gm=gm, **setup))
        self.rules = self.campaign.game.rules
        self.events = []  # of the last thing done
        self._known = {rule.id for rule in reference(self.rules)} | {"", GM_WORD}
        self._took(self.campaign.resume())

    @property
    def state(self):
        return self.campaign.state

    def __getitem__(self, who):
        return self.state.characters[who]

    def add(self, sheet, faces=()):
        self.run(lambda play: people.add(play, sheet), faces=faces)
        return list(self.state.characters.values())[-1]

    def parse(self, line):
        return parse_command(line, self.campaign.game, self.campaign.view)

    def do(self, line):
        return self._took(self.campaign.submit(self.parse(line)))

    def run(self, act, faces=()):
        """Call a rule directly, as a logged command whose questions can be answered."""
        name = f"test-{self.campaign.timeline.entries}"
        self.campaign.game.verbs[name] = Verb(name, act, where="anywhere")
        return self._took(self.campaign.submit(Command(name, faces=tuple(faces))))

    def choose(self, key, faces=()):
        return self._took(self.campaign.choose(key, tuple(faces)))

    def decline(self):
        """Say no to every open offer, keeping the events so far."""
        earlier = self.events
        self.events = earlier + self._took(self.campaign.decline_offers())
        return self.events

    @property
    def options(self):
        prompt = self.campaign.prompt
        return [option.key for option in prompt.options] if prompt else []

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def one(self, kind):
        (event,) = self.all(kind)
        return event

    def _took(self, steps):
        self.events = [event for step in steps for event in step.entry.events]
        for step in steps:
            assert (
                from_plain(orjson.loads(orjson.dumps(to_plain(step.entry))), Entry).events
                == step.entry.events
            )
        cited = {event.rule for event in self.events}
        cited |= {
            part.rule
            for e in self.events
            for part in (*getattr(e, "modifiers", ()), *getattr(e, "parts", ()))
        }
        assert cited <= self._known, f"events cite rules that are not listed: {cited - self._known}"
        return self.events
