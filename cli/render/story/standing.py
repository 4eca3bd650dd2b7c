"""How the party and the stores stand at one moment, under any rulebook."""

from deadlog.cli.render.narration.numbers import label
from deadlog.cli.render.narration.rolls import capital
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.events.classes import record
from deadlog.events.records import Character

FATES = {"dead": "dead", "risen": "risen", "turned": "turned", "broken": "gave up", "gone": "gone"}


@record
class Gauge:
    label: str
    now: int
    max: int
    unit: str = ""

    @property
    def share(self) -> float:
        return min(1.0, max(0.0, self.now / self.max)) if self.max > 0 else 0.0

    @property
    def figures(self) -> str:
        return f"{self.now}{self.unit}" if self.unit else f"{self.now}/{self.max}"


def health(rules: Ruleset, who: Character) -> Gauge:
    """A rulebook that counts no hit points still knows how badly off somebody is."""
    if pool := who.pools.get(rules.health.pool):
        return Gauge(label(rules, rules.health.pool), pool.now, pool.max)
    return Gauge("Health", round(100 * rules.health.vitals(who).health) if who.in_play else 0, 100, "%")


def morale(rules: Ruleset, who: Character) -> Gauge | None:
    pool = who.pools.get(rules.morale_pool)
    return Gauge(label(rules, rules.morale_pool), pool.now, pool.max) if pool else None


def gauges(rules: Ruleset, who: Character) -> list[Gauge]:
    return [gauge for gauge in (health(rules, who), morale(rules, who)) if gauge]


def party(view: State) -> list[Character]:
    """The lost ones too."""
    return [who for who in view.characters.values() if who.side == "survivor"]


def store_label(key: str) -> str:
    return "Meals" if key == "food" else capital(key)


def holdings(view: State) -> dict[str, int]:
    return {store_label(key): held for key, held in (*view.stores.items(), *view.sanctuary.items())}


def title(view: State, rules: Ruleset) -> str:
    return view.setup.title or view.setup.scenario or f"A campaign of {rules.title}"
