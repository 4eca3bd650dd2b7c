"""A siege: each way in, what presses on it and who holds it."""

from collections.abc import Sequence

from deadlog.cli.screen.panels.fitting import Section
from deadlog.cli.screen.panels.parts import Sight, figure, heading, under
from deadlog.cli.screen.rows import Row, cut, fit, spread
from deadlog.cli.terminal.output import plain
from deadlog.engine.text.names import short_name
from deadlog.engine.text.words import percent
from deadlog.scenarios.solo import views

_GRAVE = 0.25  # a chance of falling
_FIGURES = 19  # columns of a digest, after the name


def posts_section(sight: Sight, columns: int) -> Section:
    siege = views.siege(sight.view)
    if siege is None:
        return []
    earlier = views.siege(sight.before, odds=False)
    before = {post.name: post.wall for post in earlier.posts} if earlier else {}
    top = heading(
        f"Wave {siege.wave} of {siege.waves}", columns, f"{siege.to_come} to come" * bool(siege.to_come)
    )
    rows = [top]
    for post in siege.posts:
        wall = [("dim", "Wall"), *fit([figure(str(post.wall), post.wall, before.get(post.name))], 4)]
        rows.append(spread([("bold" if post.dead else "", post.name)], wall, columns))
        dead: Row = [("bad", f"{post.dead} dead")] * bool(post.dead)
        falls = [("bad changed" if post.falls >= _GRAVE else "warning", f"{percent(post.falls)} falls")]
        held = [("good", ", ".join(post.held_by))] * bool(post.held_by)
        notes = [*dead, *falls * bool(post.falls), *held]
        rows += under([span for note in notes for span in (("dim", ", "), note)][1:], columns, whole=True)
    if siege.reserve:
        rows += [[("", "the reserve")], *under([("good", ", ".join(siege.reserve))], columns, whole=True)]
    return [rows]


def posts_digest(sight: Sight, columns: int) -> list[Row]:
    """A row for each post, with its people by their initials."""
    siege = views.siege(sight.view)
    assert siege

    def row(name: str, wall: object, dead: object, falls: str, people: Sequence[str]) -> Row:
        figures = [("", f"{wall:>4}"), ("bad", f"{dead or '':>5}"), ("warning", f"{falls:>5}")]
        initials = ("good", " " + "".join(who[0] for who in people))
        return cut([*fit([("bold", short_name(name))], columns - _FIGURES), *figures, initials], columns)

    rows = [
        row(post.name, post.wall, post.dead, percent(post.falls) * bool(post.falls), post.held_by)
        for post in siege.posts
    ]
    reserve = [row("reserve", "", "", "", siege.reserve)] * bool(siege.reserve)
    return [[("dim", plain(row("", "Wall", "Dead", "Fall", ())))], *rows, *reserve]
