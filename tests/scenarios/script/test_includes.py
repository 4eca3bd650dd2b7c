import os

import pytest

from deadlog.events.errors import Faults
from deadlog.scenarios.script import includes, library
from tests.scenarios.script.test_checks import FERRY


@pytest.fixture
def load(tmp_path):
    def write_and_load(top, **packs):
        (tmp_path / "game" / "more").mkdir(parents=True, exist_ok=True)
        for name, text in {"ferry": f"{top}\n{FERRY}", **packs}.items():
            (tmp_path / "game" / f"{name}.toml").write_text(text, "utf-8")
        return library.load(str(tmp_path / "game" / "ferry.toml"))

    return write_and_load


def test_packs_build_on_each_other_and_the_scenario_has_the_last_word(load):
    packs = {
        "more/river": 'include = "../base"\nplaces.garage.name = "a shed"\nfoes.eel.name = "conger"',
        "base": 'foes.eel = { like = "fast", name = "eel" }',
    }
    script = load('include = ["more/river.toml", "base"]', **packs)
    assert script["foes"]["eel"] == {"like": ["fast"], "name": "conger"}
    assert script["places"]["garage"]["name"] == "Pym's Garage"


@pytest.mark.parametrize(
    ("top", "packs", "fault"),
    [
        ('include = "a"', {"a": 'include = "b"', "b": 'include = "a"'}, "loop: a.toml → b.toml → a.toml"),
        ('include = "ferry"', {}, "loop: ferry.toml → ferry.toml"),
        ('include = "../a"', {"../a": ""}, "outside the folder of ferry.toml"),
        ('include = "rivr"', {"river": ""}, "Did you mean river?"),
        ('include = "a"', {"a": "fose = 1"}, "a.toml: fose: there is no such field. Did you mean foes?"),
        ('include = "a"', {"a": "= 1"}, "a.toml"),
        ('include = ["a", "b"]', dict.fromkeys("ab", "#" * 1_100_000), "b.toml passes the limit"),
        (
            'include = "p0"',
            {f"p{n}": f'include = "p{n + 1}"' for n in range(60)},
            f"{includes.MAX_PACKS} packs",
        ),
        ('without = "a-fal"', {}, "Did you mean a-fall?"),
    ],
)
def test_a_bad_include_is_named(load, top, packs, fault):
    with pytest.raises(Faults) as raised:
        load(top, **packs)
    assert fault in " ".join(raised.value.faults)


@pytest.mark.skipif(os.name == "nt", reason="a link needs a privilege there")
def test_a_link_does_not_lead_out_of_the_folder(load, tmp_path):
    load("", **{"../outside": ""})
    try:
        (tmp_path / "game" / "link.toml").symlink_to(tmp_path / "outside.toml")
    except OSError:
        pytest.skip("this account may not make links")
    with pytest.raises(Faults, match="outside the folder"):
        load('include = "link"')


def test_a_stock_trouble_is_left_out(load):
    assert load("")["events"].keys() - load('without = "a-fall"')["events"].keys() == {"a-fall"}
