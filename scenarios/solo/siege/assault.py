"""The horde's side of a siege: each wave comes up, hits the posts, and perhaps gets in."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic
from deadlog.engine.homebrew import behaviours
from deadlog.engine.mechanics import cast, heart, turn_order
from deadlog.engine.rulebook.keys import AMMO, WALL, WAS
from deadlog.events.fights import Attacked
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts, keys, scenes
from deadlog.scenarios.solo.fight import encounters
from deadlog.scenarios.solo.people import fallen
from deadlog.scenarios.solo.siege import forecast, posts
from deadlog.scenarios.solo.siege.posts import RULE
from deadlog.scenarios.solo.siege.wave import RESERVE, Field, Wave
from deadlog.scenarios.solo.telling import in_words, stock_line
from deadlog.scenarios.solo.town import specials
from deadlog.scenarios.solo.wording import because, line

MOST_WAVES = 3
SMALLEST_WAVE = 4
SCOUTED_WITHIN = 2  # days
RELIEF_ROUND = 3


def begin(play: Play, size: int) -> None:
    state = play.state
    shares = [facts.script_of(state).posts[key].share for key in posts.ids(state)]
    for key, strength in zip(posts.ids(state), posts.shared_out(state.built(WALL), shares), strict=True):
        play.set(keys.POST_STRENGTH.about(key), strength)
    play.set(keys.TO_COME, size)
    play.set(keys.WAVES, min(MOST_WAVES, -(-size // (SMALLEST_WAVE + 1))))
    for who in facts.able(state) if size >= 3 * len(state.survivors) else ():
        with play.quietly():
            heart.horrify(play, play[who], "horde")


def come_up(play: Play) -> None:
    """Two thirds of a wave make for one post. The rest are placed only if the horde was scouted."""
    state = play.state
    size = state.count(keys.TO_COME) // (state.count(keys.WAVES) - state.count(keys.WAVE))
    play.add(keys.TO_COME, -size)
    number = play.add(keys.WAVE)
    press = play.pick(range(len(posts.ids(state))), purpose="where they press", rule=RULE)
    special = specials.draw(play) if number > 1 else 0
    play.set(keys.PRESS, press)
    play.set(keys.WAVE_SPECIAL, special)
    play.set(keys.STRAYS, size // 3)
    posts.add_dead(play, press, size - size // 3 - bool(special))
    scouted = state.count(keys.LAST_SCOUTED)
    if scouted and state.day - scouted <= SCOUTED_WITHIN:
        _settle(play)
    for who, post in zip(facts.able(play.state), _proposal(posts.field_of(play.state)), strict=True):
        posts.put(play, who, post)


def _settle(play: Play) -> None:
    field = posts.field_of(play.state)
    if field.strays:
        flank = play.pick(forecast.flanks(field), purpose="where the rest go", rule=RULE)
        posts.add_dead(play, flank, field.strays)
        play.set(keys.STRAYS, 0)


def _proposal(field: Field) -> list[int]:
    """People in proportion to the dead, with a reserve for those not yet placed."""
    crowds = {post: field.crowd(post) for post in range(len(field.dead))} | {RESERVE: field.strays}
    posted: list[int] = []
    for _ in field.posted:
        posted.append(max(crowds, key=lambda post: crowds[post] / (2 * posted.count(post) + 1)))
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
    shots = dict(enumerate(forecast.shooters(state))) if guns else {}
    wave = Wave.on(field, shots, state.stock(AMMO))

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

    def strike(who: int, post: int, at_special: bool) -> bool:
        foe = (special if at_special else standing(post))[0]
        with play.quietly(), play.hushed():
            if play[people[who]].in_play:
                play.rules.combat.defend_wall(play, play[people[who]], play[foe], wave.shoots(who))
        fell = not play[foe].in_play
        if fell and behaviours.has(play[foe], "armoured"):
            behaviours.get_up(play, play[foe])
        return fell

    wave.run(strike)
    inside = [len(standing(post)) for post in range(len(crowds))]
    inside[field.press] += wave.special
    if special and not wave.special:
        cast.remove(play, special[0], quiet=True)
    _report(play, field, wave, people, inside)
    if tell_shots(play, state):
        play.add(keys.TO_COME, bool(play.state.count(keys.TO_COME)))
    torn = [now - was for was, now in zip(field.strength, wave.strength, strict=True)]
    posts.strengthen(play, torn, because("horde"))
    if wave.broken:
        _breach(play, [who for who, post in zip(people, wave.posted, strict=True) if post in wave.broken])
    else:
        fallen.clear_the_field(play)


def tell_shots(play: Play, before: State) -> bool:
    """The blows at a wall are summed up, so the ammunition that went is accounted for here."""
    guns = {(who.id, gun.name) for who in before.survivors if (gun := who.readied("gun"))}
    fired = [one.who for one in play.events if isinstance(one, Attacked) and (one.who, one.weapon) in guns]
    if fired:
        play.say(line("posts-fire", team=[play[who] for who in dict.fromkeys(fired)], n=len(fired)))
    return bool(fired)


def _report(play: Play, field: Field, wave: Wave, people: Sequence[Character], inside: Sequence[int]) -> None:
    for post in filter(field.crowd, range(len(inside))):
        there = [who for n, who in enumerate(people) if post in (field.posted[n], wave.posted[n])]
        key = "post-falls" if post in wave.broken else "post-holds" if there else "post-relieved"
        name = posts.name_of(play.state, post)
        told = line(key, post=name, team=there, n=in_words(inside[post] or field.crowd(post)))
        play.say(told, "warning" if post in wave.broken else "prose", RULE)
    if wave.screams:
        play.say(line("screams-drew", n=in_words(wave.screams)), rule=RULE)


def _breach(play: Play, there: Sequence[Character]) -> None:
    """Where nobody stood, the dead come on everybody from behind."""
    stock_line(play, "breach")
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
