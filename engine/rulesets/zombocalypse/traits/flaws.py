"""The flaws of mind and habit, and the moods that go with them."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import HOUR, State
from deadlog.engine.mechanics.changes import afflict
from deadlog.engine.rulebook.keys import GM_MARK
from deadlog.engine.rulebook.modifiers import Add, Forbid, Trait
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import habits
from deadlog.engine.rulesets.zombocalypse.character.conditions import does
from deadlog.engine.rulesets.zombocalypse.character.modifiers import flaw
from deadlog.engine.rulesets.zombocalypse.checks import breath, checks
from deadlog.engine.rulesets.zombocalypse.checks.key_benefits import Key, key_offer
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment
from deadlog.engine.rulesets.zombocalypse.health import damage
from deadlog.engine.rulesets.zombocalypse.morale import frights
from deadlog.engine.rulesets.zombocalypse.wording import because
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Modifier


def _overindulge(play: Play, who: Character, _: Character | None) -> None:
    rule = "zomb.flaw.addiction.key"
    if not habits.take_dose(play, who, play.state.day):
        if play.state.solo:
            raise Refusal("There are no doses in the stores.")
        habits.dosed(play, who, play.state.day)
    excess = Modifier("too much", -2, rule)
    result = checks.save(play, who, keys.MEAT, "", "Meat against an overdose", excess, rule=rule)
    afflict(play, who, Condition(keys.REELING, "reeling", until=play.state.clock + 2 * HOUR), rule=rule)
    if result.failed:
        harm = 2 * checks.shortfall(result)
        breath.lose(play, who, harm, rule=rule, cause=because("overdose"))
        damage.sap(play, who, harm, rule=rule, cause=because("overdose"), bleeds=True)


def _panic(play: Play, moment: Moment, rule: str) -> None:
    moment.adjust("panic", moment.amount, rule)
    frights.panic(play, play[moment.who], rule)


def _nothing_to_fear(state: State, who: Character) -> str:
    return "" if state.count(keys.PHOBIA_MET.of(who)) else f"{who.name} has not met that fear today"


def _story(slug: str, judged: str, *, awake: bool = True) -> Key:
    return Key(f"zomb.flaw.{slug}.key", judged=judged, awake=awake)


_NO_RECOVERY = does("points.surgery", "", Forbid("check recovery", "needs surgery"))
CONDITIONS: dict[str, Trait] = {
    keys.CRAVING: does("flaw.addiction", "craving", Add("check action", -2)),
    keys.REELING: does("flaw.addiction.key", "reeling", Add("check action", -1)),
    keys.LONELY: does("flaw.lecherous", "lonely", Add("check", -1)),
    keys.TERRIFIED: does("flaw.phobia", "terrified", Add("check action", -2)),
    keys.PANICKING: does(
        "flaw.coward.key",
        "panic",
        Forbid("skill-action", "is panicking"),
        Forbid("check attack", "in a panic"),
    ),
    keys.FASTING: does("perk.fasting.key", "fasting", Add("meals", -3)),
    keys.CHEERED: does("perk.cheerful.key", "cheered", Add("check despair", 2)),
    keys.TIPSY: does("spirit.restore.intoxication", "tipsy", Add("check perception", -1)),
    keys.WELL_FED: does("points.cook", "well fed", Add("meals", -1)),
    GM_MARK.about("internal-bleeding"): _NO_RECOVERY,
    GM_MARK.about("lodged-metal"): _NO_RECOVERY,
}
TRAITS = (
    flaw("addiction", "Addiction", Key("zomb.flaw.addiction.key", _overindulge)),
    flaw("age", "Age", _story("age", "They are not taken seriously. One listener at most believes them.")),
    flaw(
        "cant-lie",
        "Can't Lie",
        Forbid("check deceit lie", "cannot lie"),
        Add("check deceit", -2),
        Add("check deceived", -2),
    ),
    flaw(
        "coward",
        "Coward",
        Add("base spirit", -3),
        Add("check fear", -2),
        Add("check despair", -2, unless="fear"),
        Add("check intimidated", -2),
        key_offer("shaken", "zomb.flaw.coward.key", "does-panic", _panic),
    ),
    flaw(
        "dependent",
        "Dependent",
        _story("dependent", "The dependent does something that puts people in danger.", awake=False),
    ),
    flaw(
        "illiteracy",
        "Illiteracy",
        Forbid("reading", "cannot read"),
        _story("illiteracy", "They walk past a written warning, into what it warned of."),
    ),
    flaw(
        "klutz", "Klutz", Add("natural-one", 1), _story("klutz", "They fail, loudly and at the worst moment.")
    ),
    flaw("lecherous", "Lecherous", Add("check charmed", -2)),
    flaw("lone-wolf", "Lone Wolf", Forbid("teamwork", "works alone"), Add("base relationships", -1)),
    flaw(
        "phobia",
        "Phobia",
        Add("base spirit", -1),
        Key("zomb.flaw.phobia.key", frights.bolt, solo=_nothing_to_fear),
    ),
    flaw("slow-learner", "Slow Learner", Add("check learning", -1), Add("award", -1)),
    flaw(
        "ugly",
        "Ugly",
        Add("check group:social", -2, unless="toward:animal toward:zombie"),
        Add("performance-lift", -1),
        Add("base relationships", -1),
    ),
)
