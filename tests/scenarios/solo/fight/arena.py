"""A solo fight by rounds of orders, under any rulebook, with dice that show what the test says."""

import tomllib
from pathlib import Path

from deadlog.engine.core import dice
from deadlog.engine.core.keys import PoolKey
from deadlog.engine.homebrew import making
from deadlog.engine.mechanics.changes import drain
from deadlog.engine.text.catalogue import because
from deadlog.events.campaign import Narrated
from deadlog.events.characters import DamageTaken, Died
from deadlog.events.fights import Attacked
from deadlog.scenarios.script.library import assemble
from deadlog.scenarios.script.shape import merge
from deadlog.scenarios.solo import facts, keys, progress, scenes
from deadlog.scenarios.solo.fight import encounters, forecast, orders
from tests.scenarios.solo.testville import TOWN
from tests.support import Table

_MORE = """
pace = "orders"
foes.screamer = { like = "weak", behaviours = "screams" }
foes.bloater = { like = "weak", behaviours = "bursts" }
foes.constable = { like = "average", behaviours = "armoured" }
foes.crawler = { like = "weak", behaviours = "lurks" }
foes.spitter = { like = "weak", behaviours = "spits" }
foes.drover = { like = "strong", behaviours = "leads" }
"""
_SCRIPT = assemble(merge(tomllib.loads(TOWN), tomllib.loads(_MORE)), Path("town.toml"))


class Arena(Table):
    """Every die shows `dice[size]`, or else `face`: a 1, or 90 on a d100, so that blows miss."""

    def __init__(self, monkeypatch, rules="zombocalypse", away=True):
        self.dice, self.face = {100: 20}, 99
        self.monkeypatch, self.risk = monkeypatch, 1.0  # so that an even fight stops for orders
        monkeypatch.setattr(dice, "seeded_die", self._die)
        monkeypatch.setattr(forecast, "risk", lambda state: self.risk)
        super().__init__(rules, gm=False, scenario="town", script=_SCRIPT)
        if away:
            self.do("go yard")
        self.dice, self.face = {100: 90}, 1

    def _die(self, seed, stream, number, sides):
        """A d20 counts, so that a roll-off ends."""
        return number % 20 + 1 if sides == 20 else self.dice.get(sides, min(self.face, sides))

    def fight(self, *kinds, then=lambda play: None, **how):
        """The foes are f1, f2 and so on. `then` runs before anybody has a turn."""

        def begin(play):
            for number, kind in enumerate(kinds, 1):
                making.spawn(play, kind, name=f"f{number}")
            encounters.start(play, 0, **{"opening": "close", **how})
            then(play)

        self.run(begin)
        return self

    def at_the_door(self, dead, creeping):
        self.monkeypatch.setattr(facts, "best_at", lambda state, team, *_: (team[0], [], creeping))
        self.run(lambda play: (play.set(keys.DEAD, dead), progress.go_to(play, scenes.APPROACH)))
        return self

    def foe(self, name):
        return next(who for who in self.state.characters.values() if who.name == name)

    @property
    def prompt(self):
        return self.campaign.prompt

    @property
    def offered(self):
        return {option.key: option for option in self.prompt.options}

    def order(self, who):
        order = orders.standing(self.state, self[who])
        return order.key, order.foe and order.foe.name

    def moves(self, who):
        return list(orders.open_to(self.state, self[who], orders.standing(self.state, self[who]).foe))

    def menu(self, who):
        """Their own options, by key."""
        self.choose(f"order:{who}")
        offered = self.offered
        self.choose(self.prompt.default)
        return offered

    def attacks(self, who):
        return [self[one.target].name for one in self.all(Attacked) if one.who == who]

    @property
    def told(self):
        return [event.text for event in self.all(Narrated) if not event.quiet]

    def drain(self, who, pool, left):
        by = self[who].pools[pool].now - left
        self.run(lambda play: drain(play, DamageTaken, who, PoolKey(pool), by, rule="", cause=because("gm")))

    def kill(self, *names):
        self.run(lambda play: [play.emit(Died(who=self.foe(name).id, cause="a blow")) for name in names])
