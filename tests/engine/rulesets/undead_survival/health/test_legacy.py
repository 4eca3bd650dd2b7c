from pathlib import Path

import pytest

from tests.cli.shell import deadlog

INES = Path(__file__).parents[1] / "samples" / "ines.toml"
SCHOOL = """
title = "The School"
days = 9
start = { party = ["mara", "dev", "june"], leads = ["school"] }
pressure.stories = { dawn = 0, road = 0, arrive = 0, search = 0, evening = 0, night = 0 }
stores.food.start = 90
places.school = { name = "the school", mission = "survivors", zombies = -20 }
endings.lived = { won = true, reason = "You lived.", when = "day > 9" }
"""


@pytest.mark.rule("undead.legacy")
def test_a_survivor_lost_at_a_table_is_rescued_in_a_later_solo_game(tmp_path):
    death = f'add "{INES.as_posix()}"\nawaken ines flinch\nhurt ines 12 arm\nkill ines\n1\n'
    assert deadlog("new", "first", "--gm", "--rules", "undead-survival", script=death).status == 0
    scenario = tmp_path / "school.toml"
    scenario.write_text(SCHOOL, encoding="utf-8")
    start = ("new", "later", "--rules", "undead-survival", "--scenario", scenario, "--seed", "7")
    played = deadlog(*start, script="go school\nsheet ines\n")
    assert (played.status, played.err) == (0, "")
    assert "Flinch" in played.out.partition("sheet ines")[2]
    ines = deadlog("state", "later", "--json").json["survivors"][-1]
    assert (ines["name"], ines["pools"]["hp"], ines["conditions"]) == ("Inés", {"now": 25, "max": 25}, [])
    assert deadlog("audit", "later").status == 0
