"""What a new federation is offered beside its steps."""

from ratings.lists.publish.publishing import publish
from tests.builders import APRIL, member, open_with, play

OFFERS = {
    "Start as a single club instead": "club",
    "Fit first ratings": "fit",
    "Bring in your history": "history",
    "Compare with your old system": "compare",
}


def offered(client):
    offers = client.get("/admin/").context.get("offers", [])
    assert all(client.get(offer.url).status_code == 200 for offer in offers)
    return [OFFERS[offer.title] for offer in offers]


def test_each_offer_stands_while_it_applies(officer, national):
    assert offered(officer) == ["club"]
    ann, bo = member("Appel, Ann"), member("Berk, Bo")
    assert offered(officer) == []
    play(ann, bo)
    assert offered(officer) == ["fit"]
    open_with(national, {ann: 1600, bo: 1600})
    assert offered(officer) == ["history", "compare"]
    publish(national, APRIL)
    assert offered(officer) == []
