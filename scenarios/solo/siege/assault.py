"""The horde's side of a siege: each wave comes up, hits the posts, and perhaps gets in."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic
from deadlog.engine.homebrew import behaviours
from deadlog.engine.mechanics import cast, turn_order
from deadlog.engine.rulebook.keys import AMMO, WALL, WAS
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts, keys, scenes
from deadlog.scenarios.solo.fight import encounters
from deadlog.scenarios.solo.people import fallen
from deadlog.scenarios.solo.siege import arms, defenders, forecast, posts
from deadlog.scenarios.solo.siege.posts import RULE
from deadlog.scenarios.solo.siege.wave import ABREAST, RESERVE, Field, Wave
from deadlog.scenarios.solo.telling import in_words
from deadlog.scenarios.solo.town import specials
from deadlog.scenarios.solo.wording import because, line

THREE_WAVES, TWO_WAVES = 13, 5  # the smallest horde that comes in so many
RELIEF_ROUND = 3
FOLLOWING = 2  # of the next wave, who come in through a breach


def begin(play: Play, size: int) -> None:
    state, there = play.state, posts.held(play.state)
    shares = posts.shared_out(state.built(WALL), [post.share for post in there.values()])
    for key, strength in zip(there, shares, strict=True):
        play.set(keys.POST_STRENGTH.about(key), strength)
    play.set(keys.TO_COME, size)
    play.set(keys.WAVES, 1 + (size >= TWO_WAVES) + (size >= THREE_WAVES))
    _choose_next(play)
    defenders.take_fright(play, size)


def _choose_next(play: Play) -> None:
    play.set(
        keys.NEXT_PRESS, play.pick(range(len(posts.ids(play.state))), purpose="where they press", rule=RULE)
    )


def come_up(play: Play) -> None:
    """Two thirds of a wave make for one post. The rest are placed only if the horde was scouted."""
    state = play.state
    left = state.count(keys.WAVES) - state.count(keys.WAVE)
    held_back = state.count(keys.WAVES) > 2 and left > 1  # so that the last of three is the worst
    size = max(1, state.count(keys.TO_COME) // left - held_back)
    play.add(keys.TO_COME, -size)
    special = specials.draw(play) if play.add(keys.WAVE) > 1 else 0
    press = state.count(keys.NEXT_PRESS)
    play.set(keys.PRESS, press)
    play.set(keys.WAVE_SPECIAL, special)
    play.set(keys.STRAYS, size // 3)
    posts.add_dead(play, press, size - size // 3 - bool(special))
    if play.state.count(keys.TO_COME):
        _choose_next(play)
    if posts.forewarned(state) or len(posts.ids(state)) == 1:
        _settle(play)
    for who, post in zip(facts.able(play.state), proposal(posts.field_of(play.state)), strict=True):
        posts.put(play, who, post)


def _settle(play: Play) -> None:
    field = posts.field_of(play.state)
    if field.strays:
        flank = play.pick(forecast.flanks(field), purpose="where the rest go", rule=RULE)
        posts.add_dead(play, flank, field.strays)
        play.set(keys.STRAYS, 0)


def proposal(field: Field) -> list[int]:
    """People in proportion to the dead, and no more than can strike, with a reserve for the strays."""
    pull: dict[int, float] = {RESERVE: field.strays}
    room = {RESERVE: len(field.posted)}
    for post, trait in enumerate(field.traits):
        frail = field.strength[post] <= (field.strays + 1) // 2 + (
            trait == "brittle"
        )  # before help could come
        pull[post] = field.crowd(post) or frail * field.strays / 2
        room[post] = ABREAST.get(trait, len(field.posted) if field.crowd(post) else 1)
    posted: list[int] = []
    for _ in field.posted:
        free = [post for post in pull if posted.count(post) < room[post]]
        posted.append(max(free, key=lambda post: pull[post] / (2 * posted.count(post) + 1)))
    return posted


def clear(play: Play) -> None:
    for key in posts.ids(play.state):
        play.set(keys.POST_DEAD.about(key), 0)
    for counter in (keys.STRAYS, keys.WAVE_SPECIAL):
        play.set(counter, 0)


def hit(play: Play, *, guns: bool) -> None:
    _settle(play)
    state = play.state
    field, people, kind = posts.field_of(state), facts.able(state), posts.special_of(state)
    clear(play)
    crowds = [encounters.gather(play, dead) if dead else [] for dead in field.dead]
    special = encounters.gather(play, 1, kind) if kind else []

    def standing(post: int) -> list[Character]:
        """As many as the wave has there: a scream adds to them, and a leader's fall sends some off."""
        there = [foe for foe in crowds[post] if play[foe].in_play]
        if len(there) < wave.dead[post]:
            there += encounters.gather(play, wave.dead[post] - len(there))
        for foe in there[wave.dead[post] :]:
            if WAS.of(foe):
                play.set(keys.WANDERING.of(WAS.of(foe)), state.day)
            cast.remove(play, foe, quiet=True)
        crowds[post] = there[: wave.dead[post]]
        return crowds[post]

    def strike(who: int, post: int, at_special: bool, shot: bool) -> bool:
        foe = (special if at_special else standing(post))[0]
        with play.quietly(), play.hushed():
            if play[people[who]].in_play:
                play.rules.combat.defend_wall(play, play[people[who]], play[foe], shot)
                defenders.draw_spare(play, people[who])
        fell = not play[foe].in_play
        if fell and behaviours.has(play[foe], "armoured"):
            behaviours.get_up(play, play[foe])
        return fell

    wave = Wave(field, arms.shooters(state, guns=guns), state.stock(AMMO), strike)
    wave.run()
    for post in range(len(crowds)):
        standing(post)
    if special and wave.special_at is None:
        cast.remove(play, special[0], quiet=True)
    _report(play, wave, people, kind)
    if defenders.tell_cost(play, state) and state.count(keys.TO_COME):
        play.add(keys.TO_COME)
    posts.strengthen(play, field.strength, wave.strength, because("horde"))
    if wave.broken:
        _breach(play, [people[who] for post in wave.broken for who in wave.at(post)])
    else:
        fallen.clear_the_field(play)


