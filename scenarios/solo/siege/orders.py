"""The player's side of a siege: who stands where, and what to spend on this wave."""

from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic, Menu, Pick
from deadlog.engine.mechanics import heart
from deadlog.engine.rulebook.keys import AMMO
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.names import listed
from deadlog.engine.text.words import Words, option, percent
from deadlog.events.records import Character
from deadlog.scenarios.script.model import Defence
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.conditions import holds
from deadlog.scenarios.solo.people import fallen
from deadlog.scenarios.solo.siege import assault, posts
from deadlog.scenarios.solo.siege.forecast import Forecast, arms_of, forecast, moved, shored, thinned
from deadlog.scenarios.solo.siege.wave import RESERVE, Field
from deadlog.scenarios.solo.story import effects
from deadlog.scenarios.solo.telling import in_words, label_of, tell
from deadlog.scenarios.solo.town import specials
from deadlog.scenarios.solo.wording import because, line, odds, stake

LAST_RESORT = 0.75  # the chance of a breach at which somebody may go out to them
LEADING_OFF = 2  # the difficulty of living through it
BACK = "back"
_HINT = "`post WHO POST` moves somebody. The reserve meets those who come where you did not expect."


def next_in_siege(state: State, slip_away: Pick) -> Automatic | Menu | None:
    """None when it is over."""
    field = posts.field_of(state)
    if not (field.strays or any(map(field.crowd, range(len(field.dead))))):
        return Automatic("wave", assault.come_up) if state.count(keys.TO_COME) else None
    if not field.posted:
        return Automatic("undefended", partial(assault.hit, guns=False))
    arms = arms_of(state, guns=False)
    outlook = forecast(field, arms)
    by_hand = line("hold-posts").noting(odds("breach", outlook.breach))
    picks = [Pick("hold", by_hand, partial(assault.hit, guns=False), "bold")]
    if facts.can_shoot(state):
        label = line("use-guns").noting(
            odds("breach", forecast(field, arms_of(state, guns=True)).breach),
            stake("ammo", state.stock(AMMO)),
            stake("draws-one") if state.count(keys.TO_COME) else None,
        )
        picks.append(Pick("guns", label, partial(assault.hit, guns=True)))
    picks += [slip_away, Pick("move", line("move-somebody"), _move)]
    for key, defence in facts.script_of(state).defences.items():
        if holds(state, defence.when) and state.count(keys.SPENT.about(key)) != state.count(keys.WAVE):
            post = _neediest(field, outlook, defence)
            label = label_of(state, defence.label, {"thing": posts.name_of(state, post)})
            label = label.noting(odds("breach", forecast(field, arms, defence, post).breach))
            picks.append(Pick(f"spend:{key}", label, partial(_spend, key, post)))
    if outlook.breach >= LAST_RESORT and len(field.posted) > 1:
        picks.append(Pick("lead-off", line("somebody-leads-off"), _lead_off))
    return Menu("siege", "\n".join(_board(state, field, outlook)), picks, "hold", _HINT)


def _neediest(field: Field, outlook: Forecast, defence: Defence) -> int:
    fitting = [post for post in range(len(field.dead)) if field.crowd(post) or not defence.destroys]
    return max(fitting or [field.press], key=lambda post: (outlook.at[post], field.crowd(post)))


def _board(state: State, field: Field, outlook: Forecast) -> list[str]:
    def at(post: int) -> str:
        return listed(
            who.name for who, one in zip(facts.able(state), field.posted, strict=True) if one == post
        )

    names = [posts.name_of(state, post) for post in range(len(field.dead))]
    wide, later = max(map(len, [*names, reserve := line("the-reserve")])), state.count(keys.TO_COME)
    wave = {"n": state.count(keys.WAVE), "of": state.count(keys.WAVES), "later": later}
    rows: list[str] = [line("wave" if later else "last-wave", **wave)]
    for post, name in enumerate(names):
        dead = line("dead-there", n=field.crowd(post)) if field.crowd(post) else ""
        risk = line("falls", chance=percent(outlook.at[post])) if outlook.at[post] else ""
        rows.append(
            f"  {name:{wide}}  Wall {field.strength[post]:<2}  {dead:7}  {risk:10}  {at(post)}".rstrip()
        )
    if at(RESERVE):
        rows.append(f"  {reserve:{wide + 30}}  {at(RESERVE)}")
    if field.strays:
        rows.append(line("strays", n=field.strays, count=in_words(field.strays)))
    if kind := posts.special_of(state):
        habits = [line(f"at-the-wall-{behaviour}") for behaviour in field.special or ()]
        seen = line("special-at", foe=specials.name_of(state, kind), post=names[field.press])
        rows.append(" ".join([seen, *habits]))
    return rows


