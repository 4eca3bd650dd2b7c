"""The one check pipeline. The odds that are shown come from the same Hand that is rolled."""

from collections.abc import Sequence
from functools import lru_cache, partial

from attrs import evolve, field

from deadlog.engine.core.keys import AttributeKey
from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import relieve
from deadlog.engine.rulebook.modifiers import Forbid, RollTwice, Substitute, Trait, breakdown, effects, total
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import prejudice, skills
from deadlog.engine.rulesets.zombocalypse.character.body import die
from deadlog.engine.rulesets.zombocalypse.character.modifiers import chosen_tags, granted, traits_of
from deadlog.engine.rulesets.zombocalypse.character.tags import vocabulary
from deadlog.engine.rulesets.zombocalypse.checks import bids, moments, teamwork
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.engine.text.words import Words, together
from deadlog.events.classes import record
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Modifier
from deadlog.events.rolls import Checked, Outcome, Rolled

TN = 7
ENCOURAGING = "zomb.karma.encourage"
_COOPERATE = "cooperate"


@record
class Rival:
    """The other side of a contest, once it has rolled."""

    total: int
    fumbled: bool
    rank: int
    die: int
    zombie: bool
    acting: bool  # it started the contest, and so loses when both fumble
    bidding: bool = False
    forbidden: bool = False  # it cannot win, even against a fumble


@record(slots=True)
class Check:
    what: str  # a skill's key or an attribute
    tags: str = ""  # for the resolver, with spaces between
    purpose: str = field(default="", kw_only=True)
    rule: str = field(default="zomb.check", kw_only=True)
    target: int = field(default=TN, kw_only=True)
    attribute: str = field(default="", kw_only=True)  # in place of the skill's usual one
    modifiers: Sequence[Modifier] = field(default=(), kw_only=True)
    helpers: Sequence[Character] = field(default=(), kw_only=True)
    other: Character | None = field(default=None, kw_only=True)  # whom it is aimed at
    save: bool = field(default=False, kw_only=True)  # it happens to them, so it is not an action
    bare: bool = field(default=False, kw_only=True)  # only the die counts
    spends: Sequence[str] = field(default=(), kw_only=True)  # chosen before the roll
    matters: bool = field(default=False, kw_only=True)  # worth stopping a solo game for
    offers: bool = field(default=True, kw_only=True)
    rival: Rival | None = field(default=None, kw_only=True)


@record(slots=True)
class Hand:
    """What somebody brings to a check."""

    situation: frozenset[str]
    dice: tuple[int, ...]  # the best one counts
    modifiers: tuple[Modifier, ...]
    rank: int = 0
    fumble: int = 1  # this face and those under it always fail
    forbidden: str = ""

    @property
    def bonus(self) -> int:
        return total(self.modifiers)

    def fumbled(self, natural: int) -> bool:
        return natural <= self.fumble or bool(self.forbidden)

    def chance(self, target: int) -> float:
        highest_miss = max(self.fumble, target - self.bonus - 1)
        miss = 1.0
        for sides in self.dice:
            miss *= min(1.0, highest_miss / sides)
        return 0.0 if self.forbidden else 1 - miss


@record(eq=False, slots=True)
class _Asked:
    """A check's tags and its attribute, whoever makes it."""

    what: str
    tags: frozenset[str]
    attribute: AttributeKey


@lru_cache(maxsize=1024)
def _asked_for(what: str, attribute: str, tags: str, save: bool, toward: str) -> _Asked:
    named = {"check", *tags.split(), *["action"] * (not save), *[f"toward:{toward}"] * bool(toward)}
    if what in skills.ATTRIBUTES:
        return _Asked(what, frozenset({*named, "raw"}), AttributeKey(what))
    skill = skills.skill(what)
    groups = (f"group:{group}" for group in skill.groups)
    return _Asked(what, frozenset({*named, skill.key, *groups}), AttributeKey(attribute or skill.attribute))


@lru_cache(maxsize=4096)
def _from_traits(traits: tuple[Trait, ...], tags: frozenset[str], attribute: str, sides: int) -> Hand:
    """Before any skill, help or circumstance."""
    situation = vocabulary().situation({*tags, attribute})
    return Hand(
        situation,
        (sides, sides) if effects(traits, situation, RollTwice) else (sides,),
        tuple(breakdown(traits, situation)),
        fumble=1 + total(breakdown(traits, {"natural-one"})),
        forbidden=next((forbid.reason for _, forbid in effects(traits, situation, Forbid)), ""),
    )


