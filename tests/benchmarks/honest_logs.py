"""The audit must raise no false alarm: `python -m tests.benchmarks.honest_logs` audits 200 bot games."""

import sys
from itertools import product

from deadlog.engine.history.audit.verdict import audit
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.scenarios.bots.policies import POLICIES, policy
from deadlog.scenarios.bots.simulation import play_out
from deadlog.scenarios.games import game_for, in_memory
from deadlog.scenarios.setups import new_setup


def main():
    games, alarms = list(product(RULESET_IDS, POLICIES, range(8))), 0
    for rules, bot, number in games:
        seed = f"honest-{bot}-{number}"
        campaign = in_memory(new_setup(rules=rules, seed=seed))
        play_out(campaign, policy(bot, seed))
        if faults := audit(campaign.log, game_for, strict=True).faults:
            alarms += 1
            print(rules, seed, faults[0])
    print(f"{len(games)} games, {alarms} false alarms")
    return bool(alarms)


if __name__ == "__main__":
    sys.exit(main())
