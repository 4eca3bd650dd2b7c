"""Zombocalypse, as the day loop and the table see it. Each answer is another module's work."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar

from deadlog.engine.play import Play
from deadlog.engine.rules import Rule, Switch, read_rules
from deadlog.engine.ruleset import Initiative, Ruleset
from deadlog.engine.rulesets.zombocalypse import (
    advancement,
    awards,
    body,
    builder,
    comforts,
    companions,
    cooking,
    diary,
    facade,
    fate,
    frights,
    habits,
    humanity,
    karma,
    keys,
    medicine,
    points,
    portrait,
    relationships,
    roles,
    sheets,
    spending,
    spirit,
    tasks,
    work,
)
from deadlog.engine.rulesets.zombocalypse.combat import (
    foes,
    gear,
    ground,
    noise,
    rounds,
    small_actions,
    tactics,
    weapons,
)
from deadlog.engine.rulesets.zombocalypse.combat import verbs as combat_verbs
from deadlog.engine.rulesets.zombocalypse.health import breath, death, disease, gm, hazards, infection
from deadlog.engine.rulesets.zombocalypse.health import night as nights
from deadlog.engine.rulesets.zombocalypse.health import verbs as health_verbs
from deadlog.engine.rulesets.zombocalypse.spends import ALL_OFFERS, FEW_OFFERS
from deadlog.engine.rulesets.zombocalypse.tables import FOLDER
from deadlog.engine.rulesets.zombocalypse.traits import catalogue
from deadlog.engine.state import State
from deadlog.engine.terms import (
    Attempt,
    Comfort,
    Concept,
    Deed,
    Gear,
    Harm,
    Horror,
    Move,
    Night,
    Portrait,
    Task,
    Vitals,
)
from deadlog.engine.verbs import Verb
from deadlog.events.records import Character, Condition, Item, Json


def _house(name: str, text: str) -> Switch:
    return Switch(name, f"zomb.house.{name}", text, house=True)


def _optional(name: str, text: str) -> Switch:
    return Switch(name, f"zomb.optional.{name}", text)


SWITCHES = (
    _house("shallow-scratches", "Only a 1 on the die lets a scratch infect."),
    _house(
        "fear-cap", "No failed check takes more than 3 Spirit, and performances give back 2 a day at most."
    ),
    _house("clean-hit", "An attack that totals 11 or more finds a zombie's head."),
    _house("noise-per-fight", "A whole fight makes one roll for noise."),
    _house("no-bolt-from-the-blue", "No single scratch or bite empties a location that was whole."),
    _house("rest-mends", "A fed, healthy sleeper heals 1 more Blood."),
    *fate.SWITCHES,
    _optional("bid", "A tied contest goes to whoever bids more Karma, then more CP."),
    Switch(
        "socialising", "zomb.humanity.gain.socialise", "Once a day, a Wit check in company gives 1 Humanity."
    ),
    Switch(ALL_OFFERS, "zomb.all-offers", "In solo play, offer every spend that a table would."),
    _optional("broken-bones", "A disabled location may break, and take weeks to knit."),
    _optional("strafing", "Burst weapons and flamethrowers can sweep an area."),
    _optional("stopping-power", "A bullet may knock its target down."),
    Switch(
        FEW_OFFERS, "zomb.few-offers", "At a table, offer a spend only against death, maiming or infection."
    ),
)
VERBS: tuple[Sequence[Verb], ...] = (
    tasks.VERBS,
    keys.VERBS,
    work.VERBS,
    medicine.VERBS,
    frights.VERBS,
    comforts.VERBS,
    relationships.VERBS,
    facade.VERBS,
    companions.VERBS,
    spending.VERBS,
    advancement.VERBS,
    awards.VERBS,
    diary.VERBS,
    combat_verbs.VERBS,
    small_actions.VERBS,
    gear.VERBS,
    health_verbs.VERBS,
)
JOBS: tuple[Callable[[State, Character, Sequence[Character]], Iterable[Move]], ...] = (
    medicine.jobs,
    cooking.jobs,
    work.jobs,
    advancement.jobs,
    comforts.jobs,
)
ON_JOINING: tuple[Callable[[Play, Character], None], ...] = (
    relationships.joined,
    awards.joined,
    habits.keep_company,
)
AT_FIGHT_START: tuple[Callable[[Play], None], ...] = (
    awards.fought,
    rounds.take_fright,
)
AT_DAWN: tuple[Callable[[Play], None], ...] = (
    infection.dawn,
    habits.dawn,
    relationships.dawn,
)
AT_SESSION_END: tuple[Callable[[Play], None], ...] = (
    relationships.end_session,
    awards.end_session,
)
AS_TIME_PASSES: tuple[Callable[[Play, int], None], ...] = (
    hazards.time_passed,
    lambda play, since: noise.arrivals(play),
)
# By the id of a living character's condition.
WHEN_IT_ENDS: Mapping[str, Callable[[Play, Character, Condition], None]] = {
    "ill": disease.crisis,
    "half-drowned": hazards.come_round,
}


@cache
def _reference() -> list[Rule]:
    """Every TOML file in reference/, and each perk and flaw in its record's own words."""
    written = read_rules(*sorted((FOLDER / "reference").glob("*.toml")))
    traits = [Rule(trait.id, f"{trait.name}. {trait.text}") for trait in catalogue().traits.values()]
    return list({rule.id: rule for rule in (*traits, *written, *weapons.tables())}.values())


