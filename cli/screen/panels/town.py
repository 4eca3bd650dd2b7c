"""The places that the party knows of."""

from deadlog.cli.screen.panels.fitting import Section
from deadlog.cli.screen.panels.parts import Sight, heading, under
from deadlog.cli.screen.rows import Row, spread
from deadlog.scenarios.solo.day.status import town_map

_STYLES = {"lead": "good", "visited": "", "rumor": "warning", "secured": "good"}


def town_section(sight: Sight, columns: int) -> Section:
    forms: list[list[Row]] = [[heading("Town", columns)] for _ in range(4)]
    for standing, name, known in town_map(sight.view):
        row = spread([("" if known else "dim", name)], [(_STYLES.get(standing, "dim"), standing)], columns)
        forms[0] += [row] * bool(known)
        forms[1].append(row)
        forms[2] += [row, *under([("dim", known)], columns)]
        forms[3] += [row, *under([("dim", known)], columns, whole=True)]
    return forms
