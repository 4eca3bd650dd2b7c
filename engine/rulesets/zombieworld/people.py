"""Making, reading and showing a character."""

from collections.abc import Mapping

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import vitality
from deadlog.engine.rulebook.sheets import SheetReader
from deadlog.engine.rulebook.vocabulary import Concept, Portrait, Vitals
from deadlog.engine.rulesets.zombieworld import figures, gear, keys
from deadlog.engine.rulesets.zombieworld.figures import FOES, SPREAD, STATS
from deadlog.engine.rulesets.zombieworld.keys import HEALTH
from deadlog.engine.rulesets.zombieworld.wording import line
from deadlog.engine.text.names import fresh_id, listed, match
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json, Pool

LOWEST_STAT, HIGHEST_STAT = -3, 3
health = HEALTH.now


def _signed(value: int) -> str:
    return f"{value:+}" if value else "0"


_SPREAD = listed(map(_signed, SPREAD))


def survivor(name: str, stats: Mapping[str, int]) -> Character:
    most = figures.FIGURES.health + stats[keys.BRAWN]
    ordered: dict[str, int] = {stat: stats[stat] for stat in STATS}
    return Character("", name, attributes=ordered, pools={HEALTH: Pool(most, most)})


def read(play: Play, sheet: Json) -> Character:
    reader = SheetReader(sheet, ("attributes", "ties"))
    stats = reader.numbers("attributes", STATS, "stat", LOWEST_STAT, SPREAD[0], all_of=True)
    ranked = tuple(sorted(stats.values(), reverse=True))
    if len(stats) == len(STATS) and any(value > most for value, most in zip(ranked, SPREAD, strict=True)):
        given = listed(map(_signed, ranked))
        reader.fault("attributes", f"the five stats share out {_SPREAD}, and these are {given}")
    ties = {
        fresh_id(name, ()): reader.number(f"ties.{name}", value, figures.LOWEST_TIES, figures.HIGHEST_TIES)
        for name, value in reader.table("ties", None, "name").items()
    }
    reader.finish()
    who = survivor(reader.name, stats)
    if ranked != SPREAD:
        play.say(line("could-be-higher", who=who, spread=_SPREAD), "warning", "zw.stats")
    return evolve(who, bonds={other: tie for other, tie in ties.items() if tie})


def write(who: Character) -> dict[str, object]:
    stats = {stat: stat.of(who) for stat in STATS}
    return {"attributes": stats, **({"ties": dict(who.bonds)} if who.bonds else {})}


def build(play: Play, name: str) -> Character:
    stats: dict[str, int] = {}
    for index, value in enumerate(SPREAD[:-1]):
        free = [stat for stat in STATS if stat not in stats]
        uses = "" if index else line("stat-uses")
        left = listed(map(_signed, SPREAD[index + 1 :]))
        text = line("ask-stat", free=listed(free, "or"), value=_signed(value), left=left, uses=uses)
        stats[match(play.ask_text(text, words=free, default=free[0]), free, "free stat")] = value
    return survivor(name, dict.fromkeys(STATS, SPREAD[-1]) | stats)


def make(play: Play, concept: Concept) -> Character:
    stats = dict[str, int](zip(STATS, figures.ROLES[concept.role], strict=True))
    if not concept.ready_made:
        middling = [stat for stat in STATS if stats[stat] in (0, 1)]
        stats[play.pick(middling, purpose="a weak point", rule="zw.stats")] -= 1
    return evolve(survivor(concept.name, stats), kind=concept.trade, pronoun=concept.pronoun)


def make_foe(play: Play, kind: str) -> Character:
    kind = kind if kind in FOES else "zombie"
    foe = FOES[kind]
    return evolve(vitality.foe(kind, HEALTH, foe.health), attributes={keys.DAMAGE: foe.die})


def standing(who: Character) -> bool:
    return who.in_play and health(who) > 0


def portray(state: State, who: Character) -> Portrait:
    pool = who.pools[HEALTH]
    ties = [
        f"{state.characters[other].name if other in state.characters else other} {tie:+}"
        for other, tie in who.bonds.items()
    ]
    sections = {
        "Ties": ties,
        "Attack": [f"d{keys.DAMAGE.of(who)}"] if keys.DAMAGE in who.attributes else [],
        "Gear": [gear.describe(item) for item in who.items.values()],
    }
    scores: dict[str, int] = {stat: who.attributes[stat] for stat in STATS if stat in who.attributes}
    best = max(scores, key=scores.__getitem__, default="")
    shown = [one for one in who.conditions.values() if one.label and (who.in_play or one.id == keys.INFECTED)]
    headline = f"Health {pool.now}/{pool.max}" + (f"  {best.capitalize()} {scores[best]:+}" if best else "")
    return Portrait(
        {HEALTH: pool}, scores, [one.label for one in shown], headline, sections=vitality.filled(sections)
    )


def vitals(who: Character) -> Vitals:
    morale, held = 0.6 if keys.SHAKEN.on(who) else 1.0, keys.HELD in who.conditions
    return vitality.vitals(who, HEALTH, keys.INFECTED, morale=morale, down=health(who) <= 0, held=held)


def keep_possible(who: Character) -> None:
    if any(not LOWEST_STAT <= stat.of(who) <= HIGHEST_STAT for stat in STATS):
        raise Refusal(f"A stat runs from {LOWEST_STAT} to {HIGHEST_STAT:+}.")
    if HEALTH.now(who) < 0 or HEALTH.top(who) < 1:
        raise Refusal("Health stops at 0, and its maximum is at least 1.")
    if who.attributes.get(keys.DAMAGE, 1) < 1:
        raise Refusal("A damage die has at least 1 side.")
