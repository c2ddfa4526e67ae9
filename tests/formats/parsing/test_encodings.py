import pytest

from ratings.formats.parsing.encodings import ENCODINGS, encoding_used
from ratings.formats.parsing.table_layout import TableLayout
from ratings.formats.parsing.text import decode
from ratings.formats.results.reading import read_results
from tests.formats.workbooks import xlsx, zipped

CENTRAL = "id;name\n1;Dvořák, Jiří\n2;Wałęsa, Łukasz\n3;Popa, Ion\n"


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", CENTRAL),
        ("cp1251", "id;name\n1;Кузнецов, Сергей\n2;Смирнова, Ольга\n"),
        ("cp1254", "id;name\n1;Yılmaz, Barış\n2;Doğan, Işık\n"),
        ("cp1252", "id;name\n" + "1;Popa, Ion\n" * 6000 + "2;Müller, Zoë\n"),
    ],
    ids=lambda value: value[:6],
)
def test_the_encoding_is_detected(encoding, text):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("name", [*ENCODINGS, "latin-1", "CP1250", "utf_8"])
def test_an_encoding_can_be_named(name):
    text = "Ольга" if name == "windows-1251" else "Ελένη" if name == "windows-1253" else "Müller"
    assert decode(text.encode(name), name) == text


def test_a_preview_learns_the_encoding_and_some_names():
    data = CENTRAL.encode("cp1250")
    found = ("windows-1250", ["Dvořák", "Jiří", "Wałęsa", "Łukasz"])
    assert encoding_used(data) == encoding_used(zipped({"members.csv": data})) == found
    assert encoding_used(data, "windows-1252").accented[:2] == ["Dvoøák", "Jiøí"]


@pytest.mark.parametrize(
    "data",
    [CENTRAL.encode(), CENTRAL.encode("utf-16"), b"a,b", xlsx([["é"]])],
    ids=["utf-8", "utf-16", "ascii", "workbook"],
)
def test_unicode_needs_no_checking(data):
    assert encoding_used(data) is None


def test_names_are_heard_below_thousands_of_draws():
    text = "A;B;½\n" * 6000 + "Yılmaz, Barış;Doğan, Işık;1\n"
    assert decode(text.encode("cp1254")) == text


@pytest.mark.parametrize("mistaken", ["windows-1250", "iso-8859-4"])
@pytest.mark.parametrize(
    "text",
    [
        "date,white,black,result\n2025-03-15,Arlen,Brisk,½-½\n",
        "No;Name;1.Rd;Pts\n1;Arlen, Tove;2w½;0.5\n2;Brisk, Omar;1b½;0.5\n",
    ],
)
def test_a_draw_stays_a_draw_under_a_mistaken_encoding(text, mistaken):
    (event,) = read_results(text.encode("cp1252"), layout=TableLayout(encoding=mistaken))
    assert [(game.white_score, game.black_score) for game in event.pairings] == [(1, 1)]
    assert not event.errors
