"""What an author's conditions, prose and effects come to in play."""

import pytest

from deadlog.engine.homebrew import lessons
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.characters import Joined
from deadlog.scenarios.solo import telling
from deadlog.scenarios.solo.conditions import holds
from tests.scenarios.solo import testville

OWN = """
people.wyn = { name = "Wyn", role = "mechanic", pronoun = "he", skills.climb = 3, traits = "coward" }
foes.eel = { like = "fast", looks = ["the long one"] }
foes.lurker = { like = "average", behaviours = "lurks" }
gear.boathook.like = "spear"
scars.burn = { name = "a rope burn", hinders = "climb" }
handouts.rota.text = "All crossed out."
tables = [{ name = "flotsam", dice = "d4", rows = ["a board", "a shoe", "a pew end", "a tin"] }]

[events.unused]
at = "dawn"
when = "bond mara dev > 9"
effects = ["scar all burn", "remember robbed", "gear katana"]
"""


@pytest.fixture
def game(town):
    return town(OWN)


@pytest.mark.parametrize(
    ("condition", "true"),
    [
        ("day = 1 or day = 2", True),
        ("day = 2 or day = 1", True),
        ("day = 2 or day = 3", False),
        ("day = 1 or day = 2 and day = 3", True),
        ("day = 1 and not day = 1 or day = 3", False),
        ("bond mara dev = 1", True),
        ("not bond mara dev = 1", False),
        ("bond mara wyn >= 0", False),
        ("with boathook", False),
    ],
)
def test_a_condition(game, condition, true):
    assert holds(game.state, [condition], {}) is true


def test_a_bond_moves_under_a_rulebook_that_has_none(game):
    game.apply("bond mara dev +2", "recruit wyn")
    assert holds(game.state, ["bond dev mara = 3", "bond mara june = 1", "bond mara wyn = 0"], {})


@pytest.mark.parametrize(
    ("before", "text", "told"),
    [
        ((), "A. {if remembered robbed}B.{end} C.", "A. C."),
        (("remember robbed",), "A. {if remembered robbed}B.{else}X.{end} C.", "A. B. C."),
        ((), "{if day = 1}{if day = 2}X{else}B{end}{else}Y{end}.", "B."),
        ((), "They pull. {wyn} counts them in. It rings.", "They pull. It rings."),
        ((), "{wyn.name} left {wyn.their} coat.", "Wyn left his coat."),
        (("recruit wyn",), "They pull. {wyn} counts.", "They pull. Wyn counts."),
        (("recruit wyn", "leave wyn"), "They pull. {wyn} counts.", "They pull."),
    ],
)
def test_prose_depends_on_what_happened(game, before, text, told):
    game.apply(*before)
    game.run(lambda play: telling.tell(play, "test", [text], {}))
    assert game.told == told


@pytest.mark.parametrize(("effect", "food"), [("food +1d6", 94), ("food -2d6+1", 81), ("food + d6-9", 90)])
def test_dice_in_an_effect(game, effect, food):
    game.dice[6] = 4
    game.apply(effect)
    assert game.state.stores["food"] == food


def test_a_table_and_a_handout_are_told(game):
    game.dice[4] = 2
    game.apply("roll flotsam", "show rota")
    assert game.told == "A shoe."
    assert list(game.state.shown.values()) == ["All crossed out."]


def test_a_fight_brings_the_authors_foe(game):
    game.dice[2] = 1
    game.apply("fight 1d2 eel")
    assert [(one.character.name, one.character.kind) for one in game.all(Joined)] == [
        ("the long one", "fast")
    ]


@pytest.mark.rule("homebrew.lurks")
@pytest.mark.parametrize("noticed", [True, False])
def test_a_lurker_surprises_those_who_miss_it(game, noticed):
    game.failing = set() if noticed else {"notice"}
    game.apply("fight 1 lurker")
    assert ("notice", 2) in game.attempts
    assert [bool(event.surprised) for event in game.events if hasattr(event, "surprised")] == [not noticed]


@pytest.mark.parametrize("rules", RULESET_IDS)
class TestUnderEachRulebook:
    @pytest.fixture
    def game(self, town, monkeypatch, rules):
        monkeypatch.setattr(testville, "RULES", rules)
        return town(OWN)

    @staticmethod
    def at_climbing(game, who):
        rank = game.rules.lore.rank(game[who], "climb")
        held = getattr(game[who], rank.part)
        return rank.key in held if rank.part == "traits" else held.get(rank.key, rank.least)

    def test_a_lesson_raises_what_a_scar_lowers_once(self, game):
        game.apply("skill june climb -9")
        untaught = self.at_climbing(game, "june")
        game.apply("skill june climb +1")
        assert self.at_climbing(game, "june") > untaught
        assert not holds(game.state, ["with scarred:burn"], {})
        game.apply("scar june burn")
        assert self.at_climbing(game, "june") == untaught
        game.apply("skill june climb +1", "scar june burn")
        assert self.at_climbing(game, "june") > untaught
        assert holds(game.state, ["with june scarred:burn"], {})

    def test_a_trait_holds_where_the_rulebook_has_it(self, game):
        game.apply("trait june coward", "recruit wyn")
        has_it = lessons.trait_key(game.rules, "coward") is not None
        assert has_it or game.rules.id != "zombocalypse"
        assert [holds(game.state, [f"with {who} trait:coward"], {}) for who in ("june", "wyn")] == [
            has_it
        ] * 2

    @pytest.mark.parametrize("gear", ["boathook", "katana"])
    def test_gear_is_found_by_its_own_name(self, game, gear):
        game.apply(f"gear {gear}")
        found = [
            item
            for who in game.state.survivors
            for item in who.items.values()
            if item.name.casefold() == gear
        ]
        assert [item.slot for item in found] == ["melee"]
        assert holds(game.state, [f"with {gear}"], {})
