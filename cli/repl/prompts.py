"""A question or a menu, as it is put to the player."""

from deadlog.cli.terminal.menus import option_lines
from deadlog.cli.terminal.output import Styled
from deadlog.engine.game import Menu
from deadlog.events.records import Question


def prompt_lines(
    prompt: Question | Menu, hint: str = "", *, secret: bool = False, again: bool = False
) -> list[Styled]:
    """Shown `again` after a query, it leaves out the indented roll call, to keep the answer on the screen."""
    if isinstance(prompt, Question) and prompt.kind == "dice":
        return [*prompt.text.split("\n")[:-1]]  # the last row stands before the cursor
    lines: list[Styled] = [[("dim", f"Tip: {hint}")]] if hint else []
    rows = [row for row in prompt.text.split("\n") if row and not (again and row.startswith(" "))]
    mark = [("secret", "GM ONLY: ")] * secret
    lines += [[*mark, ("" if row.startswith(" ") else "bold", row)] for row in rows]
    if isinstance(prompt, Menu) and prompt.forecast:
        lines.append([("dim", prompt.forecast())])
    if not prompt.options and prompt.default:
        lines.append([("dim", f"  [Enter] {prompt.default}")])
    keys = [option.key for option in prompt.options]
    default = keys.index(prompt.default) if prompt.default in keys else -1
    return [*lines, *option_lines([option.label for option in prompt.options], default)]
