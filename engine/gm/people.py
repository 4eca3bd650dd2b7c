"""Who is at the table: adding, spawning, revealing and removing characters."""

from pathlib import Path
from typing import get_args

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import File, Flag, Name, Number, Verb, Who, Word, anyone
from deadlog.engine.homebrew import making
from deadlog.engine.homebrew.model import homebrew_of
from deadlog.engine.mechanics import cast, turn_order
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.rulebook.sheets import COMMON_FIELDS, PRONOUNS, SheetReader
from deadlog.engine.rulebook.vocabulary import Concept, Role
from deadlog.engine.text.catalogue import because, line, reason
from deadlog.engine.text.files import read_toml
from deadlog.engine.text.names import check_name, find, fold_name
from deadlog.events.base import GM_WORD
from deadlog.events.characters import ChangedSides, Renamed, Revived
from deadlog.events.errors import Faults, Refusal
from deadlog.events.records import Character, Item, Json, Side

ROLES: tuple[Role, ...] = get_args(Role)


def load_sheet(path: Path) -> Json:
    if sheet := read_toml(path, what="character sheet"):
        return sheet
    raise Refusal(f"Cannot read the character sheet {path}: it is empty.")


def rules_of(sheet: Json) -> str:
    """The rulebook that a sheet names, or nothing."""
    named = next((value for key, value in sheet.items() if fold_name(key) == "rules"), "")
    return fold_name(str(named)).replace(" ", "-")


def add(play: Play, sheet: Json, npc: bool = False, as_: str = "") -> None:
    if rules_of(sheet) not in ("", play.rules.id):
        raise Refusal(f"That sheet is for {rules_of(sheet)}, and this campaign plays {play.rules.id}.")
    common = SheetReader({key: value for key, value in sheet.items() if fold_name(key) in COMMON_FIELDS}, ())
    common.faults.clear()  # the ruleset reports a missing name
    said = common.text("pronoun").split("/")[0] or "they"
    pronoun = common.known("pronoun", said, PRONOUNS, "pronoun")
    trade, gear = common.text("trade"), common.words("gear")
    try:
        who = play.rules.sheets.read(play, sheet)
    except Faults as error:
        common.faults[:0] = error.faults
    common.finish()
    who = evolve(
        who,
        name=as_ or who.name,
        kind=trade or who.kind,
        side="npc" if npc else who.side,
        pronoun=next(known for known in PRONOUNS if known == pronoun),
    )
    who = cast.arrive(play, who)
    for name in gear:
        cast.equip(play, who, _listed_item(play, name), quiet=True)


def _listed_item(play: Play, listed: str) -> Item:
    """A sheet writes a thing with a name of its own as "Betty (axe)"."""
    catalogue = {name: name for name in play.rules.equipment.catalogue()}
    name, _, like = listed.removesuffix(")").rpartition(" (")
    if name and (kind := find(like, catalogue, exact=True)):
        own = find(name, making.own_gear(play.state), exact=True)
        return evolve(making.make_item(play.rules, play.state, own or kind), name=name)
    return making.make_item(play.rules, play.state, find(listed, catalogue, exact=True) or listed)


def _as_listed(rules: Ruleset, item: Item) -> str:
    if not making.first_known([item.kind], rules.equipment.catalogue()):
        return item.name
    usual = (rules.equipment.make(name) for name in making.gear_names(rules))
    return (
        item.kind
        if any((one.name, one.kind) == (item.name, item.kind) for one in usual)
        else f"{item.name} ({item.kind})"
    )


def export_sheet(rules: Ruleset, who: Character) -> dict[str, object]:
    """A sheet that `add` reads back."""
    gear = [_as_listed(rules, item) for item in who.items.values()]
    common = {"rules": rules.id, "name": who.name, "pronoun": who.pronoun, "trade": who.kind, "gear": gear}
    return {**{key: value for key, value in common.items() if value}, **rules.sheets.write(who)}


def _build(play: Play, name: str) -> None:
    if any(fold_name(other.name) == fold_name(name) for other in play.state.characters.values()):
        raise Refusal(f"There is already somebody called {name}. Give this one another name.")
    cast.arrive(play, play.rules.sheets.build(play, name))


