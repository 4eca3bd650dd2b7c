"""The asides that can be typed anywhere: notes, dice, tables, the oracle, clocks and threads."""

from collections.abc import Callable

from deadlog.engine.core.verbs import File, Param, Text, Verb, Word
from deadlog.scenarios.freeform import notebook, oracle, rolls, words


def _aside(name: str, run: Callable[..., None], *params: Param, dice: bool = False) -> Verb:
    return Verb(name, run, params, where="anywhere", aside=True, takes_faces=dice)


VERBS = (
    _aside("note", notebook.note, Text("text")),
    _aside("journal", notebook.journal, Text("text")),
    _aside("roll", rolls.free_roll, Text("dice"), dice=True),
    _aside("import", rolls.import_tables, File("file", rolls.load_tables)),
    _aside("table", rolls.table_roll, Text("name"), dice=True),
    _aside("oracle", oracle.ask, Text("question", optional=True), dice=True),
    _aside("twist", oracle.twist),
    _aside("prompt", words.prompt),
    _aside("generate", words.generate, Word("kind", words.KINDS)),
    _aside("clock", notebook.clock, Word("action", notebook.CLOCK_ACTIONS), Text("name", optional=True)),
    _aside("thread", notebook.thread, Word("action", notebook.THREAD_ACTIONS), Text("name", optional=True)),
)
