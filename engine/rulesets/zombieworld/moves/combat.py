"""Shoot and Fight. Enemies never roll to hit: their attacks land when a move lets them."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.keys import AttributeKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import vitality
from deadlog.engine.mechanics.battlefield import caught_out
from deadlog.engine.mechanics.changes import afflict, draw_zombies, relieve, take_item
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulesets.zombieworld import gear, keys, rolls, wounds
from deadlog.engine.rulesets.zombieworld.figures import FIGURES
from deadlog.engine.rulesets.zombieworld.moves import ties
from deadlog.engine.rulesets.zombieworld.moves.ties import NOTHING_SAID, Result, Stakes, Table, make_move
from deadlog.engine.rulesets.zombieworld.people import health, standing
from deadlog.engine.rulesets.zombieworld.wording import because, line, stake
from deadlog.engine.text.words import Words, option
from deadlog.events.classes import record
from deadlog.events.fights import Attacked, ShotFired
from deadlog.events.records import Character, Condition, Item, Modifier

CLEAN_KILLS = "clean-kills"
# Standing orders for a 7-9, as the tally keeps them.
ORDERS = ("ask", "careful", "bold")

Way = Literal["melee", "gun", "thrown"]


@record
class Attack:
    who: Character
    foe: Character
    way: Way

    @property
    def weapon(self) -> Item | None:
        return self.who.readied("gun" if self.way == "gun" else "melee")

    @property
    def rule(self) -> str:
        return "zw.fight" if self.way == "melee" else "zw.shoot"

    @property
    def stat(self) -> AttributeKey:
        return keys.BRAWN if self.way == "melee" else keys.BODY

    def roll(self, play: Play, said: Table, stakes: Stakes) -> Result:
        move = partial(make_move, purpose="Fight" if self.way == "melee" else "Shoot", rule=self.rule)
        return move(play, self.who, self.stat, said=said, stakes=stakes, use=[rolls.ATTACK])


def victim_of(state: State, foe: Character) -> Character | None:
    on = keys.ATTACKING.on(foe)
    victim = state.characters.get(on.subject) if on else None
    here = victim and victim.in_play and (not state.fight or victim.id in state.fight.initiative)
    return victim if here else None


def attacks(state: State, foe: Character, who: Character) -> bool:
    victim = victim_of(state, foe)
    return victim is not None and victim.id == who.id


def engage(play: Play, foe: Character, who: Character) -> None:
    if play.state.fight:
        afflict(play, foe, Condition(keys.ATTACKING, subject=who.id, ends_with_fight=True), rule="zw.enemies")


def threatens(state: State, attack: Attack) -> bool:
    """Whether the enemy is attacking the one who attacks it."""
    if victim := victim_of(state, attack.foe):
        return victim.id == attack.who.id
    far_off = state.fight is not None and state.fight.range != "close"
    return attack.way == "melee" or attack.foe.side != "zombie" or not far_off


def danger(state: State, who: Character, foe: Character) -> Words | None:
    """What the enemy's attack would mean, when it is more than a wound."""
    if wounds.holds(state, foe, who) and not vitality.shows(who, keys.INFECTED):
        return line("about-to-bite", who=who, foe=foe)
    if health(who) <= (gear.damage_die(foe, gear.foe_weapon(foe)) + total(gear.armour(who))) // 2:
        return line("about-to-fell", who=who, foe=foe)
    return None


def attack(
    play: Play, attack: Attack, said: Table = NOTHING_SAID, *, helpless: bool = False, safe: bool = False
) -> None:
    """With `safe`, the enemy is busy with somebody else."""
    who, foe, weapon = attack.who, attack.foe, attack.weapon
    _declare(play, attack)
    if helpless or not standing(foe) or caught_out(play.state, foe):
        _deal(play, attack, _roll_damage(play, attack, "zw.helpless"), Result("success"), "zw.helpless")
    else:
        _trade_blows(play, attack, said, exposed=not safe and threatens(play.state, attack))
    if weapon and attack.way == "thrown":
        take_item(play, who, weapon.id, rule="zw.shoot", cause=because("thrown"))


def from_the_wall(play: Play, attack: Attack) -> None:
    """Nothing can strike back, and any hit finds the head. A gun keeps firing until it does."""
    _declare(play, attack)
    result = attack.roll(play, NOTHING_SAID, Stakes())
    if attack.way == "gun" and result.outcome != "success":
        gear.spend_ammo(play, attack.who, rule="zw.wall", cause=because("ammo-spent"))
    if result.outcome != "failure":
        _deal(play, attack, [Modifier("through the skull", _fatal(attack.foe), "zw.wall")], result, "zw.wall")


