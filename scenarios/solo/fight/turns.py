"""A solo fight, turn by turn. It runs by itself until there is something to decide."""

from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic, Menu, Pick
from deadlog.engine.mechanics import tactics, turn_order
from deadlog.engine.mechanics.changes import change_store
from deadlog.engine.rulebook.keys import AMMO, FOOD, MEDKITS
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.catalogue import Peril
from deadlog.engine.text.names import sentences
from deadlog.events.records import Character, Tone
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.fight import encounters
from deadlog.scenarios.solo.people import fallen
from deadlog.scenarios.solo.telling import in_words, stock_line
from deadlog.scenarios.solo.wording import LINES, because, line, odds, stake

LONGEST_FIGHT = 25  # rounds
DESPERATE = 0.4  # of their health

_HINT = "Fights run by themselves until somebody is in danger. `pace blow` gives you every turn."


def next_in_fight(state: State) -> Automatic | Menu:
    fight, who = turn_order.current(state), turn_order.acting(state)
    team = [one for one in state.combatants if not one.hostile]
    foes = [one for one in state.combatants if one.hostile]
    standing = facts.able(state, team)
    if not foes:
        step = (
            Automatic("second-wave", _second_wave)
            if standing and state.count(keys.WAITING)
            else Automatic("fight-won", _won)
        )
    elif not standing:
        step = Automatic("overrun", _overrun)
    elif fight.round > LONGEST_FIGHT and state.solo:
        step = Automatic("stalemate", _stalemate)
    elif who in standing and who is not None and (menu := _decision(state, who, team, foes)):
        return menu
    else:
        step = Automatic("turn", _take_turn)
    if state.solo:
        return step
    # A GM who has taken over keeps the fight in hand, and may type any command instead.
    label = line("play-turn", who=who) if who and step.name == "turn" else line("go-on")
    return Menu("gm-turn", "", [Pick("go-on", label, step.act)], "go-on")


def _blow_by_blow(state: State) -> bool:
    return state.setup.gm or bool(state.count(keys.BLOW_BY_BLOW))


def _take_turn(play: Play) -> None:
    state = play.state
    with play.quietly(not _blow_by_blow(state)):
        if who := turn_order.acting(state):
            tactics.take_turn(play, who, guns=bool(state.count(keys.GUNS)), tending=facts.tending(state))
        _pass_the_turn(play)


def _pass_the_turn(play: Play) -> None:
    """Not once the foes are gone: a round's end would bleed the dying before anyone could help."""
    if any(who.hostile for who in play.state.combatants):
        turn_order.next_turn(play)


def _wounded(state: State, who: Character) -> Peril | None:
    hurt = facts.vitals(state, who).health <= encounters.BADLY_HURT and not state.count(
        keys.CAME_HURT.of(who)
    )
    return LINES.peril("badly-hurt", who=who) if hurt else None


def _decision(
    state: State, who: Character, team: Sequence[Character], foes: Sequence[Character]
) -> Menu | None:
    rules = ruleset(state.setup.rules)
    perils = {
        one.id: peril
        for one in team
        if (peril := rules.combat.tactics.peril(state, one) or _wounded(state, one))
    }
    news = any(state.count(keys.WARNED.of(one)) != text.mark for one, text in perils.items())
    outnumbered = len(foes) > len(team) and not state.count(keys.CHOSEN)
    if not (_blow_by_blow(state) or outnumbered or (news and not state.count(keys.DECIDED))):
        return None
    moves = tactics.moves(rules.combat.tactics, state, who)
    if not moves:
        return None
    usual = tactics.best(moves, guns=bool(state.count(keys.GUNS)), tending=facts.tending(state))
    picks = [
        Pick(
            f"{move.kind}:{n}",
            move.label.in_sentences(),
            partial(_make_move, move),
            "bold" if move.kind == "melee" else "",
        )
        for n, move in enumerate(moves)
    ]
    default = picks[moves.index(usual)].key
    if not state.count(keys.GUNS) and len(foes) > 1 and any(move.kind == "shoot" for move in moves):
        picks.append(
            Pick("open-fire", line("guns").noting(stake("worse-night"), stake("gm-gains")), _open_fire)
        )
    picks += _ways_out(state, team, foes)
    if len(picks) < 2 and not _blow_by_blow(state):
        return None
    left = len(foes) + state.count(keys.WAITING)
    text = " ".join(
        [
            f"{in_words(left).capitalize()} still standing.",
            *(sentences(peril.words) for peril in perils.values()),
        ]
    )
    options = [Pick(pick.key, pick.label, partial(_decide, perils, pick), pick.tone) for pick in picks]
    return Menu("fight", text, options, default, _HINT)


