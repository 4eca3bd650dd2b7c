"""Who holds what against whom."""

from deadlog.engine.core.keys import DetailKey
from deadlog.engine.rulebook.keys import GM_MARK, GROUPS
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.text.names import fold_name
from deadlog.events.errors import Refusal, did_you_mean
from deadlog.events.records import Character

CATEGORIES = (
    "race", "nationality", "religion", "orientation", "age", "gender", "occupation", "status",
    "education", "political", "other",
)  # fmt: skip
BETWEEN = "; "  # several prejudices, or groups, in one of a character's details


def read(text: str) -> str:
    """A prejudice as it is kept: "looters", or "occupation: soldiers"."""
    category, colon, target = (" ".join(part.split()) for part in text.replace(";", ",").rpartition(":"))
    category = fold_name(category).removeprefix("sexual ")
    if colon and category not in CATEGORIES:
        hint = did_you_mean(category, CATEGORIES) or f" There is {', '.join(CATEGORIES)}."
        raise Refusal(f'There is no category of prejudice called "{category[:40]}".{hint}')
    if not fold_name(target):
        raise Refusal("A prejudice names some kind of people, such as looters.")
    return f"{category}: {target}" if colon else target


def listed_in(who: Character, detail: DetailKey) -> list[str]:
    return [one for one in detail.of(who).split(BETWEEN) if one]


def _stem(group: str) -> str:
    return fold_name(group.rpartition(":")[2]).removeprefix("the ").removesuffix("s")


def belongs(who: Character, group: str) -> bool:
    """By their trade, by the groups on their sheet, or by a mark that the GM gave them."""
    marks = (key for key in who.conditions if key.startswith(GM_MARK.about("")))
    bitten = (infection := keys.INFECTED.on(who)) is not None and not infection.secret
    groups = (who.kind, *listed_in(who, GROUPS), *marks, *["bitten"] * bitten)
    return any(_stem(one) == _stem(group) for one in groups if one)


def against(who: Character, other: Character) -> bool:
    return who.id != other.id and any(belongs(other, group) for group in listed_in(who, keys.PREJUDICE))
