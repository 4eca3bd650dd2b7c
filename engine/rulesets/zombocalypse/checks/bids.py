"""The optional rule that settles a tied contest by bidding."""

from deadlog.engine.core.play import Play
from deadlog.engine.rulesets.zombocalypse.checks.moments import PURSES, Purse, held, pay
from deadlog.engine.rulesets.zombocalypse.wording import because, line, stake
from deadlog.engine.text.words import option
from deadlog.events.records import Character

_RULE = "zomb.optional.bid"
_MOST = 6


def _bid(play: Play, who: Character, purse: Purse) -> int:
    most = 0 if who.hostile and play.state.solo else min(_MOST, held(play[who], purse))
    options = [option(str(bid), line("bid").noting(stake(purse, bid)), "bold") for bid in range(1, most + 1)]
    return int(play.offer(line("tie-bid", who=who, purse=PURSES[purse]), options, who=who) or 0)


def settle(play: Play, actor: Character, other: Character) -> int:
    """Above 0 when the actor outbids the other, and below when outbid. Every bid is spent."""
    for purse in PURSES:
        bids = [_bid(play, who, purse) for who in (actor, other)]
        for who, bid in zip((actor, other), bids, strict=True):
            if bid:
                pay(play, who, purse, bid, rule=_RULE, cause=because("bid"))
        if bids[0] != bids[1]:
            return bids[0] - bids[1]
    return 0
