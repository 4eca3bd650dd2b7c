"""Every key under which Zombieworld keeps something in the log."""

from deadlog.engine.core.keys import AttributeKey, ConditionKey, Counter, PoolKey, StatKey

BRAWN = AttributeKey("brawn")
BODY = AttributeKey("body")
BRAINS = AttributeKey("brains")
GUTS = AttributeKey("guts")
SWAY = AttributeKey("sway")
DAMAGE = AttributeKey("damage")  # the sides of a foe's die
HEALTH = PoolKey("health")

DIE = StatKey("die")
BONUS = StatKey("bonus")

ATTACKING = ConditionKey("attacking")
DOWN = ConditionKey("down")
FOLLOWER = ConditionKey("follower")
FORWARD = ConditionKey("forward:{}")  # what it is saved for
FROZEN = ConditionKey("frozen")
HELD = ConditionKey("held")
INFECTED = ConditionKey("infected")
SHAKEN = ConditionKey("shaken")
WAVERING = ConditionKey("wavering")

ANSWERED = Counter("answered", "round")  # a foe that has had its attack
STEPPED_IN = Counter("stepped in", "round")
PATCHED_UP = Counter("patched up", "day")
FIGHT_ORDER = Counter("7-9", "fight")  # a place in combat.ORDERS
STANDING_ORDER = Counter("7-9", "campaign")
TRIED_IN_FIGHT = Counter("{}", "fight")  # Read or Apply Knowledge, by its rule
TRIED_TODAY = Counter("{}", "day")
