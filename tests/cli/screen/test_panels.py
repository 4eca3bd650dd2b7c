"""What each panel shows of a moment."""

from functools import cache

import pytest
from attrs import evolve

from deadlog.cli.render.story.standing import Gauge
from deadlog.cli.repl import terms
from deadlog.cli.screen.panels.parts import figure, meter, sight
from deadlog.cli.screen.panels.side import side_panel
from deadlog.cli.screen.rows import length
from deadlog.cli.terminal.output import plain
from deadlog.engine.core.timeline import Position
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.records import Pool
from deadlog.scenarios.games import in_memory
from deadlog.scenarios.script.library import shipped
from deadlog.scenarios.setups import new_setup
from deadlog.scenarios.solo import keys, scenes, views
from deadlog.scenarios.solo.siege import posts
from tests.cli.stories import table, type_in


def drawn(position, before=None, *, gm=False, columns=26, height=29, planning=False):
    rows = side_panel(sight(position, before or position, gm=gm), columns, planning=planning).rows(height)
    assert len(rows) <= height
    assert max(map(length, rows)) <= columns
    return [" ".join(plain(row).replace("─", "").split()) for row in rows if row]


def at(state, **changes):
    state = evolve(state, **changes)
    return Position(state, state)


@cache
def morning(scenario="fourteen-days", rules=None):
    campaign = in_memory(new_setup(scenario=scenario, rules=rules, seed="panels"))
    campaign.resume()
    return campaign.state


@pytest.mark.parametrize(
    ("now", "style", "filled"),
    [
        (0, "bad", 0),
        (1, "bad", 1),
        (25, "bad", 2),
        (26, "warning", 2),
        (50, "warning", 4),
        (51, "good", 4),
        (99, "good", 7),
        (100, "good", 8),
    ],
)
def test_a_bar_is_empty_or_full_only_when_the_gauge_is(now, style, filled):
    assert meter(Gauge("", now, 100), 8) == [(style, "■" * filled), ("dim", "·" * (8 - filled))]


def test_a_figure_that_moved_stands_out_without_colour_too():
    assert [figure("5", 5, was) for was in (None, 5, 4, 6)] == [
        ("", " 5"),
        ("", " 5"),
        ("good changed", " 5▲"),
        ("bad changed", " 5▼"),
    ]
    assert figure("5", 5, 4, harmful=True) == ("bad changed", " 5▲")


def test_the_day_shows_the_party_the_stores_the_danger_and_the_goals():
    before = morning()
    mara = before.characters["mara"]
    hurt = evolve(mara, pools={**mara.pools, "blood": Pool(8, 20), "spirit": Pool(12, 12)})
    cast = {**before.characters, "mara": hurt, "dev": evolve(before.characters["dev"], fate="dead")}
    stores = {"food": 18, "rumor": 4, "ammo": 0}
    now = at(before, characters=cast, stores=stores, complications=3, sanctuary={"wall": 10, "radio": 99})
    rows = drawn(now, at(before, stores={"food": 18, "ammo": 2}, complications=1))
    assert rows[:3] == ["Party Blood Spirit", "Mara ■■··· 8▼ ■■■■■ 12", "Karma 3, machete, roofer"]
    assert {"Dev dead", "Food 3 days Wall 10", "Ammo 0▼ Rumor 4▲", "✓ Repair the radio"} <= set(rows)
    assert any(row.endswith("GM points 3▲") for row in rows)
    assert any(row.startswith("Goals 1 of") for row in rows)


@pytest.mark.parametrize(("days", "words"), [(2, "in 2 days"), (1, "tomorrow"), (0, "TONIGHT")])
def test_the_horde_is_counted_down(days, words):
    coming = views.danger(morning())
    assert f"Horde of {coming.horde} {words}" in drawn(at(morning(), day=coming.night - days))


@pytest.mark.parametrize(
    ("hour", "name"),
    [(5, "night"), (6, "morning"), (11, "morning"), (12, "afternoon"), (18, "evening"), (22, "night")],
)
def test_the_hours_have_names(hour, name):
    assert views.time_of_day(evolve(morning(), clock=(24 + hour) * 3600)) == name


