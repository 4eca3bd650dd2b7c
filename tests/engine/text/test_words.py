import pickle

import pytest

from deadlog.engine.text.catalogue import Catalogue, odds, reason
from deadlog.engine.text.words import Price, Words, option, percent, together, verbatim
from deadlog.events.records import Character, Item, Option, Stake

ANN, BO = Character("ann", "Ann", pronoun="she"), Character("bo", "the cook")


def said(template, **values):
    return Words("key", [template], values)


@pytest.mark.parametrize(
    ("template", "value", "text"),
    [
        ("{x} lifts {x.their} arm", ANN, "Ann lifts her arm"),
        ("the {x}", Item("axe", "fire axe"), "the fire axe"),
        ("{x} {x:rests/rest}", [ANN, BO], "Ann and the cook rest"),
        ("{x} {x:rests/rest}", [ANN], "Ann rests"),
        ("{x} {x:rests/rest}", ANN, "Ann rests"),
        ("{x} {x:is/are}", 2, "2 are"),
        ("{x:#round}", 1, "1 round"),
        ("{x:#entry/entries}", 0, "0 entries"),
        ("{x:^}", BO, "The cook"),
        ("{x:+}", 2, "+2"),
        ("{x:%}", 0.5, "50%"),
        ("{x}", "{not a field}", "{not a field}"),
    ],
)
def test_each_kind_of_field(template, value, text):
    assert said(template, x=value) == text


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (1e-6, "1%"), (0.999, "99%"), (1, "100%"), (0.525, "53%"), (0.5249999999999999, "53%")],
)
def test_a_percentage_rounds_half_up_and_is_never_falsely_certain(chance, text):
    assert percent(chance) == text


def test_a_label_is_made_from_the_data_that_its_option_carries():
    karma = Price("karma", ["{amount} Karma"], {"amount": 2})
    label = said("{who} swings", who=ANN).noting(odds("to-hit", 0.25), None, karma)
    assert option("swing", label, "bold") == Option(
        "swing", "Ann swings (25% to hit; 2 Karma)", "bold", "ann", 0.25, (Stake("karma", 2),)
    )
    assert option("wait", verbatim("Wait")) == Option("wait", "Wait")
    assert label.again(who=BO) == "the cook swings"


def test_somebody_hidden_is_found_by_reference_however_deep():
    inner = said("{who} frees {all}", who=ANN, all=[ANN, BO]).noting(odds("to-free", 1, captive=BO))
    words = together([inner, verbatim("The cook is only a word here.")])
    assert {who.id for who in words.characters()} == {"ann", "bo"}
    assert words.without(lambda who: who.id == "bo") == (
        "Ann frees Ann and somebody (100% to free somebody) The cook is only a word here."
    )


def test_variants_take_turns_and_words_travel_as_plain_text():
    words = Words("key", ["{who} one", "{who} two"], {"who": BO})
    assert [words.variant(n).in_sentences() for n in (0, 1, 2)] == [
        "The cook one",
        "The cook two",
        "The cook one",
    ]
    assert type(pickle.loads(pickle.dumps(words))) is str


def test_a_typed_cause_has_an_id_only_where_a_rule_goes_by_it():
    assert [(cause, cause.key) for cause in map(reason, ("mercy", "a {fall}"))] == [
        ("mercy", "mercy"),
        ("a {fall}", "reason"),
    ]


def test_a_catalogue_falls_back_on_the_common_lines_and_refuses_a_key_twice(tmp_path):
    (tmp_path / "one.toml").write_text('[lines]\nno = "Nay"')
    (tmp_path / "._one.toml").write_bytes(b"\0\5")
    assert (Catalogue(tmp_path).line("no"), Catalogue(tmp_path).because("bite")) == ("Nay", "a bite")
    (tmp_path / "two.toml").write_text('[lines]\nno = "Never"')
    with pytest.raises(ValueError, match="second time"):
        Catalogue(tmp_path).line("no")
