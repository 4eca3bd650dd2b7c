"""What the diary says, as Markdown and as a page."""

import json
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from deadlog.cli.exports import FORMATS, export
from deadlog.cli.exports.escaping import escape, yaml_text
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Checked
from tests.cli.prompt import Prompt
from tests.cli.stories import evening, solo, table

MARKUP = (
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "[a](javascript:alert(1)) ![b](c) [[Other note]] [^1]",
    "**bold** _it_ `code` ~~gone~~",
    "==lit== %%hidden%% $x$ a|b",
    "# heading #tag ^block key:: value",
    "https://example.org www.example.org",
    "&amp; &#60; \\* {{ 7*7 }} <% x %>",
    "1. first",
    "- item",
    "> [!danger] quote",
    "---",
    "===",
    "```",
)
READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def text_of(campaign, format, *, gm=False):
    return export(campaign.log, format, gm=gm).decode()


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def named(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]


def test_the_diary_has_properties_days_notes_and_a_memorial():
    text = text_of(evening(), "markdown")
    properties = text.split("---\n")[1]
    assert 'edition: "player"\ndays: 3\noutcome: "unfinished"\n' in properties
    assert 'survivors:\n  - "Mara"\n  - "June"\ndead:\n  - "Dev O\'Brien"\n' in properties
    assert re.findall("^## (.*)", text, re.MULTILINE) == ["Day 1", "Day 2", "Day 3", "In memoriam"]
    assert "> [!note] Note\n>\n> Mara takes the first watch.\n" in text
    assert "> [!quote] Journal\n>\n> We found the school at dusk.\n" in text
    assert "> [!danger] Dev O'Brien dies (a fall)." in text
    memorial = text.split("## In memoriam")[1]
    assert "### Dev O'Brien\n\n*Scout, day 1 to day 3*\n\nDied on day 3 (a fall)." in memorial
    assert "kept the keys." in memorial


def test_each_day_closes_with_how_things_stood_then():
    first, second = re.split(r"## Day \d", text_of(evening(), "markdown"))[1:3]
    assert "> Meals 31" in first
    assert "> Meals 22" in second


@pytest.mark.parametrize("format", FORMATS)
def test_only_the_gms_edition_has_the_secrets_and_the_undo(format):
    players, gms = text_of(evening(), format), text_of(evening(), format, gm=True)
    for words in ("the cellar is not empty", "feverish", "wrong person"):
        assert words in gms
        assert words not in players
    assert not re.search("[0-9a-f]{32}|20[0-9]{2}-[0-9]{2}", players)


def memorials(*lines, gm=False):
    return text_of(table("random Mara", "random Dev", *lines), "markdown", gm=gm).partition("In memoriam")[2]


def test_a_memorial_recalls_deeds_belongings_and_the_killer():
    text = memorials("spawn zombie", "kill z1 by dev", 'give dev called "a road map"', "kill dev by mara")
    assert "It was Mara who killed them. They put down 1 of the dead. They left behind: a road map." in text


def test_the_dead_are_mourned_after_they_leave_the_table_and_their_name_is_taken():
    text = memorials('kill dev "a fall"', "remove dev", "random Dev", "sleep", 'kill dev "a fever"')
    assert re.findall(r"Died on day \d \(.*?\)", text) == [
        "Died on day 1 (a fall)",
        "Died on day 2 (a fever)",
    ]


@pytest.mark.parametrize("lines", [("kill dev", "undo"), ("kill dev", "revive dev"), ("remove dev",)])
def test_the_living_have_no_memorial(lines):
    assert not memorials(*lines)


def test_a_secret_death_is_mourned_once_it_is_revealed():
    assert not memorials("secret kill dev")
    assert "### Dev" in memorials("secret kill dev", gm=True)
    assert "### Dev" in memorials("secret kill dev", "reveal dev")


@pytest.mark.parametrize(("lines", "rose"), [((), False), (("wait 1d",), True)])
def test_a_memorial_says_who_rose_out_of_sight(lines, rose):
    assert (
        "did not stay down" in memorials("secret infect dev", "secret kill dev", *lines, "reveal dev")
    ) == rose


def test_only_those_who_went_out_die_at_the_missions_place():
    prompt = Prompt("go okafor mara dev", "kill dev", "kill june", scenario="fourteen-days")
    text = text_of(prompt.campaign, "markdown").partition("In memoriam")[2]
    assert re.findall(r"(Died on day 1.*?)(?: \(|\.)", text) == [
        "Died on day 1 at Okafor's Grocery",
        "Died on day 1",
    ]


