"""Telling a fight. The words are in prose.toml."""

from deadlog.engine.core.play import Play
from deadlog.engine.rulesets.zombocalypse.figures import table
from deadlog.events.records import Character


def line(play: Play, key: str, who: Character | None, target: Character | None = None, **words: str) -> str:
    chosen: str = play.flavour(table("prose")[key])
    if words.get("place") == "torso":
        words["place"] = "ribs"
    return chosen.format(who=who, target=target, **words)
