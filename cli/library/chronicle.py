"""The user's chronicle: a page for each solo campaign, of what was seen and who was there."""

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import get_args

import orjson
from attrs import asdict, evolve

from deadlog.cli import paths
from deadlog.cli.terminal import output
from deadlog.engine.campaign import Campaign
from deadlog.engine.core.state import State
from deadlog.engine.homebrew.model import Person, homebrew_of
from deadlog.engine.rulebook.keys import PERSON, ROLE
from deadlog.engine.rulebook.vocabulary import Role
from deadlog.engine.text.names import fold_name, fresh_id
from deadlog.events.classes import record
from deadlog.events.codec import from_plain
from deadlog.events.records import Character, Returner, Setup
from deadlog.scenarios.script.model import script_from
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.story.deal import founders


@record
class Life:
    key: str  # among the scenario's people, if they are one
    person: Person
    fate: str = ""  # none for the living
    cause: str = ""
    returns: bool = False


@record
class Page:
    name: str
    seed: str
    scenario: str
    title: str
    rules: str
    day: int
    home: str
    cards: tuple[str, ...] = ()
    ending: str = ""
    won: bool = False
    reason: str = ""
    endings: int = 0  # how many the scenario has
    seen: tuple[str, ...] = ()
    lives: tuple[Life, ...] = ()


def _folder() -> Path:
    return paths.library_folder("chronicle")


def _warn(text: str) -> None:
    output.show([("warning", text)], err=True)


def _files() -> list[Path]:
    return sorted(_folder().glob("[!.]*.json"), key=lambda path: (-paths.last_played(path), path.name))


def pages() -> list[Page]:
    """The last played comes first. They are our own UTF-8, so no start waits to detect an encoding."""
    found = []
    for path in _files():
        try:
            found.append(from_plain(orjson.loads(path.read_bytes().removeprefix(BOM_UTF8)), Page))
        except (OSError, ValueError):
            _warn(f"{path} is a damaged page of the chronicle. What it remembered may come up again.")
    return found


def has_played(setup: Setup) -> bool:
    return any(path.name.startswith(f"{_stem(setup)}.") for path in _files())


def _stem(setup: Setup) -> str:
    return sha256(setup.scenario.encode()).hexdigest()[:8]


@contextmanager
def kept(campaign: Campaign, log: Path) -> Iterator[None]:
    """The page is written afresh on leaving, so whatever was undone is forgotten."""
    try:
        yield
    finally:
        setup = campaign.state.setup
        if setup.scenario and campaign.state.scene and not (setup.gm or setup.rehearsal):
            mark = sha256(ascii((setup.seed, str(log.resolve()))).encode()).hexdigest()[:16]
            _write(_folder() / f"{_stem(setup)}.{mark}.json", page_of(campaign.view, paths.name_of(log)))


def _write(path: Path, page: Page) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".draft")
        draft.write_bytes(orjson.dumps(asdict(page), option=orjson.OPT_INDENT_2))
        draft.replace(path)
    except OSError as error:
        _warn(f"The chronicle could not be updated: {error.strerror}. The campaign itself is saved.")


def page_of(view: State, name: str) -> Page:
    setup, script, ending, hand = view.setup, facts.script_of(view), view.ending, facts.hand(view)
    lives = [_life(view, who) for who in view.characters.values() if who.side == "survivor"]
    came = [one.person for one in setup.returning if view.count(keys.RETURNED.about(one.person))]
    seen = {
        "campaign": ["any"],
        "card": hand,
        "event": [key for key in script.events if view.count(keys.EVENT.about(key))],
        "place": [facts.pattern_of(place) for place in view.places.values() if place.visits],
        "person": [life.key for life in lives if life.key],
        "returned": came,
    }
    return Page(
        name=name.encode(errors="replace").decode(),
        seed=setup.seed,
        scenario=setup.scenario,
        title=setup.title,
        rules=setup.rules,
        day=min(view.day, script.days or view.day),
        home=facts.home(view),
        cards=tuple(card.name for card in hand.values()),
        ending=ending.id if ending else "",
        won=bool(ending and ending.won),
        reason=str(ending.reason) if ending else "",
        endings=len(script.endings),
        seen=tuple(sorted({f"{kind}:{key}" for kind, found in seen.items() for key in found})),
        lives=tuple(lives),
    )


def _life(view: State, who: Character) -> Life:
    """Only what holds under every rulebook and in every scenario is kept."""
    roles: dict[str, Role] = {one: one for one in get_args(Role)}
    key, role = PERSON.of(who), roles.get(ROLE.of(who), "fighter")
    known = homebrew_of(view).people.get(key, Person(who.name, role))
    person = Person(who.name, role, who.kind, who.pronoun, known.want, known.grudge, known.wears, ("club",))
    if who.fate:
        returns = who.fate != "gone" and not facts.marked(view, who, keys.AT_REST)
    else:
        returns = not facts.vitals(view, who).infected
    return Life(key if key in facts.script_of(view).people else "", person, who.fate, str(who.cause), returns)


def consult(setup: Setup) -> Setup:
    """With what it takes copied in. Its own seed's pages stay out, so that a seed can be played again."""
    earlier = [page for page in pages() if page.seed != setup.seed]
    if not earlier:
        _warn("The chronicle has no earlier campaign to go by, so this deal is by chance alone.")
    seen = Counter(thing for page in earlier for thing in page.seen)
    people, returning = dict(setup.homebrew.get("people", {})), []
    for alive in (False, True):
        found = [one for one in _returners(setup, earlier) if one[0].alive == alive]
        if found:
            one, person = min(found, key=lambda pair: seen[f"returned:{pair[0].person}"])
            returning.append(one)
            if one.person not in setup.script["people"]:
                people[one.person] = orjson.loads(orjson.dumps(asdict(person)))
    homebrew = {"people": people} if people else {}
    return evolve(setup, seen=dict(sorted(seen.items())), returning=tuple(returning), homebrew=homebrew)


def _returners(setup: Setup, earlier: Sequence[Page]) -> Iterator[tuple[Returner, Person]]:
    """Each as their last finished campaign left them. Nobody returns who has a part in this one."""
    script = script_from(setup.script)
    free = set(founders(script)) - set(setup.company)
    own = [*setup.homebrew.get("people", {}).values(), *setup.party]
    names = {fold_name(str(one.get("name", ""))) for one in own}
    for page in earlier:
        for life in page.lives if page.ending else ():
            name, ours = fold_name(life.person.name), life.key in script.people
            if name not in names and life.returns and (life.key in free or not ours):
                key = life.key if ours else fresh_id(f"old {name}", script.people)
                yield Returner(key, not life.fate, page.home), life.person
            names.add(name)
