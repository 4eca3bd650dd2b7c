"""A question or a menu, as it is put to the player."""

from deadlog.cli.terminal.options import option_lines
from deadlog.cli.terminal.output import Styled
from deadlog.engine.game import Menu
from deadlog.events.records import Question

AFTER_THE_END: Styled = [("dim", "`undo` takes back the last choice, `why` explains, `quit` leaves.")]


def question_lines(prompt: Question | Menu, text: str, *, secret: bool) -> list[Styled]:
    if isinstance(prompt, Question) and prompt.kind == "dice":
        return [*text.split("\n")[:-1]]  # the last row stands before the cursor
    mark = [("secret", "GM ONLY: ")] * secret
    rows = filter(None, text.split("\n"))  # an indented one goes with the row above it
    return [[("", row)] if row.startswith(" ") else [*mark, ("bold", row)] for row in rows]


def prompt_lines(
    prompt: Question | Menu, hint: str = "", *, secret: bool = False, again: bool = False
) -> list[Styled]:
    """Shown `again` after a query, it leaves out the indented roll call, to keep the answer on the screen."""
    if isinstance(prompt, Question) and prompt.kind == "dice":
        return question_lines(prompt, prompt.text, secret=secret)
    lines: list[Styled] = [[("dim", f"Tip: {hint}")]] if hint else []
    brief = again and not (isinstance(prompt, Question) and prompt.kind == "offer")
    rows = [row for row in prompt.text.split("\n") if row and not (brief and row.startswith(" "))]
    lines += question_lines(prompt, "\n".join(rows), secret=secret)
    if isinstance(prompt, Menu) and prompt.forecast:
        lines.append([("dim", prompt.forecast())])
    if not prompt.options and prompt.default:
        lines.append([("dim", f"  [Enter] {prompt.default}")])
    keys = [option.key for option in prompt.options]
    default = keys.index(prompt.default) if prompt.default in keys else -1
    return [*lines, *option_lines([option.label for option in prompt.options], default)]
