import codecs

import pytest

from deadlog.engine.text.files import clean_text, decode, parse_toml, read_text, read_toml
from deadlog.events.errors import Refusal

TEXT = 'name = "Zoë’s café"\nage = 3\n'


def toml(text):
    return parse_toml(text, subject="the sheet")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252"],
)
def test_every_encoding_and_line_end_gives_the_same_text(encoding, ending):
    assert decode(TEXT.replace("\n", ending).encode(encoding)) == TEXT


@pytest.mark.parametrize("text", ["Zoë\n", "note £5\n", "note 5€ each\nnote ½ a tin\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_few_bytes_are_not_taken_for_another_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_decomposed_accents_and_a_doubled_mark_vanish():
    assert decode(codecs.BOM_UTF8 * 2 + "cafe\u0301".encode()) == "café"


def test_clean_text_keeps_only_newline_and_tab():
    assert clean_text("a\x1b[31m\ud800\x00\x9b\r\n\tb") == "a[31m\n\tb"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04rest", "office document"),
        (b"%PDF-1.7", "a PDF"),
        (b"\x7fELF\x02\x01\x01" + bytes(9) + b"\x03\0>\0\x01\0\0\0\xd0a" * 6, "not a text file"),
        (b"x" * 101, "limit of 100 bytes"),
    ],
)
def test_what_is_not_a_small_text_file_is_named(tmp_path, data, cause):
    (tmp_path / "f").write_bytes(data)
    with pytest.raises(Refusal, match=cause):
        read_text(tmp_path / "f", what="sheet", limit=100)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(Refusal, match="no such file"):
        read_toml(tmp_path / "gone.toml", what="sheet")
    with pytest.raises(Refusal, match="is a folder"):
        read_toml(tmp_path, what="sheet")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a = “Mara”", "Mara"),
        ("a = ‘O’Brien’", "O’Brien"),
        ('a = "Mara”', "Mara"),
        ("a = [“x”, “y”]  # “z”", ["x", "y"]),
        ("a = “She said “go”, and went”", "She said “go”, and went"),
        ('a = “a 6" nail”', 'a 6" nail'),
        ('\u00a0a\u00a0=\u00a0"x\u00a0“y”"\u00a0', "x\u00a0“y”"),
        ("a = TRUE", True),
        ("a = −2", -2),
        ("Mara's sheet\n\na = 1", 1),
        ('a = "\\u001b[2J"', "[2J"),
    ],
)
def test_word_processor_damage_is_undone(text, value):
    assert toml(text) == {"a": value}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = 1\nname = Mara", "line 2, column 8: text needs double quotes"),
        ("a = 1\na = 2", "line 2.*given twice"),
        ('a = "x\nb = 1', "line 1.*never closed"),
        ("name: Mara", "equals sign"),
        ("first aid = 2", "needs quotes"),
        ("a = 72,5", "decimal point"),
        ("a =\n", "value is missing"),
        ('a = "C:\\maps"', "backslash"),
        ('{"a": 1}', "JSON"),
        ("[x]\nborn = 1990-01-02", "x.born reads as a date"),
        ("a = nan", "not a number"),
        ("a = 9007199254740993", "not a number"),
        ("a = " + "9" * 5000, "digits long"),
        ("a = " + "[" * 30 + "]" * 30, "levels deep"),
        ("a = " + "[" * 3000 + "]" * 3000, "levels deep"),
        ("a." * 50_000 + "a = 1", "levels deep"),
    ],
    ids=lambda value: value[:20],
)
def test_a_toml_fault_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        toml(text)