def _place(state: State, post: int) -> Words | str:
    return line("the-reserve") if post == RESERVE else posts.name_of(state, post)


def places(state: State) -> dict[str, int]:
    """By the key of each one's option."""
    return {key: post for post, key in enumerate(posts.ids(state))} | {"reserve": RESERVE}


def _move(play: Play) -> None:
    state, back = play.state, option(BACK, line("never-mind"))
    field, arms, people = posts.field_of(state), arms_of(state, guns=False), facts.able(state)
    choices = [
        option(
            who.id,
            line("posted", who=who, post=_place(state, post)).noting(
                odds("drops-one", rate), stake("has-a-gun") if who.readied("gun") else None
            ),
        )
        for who, post, rate in zip(people, field.posted, arms.by_hand, strict=True)
    ]
    chosen = play.ask(line("which-survivor"), [*choices, back], default=BACK, topic="siege")
    if chosen not in (ids := [who.id for who in people]):
        return
    mover = ids.index(chosen)
    choices = [
        option(
            key,
            line("to-post", post=_place(state, post)).noting(
                odds("breach", forecast(moved(field, mover, post), arms).breach)
            ),
        )
        for key, post in places(state).items()
    ]
    stay = next(key for key, post in places(state).items() if post == field.posted[mover])
    key = play.ask(line("where"), choices, default=stay, who=chosen, topic="siege")
    posts.put(play, people[mover], places(state)[key])


def _spend(key: str, post: int, play: Play) -> None:
    state = play.state
    defence, field = facts.script_of(state).defences[key], posts.field_of(state)
    play.set(keys.SPENT.about(key), state.count(keys.WAVE))
    after = shored(field, post, defence.shores)
    if defence.destroys:
        with play.quietly():
            after = thinned(after, post, play.roll(defence.destroys, purpose=key, rule="solo.defences").total)
    fewer = in_words(field.crowd(post) - after.crowd(post))
    values = {"thing": posts.name_of(state, post), "n": fewer}
    tell(play, f"defence:{key}", defence.text, values, "solo.defences")
    posts.add_dead(play, post, after.dead[post] - field.dead[post])
    if after.special is None:
        play.set(keys.WAVE_SPECIAL, 0)
    cause = because("story", name=key.replace("-", " "))
    effects.apply(play, defence.effects, {}, cause)
    posts.strengthen(
        play, [now - was for was, now in zip(field.strength, after.strength, strict=True)], cause
    )


def _lead_off(play: Play) -> None:
    def label(who: Character) -> Words:
        chance = ruleset(play.state.setup.rules).checks.chance(play.state, who, "sneak", LEADING_OFF)
        return line("survivor", who=who).noting(odds("come-back", chance))

    people = {who.id: who for who in facts.able(play.state)}
    choices = [*(option(key, label(who)) for key, who in people.items()), option(BACK, line("never-mind"))]
    who = people.get(play.ask(line("who-goes"), choices, default=BACK, topic="siege"))
    if who is None:
        return
    assault.clear(play)
    play.say(line("leads-off", who=who), rule="solo.last-resort")
    if play.rules.checks.attempt(play, who, "sneak", LEADING_OFF).passed:
        play.say(line("led-off-and-lived", who=who))
        play.rules.health.harm(play, play[who], "scratch", because("leading-off"))
        if play[who].in_play:
            heart.weigh_deed(play, play[who], "rescue")
    else:
        play.say(line("led-off-and-died", who=who))
        fallen.die_alone(play, who, because("leading-off"))
