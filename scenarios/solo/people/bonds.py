"""Bonds under every rulebook: moving one, naming one, and spending one."""

from itertools import permutations

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State, pair
from deadlog.engine.homebrew.model import read_once
from deadlog.engine.mechanics import heart
from deadlog.engine.rulebook.reference import FREE_EVENINGS
from deadlog.engine.text.words import Words, option
from deadlog.events.records import Character, Json
from deadlog.scenarios.script.language import TIES, condition, conditions_in
from deadlog.scenarios.script.model import script_from
from deadlog.scenarios.script.passages import passages
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.conditions import bond_between, bond_earned, resents
from deadlog.scenarios.solo.wording import line, odds, stake

RULE = "solo.bonds"
CLOSE = 2  # a bond that has a name, and something to spare
BETWEEN_GRUDGES = 3  # days from one coming out to the next


def shift(play: Play, who: Character, other: Character, by: int) -> None:
    """A bad enough quarrel makes rivals, and as big a kindness makes friends of them."""
    heart.shift_bond(play, who, other, by)
    named, tie = play.state.option(FREE_EVENINGS.id), facts.tie_between(play.state, who, other)
    if named or (not play.rules.bonds and _asks_about_bonds(play.state.setup.script)):
        play.add(keys.BOND.of(who, other.id), by)
        play.add(keys.BOND.of(other, who.id), by)
    if named and by <= -CLOSE and tie in ("", "friend"):
        name(play, who, other, "rival")
    elif named and by >= CLOSE and tie == "rival":
        name(play, who, other, "friend")


@read_once
def _asks_about_bonds(plain: Json) -> bool:
    parts = list(passages(script_from(plain)))
    texts = [one for _, when, _, prose, _ in parts for one in (*when, *conditions_in(" ".join(prose)))]
    return any(clause.form == "bond" for text in texts for clauses in condition(text) for clause in clauses)


def name(play: Play, who: Character, other: Character, tie: str) -> None:
    if facts.tie_between(play.state, who, other) != tie:
        play.set(keys.TIE.about(pair(who.id, other.id)), TIES.index(tie) + 1)
        play.say(line(f"tie-{tie}", who=who, other=other), rule=RULE)


def unnamed(state: State) -> list[tuple[Character, Character]]:
    """Those who have a grudge or a close bond, and no word for it yet."""
    ripe = state.day >= state.count(keys.NEXT_GRUDGE)
    return [
        (who, other)
        for who, other in permutations(facts.present(state), 2)
        if not facts.tie_between(state, who, other)
        and (ripe if resents(state, who, other) else bond_earned(state, who, other) >= CLOSE)
    ]


def put_names(play: Play) -> None:
    while pairs := unnamed(play.state):
        who, other = max(pairs, key=lambda two: resents(play.state, *two))
        if grudge := resents(play.state, who, other):
            play.say(line("resents", who=who, other=other, group=grudge), rule=RULE)
            play.set(keys.NEXT_GRUDGE, play.state.day + BETWEEN_GRUDGES)
        name(play, who, other, "rival" if grudge else "friend")


def lean_on(play: Play, who: Character, chance: float) -> bool:
    """They have failed. Whether a point of their closest bond buys them another try."""
    state = play.state
    close = [
        other
        for other in facts.able(state)
        if facts.tie_between(state, who, other) not in ("", "rival")
        and bond_between(state, who, other) >= CLOSE
    ]
    if not close or not chance:
        return False
    other = max(close, key=lambda one: bond_between(state, who, one))
    label = line("lean-on", who=who, other=other).noting(odds("plain", chance), stake("bond-spent", 1))
    if not play.offer(line("going-wrong", who=who), [option("lean", label)], who=who):
        return False
    play.say(line("leans-on", who=who, other=other), rule=RULE)
    shift(play, who, other, -1)
    return True


def described(state: State, who: Character) -> list[Words]:
    """For their sheet."""
    return [
        line("tied-to", other=other, tie=stake(f"tie-{tie}"))
        for other in state.survivors
        if (tie := facts.tie_between(state, who, other))
    ]
