"""How a fight is told. `who` is the human and `foe` the enemy."""

from deadlog.engine.core.play import Play
from deadlog.events.records import Character

_LINES = {
    "miss": ("{who} swings at {foe} and hits nothing.", "{who} is a foot short of {foe}."),
    "wide": ("{who} fires. Plaster jumps, well clear of {foe}.", "{who}'s shot goes by {foe}."),
    "clatters": ("It turns over once in the air, and clatters down somewhere behind {foe}.",),
    "second blow": (
        "{foe} was already broken. {who} finishes it.",
        "{who} goes for the same place again, and this time {foe} stays down.",
    ),
    "jam": ("{who} pulls the trigger and gets a click.", "{who}'s gun locks half open."),
    "keep at bay": (
        "{who} gets a forearm under the jaw of {foe} and holds it off.",
        "{who} keeps {foe} at arm's length, just.",
    ),
    "push back": ("{who} drives {foe} back a step.", "{who} plants a boot on {foe} and shoves."),
    "floored": ("{foe} goes over backward, and at once starts getting up.",),
    "blow": (
        "{who} hits {foe} hard. It comes on, but slower.",
        "{who} cracks something in {foe}, and it drags.",
    ),
    "crippled": ("{who} takes a leg from under {foe}. It crawls.",),
    "maimed": ("{who} takes an arm off {foe} at the elbow. It reaches with the other.",),
    "disembowelled": ("{who} opens {foe} across the middle. It trips on what falls out.",),
    "killing blow": (
        "{who} puts it through the skull. {foe} drops like a coat off a hook.",
        "One blow from {who}, in the right place, and {foe} is only a body.",
        "{foe} is still reaching for {who} when its knees go.",
        "{who} lets {foe} come the last step, and does not miss.",
        "{who} catches {foe} behind the ear, and it goes down all in one piece.",
    ),
    "head shot": (
        "{who} fires once. {foe} sits down and tips over.",
        "{who}'s shot takes {foe} above the eye.",
    ),
    "severed": (
        "{who} takes the head clean off {foe}. It lands face up, and the jaw is still working.",
        "{who} cuts through the neck. {foe} falls one way and the head rolls another, biting.",
        "{who} swings flat, and {foe} is a head shorter. The head has not noticed.",
    ),
    "crushed": (
        "{who} brings a heel down, twice, and the jaw stops.",
        "{who} pins the head with a boot and makes it stop.",
        "{who} sees to the head, looking somewhere else.",
    ),
    "wounded": ("{foe} cries out and doubles over.", "It tells. {foe} staggers."),
    "gropes": ("{foe} grabs for {who} and gets air.", "{foe} snaps an inch from {who}."),
    "shoves": ("{foe} walks into {who} and bears {them} backward.",),
    "grapple": (
        "{foe} gets a fist in {who}'s hair and does not let go.",
        "{foe} has {who} by the arm, and leans in.",
        "{foe} wraps itself around {who}'s legs.",
    ),
    "bite": (
        "{foe} gets its teeth into {who}'s hand. It is such a small wound.",
        "{foe} bites {who} above the wrist.",
    ),
    "major bite": (
        "{foe} tears into the side of {who}'s neck.",
        "{foe} takes a piece out of {who}'s shoulder.",
    ),
    "freed": ("{who} is loose.", "The grip goes, and {who} scrambles clear."),
    "rises": ("{foe} gets back to its feet.",),
    "aims": ("{foe} stops and watches {who}, choosing its moment.",),
    "confusion": ("{foe} loses {who} for a moment, and slows.",),
    "no frenzy": ("{foe} keeps to its shuffle.",),
    "frenzy": (
        "{foe} begins to shake, and then it is moving much too fast.",
        "{foe} catches the smell of {who}, and breaks into a run.",
        "Something wakes in {foe}. The shuffle is gone.",
        "{foe} screams at {who} with no breath in it, and charges.",
    ),
    "lunge": ("{foe} throws itself at {who}.",),
    "falls": ("{foe} goes past {who} and lands on its face.",),
}
_FILLER = {
    "miss",
    "wide",
    "keep at bay",
    "push back",
    "floored",
    "blow",
    "gropes",
    "shoves",
    "rises",
    "aims",
    "confusion",
    "no frenzy",
    "falls",
    "lunge",
}


def tell(
    play: Play, what: str, who: Character, foe: Character, result: str = "", *, matters: bool = False
) -> None:
    """A table is also told the `result`: the row that the die came to."""
    text = play.flavour(_LINES[what]).format(who=who.name, foe=foe.name, them=who.them)
    text = f"{result.capitalize()}. {text}" if result and not play.state.solo else text
    (play.detail if what in _FILLER and not matters else play.say)(text)
