"""Every name that can reach a log. `python -m tests.logged_keys` adds the new ones to logged_keys.txt."""

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import get_args

import attrs

from deadlog.engine.core.keys import Counter, Key
from deadlog.engine.core.play import Play
from deadlog.engine.rulebook.reference import SOLO_SWITCHES
from deadlog.engine.rulebook.vocabulary import Concept, Role
from deadlog.engine.rulesets import RULESET_IDS, ruleset
from deadlog.engine.text.catalogue import Catalogue
from deadlog.events import records
from deadlog.events.base import EVENT_TYPES
from deadlog.events.entry import Command, Entry
from deadlog.events.records import Setup
from deadlog.scenarios.games import in_memory, reference

SNAPSHOT = Path(__file__).with_suffix(".txt")
SHARED = "shared"


def home_of(module):
    """The rulebook that a module belongs to, if any."""
    parts = module.split(".")
    return parts[3].replace("_", "-") if parts[2:3] == ["rulesets"] and parts[3:] else SHARED


@cache
def modules():
    roots = map(import_module, ("deadlog.engine", "deadlog.scenarios"))
    found = (one.name for root in roots for one in pkgutil.walk_packages(root.__path__, f"{root.__name__}."))
    return [import_module(name) for name in found]


def _within(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    return [one for part in value for one in _within(part)] if isinstance(value, list | tuple) else [value]


@cache
def declared():
    """Each Counter and Key, with its home, once for each time that it is declared."""
    found = {}
    for module in sorted(modules(), key=lambda module: home_of(module.__name__) != SHARED):
        if module.__name__.endswith((".keys", ".scenes")):
            for key in _within([value for name, value in vars(module).items() if name.lstrip("_").isupper()]):
                if isinstance(key, Counter | Key):
                    found.setdefault(id(key), (home_of(module.__name__), key))
    return list(found.values())


def spelled(key):
    if isinstance(key, Counter):
        return f"Counter {key.name} / {key.scope}{' / ' * bool(key.owner)}{key.owner}"
    return f"{type(key).__name__} {key}"


@cache
def catalogues():
    found = {one for module in modules() for one in vars(module).values() if isinstance(one, Catalogue)}
    return sorted(found, key=lambda one: one.folder)


def _package(folder):
    return folder.parts[max(at for at, part in enumerate(folder.parts) if part in ("engine", "scenarios")) :]


def _of_the_log():
    kinds = [one for one in vars(records).values() if isinstance(one, type) and attrs.has(one)]
    for name, kind in {**EVENT_TYPES, **{one.__name__: one for one in (*kinds, Entry, Command)}}.items():
        yield from (f"field {name}.{field.name}" for field in attrs.fields(kind))


def _of_the_tables(rules):
    """What a rulebook's own data puts on a sheet or an item."""
    book, campaign = ruleset(rules), in_memory(Setup(rules=rules, seed="keys", gm=True))
    play = Play(book, campaign.state, Command("keys"))
    people = [
        book.sheets.make_survivor(play, Concept("Kit", role, ready_made=True)) for role in get_args(Role)
    ]
    for who in (*people, *(book.sheets.make_foe(play, kind) for kind in book.sheets.foe_kinds)):
        for part in ("attributes", "skills", "pools", "scores"):
            yield from (f"sheet {part} {key}" for key in getattr(who, part))
    for item in map(book.equipment.make, book.equipment.catalogue()):
        yield f"item {item.kind}"
        yield from (f"item-stat {stat}" for stat in item.stats)
        yield from (f"item-tag {tag}" for tag in item.tags)
    yield from (f"foe {kind}" for kind in book.sheets.foe_kinds)
    yield from (f"option {switch.id}" for switch in (*book.switches, *SOLO_SWITCHES))
    yield from (f"rule {rule.id}" for rule in reference(book))
    for verb in campaign.game.verbs.values():
        yield f"command {verb.name}"
        yield from (f"command {verb.name} {param.name}" for param in verb.params)


def logged_keys():
    found = {f"{home} {spelled(key)}" for home, key in declared()}
    found |= {f"{SHARED} {line}" for line in _of_the_log()}
    each = {rules: set(_of_the_tables(rules)) for rules in RULESET_IDS}
    common = set.intersection(*each.values())
    found |= {f"{SHARED} {line}" for line in common}
    found |= {f"{rules} {line}" for rules, lines in each.items() for line in lines - common}
    for catalogue in catalogues():
        home = home_of(".".join(["deadlog", *_package(catalogue.folder)]))
        for (table, key), variants in catalogue.own.items():
            if table in ("causes", "stakes", "warnings", "subjects"):
                found.add(f"{home} {table} {key}" + f" = {variants[0]}" * (table in ("warnings", "subjects")))
    return found


def snapshot():
    return set(SNAPSHOT.read_text("utf-8").splitlines())


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(snapshot() | logged_keys())), "utf-8")
