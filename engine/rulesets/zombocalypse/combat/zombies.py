"""How the dead fight: a grab, a round of warning, then the bite."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import can_act, die
from deadlog.engine.rulesets.zombocalypse.character.conditions import forget
from deadlog.engine.rulesets.zombocalypse.checks import checks
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.combat import attacks, movement
from deadlog.engine.rulesets.zombocalypse.combat.attacks import PLAIN, Style
from deadlog.engine.rulesets.zombocalypse.creation.foes import figures
from deadlog.engine.rulesets.zombocalypse.field import actions, ground
from deadlog.engine.rulesets.zombocalypse.health import damage, wounds
from deadlog.engine.rulesets.zombocalypse.health.damage import Hit, Taken
from deadlog.engine.rulesets.zombocalypse.morale import spirit
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.engine.text.words import Cause
from deadlog.events.base import GM_WORD
from deadlog.events.errors import Refusal
from deadlog.events.fights import Attacked
from deadlog.events.records import Character, Modifier


def attack_check(state: State, zombie: Character, target: Character, bonus: int = 0) -> Check:
    teeth, biting = figures("teeth"), ground.subject(zombie, keys.HOLDING) == target.id
    modifiers = (
        Modifier(zombie.kind, keys.ATTACK.of(zombie), "zomb.zombie"),
        Modifier("holding on", teeth["bite_bonus"] * biting, "zomb.zombie.bite"),
        Modifier("swarm", min(teeth["swarm_cap"], ground.place(state, zombie, target)), "zomb.swarm"),
        Modifier("the GM's word", bonus, GM_WORD),
    )
    rule = "zomb.zombie.bite" if biting else "zomb.zombie.grab"
    return Check("meat", "attack", purpose="Bite" if biting else "Grab", rule=rule, modifiers=modifiers)


def maul(
    play: Play, zombie: Character | None, target: Character, *, bite: bool, cause: Cause | None = None
) -> Taken:
    """A scratch or a bite lands."""
    kind, rule = ("bite", "zomb.zombie.bite") if bite else ("scratch", "zomb.zombie.grab")
    where = attacks.roll_location(play, None, target)
    strong = [Modifier(zombie.kind, keys.DAMAGE.of(zombie), "zomb.zombie")] if zombie else []
    sides = figures("teeth")[f"{kind}_die"]
    rolled = play.roll(sides, purpose=kind.title(), rule=rule, who=zombie or target, modifiers=strong)
    parts = [Modifier(kind, max(0, rolled.total), rule)]
    cause = cause or because("bite" if bite else "scratch")
    return damage.inflict(play, target, Hit(parts, (where,), cause, zombie, infects=kind))


def get_up(play: Play, zombie: Character) -> bool:
    """Getting off the floor costs it this round's attack."""
    if not keys.FLOORED.on(play[zombie]):
        return False
    forget(play, zombie, keys.FLOORED, rule="zomb.zombie.floored")
    play.detail(line("gets-up", who=zombie))
    if play.state.fight:
        play.set(keys.MAJORS_TAKEN.of(zombie), 2)
    return True


def attack(play: Play, zombie: Character, target: Character, style: Style = PLAIN) -> None:
    if target.side == "zombie":
        raise Refusal("The dead take no interest in each other.")
    if keys.FLOORED.on(zombie) and get_up(play, zombie):
        return
    ground.must_reach(play.state, zombie, target, ground.ADJACENT)
    if play.state.fight and not style.free and not play.once(keys.ATTACKED.of(zombie)):
        raise Refusal(f"{zombie.name} has had its one attack this round. Type `next`, or add `free`.")
    actions.take(play, zombie, "free" if style.free else "skill")
    held = ground.victim_of(play.state, zombie)
    biting = held is not None and held.id == target.id
    if not biting:
        ground.release(play, zombie)
    ground.engage(play, zombie, target)
    play.emit(Attacked(who=zombie.id, target=target.id, rule="zomb.zombie"))
    check = attack_check(play.state, play[zombie], target, style.bonus)
    hand = checks.prepare(play, zombie, check)
    result = checks.roll(play, zombie, check, hand)
    if result.failed:
        (play.say if biting else play.detail)(line("snap" if biting else "lunge", who=zombie, target=target))
    elif biting:
        maul(play, zombie, wounds.who_takes_it(play, zombie, target, bite=True), bite=True)
    elif style.dodge and attacks.dodged(play, zombie, target, check, hand, result):
        play.detail(line("dodged", who=zombie, target=target))
    else:
        victim = wounds.who_takes_it(play, zombie, play[target])
        play.say(line("grab", who=zombie, target=victim))
        ground.grab(play, zombie, victim)
        scratches = result.total >= figures("teeth")["scratch_on"]
        if scratches and maul(play, zombie, victim, bite=False).ignored and ground.release(play, zombie):
            play.say(line("freed", who=victim))
    spirit.shake(play, target, "first-attack")


def _prey(play: Play, zombie: Character) -> Character | None:
    """Whoever it holds or was after, or else one of the nearest who are on their feet."""
    state = play.state
    if held := ground.victim_of(state, zombie):
        return held
    living = [who for who in state.enemies(zombie) if not who.hidden]
    living = [who for who in living if can_act(who)] or living
    if not living:
        return None
    nearest = min(ground.distance(state, zombie, who) for who in living)
    living = [who for who in living if ground.distance(state, zombie, who) == nearest]
    same = [who for who in living if who.id == ground.subject(zombie, keys.ENGAGED)]
    return play.pick(same or living, purpose="whom it goes for", rule="zomb.zombie")


def take_turn(play: Play, zombie: Character) -> None:
    if not actions.has(play.state, zombie, "skill") or play.state.count(keys.ATTACKED.of(zombie)):
        return
    if get_up(play, zombie) or not (prey := _prey(play, zombie)):
        return
    if not ground.adjacent(play.state, zombie, prey):
        movement.close_in(play, zombie, prey)
        play.detail(line("advance", who=zombie))
    if ground.adjacent(play.state, zombie, prey) and actions.has(play.state, zombie, "skill"):
        attack(play, zombie, prey)


def shove_checks(state: State, who: Character) -> tuple[Check, Check]:
    rule = "zomb.zombie.shove"
    stronger = die(who, keys.MEAT) > die(who, keys.GRACE)
    by_meat = stronger and not checks.hand_of(state, who, Check("meat", "contest")).forbidden
    attribute = keys.MEAT if by_meat else keys.GRACE
    others = Modifier("other grips", len(ground.holders(state, who)) - 1, rule)
    return (
        Check("acrobatics", purpose="Shove", rule=rule, attribute=attribute),
        Check("meat", purpose="Grip", rule=rule, modifiers=[others]),
    )


def shove(play: Play, who: Character, *, again: bool = False) -> None:
    """One contest, against the strongest grip, breaks them all. Failing `again` in a turn goes untold."""
    grips = ground.holders(play.state, who)
    strongest = max(grips, key=lambda zombie: die(zombie, keys.MEAT))
    attempt, answer = shove_checks(play.state, who)
    if checks.contest(play, who, attempt, strongest, answer):
        play.say(line("shoved", who=who, target=strongest))
        for zombie in grips:
            ground.release(play, zombie)
    elif not again:
        play.say(line("still-held", who=who, target=strongest))
