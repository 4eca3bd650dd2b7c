"""What the log keeps of a fight and its weapons."""

from deadlog.engine.core.keys import ConditionKey, Counter, StatKey
from deadlog.engine.rulebook.keys import ROUNDS

AIMING = ConditionKey("aiming")
ENGAGED = ConditionKey("engaged")  # with its subject; its level is the order in which they came
FLOORED = ConditionKey("floored")
FREE_ACTION = ConditionKey("free-action")  # its subject lists the actions
HOLDING = ConditionKey("holding")  # its subject
JUMPING = ConditionKey("jumping")  # its level is the metres left, below 0 when going away
KNEELING = ConditionKey("kneeling")

ARRIVING = Counter("arriving {}", "campaign")  # zombies due at that time on the clock
LOUDEST = Counter("noise", "fight")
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
