"""What a game session earns, and the `award` command."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import DAWN
from deadlog.engine.core.verbs import Number, Verb, Who, Word
from deadlog.engine.mechanics.changes import change_complications, refill
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import spent
from deadlog.engine.rulesets.zombocalypse.character.modifiers import adjustments
from deadlog.engine.rulesets.zombocalypse.checks import moments
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment, in_party, party
from deadlog.engine.rulesets.zombocalypse.economy import diary
from deadlog.engine.rulesets.zombocalypse.wording import because, line, stake
from deadlog.engine.text.words import option
from deadlog.events.characters import AbilityUsed, PointsGained
from deadlog.events.errors import Refusal
from deadlog.events.records import Character

_SHARED = {"fight": "a fight", "build": "building", "recruit": "a recruit", "learn": "a new skill"}
_OWN = {"idea": "a good idea", "roleplay": "good play"}
_MOST = 2


def joined(play: Play, who: Character) -> None:
    """A GM says so with `award`, since only they can tell a recruit from a player's new character."""
    if play.state.solo and who.side == "survivor" and (play.state.clock > DAWN or play.state.mission):
        play.once(keys.AWARD.about("recruit"))


def _earned(play: Play, who: Character) -> Moment:
    moment = Moment({"award"}, who.id)
    moment.adjust("surviving", 1, "zomb.award.survive")
    for kind, label in (_SHARED | _OWN).items():
        earned = play.state.count(keys.AWARD.of(who if kind in _OWN else "", kind))
        moment.adjust(label, earned, f"zomb.award.{kind}")
    for part in adjustments(who, "award"):
        moment.adjust(part.label, part.amount, part.rule, floor=1)
    perks = moments.chosen_perks(who)
    moments.offer(play, moment, lambda: line("cp-earned", who=who, amount=moment.amount), perks=perks)
    return moment


def end_session(play: Play) -> None:
    if play.summing_up or not play.state.survivors:
        return
    if play.state.solo:
        play.say(line("week-survived"))
    for who in play.state.survivors:
        won, rule = _earned(play, who), "zomb.award.survive"
        refill(
            play, PointsGained, who, keys.CP, won.amount, rule=rule, cause=because("awards"), parts=won.parts
        )
    diary.open_page(play)


def _friction(play: Play, who: Character) -> None:
    rule = "zomb.prejudice.roleplay"
    karma = option("karma", line("friction-karma").noting(stake("karma-back", 1)))
    luck = option("complication", line("friction-complication").noting(stake("complication-down", 1)))
    options = [karma] * (spent(who, keys.KARMA) > 0) + [luck] * bool(play.state.complications)
    if not options:
        raise Refusal(f"{who.name} has spent no Karma, and the GM has no Complication Point to lose.")
    play.emit(AbilityUsed(who=who.id, name="a prejudice", judged="It makes real trouble.", rule=rule))
    if play.ask(line("friction", who=who), options, who=who) == "karma":
        refill(play, PointsGained, who, keys.KARMA, 1, rule=rule, cause=because("prejudice"))
    else:
        change_complications(play, -1, rule=rule, cause=because("prejudice"))


def _award(play: Play, what: str, amount: int = 1, who: list[Character] | None = None) -> None:
    people, rule = who or party(play.state), f"zomb.award.{what}"
    if what in _SHARED:
        if not play.once(keys.AWARD.about(what)):
            raise Refusal("This game session has already earned that.")
        play.say(line("award-shared", what=_SHARED[what]), rule=rule)
    elif not people or (what == "prejudice" and len(who or ()) != 1):
        raise Refusal(f"Name who earned it: award {what} WHO")
    elif what == "prejudice":
        _friction(play, people[0])
    elif what == "karma":
        rule, cause = "zomb.karma.regain.award", because("award")
        if not sum(
            refill(play, PointsGained, one, keys.KARMA, amount, rule=rule, cause=cause) for one in people
        ):
            raise Refusal("They have all the Karma that they can hold.")
    else:
        for one in people:
            if play.add(keys.AWARD.of(one, what), amount) > _MOST:
                raise Refusal(f"{_OWN[what].capitalize()} earns at most {_MOST} CP in a game session.")
        play.say(line("award-own", who=people, amount=amount, what=_OWN[what]), rule=rule)


VERBS = (
    Verb(
        "award",
        _award,
        (
            Word("what", (*_OWN, "karma", "prejudice", "fight", "build", "recruit")),
            Number("amount", 1, 6, optional=True),
            Who("who", in_party, many=True, optional=True),
        ),
        word="ruling",
    ),
)
