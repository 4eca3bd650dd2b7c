"""Assist or Oppose: another player steps in after the dice are seen and before they count."""

from collections.abc import Sequence

from attrs import evolve

from deadlog.engine.core.keys import AttributeKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import set_bond
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulebook.vocabulary import Deed
from deadlog.engine.rulesets.zombieworld import keys, rolls
from deadlog.engine.rulesets.zombieworld.figures import FULL, HIGHEST_TIES, LOWEST_TIES, PARTIAL
from deadlog.engine.rulesets.zombieworld.people import standing
from deadlog.engine.rulesets.zombieworld.wording import line, odds
from deadlog.engine.text.words import Cause, Words, option
from deadlog.events.classes import record
from deadlog.events.records import Character, Modifier
from deadlog.events.rolls import Checked, Outcome

ASSIST, OPPOSE = 1, -2

_BETRAYALS = ("murder", "robbery", "vile", "cannibalism", "abandon")
_ASSISTED = {"bonus": "assist-bonus", "halve": "assist-halve", "redirect": "assist-redirect"}
_OPPOSED = {"penalty": "oppose-penalty", "halve": "oppose-halve", "redirect": "oppose-redirect"}


@record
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


@record
class Result:
    outcome: Outcome
    shielded: bool = False  # an attack on the roller is halved
    shield: Character | None = None  # takes an attack on the roller
    hampered: bool = False  # the roller's attack is halved
    obstacle: Character | None = None  # takes the roller's attack


@record
class Stakes:
    incoming: bool = False  # an attack may land on the roller
    outgoing: bool = False  # the roller is attacking
    dire: Words | None = None  # what a miss would mean, when that is worth stopping a solo game for


NO_STAKES = Stakes()


def ties(who: Character, other: Character) -> int:
    return who.bonds.get(other.id, 0)


def set_ties(play: Play, who: Character, other: Character, value: int, cause: Cause | None = None) -> None:
    set_bond(play, who, other, max(LOWEST_TIES, min(HIGHEST_TIES, value)), rule="zw.ties", cause=cause)


def shift(play: Play, who: Character, other: Character, by: int) -> None:
    set_ties(play, who, other, ties(play[who], other) + by)


def weigh_deed(play: Play, who: Character, deed: Deed, victim: Character | None = None) -> None:
    for witness in play.state.allies(who):
        if witness.side == "survivor" and deed != "kill-infected":
            shift(play, witness, who, -1 if deed in _BETRAYALS else 1)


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
        and other.conditions.keys().isdisjoint((keys.HELD, keys.FROZEN))
        and not state.count(keys.STEPPED_IN.of(other))
    ]
    return sorted(able, key=lambda other: -ties(other, who))


def make_move(
    play: Play,
    who: Character,
    stat: AttributeKey,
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
    if helper and _steps_in(play, helper, who, "Assist"):
        choice = _choose_help(play, helper, who, check, stakes)
        shifts += [Modifier(line("assists", who=helper), ASSIST, "zw.assist.bonus")] * (choice == "bonus")
        result = evolve(result, shielded=choice == "halve", shield=helper if choice == "redirect" else None)
        play.detail(line(_ASSISTED[choice], who=helper), f"zw.assist.{choice}")
    if said.oppose and _steps_in(play, said.oppose, who, "Oppose"):
        rival, choice = said.oppose, _choose_hindrance(play, said.oppose, who, check, stakes)
        shifts += [Modifier(line("opposes", who=rival), OPPOSE, "zw.oppose.penalty")] * (choice == "penalty")
        result = evolve(result, hampered=choice == "halve", obstacle=rival if choice == "redirect" else None)
        play.detail(line(_OPPOSED[choice], who=rival), f"zw.oppose.{choice}")
    if shifts:
        outcome, note = rolls.band(check.total + total(shifts))
        check = play.amend(check, shifts, outcome, rule="zw.assist-oppose", note=note)
    return evolve(result, outcome=check.outcome)


def _on_the_edge(check: Checked) -> bool:
    return check.total + ASSIST in (PARTIAL, FULL)


def _volunteer(play: Play, who: Character, check: Checked, stakes: Stakes) -> Character | None:
    if play.state.solo:
        wanted = stakes.dire is not None and check.failed
    else:
        wanted = not play.secret and (_on_the_edge(check) or (stakes.incoming and check.failed))
    if not wanted or who.side != "survivor":
        return None
    options = [
        option(
            other.id, line("steps-in", who=other).noting(odds("plain", step_in_chance(other, who))), "careful"
        )
        for other in free_helpers(play.state, who)[: 1 if play.state.solo else None]
    ]
    text = line("anyone-assist", news=stakes.dire or line("rolled", who=who, total=check.total))
    chosen = play.offer(text, options, who=who, urged=options[0].key if options else "")
    return play[chosen] if chosen else None


def _steps_in(play: Play, helper: Character, who: Character, purpose: str) -> bool:
    if play.state.fight:
        play.add(keys.STEPPED_IN.of(helper))
    part = Modifier(line("ties-with", who=who), ties(play[helper], who), "zw.ties")
    check = rolls.roll_move(play, helper, [part], purpose=purpose, rule="zw.assist-oppose")
    if check.failed:
        play.detail(line("too-slow", who=helper))
    elif check.outcome == "success":
        rolls.take_forward(play, helper)
    return check.passed


def _choose_help(play: Play, helper: Character, who: Character, check: Checked, stakes: Stakes) -> str:
    options = [option("bonus", line("shift-roll", by=ASSIST, total=check.total + ASSIST))]
    if stakes.incoming:
        options += [
            option("halve", line("halve-incoming", roller=who), "careful"),
            option("redirect", line("take-incoming", who=helper), "bold"),
        ]
    default = "halve" if stakes.incoming and not _on_the_edge(check) else "bonus"
    if play.state.solo and _on_the_edge(check):
        return default
    return play.ask(line("how-assist", who=helper), options, default=default, who=helper)


def _choose_hindrance(play: Play, rival: Character, who: Character, check: Checked, stakes: Stakes) -> str:
    options = [option("penalty", line("shift-roll", by=OPPOSE, total=check.total + OPPOSE))]
    if stakes.outgoing:
        options += [
            option("halve", line("halve-outgoing", roller=who), "careful"),
            option("redirect", line("take-outgoing", who=rival, roller=who), "bold"),
        ]
    return play.ask(line("how-oppose", who=rival), options, who=rival)
