"""Players who miss an evening. Their survivors are out of play, and time stands still for them."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.verbs import Verb, Who, is_friend
from deadlog.engine.mechanics import turn_order
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.events.characters import AttendanceChanged
from deadlog.events.errors import Refusal
from deadlog.events.records import Character


def _absent(play: Play, who: list[Character]) -> None:
    if play.state.setup.scenario:
        raise Refusal("A scenario plays its whole party. Only a table of your own keeps attendance.")
    for one in who:
        turn_order.leave(play, one)
        play.emit(AttendanceChanged(who=one.id, absent=True))
    turn_order.move_on(play)


def _present(play: Play, who: list[Character]) -> None:
    for one in who:
        play.emit(AttendanceChanged(who=one.id, absent=False))
    if play.state.fight:
        turn_order.join(play, who)
    turn_order.move_on(play)


def _is_absent(who: Character) -> bool:
    return who.absent


def verbs(_: Ruleset) -> list[Verb]:
    return [
        Verb(
            "absent",
            _absent,
            (Who("who", lambda who: is_friend(who) and not who.hidden, many=True),),
            open_only=True,
        ),
        Verb("present", _present, (Who("who", _is_absent, many=True, everyone=_is_absent),), open_only=True),
    ]
