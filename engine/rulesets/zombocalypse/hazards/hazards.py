"""Falls, drowning, heavy loads, and the harm that a story deals out."""

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.core.state import HOUR, MINUTE
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.rulebook.keys import RISING
from deadlog.engine.rulebook.vocabulary import Harm
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import can_act, load_band, missing_limbs, now
from deadlog.engine.rulesets.zombocalypse.checks import breath, checks
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.health import damage, disease, healing, wounds
from deadlog.engine.rulesets.zombocalypse.health.damage import Hit
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.engine.text.words import Cause
from deadlog.events.characters import Revived
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Modifier

ROUND_SECONDS = 6
SECONDS_A_BREATH = (0, HOUR, 10 * MINUTE, 5 * MINUTE, MINUTE, 6, 6)  # by load band
STRAIN = (0, 0, 2, 2, 0, 0, -2)  # on the Meat check against injury, from band 2
STRAIN_BLOOD = 10
CPR_WINDOW = 5 * MINUTE
_DROWNING, _CPR, _STRAIN = "zomb.drowning", "zomb.drowning.cpr", "zomb.load.injury"


def fall(play: Play, who: Character, metres: int, *, jump: bool = False, cause: Cause | None = None) -> None:
    rule = "zomb.falling"
    if jump:
        result = checks.roll(play, who, Check("athletics", purpose="Athletics, to land well", rule=rule))
        metres -= checks.margin(result)
    if metres <= 0:
        play.say(line("lands-and-rolls", who=who))
        return
    rolled = play.roll(6, metres, purpose="Falling", rule=rule, who=who)
    legs = ["left_leg"] if who.side == "zombie" else []
    parts = [Modifier("the fall", rolled.total, rule)]
    taken = damage.inflict(play, who, Hit(parts, legs, cause or because("fall"), rule=rule))
    if play.state.option("broken-bones") and not legs and play[who].in_play:
        _land_badly(play, play[who], taken.blood)


def _land_badly(play: Play, who: Character, lost: int) -> None:
    """A fall wounds no location, but one that would have disabled or emptied a leg may break one."""
    legs = [leg for leg in ("left_leg", "right_leg") if leg not in missing_limbs(who)]
    if legs and lost >= wounds.threshold(who, legs[0]):
        leg = play.pick(legs, purpose="the leg that lands first", rule="zomb.optional.broken-bones")
        wounds.break_bones(play, who, leg, -2 if lost >= who.pools[leg].max else 2)


def harm(play: Play, who: Character, kind: Harm, cause: Cause, *, attack: bool = False) -> None:
    from deadlog.engine.rulesets.zombocalypse.combat import attacks, zombies

    who, rule = play[who], "zomb.harm"
    if not who.in_play:
        return
    if kind in ("scratch", "bite"):
        zombies.maul(play, None, who, bite=kind == "bite", cause=cause)
    elif kind == "fall":
        fall(play, who, 1, cause=cause)
    elif kind == "blow":
        rolled = play.roll(6, purpose="Damage", rule=rule, who=who)
        damage.inflict(play, who, Hit([Modifier(cause, rolled.total, rule)], ["torso"], cause, attack=attack))
    elif kind == "gunshot":
        where = attacks.roll_location(play, None, who)
        rolled = play.roll(6, 2, purpose="Damage", rule="zomb.damage.explode", who=who, explode_on=6)
        damage.inflict(play, who, Hit([Modifier(cause, rolled.total, rule)], [where], cause, attack=True))
    else:
        if kind == "cold":
            breath.lose(
                play, who, play.roll(4, purpose="Cold", rule=rule, who=who).total, rule=rule, cause=cause
            )
        disease.expose(play, who, 1 if kind == "cold" else -1)


