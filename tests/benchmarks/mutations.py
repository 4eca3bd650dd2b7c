"""The small faults that the tests miss: `python -m tests.benchmarks.mutations SEED [COUNT] [FOLDER...]`.

It works on a copy of the checkout. Each mutation is drawn evenly from all that the source allows, and meets
the tests nearest to it first. Released logs are left out: they notice any change, right or wrong.
"""

import ast
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

ROOT = Path(__file__).parents[2]
FOLDERS = ("cli", "engine", "events", "scenarios")
MOST_SURVIVORS = 0.1
PATIENCE = 400  # seconds, after which a mutant counts as caught in a loop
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


def is_caught(copy, path):
    env = {**os.environ, "PYTHONPATH": str(copy / ".ci" / "namespace")}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    shutil.rmtree(copy / path.parent / "__pycache__", ignore_errors=True)
    passed = ["--ignore=tests/released", "--deselect=tests/test_wording.py::test_a_released"]
    for folder in (Path("tests") / folder for folder in path.parents):
        if (copy / folder).is_dir():
            command = [sys.executable, "-m", "pytest", "-qx", "-p", "no:cacheprovider", str(folder), *passed]
            workers = ["-n", "auto"] * (len(folder.parts) < 3)
            try:
                status = subprocess.run(
                    [*command, *workers],
                    cwd=copy,
                    env=env,
                    capture_output=True,
                    timeout=PATIENCE,
                    check=False,
                ).returncode
            except subprocess.TimeoutExpired:
                return True
            if status not in (0, 5):  # 5: the folder has no tests left to run
                return True
            passed.append(f"--ignore={folder}")
    return False


def main(seed, count="60", *folders):
    sample, survivors = Random(seed).sample(list(sites(folders or FOLDERS)), int(count)), 0
    with tempfile.TemporaryDirectory() as temporary:
        copy = Path(temporary) / "deadlog"
        shutil.copytree(ROOT, copy, symlinks=True, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache"))
        if is_caught(copy, Path("nothing.py")):
            return "The tests fail before anything is changed."
        for path, node in sample:
            source = (copy / path).read_bytes()
            (copy / path).write_bytes(mutated(source, node))
            caught = is_caught(copy, path)
            (copy / path).write_bytes(source)
            shutil.rmtree(copy / path.parent / "__pycache__", ignore_errors=True)
            survivors += not caught
            change = f"{ast.unparse(node):.70} -> {ast.unparse(mutant(node)):.70}"
            print("caught  " if caught else "SURVIVED", f"{path}:{node.lineno}", change, flush=True)
    print(f"{survivors} of {len(sample)} survived")
    return survivors > MOST_SURVIVORS * len(sample)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
