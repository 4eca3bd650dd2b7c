"""What the log keeps of wounds, sleep and hunger."""

from deadlog.engine.core.keys import ConditionKey, Counter, SkillKey

BLEEDING = ConditionKey("bleeding")  # its level is the Blood lost each round
BROKEN = ConditionKey("broken:{}")  # a location
DROWNED = ConditionKey("drowned")
DROWNING = ConditionKey("drowning")
HALF_DROWNED = ConditionKey("half-drowned")
RESTING = ConditionKey("resting")
STARVED = ConditionKey("starved")
WEAKENED = ConditionKey("weakened:{}")  # an attribute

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

MEDICINE = SkillKey("medicine")
VETERINARY = SkillKey("veterinary")
