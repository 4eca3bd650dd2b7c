"""The three ways to be lost, and the Survivor's Legacy that may follow any of them."""

from collections.abc import Iterator

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.gm.people import rules_of
from deadlog.engine.mechanics import cast, deadlines, heart, turn_order
from deadlog.engine.mechanics.changes import relieve
from deadlog.engine.rulebook.sheets import PRONOUNS
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import sheets
from deadlog.engine.rulesets.undead_survival.wording import because, line
from deadlog.engine.text.names import MAX_NAME, check_name, find, fold_name, fresh_id
from deadlog.engine.text.words import Cause, option
from deadlog.events.campaign import Bequeathed, Inherited
from deadlog.events.characters import Died, LeftPlay
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json

RULES = "undead-survival"


def die(play: Play, who: Character, cause: Cause, by: Character | None = None, *, rule: str) -> None:
    if not play[who].in_play:
        return
    relieve(play, who, keys.DYING, rule=rule)
    play.emit(Died(who=who.id, cause=cause, killer=by.id if by else "", rule=rule))
    if keys.INFECTED.on(play[who]) and not deadlines.made_sure(by):
        cast.rise(play, who, rule="undead.infection")
    _mourn(play, play[who], by)


def transform(play: Play, who: Character) -> None:
    rule, fight = "undead.transformation", play.state.fight
    play.say(line("turns", who=who), "warning", rule)
    relieve(play, who, keys.DYING, rule=rule)
    play.emit(LeftPlay(who=who.id, fate="turned", cause=because("infection"), rule=rule))
    fighting = bool(fight and who.id in fight.initiative)
    if fighting or not play.state.setup.scenario:
        changed = cast.spawn(play, "infected", name=f"Infected {who.name}"[:MAX_NAME], was=who.id)
        if fighting:
            turn_order.join(play, [changed])
    _mourn(play, play[who])


def break_down(play: Play, who: Character) -> None:
    play.say(line("breaks-down", who=who), "warning", "undead.san-breakdown")
    play.emit(
        LeftPlay(who=who.id, fate="broken", cause=because("mental-breakdown"), rule="undead.san-breakdown")
    )
    _mourn(play, play[who])


def _mourn(play: Play, who: Character, killer: Character | None = None) -> None:
    if who.side != "survivor":
        return
    if play.state.solo:
        for witness in play.state.allies(who):
            if killer is None or witness.id != killer.id:
                heart.horrify(play, witness, "gruesome", who)
    give = option("donate", line("donate", who=who))
    if play.offer(line("ask-legacy", who=who), [give], who=who):
        person = {"rules": RULES, "name": who.name, "pronoun": who.pronoun, "trade": who.kind}
        play.emit(Bequeathed(who=who.id, legacy={**person, **sheets.write(who)}, rule="undead.legacy"))


def waiting(state: State) -> Iterator[tuple[str, Json]]:
    """Other rulebooks keep their legacies in the same library."""
    for key, sheet in state.setup.legacies.items():
        if key not in state.inherited and rules_of(sheet) == RULES:
            yield key, sheet


def _read(state: State, sheet: Json, called: str) -> Character:
    who = sheets.read(sheet)
    taken = {fold_name(other.name) for other in state.characters.values()}
    # The same ready-made person may be alive in this campaign.
    names = [called] if called else [who.name, f"Old {who.name}"]
    name = next((name for name in names if fold_name(name) not in taken), None)
    if name is None:
        raise Refusal(f"There is already somebody called {names[0]}.")
    check_name(name)
    said = find(str(sheet.get("pronoun", "")), {word: word for word in PRONOUNS}, exact=True)
    trade = sheet.get("trade")
    pronoun = next((word for word in PRONOUNS if word == said), who.pronoun)
    return evolve(who, name=name, pronoun=pronoun, kind=trade if isinstance(trade, str) else "")


def inherit(play: Play, key: str, called: str = "") -> Character:
    who = _read(play.state, play.state.setup.legacies[key], called)
    play.emit(Inherited(key=key, who=fresh_id(who.name, play.state.characters), rule="undead.legacy"))
    return who


def old_friend(play: Play) -> Character | None:
    sound = []
    for key, sheet in waiting(play.state):
        try:
            _read(play.state, sheet, "")
        except Refusal as problem:
            if play.once(keys.BAD_LEGACY.about(key)):
                reason = " ".join(str(problem).split())
                play.say(line("bad-legacy", key=key, reason=reason), "warning", "undead.legacy")
        else:
            sound.append(key)
    return inherit(play, play.pick(sound, purpose="an old friend", rule="undead.legacy")) if sound else None
