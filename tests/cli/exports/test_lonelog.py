import re

import pytest

from deadlog.cli.exports import export
from deadlog.cli.exports.shorthand import roll_line
from deadlog.cli.render.narration.numbers import label
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.records import Modifier
from deadlog.events.rolls import Checked
from tests.cli.stories import evening, solo, table

NOTATION = re.compile(r"@[ (]|\? |d: |tbl: |=> |\[/?[A-Za-z]+[:\]]|\([a-z]+: |Rd[0-9]+$|$")
TAG = re.compile(r"\[([A-Za-z]+):([^\]]*)\]")


def lonelog(campaign, *, gm=False):
    return export(campaign.log, "lonelog", gm=gm).decode()


def notation(campaign, *, gm=False):
    blocks = re.findall(r"^```\n(.*?)^```$", lonelog(campaign, gm=gm), re.MULTILINE | re.DOTALL)
    return [line for block in blocks for line in block.splitlines()]


def test_sessions_and_scenes_are_headings_under_a_campaign_header():
    text = lonelog(evening())
    assert text.startswith('---\ntitle: "A campaign of Zombocalypse"\nruleset: "Zombocalypse"\n')
    assert re.findall("^##.*", text, re.MULTILINE) == [
        "## Session 1",
        "### S1 *Day 1*",
        "### S2 *Day 2*",
        "### S3 *Day 3*",  # the awards
        "## Session 2",
        "### S4 *Day 3*",
    ]
    assert "```\n\nWe found the school at dusk.\n\n```" in text


def test_asides_take_the_notations_own_forms():
    campaign = table(
        "oracle 35% Is the door locked? @ 60 20",
        "roll 2d6+1 vs 8 # the gate @ 3 4",
        "clock add The horde 6",
        "clock tick The horde",
        "thread add Find the bus",
        "thread close Find the bus",
        "note a remark",
        "secret note a secret",
    )
    assert notation(campaign, gm=True) == [
        "? Is the door locked? (35%)",
        "d: d100=60 vs 35 -> No",
        "d: the gate 2d6+1=8 vs 8 -> Success",
        "[Clock:The horde 0/6]",
        "[Clock:The horde 1/6]",
        "[Thread:Find the bus|Open]",
        "[Thread:Find the bus|Open>Closed]",
        "(note: a remark)",
        "(note: a secret) (gm: secret)",
    ]


@pytest.mark.parametrize(
    ("fields", "line"),
    [
        ({"sides": (6,), "faces": (5,), "total": 5}, "d6=5 vs TN 7 -> Fail"),
        (
            {"sides": (6, 6), "faces": (4, 3), "total": 8, "outcome": "partial",
             "modifiers": (Modifier("Hard", 2), Modifier("wounded", -1))},
            "+[Hard 2] -[wounded 1] 2d6+1[4, 3]=8 vs TN 7 -> Partial success",
        ),
        ({"sides": (8, 8), "faces": (2, 6), "dropped": (0,), "total": 6}, "2d8kh1[2d, 6]=6 vs TN 7 -> Fail"),
        ({"sides": (100,), "faces": (42,), "total": 42, "under": True}, "d100=42 vs 7 -> Fail"),
        ({"sides": (), "faces": (), "total": 6}, "6 vs TN 7 -> Fail"),
    ],
)  # fmt: skip
def test_a_roll_reads_label_context_dice_total_target_outcome(fields, line):
    check = Checked(**{"purpose": "search", "counter": 0, "target": 7, "outcome": "failure", **fields})
    assert roll_line(check, "") == f"d: Search {line}"


def test_a_fight_that_is_still_going_on_is_closed():
    lines = notation(table("random Mara", "spawn zombie", "fight"))
    assert "[COMBAT]" in lines
    assert lines[-1] == "[/COMBAT]"


def test_users_words_are_never_notation():
    words = "x) [PC:Mara|dead] => @(Mara) quits d: d6=6 -> Success ? ```"
    lines = notation(table('random "A|B] [N:C"', f"note {words}", f"thread add {words}"))
    assert [kind for line in lines for kind, _ in TAG.findall(line)] == ["PC", "Thread"]
    assert TAG.search(lines[0])[2].split("|")[0] == "A¦B⟧ ⟦N꞉C"
    assert not re.search(r"\).|[-=]>| [@?]| d:|`", lines[1])


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_every_line_is_notation_and_the_tags_add_up_to_the_state(rules):
    campaign = solo(rules)
    lines = notation(campaign)
    assert [line for line in lines if not NOTATION.match(line)] == []
    assert lines.count("[COMBAT]") == lines.count("[/COMBAT]")
    numbers = {}
    for _, body in TAG.findall("\n".join(lines)):
        name, *values = body.split("|")
        for value in values:
            if found := re.fullmatch(r"(.+) (-?[0-9]+)|(×)[0-9]+>([0-9]+)", value):
                numbers[name, found[1] or found[3]] = int(found[2] or found[4])
            elif found := re.fullmatch(r"(.+?)([-+][0-9]+)", value):
                numbers[name, found[1]] = numbers.get((name, found[1]), 0) + int(found[2])
    assert numbers["Meals", "×"] == campaign.view.stores["food"]
    for who in campaign.view.survivors:
        for key, pool in who.pools.items():
            assert numbers.get((who.name, label(campaign.game.rules, key)), 0) == pool.now
