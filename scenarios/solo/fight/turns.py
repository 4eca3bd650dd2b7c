"""A solo fight, turn by turn: its next step, and the menu of one turn for `pace blow` and `pace auto`."""

from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic, Menu, Pick
from deadlog.engine.mechanics import tactics, turn_order
from deadlog.engine.mechanics.changes import change_store
from deadlog.engine.rulebook.keys import AMMO, BEHAVIOURS, FOOD, MEDKITS, WAS
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.catalogue import Peril
from deadlog.engine.text.names import sentences
from deadlog.events.fights import ShotFired
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.fight import danger, encounters, orders, parley, rounds
from deadlog.scenarios.solo.people import fallen
from deadlog.scenarios.solo.telling import in_words, stock_line
from deadlog.scenarios.solo.wording import because, line, stake

LONGEST_FIGHT = 25  # rounds

_HINT = "Fights run by themselves until somebody is in danger. `pace blow` gives you every turn."


def next_in_fight(state: State) -> Automatic | Menu:
    step, who = next_step(state), turn_order.acting(state)
    if step.name == "turn" and facts.gives_orders(state) and parley.yielding(state):
        return parley.mercy(state)
    if step.name == "turn" and who and not who.hostile and not facts.vitals(state, who).down:
        team = [one for one in state.combatants if not one.hostile]
        foes = [one for one in state.combatants if one.hostile]
        if facts.gives_orders(state):
            return rounds.due(state, team, foes) or step
        if menu := _decision(state, who, team, foes):
            return menu
    if state.solo:
        return step
    # A GM who has taken over keeps the fight in hand, and may type any command instead.
    label = line("play-turn", who=who) if who and step.name == "turn" else line("go-on")
    return Menu("gm-turn", "", [Pick("go-on", label, step.act)], "go-on")


def next_step(state: State) -> Automatic:
    standing = any(not (one.hostile or facts.vitals(state, one).down) for one in state.combatants)
    if not any(one.hostile for one in state.combatants):
        more = standing and state.count(keys.WAITING)
        return Automatic("second-wave", _second_wave) if more else Automatic("fight-won", _won)
    if not standing:
        return Automatic("overrun", _overrun)
    if turn_order.current(state).round > LONGEST_FIGHT and state.solo:
        return Automatic("stalemate", _stalemate)
    return Automatic("turn", _take_turn)


def _blow_by_blow(state: State) -> bool:
    return state.setup.gm or bool(state.count(keys.BLOW_BY_BLOW))


def _take_turn(play: Play) -> None:
    state, who = play.state, turn_order.acting(play.state)
    with play.quietly(not _blow_by_blow(state)):
        if who and not who.hostile and (facts.gives_orders(state) or state.count(keys.ORDERS_GIVEN)):
            _follow_order(play, who)
        elif who and facts.gives_orders(state):
            _foe_acts(play, who)
        elif who:
            tactics.take_turn(play, who, guns=bool(state.count(keys.GUNS)), tending=facts.tending(state))
        _pass_the_turn(play)


def _foe_acts(play: Play, foe: Character) -> None:
    if parley.is_beaten(play.state, foe):
        parley.drop_out(play, foe)
    else:
        tactics.take_turn(play, foe)


def _follow_order(play: Play, who: Character) -> None:
    """A round that the player plays is told blow by blow. Any other is counted up for the end."""
    state, watched = play.state, bool(play.state.count(keys.WATCHING))
    foes = state.enemies(who)
    brief = not watched and all(
        foe.side == "zombie" and not (BEHAVIOURS.of(foe) or WAS.of(foe)) for foe in foes
    )
    if order := orders.standing(state, who):
        with play.closely(watched), play.briefly(brief):
            order.move.act(play)
    for foe in foes:
        if foe.side == "raider" and play[foe].fate == "dead":
            play.say(line("lies-still", foe=foe))
    if brief:
        play.add(
            keys.KILLS_UNTOLD.of(who),
            sum(foe.id in play.state.characters and not play[foe].in_play for foe in foes),
        )
    play.add(keys.SHOTS, sum(isinstance(event, ShotFired) for event in play.events))


def obey_now(play: Play, who: Character) -> None:
    """A typed order, where turns are chosen one at a time."""
    order = orders.standing(play.state, who)
    assert order, "it has just been given"
    danger.heed(play, {})
    _make_move(order.move, play)


def _pass_the_turn(play: Play) -> None:
    """Not once the foes are gone: a round's end would bleed the dying before anyone could help."""
    if any(who.hostile for who in play.state.combatants):
        turn_order.next_turn(play)


def _decision(
    state: State, who: Character, team: Sequence[Character], foes: Sequence[Character]
) -> Menu | None:
    rules = ruleset(state.setup.rules)
    perils = danger.perils(state, team)
    news = danger.is_news(state, perils)
    outnumbered = len(foes) > len(team) and not state.count(keys.CHOSEN)
    if not (_blow_by_blow(state) or outnumbered or (news and not state.count(keys.DECIDED))):
        return None
    moves = tactics.moves(rules.combat.tactics, state, who)
    if not moves:
        return None
    usual = tactics.best(moves, guns=bool(state.count(keys.GUNS)), tending=facts.tending(state))
    if state.count(keys.ORDERS_GIVEN) and (order := orders.standing(state, who)) and order.given:
        moves, usual = [order.move, *(move for move in moves if move.key != order.key)], order.move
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
    picks += danger.ways_out(state, team, foes)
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
    danger.heed(play, perils)
    pick.act(play)


def _make_move(move: Move, play: Play) -> None:
    move.act(play)
    with play.quietly(not _blow_by_blow(play.state)):
        _pass_the_turn(play)


def _open_fire(play: Play) -> None:
    play.set(keys.GUNS, 1)
    _take_turn(play)


def _second_wave(play: Play) -> None:
    waiting = play.state.count(keys.WAITING)
    play.set(keys.WAITING, 0)
    stock_line(play, "second-wave", n=in_words(waiting))
    with play.quietly():
        encounters.start(play, waiting)
        turn_order.next_turn(play)


def _won(play: Play) -> None:
    state = play.state
    living = any(
        state.characters[key].side == "raider"
        for key in turn_order.current(state).initiative
        if key in state.characters
    )
    key = "fight-won-living" if living and "fight-won-living" in facts.script_of(state).lines else "fight-won"
    encounters.sum_up(play)
    if facts.present(state):
        stock_line(play, key)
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
