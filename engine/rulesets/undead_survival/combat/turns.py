"""The order of a fight, who may act in it, and what its rounds bring."""

from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import battlefield
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.mechanics.simple_tactics import Reach
from deadlog.engine.rulebook.ruleset import Initiative, Tracking
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body, gear, sync
from deadlog.engine.rulesets.undead_survival.figures import table
from deadlog.engine.rulesets.undead_survival.health import infection, sanity, wounds
from deadlog.engine.rulesets.undead_survival.wording import line
from deadlog.events.records import Character, Condition, Item, Pool

REACH = Reach(body.move, partial(table, "openings"), "m", "undead.movement")
_READY_GUN = 50


def fight_began(play: Play) -> None:
    for who in play.state.combatants:
        if who.hostile:
            continue
        if (
            battlefield.caught_out(play.state, who)
            and not body.is_down(who)
            and sync.react(play, who, "surprised")
        ):
            play.add(keys.FOREWARNED.of(who))
        if play.state.solo:
            sanity.meet(play, who)
        infection.stress(play, who)


def initiative(play: Play, combatants: Sequence[Character], known: Initiative) -> Initiative:
    def rank(who: Character) -> tuple[int, ...]:
        gun = gear.loaded_gun(play.state, who)
        speed = 5 * keys.DEX.of(who) + _READY_GUN * bool(gun) + body.bonus(who, "initiative")
        return speed, who.skills.get(gear.weapon_of(who, gun or who.readied("melee")).skill, 0)

    return {who.id: rank(who) for who in combatants}


def surprised(state: State, who: Character) -> bool:
    return battlefield.caught_out(state, who) and not state.count(keys.FOREWARNED.of(who))


def hindrance(state: State, who: Character) -> str:
    """Why they cannot act at all just now."""
    if body.is_down(who):
        return "is unconscious"
    if keys.CRISIS.on(who):
        return "is in a crisis"
    if keys.LULLED.on(who):
        return "stands listening"
    return "was surprised" if surprised(state, who) else ""


def has_acted(state: State, who: Character) -> bool:
    return bool(state.fight and state.count(keys.MAJOR_ACTIONS.of(who)))


def take_action(play: Play, who: Character) -> None:
    if play.state.fight:
        play.add(keys.MAJOR_ACTIONS.of(who))


def turn_began(play: Play, who: Character) -> None:
    """Being stunned costs the minor action, and so does getting up."""
    stunned = relieve(play, who, keys.STUNNED, rule="undead.sequela.head")
    if relieve(play, who, keys.FALLEN, rule="undead.fumble") or stunned:
        play.add(keys.MINOR_ACTIONS.of(who))


def reload(play: Play, who: Character, gun: Item) -> None:
    cleared = relieve(play, who, keys.JAMMED.about(gun.id), rule="undead.actions")
    play.set(keys.FIRED.of(who, gun.id), 0)
    play.detail(line("clears-jam" if cleared else "reloads", who=who, gun=gun), "undead.actions")


def take_cover(play: Play, who: Character) -> None:
    if not keys.COVER.on(play[who]):
        afflict(play, who, Condition(keys.COVER, "in cover", ends_with_fight=True), rule="undead.actions")
        play.say(line("takes-cover", who=who))


def round_ended(play: Play) -> None:
    for who in list(play.state.characters.values()):
        wounds.cling_on(play, who)
    infection.round_ended(play)


def _actions(state: State, who: Character) -> dict[str, Pool]:
    each = int(not hindrance(state, who))
    taken = {"major": keys.MAJOR_ACTIONS, "minor": keys.MINOR_ACTIONS}
    return {kind: Pool(max(0, each - state.count(count.of(who))), each) for kind, count in taken.items()}


def _rounds(state: State, who: Character, gun: Item) -> int:
    return max(0, max(1, keys.SHOTS.of(gun)) - state.count(keys.FIRED.of(who, gun.id)))


TRACKING = Tracking(actions=_actions, gap=REACH.gap, unit=REACH.unit, rounds=_rounds)
