"""What Zombocalypse keeps in the log. Keys for a fight or a wound alone are in field/ and health/."""

from deadlog.engine.core.keys import (
    AttributeKey,
    ConditionKey,
    Counter,
    DetailKey,
    PoolKey,
    ScoreKey,
    SkillKey,
    StatKey,
    StoreKey,
)

MEAT = AttributeKey("meat")
GRACE = AttributeKey("grace")
GUTS = AttributeKey("guts")
BRAINS = AttributeKey("brains")
WIT = AttributeKey("wit")

BREWING = SkillKey("brewing")
COOKING = SkillKey("cooking")
FIRST_AID = SkillKey("first_aid")

BLOOD = PoolKey("blood")
BREATH = PoolKey("breath")
SPIRIT = PoolKey("spirit")
KARMA = PoolKey("karma")
HEAD = PoolKey("head")
TORSO = PoolKey("torso")
LEFT_ARM = PoolKey("left_arm")
RIGHT_ARM = PoolKey("right_arm")
LEFT_LEG = PoolKey("left_leg")
RIGHT_LEG = PoolKey("right_leg")

CP = ScoreKey("cp")
DEATH = ScoreKey("death")
ENCUMBRANCE = ScoreKey("encumbrance")
HUMANITY = ScoreKey("humanity")
SPEED = ScoreKey("speed")
# A zombie's.
ATTACK = ScoreKey("attack")
DAMAGE = ScoreKey("damage")
FLOORED_BY = ScoreKey("floored_by")

GROUPS = DetailKey("groups")
PREJUDICE = DetailKey("prejudice")
RELATIONSHIPS = DetailKey("relationships")  # those that their sheet asked for

ACCURACY = StatKey("acc")
BONUS = StatKey("bonus")
BULK = StatKey("enc")
DURABILITY = StatKey("dur")
FATIGUE = StatKey("ftg")
THROWN = StatKey("thrown")  # how many of them lie on the ground

BUILD_POINTS = StoreKey("building")
IMPROVEMENTS = StoreKey("improvements")
SCAVENGING_POINTS = StoreKey("scavenging")

# Of the body.
ASLEEP = ConditionKey("asleep")
BLIND = ConditionKey("blind")
COMA = ConditionKey("coma")
DEAF = ConditionKey("deaf")
DESTROYED = ConditionKey("destroyed:{}")  # a location
DISABLED = ConditionKey("disabled:{}")  # a location
GROGGY = ConditionKey("groggy")
ILL_BREATH = ConditionKey("ill-breath")  # its level is held back
ILL_PENALTY = ConditionKey("ill-{}")  # "1" or "2"
INFECTED = ConditionKey("infected")
UNBURDENED = ConditionKey("unburdened")
UNCONSCIOUS = ConditionKey("unconscious")
WELL_FED = ConditionKey("well-fed")
# Of a fight.
FLURRY = ConditionKey("flurry")
HELD = ConditionKey("held")
LOOKING_AROUND = ConditionKey("looking-around")
PRONE = ConditionKey("prone")
QUICKENED = ConditionKey("quickened")
# Of the mind.
CHEERED = ConditionKey("cheered")
CRAVING = ConditionKey("craving")
ENCOURAGED = ConditionKey("encouraged")  # its level adds to the next check
FACADE = ConditionKey("facade")  # its subject is the Vibe that is put on
FLAWLESS_FACADE = ConditionKey("flawless facade")
LONELY = ConditionKey("lonely")
PANICKING = ConditionKey("panicking")
REELING = ConditionKey("reeling")
REMORSE = ConditionKey("remorse")
TERRIFIED = ConditionKey("terrified")
TIPSY = ConditionKey("tipsy")

KEY_USED = Counter("{}", "day")  # the id of a perk or a flaw
LAST_DOSE = Counter("last dose", "campaign")  # a day
LAST_COMPANY = Counter("last company", "campaign")  # a day

FIRST_SHOCK = Counter("{}", "campaign")  # "first-attack" or "first-feeding"
ENJOYED = Counter("{} {}", "campaign")  # the Spirit had from "reading" or "media" of some name
ENTERTAINED = Counter("entertained", "day")
JOURNAL = Counter("journal", "day")
KILLED = Counter("killed {}", "campaign")  # a partner's id
PHOBIA_MET = Counter("phobia", "day")
SOCIALISED = Counter("socialised", "day")

# Each is about a pair of people.
BOND_DRAWN = Counter("bond pool {}", "day")
BOND_DAY = Counter("bond day {}", "campaign")  # when they began to grow closer
BOND_SESSION = Counter("bond session {}", "campaign")
BOND_GOSSIP = Counter("bond gossip {}", "campaign")

AWARD = Counter("award {}", "session")  # what earned it
EARMARKED = Counter("earmark {}", "campaign")  # CP set aside for a skill, a perk or a flaw
LEARNED = Counter("learned {}", "campaign")  # a skill
LESSONS = Counter("lessons {}", "campaign")  # a skill
STUDIED = Counter("studied", "day")
COOKED = Counter("cooked", "day")
DIARY_PAGES = Counter("diary pages", "campaign")
DIARY_EFFECTS = Counter("diary effects", "campaign")  # left on this page
DIARY_GAVE = Counter("diary {}", "campaign")  # the last page that gave that effect
