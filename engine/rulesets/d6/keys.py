"""Every key under which the d6 game keeps something in the log."""

from deadlog.engine.core.keys import (
    AttributeKey,
    ConditionKey,
    Counter,
    DetailKey,
    PoolKey,
    ScoreKey,
    SkillKey,
    StatKey,
)

ENDURANCE = AttributeKey("endurance")
STRENGTH = AttributeKey("strength")
DEXTERITY = AttributeKey("dexterity")
MELEE = SkillKey("melee")
UNARMED = SkillKey("unarmed")
GUNS = SkillKey("guns")
TOUGHNESS = PoolKey("toughness")
KARMA = ScoreKey("karma")
BIO = DetailKey("bio")
WITS = DetailKey("wits")

QUALITY = StatKey("quality")

AIMING = ConditionKey("aiming")
AT_BAY = ConditionKey("at bay")
BITTEN = ConditionKey("bitten")
BLEEDING = ConditionKey("bleeding")
HELD = ConditionKey("held:{}")  # by that zombie
CONFUSED = ConditionKey("confused")
CRIPPLED = ConditionKey("crippled")
FLOORED = ConditionKey("floored")
FRENZIED = ConditionKey("frenzied")
MAIMED = ConditionKey("maimed")
SLOWED = ConditionKey("slowed")

ATTACKED = Counter("attacked", "round")  # how many foes have gone for them
BEQUESTS = Counter("bequests", "campaign")
BEQUEST = Counter("bequest {}", "campaign")  # the Karma in each