def suffocate(play: Play, who: Somebody, rounds: int) -> None:
    """The condition's level is the Blood lost so far."""
    for _ in range(rounds):
        victim = play[who]
        if not keys.DROWNING.on(victim) or not victim.in_play:
            return
        lost = play.roll(6, purpose="Drowning", rule=_DROWNING, who=victim).total
        lost -= breath.lose(play, victim, lost, rule=_DROWNING, cause=because("drowning"))
        if lost:
            so_far = keys.DROWNING.on(victim)
            damage.sap(play, victim, lost, rule=_DROWNING, cause=because("drowning"), tally=so_far)
        if not play[who].in_play:
            drowned = Condition(
                keys.DROWNED, level=keys.DROWNING.level(play[who]), until=play.state.clock + CPR_WINDOW
            )
            relieve(play, victim, keys.DROWNING, rule=_DROWNING)
            afflict(play, victim, drowned, rule=_CPR)


def pull_out(play: Play, who: Character) -> None:
    lost = keys.DROWNING.level(who) + keys.HALF_DROWNED.level(who)
    relieve(play, who, keys.DROWNING, rule=_DROWNING)
    if lost:
        until = play.state.clock + 15 * MINUTE
        afflict(play, who, Condition(keys.HALF_DROWNED, "half drowned", lost, until=until), rule=_DROWNING)


def come_round(play: Play, who: Character, condition: Condition) -> None:
    healing.mend(play, who, half_up(condition.level), rule=_DROWNING, cause=because("rest"))


def resuscitate(play: Play, medic: Character, who: Character) -> None:
    if not keys.DROWNED.on(who) or who.fate != "dead":
        raise Refusal(f"CPR only helps in the first {CPR_WINDOW // MINUTE} minutes after a drowning.")
    if checks.roll(play, medic, Check("first_aid", purpose="CPR", rule=_CPR, other=who)).failed:
        return
    play.emit(Revived(who=who.id, rule=_CPR))
    relieve(play, who, keys.DROWNED, rule=_CPR)
    relieve(play, who, RISING, rule=_CPR)
    alive = 1 - keys.DEATH.of(who) - now(who, keys.BLOOD)
    healing.restore(
        play, who, max(alive, half_up(keys.DROWNED.level(who), 4)), rule=_CPR, cause=because("cpr")
    )


def _strain(play: Play, who: Character, band: int) -> None:
    weight = Modifier("the load", STRAIN[band], _STRAIN)
    result = checks.save(play, who, "meat", "overload", "Meat, under the load", weight, rule=_STRAIN)
    if result.failed:
        borne = Modifier("the Meat check", -min(9, result.total), _STRAIN)
        parts = [Modifier("a strain", STRAIN_BLOOD, _STRAIN), borne]
        damage.inflict(play, who, Hit(parts, (), because("heavy-load"), rule=_STRAIN))
        if play[who].in_play:
            wounds.break_bones(play, play[who], "torso", 2, "overload")


def carry(play: Play, since: int, until: int) -> None:
    """Nobody sleeps under a pack, or wears one at home in a scenario. Out of Breath, they sit down."""
    state = play.state
    if state.count(keys.TURNED_IN):
        return
    for who in state.characters.values():
        away = not state.setup.scenario or (state.mission is not None and who.id in state.mission.team)
        if who.side == "zombie" or who.absent or keys.RESTING.on(who) or not can_act(who):
            continue
        band = load_band(who) if away else 0
        entered = band > state.count(keys.LOAD_BAND.of(who))
        play.set(keys.LOAD_BAND.of(who), band)
        if not band:
            continue
        carried, pace = state.count(keys.LADEN.of(who)), SECONDS_A_BREATH[band]
        total = carried + min(until - since, now(who, keys.BREATH) * pace)
        play.set(keys.LADEN.of(who), total)
        for _ in range((entered + total // HOUR - carried // HOUR) * (band >= 2)):
            if play[who].in_play:
                _strain(play, play[who], band)
        breath.lose(
            play, who, total // pace - carried // pace, rule="zomb.load.bands", cause=because("heavy-load")
        )


def time_passed(play: Play, since: int) -> None:
    rounds = (play.state.clock - since) // ROUND_SECONDS
    for who in list(play.state.characters):
        damage.bleed(play, who, rounds)
        suffocate(play, who, rounds)
    carry(play, since, play.state.clock)
