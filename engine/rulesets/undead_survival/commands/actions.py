"""The commands of a fight: the nine major actions, the minor one, and the standing order."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Flag, Number, Text, Verb, Who, Word
from deadlog.engine.gm.gear import items_of
from deadlog.engine.mechanics import battlefield, simple_tactics, turn_order
from deadlog.engine.mechanics.changes import afflict, change_item
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body, checks, gear, sync
from deadlog.engine.rulesets.undead_survival.combat import attacks, powers, turns
from deadlog.engine.rulesets.undead_survival.figures import capabilities
from deadlog.engine.rulesets.undead_survival.health import recovery
from deadlog.engine.rulesets.undead_survival.wording import line
from deadlog.events.base import GM_WORD
from deadlog.events.characters import Described
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Item, Json, Modifier

_CLUMSY_LOAD = -20
_ORDERS = {attacks.DODGE: "will-dodge", attacks.FIGHT_BACK: "will-fight-back", attacks.ASK: "will-choose"}


def able(state: State, who: Character) -> None:
    if why := turns.hindrance(state, who):
        raise Refusal(f"{who.name} {why}, and cannot act.")


def _major(play: Play, who: Character) -> None:
    able(play.state, who)
    if turns.has_acted(play.state, who):
        raise Refusal(f"{who.name} has taken this round's major action. `next` moves on.")
    turns.take_action(play, who)


def _strike(
    play: Play, who: Character, target: Character, item: Item | None, mod: int, defence: str = ""
) -> None:
    _major(play, who)
    gun = item if item and item.slot == "gun" else None
    battlefield.check_attack(play.state, who, target, item)
    if item and not item.ready and play.state.fight:
        raise Refusal(f"The {item.name} is not in hand. `draw` it first, as a major action.")
    if defence and (gun or not attacks.can_defend(play.state, target)):
        raise Refusal(f"{target.name} can neither dodge this nor fight back.")
    if gun and (stoppage := gear.stoppage(play.state, who, gun)):
        raise Refusal(f"The {gun.name} is {stoppage}. `reload` puts that right.")
    if not gun:
        turns.REACH.require(play.state, who, target)
    attacks.attack(play, who, target, item, Modifier("the GM's word", mod, GM_WORD), defence=defence)


def _attack(
    play: Play,
    who: Character,
    target: Character,
    with_: str = "",
    unarmed: bool = False,
    mod: int = 0,
    dodge: bool = False,
    fight_back: bool = False,
) -> None:
    if dodge and fight_back:
        raise Refusal(f"{target.name} must choose: dodge or fight-back.")
    item = who.items[with_] if with_ else who.readied("melee") or who.readied("gun")
    defence = attacks.DODGE if dodge else attacks.FIGHT_BACK if fight_back else ""
    _strike(play, who, target, None if unarmed else item, mod, defence)


def _gun(who: Character) -> Item:
    if not (gun := who.readied("gun")):
        raise Refusal(f"{who.name} has no gun in hand.")
    return gun


def _shoot(play: Play, who: Character, target: Character, mod: int = 0) -> None:
    _strike(play, who, target, _gun(who), mod)


def _use(play: Play, who: Character, capability: str, targets: Sequence[Character] = ()) -> None:
    power, state = capabilities()[capability], play.state
    if power.kind != "active":
        raise Refusal(f"{power.name} is {power.kind}: it works by itself.")
    if not sync.affordable(who, power):
        raise Refusal(f"{power.name} costs {power.cost} SP, and {who.name} has {keys.SP.now(who)}.")
    if len(targets) > power.targets:
        raise Refusal(f"{power.name} reaches at most {power.targets}.")
    near = {who.id, *(one.id for one in state.around(who))}
    for target in targets:
        if not powers.need(who, power, target) or (state.solo and target.id not in near):
            raise Refusal(f"{power.name} would do nothing to {target.name} just now.")
    foes = [foe for foe in state.enemies(who) if not foe.hidden]
    if not (targets := targets or powers.best_targets(who, power, state.allies(who), foes)):
        raise Refusal(f"There is nobody here on whom {power.name} would work just now.")
    _major(play, who)
    powers.use(play, who, power, targets)


def _cover(play: Play, who: Character) -> None:
    turn_order.current(play.state)
    if keys.COVER.on(who):
        raise Refusal(f"{who.name} is already in cover.")
    _major(play, who)
    turns.take_cover(play, who)


def _aid(play: Play, who: Character, patient: Character) -> None:
    if not recovery.treatable(play.state, patient):
        raise Refusal(f"{patient.name} has no wound that has not been treated today.")
    _major(play, who)
    recovery.treat(play, who, patient)


def _observe(play: Play, who: Character) -> None:
    _major(play, who)
    if checks.of(who, keys.INTUITION).roll(play).passed and play.state.fight:
        opening = Condition(keys.OBSERVED, "sees an opening", ends_with_fight=True)
        afflict(play, who, opening, rule="undead.actions")


def _draw(play: Play, who: Character, item: str) -> None:
    wanted = who.items[item]
    if wanted.slot not in ("melee", "gun") or wanted.ready:
        raise Refusal(f"The {wanted.name} is not a weapon that {who.name} has put away.")
    _major(play, who)
    if held := who.readied(wanted.slot):
        change_item(play, who, evolve(held, ready=False), rule="undead.actions")
    change_item(play, who, evolve(wanted, ready=True), rule="undead.actions")
    play.say(line("draws", who=who, item=wanted))


def _reload(play: Play, who: Character) -> None:
    gun, state = _gun(who), play.state
    if state.fight and not (gear.stoppage(state, who, gun) or state.count(keys.FIRED.of(who, gun.id))):
        raise Refusal(f"The {gun.name} is full and not jammed.")
    _major(play, who)
    turns.reload(play, who, gun)


def _door(play: Play, who: Character, stuck: bool = False) -> None:
    _major(play, who)
    hard = stuck or body.overload(who) <= _CLUMSY_LOAD
    opened = not hard or checks.of(who, keys.STR, "the door").roll(play).passed
    play.say(line("door-opens", who=who) if opened else line("door-holds"), rule="undead.actions")


def _minor(play: Play, who: Character, what: str) -> None:
    turn_order.current(play.state)
    able(play.state, who)
    if play.add(keys.MINOR_ACTIONS.of(who)) > 1 or keys.STUNNED.on(who):
        raise Refusal(f"{who.name} has no minor action left this round.")
    play.say(line("minor-action", who=who, what=what), rule="undead.actions")


def _defend(play: Play, who: Sequence[Character], order: str) -> None:
    for one in who:
        play.emit(Described(who=one.id, detail=keys.DEFENCE, text=order, rule="undead.dodge"))
        play.say(line(_ORDERS[order], who=one))


def living(who: Character) -> bool:
    return who.in_play and keys.SAN.on(who) and not who.hostile


def _powers(state: State, args: Json) -> dict[str, str]:
    return {power.name: power.id for power in body.powers_of(state.characters[args["who"]])}


def verbs() -> list[Verb]:
    who, target, mod = Who("who"), Who("target"), Number("mod", -100, 100, keyed=True, ruling=True)
    attack = (
        who,
        target,
        Word("with_", items_of, keyed=True),
        Flag("unarmed"),
        mod,
        Flag("dodge"),
        Flag("fight_back"),
    )
    use = (Who("who", living), Word("capability", _powers), Who("targets", many=True, optional=True))
    order = (Who("who", living, many=True), Word("order", tuple(_ORDERS)))
    return [
        Verb("attack", _attack, attack),
        Verb("shoot", _shoot, (who, target, mod)),
        Verb("use", _use, use, where="anywhere"),
        Verb("cover", _cover, (who,)),
        Verb("aid", _aid, (who, Who("patient"))),
        Verb("observe", _observe, (who,)),
        Verb("draw", _draw, (who, Word("item", items_of))),
        Verb("reload", _reload, (who,)),
        Verb("door", _door, (who, Flag("stuck", ruling=True))),
        Verb("flee", partial(simple_tactics.flee, take_turn=_major), (who,)),
        Verb("advance", partial(turns.REACH.approach, take_turn=_major), (who, target)),
        Verb("minor", _minor, (who, Text("what"))),
        Verb("defend", _defend, order, where="anywhere"),
    ]
