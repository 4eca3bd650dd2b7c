"""`help`: a first page that leaves room for the open question, then topics and single commands."""

from deadlog.cli.render.views.rules import rule_lines
from deadlog.cli.repl import terms
from deadlog.cli.repl.manual import Help, help_on
from deadlog.cli.repl.parsing import usage
from deadlog.cli.repl.session import Query, Session
from deadlog.cli.terminal import output
from deadlog.cli.terminal.output import Styled
from deadlog.engine.core.verbs import Verb, Word
from deadlog.engine.text.names import fold_name, match
from deadlog.events.errors import Refusal
from deadlog.scenarios.games import reference

_GUIDES = {
    "typing": (
        "A number answers a question, and Enter takes the marked option. An offer also takes y or n; "
        "your next game command declines it.",
        "Tab completes commands, names, skills, gear and files. Ctrl-P brings back earlier lines.",
        'Names match in any case and by their first letters. Double quotes hold spaces: "Mary Ann".',
        "Ctrl-C drops the line. Ctrl-D or `quit` leaves. Every action is saved as it happens.",
    ),
    "faces": (
        "To use your own dice, end a line with @ and the faces, in order: `1 @ 6` or `roll 2d6 @ 3 4`. "
        "A d100 is one face. The program rolls any that you leave out.",
        "After `dice typed` you are asked for every roll; Enter lets the program make that one.",
        "`dice players` asks only for the survivors' dice, an attack's on one line, and ends spent turns.",
    ),
    "secret": (
        "`secret` before a command keeps it out of the players' view, replay and exports: "
        "`secret note the cellar is not empty`.",
        "A GM can also spawn, check and infect in secret, and `reveal` it later. "
        "`players` shows what the players know.",
    ),
}
_SHOWN_CHOICES = 14


def _topics(session: Session) -> dict[str, list[Verb | Query]]:
    topics: dict[str, list[Verb | Query]] = {}
    for command in session.commands().values():
        topics.setdefault(help_on(session.rules.id, command).topic, []).append(command)
    return topics


def subjects(session: Session) -> list[str]:
    return [*_pages(session), "terms", *(term.name.casefold() for term in terms.terms(session.view))]


def _pages(session: Session) -> list[str]:
    return [*session.commands(), *_GUIDES, *(topic.lower() for topic in _topics(session))]


def show_help(session: Session, subject: str = "") -> None:
    topics = _topics(session)
    if not subject:
        _first_page(session, topics)
        return
    if subject.casefold() == "terms":
        session.show(*terms.listing(terms.terms(session.view)), hang=2)
        return
    term = terms.named(session.view, subject)
    if term and fold_name(subject) not in map(fold_name, _pages(session)):
        session.show(term.line, hang=2)
        return
    try:
        subject = match(subject, _pages(session), "command or topic")
    except Refusal:  # any other word on a sheet has a rule that is named for it
        named = [
            rule
            for rule in reference(session.rules)
            if fold_name(subject) in map(fold_name, rule.id.split("."))
        ]
        if not named:
            raise
        session.show(*rule_lines(named))
        return
    commands, rules = session.commands(), session.rules.id
    if subject in commands:
        session.show(*_about(commands[subject], help_on(rules, commands[subject])), hang=2)
    session.show(*_GUIDES.get(subject, ()))
    session.show(*[term.line] if term else (), hang=2)
    for topic, listed in topics.items():
        if fold_name(topic) == fold_name(subject):
            session.show([("heading", topic)])
            column = max(len(command.name) for command in listed) + 2
            for command in listed:
                session.show([("key", f"  {command.name:{column}}"), ("", help_on(rules, command).text)])


def _first_page(session: Session, topics: dict[str, list[Verb | Query]]) -> None:
    column = max(map(output.width, topics)) + 2
    session.show("A number answers, Enter takes the marked option, and Tab completes.")
    for topic, listed in topics.items():
        names = " ".join(command.name for command in listed)
        session.show([("key", output.pad(topic, column)), ("", names)])
    session.show(f"More: help COMMAND, TOPIC or WORD, help terms, {', '.join(_GUIDES)}.")


def _about(command: Verb | Query, about: Help) -> list[Styled]:
    lines: list[Styled] = [[("key", usage(command.name, command.params))], f"  {about.text}"]
    for param in command.params:
        if isinstance(param, Word) and not callable(param.words) and (words := list(param.words)):
            more = f" and {len(words) - _SHOWN_CHOICES} more (press Tab)" * (len(words) > _SHOWN_CHOICES)
            lines.append(f"  {param.keyword.upper()}: {', '.join(words[:_SHOWN_CHOICES])}{more}")
    if about.example:
        lines.append([("dim", "  For example: "), ("", about.example)])
    return lines
