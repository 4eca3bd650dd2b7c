"""Which foes have hold of somebody."""

from deadlog.engine.core.state import State
from deadlog.engine.rulesets import ruleset
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts


def holders(state: State, who: Character | None = None) -> list[Character]:
    """The foes that have hold of them, or of anybody."""
    grips = ruleset(state.setup.rules).combat.tracking.holders
    return [foe for one in ([who] if who else facts.present(state)) for foe in grips(state, one)]
