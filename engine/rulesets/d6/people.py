"""Making, reading and showing a character."""

from collections.abc import Iterable, Mapping

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import HOUR, State
from deadlog.engine.mechanics import deadlines, equipment, vitality
from deadlog.engine.mechanics.changes import drain, refill, set_maximum
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulebook.sheets import SheetReader
from deadlog.engine.rulebook.vocabulary import TASK_NAMES, Concept, Portrait, Vitals
from deadlog.engine.rulesets.d6 import adds, figures, gear, karma, keys, wounds
from deadlog.engine.rulesets.d6.figures import FIGURES, HIGHEST, LOWEST, STATS, TRAININGS, ZOMBIES
from deadlog.engine.rulesets.d6.keys import KARMA, TOUGHNESS
from deadlog.engine.rulesets.d6.wording import because, line
from deadlog.engine.text.names import counted, listed, match
from deadlog.engine.text.words import Cause, verbatim
from deadlog.events.characters import AttributeChanged, DamageTaken, Healed
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json, Pool

MOST_KNACKS = 3
MOST_TRAINING = 1  # advanced less untrained

_LEVEL_NAMES = {value: name for name, value in figures.LEVELS.items()}
_TASKS = [str(task) for task in TASK_NAMES]


def human(name: str, stats: Iterable[int], training: Iterable[int], knacks: Iterable[str] = ()) -> Character:
    attributes = dict[str, int](zip(STATS, stats, strict=True))
    toughness = FIGURES.toughness * attributes[keys.ENDURANCE]
    return Character(
        "",
        name,
        attributes=attributes,
        skills=dict(zip(TRAININGS, training, strict=True)),
        pools={TOUGHNESS: Pool(toughness, toughness)},
        scores={KARMA: 0},
        traits=dict.fromkeys(knacks, ""),
    )


def _budget(state: State) -> int:
    points = karma.BUDGET + karma.stat_points(karma.waiting(state)[1])
    return max(LOWEST * len(STATS), min(HIGHEST * len(STATS), points))


def read(play: Play, sheet: Json) -> Character:
    reader = SheetReader(sheet, ("attributes", "training", "knacks", "bio"))
    stats = dict.fromkeys(STATS, figures.AVERAGE) | reader.numbers(
        "attributes", STATS, "stat", LOWEST, HIGHEST
    )
    budget = max(karma.BUDGET, _budget(play.state))
    if (spent := sum(stats.values())) > budget:
        reader.fault("attributes", f"they add up to {spent}, and there are {budget} points")
    training: dict[str, int] = dict.fromkeys(TRAININGS, 0)
    for kind, word in reader.table("training", TRAININGS, "training").items():
        training[kind] = figures.LEVELS[
            reader.known(f"training.{kind}", str(word), list(figures.LEVELS), "level") or "basic"
        ]
    if sum(training.values()) > MOST_TRAINING:
        reader.fault("training", "one kind may be advanced, and a second only if the third is untrained")
    knacks = {reader.known("knacks", word, _TASKS, "knack") or "" for word in reader.words("knacks")} - {""}
    if len(knacks) > MOST_KNACKS:
        reader.fault("knacks", f"there are {len(knacks)}, and the most is {MOST_KNACKS}")
    bio = reader.text("bio")
    reader.finish()
    who = human(reader.name, stats.values(), training.values(), sorted(knacks))
    if spent < min(_budget(play.state), karma.BUDGET):
        play.say(line("unspent", who=who, points=karma.BUDGET - spent), "warning", "d6.stats")
    return evolve(who, details={keys.BIO: bio} if bio else {})


def write(who: Character) -> dict[str, object]:
    words = {"bio": keys.BIO.of(who), "knacks": list(who.traits)}
    return {
        **{field: value for field, value in words.items() if value},
        "attributes": dict(who.attributes),
        "training": {kind: _LEVEL_NAMES[level] for kind, level in who.skills.items()},
    }


