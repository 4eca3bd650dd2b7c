"""Key Benefits and Key Hindrances: their price, their once a day, and the `key` command.

One is named by its rule: "zomb.perk.fit.key", or "zomb.perk.scout.key-alt" for a perk's second.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from attrs import field

from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Flag, Verb, Who, Word
from deadlog.engine.mechanics.changes import MAX_COMPLICATIONS, change_complications, refill
from deadlog.engine.rulebook.modifiers import Effect, effects
from deadlog.engine.rulebook.vocabulary import Call
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import hindrance, now, senseless, spent
from deadlog.engine.rulesets.zombocalypse.character.modifiers import CATALOGUE, is_perk, traits_of
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment, Offer, Spend, in_party, pay
from deadlog.engine.rulesets.zombocalypse.wording import because, line, stake
from deadlog.engine.text.names import listed
from deadlog.engine.text.words import Price
from deadlog.events.characters import AbilityUsed, PointsGained
from deadlog.events.classes import record
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json, Tone


@record
class Key(Effect):
    """One that the `key` command calls on. `act` runs once it is paid for."""

    on: frozenset[str] = field(default=frozenset({"key"}), init=False)
    rule: str
    act: Callable[[Play, Character, Character | None], None] | None = None
    word: str = field(default="", kw_only=True)  # tells a perk's second from its first
    judged: str = field(default="", kw_only=True)  # what is left to the story
    awake: bool = field(default=True, kw_only=True)  # it is something that they do
    solo: Callable[[State, Character], str] | None = field(default=None, kw_only=True)  # why it is in vain


def needs_a_gm(state: State, who: Character) -> str:
    return "It takes a GM to say what that does"


def _trait(rule: str) -> str:
    return rule.rpartition(".")[0]


def _settle(
    play: Play, who: Somebody, rule: str, *, karma: bool, judged: str = "", daily: bool = True
) -> None:
    """A Key Benefit costs 1 Karma, or a Complication Point to the GM while there is room for one.

    A Key Hindrance earns the same back. A perk's two Key Benefits share the one use.
    """
    who, name = play[who], CATALOGUE.traits[_trait(rule)].name
    if not play.once(keys.KEY_USED.of(who, _trait(rule))) and daily:
        raise Refusal(f"{who.name} has already called on {name} today.")
    play.emit(AbilityUsed(who=who.id, name=name, judged=judged, rule=rule))
    cause = because("trait", name=name)
    if is_perk(rule):
        if karma or not change_complications(play, 1, rule="zomb.key-benefit", cause=cause):
            pay(play, who, keys.KARMA, 1, rule="zomb.karma.key-benefit", cause=cause)
    elif karma or not change_complications(play, -1, rule="zomb.key-hindrance", cause=cause):
        refill(play, PointsGained, who, keys.KARMA, 1, rule="zomb.karma.regain.hindrance", cause=cause)


def _ways_to_settle(state: State, who: Character, rule: str) -> Iterator[tuple[Price, bool]]:
    """Each with whether it goes by Karma."""
    if is_perk(rule):
        if state.complications < MAX_COMPLICATIONS:
            yield stake("complication-up", 1), False
        if now(who, keys.KARMA) > 0:
            yield stake("karma", 1), True
    else:
        if state.complications:
            yield stake("complication-down", 1), False
        if spent(who, keys.KARMA) > 0:
            yield stake("karma-back", 1), True


def _once_more(play: Play, moment: Moment, rule: str) -> None:
    moment.again = True


def key_offer(
    on: str,
    rule: str,
    does: str,
    effect: Callable[[Play, Moment, str], None] = _once_more,
    *,
    when: Callable[[Character, Moment], bool] = lambda who, moment: True,
    word: str = "",
    daily: bool = True,
) -> Offer:
    """One that is offered at a moment, with an option for each way to settle it.

    `does` is the key of its line, and `effect` is handed the rule once it is settled.
    `word` keys the options, where a perk offers both of its benefits at one moment.
    One that is not `daily` comes once at each such moment.
    """

    def take(play: Play, moment: Moment, *, karma: bool) -> None:
        _settle(play, moment.who, rule, karma=karma, daily=daily)
        effect(play, moment, rule)

    def spends(state: State, moment: Moment) -> Iterator[Spend]:
        who, trait = state.characters[moment.who], CATALOGUE.traits[_trait(rule)]
        slug = word or trait.id.rpartition(".")[2]
        taken = any(key.startswith(slug) for key in moment.taken)
        if when(who, moment) and not (state.count(keys.KEY_USED.of(who, trait.id)) if daily else taken):
            for price, karma in _ways_to_settle(state, who, rule):
                key = slug + "-karma" * karma
                label = line("key-offer", name=trait.name, does=line(does)).noting(price)
                tone: Tone = "careful" if is_perk(rule) else "bold"
                yield Spend(key, label, partial(take, karma=karma), tone, perk=trait.id)

    return Offer(on, spends)


def _keys(who: Character) -> dict[str, Key]:
    return {f"{trait.name} {key.word}".strip(): key for trait, key in effects(traits_of(who), {"key"}, Key)}


def price_of(state: State, who: Character, rule: str) -> Price | None:
    """What calling on it would cost now. None when they cannot."""
    if _trait(rule) not in who.traits or state.count(keys.KEY_USED.of(who, _trait(rule))):
        return None
    return next((price for price, _ in _ways_to_settle(state, who, rule)), None)


def uses() -> dict[str, str]:
    found = effects(CATALOGUE.traits.values(), {"key"}, Key)
    return {f"{trait.name} {key.word}".strip(): key.rule for trait, key in found}


def price_in_a_story(state: State, who: Character, rule: str) -> Call | None:
    """A Benefit gives the GM a point while there is room. A Hindrance gives back Karma that is spent."""
    if not price_of(state, who, rule):
        return None
    ways, by = [karma for _, karma in _ways_to_settle(state, who, rule)], 1 if is_perk(rule) else -1
    karma = all(ways) if is_perk(rule) else any(ways)
    return Call(rule, "karma", -by) if karma else Call(rule, "complications", by)


def call_in_a_story(play: Play, who: Character, call: Call, other: Character | None) -> None:
    """The story is the danger, and says what a GM would have judged."""
    key = next(key for key in _keys(who).values() if key.rule == call.rule)
    _settle(play, who, call.rule, karma=call.dial == "karma")
    with suppress(Refusal):  # the story goes on, even where the rule has nothing to add
        if key.act:
            key.act(play, play[who], other)


def _names(state: State, args: Json) -> dict[str, str]:
    """Every perk and flaw that they have, so that one with nothing to call on can be explained."""
    who = state.characters[args["who"]]
    idle = {CATALOGUE.traits[trait].name: trait for trait in who.traits}
    return idle | {name: key.rule for name, key in _keys(who).items()}


def _nothing_to_call(play: Play, who: Character, trait: str) -> Refusal:
    if not trait:
        names = listed((name.lower() for name in _keys(who)), "or")
        return Refusal(f"{who.name} can call on {names or 'nothing'}. Any other is offered when it applies.")
    name = CATALOGUE.traits[trait].name
    texts = [rule.text for rule in play.rules.reference() if rule.id.startswith(f"{trait}.key")]
    if not texts:
        kind = "Benefit" if is_perk(trait) else "Hindrance"
        return Refusal(f"{name} has no Key {kind}. It always applies.")
    return Refusal(f"{name} comes with the roll or the action that it changes. {' '.join(texts)}")


def _refuse_a_safe_hindrance(state: State, who: Character, key: Key, risky: bool) -> None:
    """A GM may vouch for the danger. The program needs to see it, and a cost that it can deal out."""
    exposed = state.fight or (state.mission and who.id in state.mission.team)
    if state.solo and (key.judged or not exposed):
        raise Refusal("With no GM, a Key Hindrance counts only on a mission or in a fight, and if it hurts.")
    if key.judged and not (exposed or risky or any(not foe.hidden for foe in state.foes)):
        raise Refusal("A Key Hindrance needs real danger. If there is some, add: risky")


def call_on(
    play: Play,
    who: Character,
    trait: str = "",
    karma: bool = False,
    risky: bool = False,
    for_: Character | None = None,
) -> None:
    key = next((key for key in _keys(who).values() if key.rule == trait), None)
    if key is None:
        raise _nothing_to_call(play, who, trait)
    if not is_perk(trait):
        _refuse_a_safe_hindrance(play.state, who, key, risky)
    obstacle = needs_a_gm if key.judged else key.solo
    if play.state.solo and obstacle and (why := obstacle(play.state, who)):
        raise Refusal(f"{why}, so here it would be called on in vain.")
    if key.awake and senseless(who):
        raise Refusal(f"{who.name} is {hindrance(who)}.")
    _settle(play, who, trait, karma=karma, judged=key.judged)
    if key.act:
        key.act(play, play[who], for_)


VERBS = (
    Verb(
        "key",
        call_on,
        (
            Who("who", in_party),
            Word("trait", _names, optional=True),
            Flag("karma"),
            Flag("risky", ruling=True),
            Who("for_", keyed=True),
        ),
        where="anywhere",
    ),
)