@pytest.mark.parametrize("text", MARKUP)
def test_escaped_text_reads_back_as_itself(text):
    _, inline, _ = READER.parse(escape(text))
    assert {token.type for token in inline.children} == {"text"}
    assert "".join(token.content for token in inline.children) == text
    assert not re.search(r"(?<!\\)(\[|#|\$|\^|==|%%|::|://)|<|www\.", escape(text))
    assert json.loads(yaml_text(text)) == text.replace("[[", "[ [")
    assert not re.search(r"[<\[#]", yaml_text(text))


def everywhere(texts):
    """Each text as a name, a note, a cause, an item and a condition."""
    lines = (
        'random "{text} N{number}"',
        "note {text} N{number}",
        "journal {text}",
        "stock food 3 {text}",
        'give "{text} N{number}" called "{text}"',
        'mark "{text} N{number}" "{text}"',
        'kill "{text} N{number}" "{text}"',
    )
    typed = [line.format(text=text, number=number) for number, text in enumerate(texts) for line in lines]
    return table(*typed, f"finish lost {texts[0]}", rules="d6")


def test_users_words_add_no_markup_to_any_document():
    def shape(campaign, format):
        document = text_of(campaign, format, gm=True)
        html = document if format == "html" else READER.render(document.split("\n---\n", 1)[1])
        return [(tag, sorted(attributes)) for tag, attributes in Page(html).tags]

    marked, plain = everywhere(MARKUP), everywhere(["plain words"] * len(MARKUP))
    for format in ("markdown", "html", "lonelog"):
        assert shape(marked, format) == shape(plain, format)
    read = Page(text_of(marked, "html")).text
    assert [text for text in MARKUP if text not in read] == []


def test_a_name_that_no_command_could_match_is_refused():
    with pytest.raises(Refusal, match="more than dashes"):
        table("random ---")


def test_the_page_needs_no_script_and_fetches_nothing():
    html = text_of(evening(), "html", gm=True)
    page = Page(html)
    ids = {attributes["id"] for _, attributes in page.tags if "id" in attributes}
    assert {link["href"] for link in page.named("a")} <= {f"#{name}" for name in ids}
    assert not {"script", "link", "img", "iframe"} & {tag for tag, _ in page.tags}
    assert not re.search(r"url\(|@import|https?:", html)


def test_a_roll_unfolds_into_its_dice_its_modifiers_and_its_rule():
    campaign = table("random Mara role scout", "check mara search @ 5")
    check = next(e for entry in campaign.log.entries() for e in entry.events if isinstance(e, Checked))
    working = re.search('<div class="working">.*?</details>', text_of(campaign, "html"), re.DOTALL)[0]
    assert f"<b>5</b>d{check.sides[0]}, typed" in working
    assert check.modifiers
    for part in check.modifiers:
        assert f"<th>{part.label}</th><td>{part.amount:+}</td>" in working
    assert f"<th>Total</th><td>{check.total}</td>" in working
    assert f"<th>Needed</th><td>{check.target}</td>" in working
    assert "Printed rule." in working


def test_the_charts_follow_health_morale_and_the_stores():
    campaign = table(
        "random Mara", "stock food 8", "set mara spirit 2 dread", "wait 1d", "stock food -4 rats"
    )
    mara, html = campaign.state.characters["mara"], text_of(campaign, "html")
    blood, spirit, meals = (chart["aria-label"] for chart in Page(html).named("svg"))
    assert blood.startswith(f"Blood: {mara.pools['blood'].max} at first")
    assert spirit.startswith("Spirit:")
    assert f"{mara.pools['spirit'].now} at the last" in spirit
    assert meals == "Meals: 8 at first, 4 at the lowest, 8 at the highest, 4 at the last."
    # From the top of the chart (y 10) to half way down (46), on the second day (x from 173).
    across = re.findall(r'class="line" d="M[0-9.]+ 10.0H([0-9.]+)V46.0H312"', html)
    assert 173 <= float(across[-1]) < 312


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_a_solo_game_exports_under_every_rulebook(rules):
    campaign = solo(rules)
    party = [who for who in campaign.view.characters.values() if who.side == "survivor"]
    for format in FORMATS:
        text = text_of(campaign, format)
        assert all(who.name in text for who in party)
    html = text_of(campaign, "html")
    assert html.count('class="chart health"') >= len(party)
    assert ('class="chart morale"' in html) == bool(campaign.game.rules.morale_pool)


@pytest.mark.parametrize("format", FORMATS)
def test_an_empty_table_exports(format):
    assert ("campaign_began" if format == "csv" else "Zombocalypse") in text_of(table(), format)
