"""The perks and flaws of the body, and the spends that keep a body whole."""

from collections.abc import Iterator

from deadlog.engine.core.keys import Counter, PoolKey, ScoreKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import HOUR, State
from deadlog.engine.mechanics.changes import afflict
from deadlog.engine.rulebook.modifiers import Add, Trait
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import breath_cap, die, now, roll_of
from deadlog.engine.rulesets.zombocalypse.character.modifiers import Grant, flaw, perk
from deadlog.engine.rulesets.zombocalypse.checks import breath
from deadlog.engine.rulesets.zombocalypse.checks.key_benefits import Key, key_spends
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment, Offer, Spend, pay
from deadlog.engine.rulesets.zombocalypse.field import actions
from deadlog.engine.rulesets.zombocalypse.health.keys import BLEEDING, LAST_FAST, LIGHT_SLEEP, SHORT_NIGHT
from deadlog.engine.rulesets.zombocalypse.wording import LINES, because, line, odds, stake
from deadlog.engine.text.words import Words
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition

CP_TO_ABSORB = 3
FAST_EVERY = 3  # days
GLASS_JAW_BLOW = 5


def _absorb(state: State, moment: Moment) -> Iterator[Spend]:
    who = state.characters[moment.who]

    def spend(purse: PoolKey | ScoreKey, price: int, floor: int, label: Words) -> Spend:
        rule = f"zomb.{purse}.absorb"

        def take(play: Play, moment: Moment) -> None:
            pay(play, who, purse, price, rule=rule, cause=because("absorbing-hit"))
            absorbed = roll_of(play, who, keys.GUTS, purpose="Guts, to absorb it", rule=rule)
            moment.adjust("absorbed", -absorbed, rule, floor)

        return Spend(f"absorb-{purse}", label, take)

    if now(who, keys.KARMA) > 0 and moment.amount > 0:
        clean = max(0, die(who, keys.GUTS) - moment.amount + 1) / die(who, keys.GUTS)
        yield spend(
            keys.KARMA, 1, 0, line("absorb").noting(stake("karma", 1), odds("to-take-nothing", clean))
        )
    if keys.CP.of(who) >= CP_TO_ABSORB and moment.amount > 1 and "attack" in moment.tags:
        yield spend(keys.CP, CP_TO_ABSORB, 1, line("absorb-to-one").noting(stake("cp", CP_TO_ABSORB)))


def _trade_for_a_dodge(state: State, moment: Moment) -> Iterator[Spend]:
    def take(play: Play, moment: Moment) -> None:
        actions.take(play, moment.who, "minor")
        moment.again = True

    if actions.has(state, state.characters[moment.who], "minor"):
        yield Spend("dodge", line("trade-for-a-dodge"), take)


def _catch_breath(state: State, moment: Moment) -> Iterator[Spend]:
    def take(play: Play, moment: Moment) -> None:
        breath.second_wind(play, moment.who)
        moment.again = True

    who = state.characters[moment.who]
    if now(who, keys.KARMA) > 0 and breath_cap(who) > 0:
        yield Spend("second-wind", line("second-wind").noting(stake("karma", 1)), take)


def _fit_again(state: State, moment: Moment) -> Iterator[Spend]:
    def take(play: Play, moment: Moment) -> None:
        _second_wind(play, play[moment.who], None)
        moment.again = True

    return key_spends(state, moment.who, "zomb.perk.fit.key", line("fit-again"), take)


SPENDS = (
    Trait(
        "zomb.karma.absorb",
        "Karma",
        (Offer("damage", _absorb), Offer("winded", _catch_breath), Offer("no-dodge", _trade_for_a_dodge)),
    ),
)


def _shrug_off(state: State, moment: Moment) -> Iterator[Spend]:
    rule = "zomb.perk.hard-to-kill.key"

    def take(play: Play, moment: Moment) -> None:
        moment.adjust("Hard to Kill", -moment.amount, rule)

    if moment.amount > 0:
        yield from key_spends(state, moment.who, rule, line("ignore-attack"), take)


def _second_night(state: State, moment: Moment) -> Iterator[Spend]:
    def take(play: Play, moment: Moment) -> None:
        moment.again = True

    return key_spends(state, moment.who, "zomb.perk.quick-healer.key", line("reroll-recovery"), take)


def _critical(state: State, moment: Moment) -> Iterator[Spend]:
    rule = "zomb.flaw.bleeder.key"

    def take(play: Play, moment: Moment) -> None:
        wound = Condition(BLEEDING, "bleeding badly", 2, LINES.subject(because("bleeding-out")))
        afflict(play, moment.who, wound, rule=rule)

    return key_spends(state, moment.who, rule, line("bleeds-badly"), take)


