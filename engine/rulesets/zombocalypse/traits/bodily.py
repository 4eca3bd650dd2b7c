"""The perks and flaws of the body, and the spends that keep a body whole."""

from collections.abc import Iterator

from deadlog.engine.core.keys import Counter
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import HOUR, State
from deadlog.engine.mechanics.changes import afflict
from deadlog.engine.mechanics.clock import next_dawn
from deadlog.engine.rulebook.modifiers import Add, Trait
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import breath_cap, die, load_band, now, roll_of
from deadlog.engine.rulesets.zombocalypse.character.modifiers import Grant, flaw, perk
from deadlog.engine.rulesets.zombocalypse.checks import breath
from deadlog.engine.rulesets.zombocalypse.checks.key_benefits import Key, key_offer
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment, Offer, Purse, Spend, pay
from deadlog.engine.rulesets.zombocalypse.field import actions
from deadlog.engine.rulesets.zombocalypse.health.damage import SHRUGGED_OFF
from deadlog.engine.rulesets.zombocalypse.wording import LINES, because, line, odds, stake
from deadlog.engine.text.words import Words
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition

CP_TO_ABSORB = 3
FAST_EVERY = 3  # days
_FASTING = "zomb.perk.fasting.key"
GLASS_JAW_BLOW = 5


def _absorb(state: State, moment: Moment) -> Iterator[Spend]:
    who = state.characters[moment.who]

    def spend(purse: Purse, price: int, floor: int, label: Words) -> Spend:
        rule = f"zomb.{purse}.absorb"

        def take(play: Play, moment: Moment) -> None:
            pay(play, who, purse, price, rule=rule, cause=because("absorbing-hit"))
            absorbed = roll_of(play, who, keys.GUTS, purpose="Guts, to absorb it", rule=rule)
            moment.adjust("absorbed", -absorbed, rule, floor)

        return Spend(f"absorb-{purse}", label, take)

    if now(who, keys.KARMA) > 0 and moment.amount > 0:
        clean = max(0, die(who, keys.GUTS) - moment.amount + 1) / die(who, keys.GUTS)
        label = line("absorb").noting(stake("karma", 1), odds("to-take-nothing", clean))
        yield spend(keys.KARMA, 1, 0, label)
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


def _fit_again(play: Play, moment: Moment, rule: str) -> None:
    breath.hour_of_rest(play, moment.who, rule=rule)
    moment.again = True


_OFFERS = (Offer("damage", _absorb), Offer("winded", _catch_breath), Offer("no-dodge", _trade_for_a_dodge))
SPENDS = (Trait("zomb.karma.absorb", "Karma", _OFFERS),)


def _shrug_off(play: Play, moment: Moment, rule: str) -> None:
    moment.adjust("Hard to Kill", -moment.amount, rule)


def _hurts(who: Character, moment: Moment) -> bool:
    return moment.amount > 0


def _good_patient(play: Play, moment: Moment, rule: str) -> None:
    moment.adjust("Quick Healer", 2, rule)


def _critical(play: Play, moment: Moment, rule: str) -> None:
    wound = Condition(keys.BLEEDING, "bleeding badly", 2, LINES.subject(because("bleeding-out")))
    afflict(play, moment.who, wound, rule=rule)


