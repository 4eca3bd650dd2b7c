"""Assist or Oppose: another player steps in after the dice are seen and before they count."""

from collections.abc import Sequence

from attrs import evolve, frozen

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import set_bond
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulesets.zombieworld import rolls
from deadlog.engine.rulesets.zombieworld.people import standing
from deadlog.engine.rulesets.zombieworld.tables import FULL, HIGHEST_TIES, LOWEST_TIES, PARTIAL
from deadlog.engine.text.words import percent
from deadlog.events.records import Character, Modifier, Option
from deadlog.events.rolls import Checked, Outcome

ASSIST, OPPOSE = 1, -2

_TOLD = {
    ("assist", "bonus"): "{who} is there at the right moment.",
    ("assist", "halve"): "{who} gets an arm in the way.",
    ("assist", "redirect"): "{who} shouts, and draws it off.",
    ("oppose", "penalty"): "{who} gets in the way, and means to.",
    ("oppose", "halve"): "{who} drags at the arm.",
    ("oppose", "redirect"): "{who} steps into the path of it.",
}


@frozen
class Table:
    """What the table says about one roll before it is made."""

    assist: Character | None = None
    oppose: Character | None = None
    forward: bool = False  # they are acting on what they read or recalled
    modifier: int = 0

    @property
    def use(self) -> tuple[str, ...]:
        return (rolls.INSIGHT,) if self.forward else ()


NOTHING_SAID = Table()


@frozen
class Result:
    outcome: Outcome
    shielded: bool = False  # an attack on the roller is halved
    shield: Character | None = None  # takes an attack on the roller
    hampered: bool = False  # the roller's attack is halved
    obstacle: Character | None = None  # takes the roller's attack


@frozen
class Stakes:
    incoming: bool = False  # an attack may land on the roller
    outgoing: bool = False  # the roller is attacking
    dire: str = ""  # what a miss would mean, when that is worth stopping a solo game for


NO_STAKES = Stakes()


def ties(who: Character, other: Character) -> int:
    return who.bonds.get(other.id, 0)


def set_ties(play: Play, who: Character, other: Character, value: int, cause: str = "") -> None:
    set_bond(play, who, other, max(LOWEST_TIES, min(HIGHEST_TIES, value)), rule="zw.ties", cause=cause)


def step_in_chance(helper: Character, who: Character) -> float:
    return rolls.at_least(PARTIAL - ties(helper, who) - total(rolls.circumstances(helper)))


def free_helpers(state: State, who: Character) -> list[Character]:
    """In a fight, somebody who is held or has already stepped in this round cannot."""
    able = [
        other
        for other in state.allies(who)
        if other.side == "survivor"
        and standing(other)
        and not other.hidden
        and other.conditions.keys().isdisjoint(("held", "frozen"))
        and not state.tally(other.id, "stepped in", "round")
    ]
    return sorted(able, key=lambda other: -ties(other, who))


def make_move(
    play: Play,
    who: Character,
    stat: str,
    *,
    purpose: str,
    rule: str,
    said: Table = NOTHING_SAID,
    stakes: Stakes = NO_STAKES,
    use: Sequence[str] = (),
    parts: Sequence[Modifier] = (),
) -> Result:
    """A basic move, with whoever assists or opposes it."""
    parts = [rolls.stat_part(play[who], stat), *parts, Modifier("the ZM's word", said.modifier, "gm")]
    check = rolls.roll_move(play, who, parts, purpose=purpose, rule=rule, use=(*use, *said.use))
    result, shifts = Result(check.outcome), []
    # The program rolls for a solo helper only when the roll could still be saved.
    declared = said.assist if not play.state.solo or _on_the_edge(check) else None
    helper = declared or _volunteer(play, who, check, stakes)
    if helper and _steps_in(play, helper, who, "assist"):
        choice = _choose_help(play, helper, who, check, stakes)
        shifts += [Modifier(f"{helper.name} assists", ASSIST, "zw.assist.bonus")] * (choice == "bonus")
        result = evolve(result, shielded=choice == "halve", shield=helper if choice == "redirect" else None)
        _announce(play, helper, "assist", choice)
    if said.oppose and _steps_in(play, said.oppose, who, "oppose"):
        rival, choice = said.oppose, _choose_hindrance(play, said.oppose, who, check, stakes)
        shifts += [Modifier(f"{rival.name} opposes", OPPOSE, "zw.oppose.penalty")] * (choice == "penalty")
        result = evolve(result, hampered=choice == "halve", obstacle=rival if choice == "redirect" else None)
        _announce(play, rival, "oppose", choice)
    if shifts:
        outcome, note = rolls.band(check.total + total(shifts))
        check = play.amend(check, shifts, outcome, rule="zw.assist-oppose", note=note)
    return evolve(result, outcome=check.outcome)


def _on_the_edge(check: Checked) -> bool:
    return check.total + ASSIST in (PARTIAL, FULL)


def _volunteer(play: Play, who: Character, check: Checked, stakes: Stakes) -> Character | None:
    if play.state.solo:
        wanted = bool(stakes.dire) and check.failed
    else:
        wanted = not play.secret and (_on_the_edge(check) or (stakes.incoming and check.failed))
    if not wanted or who.side != "survivor":
        return None
    options = [
        Option(other.id, f"{other.name} steps in ({percent(step_in_chance(other, who))})", "careful")
        for other in free_helpers(play.state, who)[: 1 if play.state.solo else None]
    ]
    text = f"{stakes.dire or f'{who.name} rolled {check.total} in all.'} Does anyone assist?"
    chosen = play.offer(text, options, who=who)
    return play[chosen] if chosen else None


def _steps_in(play: Play, helper: Character, who: Character, how: str) -> bool:
    if play.state.fight:
        play.tally(helper, "stepped in", "round")
    part = Modifier(f"ties with {who.name}", ties(play[helper], who), "zw.ties")
    check = rolls.roll_move(play, helper, [part], purpose=f"{how.capitalize()}", rule="zw.assist-oppose")
    if check.failed:
        play.detail(f"{helper.name} is a step too slow.")
    elif check.outcome == "success":
        rolls.take_forward(play, helper)
    return check.passed


def _choose_help(play: Play, helper: Character, who: Character, check: Checked, stakes: Stakes) -> str:
    options = [Option("bonus", f"+1 to the roll, making {check.total + ASSIST}")]
    if stakes.incoming:
        options += [
            Option("halve", f"Halve the attack on {who.name}", "careful"),
            Option("redirect", f"{helper.name} takes the attack instead", "bold"),
        ]
    default = "halve" if stakes.incoming and not _on_the_edge(check) else "bonus"
    if play.state.solo and _on_the_edge(check):
        return default
    return play.ask(f"How does {helper.name} assist?", options, default=default, who=helper)


def _choose_hindrance(play: Play, rival: Character, who: Character, check: Checked, stakes: Stakes) -> str:
    options = [Option("penalty", f"-2 to the roll, making {check.total + OPPOSE}")]
    if stakes.outgoing:
        options += [
            Option("halve", f"Halve {who.name}'s attack", "careful"),
            Option("redirect", f"{rival.name} takes {who.name}'s attack instead", "bold"),
        ]
    return play.ask(f"How does {rival.name} oppose?", options, who=rival)


def _announce(play: Play, who: Character, how: str, choice: str) -> None:
    play.detail(_TOLD[how, choice].format(who=who.name), f"zw.{how}.{choice}")
