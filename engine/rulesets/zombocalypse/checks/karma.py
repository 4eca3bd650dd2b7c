"""What every survivor may spend at a moment of play: Karma, CP and the points of a bond."""

from collections.abc import Iterator

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import change_store, refill
from deadlog.engine.rulebook.modifiers import Trait
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import bonds, prejudice
from deadlog.engine.rulesets.zombocalypse.character.body import can_act, now, roll_of, spent
from deadlog.engine.rulesets.zombocalypse.character.skills import DIE_STEPS, stepped
from deadlog.engine.rulesets.zombocalypse.checks import breath, moments
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment, Offer, Purse, Spend, Take
from deadlog.engine.rulesets.zombocalypse.field import ground
from deadlog.engine.rulesets.zombocalypse.wording import because, line, stake
from deadlog.engine.text.words import Cause, Words
from deadlog.events.characters import PointsGained, SpiritRestored
from deadlog.events.records import Character

# What `spend` accepts on a command that rolls a check.
BEFORE_A_ROLL = (
    "step-up", "effort", "cp", "bond", "bond-2", "cooperate", "charismatic", "charismatic-karma",
)  # fmt: skip
EFFORT_BREATH, CP_A_BONUS = 2, 2
_ONCE = ("zomb.karma.step-up", "zomb.karma.steady", "zomb.cp.steady")  # at one moment; the rest repeat
_BOND = "zomb.relationship.spend"
# By rule: the key, the price and the bonus.
_BOND_BONUSES = {f"{_BOND}.plus-one": ("bond", 1, 1), f"{_BOND}.plus-two": ("bond-2", 3, 2)}


def _buy(
    state: State, moment: Moment, key: str, rule: str, price: int, what: Cause, does: Take
) -> Iterator[Spend]:
    """The rule's id names the purse."""
    purse: Purse = keys.CP if rule.startswith("zomb.cp.") else keys.KARMA

    def take(play: Play, moment: Moment) -> None:
        moments.pay(play, moment.who, purse, price, rule=rule, cause=what)
        does(play, moment)

    if (left := moments.held(state.characters[moment.who], purse)) >= price:
        cost = stake("spend-cp" if purse == keys.CP else "spend-karma", price, left=left)
        label = line("spend-on", price=price, purse=moments.PURSES[purse], what=what).noting(cost)
        yield Spend(key, label, take, repeats=rule not in _ONCE)


def _friend_with(state: State, moment: Moment, points: int) -> Character | None:
    """The partner with the fullest pool who is there, stands to gain, or has consented."""
    who = state.characters[moment.who]
    if not who.bonds:
        return None
    there = {one.id for one in state.around(who)} | {moment.other}
    friends = [one for one in bonds.partners(state, who) if one.id in there or "consent" in moment.tags]
    friend = max(friends, key=lambda one: bonds.pool(state, who, one), default=None)
    return friend if friend and bonds.pool(state, who, friend) >= points else None


def _from_bond(
    state: State, moment: Moment, key: str, rule: str, price: int, what: Words, does: Take
) -> Iterator[Spend]:
    if friend := _friend_with(state, moment, price):

        def take(play: Play, moment: Moment) -> None:
            bonds.draw(play, play[moment.who], friend, price, rule=rule)
            does(play, moment)

        yield Spend(key, line("spend-bond-on", friend=friend, what=what).noting(stake("bond", price)), take)


def _bond_bonuses(state: State, moment: Moment, least: int) -> Iterator[Spend]:
    """One to a check."""
    for rule, (key, price, by) in _BOND_BONUSES.items():
        if by >= least and not any(part.rule in _BOND_BONUSES for part in moment.parts):
            what = because("bonus", by=by)
            yield from _from_bond(state, moment, key, rule, price, what, moments.plus("a bond", by, rule))


def _cp_bonus(state: State, moment: Moment, by: int, what: Cause) -> Iterator[Spend]:
    return _buy(
        state, moment, "cp", "zomb.cp.bonus", CP_A_BONUS * by, what, moments.plus("CP", by, "zomb.cp.bonus")
    )


def _before_check(state: State, moment: Moment) -> Iterator[Spend]:
    effort = "zomb.breath.extra-effort"

    def step_up(play: Play, moment: Moment) -> None:
        moment.die = stepped(moment.die, 1)

    def push(play: Play, moment: Moment) -> None:
        breath.lose(play, moment.who, EFFORT_BREATH, rule=effort, cause=because("extra-effort"))
        moment.adjust("extra effort", 1, effort)

    if moment.die < DIE_STEPS[-1]:
        yield from _buy(state, moment, "step-up", "zomb.karma.step-up", 1, because("step-up"), step_up)
    physical = moment.tags & {"meat", "grace", "guts"}
    if physical and now(state.characters[moment.who], keys.BREATH) >= EFFORT_BREATH:
        yield Spend("effort", line("spend-effort").noting(stake("breath", EFFORT_BREATH)), push)
    yield from _cp_bonus(state, moment, 1, because("bonus", by=1))
    yield from _bond_bonuses(state, moment, 1)