def _random(play: Play, name: str = "", role: Role | None = None, npc: bool = False) -> None:
    taken = {who.name for who in play.state.characters.values()}
    free = [spare for spare in _SPARE_NAMES if spare not in taken]
    if not name and not free:
        raise Refusal("The spare names have run out. Give this one a name: random NAME.")
    name = name or play.pick(free, purpose="a name", rule=GM_WORD)
    role = role or play.pick([role for role in ROLES if role != "ward"], purpose="a role", rule=GM_WORD)
    with play.offstage():
        who = play.rules.sheets.make_survivor(play, Concept(name, role, role))
    cast.arrive(play, evolve(who, side="npc") if npc else who)


_SPARE_NAMES = (
    "Ash", "Bram", "Casey", "Dara", "Eli", "Frankie", "Gale", "Hollis", "Indra", "Jules", "Kit", "Lane",
    "Micah", "Noor", "Oakley", "Paz", "Quinn", "Reese", "Sasha", "Toni", "Uma", "Val", "Wynn", "Yuri", "Zia",
)  # fmt: skip


def spawn(play: Play, kind: str, number: int = 1, called: str = "") -> list[Character]:
    person = kind not in (*play.rules.sheets.foe_kinds, *homebrew_of(play.state).foes)
    if (called or person) and number > 1:
        raise Refusal(
            "There is only one of them." if person else "Only one foe at a time can be given a name."
        )
    if person and called:
        raise Refusal("Somebody who is prepared has a name already.")
    come = [
        making.bring_in(play, kind, ready_made=True, side="npc")
        if person
        else making.spawn(play, kind, name=called)
        for _ in range(number)
    ]
    if play.state.fight and not play.secret:
        turn_order.join(play, [who for who in come if not who.hidden])
    return come


def kinds_of(rules: Ruleset, state: State) -> dict[str, str]:
    """A GM's own foes and people, beside the rulebook's kinds."""
    own = homebrew_of(state)
    named = {person.name: key for key, person in own.people.items()}
    named |= {foe.name: key for key, foe in own.foes.items() if foe.name}
    return named | {key: key for key in (*own.people, *rules.sheets.foe_kinds, *own.foes)}


def _remove(play: Play, who: list[Character]) -> None:
    for one in who:
        cast.remove(play, one)
    if play.state.fight and not turn_order.acting(play.state):
        turn_order.next_turn(play)


def _side(play: Play, who: Character, side: Side) -> None:
    if who.side in ("zombie", "animal", side):
        raise Refusal(f"{who.name} cannot change from {who.side} to {side}.")
    play.emit(ChangedSides(who=who.id, side=side, rule=GM_WORD))


def _rename(play: Play, who: Character, name: str) -> None:
    check_name(name)
    others = (one for one in play.state.characters.values() if one.id != who.id)
    if name == who.name or any(fold_name(name) in (fold_name(one.name), fold_name(one.id)) for one in others):
        raise Refusal(f"There is already somebody called {name}.")
    play.emit(Renamed(who=who.id, name=name.strip(), was=who.name))


def _kill(play: Play, who: Character, cause: str = "", by: Character | None = None) -> None:
    play.rules.health.kill(play, who, reason(cause) if cause else because("gm"), by)


def _revive(play: Play, who: Character) -> None:
    play.emit(Revived(who=who.id, rule=GM_WORD))
    for pool in play[who].pools.values():
        if pool.now <= 0 < pool.max:
            play.say(line("revived-hurt", who=who), "warning")
            return


def verbs(rules: Ruleset) -> list[Verb]:
    npc, role = Flag("npc"), Word("role", ROLES, keyed=True)
    foes = (
        Word("kind", lambda state, _: kinds_of(rules, state)),
        Number("number", 1, 200, optional=True, dice=True),
        Name("called", keyed=True),
    )
    kill = (Who("who", each=True, everyone=None), Name("cause", optional=True), Who("by", keyed=True))
    side = Word("side", ("survivor", "npc", "raider"))
    return [
        Verb("add", add, (File("sheet", load_sheet), npc, Name("as_", keyed=True)), word="setup"),
        Verb("create", _build, (Name("name"),), word="setup"),
        Verb("random", _random, (Name("name", optional=True), role, npc), word="setup"),
        Verb("spawn", spawn, foes, word="setup"),
        Verb("remove", _remove, (Who("who", anyone, many=True, everyone=None),), word="ruling"),
        Verb("side", _side, (Who("who"), side)),
        Verb("rename", _rename, (Who("who", anyone), Name("name")), open_only=True),
        Verb("kill", _kill, kill, word="ruling"),
        Verb("revive", _revive, (Who("who", lambda who: bool(who.fate)),)),
    ]
