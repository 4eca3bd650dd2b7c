"""The moments at which several parts of the rules act, and the order in which they do."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.keys import ILL, RISING
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import habits
from deadlog.engine.rulesets.zombocalypse.checks import breath
from deadlog.engine.rulesets.zombocalypse.economy import advancement, awards, cooking, work
from deadlog.engine.rulesets.zombocalypse.field import noise
from deadlog.engine.rulesets.zombocalypse.hazards import hazards
from deadlog.engine.rulesets.zombocalypse.health import death, disease, infection, medicine
from deadlog.engine.rulesets.zombocalypse.morale import bond_changes, comforts
from deadlog.events.records import Character, Condition


def joined(play: Play, who: Character) -> None:
    for hook in (bond_changes.joined, awards.joined, habits.keep_company):
        hook(play, play[who])


def jobs(state: State, who: Character, company: Sequence[Character]) -> list[Move]:
    sources = (medicine.jobs, medicine.counsel, cooking.jobs, work.jobs, advancement.jobs, comforts.jobs)
    return [*(job for source in sources for job in source(state, who, company)), breath.rest_job(who)]


def evening_jobs(state: State, who: Character, company: Sequence[Character]) -> list[Move]:
    return [*medicine.counsel(state, who, company), *advancement.jobs(state, who, company)]


def time_passed(play: Play, since: int) -> None:
    hazards.time_passed(play, since)
    noise.arrivals(play)


def condition_ran_out(play: Play, who: Character, condition: Condition) -> None:
    if condition.id == RISING:
        death.rise(play, who)
    elif who.in_play and condition.id == ILL:
        disease.crisis(play, who, condition)
    elif who.in_play and condition.id == keys.HALF_DROWNED:
        hazards.come_round(play, who, condition)


def dawn(play: Play) -> None:
    infection.dawn(play)
    habits.dawn(play)
    bond_changes.dawn(play)


def end_session(play: Play) -> None:
    bond_changes.end_session(play)
    awards.end_session(play)