def _rest(who: Character) -> Move:
    def act(play: Play) -> None:
        if body.now(play[who], "breath") < body.breath_cap(play[who]):
            with play.quietly():
                breath.hour_of_rest(play, who)

    winded = 2 * body.now(who, "breath") < body.breath_cap(who)
    return Move("rest", f"{who.name} rests", act, worth=0.6 if winded else 0.05)


class Zombocalypse(Ruleset):
    id = "zombocalypse"
    title = "Zombocalypse"
    morale_word = "Spirit"
    conscience_word = "Humanity"
    labels: ClassVar[Mapping[str, str]] = {"cp": "CP"}
    health_pool = "blood"
    morale_pool = "spirit"
    locations = body.LOCATIONS
    foe_kinds = foes.KINDS
    switches = SWITCHES

    def reference(self) -> Sequence[Rule]:
        return _reference()

    def verbs(self) -> Sequence[Verb]:
        return [verb for verbs in VERBS for verb in verbs]

    def read_sheet(self, play: Play, sheet: Json) -> Character:
        return sheets.read(play, sheet)

    def write_sheet(self, who: Character) -> dict[str, Any]:
        return sheets.write(who)

    def build_survivor(self, play: Play, name: str) -> Character:
        return builder.build(play, name)

    def make_survivor(self, play: Play, concept: Concept) -> Character:
        return roles.make(play, concept)

    def make_foe(self, play: Play, kind: str) -> Character:
        return foes.make(play, kind)

    def portray(self, state: State, who: Character) -> Portrait:
        return portrait.portray(state, who)

    def vitals(self, who: Character) -> Vitals:
        return portrait.vitals(who)

    def joined(self, play: Play, who: Character) -> None:
        for hook in ON_JOINING:
            hook(play, play[who])

    def catalogue(self) -> Sequence[str]:
        return weapons.catalogue()

    def make_item(self, kind: Gear | str) -> Item:
        return weapons.make(kind)

    def benefit(self, state: State, who: Character, item: Item) -> float:
        return gear.benefit(state, who, item)

    def wear_out(self, play: Play, who: Character) -> bool:
        return gear.wear_out(play, who)

    def chance(
        self, state: State, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
    ) -> float:
        return tasks.chance(state, who, task, difficulty, helpers)

    def attempt(
        self, play: Play, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
    ) -> Attempt:
        return tasks.attempt(play, who, task, difficulty, helpers)

    def check_odds(self, state: State, who: Character, what: str) -> tuple[float, str]:
        return tasks.check_odds(state, who, what)

    def jobs(self, state: State, who: Character, company: Sequence[Character]) -> Sequence[Move]:
        return [*(job for jobs in JOBS for job in jobs(state, who, company)), _rest(who)]

    def outlay(self, who: Character, materials: int) -> int:
        return points.outlay(who, materials)

    def needs(self, who: Character) -> Sequence[str]:
        return [habits.DOSES] * (habits.ADDICTION in who.traits)

    def venture_in(self, play: Play, team: Sequence[Character]) -> None:
        frights.lie_in_wait(play, team)

    def initiative(self, play: Play, combatants: Sequence[Character], known: Initiative) -> Initiative:
        return rounds.initiative(play, combatants, known)

    def moves(self, state: State, who: Character) -> Sequence[Move]:
        return tactics.moves(state, who)

    def foe_turn(self, play: Play, foe: Character) -> None:
        tactics.foe_turn(play, play[foe])

    def peril(self, state: State, who: Character) -> str:
        return tactics.peril(state, who)

    def escape_chance(self, state: State, who: Character) -> float:
        return rounds.escape_chance(state, who)

    def escape(self, play: Play, who: Character) -> None:
        rounds.escape(play, who)

    def defend_wall(self, play: Play, who: Character, foe: Character, *, shoot: bool) -> None:
        rounds.defend_wall(play, who, foe, shoot=shoot)

    def fight_began(self, play: Play) -> None:
        for hook in AT_FIGHT_START:
            hook(play)

    def spent(self, state: State, who: Character) -> bool:
        return rounds.spent(state, who)

    def turn_began(self, play: Play, who: Character) -> None:
        rounds.turn_began(play, who)

    def round_ended(self, play: Play) -> None:
        rounds.round_ended(play)

    def left_fight(self, play: Play, who: Character) -> None:
        ground.let_go(play, who)

    def fight_ended(self, play: Play) -> None:
        noise.settle(play, fight_over=True)

    def patch_up(self, play: Play, team: Sequence[Character]) -> None:
        rounds.patch_up(play, team)

    def hurt(self, play: Play, who: Character, amount: int, location: str = "") -> None:
        gm.hurt(play, play[who], amount, location)

    def heal(self, play: Play, who: Character, amount: int) -> None:
        gm.heal(play, play[who], amount)

    def harm(self, play: Play, who: Character, harm: Harm, cause: str) -> None:
        hazards.harm(play, who, harm, cause)

    def infect(self, play: Play, who: Character) -> None:
        infection.infect(play, who)

    def kill(self, play: Play, who: Character, cause: str, killer: Character | None = None) -> None:
        death.kill(play, who, cause, killer)

    def horrify(self, play: Play, who: Character, horror: Horror, about: Character | None = None) -> None:
        spirit.horrify(play, who, horror, about)

    def hearten(self, play: Play, who: Character, comfort: Comfort) -> None:
        comforts.hearten(play, who, comfort)

    def weigh_deed(self, play: Play, who: Character, deed: Deed, victim: Character | None = None) -> None:
        humanity.weigh_deed(play, who, deed, victim)

    def shift_bond(self, play: Play, who: Character, other: Character, by: int) -> None:
        relationships.shift(play, who, other, by)

    def reward(self, play: Play, who: Character, feat: str) -> None:
        karma.award(play, who, feat)

    def reconcile(self, play: Play, who: Character) -> None:
        gm.reconcile(play, who)

    def meals_needed(self, who: Character) -> int:
        return nights.meals_needed(who)

    def evening(self, play: Play, party: Sequence[Character]) -> None:
        comforts.evening(play, party)

    def pass_night(self, play: Play, night: Night) -> None:
        nights.pass_night(play, night)

    def time_passed(self, play: Play, since: int) -> None:
        for hook in AS_TIME_PASSES:
            hook(play, since)

    def condition_ran_out(self, play: Play, who: Character, condition: Condition) -> None:
        if condition.id == "rising":
            death.rise(play, who)
        elif who.in_play and condition.id in WHEN_IT_ENDS:
            WHEN_IT_ENDS[condition.id](play, who, condition)

    def dawn(self, play: Play) -> None:
        for hook in AT_DAWN:
            hook(play)

    def end_session(self, play: Play) -> None:
        for hook in AT_SESSION_END:
            hook(play)


RULESET = Zombocalypse()
