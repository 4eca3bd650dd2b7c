"""A long campaign of real play: a GM's table that fights, mends and sleeps, day after day."""

from pathlib import Path

from deadlog.cli.repl.parsing import parse_command
from deadlog.events.log import MemoryLog, seal_all
from deadlog.events.records import Setup
from deadlog.scenarios.games import in_memory


class _Spool(MemoryLog):
    """Writes as it goes, without a sync for each action, and keeps nothing."""

    def __init__(self, file):
        super().__init__()
        self._file, self._seal = file, ""

    def append(self, entries):
        sealed, data = seal_all(entries, self._seal)
        self._file.write(data)
        self._seal = sealed[-1].hash
        return sealed


def _lines(campaign):
    while True:
        for who in list(campaign.state.characters.values()):
            if not who.in_play or who.hostile:
                yield f'remove "{who.id}"'
        while len(campaign.state.survivors) < 3:
            yield "random"
            yield f"give {campaign.state.survivors[-1].id} called blade"
        yield "spawn zombie 3"
        yield "fight"
        while campaign.state.foes and campaign.state.survivors and campaign.state.fight.round < 8:
            yield "auto"
        yield "endfight"
        yield "note Another day at the fence."
        yield "sleep"


def write_long_log(path: Path, events: int, *, rules="zombocalypse", undo_every=0) -> Path:
    """With `undo_every`, one command in that many is undone and given again."""
    campaign = in_memory(Setup(rules=rules, seed="benchmark", gm=True))
    with path.open("wb") as file:
        spool = _Spool(file)
        spool.append(list(campaign.log.entries()))
        campaign.log = spool
        for number, line in enumerate(_lines(campaign), 1):
            if campaign.timeline.events >= events:
                return path
            command = parse_command(line, campaign.game, campaign.state)
            campaign.submit(command)
            if undo_every and number % undo_every == 0 and not campaign.game.is_aside(command):
                campaign.undo()
                campaign.submit(command)
            while question := campaign.state.question:
                campaign.choose(question.default)
    raise AssertionError("the table never runs out of lines")