def build(play: Play, name: str) -> Character:
    left, stats = _budget(play.state), list[int]()
    for index, stat in enumerate(STATS):
        later = len(STATS) - index - 1
        allowed = [str(value) for value in range(LOWEST, min(HIGHEST, left - later * LOWEST) + 1)]
        text = line("ask-stat", stat=stat, most=allowed[-1], left=left)
        answer = play.ask_text(text, words=allowed, default=str(min(HIGHEST, left // (later + 1)))).strip()
        if answer not in allowed:
            raise Refusal(f"{stat.capitalize()} can be {listed(allowed, 'or')}.")
        stats.append(int(answer))
        left -= stats[-1]
    choices = [*TRAININGS, "none"]
    text = line("ask-training", choices=listed(choices, "or"))
    best = match(play.ask_text(text, words=choices, default="none"), choices, "training")
    text = line("ask-knacks", most=MOST_KNACKS, tasks=", ".join(_TASKS))
    words = play.ask_text(text, words=_TASKS, default="none").replace(",", " ").split()
    knacks = dict.fromkeys(match(word, _TASKS, "knack") for word in words if word.casefold() != "none")
    if len(knacks) > MOST_KNACKS:
        raise Refusal(f"That is {len(knacks)} knacks, and the most is {MOST_KNACKS}.")
    bio = play.ask_text(line("ask-bio", name=verbatim(name)), default="An ordinary person.")
    return evolve(
        human(name, stats, (int(kind == best) for kind in TRAININGS), knacks), details={keys.BIO: bio}
    )


def make(play: Play, concept: Concept) -> Character:
    role = figures.ROLES[concept.role]
    knacks = list(role.knacks)
    if not concept.ready_made and len(knacks) > 1:
        knacks.remove(play.pick(knacks[1:], purpose="a knack that they lack", rule="d6.tasks"))
    who = human(concept.name, role.stats, role.training, knacks)
    return evolve(who, kind=concept.trade, pronoun=concept.pronoun)


def make_foe(play: Play, kind: str) -> Character:
    if kind == "raider":
        raider = human(kind, (2, figures.AVERAGE, figures.AVERAGE), (0, 0, -1))
        return evolve(raider, side="raider", kind=kind, items=equipment.issued(gear.make_item, ["pistol"]))
    wits = "average"
    if kind not in ZOMBIES:
        shares = [zombie.share for zombie in ZOMBIES.values()]
        kind = play.pick(list(ZOMBIES), purpose="its kind", rule="d6.zombie.average", weights=shares)
        shares = [level.share for level in figures.WITS.values()]
        wits = play.pick(
            list(figures.WITS), purpose="its wits", rule="d6.zombie.intelligence", weights=shares
        )
    return Character("", kind, "zombie", kind, details={keys.WITS: wits})


def welcome(play: Play, who: Character) -> None:
    if who.side != "survivor":
        return
    karma.inherit(play, who)
    _follow_endurance(play, play[who], because("inherited-karma"))
    if play.state.option(figures.STARTING_KARMA):
        karma.award(play, who, FIGURES.starting_karma, because("start"), "d6.starting-karma")


def _follow_endurance(play: Play, who: Character, cause: Cause) -> None:
    """Wounds stay as they were, but this alone never kills."""
    pool, most = who.pools[TOUGHNESS], FIGURES.toughness * keys.ENDURANCE.of(who)
    drain(play, DamageTaken, who, TOUGHNESS, pool.max - most, rule="d6.toughness", cause=cause, floor=1)
    set_maximum(play, who, TOUGHNESS, most, rule="d6.toughness", cause=cause)
    refill(play, Healed, who, TOUGHNESS, most - pool.max, rule="d6.toughness", cause=cause)


def reconcile(play: Play, who: Character) -> None:
    _keep_possible(who)
    change = play.events[-1]
    if isinstance(change, AttributeChanged) and change.attribute == keys.ENDURANCE:
        _follow_endurance(play, who, because("endurance"))
    if vitals(play[who]).down:
        wounds.kill(play, who, because("wounds"))


def _keep_possible(who: Character) -> None:
    if any(not LOWEST <= value <= HIGHEST for value in who.attributes.values()):
        raise Refusal(f"A stat runs from {LOWEST} to {HIGHEST}.")
    if any(level not in _LEVEL_NAMES for level in who.skills.values()):
        raise Refusal("Training is -1 for untrained, 0 for basic or 1 for advanced.")
    if any(pool.now < 0 or pool.max < 1 for pool in who.pools.values()):
        raise Refusal("Toughness stops at 0, and its maximum is at least 1.")


def _conditions(state: State, who: Character) -> list[str]:
    shown = []
    if (pool := who.pools.get(TOUGHNESS)) and pool.now < pool.max:
        shown.append(f"{'badly ' * adds.badly_hurt(who)}hurt (toughness {pool.now} of {pool.max})")
    for condition in who.conditions.values():
        due = deadlines.deadline(who, condition.id) if who.in_play else None
        unit, seconds = ("turn", figures.TURN) if condition.id == keys.BLEEDING else ("hour", HOUR)
        left = f" ({counted(-((state.clock - due) // seconds), unit)} left)" if due else ""
        if condition.label and (who.in_play or condition.id == keys.BITTEN):
            shown.append(condition.label + left)
    return shown


def portray(state: State, who: Character) -> Portrait:
    conditions = _conditions(state, who)
    if who.side == "zombie":
        wits = adds.wits_of(who)
        moving = f"{wits} wits, {adds.speed(who)} ft a turn"
        rolls = [f"{ZOMBIES[who.kind].attack:+} to attack", f"{total(adds.frenzy(who).parts):+} to frenzy"]
        if who.kind == "head":
            moving, rolls = "cannot move, can bite", rolls[:1]
        return Portrait({}, {}, conditions, moving, sections={"Body": [moving], "Rolls": rolls})
    stats, pool = who.attributes, who.pools[TOUGHNESS]
    melee = adds.stat(who, keys.STRENGTH).amount + keys.MELEE.of(who)
    shooting = adds.stat(who, keys.DEXTERITY).amount + keys.GUNS.of(who)
    sections: Mapping[str, list[str]] = {
        "Attacks": [
            f"{melee:+} in melee",
            f"{shooting:+} shooting",
            f"{adds.range_shift(who):+} ft of range",
        ],
        "Training": [f"{kind} {_LEVEL_NAMES.get(level, level)}" for kind, level in who.skills.items()],
        "Body": [
            f"toughness {pool.max}",
            f"walks {FIGURES.walk} ft",
            f"jogs {adds.jog(who)} ft for {10 * keys.ENDURANCE.of(who)} minutes",
            f"carries {20 * keys.STRENGTH.of(who)} lb",
        ],
        "Knacks": list(who.traits),
        "Gear": [gear.describe(item) for item in who.items.values()],
        "Bio": [keys.BIO.of(who)] if keys.BIO.of(who) else [],
    }
    headline = "  ".join(f"{stat[:3].capitalize()} {stats[stat]}" for stat in STATS)
    return Portrait(
        {},
        {**stats, KARMA: KARMA.of(who)},
        conditions,
        headline + (f"  Karma {KARMA.of(who)}" if who.side == "survivor" else ""),
        sections=vitality.filled(sections),
    )


def vitals(who: Character) -> Vitals:
    down = vitality.share(who, TOUGHNESS) <= 0
    return vitality.vitals(who, TOUGHNESS, keys.BITTEN, down=down, held=bool(adds.grips(who)))