@remembered
def _own_hand(who: Character, asked: _Asked) -> Hand:
    """Before any help or circumstance."""
    traits, tags, attribute, rank = traits_of(who), asked.tags, asked.attribute, 0
    if keys.LOOKING_AROUND.on(who) and not granted(who, "looks-freely"):
        tags |= {"looking-around"}
    if asked.what not in skills.ATTRIBUTES:
        tags, rank = tags.union(chosen_tags(who, asked.what)), who.skills.get(asked.what, 0)
    for _, swap in effects(traits, tags | {attribute}, Substitute):
        attribute = max(attribute, AttributeKey(swap.instead), key=lambda one: die(who, one))
    innate = _from_traits(traits, tags, attribute, die(who, attribute))
    if not rank:
        return innate
    modifiers = (Modifier(skills.label(asked.what), rank, "zomb.check"), *innate.modifiers)
    return Hand(innate.situation, innate.dice, modifiers, rank, innate.fumble, innate.forbidden)


def hand_of(state: State, who: Character, check: Check) -> Hand:
    other = check.other
    asked = _asked_for(check.what, check.attribute, check.tags, check.save, other.side if other else "")
    own, added = _own_hand(who, asked), list(check.modifiers)
    if check.bare:
        return Hand(own.situation, own.dice[:1], ())
    if check.helpers:
        added += teamwork.bonuses(who, check.what, check.helpers)
    # An infection check is secret at a table, and using this up would give it away.
    if keys.ENCOURAGED.on(who) and "infection" not in asked.tags:
        added.append(Modifier("encouraged", keys.ENCOURAGED.level(who), ENCOURAGING))
    stranger = other if other and other.side != "survivor" else None
    if stranger and asked.tags & {"group:social", "group:medical"} and prejudice.against(who, stranger):
        added.append(Modifier("prejudice", -1, "zomb.prejudice.skills"))
    if not added:
        return own
    return Hand(own.situation, own.dice, (*own.modifiers, *added), own.rank, own.fumble, own.forbidden)


def odds(state: State, who: Character, check: Check) -> float:
    return hand_of(state, who, check).chance(check.target)


def in_words(hand: Hand, target: int) -> Words:
    dice = line("hand-die" if len(hand.dice) == 1 else "hand-dice", count=len(hand.dice), sides=hand.dice[0])
    parts = [line("hand-part", amount=one.amount, label=one.label) for one in hand.modifiers if one.amount]
    return line("hand", parts=together([dice, *parts]), target=target)


def shortfall(result: Checked) -> int:
    """A failure is short by at least 1, even a natural 1 whose total would have passed."""
    return max(1, result.target - result.total)


def margin(result: Checked) -> int:
    return max(0, result.total - result.target) if result.passed else 0


def _purpose(check: Check) -> str:
    return check.purpose or skills.label(check.what)


def _grudging_help(play: Play, who: Character, check: Check) -> list[Modifier]:
    """Across a prejudice, whoever holds it rolls Brains or pays Karma."""
    found = []
    for helper in teamwork.crew(who, check.what, check.helpers):
        if not (bigot := teamwork.grudging(who, helper)):
            continue
        if _COOPERATE in check.spends:
            moments.pay(play, bigot, keys.KARMA, 1, rule="zomb.karma.cooperate", cause=because("cooperation"))
            found.append(Modifier(line("helps", who=helper), 1, "zomb.karma.cooperate"))
            continue
        rule = "zomb.prejudice.teamwork"
        result = save(play, bigot, keys.BRAINS, "", "Brains, to work together", rule=rule)
        by = -1 if result.natural == 1 else int(result.passed)
        found.append(Modifier(line("hinders" if by < 0 else "helps", who=helper), by, rule))
    if _COOPERATE in check.spends and not found:
        raise Refusal("No prejudice stands in the way of that, so there is no need to spend Karma on it.")
    return found


def _needs_a_larger_die(state: State, check: Check, hand: Hand) -> bool:
    """Before a save, which has no command to name it on: when the die cannot pass, or much hangs on it."""
    if not (check.save and check.offers) or check.bare or "contest" in hand.situation:
        return False
    larger = evolve(hand, dice=tuple(skills.stepped(sides, 1) for sides in hand.dice))
    chance = hand.chance(check.target)
    earnest = check.matters and not moments.sparing(state)
    return larger.chance(check.target) > chance and (earnest or not chance)


