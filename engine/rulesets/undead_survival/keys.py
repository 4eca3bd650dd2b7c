"""The keys that this rulebook logs. Each is permanent."""

from deadlog.engine.core.keys import (
    AttributeKey,
    ConditionKey,
    Counter,
    DetailKey,
    PoolKey,
    SkillKey,
    StatKey,
)

STR = AttributeKey("str")
CON = AttributeKey("con")
DEX = AttributeKey("dex")
MS = AttributeKey("ms")
ATTRIBUTES = (STR, CON, DEX, MS)

FIREARMS = SkillKey("firearms")
WRESTLING = SkillKey("wrestling")
MELEE = SkillKey("melee")
DODGE = SkillKey("dodge")
INTUITION = SkillKey("intuition")
SCAVENGING = SkillKey("scavenging")
TECH = SkillKey("tech")
FIRST_AID = SkillKey("first aid")
SKILLS = (FIREARMS, WRESTLING, MELEE, DODGE, INTUITION, SCAVENGING, TECH, FIRST_AID)

HP = PoolKey("hp")
SAN = PoolKey("san")
FORTUNE = PoolKey("fortune")
SP = PoolKey("sp")

PASTIME = DetailKey("pastime")
PASSION = DetailKey("passion")
DEFENCE = DetailKey("defence")  # the standing order

DYING = ConditionKey("dying")  # its subject is what they are dying of
INFECTED = ConditionKey("infected")
ALTERED = ConditionKey("altered")
HALTED = ConditionKey("halted")
COMA = ConditionKey("coma")
CRISIS = ConditionKey("crisis")
LULLED = ConditionKey("lulled")
COVER = ConditionKey("cover")
OBSERVED = ConditionKey("observed")
FALLEN = ConditionKey("fallen")
STUNNED = ConditionKey("stunned")
SEQUELA = ConditionKey("sequela:{}")  # of a location
TRAUMA = ConditionKey("trauma:{}")
SURGE = ConditionKey("surge:{}")  # an active capability that is still working
JAMMED = ConditionKey("jammed:{}")  # a gun
BARRED = ConditionKey("barred:{}")  # a test that may not be tried again

DICE = StatKey("dice")
SIDES = StatKey("sides")
PLUS = StatKey("plus")
SHOTS = StatKey("shots")
HALF_UNITS = StatKey("half_units")

MAJOR_ACTIONS = Counter("major", "round")
MINOR_ACTIONS = Counter("minor", "round")
STANDING_FAST = Counter("standing fast", "fight")  # they fight back, and do not dodge
SET_UPON = Counter("set upon", "round")
STRESSED = Counter("stress", "round")
FOREWARNED = Counter("forewarned", "fight")
FIRED = Counter("shots {}", "fight")  # from a gun, since it was loaded
LET_LOOSE = Counter("let loose {}", "day")  # 1 if a hybrid may go off, and -1 if not
SAN_LOST = Counter("SAN lost", "session")
TRAUMATISED = Counter("trauma", "session")
INFECTED_FACED = Counter("infected faced", "campaign")
BAD_LEGACY = Counter("bad legacy {}", "campaign")
