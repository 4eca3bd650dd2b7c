"""Noise, and the dead that it draws."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import MINUTE
from deadlog.engine.mechanics.changes import draw_zombies
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.wording import because, line


def make(play: Play, rating: int) -> None:
    """In a fight the loudest sound is rolled for when the round ends. Otherwise it is rolled now."""
    if play.state.fight is None:
        _roll(play, rating, "zomb.noise")
    elif rating > play.state.count(keys.LOUDEST):
        play.set(keys.LOUDEST, rating)


def settle(play: Play, *, fight_over: bool) -> None:
    once = play.state.option("noise-per-fight")
    if (rating := play.state.count(keys.LOUDEST)) and (fight_over or not once):
        play.set(keys.LOUDEST, 0)
        _roll(play, rating, "zomb.house.noise-per-fight" if once else "zomb.noise")


def _roll(play: Play, rating: int, rule: str) -> None:
    if rating <= 0:
        return
    with play.quietly(play.state.solo):
        face = play.roll(12, purpose=f"Noise {rating}", rule=rule).total
    if face >= rating:
        return
    draw_zombies(play, face, rule=rule, cause=because("noise"))
    if play.state.setup.scenario:
        play.say(line("noise-heard"))
        return
    play.say(line("noise-draws", count=face), rule=rule)
    play.add(keys.ARRIVING.about(play.state.clock + face * MINUTE), face)


def arrivals(play: Play) -> None:
    """At an empty table the GM is told, and spawns them or not."""
    if not play.state.drawn:
        return
    for key, count in play.state.tallies.get(keys.ARRIVING.scope, {}).items():
        due = key.rpartition(" ")[2]
        if count and key.strip() == keys.ARRIVING.name.format(due) and int(due) <= play.state.clock:
            play.set(keys.ARRIVING.about(due), 0)
            draw_zombies(play, -count, rule="zomb.noise", cause=because("arriving"))
            play.say(line("noise-arrivals", count=count), "warning", "zomb.noise")
