"""Zombocalypse, as the day loop and the table see it. Each answer is another module's work."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any
from zlib import crc32

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Verb
from deadlog.engine.rulebook.modifiers import Trait
from deadlog.engine.rulebook.reference import Rule, Switch, read_rules
from deadlog.engine.rulebook.ruleset import (
    Bonds,
    Checks,
    Combat,
    Conscience,
    Days,
    Equipment,
    Growth,
    Health,
    Initiative,
    Morale,
    Ruleset,
    Sheets,
    Tactics,
)
from deadlog.engine.rulebook.vocabulary import (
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
from deadlog.engine.rulesets.zombocalypse.character import body, conditions, habits, vibes
from deadlog.engine.rulesets.zombocalypse.character.modifiers import CATALOGUE
from deadlog.engine.rulesets.zombocalypse.checks import (
    breath,
    karma,
    key_benefits,
    points,
    posing,
    spend_command,
    tasks,
)
from deadlog.engine.rulesets.zombocalypse.checks.moments import ALL_OFFERS, FEW_OFFERS
from deadlog.engine.rulesets.zombocalypse.combat import gear
from deadlog.engine.rulesets.zombocalypse.creation import fate_reroll, foes, roles
from deadlog.engine.rulesets.zombocalypse.economy import advancement, awards, cooking, diary, work
from deadlog.engine.rulesets.zombocalypse.field import ground, noise, weapons
from deadlog.engine.rulesets.zombocalypse.figures import FOLDER
from deadlog.engine.rulesets.zombocalypse.hazards import hazards
from deadlog.engine.rulesets.zombocalypse.hazards import verbs as health_verbs
from deadlog.engine.rulesets.zombocalypse.health import death, disease, gm, infection, medicine
from deadlog.engine.rulesets.zombocalypse.health import night as nights
from deadlog.engine.rulesets.zombocalypse.morale import (
    bond_changes,
    comforts,
    companions,
    frights,
    humanity,
    spirit,
)
from deadlog.engine.rulesets.zombocalypse.sheets import builder, portrait, sheets
from deadlog.engine.rulesets.zombocalypse.traits import bodily, fighting, flaws, perks
from deadlog.engine.rulesets.zombocalypse.turns import rounds, small_actions, tactics
from deadlog.engine.rulesets.zombocalypse.turns import verbs as combat_verbs
from deadlog.engine.text.catalogue import Peril
from deadlog.engine.text.words import verbatim
from deadlog.events.records import Character, Condition, Item, Json

_TRAITS = (*perks.TRAITS, *flaws.TRAITS, *fighting.TRAITS, *bodily.TRAITS)
CATALOGUE.traits = {trait.id: trait for trait in sorted(_TRAITS, key=lambda trait: trait.name)}
CATALOGUE.conditions = {**conditions.CONDITIONS, **flaws.CONDITIONS}
CATALOGUE.derived = (vibes.traits, spirit.traits, conditions.of_missing_limbs)
CATALOGUE.spends = (*karma.SPENDS, Trait("zomb.points", "", "", medicine.OFFERS), *bodily.SPENDS)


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
    *fate_reroll.SWITCHES,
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
    key_benefits.VERBS,
    work.VERBS,
    medicine.VERBS,
    frights.VERBS,
    comforts.VERBS,
    bond_changes.VERBS,
    posing.VERBS,
    companions.VERBS,
    spend_command.VERBS,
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
    bond_changes.joined,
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
    bond_changes.dawn,
)
AT_SESSION_END: tuple[Callable[[Play], None], ...] = (
    bond_changes.end_session,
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
    traits = [Rule(trait.id, f"{trait.name}. {trait.text}") for trait in CATALOGUE.traits.values()]
    return list({rule.id: rule for rule in (*traits, *written, *weapons.tables())}.values())


def _rest(who: Character) -> Move:
    def act(play: Play) -> None:
        if body.now(play[who], "breath") < body.breath_cap(play[who]):
            with play.quietly():
                breath.hour_of_rest(play, who)

    winded = 2 * body.now(who, "breath") < body.breath_cap(who)
    return Move("rest", f"{who.name} rests", act, worth=0.6 if winded else 0.05)


def _the_reference() -> Sequence[Rule]:
    return _reference()


def _the_verbs() -> Sequence[Verb]:
    return [verb for verbs in VERBS for verb in verbs]


def _the_read_sheet(play: Play, sheet: Json) -> Character:
    return sheets.read(play, sheet)


def _the_write_sheet(who: Character) -> dict[str, Any]:
    return sheets.write(who)


def _the_build_survivor(play: Play, name: str) -> Character:
    return builder.build(play, name)


def _the_make_survivor(play: Play, concept: Concept) -> Character:
    return roles.make(play, concept)


def _the_make_foe(play: Play, kind: str) -> Character:
    return foes.make(play, kind)


def _the_portray(state: State, who: Character) -> Portrait:
    return portrait.portray(state, who)


def _the_vitals(who: Character) -> Vitals:
    return portrait.vitals(who)


def _the_joined(play: Play, who: Character) -> None:
    for hook in ON_JOINING:
        hook(play, play[who])


def _the_catalogue() -> Sequence[str]:
    return weapons.catalogue()


def _the_make_item(kind: Gear | str) -> Item:
    return weapons.make(kind)


def _the_benefit(state: State, who: Character, item: Item) -> float:
    return gear.benefit(state, who, item)


def _the_wear_out(play: Play, who: Character) -> bool:
    return gear.wear_out(play, who)


def _the_chance(
    state: State, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> float:
    return tasks.chance(state, who, task, difficulty, helpers)


def _the_attempt(
    play: Play, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> Attempt:
    return tasks.attempt(play, who, task, difficulty, helpers)


def _the_check_odds(state: State, who: Character, what: str) -> tuple[float, str]:
    return tasks.check_odds(state, who, what)


def _the_jobs(state: State, who: Character, company: Sequence[Character]) -> Sequence[Move]:
    return [*(job for jobs in JOBS for job in jobs(state, who, company)), _rest(who)]


def _the_outlay(who: Character, materials: int) -> int:
    return points.outlay(who, materials)


def _the_needs(who: Character) -> Sequence[str]:
    return [habits.DOSES] * (habits.ADDICTION in who.traits)


def _the_venture_in(play: Play, team: Sequence[Character]) -> None:
    frights.lie_in_wait(play, team)


def _the_initiative(play: Play, combatants: Sequence[Character], known: Initiative) -> Initiative:
    return rounds.initiative(play, combatants, known)


def _the_moves(state: State, who: Character) -> Sequence[Move]:
    return tactics.moves(state, who)


def _the_foe_turn(play: Play, foe: Character) -> None:
    tactics.foe_turn(play, play[foe])


def _the_peril(state: State, who: Character) -> Peril | None:
    text = tactics.peril(state, who)
    mark = crc32("".join(c for c in text if not c.isdigit()).encode()) % 9973 + 1
    return Peril(verbatim(text), mark) if text else None


def _the_escape_chance(state: State, who: Character) -> float:
    return rounds.escape_chance(state, who)


def _the_escape(play: Play, who: Character) -> None:
    rounds.escape(play, who)


def _the_defend_wall(play: Play, who: Character, foe: Character, shoot: bool) -> None:
    rounds.defend_wall(play, who, foe, shoot=shoot)


def _the_fight_began(play: Play) -> None:
    for hook in AT_FIGHT_START:
        hook(play)


def _the_spent(state: State, who: Character) -> bool:
    return rounds.spent(state, who)


def _the_turn_began(play: Play, who: Character) -> None:
    rounds.turn_began(play, who)


def _the_round_ended(play: Play) -> None:
    rounds.round_ended(play)


def _the_left_fight(play: Play, who: Character) -> None:
    ground.let_go(play, who)


def _the_fight_ended(play: Play) -> None:
    noise.settle(play, fight_over=True)


def _the_patch_up(play: Play, team: Sequence[Character]) -> None:
    rounds.patch_up(play, team)


def _the_hurt(play: Play, who: Character, amount: int, location: str = "") -> None:
    gm.hurt(play, play[who], amount, location)


def _the_heal(play: Play, who: Character, amount: int) -> None:
    gm.heal(play, play[who], amount)


def _the_harm(play: Play, who: Character, harm: Harm, cause: str) -> None:
    hazards.harm(play, who, harm, cause)


def _the_infect(play: Play, who: Character) -> None:
    infection.infect(play, who)


def _the_kill(play: Play, who: Character, cause: str, killer: Character | None = None) -> None:
    death.kill(play, who, cause, killer)


def _the_horrify(play: Play, who: Character, horror: Horror, about: Character | None = None) -> None:
    spirit.horrify(play, who, horror, about)


def _the_hearten(play: Play, who: Character, comfort: Comfort) -> None:
    comforts.hearten(play, who, comfort)


def _the_weigh_deed(play: Play, who: Character, deed: Deed, victim: Character | None = None) -> None:
    humanity.weigh_deed(play, who, deed, victim)


def _the_shift_bond(play: Play, who: Character, other: Character, by: int) -> None:
    bond_changes.shift(play, who, other, by)


def _the_reward(play: Play, who: Character, feat: str) -> None:
    karma.award(play, who, feat)


def _the_reconcile(play: Play, who: Character) -> None:
    gm.reconcile(play, who)


def _the_meals_needed(who: Character) -> int:
    return nights.meals_needed(who)


def _the_evening(play: Play, party: Sequence[Character]) -> None:
    comforts.evening(play, party)


def _the_pass_night(play: Play, night: Night) -> None:
    nights.pass_night(play, night)


def _the_time_passed(play: Play, since: int) -> None:
    for hook in AS_TIME_PASSES:
        hook(play, since)


def _the_condition_ran_out(play: Play, who: Character, condition: Condition) -> None:
    if condition.id == "rising":
        death.rise(play, who)
    elif who.in_play and condition.id in WHEN_IT_ENDS:
        WHEN_IT_ENDS[condition.id](play, who, condition)


def _the_dawn(play: Play) -> None:
    for hook in AT_DAWN:
        hook(play)


def _the_end_session(play: Play) -> None:
    for hook in AT_SESSION_END:
        hook(play)


RULESET = Ruleset(
    id="zombocalypse",
    title="Zombocalypse",
    labels={"cp": "CP"},
    switches=SWITCHES,
    reference=_the_reference,
    verbs=_the_verbs(),
    morale=Morale(
        word="Spirit",
        pool="spirit",
        horrify=_the_horrify,
        hearten=_the_hearten,
    ),
    conscience=Conscience(
        word="Humanity",
        weigh_deed=_the_weigh_deed,
    ),
    health=Health(
        pool="blood",
        locations=body.LOCATIONS,
        vitals=_the_vitals,
        patch_up=_the_patch_up,
        hurt=_the_hurt,
        heal=_the_heal,
        harm=_the_harm,
        infect=_the_infect,
        kill=_the_kill,
    ),
    sheets=Sheets(
        foe_kinds=foes.KINDS,
        read=_the_read_sheet,
        write=_the_write_sheet,
        build=_the_build_survivor,
        make_survivor=_the_make_survivor,
        make_foe=_the_make_foe,
        portray=_the_portray,
        joined=_the_joined,
        reconcile=_the_reconcile,
    ),
    equipment=Equipment(
        catalogue=_the_catalogue,
        make=_the_make_item,
        benefit=_the_benefit,
        wear_out=_the_wear_out,
    ),
    checks=Checks(
        chance=_the_chance,
        attempt=_the_attempt,
        odds=_the_check_odds,
    ),
    days=Days(
        jobs=_the_jobs,
        outlay=_the_outlay,
        needs=_the_needs,
        venture_in=_the_venture_in,
        meals_needed=_the_meals_needed,
        evening=_the_evening,
        pass_night=_the_pass_night,
        time_passed=_the_time_passed,
        condition_ran_out=_the_condition_ran_out,
        dawn=_the_dawn,
    ),
    combat=Combat(
        initiative=_the_initiative,
        escape_chance=_the_escape_chance,
        escape=_the_escape,
        defend_wall=_the_defend_wall,
        began=_the_fight_began,
        spent=_the_spent,
        turn_began=_the_turn_began,
        round_ended=_the_round_ended,
        left=_the_left_fight,
        ended=_the_fight_ended,
        tactics=Tactics(
            ready=lambda state, who: True,
            urgency=lambda state, who, foe: (),
            options=lambda state, who, foe: _the_moves(state, who),
            foe_turn=_the_foe_turn,
            peril=_the_peril,
        ),
    ),
    bonds=Bonds(
        shift=_the_shift_bond,
    ),
    growth=Growth(
        reward=_the_reward,
        end_session=_the_end_session,
    ),
)
