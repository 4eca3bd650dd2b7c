"""A trace as lines to read, with a lettered note for each rule, or as JSON."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import Any

from attrs import evolve

from deadlog.cli.render.history.wording import flow, plain_roll, thing_label
from deadlog.cli.render.narration import tell
from deadlog.cli.render.narration.rolls import capital
from deadlog.cli.render.narration.wording import item_changes
from deadlog.cli.terminal.output import Styled
from deadlog.engine.core.state import State
from deadlog.engine.history.causes import Fact, Link
from deadlog.engine.history.explain.things import EXPOSURE, Thing
from deadlog.engine.history.explain.why import Trace
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.text.names import counted
from deadlog.engine.text.words import percent
from deadlog.events.asides import Aside
from deadlog.events.base import GM_WORD, Change, DiceEvent, Event
from deadlog.events.campaign import CampaignBegan, Chose, Narrated, QuestionAsked
from deadlog.events.characters import Joined
from deadlog.events.codec import to_plain
from deadlog.events.records import Character, Modifier
from deadlog.events.rolls import Checked, Rolled
from deadlog.scenarios.games import reference

_SOURCES = {"printed": "Printed rule", "ruling": "Ruling", "house": "House option"}
_FATES = {"dead": "died", "risen": "died and rose", "turned": "turned", "broken": "gave up", "gone": "left"}


class Tracing:
    def __init__(self, trace: Trace, view: State, rules: Ruleset, *, gm: bool) -> None:
        self._trace, self._view, self._rules, self._gm = trace, view, rules, gm
        self._reference = {rule.id: rule for rule in reference(rules)}
        self._cited: dict[str, str] = {}

    def lines(self) -> list[Styled]:
        trace = self._trace
        lines: list[Styled] = [[("bold", self._answer())], *self._background()]
        for link in trace.links:
            lines += ["", [("heading", _heading(link))]]
            for fact in link.facts:
                if fact.event is trace.roll and isinstance(fact.event, Rolled):
                    lines += self._in_columns(fact, fact.event)
                else:
                    lines += [f"  {row}" for row in self._told(fact, cite=True).splitlines()]
        lines += [""] * bool(self._cited)
        for rule, mark in self._cited.items():
            lines.append([("dim", f"({mark}) {self._note(rule)}")])
        return lines

    def to_json(self) -> dict[str, Any]:
        trace, thing = self._trace, self._trace.thing
        links = [self._link_json(link) for link in trace.links]
        earlier = trace.earlier if thing and thing.is_number else None
        return {
            "about": trace.about,
            "answer": self._answer(),
            "value": thing.number(self._view) if thing and thing.is_number else None,
            "start": earlier.opening if earlier else None,
            "earlier": {"gains": dict(earlier.gains), "losses": dict(earlier.losses)} if earlier else None,
            "links": links,
            "rules": [self._rule_json(rule) for rule in self._cited],
        }

    # The answer, and what went before the links

    def _answer(self) -> str:
        trace, thing = self._trace, self._trace.thing
        if thing is None:
            if not trace.links:
                return "No dice have been rolled yet."
            if trace.about == "roll":
                return "The last roll"
            seq = trace.links[0].action.step.entry.seq
            told = any(self._told(fact) for fact in trace.links[0].facts if fact.step.entry.seq == seq)
            return f"Entry {seq}" if told else f"Entry {seq} has nothing to show."
        if not thing.who:
            return f"{capital(self._label(thing))}: {thing.number(self._view)}"
        who = self._view.characters[thing.who]
        if trace.about == "fate":
            return f"{who.name} {_FATES[who.fate]}{': ' * bool(who.cause)}{who.cause}."
        if thing.kind == EXPOSURE:
            if not trace.links:
                return f"No infection check of {who.name}'s is {'in the log' if self._gm else 'known'}."
            caught = getattr(trace.links[0].facts[-1].event, "infected", False)
            return f"{who.name} {'caught' if caught else 'escaped'} the infection at the last check."
        if trace.about == "infection":
            return f"{who.name} is infected."
        if trace.about == "person":
            portrait = self._rules.sheets.portray(self._view, who)
            return "; ".join(filter(None, (f"{who.name}: {portrait.headline}", *portrait.conditions)))
        return self._holding(thing, who)

    def _holding(self, thing: Thing, who: Character) -> str:
        label = self._label(thing)
        if thing.kind == "derived":
            value = self._rules.sheets.portray(self._view, who).scores[thing.key]
            ending = "." + thing.key.replace("_", "-")
            marks = "".join(self._mark(rule) for rule in self._reference if rule.endswith(ending))
            return f"{who.name}'s {label} is {value:g}, worked out from the rest of the sheet.{marks}"
        if thing.kind == "condition":
            return f"{who.name}: {who.conditions[thing.key].label or thing.key}"
        if not thing.is_number:
            return f"{who.name} has {who.items[thing.key].name if thing.kind == 'item' else label}."
        top = f" of {who.pools[thing.key].max}" if thing.kind == "pool" else ""
        return f"{who.name}'s {label} is {thing.number(self._view)}{top}."

    def _label(self, thing: Thing) -> str:
        key = self._view.characters[thing.key].name if thing.kind == "bond" else thing.key
        return thing_label(self._rules, thing.kind, key)

    def _background(self) -> Iterator[Styled]:
        trace, thing, earlier = self._trace, self._trace.thing, self._trace.earlier
        if thing is None or thing.kind in ("derived", EXPOSURE):
            return
        if trace.origin and (thing.is_number or not trace.links):
            step = trace.origin.step
            when = f"joining on day {step.after.view(gm=self._gm).day} (entry {step.entry.seq})"
            if earlier and thing.is_number:
                faces = self._view.characters[thing.who].rolls.get(thing.key, ())
                dice = f", from dice that showed {', '.join(map(str, faces))}" if faces else ""
                yield f"It was {earlier.opening} on {when}{dice}."
            else:
                yield f"Nothing has changed since {when}."
        elif not trace.links:
            yield "Nothing has changed it."
        if earlier and earlier.changes and thing.is_number:
            yield f"{capital(counted(earlier.changes, 'earlier change'))} brought it to {earlier.closing}:"
            yield from flow(earlier, "  ")
        elif earlier and earlier.changes:
            summed = ", ".join(item_changes(*trace.item)) if trace.item else ""
            yield f"{capital(counted(earlier.changes, 'earlier change'))}{': ' * bool(summed)}{summed}."
        if trace.about == "person" and trace.links:
            pool = self._rules.health.pool or "VALUE"
            yield f"The latest changes follow. `why {thing.who}.{pool}` traces one number."

    # The links

    def _mark(self, rule: str) -> str:
        """Letters, since a number would read as part of the sum."""
        rounds, letter = divmod(len(self._cited), len(ascii_lowercase))
        return f" ({self._cited.setdefault(rule, ascii_lowercase[letter] * (rounds + 1))})" if rule else ""

    def _marked(self, parts: Sequence[Modifier], beside: str) -> tuple[Modifier, ...]:
        return tuple(
            part if part.rule == beside else evolve(part, label=part.label + self._mark(part.rule))
            for part in parts
        )

    def _told(self, fact: Fact, *, cite: bool = False) -> str:
        event, step = fact.event, fact.step
        if isinstance(event, Chose) or (isinstance(event, Narrated) and event.style == "heading"):
            return ""
        if isinstance(event, CampaignBegan):
            return f"The campaign begins, under {self._rules.title}."
        if isinstance(event, QuestionAsked):
            still_open = step is self._trace.links[-1].action.step and event is step.entry.events[-1]
            return f"Asked: {event.question.text}" if still_open else ""
        if cite and isinstance(event, Rolled):
            event = event.altered(modifiers=self._marked(event.modifiers, event.rule))
        elif cite and isinstance(event, Change):
            event = event.altered(parts=self._marked(event.parts, event.rule))
        text = self._narrated(fact, event)
        if isinstance(event, DiceEvent) and event.typed and not isinstance(event, Aside):
            text += ", typed"
        if text and isinstance(event, Checked) and event.chance is not None:
            text += f"; {percent(event.chance)} to succeed"
        return text + self._mark(event.rule) if text and cite else text

    def _narrated(self, fact: Fact, event: Event) -> str:
        """The story's own words for one event. Those who joined in the entry come along for their names."""
        step = fact.step
        joins = (one for one in step.events(gm=self._gm) if isinstance(one, Joined) and one is not event)
        apart = Narrated(text="")  # or their arrivals would be told as one
        events = (event, apart, *joins)
        alone = evolve(step, entry=evolve(step.entry, events=events), public=events)
        lines = tell(alone, self._rules, gm=self._gm, detail=True)
        return "\n".join(line.text for line in lines if line.event is event)

    def _in_columns(self, fact: Fact, roll: Rolled) -> Iterator[Styled]:
        who = f"{fact.step.name(roll.who, gm=self._gm)}, " if roll.who else ""
        secret = "GM ONLY: " * roll.secret
        again = (" again" if roll.faces else ", amended") * roll.reroll
        yield f"  {secret}{capital(who + roll.purpose)}{again}{self._mark(roll.rule)}"
        for index, (sides, face) in enumerate(zip(roll.sides, roll.faces, strict=False)):
            origin = "typed" if index in roll.typed else "seeded"
            origin += ", kept by an amendment" * (self._gm and index in roll.kept)
            fate = ", dropped" * (index in roll.dropped) + ", explodes" * (index in roll.exploded)
            yield f"  {face:>6}  d{sides}, {origin}{fate}"
        parts = [f"  {part.amount:>+6}  {part.label}" for part in self._marked(roll.modifiers, roll.rule)]
        if not isinstance(roll, Checked):
            yield from (*parts, f"  {f'= {roll.total}':>6}")
            return
        result = f"{roll.outcome}{': ' * bool(roll.note)}{roll.note}"
        if roll.under:
            yield from ("  against", *parts, f"  {f'= {roll.target}':>6}  or less: {result}")
        else:
            yield from (*parts, f"  {f'= {roll.total}':>6}  needed {roll.target}: {result}")
        if roll.chance is not None:
            yield f"  {percent(roll.chance):>6}  to succeed, before the dice fell"

    def _note(self, rule: str) -> str:
        if rule == GM_WORD:
            return "The GM's word."
        if known := self._reference.get(rule):
            return f"{_SOURCES[known.source]} {rule}: {known.text}"
        return f"{rule}: a rule that this deadlog does not list."

    def _rule_json(self, rule: str) -> dict[str, str]:
        known = self._reference.get(rule)
        source = known.source if known else GM_WORD if rule == GM_WORD else "unknown"
        return {"id": rule, "source": source, "text": known.text if known else ""}

    def _link_json(self, link: Link) -> dict[str, Any]:
        step = link.action.step
        return {
            "seq": step.entry.seq,
            "day": step.before.state.day,
            "choice": link.action.choice,
            "withdrawn": step.withdrawn,
            "events": [self._fact_json(fact, text) for fact in link.facts if (text := self._told(fact))],
        }

    def _fact_json(self, fact: Fact, text: str) -> dict[str, Any]:
        """Built from permitted fields, since a public event may still name what is hidden."""
        event = fact.event
        self._mark(event.rule)
        told: dict[str, Any] = {"type": event.tag, "text": text, "rule": event.rule}
        if isinstance(event, DiceEvent):
            told |= plain_roll(event)
        if isinstance(event, Change):
            told |= {"before": event.before, "after": event.after, "parts": list(map(to_plain, event.parts))}
        for part in (*getattr(event, "modifiers", ()), *getattr(event, "parts", ())):
            self._mark(part.rule)
        return told


def _heading(link: Link) -> str:
    action = link.action
    step, first = action.step, action.steps[0]
    where = f"Day {first.before.state.day}, entry {step.entry.seq}{', withdrawn' * step.withdrawn}"
    if action.gm and (command := step.entry.command) and command.again:
        where += f", in place of entry {command.again}"
    if not action.choice:
        return where
    return f"{where}{', after' if first.entry.by == 'program' else ':'} > {action.choice}"
