"""What a night at the Wall does to those who hold it, whose blows are only summed up."""

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import heart
from deadlog.engine.mechanics.changes import change_item
from deadlog.engine.rulebook.keys import AMMO
from deadlog.events.fights import Attacked
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts
from deadlog.scenarios.solo.wording import line

HORRIBLE = 3  # of the dead to each survivor


def take_fright(play: Play, dead: int) -> None:
    for who in facts.able(play.state) if dead >= HORRIBLE * len(play.state.survivors) else ():
        with play.quietly():
            heart.horrify(play, play[who], "horde")


def draw_spare(play: Play, who: Character) -> None:
    """Empty hands take the best that they carry."""
    who, benefit = play[who], play.rules.equipment.benefit
    spares = [item for item in who.items.values() if item.slot == "melee"]
    if spares and not who.readied("melee"):
        best = max(spares, key=lambda item: benefit(play.state, who, item))
        change_item(play, who, evolve(best, ready=True))


def tell_cost(play: Play, before: State) -> bool:
    """The weapons broken and the shots fired since then. True if there were shots."""
    for who in before.survivors:
        for item in who.items.values():
            if item.slot == "melee" and play[who].in_play and item.id not in play[who].items:
                play.say(line("broke-at-the-wall", who=who, item=item), "warning")
    guns = {(who.id, gun.name) for who in before.survivors if (gun := who.readied("gun"))}
    fired = [one.who for one in play.events if isinstance(one, Attacked) and (one.who, one.weapon) in guns]
    if fired:
        spent = max(len(fired), before.stock(AMMO) - play.state.stock(AMMO))
        play.say(line("posts-fire", team=[play[who] for who in dict.fromkeys(fired)], n=spent))
    return bool(fired)
