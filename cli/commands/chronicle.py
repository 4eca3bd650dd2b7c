"""`deadlog chronicle`."""

from typing import Any

import click

from deadlog.cli.library.chronicle import Page, pages
from deadlog.cli.terminal import output

_FATES = {"gone": "walked away", "broken": "gave up"}


@click.command("chronicle")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(as_json: bool) -> None:
    """Show past campaigns, the endings found, the dead and the living."""
    played = pages()[::-1]
    told = _gathered(played)
    if as_json:
        output.show_json(told)
        return
    if not played:
        output.show("The chronicle is empty. Each solo game adds a page; `deadlog` starts one.")
        return
    output.show([("heading", "Campaigns")])
    for page in played:
        result = ("won" if page.won else "lost") if page.ending else "unfinished"
        output.show(f"  {page.name}: {page.title}, {page.rules}, day {page.day}, {result}", hang=4)
        output.show([("dim", f"    {'; '.join(page.cards) or page.home}")], hang=4)
    for scenario in told["endings"]:
        count = f"{len(scenario['found'])} of {scenario['of']}"
        output.show("", [("heading", f"Endings of {scenario['title']}: {count}")])
        output.show(*(f"  {reason}" for reason in scenario["found"].values()), hang=4)
    for title, people in (("The dead", told["dead"]), ("The living", told["living"])):
        rows = [(one["name"], one["trade"], one["campaign"], one["cause"]) for one in people]
        if rows:
            output.show("", [("heading", title)], *output.aligned(rows, "  "), hang=4)


def _gathered(played: list[Page]) -> dict[str, Any]:
    endings: dict[str, dict[str, Any]] = {}
    people: dict[str, list[dict[str, str]]] = {"dead": [], "living": []}
    for page in played:
        if page.ending:
            entry = endings.setdefault(
                page.scenario, {"scenario": page.scenario, "title": page.title, "found": {}}
            )
            entry["found"][page.ending] = page.reason
            entry["of"] = max(page.endings, len(entry["found"]))
        for life in page.lives:
            who = {"name": life.person.name, "trade": life.person.trade, "campaign": page.name}
            cause = _FATES.get(life.fate, life.cause)
            people["living"] = [one for one in people["living"] if one["name"] != who["name"]]  # out of date
            people["living" if life.fate in ("", "gone") else "dead"].append({**who, "cause": cause})
    campaigns = [
        {
            **{
                field: getattr(page, field) for field in ("name", "scenario", "rules", "day", "home", "cards")
            },
            "ending": {"won": page.won, "reason": page.reason} if page.ending else None,
        }
        for page in played
    ]
    return {"campaigns": campaigns, "endings": list(endings.values()), **people}
