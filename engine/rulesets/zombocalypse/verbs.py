"""Every command of this rulebook."""

from deadlog.engine.rulesets.zombocalypse.checks import (
    key_benefits,
    posing,
    spend_command,
    tasks,
)
from deadlog.engine.rulesets.zombocalypse.combat import gear
from deadlog.engine.rulesets.zombocalypse.economy import advancement, awards, diary, work
from deadlog.engine.rulesets.zombocalypse.hazards import verbs as hazard_verbs
from deadlog.engine.rulesets.zombocalypse.health import medicine
from deadlog.engine.rulesets.zombocalypse.morale import (
    bond_changes,
    comforts,
    companions,
    frights,
)
from deadlog.engine.rulesets.zombocalypse.turns import small_actions
from deadlog.engine.rulesets.zombocalypse.turns import verbs as combat_verbs

VERBS = (
    *tasks.VERBS,
    *key_benefits.VERBS,
    *work.VERBS,
    *medicine.VERBS,
    *frights.VERBS,
    *comforts.VERBS,
    *bond_changes.VERBS,
    *posing.VERBS,
    *companions.VERBS,
    *spend_command.VERBS,
    *advancement.VERBS,
    *awards.VERBS,
    *diary.VERBS,
    *combat_verbs.VERBS,
    *small_actions.VERBS,
    *gear.VERBS,
    *hazard_verbs.VERBS,
)
