from contextlib import closing
from functools import partial

import pytest

from deadlog.cli.library import legacies
from deadlog.cli.repl.interpreter import Interpreter
from deadlog.engine.core.verbs import Verb
from deadlog.events.campaign import Bequeathed, Inherited
from deadlog.events.records import Setup
from deadlog.scenarios.games import create, reopen

LATER = Setup(rules="unisystem", seed="later")


def sit(campaign, path, line, event=None):
    with closing(campaign):
        campaign.game.verbs["it"] = Verb("it", lambda play: play.emit(event))
        Interpreter(campaign, path, lambda line, hang: None, partial(legacies.keep, campaign, path)).feed(
            line
        )


@pytest.mark.parametrize("key", ["", "../../out", "con"])
def test_a_bequest_is_filed_for_other_seeds_until_it_is_undone(key, tmp_path, home):
    path, setup = tmp_path / "g.jsonl", Setup(rules="unisystem", seed="first", gm=True)
    sit(create(path, setup), path, "it", Bequeathed(who="kit", legacy={"karma": 3}, key=key))
    ((filed_as, legacy),) = legacies.available(LATER).items()
    assert legacy == {"karma": 3} and filed_as.startswith(key or "kit")
    assert [found.parent for found in home.rglob("*.json")] == [home / "library" / "unisystem"]
    assert legacies.available(setup) == {}
    sit(reopen(path), path, "undo")
    assert legacies.available(LATER) == {}
    sit(reopen(path), path, "redo")
    assert legacies.available(LATER) == {filed_as: legacy}


def test_a_used_up_legacy_leaves_the_library_and_an_undo_returns_it(tmp_path):
    first, second = tmp_path / "1.jsonl", tmp_path / "2.jsonl"
    bequest = Bequeathed(who="kit", legacy={"karma": 3}, key="kit")
    sit(create(first, Setup(rules="unisystem", gm=True)), first, "it", bequest)
    heir = Setup(rules="unisystem", seed="heir", gm=True, legacies=legacies.available(LATER))
    sit(create(second, heir), second, "it", Inherited(key="kit", who="bo", used_up=True))
    assert legacies.available(LATER) == {}
    sit(reopen(second), second, "undo")
    assert legacies.available(LATER) == {"kit": {"karma": 3}}


@pytest.mark.parametrize("text", ["", "[1]", '{"key": "a"}', '{"key": "a", "legacy": 3}'])
def test_a_spoiled_file_is_named_and_left_out(text, home, capsys):
    (home / "library" / "unisystem").mkdir(parents=True)
    (home / "library" / "unisystem" / "kit.json").write_text(text)
    assert legacies.available(LATER) == {}
    assert "kit.json" in capsys.readouterr().err
