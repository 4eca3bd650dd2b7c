"""Dying for good, and getting up again."""

from deadlog.engine.core.keys import ConditionKey
from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.core.state import HOUR
from deadlog.engine.mechanics import cast
from deadlog.engine.mechanics.changes import afflict
from deadlog.engine.rulebook.keys import RISING
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import now
from deadlog.engine.rulesets.zombocalypse.character.conditions import forget
from deadlog.engine.rulesets.zombocalypse.character.modifiers import adjustments
from deadlog.engine.rulesets.zombocalypse.field import ground
from deadlog.engine.rulesets.zombocalypse.morale import humanity, spirit
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.engine.text.words import Cause
from deadlog.events.characters import Died
from deadlog.events.records import Character, Condition


def kill(
    play: Play, who: Somebody, cause: Cause, killer: Character | None = None, *, rule: str = "zomb.death"
) -> None:
    victim = play[who]
    if not victim.in_play:
        return
    witnesses = play.state.around(victim)
    play.emit(Died(who=victim.id, cause=cause, killer=killer.id if killer else "", rule=rule))
    grips = ground.holders(play.state, victim)
    for key, condition in victim.conditions.items():
        if key == keys.BLEEDING or (condition.ends_with_fight and condition.label):
            forget(play, victim, ConditionKey(key))
    for zombie in grips:
        ground.release(play, zombie)
    ground.let_go(play, victim)
    if victim.side == "zombie":
        return
    infection = keys.INFECTED.on(victim)
    if infection and now(victim, keys.HEAD) > 0 and cause.key != "mercy":  # which is aimed at the head
        rising = Condition(RISING, until=play.state.clock + HOUR, secret=infection.secret)
        afflict(play, victim, rising, rule="zomb.infection.end")
    if killer and killer.side != "zombie" and killer.id in play.state.characters:
        play.once(keys.HARMED_THE_LIVING.of(killer))
        for guilt in adjustments(killer, "guilt") if victim.side != "animal" else ():
            spirit.lose(play, killer, guilt.amount, rule=guilt.rule, cause=because("guilt"))
        if infection and not infection.secret and not (killer.hostile or victim.hostile):
            humanity.weigh_deed(play, play[killer], "kill-infected", victim)
    if not victim.hidden:
        spirit.mourn(play, victim, killer, witnesses)


def rise(play: Play, body: Character) -> None:
    if body.fate != "dead":
        return
    cast.rise(play, body, rule="zomb.infection.end")
    if not play.state.setup.scenario and not body.hidden:
        play.say(line("rises", who=body), "warning")
        spirit.witness(play, body, play.state.around(body), "loved-one-risen")
