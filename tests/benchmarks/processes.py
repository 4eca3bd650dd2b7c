"""Measuring whole processes."""

import os
import pty
import subprocess
import sys
import termios
from time import perf_counter

# prompt_toolkit switches bracketed paste on in the same write as its first drawing.
_PROMPT = b"\x1b[?2004h"
_REPLAY = """
import pathlib, sys, time
from deadlog.engine.core.timeline import fold
from deadlog.events.log import LogFile
start = time.perf_counter()
fold(LogFile(pathlib.Path(sys.argv[1])))
print(time.perf_counter() - start)
print(*[line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")])
"""


def time_to_prompt(command, home):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    env = {**os.environ, "HOME": str(home), "XDG_CONFIG_HOME": str(home), "DEADLOG_HOME": str(home)}
    env |= {"TERM": "xterm-256color", "LINES": "24", "COLUMNS": "80"}
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # pip compiles what it installs, so a checkout may too
    start = perf_counter()
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as process:
        os.close(theirs)
        shown = b""
        while _PROMPT not in shown:
            shown += os.read(ours, 65536)
        took = perf_counter() - start
        process.kill()
    os.close(ours)
    return took


def time_to_finish(command, home):
    start = perf_counter()
    subprocess.run(command, env={**os.environ, "DEADLOG_HOME": str(home)}, capture_output=True, check=True)
    return perf_counter() - start


def replay_cost(log):
    """The seconds and the peak megabytes of a verified replay, in a process of its own."""
    printed = subprocess.run([sys.executable, "-c", _REPLAY, log], capture_output=True, check=True).stdout
    seconds, kilobytes = map(float, printed.split())
    return seconds, kilobytes / 1024
