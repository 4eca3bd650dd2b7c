"""The GM's word: setting any value by hand, with a reason, and the table's own settings."""

from attrs import evolve

from deadlog.engine.core.keys import ConditionKey, PoolKey, ScoreKey, StoreKey, WorkKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Duration, Name, Number, Text, Verb, Who, Word, anyone
from deadlog.engine.gm.gear import items_of
from deadlog.engine.homebrew.making import numbers_of
from deadlog.engine.mechanics import changes
from deadlog.engine.rulebook.keys import GM_MARK, STORES, WORKS
from deadlog.engine.rulebook.reference import SOLO_SWITCHES
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.text import catalogue
from deadlog.engine.text.catalogue import because, line
from deadlog.engine.text.names import fresh_id, match
from deadlog.engine.text.words import Cause
from deadlog.events import characters as events
from deadlog.events.base import GM_WORD
from deadlog.events.campaign import CampaignEnded, DiceChanged, GmSeatChanged, OptionSwitched, Overridden
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Json


def _cause(given: str) -> Cause:
    return catalogue.reason(given) if given else because("gm")


def _values(state: State, args: Json) -> dict[str, str]:
    return numbers_of(state.characters[args["who"]])


def _set(play: Play, who: Character, value: str, number: int, reason: str) -> None:
    kind, name = value.split(":", 1)
    play.emit(
        Overridden(
            what=line("set-to", who=who, value="max " * (kind == "max") + name, number=number),
            reason=reason,
            rule=GM_WORD,
            secret=who.hidden,
        )
    )
    if kind == "pool":
        _set_pool(play, who, name, number, reason)
    elif number < 0 and kind == "max":
        raise Refusal("A maximum cannot be below 0.")
    elif kind == "max":
        changes.set_maximum(play, who, PoolKey(name), number, rule=GM_WORD, cause=_cause(reason))
        if who.pools[name].now > number:
            _set_pool(play, play[who], name, number, reason)
    elif kind == "score":
        changes.set_score(play, who, ScoreKey(name), number, rule=GM_WORD, cause=_cause(reason))
    else:
        setter = changes.set_skill if kind == "skill" else changes.set_attribute
        setter(play, who, name, number, rule=GM_WORD, cause=_cause(reason))
    if not who.fate:
        play.rules.sheets.reconcile(play, play[who])


def _set_pool(play: Play, who: Character, pool: str, number: int, reason: str) -> None:
    if number > who.pools[pool].max:
        raise Refusal(f"{who.name}'s {pool} goes up to {who.pools[pool].max}. Set `max {pool}` first.")
    lost = who.pools[pool].now - number
    kinds: tuple[type[events.PoolChange], ...] = (events.PointsGained, events.PointsSpent)
    if pool == play.rules.health.pool or pool in play.rules.health.locations:
        kinds = (events.Healed, events.DamageTaken)
    elif pool == play.rules.morale_pool:
        kinds = (events.SpiritRestored, events.SpiritLost)
    changes.drain(
        play, kinds[lost > 0], who, PoolKey(pool), lost, rule=GM_WORD, cause=_cause(reason), floor=None
    )


def _alter(play: Play, who: Character, item: str, stat: str, number: int, reason: str) -> None:
    held = who.items[item]
    stat = match(stat, list(held.stats), f"number on the {held.name}")
    play.emit(
        Overridden(
            what=line("altered-to", stat=stat, who=who, item=held, number=number),
            reason=reason,
            rule=GM_WORD,
            secret=who.hidden or play.is_unseen(who, item),
        )
    )
    changes.change_item(
        play, who, evolve(held, stats={**held.stats, stat: number}), rule=GM_WORD, cause=_cause(reason)
    )


def _stock(play: Play, store: str, by: int, reason: str = "") -> None:
    held = {**play.state.stores, **play.state.sanctuary, "complications": play.state.complications}.get(
        store, 0
    )
    if held + by < 0 or not by:
        raise Refusal(f"There is {held} of {store}, so it cannot change by {by}.")
    if store == "complications":
        if not changes.change_complications(play, by, rule=GM_WORD, cause=_cause(reason)):
            raise Refusal(f"The GM holds at most {changes.MAX_COMPLICATIONS} Complication Points.")
    elif store in WORKS or store in play.state.sanctuary:
        changes.change_sanctuary(play, WorkKey(store), by, rule=GM_WORD, cause=_cause(reason))
    else:
        changes.change_store(play, StoreKey(store), by, rule=GM_WORD, cause=_cause(reason))


