"""What there is to spend on a wave: things built, things in store, and favours owed."""

from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Pick
from deadlog.engine.text.words import Odds, option, verbatim
from deadlog.scenarios.script.model import Defence
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.conditions import holds
from deadlog.scenarios.solo.siege import arms, posts
from deadlog.scenarios.solo.siege.arms import Arms
from deadlog.scenarios.solo.siege.forecast import forecast, shored, thinned
from deadlog.scenarios.solo.siege.wave import Field
from deadlog.scenarios.solo.story import effects
from deadlog.scenarios.solo.telling import in_words, label_of, tell
from deadlog.scenarios.solo.wording import because, line, odds, stake

RULE = "solo.defences"
BACK = "never-mind"


def _to_hand(state: State, key: str, defence: Defence) -> bool:
    spent = state.count(keys.SPENT.about(key)) == state.count(keys.WAVE)
    return (
        defence.home in ("", facts.home(state))
        and not (spent or state.count(keys.USED_UP.about(key)))
        and not (defence.outside and state.count(keys.FALLEN_BACK))
        and bool(not defence.later or state.count(keys.TO_COME))
        and holds(state, defence.when)
        and effects.can_pay(state, defence.effects)
    )


def _targets(field: Field, defence: Defence) -> list[int]:
    """Boards can go up ahead of the dead, and a trap needs some to catch."""
    every = range(len(field.dead))
    if defence.destroys:
        return [post for post in every if field.crowd(post)]
    return list(every) if defence.shores else [field.press]


def _risk(field: Field, blows: Arms, defence: Defence, post: int) -> Odds:
    return odds("breach", forecast(shored(field, post, defence.shores), blows, post, defence.destroys).breach)


def picks(state: State, field: Field, blows: Arms) -> list[Pick]:
    """Each is priced at the post likeliest to fall, unless none is at all likely to."""
    found, risks = [], forecast(field, blows).at
    for key, defence in facts.script_of(state).defences.items():
        if _to_hand(state, key, defence) and _targets(field, defence):
            post = max(_targets(field, defence), key=lambda post: (risks[post], field.crowd(post)))
            label = label_of(state, defence.label, {"thing": posts.name_of(state, post)}).noting(
                stake("only-once") if defence.once else None,
                _risk(field, blows, defence, post) if any(risks) and not defence.later else None,
            )
            found.append(Pick(f"spend:{key}", label, partial(_spend, key, post)))
    return found


def _where(play: Play, field: Field, defence: Defence, usual: int) -> int | None:
    state, ids, blows = play.state, posts.ids(play.state), arms.of(play.state, guns=False)
    choices = [
        option(
            ids[post],
            verbatim(posts.name_of(state, post)).noting(_risk(field, blows, defence, post)),
        )
        for post in _targets(field, defence)
    ]
    if len(choices) == 1:
        return usual
    key = play.ask(
        line("where"), [*choices, option(BACK, line("never-mind"))], default=ids[usual], topic="siege"
    )
    return None if key == BACK else ids.index(key)


def _spend(key: str, usual: int, play: Play) -> None:
    state = play.state
    defence, field = facts.script_of(state).defences[key], posts.field_of(state)
    if (post := _where(play, field, defence, usual)) is None:
        return
    play.set(keys.SPENT.about(key), state.count(keys.WAVE))
    play.set(keys.USED_UP.about(key), defence.once)
    after = shored(field, post, defence.shores)
    if defence.destroys:
        with play.quietly():
            after = thinned(after, post, play.roll(defence.destroys, purpose=key, rule=RULE).total)
    turned = min(defence.later, state.count(keys.TO_COME))
    values = {"thing": posts.name_of(state, post), "n": in_words(field.size - after.size + turned)}
    tell(play, f"defence:{key}", defence.text, values, RULE)
    play.add(keys.TO_COME, -turned)
    posts.add_dead(play, post, after.dead[post] - field.dead[post])
    if after.special is None:
        play.set(keys.WAVE_SPECIAL, 0)
    cause = because("story", name=key.replace("-", " "))
    posts.strengthen(play, field.strength, after.strength, cause)
    effects.apply(play, defence.effects, {}, cause)
