"""Dying for good, and getting up again."""

from deadlog.engine import cast
from deadlog.engine.changes import afflict, relieve
from deadlog.engine.play import Play, Somebody
from deadlog.engine.rulesets.zombocalypse import humanity, spirit
from deadlog.engine.rulesets.zombocalypse.body import now
from deadlog.engine.rulesets.zombocalypse.combat import ground
from deadlog.engine.rulesets.zombocalypse.traits import adjustments
from deadlog.engine.state import HOUR
from deadlog.events.characters import Died
from deadlog.events.records import Character, Condition


def kill(
    play: Play, who: Somebody, cause: str, killer: Character | None = None, *, rule: str = "zomb.death"
) -> None:
    victim = play[who]
    if not victim.in_play:
        return
    witnesses = play.state.around(victim)
    play.emit(Died(who=victim.id, cause=cause, killer=killer.id if killer else "", rule=rule))
    ground.let_go(play, victim)
    if victim.side == "zombie":
        return
    relieve(play, victim, "bleeding")
    infection = victim.conditions.get("infected")
    # A friend who ends it for one of the infected makes sure of it.
    if infection and now(victim, "head") > 0 and not (killer and killer.side == victim.side):
        rising = Condition("rising", until=play.state.clock + HOUR, secret=infection.secret)
        afflict(play, victim, rising, rule="zomb.infection.end")
    if killer and killer.side != "zombie" and killer.id in play.state.characters:
        play.first_time(killer, "harmed the living", "day")
        for guilt in adjustments(killer, "guilt") if victim.side != "animal" else ():
            spirit.lose(play, killer, guilt.amount, rule=guilt.rule, cause="guilt")
        if infection and not infection.secret and not (killer.hostile or victim.hostile):
            humanity.weigh_deed(play, play[killer], "kill-infected", victim)
    if not victim.hidden:
        spirit.mourn(play, victim, killer, witnesses)


def rise(play: Play, body: Character) -> None:
    if body.fate != "dead":
        return
    cast.rise(play, body, rule="zomb.infection.end")
    if not play.state.setup.scenario and not body.hidden:
        play.say(f"{body.name} gets up.", "warning")
        spirit.saw_rise(play, body, play.state.around(body))
