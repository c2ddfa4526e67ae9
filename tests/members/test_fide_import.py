import pytest
from django.core.management import CommandError

from ratings.players.models import Player
from tests.members.importing import OPEN, history, player


def fide_list(*people):
    fields = ("fideid", "name", "country", "title", "rating", "rapid_rating", "birthday")
    players = (
        "".join(f"<{tag}>{value}</{tag}>" for tag, value in zip(fields, each, strict=True))
        for each in people
    )
    return f"<playerslist>{''.join(f'<player>{each}</player>' for each in players)}</playerslist>"


@pytest.fixture(autouse=True)
def _members(run):
    run(
        "id,name,birth_year,fide_id,member_until\n"
        "1,Ann Cool,1990,111,2020-01-01\n2,Bea Dam,1985,,\n3,Cas Eik,1970,,\n4,Dirk Fop,1950,444,",
        *OPEN,
    )


def test_it_brings_ratings_and_ids_of_our_own_players(run):
    _, err = run(
        fide_list(
            (111, "Cool, Ann", "BEL", "WFM", 2105, 2050, 1990),
            (222, "Dam, Bea", "NED", "", 1700, "", 1985),
            (331, "Eik, Cas", "BEL", "", 1600, "", 1970),
            (332, "Eik, Cas", "NED", "", 1900, "", 1970),
            (444, "Other, Person", "BEL", "", 2400, "", 2001),
            (999, "Stranger, A", "FRA", "GM", 2600, "", 1980),
        )
    )
    ann = player("1")
    assert (ann.name, ann.title, history("1")) == ("Ann Cool", "WFM", "… – 2020-01-01")
    assert dict(ann.outside_ratings.values_list("source", "rating")) == {
        "fide": 2105,
        "fide_rapid": 2050,
    }
    assert player("2").fide_id == "222" and "found by name and birth year" in err
    assert player("3").fide_id == ""
    assert not player("4").outside_ratings.exists() and "check the FIDE id" in err
    assert Player.objects.count() == 4


def test_it_lapses_nobody(run):
    with pytest.raises(CommandError, match="only brings outside ratings"):
        run(fide_list((111, "Cool, Ann", "BEL", "", 2105, "", 1990)), "--lapse-absent")
