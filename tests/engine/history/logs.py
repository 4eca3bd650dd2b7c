"""Real logs to audit, and a forger's tools."""

import random
from contextlib import suppress
from functools import cache
from hashlib import sha256

import orjson

from deadlog.engine.history.audit.verdict import audit
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal
from deadlog.events.log import LogFile
from deadlog.scenarios.bots.policies import policy
from deadlog.scenarios.bots.simulation import play_out
from deadlog.scenarios.games import game_for, in_memory
from deadlog.scenarios.setups import new_setup
from tests.support import Table

PARTY = ("random Mara role builder", "random Dev role scout", "random June role medic")

_EVENING = (
    *PARTY, "stock food 30 the pantry", "give mara called axe", "note a quiet start", "roll 2d6+1",
    "roll d20 @ 17", "secret roll d6", "secret spawn zombie", "spawn zombie 2", "fight", "auto", "auto @ 1",
    "undo a slip", "auto", "oracle is the door locked", "auto", "auto", "dice typed", "auto", "dice seeded",
    "endfight", "secret infect june", "hurt dev 1", "heal dev 1", "undo", "undo", "sleep", "endsession",
    "spawn zombie", "fight", "auto", "auto", "endfight", "wait 2h", "kill dev", "sleep meals 1",
)  # fmt: skip


def table(*lines, rules="zombocalypse", seed="test"):
    made = Table(rules, seed=seed)
    for line in lines:
        do(made, line)
    return made


def do(made, line):
    if line.startswith("undo"):
        made.campaign.undo(line[5:])
    else:
        made.do(line)


def play_an_evening(rules, seed):
    """At a table, with undos, typed dice, overrides, asides, secrets and any answer to any question."""
    made, chance = Table(rules, seed=seed), random.Random(seed)
    for line in _EVENING:
        with suppress(Refusal):
            do(made, line)
        while (asked := made.state.question) and (asked.kind != "offer" or chance.random() < 0.6):
            try:
                if asked.kind == "dice":
                    made.choose("", faces=[chance.randint(1, 2)] if chance.random() < 0.8 else [])
                else:
                    made.choose(chance.choice(made.options or asked.words or [asked.default]))
            except Refusal:
                made.do("note that was refused")
                made.campaign.undo()
    return made


@cache
def evening(rules, seed="evening"):
    return play_an_evening(rules, seed).campaign.log.to_bytes()


def play_solo(rules, seed, decisions):
    """A bot's game, with a person now and then undoing, rolling or typing over an offer."""
    campaign, bot, chance = (
        in_memory(new_setup(rules=rules, seed=seed)),
        policy("random", seed),
        random.Random(seed),
    )
    meddling = (
        campaign.undo,
        campaign.decline_offers,
        lambda: campaign.submit(Command("note", {"text": "hm"})),
        lambda: campaign.submit(Command("takeover")),
        lambda: campaign.submit(Command("handback")),
    )
    for _ in range(decisions):
        play_out(campaign, bot, most=1)
        if chance.random() < 0.3:
            with suppress(Refusal):
                chance.choice(meddling)()
    return campaign


@cache
def solo(rules):
    return play_solo(rules, "solo", 12).log.to_bytes()


def rows_of(source):
    data = source if isinstance(source, bytes) else source.campaign.log.to_bytes()
    return [orjson.loads(line) for line in data.splitlines()]


def written(rows, *, rehash=True):
    lines, previous = [], ""
    for row in rows:
        body = orjson.dumps({key: value for key, value in row.items() if key != "hash"})[:-1]
        previous = sha256(previous.encode() + body).hexdigest() if rehash else row["hash"]
        lines.append(body + b',"hash":"%s"}\n' % previous.encode())
    return b"".join(lines)


def audited(path, rows, *, rehash=True, **options):
    path.write_bytes(written(rows, rehash=rehash))
    return audit(LogFile(path), game_for, **options)


def events_of(rows, kind):
    return [(row, event) for row in rows for event in row["events"] if event["type"] == kind]