def _fatal(foe: Character) -> int:
    """The damage that finishes it, through any armour."""
    return health(foe) - total(gear.armour(foe)) * (health(foe) > 1)


def _declare(play: Play, attack: Attack) -> None:
    who, weapon = attack.who.id, attack.weapon.name if attack.weapon else ""
    play.emit(Attacked(who=who, target=attack.foe.id, weapon=weapon, rule=attack.rule))
    if attack.way == "gun":
        play.emit(ShotFired(who=who, weapon=weapon, rule="zw.shoot"))


def _trade_blows(play: Play, attack: Attack, said: Table, *, exposed: bool) -> None:
    who, foe = attack.who, attack.foe
    if exposed and play.state.fight:
        engage(play, foe, who)
        play.set(keys.ANSWERED.of(foe), 1)
    stakes = Stakes(True, True, danger(play.state, who, foe))
    result = attack.roll(play, said, stakes)
    if result.outcome == "failure":
        _miss(play, attack, result)
        return
    parts = _roll_damage(play, attack, attack.rule)
    if result.outcome == "success":
        if play.state.option(CLEAN_KILLS) and foe.side == "zombie" and not result.obstacle:
            parts.append(Modifier("clean kill", max(0, _fatal(foe) - total(parts)), "zw.clean-kills"))
        _deal(play, attack, parts, result, attack.rule)
        return
    choice = _compromise(play, attack, total(parts), exposed=exposed)
    rule = f"{attack.rule}.{choice}"
    if choice == "ammo":
        gear.spend_ammo(play, who, rule=rule, cause=because("more-shots"))
    elif choice != "exposed":
        parts = wounds.halved(parts, choice, rule)
    _deal(play, attack, parts, result, rule)
    if choice == "exposed":  # the blows cross, so it lands even if this was the enemy's last
        land(play, play[foe], play[who], result, rule=rule)


def _miss(play: Play, attack: Attack, result: Result) -> None:
    who, foe = attack.who, attack.foe
    play.detail(line("miss" if attack.way == "melee" else "wide", who=who, foe=foe))
    if play.state.fight:
        play.set(keys.ANSWERED.of(foe), 1)
    land(play, play[foe], play[who], result, rule="zw.miss")
    if attack.way == "gun" and play.state.solo and play.state.mission:
        draw_zombies(play, 1, rule="zw.miss", cause=because("wild-shot"))


def _roll_damage(play: Play, attack: Attack, rule: str) -> list[Modifier]:
    sides = gear.damage_die(attack.who, attack.weapon)
    rolled = play.roll(sides, purpose="damage", rule=rule, who=attack.who)
    parts = [Modifier(f"on the d{sides}", rolled.total, "zw.harm"), *gear.damage_bonus(attack.weapon)]
    parts.append(Modifier("at least 1", max(0, 1 - total(parts)), "zw.harm"))
    if relieve(play, attack.who, keys.WAVERING, rule="zw.take-charge"):
        return wounds.halved(parts, "wavering", "zw.take-charge")
    return parts


def _compromise(play: Play, attack: Attack, damage: int, *, exposed: bool) -> str:
    """The 7-9 choice. Gives the last word of its rule's id."""
    state, who, foe, left = play.state, attack.who, attack.foe, health(attack.foe)
    half, weak = half_up(damage), "glancing" if attack.way == "melee" else "graze"

    def deals(amount: int) -> Words:
        return line("finishes" if amount >= left else "deals", damage=amount)

    label = line("choose-glancing" if weak == "glancing" else "choose-graze", deals=deals(half))
    options = [option(weak, label, "careful")]
    if attack.way == "gun" and (ammo := gear.ammo_left(state, who)):
        label = line("choose-ammo", deals=deals(damage)).noting(stake("ammo", 1, left=ammo))
        options.append(option("ammo", label))
    if exposed:
        die = gear.damage_die(foe, gear.foe_weapon(foe))
        options.append(option("exposed", line("choose-exposed", deals=deals(damage), die=die), "bold"))
    if state.solo and len(options) > 1:
        order = ORDERS[state.count(keys.FIGHT_ORDER) or state.count(keys.STANDING_ORDER)]
        if half >= left or half == damage or order == "careful":
            return weak
        if order == "bold":
            return options[1].key
        options = [
            option("always-careful", line("always-careful"), "careful"),
            *options,
            option("always-bold", line("always-bold"), "bold"),
        ]
    choice = play.ask(line("not-cleanly", who=who, foe=foe, left=left), options, who=who)
    if not choice.startswith("always-"):
        return choice
    play.set(keys.FIGHT_ORDER, ORDERS.index(choice.removeprefix("always-")))
    return weak if choice == "always-careful" else options[2].key