def prepare(play: Play, who: Somebody, check: Check) -> Hand:
    """The Hand, after whatever was spent on it beforehand."""
    grudging = _grudging_help(play, play[who], check) if check.helpers or check.spends else []
    hand = hand_of(play.state, play[who], check)
    if grudging:
        hand = evolve(hand, modifiers=(*hand.modifiers, *grudging))
    if any(part.rule == ENCOURAGING for part in hand.modifiers):
        relieve(play, who, keys.ENCOURAGED, rule=ENCOURAGING)
    # Solo play has no command to name them on.
    state = play.state
    asked = state.solo and state.option(moments.ALL_OFFERS) and not (check.save or check.bare or state.fight)
    step_up = _needs_a_larger_die(state, check, hand)
    if not (check.spends or asked or step_up):
        return hand
    other = check.other.id if check.other else ""
    moment = Moment(hand.situation | {"before-check"}, play[who].id, other, die=hand.dice[0])
    moments.declare(play, moment, [key for key in check.spends if key != _COOPERATE])
    if asked or step_up:
        held = in_words(hand, check.target)
        text = line("about-to-roll", who=play[who], purpose=_purpose(check), hand=held)
        moments.offer(play, moment, lambda: text, matters=check.matters, only="" if asked else "step-up")
    dice = (*[moment.die] * len(hand.dice), *moment.extra_dice)
    return evolve(hand, dice=dice, modifiers=(*hand.modifiers, *moment.parts))


def _tie(who: Character, hand: Hand, rival: Rival) -> tuple[int, str]:
    """Above 0 when they win it, below when they lose, and 0 when both must roll again."""
    if rival.zombie != (who.side == "zombie"):
        return 1 if rival.zombie else -1, "ties go to the living"
    if rival.bidding:
        return 0, "a tie, open to bids"
    if hand.rank != rival.rank:
        return hand.rank - rival.rank, "a tie, settled by rank"
    if hand.dice[0] != rival.die:
        return hand.dice[0] - rival.die, "a tie, settled by die"
    return 0, "a dead heat"


def _level(who: Character, hand: Hand, rival: Rival | None, result: Checked) -> bool:
    """A tie that is left to bids, or to another roll."""
    if rival is None or rival.fumbled or hand.fumbled(result.natural):
        return False
    return result.total == rival.total and not _tie(who, hand, rival)[0]


def _target(who: Character, hand: Hand, check: Check) -> int:
    """The lowest total that wins."""
    rival = check.rival
    if rival is None:
        return check.target
    return min(rival.total, hand.bonus) if rival.fumbled else rival.total + (_tie(who, hand, rival)[0] <= 0)


def _gives_way(rival: Rival, hand: Hand, natural: int) -> bool:
    """Whether its fumble settles it. Being unable to win is worse than any fumble."""
    if rival.forbidden != bool(hand.forbidden):
        return rival.forbidden
    return rival.fumbled and (rival.acting or not hand.fumbled(natural))


def _throw(play: Play, who: Character, check: Check, hand: Hand, *, reroll: bool = False) -> Checked:
    rival, target = check.rival, _target(who, hand, check)

    def judge(natural: int, score: int) -> tuple[Outcome, str]:
        if rival and _gives_way(rival, hand, natural):
            return "success", "the other side fumbled"
        if hand.fumbled(natural):
            return "failure", hand.forbidden or f"a natural {natural} always fails" * (score >= target)
        note = _tie(who, hand, rival)[1] if rival and score == rival.total else ""
        return "success" if score >= target else "failure", note

    return play.check(
        hand.dice,
        purpose=_purpose(check),
        rule=check.rule,
        who=who,
        target=target,
        modifiers=hand.modifiers,
        judge=judge,
        keep_best=len(hand.dice) > 1,
        reroll=reroll,
    )


def _second_chance(play: Play, who: Character, check: Check, hand: Hand, moment: Moment) -> bool:
    moment.again, moment.odds = False, hand.chance(_target(who, hand, check))
    seen, can_add = moment.roll, check.save and not (check.rival or check.bare)
    moment.short = shortfall(seen) if seen and can_add and not hand.fumbled(seen.natural) else 0
    if check.offers and (moment.odds or moment.short):
        perks = moments.chosen_perks(who) if "group:social" in hand.situation else ()
        told = {"who": who, "purpose": _purpose(check), "chance": moment.odds}
        text = partial(line, "check-fails-for-now" if moment.odds else "check-fails", **told)
        moments.offer(
            play, moment, text, matters=check.matters, perks=perks, urged=("reroll", "cp") * check.matters
        )
    return moment.again


