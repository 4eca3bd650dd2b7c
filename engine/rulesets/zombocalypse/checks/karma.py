"""What every survivor may spend at a moment of play: Karma, CP and the points of a bond."""

from collections.abc import Callable, Iterator

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import change_store, drain, refill
from deadlog.engine.rulebook.modifiers import Trait
from deadlog.engine.rulesets.zombocalypse.character import bonds, prejudice
from deadlog.engine.rulesets.zombocalypse.character.body import can_act, now, roll_of
from deadlog.engine.rulesets.zombocalypse.character.skills import DIE_STEPS, stepped
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment, Offer, Spend, held, pay
from deadlog.engine.rulesets.zombocalypse.field import ground
from deadlog.events.characters import Exerted, PointsGained, SpiritRestored
from deadlog.events.records import Character

# What `spend` accepts on a command that rolls a check.
BEFORE_A_ROLL = (
    "step-up", "effort", "cp", "bond", "bond-2", "cooperate", "charismatic", "charismatic-karma",
)  # fmt: skip
EFFORT_BREATH, CP_A_BONUS = 2, 2
IMPROVEMENTS = "improvements"  # a store
_BOND_BONUSES = (("bond", 1, 1, "plus-one"), ("bond-2", 3, 2, "plus-two"))  # key, price, bonus, rule

_Does = Callable[[Play, Moment], object]


def _buy(
    state: State,
    moment: Moment,
    key: str,
    rule: str,
    price: int,
    what: str,
    does: _Does,
    repeats: bool = False,
) -> Iterator[Spend]:
    """The rule's id names the purse."""
    purse = rule.split(".")[1]

    def take(play: Play, moment: Moment) -> None:
        pay(play, moment.who, purse, price, rule=rule, cause=what)
        does(play, moment)

    if (left := held(state.characters[moment.who], purse)) >= price:
        label = f"Spend {price} {'CP' if purse == 'cp' else 'Karma'} on {what} ({left} left)"
        yield Spend(key, label, take, repeats=repeats)


def _again(play: Play, moment: Moment) -> None:
    moment.again = True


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
    state: State, moment: Moment, key: str, rule: str, price: int, what: str, does: _Does
) -> Iterator[Spend]:
    if friend := _friend_with(state, moment, price):

        def take(play: Play, moment: Moment) -> None:
            bonds.draw(play, play[moment.who], friend, price, rule=rule)
            does(play, moment)

        yield Spend(key, f"Spend {price} of the bond with {friend.name} on {what}", take)


def _plus(label: str, by: int, rule: str) -> _Does:
    return lambda play, moment: moment.adjust(label, by, rule)


def _bond_bonuses(state: State, moment: Moment, least: int) -> Iterator[Spend]:
    """One to a check."""
    for key, price, by, name in _BOND_BONUSES:
        rule = f"zomb.relationship.spend.{name}"
        if by >= least and not any(part.label == "a bond" for part in moment.parts):
            yield from _from_bond(state, moment, key, rule, price, f"+{by}", _plus("a bond", by, rule))


def _before_check(state: State, moment: Moment) -> Iterator[Spend]:
    effort = "zomb.breath.extra-effort"

    def step_up(play: Play, moment: Moment) -> None:
        moment.die = stepped(moment.die, 1)

    def push(play: Play, moment: Moment) -> None:
        drain(play, Exerted, moment.who, "breath", EFFORT_BREATH, rule=effort, cause="extra effort")
        moment.adjust("extra effort", 1, effort)

    if moment.die < DIE_STEPS[-1]:
        yield from _buy(state, moment, "step-up", "zomb.karma.step-up", 1, "a larger die", step_up)
    physical = moment.tags & {"meat", "grace", "guts"}
    if physical and now(state.characters[moment.who], "breath") >= EFFORT_BREATH:
        yield Spend("effort", "Spend 2 Breath for +1", push)
    yield from _buy(
        state, moment, "cp", "zomb.cp.bonus", CP_A_BONUS, "+1", _plus("CP", 1, "zomb.cp.bonus"), repeats=True
    )
    yield from _bond_bonuses(state, moment, 1)


