"""Which commands were the GM's word: laid down by a person, where no rule gave it."""

from collections.abc import Mapping

from deadlog.engine.core.timeline import Step
from deadlog.engine.core.verbs import Verb
from deadlog.engine.game import ANSWER
from deadlog.events import campaign, characters
from deadlog.events.base import GM_WORD, Change, Event
from deadlog.events.classes import record
from deadlog.events.entry import Command
from deadlog.events.rolls import Rolled

_RULINGS = (
    Change,
    characters.ConditionGained,
    characters.Revived,
    characters.ChangedSides,
    campaign.CampaignEnded,
)
_SETTINGS = (campaign.Overridden, campaign.OptionSwitched, campaign.DiceChanged, campaign.GmSeatChanged)


@record
class Ruling:
    seq: int
    day: int
    what: str
    reason: str


class Rulings:
    """Given each entry that stands, in order."""

    def __init__(self, verbs: Mapping[str, Verb]) -> None:
        self._verbs = verbs
        self._fresh: set[str] = set()  # they have joined, and nothing has been rolled or ruled since

    def take(self, step: Step) -> tuple[Ruling, bool] | None:
        """With whether it only set the table up."""
        found = self._weigh(step)
        for event in step.entry.events:
            if isinstance(event, characters.Joined):
                self._fresh.add(event.who)
            elif isinstance(event, Rolled) and not event.quiet and not step.entry.aside:
                self._fresh.clear()
        return found

    def _weigh(self, step: Step) -> tuple[Ruling, bool] | None:
        entry, pending = step.entry, step.before.pending
        answer = bool(entry.command and entry.command.name == ANSWER)
        command, earlier = (pending.command, pending.events) if answer and pending else (entry.command, ())
        verb = self._verbs.get(command.name) if command else None
        if command is None or verb is None or entry.aside or any(map(_overrules, earlier)):
            return None
        by_hand = bool(verb.word) or any(param.ruling and param.name in command.args for param in verb.params)
        # A table's meals cite the GM, and overrule nothing.
        night = any(isinstance(event, characters.Slept) for event in (*earlier, *entry.events))
        event = None if night else next(filter(_overrules, entry.events), None)
        if answer if by_hand else event is None:
            return None
        what, reason = command.line or command.name, str(command.args.get("reason", ""))
        if isinstance(event, campaign.Overridden):
            what, reason = event.what, event.reason
        return Ruling(entry.seq, step.before.state.day, what, reason), self._sets_up(verb, command)

    def _sets_up(self, verb: Verb, command: Command) -> bool:
        who = command.args.get("who")
        kitted_out = verb.name == "give" and self._fresh.issuperset(who if isinstance(who, list) else [who])
        return verb.word == "setup" or kitted_out


def _overrules(event: Event) -> bool:
    return isinstance(event, _SETTINGS) or (isinstance(event, _RULINGS) and event.rule == GM_WORD)
