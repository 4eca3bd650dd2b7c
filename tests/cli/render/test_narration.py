import pytest

from deadlog.cli.render.narration import packed, tell, word_roll
from deadlog.engine.core.keys import Counter
from deadlog.engine.mechanics import cast, changes
from deadlog.engine.text.words import verbatim
from deadlog.events.campaign import GmSeatChanged
from deadlog.events.characters import DamageTaken, Died, Exerted
from deadlog.events.fights import Moved
from deadlog.events.records import Condition, Modifier
from deadlog.events.rolls import Checked
from tests.support import Table


def check(**fields):
    usual = {"sides": (12,), "faces": (9,), "total": 11, "target": 7, "modifiers": (Modifier("Stealth", 2),)}
    return Checked(**{**usual, **fields}, counter=0, purpose="stealth", outcome="success")


@pytest.mark.parametrize(
    ("roll", "labels", "words"),
    [
        (check(), False, "[Stealth d12:9 +2 = 11, needed 7]"),
        (check(), True, "[Stealth d12:9 +2 Stealth = 11, needed 7]"),
        (check(sides=(12, 12), faces=(9, 3), dropped=(1,)), False, "[Stealth 2d12:9,(3) +2 = 11, needed 7]"),
        (check(reroll=True), False, "[Stealth again d12:9 +2 = 11, needed 7]"),
        (
            check(
                sides=(100,),
                total=9,
                target=40,
                under=True,
                modifiers=(Modifier("skill", 60), Modifier("dark", -20)),
            ),
            True,
            "[Stealth d100:9, needed 40 or less (60 skill -20 dark)]",
        ),
        (
            check(
                sides=(), faces=(), reroll=True, modifiers=(Modifier("as rolled", 9), Modifier("Karma", 2))
            ),
            False,
            "[Stealth 9 as rolled +2 Karma = 11, needed 7]",
        ),
    ],
)
def test_a_roll_in_words(roll, labels, words):
    assert word_roll(roll, labels=labels) == words


def told(act, *, solo=False, gm=False, detail=False):
    table = Table("unisystem")
    for line in ("random Kit role scout", "random Bo role scout", "spawn zombie"):
        table.do(line)
    for who in ("kit", "bo"):
        for value in ("max life", "life", "max endurance", "endurance"):
            table.do(f"set {who} {value} 20 for round numbers")
    if solo:
        table.run(lambda play: play.emit(GmSeatChanged(gm=False)))
    steps = []
    record = table.campaign.timeline.record
    table.campaign.timeline.record = lambda step: (steps.append(step), record(step))
    table.run(act)
    return [line.text for step in steps for line in packed(tell(step, table.rules, gm=gm, detail=detail))]


def test_one_persons_changes_share_a_line_and_so_does_one_change_to_several():
    def mauled(play):
        changes.drain(play, DamageTaken, "kit", "life", 2, rule="", cause="a fall")
        play.add(Counter("falls", "day").of("kit"))
        changes.drain(play, Exerted, "kit", "endurance", 1, rule="", cause="a fall")
        for who in ("kit", "bo"):
            changes.drain(play, Exerted, who, "endurance", 3, rule="", cause="running")

    assert told(mauled) == [
        "Kit: Life 20 -> 18, Endurance 20 -> 19 (a fall)",
        "Endurance: Kit 19 -> 16, Bo 20 -> 17 (running)",
    ]


def test_a_solo_game_leaves_foes_and_quiet_things_to_the_prose():
    def kill(play):
        with play.quietly():
            play.roll(6, purpose="damage", rule="")
            play.detail(verbatim("A swing."))
        changes.drain(play, DamageTaken, "z1", "life", 2, rule="")
        changes.afflict(play, "kit", Condition("counter"), rule="")
        play.emit(Died(who="z1", cause="a blow"))
        play.say(verbatim("It drops."))

    assert told(kill, solo=True) == ["It drops."]
    assert told(kill)[1:] == ["z1 is destroyed.", "It drops."]
    assert len(told(kill, solo=True, detail=True)) == 5


def test_a_persons_further_rolls_share_the_row_of_their_check():
    def hit(play):
        play.faces.extend([5, 3, 2])
        play.check([8], purpose="clubs", rule="", who="kit", target=4)
        play.roll(6, purpose="damage", rule="", who="kit")
        play.roll(6, purpose="damage", rule="", who="bo")

    assert told(hit) == ["Kit [Clubs d8:5, needed 4] success [Damage d6:3]", "Bo [Damage d6:2]"]


def test_a_horde_arrives_on_one_line():
    assert told(lambda play: [cast.spawn(play) for _ in range(12)]) == [
        "Enter 12 of them, z2 to z13 (zombie)."
    ]


def test_secrets_are_marked_for_the_gm_and_absent_for_players():
    def curse(play):
        changes.afflict(play, "kit", Condition("curse", "cursed", secret=True), rule="")

    assert told(curse, gm=True) == ["GM ONLY: Kit: cursed"]
    assert told(curse, detail=True) == []


def test_an_explosion_adds_a_face_and_no_die():
    def shot(play):
        play.faces.extend([6, 6, 1, 5])
        play.roll(6, 2, purpose="damage", rule="", explode_on=6)

    assert told(shot) == ["[Damage 2d6!:6,6,1,5 = 18]"]


def test_one_move_is_one_line():
    def lurch(play, far=3):
        for other, distance in (("kit", 9), ("kit", 3), ("bo", far)):
            play.emit(Moved(who="z1", other=other, distance=distance))

    assert told(lurch) == ["z1 to Kit and Bo: distance 3"]
    assert told(lambda play: lurch(play, 5)) == ["z1 to Kit: distance 3; to Bo: distance 5"]
    assert len(told(lurch, detail=True)) == 3


def test_a_condition_does_not_break_up_the_story_of_a_night():
    def night(play):
        for who in ("kit", "bo"):
            changes.drain(play, DamageTaken, who, "life", 2, rule="", cause="cold")
            changes.afflict(play, who, Condition("groggy", "groggy"), rule="")

    assert told(night, solo=True) == ["Life: Kit 20 -> 18, Bo 20 -> 18 (cold)", "Kit and Bo: groggy"]