def _stores(state: State, _: Json) -> list[str]:
    return [*STORES, *WORKS, "complications", *state.stores, *state.sanctuary]


def _mark(play: Play, who: Character, label: str, for_: int = 0) -> None:
    until = play.state.clock + for_ if for_ else None
    changes.afflict(
        play,
        who,
        Condition(GM_MARK.about(fresh_id(label, ())), label, until=until),
        rule=GM_WORD,
        sooner=True,
    )


def _conditions(state: State, args: Json) -> dict[str, str]:
    return {held.label or held.id: held.id for held in state.characters[args["who"]].conditions.values()}


def _clear(play: Play, who: Character, condition: str, reason: str = "") -> None:
    held = who.conditions[condition]
    with play.secretly(held.secret):
        play.emit(
            Overridden(
                what=line("no-longer", who=who, condition=held.label or held.id),
                reason=_cause(reason),
                rule=GM_WORD,
            )
        )
        changes.relieve(play, who, ConditionKey(condition), rule=GM_WORD)


def _option(play: Play, option: str, setting: str) -> None:
    if play.state.option(option) == (setting == "on"):
        raise Refusal(f"{option} is already {setting}.")
    if not play.state.setup.scenario and any(switch.id == option for switch in SOLO_SWITCHES):
        raise Refusal(f"{option} is for a scenario's days, and this table has no scenario.")
    rule = next(switch.rule for switch in (*play.rules.switches, *SOLO_SWITCHES) if switch.id == option)
    play.emit(OptionSwitched(option=option, on=setting == "on", rule=rule))


def _dice(play: Play, kind: str) -> None:
    setup, typed, players = play.state.setup, kind != "seeded", kind == "players"
    if (setup.typed_dice, setup.players_dice) == (typed, players):
        raise Refusal(f"The dice are already {kind}.")
    play.emit(DiceChanged(typed_dice=typed, players_dice=players))


def _take_over(play: Play) -> None:
    if play.state.setup.gm:
        raise Refusal("You are already the GM. `handback` returns the game to the program.")
    play.emit(GmSeatChanged(gm=True))


def _hand_back(play: Play) -> None:
    if not play.state.setup.scenario:
        raise Refusal("This table has no scenario for the program to run.")
    play.emit(GmSeatChanged(gm=False))


def _finish(play: Play, result: str, reason: str) -> None:
    play.rules.sheets.campaign_ending(play)
    play.emit(CampaignEnded(won=result == "won", reason=_cause(reason), rule=GM_WORD))


def verbs(rules: Ruleset) -> list[Verb]:
    who, number, reason = Who("who", anyone), Number("number", -999), Text("reason")
    why = Text("reason", optional=True)
    option = (
        Word("option", [switch.id for switch in (*rules.switches, *SOLO_SWITCHES)]),
        Word("setting", ("on", "off")),
    )
    return [
        Verb("set", _set, (who, Word("value", _values), number, reason)),
        Verb("alter", _alter, (who, Word("item", items_of), Name("stat"), number, reason)),
        Verb("stock", _stock, (Word("store", _stores), Number("by", -9999, dice=True), why)),
        Verb("mark", _mark, (Who("who", each=True), Name("label"), Duration("for_", keyed=True))),
        Verb("clear", _clear, (who, Word("condition", _conditions), why)),
        Verb("finish", _finish, (Word("result", ("won", "lost")), reason)),
        Verb("option", _option, option, where="anywhere", open_only=True),
        Verb(
            "dice", _dice, (Word("kind", ("typed", "players", "seeded")),), where="anywhere", open_only=True
        ),
        Verb("takeover", _take_over, where="scenario", open_only=True),
        Verb("handback", _hand_back, open_only=True),
    ]
