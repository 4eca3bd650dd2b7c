"""Survivors with round numbers, so that a test shows only what it is about."""

from pathlib import Path

import pytest
from attrs import evolve

from deadlog.engine.mechanics import cast
from deadlog.engine.rulesets.zombocalypse.creation import creation
from deadlog.events.campaign import Narrated
from deadlog.events.errors import Refusal
from deadlog.events.records import Pool
from deadlog.events.rolls import Checked, Rolled
from tests.support import Table

SAMPLES = Path(__file__).parent / "samples"
# Blood 20 (head 5, torso 15, arms 5, legs 10), Death 5, Speed 8, Breath 10, Spirit 15, Encumbrance 8.
ROLLS = {
    "blood": (5, 5), "death": (4, 4), "speed": (3,), "breath": (5,), "spirit": (5, 5),
    "humanity": (5, 5), "encumbrance": (5,), "cp": (2,), "relationships": (5,),
}  # fmt: skip


class Scene(Table):
    """A table with Ann and Bob at it. Nobody has Karma or CP unless asked, so no offer interrupts."""

    def __init__(self, *options, gm=True, **ann):
        super().__init__(gm=gm, options=options)
        self.person("Ann", **ann)
        self.person("Bob", speed=1)

    def person(self, name, *, traits="", karma=0, cp=0, gear=(), speed=3, side="survivor", **numbers):
        """`traits` is such as "perk.fit flaw.missing-limb=left_arm". Every die is a d8 unless given."""
        dice = {key: numbers.pop(key, 8) for key in ("meat", "grace", "guts", "brains", "wit")}
        held = {f"zomb.{word.partition('=')[0]}": word.partition("=")[2] for word in traits.split()}
        who = creation.assemble(creation.Build(name, dice, numbers, held), {**ROLLS, "speed": (speed,)})
        pools = {**who.pools, "karma": Pool(karma, who.pools["karma"].max)}
        who = evolve(who, side=side, pools=pools, scores={**who.scores, "cp": cp})

        def arrive(play):
            arrived = cast.admit(play, who)
            for item in gear:
                cast.equip(play, arrived, play.rules.equipment.make(item))

        self.run(arrive)

    def play(self, *lines):
        """Several lines, each with its offers declined."""
        for line in lines:
            self.do(line)
            if self.state.question:
                self.decline()
        return self

    def now(self, who, pool="blood"):
        return self[who].pools[pool].now

    def rolls(self, purpose):
        return [event for event in self.all(Rolled) if event.purpose.startswith(purpose)]

    def roll(self, purpose):
        (rolled,) = self.rolls(purpose)
        return rolled

    def bonus(self, purpose):
        return sum(part.amount for part in self.roll(purpose).modifiers)

    @property
    def first_check(self):
        return self.all(Checked)[0]

    def shown(self, who):
        return self.rules.sheets.portray(self.state, self[who])


def said(scene):
    return " ".join(event.text for event in scene.all(Narrated))


def total(scene, line):
    return scene.play(line).all(Checked)[-1].total


def refuses(scene, line, why):
    with pytest.raises(Refusal, match=why):
        scene.do(line)


def changed(who, **pools):
    """With those pools holding so much now."""
    return evolve(
        who, pools={**who.pools, **{key: Pool(now, who.pools[key].max) for key, now in pools.items()}}
    )


def jobs_of(scene, who="ann"):
    return {job.key: job for job in scene.rules.days.jobs(scene.state, scene[who], scene.state.survivors)}


def solo(*lines, options=(), **ann):
    """A scene with no GM, which a GM's lines have set up."""
    scene, table = Scene(*options, gm=False, **ann), Scene(**ann)
    events = [event for line in lines for event in table.play(line).events]
    scene.run(lambda play: [play.emit(event) for event in events])
    return scene
