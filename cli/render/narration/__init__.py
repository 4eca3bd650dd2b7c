"""Events in words: the one telling that play, replay and the exports share."""

from deadlog.cli.render.narration.lines import Kind, Line, packed, styled
from deadlog.cli.render.narration.rolls import word_roll
from deadlog.cli.render.narration.teller import tell

__all__ = ["Kind", "Line", "packed", "styled", "tell", "word_roll"]
