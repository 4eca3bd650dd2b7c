"""Moving the day along, and keeping count of what went well in it."""

from deadlog.engine.core.keys import SceneKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import DAY, HOUR
from deadlog.engine.mechanics import heart
from deadlog.engine.mechanics.clock import pass_time
from deadlog.engine.text.words import Cause, option
from deadlog.events.records import Character
from deadlog.events.world import SceneBegan
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.wording import line


def go_to(play: Play, scene: SceneKey) -> None:
    play.emit(SceneBegan(scene=scene))


def wait_until(play: Play, hour: int) -> None:
    pass_time(play, max(0, (play.state.day - 1) * DAY + hour * HOUR - play.state.clock))


def gain(play: Play) -> None:
    """The day was not wasted."""
    play.once(keys.PROGRESS)


def hope(play: Play) -> None:
    """An improvement big enough to lift everyone's spirits tonight."""
    gain(play)
    play.add(keys.IMPROVEMENTS)


def feat(play: Play, what: Cause) -> None:
    hope(play)
    for who in facts.present(play.state):
        heart.reward(play, who, what)


def patch_up(play: Play) -> None:
    team = facts.present(play.state)
    helpers = facts.able(play.state)
    if not facts.tending(play.state):
        fallen = [who for who in team if who not in helpers]
        aid = [option("first-aid", line("first-aid"), "careful")] * bool(fallen and helpers)
        if not play.offer(line("down", fallen=fallen), aid):
            team = fallen
    if team:
        play.rules.health.patch_up(play, team)


def mark(play: Play, who: Character, name: str) -> None:
    play.once(keys.MARKED.of(who, name))


def draw(play: Play, against: int, purpose: str) -> int:
    """How many of the dead come: a d12 that falls under the number is that many."""
    with play.quietly():
        face = play.roll(12, purpose=f"{purpose}, against {against}", rule="solo.threat").total
    return face if face < against else 0
