"""Key Benefits and Key Hindrances: their price, their once a day, and the `key` command.

One is named by its rule: "zomb.perk.fit.key", or "zomb.perk.scout.key-alt" for a perk's second.
"""

from collections.abc import Callable, Iterator

from attrs import field, frozen

from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Flag, Verb, Who, Word
from deadlog.engine.mechanics.changes import MAX_COMPLICATIONS, change_complications, refill
from deadlog.engine.rulebook.modifiers import Effect, effects
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import now, spent
from deadlog.engine.rulesets.zombocalypse.character.modifiers import CATALOGUE, is_perk, traits_of
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment, Spend, Take, in_party, pay
from deadlog.engine.rulesets.zombocalypse.wording import because, line, stake
from deadlog.engine.text.names import listed
from deadlog.engine.text.words import Cause, Price, Words
from deadlog.events.characters import AbilityUsed, PointsGained
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json


@frozen
class Key(Effect):
    """One that the `key` command calls on; its `on` is "key". `act` runs once it is paid for."""

    rule: str
    act: Callable[[Play, Character, Character | None], None] | None = None
    word: str = field(default="", kw_only=True)  # tells a perk's second from its first
    judged: str = field(default="", kw_only=True)  # what is left to the story


def _trait(rule: str) -> str:
    return rule.rpartition(".")[0]


def unused(state: State, who: Character, rule: str) -> bool:
    """A perk's two Key Benefits share the one use."""
    return not state.count(keys.KEY_USED.of(who, _trait(rule)))


def _mark(play: Play, who: Character, rule: str, judged: str) -> Cause:
    name = CATALOGUE.traits[_trait(rule)].name
    if not play.once(keys.KEY_USED.of(who, _trait(rule))):
        raise Refusal(f"{who.name} has already called on {name} today.")
    play.emit(AbilityUsed(who=who.id, name=name, judged=judged, rule=rule))
    return because("trait", name=name)


def charge(play: Play, who: Somebody, rule: str, *, karma: bool, judged: str = "") -> None:
    """Pay for a Key Benefit: 1 Karma, or a Complication Point to the GM while there is room for one."""
    cause = _mark(play, play[who], rule, judged)
    if karma or not change_complications(play, 1, rule="zomb.key-benefit", cause=cause):
        pay(play, who, keys.KARMA, 1, rule="zomb.karma.key-benefit", cause=cause)


def reward(play: Play, who: Somebody, rule: str, *, karma: bool, judged: str = "") -> None:
    """Collect for a Key Hindrance: 1 Karma back, or one Complication Point fewer."""
    cause = _mark(play, play[who], rule, judged)
    if karma or not change_complications(play, -1, rule="zomb.key-hindrance", cause=cause):
        refill(play, PointsGained, who, keys.KARMA, 1, rule="zomb.karma.regain.hindrance", cause=cause)


def key_spends(
    state: State, payer: str, rule: str, does: Words, effect: Take, word: str = ""
) -> Iterator[Spend]:
    """A Key Benefit or Hindrance as the options of an offer, one for each way to settle it.

    `word` keys the options, where a perk offers both of its benefits at one moment.
    """
    who, trait = state.characters[payer], CATALOGUE.traits[_trait(rule)]
    if not unused(state, who, rule):
        return
    settle = charge if is_perk(trait.id) else reward

    def spend(price: Price, karma: bool) -> Spend:
        def take(play: Play, moment: Moment) -> None:
            settle(play, payer, rule, karma=karma)
            effect(play, moment)

        key = (word or trait.id.rpartition(".")[2]) + "-karma" * karma
        label = line("key-offer", name=trait.name, does=does).noting(price)
        return Spend(key, label, take, "careful" if settle is charge else "bold", perk=trait.id)

    if settle is charge:
        if state.complications < MAX_COMPLICATIONS:
            yield spend(stake("complication-up", 1), False)
        if now(who, keys.KARMA) > 0:
            yield spend(stake("karma", 1), True)
    else:
        if state.complications:
            yield spend(stake("complication-down", 1), False)
        if spent(who, keys.KARMA) > 0:
            yield spend(stake("karma-back", 1), True)


def _keys(who: Character) -> dict[str, Key]:
    return {f"{trait.name} {key.word}".strip(): key for trait, key in effects(traits_of(who), {"key"}, Key)}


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


def _key(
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
    elif key.judged and play.state.solo:
        raise Refusal("It takes a GM to say what that does, so here it would be paid for in vain.")
    (charge if is_perk(trait) else reward)(play, who, trait, karma=karma, judged=key.judged)
    if key.act:
        key.act(play, play[who], for_)


VERBS = (
    Verb(
        "key",
        _key,
        (
            Who("who", in_party),
            Word("trait", _names, optional=True),
            Flag("karma"),
            Flag("risky"),
            Who("for_", keyed=True),
        ),
        where="anywhere",
    ),
)
