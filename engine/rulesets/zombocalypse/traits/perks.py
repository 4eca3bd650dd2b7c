"""The perks that work away from a fight. The others are in fighting.py and bodily.py."""

from deadlog.engine.core.play import Play
from deadlog.engine.mechanics.changes import afflict, change_store
from deadlog.engine.mechanics.clock import next_dawn
from deadlog.engine.rulebook.keys import FOOD
from deadlog.engine.rulebook.modifiers import Add, RollTwice
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import bonds
from deadlog.engine.rulesets.zombocalypse.character.body import die, roll_of, senseless
from deadlog.engine.rulesets.zombocalypse.character.modifiers import Grant, bonus, perk
from deadlog.engine.rulesets.zombocalypse.checks import checks, points, posing
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.checks.key_benefits import Key, key_offer, needs_a_gm
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment, Offer
from deadlog.engine.rulesets.zombocalypse.morale import spirit
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Modifier


def _reroll_points(slug: str, kind: str) -> Offer:
    def throw(play: Play, moment: Moment, rule: str) -> None:
        points.throw(play, moment, Modifier("+1 a die", moment.dice[0], rule))

    return key_offer(f"points {kind}", f"zomb.perk.{slug}.key", "does-reroll-points", throw)


def _call_ally(play: Play, who: Character, _: Character | None) -> None:
    named = [one for one in play.state.characters.values() if bonds.is_named(who, bonds.ALLY, one)]
    if named and not named[0].in_play:
        raise Refusal(f"{named[0].name} is {named[0].fate or 'absent'}.")


def _bedside_manner(play: Play, moment: Moment, rule: str) -> None:
    moment.extra_dice.append(die(play[moment.who], keys.BRAINS if "wit" in moment.tags else keys.WIT))


def _cheer(play: Play, who: Character, friend: Character | None) -> None:
    if friend is None or senseless(friend) or friend.id not in {one.id for one in play.state.around(who)}:
        raise Refusal(f"Name somebody else who can see and hear {who.name}: key {who.id} cheerful for WHO")
    if keys.CHEERED.on(friend) or not spirit.feels(friend):
        raise Refusal(f"{friend.name} needs no cheering.")
    cheered = Condition(keys.CHEERED, "cheered", until=next_dawn(play.state))
    afflict(play, friend, cheered, rule="zomb.perk.cheerful.key")


def _quick_study(play: Play, moment: Moment, rule: str) -> None:
    if checks.roll(play, moment.who, Check(keys.BRAINS, rule=rule, save=True)).passed:
        moment.adjust("Fast Learner", 1, rule)


def _fearless(play: Play, moment: Moment, rule: str) -> None:
    moment.adjust("Fearless", -1, rule)


def _daunted(who: Character, moment: Moment) -> bool:
    return moment.amount > 0 and bool(moment.tags & {"fear", "despair"})


def _nerve(play: Play, moment: Moment, rule: str) -> None:
    moment.adjust("Nerves of Steel", -moment.amount, rule)
    spirit.restore(play, moment.who, 1, rule=rule, cause=because("resolve"))


def _no_fumble(who: Character, moment: Moment) -> bool:
    return moment.roll is not None and moment.roll.natural > 1 + bonus(who, "natural-one")


def _charming(who: Character, moment: Moment) -> bool:
    social = moment.tags & {"deceit", "persuasion", "group:entertainment"}
    return bool(moment.odds and social) and "dodge" not in moment.tags


def _better_finds(play: Play, moment: Moment, rule: str) -> None:
    found = roll_of(play, moment.who, keys.BRAINS, purpose="Item improvements", rule=rule)
    change_store(play, keys.IMPROVEMENTS, found, rule=rule, cause=because("better-finds"))


def _forage(play: Play, who: Character, _: Character | None) -> None:
    rule = "zomb.perk.scout.key"
    away = play.state.mission and who.id in play.state.mission.team
    if play.state.fight or (play.state.solo and not away):
        raise Refusal(f"{who.name} can forage only out in the wild, and at peace.")
    meals = play.roll(3, purpose="Meals foraged", rule=rule, who=who).total
    # Opening a food store would have a GM who keeps none see the party starve.
    if FOOD in play.state.stores or play.state.setup.scenario:
        change_store(play, FOOD, meals, rule=rule, cause=because("foraging"))


