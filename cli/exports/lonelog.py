"""The campaign in Lonelog 1.7, the solo players' notation, with its combat, dice and resource add-ons."""

import re
from collections.abc import Iterator

from deadlog.cli.exports.diary import BULLET, calm, is_title
from deadlog.cli.exports.escaping import escape, front_matter
from deadlog.cli.exports.shorthand import action, inert, meta, roll_line, tag, verdict, word
from deadlog.cli.render.narration.numbers import label, shift
from deadlog.cli.render.narration.rolls import capital
from deadlog.cli.render.narration.teller import SECRET_MARK
from deadlog.cli.render.story.beats import Beat, beats
from deadlog.cli.render.story.standing import FATES, party, store_label, title
from deadlog.cli.render.story.text import DAWN
from deadlog.engine.core.state import State
from deadlog.events import asides, campaign, characters, fights, world
from deadlog.events.base import Change, Event
from deadlog.events.log import Log
from deadlog.events.records import Character, Item
from deadlog.events.rolls import Checked, Rolled
from deadlog.scenarios.solo.conditions import is_met
from deadlog.scenarios.solo.facts import goals

_FENCE = "```"
_TAGS = {"survivor": "PC", "zombie": "F", "raider": "F"}
_WIDEST = 110
_SAME_ELEMENT = re.compile(r"(\[(?:PC|N|F):[^|\]]+\|)([^\]]+)\] \1")


def render(log: Log, *, gm: bool, session: int | None = None) -> str:
    page = _Page()
    for beat in beats(log, gm=gm, session=session):
        if gm or not beat.is_undo:
            page.write(beat)
    fields: dict[str, str | int | list[str]] = {
        "title": title(beat.view, beat.rules),
        "ruleset": beat.rules.title,
        "genre": "Zombie survival",
        "pcs": ", ".join(who.name for who in party(beat.view)),
        "tools": "deadlog",
        "notes": f"The {'GM' if gm else 'player'}'s edition",
    }
    heading = f"# {escape(title(beat.view, beat.rules))}"
    return "\n".join((*front_matter(fields), "", heading, *page.finish())) + "\n"


