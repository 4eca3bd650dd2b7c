"""What the story does to people's hearts. Under a rulebook that lacks the part, nothing happens."""

from deadlog.engine.core.play import Play
from deadlog.engine.rulebook.vocabulary import Comfort, Deed, Horror
from deadlog.engine.text.words import Cause
from deadlog.events.records import Character


def horrify(play: Play, who: Character, horror: Horror, about: Character | None = None) -> None:
    if play.rules.morale:
        play.rules.morale.horrify(play, who, horror, about)


def hearten(play: Play, who: Character, comfort: Comfort) -> None:
    if play.rules.morale:
        play.rules.morale.hearten(play, who, comfort)


def weigh_deed(play: Play, who: Character, deed: Deed, victim: Character | None = None) -> None:
    if play.rules.conscience:
        play.rules.conscience.weigh_deed(play, who, deed, victim)


def shift_bond(play: Play, who: Character, other: Character, by: int) -> None:
    if play.rules.bonds:
        play.rules.bonds.shift(play, who, other, by)


def reward(play: Play, who: Character, feat: Cause) -> None:
    if play.rules.growth:
        play.rules.growth.reward(play, who, feat)
