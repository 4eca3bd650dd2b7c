"""The Diary: a page after each game session, and the one good thing that it makes true."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Text, Verb, Who, Word
from deadlog.engine.mechanics.changes import change_complications, change_store, refill
from deadlog.engine.rulebook.keys import RUMOR
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import skills
from deadlog.engine.rulesets.zombocalypse.character.body import die, roll_of, spent
from deadlog.engine.rulesets.zombocalypse.character.modifiers import CATALOGUE, forbidden
from deadlog.engine.rulesets.zombocalypse.checks.moments import in_party, party
from deadlog.engine.rulesets.zombocalypse.economy import advancement
from deadlog.engine.rulesets.zombocalypse.health import healing
from deadlog.engine.rulesets.zombocalypse.morale import bond_changes, humanity, spirit
from deadlog.engine.rulesets.zombocalypse.wording import because, line, stake
from deadlog.engine.text.words import option
from deadlog.events.characters import PointsGained
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json, Option

BIG_TABLE = 5
_ROLLED = {"blood": keys.GUTS, "spirit": keys.BRAINS, "humanity": keys.WIT, "rumor": keys.WIT}
EFFECTS = (*_ROLLED, "cp", "karma", "complication", "relationship")
# The line and the stake of each that solo play offers.
_WORDS = {
    "spirit": ("diary-spirit", "spirit-die"),
    "blood": ("diary-blood", "blood-die"),
    "karma": ("diary-karma", "karma-back"),
    "complication": ("diary-complication", "complication-down"),
    "rumor": ("diary-rumor", "rumor-die"),
    "humanity": ("diary-humanity", "humanity-die"),
}


def _too_soon(state: State, effect: str) -> bool:
    """Not twice on one page, nor on two pages running."""
    last = state.count(keys.DIARY_GAVE.about(effect))
    return bool(last) and last >= state.count(keys.DIARY_PAGES) - 1


def _come_true(play: Play, effect: str, who: Character) -> bool:
    """False when there was nothing for it to change."""
    rule, cause = f"zomb.diary.{effect}", because("diary")
    if effect == "karma":
        return bool(refill(play, PointsGained, who, keys.KARMA, 1, rule=rule, cause=cause))
    if effect == "complication":
        return bool(change_complications(play, -1, rule=rule, cause=cause))
    amount = roll_of(play, who, _ROLLED[effect], purpose=f"Diary: {effect.title()}", rule=rule)
    if effect == "blood":
        return bool(healing.mend(play, who, amount, rule=rule, cause=cause))
    if effect == "spirit":
        return bool(spirit.restore(play, who, amount, rule=rule, cause=cause))
    if effect == "humanity":
        humanity.shift(play, who, amount, rule="zomb.humanity.gain.diary", cause=cause)
    else:
        change_store(play, RUMOR, amount, rule=rule, cause=cause)
    return True


def _use(play: Play, effect: str) -> None:
    play.add(keys.DIARY_EFFECTS, -1)
    play.set(keys.DIARY_GAVE.about(effect), play.state.count(keys.DIARY_PAGES))


def _entries(state: State, writers: list[Character]) -> dict[str, Character]:
    """What a solo party could write, each for whoever needs it most, the most needed first."""
    hurt, low = max(writers, key=healing.mendable), max(writers, key=spirit.missing)
    unlucky = max(writers, key=lambda who: spent(who, keys.KARMA))
    talker = max(writers, key=lambda who: die(who, keys.WIT))
    entries = [
        (spirit.missing(low), "spirit", low),
        (healing.mendable(hurt), "blood", hurt),
        (2 * spent(unlucky, keys.KARMA), "karma", unlucky),
        (state.complications // 2, "complication", talker),
        (2, "rumor", talker),
        (1, "humanity", min(writers, key=keys.HUMANITY.of)),
    ]
    entries.sort(key=lambda entry: -entry[0])
    return {effect: who for need, effect, who in entries if need and not _too_soon(state, effect)}


def _entry(effect: str, who: Character) -> Option:
    (words, gain), amount = _WORDS[effect], die(who, _ROLLED[effect]) if effect in _ROLLED else 1
    return option(effect, line(words, who=who).noting(stake(gain, amount)))


def open_page(play: Play) -> None:
    state = play.state
    writers = [who for who in party(state) if not forbidden(who, "reading")]
    if not writers:
        return
    effects = 1 + (not state.solo and len(party(state)) >= BIG_TABLE)
    play.add(keys.DIARY_PAGES)
    play.set(keys.DIARY_EFFECTS, effects)
    if not state.solo:
        play.say(line("diary-open", effects=effects), rule="zomb.diary")
        return
    entries = _entries(play.state, writers)
    effect = play.ask(line("diary-choice"), [_entry(*entry) for entry in entries.items()][:4])
    _use(play, effect)
    with play.quietly(False):
        _come_true(play, effect, entries[effect])


def _diary(
    play: Play, what: str, who: Character, fact: str = "", on: str = "", with_: Character | None = None
) -> None:
    if play.state.count(keys.DIARY_EFFECTS) <= 0:
        raise Refusal("The diary has given all that it can until the next `endsession`.")
    if _too_soon(play.state, what):
        raise Refusal("The diary cannot give the same thing twice on a page, or on two pages running.")
    for one in filter(None, (who, with_)):
        if why := forbidden(one, "reading"):
            raise Refusal(f"{one.name} {why}, and has no part in the diary.")
    _use(play, what)
    if fact:
        with play.secretly(who.hidden):
            play.say(line("diary-fact", fact=fact), rule="zomb.diary")
    if what == "cp":
        if not on:
            raise Refusal(f"Say what the CP is for: diary cp {who.id} on SKILL, or a perk or a flaw.")
        play.add(advancement.earmarked(who, on))
        name = CATALOGUE.traits[on].name if on in CATALOGUE.traits else skills.label(on)
        play.say(line("diary-cp", who=who, name=name), rule="zomb.diary.cp")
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
    ),
)
