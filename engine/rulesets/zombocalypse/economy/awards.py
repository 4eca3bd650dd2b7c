"""What a game session earns, and the `award` command."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import DAWN
from deadlog.engine.core.verbs import Number, Verb, Who, Word
from deadlog.engine.mechanics.changes import change_complications, refill
from deadlog.engine.rulesets.zombocalypse.character.modifiers import adjustments
from deadlog.engine.rulesets.zombocalypse.checks import moments
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment, in_party, party
from deadlog.engine.rulesets.zombocalypse.economy import diary
from deadlog.engine.rulesets.zombocalypse.economy.advancement import TOPIC
from deadlog.engine.text.names import listed
from deadlog.events.characters import AbilityUsed, PointsGained
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Option

_SHARED = {"fight": "a fight", "build": "building", "recruit": "a recruit", "learn": "a new skill"}
_OWN = {"idea": "a good idea", "roleplay": "good play"}
_MOST = 2


def fought(play: Play) -> None:
    play.first_time("", "award fight", "session")


def joined(play: Play, who: Character) -> None:
    """A GM says so with `award`, since only they can tell a recruit from a player's new character."""
    if play.state.solo and who.side == "survivor" and (play.state.clock > DAWN or play.state.mission):
        play.first_time("", "award recruit", "session")


def _earned(play: Play, who: Character) -> Moment:
    moment = Moment(frozenset({"award"}), who.id)
    moment.adjust("surviving", 1, "zomb.award.survive")
    for kind, label in (_SHARED | _OWN).items():
        earned = play.state.tally(who.id if kind in _OWN else "", f"award {kind}", "session")
        moment.adjust(label, earned, f"zomb.award.{kind}")
    for part in adjustments(who, "award"):
        moment.adjust(part.label, part.amount, part.rule, floor=1)
    moments.offer(
        play, moment, lambda: f"{who.name} has earned {moment.amount} CP.", perks=moments.chosen_perks(who)
    )
    return moment


def end_session(play: Play) -> None:
    if play.summing_up or not play.state.survivors:
        return
    if play.state.solo:
        play.say("Another week alive, and wiser. `advance WHO SKILL` buys a rank for twice its number in CP.")
    for who in play.state.survivors:
        won, rule = _earned(play, who), "zomb.award.survive"
        refill(play, PointsGained, who, "cp", won.amount, rule=rule, cause="awards", parts=won.parts)
    diary.open_page(play)


def _friction(play: Play, who: Character) -> None:
    rule, karma = "zomb.prejudice.roleplay", who.pools["karma"]
    options = [Option("karma", "Regain 1 Karma")] * (karma.now < karma.max)
    options += [Option("complication", "The GM loses a Complication Point")] * bool(play.state.complications)
    if not options:
        raise Refusal(f"{who.name} has spent no Karma, and the GM has no Complication Point to lose.")
    play.emit(AbilityUsed(who=who.id, name="a prejudice", judged="It makes real trouble.", rule=rule))
    if play.ask(f"What does {who.name} take for it?", options, who=who) == "karma":
        refill(play, PointsGained, who, "karma", 1, rule=rule, cause="a prejudice")
    else:
        change_complications(play, -1, rule=rule, cause="a prejudice")


def _award(play: Play, what: str, amount: int = 1, who: list[Character] | None = None) -> None:
    people, rule = who or party(play.state), f"zomb.award.{what}"
    if what in _SHARED:
        if not play.first_time("", f"award {what}", "session"):
            raise Refusal("This game session has already earned that.")
        play.say(f"Everyone will have 1 CP for {_SHARED[what]} when the game session ends.", rule=rule)
    elif not people or (what == "prejudice" and len(who or ()) != 1):
        raise Refusal(f"Name who earned it: award {what} WHO")
    elif what == "prejudice":
        _friction(play, people[0])
    elif what == "karma":
        rule = "zomb.karma.regain.award"
        if not sum(
            refill(play, PointsGained, one, "karma", amount, rule=rule, cause="an award") for one in people
        ):
            raise Refusal("They have all the Karma that they can hold.")
    else:
        for one in people:
            if play.tally(one, f"award {what}", "session", amount) > _MOST:
                raise Refusal(f"{_OWN[what].capitalize()} earns at most {_MOST} CP in a game session.")
        names = listed(one.name for one in people)
        play.say(f"{names} will have {amount} CP for {_OWN[what]} when the game session ends.", rule=rule)


VERBS = (
    Verb(
        "award",
        _award,
        (
            Word("what", (*_OWN, "karma", "prejudice", "fight", "build", "recruit")),
            Number("amount", 1, 6, optional=True),
            Who("who", in_party, many=True, optional=True),
        ),
        "Give Karma back now, or note CP for the end of the game session. Fights and building are noted.",
        TOPIC,
        example="award idea 2 dev",
    ),
)
