"""The perks and flaws of fighting."""

from collections.abc import Callable, Iterator
from typing import Literal

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import HOUR, State
from deadlog.engine.mechanics.changes import afflict
from deadlog.engine.rulebook.modifiers import Add, Forbid, Substitute
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.modifiers import Grant, flaw, perk
from deadlog.engine.rulesets.zombocalypse.checks.key_benefits import Key, key_spends
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment, Offer, Spend
from deadlog.engine.rulesets.zombocalypse.field.keys import FREE_ACTION
from deadlog.engine.rulesets.zombocalypse.health.keys import HARMED_THE_LIVING
from deadlog.engine.rulesets.zombocalypse.wording import line
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition

_Again = Literal["one-more-dodge", "reroll-location", "reroll-damage"]


def _again(rule: str, does: _Again) -> Callable[[State, Moment], Iterator[Spend]]:
    def take(play: Play, moment: Moment) -> None:
        moment.again = True

    return lambda state, moment: key_spends(state, moment.who, rule, line(does), take)


def _for_a_round(slug: str, condition: Condition) -> Key:
    rule = f"zomb.perk.{slug}.key"

    def act(play: Play, who: Character, _: Character | None) -> None:
        if play.state.fight is None:
            raise Refusal("That only counts in a fight.")
        until = play.state.clock + play.rules.combat.round_seconds
        afflict(play, who, evolve(condition, until=until, ends_with_fight=True), rule=rule)

    return Key("key", rule, act)


def _killing_blow(state: State, moment: Moment) -> Iterator[Spend]:
    rule = "zomb.perk.killing-machine.key"

    def take(play: Play, moment: Moment) -> None:
        rolled = play.roll(6, purpose="Killing Machine", rule=rule, who=moment.who)
        moment.adjust("a d6 in place of the +1", rolled.total - 1, rule)

    return key_spends(state, moment.who, rule, line("killing-blow"), take)


def _remorse(play: Play, who: Character, _: Character | None) -> None:
    rule = "zomb.flaw.pacifist.key"
    if not play.state.count(HARMED_THE_LIVING.of(who)):
        raise Refusal(f"{who.name} has harmed no person and killed no animal today.")
    afflict(play, who, Condition(keys.REMORSE, "sick at heart", until=play.state.clock + 2 * HOUR), rule=rule)


def _free(slug: str, *what: str) -> Key:
    """The next such action this round costs nothing."""
    return _for_a_round(slug, Condition(FREE_ACTION, subject=" ".join(what)))


TRAITS = (
    perk(
        "agile",
        "Agile",
        Substitute("check athletics meat", "grace"),
        Substitute("check brawling meat", "grace"),
        Substitute("check tag:agile meat", "grace"),
        Substitute("damage tag:agile", "grace"),
        _free("agile", "prone", "stand"),
    ),
    perk(
        "combat-reflexes",
        "Combat Reflexes",
        Add("initiative", 1),
        Grant("minor-when-surprised"),
        _free("combat-reflexes", "grip"),
    ),
    perk(
        "danger-sense",
        "Danger Sense",
        Grant("uneasy"),
        Offer("no-dodge", _again("zomb.perk.danger-sense.key", "one-more-dodge")),
        Key("key", "zomb.perk.danger-sense.key-alt", judged="The GM tells one true thing about the danger."),
    ),
    perk("killing-machine", "Killing Machine", Add("damage", 1), Offer("damage-dealt", _killing_blow)),
    perk(
        "marksman",
        "Marksman",
        Add("recoil", 2),
        Add("rate-of-fire", 1),
        Add("aim ranged", 1),
        Add("aim-shift ranged", 1),
        Offer("location ranged", _again("zomb.perk.marksman.key", "reroll-location")),
    ),
    perk(
        "martial-arts",
        "Martial Arts",
        Add("damage tag:martial-arts", 2),
        Grant("nonlethal"),
        Add("aim melee", 1),
        Add("aim-shift melee", 1),
        _for_a_round("martial-arts", Condition(keys.FLURRY, "in a flurry")),
    ),
    perk("swift", "Swift", Add("base speed", 2), _free("swift", "draw", "reload")),
    perk(
        "weapon-master",
        "Weapon Master",
        Add("attacks melee", 2, unless="tag:exhausting"),
        Grant("tireless melee"),
        Offer("damage-dealt melee", _again("zomb.perk.weapon-master.key", "reroll-damage")),
    ),
    flaw(
        "bad-eyesight",
        "Bad Eyesight",
        Add("check perception sight", -1),
        Add("check perception sight looking-around", -1),
        Add("check attack ranged", -1),
        Add("aim-shift", -1),
    ),
    flaw(
        "feeble",
        "Feeble",
        Add("damage melee", -2),
        Add("base encumbrance", -3),
        Forbid("check contest meat", "too feeble", unless="attack"),
        Add("check stopping-power", -2),
    ),
    flaw(
        "pacifist",
        "Pacifist",
        Add("die-step living", -1),
        Add("guilt", 1),
        Key("key", "zomb.flaw.pacifist.key", _remorse),
    ),
    flaw("slow", "Slow", Add("base speed", -3)),
)
