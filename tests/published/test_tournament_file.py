"""The TRF of a stored tournament, as another program reads it."""

from datetime import date

import pytest
import trf as other_program

from ratings.base.models import Federation, Upload
from ratings.members.erasing.person import erase_person
from ratings.members.merging import merge_players
from ratings.players.models import OutsideRating, Player
from ratings.reports.accepting import accept_report
from ratings.reports.details import set_details
from ratings.reports.receiving import receive_upload
from ratings.reports.withdrawing import withdraw_report
from ratings.tournaments.models import Participant, Report
from tests.builders import NAMES
from tests.formats.reports import player, read_one
from tests.paths import FILES
from tests.reports.sending import accepted

pytestmark = pytest.mark.usefixtures("members", "in_may")
LOTTE, KAREL, NADIA, WARD, MILA = NAMES
GUEST = "Visitor, Mimi"


def accept(text, **details):
    (report,) = receive_upload(Upload.store("league.trf", text.encode(), None), None)
    set_details(report, **details)
    assert accept_report(report, None)
    return report


def match(teams, round_=1, away=(NADIA, GUEST), ids=("", "", "", ""), **details):
    """Accept Lotte and Karel against `away`. `teams` gives each team's start numbers."""
    cells = ["3 w 1", "4 b =", "1 b 0", "2 w ="]
    lines = ["012 League", f"042 2024/02/1{round_}", f"052 2024/02/1{round_}"]
    for number, name in enumerate((LOTTE, KAREL, *away), 1):
        rounds = [""] * (round_ - 1) + [cells[number - 1]]
        facts = {"rating": 1600 + number, "fide_id": ids[number - 1], "born": 1990 + number}
        lines.append(player(number, name, *rounds, **facts))
    lines += [f"013 {name:32}{' '.join(f'{n:>4}' for n in team)}" for name, team in teams.items()]
    return accept("\n".join(lines), **details)


def file_of(client, report):
    return client.get(f"/tournaments/{report.tournament_id}.trf").content


def loaded(client, report):
    return other_program.loads(file_of(client, report).decode("ascii"))


def teams_of(client, report):
    event = loaded(client, report)
    names = {each.startrank: each.name for each in event.players}
    assert event.numteams == len(event.teams)
    return {team.name: [names[n] for n in team.startranks] for team in event.teams}


TEAMS = {"Toren 1": "21", "Loper 2": "34"}
LINE_UPS = {"Toren 1": [KAREL, LOTTE], "Loper 2": [NADIA, GUEST]}


def test_a_team_match_comes_back_with_its_teams_birth_years_and_sexes(client, admin_client):
    report = accept((FILES / "team-match.trf").read_text().replace("2026/12", "2024/02"))
    assert teams_of(client, report) == {
        "Toren 1": ["Vanille, Guus", "Moerbei, Lies"],
        "Loper 2": ["Kastanje, Bo", "Hazelaar, Jo"],
    }
    people = [(each.birthdate[:4], each.sex) for each in loaded(admin_client, report).players]
    assert people == [("2010", "m"), ("1990", "m"), ("1980", "m"), ("1970", "m")]


def test_the_public_gets_no_birth_year_or_sex_that_only_a_report_gave(client, members):
    Player.objects.update(birth_year=None, sex="")
    Player.objects.filter(pk=members[0].pk).update(birth_year=1991, sex="F")
    people = [(each.birthdate[:4], each.sex) for each in loaded(client, match(TEAMS)).players]
    assert people == [("1991", "w"), ("", " "), ("", " "), ("", " ")]


def test_ids_and_ratings_read_back_without_a_country_code(client, members):
    report = match(TEAMS)
    assert [each.rating for each in loaded(client, report).players] == [0, 0, 0, 0]
    back = [(each.member_id, each.rating) for each in read_one(file_of(client, report)).entrants]
    assert back == [("1", 1601), ("2", 1602), ("3", 1603), ("", 1604)]


