"""The opening, and each day's dawn and evening."""

from functools import partial

from deadlog.engine.core.keys import StoreKey, WorkKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic, Menu, Pick
from deadlog.engine.gm import people
from deadlog.engine.mechanics.changes import change_complications, change_sanctuary, change_store
from deadlog.engine.rulebook.keys import FOOD, GARDEN, WALL
from deadlog.engine.text.names import counted
from deadlog.scenarios.solo import facts, keys, progress, scenes
from deadlog.scenarios.solo.people import party
from deadlog.scenarios.solo.story import deal, effects, endings, stories
from deadlog.scenarios.solo.telling import stock_line, tell
from deadlog.scenarios.solo.town import drift, places
from deadlog.scenarios.solo.wording import because, line, stake

GARDEN_GROWS = 5  # days
MODEST_ARMS = ("club", "spear", "knife")  # one of your own who comes unarmed takes what suits them
_RULE = "solo.opening"


def opening(play: Play) -> None:
    state, script = play.state, facts.script_of(play.state)
    progress.go_to(play, scenes.DAWN)
    play.say(line("title", title=script.title.upper()), "heading")
    with play.quietly():
        for sheet in state.setup.party:
            people.add(play, sheet)
    for who in play.state.survivors:
        if not who.readied("melee"):
            arms = map(play.rules.equipment.make, MODEST_ARMS)
            party.hand_out(play, [who], max(arms, key=partial(play.rules.equipment.benefit, play.state, who)))
    dealt = state.setup.start == "dealt"
    usual = () if state.setup.party else deal.company(play) if dealt else script.start.party
    for person in (*usual, *script.start.companions):
        party.bring_in(play, person, ready_made=True)
    for key, store in script.stores.items():
        start = store.start + facts.tuned(state, "food") * (key == FOOD)
        change_store(play, StoreKey(key), start, rule=_RULE, cause=because("start"), quiet=True)
    for key, number in script.start.sanctuary.items():
        change_sanctuary(
            play,
            WorkKey(key),
            number + facts.tuned(state, "wall") * (key == WALL),
            rule=_RULE,
            cause=because("start"),
        )
    cards = deal.draw(play, 0)
    tell(play, "intro", script.intro)
    for goal in script.goals:
        play.say(line("goal", goal=goal.text))
    first = (*script.start.effects, *script.start.dealt * dealt)
    stories.follow(play, effects.apply(play, first, {}, because("start")), {})
    deal.turn_over(play, cards)
    for key in deal.leads(play) if dealt else script.start.leads:
        places.find_lead(play, places.learn(play, key), free=True)


def dawn(play: Play) -> None:
    state = play.state
    if ending := endings.due(state):
        endings.end(play, ending)
        return
    progress.go_to(play, scenes.FIRST_LIGHT)
    play.say(line("day", day=state.day), "heading")
    change_complications(play, 1, rule="solo.complications", cause=because("dawn"), quiet=True)
    planted = state.count(keys.FINISHED.of(GARDEN))
    if state.built(GARDEN) and state.day >= planted + GARDEN_GROWS:
        change_store(play, FOOD, 3, rule="solo.building", cause=because("garden"))
    horde = facts.next_horde(state)
    if horde and horde[0] - state.day <= 1:
        stock_line(play, "horde-tonight" if horde[0] == state.day else "horde-tomorrow", n=str(horde[1]))
    elif state.day > 1:
        stock_line(play, "dawn")
    drift.overnight(play)
    places.hear_of_more(play)


def first_light(play: Play) -> None:
    progress.go_to(play, scenes.MORNING)
    with play.quietly():
        progress.wait_until(play, 7)
    if play.state.day > 1:
        stories.by_chance(play, "dawn")


def evening(play: Play) -> None:
    progress.go_to(play, scenes.DUSK)
    play.say(line("evening"), "heading")


def dusk(play: Play) -> None:
    progress.go_to(play, scenes.SUPPER)
    if not stories.trouble(play, "evening"):
        stories.by_chance(play, "evening")


def supper(state: State) -> Automatic | Menu:
    """Who eats is a question only when tonight's meal is the last, or not even that."""
    food, needed = state.stock(FOOD), facts.meals_needed(state)
    if not 0 < food < 2 * needed:
        return Automatic("supper", partial(_eat, 3, False))
    full = Pick(
        "full",
        line("eat-properly").noting(stake("food", needed, left=food - needed)),
        partial(_eat, 3, False),
        "bold",
    )
    even = Pick("share", line("share-evenly"), partial(_eat, 3, False), "careful")
    weakest = Pick("weakest", line("weakest-first"), partial(_eat, 3, True))
    short = Pick("short", line("eat-less").noting(stake("hunger")), partial(_eat, 2, False))
    picks = [full, short] if food >= needed else [even, weakest]
    if len(state.survivors) == 1 and food < needed:
        return Automatic("supper", even.act)
    text = f"{counted(food, 'meal')} in the stores, and a day takes {needed}."
    return Menu(
        "supper", text, picks, picks[0].key, "Food comes from food runs. Hunger wears down body and spirit."
    )


def _eat(most: int, weakest_first: bool, play: Play) -> None:
    rules, state = play.rules, play.state
    diners = sorted(state.survivors, key=lambda who: rules.health.vitals(who).health)
    wants = [(meal, who) for who in diners for meal in range(min(most, rules.days.meals_needed(who)))]
    served = (wants if weakest_first else sorted(wants, key=lambda want: want[0]))[: state.stock(FOOD)]
    for who in diners:
        play.set(keys.MEALS.of(who), sum(diner is who for _, diner in served))
    change_store(play, FOOD, -len(served), rule="solo.meals", cause=because("meals"), quiet=True)
    if not served:
        stock_line(play, "no-supper")
    progress.go_to(play, scenes.NIGHT)
    with play.quietly():
        play.rules.days.evening(play, state.survivors)
        progress.wait_until(play, 22)
