import pytest

from deadlog.engine.core.timeline import walk
from deadlog.engine.history.audit.report import Reporter
from deadlog.engine.history.ledger import LOADED
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.rolls import Rolled
from deadlog.scenarios.games import game_for
from tests.engine.history.logs import PARTY, play_an_evening, table


def report_of(made, session=None, keep=None):
    reporter = Reporter(
        game_for, lambda step: [one for one in step.entry.events if isinstance(one, Rolled)], session, keep
    )
    for step in walk(made.campaign.log):
        reporter.take(step)
    return reporter.report()


def after(*lines, rules="unisystem", **options):
    return report_of(table(*PARTY, *lines, rules=rules), **options)


def test_an_undo_is_marked_only_when_it_takes_back_a_roll():
    report = after("check dev strength", "stock food 2", "check mara strength @ 3", "undo cocked", "undo")
    rolled, plain = report.undos.kept
    assert (rolled.event.reason, rolled.seen.who, rolled.seen.event.faces) == ("cocked", "Mara", (3,))
    assert (plain.event.what, plain.seen, report.undos_after_rolls) == ("stock food 2", None, 1)
    assert (report.typed.count, report.overrides.count, report.accounts) == (0, 0, [])


def test_overrides_carry_their_reasons_and_a_nights_meals_are_none():
    report = after("set mara life 5 a fall", "stock food 9 the shop", "sleep")
    assert [(one.seq, one.reason) for one in report.overrides.kept] == [(4, "a fall"), (5, "the shop")]


def test_a_reroll_names_the_roll_it_replaced_and_what_paid_for_it():
    made = table(*PARTY, "check mara guts @ 1")
    made.choose("reroll", faces=[4])
    report = report_of(made)
    (reroll,) = report.rerolls.kept
    assert (reroll.was.faces, reroll.roll.event.faces, "Karma" in reroll.reason) == ((1,), (4,), True)
    (karma,) = [account for owner, key, account in report.accounts if (owner, key) == ("Mara", "karma")]
    assert (karma.losses.total(), karma.closing) == (1, made["mara"].pools["karma"].now)


def test_typed_dice_are_put_down_to_whoever_rolled_them():
    report = after(*["check mara strength @ 9"] * 20, "check dev strength @ 2", "roll d6 @ 6", keep=2)
    assert report.typed_by == {"Mara": {10: {9: 20}}, "Dev": {10: {2: 1}}, "The table": {6: {6: 1}}}
    assert {(test.who, test.unusual) for test in report.tests} == {("Mara", True)}
    assert (report.typed.count, len(report.typed.kept)) == (22, 2)


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_every_ledger_closes_on_what_the_state_holds(rules):
    made = play_an_evening(rules, "ledgers")
    for session in (None, 2):
        accounts = report_of(made, session).accounts
        assert "food" in [key for _, key, _ in accounts]
        for owner, key, account in accounts:
            held = {**made.state.stores, "complications": made.state.complications}
            if owner:
                who = made[owner.lower()]
                held = {name: pool.now for name, pool in who.pools.items()} | dict(who.scores)
                held[LOADED] = sum(item.stats.get("ammo", 0) for item in who.items.values())
            assert account.closing == held[key]


def test_a_game_session_opens_on_what_the_last_one_left():
    lines = ("stock food 9 shop", "endsession", "stock food -2 rats", "endsession", "stock food 1")
    (food,) = [account for _, key, account in after(*lines, session=2).accounts if key == "food"]
    assert (food.opening, food.gains, food.losses, food.closing) == (9, {}, {"rats": 2}, 7)


def test_an_infection_records_when_the_players_learned_of_it():
    lines = ("secret infect june", "hurt june 1", "infect dev")
    june, dev = after(*lines).infections
    assert (june.who, june.seq, june.known, len(june.signs)) == ("June", 4, None, 1)
    assert dev.known == dev.seq
    june, _ = after(*lines, "reveal june", "kill june").infections
    assert (june.known, june.ended, june.end) == (7, 8, "risen")


def test_what_is_open_includes_timers_clocks_and_awards():
    report = after("mark dev soaked for 20h", "secret clock add horde 4", "thread add who locked the door")
    ends = {end.kind: end.text for end in report.loose_ends}
    assert ends["timer"] == "Dev, soaked: in 20 hours, at 02:00"
    assert ends["clock"] == "horde [....] 0/4 (secret)"
    assert ends["thread"] == "who locked the door"
    assert ends["award"].startswith("June, 3 ")
