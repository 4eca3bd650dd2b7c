from types import SimpleNamespace

import pytest

from deadlog.engine.mechanics.tactics import best, moves, to_free
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.events.records import Character


@pytest.mark.parametrize(
    ("worths", "orders", "chosen"),
    [
        ({"melee": 0.5, "shoot": 0.6}, {}, "shoot"),
        ({"melee": 0.6, "shoot": 0.5}, {}, "melee"),
        ({"melee": 0.1, "shoot": 0.9}, {"guns": False}, "melee"),
        ({"shoot": 0.1}, {"guns": False}, "shoot"),
        ({"melee": 0.9, "shoot": 0.1}, {"guns": True}, "shoot"),
        ({"melee": 0.9, "other": 0.1}, {"guns": True}, "melee"),
        ({"rescue": 0.74, "shoot": 0.5}, {"guns": True}, "shoot"),
        ({"rescue": 0.76, "shoot": 0.5}, {"guns": True}, "rescue"),
        ({"aid": 0.9, "melee": 0.1}, {}, "aid"),
        ({"aid": 0.9, "melee": 0.1}, {"tending": False}, "melee"),
        ({"aid": 0.9}, {"tending": False}, "aid"),
    ],
)
def test_standing_orders_weigh_the_moves(worths, orders, chosen):
    assert (
        best([Move(kind, "", None, kind, worth) for kind, worth in worths.items()], **orders).kind == chosen
    )


def test_four_moves_are_offered_against_the_most_urgent_foe():
    tactics = SimpleNamespace(
        ready=lambda *_: True,
        urgency=lambda state, who, foe: {"far": 1, "down": None, "near": 0}[foe],
        options=lambda state, who, foe: [foe] * 5,
    )
    assert moves(tactics, SimpleNamespace(enemies=lambda who: ["far", "down", "near"]), None) == ["near"] * 4


def test_a_captive_gets_loose_and_anybody_else_frees_them():
    ann, bo = Character("ann", "Ann"), Character("bo", "Bo")
    assert [to_free(0.5, who, ann).key for who in (ann, bo)] == ["to-get-loose", "to-free"]
