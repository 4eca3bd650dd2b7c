"""The optional rule that settles a tied contest by bidding."""

from deadlog.engine.core.play import Play
from deadlog.engine.rulesets.zombocalypse.checks.moments import held, pay
from deadlog.events.records import Character, Option

_RULE = "zomb.optional.bid"
_MOST = 6


def _bid(play: Play, who: Character, purse: str, name: str) -> int:
    most = 0 if who.hostile and play.state.solo else min(_MOST, held(play[who], purse))
    options = [Option(str(bid), f"{bid} {name}", "bold") for bid in range(1, most + 1)]
    return int(play.offer(f"It is a tie. Does {who.name} bid {name}?", options, who=who) or 0)


def settle(play: Play, actor: Character, other: Character) -> int:
    """Above 0 when the actor outbids the other, and below when outbid. Every bid is spent."""
    for purse, name in (("karma", "Karma"), ("cp", "CP")):
        bids = [_bid(play, who, purse, name) for who in (actor, other)]
        for who, bid in zip((actor, other), bids, strict=True):
            if bid:
                pay(play, who, purse, bid, rule=_RULE, cause="a bid")
        if bids[0] != bids[1]:
            return bids[0] - bids[1]
    return 0
