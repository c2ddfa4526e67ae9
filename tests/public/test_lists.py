from datetime import UTC, date, datetime

import pytest
import time_machine

from ratings.lists.publish.publishing import publish
from ratings.players.memberships import transfer
from ratings.players.models import Club
from tests.builders import JULY, member, open_with
from tests.public.pages import markup_of, names_of, rows_of, text_at

LIST = "/lists/national/"


def test_the_latest_list_shows_every_member(client, cast):
    assert rows_of(client, LIST) == [
        ["1", "Claes, Dirk", "Club 202", "2202", "+2", "151", "Expert"],
        ["2", "Maes, Bert", "Club 101", "1785", "−15", "151", "B"],
        ["3", "Lefèvre, An", "Club 101", "1712", "+12", "153", "C"],
        ["4", "Wouters, Cas", "Club 202", "1652", "+2", "151", "C"],
        ["–", "Smet, Els", "Club 202", "–", "", "1", ""],
    ]
    assert "Players by class Expert 1 B 1 C 2" in text_at(client, LIST)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "given_names"),
    [
        ("club=101", "Bert An"),
        ("club=club+101", "Bert An"),
        ("club=999", ""),
        ("class=C", "An Cas"),
        ("sex=F", "An Els"),
        ("age=u16", "An"),
        ("age=u14", ""),
        ("age=s50", "Dirk Bert"),
        ("status=unrated", "Els"),
        ("club=202&sex=M&sort=-rank", "Cas Dirk"),
        ("sort=name", "Dirk An Bert Els Cas"),
        ("sort=-name", "Cas Els Bert An Dirk"),
        ("sort=-change", "An Dirk Cas Els Bert"),
        ("sort=rating", "Els Cas An Bert Dirk"),
        ("sort=-club", "Els Cas Dirk An Bert"),
        ("sort=name&sex=F", "An Els"),
        ("sort=-name&club=101", "Bert An"),
        ("sort=club", "Bert An Dirk Cas Els"),
        ("club=&class=&sex=&age=&status=", "Dirk Bert An Cas Els"),
    ],
)
def test_the_address_holds_the_filters_and_the_order(client, cast, query, given_names):
    names = names_of(client, f"{LIST}?{query}")
    assert [name.split()[-1] for name in names] == given_names.split()


@pytest.mark.slow
@pytest.mark.parametrize(
    "query", ["", "sort=-rank", "sort=rating", "sort=-change", "sort=name", "sort=club", "sex=F"]
)
def test_paging_through_ties_neither_skips_nor_repeats(client, national, query):
    players = [member("Same, Name", str(number), "101", sex="F") for number in range(1, 231)]
    open_with(national, dict.fromkeys(players, 1500))
    pages = [markup_of(client, f"{LIST}?{query}&page={number}") for number in (1, 2, 3)]
    assert [page.count(">Same, Name<") for page in pages] == [100, 100, 30]
    assert all("".join(pages).count(f'"/players/{each.member_id}/"') == 1 for each in players)
    assert ['rel="next"' in page for page in pages] == [True, True, False]
    markup_of(client, f"{LIST}?{query}&page=4", 404)


def test_top_lists_keep_everyone_tied_at_the_cut(client, national):
    ratings = [*range(2400, 2352, -1), *[2000] * 25, 1999]
    women = {member(f"Woman, {n}", sex="F"): rating for n, rating in enumerate(ratings)}
    open_with(national, {member("Man, A", sex="M"): 2600} | women)
    rows = rows_of(client, f"{LIST}2024-01-01/top/")
    assert rows[0] == ["1", "Woman, 0", "2400"]
    assert [(rank, rating) for rank, _, rating in rows[48:]] == [("49", "2000")] * 25


def test_the_home_page(client, cast):
    assert names_of(client, "/") == ["Claes, Dirk", "Maes, Bert", "Lefèvre, An", "Wouters, Cas"]
    assert [row[0::2] for row in rows_of(client, "/", 1)] == [
        ["Lefèvre, An", "+12"],
        ["Claes, Dirk", "+2"],
        ["Wouters, Cas", "+2"],
    ]
    text = text_at(client, "/")
    assert "The next list is that of 1 July 2024. Its deadline for reports is 28 June 2024." in text
    assert "Spring Open 20 Apr 2024 accepted, not rated yet Winter Open 10 Feb 2024 rated" in text


def test_a_list_approved_early_is_official_only_from_its_date(client, cast):
    publish(cast.national, JULY)
    assert "List of 1 April 2024 official today" in text_at(client, LIST)
    assert "The next list is approved, and applies from 1 July 2024." in text_at(client, LIST)
    early = text_at(client, f"{LIST}2024-07-01/")
    assert "applies only from 1 July 2024" in early
    assert "official today" not in early
    profile = text_at(client, "/players/1/")
    assert "official today 1712" in profile
    assert "From 1 July 2024 the rating will be 1722." in profile
    with time_machine.travel(datetime(2024, 6, 30, 22, 1, tzinfo=UTC)):
        assert "List of 1 July 2024 official today" in text_at(client, LIST)
        assert "official today 1722" in text_at(client, "/players/1/")


def test_a_correction_has_a_public_difference_and_leaves_the_old_edition(client, corrected):
    assert sorted(rows_of(client, f"{LIST}2024-04-01/difference/")) == [
        ["Lefèvre, An", "1712", "1688", "−24"],
        ["Maes, Bert", "1785", "1809", "+24"],
    ]
    assert "Reason: The result was reversed" in text_at(client, LIST)
    for address in ("/", LIST, "/players/1/", "/clubs/101/", "/players/?q=an"):
        assert "1688" in text_at(client, address)
        assert "1712" not in text_at(client, address)
    for address in (f"{LIST}2024-04-01/?edition=1", "/players/1/national/2024-04-01/?edition=1"):
        old = text_at(client, address)
        assert "1712" in old
        assert "replaced by edition 2 on 15 May 2024. Reason: The result was reversed" in old
        assert "official today" not in old


def test_a_club_is_shown_as_it_was_on_any_day(client, cast):
    transfer(cast.bert, Club.objects.get(code="202"), date(2024, 5, 1))
    assert rows_of(client, "/clubs/101/") == [["Lefèvre, An", "1712", "+12", "C"]]
    before = "/clubs/101/?day=2024-03-31"
    assert [row[:2] for row in rows_of(client, before)] == [
        ["Maes, Bert", "1800"],
        ["Lefèvre, An", "1700"],
    ]
    assert "Members 2 With a rating 2 Mean rating 1750" in text_at(client, before)
    assert names_of(client, f"{LIST}?club=101") == ["Maes, Bert", "Lefèvre, An"]
    assert [row[-1] for row in rows_of(client, "/clubs/")] == ["1", "4"]