def _failed_check(state: State, moment: Moment) -> Iterator[Spend]:
    if moment.odds:
        yield from _buy(state, moment, "reroll", "zomb.karma.reroll", 1, "a reroll", _again, repeats=True)
        rule = "zomb.relationship.spend.reroll"
        yield from _from_bond(state, moment, "bond-reroll", rule, 2, "a reroll", _again)
    if 0 < (short := moment.short) > moment.amount:
        rule, what = "zomb.cp.bonus", f"+{short}, to pass"
        yield from _buy(state, moment, "cp", rule, CP_A_BONUS * short, what, _plus("CP", short, rule))
        yield from _bond_bonuses(state, moment, short)


def _spirit_loss(state: State, moment: Moment) -> Iterator[Spend]:
    def steady(rule: str, floor: int) -> _Does:
        def does(play: Play, moment: Moment) -> None:
            rolled = roll_of(play, moment.who, "brains", purpose="Brains, to hold on", rule=rule)
            moment.adjust("held on", -rolled, rule, floor)

        return does

    for key, rule, price, floor in (
        ("steady", "zomb.karma.steady", 1, 0),
        ("steady-cp", "zomb.cp.steady", 4, 1),
    ):
        if moment.amount > floor:
            yield from _buy(
                state, moment, key, rule, price, "a Brains roll off the loss", steady(rule, floor)
            )


def _points(state: State, moment: Moment) -> Iterator[Spend]:
    rule, better = "zomb.cp.points", "zomb.cp.improvement"

    def improve(play: Play, moment: Moment) -> None:
        change_store(play, IMPROVEMENTS, 1, rule=better, cause="a better find")

    yield from _buy(state, moment, "points", rule, 1, "2 more points", _plus("CP", 2, rule), repeats=True)
    if "scavenging" in moment.tags:
        yield from _buy(state, moment, "improvement", better, 2, "an item improvement", improve, repeats=True)


def _healed(state: State, moment: Moment) -> Iterator[Spend]:
    rule, spirit = "zomb.cp.heal", state.characters[moment.who].pools["spirit"]

    def lift(play: Play, moment: Moment) -> None:
        refill(play, SpiritRestored, moment.who, "spirit", 1, rule="zomb.cp.spirit", cause="care")

    if moment.amount < moment.short:
        yield from _buy(state, moment, "blood", rule, 2, "1 more Blood", _plus("CP", 1, rule), repeats=True)
    if spirit.now < spirit.max:
        yield from _buy(state, moment, "spirit", "zomb.cp.spirit", 4, "1 Spirit", lift, repeats=True)


def _step_in(friend: Character, target: Character, *, karma: bool) -> Spend:
    def take(play: Play, moment: Moment) -> None:
        if karma:
            pay(play, friend, "karma", 1, rule="zomb.karma.take-hit", cause="taking a hit")
        else:
            bonds.draw(play, friend, target, 1, rule="zomb.relationship.spend.take-hit")
        play.say(f"{friend.name} steps in front of {target.name}.")
        moment.who = friend.id

    price = "1 Karma" if karma else "1 of their bond"
    return Spend(
        f"{friend.id}-{'karma' if karma else 'bond'}", f"{friend.name} takes it ({price})", take, "bold"
    )


def _hit(state: State, moment: Moment) -> Iterator[Spend]:
    target = state.characters[moment.who]
    for friend in state.allies(target):
        near = ground.distance(state, friend, target) <= ground.ADJACENT
        free = can_act(friend) and "held" not in friend.conditions and not friend.hidden
        if friend.side == "survivor" and friend.id != moment.other and near and free:
            if bonds.pool(state, friend, target):
                yield _step_in(friend, target, karma=False)
            if now(friend, "karma") > 0 and not prejudice.against(friend, target):
                yield _step_in(friend, target, karma=True)


SPENDS = (
    Trait(
        "zomb.karma",
        "Karma",
        "",
        (
            Offer("before-check", _before_check),
            Offer("failed-check", _failed_check),
            Offer("spirit-loss", _spirit_loss),
            Offer("points", _points),
            Offer("healed", _healed),
            Offer("hit", _hit),
        ),
    ),
)


def award(play: Play, who: Character, feat: str) -> None:
    refill(play, PointsGained, who, "karma", 1, rule="zomb.karma.regain.award", cause=feat)