def test_planning_shows_the_town_and_so_does_a_tall_screen():
    now = at(morning())
    planning = drawn(now, planning=True, columns=45)
    assert planning[0] == "Town"
    assert "[Market]" in planning[3]
    assert "Okafor's Grocery lead" in planning
    assert ["Town" in drawn(now, columns=45, height=height) for height in (21, 42)] == [False, True]


def test_a_siege_shows_each_post_and_who_holds_it():
    state = morning()
    first, second = posts.ids(state)[:2]

    def besieged(wall):
        counts = {
            keys.WAVE: 1,
            keys.WAVES: 2,
            keys.TO_COME: 4,
            keys.POST_STRENGTH.about(first): wall,
            keys.POST_STRENGTH.about(second): 9,
            keys.POST_DEAD.about(first): 30,
            keys.POSTED.of(state.characters["mara"]): 1,
        }
        day = {f"{key.owner} {key.name}": count for key, count in counts.items()}
        return at(state, scene=scenes.HORDE, tallies={**state.tallies, "day": day})

    assert drawn(besieged(1), columns=26, height=6)[:2] == ["Wall Dead Fall", "big do… 1 30 100% M"]
    rows = drawn(besieged(1), besieged(5), columns=45)
    assert rows[:4] == [
        "Wave 1 of 2 4 to come",
        f"{posts.name_of(state, 0)} Wall 1▼",
        "30 dead, 100% falls, Mara",
        f"{posts.name_of(state, 1)} Wall 9",
    ]
    assert rows[rows.index("the reserve") + 1] == "Dev, June"


def test_the_tracker_tells_a_gm_what_it_keeps_from_the_players():
    secrets = ("secret mark ann feverish", "secret spawn zombie called Lurker", "secret thread add The mole")
    campaign = table(
        "random Ann", "spawn zombie called Postman", "clock add Dawn 4", "clock tick Dawn", *secrets, "fight"
    )
    gm, players = ("\n".join(drawn(campaign.position, gm=gm, columns=45)) for gm in (True, False))
    for secret in ("GM ONLY: feverish", "Lurker GM ONLY", "GM ONLY: The mole", "Postman Head "):
        assert (secret in gm, secret.replace("GM ONLY", "").strip(": ") in players) == (True, False), secret
    for public in ("Round 1 1 foe", "z1 Postman", "Dawn ■··· 1/4", "actions 2+1"):
        assert public in gm and public in players, public
    acting = campaign.state.characters[campaign.state.fight.acting]
    assert [acting.name in row for row in gm.split("\n") if row.startswith("▸")] == [True]


def test_a_crowd_is_cut_short_and_the_party_never_is():
    campaign = table("random Ann", "random Bo", "spawn zombie 20", "fight", rules="d6")
    rows = drawn(campaign.position, gm=True, height=8)
    assert (rows[-1], sum("■" in row for row in rows)) == ("and 17 more", 2)
    type_in(campaign, "endfight")
    assert "Foes about 20" in drawn(campaign.position, gm=True)


def test_the_latest_handout_comes_first():
    state = table().state
    rows = drawn(at(state, shown={"a": "An old map", "b": "A rota with every name crossed out"}))
    assert rows == [
        "Party",
        "Nobody yet",
        "Handouts",
        "▸ A rota with every name",
        "crossed out",
        "▸ An old map",
    ]


@pytest.mark.parametrize(
    ("scenario", "rules"),
    [*(("fourteen-days", rules) for rules in RULESET_IDS), *((script.id, None) for script in shipped())],
)
def test_every_figure_on_the_first_morning_has_a_meaning(scenario, rules):
    state = morning(scenario, rules)
    rows = drawn(at(state), columns=45, height=21)
    labels = [
        *rows[0].split()[1:],
        *(one.label for one in views.holdings(state)),
        "Threat",
        "GM points",
        "Horde",
    ]
    assert [label for label in labels if not terms.named(state, label)] == []
