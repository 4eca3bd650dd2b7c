"""The diary as one web page, with no script and nothing to fetch."""

from functools import cache
from importlib.resources import files

import jinja2

from deadlog.cli.exports import charts
from deadlog.cli.exports.diary import NUMBERS, Passage, read_diary
from deadlog.cli.exports.lives import Lives
from deadlog.cli.render.narration.rolls import capital
from deadlog.cli.render.story.beats import Beat
from deadlog.cli.render.story.stats import Stats
from deadlog.cli.terminal.output import neutralise
from deadlog.engine.text.names import counted
from deadlog.events.log import Log
from deadlog.events.rolls import Checked, Rolled
from deadlog.scenarios.games import reference

_SOURCES = {"printed": "Printed rule", "ruling": "Ruling", "house": "House option"}


def render(log: Log, *, gm: bool, session: int | None = None) -> str:
    tracks, stats = charts.Tracks(), Stats()
    rolls: dict[int, list[Passage]] = {}

    def watch(beat: Beat, lives: Lives) -> None:
        tracks.follow(beat, lives)
        stats.follow(beat)
        quiet = [event for event in beat.events if isinstance(event, Rolled) and event.quiet]
        rolls.setdefault(beat.day, []).extend(
            Passage("roll", line.text, line.event, None)
            for line in (beat.told(detail=True, only=quiet) if quiet else ())
        )

    diary = read_diary(log, gm=gm, session=session, watch=watch)
    told = {id(passage.event) for day in diary.days for passage in day.passages}
    return _template().render(
        diary=diary,
        frame=charts,
        people=[(life, list(map(tracks.chart, own.values()))) for life, own in tracks.people.items()],
        stores=[tracks.chart(track) for track in tracks.stores.values()],
        bars=list(charts.bars(stats.survivors)),
        untold={day: [one for one in quiet if id(one.event) not in told] for day, quiet in rolls.items()},
        rules={rule.id: (_SOURCES[rule.source], rule.text) for rule in reference(diary.rules)},
        numbers=NUMBERS,
    )


@cache
def _template() -> jinja2.Template:
    folder = files(__package__)
    pages = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: folder.joinpath(name).read_text(encoding="utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: neutralise(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    pages.filters.update(capital=capital, counted=counted)
    pages.tests["check"] = lambda event: isinstance(event, Checked)
    return pages.get_template("page.html.jinja")
