"""Bringing characters and their gear into play, and taking them out of it."""

from itertools import count

from attrs import evolve

from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.mechanics import turn_order
from deadlog.engine.mechanics.changes import change_item, give_item
from deadlog.engine.rulebook.keys import WAS
from deadlog.engine.text.names import MAX_NAME, check_name, fold_name, fresh_id
from deadlog.events.characters import Joined, Removed, Rose
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Item

MAX_CHARACTERS = 300


def _enter(play: Play, who: Character) -> Character:
    if len(play.state.characters) >= MAX_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MAX_CHARACTERS} characters at once. Remove some first.")
    play.emit(Joined(character=who))
    return play[who]


def admit(play: Play, who: Character) -> Character:
    """Add somebody who has a name of their own."""
    check_name(who.name)
    if any(fold_name(other.name) == fold_name(who.name) for other in play.state.characters.values()):
        raise Refusal(f"There is already somebody called {who.name}. Give this one another name.")
    who = _enter(play, evolve(who, id=fresh_id(who.name, play.state.characters)))
    if not who.hostile:
        play.rules.sheets.joined(play, who)
    return play[who]


def arrive(play: Play, who: Character) -> Character:
    """Admit somebody at a table. Unless hidden, they join a fight that is going on."""
    who = admit(play, who)
    if play.state.fight and not who.hidden:
        turn_order.join(play, [who])
    return who


def spawn(play: Play, kind: str = "zombie", *, name: str = "", was: str = "") -> Character:
    """Add one foe as z1, z2 and so on. A hidden one is an h, so that no gap betrays it."""
    if not play.secret and was in play.state.characters and play[was].hidden:
        with play.secretly():
            return spawn(play, kind, name=name, was=was)
    with play.offstage():
        foe = play.rules.sheets.make_foe(play, kind)
    return enlist(play, foe, name=name, was=was)


def enlist(play: Play, foe: Character, *, name: str = "", was: str = "") -> Character:
    letter = "h" if play.secret else foe.side[0]
    foe_id = next(key for key in (f"{letter}{n}" for n in count(1)) if key not in play.state.characters)
    details = {**foe.details, WAS: was} if was else foe.details
    return _enter(play, evolve(foe, id=foe_id, name=name or foe_id, details=details))


def remove(play: Play, who: Somebody, *, quiet: bool = False) -> None:
    turn_order.leave(play, who)
    play.emit(Removed(who=play[who].id, quiet=quiet))


def clear_fallen_foes(play: Play) -> None:
    for foe in [who for who in play.state.characters.values() if who.hostile and who.fate]:
        remove(play, foe, quiet=True)


def rise(play: Play, who: Somebody, *, rule: str) -> None:
    """A corpse gets up. In a scenario it wanders off, and the day loop brings it back in its own time."""
    body = play[who]
    play.emit(Rose(who=body.id, rule=rule))
    if not play.state.setup.scenario:
        risen = spawn(play, name=f"Dead {body.name}"[:MAX_NAME], was=body.id)
        if play.state.fight and not body.hidden:
            turn_order.join(play, [risen])


def equip(play: Play, who: Somebody, item: Item, *, quiet: bool = False) -> Item:
    """Hand over an item, ready in place of what was in its slot unless that was better."""
    owner = play[who]
    held = owner.readied(item.slot) if item.slot else None
    benefit = play.rules.equipment.benefit
    ready = bool(item.slot) and (
        not held or benefit(play.state, owner, item) > benefit(play.state, owner, held)
    )
    if held and ready:
        change_item(play, owner, evolve(held, ready=False))
    return give_item(play, owner, evolve(item, ready=ready), quiet=quiet)
