"""How a fight stands: who is in peril, whether it is safe, and the ways out of it."""

from collections.abc import Mapping, Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Pick
from deadlog.engine.homebrew import behaviours
from deadlog.engine.homebrew.model import Behaviour
from deadlog.engine.rulebook.keys import BEHAVIOURS
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.catalogue import Peril
from deadlog.events.records import Character, Tone
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.fight import barring, encounters, forecast, grips
from deadlog.scenarios.solo.wording import LINES, line, odds

DESPERATE = 0.4  # of their health
_NEED_A_PLAN: tuple[Behaviour, ...] = ("screams", "spits", "bursts")  # any other special one counts as two


def _wounded(state: State, who: Character) -> Peril | None:
    hurt = facts.vitals(state, who).health <= encounters.BADLY_HURT and not state.count(
        keys.CAME_HURT.of(who)
    )
    return LINES.peril("badly-hurt", who=who) if hurt else None


def perils(state: State, team: Sequence[Character]) -> dict[str, Peril]:
    book = ruleset(state.setup.rules).combat.tactics
    return {one.id: peril for one in team if (peril := book.peril(state, one) or _wounded(state, one))}


def is_news(state: State, found: Mapping[str, Peril]) -> bool:
    return any(state.count(keys.WARNED.of(one)) != peril.mark for one, peril in found.items())


def is_routine(state: State, found: Mapping[str, Peril], foes: Sequence[Character]) -> bool:
    """One grip on somebody who is fit, with a free friend for every foe: all that can be done is proposed."""
    caught = [facts.vitals(state, state.characters[who]) for who in found]
    fit = all(one.held and not one.down and one.health > encounters.BADLY_HURT for one in caught)
    return fit and len(grips.holders(state)) == 1 and len(foes) < len(facts.able(state))


def heed(play: Play, found: Mapping[str, Peril]) -> None:
    for who, peril in found.items():
        play.set(keys.WARNED.of(who), peril.mark)
    play.once(keys.DECIDED)
    play.once(keys.CHOSEN)


def is_safe(state: State, foes: Sequence[Character]) -> bool:
    """Nothing about them needs a plan, and they are outnumbered or the risk is slight."""
    if any(foe.side != "zombie" or behaviours.has(foe, way) for foe in foes for way in _NEED_A_PLAN):
        return False
    dead, team = len(foes) + sum(bool(BEHAVIOURS.of(foe)) for foe in foes), len(facts.able(state))
    return dead < team or (2 * dead <= 3 * team and forecast.risk(state) < forecast.SLIGHT)


def ways_out(state: State, team: Sequence[Character], foes: Sequence[Character]) -> list[Pick]:
    rules = ruleset(state.setup.rules)
    if any(who.side != "survivor" for who in team) or {who.id for who in team} != {
        who.id for who in facts.present(state)
    }:
        return []  # a fight of the GM's own making
    if barring.is_barred(state):
        return []
    health = {who.id: rules.health.vitals(who) for who in team}
    free = [who for who in team if not (health[who.id].down or health[who.id].held)]
    carried = [who for who in team if state.count(keys.DRAGGED.of(who)) and not health[who.id].held]
    stuck = [who for who in team if who not in (*free, *carried)]
    run = line("run") if state.mission else line("abandon", home=facts.home(state))
    cost = None if state.mission else encounters.price_of_abandoning(state)
    picks = []
    if not stuck:
        clean = sum(rules.combat.escape_chance(state, who) for who in free) / len(free)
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
    # With orders, a crowd alone is no reason to offer up a life.
    desperate = stuck or any(one.infected or one.health <= DESPERATE for one in health.values())
    if losing and len(team) > 1 and (desperate or not facts.gives_orders(state)):
        holder = max(
            facts.able(state, team), key=lambda who: (health[who.id].infected, health[who.id].health)
        )
        chance = rules.checks.chance(state, holder, "endure", encounters.HOLDING_THE_DOOR)
        label = line("hold-the-door", who=holder).noting(
            odds("follow" if chance else "certain-death", chance), cost
        )
        tone: Tone = "careful" if health[holder.id].infected else ""
        picks.append(Pick("hold-the-door", label, partial(encounters.hold_the_door, holder=holder), tone))
    return picks
