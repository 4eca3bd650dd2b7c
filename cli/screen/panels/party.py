"""The party's bars."""

from collections.abc import Sequence

from deadlog.cli.render.narration.numbers import label
from deadlog.cli.render.story.standing import FATES, Gauge, gauges, health, party
from deadlog.cli.screen.panels.fitting import Section
from deadlog.cli.screen.panels.parts import Sight, ailments, figure, grid, heading, meter, under
from deadlog.cli.screen.rows import Row, cells, cut, fit, length
from deadlog.events.records import Character

_ROOMY = 40  # columns, from which a figure has its maximum beside it
_SHORTEST_BAR, _LONGEST_BAR = 3, 10


class Bars:
    """The columns of a table of people: a name, then a bar and a figure for each gauge."""

    def __init__(self, sight: Sight, people: Sequence[Character], columns: int) -> None:
        self._sight, self._columns = sight, columns
        measured = [self.gauges(who) for who in people]
        self._labels = [gauge.label for gauge in max(measured, key=len, default=[])]
        count = max(1, len(self._labels))
        digits = max((len(self._text(gauge)) for some in measured for gauge in some), default=0)
        self._figure = max(2, digits) + 2  # with a space before it and an arrow after
        longest = max((cells(who.name) for who in people), default=0)
        self.name = max(5, min(max(longest, 6), columns - 1 - count * (self._figure + _SHORTEST_BAR)))
        self._bar = max(2, min(_LONGEST_BAR, (columns - self.name - 1) // count - self._figure))

    def gauges(self, who: Character) -> list[Gauge]:
        """In a fight, what is spent there takes the place of morale."""
        rules = self._sight.rules
        reserves = rules.combat.tactics.reserves if self._sight.view.fight else ()
        spent = [pool for pool in reserves if pool in who.pools]
        if not spent:
            return gauges(rules, who)
        pool = who.pools[spent[0]]
        return [health(rules, who), Gauge(label(rules, spent[0]), pool.now, pool.max)]

    def _text(self, gauge: Gauge) -> str:
        return gauge.figures if self._columns >= _ROOMY or gauge.unit else str(gauge.now)

    def heading(self, title: str) -> Row:
        labels = (fit([("dim", label)], self._bar + self._figure) for label in self._labels)
        return [*fit([("heading", title)], self.name + 1), *(span for label in labels for span in label)]

    def row(self, who: Character, name: Row) -> Row:
        was = self._sight.before.characters.get(who.id)
        earlier = {gauge.label: gauge.now for gauge in self.gauges(was)} if was else {}
        row = [*fit(name, self.name), ("", " ")]
        for gauge in self.gauges(who):
            now = figure(self._text(gauge), gauge.now, earlier.get(gauge.label))
            row += [*meter(gauge, self._bar), *fit([now], self._figure)]
        return row


def party_section(sight: Sight, columns: int) -> Section:
    view = sight.view
    people = [who for who in view.characters.values() if who.in_play and not who.hostile]
    gone = [who for who in party(view) if not who.in_play]
    bars = Bars(sight, people, columns)
    if not people and not gone:
        return [[heading("Party", columns), [("dim", "Nobody yet")]]]
    forms: list[list[Row]] = [[bars.heading("Party")] for _ in range(4)]
    for who in people:
        home = view.mission is not None and who.id not in view.mission.team
        ill, about = ailments(sight, who), _about(sight, who, home=home)
        name = [("dim" if home else "bold", who.name)]
        row = bars.row(who, name)
        forms[0].append(bars.row(who, [*cut(name, bars.name - 1), ("warning", "!")]) if ill else row)
        forms[1] += [row, *under(ill, columns)]
        forms[2] += [row, *under(ill, columns, whole=True)]
        forms[3] += [row, *under(ill, columns, whole=True), *under(_that_fit(about, columns - 2), columns)]
    for who in gone:
        fate = " absent" if who.absent else f" {FATES[who.fate]}"
        news = who.id in sight.before.characters and sight.before.characters[who.id].in_play
        row = [*cut([("dim", who.name)], columns - len(fate)), ("bad" + " changed" * news, fate)]
        for form in forms[not (news or not people) :]:
            form.append(row)
    return forms


def party_digest(sight: Sight, columns: int) -> list[Row]:
    """Each one's health, with a mark for any ailment."""
    marked = ((who, "!" * bool(ailments(sight, who))) for who in sight.view.survivors)
    return grid(
        [
            [("bold", who.name), ("warning", ill), ("", f" {health(sight.rules, who).now}")]
            for who, ill in marked
        ],
        columns,
    )


def _about(sight: Sight, who: Character, *, home: bool) -> list[str]:
    """What matters most comes first."""
    barred = tuple(f"{gauge.label} " for gauge in gauges(sight.rules, who))
    figures = sight.rules.sheets.portray(sight.view, who).headline.split("  ")
    weapon = who.readied("gun") or who.readied("melee")
    words = [
        "at home" * home,
        *(one for one in reversed(figures) if not one.startswith(barred)),
        weapon.name if weapon else "",
        who.breed or who.side * (who.side != "survivor"),
    ]
    return [word for word in words if word]


def _that_fit(words: Sequence[str], columns: int) -> Row:
    row: Row = []
    for word in words:
        if length(longer := [*row, ("dim", ", " * bool(row) + word)]) <= columns:
            row = longer
    return row
