"""The asides that can be typed anywhere: notes, dice, tables, the oracle, clocks and threads."""

from collections.abc import Callable

from deadlog.engine.core.verbs import File, Param, Text, Verb, Word
from deadlog.scenarios.freeform import notebook, oracle, rolls, words


def _aside(
    name: str, run: Callable[..., None], help: str, example: str, *params: Param, dice: bool = False
) -> Verb:
    return Verb(
        name, run, params, help, "Freeform", "anywhere", aside=True, takes_faces=dice, example=example
    )


VERBS = (
    _aside("note", notebook.note, "Write a remark in the log.", "note Dev owes Mara a tin", Text("text")),
    _aside(
        "journal",
        notebook.journal,
        "Write a passage of the story.",
        "journal We buried him by the pear tree.",
        Text("text"),
    ),
    _aside(
        "roll", rolls.free_roll, "Roll any dice.", "roll 4d6kh3+2 vs 12 # the gate", Text("dice"), dice=True
    ),
    _aside(
        "import",
        rolls.import_tables,
        "Copy the random tables of a file or folder into the campaign.",
        "import pantry.md",
        File("file", rolls.load_tables),
    ),
    _aside(
        "table",
        rolls.table_roll,
        "Roll on a table that was imported.",
        "table kitchen",
        Text("name"),
        dice=True,
    ),
    _aside(
        "oracle",
        oracle.ask,
        "Ask yes or no. Start with certain, likely, unlikely, remote or a percentage.",
        "oracle likely Is the back door locked?",
        Text("question", optional=True),
        dice=True,
    ),
    _aside("twist", oracle.twist, "Draw a twist, as bad as the threat allows.", "twist"),
    _aside("prompt", words.prompt, "Draw three words to interpret.", "prompt"),
    _aside(
        "generate",
        words.generate,
        "Imagine a survivor, a place or loot.",
        "generate survivor",
        Word("kind", words.KINDS),
    ),
    _aside(
        "clock",
        notebook.clock,
        "add, tick, remove or reveal a progress clock.",
        "clock add The horde arrives 6",
        Word("action", notebook.CLOCK_ACTIONS),
        Text("name", optional=True),
    ),
    _aside(
        "thread",
        notebook.thread,
        "add, close, pick or reveal a thread of the story.",
        "thread add Find the school bus",
        Word("action", notebook.THREAD_ACTIONS),
        Text("name", optional=True),
    ),
)
