"""The game's commands at a GM's table."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.verbs import Flag, Number, Text, Verb, Who, Word, is_living
from deadlog.engine.mechanics import turn_order
from deadlog.engine.mechanics.battlefield import has_ammo
from deadlog.engine.rulebook.keys import AMMO
from deadlog.engine.rulesets.d6 import adds, gear, karma, keys, tasks, wounds
from deadlog.engine.rulesets.d6.fight import blows, zombies
from deadlog.engine.rulesets.d6.figures import FIGURES, WITS
from deadlog.engine.rulesets.d6.wording import because, line
from deadlog.engine.text import catalogue
from deadlog.events.base import GM_WORD
from deadlog.events.characters import Described, LeftPlay
from deadlog.events.errors import Refusal
from deadlog.events.fights import Moved
from deadlog.events.records import Character, Item, Modifier


def _zombie(who: Character) -> bool:
    return who.in_play and who.side == "zombie"


def _player(who: Character) -> bool:
    return who.in_play and who.side == "survivor"


def _check(play: Play, who: Character, what: str, mod: int = 0) -> None:
    chances = tasks.check_chances(who, what, [Modifier("the GM's word", mod, GM_WORD)])
    made = karma.bend(play, karma.roll(play, who, chances, purpose=what, rule=tasks.RULE), who)
    play.say(line("manages" if made.check.passed else "fails", who=who))


def _attack(play: Play, who: Character, target: Character) -> None:
    if who.id == target.id or who.side == target.side == "zombie":
        raise Refusal(f"{who.name} will not attack {'itself' if who.id == target.id else 'another zombie'}.")
    feet = blows.gap(play.state, who, target)
    if feet and not adds.speed(who):
        raise Refusal(f"{who.name} cannot move, and {target.name} is {feet} ft away.")
    if play.faces and (feet > adds.speed(who) or keys.FLOORED.on(who)):
        doing = "getting up" if keys.FLOORED.on(who) else f"closing from {feet} ft"
        raise Refusal(f"{who.name} spends this turn {doing}, so there is no roll. Leave the dice off.")
    if who.side == "zombie":
        zombies.take_turn(play, who, target)
    else:
        blows.strike(play, who, target)


def _gun(who: Character) -> Item:
    gun = who.readied("gun")
    if gun is None:
        raise Refusal(f"{who.name} has no gun ready. Try: give WHO pistol")
    return gun


def _place(play: Play, who: Character, foe: Character, at: int | None) -> None:
    if at is not None and at != blows.gap(play.state, who, foe):
        play.emit(Moved(who=who.id, other=foe.id, distance=at, rule=GM_WORD, secret=foe.hidden))


def _throw(play: Play, who: Character, target: Character, at: int | None) -> None:
    weapon = who.readied("melee")
    if weapon is None:
        raise Refusal(f"{who.name} has nothing ready to throw. Try: give WHO spear")
    _place(play, who, target, at)
    chances = adds.throw(who, weapon, blows.gap(play.state, who, target))
    if chances is None:
        raise Refusal(f"{who.name} can throw no further than {2 * adds.throwing_range(who)} ft.")
    blows.throw(play, who, target, weapon, chances)


def _shoot(
    play: Play,
    who: Character,
    target: Character | None = None,
    horde: bool = False,
    burst: bool = False,
    slug: bool = False,
    thrown: bool = False,
    at: int | None = None,
) -> None:
    if thrown:
        if horde or burst or slug or not target or target.id == who.id:
            raise Refusal("A throw takes one target, and none of `horde`, `burst` and `slug`.")
        _throw(play, who, target, at)
        return
    gun = _gun(who)
    if horde == bool(target) or (target and target.id == who.id):
        raise Refusal("Name one target, or say `horde` to fire into the crowd.")
    if stoppage := gear.stoppage(gun):
        raise Refusal(f"The {gun.name} is {stoppage}. It takes a turn to `reload`.")
    if not has_ammo(play.state, who):
        raise Refusal("There is no ammunition in the stores. `stock ammo 10` finds some.")
    if (burst and gun.tags[0] != "assault rifle") or (slug and gun.tags[0] != "shotgun"):
        raise Refusal("Only an assault rifle fires a burst, and only a shotgun takes a slug.")
    mode: adds.Mode = "burst" if burst else "slug" if slug else ""
    if not has_ammo(play.state, who, blows.rounds(mode)):
        raise Refusal(f"A burst takes {blows.BURST} rounds, and the stores have {play.state.stock(AMMO)}.")
    for foe in [target] if target else play.state.enemies(who):
        _place(play, who, foe, at)
    if target and (chances := adds.shot(who, gun, blows.gap(play.state, who, target), mode)):
        blows.shoot(play, who, target, gun, chances, mode)
    elif horde and blows.in_range(play.state, who, gun, mode):
        blows.fire_into_horde(play, who, gun, mode)
    else:
        furthest = 2 * adds.reach(who, gun, mode)[1]
        raise Refusal(
            f"{who.name} can hit nothing past {furthest} ft with the {gun.name}, and has no such target."
        )


def _reload(play: Play, who: Character) -> None:
    if not gear.stoppage(gun := _gun(who)):
        raise Refusal(f"The {gun.name} is ready to fire.")
    gear.reload(play, who, gun)


def _aim(play: Play, who: Character) -> None:
    if who.side == "zombie" and adds.wits_of(who) != "cunning":
        raise Refusal(f"Only a cunning zombie can line up an attack. See: wits {who.id} cunning")
    if keys.AIMING.on(who):
        raise Refusal(f"{who.name} is already lined up.")
    blows.line_up(play, who)


def _taunt(play: Play, who: Character, zombie: Character, fence: bool = False) -> None:
    if (feet := blows.gap(play.state, who, zombie)) > FIGURES.very_close:
        raise Refusal(f"{zombie.name} is {feet} ft off, and gets excited only within {FIGURES.very_close}.")
    if keys.FRENZIED.on(zombie) or zombie.kind == "head":
        raise Refusal(f"{zombie.name} is as excited as it can get.")
    zombies.excite(play, zombie, who, fenced=fence)


def _retreat(play: Play, who: Character) -> None:
    if adds.grips(who):
        raise Refusal(f"{who.name} is held, and needs a push back or better to get loose.")
    blows.retreat(play, who)


def _dress(play: Play, who: Character, patient: Character | None = None) -> None:
    patient = patient or who
    if not keys.BLEEDING.on(patient):
        raise Refusal(f"{patient.name} is not bleeding.")
    wounds.dress(play, who, patient)


def _wits(play: Play, zombie: Character, level: str) -> None:
    play.emit(Described(who=zombie.id, detail=keys.WITS, text=level, rule="d6.zombie.intelligence"))


def _karma(play: Play, who: Character, points: int, reason: str = "") -> None:
    if not points:
        raise Refusal("Give points for playing the part, or a negative number for breaking character.")
    usual = because("in-character" if points > 0 else "out-of-character")
    karma.award(play, who, points, catalogue.reason(reason) if reason else usual)


def _retire(play: Play, who: Character) -> None:
    turn_order.leave(play, who)
    play.emit(LeftPlay(who=who.id, fate="gone", cause=because("retirement"), rule="d6.karma.legacy"))
    karma.bequeath(play, who)
    turn_order.move_on(play)


def verbs() -> list[Verb]:
    who, zombie, player = Who("who", is_living), Who("zombie", _zombie), Who("who", _player)
    each = Who("who", is_living, each=True)
    what = Word("what", lambda state, args: {**{name: name for name in tasks.CHECKS}, "perception": "notice"})
    check = (each, what, Number("mod", -5, 5, keyed=True, ruling=True))
    shot = (
        who,
        Who("target", optional=True),
        Flag("horde"),
        Flag("burst"),
        Flag("slug"),
        Flag("thrown"),
        Number("at", keyed=True, ruling=True),
    )
    award = (Who("who", _player, each=True), Number("points", -99, 99), Text("reason", optional=True))
    return [
        Verb("check", _check, check),
        Verb("attack", _attack, (Who("who"), Who("target"))),
        Verb("shoot", _shoot, shot),
        Verb("reload", _reload, (who,)),
        Verb("aim", _aim, (Who("who"),)),
        Verb("taunt", _taunt, (who, zombie, Flag("fence"))),
        Verb("retreat", _retreat, (each,)),
        Verb("dress", _dress, (who, Who("patient", is_living, optional=True))),
        Verb("bite", wounds.bite, (each, Flag("major")), word="ruling"),
        Verb("wits", _wits, (zombie, Word("level", list(WITS))), word="ruling"),
        Verb("karma", _karma, award, word="ruling"),
        Verb("retire", _retire, (player,), word="ruling"),
    ]
