"""The Diary: a page after each game session, and the one good thing that it makes true."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Text, Verb, Who, Word
from deadlog.engine.mechanics.changes import change_complications, change_store, refill
from deadlog.engine.rulesets.zombocalypse.character import skills
from deadlog.engine.rulesets.zombocalypse.character.body import die, roll_of
from deadlog.engine.rulesets.zombocalypse.character.modifiers import CATALOGUE, forbidden
from deadlog.engine.rulesets.zombocalypse.checks.moments import in_party, party
from deadlog.engine.rulesets.zombocalypse.economy import advancement
from deadlog.engine.rulesets.zombocalypse.health import healing
from deadlog.engine.rulesets.zombocalypse.morale import bond_changes, humanity, spirit
from deadlog.engine.text.names import counted
from deadlog.events.characters import PointsGained
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json, Option

BIG_TABLE = 5
_ROLLED = {"blood": "guts", "spirit": "brains", "humanity": "wit", "rumor": "wit"}
EFFECTS = (*_ROLLED, "cp", "karma", "complication", "relationship")
_CAUSE = "the diary"


def _too_soon(state: State, effect: str) -> bool:
    """Not twice on one page, nor on two pages running."""
    last = state.tally("", f"diary {effect}", "campaign")
    return bool(last) and last >= state.tally("", "diary pages", "campaign") - 1


def _come_true(play: Play, effect: str, who: Character) -> bool:
    """False when there was nothing for it to change."""
    rule = f"zomb.diary.{effect}"
    if effect == "karma":
        return bool(refill(play, PointsGained, who, "karma", 1, rule=rule, cause=_CAUSE))
    if effect == "complication":
        return bool(change_complications(play, -1, rule=rule, cause=_CAUSE))
    amount = roll_of(play, who, _ROLLED[effect], purpose=f"Diary: {effect.title()}", rule=rule)
    if effect == "blood":
        return bool(healing.mend(play, who, amount, rule=rule, cause=_CAUSE))
    if effect == "spirit":
        return bool(spirit.restore(play, who, amount, rule=rule, cause=_CAUSE))
    if effect == "humanity":
        humanity.shift(play, who, amount, rule="zomb.humanity.gain.diary", cause=_CAUSE)
    else:
        change_store(play, "rumor", amount, rule=rule, cause=_CAUSE)
    return True


def _use(play: Play, effect: str) -> None:
    play.tally("", "diary effects", "campaign", -1)
    play.set_tally("", f"diary {effect}", "campaign", play.state.tally("", "diary pages", "campaign"))


def _entries(state: State, writers: list[Character]) -> dict[str, tuple[Character, str]]:
    """What a solo party could write, each for whoever needs it most, the most needed first."""
    hurt, low = max(writers, key=healing.mendable), max(writers, key=spirit.missing)
    unlucky = min(writers, key=lambda who: who.pools["karma"].now - who.pools["karma"].max)
    cold = min(writers, key=lambda who: who.scores["humanity"])
    talker = max(writers, key=lambda who: die(who, "wit"))
    spent = unlucky.pools["karma"].max - unlucky.pools["karma"].now
    entries = [
        (spirit.missing(low), "spirit", low, f'"{low.name} laughed today." (d{die(low, "brains")} Spirit)'),
        (
            healing.mendable(hurt),
            "blood",
            hurt,
            f'"{hurt.name} is on the mend." (d{die(hurt, "guts")} Blood)',
        ),
        (2 * spent, "karma", unlucky, f'"{unlucky.name} is due some luck." (1 Karma)'),
        (
            state.complications // 2,
            "complication",
            talker,
            '"They seem slower lately." (the GM loses a point)',
        ),
        (2, "rumor", talker, f'"We know these streets now." (d{die(talker, "wit")} Rumor)'),
        (1, "humanity", cold, f'"{cold.name} is kinder than it looks." (d{die(cold, "wit")} Humanity)'),
    ]
    entries.sort(key=lambda entry: -entry[0])
    return {
        effect: (who, text) for need, effect, who, text in entries if need and not _too_soon(state, effect)
    }


def open_page(play: Play) -> None:
    state = play.state
    writers = [who for who in party(state) if not forbidden(who, "reading")]
    if not writers:
        return
    effects = 1 + (not state.solo and len(party(state)) >= BIG_TABLE)
    play.tally("", "diary pages", "campaign")
    play.set_tally("", "diary effects", "campaign", effects)
    if not state.solo:
        play.say(
            f"Once the players have written a page, `diary` gives {counted(effects, 'effect')}.",
            rule="zomb.diary",
        )
        return
    entries = dict(list(_entries(play.state, writers).items())[:4])
    options = [Option(effect, text) for effect, (_, text) in entries.items()]
    effect = play.ask("They write up the week in the diary, and underline one line.", options)
    _use(play, effect)
    with play.quietly(False):
        _come_true(play, effect, entries[effect][0])


def _diary(
    play: Play, what: str, who: Character, fact: str = "", on: str = "", with_: Character | None = None
) -> None:
    if play.state.tally("", "diary effects", "campaign") <= 0:
        raise Refusal("The diary has given all that it can until the next `endsession`.")
    if _too_soon(play.state, what):
        raise Refusal("The diary cannot give the same thing twice on a page, or on two pages running.")
    for one in filter(None, (who, with_)):
        if why := forbidden(one, "reading"):
            raise Refusal(f"{one.name} {why}, and has no part in the diary.")
    _use(play, what)
    if fact:
        play.say(f"Underlined in the diary: {fact}", rule="zomb.diary")
    if what == "cp":
        if not on:
            raise Refusal(f"Say what the CP is for: diary cp {who.id} on SKILL, or a perk or a flaw.")
        advancement.earmark(play, who, on)
        name = CATALOGUE.traits[on].name if on in CATALOGUE.traits else skills.label(on)
        play.say(f"{who.name} has 1 CP set aside for {name}.", rule="zomb.diary.cp")
    elif what == "relationship":
        if with_ is None or with_.id == who.id:
            raise Refusal(f"Gossip takes two: diary relationship {who.id} with WHO")
        bond_changes.gossip(play, who, with_)
    elif not _come_true(play, what, who):
        raise Refusal("That would change nothing. Choose another effect, or somebody else.")


def _goals(state: State, args: Json) -> dict[str, str]:
    numbers = (*skills.ATTRIBUTES, *advancement.SECONDARY_PRICES, "humanity")
    return {name: key for name, key in advancement.purchases(state, args).items() if key not in numbers}


VERBS = (
    Verb(
        "diary",
        _diary,
        (
            Word("what", EFFECTS),
            Who("who", in_party),
            Word("on", _goals, keyed=True),
            Who("with_", in_party, keyed=True),
            Text("fact", optional=True),
        ),
        "After `endsession`, take the effect of the players' page, with the fact that they underlined.",
        advancement.TOPIC,
        example="diary spirit mara we slept dry for once",
    ),
)