def _decide(perils: dict[str, Peril], pick: Pick, play: Play) -> None:
    for who, text in perils.items():
        play.set(keys.WARNED.of(who), text.mark)
    play.once(keys.DECIDED)
    play.once(keys.CHOSEN)
    pick.act(play)


def _make_move(move: Move, play: Play) -> None:
    move.act(play)
    with play.quietly(not _blow_by_blow(play.state)):
        _pass_the_turn(play)


def _open_fire(play: Play) -> None:
    play.set(keys.GUNS, 1)
    _take_turn(play)


def _ways_out(state: State, team: Sequence[Character], foes: Sequence[Character]) -> list[Pick]:
    rules = ruleset(state.setup.rules)
    if any(who.side != "survivor" for who in team) or {who.id for who in team} != {
        who.id for who in facts.present(state)
    }:
        return []  # a fight of the GM's own making
    health = {who.id: rules.health.vitals(who) for who in team}
    stuck = [who for who in team if health[who.id].down or health[who.id].held]
    free = [who for who in team if who not in stuck]
    run = line("run") if state.mission else line("abandon", home=facts.script_of(state).home)
    cost = None if state.mission else encounters.price_of_abandoning(state)
    picks = []
    if not stuck:
        clean = sum(rules.combat.escape_chance(state, who) for who in team) / len(team)
        picks.append(
            Pick(
                "flee",
                run.noting(odds("clear", clean), cost),
                encounters.run,
                "careful",
            )
        )
    losing = len(foes) > len(free) + 1 or any(one.down or one.health <= DESPERATE for one in health.values())
    if stuck and free and losing:
        picks.append(
            Pick(
                "abandon",
                line("leave-to-them", run=run, stuck=stuck).noting(cost),
                partial(encounters.run, left=stuck),
            )
        )
    if losing and len(team) > 1:
        holder = max(
            facts.able(state, team), key=lambda who: (health[who.id].infected, health[who.id].health)
        )
        chance = rules.checks.chance(state, holder, "endure", encounters.HOLDING_THE_DOOR)
        label = line("hold-the-door", who=holder).noting(odds("follow", chance), cost)
        tone: Tone = "careful" if health[holder.id].infected else ""
        picks.append(Pick("hold-the-door", label, partial(encounters.hold_the_door, holder=holder), tone))
    return picks


def _second_wave(play: Play) -> None:
    waiting = play.state.count(keys.WAITING)
    play.set(keys.WAITING, 0)
    stock_line(play, "second-wave", n=in_words(waiting))
    with play.quietly():
        encounters.start(play, waiting)
        turn_order.next_turn(play)


def _won(play: Play) -> None:
    if facts.present(play.state):
        stock_line(play, "fight-won")
    encounters.finish(play, "won")


def _overrun(play: Play) -> None:
    """The dead finish what they began. Raiders only want the stores."""
    foes = [who for who in play.state.combatants if who.hostile]
    helpless = [who for who in play.state.combatants if not who.hostile]
    if any(foe.side == "zombie" for foe in foes):
        stock_line(play, "overrun")
        for who in helpless:
            fallen.die_alone(play, who, because("overrun"))
    else:
        stock_line(play, "robbed")
        for store in (FOOD, AMMO, MEDKITS):
            change_store(
                play, store, -play.state.stock(store), rule="solo.complications", cause=because("raiders")
            )
    encounters.finish(play, "lost")


def _stalemate(play: Play) -> None:
    stock_line(play, "stalemate")
    encounters.finish(play, "drawn")
    if play.state.mission:
        encounters.retreat(play)
