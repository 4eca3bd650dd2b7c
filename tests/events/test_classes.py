import pickle

import pytest
from attrs import evolve, field

from deadlog.events.classes import record


@record
class Tin:
    food: str
    dents: int = 0
    label: str = field(default="", eq=False)


@record
class Jar(Tin):
    pass


@record(eq=False, kw_only=True)
class Shelf:
    tins: int


def test_records_of_one_class_are_equal_by_their_fields():
    assert Tin("peas") == Tin("peas", 0, "torn")
    assert Tin("peas") != Tin("peas", 1)
    assert Tin("peas") != Tin("ham")
    assert Tin("peas") != Jar("peas")
    assert Tin("peas") != ("peas", 0)
    assert len({Tin("peas"), Tin("peas", label="torn"), Tin("ham"), Jar("peas")}) == 3


def test_a_field_that_is_kept_out_of_the_hash_is_still_compared():
    @record
    class Crate:
        stock: dict = field(hash=False)

    assert len({Crate({"peas": 1}), Crate({"peas": 1}), Crate({"peas": 2})}) == 2


def test_one_without_eq_is_equal_only_to_itself():
    shelf = Shelf(tins=2)
    assert len({shelf, shelf, Shelf(tins=2)}) == 2


def test_kw_only_refuses_a_bare_value():
    with pytest.raises(TypeError):
        Shelf(2)


def test_a_record_is_frozen_and_can_be_shown_copied_and_pickled():
    tin = Tin("peas")
    with pytest.raises(AttributeError):
        tin.dents = 1
    assert repr(evolve(tin, dents=2)) == "Tin(food='peas', dents=2, label='')"
    assert pickle.loads(pickle.dumps(tin)) == tin
