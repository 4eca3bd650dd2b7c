"""The one object through which a rule sees state, rolls, asks and emits."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import TYPE_CHECKING, Literal, TypeVar
from zlib import crc32

from attrs import Factory, evolve

from deadlog.engine.core.asides import Asides, reduce_aside
from deadlog.engine.core.dice import Cup
from deadlog.engine.core.keys import Counter
from deadlog.engine.core.reducers import reduce
from deadlog.engine.core.secrecy import concealing, secret_gear
from deadlog.engine.core.state import State
from deadlog.engine.core.tray import FacesWanted, Tray
from deadlog.engine.text.catalogue import line
from deadlog.engine.text.words import Cause, Words, option
from deadlog.events.base import Event, Stream
from deadlog.events.campaign import Narrated, QuestionAnswered, QuestionAsked, Tallied
from deadlog.events.characters import ItemChanged, ItemGained, ItemLost
from deadlog.events.classes import record
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal
from deadlog.events.fights import Attacked, TurnBegan
from deadlog.events.records import Character, Die, Modifier, Option, Question
from deadlog.events.rolls import PASSING, Checked, Outcome, Rolled, plain_ways, throws

if TYPE_CHECKING:
    from deadlog.engine.rulebook.ruleset import Ruleset

NO = "no"
NEW_THROW = (Attacked, TurnBegan)  # dice that were thrown together do not outlast these
_NO_ASIDES = Asides()

_E = TypeVar("_E", bound=Event)
_T = TypeVar("_T")

# Anyone, by id or by a Character that may be out of date.
Somebody = Character | str
# From the kept faces' sum and the total to the outcome, with a note when the numbers do not show why.
# It is also asked about the throws that did not come up, for the odds.
Judge = Callable[[int, int], tuple[Outcome, str]]


def id_of(who: Somebody) -> str:
    return who if isinstance(who, str) else who.id


@record
class Gathered:
    """One question in place of several."""

    question: Question
    replies: Mapping[str, Sequence[str]] = Factory(dict)  # for an option: the answer to each offer in turn


class Paused(Exception):
    """A question has no answer yet."""


class _While:
    """Sets some of an object's modes, and puts them back afterward."""

    def __init__(self, owner: object, **modes: bool) -> None:
        self._owner, self._modes = owner, modes

    def __enter__(self) -> None:
        self._was = {mode: getattr(self._owner, mode) for mode in self._modes}
        self._set(self._modes)

    def __exit__(self, *_: object) -> None:
        self._set(self._was)

    def _set(self, modes: Mapping[str, bool]) -> None:
        for mode, value in modes.items():
            setattr(self._owner, mode, value)


