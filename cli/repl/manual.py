"""What `help` and completion say of each command. The words are in the help.toml beside the commands."""

from functools import cache

from deadlog.cli.repl.session import Query
from deadlog.engine.core.verbs import Verb
from deadlog.engine.rulesets import package_of
from deadlog.engine.text.data import read_beside
from deadlog.events.classes import record

_PACKAGES = ("deadlog.cli.repl.queries", "deadlog.scenarios", "deadlog.engine.gm")


@record
class Help:
    topic: str
    text: str
    example: str = ""


@cache
def manual(rules: str) -> dict[str, Help]:
    """A rulebook's command replaces a common one of the same name."""
    pages = (read_beside(package, "help.toml") for package in (*_PACKAGES, package_of(rules)))
    topics = (topic for page in pages for topic in page.items())
    return {name: Help(topic, *words) for topic, commands in topics for name, words in commands.items()}


def help_on(rules: str, command: Verb | Query) -> Help:
    solo = isinstance(command, Verb) and command.where == "solo"
    return manual(rules).get("solo " * solo + command.name, Help("Other", ""))
