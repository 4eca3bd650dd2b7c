"""The d6 game: one die, four tables, and a bite that always kills."""

from functools import cache, partial
from pathlib import Path

from deadlog.engine.rulebook import ruleset as parts
from deadlog.engine.rulebook.reference import Switch, read_rules
from deadlog.engine.rulebook.vocabulary import Rank
from deadlog.engine.rulesets.d6 import commands, figures, gear, karma, keys, people, tasks, wounds
from deadlog.engine.rulesets.d6.fight import blows, tactics

_HOUSE = {
    figures.GRAPPLE_FIRST: "A zombie must have hold of you before it can bite.",
    figures.THICK_SLEEVES: "Clothing stops a third of all bites.",
    figures.SECOND_BLOW: "A blow kills a zombie that is already slowed or dismembered.",
    figures.STARTING_KARMA: "Every survivor starts with 2 Karma.",
}

RULESET = parts.Ruleset(
    id="d6",
    title="The d6 game",
    reference=cache(partial(read_rules, Path(__file__).with_name("rules.toml"))),
    verbs=commands.verbs,
    switches=tuple(Switch(name, f"d6.{name}", text, house=True) for name, text in _HOUSE.items()),
    labels={name: name.capitalize() for name in (*figures.STATS, keys.KARMA, keys.TOUGHNESS)},
    sheets=parts.Sheets(
        read=people.read,
        write=people.write,
        build=people.build,
        make_survivor=people.make,
        make_foe=people.make_foe,
        foe_kinds=("zombie", *figures.ZOMBIES, "raider"),
        portray=people.portray,
        reconcile=people.reconcile,
        joined=people.welcome,
        campaign_ending=karma.bequeath_all,
    ),
    equipment=parts.Equipment(
        describe=gear.describe,
        catalogue=gear.catalogue,
        make=gear.make_item,
        benefit=gear.benefit,
        wear_out=gear.wear_out,
    ),
    checks=parts.Checks(chance=tasks.chance, attempt=tasks.attempt, odds=tasks.explain),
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
        round_seconds=figures.TURN,
        left=wounds.let_go,
        tracking=parts.Tracking(gap=blows.gap, unit="ft", holders=wounds.holders),
    ),
    health=parts.Health(
        pool=keys.TOUGHNESS,
        vitals=people.vitals,
        hurt=blows.hurt,
        heal=wounds.heal,
        harm=wounds.mishap,
        infect=wounds.infect,
        kill=wounds.kill,
        patch_up=tactics.patch_up,
    ),
    lore=parts.Lore(rank=lambda _, task: Rank("traits", task)),
    days=parts.Days(jobs=tasks.jobs, pass_night=wounds.pass_night, condition_ran_out=wounds.time_is_up),
    conscience=parts.Conscience(weigh_deed=karma.weigh_deed, word="Karma"),
    growth=parts.Growth(reward=karma.reward),
)
