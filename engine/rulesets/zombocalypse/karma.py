"""Karma, and the spends on checks and Spirit that are open to every survivor."""

from collections.abc import Iterator

from deadlog.engine.changes import drain, refill
from deadlog.engine.modifiers import Trait
from deadlog.engine.play import Play
from deadlog.engine.rulesets.zombocalypse.body import now, roll_of
from deadlog.engine.rulesets.zombocalypse.skills import DIE_STEPS, stepped
from deadlog.engine.rulesets.zombocalypse.spends import Moment, Offer, Spend, pay
from deadlog.engine.state import State
from deadlog.events.characters import Exerted, PointsGained
from deadlog.events.records import Character

# What `spend` accepts on a command that rolls a check.
BEFORE_A_ROLL = ("step-up", "effort")
EFFORT_BREATH = 2


def _has_karma(state: State, moment: Moment) -> bool:
    return now(state.characters[moment.who], "karma") > 0


def _reroll(state: State, moment: Moment) -> Iterator[Spend]:
    def take(play: Play, moment: Moment) -> None:
        pay(play, moment.who, "karma", 1, rule="zomb.karma.reroll", cause="a reroll")
        moment.again = True

    if left := max(0, now(state.characters[moment.who], "karma")):
        yield Spend("reroll", f"Spend 1 Karma to reroll ({left} left)", take, repeats=True)


def _step_up(state: State, moment: Moment) -> Iterator[Spend]:
    def take(play: Play, moment: Moment) -> None:
        pay(play, moment.who, "karma", 1, rule="zomb.karma.step-up", cause="a larger die")
        moment.die = stepped(moment.die, 1)

    if _has_karma(state, moment) and moment.die < DIE_STEPS[-1]:
        yield Spend("step-up", "Spend 1 Karma on a larger die", take)


def _effort(state: State, moment: Moment) -> Iterator[Spend]:
    rule = "zomb.breath.extra-effort"

    def take(play: Play, moment: Moment) -> None:
        drain(play, Exerted, moment.who, "breath", EFFORT_BREATH, rule=rule, cause="extra effort")
        moment.adjust("extra effort", 1, rule)

    if (
        moment.tags & {"meat", "grace", "guts"}
        and now(state.characters[moment.who], "breath") >= EFFORT_BREATH
    ):
        yield Spend("effort", "Spend 2 Breath for +1", take)


def _steady(state: State, moment: Moment) -> Iterator[Spend]:
    rule = "zomb.karma.steady"

    def take(play: Play, moment: Moment) -> None:
        pay(play, moment.who, "karma", 1, rule=rule, cause="a steady nerve")
        moment.adjust(
            "Karma", -roll_of(play, moment.who, "brains", purpose="Brains, to hold on", rule=rule), rule
        )

    if _has_karma(state, moment) and moment.amount > 0:
        yield Spend("steady", "Spend 1 Karma to lose a roll of Brains less", take)


SPENDS = (
    Trait(
        "zomb.karma",
        "Karma",
        "",
        (
            Offer("failed-check", _reroll),
            Offer("before-check", _step_up),
            Offer("before-check", _effort),
            Offer("spirit-loss", _steady),
        ),
    ),
)


def award(play: Play, who: Character, feat: str) -> None:
    refill(play, PointsGained, who, "karma", 1, rule="zomb.karma.regain.award", cause=feat)
