"""Whatever a GM does around their secrets, the players can read none of them."""

import re
from contextlib import suppress
from random import Random

import pytest

from deadlog.cli.exports import FORMATS, export
from deadlog.cli.render.history.tracing import Tracing
from deadlog.cli.render.story.beats import beats
from deadlog.cli.render.views.state import standing
from deadlog.cli.terminal import output
from deadlog.engine.history.explain.why import why
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.errors import Refusal
from tests.cli.prompt import Prompt
from tests.cli.shell import deadlog
from tests.lines import made_up_line

PLANTED = (
    "secret random Zedekiah",
    "secret spawn zombie called Gravedigger",
    'secret give june called "lutefisk"',
    "secret mark dev cultist",
    "secret note the oubliette is not empty",
    "secret infect mara",
)
SECRET = re.compile(r"(?i)zedekiah|gravedigger|lutefisk|cultist|oubliette")
# These tell the players on purpose, as does attacking with a thing in front of them.
TELLING = re.compile(r"(secret )?(reveal|fight|handback|takeover|amend|show)|.* (with|on|using) \"lutefisk")


def explained(prompt, thing):
    view, rules = prompt.campaign.position.seen, prompt.campaign.game.rules
    try:
        trace = why(prompt.campaign.log, view, rules, thing, gm=False)
    except Refusal as refusal:
        return str(refusal)
    tracing = Tracing(trace, view, rules, gm=False)
    return "\n".join([*map(output.plain, tracing.lines()), str(tracing.to_json())])


def readable(prompt):
    log = prompt.campaign.log
    yield from prompt.history
    yield from (export(log, format, gm=False).decode() for format in FORMATS)
    yield from (line.text for beat in beats(log, gm=False, withdrawn=True) for line in beat.told(detail=True))
    yield str(standing(log).to_json(gm=False))
    undos = [str(entry.seq) for entry in prompt.entries if entry.withdraws is not None]
    for thing in ("", "mara", "dev", "june", "nobody", "june.nothing", *undos[-3:], "5", "6", "12"):
        yield explained(prompt, thing)


def meddle(prompt, random, lines):
    for _ in range(lines):
        asked = prompt.campaign.prompt
        line = made_up_line(prompt.campaign, random.choice)
        if random.random() < 0.12 and prompt.campaign.position.choice.seq > prompt.planted:
            line = "undo"
        elif asked and (random.random() < 0.5 or getattr(asked, "kind", "") not in ("", "offer")):
            line = str(random.randint(1, len(asked.options))) if asked.options else ""
        if not TELLING.match(line):
            with suppress(Refusal):
                prompt.type(line)
            yield


def planted(rules, seed, scenario):
    party = () if scenario else ("random Mara", "random Dev", "random June", "spawn zombie 2")
    prompt = Prompt(*party, *PLANTED, rules=rules, seed=seed, scenario=scenario)
    prompt.planted = prompt.entries[-1].seq
    return prompt


@pytest.mark.parametrize("scenario", [None, "fourteen-days"])
@pytest.mark.parametrize("rules", RULESET_IDS)
def test_random_play_around_secrets_shows_none(rules, scenario, seed="leaks"):
    prompt, random = planted(rules, seed, scenario), Random(f"{seed} {rules}")
    for _ in meddle(prompt, random, 70):
        prompt.type("players")
        shown = "\n".join([*prompt.screen, prompt.interpreter.label, prompt.interpreter.toolbar("")])
        assert not SECRET.search(shown) and "GM ONLY" not in shown, shown
    for text in readable(prompt):
        assert not [line for line in text.split("\n") if SECRET.search(line)]


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_a_player_who_is_handed_the_game_is_told_none_even_in_a_refusal(rules, seed="handed"):
    prompt, random = planted(rules, seed, "fourteen-days"), Random(rules)
    prompt.type("handback")
    for _ in range(50):
        line = random.choice(
            [made_up_line(prompt.campaign, random.choice), "", "", "sheet z", "ready june i"]
        )
        try:
            prompt.type(line if "takeover" not in line else "status")
        except Refusal as refusal:
            prompt.screen.append(str(refusal))
    assert not [line for line in prompt.screen if SECRET.search(line)]


def test_a_secret_offer_is_not_printed_under_the_players_view():
    script = "random Kit role fighter;option few-offers on;spawn average;attack z1 kit @ 8 1 5 2 1;4;players"
    out = deadlog("new", "X", "--gm", "--seed", 3, script=script.replace(";", "\n")).out
    before, _, after = out.partition("What the players know")
    assert "GM ONLY" in before and "Kit" in after and "infect" not in after and "GM ONLY" not in after


SECRETS = ("random Kit", 'secret give kit called "lutefisk"', "secret mark kit cultist", "secret infect kit")


@pytest.mark.parametrize("fact", ["lutefisk", "cultist", "infected"])
def test_one_fact_is_revealed_alone(fact):
    prompt = Prompt(*SECRETS)
    assert prompt.type(f"reveal kit {fact[:5]}") == f"Now known of Kit: {fact}."
    sheet = prompt.type("players kit")
    assert [word for word in ("lutefisk", "cultist", "infected") if word in sheet] == [fact]
    with pytest.raises(Refusal, match="no secret of Kit's"):
        prompt.type(f"reveal kit {fact}")
    assert prompt.audit().ok


def test_a_reveal_lists_what_it_showed():
    prompt = Prompt(*SECRETS, "secret random Zed", "secret mark zed liar")
    assert prompt.type("reveal kit") == "Now known of Kit: cultist, infected, lutefisk."
    assert prompt.type("reveal all").endswith(": liar.")


def test_a_secret_number_and_a_secret_loss_are_facts_too():
    lines = ("random Kit", "give kit axe", "secret take kit axe", "secret hurt kit 2")
    prompt = Prompt(*lines, "reveal kit axe", "reveal kit health", rules="zombieworld")
    assert prompt.campaign.position.seen.characters == prompt.state.characters


def test_unseen_gear_stays_unseen_when_it_changes_hands():
    prompt = Prompt(*SECRETS, "random Bo", "hand kit lutefisk bo")
    assert "lutefisk" in prompt.state.characters["bo"].items
    assert not [text for text in readable(prompt) if "lutefisk" in text]


def test_an_undo_does_not_name_the_hidden_and_a_secret_entry_shows_nothing():
    prompt = Prompt("random Lane", "secret random Zedekiah", "attack lane zedekiah", "undo", rules="d6")
    assert not [text for text in readable(prompt) if SECRET.search(text)]
    prompt = Prompt("random Mara", "secret random Kit", "undo")
    assert "Entry 2 has nothing to show" in explained(prompt, "2")
    assert "random" not in explained(prompt, "2")


def test_history_is_kept_only_while_there_is_nothing_to_give_away():
    prompt = Prompt(
        "random Kit", "status", "secret infect kit", "why kit", "undo", "hurt kit 1", "secret note hm"
    )
    assert prompt.history == ["random Kit", "status", "hurt kit 1"]
