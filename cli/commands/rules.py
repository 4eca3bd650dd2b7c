"""`deadlog rules`."""

import click
from attrs import asdict

from deadlog.cli.render.views.rules import matching, rule_lines, search
from deadlog.cli.terminal import output
from deadlog.cli.terminal.consoles import page
from deadlog.engine.rulesets import RULESET_IDS, ruleset
from deadlog.engine.text.names import match
from deadlog.scenarios.games import reference


@click.command("rules")
@click.argument("words", nargs=-1, metavar="[WORD]")
@click.option("--rules", "book", metavar="ID", help=f"Only one rulebook: {', '.join(RULESET_IDS)}.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(words: tuple[str, ...], book: str | None, as_json: bool) -> None:
    """Look up the rules, by id or by any word in them."""
    word = " ".join(words)
    if word in RULESET_IDS and not book:
        book, word = word, ""
    books = [match(book, RULESET_IDS, "rulebook")] if book else RULESET_IDS
    rules = list({rule.id: rule for one in books for rule in reference(ruleset(one))}.values())
    if as_json:
        output.show_json([asdict(rule) for rule in (matching(rules, word) if word else rules)])
    else:
        page(rule_lines(search(rules, word) if word else rules))
