"""A wave as the player sees it: each post, who is there, and what is known of the dead."""

from deadlog.engine.core.state import State
from deadlog.engine.text.names import listed
from deadlog.engine.text.words import percent
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.siege import posts
from deadlog.scenarios.solo.siege.forecast import Forecast
from deadlog.scenarios.solo.siege.wave import RESERVE, Field
from deadlog.scenarios.solo.telling import in_words
from deadlog.scenarios.solo.town import specials
from deadlog.scenarios.solo.wording import line


def board(state: State, field: Field, outlook: Forecast) -> str:
    return "\n".join([_heading(state, field), *_table(state, field, outlook), *_notes(state, field, outlook)])


def _heading(state: State, field: Field) -> str:
    later = state.count(keys.TO_COME)
    key = "last-wave" if not later else "wave-foreseen" if posts.forewarned(state) else "wave"
    post = posts.name_of(state, state.count(keys.NEXT_PRESS))
    return line(
        key, n=state.count(keys.WAVE), of=state.count(keys.WAVES), size=field.size, later=later, post=post
    )


def _table(state: State, field: Field, outlook: Forecast) -> list[str]:
    def at(post: int) -> str:
        return listed(
            who.name for who, one in zip(facts.able(state), field.posted, strict=True) if one == post
        )

    rows = [["", line("column-wall"), line("column-dead"), line("column-falls"), ""]]
    for post, spec in enumerate(posts.held(state).values()):
        dead = field.crowd(post) or ("?" if field.strays else "")
        risk = percent(outlook.at[post]) if outlook.at[post] else ""
        name = spec.name.removeprefix("the ") + f", {spec.trait}" * bool(spec.trait)
        rows.append([name, str(field.strength[post]), str(dead), risk, at(post)])
    rows += [["reserve", "", "", "", at(RESERVE)]] * (RESERVE in field.posted)
    wide = max(len(row[0]) for row in rows)
    return [
        f"  {name:{wide}} {wall:>4} {dead:>4} {risk:>5}  {who}".rstrip()
        for name, wall, dead, risk, who in rows
    ]


def _notes(state: State, field: Field, outlook: Forecast) -> list[str]:
    notes = [
        line(f"post-is-{spec.trait}", post=spec.name)
        for post, spec in enumerate(posts.held(state).values())
        if spec.trait and (field.crowd(post) or outlook.at[post])
    ]
    if field.strays:
        notes.append(line("strays", n=field.strays, count=in_words(field.strays)))
    rows = [" ".join(notes)] * bool(notes)
    if kind := posts.special_of(state):
        seen = line("special-at", foe=specials.name_of(state, kind), post=posts.name_of(state, field.press))
        rows.append(" ".join([seen, *(line(f"at-the-wall-{habit}") for habit in field.special or ())]))
    return rows
