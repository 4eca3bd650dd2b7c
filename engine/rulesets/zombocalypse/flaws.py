"""The flaws of mind and habit. Those of the body are in combat/perks.py and health/traits.py."""

from deadlog.engine.modifiers import Add, Forbid
from deadlog.engine.rulesets.zombocalypse.traits import flaw

TRAITS = (
    flaw("addiction", "Addiction", "After a day without a dose, -2 to all actions until you have one."),
    flaw("age", "Age", "Two attributes are a step smaller, and so are the rolls made on them at creation."),
    flaw(
        "cant-lie",
        "Can't Lie",
        "An outright lie fails, a half-truth is at -2, and you are at -2 to see through either.",
        Forbid("check deceit lie", "cannot lie"),
        Add("check deceit", -2),
        Add("check deceived", -2),
    ),
    flaw(
        "coward",
        "Coward",
        "3 less Spirit, and -2 Brains against Fear, Despair and Intimidation.",
        Add("base spirit", -3),
        Add("check fear", -2),
        Add("check despair", -2, unless="fear"),
        Add("check intimidated", -2),
    ),
    flaw("dependent", "Dependent", "Somebody who cannot fend for themselves ties up 2 Relationship Points."),
    flaw(
        "illiteracy",
        "Illiteracy",
        "You cannot read, so books and the diary do nothing for you.",
        Forbid("reading", "cannot read"),
    ),
    flaw("klutz", "Klutz", "A natural 2 fails as a natural 1 does.", Add("natural-one", 1)),
    flaw(
        "lecherous",
        "Lecherous",
        "-2 Brains against a charmer, and -1 on every roll after a week without company.",
        Add("check charmed", -2),
    ),
    flaw(
        "lone-wolf",
        "Lone Wolf",
        "No teamwork or encouragement either way, a second prejudice and 1 less Relationship Point.",
        Forbid("teamwork", "works alone"),
        Add("base relationships", -1),
    ),
    flaw(
        "phobia",
        "Phobia",
        "1 less Spirit. Facing your fear costs Spirit, and then -2 to all actions or a scream.",
        Add("base spirit", -1),
    ),
    flaw(
        "slow-learner",
        "Slow Learner",
        "Each award is 1 CP smaller, down to 1, and learning checks are at -1.",
        Add("check learning", -1),
    ),
    flaw(
        "ugly",
        "Ugly",
        "-2 on Social skills, 1 less Spirit from your performances and 1 less Relationship Point.",
        Add("check group:social", -2, unless="toward:animal toward:zombie"),
        Add("performance-lift", -1),
        Add("base relationships", -1),
    ),
)