def _report(play: Play, wave: Wave, people: Sequence[Character], kind: str) -> None:
    field = wave.field
    for post in filter(field.crowd, range(len(field.dead))):
        there = [who for who, one in zip(people, field.posted, strict=True) if one == post]
        key = "post-falls" if post in wave.broken else "post-holds" if there else "post-relieved"
        name, number = posts.name_of(play.state, post), wave.crowd(post) or field.crowd(post)
        told = line(key, post=name, team=there, n=in_words(number))
        play.say(told, "warning" if post in wave.broken else "prose", RULE)
    done = {"screams-drew": wave.screams, "burst-took": wave.burst, "leader-lost": wave.scattered}
    for key, number in done.items():
        if number:
            play.say(
                line(key, foe=specials.name_of(play.state, kind), n=in_words(number)), rule=specials.RULE
            )


def _breach(play: Play, there: Sequence[Character]) -> None:
    """Where nobody stood, the dead come on everybody from behind."""
    if following := min(FOLLOWING, play.state.count(keys.TO_COME)):
        play.add(keys.TO_COME, -following)
        encounters.gather(play, following)
        play.say(line("breach-followed", n=in_words(following)), rule="solo.breach")
    play.add(keys.BREACHES)
    play.once(keys.WAKINGS)
    there = facts.able(play.state, [play[who] for who in there if play[who].in_play])
    for who in facts.present(play.state) if there else ():
        play.set(keys.ELSEWHERE.of(who), who not in there)
    if len(facts.present(play.state)) < len(play.state.survivors):
        play.say(line("breach-alone", team=there), rule="solo.breach")
    encounters.start(play, 0, opening="close", surprised=not there)


def relief(state: State) -> Automatic | None:
    """The rest reach a breach in its third round, or as soon as it is settled either way."""
    if state.scene != scenes.HORDE or not _elsewhere(state):
        return None
    raging = state.fight and facts.able(state) and any(who.hostile for who in state.combatants)
    if raging and state.fight and state.fight.round < RELIEF_ROUND:
        return None
    return Automatic("relief", _relieve)


def _elsewhere(state: State) -> list[Character]:
    return [who for who in state.survivors if state.count(keys.ELSEWHERE.of(who))]


def _relieve(play: Play) -> None:
    rest = _elsewhere(play.state)
    for who in rest:
        play.set(keys.ELSEWHERE.of(who), 0)
    if play.state.fight:
        if play.state.foes and (running := facts.able(play.state, rest)):
            play.say(line("relief", team=running), rule="solo.breach")
        with play.quietly():
            turn_order.join(play, rest)
