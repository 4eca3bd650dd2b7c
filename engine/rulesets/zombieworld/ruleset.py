"""Zombieworld: seven moves, each 2d6 and a stat."""

from functools import cache, partial
from pathlib import Path

from deadlog.engine.rulebook import ruleset as parts
from deadlog.engine.rulebook.keys import ROUNDS
from deadlog.engine.rulebook.reference import Switch, read_rules
from deadlog.engine.rulebook.vocabulary import Rank
from deadlog.engine.rulesets.zombieworld import commands, gear, keys, people, rolls, tactics, wounds
from deadlog.engine.rulesets.zombieworld.figures import FOES, GEAR, STATS, TASK_STATS
from deadlog.engine.rulesets.zombieworld.moves import charge, tasks, ties
from deadlog.engine.rulesets.zombieworld.moves.combat import CLEAN_KILLS

RULESET = parts.Ruleset(
    id="zombieworld",
    title="Zombieworld",
    reference=cache(partial(read_rules, Path(__file__).with_name("rules.toml"))),
    verbs=commands.verbs,
    switches=(
        Switch(CLEAN_KILLS, "zw.clean-kills", "A 10+ to Fight or Shoot destroys a zombie.", house=True),
    ),
    labels={"bond": "ties", **{name: name.capitalize() for name in (keys.HEALTH, *STATS)}},
    sheets=parts.Sheets(
        read=people.read,
        write=people.write,
        build=people.build,
        make_survivor=people.make,
        make_foe=people.make_foe,
        foe_kinds=tuple(FOES),
        portray=people.portray,
        reconcile=wounds.reconcile,
        joined=charge.note_newcomer,
    ),
    equipment=parts.Equipment(
        describe=gear.describe,
        loaded=ROUNDS,
        catalogue=GEAR.keys,
        make=gear.make_item,
        benefit=gear.benefit,
        wear_out=gear.wear_out,
    ),
    checks=parts.Checks(chance=tasks.chance, attempt=tasks.attempt, odds=rolls.explain),
    load_combat=lambda: parts.Combat(
        initiative=tactics.initiative,
        tactics=parts.Tactics(
            orders=tactics.orders,
            glance=tactics.glance,
            ready=tactics.ready,
            urgency=tactics.urgency,
            options=tactics.options,
            foe_turn=tactics.foe_turn,
            peril=tactics.peril_of,
        ),
        escape_chance=tactics.escape_chance,
        escape=tactics.escape,
        defend_wall=tactics.defend_wall,
        began=tactics.open_fight,
        left=wounds.let_go,
        tracking=parts.Tracking(
            holders=lambda state, who: [foe for foe in state.foes if wounds.holds(state, foe, who)],
            rounds=lambda state, who, gun: ROUNDS.of(gun) if ROUNDS.on(gun) else None,
        ),
    ),
    health=parts.Health(
        pool=keys.HEALTH,
        vitals=people.vitals,
        hurt=wounds.hurt,
        heal=wounds.heal,
        harm=wounds.mishap,
        infect=wounds.infect,
        kill=wounds.kill,
        patch_up=tasks.patch_up,
    ),
    lore=parts.Lore(rank=lambda _, task: Rank("attributes", TASK_STATS[task], -1, 1, 3)),
    days=parts.Days(jobs=tasks.jobs, pass_night=wounds.pass_night, condition_ran_out=wounds.time_is_up),
    morale=parts.Morale(horrify=tasks.keep_nerve, hearten=tasks.take_heart),
    conscience=parts.Conscience(weigh_deed=ties.weigh_deed, word="ties"),
    bonds=parts.Bonds(shift=ties.shift),
    growth=parts.Growth(reward=tasks.take_heart),
)
