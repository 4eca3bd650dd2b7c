"""Noise, and the dead that it draws."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import MINUTE
from deadlog.engine.mechanics.changes import draw_zombies
from deadlog.engine.text.names import counted


def make(play: Play, rating: int) -> None:
    """In a fight the loudest sound is rolled for when the round ends. Otherwise it is rolled now."""
    if play.state.fight is None:
        _roll(play, rating, "zomb.noise")
    elif rating > play.state.tally("", "noise", "fight"):
        play.set_tally("", "noise", "fight", rating)


def settle(play: Play, *, fight_over: bool) -> None:
    once = play.state.option("noise-per-fight")
    if (rating := play.state.tally("", "noise", "fight")) and (fight_over or not once):
        play.set_tally("", "noise", "fight", 0)
        _roll(play, rating, "zomb.house.noise-per-fight" if once else "zomb.noise")


def _roll(play: Play, rating: int, rule: str) -> None:
    if rating <= 0:
        return
    with play.quietly(play.state.solo):
        face = play.roll(12, purpose=f"Noise {rating}", rule=rule).total
    if face >= rating:
        return
    draw_zombies(play, face, rule=rule, cause="noise")
    if play.state.setup.scenario:
        play.say("Somewhere not far off, something has heard.")
        return
    play.say(f"The noise will bring {counted(face, 'zombie')} in {counted(face, 'minute')}.", rule=rule)
    play.tally("", f"arriving {play.state.clock + face * MINUTE}", "campaign", face)


def arrivals(play: Play) -> None:
    """At an empty table the GM is told, and spawns them or not."""
    if not play.state.drawn:
        return
    for key, count in play.state.tallies.get("campaign", {}).items():
        name = key.strip()
        if count and name.startswith("arriving ") and int(name.split()[1]) <= play.state.clock:
            play.set_tally("", name, "campaign", 0)
            draw_zombies(play, -count, rule="zomb.noise", cause="they arrive")
            play.say(f"The dead that heard the noise are here: spawn zombie {count}", "warning", "zomb.noise")
