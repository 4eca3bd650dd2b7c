"""Reading a fight by its keys, so that no test hangs on wording."""

from deadlog.engine.mechanics import cast, turn_order
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.field import ground
from deadlog.events.campaign import Narrated
from deadlog.events.characters import PoolChange
from tests.engine.rulesets.zombocalypse.support import Scene


def told(scene):
    return [event.text.key for event in scene.all(Narrated)]


def spent(scene, who="ann"):
    """Skill and Move Actions, and Minor Actions."""
    return scene.state.count(keys.MAJORS_TAKEN.of(who)), scene.state.count(keys.MINORS_TAKEN.of(who))


def grab(scene, zombie, victim):
    scene.run(lambda play: ground.grab(play, play[zombie], play[victim]))
    return scene


def solo_fight(kind, **ann):
    scene = Scene(gm=False, **ann)
    scene.run(lambda play: turn_order.begin(play, [*play.state.survivors, cast.spawn(play, kind)]))
    return scene


def changes(scene):
    """Each pool that the last line moved, as "ann blood -3 blow"."""
    return [
        f"{one.who} {one.pool} {one.after - one.before:+} {one.cause_id}".strip()
        for one in scene.all(PoolChange)
    ]


def offered(scene, line):
    """The first offer that a line stops at, without its "no"."""
    scene.do(line)
    return scene.options[:-1]
