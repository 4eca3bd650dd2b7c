"""Named moments at which a player may spend something: Karma, CP, a bond's points, a Key Benefit.

A rule makes a Moment, calls `offer`, and reads back what the spends changed. The moments:

    before-check  named on the command, or offered; may change `die` or add `extra_dice` and `parts`
    failed-check  may set `again`; on a save, which had no command to name them on, may add `parts`
    points        `amount` is the points produced, and `dice` their dice as (count, sides)
    hit           a blow is about to land; `who` may become whoever steps in front of it
    location      `amount` is the d12; `who` is the attacker; may set `again`
    damage-dealt  `who` is the attacker, who has rolled `amount`; may set `again` or add
    damage        `amount` is about to come off `who`
    shaken        a Spirit check has failed, and `amount` is the loss before Humanity
    spirit-loss   `amount` is about to come off `who`; `roll` is the failed check, if any
    treated       `who` is given `amount` Healing Points
    healed        `who` is about to regain `amount` Blood
    award         `who` has earned `amount` CP

A moment's tags are its name and those of its situation: the check's tags, "fear", "melee".
"""

from collections.abc import Callable, Collection, Iterable, Sequence

from attrs import Factory, define, field

from deadlog.engine.core.keys import PoolKey, ScoreKey
from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import drain
from deadlog.engine.rulebook.keys import PERSON, ROLE
from deadlog.engine.rulebook.modifiers import Effect, Trait, effects
from deadlog.engine.rulebook.reference import HARD_LESSONS
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import now
from deadlog.engine.rulesets.zombocalypse.character.modifiers import CATALOGUE, is_perk, traits_of
from deadlog.engine.rulesets.zombocalypse.character.tags import vocabulary
from deadlog.engine.rulesets.zombocalypse.figures import table
from deadlog.engine.text.names import listed
from deadlog.engine.text.words import Cause, Words, option
from deadlog.events.characters import PointsSpent
from deadlog.events.classes import record
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Modifier, Tone
from deadlog.events.rolls import Checked

FEW_OFFERS, ALL_OFFERS = "few-offers", "all-offers"
OFFER_EVERY = 3  # days
Purse = PoolKey | ScoreKey
PURSES: dict[Purse, str] = {keys.KARMA: "Karma", keys.CP: "CP"}


def _declared(tags: Iterable[str]) -> frozenset[str]:
    return vocabulary().situation(tags)


@define
class Moment:
    tags: frozenset[str] = field(converter=_declared)
    who: str
    other: str = ""  # the attacker, the patient, the healer
    amount: int = 0
    parts: list[Modifier] = Factory(list)
    die: int = 0
    extra_dice: list[int] = Factory(list)  # rolled beside `die`, keeping the best
    dice: tuple[int, int] = (0, 0)
    roll: Checked | None = None
    odds: float = 0.0  # of passing, were the check rolled again
    short: int = 0  # the `amount` that would be enough: to pass, or to heal in full
    again: bool = False
    taken: list[str] = Factory(list)

    def adjust(self, label: str, by: int, rule: str, floor: int = 0) -> None:
        """Change the amount and say why. A reduction stops at `floor`."""
        by = max(by, min(0, floor - self.amount))
        if by:
            self.amount += by
            self.parts.append(Modifier(label, by, rule))


Take = Callable[[Play, Moment], None]


def again(play: Play, moment: Moment) -> None:
    moment.again = True


def plus(label: str, by: int, rule: str) -> Take:
    return lambda play, moment: moment.adjust(label, by, rule)


@record
class Spend:
    key: str
    label: Words
    take: Take  # pays, and changes the moment
    tone: Tone = "careful"
    repeats: bool = False
    perk: str = ""  # whose Key Benefit or Hindrance it is


@record
class Offer(Effect):
    """What may be spent at the moments that it names. It gives nothing that cannot be paid for."""

    spends: Callable[[State, Moment], Iterable[Spend]]


def in_party(who: Character) -> bool:
    return who.in_play and who.side in ("survivor", "npc")


def party(state: State) -> list[Character]:
    """The survivors whom the players know of. Counting any other would give a secret away."""
    return [who for who in state.survivors if not who.hidden]


