"""Where the day loop can stand. A scene's name is stored in the log, so it is permanent."""

from deadlog.engine.core.keys import SceneKey

DAWN = SceneKey("dawn")
FIRST_LIGHT = SceneKey("first-light")
MORNING = SceneKey("morning")
AFTERNOON = SceneKey("afternoon")
ROAD = SceneKey("road")
SCOUT = SceneKey("scout")
ARRIVE = SceneKey("arrive")
THRESHOLD = SceneKey("threshold")
APPROACH = SceneKey("approach")
CLEARED = SceneKey("cleared")
SEARCH = SceneKey("search")
SEARCHED = SceneKey("searched")
SURVIVORS = SceneKey("survivors")
SECURE = SceneKey("secure")
RETURN = SceneKey("return")
SHIFT_OVER = SceneKey("shift-over")
EVENING = SceneKey("evening")
DUSK = SceneKey("dusk")
SUPPER = SceneKey("supper")
NIGHT = SceneKey("night")
HORDE = SceneKey("horde")
SLEEP = SceneKey("sleep")

ON_THE_WAY = (ROAD, SCOUT, ARRIVE)
