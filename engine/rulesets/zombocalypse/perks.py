"""The perks that work away from a fight. The others are in combat/perks.py and health/traits.py."""

from deadlog.engine.modifiers import Add, RollTwice
from deadlog.engine.rulesets.zombocalypse.traits import Grant, perk

TRAITS = (
    perk("ally", "Ally", "An NPC stands by you, and adds 1 more than others do when helping you."),
    perk(
        "charismatic",
        "Charismatic",
        "You can put on another Vibe, and roll one Entertainment skill twice, keeping the better.",
        RollTwice("check chosen:zomb.perk.charismatic"),
    ),
    perk(
        "clear-thinker", "Clear Thinker", "+2 Brains against lies and manipulation.", Add("check deceived", 2)
    ),
    perk("cheerful", "Cheerful", "+2 on Spirit checks against Despair.", Add("check despair", 2)),
    perk(
        "craftsman",
        "Craftsman",
        "Roll one Craft skill twice, keeping the better. Building and repair use a fifth less.",
        RollTwice("check chosen:zomb.perk.craftsman"),
    ),
    perk(
        "fast-learner",
        "Fast Learner",
        "+1 to learn from a teacher, and each rank of one chosen skill costs 1 CP less.",
        Add("check learning", 1),
    ),
    perk(
        "fearless",
        "Fearless",
        "+2 Brains against Fear and Intimidation.",
        Add("check fear", 2),
        Add("check intimidated", 2),
    ),
    perk(
        "healer",
        "Healer",
        "First-Aid, Medicine and Veterinary produce 5 more Healing Points, or 2 more on yourself.",
        Add("points healing", 5, unless="self surgery"),
        Add("points healing self", 2, unless="surgery"),
    ),
    perk(
        "knowledgeable",
        "Knowledgeable",
        "Roll one Knowledge skill twice, keeping the better, and produce 1 more Rumor Point.",
        RollTwice("check chosen:zomb.perk.knowledgeable"),
        Add("points rumor", 1),
    ),
    perk("nerves-of-steel", "Nerves of Steel", "3 more Spirit.", Add("base spirit", 3)),
    perk(
        "pretty",
        "Pretty",
        "+2 on Social skills with an adult who could be drawn to you.",
        Add("check group:social attracted", 2),
    ),
    perk(
        "scavenger",
        "Scavenger",
        "+2 to Search for supplies, and 2 more Scavenging Points.",
        Add("check search supplies", 2),
        Add("points scavenging", 2),
    ),
    perk(
        "scout",
        "Scout",
        "You always know north, and looking all around costs you no Perception.",
        Add("check perception sight looking-around", 2),
    ),
    perk(
        "sneaky",
        "Sneaky",
        "Harrying a flanked foe is a Free Action. Roll one Criminal skill twice, keeping the better.",
        RollTwice("check chosen:zomb.perk.sneaky"),
        Grant("free harry"),
    ),
)
