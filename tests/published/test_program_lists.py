"""The lists for Swiss-Manager and Sevilla."""

from datetime import date

import pytest
from django.core.management import call_command

EXPECTED = {
    "swiss-manager": [
        "ID_No,Name,Sex,Fed,Clubnummer,ClubName,Birthday,Rtg_Nat,Fide_No,Rtg_Int,Title",
        '2,"Maes, Bert",M,,101,Club 101,1960-01-01,1785,20098765,1610,',
        '1,"Lefevre, An",F,,101,Club 101,2008-01-01,1712,,,',
    ],
    "sevilla": [
        "id;lname;fname;mname;gender;federation;club_id;club_name;birthyear;rating;fide_id;"
        "fide_rating;fide_title",
        "2;Maes;Bert;;m;;101;Club 101;1960;1785;20098765;1610;",
        "1;Lefevre;An;;f;;101;Club 101;2008;1712;;;",
    ],
}


@pytest.fixture(autouse=True)
def fide_ratings(cast):
    for rating, month in [(1610, 5), (1590, 1), (1700, 6)]:
        cast.bert.outside_ratings.create(
            source="fide", rating=rating, known_from=date(2024, month, 1)
        )


@pytest.mark.parametrize("kind", EXPECTED)
def test_the_list_page_offers_the_programs_own_layout(client, kind):
    address = f"/lists/national/2024-04-01.{kind}"
    assert f'href="{address}"' in client.get("/lists/national/", follow=True).text
    response = client.get(f"{address}?club=101")
    assert response.getvalue().decode("ascii").split("\r\n") == [*EXPECTED[kind], ""]
    assert response["Content-Disposition"].endswith(f'"national-2024-04-01-101-{kind}.csv"')


@pytest.mark.parametrize("kind", EXPECTED)
def test_staff_and_organisers_get_hidden_players_too(client, admin_client, cast, capsys, kind):
    cast.bert.hidden = True
    cast.bert.save()
    bert = EXPECTED[kind][1]
    call_command("export_list", "--list", "national", "--date", "2024-04-01", "--format", kind)
    assert bert in capsys.readouterr().out.splitlines()
    assert bert.encode() in admin_client.get(f"/lists/national/pairing.{kind}").getvalue()
    public = client.get(f"/lists/national/latest.{kind}").getvalue()
    assert (public.count(b"\n"), b"1610" in public) == (5, False)
