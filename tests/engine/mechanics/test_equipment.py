from deadlog.engine.mechanics import equipment
from deadlog.events.records import Character, Item, Modifier


def test_only_armour_that_is_worn_counts():
    items = {
        name: Item(name, name, ready=ready, stats={"armour": armour})
        for name, ready, armour in (("cap", True, 1), ("spare", False, 3), ("rags", True, 0))
    }
    assert equipment.worn(Character("ann", "Ann", items=items), "") == [Modifier("cap", 1)]


def test_layers_take_no_more_than_the_blow():
    parts = equipment.soaked([Modifier("blow", 3)], [Modifier(name, 2) for name in "abc"])
    assert [part.amount for part in parts] == [3, -2, -1, 0]
