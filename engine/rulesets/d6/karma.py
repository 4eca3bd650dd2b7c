"""Karma: earned by playing a part, spent on the dice, and left to the next character."""

from zlib import crc32

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import drain, set_attribute
from deadlog.engine.rulebook.vocabulary import Deed
from deadlog.engine.rulesets.d6 import keys
from deadlog.engine.rulesets.d6.adds import Chances
from deadlog.engine.rulesets.d6.figures import AVERAGE, DEEDS, FIGURES, HIGHEST, LOWEST, STATS
from deadlog.engine.rulesets.d6.keys import KARMA
from deadlog.engine.rulesets.d6.wording import because, line, stake
from deadlog.engine.text.words import Cause, option
from deadlog.events.campaign import Bequeathed, Inherited
from deadlog.events.characters import PointsGained, PointsSpent
from deadlog.events.classes import record
from deadlog.events.records import Character, Modifier
from deadlog.events.rolls import Checked, Outcome

BUDGET = AVERAGE * len(STATS)

_LEGACY = "d6.karma.legacy"
_MOST = 999


@record
class Roll:
    chances: Chances
    check: Checked
    face: int  # after any Karma

    @property
    def result(self) -> str:
        return self.chances.result(self.face)


def _verdict(chances: Chances, face: int) -> tuple[Outcome, str]:
    result = chances.result(face)
    failed = result in ("failure", "miss", "jam", "no frenzy", "confusion")
    return "failure" if failed else "success", "" if chances.table == "check" else result


def roll(play: Play, who: Character, chances: Chances, *, purpose: str, rule: str) -> Roll:
    cup = play.cup(purpose, who)
    face = cup.draw(6)
    check = play.check(
        cup,
        purpose=purpose,
        rule=rule,
        who=who,
        target=3 if chances.table in ("melee", "zombie") else chances.needed,
        modifiers=chances.modifiers(face),
        judge=lambda natural, _: _verdict(chances, natural),
    )
    return Roll(chances, check, face)


def bend(
    play: Play, made: Roll, spender: Character, *, dire: bool = False, only: tuple[str, ...] = ()
) -> Roll:
    """Offer to move the die: up when it is theirs, down when it is against them.

    A solo game stops for this only when it is `dire`. With `only`, no other result is worth buying.
    """
    spender = play[spender]
    if spender.side != "survivor" or (play.state.solo and not dire) or play.secret or made.check.secret:
        return made
    step, balance = 1 if made.check.who == spender.id else -1, KARMA.of(spender)
    prices = {made.result: 0}
    for points in range(1, min(balance, 12) + 1):
        prices.setdefault(made.chances.result(made.face + step * points), points)
    worthwhile = [
        (result, points) for result, points in prices.items() if points and (not only or result in only)
    ]
    options = [
        option(str(points), line("karma-buys", result=result).noting(stake("karma", points)), "careful")
        for result, points in worthwhile[: 1 if play.state.solo else None]
    ]
    text = line("karma-offer", result=made.result, who=spender, balance=balance)
    chosen = play.offer(text, options, who=spender, urged=options[0].key if options else "")
    if chosen is None:
        return made
    award(play, spender, -int(chosen), because("change-a-roll"), "d6.karma.spend")
    face = made.face + step * int(chosen)
    gained = [
        part for part in made.chances.modifiers(face)[len(made.chances.modifiers(made.face)) :] if part.amount
    ]
    parts = [Modifier("Karma", face - made.face, "d6.karma.spend"), *gained]
    outcome, note = _verdict(made.chances, face)
    return Roll(made.chances, play.amend(made.check, parts, outcome, rule="d6.karma.spend", note=note), face)


def award(play: Play, who: Character, points: int, cause: Cause, rule: str = "d6.karma.award") -> None:
    if KARMA in play[who].scores:
        kind = PointsGained if points > 0 else PointsSpent
        drain(play, kind, who, KARMA, -points, rule=rule, cause=cause, floor=None)


def weigh_deed(play: Play, who: Character, deed: Deed, victim: Character | None = None) -> None:
    points = DEEDS.get(deed, 0)
    award(play, who, points, because("good-deed" if points > 0 else "bad-deed"))


def reward(play: Play, who: Character, feat: Cause) -> None:
    award(play, who, 1, feat)


def _key(state: State, number: int) -> str:
    campaign = crc32(" ".join((state.setup.seed, *sorted(state.setup.legacies))).encode())
    return f"d6-{campaign:08x}-{number}"


def bequeath(play: Play, who: Character) -> None:
    balance = KARMA.of(play[who])
    if who.side != "survivor" or not balance:
        return
    number = play.add(keys.BEQUESTS)
    play.set(keys.BEQUEST.about(number), balance)
    award(play, who, -balance, because("bequeathed"), _LEGACY)
    legacy = {"rules": "d6", "name": who.name, KARMA: balance}
    play.emit(Bequeathed(who=who.id, legacy=legacy, key=_key(play.state, number), rule=_LEGACY))


def bequeath_all(play: Play) -> None:
    for who in play.state.characters.values():
        bequeath(play, who)


def waiting(state: State) -> tuple[str, int]:
    """The key and balance of the next legacy: this campaign's own come first. No key when there is none."""
    own = range(1, state.count(keys.BEQUESTS) + 1)
    balances = {_key(state, number): state.count(keys.BEQUEST.about(number)) for number in own}
    for key, legacy in sorted(state.setup.legacies.items()):
        if legacy.get("rules") == "d6" and type(legacy.get(KARMA)) is int and abs(legacy[KARMA]) <= _MOST:
            balances[key] = legacy[KARMA]
    return next(((key, left) for key, left in balances.items() if key not in state.inherited), ("", 0))


def stat_points(balance: int) -> int:
    return int(balance / FIGURES.karma_per_stat)


def inherit(play: Play, who: Character) -> None:
    """Stat points that the sheet has not already counted go to its lowest stats, or come off its highest."""
    key, balance = waiting(play.state)
    if not key:
        return
    play.emit(Inherited(key=key, who=who.id, used_up=True, rule=_LEGACY))
    points = stat_points(balance)
    words = line(
        "inherits-more" if points > 0 else "inherits-less" if points else "inherits",
        who=who,
        balance=balance,
        points=abs(points),
    )
    play.say(words, rule=_LEGACY)
    step, unplaced = 1 if points > 0 else -1, 0
    for _ in range(abs(points)):
        stats = play[who].attributes
        name = min(STATS, key=lambda stat: step * stats[stat])
        if step * (BUDGET + points - sum(stats.values())) <= 0:
            break
        if LOWEST <= stats[name] + step <= HIGHEST:
            set_attribute(play, who, name, stats[name] + step, rule=_LEGACY, cause=because("inherited-karma"))
        else:
            unplaced += step
    award(play, who, balance - (points - unplaced) * FIGURES.karma_per_stat, because("inherited"), _LEGACY)
