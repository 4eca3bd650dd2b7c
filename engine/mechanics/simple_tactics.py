"""Tactics for a rulebook with one pool of health and a gap to close. It adds what its dice decide."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from attrs import evolve

from deadlog.engine.core.keys import PoolKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import battlefield, turn_order
from deadlog.engine.rulebook.keys import ARMOUR
from deadlog.engine.rulebook.ruleset import Tactics
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.text.catalogue import Peril, line, odds, stake
from deadlog.engine.text.words import Price, Words
from deadlog.events.classes import record
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Item

_Attack = Callable[[Play, Character, Character, Item | None], None]
_OnOne = Callable[[Play, Character], None]
_LEAST_CHANCE = 0.05  # so that hopeless weapons are still told apart by their damage
_PLAIN_WORTH = 0.3  # of a turn that hurts nobody


@record
class Reach:
    """How far somebody goes in a turn, and still strikes."""

    stride: Callable[[Character], int]
    openings: Callable[[], Mapping[str, int]]
    unit: str
    rule: str

    def gap(self, state: State, who: Character, other: Character) -> int:
        return battlefield.gap(state, who, other, self.openings())

    def covers(self, state: State, who: Character, other: Character) -> bool:
        return self.gap(state, who, other) <= self.stride(who)

    def require(self, state: State, who: Character, target: Character) -> None:
        if not self.covers(state, who, target):
            raise Refusal(
                f"{target.name} is {self.gap(state, who, target)} {self.unit} off, and {who.name} covers "
                f"{self.stride(who)} in a turn. `advance` closes the gap."
            )

    def advance(self, play: Play, who: Character, toward: Sequence[Character]) -> None:
        battlefield.advance(play, who, toward, self.stride(who), self.openings(), rule=self.rule)

    def approach(self, play: Play, who: Character, target: Character, take_turn: _OnOne) -> None:
        """The typed command: advance, and say what is left."""
        take_turn(play, who)
        if play.state.fight and not self.gap(play.state, who, target):
            raise Refusal(f"{who.name} is already next to {target.name}.")
        self.advance(play, who, [target])
        gap = self.gap(play.state, who, target)
        play.say(line("gap-left", who=who, gap=gap, unit=self.unit, target=target), rule=self.rule)


@record
class Blow:
    chance: float
    damage: float  # on average
    notes: Sequence[Price] = ()  # whatever else it does or costs


@record(kw_only=True)
class SimpleTactics:
    pool: PoolKey
    reach: Reach
    foes_rule: str
    is_down: Callable[[Character], bool]
    ready: Callable[[State, Character], bool]
    in_cover: Callable[[State, Character], bool]
    blow: Callable[[Character, Item | None, Character | None], Blow]  # at that foe, or at nobody special
    attack: _Attack
    attack_from_wall: _Attack
    other_moves: Callable[[State, Character], Iterable[Move]]
    peril: Callable[[State, Character], Peril | None]
    reserves: Sequence[str]
    own_orders: Callable[[State, Character, Character], Iterable[Move]]
    stoppage: Callable[[State, Character, Item], str] = lambda *_: ""  # why a gun needs `reload` first
    reload: Callable[[Play, Character, Item], None] = lambda *_: None
    take_action: _OnOne = lambda *_: None  # before whatever fills a turn

    def part(self) -> Tactics:
        return Tactics(
            ready=self.ready,
            urgency=self.urgency,
            options=self.options,
            foe_turn=self.foe_turn,
            peril=self.peril,
            orders=self.orders,
            glance=self.glance,
            reserves=self.reserves,
        )

    def urgency(self, state: State, who: Character, foe: Character) -> tuple[int, ...]:
        """The weakest of those in reach comes first."""
        return not self.reach.covers(state, who, foe), self.pool.now(foe)

    def options(self, state: State, who: Character, foe: Character | None) -> list[Move]:
        if foe is None:
            return []
        moves = (*self._ways_to_fight(state, who, foe), *self.other_moves(state, who))
        return [evolve(move, act=partial(self._spend_turn, who=who, move=move)) for move in moves]

    def orders(self, state: State, who: Character, foe: Character) -> list[Move]:
        """The rulebook's own, footwork, and an attack with any other weapon that they carry."""
        moves = [*self.own_orders(state, who, foe), self._falling_back(state, who)]
        if not self.reach.covers(state, who, foe):
            label = line("order-wait", who=who).noting(self._safety(state, who, 0))
            moves.append(Move("wait", label, lambda play: None, worth=0.0))
        for item in who.items.values():
            swings = item.slot == "melee" and self.reach.covers(state, who, foe)
            fires = (
                item.slot == "gun"
                and battlefield.has_ammo(state, who)
                and not self.stoppage(state, who, item)
            )
            if not item.ready and (swings or fires):
                moves.append(evolve(self._attacking(who, foe, item), key=f"with-{item.id}"))
        return [evolve(move, act=partial(self._spend_turn, who=who, move=move)) for move in moves]

    def _falling_back(self, state: State, who: Character) -> Move:
        reach, foes = self.reach, state.enemies(who)
        by = reach.stride(who)

        def act(play: Play) -> None:
            battlefield.advance(play, who, foes, -by, reach.openings(), rule=reach.rule)
            play.say(line("gives-ground", who=who), rule=reach.rule)

        label = line("order-fall-back", who=who).noting(stake("back", by, unit=reach.unit))
        return Move("fall-back", label.noting(self._safety(state, who, by)), act, worth=0.0)

    def _safety(self, state: State, who: Character, further: int) -> Price | None:
        """Once they are `further` off. A quicker foe has its turn before they can get there."""
        sooner = battlefield.acting_before(state, who)
        for foe in state.enemies(who):
            gap = self.reach.gap(state, who, foe) + further * (foe.id not in sooner)
            if _gun(state, foe) or gap <= self.reach.stride(foe):
                return None
        return stake("out-of-reach")

    def glance(self, state: State, who: Character, foe: Character) -> list[Words]:
        gap = self.reach.gap(state, who, foe)
        left = line("glance-health", left=self.pool.now(foe), top=self.pool.top(foe))
        return [left, *[line("glance-gap", gap=gap, unit=self.reach.unit)] * bool(gap)]

    def _spend_turn(self, play: Play, who: Character, move: Move) -> None:
        self.take_action(play, who)
        move.act(play)

    def _ways_to_fight(self, state: State, who: Character, foe: Character) -> Iterator[Move]:
        if self.reach.covers(state, who, foe):
            yield self._attacking(who, foe, who.readied("melee"))
        else:
            foes = sorted(state.enemies(who), key=partial(self.urgency, state, who))
            close = partial(self.reach.advance, who=who, toward=foes)
            yield Move("close", line("closes-in", who=who), close, worth=_PLAIN_WORTH)
        if (gun := _gun(state, who)) is None:
            return
        if self.stoppage(state, who, gun):
            label = line("move-reload", who=who)
            yield Move("reload", label, lambda play: self.reload(play, who, gun), "shoot", _PLAIN_WORTH)
        else:
            yield self._attacking(who, foe, gun)

    def _attacking(self, who: Character, foe: Character, item: Item | None) -> Move:
        def act(play: Play) -> None:
            self.attack(play, who, foe, item)

        blow = self.blow(who, item, foe)
        worth = _PLAIN_WORTH + 0.6 * blow.chance * min(1, blow.damage / max(1, self.pool.now(foe)))
        to_hit = odds("to-hit", blow.chance)
        harm = stake("damage", round(blow.damage))
        if item and item.slot == "gun":
            label = line("shoots" if item.ready else "move-armed", who=who, foe=foe, item=item)
            return Move("shoot", label.noting(to_hit, harm, *blow.notes), act, "shoot", worth)
        label = line("move-armed" if item else "move-unarmed", who=who, foe=foe, item=item)
        return Move("attack", label.noting(to_hit, harm, *blow.notes), act, "melee", worth)

    def foe_turn(self, play: Play, foe: Character) -> None:
        state, foe = play.state, play[foe]
        enemies = state.enemies(foe)
        if not enemies or not self.ready(state, foe):
            return
        self.take_action(play, foe)
        standing = [who for who in enemies if not self.is_down(who)]
        targets = [who for who in standing if not self.in_cover(state, who)] or standing or enemies
        gun = _gun(state, foe)
        if gun is None or self.stoppage(state, foe, gun):
            gun, targets = None, [who for who in targets if self.reach.covers(state, foe, who)]
            self.reach.advance(play, foe, enemies)
        if targets:
            target = play.pick(targets, purpose="whom it goes for", rule=self.foes_rule)
            self.attack(play, foe, target, gun or foe.readied("melee"))
        else:
            play.detail(line("foe-comes-on", who=foe))

    def defend_wall(self, play: Play, who: Character, foe: Character, shoot: bool) -> None:
        who, foe = play[who], play[foe]
        if self.is_down(who) or not foe.in_play:
            return
        gun = _gun(play.state, who) if shoot else None
        if gun and self.stoppage(play.state, who, gun):
            self.reload(play, who, gun)
        else:
            self.attack_from_wall(play, who, foe, gun or who.readied("melee"))

    def benefit(self, state: State, who: Character, item: Item) -> float:
        if item.slot not in ("melee", "gun"):
            return ARMOUR.of(item)
        blow = self.blow(who, item, None)
        return max(_LEAST_CHANCE, blow.chance) * blow.damage


def _gun(state: State, who: Character) -> Item | None:
    return who.readied("gun") if battlefield.has_ammo(state, who) else None


def flee(play: Play, who: Character, take_turn: _OnOne) -> None:
    """The typed command. `take_turn` refuses somebody who cannot act."""
    if who.id not in turn_order.current(play.state).initiative:
        raise Refusal(f"{who.name} is not in the fight.")
    take_turn(play, who)
    play.rules.combat.escape(play, who)
    turn_order.leave(play, who)
    turn_order.move_on(play)