def _deal(play: Play, attack: Attack, parts: Sequence[Modifier], result: Result, rule: str) -> None:
    who, target = attack.who, play[result.obstacle or attack.foe]
    if result.hampered:
        parts = wounds.halved(parts, "opposed", "zw.oppose.halve")
    if target.hostile and total(parts) >= _fatal(target):
        play.routine(_kill(attack, target))
    else:
        play.detail(_hit(attack, target, weak=rule.endswith(("glancing", "graze"))))
    cause = because("gunshot" if attack.way == "gun" else "blow")
    wounds.wound(play, target, parts, cause, rule=rule, by=who, armoured=True)
    if target.side == "zombie":
        for freed in wounds.let_go(play, target):
            play.say(line("freed", who=freed))


def _kill(attack: Attack, target: Character) -> Words:
    dead, melee = target.side == "zombie", attack.way == "melee"
    return line("killed" if not dead else "destroyed" if melee else "dropped", who=attack.who, foe=target)


def _hit(attack: Attack, target: Character, *, weak: bool) -> Words:
    values = {"who": attack.who, "foe": target, "weapon": attack.weapon}
    if attack.way == "melee":
        return line("glancing" if weak else "strike" if attack.weapon else "punch", **values)
    return line("graze" if weak else "shot" if attack.way == "gun" else "thrown", **values)


def land(
    play: Play, foe: Character, who: Character, result: Result, *, rule: str, glancing: bool = False
) -> None:
    """An enemy's attack lands. A halved one neither grabs nor bites."""
    if result.shield:
        play.say(line("shields", who=who, shield=result.shield))
        ties.set_ties(play, who, result.shield, ties.ties(who, result.shield) + 1, because("took-a-blow"))
        wounds.let_go(play, foe)
        who, rule = play[result.shield], "zw.assist.redirect"
    weapon = gear.foe_weapon(foe)
    sides = gear.damage_die(foe, weapon)
    rolled = play.roll(sides, purpose="damage", rule=rule, who=foe).total
    parts = [Modifier(f"on the d{sides}", rolled, "zw.harm"), *gear.damage_bonus(weapon)]
    if glancing:
        parts = wounds.halved(parts, "partly avoided", "zw.enemies")
    if result.shielded:
        parts = wounds.halved(parts, "assisted", "zw.assist.halve")
    zombie = foe.side == "zombie"
    full = zombie and foe.in_play and not glancing and not result.shielded
    bites = full and wounds.holds(play.state, foe, who)
    grabs = full and not bites and rolled >= FIGURES.grab and not keys.HELD.on(who)
    play.say(
        line(
            "bitten" if bites else "grabbed" if grabs else "mauled" if zombie else "raided", who=who, foe=foe
        )
    )
    cause = because("bite" if bites else "mauling" if zombie else "attack")
    wounds.wound(play, who, parts, cause, rule=rule, by=foe, armoured=True)
    if bites:
        wounds.let_go(play, foe)
        wounds.risk_infection(play, who)
    elif grabs and standing(play[who]):
        wounds.let_go(play, foe)
        engage(play, foe, who)
        held = Condition(keys.HELD, "held", subject=foe.id, ends_with_fight=True)
        afflict(play, who, held, rule="zw.bite")


def press(play: Play, foe: Character, who: Character, said: Table = NOTHING_SAID) -> None:
    """An enemy goes for somebody who is not attacking it, and they Act Under Pressure to get clear."""
    play.emit(Attacked(who=foe.id, target=who.id, rule="zw.enemies"))
    engage(play, foe, who)
    if not standing(who) or caught_out(play.state, who):
        land(play, foe, who, Result("failure"), rule="zw.helpless")
        return
    gripped = wounds.holds(play.state, foe, who)
    result = make_move(
        play,
        who,
        keys.BRAWN if gripped else keys.BODY,
        purpose="breaking free" if gripped else "getting clear",
        rule="zw.act-under-pressure",
        said=said,
        stakes=Stakes(incoming=True, dire=danger(play.state, who, foe)),
    )
    if result.outcome != "failure" and gripped:
        wounds.let_go(play, foe)
        play.say(line("freed", who=who))
    if result.outcome == "success":
        play.detail(line("dodged", who=who, foe=foe))
    else:
        land(play, foe, play[who], result, rule="zw.enemies", glancing=result.outcome == "partial")
