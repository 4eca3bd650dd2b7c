"""Sensible survivors, one for each role that a scenario can ask for."""

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.rulebook.keys import ROLE
from deadlog.engine.rulebook.vocabulary import Concept
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.skills import ATTRIBUTES
from deadlog.engine.rulesets.zombocalypse.creation import creation
from deadlog.engine.rulesets.zombocalypse.creation.creation import Build
from deadlog.engine.rulesets.zombocalypse.figures import table
from deadlog.events.records import Character


def make(play: Play, concept: Concept) -> Character:
    return from_row(play, concept.role, concept)


def from_row(play: Play, row: str, concept: Concept) -> Character:
    role = table("roles")[row]
    dice = dict[str, int](zip(ATTRIBUTES, role["dice"], strict=True))
    known = {formula: tuple(faces) for formula, faces in role["rolls"].items()} if concept.ready_made else {}
    with play.quietly():
        rolls = creation.roll_secondaries(play, dice, known)
    left = creation.starting_cp(rolls) - Build("", dice, traits=role["traits"]).price
    ranks = {}
    for skill, rank in role["skills"].items():
        ranks[skill] = min(rank, left)
        left -= ranks[skill]
    details: dict[str, str] = {keys.PREJUDICE: concept.grudge or "looters", ROLE: row}
    build = Build(concept.name, dice, ranks, role["traits"], details)
    return evolve(creation.assemble(build, rolls), kind=concept.trade, pronoun=concept.pronoun)
