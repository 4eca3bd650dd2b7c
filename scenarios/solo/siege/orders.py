"""The player's side of a siege: who stands where, and how to meet this wave."""

from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic, Menu, Pick
from deadlog.engine.mechanics import heart
from deadlog.engine.mechanics.changes import change_sanctuary
from deadlog.engine.rulebook.keys import AMMO, WALL
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.words import Price, Words, option
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.people import fallen
from deadlog.scenarios.solo.siege import arms, assault, defences, posts
from deadlog.scenarios.solo.siege.board import board
from deadlog.scenarios.solo.siege.defences import BACK
from deadlog.scenarios.solo.siege.forecast import Forecast, drawn_in, forecast, moved
from deadlog.scenarios.solo.siege.wave import RESERVE, Field
from deadlog.scenarios.solo.story import effects
from deadlog.scenarios.solo.wording import because, line, odds, stake

# Chances of a breach.
WORRYING = 0.25  # from which they may fall back
LIKELY, WORTH_IT = 0.5, 0.15  # from which Enter spends whatever takes that much off
LAST_RESORT = 0.75  # from which somebody may go out to them
LEADING_OFF = 2  # the difficulty of living through it


def next_in_siege(state: State, slip_away: Pick) -> Automatic | Menu | None:
    """None when it is over."""
    field = posts.field_of(state)
    if not field.size:
        return Automatic("wave", assault.come_up) if state.count(keys.TO_COME) else None
    if not field.posted:
        return Automatic("undefended", partial(assault.hit, guns=False))
    blows = arms.of(state, guns=False)
    outlook = forecast(field, blows)
    by_hand = line("hold-posts").noting(odds("breach", outlook.breach), _torn(outlook))
    picks = [Pick("hold", by_hand, partial(assault.hit, guns=False), "bold"), *_guns(state, field), slip_away]
    if len(field.dead) > 1:
        picks.append(Pick("move", line("move-somebody"), _move))
    picks += defences.picks(state, field, blows)
    if outlook.breach >= WORRYING:
        picks += _falling_back(state, field, outlook.breach)
    if outlook.breach >= LAST_RESORT and len(field.posted) > 1:
        picks.append(Pick("lead-off", line("somebody-leads-off"), _lead_off))
    text = partial(board, state, field, outlook)
    return Menu("siege", text, picks, _usual(state, picks, outlook.breach), line("siege-hint"))


def _usual(state: State, picks: Sequence[Pick], breach: float) -> str:
    """Enter does not fall back while there are waves to come, which the odds of it leave out."""
    picks = [pick for pick in picks if pick.key != "fall-back" or not state.count(keys.TO_COME)]
    risks = {pick.key: risk for pick in picks if (risk := pick.label.chance) is not None}
    best = min(risks, key=risks.__getitem__)
    return best if breach >= LIKELY and risks[best] <= breach - WORTH_IT else "hold"


def _torn(outlook: Forecast) -> Price | None:
    return stake("torn", outlook.torn) if outlook.torn else None


def _guns(state: State, field: Field) -> list[Pick]:
    if not facts.can_shoot(state):
        return []
    outlook = forecast(field, arms.of(state, guns=True))
    label = line("use-guns").noting(
        odds("breach", outlook.breach),
        _torn(outlook),
        stake("shots", outlook.shots, of=state.stock(AMMO)),
        stake("draws-one") if state.count(keys.TO_COME) else None,
    )
    return [Pick("guns", label, partial(assault.hit, guns=True))]


def _falling_back(state: State, field: Field, breach: float) -> list[Pick]:
    for post in () if state.count(keys.FALLEN_BACK) else posts.last_ditch(state).values():
        risk = forecast(drawn_in(field, post.inner, post.trait), arms.of(state, guns=False)).breach
        if risk < breach:
            label = line("fall-back", post=post.name, n=post.inner).noting(
                odds("breach", risk), stake("ground-floor")
            )
            return [Pick("fall-back", label, _fall_back)]
    return []


def _fall_back(play: Play) -> None:
    """For the rest of the night."""
    field, cause = posts.field_of(play.state), because("falling-back")
    ((key, post),) = posts.last_ditch(play.state).items()
    play.say(line("fell-back", post=post.name), rule="solo.fall-back")
    change_sanctuary(play, WALL, -(play.state.built(WALL) // 2), rule="solo.fall-back", cause=cause)
    effects.apply(play, ["spoil food"], {}, cause, "solo.fall-back")
    play.once(keys.FALLEN_BACK)
    for counter in (keys.STRAYS, keys.PRESS, keys.NEXT_PRESS):
        play.set(counter, 0)
    play.set(keys.POST_STRENGTH.about(key), post.inner)
    posts.add_dead(play, 0, sum(field.dead) + field.strays)
    for who in play.state.survivors:
        posts.put(play, who, 0)


def _place(state: State, post: int) -> Words | str:
    return line("the-reserve") if post == RESERVE else posts.name_of(state, post)


def _move(play: Play) -> None:
    state, back = play.state, option(BACK, line("never-mind"))
    field, blows, people = posts.field_of(state), arms.of(state, guns=False), facts.able(state)
    choices = [
        option(
            who.id,
            line("posted", who=who, post=_place(state, post)).noting(
                odds("drops-one", rate), stake("has-a-gun") if who.readied("gun") else None
            ),
        )
        for who, post, rate in zip(people, field.posted, blows.by_hand, strict=True)
    ]
    chosen = play.ask(line("which-survivor"), [*choices, back], default=BACK, topic="siege")
    if chosen not in (ids := [who.id for who in people]):
        return
    mover = ids.index(chosen)
    choices = [
        option(
            key,
            line("to-post", post=_place(state, post)).noting(
                odds("breach", forecast(moved(field, mover, post), blows).breach)
            ),
        )
        for key, post in posts.places(state).items()
    ]
    stay = next(key for key, post in posts.places(state).items() if post == field.posted[mover])
    key = play.ask(line("where"), choices, default=stay, who=chosen, topic="siege")
    posts.put(play, people[mover], posts.places(state)[key])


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
