"""A siege: each way in, what presses on it and who holds it."""

from deadlog.cli.screen.panels.fitting import Section
from deadlog.cli.screen.panels.parts import Sight, figure, heading, under
from deadlog.cli.screen.rows import Row, fit, spread
from deadlog.engine.text.words import percent
from deadlog.scenarios.solo import views

_GRAVE = 0.25  # a chance of falling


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