def held(who: Character, purse: Purse) -> int:
    return now(who, purse) if isinstance(purse, PoolKey) else purse.of(who)


def pay(play: Play, who: Somebody, purse: Purse, price: int, *, rule: str, cause: Cause) -> None:
    payer = play[who]
    if (has := held(payer, purse)) < price:
        raise Refusal(f"That takes {price} {PURSES[purse]}, and {payer.name} has {has}.")
    drain(play, PointsSpent, payer, purse, price, rule=rule, cause=cause)


def available(state: State, moment: Moment) -> dict[str, Spend]:
    return _offered(state, moment, (*CATALOGUE.spends, *traits_of(state.characters[moment.who])))


def _offered(state: State, moment: Moment, traits: Iterable[Trait]) -> dict[str, Spend]:
    who = state.characters[moment.who]
    if who.fate or who.hostile or (who.side != "survivor" and "hit" not in moment.tags):
        return {}
    offers = effects(traits, moment.tags, Offer)
    spends = (spend for _, effect in offers for spend in effect.spends(state, moment))
    return {spend.key: spend for spend in spends if spend.repeats or spend.key not in moment.taken}


def _take(play: Play, moment: Moment, spend: Spend) -> None:
    moment.taken.append(spend.key)
    with play.quietly(False):
        spend.take(play, moment)


def chosen_perks(who: Character) -> set[str]:
    """Those that a player picked, and so expects to hear of. A role's own are left out."""
    role = table("roles").get(ROLE.of(who), {})
    return {key for key in who.traits if is_perk(key) and key not in role.get("traits", ())}


def _due_a_turn(play: Play, moment: Moment) -> set[str]:
    state, who = play.state, play[moment.who]
    if not (PERSON.of(who) and state.option(HARD_LESSONS.id)):
        return set()
    own = who.traits.keys() - table("roles").get(ROLE.of(who), {}).get("traits", {}).keys()
    offering = {trait.id for trait, _ in effects(traits_of(who), moment.tags, Offer)}
    rested = {key for key in own & offering if state.day >= state.count(keys.KEY_OFFERED.of(who, key))}
    theirs = (trait for trait in traits_of(who) if trait.id in rested)
    due = rested and {spend.perk for spend in _offered(state, moment, theirs).values()} & rested
    for key in sorted(due):
        play.set(keys.KEY_OFFERED.of(who, key), state.day + OFFER_EVERY)
    return due


def sparing(state: State) -> bool:
    """Whether play is stopped only for what matters."""
    return not state.option(ALL_OFFERS) if state.solo else state.option(FEW_OFFERS)


def offer(
    play: Play,
    moment: Moment,
    text: Callable[[], Words],
    *,
    matters: bool = False,
    perks: Collection[str] | None = None,
    only: str = "",
    urged: Sequence[str] = (),
) -> None:
    """Ask until they decline or a reroll is due. `only` keeps to one spend; Enter takes the first `urged`.

    Solo play is stopped only for what `matters`, or for the Key Benefits or Hindrances of `perks`.
    Where a rule names none, those are the ones that set a scenario's person apart, now and then.
    """
    only_perks = sparing(play.state) and not matters
    if perks is None:
        perks = _due_a_turn(play, moment) if only_perks and play.state.solo else ()
    if only_perks and not (perks and play.state.solo):
        return
    whose = moment.who
    while moment.who == whose and not moment.again:
        spends = available(play.state, moment)
        options = [
            option(spend.key, spend.label, "" if only_perks else spend.tone)
            for spend in spends.values()
            if (spend.perk in perks or not only_perks) and only in ("", spend.key)
        ]
        usual = next((key for key in urged if key in spends), "")
        key = play.offer(text(), options, who=whose, urged=usual) if options else None
        if key is None:
            return
        _take(play, moment, spends[key])
        if "failed-check" in moment.tags and moment.parts:
            return


def declare(play: Play, moment: Moment, named: Sequence[str]) -> None:
    """Take the spends that were named on a command."""
    for key in named:
        spends = available(play.state, moment)
        if key not in spends:
            others = f" There is {listed(spends)}." if spends else ""
            raise Refusal(f"{play[moment.who].name} cannot spend {key} on that roll.{others}")
        _take(play, moment, spends[key])