def test_a_part_adds_to_the_teams_and_withdrawing_it_takes_that_back(client):
    first = match(TEAMS)
    part = {"tournament": first.tournament, "partial": True}
    second = match({"Toren 1": "2", "Toren 2": "1", "Pion": "34"}, 2, (WARD, MILA), **part)
    assert teams_of(client, first) == {
        "Toren 1": [KAREL],
        "Toren 2": [LOTTE],
        "Loper 2": [NADIA, GUEST],
        "Pion": [WARD, MILA],
    }
    withdraw_report(second, None)
    assert teams_of(client, first) == LINE_UPS


def test_a_new_version_replaces_the_teams_and_a_typed_part_leaves_them(client):
    first = match(TEAMS)
    accepted("2024-02-17,2,1,3,0-1", tournament=first.tournament, partial=True)
    assert teams_of(client, first) == LINE_UPS
    match({"Toren A": "12", "Loper 2": "3"}, tournament=first.tournament, partial=False)
    assert teams_of(client, first) == {"Toren A": [LOTTE, KAREL], "Loper 2": [NADIA]}


def test_merged_records_have_one_line_and_one_team(client, members):
    first = match(TEAMS)
    match(
        {"Toren 1": "21", "Loper 2": "34"},
        2,
        (WARD, GUEST),
        tournament=first.tournament,
        partial=True,
    )
    merge_players(members[2], members[3], "One person")
    assert teams_of(client, first) == LINE_UPS
    assert [game.result for game in loaded(client, first).players[2].games] == ["0", "0"]


def test_a_hidden_player_has_no_team_or_details_in_public(client, admin_client, members):
    OutsideRating.objects.create(player=members[0], source="fide", rating=1777, known_from=date.min)
    report = match(TEAMS)
    members[0].hidden = True
    members[0].save()
    hidden = loaded(client, report).players[0]
    assert (hidden.name, hidden.birthdate, hidden.sex, hidden.rating) == ("Anonymous", "", " ", 0)
    assert teams_of(client, report)["Toren 1"] == [KAREL]
    assert teams_of(admin_client, report) == LINE_UPS


def test_erasing_leaves_nothing_that_a_later_report_could_bring_back(members):
    first = match(TEAMS)
    erase_person(members[2], "Asked for it")
    match(TEAMS, 2, (WARD, MILA), tournament=first.tournament, partial=True)
    stored = Participant.objects.values(*Participant.NO_PARTICULARS).get(player=members[2])
    assert stored == Participant.NO_PARTICULARS
    entrant = Report.objects.get(pk=first.pk).event.entrants[2]
    assert (entrant.team, entrant.birth_year, entrant.sex) == ("", None, "")


def test_fides_column_has_the_rating_known_on_the_first_day_or_else_the_reports(client, members):
    Federation(id=1, country="BEL").save()
    for source, rating, day in [("fide", 1777, 1), ("fide", 1888, 20), ("fide_blitz", 1999, 2)]:
        members[0].outside_ratings.create(
            source=source, rating=rating, known_from=date(2024, 2, day)
        )
    report = match(TEAMS, ids=("", "", "", "99000004"))
    assert [each.rating for each in loaded(client, report).players] == [1777, 0, 0, 1604]
    national = [line for line in file_of(client, report).splitlines() if line.startswith(b"BEL")]
    assert [int(line[48:52]) for line in national] == [1601, 1602, 1603]


def test_ratings_beside_national_ids_are_not_taken_for_fides(client):
    report = match(TEAMS, away=(NADIA, WARD), ids="1234")
    assert [each.rating for each in loaded(client, report).players] == [0, 0, 0, 0]


def test_unknown_colours_are_given_and_read_back_as_unknown(client):
    report = accept(
        f"Cup\nNo;Name;1\n1;{LOTTE};2:W\n2;{KAREL};1:L\n",
        start=date(2024, 2, 3),
        end=date(2024, 2, 3),
    )
    assert [each.games[0].color for each in loaded(client, report).players] == ["w", "b"]
    assert not read_one(file_of(client, report)).pairings[0].colours_known