def _read_lips(play: Play, who: Character, _: Character | None) -> None:
    rule = "zomb.perk.sneaky.key"
    result = checks.roll(play, who, Check(keys.BRAINS, "sight", purpose="Reading lips", rule=rule))
    most = checks.margin(result) > 2
    caught = line("lips-little" if result.failed else "lips-most" if most else "lips-half", who=who)
    play.say(caught, rule=rule)


TRAITS = (
    perk(
        "ally",
        "Ally",
        Key(
            "zomb.perk.ally.key",
            _call_ally,
            judged="The ally turns up, and gets them out of it.",
            awake=False,
        ),
    ),
    perk(
        "charismatic",
        "Charismatic",
        RollTwice("check chosen:zomb.perk.charismatic"),
        key_offer(
            "before-check group:medical", "zomb.perk.charismatic.key", "does-bedside-manner", _bedside_manner
        ),
        Key("zomb.perk.charismatic.key-alt", posing.sustain),
    ),
    perk("clear-thinker", "Clear Thinker", Add("check deceived", 2)),
    perk("cheerful", "Cheerful", Add("check despair", 2), Key("zomb.perk.cheerful.key", _cheer)),
    perk(
        "craftsman",
        "Craftsman",
        RollTwice("check chosen:zomb.perk.craftsman"),
        Grant("thrift"),
        _reroll_points("craftsman", "build"),
    ),
    perk(
        "fast-learner",
        "Fast Learner",
        Add("check learning", 1),
        Add("rank-price chosen:zomb.perk.fast-learner", -1),
        key_offer("award", "zomb.perk.fast-learner.key", "does-quick-study", _quick_study, daily=False),
    ),
    perk(
        "fearless",
        "Fearless",
        Add("check fear", 2),
        Add("check intimidated", 2),
        key_offer("spirit-loss", "zomb.perk.fearless.key", "does-fearless", _fearless, when=_daunted),
    ),
    perk(
        "healer",
        "Healer",
        Add("points healing", 5, unless="self surgery"),
        Add("points healing self", 2, unless="surgery"),
        _reroll_points("healer", "healing"),
    ),
    perk(
        "knowledgeable",
        "Knowledgeable",
        RollTwice("check chosen:zomb.perk.knowledgeable"),
        Add("points rumor", 1),
        _reroll_points("knowledgeable", "rumor"),
    ),
    perk(
        "nerves-of-steel",
        "Nerves of Steel",
        Add("base spirit", 3),
        key_offer(
            "spirit-loss despair", "zomb.perk.nerves-of-steel.key", "does-nerve", _nerve, when=_no_fumble
        ),
    ),
    perk(
        "pretty",
        "Pretty",
        Add("check group:social attracted", 2),
        Add("check group:social stranger", 2, unless="attracted"),
        key_offer("failed-check", "zomb.perk.pretty.key", "does-reroll-check", when=_charming),
    ),
    perk(
        "scavenger",
        "Scavenger",
        Add("check search supplies", 2),
        Add("points scavenging", 2),
        _reroll_points("scavenger", "scavenging"),
        key_offer(
            "points scavenging",
            "zomb.perk.scavenger.key-alt",
            "does-better-finds",
            _better_finds,
            word="finds",
        ),
    ),
    perk(
        "scout",
        "Scout",
        Grant("looks-freely"),
        Key("zomb.perk.scout.key", _forage),
        Key(
            "zomb.perk.scout.key-alt",
            word="route",
            judged="One area holds a fifth less danger: fewer of the dead, milder hazards.",
        ),
    ),
    perk(
        "sneaky",
        "Sneaky",
        RollTwice("check chosen:zomb.perk.sneaky"),
        Grant("free harry"),
        Key("zomb.perk.sneaky.key", _read_lips, solo=needs_a_gm),
    ),
)
