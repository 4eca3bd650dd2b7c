"""How a fight is told. `who` is the survivor, `foe` the enemy."""

from deadlog.engine.core.play import Play
from deadlog.events.records import Character

_LINES = {
    "closes": (
        "{foe} comes for {who}.",
        "{foe} turns, and picks {who}.",
        "{foe} starts toward {who}.",
    ),
    "strike": (
        "{who} steps in and lands the {weapon} square on {foe}.",
        "{who} catches {foe} across the neck with the {weapon}.",
        "{who} puts {their} weight behind the {weapon}, and {foe} staggers.",
    ),
    "shot": (
        "{who}'s shot spins {foe} half around.",
        "{who} hits {foe} high in the chest.",
    ),
    "punch": ("{who} hits {foe} with a closed fist, and feels it to the elbow.",),
    "thrown": ("The {weapon} turns once in the air and takes {foe} in the chest.",),
    "graze": ("{who} only nicks {foe}, and keeps {their} distance.", "It tugs at {foe}'s sleeve, no more."),
    "dropped": (
        "{who} gets {foe} over the left eye. It is enough.",
        "{foe} jerks, and is down before {who} has lowered {their} arm.",
    ),
    "glancing": (
        "{who} clips {foe} and backs out of reach.",
        "{who} gives ground, and only marks {foe}.",
    ),
    "miss": (
        "{who} misjudges it, and {foe} is inside {their} guard.",
        "{who}'s foot slides. {foe} does not wait.",
        "{who} swings early and finds only air.",
    ),
    "wide": (
        "It goes wide, and {foe} is on {who} before a second try.",
        "{who} snatches at it, and hits the wall. {foe} does not stop.",
    ),
    "destroyed": (
        "{who} finds the skull. {foe} folds where it stands.",
        "{who} trips {foe}, and finishes it on the floor.",
        "{foe} walks into it. {who} has to tug to get clear.",
        "{foe} takes one more step toward {who}, and drops.",
        "{who} hits {foe} once more than is needed, and it stays down.",
        "{foe} sits down against nothing and topples. {who} remembers to breathe.",
    ),
    "killed": (
        "{foe} looks at {who} in surprise, and falls.",
        "{foe} goes down. {who} does not look for long.",
    ),
    "mauled": (
        "{foe} rakes {who} down the forearm.",
        "{foe} slams {who} into the wall.",
        "{foe} gets its nails into {who}'s shoulder.",
    ),
    "raided": (
        "{foe} gets a clear line on {who}, and takes it.",
        "{foe} is quicker than {who}.",
    ),
    "grabbed": (
        "{foe} gets both fists into {who}'s coat and pulls.",
        "{foe} has {who} by the wrist, and will not be shaken off.",
        "{foe} folds its arms around {who} from behind.",
    ),
    "bitten": (
        "{foe} drags {who} in and bites down.",
        "{who} gets an arm up. {foe} closes its teeth on it.",
    ),
    "freed": (
        "The fingers come loose, and {who} is out of them.",
        "{who} tears free, and leaves a sleeve behind.",
    ),
    "dodged": (
        "{who} twists away from {foe}.",
        "{who} kicks a chair into the path of {foe}.",
    ),
}


def line(play: Play, what: str, who: Character, foe: Character, weapon: str = "") -> str:
    words = {"who": who.name, "foe": foe.name, "their": who.their, "them": who.them}
    return play.flavour(_LINES[what]).format(**words, weapon=weapon)
