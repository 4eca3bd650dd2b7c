"""What the shared tactics need of this rulebook, and running away."""

from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.simple_tactics import Blow, SimpleTactics
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body, checks, gear
from deadlog.engine.rulesets.undead_survival.combat import attacks, powers, turns
from deadlog.engine.rulesets.undead_survival.health import infection, recovery, wounds
from deadlog.engine.rulesets.undead_survival.wording import because, line, odds, peril, stake
from deadlog.engine.text.catalogue import Peril
from deadlog.events.records import Character, Item, Modifier

_LOW_HP = 6


def _ready(state: State, who: Character) -> bool:
    return not turns.hindrance(state, who) and not turns.has_acted(state, who)


def _blow(who: Character, item: Item | None, foe: Character | None) -> Blow:
    weapon = gear.weapon_of(who, item)
    check = attacks.attack_check(who, foe, weapon) if foe else checks.of(who, weapon.skill)
    return Blow(check.chance, weapon.dice.mean)


def _other_moves(state: State, who: Character) -> list[Move]:
    allies = state.allies(who)
    found = powers.moves(state, who, allies)
    if fallen := [one for one in allies if keys.HP.now(one) <= 0]:
        patient = next(filter(keys.DYING.on, fallen), fallen[0])
        chance = checks.chance(state, who, "medicine")
        label = line("move-aid", who=who, patient=patient).noting(odds("plain", chance))
        worth = 0.5 + chance / 2 if keys.DYING.on(patient) else 0.2
        found.append(Move("aid", label, partial(recovery.treat, who=who, patient=patient), "aid", worth))
    exposed = [one for one in allies if not body.is_down(one) and not keys.COVER.on(one)]
    frail = keys.HP.now(who) <= _LOW_HP < max(map(keys.HP.now, exposed), default=0)
    label = line("move-cover", who=who).noting(stake("cover"))
    found.append(Move("cover", label, partial(turns.take_cover, who=who), worth=0.85 if frail else 0.05))
    return sorted(found, key=lambda move: -move.worth)


def _change_defence(state: State, who: Character, foe: Character) -> list[Move]:
    """An attack, with the other way of meeting theirs."""
    if not turns.REACH.covers(state, who, foe):
        return []
    fast = state.count(keys.STANDING_FAST.of(who))

    def act(play: Play) -> None:
        play.set(keys.STANDING_FAST.of(who), not fast)
        attacks.attack(play, who, foe, who.readied("melee"))

    if fast:
        label = line("order-dodge", who=who).noting(odds("to-dodge", checks.of(who, keys.DODGE).chance))
    else:
        label = line("order-fight-back", who=who).noting(
            odds("to-fight-back", attacks.counter(who, foe).chance),
            stake("dodge-forgone", chance=checks.of(who, keys.DODGE).chance),
        )
    return [Move("dodge" if fast else "fight-back", label, act, "melee", 0.0)]


def _peril(state: State, who: Character) -> Peril | None:
    if not who.in_play or not state.enemies(who):
        return None
    if keys.DYING.on(who):
        return peril("dying", who=who, chance=wounds.chance_of_death(who))
    if body.is_down(who) or keys.COVER.on(who):
        return None
    if infection.at_breaking_point(who) and body.known_infected(who):
        return peril("may-turn", who=who)
    hp = keys.HP.now(who)
    return peril("low-hp", who=who, hp=hp) if hp <= _LOW_HP else None


def flight(state: State, who: Character) -> checks.Check:
    outpaced = any(body.move(foe) >= body.move(who) for foe in state.enemies(who))
    return checks.of(who, keys.DEX, "fleeing", "undead.flight").plus(
        Modifier("a fast pursuer", -20 * outpaced, "undead.flight")
    )


def escape_chance(state: State, who: Character) -> float:
    return 0 if body.is_down(who) else flight(state, who).chance


def escape(play: Play, who: Character) -> None:
    who = play[who]
    if who.in_play and (body.is_down(who) or flight(play.state, who).roll(play).failed):
        play.say(line("caught", who=who), rule="undead.flight")
        wounds.harm(play, who, "scratch", because("mauling"))


TACTICS = SimpleTactics(
    pool=keys.HP,
    reach=turns.REACH,
    foes_rule="undead.foes",
    is_down=body.is_down,
    ready=_ready,
    in_cover=lambda _, who: bool(keys.COVER.on(who)),
    blow=_blow,
    attack=attacks.attack,
    attack_from_wall=partial(attacks.attack, wall=True),
    other_moves=_other_moves,
    peril=_peril,
    reserves=(keys.SP,),
    own_orders=_change_defence,
    stoppage=gear.stoppage,
    reload=turns.reload,
    take_action=turns.take_action,
)