def _failure(who: Character, check: Check, hand: Hand) -> Moment:
    return Moment(hand.situation | {"failed-check"}, who.id, check.other.id if check.other else "")


def roll(play: Play, who: Somebody, check: Check, hand: Hand | None = None) -> Checked:
    """Roll it, with every second chance that they care to pay for. Gives the roll that stands."""
    hand, roller = hand or prepare(play, who, check), play[who]
    result = _throw(play, roller, check, hand)
    if result.passed:
        return result
    moment = _failure(roller, check, hand)
    while result.failed and not _level(roller, hand, check.rival, result):
        moment.roll = result
        if not _second_chance(play, roller, check, hand, moment):
            break
        with play.quietly(False):
            result = _throw(play, roller, check, hand, reroll=True)
    if moment.parts:
        with play.quietly(False):
            return play.amend(result, moment.parts, "success", rule=moment.parts[0].rule)
    return result


def save(
    play: Play, who: Somebody, what: str, tags: str, purpose: str, *mods: Modifier, rule: str
) -> Checked:
    """A plain roll against something that happens to them."""
    return roll(play, who, Check(what, tags, purpose=purpose, rule=rule, modifiers=mods, save=True))


def as_rival(who: Character, hand: Hand, rolled: Rolled, *, acting: bool) -> Rival:
    fumbled = hand.fumbled(rolled.natural)
    zombie, forbidden = who.side == "zombie", bool(hand.forbidden)
    return Rival(rolled.total, fumbled, hand.rank, hand.dice[0], zombie, acting, forbidden=forbidden)


def _set_the_mark(play: Play, who: Character, check: Check, hand: Hand) -> Rolled:
    cup = play.cup(_purpose(check), who)
    faces = [cup.draw(sides) for sides in hand.dice]
    dropped = tuple(index for index in range(len(faces)) if index != faces.index(max(faces)))
    return play.record(
        cup, purpose=_purpose(check), rule=check.rule, who=who, modifiers=hand.modifiers, dropped=dropped
    )


@record
class _Side:
    who: Character
    check: Check
    hand: Hand
    acting: bool


def _trade_rerolls(play: Play, behind: _Side, ahead: _Side, mark: Rolled) -> _Side | None:
    """Whoever is behind may pay to roll again, for as long as they can. Gives the winner, unless they tie."""
    while True:
        who, hand = behind.who, behind.hand
        check = evolve(behind.check, rival=as_rival(ahead.who, ahead.hand, mark, acting=ahead.acting))
        if not _second_chance(play, who, check, hand, _failure(who, check, hand)):
            return ahead
        retry = _throw(play, who, check, hand, reroll=True)
        if _level(who, hand, check.rival, retry):
            return None
        if retry.passed:
            behind, ahead, mark = ahead, behind, retry


def contest(
    play: Play,
    actor: Character,
    attempt: Check,
    other: Character,
    answer: Check,
    *,
    rolled: tuple[Hand, Rolled] | None = None,
) -> bool:
    """Whether the actor wins. They roll first, unless they have `rolled` already, as for an attack."""
    attempt = evolve(attempt, tags=f"{attempt.tags} contest", other=other)
    answer = evolve(answer, tags=f"{answer.tags} contest", other=actor)
    mine = rolled[0] if rolled else prepare(play, actor, attempt)
    mark = rolled[1] if rolled else _set_the_mark(play, actor, attempt, mine)
    theirs = prepare(play, other, answer)
    sides = _Side(actor, attempt, mine, acting=True), _Side(other, answer, theirs, acting=False)
    while True:
        rival = as_rival(actor, mine, mark, acting=True)
        bidder = evolve(rival, bidding=True) if play.state.option("bid") and not rival.zombie else rival
        reply = roll(play, other, evolve(answer, rival=bidder), theirs)
        if not _level(other, theirs, bidder, reply):
            if reply.failed:
                return True
            if winner := _trade_rerolls(play, *sides, reply):
                return winner.acting
        elif bidder.bidding and (lead := bids.settle(play, actor, other) or -_tie(other, theirs, rival)[0]):
            return lead > 0
        mark = _set_the_mark(play, actor, attempt, mine)
