"""A rule's whole effect as one line, so that a table can hold many.

A story is "SETUP | STEP; STEP". The setup is words: `solo`, `perk.fit`, `karma=1`, `option:bid`, `gear:axe`.
A step is a typed line, an answer ("> reroll @ 8"), or one of CALLS (".attempt search @ 5"). In solo play the
typed lines before a " / " are a GM's. What the last step did is compared, with `~` before anything quiet.
"""

import pytest

from deadlog.engine.core.state import DAY
from deadlog.engine.mechanics import cast, clock, turn_order
from deadlog.engine.rulebook.vocabulary import Night
from deadlog.engine.rulesets.zombocalypse.health import infection
from deadlog.engine.rulesets.zombocalypse.morale import spirit
from deadlog.events import characters
from deadlog.events.base import Change
from deadlog.events.campaign import Narrated
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Checked, Rolled
from tests.engine.rulesets.zombocalypse.support import Scene, jobs_of, solo

CALLS = {
    "attempt": lambda play, task: play.rules.checks.attempt(play, play["ann"], task),
    "shake": lambda play, shock: spirit.shake(play, "ann", shock),
    "scratch": lambda play: infection.expose(play, "ann", "scratch"),
    "lose": lambda play, amount: spirit.lose(play, "ann", int(amount), rule="", cause=""),
    "job": lambda play, key: jobs_of(play)[key].act(play),
    "days": lambda play, days: clock.pass_time(play, int(days) * DAY),
    "week": clock.end_session,
    "evening": lambda play: play.rules.days.evening(play, play.state.survivors),
    "venture": lambda play: play.rules.days.venture_in(play, play.state.survivors),
    "stagnate": lambda play: spirit.weigh_the_day(play, "ann", Night({}, progress=False)),
    "fight": lambda play: turn_order.begin(play, [*play.state.survivors, cast.spawn(play, "weak")]),
    "bond": lambda play, by: play.rules.bonds.shift(play, play["ann"], play["bob"], int(by)),
}


def _number(event):
    names = (getattr(event, name, "") for name in ("who", "pool", "score", "attribute", "skill", "other"))
    what = ".".join(filter(None, names)) or getattr(event, "store", "") or getattr(event, "work", event.tag)
    mark = {characters.MaximumChanged: ".max", characters.PointsSpent: ".paid"}.get(type(event), "")
    return f"{what.partition('_changed')[0]}{mark}{event.after - event.before:+}"


def _token(event, now):
    match event:
        case Narrated():
            winner = f":{event.text.values['who'].id}" if event.text.key == "wins-contest" else ""
            return event.text.key + winner + "!" * (event.style == "warning")
        case Rolled():
            dice = "".join(f"d{sides}" for sides in event.sides)
            end = f"/{event.target}:{'pass' if event.passed else 'fail'}" if type(event) is Checked else ""
            return f"{event.who}:{'re-' * event.reroll}{dice}={event.total}{end}"
        case Change() if event.tag not in ("tallied", "time_passed"):
            return _number(event)
        case characters.ConditionGained(condition=held):
            lasts = f"@{(held.until - now) // 60}m" if held.until else ""
            return f"{event.who}+{held.id}{f'={held.level}' * bool(held.level)}{lasts}"
        case characters.ConditionEnded():
            return f"{event.who}-{event.condition}"
        case characters.TraitGained() | characters.TraitLost():
            return f"{event.who}{'+' if event.tag == 'trait_gained' else '-'}{event.trait[5:]}"
        case characters.AbilityUsed() | characters.LeftPlay() | characters.ItemChanged():
            return event.tag
    return ""


def _option(option):
    stakes = ",".join(str(stake.amount) for stake in option.stakes)
    return option.key + f"({stakes})" * bool(stakes) + "*" * (option.tone == "bold")


def trace(scene):
    tokens = [(_token(event, scene.state.clock), getattr(event, "quiet", False)) for event in scene.events]
    told = ["~" * quiet + token for token, quiet in tokens if token]
    if question := scene.state.question:
        told += [f"?{question.text.key}", *(_option(one) for one in question.options if one.key != "no")]
    return " ".join(told)


def _scene(setup, laid):
    words = setup.split()
    ann = {word.split("=")[0]: int(word.split("=")[1]) for word in words if word[-1].isdigit()}
    ann["traits"] = " ".join(word for word in words if word.startswith(("perk.", "flaw.")))
    ann["gear"] = [word[5:] for word in words if word.startswith("gear:")]
    options = [word[7:] for word in words if word.startswith("option:")]
    return solo(*laid, options=options, **ann) if "solo" in words else Scene(*options, **ann)


def _take(scene, step):
    words, _, faces = step[1:].partition("@")
    faces = [int(face) for face in faces.split()]
    if step.startswith(">"):
        scene.choose(words.strip(), faces)
        return
    if scene.state.question:
        scene.decline()
    if step.startswith("."):
        name, *arguments = words.split()
        scene.run(lambda play: CALLS[name](play, *arguments), faces)
    else:
        scene.do(step)


def played(story):
    setup, _, steps = story.partition("|")
    laid, _, steps = steps.rpartition(" / ")
    scene = _scene(setup, [step.strip() for step in laid.split(";") if step.strip()])
    for step in steps.split(";"):
        _take(scene, step.strip())
    return scene


def stories(text):
    """A test of each story in the text, which is followed by "=>" and its trace, or "refused: WHY"."""
    lines = text.replace("\n    ", " ").strip().splitlines()
    rows = [[part.strip() for part in row.split("=>")] for row in lines]

    @pytest.mark.parametrize(("story", "expected"), rows, ids=[story for story, _ in rows])
    def test(story, expected):
        if expected.startswith("refused: "):
            with pytest.raises(Refusal, match=expected.removeprefix("refused: ")):
                played(story)
        else:
            assert trace(played(story)) == expected

    return test
