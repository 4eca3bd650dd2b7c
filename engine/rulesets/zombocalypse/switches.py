"""The house rules and optional rules that a campaign may switch on."""

from deadlog.engine.rulebook.reference import Switch
from deadlog.engine.rulesets.zombocalypse.checks.moments import ALL_OFFERS, FEW_OFFERS
from deadlog.engine.rulesets.zombocalypse.creation import fate_reroll


def _house(name: str, text: str) -> Switch:
    return Switch(name, f"zomb.house.{name}", text, house=True)


def _optional(name: str, text: str) -> Switch:
    return Switch(name, f"zomb.optional.{name}", text)


SWITCHES = (
    _house("shallow-scratches", "Only a 1 on the die lets a scratch infect."),
    _house(
        "fear-cap", "No failed check takes more than 3 Spirit, and performances give back 2 a day at most."
    ),
    _house("clean-hit", "An attack that totals 11 or more finds a zombie's head."),
    _house("noise-per-fight", "A whole fight makes one roll for noise."),
    _house("no-bolt-from-the-blue", "No single scratch or bite empties a location that was whole."),
    _house("rest-mends", "A fed, healthy sleeper heals 1 more Blood."),
    *fate_reroll.SWITCHES,
    _optional("bid", "A tied contest goes to whoever bids more Karma, then more CP."),
    Switch(
        "socialising", "zomb.humanity.gain.socialise", "Once a day, a Wit check in company gives 1 Humanity."
    ),
    Switch(ALL_OFFERS, "zomb.all-offers", "In solo play, offer every spend that a table would."),
    _optional("broken-bones", "A disabled location may break, and take weeks to knit."),
    _optional("strafing", "Burst weapons and flamethrowers can sweep an area."),
    _optional("stopping-power", "A bullet may knock its target down."),
    Switch(
        FEW_OFFERS, "zomb.few-offers", "At a table, offer a spend only against death, maiming or infection."
    ),
)
