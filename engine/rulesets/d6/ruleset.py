"""The d6 game: one die, four tables, and a bite that always kills."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Verb
from deadlog.engine.rulebook.reference import Rule, Switch, read_rules
from deadlog.engine.rulebook.ruleset import (
    Checks,
    Combat,
    Conscience,
    Days,
    Equipment,
    Growth,
    Health,
    Initiative,
    Ruleset,
    Sheets,
    Tactics,
)
from deadlog.engine.rulebook.vocabulary import (
    Attempt,
    Concept,
    Deed,
    Gear,
    Harm,
    Move,
    Night,
    Portrait,
    Task,
    Vitals,
)
from deadlog.engine.rulesets.d6 import blows, commands, gear, karma, people, tables, tactics, tasks, wounds
from deadlog.engine.text.catalogue import Peril
from deadlog.engine.text.names import match
from deadlog.engine.text.words import verbatim
from deadlog.events.base import GM_WORD
from deadlog.events.characters import AttributeChanged
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Item, Json, Modifier

# The program cannot judge acting, so in solo play it takes a survivor to be a decent person.
_DEEDS = {
    "rescue": 1, "sharing": 1, "burial": 1, "lay-to-rest": 1, "guardian": 1,
    "robbery": -1, "abandon": -2, "murder": -3, "cannibalism": -3, "vile": -3,
}  # fmt: skip
_HOUSE = {
    tables.GRAPPLE_FIRST: "A zombie must have hold of you before it can bite.",
    tables.THICK_SLEEVES: "Clothing stops a third of all bites.",
    tables.SECOND_BLOW: "A blow kills a zombie that is already slowed or dismembered.",
    tables.STARTING_KARMA: "Every survivor starts with 2 Karma.",
}


@cache
def _reference() -> list[Rule]:
    return read_rules(Path(__file__).with_name("rules.toml"))


def _the_reference() -> Sequence[Rule]:
    return _reference()


def _the_verbs() -> Sequence[Verb]:
    return commands.verbs()


def _the_read_sheet(play: Play, sheet: Json) -> Character:
    return people.read(play, sheet)


def _the_write_sheet(who: Character) -> dict[str, Any]:
    return people.write(who)


def _the_build_survivor(play: Play, name: str) -> Character:
    return people.build(play, name)


def _the_make_survivor(play: Play, concept: Concept) -> Character:
    return people.make(play, concept)


def _the_make_foe(play: Play, kind: str) -> Character:
    return people.make_foe(play, kind)


def _the_portray(state: State, who: Character) -> Portrait:
    return people.portray(state, who)


def _the_vitals(who: Character) -> Vitals:
    return people.vitals(who)


def _the_joined(play: Play, who: Character) -> None:
    people.welcome(play, who)


def _the_catalogue() -> Sequence[str]:
    return list(gear.catalogue())


def _the_make_item(kind: Gear | str) -> Item:
    return gear.make_item(kind)


def _the_benefit(state: State, who: Character, item: Item) -> float:
    return gear.benefit(item)


def _the_wear_out(play: Play, who: Character) -> bool:
    return gear.wear_out(play, play[who])


def _the_chance(
    state: State, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> float:
    return tasks.task_odds(who, task, difficulty, helpers).chance("success")


def _the_attempt(
    play: Play, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> Attempt:
    return tasks.attempt(play, who, task, difficulty, helpers)


def _the_check_odds(state: State, who: Character, what: str) -> tuple[float, str]:
    odds = tasks.odds(who, match(what, tasks.CHECKS, "stat or task"))
    added = "".join(f" {part.amount:+} {part.label}" for part in odds.parts)
    return odds.chance("success"), f"d6{added}, needs {tables.NEEDED}"


def _the_jobs(state: State, who: Character, company: Sequence[Character]) -> Sequence[Move]:
    return tasks.jobs(state, who, company)


def _the_initiative(play: Play, combatants: Sequence[Character], known: Initiative) -> Initiative:
    return tactics.initiative(combatants)


def _the_moves(state: State, who: Character) -> Sequence[Move]:
    return tactics.moves(state, who)


def _the_foe_turn(play: Play, foe: Character) -> None:
    tactics.foe_turn(play, foe)


def _the_peril(state: State, who: Character) -> Peril | None:
    text = tactics.peril(state, who)
    mark = crc32("".join(c for c in text if not c.isdigit()).encode()) % 9973 + 1
    return Peril(verbatim(text), mark) if text else None


def _the_escape_chance(state: State, who: Character) -> float:
    return tactics.getaway(state, who).chance("success")


def _the_escape(play: Play, who: Character) -> None:
    tactics.escape(play, who)


def _the_defend_wall(play: Play, who: Character, foe: Character, shoot: bool) -> None:
    tactics.defend_wall(play, who, foe, shoot=shoot)


def _the_left_fight(play: Play, who: Character) -> None:
    wounds.let_go(play, who)


def _the_patch_up(play: Play, team: Sequence[Character]) -> None:
    tactics.patch_up(play, team)


def _the_hurt(play: Play, who: Character, amount: int, location: str = "") -> None:
    if who.side == "zombie":
        blows.maul(play, None, who, blows.HITS[min(amount, 3)])
    else:
        wounds.wound(play, who, amount, "wounds", rule=GM_WORD)


def _the_heal(play: Play, who: Character, amount: int) -> None:
    if who.side == "zombie":
        raise Refusal("A zombie has nothing to heal. `clear` ends one of its conditions.")
    wounds.mend(play, who, [Modifier("the GM's word", amount, GM_WORD)], "the GM's word", rule=GM_WORD)


def _the_harm(play: Play, who: Character, harm: Harm, cause: str) -> None:
    wounds.mishap(play, play[who], harm, cause)


def _the_infect(play: Play, who: Character) -> None:
    wounds.infect(play, play[who])


def _the_kill(play: Play, who: Character, cause: str, killer: Character | None = None) -> None:
    wounds.kill(play, who, cause, killer)


def _the_weigh_deed(play: Play, who: Character, deed: Deed, victim: Character | None = None) -> None:
    points = _DEEDS.get(deed, 0)
    karma.award(play, who, points, "a decent thing done" if points > 0 else "not who they were")


def _the_reward(play: Play, who: Character, feat: str) -> None:
    karma.award(play, who, 1, feat)


def _the_reconcile(play: Play, who: Character) -> None:
    people.keep_possible(who)
    change = play.events[-1]
    if isinstance(change, AttributeChanged) and change.attribute == "endurance":
        people.follow_endurance(play, who, "Endurance")
    if people.vitals(play[who]).down:
        wounds.kill(play, who, "wounds")


def _the_pass_night(play: Play, night: Night) -> None:
    wounds.pass_night(play, night)


def _the_condition_ran_out(play: Play, who: Character, condition: Condition) -> None:
    wounds.time_is_up(play, who, condition)


def _the_campaign_ending(play: Play) -> None:
    for who in play.state.characters.values():
        karma.bequeath(play, who)


RULESET = Ruleset(
    id="d6",
    title="The d6 game",
    labels={name: name.capitalize() for name in (*tables.STATS, tables.KARMA, tables.TOUGHNESS)},
    switches=tuple(Switch(name, f"d6.{name}", text, house=True) for name, text in _HOUSE.items()),
    reference=_the_reference,
    verbs=_the_verbs(),
    conscience=Conscience(
        word="Karma",
        weigh_deed=_the_weigh_deed,
    ),
    health=Health(
        pool=tables.TOUGHNESS,
        vitals=_the_vitals,
        patch_up=_the_patch_up,
        hurt=_the_hurt,
        heal=_the_heal,
        harm=_the_harm,
        infect=_the_infect,
        kill=_the_kill,
    ),
    sheets=Sheets(
        foe_kinds=("zombie", *tables.ZOMBIES, "raider"),
        read=_the_read_sheet,
        write=_the_write_sheet,
        build=_the_build_survivor,
        make_survivor=_the_make_survivor,
        make_foe=_the_make_foe,
        portray=_the_portray,
        joined=_the_joined,
        reconcile=_the_reconcile,
        campaign_ending=_the_campaign_ending,
    ),
    combat=Combat(
        round_seconds=tables.TURN,
        initiative=_the_initiative,
        escape_chance=_the_escape_chance,
        escape=_the_escape,
        defend_wall=_the_defend_wall,
        left=_the_left_fight,
        tactics=Tactics(
            ready=lambda state, who: True,
            urgency=lambda state, who, foe: (),
            options=lambda state, who, foe: _the_moves(state, who),
            foe_turn=_the_foe_turn,
            peril=_the_peril,
        ),
    ),
    equipment=Equipment(
        catalogue=_the_catalogue,
        make=_the_make_item,
        benefit=_the_benefit,
        wear_out=_the_wear_out,
    ),
    checks=Checks(
        chance=_the_chance,
        attempt=_the_attempt,
        odds=_the_check_odds,
    ),
    days=Days(
        jobs=_the_jobs,
        pass_night=_the_pass_night,
        condition_ran_out=_the_condition_ran_out,
    ),
    growth=Growth(
        reward=_the_reward,
    ),
)
