import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ratings.tournaments.models import Report

LADDER = "02/05/24,1,2,W\n03/05/24,2,3,remise\n"
NAMED = {"columns": "date=1,white=2,black=3,result=4", "results": "W=1-0", "date_order": "dmy"}


@pytest.fixture
def upload(client, cast, token_for):
    headers = {"Authorization": f"Bearer {token_for('olga')}"}

    def post(**fields):
        fields["file"] = SimpleUploadedFile("Ladder.csv", LADDER.encode())
        return client.post("/api/v1/reports/", fields, headers=headers)

    return post


def games(answer):
    event = Report.objects.get(pk=answer.json()[0]["id"]).event
    return [(str(g.day), event.entrants[g.white].label, g.white_score) for g in event.pairings]


def test_a_table_that_is_not_understood_is_answered_with_what_to_send(upload):
    answer = upload()
    problem = answer.json()
    assert (answer.status_code, problem["headings"]) == (400, [])
    assert problem["first_row"] == ["02/05/24", "1", "2", "W"]
    assert (problem["columns"], problem["unknown_results"]) == (NAMED["columns"], ["W"])
    assert not Report.objects.exists()


def test_the_same_file_read_in_another_way_is_another_draft(upload):
    first = upload(**NAMED)
    assert games(first) == [("2024-05-02", "1", 2), ("2024-05-03", "2", 1)]
    assert upload(**NAMED).json()[0]["id"] == first.json()[0]["id"]
    other = upload(**NAMED | {"results": "W=0-1"})
    assert games(other) == [("2024-05-02", "1", 0), ("2024-05-03", "2", 1)]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"columns": "colour=2"}, "“colour” is not a column"),
        ({"encoding": "rot13"}, "not an encoding"),
        ({"wins": "most"}, "Check this parameter: wins"),
        ({"sheet": "a\0"}, "NUL"),
    ],
)
def test_a_bad_field_is_named(upload, fields, cause):
    answer = upload(**fields)
    assert answer.status_code == 400
    assert cause in answer.json()["detail"]