class Play:
    """Emitting folds at once, so a rule's next line sees the effect. Raise Refusal to write nothing.

    A Character is a snapshot: after emitting, read it again with `play[who]`.
    """

    def __init__(
        self,
        rules: "Ruleset",
        state: State,
        command: Command,
        answers: Sequence[Command] = (),
        *,
        asides: Asides | None = None,
        seen: State | None = None,
        assume_defaults: bool = False,
        asking: bool = False,  # with `assume_defaults`: dice are still asked for
        pairs: bool = False,
        instead: Mapping[int, int] | None = None,
        gather: Callable[[int, Question], Gathered] | None = None,
        guess: Callable[["Play", Die], int] | None = None,
    ) -> None:
        self.rules = rules
        self.state = state
        self.seen = seen or state  # all that the players had been shown when the command began
        self.asides = asides or _NO_ASIDES
        self.events: list[Event] = []
        self._tray = Tray(command, pairs=pairs, instead=instead or {})
        self.faces = self._tray.faces  # typed, and not yet used
        self.secret = command.secret
        self.quiet = False
        self._hushed = False
        self._brief = self._close = False
        self._aside = asides is not None
        self._seeded = command.seeded or (assume_defaults and not (command.faces or answers or asking))
        self._cup: Cup | None = None  # the latest that may ask for a die
        self._answers = deque(answers)
        self._assume_defaults = assume_defaults
        self._gather = gather  # given how many questions came before
        self._guess = guess  # to look ahead: a face in place of asking for one
        self._asked = 0
        self._replies: deque[tuple[str, Sequence[int]]] = deque()
        self._secret_gear = secret_gear(state, self.seen)

    def __getitem__(self, who: Somebody) -> Character:
        return self.state.characters[who if isinstance(who, str) else who.id]

    def emit(self, event: _E) -> _E:
        if isinstance(cause := getattr(event, "cause", None), Cause):
            event = event.altered(cause_id=cause.key)
        if not event.secret:
            if self._is_secret(getattr(event, "who", "")) or (
                self._secret_gear and self._of_secret_gear(event)
            ):
                event = event.altered(secret=True)
            elif self.state.setup.gm and self._hiding():
                event = concealing(event, self.state)
        if self._aside:
            self.asides = reduce_aside(self.asides, event)
        else:
            self.state = reduce(self.state, event)
        if isinstance(event, NEW_THROW):
            self._tray.new_throw()
        self.events.append(event)
        return event

    def _of_secret_gear(self, event: Event) -> bool:
        """What the players have never seen stays unseen, into whichever hands it passes."""
        if isinstance(event, ItemGained):
            moved = (one for one in self.events if isinstance(one, ItemLost) and one.secret)
            return any(one.item.name == event.item.name for one in moved)
        if isinstance(event, ItemChanged):
            return self.is_unseen(event.who, event.after.id)
        return isinstance(event, ItemLost) and self.is_unseen(event.who, event.item.id)

    def is_unseen(self, who: Somebody, item: str) -> bool:
        return (id_of(who), item) in self._secret_gear

    def _hiding(self) -> bool:
        return not self._aside and any(who.hidden for who in self.state.characters.values())

    def _is_secret(self, who: str) -> bool:
        return self.secret or (who in self.state.characters and self.state.characters[who].hidden)

    def secretly(self, secret: bool = True) -> AbstractContextManager[None]:
        return _While(self, secret=self.secret or secret)

    def quietly(self, quiet: bool = True) -> AbstractContextManager[None]:
        """The story passes over the rolls and the `detail` lines made within."""
        return _While(self, quiet=quiet)

    def offstage(self) -> AbstractContextManager[None]:
        """For making a character up: its rolls are quiet, and nobody is asked for physical dice."""
        return _While(self, _seeded=True, quiet=True)

    def percentile(self) -> AbstractContextManager[None]:
        """Typed faces such as 40 7 are one d100, even where the 7 could be the next die."""
        return _While(self._tray, pairs=True)

    def hushed(self) -> AbstractContextManager[None]:
        """The story passes over what is said within, because the caller will sum it up."""
        return _While(self, _hushed=True)

    def briefly(self, brief: bool = True) -> AbstractContextManager[None]:
        """The story passes over the `routine` lines within, because the caller will count them up."""
        return _While(self, _brief=brief)

    def closely(self, close: bool = True) -> AbstractContextManager[None]:
        """The story tells the `detail` lines within, even where it passes over the rolls."""
        return _While(self, _close=close)

    @property
    def summing_up(self) -> bool:
        """Within `hushed`: nobody is reading along, so it is no time to ask or to hand things out."""
        return self._hushed

    # Telling

    def say(
        self, text: Words, style: Literal["prose", "heading", "warning"] = "prose", rule: str = ""
    ) -> None:
        self.emit(Narrated(text=self._told(text), style=style, quiet=self._hushed, rule=rule))

    def detail(self, text: Words, rule: str = "") -> None:
        """A line for blow-by-blow play: a miss, a hit that changes little."""
        self.emit(Narrated(text=self._told(text), quiet=self.quiet and not self._close, rule=rule))

    def routine(self, text: Words) -> None:
        """A foe's end, which a safe fight only counts."""
        self.emit(Narrated(text=self._told(text), quiet=self._hushed or self._brief))

    def _told(self, words: Words) -> Words:
        """In one of the ways to say it. The choice uses no die."""
        state = self.state
        # Typed dice leave the count of seeded ones where it was.
        typed = [getattr(event, "faces", "") for event in self.events] if state.setup.typed_dice else ""
        key = f"{state.setup.seed}:{state.clock}:{state.dice}{typed}:{words}"
        return words.variant(crc32(key.encode())).in_sentences()

    # Counting

    def add(self, counter: Counter, by: int = 1) -> int:
        """Gives its new value."""
        before = self.state.count(counter)
        if by:
            name, scope = counter.name, counter.scope
            self.emit(Tallied(who=counter.owner, tally=name, scope=scope, before=before, after=before + by))
        return before + by

    def set(self, counter: Counter, value: int) -> None:
        if by := value - self.state.count(counter):
            self.add(counter, by)

    def once(self, counter: Counter) -> bool:
        """True the first time in each of its scopes."""
        return not self.state.count(counter) and bool(self.add(counter))

    # Rolling

    def cup(self, purpose: str, who: Somebody = "", *, own: bool = False) -> Cup:
        """With `own` the program always rolls, as for a pick that no physical die could make."""
        secret = self._is_secret(id_of(who))
        source: Asides | State = self.asides if self._aside else self.state
        stream: Stream = "secret" if secret else "game"
        if self._aside:
            stream = "secret-aside" if secret else "aside"
        ask = None if own else partial(self._typed_face, who=who, purpose=purpose)
        counter = source.secret_dice if secret else source.dice
        cup = Cup(self.state.setup, stream, counter, ask, self._tray.kept)
        if self.state.setup.typed_dice:  # it refers back to us, which would leave every Play to the collector
            self._cup = cup
        return cup

    def roll(
        self,
        sides: int,
        count: int = 1,
        *,
        purpose: str,
        rule: str,
        who: Somebody = "",
        modifiers: Iterable[Modifier] = (),
        explode_on: int | None = None,
        reroll: bool = False,
        own: bool = False,
    ) -> Rolled:
        """Roll and add. A die that shows `explode_on` or more rolls again, alone and without limit."""
        cup = self.cup(purpose, who, own=own)
        for left in range(count, 0, -1):
            while cup.draw(sides, 1 if explode_on else left) >= (explode_on or sides + 1):
                continue
        exploded = tuple(at for at, face in enumerate(cup.faces) if face >= explode_on) if explode_on else ()
        return self.record(
            cup, purpose=purpose, rule=rule, who=who, modifiers=modifiers, exploded=exploded, reroll=reroll
        )

    def record(
        self,
        cup: Cup,
        *,
        purpose: str,
        rule: str,
        who: Somebody = "",
        modifiers: Iterable[Modifier] = (),
        dropped: tuple[int, ...] = (),
        exploded: tuple[int, ...] = (),
        reroll: bool = False,
    ) -> Rolled:
        """Log a roll that was drawn by hand: mixed dice, a dropped one, a modifier that depends on a face."""
        parts = tuple(modifier for modifier in modifiers if modifier.amount)
        natural = sum(face for index, face in enumerate(cup.faces) if index not in dropped)
        return self.emit(
            Rolled(
                **cup.fields(),
                who=id_of(who),
                purpose=purpose,
                modifiers=parts,
                dropped=dropped,
                exploded=exploded,
                total=natural + sum(part.amount for part in parts),
                reroll=reroll,
                quiet=self.quiet,
                rule=rule,
            )
        )

    def check(
        self,
        dice: Cup | Sequence[int],
        *,
        purpose: str,
        rule: str,
        who: Somebody = "",
        target: int = 0,
        modifiers: Iterable[Modifier] = (),
        judge: Judge | None = None,
        keep_best: bool = False,
        under: bool = False,
        reroll: bool = False,
    ) -> Checked:
        """Roll dice, given by their sides or already drawn, against a target.

        With `under`, the modifiers add up to the target and the bare roll must not exceed it.
        """
        if isinstance(dice, Cup):
            cup = dice
        else:
            cup = self.cup(purpose, who)
            for index, sides in enumerate(dice):
                cup.draw(sides, list(dice[index:]).count(sides))
        best = cup.faces.index(max(cup.faces))
        dropped = tuple(index for index in range(len(cup.faces)) if index != best) if keep_best else ()
        parts = tuple(modifier for modifier in modifiers if modifier.amount)
        natural, added = cup.faces[best] if keep_best else sum(cup.faces), sum(p.amount for p in parts)
        total, target = (natural, added) if under else (natural + added, target)
        outcome: Outcome = "success" if (total <= target if under else total >= target) else "failure"
        outcome, note = judge(natural, total) if judge else (outcome, "")
        ways = None
        if judge:
            possible = throws(cup.sides, keep_best).items()
            ways = sum(n for made, n in possible if judge(made, made + total - natural)[0] in PASSING)
            if ways == plain_ways(cup.sides, bool(dropped), total - natural, target, under=under):
                ways = None
        check = Checked(
            **cup.fields(),
            who=id_of(who),
            purpose=purpose,
            modifiers=parts,
            dropped=dropped,
            total=total,
            target=target,
            outcome=outcome,
            under=under,
            note=note,
            ways=ways,
            reroll=reroll,
            quiet=self.quiet,
            rule=rule,
        )
        return self.emit(check)

    def amend(
        self, check: Checked, modifiers: Iterable[Modifier], outcome: Outcome, *, rule: str, note: str = ""
    ) -> Checked:
        """Change a total once its dice are seen. The new check rolls none, and starts from the old total."""
        parts = (Modifier("as rolled", check.total, check.rule), *modifiers)
        return self.emit(
            check.altered(
                **self.cup(check.purpose, check.who).fields(),
                modifiers=parts,
                dropped=(),
                ways=None,
                total=sum(part.amount for part in parts),
                outcome=outcome,
                note=note,
                reroll=True,
                quiet=self.quiet,
                rule=rule,
            )
        )

    def pick(self, choices: Sequence[_T], *, purpose: str, rule: str, weights: Sequence[int] = ()) -> _T:
        """One at random, by a logged die that the program always rolls itself."""
        if len(choices) == 1:
            return choices[0]
        weights = weights or [1] * len(choices)
        with self.quietly():
            face = self.roll(sum(weights), purpose=purpose, rule=rule, own=True).total
        for choice, weight in zip(choices, weights, strict=True):
            face -= weight
            if face <= 0:
                return choice
        raise AssertionError("the weights add up to the die")

    def _typed_face(self, sides: int, wanted: int, who: Somebody, purpose: str) -> int | None:
        """The next physical die, or None when the program should roll."""
        if self._tray.empty and not self.state.setup.typed_dice:
            return None
        die = Die(id_of(who), purpose, sides)
        if self._tray.lacks(die) and self._is_asked_for(die):
            if self._guess and not self._answers:
                return self._guess(self, die)
            dice = f"{wanted if wanted > 1 else ''}d{sides}"
            text = line("dice-wanted", what=self._dice_for(die), dice=dice)
            if self._aside:
                raise FacesWanted(text)
            self._ask(Question(text, "dice"))
        return self._tray.take(die, self._dice_for)

    def _is_asked_for(self, die: Die) -> bool:
        setup, who = self.state.setup, self.state.characters.get(die.who)
        if not setup.typed_dice or self._seeded:
            return False
        return not setup.players_dice or bool(who and who.side == "survivor" and not self._is_secret(who.id))

    def _dice_for(self, die: Die) -> Words:
        if die.who:
            return line("dice-for", who=self[die.who], purpose=die.purpose)
        return line("dice-for-nobody", purpose=die.purpose)

    # Asking

    def ask(
        self,
        text: Words,
        options: Sequence[Option],
        *,
        default: str = "",
        who: Somebody = "",
        topic: str = "",
    ) -> str:
        """A question that must be answered. Gives the key; the default is the first unless named."""
        if len(options) == 1:
            return options[0].key
        return self._ask(
            Question(
                text.in_sentences(),
                "choice",
                tuple(options),
                default or options[0].key,
                who=id_of(who),
                topic=topic,
            )
        )

    def offer(
        self, text: Words, options: Sequence[Option], *, who: Somebody = "", urged: str = ""
    ) -> str | None:
        """Something a player may take up. Gives the key, or None when it is declined or there is nothing.

        Enter declines it, unless the program is the GM and an option is `urged`.
        """
        if not options:
            return None
        choices, default = (*options, option(NO, line("no"))), (self.state.solo and urged) or NO
        key = self._ask(Question(text.in_sentences(), "offer", choices, default, who=id_of(who)))
        return None if key == NO else key

    def ask_text(self, text: Words, *, words: Iterable[str] = (), default: str = "") -> str:
        """A line of the player's own. Raise Refusal on a bad one, and the question stays open."""
        return self._ask(Question(text, "text", default=default, words=tuple(words)))

    def _ask(self, question: Question) -> str:
        if not self._replies:
            self._put(question)
        key, faces = self._replies.popleft()
        if question.options and all(key != option.key for option in question.options):
            raise Refusal("That is not one of the options.")
        if key != question.default:
            self._tray.change_course()
        self.faces.extend(faces)
        return key

    def _put(self, question: Question) -> None:
        """Its answer is the reply to this question, and to any that were gathered with it."""
        gathered = Gathered(question)
        # Gathering looks ahead to seeded dice, which an action that is played again may never meet.
        if self._gather and not self._tray.again and (self._answers or not self._assume_defaults):
            gathered = self._gather(self._asked, question)
        self._asked += 1
        question = gathered.question
        secret = self.emit(QuestionAsked(question=question, secret=self._is_secret(question.who))).secret
        if self._answers:
            answer = self._answers.popleft()
        elif self._assume_defaults and question.kind in ("choice", "offer"):
            answer = Command("answer", {"answer": question.default})
        else:
            raise Paused
        key, faces = answer.args["answer"], answer.faces
        self._take_up(answer, question)
        label = key
        if question.options:
            labels = {option.key: option.label for option in question.options}
            if key not in labels:
                raise Refusal("That is not one of the options.")
            label = labels[key]
        elif question.kind == "dice":
            label = " ".join(map(str, faces))
        declined = question.kind == "offer" and key == NO
        self.emit(QuestionAnswered(key=key, label=label, declined=declined, secret=secret))
        if question.dice:
            self._tray.share_out(faces, question.dice, self._dice_for)
            faces = ()
        *passed, last = gathered.replies.get(key, (str(key),))
        self._replies.extend([*((reply, ()) for reply in passed), (last, faces)])

    def _take_up(self, answer: Command, question: Question) -> None:
        """An amendment that begins at this answer moves on past the dice already seen."""
        self._tray.take_up(answer)
        if answer.counters:
            dice, secret_dice = answer.counters
            self.state = evolve(self.state, dice=dice, secret_dice=secret_dice)
            if self._cup and question.kind == "dice":
                self._cup.move_on(dice, secret_dice)
