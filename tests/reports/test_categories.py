import pytest

from ratings.formats.event import Event, Pairing
from ratings.formats.event_json import event_to_json
from ratings.reports.categories import is_hinted, likely_category, possible_categories
from ratings.reports.checks.category import check
from ratings.tournaments.models import Category, Report
from tests.formats.reports import read_file

SCORINGS = {"draughts": "draughts", "frisian": "draughts", "sneldammen": "draughts"}
SCORINGS |= {"catan": "placings", "azul": "placings"}


@pytest.fixture
def set_up(db):
    def make(slugs):
        for slug in slugs.split():
            scoring = SCORINGS.get(slug, "chess")
            Category.objects.get_or_create(slug=slug, defaults={"name": slug, "scoring": scoring})

    return lambda others: make(f"standard {others}")


def hinting(words):
    words = words.split()
    return Event(
        "trf",
        category="draughts" * ("draughts" in words),
        speeds=tuple(word for word in words if word in ("standard", "rapid", "blitz")),
        may_be_draughts="draughts?" in words,
        pairings=[Pairing(0, 1, 2, 0, table=int("placings" in words))],
    )


@pytest.mark.parametrize(
    ("hints", "others", "possible"),
    [
        ("", "rapid draughts youth", "standard"),
        ("standard", "rapid youth draughts", "standard"),
        ("rapid", "rapid blitz", "rapid"),
        ("blitz", "rapid snelschaak", "snelschaak"),
        ("rapid", "rapid-and-blitz", "rapid-and-blitz"),
        ("rapid", "rapid youth-rapid", "rapid youth-rapid"),
        ("rapid", "", "standard"),
        ("rapid", "draughts", "standard"),
        ("rapid", "youth", "standard youth"),
        ("blitz", "rapid", "rapid standard"),
        ("standard rapid", "rapid blitz", "rapid standard"),
        ("draughts", "draughts rapid", "draughts"),
        ("draughts", "", "standard"),
        ("draughts", "rapid", "rapid standard"),
        ("draughts", "draughts frisian", "draughts frisian"),
        ("draughts", "draughts sneldammen", "draughts sneldammen"),
        ("draughts standard", "draughts sneldammen", "draughts"),
        ("draughts blitz", "blitz draughts sneldammen", "sneldammen"),
        ("draughts?", "draughts", "draughts standard"),
        ("draughts?", "catan", "standard"),
        ("placings", "catan draughts", "catan"),
        ("placings", "catan azul", "azul catan"),
    ],
)
def test_the_categories_left_open(set_up, hints, others, possible):
    set_up(others)
    event = hinting(hints)
    assert " ".join(category.slug for category in possible_categories(event)) == possible
    assert likely_category(event) == Category.objects.filter(slug=possible).first()
    assert is_hinted(event) == bool(hints)


@pytest.mark.parametrize(
    ("name", "category"),
    [("slow-time-control.trf", "standard"), ("draughts-read-as-chess.pdn", "draughts")],
)
def test_files_that_settle_their_category(set_up, name, category):
    set_up("rapid blitz draughts")
    assert likely_category(read_file(name)).slug == category


@pytest.mark.parametrize(
    ("hints", "others", "chosen", "warning"),
    [
        ("", "rapid", "rapid", ""),
        ("rapid", "rapid", "rapid", ""),
        ("rapid", "rapid", "standard", "these are rapid games"),
        ("rapid", "", "standard", "these are rapid games"),
        ("standard", "draughts", "draughts", "these are standard games"),
        ("standard rapid", "rapid blitz", "rapid", ""),
        ("standard rapid", "rapid blitz", "blitz", "these are standard / rapid games"),
        ("standard rapid", "", "standard", "does not settle the speed of play (standard / rapid)"),
        ("draughts", "", "standard", "these are draughts games"),
        ("draughts standard", "draughts frisian", "frisian", ""),
        ("draughts blitz", "draughts", "draughts", "these are blitz games"),
        ("draughts? standard", "draughts", "draughts", ""),
        ("placings", "", "standard", "these are multiplayer games"),
        ("placings", "catan azul", "azul", ""),
    ],
)
def test_a_category_that_goes_against_the_file_needs_a_tick(set_up, hints, others, chosen, warning):
    set_up(others)
    report = Report(category_id=chosen, reading=event_to_json(hinting(hints)))
    assert [warning in str(finding) for finding in check(report)] == [True] * bool(warning)
