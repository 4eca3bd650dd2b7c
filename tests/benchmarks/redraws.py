"""The time that the full screen takes to draw itself."""

import asyncio
import os
import shutil
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from time import perf_counter

from prompt_toolkit.application import create_app_session
from prompt_toolkit.application.current import set_app
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output.vt100 import Vt100_Output

from deadlog.cli.repl.interpreter import Interpreter
from deadlog.cli.repl.onscreen import Sitting
from deadlog.cli.screen.console import FullScreen
from deadlog.scenarios.games import reopen

TIMES = 200
# The logs stop at different points of a day, and a fight takes longer to draw than a rest.
SAME_SCENE = ("random Ann", "random Bo", "random Cy", "spawn zombie 3", "fight")


def _screen(log, stack):
    campaign = stack.enter_context(closing(reopen(log)))
    nowhere = stack.enter_context(Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    output = Vt100_Output(nowhere, lambda: Size(24, 80), "xterm-256color")
    with create_app_session(DummyInput(), output):
        screen = FullScreen()
    interpreter = Interpreter(campaign, log, screen.show, screen=screen)
    screen.stage.guest = sitting = Sitting(interpreter, screen, campaign.timeline.entries)
    with set_app(screen.app):
        screen.stage.story.seek("!")  # a search brings the whole story in
    screen.stage.story.seek("")
    if campaign.state.fight:
        sitting.take("endfight")
    for who in list(campaign.state.characters):
        sitting.take(f'remove "{who}"')
    for line in SAME_SCENE:
        sitting.take(line)
    assert len(campaign.state.combatants) == 6
    return screen


def _draw(screen, line=None):
    start = perf_counter()
    with set_app(screen.app):
        if line:
            screen.stage.guest.take(line)
        screen.app.renderer.clear()  # so that every cell is written
        screen.app.render_counter += 1
        screen.app.renderer.render(screen.app, screen.app.layout)
    return perf_counter() - start


def redraws(logs, scratch):
    """For each measure, its median at each log."""

    async def measure():
        with ExitStack() as stack:
            screens = [_screen(Path(shutil.copy(log, scratch / f"drawn-{log.name}")), stack) for log in logs]
            lines = {"a redraw": None, "a note and its redraw": "note Still at the fence."}
            tries = {
                what: [[_draw(one, line) for one in screens] for _ in range(TIMES)]
                for what, line in lines.items()
            }
        return {what: [median(column) for column in zip(*rows, strict=True)] for what, rows in tries.items()}

    return asyncio.run(measure())
