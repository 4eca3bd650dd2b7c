"""Each survivor's figures, from the entries that stand and the events that one edition may see."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import asdict, define

from deadlog.cli.render.story.beats import Beat, beats
from deadlog.cli.terminal import output
from deadlog.cli.terminal.output import Styled
from deadlog.engine.rulebook.keys import AMMO
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.events.base import GM_WORD, Event
from deadlog.events.campaign import Overridden
from deadlog.events.characters import DamageTaken, Died, ItemChanged, ItemLost, Joined
from deadlog.events.fights import Attacked, ShotFired
from deadlog.events.log import Log
from deadlog.events.records import Character
from deadlog.events.rolls import Checked
from deadlog.events.world import StoresSpent

_HEADINGS = ("", "Checks", "Passed", "Expected", "Luck", "Shots", "Ammo", "Dealt", "Taken", "Kills")


@define
class Figures:
    """Checks are counted as the dice fell: a reroll is another, and a success that was bought is none."""

    name: str
    checks: int = 0
    successes: int = 0
    expected_successes: float = 0.0
    shots: int = 0
    ammo: int = 0
    damage_dealt: int = 0
    damage_taken: int = 0
    kills: int = 0

    @property
    def luck(self) -> str:
        return f"{self.successes - self.expected_successes:+.1f}".replace("-0.0", "+0.0")

    def cells(self) -> list[str]:
        luck = (self.checks, self.successes, f"{self.expected_successes:.1f}", self.luck)
        blows = (self.shots, self.ammo, self.damage_dealt, self.damage_taken, self.kills)
        return [output.shorten(self.name, 16), *map(str, (*luck, *blows))]


class Stats:
    def __init__(self) -> None:
        self.survivors: list[Figures] = []
        self._by_id: dict[str, Figures] = {}
        self._shooter = ""

    def follow(self, beat: Beat) -> None:
        events = beat.events
        joined = {event.who: event.character for event in events if isinstance(event, Joined)}
        for key in joined:  # an id is free again once its owner is removed
            if key in self._by_id and self._by_id[key].name != joined[key].name:
                del self._by_id[key]
        cast = {**beat.before.characters, **joined, **beat.view.characters}
        for who in (*beat.before.survivors, *beat.view.survivors):
            if who.id not in self._by_id:
                self._by_id[who.id] = Figures(who.name)
                self.survivors.append(self._by_id[who.id])
            self._by_id[who.id].name = who.name
        for previous, event, following in zip([None, *events], events, [*events[1:], None], strict=False):
            if isinstance(previous, Overridden):  # a number that the GM corrects is nobody's doing
                continue
            self._count(event, cast.get(getattr(event, "who", "")), beat.rules)
            self._count_ammo(event, following, beat)

    def _of(self, who: str) -> Figures:
        """Anybody else's figures are thrown away."""
        return self._by_id.get(who) or Figures("")

    def _count(self, event: Event, who: Character | None, rules: Ruleset) -> None:
        match event:
            case Checked() if (chance := event.chance) is not None:
                figures = self._of(event.who)
                figures.checks += 1
                figures.successes += event.passed
                figures.expected_successes += chance
            case ShotFired():
                self._of(event.who).shots += 1
            # A wound to a limb comes off overall health too, and counts once.
            case DamageTaken() if event.pool == rules.health.pool or not (
                who and rules.health.pool in who.pools
            ):
                self._of(event.who).damage_taken += event.amount
                self._of(event.attacker).damage_dealt += event.amount * (event.attacker != event.who)
            case Died() if who is None or who.hostile:
                self._of(event.killer).kills += 1

    def _count_ammo(self, event: Event, following: Event | None, beat: Beat) -> None:
        """Loading a gun spends nothing. Firing from the stores is quiet, and names nobody."""
        match event:
            case ShotFired():
                self._shooter = event.who
                # A round is spent even where the GM keeps no count of them.
                self._of(event.who).ammo += not (beat.rules.equipment.loaded or AMMO in beat.view.stores)
            case StoresSpent(quiet=True) if event.store == AMMO:
                # A round is paid for just before its shot, and any more after it.
                first = isinstance(following, ShotFired) or event.cause_id == "fired"
                who = (
                    following.who if first and isinstance(following, ShotFired | Attacked) else self._shooter
                )
                self._of(who).ammo += event.amount
            case ItemChanged(cause_id="loosed"):
                self._of(event.who).ammo += event.before.count - event.after.count
            case ItemLost(cause_id="loosed"):
                self._of(event.who).ammo += event.item.count
            case ItemChanged() if (loaded := beat.rules.equipment.loaded) and event.rule != GM_WORD:
                self._of(event.who).ammo += max(0, loaded.of(event.before) - loaded.of(event.after))


def count(log: Log, *, gm: bool, session: int | None = None) -> list[Figures]:
    stats = Stats()
    for beat in beats(log, gm=gm, session=session):
        stats.follow(beat)
    return stats.survivors


def stats_json(survivors: Sequence[Figures], session: int | None) -> dict[str, Any]:
    rows = [asdict(one) | {"expected_successes": round(one.expected_successes, 6)} for one in survivors]
    return {"session": session, "survivors": rows}


def stats_lines(survivors: Sequence[Figures], session: int | None) -> Iterator[Styled]:
    yield [("heading", "The whole campaign" if session is None else f"Game session {session}")]
    if not survivors:
        yield "There are no figures yet."
        return
    headings, *rows = output.aligned([_HEADINGS, *(one.cells() for one in survivors)])
    yield [("bold", headings)]
    yield from rows
    yield [("dim", "Luck is checks passed, less what the odds expected. Dealt and Taken are damage.")]
