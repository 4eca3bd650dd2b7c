"""Health, morale and stores over the days, laid out for inline SVG, and each survivor's figures as bars."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from attrs import Factory, define

from deadlog.cli.exports.lives import Life, Lives
from deadlog.cli.render.story.beats import Beat
from deadlog.cli.render.story.standing import health, holdings, morale
from deadlog.cli.render.story.stats import Figures
from deadlog.events.classes import record

WIDTH, HEIGHT = 320, 104
LEFT, RIGHT, TOP, BOTTOM = 34, 312, 10, 82
_MOST_TICKS = 8
_MOST_HOVERS = 60
_FIGURES = (
    ("Shots", "store", "shots"),
    ("Ammunition spent", "store", "ammo"),
    ("Damage dealt", "morale", "damage_dealt"),
    ("Damage taken", "health", "damage_taken"),
    ("Kills", "morale", "kills"),
)


@record
class Point:
    day: int
    tick: int  # which of the day's changes it was: at a table the clock may stand still all evening
    value: int


@define
class Track:
    label: str
    kind: str
    unit: str = ""
    top: int = 0
    points: list[Point] = Factory(list)
    ended: Point | None = None


@record
class Chart:
    label: str
    kind: str
    latest: str
    description: str
    line: str
    area: str
    levels: list[tuple[float, str]]
    ticks: list[tuple[float, int]]
    hovers: list[tuple[float, float, str]]
    end: tuple[float, float]
    lost: bool


@record
class Bar:
    name: str
    text: str
    length: int  # of a hundred
    mark: int | None = None  # where the odds would have put its end


def bars(survivors: Sequence[Figures]) -> Iterator[tuple[str, str, list[Bar]]]:
    """Each chart's caption, tone and bars. One that would be all noughts is left out."""
    if most := max((one.checks for one in survivors), default=0):
        yield (
            "Checks passed, with a mark at what the odds expected",
            "luck",
            [
                Bar(
                    one.name,
                    f"{one.successes} of {one.checks}, luck {one.luck}",
                    round(100 * one.successes / most),
                    round(100 * one.expected_successes / most),
                )
                for one in survivors
            ],
        )
    for caption, tone, field in _FIGURES:
        values = [(one.name, getattr(one, field)) for one in survivors]
        if most := max((value for _, value in values), default=0):
            yield caption, tone, [Bar(name, str(value), round(100 * value / most)) for name, value in values]


class Tracks:
    def __init__(self) -> None:
        self.people: dict[Life, dict[str, Track]] = {}
        self.stores: dict[str, Track] = {}
        self._ticks: dict[int, int] = {}
        self._moved = False
        self._first = self._day = 1

    def follow(self, beat: Beat, lives: Lives) -> None:
        self._day, self._moved = beat.day, False
        view, before = beat.view, beat.before
        if opening := not self._ticks:
            self._first = beat.day
        if opening or view.characters is not before.characters:
            for life in lives.present.values():
                if life.in_party and life in lives.all:
                    self._follow_life(beat, life)
            for life, tracks in self.people.items():
                for track in tracks.values():
                    track.ended = (track.ended or self._now(0)) if life.loss else None
        if opening or view.stores is not before.stores or view.sanctuary is not before.sanctuary:
            for name, held in holdings(view).items():
                if name not in self.stores:
                    self.stores[name] = Track(
                        name, "store", points=[Point(self._first, 0, 0)] * (beat.day > self._first)
                    )
                self._record(self.stores[name], held, held)
        self._ticks[beat.day] = self._ticks.get(beat.day, 0) + self._moved

    def _follow_life(self, beat: Beat, life: Life) -> None:
        tracks = self.people.setdefault(life, {})
        for kind, gauge in (
            ("health", health(beat.rules, life.who)),
            ("morale", morale(beat.rules, life.who)),
        ):
            if gauge:
                track = tracks.setdefault(kind, Track(gauge.label, kind, gauge.unit))
                if not (track.ended and life.loss):
                    self._record(track, gauge.now, gauge.max)

    def _now(self, value: int, *, moves: bool = True) -> Point:
        self._moved = self._moved or moves
        return Point(self._day, self._ticks.get(self._day, 0) + moves, value)

    def _record(self, track: Track, value: int, top: int) -> None:
        track.top = max(track.top, top, value)
        if not track.points or track.points[-1].value != value:
            track.points.append(self._now(value, moves=bool(track.points)))

    def chart(self, track: Track) -> Chart:
        values = [point.value for point in track.points]
        low, high, days = min(0, *values), max(1, track.top), self._day - self._first + 1

        def x(day: float) -> float:
            return round(LEFT + (RIGHT - LEFT) * (day - self._first) / days, 1)

        def when(point: Point) -> float:
            return x(point.day + point.tick / (self._ticks[point.day] + 1))

        def y(value: int) -> float:
            return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low), 1)

        first, *rest = _thinned([(when(point), y(point.value)) for point in track.points])
        end = (when(track.ended) if track.ended else RIGHT, y(values[-1]))
        line = f"M{first[0]} {first[1]}{''.join(f'H{across}V{down}' for across, down in rest)}H{end[0]}"
        every = next(step for step in _round_steps() if days / step <= _MOST_TICKS)
        unit = track.unit
        return Chart(
            track.label,
            track.kind,
            f"{values[-1]}{unit}",
            f"{track.label}: {values[0]}{unit} at first, {min(values)}{unit} at the lowest, "
            f"{max(values)}{unit} at the highest, {values[-1]}{unit} at the last.",
            line,
            f"{line}V{y(0)}H{first[0]}Z",
            [(y(level), f"{level}{unit}") for level in (high, 0)],
            [(x(day + 0.5), day) for day in range(self._first, self._day + 1, every)],
            [(x(day), round(x(day + 1) - x(day), 1), text) for day, text in self._closing(track)],
            end,
            track.ended is not None,
        )

    def _closing(self, track: Track) -> Iterator[tuple[int, str]]:
        if self._day - self._first >= _MOST_HOVERS:
            return
        closed = {point.day: point.value for point in track.points}
        value = 0
        for day in range(track.points[0].day, (track.ended.day if track.ended else self._day) + 1):
            value = closed.get(day, value)
            yield day, f"End of day {day}: {value}{track.unit}"


def _thinned(points: list[tuple[float, float]]) -> Iterator[tuple[float, float]]:
    """Where many changes share one column of the chart, its extremes and its last are enough."""
    for _, group in groupby(points, key=lambda point: int(point[0])):
        column = list(group)
        if len(column) > 4:
            across, heights = column[0][0], [down for _, down in column]
            column = [column[0], (across, min(heights)), (across, max(heights)), column[-1]]
        yield from column


def _round_steps() -> Iterator[int]:
    scale = 1
    while True:
        yield from (scale, 2 * scale, 5 * scale)
        scale *= 10
