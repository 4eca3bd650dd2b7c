"""The chronicle that a release wrote: three dealt games, the later ones with somebody who returned."""

import shutil
from pathlib import Path

from deadlog.cli import paths
from deadlog.cli.library.chronicle import consult
from deadlog.scenarios.setups import new_setup
from tests.cli.shell import deadlog

PAGES = Path(__file__).parent / "format-2" / "chronicle"


def test_it_is_read_whole_and_the_next_deal_goes_by_it():
    shutil.copytree(PAGES, paths.library_folder("chronicle"), dirs_exist_ok=True)
    result = deadlog("chronicle", "--json")
    told = result.json
    assert (result.err, [one["ending"]["won"] for one in told["campaigns"]]) == ("", [True] * 3)
    assert sorted(one["name"] for one in told["dead"]) == ["Otis", "Pike", "Sol", "Vince"]
    living = [one["name"] for one in told["living"]]
    assert (len(living), living.count("Wren"), living.count("Nkechi")) == (13, 1, 1)
    setup = consult(new_setup(scenario="fourteen-days", start="dealt"))
    assert (setup.seen["campaign:any"], setup.seen["card:the-mill"]) == (3, 1)
    assert [one.alive for one in setup.returning] == [False, True]
