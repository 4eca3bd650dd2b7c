"""The perks and flaws of fighting."""

from collections.abc import Callable

from attrs import evolve

from deadlog.engine.core.keys import ConditionKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import HOUR, State
from deadlog.engine.mechanics.changes import afflict
from deadlog.engine.rulebook.modifiers import Add, Forbid, Substitute
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.modifiers import Grant, flaw, perk
from deadlog.engine.rulesets.zombocalypse.checks.key_benefits import Key, key_offer
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment
from deadlog.engine.rulesets.zombocalypse.field import ground, weapons
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition


def _for_a_round(slug: str, condition: Condition, solo: Callable[[State, Character], str]) -> Key:
    rule = f"zomb.perk.{slug}.key"

    def act(play: Play, who: Character, _: Character | None) -> None:
        if play.state.fight is None or who.id not in play.state.fight.initiative:
            raise Refusal("That only counts in a fight.")
        until = play.state.clock + play.rules.combat.round_seconds
        # One free action does not cancel another that is still to be taken.
        subject = ",".join(filter(None, (ground.subject(who, ConditionKey(condition.id)), condition.subject)))
        afflict(play, who, evolve(condition, subject=subject, until=until, ends_with_fight=True), rule=rule)

    return Key(rule, act, solo=solo)


def _played_for_them(state: State, who: Character) -> str:
    return "The program takes such small actions for them"


def _wrongly_armed(state: State, who: Character) -> str:
    use = weapons.in_hand(who)
    return "" if use.has("martial-arts") else f"{who.name} fights with the {use.item.name}"


def _killing_blow(play: Play, moment: Moment, rule: str) -> None:
    rolled = play.roll(6, purpose="Killing Machine", rule=rule, who=moment.who)
    moment.adjust("a d6 in place of the +1", rolled.total - 1, rule)


def _remorse(play: Play, who: Character, _: Character | None) -> None:
    rule = "zomb.flaw.pacifist.key"
    if not play.state.count(keys.HARMED_THE_LIVING.of(who)):
        raise Refusal(f"{who.name} has harmed no person and killed no animal today.")
    afflict(play, who, Condition(keys.REMORSE, "sick at heart", until=play.state.clock + 2 * HOUR), rule=rule)


def _free(slug: str, *what: str) -> Key:
    """The next such action this round costs nothing."""
    return _for_a_round(slug, Condition(keys.FREE_ACTION, subject=" ".join(what)), _played_for_them)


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
        key_offer("no-dodge", "zomb.perk.danger-sense.key", "one-more-dodge"),
        Key("zomb.perk.danger-sense.key-alt", judged="The GM tells one true thing about the danger."),
    ),
    perk(
        "killing-machine",
        "Killing Machine",
        Add("damage", 1),
        key_offer("damage-dealt", "zomb.perk.killing-machine.key", "killing-blow", _killing_blow),
    ),
    perk(
        "marksman",
        "Marksman",
        Add("recoil", 2),
        Add("rate-of-fire", 1),
        Add("aim ranged", 1),
        Add("aim-shift ranged", 1),
        key_offer("location ranged", "zomb.perk.marksman.key", "reroll-location"),
    ),
    perk(
        "martial-arts",
        "Martial Arts",
        Add("damage tag:martial-arts", 2),
        Grant("nonlethal"),
        Add("aim melee", 1),
        Add("aim-shift melee", 1),
        _for_a_round("martial-arts", Condition(keys.FLURRY, "in a flurry"), _wrongly_armed),
    ),
    perk("swift", "Swift", Add("base speed", 2), _free("swift", "draw", "reload")),
    perk(
        "weapon-master",
        "Weapon Master",
        Add("attacks melee", 2, unless="tag:exhausting"),
        Grant("tireless melee"),
        key_offer("damage-dealt melee", "zomb.perk.weapon-master.key", "reroll-damage"),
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
        Key("zomb.flaw.pacifist.key", _remorse),
    ),
    flaw("slow", "Slow", Add("base speed", -3)),
)
