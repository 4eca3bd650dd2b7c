"""From a prep file to what a log can hold, with every fault in it."""

from pathlib import Path

from deadlog.engine.core.play import Play
from deadlog.engine.homebrew.model import Homebrew, gathered
from deadlog.engine.text.files import clean_text, read_toml
from deadlog.events.errors import Faults
from deadlog.events.records import Json
from deadlog.scenarios.script.homebrew_checks import HomebrewChecker, with_fallbacks
from deadlog.scenarios.script.includes import Includes
from deadlog.scenarios.script.shape import drop_incomplete


def read_prep(path: Path) -> Json:
    faults: list[str] = []
    whole = Includes(Homebrew, path, faults).merged(read_toml(path, what="prep file"))
    whole = drop_incomplete(whole, Homebrew, "", faults)
    if not faults and not any(whole.values()):
        faults.append("it is empty: a prep file has sections such as [foes.bloater] and [handouts.rota]")
    return {"source": clean_text(path.name), "prep": with_fallbacks(whole), "faults": faults}


def check(play: Play, file: Json) -> None:
    """It may use what the campaign has from its scenario and from other files."""
    state = play.state
    others = (prep for source, prep in state.prep.items() if source != file["source"])
    checker = HomebrewChecker(gathered(state.setup.script, *others, file["prep"]), (play.rules.id,))
    checker.check(gathered(file["prep"]))
    if faults := [*file["faults"], *checker.faults]:
        raise Faults(file["source"], dict.fromkeys(faults))
