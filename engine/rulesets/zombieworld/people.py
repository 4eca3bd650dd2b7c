"""Making, reading and showing a character."""

from collections.abc import Mapping

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import drain, set_maximum
from deadlog.engine.mechanics.deadlines import HUNGRY
from deadlog.engine.rulebook.sheets import SheetReader
from deadlog.engine.rulebook.vocabulary import Concept, Portrait, Vitals
from deadlog.engine.rulesets.zombieworld import gear
from deadlog.engine.rulesets.zombieworld.tables import (
    FIGURES,
    FOES,
    HEALTH,
    HIGHEST_TIES,
    LOWEST_TIES,
    ROLES,
    SPREAD,
    STATS,
)
from deadlog.engine.text.names import fresh_id, listed, match
from deadlog.events.characters import DamageTaken
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json, Pool

LOWEST_STAT, HIGHEST_STAT = -3, 3


def _signed(value: int) -> str:
    return f"{value:+}" if value else "0"


_SPREAD = listed(map(_signed, SPREAD))
_USES = {
    "brawn": "Fight, force and health",
    "body": "Shoot, speed and stealth",
    "brains": "Apply Knowledge and reasoning",
    "guts": "Read and nerve",
    "sway": "Take Charge and charm",
}


def survivor(name: str, stats: Mapping[str, int]) -> Character:
    health = FIGURES.health + stats["brawn"]
    ordered = {stat: stats[stat] for stat in STATS}
    return Character("", name, attributes=ordered, pools={HEALTH: Pool(health, health)})


def read(play: Play, sheet: Json) -> Character:
    reader = SheetReader(sheet, ("attributes", "ties"))
    stats = reader.numbers("attributes", STATS, "stat", LOWEST_STAT, SPREAD[0], all_of=True)
    ranked = tuple(sorted(stats.values(), reverse=True))
    if len(stats) == len(STATS) and any(value > most for value, most in zip(ranked, SPREAD, strict=True)):
        given = listed(map(_signed, ranked))
        reader.fault("attributes", f"the five stats share out {_SPREAD}, and these are {given}")
    ties = {
        fresh_id(name, ()): reader.number(f"ties.{name}", value, LOWEST_TIES, HIGHEST_TIES)
        for name, value in reader.table("ties", None, "name").items()
    }
    reader.finish()
    if ranked != SPREAD:
        play.say(f"{reader.name}'s stats could be higher: they may be {_SPREAD}.", "warning", "zw.stats")
    return evolve(survivor(reader.name, stats), bonds={other: tie for other, tie in ties.items() if tie})


def write(who: Character) -> dict[str, object]:
    stats = {stat: who.attributes.get(stat, 0) for stat in STATS}
    return {"attributes": stats, **({"ties": dict(who.bonds)} if who.bonds else {})}


def build(play: Play, name: str) -> Character:
    stats: dict[str, int] = {}
    for index, value in enumerate(SPREAD[:-1]):
        free = [stat for stat in STATS if stat not in stats]
        uses = "" if index else "".join(f"\n  {stat}: {_USES[stat]}" for stat in STATS)
        left = listed(map(_signed, SPREAD[index + 1 :]))
        text = f"Which of {listed(free, 'or')} gets {_signed(value)}? ({left} still to place){uses}"
        stats[match(play.ask_text(text, words=free, default=free[0]), free, "free stat")] = value
    return survivor(name, dict.fromkeys(STATS, SPREAD[-1]) | stats)


def make(play: Play, concept: Concept) -> Character:
    stats = dict(zip(STATS, ROLES[concept.role], strict=True))
    if not concept.ready_made:
        middling = [stat for stat in STATS if stats[stat] in (0, 1)]
        stats[play.pick(middling, purpose="a weak point", rule="zw.stats")] -= 1
    return evolve(survivor(concept.name, stats), kind=concept.trade, pronoun=concept.pronoun)


def make_foe(kind: str) -> Character:
    kind = kind if kind in FOES else "zombie"
    foe = FOES[kind]
    return Character(
        "",
        kind,
        "raider" if kind == "raider" else "zombie",
        kind,
        attributes={"damage": foe.die},
        pools={HEALTH: Pool(foe.health, foe.health)},
    )


def health(who: Character) -> int:
    return who.pools[HEALTH].now


def standing(who: Character) -> bool:
    return who.in_play and health(who) > 0


def known_infected(who: Character) -> bool:
    return "infected" in who.conditions and not who.conditions["infected"].secret


def portray(state: State, who: Character) -> Portrait:
    pool = who.pools[HEALTH]
    ties = [
        f"{state.characters[other].name if other in state.characters else other} {tie:+}"
        for other, tie in who.bonds.items()
    ]
    sections = {
        "Ties": ties,
        "Attack": [f"d{who.attributes['damage']}"] if "damage" in who.attributes else [],
        "Gear": [gear.describe(item) for item in who.items.values()],
    }
    scores = {stat: who.attributes[stat] for stat in STATS if stat in who.attributes}
    best = max(scores, key=scores.__getitem__, default="")
    return Portrait(
        {HEALTH: pool},
        scores,
        [one.label for one in who.conditions.values() if one.label and (who.in_play or one.id == "infected")],
        f"Health {pool.now}/{pool.max}" + (f"  {best.capitalize()} {scores[best]:+}" if best else ""),
        sections={title: lines for title, lines in sections.items() if lines},
    )


def vitals(who: Character) -> Vitals:
    pool, conditions = who.pools[HEALTH], who.conditions
    return Vitals(
        health=max(0, pool.now) / max(1, pool.max),
        morale=0.6 if "shaken" in conditions else 1.0,
        down=pool.now <= 0,
        held="held" in conditions,
        infected="infected" in conditions,
        ill="ill" in conditions,
        hungry=HUNGRY in conditions,
    )


def keep_possible(who: Character) -> None:
    if any(not LOWEST_STAT <= who.attributes.get(stat, 0) <= HIGHEST_STAT for stat in STATS):
        raise Refusal(f"A stat runs from {LOWEST_STAT} to {HIGHEST_STAT:+}.")
    if who.pools[HEALTH].now < 0 or who.pools[HEALTH].max < 1:
        raise Refusal("Health stops at 0, and its maximum is at least 1.")
    if who.attributes.get("damage", 1) < 1:
        raise Refusal("A damage die has at least 1 side.")


def follow_brawn(play: Play, who: Character) -> None:
    """Only when brawn itself has just changed: a maximum that the GM set by hand stands."""
    change = play.events[-1]
    if getattr(change, "attribute", "") == "brawn":
        most = FIGURES.health + who.attributes["brawn"]
        set_maximum(play, who, HEALTH, most, rule="zw.harm", cause="brawn")
        drain(play, DamageTaken, who, HEALTH, max(0, health(who) - most), rule="zw.harm", cause="less brawn")
