"""The small faults that the tests miss: `python -m tests.benchmarks.mutations SEED [COUNT] [FOLDER...]`.

Each mutation is drawn evenly from all that the source allows, and is made in a copy of the checkout. It meets
the tests that run its line, the nearest first. The first run finds those out and keeps them in `.coverage`:
delete that after changing the source or the tests.
Needs the `bench` extra.
"""

import ast
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from coverage import CoverageData

ROOT = Path(__file__).parents[2]
FOLDERS = ("cli", "engine", "events", "scenarios")
MOST_SURVIVORS = 0.1
PATIENCE = 300  # seconds, after which a mutant counts as caught in a loop
COVERAGE = ROOT / ".coverage"
BROAD = ("tests/cli/repl/test_verbs.py", "tests/test_keys.py", "tests/cli/test_transcripts.py")
_SWAPS = {
    ast.Lt: ast.GtE,
    ast.LtE: ast.Gt,
    ast.Gt: ast.LtE,
    ast.GtE: ast.Lt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.And: ast.Or,
    ast.Or: ast.And,
}


def mutant(node):
    """What takes the node's place, or None."""
    match node:
        case ast.Compare(ops=[op]) if type(op) in _SWAPS:
            return ast.Compare(node.left, [_SWAPS[type(op)]()], node.comparators)
        case ast.BinOp(op=op) if type(op) in _SWAPS:
            return ast.BinOp(node.left, _SWAPS[type(op)](), node.right)
        case ast.BoolOp(op=op):
            return ast.BoolOp(_SWAPS[type(op)](), node.values)
        case ast.UnaryOp(op=ast.Not() | ast.USub()):
            return node.operand
        case ast.Constant(value=int(value)):
            return ast.Constant(not value if isinstance(value, bool) else value + 1)
        case ast.Expr(value=ast.Call()):
            return ast.Constant(None)
    return None


def sites(folders):
    """Within functions, and outside f-strings, whose parts have no exact place before Python 3.12."""
    for path in sorted(path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        tree = ast.parse(path.read_text("utf-8"))
        bodies = [one for node in ast.walk(tree) if isinstance(node, ast.FunctionDef) for one in node.body]
        texts = {
            part for node in ast.walk(tree) if isinstance(node, ast.JoinedStr) for part in ast.walk(node)
        }
        for node in dict.fromkeys(node for body in bodies for node in ast.walk(body)):
            if node not in texts and mutant(node):
                yield path.relative_to(ROOT), node


def mutated(source, node):
    lines = source.split(b"\n")
    before = b"\n".join([*lines[: node.lineno - 1], lines[node.lineno - 1][: node.col_offset]])
    after = b"\n".join([lines[node.end_lineno - 1][node.end_col_offset :], *lines[node.end_lineno :]])
    return before + f"({ast.unparse(mutant(node))})".encode() + after


def run_tests(root, *arguments, timeout=None):
    env = {**os.environ, "PYTHONPATH": str(root / ".ci" / "namespace")}
    command = [sys.executable, "-m", "pytest", "-qx", "-p", "no:cacheprovider", *arguments]
    return subprocess.run(
        command, cwd=root, env=env, capture_output=True, timeout=timeout, check=False
    ).returncode


def tests_of(covered, path, node):
    by_line = covered.contexts_by_lineno(str(ROOT / path))
    lines = range(node.lineno, node.end_lineno + 1)
    tests = {context.rpartition("|")[0] for line in lines for context in by_line.get(line, ())} - {""}
    functions = {test.partition("[")[0] for test in tests}
    folders = set(Path("tests", path).parents)
    return sorted(functions, key=lambda test: (-len(folders.intersection(Path(test).parents)), test))


def is_caught(path, node, tests):
    with tempfile.TemporaryDirectory() as temporary:
        copy = Path(temporary) / "deadlog"
        shutil.copytree(
            ROOT, copy, symlinks=True, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", ".cov*")
        )
        (copy / path).write_bytes(mutated((ROOT / path).read_bytes(), node))
        # A line that runs on import, or whose result is cached, is put down to one test or none.
        for batch in filter(None, (tests[:30], tests[30:] or [nearest(path), *BROAD] * (len(tests) < 2))):
            try:
                status = run_tests(copy, *batch, timeout=PATIENCE)
            except subprocess.TimeoutExpired:
                return True
            if status:
                return True
    return False


def nearest(path):
    return next(str(Path("tests", one)) for one in path.parents if (ROOT / "tests" / one).is_dir())


def main(seed, count="60", *folders):
    measured = [f"--cov={folder}" for folder in FOLDERS]
    if not COVERAGE.exists() and run_tests(
        ROOT, "-n", "auto", *measured, "--cov-context=test", "--cov-report="
    ):
        return "The tests fail before anything is changed."
    covered = CoverageData(COVERAGE)
    covered.read()
    sample, survivors = Random(seed).sample(list(sites(folders or FOLDERS)), int(count)), 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        trials = [pool.submit(is_caught, path, node, tests_of(covered, path, node)) for path, node in sample]
        for (path, node), trial in zip(sample, trials, strict=True):
            survivors += not trial.result()
            change = f"{ast.unparse(node):.70} -> {ast.unparse(mutant(node)):.70}"
            print("caught  " if trial.result() else "SURVIVED", f"{path}:{node.lineno}", change, flush=True)
    print(f"{survivors} of {len(sample)} survived")
    return survivors > MOST_SURVIVORS * len(sample)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
