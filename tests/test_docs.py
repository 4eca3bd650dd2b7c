"""The manual says what the product does: its commands run, its snippets work and its links lead somewhere."""

import json
import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest

from deadlog.cli.main import COMMANDS
from deadlog.events.base import EVENT_TYPES
from deadlog.scenarios.bots import simulation
from tests.cli.shell import deadlog

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in sorted(ROOT.glob("docs/**/*.md"))} | {"front": ROOT / "README.md"}

_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return PAGES[page].read_text("utf-8")


def blocks(page, language):
    return [body for marked, body in _BLOCK.findall(text_of(page)) if marked == language]


def examples(page):
    """Each command, with what the page shows beneath it."""
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            yield example.split("\n", 1)


def run(line):
    words, script = shlex.split(line, comments=True), ""
    if words[0] in ("printf", "yes"):
        feeder, text, _, *words = words
        script = text.replace("\\n", "\n") if feeder == "printf" else f"{text}\n" * 12
    assert words[0] == "deadlog"
    if words[1:2] == ["simulate"]:
        words += ["--games", 1, "--jobs", 1]
    return deadlog(*words[1:], script=script)


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))])
def test_the_commands_of_a_page_run_and_print_what_it_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if page == "balance.md":  # its arguments are checked here, and the bots have tests of their own
        lost = simulation.Result("", won=False, days=1, decisions=0, deaths=(), ending="", fault="")
        monkeypatch.setattr(simulation, "play_game", lambda trial, number: lost)
    for line, shown in examples(page):
        for name in re.findall(r"(?<!-o )\b[\w-]+\.toml", line):
            if not Path(name).exists():
                Path(name).write_text("\n".join(blocks(page, "toml")), "utf-8")
        result = run(line)
        assert result.status == 0, f"{line}\n{result.err}"
        if "simulate" not in line:
            printed = " ".join(result.out.split())
            for part in re.split(r"^\s*\.\.\.$", shown, flags=re.MULTILINE):
                assert " ".join(part.split()) in printed, line


@pytest.mark.parametrize(
    "page", [page for page in PAGES if PAGES[page].parent.name == "rulebooks" and blocks(page, "toml")]
)
def test_a_rulebooks_example_sheet_has_no_faults(page, tmp_path):
    path = tmp_path / "sheet.toml"
    path.write_text(blocks(page, "toml")[0], "utf-8")
    result = deadlog("sheet", path)
    assert result.status == 0, result.err


def test_the_snippet_checks_a_real_chain(tmp_path, monkeypatch, capsys):
    log, snippet = tmp_path / "g.jsonl", tmp_path / "check.py"
    deadlog("new", log, "--gm", "--rules", "d6", script="random Inés\nnote all quiet\n")
    snippet.write_text(blocks("log-format.md", "python")[0], "utf-8")
    monkeypatch.setattr(sys, "argv", [str(snippet), str(log)])
    runpy.run_path(str(snippet))
    assert capsys.readouterr().out.strip() == json.loads(log.read_bytes().splitlines()[-1])["hash"]
    log.write_bytes(log.read_bytes().replace(b"all quiet", b"all noisy"))
    with pytest.raises(AssertionError):
        runpy.run_path(str(snippet))


def test_every_event_type_is_listed():
    table = text_of("log-format.md").split("| About | Types |")[1].split("\n\n")[0]
    assert sorted(re.findall(r"`(\w+)`", table)) == sorted(EVENT_TYPES)


def test_every_command_is_listed():
    assert [name for name in COMMANDS if not re.search(rf"`{name}\b", text_of("commands.md"))] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_every_flag_is_in_the_manual(name):
    manual = "".join(map(text_of, PAGES))
    flags = re.findall(r"--[\w-]+", deadlog(name, "--help").out)
    assert [flag for flag in flags if not re.search(rf"{flag}(?![\w-])", manual)] == []


def test_the_rules_that_a_page_points_to_exist():
    cited = {word for page in PAGES for word in re.findall(r"`rule ([a-z][\w.-]+)`", text_of(page))}
    listed = [f"{rule['id']} {rule['text']}" for rule in json.loads(deadlog("rules", "--json").out)]
    assert cited
    assert [word for word in cited if not any(word in rule for rule in listed)] == []


def test_the_readme_leads_to_every_page():
    linked = {ROOT / link for link in re.findall(r"\]\((docs/[^)#]+\.md)", text_of("front"))}
    assert linked == set(ROOT.glob("docs/**/*.md"))


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", _BLOCK.sub("", text_of(page)))
    for link in re.findall(r"\]\((?!\w+:)([^)]+)\)", prose):
        name, _, anchor = link.partition("#")
        target = PAGES[page].parent / name if name else PAGES[page]
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings], link