def _glass_jaw(state: State, moment: Moment) -> Iterator[Spend]:
    rule = "zomb.flaw.glass-jaw.key"

    def take(play: Play, moment: Moment) -> None:
        out = Condition(keys.UNCONSCIOUS, "unconscious", until=play.state.clock + HOUR // 2)
        afflict(play, moment.who, out, rule=rule)

    if "head" in moment.tags or moment.amount >= GLASS_JAW_BLOW:
        yield from key_spends(state, moment.who, rule, line("glass-jaw"), take)


def _fast(play: Play, who: Character, _: Character | None) -> None:
    last = play.state.count(LAST_FAST.of(who))
    if last and play.state.day < last + FAST_EVERY:
        raise Refusal(f"{who.name} cannot fast again before day {last + FAST_EVERY}.")
    play.set(LAST_FAST.of(who), play.state.day)
    play.say(line("fasts", who=who))


def _second_wind(play: Play, who: Character, _: Character | None) -> None:
    breath.hour_of_rest(play, who, rule="zomb.perk.fit.key")


def _shoulder_it(play: Play, who: Character, _: Character | None) -> None:
    rule = "zomb.perk.pack-mule.key"
    hours = roll_of(play, who, keys.MEAT, purpose="Hours", rule=rule)
    afflict(
        play,
        who,
        Condition(keys.UNBURDENED, "shouldering it", until=play.state.clock + hours * HOUR),
        rule=rule,
    )


def _tonight(counter: Counter, rule: str, word: str = "") -> Key:
    def act(play: Play, who: Character, _: Character | None) -> None:
        play.add(counter.of(who))

    return Key("key", rule, act, word=word)


TRAITS = (
    perk(
        "fasting",
        "Fasting",
        Add("meals", -1),
        Add("foodless-days", 1),
        Add("meals-to-recover", -1),
        Key("key", "zomb.perk.fasting.key", _fast),
    ),
    perk(
        "fit",
        "Fit",
        Add("base breath", 2),
        Add("free-rounds", 1),
        Grant("tireless"),
        Key("key", "zomb.perk.fit.key", _second_wind),
        Offer("winded", _fit_again),
    ),
    perk(
        "good-sleep",
        "Good Sleep",
        Add("sleep-need", -2),
        Grant("sleeps-again"),
        Grant("wakes chosen-sound"),
        Add("check grogginess", 2),
        _tonight(SHORT_NIGHT, "zomb.perk.good-sleep.key"),
        _tonight(LIGHT_SLEEP, "zomb.perk.good-sleep.key-alt", "alert"),
    ),
    perk(
        "hard-to-kill",
        "Hard to Kill",
        Add("base blood", 2),
        Add("base death", 1),
        Add("check wound-save", 2),
        Add("check health", 2),
        Add("check stopping-power", 2),
        Offer("damage attack", _shrug_off),
    ),
    perk(
        "pack-mule",
        "Pack Mule",
        Add("base encumbrance", 4),
        Add("check overload", 2),
        Key("key", "zomb.perk.pack-mule.key", _shoulder_it),
    ),
    perk(
        "quick-healer",
        "Quick Healer",
        Add("healing", 1),
        Add("check recovery", 2),
        Offer("failed-check recovery", _second_night),
    ),
    flaw("bad-health", "Bad Health", Add("base blood", -2), Add("base death", -2)),
    flaw("bleeder", "Bleeder", Add("injury", 1), Add("base death", -1), Offer("wounded", _critical)),
    flaw(
        "glass-jaw",
        "Glass Jaw",
        Add("base blood", -4),
        Add("check wound-save", -2),
        Add("check bones", -2),
        Add("threshold", -2),
        Offer("wounded", _glass_jaw),
    ),
    flaw(
        "lingering-wound",
        "Lingering Wound",
        Add("price", 1),
        Add("check recovery", -2),
        Add("check overload", -2, unless="bones"),
    ),
    flaw("missing-limb", "Missing Limb"),
    flaw(
        "overweight",
        "Overweight",
        Add("base speed", -1),
        Add("base breath", -1),
        Add("base encumbrance", -2),
        Add("check athletics swimming", 1),
    ),
    flaw(
        "troubled-sleep",
        "Troubled Sleep",
        Add("sleep-need", 2),
        Add("check waking", -2),
        Add("check grogginess", -2),
        Add("least-grogginess", 1),
        Add("night-blood", -1),
        Add("night-breath", -2),
    ),
    flaw("unfit", "Unfit", Add("base breath", -2), Add("base encumbrance", -2), Add("fatigue melee", 1)),
)
