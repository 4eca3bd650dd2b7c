"""Everything that the day loop keeps in the log under a name. Each name is permanent."""

from deadlog.engine.core.keys import Counter, Key


class Mark(Key):
    """Something that is known of a survivor. A scenario may give marks of its own."""


class Flag(Key):
    """A memory that the day loop keeps for itself."""


# Settings
NO_TENDING = Counter("no-tending", "campaign")
BLOW_BY_BLOW = Counter("blow-by-blow", "campaign")
OTHER_PACE = Counter("other-pace", "campaign")  # orders or not, against what the scenario says

# The day
SHIFTS = Counter("shifts", "day")
MISSIONS = Counter("missions", "day")
PROGRESS = Counter("progress", "day")
IMPROVEMENTS = Counter("improvements", "day")
MEALS = Counter("meals", "day")
WAKINGS = Counter("wakings", "day")
NEWS = Counter("news", "day")  # Rumor found, where there is a limit

# A shift at home, by its number
LEADS_FOUND = Counter("leads-found:{}", "day")
LEADS_UNTOLD = Counter("leads-untold:{}", "day")
LEADS_NONE = Counter("leads-none:{}", "day")
BUILD_NONE = Counter("build-none:{}", "day")

# A work of the sanctuary
BUILT = Counter("built", "campaign")  # Build Points toward its next unit
FINISHED = Counter("finished", "campaign")  # the day

# A place
CLEARED = Counter("cleared", "campaign")
STIRRED = Counter("stirred", "campaign")  # the dead that the team ran from there
LOOKS = Counter("looks", "campaign")  # its own dead have been met
DISTRICT = Counter("district", "campaign")  # among the scenario's, from 1, where it was left to chance
CALLED = Counter("called", "day")

# The town. A district is given by its place among the scenario's, from 1.
SWARM = Counter("swarm", "campaign")
NOISE = Counter("noise", "campaign")  # where the last shots were fired
BLOCKED = Counter("blocked:{}", "campaign")  # a route
LAST_HORDE = Counter("last-horde", "campaign")  # the day
DANGER = Counter("danger", "day")  # added to Threat, for where the party is

# A mission
DEAD = Counter("dead", "day", owner="mission")
CREPT = Counter("crept", "day", owner="mission")
SEARCHES = Counter("searches", "day", owner="mission")
HAUL = Counter("haul", "day", owner="mission")

# A fight
WAITING = Counter("waiting", "fight")  # the second half of the dead
BARRED = Counter("barred", "fight")
GUNS = Counter("guns", "fight")
CHOSEN = Counter("chosen", "fight")
DECIDED = Counter("decided", "round")
CAME_HURT = Counter("came-hurt", "fight")
WARNED = Counter("warned", "fight")  # the mark of a survivor's last peril
ORDERING = Counter("ordering", "round")  # the player is changing this survivor's order
ORDERS_GIVEN = Counter("orders-given", "fight")
ORDERED = Counter("ordered", "round")  # the serial number of a survivor's order, which these two repeat
ORDER = Counter("order:{}", "round")
TARGET = Counter("target:{}", "round")
QUARRY = Counter("quarry:{}", "fight")  # a special one that this survivor was last told to go for
HELD_THEN = Counter("held-then", "round")  # how many of the team, when the order was given
RESCUING = Counter("rescuing", "round")  # its target had hold of somebody
DRAGGED = Counter("dragged", "fight")  # to the way out
FIGHTING_ON = Counter("fighting-on", "fight")  # without orders, until there is news
WATCHING = Counter("watching", "round")  # the player has played it
KILLS_UNTOLD = Counter("kills-untold", "fight")
SHOTS = Counter("shots-fired", "fight")
PARLEYED = Counter("parleyed:{}", "fight")
SPOKE = Counter("spoke", "round")  # in place of their turn
YIELDED = Counter("yielded", "fight")

# Pressure
THREAT = Counter("threat", "campaign")
HORDE = Counter("horde", "campaign")  # added to the next one
HORDE_CAME = Counter("horde-came", "day")
SIEGE_GUNS = Counter("siege-guns", "day")
SIEGE_ASKED = Counter("siege-asked", "day")

# A siege at several posts
POST_STRENGTH = Counter("post-strength:{}", "day")
POST_DEAD = Counter("post-dead:{}", "day")
POSTED = Counter("posted", "day")  # the post's place among the scenario's, from 1; 0 is the reserve
ELSEWHERE = Counter("elsewhere", "day")  # not yet at the breach
WAVE = Counter("wave", "day")
WAVES = Counter("waves", "day")
TO_COME = Counter("to-come", "day")
PRESS = Counter("press", "day")
NEXT_PRESS = Counter("next-press", "day")
FALLEN_BACK = Counter("fallen-back", "day")
STRAYS = Counter("strays", "day")
WAVE_SPECIAL = Counter("wave-special", "day")
SPENT = Counter("spent:{}", "day")  # the last wave that a defence was used on
USED_UP = Counter("used-up:{}", "campaign")  # a defence that can be spent only once
HORDE_WATCHED = Flag("horde-watched")  # a story may remember it, in place of scouting
LAST_SCOUTED = Counter("last-scouted", "campaign")  # the day
BREACHES = Counter("breaches", "campaign")

# Special dead and finds
SPECIAL = Counter("special", "campaign")  # of a place
ROUSED = Counter("roused", "day")
RUMMAGED = Counter("rummaged", "campaign")  # a place has given up its find
FOUND = Counter("found:{}", "campaign")

# Stories
EVENT = Counter("event:{}", "campaign")
EVENT_TODAY = Counter("event:{}", "day")
CAST = Counter("cast:{}", "campaign")
STORIES = Counter("stories", "day")
TROUBLE = Counter("trouble", "day")
LAST_TROUBLE = Counter("last-trouble", "campaign")  # its place among the scenario's events
TOLD = Counter("told:{}", "campaign")  # variants of a passage that have had their turn
REHEARSED = Counter("rehearsed", "campaign")
ENDING = Flag("end:")
RECALL = Flag("recall:")

# A dealt start
DEALT = Counter("dealt:{}", "campaign")  # a card, and its pile
RETURNED = Counter("returned:{}", "campaign")  # somebody from an earlier campaign

# People
MARKED = Counter("marked:{}", "campaign")
BOND = Counter("bond:{}", "campaign")  # under a rulebook that keeps none
PASSED = Counter("passed:{}", "campaign")
MOURNED = Counter("mourned", "campaign")
WANDERING = Counter("wandering", "campaign")  # the day that they were left
TIE = Counter("tie:{}", "campaign")  # the name of a pair's bond
NEXT_GRUDGE = Counter("next-grudge", "campaign")  # the first day on which another may come out
TALKED = Counter("talked", "campaign")
EVENING_SPENT = Counter("evening-spent", "day")
LEARNT = Counter("learnt:{}", "campaign")  # levels of a skill or an attribute
GROWN = Counter("grown", "day")
CONFIDED = Mark("confided")
NEWCOMER = Mark("newcomer")
WATCHED = Mark("watched")
HIDING = Mark("hiding")
AT_REST = Mark("at-rest")
