import pytest

from ratings.accounts.groups import AUDITOR, SECRETARY
from ratings.base.models import Change
from tests.clients import staff_client
from tests.club.steps import drop, enter, sheet, undo_address


@pytest.mark.parametrize("has_results", [False, True])
def test_only_staff_who_review_reports_may_use_a_clubs_pages(
    staff, visitor, owner, officer, has_results
):
    names = drop(staff, sheet("2027-01-05,Ann,Bo,1-0")).request["PATH_INFO"]
    pages = ["/evening/", "/evening/file/", names, f"{names}columns/"]
    pages += [undo_address(enter(staff, "Cas", "Dirk"))] if has_results else ["/start/"]
    others = [owner, staff_client(SECRETARY), staff_client(AUDITOR)]
    changes = Change.objects.count()
    for page in pages:
        assert visitor.post(page).url.startswith("/sign-in/")
        assert [each.post(page).status_code for each in others] == [403] * 3
    assert Change.objects.count() == changes
    assert [officer.get(page).status_code for page in pages[:3]] == [200, 200, 404]
