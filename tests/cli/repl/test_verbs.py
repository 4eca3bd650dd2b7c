"""What may be typed is permanent. `python -m tests.cli.repl.test_verbs` writes verbs.txt again."""

from pathlib import Path

from deadlog.cli.repl.queries.table import QUERIES
from deadlog.engine.core.verbs import Number, Verb
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.records import Setup
from deadlog.scenarios.games import game_for

LISTED = Path(__file__).with_name("verbs.txt")


def described(command):
    if isinstance(command, Verb):
        ways = {"aside": command.aside, "faces": command.takes_faces, "secret": not command.open_only}
        yield " ".join([command.name, command.where, *filter(ways.get, ways)])
    for param in command.params:
        ways = {"optional": param.optional, "many": param.many, "keyed": param.keyed}
        bounds = [f"{param.low}..{param.high}"] if isinstance(param, Number) else []
        yield " ".join(
            [command.name, param.keyword.upper(), type(param).__name__, *bounds, *filter(ways.get, ways)]
        )


def everything():
    books = {
        rules: {line for verb in game_for(Setup(rules)).verbs.values() for line in described(verb)}
        for rules in RULESET_IDS
    }
    common = set.intersection(*books.values())
    own = (f"{rules}: {line}" for rules, lines in books.items() for line in lines - common)
    return sorted({*common, *own, *(line for query in QUERIES.values() for line in described(query))})


def test_every_command_keeps_its_arguments_and_their_limits():
    assert everything() == LISTED.read_text("utf-8").splitlines()


if __name__ == "__main__":
    LISTED.write_text("".join(f"{line}\n" for line in everything()), "utf-8", newline="\n")
