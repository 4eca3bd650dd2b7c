"""What Zombocalypse keeps in the log."""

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
from deadlog.engine.rulebook.keys import ROUNDS

MEAT = AttributeKey("meat")
GRACE = AttributeKey("grace")
GUTS = AttributeKey("guts")
BRAINS = AttributeKey("brains")
WIT = AttributeKey("wit")

BREWING = SkillKey("brewing")
COOKING = SkillKey("cooking")
FIRST_AID = SkillKey("first_aid")
MEDICINE = SkillKey("medicine")
VETERINARY = SkillKey("veterinary")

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

PREJUDICE = DetailKey("prejudice")
RELATIONSHIPS = DetailKey("relationships")  # those that their sheet asked for

ACCURACY = StatKey("acc")
BONUS = StatKey("bonus")
BULK = StatKey("enc")
DURABILITY = StatKey("dur")
FATIGUE = StatKey("ftg")
THROWN = StatKey("thrown")  # how many of them lie on the ground
BUTT_BONUS = StatKey("melee")  # to damage, when a gun is swung
CAPACITY = ROUNDS
DICE = StatKey("dice")
LOADED = StatKey("loaded")
NOISE_RATING = StatKey("nr")
RANGE = StatKey("range")
RATE_OF_FIRE = StatKey("rof")
SCOPE = StatKey("scope")
SIDES = StatKey("sides")
TANK = StatKey("fuel")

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
FASTING = ConditionKey("fasting")
GROGGY = ConditionKey("groggy")
ILL_BREATH = ConditionKey("ill-breath")  # its level is held back
ILL_PENALTY = ConditionKey("ill-{}")  # "1" or "2"
INFECTED = ConditionKey("infected")
UNBURDENED = ConditionKey("unburdened")
UNCONSCIOUS = ConditionKey("unconscious")
WELL_FED = ConditionKey("well-fed")
# Of wounds, rest and hunger.
BLEEDING = ConditionKey("bleeding")  # its level is the Blood lost each round
BROKEN = ConditionKey("broken:{}")  # a location
DROWNED = ConditionKey("drowned")
DROWNING = ConditionKey("drowning")
HALF_DROWNED = ConditionKey("half-drowned")
RESTING = ConditionKey("resting")
STARVED = ConditionKey("starved")
WEAKENED = ConditionKey("weakened:{}")  # an attribute
# Of a fight.
AIMING = ConditionKey("aiming")
ENGAGED = ConditionKey("engaged")  # with its subject; its level is the order in which they came
FLOORED = ConditionKey("floored")
FREE_ACTION = ConditionKey("free-action")  # its subject lists the actions, with a comma between perks
HOLDING = ConditionKey("holding")  # its subject
JUMPING = ConditionKey("jumping")  # its level is the metres left, below 0 when going away
KNEELING = ConditionKey("kneeling")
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

KEY_OFFERED = Counter("offered:{}", "campaign")  # the day from which solo play stops for it again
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

ARRIVING = Counter("arriving {}", "campaign")  # zombies due at that time on the clock
LOUDEST = Counter("noise", "fight")
CALLING = Counter("calling", "round")  # they were ordered to use a Key Benefit if a blow falls short
GAVE_GROUND = Counter("gave ground", "fight")
ROUNDS_FOUGHT = Counter("rounds fought", "fight")
ATTACKED = Counter("attacked", "round")
BLOWS = Counter("flurry", "round")  # of the one Skill Action that a perk multiplies
BURSTS = Counter("burst", "round")
FOUGHT = Counter("fought", "round")
HARRYING = Counter("harrying {}", "round")  # a target's id
MAJORS_TAKEN = Counter("major", "round")
MINORS_TAKEN = Counter("minor", "round")
MOVED = Counter("moved", "round")
RECOIL = Counter("recoil", "round")
SHOTS = Counter("shots {}", "round")  # an item's id
STEPPED = Counter("stepped", "round")

FOODLESS = Counter("foodless", "campaign")  # days running
LAST_FAST = Counter("last fast", "campaign")  # a day
LOAD_BAND = Counter("load band", "campaign")
COUNSELLED = Counter("counsel", "day")
HARMED_THE_LIVING = Counter("harmed the living", "day")
LADEN = Counter("laden", "day")  # seconds
LIGHT_SLEEP = Counter("light sleep", "day")
SHORT_NIGHT = Counter("short night", "day")
TURNED_IN = Counter("turned in", "day")
WOKEN = Counter("woken", "day")
WOUNDED = Counter("wounded", "fight")