def _glass_jaw(play: Play, moment: Moment, rule: str) -> None:
    out = Condition(keys.UNCONSCIOUS, "unconscious", until=play.state.clock + HOUR // 2)
    afflict(play, moment.who, out, rule=rule)


def _jarring(who: Character, moment: Moment) -> bool:
    return "head" in moment.tags or moment.amount >= GLASS_JAW_BLOW


def _fast(play: Play, who: Character, _: Character | None) -> None:
    last = play.state.count(keys.LAST_FAST.of(who))
    if last and play.state.day < last + FAST_EVERY:
        raise Refusal(f"{who.name} cannot fast again before day {last + FAST_EVERY}.")
    play.set(keys.LAST_FAST.of(who), play.state.day)
    afflict(play, who, Condition(keys.FASTING, "fasting", until=next_dawn(play.state)), rule=_FASTING)
    play.say(line("fasts", who=who))


def _second_wind(play: Play, who: Character, _: Character | None) -> None:
    if now(who, keys.BREATH) >= breath_cap(who):
        raise Refusal(f"{who.name} has no Breath to get back.")
    breath.hour_of_rest(play, who, rule="zomb.perk.fit.key")


def _shoulder_it(play: Play, who: Character, _: Character | None) -> None:
    rule = "zomb.perk.pack-mule.key"
    hours = roll_of(play, who, keys.MEAT, purpose="Hours", rule=rule)
    until = play.state.clock + hours * HOUR
    afflict(play, who, Condition(keys.UNBURDENED, "shouldering it", until=until), rule=rule)


def _lightly_laden(state: State, who: Character) -> str:
    return "" if load_band(who) else f"{who.name} is not overladen"


def _sleeps_enough(state: State, who: Character) -> str:
    return f"The night is long enough for {who.name} as it is"


def _tonight(counter: Counter, rule: str, word: str = "") -> Key:
    def act(play: Play, who: Character, _: Character | None) -> None:
        play.add(counter.of(who))

    return Key(rule, act, word=word, awake=False, solo=_sleeps_enough)


TRAITS = (
    perk(
        "fasting",
        "Fasting",
        Add("meals", -1),
        Add("foodless-days", 1),
        Add("meals-to-recover", -1),
        Key(_FASTING, _fast, awake=False),
    ),
    perk(
        "fit",
        "Fit",
        Add("base breath", 2),
        Add("free-rounds", 1),
        Grant("tireless"),
        Key("zomb.perk.fit.key", _second_wind),
        key_offer("winded", "zomb.perk.fit.key", "fit-again", _fit_again),
    ),
    perk(
        "good-sleep",
        "Good Sleep",
        Add("sleep-need", -2),
        Grant("sleeps-again"),
        Grant("wakes chosen-sound"),
        Add("check grogginess", 2),
        _tonight(keys.SHORT_NIGHT, "zomb.perk.good-sleep.key"),
        _tonight(keys.LIGHT_SLEEP, "zomb.perk.good-sleep.key-alt", "alert"),
    ),
    perk(
        "hard-to-kill",
        "Hard to Kill",
        Add("base blood", 2),
        Add("base death", 1),
        Add("check wound-save", 2),
        Add("check health", 2),
        Add("check stopping-power", 2),
        key_offer("damage attack", SHRUGGED_OFF, "ignore-attack", _shrug_off, when=_hurts),
    ),
    perk(
        "pack-mule",
        "Pack Mule",
        Add("base encumbrance", 4),
        Add("check overload", 2),
        Key("zomb.perk.pack-mule.key", _shoulder_it, solo=_lightly_laden),
    ),
    perk(
        "quick-healer",
        "Quick Healer",
        Add("healing", 1),
        Add("check recovery", 2),
        key_offer("failed-check recovery", "zomb.perk.quick-healer.key", "reroll-recovery"),
        key_offer("treated", "zomb.perk.quick-healer.key-alt", "quick-healer-points", _good_patient),
    ),
    flaw("bad-health", "Bad Health", Add("base blood", -2), Add("base death", -2)),
    flaw(
        "bleeder",
        "Bleeder",
        Add("injury", 1),
        Add("base death", -1),
        key_offer("wounded", "zomb.flaw.bleeder.key", "bleeds-badly", _critical),
    ),
    flaw(
        "glass-jaw",
        "Glass Jaw",
        Add("base blood", -4),
        Add("check wound-save", -2),
        Add("check bones", -2),
        Add("threshold", -2),
        key_offer("wounded", "zomb.flaw.glass-jaw.key", "glass-jaw", _glass_jaw, when=_jarring),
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
