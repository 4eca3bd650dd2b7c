"""What the day loop says for itself. A scenario's own words are told by telling.py."""

from pathlib import Path

from deadlog.engine.text.catalogue import Catalogue

LINES = Catalogue(Path(__file__).with_name("lines"))
line, because, odds, stake = LINES.line, LINES.because, LINES.odds, LINES.stake
