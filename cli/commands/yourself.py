"""Making yourself for a dealt start, and picking who is with you."""

from random import Random

from attrs import evolve

from deadlog.cli.exits import DONE
from deadlog.cli.terminal.menus import pick
from deadlog.cli.terminal.plain import Console
from deadlog.engine.text.files import clean_text
from deadlog.events.records import Setup
from deadlog.scenarios.script.model import script_from
from deadlog.scenarios.solo.story.deal import founders

YOU = "yourself"
MOST_LETTERS = 24
_PRONOUNS = {"they": "They", "she": "She", "he": "He"}
_ROLES = {
    "builder": "Building",
    "scout": "Finding things, unseen",
    "medic": "Medicine",
    "mechanic": "Engines and wiring",
    "fighter": "Fighting",
    "talker": "Talking people round",
}
_ARMS = {"club": "A club", "blade": "A blade", "spear": "A spear", "axe": "An axe"}


def make_yourself(console: Console, setup: Setup) -> Setup:
    script = script_from(setup.script)
    name = _words(console, "Your name: ")
    pronoun = pick(console, f"What does the story call {name}?", _PRONOUNS)
    role = pick(console, "What are you good at?", _ROLES)
    trade = _words(console, f"Your trade, before all this [{role}]: ", role)
    gear = pick(console, "What did you pick up on the way out?", _ARMS)
    you = {"name": name, "role": role, "trade": trade, "pronoun": pronoun, "gear": [gear]}
    others = [key for key in founders(script) if script.people[key].name.casefold() != name.casefold()]
    Random(setup.seed).shuffle(others)
    company, roles = [YOU], [role]
    while others and len(company) < len(script.start.party):
        # One of each role, with those that the party lacks first.
        offered = {script.people[key].role: key for key in others}
        people = {offered[one]: script.people[offered[one]] for one in sorted(offered, key=roles.count)}
        labels = {
            key: f"{one.name}, {one.trade or one.role} ({one.role})"
            + f", who wants {one.want}" * bool(one.want)
            for key, one in people.items()
        }
        company.append(pick(console, "And who else?" if company[1:] else "Who is with you?", labels))
        roles.append(people[company[-1]].role)
        others = [key for key in others if key not in people] or [key for key in others if key not in company]
    return evolve(setup, company=tuple(company), homebrew={"people": {YOU: you}})


def _words(console: Console, label: str, usual: str = "") -> str:
    while (line := console.read(label)) is not None:
        words = " ".join(clean_text(line).split()) or usual
        if any(map(str.isalpha, words)) and len(words) <= MOST_LETTERS:
            return words
        console.complain(f"Type a word or two, of at most {MOST_LETTERS} letters.")
    raise SystemExit(DONE)
