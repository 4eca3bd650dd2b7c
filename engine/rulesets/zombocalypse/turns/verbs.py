"""The table's `attack` command."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Flag, Number, Verb, Who, Word
from deadlog.engine.gm.gear import items_of
from deadlog.engine.rulebook.keys import RISING
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import LOCATIONS
from deadlog.engine.rulesets.zombocalypse.checks import karma
from deadlog.engine.rulesets.zombocalypse.combat import melee, movement, shooting, sweeps, zombies
from deadlog.engine.rulesets.zombocalypse.combat.attacks import Style
from deadlog.engine.rulesets.zombocalypse.field import actions, ground, weapons
from deadlog.engine.rulesets.zombocalypse.field.weapons import Use
from deadlog.engine.rulesets.zombocalypse.health import damage
from deadlog.engine.rulesets.zombocalypse.turns import small_actions
from deadlog.engine.rulesets.zombocalypse.wording import line
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json

_FISTS = "fists"


def _weapons(state: State, args: Json) -> dict[str, str]:
    return {**items_of(state, args), _FISTS: ""}


def _choose(
    state: State, who: Character, target: Character, named: str | None, throw: bool, swing: bool
) -> Use:
    """Unless one is named: the melee weapon when it reaches, and otherwise the gun."""
    if named is None:
        use, gun = weapons.in_hand(who), who.readied("gun")
        near = ground.distance(state, who, target) <= use.reach
        if throw or not gun or (not use.fists and (near or swing)):
            return weapons.launched(use.item) if throw else use
        named = gun.id
    item = who.items.get(named)
    if item is None or swing or not (throw or (weapons.is_weapon(item) and not weapons.is_melee(item))):
        return weapons.swung(item)
    return weapons.launched(item)


def _attack(
    play: Play,
    who: Character,
    target: list[Character],
    with_: str | None = None,
    at: str = "",
    shots: int = 1,
    bonus: int = 0,
    spend: Sequence[str] = (),
    burst: bool = False,
    nonlethal: bool = False,
    throw: bool = False,
    swing: bool = False,
    unaware: bool = False,
    free: bool = False,
    strafe: bool = False,
) -> None:
    if any(one.id == who.id for one in target):
        raise Refusal(f"{who.name} needs somebody else to attack.")
    if not play.secret and (hidden := [one for one in (who, *target) if one.hidden]):
        raise Refusal(f"The players have not seen {hidden[0].name}. `reveal` it first, or attack in secret.")
    if body := next((one for one in target if not one.in_play), None):
        if who.side == "zombie" or target[1:]:
            raise Refusal(f"{body.name} is dead.")
        actions.take(play, who, "free" if free else "skill")
        play.say(line("makes-sure", who=who, body=body))
        damage.make_sure(play, body, who)
        return
    style = Style(at, nonlethal, burst, spend, bonus, not unaware, free)
    if who.side == "zombie":
        choices = (at, spend, burst, nonlethal, throw, strafe)
        if target[1:] or with_ is not None or shots > 1 or any(choices):
            raise Refusal("A zombie only grabs or bites, one victim at a time.")
        if not keys.FLOORED.on(who):
            movement.run_up(play, who, target[0], ground.ADJACENT)
        zombies.attack(play, who, target[0], style)
        return
    use = _choose(play.state, who, target[0], with_, throw, swing)
    if target[1:] and not (use.hits == "all" or use.has("spread") or strafe):
        raise Refusal(f"The {use.item.name} hits one target at a time.")
    if use.melee and (burst or shots > 1):
        raise Refusal(
            f"The {use.item.name} is not being fired. Name a gun: attack {who.id} {target[0].id} with GUN"
        )
    if nonlethal and not use.melee:
        raise Refusal("Only a melee attack can be nonlethal.")
    if use.item.slot and not use.item.ready and not use.fists:
        small_actions.draw(play, who, use.item, free=free)
        use = _choose(play.state, play[who], target[0], use.item.id, throw, swing)
    if strafe:
        sweeps.strafe(play, play[who], target, use, style)
    elif use.hits == "two":
        sweeps.spring(play, who, target[0], use, style)
    elif use.melee:
        movement.run_up(play, play[who], target[0], use.reach)
        melee.strike(play, play[who], target[0], use, style)
    else:
        shooting.fire(play, play[who], target, use, style, shots)


VERBS = (
    Verb(
        "attack",
        _attack,
        (
            Who("who"),
            Who("target", lambda who: who.in_play or RISING in who.conditions, many=True),
            Word("with_", _weapons, keyed=True),
            Word("at", LOCATIONS, keyed=True),
            Number("shots", 1, 12, keyed=True),
            Number("bonus", -20, 20, keyed=True, ruling=True),
            Word("spend", karma.BEFORE_A_ROLL, many=True, keyed=True),
            *map(Flag, ("burst", "nonlethal", "throw", "swing", "strafe")),
            Flag("unaware", ruling=True),
            Flag("free", ruling=True),
        ),
    ),
)
