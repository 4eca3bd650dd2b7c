"""Everything that Zombieworld says, by key. The words are in lines/."""

from pathlib import Path

from deadlog.engine.text.catalogue import Catalogue

LINES = Catalogue(Path(__file__).with_name("lines"))
line, because, odds, stake, peril = LINES.line, LINES.because, LINES.odds, LINES.stake, LINES.peril
