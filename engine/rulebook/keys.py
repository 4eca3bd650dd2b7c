"""The keys that more than one rulebook, or a rulebook and the day loop, must agree on."""

from deadlog.engine.core.keys import ConditionKey, Counter, DetailKey, StatKey, StoreKey, WorkKey

FOOD = StoreKey("food")  # in meals
AMMO = StoreKey("ammo")
MATERIALS = StoreKey("materials")
MEDKITS = StoreKey("medkits")
FUEL = StoreKey("fuel")
BOOKS = StoreKey("books")
DOSES = StoreKey("doses")
DRINK = StoreKey("drink")
RUMOR = StoreKey("rumor")
STORES = (FOOD, AMMO, MATERIALS, MEDKITS, FUEL, BOOKS, DOSES, DRINK, RUMOR)

WALL = WorkKey("wall")
ALARM = WorkKey("alarm")
TRAPS = WorkKey("traps")
BEDS = WorkKey("beds")
INFIRMARY = WorkKey("infirmary")
RADIO = WorkKey("radio")
GARDEN = WorkKey("garden")
WORKS = (WALL, ALARM, TRAPS, BEDS, INFIRMARY, RADIO, GARDEN)

WAS = DetailKey("was")  # the id of whoever a zombie was in life
PERSON = DetailKey("person")  # their id in the scenario
ROLE = DetailKey("role")
WANT = DetailKey("want")
GRUDGE = DetailKey("grudge")
GROUPS = DetailKey("groups")  # joined by "; "
WEARS = DetailKey("wears")

BREED = DetailKey("breed")  # a homebrew foe's own name for its kind
LIKE = DetailKey("homebrew")  # its id there
BEHAVIOURS = DetailKey("behaviours")
SCREAMS = Counter("screams", "fight")

ARMOUR = StatKey("armour")
ROUNDS = StatKey("ammo")
TREATED = Counter("treated", "day")

HUNGRY = ConditionKey("hungry")
ILL = ConditionKey("ill")
RISING = ConditionKey("rising")
DEADLINE = ConditionKey("clock:{}")  # of another condition
SCAR = ConditionKey("scar:{}")
GM_MARK = ConditionKey("mark:{}")
PRACTICE = Counter("practice:{}", "campaign")  # at a task, since they last got better at it
