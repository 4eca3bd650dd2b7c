"""The keys that this rulebook logs. Each is permanent."""

from deadlog.engine.core.keys import AttributeKey, ConditionKey, Counter, PoolKey, ScoreKey, SkillKey, StatKey

STRENGTH = AttributeKey("strength")
DEXTERITY = AttributeKey("dexterity")
CONSTITUTION = AttributeKey("constitution")
INTELLIGENCE = AttributeKey("intelligence")
PERCEPTION = AttributeKey("perception")
WILLPOWER = AttributeKey("willpower")
ATTRIBUTES = (STRENGTH, DEXTERITY, CONSTITUTION, INTELLIGENCE, PERCEPTION, WILLPOWER)

BRAWLING = SkillKey("brawling")
MARTIAL_ARTS = SkillKey("martial arts")
DODGE = SkillKey("dodge")
THROWING = SkillKey("throwing")
DASH = SkillKey("running (dash)")

LIFE = PoolKey("life")
ENDURANCE = PoolKey("endurance")
ESSENCE = PoolKey("essence")
EXPERIENCE = ScoreKey("experience")
INFECTED = ConditionKey("infected")  # at level 1 once the fever shows
DIE = StatKey("die")
TIMES = StatKey("times")

DODGES = Counter("dodges", "round")
MOBBED = Counter("mobbed", "round")
BEHIND = Counter("behind", "fight")  # the round in which they come out again
TOLD_OF_EXPERIENCE = Counter("told of experience", "campaign")
