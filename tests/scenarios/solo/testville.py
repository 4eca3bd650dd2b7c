"""A small scenario to test the day loop in, with dice that show what the test says."""

import tomllib
from pathlib import Path

from deadlog.engine.core import dice
from deadlog.engine.mechanics import heart
from deadlog.engine.rulebook.vocabulary import Attempt
from deadlog.engine.text.catalogue import because
from deadlog.events.campaign import Narrated
from deadlog.events.characters import Died
from deadlog.scenarios.script.library import assemble
from deadlog.scenarios.script.shape import merge
from deadlog.scenarios.solo.story import effects
from tests.support import Table, replace_rule

RULES = "unisystem"
TOWN = """
title = "Test Town"
days = 9
pace = "auto"
rota = false
start = { party = ["mara", "dev", "june"], leads = ["shop"], sanctuary = { wall = 10 } }
pressure.stories = { dawn = 0, road = 0, arrive = 0, search = 0, evening = 0, night = 0 }
stores.food.start = 90
stores.rumor.start = 20
places.shop = { name = "the shop", mission = "food" }
places.yard = { name = "the yard", mission = "supplies" }
places.armoury = { name = "the armoury", mission = "weapons" }
places.school = { name = "the school", mission = "survivors" }
places.bridge = { name = "the bridge", mission = "secure", effects = "ammo +5" }
people.ada = { name = "Ada", role = "talker", meet = "{who} waves." }
endings.lived = { won = true, reason = "You lived.", when = "books > 99" }
"""


def _plain(value):
    return getattr(value, "id", None) or getattr(value, "key", value)


class Town(Table):
    """Every die of a size shows `dice[size]`, or else its top face. Tasks and blows go as the test says.

    The rulebook's side of these is tested with each rulebook. Here it is replaced, so that what is
    left to fail is the day loop.
    """

    def __init__(self, monkeypatch, more="", **setup):
        self.dice, self.failing, self.points, self.attempts = {}, set(), 5, []
        self.blows_land, self.on_blow = True, lambda who, shoot: None
        monkeypatch.setattr(dice, "seeded_die", lambda seed, stream, n, sides: self.dice.get(sides, sides))
        replace_rule(monkeypatch, RULES, "checks", attempt=self._attempt)
        replace_rule(monkeypatch, RULES, "combat", defend_wall=self._blow)
        script = assemble(merge(tomllib.loads(TOWN), tomllib.loads(more)), Path("town.toml"))
        super().__init__(RULES, gm=False, scenario="town", script=script, **setup)

    def _attempt(self, play, who, task, difficulty=0, helpers=()):
        self.attempts.append((task, difficulty))
        return Attempt(False) if task in self.failing else Attempt(True, self.points)

    def _blow(self, play, who, foe, shoot):
        self.on_blow(who, shoot)
        if self.blows_land:
            play.emit(Died(who=foe.id, cause="a blow"))

    @property
    def prompt(self):
        return self.campaign.prompt

    @property
    def labels(self):
        return {option.key: option.label for option in self.prompt.options}

    @property
    def offered(self):
        return {option.key: option for option in self.prompt.options}

    def apply(self, *clauses, **cast):
        return self.run(lambda play: effects.apply(play, clauses, cast, because("gm")))

    def wound(self, who, share):
        """Leave them that share of their Life Points."""
        life = self[who].pools["life"]
        self.run(lambda play: play.rules.health.hurt(play, play[who], life.now - int(share * life.max), ""))

    def spy(self, monkeypatch, *names):
        """Note what the day loop asks of people's hearts, which this rulebook would pass over."""
        calls = []
        for name in names:
            monkeypatch.setattr(
                heart, name, lambda _, who, *rest, name=name: calls.append((name, who.id, *map(_plain, rest)))
            )
        return calls

    @property
    def told(self):
        return " ".join(event.text for event in self.all(Narrated))

    def win_fight(self):
        self.run(lambda play: [play.emit(Died(who=foe.id, cause="a blow")) for foe in play.state.foes])

    def pass_day(self):
        self.choose("stay")
        earlier = self.events
        self.events = earlier + self.choose("stay")