def _failed_check(state: State, moment: Moment) -> Iterator[Spend]:
    if moment.odds:
        yield from _buy(state, moment, "reroll", "zomb.karma.reroll", 1, because("reroll"), moments.again)
        yield from _from_bond(
            state, moment, "bond-reroll", f"{_BOND}.reroll", 2, because("reroll"), moments.again
        )
    if 0 < (short := moment.short) > moment.amount:
        yield from _cp_bonus(state, moment, short, because("bonus-to-pass", by=short))
        yield from _bond_bonuses(state, moment, short)


def _spirit_loss(state: State, moment: Moment) -> Iterator[Spend]:
    def steady(key: str, rule: str, price: int, floor: int) -> Iterator[Spend]:
        def does(play: Play, moment: Moment) -> None:
            rolled = roll_of(play, moment.who, keys.BRAINS, purpose="Brains, to hold on", rule=rule)
            moment.adjust("held on", -rolled, rule, floor)

        if moment.amount > floor:
            yield from _buy(state, moment, key, rule, price, because("steadying"), does)

    yield from steady("steady", "zomb.karma.steady", price=1, floor=0)
    yield from steady("steady-cp", "zomb.cp.steady", price=4, floor=1)


def _points(state: State, moment: Moment) -> Iterator[Spend]:
    rule, better = "zomb.cp.points", "zomb.cp.improvement"

    def improve(play: Play, moment: Moment) -> None:
        change_store(play, keys.IMPROVEMENTS, 1, rule=better, cause=because("better-find"))

    yield from _buy(state, moment, "points", rule, 1, because("more-points"), moments.plus("CP", 2, rule))
    if "scavenging" in moment.tags:
        yield from _buy(state, moment, "improvement", better, 2, because("improvement"), improve)


def _healed(state: State, moment: Moment) -> Iterator[Spend]:
    rule = "zomb.cp.heal"

    def lift(play: Play, moment: Moment) -> None:
        refill(play, SpiritRestored, moment.who, keys.SPIRIT, 1, rule="zomb.cp.spirit", cause=because("care"))

    if moment.amount < moment.short:
        yield from _buy(state, moment, "blood", rule, 2, because("more-blood"), moments.plus("CP", 1, rule))
    if spent(state.characters[moment.who], keys.SPIRIT) > 0:
        yield from _buy(state, moment, "spirit", "zomb.cp.spirit", 4, because("more-spirit"), lift)


def _step_in(friend: Character, target: Character, *, karma: bool) -> Spend:
    def take(play: Play, moment: Moment) -> None:
        if karma:
            moments.pay(
                play, friend, keys.KARMA, 1, rule="zomb.karma.take-hit", cause=because("taking-a-hit")
            )
        else:
            bonds.draw(play, friend, target, 1, rule=f"{_BOND}.take-hit")
        play.say(line("steps-in-front", who=friend, target=target))
        moment.who = friend.id

    label = line("takes-the-hit", who=friend).noting(stake("karma" if karma else "bond", 1))
    return Spend(f"{friend.id}-{'karma' if karma else 'bond'}", label, take, "bold")


def _hit(state: State, moment: Moment) -> Iterator[Spend]:
    target = state.characters[moment.who]
    for friend in state.allies(target):
        near = ground.adjacent(state, friend, target)
        free = can_act(friend) and not keys.HELD.on(friend) and not friend.hidden
        if moments.in_party(friend) and friend.id != moment.other and near and free:
            if bonds.pool(state, friend, target):
                yield _step_in(friend, target, karma=False)
            if now(friend, keys.KARMA) > 0 and not prejudice.against(friend, target):
                yield _step_in(friend, target, karma=True)


_OFFERS = (
    Offer("before-check", _before_check),
    Offer("failed-check", _failed_check),
    Offer("spirit-loss", _spirit_loss),
    Offer("points", _points),
    Offer("healed", _healed),
    Offer("hit", _hit),
)
SPENDS = (Trait("zomb.karma", "Karma", _OFFERS),)


def award(play: Play, who: Character, feat: Cause) -> None:
    refill(play, PointsGained, who, keys.KARMA, 1, rule="zomb.karma.regain.award", cause=feat)
