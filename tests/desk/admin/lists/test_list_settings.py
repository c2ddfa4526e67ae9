from ratings.desk.kit.pages import url_of
from tests.builders import member, open_with
from tests.desk.steps import press
from tests.pages import text_of

SETTINGS = {"name": "National", "month": 7, "deadline_days": 3, "automatic_from": "2024-01-01"}


def save(officer, rating_list, **fields):
    return press(officer, url_of(rating_list), **SETTINGS, **fields)


def test_a_new_calendar_whose_next_date_has_passed_is_pointed_out_once(officer, national):
    open_with(national, {member("Cool, Ann"): 1500})
    first, again = (text_of(save(officer, national, frequency="monthly")) for _ in range(2))
    assert "the next list is that of 1 February 2024, which has passed" in first
    assert "which has passed" not in again


def test_a_list_cannot_be_its_own_standard_list(officer, national):
    open_with(national, {member("Cool, Ann"): 1500})
    page = save(officer, national, frequency="quarterly", standard_list=national.pk)
    assert page.context["adminform"].form.errors == {
        "standard_list": ["A standard list cannot itself fall back on one."]
    }
    national.refresh_from_db()
    assert national.standard_list is None
