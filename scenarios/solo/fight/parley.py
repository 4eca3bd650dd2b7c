"""Living enemies: they can be talked down or frightened, and those who yield are at the party's mercy."""

from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Menu, Pick
from deadlog.engine.mechanics import heart, turn_order
from deadlog.engine.mechanics.changes import change_complications, change_store
from deadlog.engine.rulebook.keys import AMMO, FOOD, RUMOR
from deadlog.engine.rulebook.vocabulary import Task
from deadlog.engine.rulesets import ruleset
from deadlog.events.characters import LeftPlay
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.fight import encounters
from deadlog.scenarios.solo.wording import because, line, odds, stake

RULE = "solo.parley"
TALKING = 1  # its difficulty, and 1 more for each of theirs who has fallen
FRIGHTENING = 2  # and 1 more for each that they have over the party
TOLL = 3  # meals for each of them, when talk succeeds
TOLD = 2  # Rumor, from those who are spared
CARRIED = {FOOD: 3, AMMO: 2}  # by each of them


def _foes(state: State) -> list[Character]:
    """None while the dead are in it."""
    foes = [who for who in state.combatants if who.hostile]
    return foes if all(foe.side == "raider" for foe in foes) else []


def _fallen(state: State) -> int:
    ranked = (state.characters.get(key) for key in turn_order.current(state).initiative)
    return sum(bool(who and who.side == "raider" and who.fate) for who in ranked)


def yielding(state: State) -> bool:
    """They give up once they have lost half their number and are outnumbered."""
    if not (foes := _foes(state)):
        return False
    beaten = _fallen(state) >= len(foes) and len(foes) < len(facts.able(state))
    return beaten or bool(state.count(keys.YIELDED))


def is_beaten(state: State, foe: Character) -> bool:
    vitals = facts.vitals(state, foe)
    return foe.side == "raider" and (vitals.down or vitals.health <= encounters.BADLY_HURT)


def drop_out(play: Play, foe: Character) -> None:
    play.say(line("stays-down" if facts.vitals(play.state, foe).down else "bolts", foe=foe), rule=RULE)
    play.rules.combat.left(play, foe)
    play.emit(LeftPlay(who=foe.id, fate="gone", cause=because("beaten"), rule=RULE))


def approaches(state: State, speakers: Sequence[Character]) -> list[Pick]:
    """Each can be tried once, and takes the speaker's turn."""
    foes, picks, chance = _foes(state), [], ruleset(state.setup.rules).checks.chance
    difficulties: dict[Task, int] = {
        "persuade": TALKING + _fallen(state),
        "intimidate": FRIGHTENING + len(foes) - len(facts.able(state)),
    }
    for task, difficulty in difficulties.items() if foes else ():
        who = max(speakers, key=lambda one: chance(state, one, task, difficulty))
        if not state.count(keys.PARLEYED.about(task)) and (likely := chance(state, who, task, difficulty)):
            toll = stake("toll", _toll(state)) if task == "persuade" and _toll(state) else None
            label = line(f"parley-{task}", who=who).noting(
                odds("plain", likely), toll, stake("their-turn", who=who)
            )
            picks.append(Pick(task, label, partial(_try, who, task, difficulty)))
    return picks


def _toll(state: State) -> int:
    return min(state.stock(FOOD), TOLL * len(_foes(state)))


def _try(who: Character, task: Task, difficulty: int, play: Play) -> None:
    play.once(keys.PARLEYED.about(task))
    if not play.rules.checks.attempt(play, who, task, difficulty).passed:
        play.say(line(f"{task}-fails", who=who), rule=RULE)
        play.once(keys.SPOKE.of(who))
    elif task == "intimidate":
        play.once(keys.YIELDED)
    else:
        play.say(line("talked-down", who=who), rule=RULE)
        change_store(play, FOOD, -_toll(play.state), rule=RULE, cause=because("toll"))
        encounters.finish(play, "won")


def mercy(state: State) -> Menu:
    foes, conscience = _foes(state), ruleset(state.setup.rules).conscience
    weighs = stake("weighs", word=conscience.word) if conscience else None
    loot = stake("loot", meals=CARRIED[FOOD] * len(foes), rounds=CARRIED[AMMO] * len(foes))
    picks = [
        Pick("spare", line("spare").noting(stake("they-talk", TOLD)), _spare, "careful"),
        Pick("rob", line("rob").noting(loot, weighs, stake("gm-gains")), _rob),
        Pick("kill", line("kill").noting(loot, weighs, stake("bad-night")), _kill, "bold"),
    ]
    return Menu("mercy", line("they-yield", foes=foes).in_sentences(), picks, "spare", topic="fight")


def _spare(play: Play) -> None:
    play.say(line("spared"), rule=RULE)
    change_store(play, RUMOR, TOLD, rule=RULE, cause=because("spared"))
    encounters.finish(play, "won")


def _strip(play: Play) -> None:
    for store, each in CARRIED.items():
        change_store(play, store, each * len(_foes(play.state)), rule=RULE, cause=because("loot"))


def _rob(play: Play) -> None:
    play.say(line("stripped"), rule=RULE)
    _strip(play)
    change_complications(play, 1, rule=RULE, cause=because("grudge"))
    heart.weigh_deed(play, facts.able(play.state)[0], "robbery", _foes(play.state)[0])
    encounters.finish(play, "won")


def _kill(play: Play) -> None:
    who, foes = facts.able(play.state)[0], _foes(play.state)
    play.say(line("executed", who=who), rule=RULE)
    _strip(play)
    play.add(keys.WAKINGS, 2)
    for foe in foes:
        heart.weigh_deed(play, play[who], "murder", foe)
        play.rules.health.kill(play, play[foe], because("blow"), None)
    encounters.finish(play, "won")
