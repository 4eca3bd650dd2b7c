"""Zombieworld: seven moves, each 2d6 and a stat."""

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
    Bonds,
    Checks,
    Combat,
    Conscience,
    Days,
    Equipment,
    Growth,
    Health,
    Initiative,
    Morale,
    Ruleset,
    Sheets,
    Tactics,
)
from deadlog.engine.rulebook.vocabulary import (
    Attempt,
    Comfort,
    Concept,
    Deed,
    Gear,
    Harm,
    Horror,
    Move,
    Night,
    Portrait,
    Task,
    Vitals,
)
from deadlog.engine.rulesets.zombieworld import (
    charge,
    commands,
    gear,
    people,
    rolls,
    tactics,
    tasks,
    ties,
    wounds,
)
from deadlog.engine.rulesets.zombieworld.combat import CLEAN_KILLS
from deadlog.engine.rulesets.zombieworld.tables import FOES, FULL, GEAR, HEALTH, STATS
from deadlog.engine.text.catalogue import Peril
from deadlog.engine.text.names import match
from deadlog.engine.text.words import percent, verbatim
from deadlog.events.base import GM_WORD
from deadlog.events.records import Character, Condition, Item, Json, Modifier

_BETRAYALS = ("murder", "robbery", "vile", "cannibalism", "abandon")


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
    return people.make_foe(kind)


def _the_portray(state: State, who: Character) -> Portrait:
    return people.portray(state, who)


def _the_vitals(who: Character) -> Vitals:
    return people.vitals(who)


def _the_joined(play: Play, who: Character) -> None:
    charge.note_newcomer(play, who)


def _the_catalogue() -> Sequence[str]:
    return list(GEAR)


def _the_make_item(kind: Gear | str) -> Item:
    return gear.make_item(kind)


def _the_benefit(state: State, who: Character, item: Item) -> float:
    return gear.benefit(item) + (who.attributes.get("body", 0) if item.slot == "gun" else 0)


def _the_wear_out(play: Play, who: Character) -> bool:
    return gear.wear_out(play, play[who])


def _the_chance(
    state: State, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> float:
    return tasks.chance(who, task, difficulty, helpers)


def _the_attempt(
    play: Play, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> Attempt:
    return tasks.attempt(play, who, task, difficulty, helpers)


def _the_check_odds(state: State, who: Character, what: str) -> tuple[float, str]:
    stat = match(what, STATS, "stat")
    parts = [rolls.stat_part(who, stat), *rolls.circumstances(who)]
    added = " ".join(f"{part.amount:+} {part.label}" for part in parts)
    clean = percent(rolls.at_least(FULL - rolls.bonus(who, stat)))
    return rolls.hit_chance(who, stat), f"2d6 {added}, needs 7; {clean} for a 10+"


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
    return rolls.hit_chance(who, "body")


def _the_escape(play: Play, who: Character) -> None:
    tactics.escape(play, who)


def _the_defend_wall(play: Play, who: Character, foe: Character, shoot: bool) -> None:
    tactics.defend_wall(play, who, foe, shoot=shoot)


def _the_fight_began(play: Play) -> None:
    tactics.open_fight(play)


def _the_left_fight(play: Play, who: Character) -> None:
    wounds.let_go(play, who)


def _the_patch_up(play: Play, team: Sequence[Character]) -> None:
    tasks.patch_up(play, team)


def _the_hurt(play: Play, who: Character, amount: int, location: str = "") -> None:
    wounds.wound(play, who, [Modifier("the ZM's word", amount, GM_WORD)], "wounds", rule=GM_WORD)


def _the_heal(play: Play, who: Character, amount: int) -> None:
    wounds.mend(play, who, [Modifier("the ZM's word", amount, GM_WORD)], "the ZM's word", rule=GM_WORD)


def _the_harm(play: Play, who: Character, harm: Harm, cause: str) -> None:
    wounds.mishap(play, play[who], harm, cause)


def _the_infect(play: Play, who: Character) -> None:
    if "infected" not in play[who].conditions:
        wounds.infect(play, who)


def _the_kill(play: Play, who: Character, cause: str, killer: Character | None = None) -> None:
    wounds.kill(play, who, cause, killer)


def _the_horrify(play: Play, who: Character, horror: Horror, about: Character | None = None) -> None:
    tasks.keep_nerve(play, play[who])


def _the_hearten(play: Play, who: Character, comfort: Comfort) -> None:
    tasks.take_heart(play, play[who])


def _the_weigh_deed(play: Play, who: Character, deed: Deed, victim: Character | None = None) -> None:
    for witness in play.state.allies(who):
        if witness.side == "survivor" and deed != "kill-infected":
            _the_shift_bond(play, witness, who, -1 if deed in _BETRAYALS else 1)


def _the_shift_bond(play: Play, who: Character, other: Character, by: int) -> None:
    ties.set_ties(play, who, other, ties.ties(play[who], other) + by)


def _the_reward(play: Play, who: Character, feat: str) -> None:
    tasks.take_heart(play, play[who])


def _the_reconcile(play: Play, who: Character) -> None:
    people.keep_possible(who)
    people.follow_brawn(play, who)
    wounds.settle(play, play[who], "wounds")


def _the_pass_night(play: Play, night: Night) -> None:
    wounds.pass_night(play, night)


def _the_condition_ran_out(play: Play, who: Character, condition: Condition) -> None:
    wounds.time_is_up(play, who, condition)


RULESET = Ruleset(
    id="zombieworld",
    title="Zombieworld",
    labels={
        "bond": "ties",
        **{name: name.capitalize() for name in (HEALTH, *STATS)},
    },
    switches=(
        Switch(CLEAN_KILLS, "zw.clean-kills", "A 10+ to Fight or Shoot destroys a zombie.", house=True),
    ),
    reference=_the_reference,
    verbs=_the_verbs(),
    conscience=Conscience(
        word="ties",
        weigh_deed=_the_weigh_deed,
    ),
    health=Health(
        pool=HEALTH,
        vitals=_the_vitals,
        patch_up=_the_patch_up,
        hurt=_the_hurt,
        heal=_the_heal,
        harm=_the_harm,
        infect=_the_infect,
        kill=_the_kill,
    ),
    sheets=Sheets(
        foe_kinds=tuple(FOES),
        read=_the_read_sheet,
        write=_the_write_sheet,
        build=_the_build_survivor,
        make_survivor=_the_make_survivor,
        make_foe=_the_make_foe,
        portray=_the_portray,
        joined=_the_joined,
        reconcile=_the_reconcile,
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
    combat=Combat(
        initiative=_the_initiative,
        escape_chance=_the_escape_chance,
        escape=_the_escape,
        defend_wall=_the_defend_wall,
        began=_the_fight_began,
        left=_the_left_fight,
        tactics=Tactics(
            ready=lambda state, who: True,
            urgency=lambda state, who, foe: (),
            options=lambda state, who, foe: _the_moves(state, who),
            foe_turn=_the_foe_turn,
            peril=_the_peril,
        ),
    ),
    morale=Morale(
        horrify=_the_horrify,
        hearten=_the_hearten,
    ),
    bonds=Bonds(
        shift=_the_shift_bond,
    ),
    growth=Growth(
        reward=_the_reward,
    ),
)
