"""An amended campaign is the one that the right command would have made, given the same dice.

`python -m tests.engine.amend.test_amend_properties 500` tries that many evenings under each rulebook.
"""

import sys
from collections import Counter, defaultdict
from contextlib import suppress
from random import Random
from unittest.mock import patch

import pytest
from attrs import evolve

from deadlog.engine.amend.amending import deeds_from
from deadlog.engine.amend.keeping import rolls_in
from deadlog.engine.core import dice
from deadlog.engine.core.timeline import fold
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.errors import Refusal
from tests.cli.prompt import Prompt

TABLE = ("random Kit", "random Lou", "spawn zombie 2", "stock food 9", "fight")
LINES = (
    *("attack kit z1", "attack lou z2", "attack z1 kit", "attack z2 lou", "foes", "foes", "next", "auto"),
    *("hurt all 1d4", "hurt foes 1d6", "secret hurt lou 1d4", "heal kit 1d4", "kill z1", "spawn zombie"),
    *("secret spawn zombie", "reveal all", "absent lou", "present all", "endfight", "sleep", "endsession"),
    *("give kit called rope", "give kit called map", "take kit map", "treat lou kit", "secret infect kit"),
)


def play(prompt, line, answer):
    prompt.type(line)
    while question := prompt.state.question:
        prompt.campaign.choose(answer(question))


def rolls_by_line(prompt, first):
    """The faces of each roll, by the entry that first played its command and by what it was for."""
    found = defaultdict(list)
    for deed in deeds_from(prompt.campaign.log, first):
        for roll in (roll for step in deed.steps for roll in rolls_in(step.entry.events)):
            found[deed.command.again or deed.seq, roll.who, roll.rule, roll.purpose].append(roll)
    return found


def apart_from_counters(position):
    return [evolve(state, dice=0, secret_dice=0) for state in (position.state, position.seen)]


def an_evening(rules, seed):
    """Gives a count of what it put to the test."""
    random = Random(f"{rules}{seed}")
    amended, right = (Prompt(rules=rules, seed=str(seed)) for _ in range(2))
    for line in TABLE:
        for prompt in (amended, right):
            play(prompt, line, lambda question: question.default)
    played = {}
    while len(played) < 7:
        seq, line = amended.campaign.timeline.entries, random.choice(LINES)
        with suppress(Refusal):
            play(amended, line, lambda question: random.choice(question.options).key)
            played[seq] = line
    first, wrong = min(played), amended.campaign.position
    old_rolls = rolls_by_line(amended, first)
    old_answers = answers_by_line(amended, first)
    while not amended.state.question:
        played[first] = random.choice(LINES)
        with suppress(Refusal):
            amended.type(f"amend {first} {played[first]}")
    start = amended.campaign.timeline.entries + 1
    amended.type("y")

    tried = Counter(changed=apart_from_counters(amended.campaign.position) != apart_from_counters(wrong))
    for key, rolls in rolls_by_line(amended, start).items():
        for old, new in zip(old_rolls[key], rolls, strict=False):
            if old.sides == new.sides and key[0] != first:
                assert new.faces == old.faces, key
                tried["dice"] += len(new.faces)
    answers = answers_by_line(amended, start)
    tried["later"] += len(answers) - 1
    for seq, given in answers.items():
        for text in dict(given).keys() & dict(old_answers[seq]).keys():
            assert dict(given[::-1])[text] == dict(old_answers[seq][::-1])[text]

    faces = {"game": [], "secret": []}
    for roll in (
        roll for entry in amended.entries for roll in rolls_in(entry.events) if not first <= entry.seq < start
    ):
        faces[roll.stream] += roll.faces
    with patch.object(
        dice, "seeded_die", lambda _, stream, at, sides: min([*faces[stream][at:], 1][0], sides)
    ):
        for seq, line in played.items():
            with suppress(Refusal):
                right.type(line)
                tried["typed"] += 1
                for _, key in answers.get(seq, ()):
                    right.campaign.choose(key)
    assert apart_from_counters(amended.campaign.position) == apart_from_counters(right.campaign.position)
    assert tried["typed"] == len(answers)  # the same lines apply, and the same are dropped
    assert fold(amended.campaign.log).position == amended.campaign.position
    amended.type("undo")
    assert amended.campaign.position == wrong
    assert amended.audit().faults == ()
    return tried


def answers_by_line(prompt, first):
    return {
        deed.command.again or deed.seq: [
            (step.before.state.question.text, step.entry.command.args["answer"]) for step in deed.steps[1:]
        ]
        for deed in deeds_from(prompt.campaign.log, first)
    }


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_an_amended_campaign_is_what_the_right_command_would_have_made(rules):
    tried = sum((an_evening(rules, seed) for seed in range(3)), Counter())
    assert tried["changed"] >= 2
    assert tried["later"] >= 12
    assert tried["dice"] > 5


def with_real_dice(rules, seed):
    """A harmless amendment changes no later roll or answer, and any other leaves a log that passes."""
    random = Random(f"{rules}{seed}")
    table = Prompt("stock medkits 1", rules=rules, seed=str(seed))
    for line in (*TABLE[:-1], random.choice(["dice players", "dice players", "dice typed"]), "fight"):
        play(table, line, lambda question: question.default)
    for line in random.choices(LINES[:9], k=5):
        with suppress(Refusal):
            table.type(line)
        while asked := table.state.question:
            faces = [] if asked.options else [random.randint(1, die.sides) for die in asked.dice]
            table.campaign.choose(random.choice(asked.options).key if asked.options else "", tuple(faces))
    before, end = table.state, table.campaign.timeline.entries
    table.type("amend 1 stock medkits 1\ny")
    assert table.state == before
    table.type("undo")
    made = 0
    for _ in range(60):
        try:
            table.type(f"amend {random.randint(7, end - 1)} {random.choice(['@ 1', '@ 4', '1'])}")
        except Refusal:
            continue
        table.type("y\nundo")
        assert table.state == before
        if (made := made + 1) == 2:
            break
    assert table.audit().faults == ()
    return made


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_real_dice_and_lists_of_offers_are_played_again(rules):
    assert with_real_dice(rules, 0) == 2


if __name__ == "__main__":
    for rules in RULESET_IDS:
        for seed in range(int(sys.argv[1])):
            try:
                an_evening(rules, seed)
                with_real_dice(rules, seed)
            except AssertionError as error:
                print(rules, seed, "line", error.__traceback__.tb_next.tb_lineno, error)
