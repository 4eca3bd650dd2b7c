"""Machines and files that go wrong, met through the real file and, where it matters, a real process."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

import pytest

from deadlog.engine.text.files import MAX_BYTES
from deadlog.events.frame import MAX_LINE
from tests.cli.shell import SAMPLES, deadlog, events_in

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, limits and permissions")

EVENING = "random Kit\nhurt kit 1\nnote a quiet night\nsleep\ncheck kit stealth @ 5\nspawn zombie\n"
READERS = [
    ("state",),
    ("state", "--json", "--gm"),
    ("replay", "--detail", "--gm"),
    ("why", "kit"),
    ("why", "1"),
    ("compare", "0"),
    ("audit",),
    *(("export", "--gm", "--format", kind) for kind in ("markdown", "html", "lonelog", "csv")),
]


@pytest.fixture
def log(home):
    assert deadlog("new", "g", "--gm", "--rules", "unisystem", "--seed", 1, script=EVENING).status == 0
    return home / "g.jsonl"


def every_reader():
    return [deadlog(command, "g", *rest) for command, *rest in READERS]


def notes(path):
    return [event["text"] for event in events_in(path) if event["type"] == "noted"]


def files_in(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()
    }


def rewrite(path, change):
    """Change the entries, and make the chain whole again."""
    entries = [json.loads(line) for line in path.read_bytes().splitlines()]
    change(entries)
    previous, lines = "", []
    for entry in entries:
        del entry["hash"]
        body = json.dumps(entry, separators=(",", ":"))[:-1]
        previous = sha256((previous + body).encode()).hexdigest()
        lines.append(f'{body},"hash":"{previous}"}}\n')
    path.write_bytes("".join(lines).encode())


def kit(entries):
    return next(event["character"] for event in entries[1]["events"] if event["type"] == "joined")


def rescue(message):
    """Run the command that a message offers, and give the state of what it made."""
    command, *arguments = message[message.index("deadlog fork") :].split("\n")[0].split()[1:]
    assert deadlog(command, *arguments).status == 0
    assert deadlog("play", arguments[1], script="note again\n").status == 0
    assert deadlog("audit", arguments[1]).status == 0
    return deadlog("state", arguments[1], "--json").json


@contextmanager
def playing(before="", **streams):
    code = f"{before}\nfrom deadlog.cli.main import main; main()"
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
    with subprocess.Popen([sys.executable, "-c", code, "play", "g"], text=True, **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(process, words):
    assert any(words in line and not line.startswith("gm>") for line in process.stdout)


def test_a_second_writer_is_refused_and_a_killed_one_loses_nothing_it_showed(log):
    with playing() as process:
        process.stdin.write("note first\n")
        process.stdin.flush()
        wait_for(process, "first")
        second = deadlog("play", "g", script="note intruder\n")
        assert second.status == 2
        assert "another window" in second.err
        assert {result.status for result in every_reader()} == {0}
        process.stdin.write("".join(f"note {number}.\n" for number in range(300)))
        process.stdin.flush()
        wait_for(process, "20.")
    assert deadlog("play", "g", script="note last\n").status == 0
    _, first, *numbered, last = notes(log)
    assert (first, last) == ("first", "last")
    assert numbered == [f"{number}." for number in range(max(21, len(numbered)))]
    assert deadlog("audit", "g").status == 0


def test_no_reader_repairs_a_torn_line_and_play_keeps_its_bytes(log, home):
    whole = log.read_bytes()
    torn = whole.splitlines()[-1][:-9] + b"\0" * 40  # a power cut may leave zeros
    log.write_bytes(whole + torn)
    before = files_in(home)
    assert {result.status for result in (*every_reader(), deadlog("list"))} == {0}
    assert {path: kept for path, kept in files_in(home).items() if path.name != "campaigns"} == before
    assert "g.jsonl.torn-1" in deadlog("play", "g").err
    assert (log.read_bytes(), (home / "g.jsonl.torn-1").read_bytes()) == (whole, torn)


@posix
def test_a_disk_that_fills_in_the_middle_of_a_line_leaves_the_log_as_it_was(log):
    whole = log.read_bytes()
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({len(whole) + 50},) * 2)"
    with playing(f"import sys; sys.dont_write_bytecode = True; {limit}") as process:
        _, err = process.communicate("hurt kit 1\n")
    assert process.returncode == 2
    assert "That action did not happen" in err
    assert log.read_bytes() == whole


@posix
def test_a_read_only_folder_can_be_read_and_says_why_it_cannot_be_played(log):
    deadlog("state", "g")  # what it needs is loaded while this process may still read anything
    deadlog("play", "g")
    user = os.geteuid()
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name) / "g.jsonl"
        copy.write_bytes(log.read_bytes())
        copy.chmod(0o444)
        copy.parent.chmod(0o555)
        os.seteuid(user or 65534)  # permissions mean nothing to root
        try:
            state, play = deadlog("state", copy), deadlog("play", copy, script="note lost\n")
            new = deadlog("new", copy.with_name("other.jsonl"), "--gm", "--rules", "unisystem")
        finally:
            os.seteuid(user)
        assert (state.status, play.status, new.status) == (0, 2, 2)
        assert "Permission denied. Copy it elsewhere" in play.err
        assert "Permission denied" in new.err
        assert (list(copy.parent.iterdir()), copy.read_bytes()) == ([copy], log.read_bytes())


@posix
def test_a_pipe_that_closes_during_play_stops_it_cleanly(log):
    with playing() as process:
        wait_for(process, "Kit")
        process.stdout.close()
        process.stdin.write("note unheard\n")
        process.stdin.close()
        assert process.wait() == 2
        assert process.stderr.read().startswith("The output was closed")
    assert deadlog("audit", "g").status == 0


@posix
def test_a_hang_up_at_the_prompt_stops_play_cleanly(log, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("LINES", "100")
    ours, theirs = os.openpty()
    heeded = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)"  # even under nohup
    controlled = "import fcntl, os, termios; os.setsid(); fcntl.ioctl(0, termios.TIOCSCTTY, 0)"
    with playing(f"{heeded}; {controlled}", stdin=theirs, stdout=theirs) as process:
        os.close(theirs)
        for awaited, typed in ((b"gm>", b"note before the storm\r"), (b"Note:", b"hurt kit")):
            shown = b""
            while awaited not in shown:
                shown += os.read(ours, 4096)
            os.write(ours, typed)
        os.close(ours)
        assert process.wait(30) == 2
        assert process.stderr.read().endswith("Stopped. Every finished action is saved.\n")
    assert events_in(log)[-1]["text"] == "before the storm"
    assert deadlog("play", "g").status == 0


def test_every_command_names_damage_in_the_middle_and_a_rescue_that_works(log):
    deadlog("play", "g", script="undo\n" * 4)  # these reach back past the damage
    log.write_bytes(log.read_bytes().replace(b"a quiet night", b"a quiet fight"))
    damaged = log.read_bytes()
    for result in (*every_reader(), deadlog("play", "g")):
        assert result.status in (1, 2)
        assert "Entry 3" in result.out + result.err
        assert "deadlog fork g rescued --at 2" in result.out + result.err
    for message in (lambda: deadlog(script="").out, lambda: deadlog("list").out):
        life = rescue(message())["survivors"][0]["pools"]["life"]
        assert life["now"] == life["max"] - 1
    assert log.read_bytes() == damaged


@pytest.mark.parametrize(
    "change",
    [
        lambda entries: entries[0].update(format=99),
        lambda entries: entries[2]["events"].append({"type": "teleported"}),
        lambda entries: entries[2]["events"][0].update(mood="grim"),
        lambda entries: entries[0]["events"][0]["setup"].update(rules="a-sixth"),
    ],
)
def test_every_command_asks_for_an_upgrade_to_read_a_newer_log(log, change):
    rewrite(log, change)
    for result in (*every_reader(), deadlog("play", "g")):
        assert (result.status, "Upgrade" in result.err) == (2, True)


@pytest.mark.parametrize("data", [b"", b"name,blood\nMara,12\n", b'{"a": 1}\n', b"\x89PNG\r\n\0", None])
def test_every_command_says_what_is_not_a_log(home, data):
    path = home / "g.jsonl"
    (path if data is None else home).mkdir(parents=True)
    if data is not None:
        path.write_bytes(data)
    for result in (*every_reader(), deadlog("play", "g"), deadlog("fork", "g", "h", "--at", 0)):
        assert (result.status, "not a deadlog campaign" in result.err) == (2, True)
    assert list(home.iterdir()) == [path]


@pytest.mark.parametrize(
    "change",
    [
        lambda entries: kit(entries).update(attributes={}, scores={}),
        lambda entries: kit(entries).update(pools={}),
        lambda entries: entries[3].pop("aside"),
        lambda entries: entries[2].update(aside=True),
    ],
)
def test_a_log_that_makes_no_sense_is_called_damaged(log, change):
    rewrite(log, change)
    results = [*every_reader(), deadlog("list"), deadlog("play", "g", script="check kit stealth\n")]
    assert not [result for result in results if "of its own" in result.out + result.err]
    assert rescue(deadlog("audit", "g").out)["rules"] == "unisystem"


def test_a_rule_that_trips_on_nonsense_blames_the_entry_that_brought_it(log):
    rewrite(log, lambda entries: kit(entries).update(attributes={}))
    result = deadlog("play", "g", script="check kit stealth\n")
    assert result.status == 2
    assert result.err.startswith("Entry 1 is damaged")
    assert rescue(result.err)["survivors"] == []


def test_nonsense_that_claims_other_rules_is_not_called_our_fault(log):
    rewrite(log, lambda entries: kit(entries).update(attributes={}))
    rewrite(log, lambda entries: [entry.update(revision="earlier") for entry in entries])
    result = deadlog("play", "g", script="check kit stealth\n")
    assert "Entry 1 is the first that they do not confirm" in result.err
    assert rescue(result.err)["survivors"] == []


@pytest.mark.parametrize("part", ["places", "lines"])
def test_a_logged_scenario_that_makes_no_sense_is_called_damaged(home, part):
    deadlog("new", "g", "--rules", "d6", "--seed", 1)
    path = home / "g.jsonl"
    path.write_bytes(path.read_bytes().splitlines()[0])
    rewrite(path, lambda entries: entries[0]["events"][0]["setup"]["script"].pop(part))
    assert deadlog("play", "g", script="\n" * 50).err.startswith("Entry 0 is damaged: its scenario")


def test_somebody_elses_log_puts_no_escape_code_on_the_terminal(log):
    codes = "\x1b]0;title\x07\x9b2J\x1b[31m\r"

    def spoil(value):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(part, dict | list):
                spoil(part)
            elif isinstance(part, str) and key in ("name", "text", "cause", "line", "purpose", "label", "at"):
                value[key] += codes

    rewrite(log, spoil)
    rewrite(log, lambda entries: entries[0]["events"][0]["setup"].update(title=codes, seed=codes))
    looks = "status\nsheet kit\nwhy\nreplay\naudit\nundo\n"
    results = [*every_reader(), deadlog("list"), deadlog(), deadlog("play", "g", script=looks)]
    assert "title" in results[0].out
    for result in results:
        assert not {*codes} - {*"]0;title2J[31m"} & {*(result.out + result.err).replace("\r\n", "\n")}


@pytest.mark.parametrize("name", ["..", ".", "NUL", "a\0b", "x" * 300, " "])
def test_no_command_lets_a_name_leave_the_data_folder(log, home, name):
    before = files_in(home)
    for result in (
        deadlog("new", name, "--gm"),
        deadlog("fork", "g", name, "--at", 1),
        deadlog("play", name),
    ):
        assert (result.status, "cannot name a campaign" in result.err) == (2, True)
    assert files_in(home) == before


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("note " + "x" * 100_000, "10,000"),
        ("roll 999999999d6", "1,000"),
        ("roll " + "(" * 200 + "1" + ")" * 200, "20 levels"),
        ("random " + "x" * 500, "60"),
        ("spawn zombie 9999", "to "),
    ],
    ids=["line", "dice", "nesting", "name", "crowd"],
)
def test_a_line_past_a_limit_is_refused_and_writes_nothing(log, line, limit):
    before = log.read_bytes()
    result = deadlog("play", "g", script=line)
    assert (result.status, limit in result.err) == (1, True), result.err
    assert log.read_bytes() == before


@pytest.mark.parametrize(
    ("command", "text", "limit"),
    [
        *((command, "#" * (MAX_BYTES + 1), "limit of") for command in ("sheet", "scenarios", "table")),
        *((command, "a = " + "[" * 9999, "24 levels") for command in ("sheet", "scenarios")),
        ("sheet", "a." * 99_999 + "a = 1", "24 levels"),
        ("sheet", "a = " + "9" * 9999, "digits"),
        ("scenarios", f'title = "{"x" * 4001}"', "4,000"),
        ("scenarios", "days = 10000", "9999"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_past_a_limit_is_refused(tmp_path, command, text, limit):
    path = tmp_path / "big.toml"
    path.write_text(text, "utf-8")
    result = deadlog(command, path)
    assert result.status in (1, 2)
    assert limit in result.err


@pytest.mark.parametrize("tail", [b"x" * MAX_LINE * 2, b"[" * 99_999], ids=["long", "deep"])
def test_a_logged_line_past_a_limit_is_damage(log, tail):
    log.write_bytes(log.read_bytes() + tail + b"\n")
    assert "Entry 7 is damaged" in deadlog("state", "g").err


def test_a_cached_scenario_gives_the_same_game_and_a_spoiled_one_changes_nothing(home):
    def begun(name):
        deadlog("new", name, "--rules", "d6", "--seed", 1)
        return events_in(home / f"{name}.jsonl")

    first = begun("first")
    assert begun("cached") == first
    (stored,) = (home / "cache").iterdir()
    stored.write_bytes(stored.read_bytes().replace(b"Mara", b"Nora"))
    assert begun("spoiled") == first


def test_a_mission_cannot_begin_in_secret():
    result = deadlog("new", "g", "--gm", "--scenario", "fourteen-days", "--rules", "d6", script="secret go x")
    assert "`go` cannot be secret" in result.err


def test_a_hint_is_not_given_again_on_resuming():
    def tips(result):
        return [line for line in result.out.splitlines() if line.startswith("Tip:")]

    options = ("--rules", "d6", "--seed", 1)
    in_one = tips(deadlog("new", "one", *options, script="\n" * 6 + "quit\n"))
    in_many = tips(deadlog("new", "many", *options, script="quit\n"))
    for _ in range(6):
        in_many += tips(deadlog("play", "many", script="\nquit\n"))
    assert in_many == in_one != []


def sheet_from(text, folder):
    (folder / "sheet.toml").write_text(text, "utf-8")
    return deadlog("sheet", folder / "sheet.toml", "--json")


@pytest.mark.parametrize(
    "title", ["Theo's sheet", "Character sheet: Theo", "Élise made this\n=====\n", "\nTHEO\n-----", "角色卡"]
)
def test_a_title_above_a_sheet_changes_nothing(title, tmp_path):
    clean = (SAMPLES / "theo.toml").read_text("utf-8")
    assert sheet_from(f"{title}\n{clean}", tmp_path).json == sheet_from(clean, tmp_path).json


@pytest.mark.parametrize("slip", ["Pronoun: he", 'Pronoun "he"', "pronoun he", "Days 6"])
def test_a_key_without_its_equals_sign_is_not_taken_for_a_title(slip, tmp_path):
    result = sheet_from(f"{slip}\n{(SAMPLES / 'theo.toml').read_text('utf-8')}", tmp_path)
    assert "line 1" in result.err


def test_an_empty_sheet_says_so(tmp_path):
    assert sheet_from("# nothing yet\n", tmp_path).err.endswith("it is empty.\n")


@pytest.mark.parametrize(
    ("name", "fit"),
    [
        ("Kim 👩\u200d🚒", True),
        ("علی\u200cرضا", True),
        ("Kim \U0001fae9", True),
        ("\u200d", False),
        ("Ki\u202em", False),
    ],
)
def test_a_name_may_hold_joiners_and_new_emoji_but_nothing_that_hides_or_reorders(name, fit, tmp_path):
    result = sheet_from((SAMPLES / "theo.toml").read_text("utf-8").replace("Theo", name), tmp_path)
    assert result.json["name"] == name if fit else "A name is" in result.err


def test_colour_codes_pasted_into_a_script_change_nothing(log):
    assert deadlog("play", "g", script="\x1b[32mnote green\x1b[0m\n").status == 0
    assert notes(log)[-1] == "green"


def test_a_data_folder_that_is_a_file_is_named(home):
    home.parent.mkdir(exist_ok=True)
    home.touch()
    assert f"{home} is not a folder" in deadlog("new", "g", "--gm", "--rules", "d6").err


def test_what_macos_leaves_beside_a_campaign_is_not_listed(log):
    log.with_name("._g.jsonl").write_bytes(b"\0\5\26\7")
    assert [saved["name"] for saved in deadlog("list", "--json").json] == ["g"]