class _Page:
    """Headings and markers wait until there is something to put under them."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._goals: dict[str, str] = {}
        self._fenced = self._fighting = False
        self._day = self._session = self._session_shown = self._scenes = 0
        self._scene = self._setting = self._round = self._actor = ""

    def finish(self) -> list[str]:
        if self._fighting:
            self._put("[/COMBAT]")
        self._unfence()
        return self._lines

    def write(self, beat: Beat) -> None:
        self._session = beat.session
        if beat.view.setup.gm:
            self._actor = ""  # each command is an action of its own
        if beat.day != self._day:
            self._day, self._scene = beat.day, f"Day {beat.day}"
        cast = {**beat.before.characters, **beat.view.characters}
        for event in beat.story:
            if isinstance(event, characters.Joined):
                cast[event.who] = event.character
            for line in self._notation(beat, event, cast):
                self._put(f"{line} (gm: secret)" if event.secret else line)
        if beat.view.scene:
            self._follow_goals(beat.view)

    def _follow_goals(self, view: State) -> None:
        """A goal can be met and lost again, as one that asks for stores can."""
        for goal in goals(view):
            was, now = self._goals.get(goal.text), "Closed" if is_met(view, goal) else "Open"
            if was != now:
                self._put(tag("Thread", goal.text, f"{was}>{now}" if was else now))
                self._goals[goal.text] = now

    def _notation(self, beat: Beat, event: Event, cast: dict[str, Character]) -> Iterator[str]:
        match event:
            case campaign.Narrated(style="heading", secret=False):
                if not DAWN.fullmatch(event.text) and not is_title(beat, event.text):
                    self._scene = f"Day {beat.day}, {calm(event.text)}"
            case world.MissionBegan():
                place = beat.view.places[event.place].name
                self._scene = f"Day {beat.day}, {place}"
                team = ",".join(word(beat.name(who)) for who in event.team)
                self._setting = "" if event.secret else tag("L", place, f"team:{team}")
            case asides.JournalWritten(secret=False):
                self._open_scene()
                self._unfence()
                self._lines += ["", escape(inert(event.text))]
            case fights.FightBegan():
                self._fighting = True
                yield "[COMBAT]"
            case fights.RoundBegan():
                self._round = f"Rd{event.round}"
            case fights.FightEnded():
                self._round, self._fighting = "", False
                yield "[/COMBAT]"
            case campaign.Chose():
                yield self._act(beat, "", event.label)
            case campaign.QuestionAnswered(declined=False):
                asked = beat.before.question
                if asked and asked.kind == "choice" and asked.text:
                    yield f"=> {inert(asked.text)}"
                if asked and asked.kind != "dice":
                    yield self._act(beat, asked.who, event.label)
            case fights.Attacked():
                weapon = f" ({event.weapon})" * bool(event.weapon)
                yield self._act(beat, event.who, f"Attacks {beat.name(event.target)}{weapon}")
            case characters.AbilityUsed():
                yield self._act(beat, event.who, f"Uses {event.name}")
            case Rolled() if (
                not event.quiet or event.typed or (self._fighting and isinstance(event, Checked))
            ):
                unprompted = beat.view.setup.gm and not self._fighting and isinstance(event, Checked)
                if unprompted and event.who not in ("", self._actor):
                    yield self._act(beat, event.who, capital(event.purpose))
                yield roll_line(event, beat.name(event.who) if event.who not in ("", self._actor) else "")
            case asides.Aside():
                yield from _aside(event)
            case _:
                yield from _consequences(beat, event, cast)

    def _act(self, beat: Beat, who: str, text: str) -> str:
        self._actor = who
        return action(who and beat.name(who), text)

    def _open_scene(self) -> None:
        if self._fighting and self._fenced:
            return
        if self._session != self._session_shown:
            self._unfence()
            self._lines += ["", f"## Session {self._session}"]
            self._session_shown, self._scene = self._session, self._scene or f"Day {self._day}"
        if self._scene:
            self._unfence()
            self._scenes += 1
            self._lines += ["", f"### S{self._scenes} *{escape(inert(self._scene))}*"]
            self._scene = ""

    def _put(self, line: str) -> None:
        if line != "[/COMBAT]":
            fighting, self._fighting = self._fighting, self._fighting and line != "[COMBAT]"
            self._open_scene()
            self._fighting = fighting
        if not self._fenced:
            self._lines += ["", _FENCE]
            self._fenced = True
        if self._setting:
            self._lines.append(self._setting)
            self._setting = ""
        last = self._lines[-1]
        if self._round:
            self._lines += [self._round, line] if last == "[COMBAT]" else ["", self._round, line]
            self._round = ""
        elif line.startswith("=> [") and last.startswith("=> ") and _fits(last, line):
            self._lines[-1] = _SAME_ELEMENT.sub(r"\1\2|", last + line.removeprefix("=>"))
        else:
            opens = line.startswith(("@", "?", "[COMBAT]")) and last not in (_FENCE, "[COMBAT]")
            self._lines += ["", line] if opens else [line]

    def _unfence(self) -> None:
        if self._fenced:
            self._lines.append(_FENCE)
            self._fenced = False


def _fits(last: str, line: str) -> bool:
    return len(last) + len(line) <= _WIDEST and not last.endswith("secret)") and not line.endswith("secret)")


def _aside(event: asides.Aside) -> Iterator[str]:
    match event:
        case asides.Noted() | asides.JournalWritten():
            yield meta("note", event.text)
        case asides.OracleAnswered():
            yield f"? {inert(event.question) or 'Is it so?'} ({event.chance}%)"
            answer = capital(event.answer) + "..." * ("," in event.answer)
            yield f"d: d100={event.faces[0]} vs {event.chance} -> {answer}"
        case asides.DiceRolled():
            thrown, versus, target = event.expression.partition(" vs ")
            expression = thrown.replace(" ", "")
            # A bare "=" after a comparison or a "!" would read as part of it.
            gap = " " * any(sign in expression for sign in "!<>=")
            rolled = f"{inert(expression)}{gap}={event.fraction or event.total}{versus}{target}"
            yield f"d: {inert(event.comment)}{event.comment and ' '}{rolled}{verdict(event.outcome)}"
        case asides.TableRolled():
            first = f" d{event.sides[0]}={event.faces[0]}" if len(event.faces) == 1 else ""
            yield f"tbl: {inert(event.table)}{first} -> {inert(event.text)}"
        case asides.Imagined():
            yield f"tbl: {inert(capital(event.kind))} -> {inert(event.text)}"
        case asides.ClockStarted(filled=filled) | asides.ClockTicked(after=filled):
            yield tag("Clock", f"{event.name} {filled}/{event.segments}")
        case asides.ThreadOpened():
            yield tag("Thread", event.name, "Open")
        case asides.ThreadClosed():
            yield tag("Thread", event.name, "Open>Closed") + f" {meta('note', event.how)}" * bool(event.how)
        case _:
            yield meta("source" if isinstance(event, asides.TableImported) else "note", event.told())


def _consequences(beat: Beat, event: Event, cast: dict[str, Character]) -> Iterator[str]:
    match event:
        case campaign.Narrated():
            if not event.quiet:
                yield from (
                    f"=> {inert(row.lstrip().removeprefix(BULLET))}"
                    for row in event.text.split("\n")
                    if row.strip()
                )
        case world.Arrived():
            yield f"=> {tag('L', event.name)}"
        case world.Shown():
            yield f"=> {inert(_told(beat, event))}"
        case campaign.CampaignEnded():
            milestone = tag("E", "Campaign won" if event.won else "Campaign lost")
            yield f"=> {inert(capital(event.reason))} {milestone}"
        case campaign.Undone() | campaign.Amended():
            yield meta("retcon", _told(beat, event))
        case campaign.Overridden():
            yield meta("ruling", f"{event.what}, {event.reason}")
        case campaign.OptionSwitched():
            yield meta("house", _told(beat, event))
        case characters.Joined(character=who) | characters.Revealed(character=who):
            yield f"=> {_introduction(beat, who)}"
        case _:
            if found := _of_world(beat, event) or _of_character(beat, event, cast):
                yield f"=> {found}"


def _told(beat: Beat, event: Event) -> str:
    return " ".join(line.text.removeprefix(SECRET_MARK) for line in beat.told(only=[event]))


def _introduction(beat: Beat, who: Character) -> str:
    values = [word(who.breed)] * bool(who.kind)
    if not who.hostile or beat.gm:
        values += [_number(label(beat.rules, key), pool.now) for key, pool in who.pools.items()]
        values += [word(held.label) for held in who.conditions.values() if held.label]
    if who.items:
        values.append(f"gear:{','.join(map(_item, who.items.values()))}")
    return tag(_TAGS.get(who.side, "N"), who.name, *values)


def _number(name: str, value: int) -> str:
    return f"{word(name)} {value}"


def _item(item: Item) -> str:
    return word(item.name)


def _of_world(beat: Beat, event: Event) -> str:
    match event:
        case world.StoreChange():
            return tag("Inv", store_label(event.store), f"×{event.before}>{event.after}")
        case world.SanctuaryChange():
            return tag("L", "Sanctuary", _number(store_label(event.work), event.after))
        case world.LeadFound() | world.PlaceScouted() | world.PlaceSecured():
            known = {world.LeadFound: "lead", world.PlaceScouted: "scouted", world.PlaceSecured: "secured"}
            return tag("L", beat.view.places[event.place].name, known[type(event)])
    return ""


def _of_character(beat: Beat, event: Event, cast: dict[str, Character]) -> str:
    who = cast.get(getattr(event, "who", ""))
    if who is None:
        return ""
    value = ""
    match event:
        case characters.Died():
            value = "dead"
        case characters.LeftPlay():
            value = FATES.get(event.fate, "gone")
        case characters.Rose():
            value = "risen"
        case characters.Revived():
            value = "-dead"
        case _ if who.hostile and not (beat.gm or beat.view.setup.gm):
            pass  # in solo play a foe's numbers are left to the prose
        case Change() if moved := shift(event, beat.rules, beat.name):
            adjusted = isinstance(event, characters.PoolChange) and event.pool in who.pools
            value = f"{word(moved.label)}{event.after - event.before:+}"
            value = value if adjusted else _number(moved.label, event.after)
        case characters.ConditionGained(condition=held) if held.label:
            value = word(held.label)
        case characters.ConditionEnded() | characters.TraitLost() if event.label:
            value = f"-{word(event.label)}"
        case characters.TraitGained() | characters.Disclosed():
            value = word(event.label)
        case characters.ItemGained():
            value = f"gear:+{_item(event.item)}"
        case characters.ItemLost():
            value = f"gear:-{_item(event.item)}"
    return value and tag(_TAGS.get(who.side, "N"), who.name, value)
